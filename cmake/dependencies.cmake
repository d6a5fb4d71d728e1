# The libraries of others. Those that a system may have are looked for first. The rest, and all that
# are missing, are downloaded as source. Debian keeps the makers' archives under lasting names.

include(${CMAKE_CURRENT_LIST_DIR}/download.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/notices.cmake)

option(WGSLD_SYSTEM_LIBRARIES "Use the system's LLVM, Boost and other libraries if it has them" ON)

set(debian https://deb.debian.org/debian/pool/main)
set(crates https://static.crates.io/crates)
set(npm https://registry.npmjs.org)

# A macro, because a package may define variables.
macro(wgsld_find_package)
  if(WGSLD_SYSTEM_LIBRARIES)
    find_package(${ARGN} QUIET CONFIG)
  endif()
endmacro()

# wgsld_headers(TARGET FOLDER...) stands for a library that has only headers.
function(wgsld_headers target)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${ARGN})
endfunction()

# wgsld_foreign_code(TARGET) keeps our warnings and linters away from code that is not ours.
function(wgsld_foreign_code target)
  target_compile_options(${target} PRIVATE -w)
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

if(NOT EMSCRIPTEN)
  find_package(Threads REQUIRED)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/llvm/support.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/tree_sitter.cmake)

wgsld_find_package(nlohmann_json 3.11)
if(nlohmann_json_FOUND)
  wgsld_system_notice("JSON for Modern C++" nlohmann-json3-dev)
else()
  wgsld_download(json ${debian}/n/nlohmann-json3/nlohmann-json3_3.11.2.orig.tar.gz
                 d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273
                 */single_include */LICENSE.MIT)
  wgsld_headers(nlohmann_json::nlohmann_json ${json}/single_include)
  wgsld_notice("JSON for Modern C++" ${json}/LICENSE.MIT)
endif()

# Only its headers are used, so that the program needs no shared library for it. What it calls
# unreleased is TOML 1.1, which Cargo reads.
wgsld_find_package(tomlplusplus 3.3)
if(tomlplusplus_FOUND)
  wgsld_headers(toml $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
  wgsld_system_notice(toml++ libtomlplusplus-dev)
else()
  wgsld_download(toml ${debian}/t/tomlplusplus/tomlplusplus_3.4.0+ds.orig.tar.xz
                 0ae736e13a49cc8a0aa7799705cf18bd93f5f56624613e6aa554b65fe2d72768)
  wgsld_headers(toml ${toml}/include)
  wgsld_notice(toml++ ${toml}/LICENSE)
endif()
target_compile_definitions(toml INTERFACE TOML_ENABLE_UNRELEASED_FEATURES=1)

# `std::from_chars` for `double`, which the C++ libraries of macOS and Emscripten lack.
wgsld_download(fast_float ${debian}/f/fast-float/fast-float_8.0.0.orig.tar.gz
               f312f2dc34c61e665f4b132c0307d6f70ad9420185fa831911bc24408acf625d)
wgsld_headers(fast_float ${fast_float}/include)
wgsld_notice(fast_float ${fast_float}/LICENSE-MIT)

# For its tables alone. This version has Unicode 14, which Tint follows.
wgsld_download(unicode_xid ${crates}/unicode-xid/unicode-xid-0.2.3.crate
               957e51f3646910546462e67d5f7599b9e4fb8acdd304b087a6494730f9eebf04)
set(WGSLD_IDENTIFIER_TABLES ${unicode_xid}/src/tables.rs)
wgsld_notice(unicode-xid ${unicode_xid}/LICENSE-MIT)

# Asio runs the native transport. Boost's licence asks for no notice in a compiled program.
if(NOT EMSCRIPTEN)
  wgsld_find_package(Boost 1.81)
  if(NOT Boost_FOUND)
    set(modules align asio assert config core predef static_assert system throw_exception winapi)
    list(TRANSFORM modules REPLACE ".+" "boost/libs/\\0/include")
    wgsld_download(boost ${debian}/b/boost1.81/boost1.81_1.81.0.orig.tar.xz
                   449afecf5ef98edc0a46826cde6af98d1fb95c2e92962fa8c9e3eb1e8a2928ec ${modules})
    list(TRANSFORM modules REPLACE "^boost" ${boost})
    wgsld_headers(Boost::headers ${modules})
    target_compile_definitions(Boost::headers INTERFACE BOOST_ASIO_DISABLE_BOOST_DATE_TIME)
  endif()
endif()

if(WGSLD_TESTS)
  wgsld_find_package(Catch2 2.13...<3)
  if(NOT Catch2_FOUND)
    wgsld_download(catch ${debian}/c/catch2/catch2_2.13.10.orig.tar.gz
                   2f4fe284449cf17394350e027ae21958973a61b9161197d416e2dfca16167686
                   */single_include)
    wgsld_headers(Catch2::Catch2 ${catch}/single_include)
  endif()
endif()
