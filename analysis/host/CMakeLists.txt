wgsld_library(host
  SOURCES aliases.cpp calls.cpp descriptors.cpp expressions.cpp foreign_strings.cpp glance.cpp imports.cpp library.cpp
          mutation.cpp name_uses.cpp objects.cpp rust.cpp scopes.cpp script.cpp search.cpp snippets.cpp
          value.cpp variables.cpp
  DEPENDS templates)
target_link_libraries(wgsld_host PRIVATE tree_sitter)
