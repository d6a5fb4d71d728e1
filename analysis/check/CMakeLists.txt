wgsld_library(check
  SOURCES accessors.cpp address_spaces.cpp attribute_kind.cpp attributes.cpp builtin_calls.cpp
          calls.cpp checker.cpp constructors.cpp directives.cpp environment.cpp expressions.cpp
          finding.cpp functions.cpp naga_calls.cpp names.cpp remedies.cpp rivals.cpp reporter.cpp
          scopes.cpp shader_interface.cpp stages.cpp statements.cpp structs.cpp type_expressions.cpp
          variables.cpp wgpu_stages.cpp
  DEPENDS builtins)
