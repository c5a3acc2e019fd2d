"""Brink plays board games by the hundred thousand, and reports how balanced they are.

`Game` plays a game a move at a time, `analyse` ranks the plays in a position, `run` plays a study, and `env` makes a
PettingZoo environment.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ._analysis import analyse
from ._brink import VERSION, Error, InputError, State
from ._game import DEFAULT_GAME, Game
from ._players import Question
from ._results import Report, Results
from ._studies import balance, report, run
from ._values import StrPath

if TYPE_CHECKING:
    from ._env import Env

__version__ = VERSION
__all__ = [
    "Error",
    "Game",
    "InputError",
    "Question",
    "Report",
    "Results",
    "State",
    "analyse",
    "balance",
    "env",
    "report",
    "run",
]


def env(
    game: str = DEFAULT_GAME,
    rules: Mapping[str, Any] | None = None,
    *,
    handicap: Mapping[str, int] | None = None,
    pack: StrPath | None = None,
    adapt: bool | int = True,
    render_mode: str | None = None,
) -> Env:
    """The `Game` with these arguments, behind PettingZoo's AEC interface. It needs the extra `rl`."""
    try:
        from ._env import Env
    except ModuleNotFoundError as error:
        raise ImportError(f"brink.env needs {error.name}: install Brink with its extra `rl`") from error
    return Env(Game(game, rules, handicap=handicap, pack=pack, adapt=adapt), render_mode)
