"""Passes that fail in each way that a pass can."""

from dataclasses import dataclass

from tensorc.plugin import FuncOp, Pass, extend_pipeline, option, remark, types, warn


@dataclass(frozen=True)
class Fail(Pass, name="fail", anchor=FuncOp):
    """Damages each function whose name starts with `bad`, and then fails."""

    how: str = option("raise", help="The way to fail.", choices=["raise", "error", "invalid", "leak", "edit"])
    label: str = option("", help="What the exception says.")

    def run(self, function: FuncOp) -> None:
        if not function.sym_name.startswith("bad"):
            return
        function.attributes["damaged"] = True
        if self.how == "raise":
            raise KeyError(self.label)
        if self.how == "error":
            raise function.error("is refused")
        if self.how == "leak":
            function.body.terminator.clone()
        elif self.how == "edit":
            function.body.terminator.operands[0] = function.body.arguments[0]
        else:
            function.body.terminator.operands[0].type = types.I1


@dataclass(frozen=True)
class Chatter(Pass, name="chatter", anchor=FuncOp):
    """Gives a warning, a remark, and a warning with no place."""

    def run(self, function: FuncOp) -> None:
        warn(function, "has 12 [odd] things")
        remark(function.body.terminator, "returns")
        warn(function.body.terminator.create([[]]), "from nowhere")


extend_pipeline(Fail(), after="record-target")
