"""The installed command, run in a hidden Windows console whose keys and screen are ours."""

import msvcrt
import struct
import subprocess
import sys
import time
from ctypes import byref, create_unicode_buffer, windll, wintypes

kernel = windll.kernel32


def handle(file):
    return wintypes.HANDLE(msvcrt.get_osfhandle(file.fileno()))


class Console:
    def __enter__(self):
        wait = [sys.executable, "-c", "print(flush=True); input()"]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self._owner = subprocess.Popen(wait, **pipes, creationflags=subprocess.CREATE_NO_WINDOW)
        self._owner.stdout.readline()
        kernel.FreeConsole()
        assert kernel.AttachConsole(self._owner.pid)
        self._keys = open("CONIN$", "rb", buffering=0)
        self._screen = open("CONOUT$", "wb", buffering=0)
        kernel.SetConsoleCP(866)  # as in a Russian Windows
        kernel.SetConsoleOutputCP(866)
        self.process = None
        kernel.SetConsoleCtrlHandler(None, False)  # or a command would inherit our deafness
        return self

    def __exit__(self, *_):
        for process in filter(None, (self.process, self._owner)):
            process.kill()
            process.wait()
        self._keys.close()
        self._screen.close()
        kernel.FreeConsole()

    def start(self, *command, **streams):
        own = {"stdin": self._keys, "stdout": self._screen, "stderr": self._screen}
        self.process = subprocess.Popen(list(map(str, command)), **own | streams)

    @property
    def mode(self):
        mode = wintypes.DWORD()
        assert kernel.GetConsoleMode(handle(self._screen), byref(mode))
        return mode.value

    @property
    def text(self):
        cells, count = create_unicode_buffer(30_000), wintypes.DWORD()
        kernel.ReadConsoleOutputCharacterW(handle(self._screen), cells, len(cells), 0, byref(count))
        return " ".join(cells[: count.value].split())

    def expect(self, words):
        deadline = time.monotonic() + 60
        while words not in self.text:
            assert time.monotonic() < deadline, f"no {words!r} in:\n{self.text}"
            time.sleep(0.1)

    def type(self, keys):
        for key in keys:
            is_control = key < " " and key != "\r"
            code = 13 if key == "\r" else ord(key) + 64 if is_control else 0
            event = struct.pack("HxxiHHHHI", 1, True, 1, code, 0, ord(key), 8 * is_control)
            assert kernel.WriteConsoleInputW(handle(self._keys), event, 1, byref(wintypes.DWORD()))

    def interrupt(self):
        kernel.SetConsoleCtrlHandler(None, True)
        assert kernel.GenerateConsoleCtrlEvent(0, 0)

    def finish(self):
        return self.process.wait(60)
