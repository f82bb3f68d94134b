"""What pyproject.toml cannot say: the optional extensions, their compiler, and the catalogues."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from runpy import run_path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from Cython.Build import cythonize
from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError, CompileError

ENGINE = Path("engine")
# Cython finds a module by its full name, so it is given a copy of the engine under that name.
COPY = Path("build/cython/patience/engine")
GENERATED = ("solver/tables/constants.py", "fair/features/inputs.py")
FINDER = run_path("engine/extension.py")
ZIG = run_path("tools/building/zig.py")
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
            extra_compile_args=flags,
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


def python_modules() -> list[Extension]:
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
        output = Path(self.get_ext_fullpath(extension.name))
        try:
            self.compile_to(output, extension)
        except Exception:
            output.unlink(missing_ok=True)
            raise

    def compile_to(self, output: Path, extension: Extension) -> None:
        if self.compiler.compiler_type == "msvc":
            extension.extra_compile_args = []
        super().build_extension(extension)

    def copy_extensions_to_source(self) -> None:
        for folder in list(ENGINE.rglob("compiled_*/")):
            shutil.rmtree(folder)
        for older in list(ENGINE.rglob(f"*{EXTENSION_SUFFIXES[0]}")):
            older.unlink()
        for folder in FOLDERS.values():
            folder.mkdir()
        super().copy_extensions_to_source()


class BuildWithZig(BuildExtensions):
    """Gives up after one failure, since a Zig that cannot run takes seconds to say so each time."""

    has_failed = False

    def compile_to(self, output: Path, extension: Extension) -> None:
        if self.has_failed:
            raise CompileError("Zig has already failed")
        try:
            ZIG["build"](extension, ZIG["this_python"](), output, Path("build/zig"))
        except (subprocess.CalledProcessError, OSError) as error:
            self.has_failed = True
            raise CompileError(error) from error


def has_compiler() -> bool:
    """Whether the system's own compiler can build an extension."""
    # Without Apple's tools, `cc` is a program that opens a window and offers to install them.
    if sys.platform == "darwin" and subprocess.call(["/usr/bin/xcode-select", "--print-path"]):
        return False
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("trial.c").write_text(
            "#include <Python.h>\nPyMODINIT_FUNC PyInit_trial(void) {return 0;}"
        )
        trial = Distribution({"ext_modules": [Extension("trial", ["trial.c"])]})
        try:
            trial.run_command("build_ext")
        except (BaseError, CCompilerError, OSError):
            return False
    return True


def is_compiler_named() -> bool:
    """Whether CC rules out Zig. On Windows setuptools ignores CC, so there only `false` does."""
    named = os.environ.get("CC", "")
    return named == "false" if sys.platform == "win32" else bool(named)


def how_to_build() -> dict[str, object]:
    """Return the arguments of `setup` that choose the compiler."""
    options = {"build_ext": {"parallel": JOBS}}
    target = ZIG["this_python"]()
    if is_compiler_named() or target is None or has_compiler():
        return {"cmdclass": {"build_ext": BuildExtensions}, "options": options}
    return {
        "setup_requires": [ZIG["REQUIREMENT"]],
        "cmdclass": {"build_ext": BuildWithZig},
        # A Python for macOS may hold two architectures, but the extensions hold only one.
        "options": options | {"bdist_wheel": {"plat_name": target.platform}},
    }


def compile_catalogues() -> None:
    """Write each .mo file beside its source, where an editable install finds it too."""
    for source in Path("cli/locale").glob("*/LC_MESSAGES/*.po"):
        with source.open("rb") as text, source.with_suffix(".mo").open("wb") as compiled:
            write_mo(compiled, read_po(text))


if __name__ == "__main__":
    compile_catalogues()
    copy_engine()
    extensions = [*kernel(), *python_modules()]
    for each in extensions:
        each.optional = True  # if they fail, the plain search and the Python sources serve
    setup(ext_modules=extensions, **how_to_build())
