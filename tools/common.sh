# Shared by the set-up scripts, which run from the top of the checkout.

set -euo pipefail
cd "$(dirname "$0")/.."
VENV=${VENV:-.venv}
SERVICE_FILE=${SYSTEMD_UNITS:-/etc/systemd/system}/quartermaster.service

say() { echo "quartermaster: $*" >&2; }
fail() { say "$@"; exit 1; }
has() { command -v "$1" >/dev/null; }
is_pi() { grep -qs '^Raspberry Pi' "${BOARD_MODEL_FILE:-/proc/device-tree/model}"; }

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Install those of the Debian packages that are missing, so that a second run needs no password.
apt_install() {
    has apt-get || return 0
    local present package missing=()
    # Provides counts too: on Trixie, libglib2.0-0 is another name for libglib2.0-0t64.
    present=$(dpkg-query -W -f '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed //p' | tr -s ', ' '\n')
    for package in "$@"; do
        grep -qxF "$package" <<<"$present" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "installing ${missing[*]}"
    as_root apt-get update -qq || say "could not refresh the package lists; trying the old ones"
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" ||
        say "carrying on without them; as root, run: apt-get install ${missing[*]}"
}
