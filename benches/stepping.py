"""Times random games that Python plays a move at a time, on one core."""

import random
import time

import brink

SECONDS = 3.0


def moves_a_second(name: str) -> float:
    game, choose = brink.Game(name), random.Random(1).choice
    moves, deal, start = 0, 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < SECONDS:
        state = game.start(deal=deal)
        while not state.over:
            state.play(choose(state.moves()))
            moves += 1
        deal += 1
    return moves / elapsed


for name in ["twilight-struggle", "democracy-under-siege", "two-minutes-to-midnight"]:
    print(f"{name}: {moves_a_second(name):,.0f} moves a second")
