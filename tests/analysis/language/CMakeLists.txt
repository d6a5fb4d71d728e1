wgsld_library(expectations SOURCES expectations.cpp DEPENDS module marked_text)
target_link_libraries(wgsld_expectations PUBLIC Catch2::Catch2)

wgsld_test(language
  SOURCES control_flow_test.cpp expressions_test.cpp habits_test.cpp helps_test.cpp
          interface_test.cpp naga_test.cpp
          names_test.cpp overrides_test.cpp recovery_test.cpp syntax_test.cpp types_test.cpp
          uniformity_test.cpp values_test.cpp wgpu_test.cpp
  DEPENDS expectations)
