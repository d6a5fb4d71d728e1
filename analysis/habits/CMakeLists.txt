wgsld_library(habits QUICK_TO_BUILD
  SOURCES braces.cpp constructions.cpp declarations.cpp habits.cpp names.cpp operators.cpp
          passage.cpp table.cpp written_type.cpp
  DEPENDS types)
