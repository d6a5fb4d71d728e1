wgsld_library(naga
  SOURCES constants.cpp conversions.cpp declarations.cpp expressions.cpp jumps.cpp naga.cpp
          statements.cpp words.cpp
  DEPENDS flow)
