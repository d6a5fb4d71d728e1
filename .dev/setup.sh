# shellcheck shell=bash
# Installs the tools that the other parts of ./dev need.

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

apt_updated=

# Installs those of the given Debian packages that are missing. Other systems are left alone, and
# learn the names from need_command or configure.
need_packages() {
  is_debian_12 || return 0
  local installed package missing=()
  installed=$(dpkg-query --show --showformat='${Package} ${db:Status-Status}\n' "$@" 2>/dev/null) || true
  for package; do
    grep -qxF "$package installed" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  echo "dev: installing ${missing[*]}" >&2
  # Standard input may be meant for wgsld. One unreachable source need not stop the installation.
  [[ -n $apt_updated ]] || "${apt[@]}" update </dev/null >&2 || true
  apt_updated=yes
  "${apt[@]}" install --no-install-recommends --no-remove "${missing[@]}" </dev/null >&2 ||
    fail "cannot install these packages: ${missing[*]}"
}

# need_command COMMAND [PACKAGE]
need_command() {
  command -v "$1" >/dev/null || need_packages "${2:-$1}"
  command -v "$1" >/dev/null || fail "$1 is missing; Debian 12 has it in the package ${2:-$1}"
}

has_micromamba() { command -v micromamba >/dev/null; }

# conda_program PACKAGE=VERSION PROGRAM prints the program's path, installing it if need be.
conda_program() {
  local prefix=$cache/${1/=/-}
  if [[ ! -x $prefix/bin/$2 ]]; then
    has_micromamba || fail "$2 ${1#*=} is missing; install it, or micromamba to have it fetched"
    echo "dev: installing $1" >&2
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$1" </dev/null >&2 ||
      fail "cannot install $1"
  fi
  echo "$prefix/bin/$2"
}

need_node() {
  local node version
  version=$(node --version 2>/dev/null) || version=v0
  [[ ${version%%.*} == v[2-9][0-9] ]] && command -v npm >/dev/null && return
  node=$(conda_program nodejs=22 node)
  PATH=${node%/*}:$PATH
}

# All at once, so that no build in the background holds the lock of apt.
need_clang_packages() {
  need_packages clang-19 libclang-rt-19-dev clang-format-19 clang-tidy-19 clang-tools-19
}

need_emacs() {
  need_command emacs emacs-nox
  need_packages elpa-eglot
}

need_npm_packages() {
  need_node
  if [[ ! $root/node_modules/.package-lock.json -nt $root/package-lock.json ]]; then
    echo "dev: installing the npm packages" >&2
    npm --prefix "$root" ci --loglevel=error </dev/null >&2 || fail "cannot install the npm packages"
  fi
  PATH=$root/node_modules/.bin:$PATH
}

need_chromium() {
  [[ -n ${CHROMIUM:-} ]] || need_command chromium
  need_packages fonts-dejavu-core
}

# The pinned cross-compilers are programs for one system.
need_x64_linux() { [[ $(uname -sm) == 'Linux x86_64' ]] || fail "$1 needs Linux on x86-64"; }

emscripten=$cache/emscripten-4.0.9

need_emscripten() {
  [[ -f $emscripten/installed ]] && return
  need_x64_linux "the build for WebAssembly"
  has_micromamba || fail "micromamba is missing; it is needed to install Emscripten"
  echo "dev: installing Emscripten" >&2
  micromamba create --quiet --yes --prefix "$emscripten" --file "$root/.dev/emscripten.txt" \
    </dev/null >&2 || fail "cannot install Emscripten"
  touch "$emscripten/installed"
}

zig=$cache/zig-0.15.2/ziglang

# The package on PyPI is by Zig's own makers.
need_zig() {
  [[ -x $zig/zig ]] && return
  need_x64_linux "a cross-build"
  need_command curl
  need_command cmake
  local wheel=${zig%/*}/zig.whl
  local url=https://files.pythonhosted.org/packages/db/81/f9f5c7fd68d80b8edff2a641a1c95ac4125356387d298374227040b8e1e8
  url+=/ziglang-0.15.2-py3-none-manylinux_2_12_x86_64.manylinux2010_x86_64.musllinux_1_1_x86_64.whl
  echo "dev: installing Zig" >&2
  curl --fail --silent --show-error --location --create-dirs --output "$wheel" "$url" ||
    fail "cannot download Zig"
  sha256sum --check --quiet <<<"806316453d1ede7174ed3fefb8e5348154629089c3bb5fe812dfd0e172fac130  $wheel" ||
    fail "the download of Zig is not the expected file"
  rm -rf "$zig"
  cmake -E chdir "${zig%/*}" cmake -E tar xf "$wheel"
  rm "$wheel"
  chmod +x "$zig/zig"
}
