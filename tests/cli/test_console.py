"""What differs on Windows, played here; and output that fails or is cut off."""

import errno
import io
import os
import signal
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from bridges_sat import puzzle_io
from bridges_sat.bench.boards import planted
from bridges_sat.cli import console
from bridges_sat.cli.app import run_app
from tests.programs import COMMAND, ENVIRONMENT, finished, posix_only


@pytest.fixture
def windows(monkeypatch, tmp_path):
    monkeypatch.setattr(console, "on_windows", lambda: True)
    monkeypatch.chdir(tmp_path)


def test_wildcards_are_expanded_in_inputs_alone(windows, tmp_path, capsys):
    for name, text in {"a[1].txt": "1.1", "b.txt": "2.2", "x.y": "3.3"}.items():
        (tmp_path / name).write_text(text)
    assert run_app(["convert", "*.txt", "?.?", "a[1].*", "?.txt"]) == 0
    assert capsys.readouterr().out.split() == ["1.1", "2.2", "?.?", "1.1", "2.2"]
    assert run_app(["convert", "*.none"]) == 2
    assert "*.none: there is no such file" in capsys.readouterr().err
    assert run_app(["convert", "1.1", "--to", "*.y"]) == 2
    assert "'*.y' is not one of" in capsys.readouterr().err


def test_a_closed_pipe_is_einval(windows, monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", Closed())
    with pytest.raises(BrokenPipeError):  # which `main` turns into 141
        run_app(["solve", "1.1"])
    assert not console.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.txt"))


def test_input_ends_with_ctrl_z(windows, monkeypatch, capsys):
    typed = SimpleNamespace(isatty=lambda: True, buffer=io.BytesIO(b"1.1\r\n\x1a\r\n"))
    monkeypatch.setattr(sys, "stdin", typed)
    assert run_app(["solve"]) == 0
    out, err = capsys.readouterr()
    assert (out, "Ctrl-Z" in err) == ("1-1\n", True)


def test_so_does_a_companion_puzzle(windows, monkeypatch, capsys):
    typed = SimpleNamespace(isatty=lambda: True, buffer=io.BytesIO(b"0123456789\r\n"))
    monkeypatch.setattr(sys, "stdin", typed)
    assert run_app(["trails", "-"]) == 0
    assert "Ctrl-Z" in capsys.readouterr().err


def test_windows_is_asked_for_colour_unless_none_is_wanted(monkeypatch):
    colorama = Mock()
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "1")
    assert not console.shows_colour()
    monkeypatch.delenv("NO_COLOR")
    assert console.shows_colour()
    colorama.just_fix_windows_console.assert_called_once()


@pytest.mark.parametrize("flag", ["-o", "--certificate"])
@pytest.mark.parametrize("path", ["none/out.json", "file/out.json", "file/folder/"])
def test_a_bad_path_is_refused_before_anything_is_read(flag, path, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "file").touch()
    assert run_app(["verify", "missing.txt", flag, path]) == 2
    out, err = capsys.readouterr()
    assert (out, err.partition(":")[0], os.listdir()) == ("", path, ["file"])


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs /dev/full")
def test_a_full_disk_names_the_file():
    full = finished(*COMMAND, "solve", "1.1", "-o", "/dev/full")
    assert (full.returncode, full.stderr) == (2, "/dev/full: No space left on device.\n")
    full = finished("sh", "-c", '"$@" > /dev/full', "sh", *COMMAND, "solve", "1.1")
    assert (full.returncode, full.stderr) == (2, "standard output: No space left on device.\n")


def test_a_full_disk_leaves_the_old_file_and_no_temporary_file(tmp_path, monkeypatch, capsys):
    def no_room(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", no_room)
    old = tmp_path / "old.txt"
    old.write_text("old")
    assert run_app(["solve", "1.1", "-o", str(old)]) == 2
    assert capsys.readouterr().err == f"{old}: No space left on device.\n"
    assert (os.listdir(tmp_path), old.read_text()) == (["old.txt"], "old")


@posix_only
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_sigterm_leaves_no_temporary_file(tmp_path, jobs):
    endless = tmp_path / "endless.txt"
    endless.write_text(puzzle_io.write(planted(400, 25, 15)))
    flags = ["--limit", str(10**12), "--jobs", jobs, "-o", tmp_path / "out.txt"]
    command = [*COMMAND, "count", "1.1", "missing", endless, *flags]
    with subprocess.Popen(command, env=ENVIRONMENT, stderr=subprocess.PIPE) as process:
        try:
            assert process.stderr.readline().startswith(b"missing:")
            assert len(os.listdir(tmp_path)) == 2
        finally:
            process.terminate()
        assert process.wait(30) == -signal.SIGTERM
    assert os.listdir(tmp_path) == ["endless.txt"]


def test_a_picture_flag_needs_a_picture(capsys):
    assert run_app(["convert", "1.1", "--to", "svg", "--width", "85mm"]) == 0
    assert 'width="85mm"' in capsys.readouterr().out
    assert run_app(["convert", "1.1", "--no-grid"]) == 2
    assert "--no-grid is for a picture" in capsys.readouterr().err


def test_a_page_is_written_whole_or_not_at_all(tmp_path):
    assert run_app(["convert", "1.1", "1.2", "-o", str(tmp_path / "play.html")]) == 2
    assert os.listdir(tmp_path) == []
