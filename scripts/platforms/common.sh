# shellcheck shell=bash
# Shared by the scripts of this folder, which `make` runs from the checkout's root.
set -euo pipefail

root=$PWD
bin=$root/${VENV:-.venv}/bin
work=$root/build/$(basename "$0" .sh)
flags=(-O2 -DNDEBUG -fwrapv -ffp-contract=off -fno-math-errno -Icsrc)
mkdir -p "$work"
unset PYTHONDONTWRITEBYTECODE  # Under emulation, compiling the libraries at each start is slow.

# conda_python PLATFORM [OPTION]...: puts that platform's CPython in $work/python.
conda_python() {
    [ -d "$work/python" ] || micromamba create --yes --quiet --root-prefix "$work/conda" \
        --prefix "$work/python" --override-channels --channel conda-forge --platform "$@" python=3.11
}

# install_libraries SITE PLATFORM [OPTION]...: the versions are those of .venv, as run.json has them.
install_libraries() {
    "$bin/pip" freeze --exclude-editable | grep '==' > "$work/versions.txt"
    "$bin/uv" pip install --quiet --system-certs --python "$bin/python" --python-version 3.11 \
        --only-binary :all: --no-binary rouge-score --constraints "$work/versions.txt" \
        --requirements pyproject.toml --target "$1" --python-platform "${@:2}"
}

# install_robo SITE: all but the kernel. setup.py also leaves Cython's C files in build/.
install_robo() {
    rm -rf "$1/robo_cli"
    "$bin/python" setup.py --quiet egg_info build_py --build-lib "$1"
    install -D robo_cli.egg-info/PKG-INFO "$1/robo_cli-0.dist-info/METADATA"
}

# compile_kernel SITE SUFFIX LANES COMPILER...: LANES is the vector loop, as C or as an object.
compile_kernel() {
    local site=$1 suffix=$2 lanes=$3 name
    for name in $(basename --suffix .pyx csrc/*.pyx) cython_support; do
        case $name in
            aligner) echo -n "build/csrc/$name.c \"$lanes\"" ;;
            cython_support) echo -n "build/robo_cli/_kernel/$name.c" ;;
            *) echo -n "build/csrc/$name.c" ;;
        esac
        echo " -o \"$site/robo_cli/_kernel/$name$suffix\""
    done | xargs -L 1 -P "$(nproc)" "${@:4}" -shared "${flags[@]}"
}

# require_same_bits PROGRAM...: it is tests/measures/lanes_bits.c, built for the other platform.
require_same_bits() {
    cc "${flags[@]}" -Wall -Werror csrc/lanes.c tests/measures/lanes_bits.c -o "$work/bits-here"
    "$work/bits-here" > "$work/bits-here.txt"
    "$@" | tr -d '\r' | cmp - "$work/bits-here.txt"
}

# require_same_results PYTHON...: every file that the commands write or print must be the same.
require_same_results() {
    scripts/platforms/commands.sh "$work/here" "$bin/python"
    scripts/platforms/commands.sh "$work/there" "$@"
    diff --recursive --exclude lock "$work/here" "$work/there"
    echo "The $(find "$work/there/results" "$work/there/printed" -type f | wc -l) files are the same."
}
