include(identifier_ranges.cmake)

wgsld_library(syntax
  SOURCES lexer.cpp parse_declaration.cpp parse_expression.cpp parse_statement.cpp parser.cpp
          symbol_table.cpp token.cpp token_stream.cpp tree.cpp
  DEPENDS base)
target_include_directories(wgsld_syntax SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
