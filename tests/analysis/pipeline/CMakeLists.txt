wgsld_test(pipeline
  SOURCES layouts_test.cpp tables_test.cpp
  DEPENDS pipeline marked_files)
