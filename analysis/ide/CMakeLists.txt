wgsld_library(ide
  SOURCES definition.cpp hover.cpp presentation.cpp struct_layout.cpp words.cpp
  DEPENDS module)
