# shellcheck shell=bash
# Finds or installs the tools of ./x. Each `need_` function leaves its tool on PATH.

# Tools go in the user's cache folder, so that a second clone reuses them.
TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/ascope
WASM=wasm32-unknown-unknown
CONDA_RUST=1.96.0

has() {
  command -v "$1" >/dev/null
}

fail() {
  echo "x: $*" >&2
  exit 1
}

# Puts a folder of $TOOLS first on PATH, whether or not it exists yet.
use_folder() {
  [[ :$PATH: == *":$TOOLS/$1/bin:"* ]] || export PATH=$TOOLS/$1/bin:$PATH
}

conda_client() {
  command -v micromamba || command -v mamba || command -v conda
}

# conda_install FOLDER PACKAGE...
conda_install() {
  echo "x: installing ${*:2} from conda-forge"
  "$(conda_client)" create --yes --quiet --prefix "$TOOLS/$1" \
    --override-channels --channel conda-forge "${@:2}"
  hash -r
}

# Only root installs system packages: ./x never asks for a password.
can_use_apt() {
  has apt-get && ((EUID == 0))
}

apt_install() {
  echo "x: installing $* with apt"
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@"
}

# need_program PROGRAM CONDA_PACKAGE [APT_PACKAGE]
need_program() {
  use_folder "$1"
  if has "$1"; then
    return
  elif conda_client >/dev/null; then
    conda_install "$1" "$2"
  elif can_use_apt; then
    apt_install "${3:-$2}"
  else
    fail "install $1, then try again"
  fi
}

has_wasm_target() {
  has rustc && [[ -d $(rustc --print target-libdir --target "$WASM") ]]
}

need_rust() {
  use_folder "rust-$CONDA_RUST"
  if has_wasm_target; then
    return
  elif conda_client >/dev/null; then
    conda_install "rust-$CONDA_RUST" "rust=$CONDA_RUST" "rust-std-$WASM=$CONDA_RUST" trunk binaryen
  elif has rustup; then
    rustup target add "$WASM"
  else
    fail "install Rust (https://rustup.rs), then try again"
  fi
}

need_web_tools() {
  need_rust
  export TRUNK_SKIP_VERSION_CHECK=true
  use_folder trunk
  has trunk || cargo install --locked trunk --root "$TOOLS/trunk"

  # The generator must be of exactly the same version as the library.
  local version
  version=$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)
  use_folder "wasm-bindgen-$version"
  if [[ $(wasm-bindgen --version 2>/dev/null) != "wasm-bindgen $version" ]]; then
    cargo install wasm-bindgen-cli --version "$version" --debug --bin wasm-bindgen \
      --root "$TOOLS/wasm-bindgen-$version"
  fi
}

need_node_packages() {
  need_program npm nodejs npm
  [[ www/node_modules/.package-lock.json -nt www/package-lock.json ]] ||
    npm --prefix www ci --no-audit --no-fund
}

need_python_packages() {
  local folder
  folder=python-$(cksum <.ci/requirements.txt | cut -d ' ' -f 1)
  if [[ ! -e $TOOLS/$folder/complete ]]; then
    need_program python3 python python3-venv
    python3 -m venv --clear "$TOOLS/$folder"
    "$TOOLS/$folder/bin/pip" install --quiet --requirement .ci/requirements.txt
    touch "$TOOLS/$folder/complete"
  fi
  use_folder "$folder"
}

# Ubuntu's packages of browsers only point at snaps.
is_root_on_debian() {
  can_use_apt && [[ -e /etc/debian_version ]] && ! grep -qi ubuntu /etc/os-release
}

installed_browser() {
  command -v chromium || command -v chromium-browser || command -v google-chrome
}

# Sets ASCOPE_BROWSER. If that stays empty, the tests use Playwright's own Chromium.
need_browser() {
  export ASCOPE_BROWSER=${ASCOPE_BROWSER:-$(installed_browser)}
  if [[ -n $ASCOPE_BROWSER ]]; then
    return
  elif is_root_on_debian; then
    apt_install chromium
    ASCOPE_BROWSER=$(installed_browser)
  else
    npm --prefix www exec -- playwright install chromium
  fi
}

installed_firefox() {
  command -v firefox-esr || command -v firefox
}

# Sets ASCOPE_FIREFOX.
need_firefox() {
  use_folder firefox
  if [[ -z ${ASCOPE_FIREFOX:-$(installed_firefox)} ]]; then
    if is_root_on_debian; then
      apt_install firefox-esr
    else
      need_program firefox firefox
    fi
  fi
  export ASCOPE_FIREFOX=${ASCOPE_FIREFOX:-$(installed_firefox)}
}
