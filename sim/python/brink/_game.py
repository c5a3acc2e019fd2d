"""A game under one set of rules."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from ._brink import CompiledGame, State
from ._values import StrPath, to_toml

DEFAULT_GAME = "twilight-struggle"


class Game:
    """One of Brink's games, to be played a move at a time.

    `rules`, `handicap`, `pack` and `adapt` are as in a study, but there is only one handicap, like `{"us": 2}`.
    """

    def __init__(
        self,
        game: str = DEFAULT_GAME,
        rules: Mapping[str, Any] | None = None,
        *,
        handicap: Mapping[str, int] | None = None,
        pack: StrPath | None = None,
        adapt: bool | int = True,
    ) -> None:
        study = {"game": game, "pack": pack, "adapt": adapt, "handicap": handicap or None, "rules": rules}
        self._study = to_toml({key: value for key, value in study.items() if value is not None})
        self._compiled = CompiledGame(self._study)

    @property
    def name(self) -> str:
        """The game's id, like "twilight-struggle"."""
        return self._compiled.id

    @property
    def sides(self) -> list[str]:
        """The sides that have a player."""
        return self._compiled.seats

    @property
    def rules(self) -> dict[str, Any]:
        """What holds for a whole game, such as its map and its cards."""
        return self._compiled.rules

    @cached_property
    def actions(self) -> tuple[str, ...]:
        """Every move that a side could be offered. An environment's action is a place in this tuple."""
        return tuple(self._compiled.actions)

    @cached_property
    def observation_names(self) -> tuple[str, ...]:
        """The name of each number in an environment's observation, like "influence/iran/us"."""
        return tuple(self._compiled.observation_names)

    def start(self, seed: int = 1, deal: int = 0) -> State:
        """A new game, with the cards and dice that this deal has in a study with this seed."""
        return self._compiled.start(seed, deal)

    def __getstate__(self) -> str:
        return self._study

    def __setstate__(self, study: str) -> None:
        self._study, self._compiled = study, CompiledGame(study)

    def __repr__(self) -> str:
        return f"<brink.Game {self.name}>"
