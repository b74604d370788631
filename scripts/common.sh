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

# node_tools installs axe-core and the JS linters, unless they are up to date.
node_tools() {
  [ node_modules/.package-lock.json -nt package-lock.json ] || { have npm && npm ci --silent; }
}

# find_firefox succeeds if the tests will find Firefox. Only CI installs it.
find_firefox() {
  have "${FIREFOX:-firefox-esr}" || have firefox || { [ -n "${CI:-}" ] && apt_install firefox-esr; }
}

# find_webkit succeeds if the tests will find WebKit, and a screen for it. Only CI installs them.
find_webkit() {
  { have WebKitWebDriver && have xvfb-run && have xauth; } || { [ -n "${CI:-}" ] && apt_install webkit2gtk-driver xvfb xauth; }
}

# find_rsvg succeeds if the tests can draw a figure without a browser. Only CI installs the program.
find_rsvg() {
  have rsvg-convert || { [ -n "${CI:-}" ] && apt_install librsvg2-bin; }
}

# test_functions PREFIX lists the package and the name of each Fuzz or Benchmark function.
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
