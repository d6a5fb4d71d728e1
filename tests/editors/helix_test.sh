#!/usr/bin/env bash
# Usage: helix_test.sh PROGRAM
# Drives the installed server in a real Helix, on a terminal that tmux provides. See run.sh.
set -euo pipefail

# The manual's example is the configuration, so that what users copy is what is tested.
manual=$(dirname "${BASH_SOURCE[0]}")/../../docs/editors.md
mkdir -p ~/.config/helix
awk '/^## / { section = $2 } /^```$/ { is_example = 0 } is_example
  section == "Helix" && /^```toml$/ { is_example = 1 }' "$manual" >~/.config/helix/languages.toml

terminal() { tmux -u -f /dev/null -S ~/tmux.socket "$@"; }
screen() { terminal capture-pane -p; }
type_keys() { terminal send-keys "$@"; }

# await PATTERN waits for an extended regular expression to match a line of the screen.
await() {
  local deadline=$((SECONDS + 30))
  until grep -qE -- "$1" <<<"$(screen)"; do
    if ((SECONDS > deadline)); then
      printf 'FAILED: the screen does not show %s\n%s\n' "$1" "$(screen)"
      exit 1
    fi
    sleep 0.05
  done
}

# The status line counts the diagnostics after the file's name, and ends with the cursor's place.
await_error_in() { await "NOR .*$1 .*● 1 "; }
await_cursor() { await "NOR .* $1 *$"; }

terminal new-session -d -x 160 -y 50 "$1" tiles.wgsl
trap 'terminal kill-server' EXIT

await_error_in tiles.wgsl
type_keys ']d'
await 'TILE. is an override'

type_keys 6gg 25l
await_cursor 6:26
type_keys gd
await_cursor '2:1[0-3]'

# The hover shows the comment without its slashes.
type_keys 12gg 4l Space k
await '[^/] Fades with distance'

type_keys ':open imports.wesl' Enter
await_error_in imports.wesl

echo 'helix: passed'
