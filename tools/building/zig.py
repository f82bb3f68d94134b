"""Builds an extension with the C compiler in PyPI's `ziglang`, for this system or for another.

setup.py runs this file, so it imports nothing else of the project.
"""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

from packaging.tags import platform_tags
from setuptools import Extension

# Later versions do not run on macOS 13 or 14. The extra `wheels` must name the same.
REQUIREMENT = "ziglang==0.16.0"
# Zig's name for each platform tag of a wheel. Each includes the oldest system that is served.
TRIPLES = {
    "manylinux_2_17_x86_64": "x86_64-linux-gnu.2.17",
    "manylinux_2_17_aarch64": "aarch64-linux-gnu.2.17",
    "musllinux_1_2_x86_64": "x86_64-linux-musl",
    "musllinux_1_2_aarch64": "aarch64-linux-musl",
    "win_amd64": "x86_64-windows-gnu",
    "win_arm64": "aarch64-windows-gnu",
    "macosx_11_0_x86_64": "x86_64-macos.11.0",
    "macosx_11_0_arm64": "aarch64-macos.11.0",
}


class Target(NamedTuple):
    """The Python that an extension is built for."""

    platform: str  # a key of `TRIPLES`
    headers: Path
    library: Path | None  # only Windows links an extension to Python's library


def this_python() -> Target | None:
    """Return the running Python, or None if it has no headers or Zig does not run on its system."""
    tags = list(platform_tags())
    platform = next((tag for tag in tags if tag in TRIPLES), None)
    headers = Path(sysconfig.get_path("include"))
    if platform is None or not (headers / "Python.h").is_file():
        return None
    if platform.startswith("macosx") and platform.replace("11_0", "13_0") not in tags:
        return None
    if not platform.startswith("win"):
        return Target(platform, headers, None)
    if sysconfig.get_config_var("Py_GIL_DISABLED"):  # It has another library, and other macros.
        return None
    library = f"python{sys.version_info.major}{sys.version_info.minor}.lib"
    return Target(platform, headers, Path(sys.base_prefix, "libs", library))


def command_for(extension: Extension, target: Target, output: Path) -> list[str]:
    # A wheel may be cached or shared, so it may use only what every processor of its kind has.
    words = ["cc", "-target", TRIPLES[target.platform], "-mcpu=baseline", "-shared", "-s"]
    # Python is built with the first three. Unoptimised, Zig would add a sanitizer of its own.
    words += ["-O3", "-fwrapv", "-DNDEBUG", "-fno-sanitize=undefined", "-w"]
    words += os.environ.get("CFLAGS", "").split()
    words += [flag for flag in extension.extra_compile_args if not flag.startswith("--param")]
    # Debian's pyconfig.h includes another from the folder above.
    words += ["-I", str(target.headers), "-idirafter", str(target.headers.parent)]
    words += [*extension.sources, "-o", str(output)]
    if target.library:
        # Before Python 3.12, pyconfig.h defines this only for Microsoft's compiler.
        words += ["-DMS_WIN64", str(target.library)]
    elif target.platform.startswith("macosx"):
        words += ["-undefined", "dynamic_lookup", f"-Wl,-install_name,@rpath/{output.name}"]
    return [sys.executable, "-m", "ziglang", *words]


def build(extension: Extension, target: Target, output: Path, scratch: Path) -> None:
    """Compile and link the extension as `output`. All else that Zig writes stays in `scratch`."""
    linked = scratch / target.platform / extension.name / output.name
    for folder in (linked.parent, output.parent):
        folder.mkdir(parents=True, exist_ok=True)
    caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(scratch.resolve()))
    subprocess.run(command_for(extension, target, linked), env=os.environ | caches, check=True)
    linked.replace(output)
