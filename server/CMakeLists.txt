# Only its headers are used, so that the program needs no shared library for it.
find_package(tomlplusplus 3.3 REQUIRED)

wgsld_library(server
  SOURCES commands/arguments.cpp commands/check.cpp commands/explain.cpp commands/format.cpp
          commands/inputs.cpp commands/progress_line.cpp commands/reflect.cpp commands/run.cpp
          commands/serve.cpp
          lsp/annotations.cpp lsp/diagnostic_channel.cpp lsp/diagnostics.cpp
          lsp/editor_settings.cpp lsp/edits.cpp lsp/hover_markup.cpp lsp/language_server.cpp
          lsp/navigation.cpp lsp/progress.cpp lsp/semantic_tokens.cpp lsp/session.cpp
          lsp/structure.cpp lsp/symbol_search.cpp lsp/symbols.cpp lsp/typing.cpp
          reflect/json.cpp reflect/typescript.cpp
          report/github_report.cpp report/json_report.cpp report/sarif_report.cpp
          report/terminal_text.cpp report/text_report.cpp
          settings/glob.cpp settings/settings.cpp settings/settings_file.cpp
          workspace/advice_cache.cpp workspace/diagnose.cpp workspace/disk.cpp
          workspace/document.cpp workspace/encoding.cpp workspace/file.cpp
          workspace/folder_walk.cpp
          workspace/language.cpp workspace/manifests.cpp workspace/module_queries.cpp
          workspace/neighbours.cpp workspace/packages.cpp workspace/project_queries.cpp
          workspace/settings_store.cpp workspace/symbol_index.cpp workspace/workspace.cpp
          workspace/workspace_project.cpp
  DEPENDS format project protocol)
target_link_libraries(wgsld_server PRIVATE Boost::headers Threads::Threads)
target_include_directories(wgsld_server SYSTEM
  PRIVATE $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)

configure_file(version.h.in version.h)
target_include_directories(wgsld_server PRIVATE ${PROJECT_BINARY_DIR})

add_executable(wgsld main.cpp)
target_link_libraries(wgsld PRIVATE wgsld_server)
set_target_properties(wgsld PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
