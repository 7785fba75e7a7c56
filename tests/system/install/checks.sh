# shellcheck shell=bash
# What the tests of this folder share: a scratch folder, which is the working directory, and two assertions.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export root XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data
unset CYCLESIGHT_DEMO DISPLAY WAYLAND_DISPLAY

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

# contains TEXT PART
contains() {
    [[ $1 == *"$2"* ]] || fail "expected \"$2\" in: $1"
}

# equal ACTUAL EXPECTED
equal() {
    [[ $1 == "$2" ]] || fail "expected \"$2\", but got \"$1\""
}
