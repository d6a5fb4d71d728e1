wgsld_library(pipeline QUICK_TO_BUILD
  SOURCES bind_group_rules.cpp binding_rules.cpp binding_type.cpp check.cpp command_rules.cpp
          constant_rules.cpp creation_rules.cpp device.cpp formats.cpp fragment_rules.cpp
          interface.cpp layout_rules.cpp layouts.cpp material_rules.cpp notation.cpp
          render_rules.cpp resource_rules.cpp sampling.cpp shifting.cpp slots.cpp struct_rules.cpp
          vertex_rules.cpp
  DEPENDS compose)
