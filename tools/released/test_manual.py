"""The examples in the latest release's manual still hold, but for what the changelog lists."""

import doctest
import os
import shutil

import pytest

from manual import examples_in, run_examples
from released.releases import CHECKOUT, NEW, SOURCE

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").rglob("*.md"))]
# Part of each command that now prints something else, and the changelog's words for that change.
CHANGED = {
    "seed: ms11982": "fmt --as-written",
    "entries 2> refused.txt": "an entry carries the comment that `solve`",
    "entries --format csv": "each entry now counts up to its best point",
    "klondike.board": "they now say what game and options were assumed",
    "board.txt | patience convert": "they now say what game and options were assumed",
    "analyze fixtures/unknown/klondike-analysed.txt": "the rest is `unexplained`",
    "hint --all --at 2": "allow for `(hint)`",
    "grade klondike --rule draw=1": "may get another solution, hint or grade",
    "patience history": "allow for a last column",
    "analyze партия.txt": "they now follow the findings",
    "patience analyze game.txt\n": "they now follow the findings",
}


def pages_with(language):
    pages = [page for page in PAGES if f"```{language}" in page.read_text("utf-8")]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def _desk(tmp_path, monkeypatch):
    shutil.copytree(SOURCE / "fixtures", tmp_path / "fixtures")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{NEW}{os.pathsep}{os.environ['PATH']}")


@pages_with("console")
def test_its_shell_examples(page):
    for example, printed in run_examples(examples_in(page.read_text("utf-8"))):
        is_listed = any(part in example.command for part in CHANGED)
        assert example.matches(printed) != is_listed, f"$ {example.command}{printed}"


@pages_with("pycon")
def test_its_python_examples(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("words", CHANGED.values())
def test_each_change_is_in_the_changelog(words):
    assert words in " ".join((CHECKOUT / "CHANGELOG.md").read_text("utf-8").split())
