"""Ranking the plays in a position."""

import json
from collections.abc import Mapping
from typing import Any

from . import _brink
from ._toml import StrPath


def analyse(
    position: Mapping[str, Any] | StrPath, *, study: StrPath | None = None, variant: str | None = None
) -> dict[str, Any]:
    """The chance of winning and the best plays, as `brink analyse --json` gives them.

    `position` is the path of a position file, or a dict with such a file's keys. It is played under the rules of
    `study`, or of that study's `variant`.
    """
    if variant is not None and study is None:
        raise _brink.InputError("a `variant` needs its `study`")
    if isinstance(position, Mapping):
        return _brink.analyse("", json.dumps(dict(position)), study, variant)
    return _brink.analyse(position, None, study, variant)
