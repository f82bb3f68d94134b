"""The installed command, run on a real pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time

import pyte

_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class Terminal:
    def __init__(self, *arguments, program="patience", env=(), stdout=None, lines=50):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", lines, 80, 0, 0))
        self.process = subprocess.Popen(
            [program, *map(str, arguments)],
            stdin=slave,
            stdout=stdout or slave,
            stderr=slave,
            env={
                **os.environ,
                "TERM": "xterm",
                "LC_ALL": "C.UTF-8",
                "PROMPT_TOOLKIT_NO_CPR": "1",
                **dict(env),
            },
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)
        self.raw = b""
        self._seen = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    @property
    def text(self):
        return _ESCAPES.sub("", self.raw.decode(errors="replace")).replace("\r", "")

    def _read(self, deadline):
        ready = select.select([self.master], [], [], max(deadline - time.monotonic(), 0))[0]
        assert ready, f"nothing more came after:\n{self.text[-2000:]}"
        try:
            data = os.read(self.master, 1 << 16)
        except OSError:
            data = b""
        self.raw += data
        return bool(data)

    def expect(self, words):
        """Wait for these words, and return all that came since the last ones."""
        deadline = time.monotonic() + 60
        while words not in self.text[self._seen :]:
            assert self._read(deadline), f"it ended without {words!r}:\n{self.text[-2000:]}"
        start, self._seen = self._seen, self.text.index(words, self._seen) + len(words)
        return self.text[start : self._seen]

    def type(self, keys):
        os.write(self.master, keys.encode())

    def finish(self):
        deadline = time.monotonic() + 60
        while self._read(deadline):
            pass
        return self.process.wait(60)


class FullScreen(Terminal):
    """An 80 by 24 window, read as a terminal would draw it."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options, lines=24)
        self._screen = pyte.Screen(80, 24)
        self._stream, self._fed = pyte.ByteStream(self._screen), 0

    @property
    def lines(self):
        self._stream.feed(self.raw[self._fed :])
        self._fed = len(self.raw)
        return [line.rstrip() for line in self._screen.display]

    def shows(self, words):
        """Wait until a whole frame has these words, and return its lines."""
        deadline = time.monotonic() + 60
        while words not in "\n".join(self.lines) or self._screen.cursor.hidden:
            assert self._read(deadline), f"it ended without {words!r}:\n{self.text[-2000:]}"
        return self.lines

    def place(self, words):
        """The column and line of their last appearance, each from 1."""
        line = max(at for at, text in enumerate(self.shows(words)) if words in text)
        return self.lines[line].rindex(words) + 1, line + 1

    def click(self, words, onto=None, button=0):
        """With `onto`, a drag."""
        for (column, line), end in ((self.place(words), "M"), (self.place(onto or words), "m")):
            self.type(f"\x1b[<{button};{column};{line}{end}")

    def resize(self, columns, lines):
        self._screen.resize(lines, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))
