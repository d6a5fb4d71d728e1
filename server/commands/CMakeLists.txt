wgsld_library(commands QUICK_TO_BUILD
  SOURCES arguments.cpp check.cpp check_run.cpp explain.cpp fix.cpp format.cpp inputs.cpp
          machine.cpp progress_line.cpp reflect.cpp run.cpp
  DEPENDS reflect report)
