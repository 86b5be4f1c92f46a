"""Lets a plugin put its passes into the compiler's own pipeline."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tensorc.rewrite.passes import Pass, PassGroup, PipelineError, find_pass


class Extension(NamedTuple):
    step: Pass
    relation: str
    anchor: type[Pass]


EXTENSIONS: list[Extension] = []


def extend_pipeline(
    step: Pass, *, before: str | None = None, after: str | None = None, instead_of: str | None = None
) -> None:
    """Makes every later compilation run `step` at each place where the pipeline has the named pass."""
    places = {"before": before, "after": after, "instead_of": instead_of}
    given = [(relation, name) for relation, name in places.items() if name is not None]
    if len(given) != 1:
        raise PipelineError(f"extend_pipeline got {len(given)} of before=, after= and instead_of=, but needs one")
    if not isinstance(step, Pass):
        raise PipelineError(f"extend_pipeline got {step!r}, but needs an instance of a pass, such as MyPass()")
    relation, name = given[0]
    anchor, pipeline = find_pass(name), find_pass("tensorc-cpu-pipeline")
    assert issubclass(pipeline, PassGroup)
    if not any(type(member) is anchor for member in pipeline().members()):
        raise PipelineError(f"the pipeline doesn't run '{name}'; --dump-pass-pipeline shows the passes that it does")
    EXTENSIONS.append(Extension(step, relation, anchor))


def extended(members: Sequence[Pass]) -> Sequence[Pass]:
    for step, relation, anchor in EXTENSIONS:
        before, kept, after = relation == "before", relation != "instead_of", relation != "before"
        members = [
            each
            for member in members
            for each in ([step] * before + [member] * kept + [step] * after if type(member) is anchor else [member])
        ]
    return members
