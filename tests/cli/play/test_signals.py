"""A signal ends play on a terminal, whenever it comes."""

import signal

import pytest

from terminal import Terminal

PLAY = ("play", "klondike", "--seed", 1, "--save", "game.txt")
# The signal is raised in a method of prompt_toolkit's, at one step of reading a line.
SIGNALLED = """
import signal
from prompt_toolkit import Application
from patience.cli.main import main
def signalled(*arguments, method=Application.{method}, **options):
    signal.raise_signal(signal.{name})
    return method(*arguments, **options)
Application.{method} = signalled
main()
"""


@pytest.mark.parametrize(
    ("flags", "term"), [((), "xterm"), (("--prompt",), "xterm"), ((), "dumb")], ids=str
)
def test_sigint_leaves_with_the_game_saved(here, flags, term):
    with Terminal(*PLAY, *flags, env={"TERM": term}) as terminal:
        terminal.expect("1>")
        terminal.type("draw\r")
        terminal.expect("2>" if flags or term == "dumb" else "1. draw")
        terminal.type("half a line")
        terminal.expect("line")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.finish() == 130
    assert terminal.text.endswith("To go on: patience play game.txt\n")
    assert "1. draw" in (here / "game.txt").read_text()


@pytest.mark.parametrize(
    ("method", "name"),
    [
        ("run_async", "SIGINT"),
        ("exit", "SIGINT"),
        ("cancel_and_wait_for_background_tasks", "SIGINT"),
        ("exit", "SIGTERM"),
    ],
)
def test_a_signal_among_pasted_lines_is_neither_printed_nor_ignored(here, method, name):
    script = SIGNALLED.format(method=method, name=name)
    with Terminal("-c", script, *PLAY, "--prompt", program="python") as terminal:
        terminal.type("draw\r" * 3)
        assert terminal.finish() == 128 + getattr(signal, name)
    assert not any(word in terminal.text for word in ("Traceback", "Exception", "Warning"))
