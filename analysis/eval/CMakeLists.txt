wgsld_library(eval
  SOURCES bits.cpp constant_store.cpp geometry.cpp literal.cpp math.cpp number.cpp operators.cpp
  DEPENDS types)
# A fused multiply-add would round differently from the browser.
target_compile_options(wgsld_eval PRIVATE -ffp-contract=off)
