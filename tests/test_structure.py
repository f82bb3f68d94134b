"""The layout that docs/contributing/architecture.md describes."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter

from patience import engine, formats
from patience.engine.extension import KERNEL_FOLDERS
from support import ROOT

# From the bottom up. Each imports only from itself and from those before it.
LAYERS = [
    *("engine/extension", "engine/encoding"),
    *("engine/cards", "engine/moves", "engine/translation", "engine/errors", "engine/rules"),
    *("engine/games", "engine/referee", "engine/unseen", "engine/dealing"),
    *("engine/spelling", "engine/drawing"),
    *("engine/profiles", "engine/solver", "engine/fair", "engine/analysis"),
    *("engine", "formats/errors", "formats/notation", "formats/records", "formats/json"),
    *("formats/foreign", "formats", "cli/output", "cli/render", "cli/input", "cli/workers"),
    *("cli/contest", "cli/play", "cli/coach", "cli/commands", "cli"),
]
SOURCES = {
    path.relative_to(ROOT).with_suffix("").as_posix().removesuffix("/__init__"): path
    for top in ("engine", "formats", "cli")
    for path in sorted((ROOT / top).rglob("*.py*"))
    if path.suffix in (".py", ".pyi")
}
CYTHON = sorted(path for kind in ("pyx", "pxd") for path in (ROOT / "engine").rglob(f"*.{kind}"))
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


def cimports_by_module():
    """Return the modules that each Cython module imports, whether by `cimport` or by `import`."""
    found = {}
    for path in (path.relative_to(ROOT) for path in CYTHON):
        lines = re.findall(r"(?m)^from (\.+)([\w.]+) c?import", (ROOT / path).read_text("utf-8"))
        found.setdefault(path.with_suffix("").as_posix(), set()).update(
            path.parents[len(dots) - 1].joinpath(*name.split(".")).as_posix()
            for dots, name in lines
        )
    return found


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


PLAY = [module for module in SOURCES if f"{module}/".startswith("cli/play/")]


def test_play_imports_only_public_names_and_the_translation_of_messages():
    used = {other for module in PLAY for other in imports_of(module)}
    beneath = {other for other in used if not other.startswith("cli/")}
    assert beneath == {"engine", "engine/translation", "formats"}
    nodes = [node for module in PLAY for node in ast.walk(TREES[module])]
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert [ast.unparse(node) for node in imports if "patience" in ast.unparse(node)] == []
    for package in (engine, formats):
        short = package.__name__.removeprefix("patience.")
        names = {
            name.name
            for node in imports
            if getattr(node, "module", None) == short
            for name in node.names
        }
        names |= {
            node.attr
            for node in nodes
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) == short
        }
        assert names
        assert names <= set(package.__all__)


def test_play_touches_no_private_part_of_another_object():
    attributes = [
        node for each in PLAY for node in ast.walk(TREES[each]) if isinstance(node, ast.Attribute)
    ]
    assert len(attributes) > 1000
    # A named tuple's methods are public, though their names begin with an underscore.
    assert [
        ast.unparse(node)
        for node in attributes
        if re.match("_[^_]", node.attr) or node.attr in ("sheet", "variant")
        if ast.unparse(node.value) != "self" and node.attr not in ("_replace", "_asdict")
    ] == []


def test_the_compiled_code_is_modules_that_the_build_finds():
    assert [path for path in CYTHON if re.search(r"(?m)^include ", path.read_text("utf-8"))] == []
    folders = {path.parent for path in CYTHON if path.suffix == ".pyx"}
    assert folders == {ROOT / "engine" / each for each in KERNEL_FOLDERS}
    TopologicalSorter(cimports_by_module()).prepare()


def taken_from(folder, by):
    """Return the modules of a folder that the Cython modules of another folder import."""
    taken = (others for module, others in cimports_by_module().items() if module.startswith(by))
    return {each.removeprefix(folder) for each in set().union(*taken) if each.startswith(folder)}


def test_the_core_needs_nothing_but_the_shared_constants():
    taken = taken_from("engine/", by="engine/solver/core/")
    assert {each for each in taken if "/core/" not in each} == {"solver/tables/constants"}


def test_the_fair_player_shares_only_the_core_and_the_endings():
    taken = taken_from("engine/solver/", by="engine/fair/")
    outside = {each for each in taken if not each.startswith(("core/", "tables"))}
    assert outside == {"outcome", "schedule/endings"}
    assert "endings" not in taken_from("engine/solver/schedule/", by="engine/fair/features/")
    assert taken_from("engine/fair/", by="engine/solver/") == set()


def test_no_folder_holds_more_than_a_dozen_modules():
    modules = {
        (path.parent.relative_to(ROOT).as_posix(), path.stem)
        for top in ("engine", "formats", "cli", "tests", "tools")
        for path in (ROOT / top).rglob("*")
        if path.suffix in (".py", ".pyx", ".pxd") and path.stem != "__init__"
    }
    sizes = Counter(folder for folder, _module in modules)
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
