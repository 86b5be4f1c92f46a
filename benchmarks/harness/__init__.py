"""What the speed benchmarks share. Importing this makes `tensorc` the checkout's, whatever is installed."""

import sys
from pathlib import Path

BENCHMARKS = Path(__file__).resolve().parents[1]

sys.path.insert(0, str(BENCHMARKS.parent))
