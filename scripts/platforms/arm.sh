#!/usr/bin/env bash
# Runs robo on Debian's Python for 64-bit Arm, under qemu.
source "$(dirname "$0")/common.sh"
system=$work/system
site=$system/usr/lib/python3/dist-packages

# Arm's packages are only unpacked, so this machine's own stay as they are.
if [ ! -x "$system/usr/bin/python3.11" ]; then
    mkdir -p "$work"/apt/{lists,archives}/partial && touch "$work/apt/status"
    apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
        -o Dir::State::lists="$work/apt/lists" -o Dir::State::status="$work/apt/status"
        -o Dir::Cache="$work/apt" -o Dir::Cache::archives="$work/apt/archives")
    "${apt[@]}" update
    "${apt[@]}" install --download-only --no-install-recommends python3.11 libpython3.11-dev libstdc++6
    for package in "$work"/apt/archives/*.deb; do dpkg --extract "$package" "$system"; done
fi
# With -0, Python takes this script for itself, and so can start workers.
cat > "$work/python" <<END
#!/bin/sh
PYTHONHOME="$system/usr" exec qemu-aarch64 -L "$system" -0 "\$0" "$system/usr/bin/python3.11" "\$@"
END
chmod +x "$work/python"

aarch64-linux-gnu-gcc -static "${flags[@]}" -Wall -Werror csrc/lanes.c tests/measures/lanes_bits.c -o "$work/bits"
require_same_bits qemu-aarch64 "$work/bits"

install_libraries "$site" aarch64-manylinux_2_36
install_robo "$site"
compile_kernel "$site" .so csrc/lanes.c aarch64-linux-gnu-gcc -fPIC \
    -I"$system/usr/include/python3.11" -idirafter "$system/usr/include"
require_same_results "$work/python"
