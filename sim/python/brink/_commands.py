"""The commands that the package installs."""

import signal
import sys

from . import _brink


def main() -> int:
    """The `brink` command."""
    _leave_interrupts_to_brink()
    return _brink.main(sys.argv)


def main_report() -> int:
    """The `brink-report` command."""
    _leave_interrupts_to_brink()
    return _brink.main_report(sys.argv)


def _leave_interrupts_to_brink() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
