wgsld_library(module
  SOURCES analysis.cpp dead_code.cpp dependency_order.cpp module.cpp module_rules.cpp name_index.cpp
          outline.cpp pipeline.cpp pipeline_constants.cpp pipeline_entry_point.cpp
          pipeline_evaluation.cpp publish.cpp reach.cpp resolve_finding.cpp structure_rules.cpp
  DEPENDS habits naga)
