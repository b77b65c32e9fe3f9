#!/usr/bin/env bash
# Runs robo and its tests on Windows' own CPython, under Wine. Any arguments go to pytest.
source "$(dirname "$0")/common.sh"
site=$work/python/Lib/site-packages
# Wine's folder links to /, so it must lie where no tool that walks the checkout finds it.
WINEPREFIX=$(mktemp -d)
export WINEPREFIX WINEDEBUG=-all WINEPATH=Z:$work/python/Library/bin LC_ALL=C.UTF-8
# Wine 8's C library lacks crealf, which NumPy calls, so Microsoft's is used.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree=;mshtml=;winedbg.exe=d"
trap 'wineserver --kill || true; rm -rf "$WINEPREFIX"' EXIT

conda_python win-64
wine winecfg -v win10
# Wheels that are written in Rust call ProcessPrng, which Windows 10 has and Wine 8 lacks.
x86_64-w64-mingw32-gcc -shared -x c - -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" <<'END'
char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *to, unsigned long long size) { return SystemFunction036(to, size); }
END

# The vector loop is built as Microsoft's compiler sees it. Clang's headers need the four names.
clang --target=x86_64-pc-windows-msvc -ffreestanding -std=c11 -pedantic -Wall -Werror "${flags[@]}" -O3 \
    -D__SSE4_1__ -D__AVX__ -D__AVX2__ -D__AVX512F__ -c csrc/lanes.c -o "$work/lanes.o"
x86_64-w64-mingw32-objcopy --redefine-sym __chkstk=___chkstk_ms "$work/lanes.o"  # MinGW's name for it
x86_64-w64-mingw32-gcc "${flags[@]}" tests/measures/lanes_bits.c "$work/lanes.o" -o "$work/bits.exe"
require_same_bits wine "$work/bits.exe"

install_libraries "$site" x86_64-pc-windows-msvc --extra dev
install_robo "$site"
compile_kernel "$site" .pyd "$work/lanes.o" x86_64-w64-mingw32-gcc -DMS_WIN64 \
    -I"$work/python/include" "$work/python/python311.dll"
require_same_results wine "$work/python/python.exe"

# -P leaves the checkout's own package off the path. Without CI, a test may skip and say why.
CI='' PYTHONPYCACHEPREFIX=$work/bytecode wine "$work/python/python.exe" -P -m pytest -q -p no:cacheprovider \
    --numprocesses "$(nproc)" "$@" < /dev/null 2>&1 | cat
