"""Builds each csrc/NAME.pyx as robo_cli._kernel.NAME. The rest is declared in pyproject.toml."""

import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCES = Path("csrc")
INTERFACES = Path("build", "interfaces")
# Cython's own support code, such as memoryviews, is compiled once, into this module.
SUPPORT = "robo_cli._kernel.cython_support"

# A fused multiply-add rounds once instead of twice, so bits would differ between processors.
if sys.platform == "win32":
    FLAGS = ["/O2", "/std:c11", "/fp:precise"]
else:
    FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno"]

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
}


def module(source: Path) -> Extension:
    return Extension(
        f"robo_cli._kernel.{source.stem}",
        sources=[source.as_posix()],
        include_dirs=[SOURCES.as_posix()],
        depends=sorted(header.as_posix() for header in SOURCES.glob("*.h")),
        extra_compile_args=FLAGS,
    )


# Cython looks for a module's .pxd in folders that are named after its package.
package = INTERFACES / "robo_cli" / "_kernel"
shutil.rmtree(package, ignore_errors=True)
package.mkdir(parents=True)
for interface in SOURCES.glob("*.pxd"):
    shutil.copy2(interface, package)

modules = [module(source) for source in sorted(SOURCES.glob("*.pyx"))]
setup(
    ext_modules=cythonize(
        [Extension(SUPPORT, sources=[], extra_compile_args=FLAGS), *modules],
        build_dir="build",
        include_path=[str(INTERFACES)],
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=SUPPORT,
    ),
    options={"build_ext": {"parallel": True}},
)
