wgsld_library(builtins
  SOURCES builtin.cpp collective_rows.cpp memory_rows.cpp numeric_rows.cpp operator_rows.cpp
          overload.cpp predeclared.cpp rules.cpp signature.cpp specification.cpp texture_rows.cpp wgpu_rows.cpp
  DEPENDS eval)
