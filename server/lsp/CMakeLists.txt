wgsld_library(lsp QUICK_TO_BUILD
  SOURCES annotations.cpp diagnostic_channel.cpp diagnostics.cpp documents.cpp editor_settings.cpp
          edits.cpp hover_markup.cpp language_server.cpp navigation.cpp progress.cpp
          semantic_tokens.cpp session.cpp structure.cpp symbol_search.cpp symbols.cpp typing.cpp
  DEPENDS workspace)
