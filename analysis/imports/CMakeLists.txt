wgsld_library(imports
  SOURCES catalog.cpp conditions.cpp dialect.cpp dialect_file.cpp dialect_reader.cpp file_tokens.cpp
          flag_cover.cpp formatting.cpp link.cpp link_problems.cpp link_view.cpp linked_items.cpp
          linked_shader.cpp naga_oil.cpp path_target.cpp resolver.cpp sketch.cpp superposition.cpp
          variant.cpp wesl.cpp
  DEPENDS compose format)
