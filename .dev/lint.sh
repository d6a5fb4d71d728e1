# shellcheck shell=bash
# The linters. A function lint_NAME is all that `./dev lint NAME` needs.

project_files() {
  git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
    [[ ! -f $file ]] || echo "$file"
  done
}

check_conventions() {
  local file status=0
  for file; do
    if [[ ! $file =~ ^[a-z0-9_/]+\.(cpp|h)$ ]]; then
      echo "$file: the name must be snake_case"
      status=1
    fi
    if [[ $file == *.h ]] && ! grep -qx '#pragma once' "$file"; then
      echo "$file: a header needs #pragma once"
      status=1
    fi
  done
  return $status
}

# Prints "MARKER SOURCE" for each translation unit that has not passed clang-tidy as it is now. The
# marker's name is a hash of all that decides the verdict, less the place of this checkout.
untidied_sources() {
  local settings rule inputs
  settings=$(clang-tidy-19 --version | grep version && cat .clang-tidy tests/.clang-tidy)
  # shellcheck disable=SC2162 # Without -r, read undoes Make's escapes and continued lines.
  clang-scan-deps-19 --compilation-database="$build/compile_commands.json" -j "$jobs" |
    while read -a rule; do
      inputs=$(ninja -C "$build" -t commands -s "${rule[0]%:}" && cksum "${rule[@]:1}")
      inputs=${inputs//"$build"/}
      local marker
      marker=$cache/tidy/$(sha256sum <<<"$settings${inputs//"$root"/}" | cut -d ' ' -f 1)
      [[ -f $marker ]] || printf '%s\0%s\0' "$marker" "${rule[1]}"
    done
}

run_tidy() {
  mkdir -p "$cache/tidy"
  # shellcheck disable=SC2016 # The inner shell expands these.
  untidied_sources | xargs -0 -r -n 2 -P "$jobs" bash -c '
    echo "clang-tidy ${2#"$PWD"/}" >&2
    findings=$(clang-tidy-19 -p "$0" --quiet "$2" 2>&1) || { echo "$findings"; exit 1; }
    touch "$1"' "$build"
}

need_clang_tools() {
  need_clang_packages
  need_command clang-format-19
  need_command clang-tidy-19
  need_command clang-scan-deps-19 clang-tools-19
}

lint_format() {
  need_clang_tools
  local sources
  mapfile -t sources < <(project_files '*.cpp' '*.h')
  clang-format-19 --dry-run --Werror "${sources[@]}"
  check_conventions "${sources[@]}"
}

lint_tidy() {
  need_clang_tools
  compile_program # Some headers are generated.
  run_tidy
}

# What only Emscripten compiles.
lint_wasm() {
  need_clang_tools
  compile_wasm
  local sysroot=$emscripten/lib/emscripten-4.0.9/cache/sysroot
  clang-tidy-19 -p "$build/cross/wasm" --quiet --extra-arg=--target=wasm32-unknown-emscripten \
    --extra-arg=--sysroot="$sysroot" --extra-arg=-isystem"$sysroot/include/c++/v1" \
    --extra-arg=-isystem"$sysroot/include/compat" \
    "$build"/cross/wasm/server/wasm/CMakeFiles/*.dir/Unity/*.cxx
}

# The files in .dev are checked as parts of ./dev, which gives them their variables.
lint_shell() {
  need_command shellcheck
  project_files dev .ci/run '*.sh' ':!.dev/*' | xargs shellcheck --external-sources --check-sourced
}

lint_neovim() {
  need_command luacheck lua-check
  luacheck --quiet --std luajit --max-line-length 100 --globals vim -- editors/neovim tests/editors
}

lint_emacs() {
  need_emacs
  mkdir -p "$build"
  cp editors/emacs/wgsld.el "$build" # The compiler writes beside its input.
  emacs -Q --batch --eval '(setq byte-compile-error-on-warn t)' \
    -f batch-byte-compile "$build/wgsld.el"
}

lint_javascript() {
  need_npm_packages
  local scripts others
  mapfile -t scripts < <(project_files '*.ts' '*.mjs' ':!tests/editors/*')
  mapfile -t others < <(project_files '*.css' '*.yaml' '*.yml' 'editors/*.html' 'editors/*.json' \
    'server/*.json' package.json tsconfig.json)
  tsc
  eslint --max-warnings 0 "${scripts[@]}"
  prettier --check --log-level warn "${scripts[@]}" "${others[@]}"
}

lint_workflows() {
  local actionlint
  actionlint=$(command -v actionlint || conda_program actionlint=1.7.12 actionlint)
  "$actionlint"
}

command_lint() {
  (($#)) || set -- shell neovim emacs javascript workflows format tidy wasm
  need_command git
  cd "$root"
  git rev-parse --git-dir >/dev/null || fail "lint needs a git checkout"
  run_each lint "$@"
}
