# Writes the ranges of code points that start and continue an identifier, as C++ arrays.

function(wgsld_identifier_ranges result array property)
  file(READ ${WGSLD_IDENTIFIER_TABLES} tables)
  string(REGEX MATCH "${property}_table: [^=]+= &\\[([^]]+)\\]" _ "${tables}")
  # Each row is like ('\u{41}', '\u{5a}').
  string(REGEX REPLACE "\\('.u{([0-9a-f]+)}', '.u{([0-9a-f]+)}'\\)" "{0x\\1, 0x\\2}"
         rows "${CMAKE_MATCH_1}")
  set(${result} "constexpr llvm::sys::UnicodeCharRange ${array}[] = {${rows}};" PARENT_SCOPE)
endfunction()

wgsld_identifier_ranges(starts identifierStart XID_Start)
wgsld_identifier_ranges(continuations identifierContinue XID_Continue)
file(CONFIGURE OUTPUT identifier_ranges.inc CONTENT "@starts@\n@continuations@\n" @ONLY)
