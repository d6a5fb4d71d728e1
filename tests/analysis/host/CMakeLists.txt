wgsld_test(host
  SOURCES glance_test.cpp values_test.cpp
  DEPENDS host marked_files)
