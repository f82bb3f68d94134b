"""The files in requirements/ keep up with pyproject.toml, and Zig is fetched only when needed."""

import runpy
import sys
import sysconfig
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version
from setuptools import Distribution, Extension

from building import zig
from support import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
EXTRAS = PYPROJECT["project"]["optional-dependencies"]


def declared(*extras):
    lines = [*PYPROJECT["build-system"]["requires"], *PYPROJECT["project"]["dependencies"]]
    lines += [line for extra in extras for line in EXTRAS[extra]]
    return [each for each in map(Requirement, lines) if each.name != "patience-cards"]


def pinned(name):
    """Return each package's version. A line that is no plain pin, as a registry's, is an error."""
    lines = (ROOT / "requirements" / name).read_text("utf-8").splitlines()
    pins = (line.partition(" ;")[0].split("==") for line in lines if not line.startswith("#"))
    return {package: Version(version) for package, version in pins}


def test_the_lock_has_all_that_is_declared():
    versions = pinned("locked.txt")
    for each in declared(*EXTRAS):
        assert versions[canonicalize_name(each.name)] in each.specifier, "run make lock"


def test_the_lowest_versions_are_those_that_are_declared():
    versions = pinned("lowest.txt")
    floors = {
        canonicalize_name(each.name): Version(bound.version)
        for each in declared("dev", "cluster")
        for bound in each.specifier
        if bound.operator == ">="
    }
    assert {canonicalize_name(each.name) for each in declared("cluster")} <= set(floors)
    assert {name: versions[name] for name in floors} == floors, "run make lock"


def test_wheels_and_installs_use_the_same_zig():
    assert zig.REQUIREMENT in EXTRAS["wheels"]


@pytest.fixture
def asked_for(monkeypatch, tmp_path):
    """Takes the compiler off the PATH, and gives a function that lists what a build would fetch."""
    if zig.this_python() is None or not sysconfig.get_config_var("CC"):
        pytest.skip("Zig cannot build here, or the compiler is not found by the PATH")
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CC", raising=False)
    how_to_build = runpy.run_path("setup.py")["how_to_build"]
    return lambda: how_to_build().get("setup_requires", [])


def test_zig_stands_in_for_a_compiler_that_is_missing_or_broken(asked_for, tmp_path):
    assert asked_for() == [zig.REQUIREMENT]
    for name in ("cc", "gcc", "clang"):
        (tmp_path / name).write_text("#!/bin/sh\nexit 1\n")
        (tmp_path / name).chmod(0o755)
    assert asked_for() == [zig.REQUIREMENT]


def test_zig_does_not_replace_the_compiler_that_the_user_names(asked_for, monkeypatch):
    monkeypatch.setenv("CC", "false")
    assert asked_for() == []


@pytest.mark.parametrize(
    ("system", "named", "rules_out_zig"),
    [
        ("linux", "gcc", True),
        ("linux", "", False),
        ("win32", "gcc", False),
        ("win32", "false", True),
    ],
)
def test_cc_counts_only_where_the_build_would_use_it(monkeypatch, system, named, rules_out_zig):
    monkeypatch.chdir(ROOT)
    is_compiler_named = runpy.run_path("setup.py")["is_compiler_named"]
    monkeypatch.setenv("CC", named)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        assert is_compiler_named() is rules_out_zig


def test_a_file_that_zig_cannot_write_does_not_fail_the_install(monkeypatch, tmp_path):
    def refuse(*_arguments):
        raise PermissionError

    monkeypatch.chdir(ROOT)
    setup = runpy.run_path("setup.py")
    setup["ZIG"]["build"] = refuse
    monkeypatch.chdir(tmp_path)
    extensions = [Extension("trial", ["trial.c"], optional=True)]
    commands = {"build_ext": setup["BuildWithZig"]}
    build = Distribution({"ext_modules": extensions, "cmdclass": commands})
    build.run_command("build_ext")
    assert build.get_command_obj("build_ext").has_failed


def test_zig_is_not_fetched_for_a_python_without_headers(asked_for, monkeypatch, tmp_path):
    monkeypatch.setattr(sysconfig, "get_path", lambda _name: str(tmp_path))
    assert asked_for() == []


@pytest.mark.parametrize(
    ("tags", "platform"),
    [
        (["macosx_14_0_arm64", "macosx_13_0_arm64", "macosx_11_0_arm64"], "macosx_11_0_arm64"),
        (["macosx_12_0_x86_64", "macosx_11_0_x86_64"], None),
        (["win_amd64"], "win_amd64"),
        (["freebsd_14_0_amd64"], None),
    ],
)
def test_zig_is_chosen_only_where_it_runs(monkeypatch, tmp_path, tags, platform):
    (tmp_path / "Python.h").touch()
    monkeypatch.setattr(sysconfig, "get_path", lambda _name: str(tmp_path))
    monkeypatch.setattr(zig, "platform_tags", lambda: tags)
    assert getattr(zig.this_python(), "platform", None) == platform
