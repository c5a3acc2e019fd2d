import copy
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pytest

import brink

# The US wins at once by scoring Europe, which it controls.
WON = {
    "turn": 2,
    "round": 1,
    "to_play": "us",
    "hands": {"us": ["europe-scoring", "duck-and-cover"], "ussr": ["fidel"]},
    "influence": {
        country: {"us": 9, "ussr": 0} for country in ["france", "italy", "west-germany", "east-germany", "poland", "uk"]
    },
}


def finish(state, seed):
    chooser, moves = random.Random(seed), []
    while not state.over:
        moves.append(chooser.choice(state.moves()))
        state.play(moves[-1])
    return moves, state.winner, state.ending


def test_a_game_plays_to_its_end_and_its_copy_plays_the_same(game_name):
    game = brink.Game(game_name)
    state = game.start(seed=3, deal=4)
    assert (state.over, state.winner, state.ending) == (False, None, None)
    assert state.to_move in game.sides
    twins = [state.copy(), copy.deepcopy(state), pickle.loads(pickle.dumps(game)).start(3, 4)]
    played = finish(state, 1)
    assert state.winner in [*game.sides, "draw"]
    assert (state.to_move, state.moves()) == (None, [])
    assert [finish(twin, 1) for twin in twins] == [played] * 3


def test_rules_and_handicap_apply():
    game = brink.Game(rules={"turns": np.int64(3), "start": {"vp": -4}}, handicap={"us": 2})
    state, placed = game.start(), {"us": 0, "ussr": 0}
    while state.view(state.to_move)["decision"]["kind"] != "headline":
        placed[state.to_move] += 1
        state.play(state.moves()[0])
    assert (game.rules["turns"], state.view("us")["vp"], placed) == (3, -4, {"us": 7 + 2, "ussr": 6})


def test_a_view_names_none_of_the_foes_cards():
    state = brink.Game().start()
    seen = json.dumps(state.view("us"))
    assert len(state.view("USSR")["hand"]) == 8
    assert not [card for card in state.view("ussr")["hand"] if f'"{card}"' in seen]


def test_a_wrong_move_is_refused_and_changes_nothing():
    state = brink.Game().start()
    before = str(state)
    with pytest.raises(brink.InputError, match="the legal moves are: place"):
        state.play("coup iran")
    with pytest.raises(brink.InputError, match="did you mean `place poland`"):
        state.play("plase poland")
    assert str(state) == before
    state.play("Place East Germany")
    assert state.view("us")["influence"]["east-germany"]["ussr"] == 3 + 1


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: brink.Game("chess"), "twilight-struggle"),
        (lambda: brink.Game(rules={"turn": 3}), "did you mean `turns`"),
        (lambda: brink.Game(rules={"turns": None}), "`rules.turns` is None"),
        (lambda: brink.Game(handicap={"us": [1, 2]}), "one handicap"),
        (lambda: brink.Game().start(seed=-1), "the seed must be from 0"),
        (lambda: brink.Game().start().view("china"), "ussr"),
        (lambda: brink.Game().start().suggest("best"), "standard"),
    ],
)
def test_a_mistake_is_named(make, message):
    with pytest.raises(brink.InputError, match=message):
        make()


def test_suggested_moves_beat_random_ones():
    game, chooser, winners = brink.Game(), random.Random(1), []
    for deal in range(6):
        state = game.start(deal=deal)
        while not state.over:
            state.play(state.suggest() if state.to_move == "us" else chooser.choice(state.moves()))
        winners.append(state.winner)
    assert winners == ["us"] * 6
    with pytest.raises(brink.InputError, match="the game is over"):
        state.suggest()


def test_analysis_finds_a_win_in_a_dict_a_file_and_a_state(command):
    Path("won.json").write_text(json.dumps(WON))
    from_dict = brink.analyse({**WON, "turn": np.int64(2)})
    assert from_dict == json.loads(command("brink", "analyse", "won.json", "--json").stdout)
    from_state = brink.Game(rules={"start": {"position": WON}}, adapt=False).start().analyse()
    for analysis in [from_dict, from_state]:
        assert (analysis["plays"][0]["moves"], analysis["score_us"]) == (["event europe-scoring"], 1)
