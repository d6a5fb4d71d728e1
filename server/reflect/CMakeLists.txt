wgsld_library(reflect
  SOURCES json.cpp typescript.cpp typescript_layouts.cpp typescript_structs.cpp
  DEPENDS pipeline protocol)
