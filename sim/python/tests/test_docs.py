import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat

ROOT = Path(__file__).parents[3]


def test_the_manuals_examples_run():
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)
    names = {}
    exec("".join(blocks), names)
    assert (names["results"].games.num_rows, names["state"].over, names["env"].agents) == (600, True, [])


def test_the_notebook_runs_and_shows_a_report():
    notebook = nbclient.execute(nbformat.read(ROOT / "examples/tour.ipynb", as_version=4), cwd=".")
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("<iframe" in output.get("data", {}).get("text/html", "") for output in outputs)


def test_the_stubs_match_the_compiled_module():
    checked = subprocess.run([sys.executable, "-m", "mypy.stubtest", "brink._brink"], capture_output=True, check=False)
    assert checked.returncode == 0, checked.stdout.decode()
