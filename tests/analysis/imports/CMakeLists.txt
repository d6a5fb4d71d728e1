wgsld_test(imports
  SOURCES conditions_test.cpp dialects_test.cpp link_test.cpp
  DEPENDS imports marked_files)
