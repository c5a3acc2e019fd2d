"""What a study leaves in its folder."""

from __future__ import annotations

import html
import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._brink import Error

if TYPE_CHECKING:
    import pyarrow as pa

_MOST_READ_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Report:
    """A study's report. A notebook shows its page, and `print` its verdict."""

    path: Path
    """The page's file."""
    text: str = field(repr=False)
    """The verdict and its table, as the command prints them."""
    html: str = field(repr=False)
    """The page."""

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and scripts apart from the notebook's.
        style = "width: 100%; height: 820px; border: 0"
        page = html.escape(self.html)
        return f'<iframe title="Brink\'s report" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'


class Results:
    """The games of a study, with its figures and its report."""

    def __init__(self, folder: Path, text: str) -> None:
        self.folder = folder.absolute()
        """The results folder."""
        self.summary: dict[str, Any] = json.loads((folder / "summary.json").read_bytes())
        """The report's figures: the contents of `summary.json`."""
        page = self.folder / "index.html"
        self.report = Report(page, text, page.read_text(encoding="utf-8"))
        """The report."""
        self._run = self._read_run()
        # A later run may put other games in the folder, so they are read now unless that would take much memory.
        if sum(games for _, _, games in self._run) <= _MOST_READ_AT_ONCE:
            self.games = self._read_games()

    @cached_property
    def games(self) -> pa.Table:
        """A row for each game, sorted by arm and deal. Over a million are read only when they are asked for."""
        return self._read_games()

    def _read_games(self) -> pa.Table:
        # pyarrow is slow to import, and the `brink` command has no need of it.
        import pyarrow.dataset

        if self._read_run() != self._run:
            raise Error(f"{self.folder} has been run again since, and holds other games: give each run its own `out`")
        files = [str(path) for path in sorted((self.folder / "games").glob("*.parquet"))]
        table = pyarrow.dataset.dataset(files, format="parquet").to_table()
        return table.replace_schema_metadata().sort_by([("arm", "ascending"), ("deal", "ascending")])

    def _read_run(self) -> list[tuple[str, str, int]]:
        run = json.loads((self.folder / "run.json").read_bytes())
        return [(arm["arm"], arm["key"], arm["games"]) for arm in run["arms"]]

    def __str__(self) -> str:
        return self.report.text

    def __repr__(self) -> str:
        return f"<brink.Results in {self.folder}>"

    def _repr_html_(self) -> str:
        return self.report._repr_html_()
