# Compiles to WebAssembly with the Emscripten that is on PATH.

find_program(EMCC emcc REQUIRED)
file(REAL_PATH ${EMCC} emscripten)
cmake_path(GET emscripten PARENT_PATH emscripten)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)

set(WGSLD_TOOLCHAIN_NOTICES Emscripten=${emscripten}/LICENSE
    musl=${emscripten}/system/lib/libc/musl/COPYRIGHT
    "libc++, libc++abi and libunwind=${emscripten}/system/lib/libcxx/LICENSE.TXT")
