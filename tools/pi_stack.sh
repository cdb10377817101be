#!/usr/bin/env bash
# Usage: tools/pi_stack.sh bookworm|trixie|arm64
# Build, under STACKS, the Python and numpy of a Raspberry Pi OS release, or Bookworm for qemu.

source "$(dirname "$0")/common.sh"
STACKS=${STACKS:-.venv-stacks}
BOOKWORM_NUMPY=1.24.2
TRIXIE_NUMPY=2.2.4
mkdir -p "$STACKS"

find_python() {
    local version=$1 own=$STACKS/python$1
    if "python$version" -c 'import ensurepip' 2>/dev/null; then
        echo "python$version"
    elif has micromamba; then
        [ -x "$own/bin/python" ] ||
            micromamba create -y -q -p "$(realpath "$own")" -c conda-forge "python=$version" >&2
        echo "$own/bin/python"
    else
        "$VENV/bin/uv" python install --no-bin "$version" >&2
        "$VENV/bin/uv" python find --managed-python "$version"
    fi
}

native() {
    local python
    python=$(find_python "$2")
    VENV=$STACKS/$1 PYTHON=$python NUMPY=$3 tools/setup.sh test
}

arm64() {
    local root=$STACKS/arm64/root deb
    apt_install qemu-user-static debootstrap
    if [ ! -f "$root/unpacked" ]; then
        # Unpacking is enough to run Python; the second stage would need a chroot.
        mkdir -p "$root"
        as_root debootstrap --foreign --arch=arm64 --variant=minbase \
            --include=python3,libgl1,libglib2.0-0 bookworm "$root" >/dev/null
        as_root chown -R "$(id -u):$(id -g)" "$root"
        for deb in "$root"/var/cache/apt/archives/*.deb; do
            dpkg-deb --fsys-tarfile "$deb" | tar -x --keep-directory-symlink -C "$root"
        done
        touch "$root/unpacked"
    fi
    "$VENV/bin/uv" pip install --quiet --python "$VENV/bin/python" --target "$STACKS/arm64/site" \
        --python-version 3.11 --python-platform aarch64-manylinux_2_36 --only-binary :all: \
        --requirements pyproject.toml "numpy==$BOOKWORM_NUMPY"
}

case $1 in
bookworm) native bookworm 3.11 $BOOKWORM_NUMPY ;;
trixie) native trixie 3.13 $TRIXIE_NUMPY ;;
arm64) arm64 ;;
*) fail "no such stack: $1" ;;
esac
