wgsld_test(module
  SOURCES diagnostic_kinds_test.cpp edits_test.cpp pipeline_test.cpp rechecks_test.cpp
  DEPENDS expectations)
