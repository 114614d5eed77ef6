import signal

import pytest

from bridges_sat.cli.app import run_app


def pytest_configure():
    """Under `nohup` or `&` these signals are ignored, and every child would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command line in this process, in a scratch folder: (exit code, stdout, stderr)."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (run_app(list(map(str, arguments))), *capsys.readouterr())


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Every test that opens a browser is slow."""
    for item in items:
        if {"browser", "back_end"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)
