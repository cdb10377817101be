#!/usr/bin/env bash
# Usage: tools/setup.sh play|test
# Install what is missing. VENV names the environment, PYTHON its interpreter, NUMPY a version.

source "$(dirname "$0")/common.sh"
purpose=$1

packages=(libgl1 libgl1-mesa-dri libglib2.0-0 libegl1 libmtdev1 xclip fonts-noto-color-emoji)
project=.
if [ "$purpose" = test ]; then
    packages+=(chromium xvfb xauth xdotool git gcc libc6-dev tzdata)
    project='.[dev]'
fi

venv_flags=()
if is_pi && [ -z "${PYTHON:-}" ]; then
    [ "$(getconf LONG_BIT)" = 64 ] ||
        fail "needs the 64-bit Raspberry Pi OS: Kivy and OpenCV have no 32-bit wheels"
    # picamera2 and lgpio only work as the system builds them. The last two draw on Lite.
    apt_install "${packages[@]}" python3-venv python3-picamera2 python3-lgpio \
        libgles2 libgbm1
    PYTHON=${SYSTEM_PYTHON:-/usr/bin/python3}
    venv_flags=(--system-site-packages)
    # An environment that was made as on a laptop, or by another Python, sees neither of them.
    if [ -f "$VENV/pyvenv.cfg" ]; then
        grep -qx 'include-system-site-packages = true' "$VENV/pyvenv.cfg" &&
            grep -qxF "home = $(dirname "$(command -v "$PYTHON")")" "$VENV/pyvenv.cfg" ||
            venv_flags+=(--clear)
    fi
    # picamera2's compiled parts fail to import beside any numpy but the system's.
    NUMPY=$("$PYTHON" -s -c 'import numpy; print(numpy.__version__)' 2>/dev/null || true)
else
    PYTHON=${PYTHON:-python3}
    "$PYTHON" -c 'import ensurepip' 2>/dev/null || packages+=(python3 python3-venv)
    apt_install "${packages[@]}"
fi

# An environment holds absolute paths, so it does not outlive a move or a new system Python.
if [ -f "$VENV/checkout" ]; then
    [ "$(cat "$VENV/checkout")" = "$(pwd -P)" ] && "$VENV/bin/python" -c 'import pip' 2>/dev/null ||
        venv_flags+=(--clear)
fi
if [ ! -x "$VENV/bin/pip" ] || [[ " ${venv_flags[*]:-} " = *" --clear "* ]]; then
    "$PYTHON" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' ||
        fail "needs Python 3.11, 3.12 or 3.13: name one, as in make $purpose PYTHON=python3.13"
    "$PYTHON" -m venv ${venv_flags[@]+"${venv_flags[@]}"} "$VENV"
fi
pwd -P >"$VENV/checkout"

wanted="$(cksum <pyproject.toml) ${NUMPY:-}"
if ! grep -qsxF "$wanted" "$VENV/installed-$purpose" "$VENV/installed-test"; then
    say "installing the Python libraries into $VENV, which takes a few minutes the first time"
    # pip, because uv overlooks the system's numpy and would add another.
    "$VENV/bin/python" -m pip install --quiet --disable-pip-version-check --prefer-binary \
        --editable "$project" ${NUMPY:+"numpy==$NUMPY"}
    echo "$wanted" >"$VENV/installed-$purpose"
fi
