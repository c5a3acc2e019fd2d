"""Python functions as players."""

import json
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any


@dataclass(frozen=True)
class Question:
    """One decision, as it is put to a function that has a seat. It holds all that the seat may know."""

    moves: list[str]
    """The legal moves."""
    view: dict[str, Any]
    """The position, as the seat sees it."""
    history: list[dict[str, Any]]
    """The moves that the seat has seen in this game, each with its `seat` and its `move`."""
    rules: dict[str, Any]
    """What holds for the whole game, such as the map and the cards. A game's questions all share this one dict."""
    seed: int
    """A new number at each decision. A function that takes its luck from this plays repeatable games."""


Player = Callable[[Question], str | Mapping[str, str]]
Responder = Callable[[str], str]


class _Seat:
    """Speaks the protocol of outside programs for a function, in one seat of one game at a time."""

    def __init__(self, policy: str, player: Player, lock: threading.Lock) -> None:
        self._policy, self._player, self._lock = policy, player, lock
        self._rules: dict[str, Any] = {}
        self._history: list[dict[str, Any]] = []

    def __call__(self, line: str) -> str:
        asked = json.loads(line)
        if asked["new_game"]:
            self._rules, self._history = asked["rules"], []
        self._history += asked["history"]
        question = Question(asked["moves"], asked["view"], self._history.copy(), self._rules, asked["seed"])
        with self._lock:
            answer: object = self._player(question)
        if isinstance(answer, str):
            return answer.strip()
        if isinstance(answer, Mapping):
            return json.dumps(dict(answer))
        raise TypeError(f"the policy `{self._policy}` returned {answer!r}, and not one of the question's moves")


def split_functions(study: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Callable[[], Responder]]]:
    """`study` with a name in place of each policy's function, and what makes that function's seats."""
    if not isinstance(study.get("policies"), Mapping):
        return dict(study), {}
    # Games are played on several threads, but no two calls of the study's functions overlap.
    lock = threading.Lock()
    policies: dict[str, object] = {}
    seats: dict[str, Callable[[], Responder]] = {}
    for policy, given in study["policies"].items():
        keys = {"function": given} if callable(given) else given
        if isinstance(keys, Mapping) and callable(player := keys.get("function")):
            seats[str(policy)] = partial(_Seat, policy, player, lock)
            keys = {**keys, "function": getattr(player, "__qualname__", type(player).__qualname__)}
        policies[policy] = keys
    return {**study, "policies": policies}, seats
