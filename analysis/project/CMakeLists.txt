wgsld_library(project
  SOURCES descriptor_fixes.cpp descriptor_words.cpp diagnostics.cpp features.cpp
          import_completion.cpp occurrences.cpp pipeline_problems.cpp project.cpp
  DEPENDS host ide imports)
