"""The steps that run other steps."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.dialects.transform.base import TransformOp
from tensorc.dialects.transform.sequences import (
    AlternativesOp,
    IncludeOp,
    NamedSequenceOp,
    SequenceOp,
    TunedAlternativesOp,
    called_sequence,
)
from tensorc.ir.attributes import SymbolRef
from tensorc.ir.operation import Op
from tensorc.passes.script.transform_interpreter.machine import (
    Machine,
    Payload,
    Silenceable,
    applies,
    definite,
    integer_of,
)
from tensorc.rewrite.observers import report_decline
from tensorc.transforms.matching import nested_first


def _callee(machine: Machine, step: Op, symbol: SymbolRef) -> NamedSequenceOp:
    return machine.library.defined(called_sequence(step, symbol), step)


@applies("include")
def _include(machine: Machine, step: IncludeOp) -> list[Payload]:
    arguments = [machine[handle] for handle in step.operands]
    return machine.call(_callee(machine, step, step.target), arguments, step.failures == "suppress")


@applies("sequence")
def _sequence(machine: Machine, step: SequenceOp) -> list[Payload]:
    arguments = [machine[handle] for handle in step.operands] or [[machine.root]]
    if len(arguments) != len(step.body.arguments):
        raise definite(step, "has a block with more arguments than it has operands")
    return machine.run(step.body, arguments, step.failures == "suppress")


def _extend(results: Sequence[Payload], more: Sequence[Payload]) -> None:
    for result, payload in zip(results, more, strict=True):
        result += payload


@applies("foreach")
def _foreach(machine: Machine, step: TransformOp) -> list[Payload]:
    payloads, results = [machine[handle] for handle in step.operands], [Payload() for _ in step.results]
    for payload in () if step["with_zip_shortest"] else payloads:
        if len(payload) != len(payloads[0]):
            sizes = f"({len(payloads[0])}) differs from payload size ({len(payload)})"
            raise Silenceable(step, f"prior targets' payload size {sizes} of target")
    for row in zip(*payloads, strict=False):
        _extend(results, machine.run(step.regions[0].block, [[each] for each in row]))
    return results


@applies("alternatives")
def _alternatives(machine: Machine, step: AlternativesOp) -> list[Payload]:
    scopes = machine[step.scope] if step.scope else [machine.root]
    for scope in scopes:
        if scope.contains(step):
            raise definite(step, "scope must not contain the transforms being applied").note(scope.location, "scope")
        if not scope.is_isolated:
            raise definite(step, "only isolated-from-above ops can be alternative scopes").note(scope.location, "scope")
    for block in step.alternatives:
        originals = [scope.clone() for scope in scopes]
        try:
            return machine.run(block, [scopes])
        except Silenceable as failure:
            machine.silence(step, failure)
            with machine.changing(step):
                for scope, original in zip(scopes, originals, strict=True):
                    _restore(scope, original)
    raise Silenceable(step, "all alternatives failed")


def _restore(op: Op, original: Op) -> None:
    op.attributes, op.properties = original.attributes, original.properties
    for region, old in zip(op.regions, original.regions, strict=True):
        discarded = region.take()
        for block in list(old.blocks):
            region.append(block)
        for block in list(discarded.blocks):
            old.append(block)
    original.erase()


@applies("tune.alternatives")
def _tuned_alternatives(machine: Machine, step: TunedAlternativesOp) -> list[Payload]:
    chosen = integer_of(step, machine.only(step, step.selector, "parameter")) if step.selector else step.selected
    if chosen is None or not 0 <= chosen < len(step.alternatives):
        raise definite(step, f"non-deterministic choice {step.label} needs one of its regions to be selected")
    return machine.run(step.alternatives[chosen], [])


def _try_matcher(machine: Machine, matcher: NamedSequenceOp, op: Op, more: Sequence[Payload]) -> list[Payload] | None:
    try:
        return machine.call(matcher, [[op], *more])
    except Silenceable as failure:
        if op.regions:
            report_decline(
                op, matcher.sym_name, failure.diagnostics[0].message, outcome=f"matched by @{matcher.sym_name}"
            )
        return None


@applies("collect_matching")
def _collect_matching(machine: Machine, step: TransformOp) -> list[Payload]:
    matcher, results = _callee(machine, step, step["matcher"]), [Payload() for _ in step.results]
    for op in (op for root in machine[step["root"]] for op in nested_first(root)):
        if (found := _try_matcher(machine, matcher, op, ())) is not None:
            _extend(results, found)
    return results


@applies("foreach_match")
def _foreach_match(machine: Machine, step: TransformOp) -> list[Payload]:
    symbols = zip(step["matchers"], step["actions"], strict=True)
    pairs = [(_callee(machine, step, matcher), _callee(machine, step, action)) for matcher, action in symbols]
    roots, results, failed = machine[step["root"]], [Payload() for _ in step.results[1:]], None
    for root in roots:
        for op in [root] if step["restrict_root"] else list(nested_first(root))[:-1]:
            for matcher, action in pairs if machine.handles.is_live(op) else ():
                found = _try_matcher(machine, matcher, op, [machine[handle] for handle in step["forwarded"]])
                if found is None:
                    continue
                try:
                    given = machine.call(action, found)
                except Silenceable as failure:
                    failed = failed or Silenceable(step, f"actions failed: {failure}", op, "failed to apply to this op")
                    break
                if not step["flatten_results"] and any(len(payload) != 1 for payload in given):
                    raise definite(
                        step, f"action @{action.sym_name} has results associated with multiple payload entities"
                    )
                _extend(results, given)
                break
    if failed:
        raise failed
    return [roots, *results]
