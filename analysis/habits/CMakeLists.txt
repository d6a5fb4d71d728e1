wgsld_library(habits QUICK_TO_BUILD
  SOURCES braces.cpp declarations.cpp habits.cpp names.cpp operators.cpp passage.cpp table.cpp
  DEPENDS types)
