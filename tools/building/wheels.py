"""Builds wheels for Linux, Windows and macOS into dist/, with Zig, and checks each.

    python tools/building/wheels.py --pythons 3.11 3.12 --platforms win_amd64

Each Python's headers come from conda-forge, so this needs micromamba.
"""

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from email import message_from_bytes
from pathlib import Path
from runpy import run_path

import zig
from inspection import PLATFORMS, faults_of
from wheel.wheelfile import WheelFile

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build/wheels"
SOURCE = WORK / "source"
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]


def copy_source():
    """Copy the files that git would commit, so that nothing built in the checkout is packed."""
    shutil.rmtree(SOURCE, ignore_errors=True)
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, SOURCE / name)


def wheel_without_extensions():
    """Build what all the wheels share. With a compiler that fails, the build leaves only the C."""
    words = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", "shared"]
    ran = subprocess.run(words, env=os.environ | {"CC": "false"}, capture_output=True, text=True)
    if ran.returncode:
        sys.exit(ran.stdout + ran.stderr)
    (wheel,) = Path("shared").glob("*.whl")
    return wheel


def target_for(platform, python):
    """Fetch this Python, unless it is here from an earlier run."""
    digits = python.replace(".", "")
    prefix = WORK / "pythons" / f"{platform}-{python}"
    if platform.startswith("win"):
        target = zig.Target(platform, prefix / "include", prefix / f"libs/python{digits}.lib")
    else:
        target = zig.Target(platform, prefix / f"include/python{python}", None)
    if not (target.headers / "Python.h").exists():
        words = ["micromamba", "create", "--yes", "--quiet", "--no-deps", "--prefix", prefix]
        words += ["--platform", PLATFORMS[platform].conda, "--channel", "conda-forge"]
        words += [f"python={python}", f"python_abi={python}=*_cp{digits}"]  # not free-threaded
        systems = {"CONDA_OVERRIDE_WIN": "10", "CONDA_OVERRIDE_OSX": "13"}
        subprocess.run(words, env=os.environ | systems, check=True)
    return target


def build_wheel(shared, extensions, platform, python):
    target, digits = target_for(platform, python), python.replace(".", "")
    tag, suffix = f"cp{digits}-cp{digits}-{platform}", PLATFORMS[platform].suffix.format(digits)
    names = [each.name.replace(".", "/") + suffix for each in extensions]
    folder = Path("build", tag)

    def build(extension, name):
        zig.build(extension, target, folder / name, WORK / "zig")

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(build, extensions, names))

    path = folder / "{}-{}-{tag}.whl".format(*shared.name.split("-"), tag=tag)
    with WheelFile(shared) as given, WheelFile(path, "w") as wheel:
        for name in names:
            wheel.write(folder / name, name)
        for member in given.infolist():
            content = given.read(member)
            if member.filename.endswith(".dist-info/WHEEL"):
                fields = message_from_bytes(content)
                fields.replace_header("Tag", tag)
                content = fields.as_bytes()
            if member.filename != given.record_path:
                wheel.writestr(member, content)
    return path


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pythons", nargs="+", default=PYTHONS, metavar="VERSION")
    parser.add_argument("--platforms", nargs="+", default=list(PLATFORMS), choices=PLATFORMS)
    given = parser.parse_args()
    if not shutil.which("micromamba"):
        parser.error("this needs micromamba on the PATH")
    copy_source()
    (ROOT / "dist").mkdir(exist_ok=True)
    with chdir(SOURCE):
        shared = wheel_without_extensions()
        setup = run_path("setup.py")
        extensions = [*setup["kernel"](), *setup["python_modules"]()]
        for python in given.pythons:
            for platform in given.platforms:
                wheel = build_wheel(shared, extensions, platform, python)
                if faults := list(faults_of(wheel, SOURCE)):
                    sys.exit("\n".join(f"{wheel.name}: {fault}" for fault in faults))
                shutil.move(wheel, ROOT / "dist" / wheel.name)
                print(f"dist/{wheel.name}", flush=True)


if __name__ == "__main__":
    main()
