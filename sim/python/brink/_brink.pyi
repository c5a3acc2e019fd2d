from collections.abc import Mapping
from pathlib import Path
from typing import Any, final

from ._results import Results
from ._values import StrPath

__all__ = ["VERSION", "CompiledGame", "Error", "InputError", "State", "analyse", "main", "main_report", "report", "run"]

VERSION: str

class Error(Exception):
    """Brink could not do what was asked."""

    results: Results | None
    """If a study was played but some of its games failed, what it left."""

class InputError(Error):
    """A study, a position, a name or a move is wrong."""

@final
class State:
    """A game in progress. Dice are rolled and cards are dealt on the way."""

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
    @property
    def to_move(self) -> str | None:
        """The side that must choose, or None if the game is over."""
    @property
    def winner(self) -> str | None:
        """The side that won, or "draw". None until the game is over."""
    @property
    def ending(self) -> str | None:
        """How the game ended, as in the `ending` column of results. None until it is over."""
    def moves(self) -> list[str]:
        """The legal moves, like "coup iran"."""
    def play(self, text: str, /) -> None:
        """Makes a move. One that is not legal raises InputError, and changes nothing."""
    def copy(self) -> State:
        """The same game, with the same hidden cards and the same luck to come."""
    def determinize(self, side: str, seed: int) -> State:
        """A game that `side` cannot tell from this one, with its hidden cards and its luck drawn from `seed`."""
    def view(self, side: str) -> dict[str, Any]:
        """All that `side` may know."""
    def suggest(self, player: str = "standard") -> str:
        """The move that a shipped player would make, knowing only what the side to move knows."""
    def analyse(self) -> dict[str, Any]:
        """The chance of winning and the best plays, as `brink analyse --json` gives them."""
    def _observation(self, side: str) -> bytearray: ...
    def _legal_actions(self) -> list[int]: ...
    def __copy__(self) -> State: ...
    def __deepcopy__(self, memo: object, /) -> State: ...

@final
class CompiledGame:
    def __new__(cls, text: str) -> CompiledGame: ...
    @property
    def id(self) -> str: ...
    @property
    def seats(self) -> list[str]: ...
    @property
    def actions(self) -> list[str]: ...
    @property
    def observation_names(self) -> list[str]: ...
    @property
    def rules(self) -> dict[str, Any]: ...
    def start(self, seed: int, deal: int) -> State: ...

def run(arguments: Mapping[str, object]) -> tuple[Path, str, Error | None]: ...
def report(folder: StrPath) -> tuple[Path, str, Error | None]: ...
def analyse(file: StrPath, unsaved: str | None, study: StrPath | None, variant: str | None) -> dict[str, Any]: ...
def main(command_line: list[str]) -> int: ...
def main_report(command_line: list[str]) -> int: ...
