wgsld_library(host QUICK_TO_BUILD
  SOURCES aliases.cpp budget.cpp calls.cpp classes.cpp conditions.cpp describer.cpp descriptors.cpp
          dictionary.cpp expressions.cpp foreign_strings.cpp glance.cpp gpu_calls.cpp imports.cpp
          library.cpp mutation.cpp name_uses.cpp objects.cpp passes.cpp pipeline_descriptors.cpp
          scopes.cpp script.cpp script_parser.cpp search.cpp searcher.cpp shader_maker.cpp
          snippets.cpp stages.cpp text_operations.cpp typed_arrays.cpp typing.cpp value.cpp
          variables.cpp
  DEPENDS pipeline templates)
target_link_libraries(wgsld_host PRIVATE tree_sitter)
