wgsld_library(compose
  SOURCES text_view.cpp
  DEPENDS module)
