"""What pyproject.toml cannot say: the optional search kernel, and the message catalogues."""

import os
from pathlib import Path
from runpy import run_path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Extension, setup

KERNEL = Path("engine/solver/kernel/core.pyx")
GENERATED = Path("build/cython")


def write_part(name: str) -> None:
    """Only if it has changed, for a newer file has the kernel compiled again."""
    text = run_path(str(KERNEL.with_name(f"{name}.py")))["as_cython"]()
    target = GENERATED / f"{name}.pxi"
    if not target.exists() or target.read_text() != text:
        GENERATED.mkdir(parents=True, exist_ok=True)
        target.write_text(text)


def kernel() -> list[Extension]:
    # Large weights may overflow a cost, which must do no harm.
    # Packing a Zobrist key's two halves into one vector register stalls the search.
    flags = [] if os.name == "nt" else ["-fwrapv", "-fno-tree-vectorize"]
    source = Extension(
        "patience.engine.solver.kernel.core", [KERNEL.as_posix()], extra_compile_args=flags
    )
    write_part("constants")
    write_part("inputs")
    built = cythonize([source], build_dir=str(GENERATED), include_path=[str(GENERATED)])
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
