# shellcheck shell=bash
# The test suites. A function suite_NAME is all that `./dev test NAME` needs.

run_ctest() { ctest --test-dir "$1" --parallel "$jobs" --output-on-failure --no-tests=error; }

suite_unit() {
  compile_here "$build" all
  run_ctest "$build"
}

suite_sanitize() {
  compile_sanitized
  run_ctest "$build-sanitize"
}

install_for_editors() {
  rm -rf "$build/installed"
  command_install "$build/installed" >/dev/null
}

# run_editor EDITOR PROGRAM
run_editor() { "$root/tests/editors/run.sh" "$1" "$2" "$build/installed"; }

# test_editor EDITOR PROGRAM CONDA_PACKAGE tests an installed copy, in the system's version of the
# editor and in a recent one. Their LSP clients differ widely.
test_editor() {
  local recent
  install_for_editors
  run_editor "$1" "$2"
  if has_micromamba; then
    recent=$(conda_program "$3" "$2")
    run_editor "$1" "$recent"
  else
    echo "dev: $3 was not tested, because micromamba is missing" >&2
  fi
}

suite_neovim() {
  need_command nvim neovim
  test_editor neovim nvim nvim=0.12
}

suite_emacs() {
  need_emacs
  test_editor emacs emacs emacs=30
}

# Debian 12 has no Helix.
suite_helix() {
  need_command tmux
  local helix
  helix=$(conda_program helix=25.07 hx)
  install_for_editors
  run_editor helix "$helix"
}

node_test() { node --test --test-reporter=spec --test-concurrency=1 "$@" </dev/null; }

# in_vscode COMMAND... runs a script that drives the packaged extension in VS Code.
in_vscode() {
  need_chromium
  local code_server
  code_server=$(command -v code-server || conda_program code-server=4.114 code-server)
  (cd "$root/editors/vscode" && CODE_SERVER=$code_server WGSLD_VSIX=$build/wgsld.vsix \
    WGSLD_UNIVERSAL_VSIX=$dist/wgsld-universal.vsix WGSLD_SCREENSHOTS=$build/screenshots "$@")
}

compile_vscode_tests() {
  need_npm_packages
  rm -rf "$root/editors/vscode/out"
  tsc --project "$root/editors/vscode/test"
}

suite_vscode() {
  command_vsix
  compile_vscode_tests
  in_vscode node_test "$root"/editors/vscode/out/test/*.test.js
}

suite_npm() {
  dist_npm
  need_chromium
  local installed
  installed=$(install_package npm)
  WGSLD=$installed/wgsld WGSLD_INSTALLED=$installed WGSLD_ARCHIVE=$dist/wgsld.tgz \
    node_test "$root"/tests/packages/{api,program,vite}.test.mjs
}

suite_web() {
  dist_playground
  dist_universal
  need_chromium
  WGSLD_PLAYGROUND=$dist/playground WGSLD_SCREENSHOTS=$build/screenshots \
    node_test "$root/tests/packages/playground.test.mjs"
  compile_vscode_tests
  in_vscode node_test "$root"/editors/vscode/out/test/universal/*.test.js
}

# Takes long, so it is not part of CI. macOS cannot be imitated.
suite_cross() {
  need_packages wine wine64 qemu-user libc6-arm64-cross
  local platform installed
  for platform in linux-x64 linux-arm64 win32-x64; do
    dist_native "$platform"
    installed=$(install_package "$platform")
    WGSLD=$installed/wgsld WGSLD_PLATFORM=$platform node_test "$root/tests/packages/program.test.mjs"
  done
}

# install_package TARGET installs what `./dev dist` made, outside the checkout. It prints the folder,
# in which `wgsld` starts the program, under wine or qemu if need be.
install_package() {
  local folder=$cache/installed/$1
  rm -rf "$folder"
  mkdir -p "$folder"
  case $1 in
  npm)
    npm install --prefix "$folder" --offline --loglevel=error "$dist/wgsld.tgz" </dev/null >&2 &&
      ln -s node_modules/.bin/wgsld "$folder/wgsld"
    ;;
  linux-x64) unpack_into "$folder" "$1.tar.gz" && ln -s "$1/wgsld" "$folder/wgsld" ;;
  linux-arm64)
    unpack_into "$folder" "$1.tar.gz" &&
      write_launcher "$folder" qemu-aarch64 -L /usr/aarch64-linux-gnu "$folder/$1/wgsld"
    ;;
  win32-x64)
    local wine=(env WINEPREFIX="$cache/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
      LC_ALL=C.UTF-8 wine)
    unpack_into "$folder" "$1.zip" && "${wine[@]}" wineboot --init >/dev/null 2>&1 &&
      write_launcher "$folder" "${wine[@]}" "$folder/$1/wgsld.exe"
    ;;
  esac || fail "cannot install $1"
  echo "$folder"
}

unpack_into() { cmake -E chdir "$1" cmake -E tar xf "$dist/wgsld-$2"; }

# write_launcher FOLDER COMMAND...
write_launcher() {
  printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$1/wgsld"
  chmod +x "$1/wgsld"
}

command_test() {
  (($#)) || set -- unit neovim emacs
  run_each suite "$@"
}

command_fuzz() {
  local corpus=$build-fuzz/corpus/${1:?name a target}
  compile_fuzzer
  mkdir -p "$corpus"
  WGSLD_FUZZ_TARGET=$1 "$build-fuzz/tests/fuzz/fuzz" -max_total_time="${2:-600}" \
    -max_len=2048 -timeout=10 -artifact_prefix="$corpus-" \
    "$corpus" "$root"/{examples,tests/editors} "${@:3}"
}

command_bench() {
  need_node
  compile_program
  node "$root/tests/benchmark/benchmark.mjs" "$build/wgsld"
}

command_stress() {
  need_node
  compile_program
  node "$root/tests/benchmark/stress.mjs" "$build/wgsld" "$@"
}

command_screenshot() {
  command_vsix
  compile_vscode_tests
  in_vscode node out/test/screenshot.js
}
