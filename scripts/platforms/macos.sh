#!/usr/bin/env bash
# Compiles and links the kernel for both kinds of Mac, with Zig's Clang. Nothing here can run it.
source "$(dirname "$0")/common.sh"

conda_python osx-arm64 --no-deps
for processor in aarch64 x86_64; do
    install_robo "$work/$processor"
    compile_kernel "$work/$processor" .so csrc/lanes.c "$bin/python" -m ziglang cc -g0 -Wall -Werror \
        -target "$processor-macos" -undefined dynamic_lookup -I"$work/python/include/python3.11"
done
