"""Puts a pass before, after and in the place of one of the pipeline's."""

from dataclasses import dataclass

from tensorc.plugin import ModuleOp, Pass, extend_pipeline, option


@dataclass(frozen=True)
class Stamp(Pass, name="stamp", anchor=ModuleOp):
    """Marks the module."""

    label: str = option("", help="The attribute's name.")

    def run(self, module: ModuleOp) -> None:
        module.attributes[f"test.{self.label}"] = True


extend_pipeline(Stamp("earlier"), before="record-target")
extend_pipeline(Stamp("later"), after="record-target")
extend_pipeline(Stamp("instead"), instead_of="drop-schedule")
