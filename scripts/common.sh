# shellcheck shell=bash
# What the other scripts share. They source this from the repository's root.

have() { command -v "$1" >/dev/null 2>&1; }

# apt_install PACKAGE... installs Debian packages if that needs no password.
apt_install() {
  local as_root=()
  have apt-get || return 1
  if [ "$(id -u)" -ne 0 ]; then
    have sudo && sudo -n true 2>/dev/null || return 1
    as_root=(sudo -n)
  fi
  echo "Installing $* from Debian's packages."
  "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# find_browser exports CHROME, and installs Chromium if there is no browser.
find_browser() {
  local name
  if [ -n "${CHROME:-}" ]; then
    have "$CHROME" && return
    echo "CHROME is set to $CHROME, which is not a program." >&2
    exit 2
  fi
  for name in chromium chromium-browser google-chrome google-chrome-stable chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    if CHROME=$(command -v "$name"); then
      export CHROME
      return
    fi
  done
  apt_install chromium fonts-liberation && CHROME=$(command -v chromium) && export CHROME
}

# prefer_headless_shell exports CHROME if Chromium's headless shell is there, or Debian can install it.
# It draws pages as Chromium does, but builds no window around each, which is much of a short test's cost.
prefer_headless_shell() {
  [ -z "${CHROME:-}" ] || return 0
  if ! have chromium-headless-shell && grep -qsx 'ID=debian' /etc/os-release; then
    apt_install chromium-headless-shell fonts-liberation || true
  fi
  if have chromium-headless-shell; then export CHROME=chromium-headless-shell; fi
}

# node_tools installs axe-core, the JS linters and Node.js itself, unless they are up to date.
node_tools() {
  have npm || apt_install nodejs npm || return
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --silent
}

find_firefox() { have "${FIREFOX:-firefox-esr}" || have firefox || apt_install firefox-esr; }

# WebKit has no headless mode, so it needs a screen too.
find_webkit() { { have WebKitWebDriver && have xvfb-run && have xauth; } || apt_install webkit2gtk-driver xvfb xauth; }

find_rsvg() { have rsvg-convert || apt_install librsvg2-bin; }

# skipping REASON notes tests that cannot run here, and says so at the end. In CI it is a failure.
skipped=""
skipping() {
  [ -z "${CI:-}" ] || { echo "CI cannot skip $1" >&2; exit 1; }
  skipped+="SKIPPED $1"$'\n'
  trap 'printf "\n%s" "$skipped"' EXIT
}

# prepare_tests installs what both make test and make test-all need.
prepare_tests() {
  find_browser || skipping "the browser tests: no Chrome or Chromium. Install one (on Debian: sudo apt-get install chromium), or set CHROME to its path."
  node_tools || skipping "the accessibility checks and the official servers: install Node.js, and run npm ci."
  # The tests build the product as a release is built. With the same flags here, each package is compiled once.
  export CGO_ENABLED=0 GOFLAGS="${GOFLAGS:-} -trimpath"
  export GOGC=${GOGC:-300} # compiling, linking and the property tests all spend less on garbage
  export TOOLMERGE_PATIENCE=${TOOLMERGE_PATIENCE:-90s}
  unset TOOLMERGE_BINARY
}

# go vet is left to make lint. A browser test often waits, so more tests run at once than there are cores.
# shellcheck disable=SC2034 # the test scripts use it
test_flags=(-vet=off -timeout 30m -parallel "$(($(getconf _NPROCESSORS_ONLN) + 4))")

# test_functions PREFIX lists the package and the name of each such test, benchmark or fuzz target.
test_functions() {
  grep -rEo --include '*_test.go' --exclude-dir node_modules --exclude-dir .cache "^func $1[A-Za-z0-9_]*" . |
    sed 's|/[^/]*:func | |' | sort
}

# go_tool PACKAGE VERSION prints the path of a pinned program, which it builds into .cache the first time.
go_tool() {
  local name=${1##*/}
  local path="$PWD/.cache/$name-$2/$name"
  [ -x "$path" ] || GOBIN=${path%/*} go install "$1@$2" >&2 || return
  echo "$path"
}
