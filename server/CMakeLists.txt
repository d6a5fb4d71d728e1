wgsld_library(server
  SOURCES commands/arguments.cpp commands/check.cpp commands/explain.cpp commands/run.cpp
          commands/serve.cpp
          lsp/diagnostics.cpp lsp/hover_markup.cpp lsp/language_server.cpp
          report/json_report.cpp report/terminal_text.cpp report/text_report.cpp
          workspace/disk.cpp workspace/document.cpp workspace/workspace.cpp
  DEPENDS base module ide protocol)

configure_file(version.h.in version.h)
target_include_directories(wgsld_server PRIVATE ${PROJECT_BINARY_DIR})

add_executable(wgsld main.cpp)
target_link_libraries(wgsld PRIVATE wgsld_server)
set_target_properties(wgsld PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
