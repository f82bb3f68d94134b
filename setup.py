"""What pyproject.toml cannot say: the optional extensions, and the message catalogues."""

import os
import shutil
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from runpy import run_path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ENGINE = Path("engine")
# Cython finds a module by its full name, so it is given a copy of the engine under that name.
COPY = Path("build/cython/patience/engine")
GENERATED = ("solver/tables/constants.py", "fair/features/inputs.py")
FINDER = run_path("engine/extension.py")
FOLDERS = {each: Path(FINDER["compiled_folder"](each)) for each in FINDER["COMPILED_PACKAGES"]}
JOBS = min(os.cpu_count() or 1, 8)


def copy_engine() -> None:
    """Copy the engine for Cython, keeping the files' times so that only edits are compiled."""
    shutil.rmtree(COPY, ignore_errors=True)
    unwanted = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd", "*.weights")
    shutil.copytree(ENGINE, COPY, ignore=unwanted)
    COPY.with_name("__init__.py").touch()
    for name in GENERATED:
        target = (COPY / name).with_suffix(".pxd")
        target.write_text(run_path(str(ENGINE / name))["as_cython"](), "utf-8")
        shutil.copystat(ENGINE / name, target)


def translated(sources: list[Path], flags: list[str], **directives: bool) -> list[Extension]:
    """Translate these sources to C. The flags are those of GCC and Clang."""
    extensions = [
        Extension(
            ".".join(source.relative_to(COPY.parents[1]).with_suffix("").parts),
            [source.as_posix()],
            extra_compile_args=[] if os.name == "nt" else flags,
        )
        for source in sorted(sources)
    ]
    return cythonize(
        extensions,
        build_dir="build/c",
        include_path=[str(COPY.parents[1])],
        nthreads=JOBS,
        compiler_directives={"language_level": 3, "auto_pickle": False, "binding": False}
        | directives,
    )


def kernel() -> list[Extension]:
    sources = [path for each in FINDER["KERNEL_FOLDERS"] for path in (COPY / each).glob("*.pyx")]
    # Large weights may overflow a cost, which must do no harm.
    # Packing a Zobrist key's two halves into one vector register stalls the search.
    flags = ["-fwrapv", "-fno-tree-vectorize", *unless_given("-g0")]
    # Each module is mostly inline functions, and GCC would stop inlining before the hottest.
    flags += ["--param=inline-unit-growth=200", "--param=large-function-growth=400"]
    return translated(sources, flags, boundscheck=False, wraparound=False, cdivision=True)


def referee() -> list[Extension]:
    """Return an extension in one of `FOLDERS` for each Python module that has a .pxd."""
    sources = [path.with_suffix(".py") for each in FOLDERS for path in (COPY / each).glob("*.pxd")]
    # More optimisation takes twice as long to build, and gains nothing.
    # Annotations are for mypy. A None in the wrong place must raise, as it does uncompiled.
    flags = unless_given("-O1", "-g0")
    extensions = translated(sources, flags, annotation_typing=False, nonecheck=True)
    for each in extensions:
        package, _, module = each.name.rpartition(".")
        each.name = f"{package}.{FOLDERS['referee'].name}.{module}"  # All have that name.
    return extensions


def unless_given(*flags: str) -> list[str]:
    """Return these compiler flags, or none if the user has set CFLAGS."""
    return [] if "CFLAGS" in os.environ else list(flags)


class BuildExtensions(build_ext):
    """Leaves no older extension behind, where it could be mixed with newer ones."""

    def build_extension(self, extension: Extension) -> None:
        try:
            super().build_extension(extension)
        except Exception:
            Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            raise

    def copy_extensions_to_source(self) -> None:
        for folder in list(ENGINE.rglob("compiled_*/")):
            shutil.rmtree(folder)
        for older in list(ENGINE.rglob(f"*{EXTENSION_SUFFIXES[0]}")):
            older.unlink()
        for folder in FOLDERS.values():
            folder.mkdir()
        super().copy_extensions_to_source()


def compile_catalogues() -> None:
    """Write each .mo file beside its source, where an editable install finds it too."""
    for source in Path("cli/locale").glob("*/LC_MESSAGES/*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(text))


if __name__ == "__main__":
    compile_catalogues()
    copy_engine()
    extensions = [*kernel(), *referee()]
    for each in extensions:
        each.optional = True  # without a compiler, the plain search and the referee's source serve
    setup(
        ext_modules=extensions,
        cmdclass={"build_ext": BuildExtensions},
        options={"build_ext": {"parallel": JOBS}},
    )
