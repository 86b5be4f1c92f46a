"""The steps that find payload, move handles and parameters about, and tell the user things."""

from __future__ import annotations

import operator
from collections.abc import Sequence

from tensorc.dialects import scf
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.linalg.composite import CompositeOp
from tensorc.dialects.transform.base import TransformOp
from tensorc.dialects.transform.handles import required_name
from tensorc.ir.attributes import UNIT, spell
from tensorc.ir.diagnostics import Diagnostic
from tensorc.ir.operation import REGISTERED_OPS, Op, Value
from tensorc.ir.verifier import verify
from tensorc.passes.script.transform_interpreter.machine import (
    Machine,
    Payload,
    Silenceable,
    applies,
    definite,
    integer_of,
)
from tensorc.rewrite.observers import diagnose, remark
from tensorc.syntax.operand_printer import PrintOptions
from tensorc.syntax.printer import print_ir
from tensorc.transforms.matching import has_name, match
from tensorc.transforms.tiling.parts import TILEABLE


def _interface(name: str | None) -> type[Op] | tuple[type[Op], ...]:
    if name == "LoopLikeInterface":
        others = (REGISTERED_OPS[each] for each in ("scf.parallel", "affine.for", "affine.parallel"))
        return scf.ForLike, scf.ForallOp, scf.WhileOp, *others
    return Op if name is None else StructuredOp if name == "LinalgOp" else (*TILEABLE, CompositeOp)


@applies("structured.match")
def _match(machine: Machine, step: TransformOp) -> list[Payload]:
    if len(roots := machine[step["target"]]) != 1:
        raise definite(step, "requires exactly one target handle")
    found = match(
        roots[0],
        step["ops"],
        kind=_interface(step["interface"]),
        attributes=step["op_attrs"],
        result_type=step["filter_result_type"],
        operand_types=step["filter_operand_types"],
    )
    return [[*found]]


@applies("select")
def _select(machine: Machine, step: TransformOp) -> list[Payload]:
    return [[op for op in machine[step["target"]] if has_name(op, [step["op_name"]])]]


@applies("cast")
def _cast(machine: Machine, step: TransformOp) -> list[Payload]:
    name = required_name(step.result.type)
    for op in machine[step["target"]]:
        if name and not has_name(op, [name]):
            raise Silenceable(
                step, f"incompatible payload operation name expected {name} vs {op.name}", op, "payload operation"
            )
    return [machine[step["target"]]]


@applies("get_parent_op")
def _get_parent(machine: Machine, step: TransformOp) -> list[Payload]:
    parents = []
    for op in machine[step["target"]]:
        fitting = [
            each
            for each in op.ancestors()
            if step["op_name"] in (None, each.name) and (each.is_isolated or not step["isolated_from_above"])
        ]
        if len(fitting) < step["nth_parent"]:
            if step["allow_empty_results"]:
                return [[]]
            raise Silenceable(step, "could not find a parent op that matches all requirements", op, "target op")
        parents.append(fitting[step["nth_parent"] - 1])
    return [list(dict.fromkeys(parents)) if step["deduplicate"] else parents]


@applies("get_consumers_of_result")
def _get_consumers(machine: Machine, step: TransformOp) -> list[Payload]:
    if not machine[step["target"]]:
        return [[]]
    op = machine.only(step, step["target"])
    if not 0 <= step["result_number"] < len(op.results):
        raise definite(step, "result number overflow")
    return [[user for user, _ in op.results[step["result_number"]].uses]]


@applies("get_producer_of_operand")
def _get_producer(machine: Machine, step: TransformOp) -> list[Payload]:
    number, ops = step["operand_number"], machine[step["target"]]
    for op in ops:
        if not 0 <= number < len(op.operands) or op.operands[number].defining_op is None:
            raise Silenceable(step, f"could not find a producer for operand number: {number}", op, "target op")
    return [[op.operands[number].defining_op for op in ops]]


@applies("get_defining_op")
def _get_defining_op(machine: Machine, step: TransformOp) -> list[Payload]:
    ops = [value.defining_op for value in machine[step["target"]]]
    if None in ops:
        raise Silenceable(step, "cannot get defining op of block argument")
    return [ops]


def positions_in(step: TransformOp, count: int) -> list[int]:
    listed = [position + count * (position < 0) for position in step["positions"]]
    for given, position in zip(step["positions"], listed, strict=True):
        if not 0 <= position < count:
            kind = "overflow" if given >= 0 else "underflow"
            raise Silenceable(step, f"position {kind} {position} (updated from {given}) for maximum {count}")
    if len(set(listed)) < len(listed):
        raise Silenceable(step, "repeated position")
    return [each for each in range(count) if each not in listed] if step["is_all"] or step["is_inverted"] else listed


@applies("get_operand", "get_result")
def _get_values(machine: Machine, step: TransformOp) -> list[Payload]:
    lists = (op.operands if step.name.endswith("operand") else op.results for op in machine[step["target"]])
    return [[values[at] for values in lists for at in positions_in(step, len(values))]]


@applies("get_type")
def _get_type(machine: Machine, step: TransformOp) -> list[Payload]:
    return [[value.type.element if step["elemental"] else value.type for value in machine[step["target"]]]]


@applies("num_associations")
def _count(machine: Machine, step: TransformOp) -> list[Payload]:
    return [[len(machine[step["target"]])]]


@applies("merge_handles")
def _merge(machine: Machine, step: TransformOp) -> list[Payload]:
    merged = [each for handle in step.operands for each in machine[handle]]
    return [list(dict.fromkeys(merged)) if step["deduplicate"] else merged]


@applies("split_handle")
def _split(machine: Machine, step: TransformOp) -> list[Payload]:
    payload, count, overflow = machine[step["target"]], len(step.results), step["overflow_result"]
    is_short = len(payload) < count and step["fail_on_payload_too_small"]
    if (is_short and (payload or not step["pass_through_empty_handle"])) or (len(payload) > count and overflow is None):
        raise Silenceable(step, f"expected to contain {count} payloads but it contains {len(payload)} payloads")
    return [payload[at : at + 1] + (payload[count:] if at == overflow else []) for at in range(count)]


@applies("replicate")
def _replicate(machine: Machine, step: TransformOp) -> list[Payload]:
    return [machine[handle] * len(machine[step["pattern"]]) for handle in step["handles"]]


@applies("param.constant")
def _constant(machine: Machine, step: TransformOp) -> list[Payload]:
    return [[step["value"]]]


@applies("tune.knob")
def _knob(machine: Machine, step: TransformOp) -> list[Payload]:
    if step["selected"] is None:
        raise definite(
            step, f"non-deterministic choice {step['label']} is only resolved through providing a `selected`"
        )
    return [[step["selected"]]]


_RELATIONS = {
    "eq": "equal to",
    "ne": "not equal to",
    "lt": "less than",
    "le": "less than or equal to",
    "gt": "greater than",
    "ge": "greater than or equal to",
}


@applies("match.param.cmpi")
def _compare(machine: Machine, step: TransformOp) -> None:
    found, wanted = ([integer_of(step, each) for each in machine[handle]] for handle in step.operands)
    if len(found) != len(wanted):
        raise Silenceable(step, f"parameters have different payload lengths ({len(found)} vs {len(wanted)})")
    for value, reference in zip(found, wanted, strict=True):
        if not getattr(operator, step["predicate"])(value, reference):
            raise Silenceable(
                step, f"expected parameter to be {_RELATIONS[step['predicate']]} {reference}, got {value}"
            )


@applies("annotate")
def _annotate(machine: Machine, step: TransformOp) -> None:
    ops = machine[step["target"]]
    values = machine[step["param"]] if step["param"] else [UNIT]
    if len(values) not in (1, len(ops)):
        raise Silenceable(step, f"parameter and target have different payload lengths ({len(values)} vs {len(ops)})")
    for position, op in enumerate(ops):
        if any(field.key == step["label"] for field in op.schema.attributes):
            raise Silenceable(step, f"'{step['label']}' is a part of the op, and no annotation", op)
        op.attributes[step["label"]], machine.has_changed = values[position % len(values)], True


@applies("verify")
def _verify(machine: Machine, step: TransformOp) -> None:
    for op in machine[step["target"]]:
        verify(op)


@applies("print")
def _print(machine: Machine, step: TransformOp) -> None:
    label = f"{step['label']} " if step["label"] is not None else ""
    print(f"[[[ IR printer: {label}{'' if step['target'] else 'top-level '}]]]")
    for op in machine[step["target"]] if step["target"] else [machine.root]:
        text = print_ir(op, PrintOptions(local_scope=step["use_local_scope"] or op.parent is not None)).rstrip()
        print(text.partition("{\n")[0] + "{...}" if step["skip_regions"] and "{\n" in text else text)


@applies("debug.emit_remark_at")
def _remark_at(machine: Machine, step: TransformOp) -> None:
    for each in machine[step["target"]]:
        notes = [Diagnostic(each.location, _describe(each), "note")] if isinstance(each, Value) else []
        location = each.location if isinstance(each, (Op, Value)) else step.location
        diagnose(Diagnostic(location, step["message"], "remark", notes))


def _describe(value: Value) -> str:
    if value.defining_op:
        return f"value handle points to an op result #{value.index}"
    region = value.block.parent
    assert region is not None and region.parent is not None
    place = f"block #{region.blocks.index(value.block)} in region #{region.parent.regions.index(region)}"
    return f"value handle points to a block argument #{value.index} in {place}"


@applies("debug.emit_param_as_remark")
def _remark_param(machine: Machine, step: TransformOp) -> None:
    words: Sequence[str] = [step["message"]] if step["message"] is not None else []
    message = " ".join([*words, ", ".join(map(spell, machine[step["param"]]))])
    for op in machine[step["anchor"]] if step["anchor"] else [step]:
        remark(op, message)
