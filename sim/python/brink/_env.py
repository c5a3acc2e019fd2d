"""Any of the games as a PettingZoo environment."""

import secrets
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._brink import Error, InputError, State
from ._game import Game

Observation = dict[str, NDArray[Any]]

# No number of any game is larger than this, or smaller than its negative.
_LARGEST = 2**15


class Env(AECEnv[str, Observation, int | None]):
    """A game whose agents are its sides. At the end the winner gets 1, and the losers share -1."""

    def __init__(self, game: Game, render_mode: str | None = None) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.metadata = {"name": game.name, "render_modes": ["ansi", "human"], "is_parallelizable": False}
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f'`render_mode` is {render_mode!r}, and not "ansi" or "human"')
        self.game, self.render_mode, self.possible_agents = game, render_mode, game.sides
        self.action_spaces = {side: _action_space(game) for side in game.sides}
        self.observation_spaces = {side: _observation_space(game) for side in game.sides}
        self._position: State | None = None
        # Until it is given a seed, each environment has luck of its own.
        self._seed, self._deal = secrets.randbits(63), -1

    @property
    def position(self) -> State:
        """A copy of the game in progress. It holds hidden cards, so an agent should use only `suggest` and `view`."""
        return self._state.copy()

    @property
    def _state(self) -> State:
        if self._position is None:
            raise Error("there is no game until `reset` is called")
        return self._position

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts deal 0 of `seed` or, without one, the next deal of the last seed."""
        self._seed, self._deal = (self._seed, self._deal + 1) if seed is None else (seed, 0)
        self._position = self.game.start(self._seed, self._deal)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._follow_position()

    def observe(self, agent: str) -> Observation:
        mask = np.zeros(len(self.game.actions), np.int8)
        if agent == self._state.to_move:
            mask[self._state._legal_actions()] = 1
        return {"observation": np.frombuffer(self._state._observation(agent), np.float32), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Makes the move `game.actions[action]`. One that is not legal raises InputError, and changes nothing."""
        if self._state.over:
            self._was_dead_step(action)
            return
        if action is None or isinstance(action, str) or not 0 <= action < len(self.game.actions):
            raise InputError(f"an action is a number from 0 to {len(self.game.actions) - 1}, and not {action!r}")
        self._state.play(self.game.actions[action])
        self._follow_position()

    def _follow_position(self) -> None:
        side, winner = self._state.to_move, self._state.winner
        if side is not None:
            self.agent_selection = side
        else:
            loss = 0.0 if winner == "draw" else -1 / (len(self.agents) - 1)
            self.rewards = {agent: 1.0 if agent == winner else loss for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: {"winner": winner, "ending": self._state.ending} for agent in self.agents}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The whole position as text, hidden cards included. In the mode "human" it is printed instead."""
        if self.render_mode == "human":
            print(self._state)
            return None
        return str(self._state)

    def close(self) -> None:
        """Does nothing, since an environment holds no file or window."""


def _action_space(game: Game) -> spaces.Space[Any]:
    return spaces.Discrete(len(game.actions))


def _observation_space(game: Game) -> spaces.Space[Any]:
    numbers = spaces.Box(-_LARGEST, _LARGEST, (len(game.observation_names),), np.float32)
    return spaces.Dict({"observation": numbers, "action_mask": spaces.Box(0, 1, (len(game.actions),), np.int8)})
