"""What pyproject.toml cannot say: the optional search kernel, and the message catalogues."""

import os
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Extension, setup

KERNEL = Path("engine/solver/kernel/core.pyx")


def kernel() -> list[Extension]:
    # Packing a fingerprint's two halves into one vector register stalls the search.
    flags = [] if os.name == "nt" else ["-fno-tree-vectorize"]
    source = Extension(
        "patience.engine.solver.kernel.core", [KERNEL.as_posix()], extra_compile_args=flags
    )
    built = cythonize([source], build_dir="build/cython")
    for extension in built:
        extension.optional = True  # without a compiler, the plain search serves
    return built


def compile_catalogues() -> None:
    """Beside their sources, where an editable install finds them too."""
    for source in Path("cli/locale").glob("*/LC_MESSAGES/*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(text))


compile_catalogues()
setup(ext_modules=kernel())
