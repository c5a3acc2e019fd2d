"""Reads a file of cargo's JSON messages, and fails unless all of Brink's own crates were fully optimised."""

import json
import sys
from pathlib import Path

messages = map(json.loads, Path(sys.argv[1]).read_text().splitlines())
built = [message for message in messages if message["reason"] == "compiler-artifact"]
levels: dict[str, str] = {crate["target"]["name"]: crate["profile"]["opt_level"] for crate in built}
slow = [name for name, level in levels.items() if name.startswith("brink") and level != "3"]
if slow or "brink" not in levels:
    sys.exit(f"not fully optimised: {', '.join(slow) or 'brink'}; see [profile.release.package] in Cargo.toml")
