# Cross-compiles with Zig, which brings the C and C++ libraries of each system. It is given:
#
#   ZIG_FOLDER    where Zig is
#   WGSLD_TARGET  a platform as VS Code names it, such as linux-arm64

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ZIG_FOLDER WGSLD_TARGET)

if(WGSLD_TARGET MATCHES "-arm64$")
  set(CMAKE_SYSTEM_PROCESSOR aarch64)
else()
  set(CMAKE_SYSTEM_PROCESSOR x86_64)
endif()

set(WGSLD_TOOLCHAIN_NOTICES Zig=${ZIG_FOLDER}/LICENSE
    "libc++, libc++abi and libunwind=${ZIG_FOLDER}/lib/libcxx/LICENSE.TXT")
if(WGSLD_TARGET MATCHES "^linux-")
  set(CMAKE_SYSTEM_NAME Linux)
  set(zig_system linux-gnu.2.28)
elseif(WGSLD_TARGET MATCHES "^darwin-")
  set(CMAKE_SYSTEM_NAME Darwin)
  set(zig_system macos.13.3) # The first with `std::to_chars` for `double`.
  set(CMAKE_INSTALL_NAME_TOOL false) # CMake asks for it, but only shared libraries need it.
else()
  set(CMAKE_SYSTEM_NAME Windows)
  set(zig_system windows-gnu)
  list(APPEND WGSLD_TOOLCHAIN_NOTICES MinGW-w64=${ZIG_FOLDER}/lib/libc/mingw/COPYING)
endif()

# CMake wants each tool to be a program of its own.
function(wgsld_zig_tool variable name)
  set(script ${CMAKE_BINARY_DIR}/zig/${name})
  file(CONFIGURE OUTPUT ${script}
       CONTENT "#!/bin/sh\nexec '${ZIG_FOLDER}/zig' ${name} ${ARGN} \"$@\"\n" @ONLY)
  file(CHMOD ${script} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(${variable} ${script} CACHE FILEPATH "")
endfunction()

# Zig builds its libraries anew for each set of options, so CMake's own trials get ours.
set(zig_options "-target ${CMAKE_SYSTEM_PROCESSOR}-${zig_system} -O2 -g0 -s")
wgsld_zig_tool(CMAKE_C_COMPILER cc ${zig_options})
wgsld_zig_tool(CMAKE_CXX_COMPILER c++ ${zig_options})
wgsld_zig_tool(CMAKE_AR ar)
wgsld_zig_tool(CMAKE_RANLIB ranlib)

set(CMAKE_CXX_COMPILER_LAUNCHER "" CACHE STRING "") # Zig has a cache of its own.
