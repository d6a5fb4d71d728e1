# shellcheck shell=bash
# Makes the packages that users install, in $dist.

dist=$build/dist
native_platforms=(linux-x64 linux-arm64 darwin-x64 darwin-arm64 win32-x64)

# bundle PRODUCT FOLDER SERVER_BUILD
bundle() {
  need_npm_packages
  (cd "$root" && tsx .dev/bundle.ts "$@" </dev/null >&2) || fail "cannot bundle $1"
}

# make_vsix FILE SERVER_BUILD [PLATFORM]
make_vsix() {
  local folder=$2/vscode
  bundle vscode "$folder" "$2"
  mkdir -p "${1%/*}"
  (cd "$folder" && vsce package --no-dependencies --allow-missing-repository --skip-license \
    --out "$1" ${3:+--target "$3"} </dev/null >/dev/null) || fail "cannot make $1"
}

# make_archive NAME FOLDER packs a folder of $dist, with files that Windows can open for Windows.
make_archive() {
  if [[ $1 == *.zip ]]; then
    cmake -E chdir "$dist" cmake -E tar cf "$1" --format=zip "$2"
  else
    tar --create --gzip --owner=0 --group=0 --file "$dist/$1" --directory "$dist" "$2"
  fi
}

dist_native() {
  local from=$build/cross/$1 program=wgsld archive=wgsld-$1.tar.gz
  [[ $1 == win32-* ]] && program=wgsld.exe archive=wgsld-$1.zip
  compile_native "$1"
  rm -rf "${dist:?}/$1"
  mkdir -p "$dist/$1/editors"
  cp "$from/$program" "$from/NOTICES.txt" "$dist/$1"
  cp -R "$root"/editors/{emacs,neovim} "$dist/$1/editors"
  make_archive "$archive" "$1"
  make_vsix "$dist/wgsld-$1.vsix" "$from" "$1"
}

dist_npm() {
  local folder=$build/cross/wasm/npm
  compile_wasm
  bundle npm "$folder" "$build/cross/wasm"
  mkdir -p "$dist"
  (cd "$folder" && mv "$(npm pack --loglevel=error)" "$dist/wgsld.tgz")
}

dist_universal() {
  compile_wasm
  make_vsix "$dist/wgsld-universal.vsix" "$build/cross/wasm"
}

dist_playground() {
  compile_wasm
  bundle playground "$dist/playground" "$build/cross/wasm"
  make_archive wgsld-playground.zip playground
}

is_native_platform() { [[ " ${native_platforms[*]} " == *" $1 "* ]]; }

command_dist() {
  (($#)) || set -- "${native_platforms[@]}" npm universal playground
  local target
  for target; do
    [[ $target =~ ^(npm|universal|playground)$ ]] || is_native_platform "$target" ||
      fail "unknown target '$target'; see ./dev help"
  done
  for target; do
    if is_native_platform "$target"; then dist_native "$target"; else "dist_$target"; fi
    echo "dev: $target is in $dist" >&2
  done
}

command_playground() {
  dist_playground
  exec vite preview --outDir "$dist/playground" --host 127.0.0.1 --port "${1:-4173}"
}

command_install() {
  local prefix=$HOME/.local
  ((EUID != 0)) || prefix=/usr/local
  compile_program
  cmake --install "$build" --strip --prefix "${1:-$prefix}"
}

command_package() {
  need_command dpkg-shlibdeps dpkg-dev
  need_command file
  compile_program
  cpack --config "$build/CPackConfig.cmake" -B "$build"
}

command_vsix() {
  need_node
  compile_program
  make_vsix "$build/wgsld.vsix" "$build" "$(node --print 'process.platform + "-" + process.arch')"
}
