"""Says how well the winning chances of some reviews foretold the results, and how people played.

brink review LOG... --json > reviews.json
python benches/reviews.py reviews.json
"""

import json
import random
import sys
from pathlib import Path
from typing import Any

Game = dict[str, Any]

# The bands of the favourite's chance.
BANDS = [(0.5, 0.6), (0.6, 0.7), (0.7, 0.8), (0.8, 0.9), (0.9, 1.0)]
RESAMPLES = 2_000


def favourites(game: Game, low: float, high: float) -> list[tuple[float, bool]]:
    """The favourite's chance after each round at which it is in the band, and whether it won."""
    chances = [(max(r["score_us"], 1 - r["score_us"]), r["score_us"]) for r in game["rounds"]]
    return [(chance, (us >= 0.5) == (game["winner"] == "us")) for chance, us in chances if low <= chance < high]


def share_won(games: list[list[tuple[float, bool]]]) -> float:
    results = [won for game in games for _, won in game]
    return sum(results) / len(results)


def main() -> None:
    games: list[Game] = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    finished = [game for game in games if game["winner"] in ("us", "ussr")]
    print(f"{len(games)} games, of which {len(finished)} have a winner")
    stream = random.Random(1)
    for low, high in BANDS:
        band = [rounds for game in finished if (rounds := favourites(game, low, high))]
        if not band:
            continue
        chances = [chance for rounds in band for chance, _ in rounds]
        # The rounds of one game share its result, so whole games are resampled.
        shares = sorted(share_won(stream.choices(band, k=len(band))) for _ in range(RESAMPLES))
        print(
            f"{low:.0%} to {high:.0%}: {len(chances)} rounds of {len(band)} games, "
            f"foretold {sum(chances) / len(chances):.0%}, won {share_won(band):.0%} "
            f"({shares[RESAMPLES // 40]:.0%} to {shares[-RESAMPLES // 40]:.0%})"
        )
    plays = [play for game in games for r in game["rounds"] for play in r["plays"] if play["rank"]]
    ranks = [play["rank"] for play in plays]
    first, top = (sum(rank <= place for rank in ranks) / len(ranks) for place in (1, 3))
    print(f"Of {len(plays)} plays judged, {first:.0%} rank first, {top:.0%} in the top 3")
    for fault in ("mistake", "blunder"):
        print(f"{fault}s: {sum(play['fault'] == fault for play in plays)} of {len(plays)} plays")


if __name__ == "__main__":
    main()
