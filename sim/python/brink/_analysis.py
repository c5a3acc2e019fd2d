"""Ranking the plays in a position."""

import json
from collections.abc import Mapping
from typing import Any

from . import _brink
from ._values import StrPath, to_path, to_plain


def analyse(
    position: Mapping[str, Any] | StrPath, *, study: StrPath | None = None, variant: str | None = None
) -> dict[str, Any]:
    """The chance of winning and the best plays, as `brink analyse --json` gives them.

    `position` is the path of a position file, or a dict with such a file's keys. It is played under the rules of
    the study whose path or name is `study`, or of that study's `variant`.
    """
    if variant is not None and study is None:
        raise _brink.InputError("a `variant` needs its `study`")
    rules = None if study is None else to_path("study", study)
    if isinstance(position, Mapping):
        return _brink.analyse("", json.dumps(to_plain(position, takes_none=True)), rules, variant)
    return _brink.analyse(to_path("position", position), None, rules, variant)
