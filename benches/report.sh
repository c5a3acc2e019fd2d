#!/usr/bin/env bash
# The time and the memory of brink-report, on 1 million games and on 10 million. Run it on an idle machine.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --locked --release
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Random games are quick to play, and their rows and tallies cost the report what any others do.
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
  target/release/brink run "$scratch/study.toml" --games $((games / arms)) --out "$out" --no-report --quiet >/dev/null
  python3 - "$games" target/release/brink-report "$out" <<'TIMER'
import resource, subprocess, sys, time

start = time.monotonic()
subprocess.run(sys.argv[2:], check=True, stdout=subprocess.DEVNULL)
seconds, peak = time.monotonic() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(f"{int(sys.argv[1]):,} games: {seconds:.1f} s, {peak / 1024:.0f} MB")
TIMER
done
