wgsld_library(ide QUICK_TO_BUILD
  SOURCES advice.cpp changed_meaning.cpp classify.cpp code_lens.cpp completion.cpp
          completion_site.cpp cursor.cpp definition.cpp entry_point_needs.cpp expected_type.cpp
          folding.cpp hover.cpp inlay_hints.cpp keywords.cpp likely_bugs.cpp open_call.cpp presentation.cpp
          quick_fixes.cpp refactorings.cpp reflection.cpp selection.cpp semantic_tokens.cpp
          signature_help.cpp stage_edits.cpp struct_layout.cpp symbols.cpp tokens.cpp
          wasted_padding.cpp words.cpp
  DEPENDS module)
