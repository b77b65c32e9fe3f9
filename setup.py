"""Builds the kernel. Everything else is declared in pyproject.toml."""

from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

kernel = Extension(
    "robo_cli._kernel",
    sources=["csrc/kernel.pyx", "csrc/lanes.c"],
    include_dirs=["csrc"],
    depends=sorted(map(str, Path("csrc").glob("*.h"))),
    # A fused multiply-add rounds once instead of twice, so bits would differ between processors.
    extra_compile_args=["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"],
)

setup(ext_modules=cythonize([kernel], build_dir="build"))
