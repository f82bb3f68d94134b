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

_ESCAPES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class Terminal:
    def __init__(self, *arguments, program="patience", env=(), stdout=None):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 50, 80, 0, 0))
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
