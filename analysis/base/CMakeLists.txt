wgsld_library(base
  SOURCES decimal.cpp diagnostic_kind.cpp differences.cpp guard.cpp lines.cpp text_edit.cpp
          wording.cpp)
target_link_libraries(wgsld_base PRIVATE fast_float)
