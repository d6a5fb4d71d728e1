wgsld_library(format QUICK_TO_BUILD
  SOURCES formatter.cpp layout.cpp line_breaking.cpp pieces.cpp style.cpp
  DEPENDS syntax)
