wgsld_library(base
  SOURCES diagnostic_kind.cpp text_edit.cpp wording.cpp)
