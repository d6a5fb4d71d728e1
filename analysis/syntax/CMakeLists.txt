find_package(Perl REQUIRED)
add_custom_command(
  OUTPUT identifier_ranges.inc
  COMMAND ${PERL_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/identifier_ranges.pl identifier_ranges.inc
  DEPENDS identifier_ranges.pl)

wgsld_library(syntax
  SOURCES identifier_ranges.inc lexer.cpp parse_declaration.cpp parse_expression.cpp
          parse_statement.cpp parser.cpp symbol_table.cpp token.cpp token_stream.cpp tree.cpp
  DEPENDS base)
target_include_directories(wgsld_syntax SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
