"""Playing a study, and reporting on one."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import _brink
from ._players import split_functions
from ._results import Results
from ._toml import StrPath, to_toml

Study = Mapping[str, Any] | StrPath


def run(
    study: Study,
    out: StrPath | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    fresh: bool = False,
    allow_commands: bool = False,
    quiet: bool = False,
) -> Results:
    """Plays the games of a study that its folder lacks, and writes the report, as `brink run` does.

    `study` is a dict with the keys of a study file, the path of such a file, or the name of a shipped study. The other
    arguments are the command's options. After Ctrl-C, the same call goes on from the games that were stored.
    """
    options = {"games": games, "seed": seed, "threads": threads, "allow_commands": allow_commands, "quiet": quiet}
    return _results(*_brink.run({**_source(study), **options, "out": out, "fresh": fresh, "is_race": False}))


def balance(
    study: Study,
    out: StrPath | None = None,
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    allow_commands: bool = False,
    quiet: bool = False,
) -> Results:
    """Finds the change that best evens the game, as `brink balance` does. The arguments are as for `run`."""
    options = {"games": games, "seed": seed, "threads": threads, "allow_commands": allow_commands, "quiet": quiet}
    return _results(*_brink.run({**_source(study), **options, "out": out, "fresh": False, "is_race": True}))


def report(folder: StrPath) -> Results:
    """Opens a results folder and writes its report again, as `brink-report` does. It plays nothing."""
    return _results(*_brink.report(folder))


def _source(study: Study) -> dict[str, object]:
    if not isinstance(study, Mapping):
        return {"study": study, "text": None, "functions": {}}
    table, functions = split_functions(study)
    return {"study": "", "text": to_toml(table) or "# Every key has its default.\n", "functions": functions}


def _results(folder: Path, text: str, failure: _brink.Error | None) -> Results:
    results = Results(folder, text)
    if failure is not None:
        failure.results = results
        raise failure
    return results
