import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["twilight-struggle", "democracy-under-siege", "two-minutes-to-midnight"])
def game_name(request):
    return request.param


@pytest.fixture
def scripts():
    return Path(sysconfig.get_path("scripts"))


@pytest.fixture
def command(scripts):
    """Runs one of the commands that the package installs."""

    def run(program, *arguments):
        return subprocess.run([scripts / program, *arguments], capture_output=True, encoding="utf-8", check=False)

    return run
