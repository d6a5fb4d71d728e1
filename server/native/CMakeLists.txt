if(WIN32)
  set(system system_windows.cpp)
else()
  set(system system_posix.cpp)
endif()

wgsld_library(native
  SOURCES native_file_system.cpp native_machine.cpp replace_file.cpp ${system}
  DEPENDS commands event_loop lsp)

add_executable(wgsld main.cpp)
target_link_libraries(wgsld PRIVATE wgsld_native)
if(WIN32)
  # The main thread gets 1 MiB of stack otherwise. Other systems give it 8.
  target_link_options(wgsld PRIVATE -municode LINKER:--stack,16777216)
endif()
