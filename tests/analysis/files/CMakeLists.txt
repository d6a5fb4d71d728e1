wgsld_library(marked_files SOURCES marked_files.cpp DEPENDS files marked_text)
wgsld_test(files SOURCES dependencies_test.cpp file_table_test.cpp paths_test.cpp DEPENDS files)
