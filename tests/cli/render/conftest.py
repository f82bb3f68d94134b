"""Views to draw, and a browser to open pages in."""

import shutil

import pytest

from patience.cli.render.view import PageContent, Scene
from patience.engine.dealing.start import from_seed
from patience.engine.referee.variant import variant_of
from patience.engine.translation import speaking
from support import random_play

CHROMIUM_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def _deal(game):
    return from_seed(variant_of(game) if isinstance(game, str) else game, "42")


@pytest.fixture
def views():
    """The views of one random game of seed 42, from its deal on. It takes a name or a variant."""

    def play(game, length):
        position = _deal(game)
        seen = [Scene(position.copy(), "42")]
        for number, move in enumerate(random_play(position, 1, length), 1):
            seen.append(Scene(position.copy(), "42", number, move, before=seen[-1].position))
        return seen

    return play


@pytest.fixture
def content():
    """The same game as `views` gives."""

    def play(game, length, **more):
        return PageContent(_deal(game), "42", list(random_play(_deal(game), 1, length)), **more)

    return play


@pytest.fixture
def shuffled_unseen():
    """A twin of a position, in which every hidden card has changed places."""

    def shuffle(position):
        twin = position.copy()
        spots = [(name, at) for name, count in twin.face_down().items() for at in range(count)]
        for (name, at), (other, was_at) in zip(spots, spots[1:] + spots[:1], strict=True):
            twin.piles[name][at] = position.piles[other][was_at]
        return twin

    return shuffle


class Wordy:
    """A language in which everything takes over twice the room."""

    def gettext(self, message):
        return "ю" * len(message) + " " + message

    def ngettext(self, singular, plural, number):
        return self.gettext(plural)


@pytest.fixture
def wordy():
    with speaking(Wordy()):
        yield


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("the page is tested in Chromium, which is not on PATH")
    driver = pytest.importorskip("playwright.sync_api", reason="Playwright drives Chromium")
    with driver.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()
