# shellcheck shell=bash
# Installs the system packages that the other scripts need. Source it; do not run it.

# need WHAT_FOR PACKAGE...: the names are Debian's. Without apt, it names them and carries on.
need() {
  local purpose=$1 package missing=()
  shift
  if ! command -v apt-get >/dev/null; then
    [[ $(uname) != Linux ]] || echo "To $purpose, you need your system's equivalents of: $*" >&2
    return 0
  fi
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing, to $purpose: ${missing[*]}" >&2
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
}

# need_command COMMAND WHAT_FOR PACKAGE...: for a program that may have come from somewhere else.
need_command() {
  command -v "$1" >/dev/null || need "${@:2}"
}

need_game_packages() {
  need "build the game" build-essential pkg-config libasound2-dev libudev-dev libwayland-dev libxkbcommon-dev
  need "open its window" libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2
}

need_node_packages() {
  need_command npm "run the window and browser tests" nodejs npm
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}
