wgsld_library(commands
  SOURCES arguments.cpp check.cpp check_run.cpp explain.cpp format.cpp inputs.cpp machine.cpp
          progress_line.cpp reflect.cpp run.cpp
  DEPENDS reflect report)
