wgsld_library(reflect QUICK_TO_BUILD
  SOURCES generated_names.cpp json.cpp rust.cpp
          typescript.cpp typescript_layouts.cpp typescript_structs.cpp
  DEPENDS pipeline protocol)
