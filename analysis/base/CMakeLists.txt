wgsld_library(base
  SOURCES diagnostic_kind.cpp lines.cpp text_edit.cpp wording.cpp)
