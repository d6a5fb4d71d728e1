wgsld_test(templates
  SOURCES markup_test.cpp
  DEPENDS templates marked_files)
