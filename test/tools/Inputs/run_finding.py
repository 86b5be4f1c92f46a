"""Runs every RUN line of a finding, where lit would stop at the first that fails, and says how each ends."""

import subprocess
import sys
from pathlib import Path

from tensorc.check_lines.run_lines import run_lines
from tensorc.ir.diagnostics import Source

path, statuses = sys.argv[1], []
for _, line in run_lines(Source(Path(path).read_text())):
    done = subprocess.run(["bash", "-o", "pipefail", "-c", line.replace("%s", path)], stdout=sys.stderr)
    print(f"{'fails' if done.returncode else 'passes'}: {line}")
    statuses.append(done.returncode)
sys.exit(any(statuses))
