wgsld_library(project QUICK_TO_BUILD
  SOURCES affected.cpp annotations.cpp call_hierarchy.cpp code_actions.cpp coverage.cpp
          descriptor_edits.cpp descriptor_fixes.cpp descriptor_remedies.cpp descriptor_slots.cpp
          descriptor_words.cpp diagnostics.cpp file_completion.cpp flag_words.cpp
          import_completion.cpp loose_text.cpp module_moves.cpp moves.cpp navigation.cpp
          neighbours.cpp occurrences.cpp pipeline_problems.cpp product.cpp project.cpp
          quoted_paths.cpp refusals.cpp rename.cpp rivals.cpp rust_remedies.cpp script_edits.cpp
          setting_fixes.cpp structure.cpp template_formatting.cpp ties.cpp trial.cpp typing.cpp
          whole_module.cpp word_scan.cpp word_scan_links.cpp
  DEPENDS host imports rust)
