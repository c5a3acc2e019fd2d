import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import brink


# PettingZoo warns of every environment that has a dict for an observation, or agents not named like `player_0`.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
def test_pettingzoos_own_checks(game_name):
    api_test(brink.env(game_name), num_cycles=1000)
    seed_test(lambda: brink.env(game_name), num_cycles=500)


def test_the_first_observation_is_the_printed_set_up():
    env = brink.env()
    env.reset(seed=1)
    observation, *_ = env.last()
    numbers = dict(zip(env.game.observation_names, observation["observation"], strict=True))
    assert env.agent_selection == "ussr"
    assert [numbers[name] for name in ["defcon", "influence/uk/us", "decision/left", "side/ussr"]] == [5, 5, 6, 1]
    assert sum(number for name, number in numbers.items() if name.startswith("hand/")) == 8
    legal = {env.game.actions[action] for action in np.flatnonzero(observation["action_mask"])}
    east = "austria bulgaria czechoslovakia east-germany finland hungary poland romania yugoslavia"
    assert legal == {f"place {country}" for country in east.split()}
    assert not env.observe("us")["action_mask"].any()


def test_the_winner_gets_one_and_the_losers_share_minus_one_and_a_draw_pays_nothing(game_name):
    env, winners = brink.env(game_name), set()
    loss = -0.5 if game_name == "democracy-under-siege" else -1
    for seed in range(4):
        env.reset(seed=seed)
        rewards = {}
        for agent in env.agent_iter():
            _, rewards[agent], termination, _, info = env.last()
            env.step(None if termination else env.game.actions.index(env.position.suggest()))
        winner = info["winner"]
        winners.add(winner)
        assert rewards == {side: 0 if winner == "draw" else 1 if side == winner else loss for side in env.game.sides}
    assert winners != {"draw"}


def test_each_reset_deals_the_next_game():
    env = brink.env()
    env.reset(seed=9)
    env.reset()
    assert str(env.position) == str(env.game.start(9, 1)) != str(env.game.start(9, 0))


@pytest.mark.parametrize("action", [0, -1, 10**6, None])
def test_an_illegal_action_is_refused(action):
    env = brink.env()
    env.reset(seed=1)
    with pytest.raises(brink.InputError):
        env.step(action)
