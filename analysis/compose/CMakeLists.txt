wgsld_library(compose
  SOURCES holes.cpp shader.cpp text_view.cpp
  DEPENDS module)
