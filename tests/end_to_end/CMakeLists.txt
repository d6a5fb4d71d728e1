wgsld_test(end_to_end SOURCES command_line_test.cpp process.cpp stdio_test.cpp DEPENDS protocol)
target_compile_definitions(test_end_to_end PRIVATE WGSLD_PROGRAM="$<TARGET_FILE:wgsld>")
add_dependencies(test_end_to_end wgsld)
