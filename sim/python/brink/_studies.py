"""Playing a study, and reporting on one."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from . import _brink
from ._players import split_functions
from ._results import Results
from ._values import StrPath, to_count, to_path, to_toml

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
    counts = {"games": games, "seed": seed, "threads": threads}
    return _play(study, out, counts, fresh=fresh, allow_commands=allow_commands, quiet=quiet, is_race=False)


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
    counts = {"games": games, "seed": seed, "threads": threads}
    return _play(study, out, counts, fresh=False, allow_commands=allow_commands, quiet=quiet, is_race=True)


def report(folder: StrPath) -> Results:
    """Opens a results folder and writes its report again, as `brink-report` does. It plays nothing."""
    _check_not_forked()
    return _results(*_brink.report(to_path("folder", folder)))


def _play(study: Study, out: StrPath | None, counts: Mapping[str, object], **flags: bool) -> Results:
    _check_not_forked()
    arguments = {**_source(study), "out": None if out is None else to_path("out", out)}
    arguments |= {name: to_count(name, value) for name, value in counts.items()}
    arguments |= {name: bool(value) for name, value in flags.items()}
    return _results(*_brink.run(arguments))


@cache
def _first_process() -> int:
    return os.getpid()


def _check_not_forked() -> None:
    """A forked process lacks the threads that its parent started to write Parquet, and would wait for them for ever."""
    if _first_process() != os.getpid():
        raise _brink.Error(
            "this process was forked from one that has run a study, so it cannot run one: "
            'start it with multiprocessing.get_context("spawn")'
        )


def _source(study: Study) -> dict[str, object]:
    if not isinstance(study, Mapping):
        return {"study": to_path("study", study), "text": None, "functions": {}}
    table, functions = split_functions(study)
    return {"study": "", "text": to_toml(table) or "# Every key has its default.\n", "functions": functions}


def _results(folder: Path, text: str, failure: _brink.Error | None) -> Results:
    results = Results(folder, text)
    if failure is not None:
        failure.results = results
        raise failure
    return results
