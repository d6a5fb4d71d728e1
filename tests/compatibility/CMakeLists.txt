# Holds the program to the contract of release 0.1.0. It links none of wgsld's libraries, so that
# no change to them can change what it expects.
wgsld_test(compatibility
  SOURCES client.cpp codes_test.cpp commands_test.cpp effects.cpp features_test.cpp json_match.cpp
          project.cpp protocol_test.cpp reflect_test.cpp reports_test.cpp settings_test.cpp
          ../end_to_end/process.cpp)
target_include_directories(test_compatibility PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(test_compatibility PRIVATE llvm_support nlohmann_json::nlohmann_json)
target_compile_definitions(test_compatibility PRIVATE WGSLD_PROGRAM="$<TARGET_FILE:wgsld>")
add_dependencies(test_compatibility wgsld)
