import os
import resource
import signal
import stat
import subprocess

import pytest

from support import FIXTURES

TYPED = (FIXTURES / "typed/russian.txt").read_text("utf-8").encode("utf-16")


@pytest.fixture
def archive(here):
    path = here / "archive.txt"
    path.write_bytes(TYPED)
    return path


def test_it_keeps_every_tag_and_comment_and_is_idempotent(cli, archive, snapshot):
    tidy = cli("fmt", archive).out
    assert tidy == snapshot
    assert cli("fmt", stdin=tidy).out == tidy


def test_check_then_write_then_check(cli, archive):
    archive.chmod(0o640)
    link = archive.with_name("link.txt")
    link.symlink_to(archive)
    tidy = cli("fmt", archive).out
    assert cli("fmt --check link.txt") == (1, "", "link.txt: not in canonical form\n")
    assert archive.read_bytes() == TYPED
    assert cli("fmt --write link.txt") == (0, "", "")
    assert archive.read_bytes() == tidy.encode()
    assert (link.is_symlink(), stat.S_IMODE(archive.stat().st_mode)) == (True, 0o640)
    written = archive.stat().st_ino
    assert cli("fmt --check link.txt") == cli("fmt --write link.txt") == (0, "", "")
    assert archive.stat().st_ino == written


@pytest.mark.parametrize(("last", "status"), [("t1-t2", 1), ("what", 2), ("result: won", 1)])
def test_one_bad_record_leaves_the_whole_file_alone(cli, archive, last, status):
    text = f"game: mill\nseed: 42\n2h-f\ngame: mill\nseed: 42\n{last}"
    archive.write_text(text)
    assert cli("fmt --write", archive).status == status
    assert archive.read_text() == text
    assert os.listdir() == ["archive.txt"]


def test_a_full_disk_leaves_the_file_alone(archive):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

    ran = subprocess.run(
        ["patience", "fmt", "--write", archive],
        preexec_fn=no_room,
        capture_output=True,
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (ran.returncode, archive.read_bytes()) == (2, TYPED)
    assert b"left as it was" in ran.stderr
    assert os.listdir() == ["archive.txt"]


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_a_kill_leaves_the_file_alone(archive, blow):
    text = "game: mill\nseed: 42\n2h-f\n" * 200_000
    archive.write_text(text)
    with subprocess.Popen(["patience", "fmt", "--write", archive]) as process:
        while len(os.listdir()) == 1:
            assert process.poll() is None
        process.send_signal(blow)
    is_unchanged = archive.read_text() == text  # too long for pytest to compare line by line
    assert is_unchanged
    assert blow == signal.SIGKILL or os.listdir() == ["archive.txt"]


@pytest.mark.parametrize(
    "words", ["fmt --write", "fmt --write --check x", "fmt --write missing", "fmt --write ."]
)
def test_what_cannot_be_written(cli, here, words):
    assert cli(words).status == 2
    assert os.listdir() == []
