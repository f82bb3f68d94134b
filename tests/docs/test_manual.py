"""The manual's examples are run, and its generated parts are current."""

import doctest
import re
import shutil
import subprocess

import pytest
import typer

import generated
from manual import examples_in, run_examples
from patience.cli.app import build_app
from patience.engine.solver.search import backend
from support import FIXTURES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
APP = typer.main.get_command(build_app())


def text_of(page):
    return page.read_text("utf-8")


def pages_with(language):
    return [pytest.param(p, id=p.name) for p in PAGES if f"```{language}" in text_of(p)]


def need_programs(script):
    for program in ("jq", "fc-solve", "git", "make"):
        if re.search(rf"(?m)(^|\| ){program} ", script) and not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    if backend() != "compiled" and re.search("solve|analyze|hint|stats|winnable", script):
        pytest.skip("the kernel is not built")


@pytest.fixture
def desk(here):
    shutil.copytree(FIXTURES, here / "fixtures")
    return here


@pytest.mark.parametrize("page", pages_with("console"))
def test_shell_examples(page, desk):
    examples = examples_in(text_of(page))
    need_programs("".join(each.command for each in examples))
    for example, printed in run_examples(examples):
        assert example.matches(printed), f"$ {example.command}{printed}"


@pytest.mark.parametrize(("name", "seed"), [("albert", 1), ("simon", 42), ("giza", 42)])
def test_the_example_games_can_be_won(name, seed, cli, here):
    need_programs("solve")
    page = text_of(ROOT / "docs/rule-files.md")
    parts = re.findall(rf"(?s)\$ cat >>? {name}\.toml <<'END'\n(.*?)> END", page)
    (here / "ours.toml").write_text(re.sub("(?m)^> ?", "", "".join(parts)), "utf-8")
    solved = cli("solve --max-positions 200000", stdin=cli(f"deal ours.toml --seed {seed}").out)
    assert cli("verify --require-win", stdin=solved.out).status == 0


@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page, desk):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("name", ["patience", *APP.commands])
def test_the_examples_in_help(name, desk):
    examples = re.findall(r"(?m)^  (.*(?:patience |>> ).*)$", APP.commands.get(name, APP).help)
    need_programs("\n".join(examples))
    (desk / "game.txt").write_text("game: mill\nseed: 42\n2H-f 5D-6D\n")
    (desk / "entries").mkdir()
    for copy in ("today.txt", "entries/anna.txt"):
        shutil.copy(FIXTURES / "won/mill.txt", copy)
    assert examples
    subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", "\n".join(examples)],
        stdin=subprocess.DEVNULL,
        check=True,
    )


def test_every_command_and_flag_is_in_the_manual():
    page = text_of(ROOT / "docs/commands.md")
    for name, command in [("patience", APP), *APP.commands.items()]:
        assert f"`{name}" in page or f"## {name}" in page
        flags = (each.opts[0] for each in command.params if each.param_type_name == "option")
        assert [flag for flag in flags if not re.search(rf"{flag}\b", page)] == []


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", text_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_somewhere():
    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        for link, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page)):
            target = page.parent / link if link else page
            assert target.exists(), f"{page.name}: {link}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {link}#{anchor}"


def test_generated_files_are_current():
    stale = [n for n, text in generated.files().items() if text_of(generated.DOCS / n) != text]
    assert stale == [], "run make docs"
