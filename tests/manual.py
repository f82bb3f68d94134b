"""Runs the shell examples of a page of the manual, as one sitting at a terminal."""

import re
from typing import NamedTuple

from terminal import Terminal

_END = "<<<end of command>>>\n"
_ENVIRONMENT = {"TERM": "dumb", "MAKEFLAGS": "", "MAKELEVEL": "", "GIT_CONFIG_GLOBAL": "/dev/null"}
_ENVIRONMENT |= {
    f"GIT_{who}_{what}": "x" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")
}


class Example(NamedTuple):
    command: str
    shown: str  # `...` in it stands for anything

    def matches(self, printed):
        pattern = ".*".join(map(re.escape, self.shown.split("...")))
        return bool(re.fullmatch(pattern, printed, re.DOTALL))


def examples_in(text):
    blocks = "".join(re.findall(r"(?s)```console\n(.*?)```", text))
    found = re.findall(r"(?m)^\$ (.*\n(?:>.*\n)*)((?:(?!\$ ).*\n)*)", blocks)
    return [Example(re.sub("\n> ?", "\n", command), shown) for command, shown in found]


def run_examples(examples):
    """Each example, with what it printed."""
    commands = [each.command for each in examples]
    script = f"status=$?; printf '{_END}'; (exit $status)\n".join([*commands, ""])
    with Terminal("-c", script, program="bash", env=_ENVIRONMENT) as terminal:
        terminal.finish()
    return list(zip(examples, terminal.text.split(_END)[:-1], strict=True))
