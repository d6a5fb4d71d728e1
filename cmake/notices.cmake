# Collects the licences of the libraries inside the program, which every package must carry.

set(WGSLD_NOTICES ${PROJECT_BINARY_DIR}/NOTICES.txt)
file(WRITE ${WGSLD_NOTICES} "wgsld contains the following works of others.\n")

# wgsld_notice(NAME LICENCE_FILE)
function(wgsld_notice name licence)
  file(READ ${licence} text)
  file(APPEND ${WGSLD_NOTICES} "\n\n===== ${name} =====\n\n${text}")
endfunction()

# wgsld_system_notice(NAME DEBIAN_PACKAGE) is for a library that came with the system. Packages are
# made only on Debian in that way.
function(wgsld_system_notice name package)
  if(EXISTS /usr/share/doc/${package}/copyright)
    wgsld_notice(${name} /usr/share/doc/${package}/copyright)
  endif()
endfunction()

# A cross-compiler links its own C and C++ libraries into the program. Its toolchain file lists
# them, each as NAME=FILE.
foreach(notice IN LISTS WGSLD_TOOLCHAIN_NOTICES)
  string(REGEX MATCH "([^=]+)=(.+)" _ ${notice})
  wgsld_notice(${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
endforeach()
