cmake_minimum_required(VERSION 3.25)

# LLVM's package configuration runs C feature tests.
project(wgsld VERSION 0.1.0 DESCRIPTION "A language server for WGSL" LANGUAGES C CXX)

option(WGSLD_SANITIZE "Build with assertions, AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(WGSLD_FUZZ "Build the libFuzzer program, which needs Clang and WGSLD_SANITIZE" OFF)
option(WGSLD_TESTS "Build the tests" ON)
# Most of the time of compiling or linting one file goes into the headers of libraries.
option(CMAKE_UNITY_BUILD "Compile the files of a library together" ON)

# Compiler and linker

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_SKIP_RPATH ON)

# clang-tidy looks for its settings above the file of a batch, which is in the build folder.
configure_file(.clang-tidy .clang-tidy COPYONLY)

find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER "")
endif()

# Aggregates have default member initializers, so leaving out trailing fields is deliberate.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
# GCC 12's std::stable_sort calls a function that Clang says is deprecated.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

if(WGSLD_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -O1 -g1 -UNDEBUG)
  add_link_options(-fsanitize=address,undefined)
endif()

if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions)
  add_link_options(-fwasm-exceptions)
endif()

if(WGSLD_FUZZ)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fsanitize=fuzzer-no-link>)
elseif(WGSLD_SANITIZE)
  # These take a third of the compile time, and ASan reports most of the faults that they would.
  add_compile_options(-fno-sanitize=null,object-size,vptr)
endif()

# Dropping the unused parts of LLVM Support also drops its shared libraries, so that the program
# needs only the C library.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_compile_options(-ffunction-sections -fdata-sections)
  add_link_options(LINKER:--gc-sections)
  # Zig does both by itself.
  if(NOT CMAKE_CROSSCOMPILING)
    add_link_options(LINKER:--as-needed)
    if(NOT WGSLD_SANITIZE)
      add_link_options(-static-libstdc++ -static-libgcc)
    endif()
  endif()
endif()

# Dependencies

include(cmake/dependencies.cmake)

# Targets

include(cmake/library.cmake)

add_subdirectory(analysis)
add_subdirectory(protocol)
add_subdirectory(server)

if(WGSLD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

# Packages

include(GNUInstallDirs)
install(TARGETS wgsld COMPONENT server)
install(FILES ${WGSLD_NOTICES} COMPONENT server DESTINATION ${CMAKE_INSTALL_DOCDIR})
# The editors search these folders, under the usual prefixes.
install(DIRECTORY editors/neovim/ COMPONENT editors
        DESTINATION ${CMAKE_INSTALL_DATADIR}/nvim/site/pack/wgsld/start/wgsld)
install(FILES editors/emacs/wgsld.el COMPONENT editors
        DESTINATION ${CMAKE_INSTALL_DATADIR}/emacs/site-lisp)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The wgsld maintainers")
set(CPACK_PACKAGE_FILE_NAME wgsld-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
