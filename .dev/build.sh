# shellcheck shell=bash
# Builds the program: for this machine, for another system, or as WebAssembly.

build_packages=(g++ cmake ninja-build ccache ca-certificates)
# CMake would fetch these as source, but that takes longer.
library_packages=(llvm-19-dev libzstd-dev zlib1g-dev nlohmann-json3-dev libboost1.81-dev
  libtomlplusplus-dev catch2)

# configure FOLDER [CMAKE_OPTION...]
configure() {
  need_packages "${build_packages[@]}"
  need_command cmake
  [[ -f $1/build.ninja || -f $1/Makefile ]] && return
  local generator='Unix Makefiles'
  command -v ninja >/dev/null && generator=Ninja
  cmake -S "$root" -B "$1" -G "$generator" --log-level=NOTICE \
    -DWGSLD_DOWNLOAD_DIR="$cache/sources" "${@:2}" </dev/null >&2 ||
    fail "cannot configure the build, which needs a C++20 compiler, CMake 3.25 and a network"
}

# compile FOLDER TARGET [CMAKE_OPTION...]
compile() {
  configure "$1" "${@:3}"
  cmake --build "$1" --target "$2" --parallel "$jobs" </dev/null >&2 || fail "the build failed"
}

# compile_here FOLDER TARGET [CMAKE_OPTION...]
compile_here() {
  need_packages "${build_packages[@]}" "${library_packages[@]}"
  compile "$@"
}

compile_program() { compile_here "$build" wgsld; }

# compile_with_sanitizers FOLDER TARGET FUZZ uses Clang, since only that has libFuzzer.
compile_with_sanitizers() {
  need_clang_packages
  need_command clang++-19 clang-19
  compile_here "$1" "$2" -DWGSLD_SANITIZE=ON -DWGSLD_FUZZ="$3" \
    -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19
}

compile_sanitized() { compile_with_sanitizers "$build-sanitize" all OFF; }

# In a folder of its own, because libFuzzer's instrumentation would slow the tests down.
compile_fuzzer() { compile_with_sanitizers "$build-fuzz" fuzz ON; }

# cross_compile PLATFORM TOOLCHAIN [CMAKE_OPTION...] builds in $build/cross/PLATFORM.
cross_compile() {
  compile "$build/cross/$1" wgsld --toolchain "$root/cmake/toolchains/$2.cmake" \
    -DWGSLD_TESTS=OFF -DWGSLD_SYSTEM_LIBRARIES=OFF "${@:3}"
}

compile_native() {
  need_zig
  cross_compile "$1" zig -DZIG_FOLDER="$zig" -DWGSLD_TARGET="$1"
}

compile_wasm() {
  need_emscripten
  # Its folder comes last, so that its Node and Clang hide no others.
  PATH=$PATH:$emscripten/bin cross_compile wasm emscripten
}
