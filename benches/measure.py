"""Runs a command, and prints its time and peak memory after a label."""

import resource
import subprocess
import sys
import time

start: float = time.monotonic()
subprocess.run(sys.argv[2:], check=True, stdout=subprocess.DEVNULL)
seconds: float = time.monotonic() - start
peak: int = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(f"{sys.argv[1]}: {seconds:.1f} s, {peak / 1024:.0f} MB")
