"""What pyproject.toml cannot say: the optional search kernel."""

from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

KERNEL = Path("engine/solver/kernel.pyx")


def kernel() -> list[Extension]:
    if not KERNEL.exists():
        return []
    source = Extension("patience.engine.solver.kernel", [KERNEL.as_posix()])
    built = cythonize([source], build_dir="build/cython")
    for extension in built:
        extension.optional = True  # without a compiler, the plain search serves
    return built


setup(ext_modules=kernel())
