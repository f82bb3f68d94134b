"""The layout that docs/architecture.md describes."""

import ast
from collections import Counter
from graphlib import TopologicalSorter

from support import ROOT

# From the bottom up. Each imports only from itself and from those before it.
LAYERS = [
    *("engine/extension", "engine/encoding"),
    *("engine/cards", "engine/moves", "engine/translation", "engine/errors", "engine/rules"),
    *("engine/games", "engine/referee", "engine/unseen", "engine/dealing"),
    *("engine/solver", "engine/analysis"),
    *("engine", "formats/errors", "formats/notation", "formats/records", "formats/json"),
    *("formats/foreign", "formats", "cli/output", "cli/render", "cli/input", "cli/workers"),
    *("cli/contest", "cli/play", "cli/commands", "cli"),
]
SOURCES = {
    path.relative_to(ROOT).with_suffix("").as_posix().removesuffix("/__init__"): path
    for top in ("engine", "formats", "cli")
    for path in sorted((ROOT / top).rglob("*.py*"))
    if path.suffix in (".py", ".pyi")
}
TREES = {module: ast.parse(path.read_text("utf-8")) for module, path in SOURCES.items()}


def imports_of(module):
    """Those inside functions and those for typing alone too."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = SOURCES[module].relative_to(ROOT).parents[node.level - 1]
            package = base.joinpath(*(node.module or "").split("."))
            for name in node.names:
                inner = (package / name.name).as_posix()
                yield inner if inner in SOURCES else package.as_posix()


def layer_of(module):
    return LAYERS.index(
        max((each for each in LAYERS if f"{module}/".startswith(f"{each}/")), key=len)
    )


def test_there_is_no_import_circle():
    graph = {module: set(imports_of(module)) for module in SOURCES}
    assert "engine/referee/position" in graph["engine/referee/legality"]
    TopologicalSorter(graph).prepare()


def test_each_folder_imports_only_from_those_beneath_it():
    pairs = [(module, other) for module in SOURCES for other in imports_of(module)]
    assert [pair for pair in pairs if layer_of(pair[0]) < layer_of(pair[1])] == []


def test_no_folder_holds_more_than_a_dozen_modules():
    sizes = Counter(
        path.parent.relative_to(ROOT).as_posix()
        for top in ("engine", "formats", "cli", "tests", "tools")
        for path in (ROOT / top).rglob("*")
        if path.suffix in (".py", ".pyx", ".pxi") and path.stem != "__init__"
    )
    assert [name for name, size in sizes.items() if size > 12] == ["cli/commands"]


def test_a_class_name_has_one_meaning():
    names = Counter(
        node.name
        for tree in TREES.values()
        for node in tree.body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_every_package_is_installed():
    listed = (ROOT / "pyproject.toml").read_text("utf-8")
    packages = (module for module, path in SOURCES.items() if path.stem == "__init__")
    assert [each for each in packages if f'"patience.{each.replace("/", ".")}"' not in listed] == []
