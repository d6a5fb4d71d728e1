wgsld_library(format
  SOURCES formatter.cpp layout.cpp line_breaking.cpp pieces.cpp style.cpp
  DEPENDS syntax)
