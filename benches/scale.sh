#!/usr/bin/env bash
# The time and the memory of a run and its report, on 1 million games and on 10 million. Run it on an idle machine.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --locked --release
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Random games are quick to play, and their rows and tallies cost what any others do.
cat >"$scratch/study.toml" <<'STUDY'
players = "random"
handicap.us = [0, 2, 9]
handicap.ussr = 9
measure.luck = true
variants.base-deck.optional_cards = false
STUDY
arms=20

for games in 1000000 10000000; do
  out=$scratch/$games
  python3 benches/measure.py "run, $games games" \
    target/release/brink run "$scratch/study.toml" --games $((games / arms)) --out "$out" --no-report --quiet
  python3 benches/measure.py "report, $games games" target/release/brink-report "$out"
  echo "$(find "$out/games" -type f | wc -l) batches, $(du -sm "$out" | cut -f1) MB on disk"
done

# Memory grows with the arms instead, since each has a network.
python3 benches/measure.py "run, every card" \
  target/release/brink run cards --games 16 --out "$scratch/cards" --no-report --quiet
