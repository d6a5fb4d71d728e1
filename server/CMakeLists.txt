configure_file(version.h.in version.h)
include_directories(${PROJECT_BINARY_DIR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Each layer may use only those above it.
add_subdirectory(settings)
add_subdirectory(workspace)
add_subdirectory(lsp)
add_subdirectory(report)
add_subdirectory(reflect)
add_subdirectory(commands)

# Either one makes the target wgsld.
if(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  add_subdirectory(native)
endif()
