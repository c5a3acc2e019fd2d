"""A small outside player for Brink: it reads a line of JSON, and prints a move.

It scores its scoring cards, spends the rest for ops, and places influence where control is cheapest.
Standard output is for moves alone, so print anything else to standard error.
"""

import json
import random
import sys
from typing import Any


def worth(move: str, view: dict[str, Any], rules: dict[str, Any]) -> float:
    verb, _, name = move.partition(" ")
    me = view["side"]
    foe = "ussr" if me == "us" else "us"
    if verb == "place":
        country = rules["countries"][name]
        held = view["influence"].get(name, {me: 0, foe: 0})
        needed: int = country["stability"] + held[foe] - held[me]
        return 0 if needed <= 0 else (12 if country["battleground"] else 4) / needed
    if verb == "coup":
        return -9
    if verb in ("headline", "event", "ops", "space"):
        card = rules["cards"][name]
        if card["scoring"]:
            return 9
        if card["side"] == foe:
            return 5 if verb == "space" else -1
        return int(card["ops"]) if verb == "ops" else 0
    return -2


for line in sys.stdin:
    question = json.loads(line)
    if question["new_game"]:
        rules = question["rules"]
    # Breaking ties by the given seed makes every game repeatable.
    luck = random.Random(question["seed"])
    best = max(question["moves"], key=lambda move: (worth(move, question["view"], rules), luck.random()))
    print(best, flush=True)
