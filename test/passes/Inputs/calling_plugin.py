"""A pass that makes the calls which a test spells in `call` attributes, and remarks on how each ends."""

import tempfile
from pathlib import Path

import numpy as np

from tensorc import Error, plugin
from tensorc.plugin import ModuleOp, Pass, remark


class MakeCalls(Pass, name="make-calls", anchor=ModuleOp):
    """Evaluates each `call`, in which `op` is the op that has it, and `file(name, *lines)` writes a file."""

    def run(self, module: ModuleOp) -> None:
        with tempfile.TemporaryDirectory() as folder:

            def file(name: str, *lines: str) -> Path:
                path = Path(folder, name)
                path.parent.mkdir(exist_ok=True)
                path.write_text("\n".join(["from tensorc.plugin import *", *lines]))
                return path

            names = {**vars(plugin), "np": np, "file": file, "module": module}
            for op in [each for each in module.walk() if "call" in each.attributes]:
                try:
                    outcome = f"gives {eval(op.attributes.pop('call'), {**names, 'op': op})}"
                except Error as error:
                    outcome = f"fails: {error}".replace(f"{folder}/", "")
                remark(op, f"{outcome}.")
