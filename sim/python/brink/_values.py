"""Turning the caller's values into those that Brink reads."""

import os
from collections.abc import Iterable, Mapping, Set
from pathlib import Path

import tomli_w

from ._brink import InputError

StrPath = str | os.PathLike[str]


def to_toml(table: Mapping[str, object]) -> str:
    """The text of `table`, with its keys in their order."""
    return tomli_w.dumps(to_plain(table))


def to_plain(table: Mapping[str, object], path: tuple[str, ...] = (), *, takes_none: bool = False) -> dict[str, object]:
    """`table`, made only of numbers, texts, lists and dicts. `path` is its place in the caller's value."""
    plain: dict[str, object] = {}
    for key, value in table.items():
        name, place = str(key), (*path, str(key))
        if name in plain:
            raise InputError(f"`{'.'.join(place)}` is given twice")
        plain[name] = _value(value, place, takes_none)
    return plain


def _value(value: object, path: tuple[str, ...], takes_none: bool) -> object:
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays, and pandas' series
        value = value.tolist()
    if isinstance(value, str | int | float) or (value is None and takes_none):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return to_plain(value, path, takes_none=takes_none)
    # A set has no order, so the same call would write different studies. A data frame would give its column names.
    if isinstance(value, Iterable) and not isinstance(value, Set | bytes) and not hasattr(value, "columns"):
        return [_value(item, path, takes_none) for item in value]
    found = "None" if value is None else f"a {type(value).__name__}"
    hint = ": a function goes under `policies`, and `players` names it" if callable(value) else ""
    raise InputError(f"`{'.'.join(path)}` is {found}, and not a number, a text, a list or a dict{hint}")


def to_path(name: str, value: object) -> Path:
    """The argument called `name` as a path. `~` is the home folder, as it is on a command line."""
    if not isinstance(value, str | os.PathLike) or not os.fspath(value):
        raise InputError(f"`{name}` is {value!r}, and not a path")
    return Path(os.path.expanduser(value))


def to_count(name: str, value: object) -> int | None:
    """The argument called `name` as a whole number, which may be written like `1e6`."""
    number = None if value is None else _value(value, (name,), False)
    if number is None or (isinstance(number, int | float) and number % 1 == 0):
        return None if number is None else int(number)
    raise InputError(f"`{name}` is {value!r}, and not a whole number")
