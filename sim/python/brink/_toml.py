"""Writing Python values as the TOML that Brink reads."""

import os
from collections.abc import Iterable, Mapping, Set

import tomli_w

from ._brink import InputError

StrPath = str | os.PathLike[str]


def to_toml(table: Mapping[str, object]) -> str:
    """The text of `table`, with its keys in their order."""
    return tomli_w.dumps(_table(table, ()))


def _table(table: Mapping[str, object], path: tuple[str, ...]) -> dict[str, object]:
    return {str(key): _value(value, (*path, str(key))) for key, value in table.items()}


def _value(value: object, path: tuple[str, ...]) -> object:
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays, and pandas' series
        value = value.tolist()
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return _table(value, path)
    # A set has no order, so the same call would write different studies.
    if isinstance(value, Iterable) and not isinstance(value, Set | bytes):
        return [_value(item, path) for item in value]
    found = "None" if value is None else f"a {type(value).__name__}"
    hint = ": a function goes under `policies`, and `players` names it" if callable(value) else ""
    raise InputError(f"`{'.'.join(path)}` is {found}, and not a number, a text, a list or a dict{hint}")
