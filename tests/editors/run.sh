#!/usr/bin/env bash
# Usage: run.sh neovim|emacs|helix PROGRAM PREFIX
# Tests the wgsld that is installed under PREFIX in the editor PROGRAM, as a user with no settings.
set -euo pipefail

editor=$1 program=$2 prefix=$3
tests=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT

# Editors disagree on how to spell such a name in a URI.
project="$home/my shadérs +[ü]"
mkdir "$project"
cp "$tests"/*.{wgsl,wesl,js,ts,rs} "$project"
cd "$project"
touch wgsld.toml

as_new_user() {
  timeout 300 env -i HOME="$home" LANG=C.UTF-8 PATH="$prefix/bin:$PATH" \
    HOST_SERVER="$tests/host_server.mjs" "$@" </dev/null
}

"$program" --version | sed -n 1p
case $editor in
neovim)
  as_new_user XDG_DATA_DIRS="$prefix/share" TEST="$tests/neovim_test.lua" \
    "$program" --headless -n -c 'lua dofile(vim.env.TEST)' -c cquit
  ;;
emacs)
  as_new_user "$program" --batch -f package-initialize -L "$prefix/share/emacs/site-lisp" \
    -l "$tests/emacs_test.el" -f ert-run-tests-batch-and-exit
  ;;
helix)
  as_new_user "$tests/helix_test.sh" "$program"
  ;;
*) exit 2 ;;
esac
