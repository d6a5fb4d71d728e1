wgsld_test(server
  SOURCES changes_test.cpp commands_test.cpp features_test.cpp hover_markup_test.cpp
          language_server_test.cpp packages_test.cpp project_commands_test.cpp report_test.cpp
          settings_test.cpp workspace_test.cpp
  DEPENDS native marked_files)
