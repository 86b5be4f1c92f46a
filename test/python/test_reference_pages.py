import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_generated_pages_are_current():
    done = subprocess.run([sys.executable, ROOT / "tools/generate_docs.py", "--check"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
