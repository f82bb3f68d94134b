import shutil

import pytest

from patience import engine
from patience.engine.solver.search import backend
from support import FIXTURES


@pytest.fixture(autouse=True)
def games(here):
    """A Mill that its third move lost, one that was won, and one that could not be won."""
    if backend() != "compiled":
        pytest.skip("the kernel is not built")
    shutil.copy(FIXTURES / "lost/mill.txt", "lost.txt")
    shutil.copy(FIXTURES / "won/mill.txt", "won.txt")
    (here / "hopeless.txt").write_text("game: mill\nseed: 1\n2D@t1-f2\n")


@pytest.fixture
def history(games, here):
    folder = here / "data/patience"
    folder.mkdir(parents=True)
    for name in ("lost.txt", "won.txt", "hopeless.txt"):
        shutil.copy(name, folder)
    return folder


@pytest.fixture
def analysed(monkeypatch):
    """The boards that have been reviewed in this process."""
    boards, analyze = [], engine.analyze

    def counted(board, *limit, **named):
        boards.append(board)
        return analyze(board, *limit, **named)

    monkeypatch.setattr(engine, "analyze", counted)
    return boards
