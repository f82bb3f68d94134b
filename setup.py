"""What pyproject.toml cannot say: the two optional extensions, and the message catalogues."""

import ast
import os
from pathlib import Path
from runpy import run_path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Extension, setup

KERNEL = Path("engine/solver/kernel/core.pyx")
REFEREE = Path("engine/referee")
GENERATED = Path("build/cython")


def write(target: Path, text: str) -> None:
    """Only if it has changed, for a newer file is compiled again."""
    if not target.exists() or target.read_text("utf-8") != text:
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(text, "utf-8")


def write_part(name: str) -> None:
    write(GENERATED / f"{name}.pxi", run_path(str(KERNEL.with_name(f"{name}.py")))["as_cython"]())


def kernel() -> list[Extension]:
    # Large weights may overflow a cost, which must do no harm.
    # Packing a Zobrist key's two halves into one vector register stalls the search.
    flags = [] if os.name == "nt" else ["-fwrapv", "-fno-tree-vectorize"]
    source = Extension(
        "patience.engine.solver.kernel.core", [KERNEL.as_posix()], extra_compile_args=flags
    )
    write_part("constants")
    write_part("inputs")
    return cythonize([source], build_dir=str(GENERATED), include_path=[str(GENERATED)])


def joined(parts: tuple[str, ...]) -> str:
    """These modules of the referee, one after another, less their imports of each other."""
    lines = ["from __future__ import annotations"]
    for part in parts:
        text = (REFEREE / f"{part}.py").read_text("utf-8")
        own = text.split("\n")
        for node in ast.parse(text).body:
            if isinstance(node, ast.ImportFrom) and (
                node.module == "__future__" or (node.level == 1 and node.module in parts)
            ):
                own[node.lineno - 1 : node.end_lineno] = [""] * (node.end_lineno - node.lineno + 1)
        lines += own
    return "\n".join(lines)


def referee() -> list[Extension]:
    """One module builds and loads sooner than several, and its parts call each other in C."""
    listed = run_path("engine/extension.py")
    root = GENERATED / "referee"
    source = root / "patience" / REFEREE / "compiled.py"
    write(source, f"{joined(listed['PARTS'])}\nCHECKSUM = {listed['checksum'](REFEREE)!r}\n")
    write(source.with_suffix(".pxd"), (REFEREE / "compiled.pxd").read_text("utf-8"))
    # More optimisation takes twice as long to build, and gains nothing.
    flags = [] if os.name == "nt" or "CFLAGS" in os.environ else ["-O1", "-g0"]
    extension = Extension(
        "patience.engine.referee.compiled", [source.as_posix()], extra_compile_args=flags
    )
    # Annotations are for mypy. A None in the wrong place must raise, as it does uncompiled.
    directives = {"annotation_typing": False, "nonecheck": True}
    directives |= {"auto_pickle": False, "binding": False, "language_level": 3}
    return cythonize([extension], include_path=[str(root)], compiler_directives=directives)


def compile_catalogues() -> None:
    """Beside their sources, where an editable install finds them too."""
    for source in Path("cli/locale").glob("*/LC_MESSAGES/*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(text))


compile_catalogues()
extensions = [*kernel(), *referee()]
for each in extensions:
    each.optional = True  # without a compiler, the plain search and the referee's source serve
setup(ext_modules=extensions, options={"build_ext": {"parallel": len(extensions)}})
