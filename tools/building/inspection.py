"""Checks a wheel without running it: its tag, its files, and what each extension needs."""

import re
from email import message_from_bytes
from pathlib import Path
from runpy import run_path
from typing import NamedTuple

import lief
from packaging.utils import parse_wheel_filename
from wheel.wheelfile import WheelFile

lief.logging.disable()


class Platform(NamedTuple):
    conda: str  # conda-forge's name for it
    suffix: str  # of an extension; the braces stand for Python's version, as 311
    kind: str  # an extension's format and processor, as LIEF names them
    libraries: str  # a pattern for the libraries that every such system has


_MACOS = r"/usr/lib/libSystem\.B\.dylib"
PLATFORMS = {
    "manylinux_2_17_x86_64": Platform(
        "linux-64", ".cpython-{}-x86_64-linux-gnu.so", "ELF X86_64", r"lib(c|m|pthread)\.so\.\d"
    ),
    "win_amd64": Platform(
        "win-64",
        ".cp{}-win_amd64.pyd",
        "PE X86_64",
        r"python{}\.dll|KERNEL32\.dll|api-ms-win-crt-.*",
    ),
    "macosx_11_0_arm64": Platform("osx-arm64", ".cpython-{}-darwin.so", "MACHO ARM64", _MACOS),
    "macosx_11_0_x86_64": Platform("osx-64", ".cpython-{}-darwin.so", "MACHO X86_64", _MACOS),
}
FOLDERS = {
    "package": "patience",
    "cli": "patience/cli",
    "engine": "patience/engine",
    "formats": "patience/formats",
}


def faults_of(path, source):
    """Yield what is wrong with this wheel, given the clean source in which it was built."""
    (tag,) = parse_wheel_filename(path.name)[3]
    platform, digits = PLATFORMS[tag.platform], tag.interpreter.removeprefix("cp")
    with WheelFile(path) as wheel:  # It holds each file that is read to its hash in RECORD.
        files = {name: wheel.read(name) for name in wheel.namelist()}
        fields = message_from_bytes(files[f"{wheel.dist_info_path}/WHEEL"])
    if (fields.get_all("Tag"), fields["Root-Is-Purelib"]) != ([str(tag)], "false"):
        yield "its file WHEEL does not agree with its name"

    sources = dict(sources_in(source))
    extensions = {name + platform.suffix.format(digits) for name in extensions_for(source)}
    packed = {name for name in files if not re.match(r"[^/]+\.(dist-info|data)/", name)}
    for name in sorted(packed ^ {*sources, *extensions}):
        yield f"{name} is {'unexpected' if name in packed else 'missing'}"
    for name in sorted(packed & set(sources)):
        if files[name] != sources[name]:
            yield f"{name} differs from its source"
    for name in sorted(packed & extensions):
        for fault in faults_of_extension(name, lief.parse(files[name]), tag, digits):
            yield f"{name} {fault}"


def sources_in(source):
    """Yield the name in a wheel, and the content, of each file that is installed as it stands."""
    for folder, package in FOLDERS.items():
        for path in (source / folder).rglob("*"):
            if path.is_file() and "__pycache__" not in path.parts:
                name = f"{package}/{path.relative_to(source / folder).as_posix()}"
                yield name, path.read_bytes()


def extensions_for(source):
    """Yield the name in a wheel, without its suffix, of each extension that the source needs."""
    engine = source.resolve() / "engine"
    finder = run_path(str(engine / "extension.py"))
    paths = [path.with_suffix("") for path in engine.rglob("*.pyx")]
    for package in finder["COMPILED_PACKAGES"]:
        folder = Path(finder["compiled_folder"](package))
        paths += [folder / path.stem for path in (engine / package).glob("*.pxd")]
    for path in paths:
        yield f"patience/engine/{path.relative_to(engine).as_posix()}"


def faults_of_extension(name, binary, tag, digits):
    platform = PLATFORMS[tag.platform]
    kind = f"{binary.format.name} {binary.abstract.header.architecture.name}"
    if kind != platform.kind:
        yield f"is {kind}, not {platform.kind}"
        return
    entry = "PyInit_" + name.rpartition("/")[2].partition(".")[0]
    if entry not in {each.name.removeprefix("_") for each in binary.exported_functions}:
        yield f"does not export {entry}"
    for library in binary.abstract.libraries:
        is_own_name = library.startswith("@rpath/") and name.endswith(library[len("@rpath") :])
        if not is_own_name and not re.fullmatch(platform.libraries.format(digits), library):
            yield f"needs {library}"
    if kind.startswith(("ELF", "MACHO")):
        oldest = [int(each) for each in tag.platform.split("_")[1:3]]
        yield from (faults_on_linux if kind.startswith("ELF") else faults_on_macos)(binary, oldest)


def faults_on_linux(binary, oldest):
    for library in binary.symbols_version_requirement:
        for version in library.get_auxiliary_symbols():
            if [int(each) for each in re.findall(r"\d+", version.name)] > oldest:
                yield f"needs {version.name}"


def faults_on_macos(binary, oldest):
    if (needed := binary.build_version.minos[:2]) > oldest:
        yield "needs macOS {}.{}".format(*needed)
    if binary.header.cpu_type.name == "ARM64" and not binary.has_code_signature:
        yield "is not signed, so macOS would refuse it"
    # The linker leaves to Python every symbol that it cannot find, and says nothing.
    for binding in binary.bindings:
        if not binding.has_library and not binding.symbol.name.lstrip("_").startswith("Py"):
            yield f"needs {binding.symbol.name}, which nothing provides"
