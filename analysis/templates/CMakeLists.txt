wgsld_library(templates QUICK_TO_BUILD
  SOURCES choices.cpp condition_parser.cpp condition_stack.cpp engine_text.cpp engines.cpp
          expansion.cpp guarded_text.cpp includes.cpp macros.cpp markup.cpp markup_placeholders.cpp
          markup_tags.cpp shaders.cpp
  DEPENDS imports)
