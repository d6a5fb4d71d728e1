wgsld_library(flow
  SOURCES behaviours.cpp dependences.cpp flow.cpp memory_use.cpp stage_use.cpp uniformity.cpp
          uniformity_expressions.cpp uniformity_statements.cpp
  DEPENDS check)
