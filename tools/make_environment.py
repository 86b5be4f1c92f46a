"""Makes .venv, with the dependencies in pyproject.toml: for `run`, or for `test` with extras such as `-torch`."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("tensorc needs Python 3.11 or newer; set PYTHON to such an interpreter")

import fcntl
import subprocess
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
EXTRAS = {"run": [], "test": ["test", "onnx"], "torch": ["torch"], "iree": ["iree"], "nvidia": ["nvidia"]}


def main(purpose: str) -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    wanted = [extra for part in purpose.split("-") for extra in EXTRAS[part]]
    packages = project["dependencies"] + [package for extra in wanted for package in extras[extra]]
    # The oldest PyTorch that the extra admits is the one to test against.
    packages = [package.replace(">=", "==") if package.startswith("torch>=") else package for package in packages]
    ENVIRONMENT.mkdir(exist_ok=True)
    with (ENVIRONMENT / ".lock").open("w") as lock:
        # The two ends of a pipe may both get here.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (ENVIRONMENT / "bin" / "pip").exists():
            print(f"Making {ENVIRONMENT}")
            venv.create(ENVIRONMENT, with_pip=True, symlinks=True)
        stamp = ENVIRONMENT / f".has-{purpose}"
        if not stamp.exists() or stamp.read_text().split("\n") != packages:
            print(f"Installing {', '.join(packages)}", flush=True)
            pip = [ENVIRONMENT / "bin" / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
            if status := subprocess.call([*pip, *packages]):
                return status
        stamp.write_text("\n".join(packages))
        (ENVIRONMENT / ".has-run").write_text("\n".join(project["dependencies"]))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
