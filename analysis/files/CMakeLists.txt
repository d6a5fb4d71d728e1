wgsld_library(files
  SOURCES dependencies.cpp encoding.cpp file_table.cpp language.cpp memory_file_system.cpp
          paths.cpp source_file.cpp sources.cpp
  DEPENDS base)
