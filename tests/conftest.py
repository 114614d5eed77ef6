import pytest

from bridges_sat.cli.app import run_app


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command line in this process, in a scratch folder: (exit code, stdout, stderr)."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (run_app(list(map(str, arguments))), *capsys.readouterr())
