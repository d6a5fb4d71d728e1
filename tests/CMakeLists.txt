# Tests spend their time in the libraries, so optimising them only slows the build.
add_compile_options(-O0)
configure_file(.clang-tidy .clang-tidy COPYONLY)

add_library(test_main OBJECT main.cpp)
target_link_libraries(test_main PUBLIC Catch2::Catch2)

# wgsld_test(NAME SOURCES file... DEPENDS name...) makes the test program test_NAME. It runs in the
# project's root, which it also knows as the string WGSLD_SOURCE_DIR.
function(wgsld_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;DEPENDS")
  list(TRANSFORM arg_DEPENDS PREPEND wgsld_)
  add_executable(test_${name} ${arg_SOURCES})
  target_compile_definitions(test_${name} PRIVATE WGSLD_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(test_${name} PRIVATE test_main ${arg_DEPENDS})
  add_test(NAME ${name} COMMAND test_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

add_subdirectory(analysis)
add_subdirectory(protocol)
add_subdirectory(project)
add_subdirectory(server)
add_subdirectory(history)
add_subdirectory(end_to_end)
add_subdirectory(compatibility)
add_subdirectory(fuzz)
