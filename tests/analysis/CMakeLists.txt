wgsld_library(marked_text SOURCES marked_text.cpp DEPENDS base)

add_subdirectory(language)
add_subdirectory(module)
add_subdirectory(files)
add_subdirectory(format)
add_subdirectory(ide)

# One program serves these folders, since each further one costs a compilation of Catch2's header.
wgsld_test(outer_layers
  SOURCES host/glance_test.cpp host/values_test.cpp imports/conditions_test.cpp
          imports/dialects_test.cpp imports/link_test.cpp pipeline/layouts_test.cpp
          pipeline/tables_test.cpp templates/markup_test.cpp
  DEPENDS host marked_files)
