"""The steps that succeed or fail by what one op or value is, MLIR's and IREE's."""

from __future__ import annotations

from collections.abc import Sequence

from tensorc.analysis.contractions import match_contraction
from tensorc.analysis.integers.queries import bounds_of, known_factor
from tensorc.analysis.reductions import combining_op
from tensorc.dialects.elementwise import ElementwiseOp
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.sizes import size_key
from tensorc.dialects.transform.base import TransformOp
from tensorc.dialects.transform.handles import holds_ops, holds_params
from tensorc.ir.equivalence import regions_key
from tensorc.ir.operation import Op, Size, Value
from tensorc.ir.types import DYNAMIC, ShapedType, TensorType, Type
from tensorc.passes.script.transform_interpreter.machine import Machine, Payload, Silenceable, applies, integer_of
from tensorc.passes.script.transform_interpreter.navigation import positions_in
from tensorc.transforms.matching import WRITTEN_AS, has_name


def _require(step: Op, holds: object, message: str) -> None:
    if not holds:
        raise Silenceable(step, message)


def _structured(machine: Machine, step: TransformOp) -> StructuredOp:
    op = machine.only(step, step["target"])
    if not isinstance(op, StructuredOp):
        raise Silenceable(step, "expected a Linalg op")
    return op


@applies("match.operation_name")
def _operation_name(machine: Machine, step: TransformOp) -> None:
    _require(step, has_name(machine.only(step, step["target"]), step["op_names"]), "wrong operation name")


@applies("match.operation_empty")
def _operation_empty(machine: Machine, step: TransformOp) -> None:
    _require(step, not machine[step["target"]], "operation is not empty")


@applies("match.structured")
def _match_structured(machine: Machine, step: TransformOp) -> list[Payload]:
    try:
        return machine.run(step.regions[0].block, [[_structured(machine, step)]])
    except Silenceable as failure:
        if step["failures"] != "suppress":
            raise
        machine.silence(step, failure)
        return [[] for _ in step.results]


@applies("match.structured.rank", "match.structured.num_inputs", "match.structured.num_inits")
def _counts(machine: Machine, step: TransformOp) -> list[Payload]:
    op = _structured(machine, step)
    counts = {"rank": op.num_loops, "num_inputs": op.num_inputs, "num_inits": len(op.inits)}
    return [[counts[step.name.rpartition(".")[2]]]]


@applies("match.structured.elemental_bitwidth")
def _bitwidth(machine: Machine, step: TransformOp) -> list[Payload]:
    width = machine.only(step, step["target"], "value").type.width
    _require(step, width, "unsupported type for bitwidth extraction")
    return [[width]]


@applies("match.structured.body")
def _body(machine: Machine, step: TransformOp) -> None:
    op = _structured(machine, step)
    if (init := step["reduction_position"]) is not None:
        _require(step, 0 <= init < len(op.inits) and combining_op(op, init), "could not match reduction")
    elif step["passthrough"]:
        _require(step, op.yielded == op.body.arguments[: op.num_inputs], "not a passthrough")
    elif step["elementwise"]:
        is_plain = all(map.is_projected_permutation for map in op.indexing_maps)
        is_scalar = all(each.is_constant or isinstance(each, ElementwiseOp) for each in op.body.without_terminator())
        _require(step, op.is_elementwise and is_plain and is_scalar, "not elementwise")
    else:
        found = match_contraction(op)
        is_direct = found and all(op.input_position(factor.source) is not None for factor in found.factors)
        names = found and (found.product.name, found.combine.name)
        _require(step, is_direct and names == step["contraction"], "contraction: not a product and a sum of these ops")


@applies("match.structured.dim")
def _dim(machine: Machine, step: TransformOp) -> list[Payload]:
    op = _structured(machine, step)
    loops = positions_in(step, op.num_loops)
    for kind in ("parallel", "reduction"):
        is_met = not step[kind] or all(op.iterator_types[loop] == kind for loop in loops)
        _require(step, is_met, f"expects dimension(s) to be {kind}")
    return [[op.static_extents[loop] for loop in loops] for _ in step.results]


@applies("match.structured.input", "match.structured.init")
def _operands(machine: Machine, step: TransformOp) -> list[Payload]:
    op, role, found = _structured(machine, step), step.name.rpartition(".")[2], Payload()
    values, maps = (op.inputs, op.input_maps) if role == "input" else (op.inits, op.init_maps)
    for at in positions_in(step, len(values)):
        subject = f"the indexing map for {role} #{at} is not a"
        _require(step, maps[at].is_permutation or not step["permutation"], f"{subject} permutation")
        _require(
            step,
            maps[at].is_projected_permutation or not step["projected_permutation"],
            f"{subject} projected permutation",
        )
        for type in step.result_types:
            found.append(maps[at] if holds_params(type) else values[at].defining_op if holds_ops(type) else values[at])
            _require(step, found[-1] is not None, f"{role} #{at} is not produced by an operation")
    return [found for _ in step.results]


@applies("match.structured.result")
def _result(machine: Machine, step: TransformOp) -> list[Payload]:
    op, position = _structured(machine, step), step["position"]
    _require(
        step, -len(op.results) <= position < len(op.results), f"position {position} overflows the number of results"
    )
    result = op.results[position]
    if not holds_ops(step.result.type):
        return [[result]]
    _require(step, result.users, f"no users of the result #{position}")
    _require(step, len(result.users) == 1 or not step["single"], "more than one result user with single user requested")
    return [result.users[:1]]


def _loop_roles(step: Op, op: StructuredOp, what: str) -> list[list[int]]:
    """The loops that index both inputs and the result, only the left, only the right, and only the inputs."""
    _require(step, op.num_inputs == 2 and len(op.inits) == 1, f"could not infer {what} dimensions")
    lhs, rhs, init = (set(filter(lambda loop: loop is not None, map.positions)) for map in op.indexing_maps)
    parallel = [loop for loop in op.parallel_loops if loop in init]
    roles = [[k for k in parallel if (k in lhs, k in rhs) == uses] for uses in ((1, 1), (1, 0), (0, 1))]
    return [*roles, [loop for loop in op.reduction_loops if loop in lhs and loop in rhs]]


def _convolution_roles(step: Op, op: StructuredOp) -> list[list[int]]:
    """Batch, image, output channel, filter, input channel and depth loops, and then the strides and dilations."""
    depth, batch, columns, channels = _loop_roles(step, op, "convolution")
    windows = [result for result in op.indexing_maps[0].results if len(result.dims) == 2 and result.is_linear]
    _require(step, windows, "could not infer convolution dimensions")
    steps = {loop: window.coefficient(loop) for window in windows for loop in window.dims}
    image, filter = ([loop for loop in loops if loop in steps] for loops in (op.parallel_loops, op.reduction_loops))
    return [batch, image, columns, filter, channels, depth, [steps[k] for k in image], [steps[k] for k in filter]]


@applies("match.structured.classify_contraction_dims")
def _contraction_dims(machine: Machine, step: TransformOp) -> Sequence[Payload]:
    return _loop_roles(step, _structured(machine, step), "contraction")


@applies("match.structured.classify_convolution_dims")
def _convolution_dims(machine: Machine, step: TransformOp) -> Sequence[Payload]:
    return _convolution_roles(step, _structured(machine, step))


@applies("iree.match.contraction", "iree.match.convolution")
def _product(machine: Machine, step: TransformOp) -> list[Payload]:
    op, what = _structured(machine, step), step.name.rpartition(".")[2]
    is_plain = all(map.is_projected_permutation for map in op.indexing_maps)
    _require(step, match_contraction(op) and is_plain == (what == "contraction"), f"the op is not a {what}")
    roles = _loop_roles(step, op, what) if is_plain else _convolution_roles(step, op)
    types = [step[f"{operand}_type"] for operand in ("lhs", "rhs", "output")]
    _require(step, [value.type.element for value in op.operands] == types, "the element types don't match")
    _require(step, step["indexing_maps"] in (None, op.indexing_maps), "indexing maps don't match")
    return [[op.static_extents[loop] for loop in loops] if at < 6 else [*loops] for at, loops in enumerate(roles)]


@applies("iree.match.dims_equal")
def _dims_equal(machine: Machine, step: TransformOp) -> None:
    found, wanted = [integer_of(step, each) for each in machine[step["target"]]], step["expected_values"]
    is_equal = len(found) == len(wanted) and all(b in (a, -1) for a, b in zip(found, wanted, strict=True))
    _require(step, is_equal, f"the sizes {found} are not {list(wanted)}")


@applies("iree.match.has_no_lowering_config")
def _unconfigured(machine: Machine, step: TransformOp) -> None:
    attributes = machine.only(step, step["target"]).attributes
    _require(step, not {"lowering_config", "compilation_info"} & attributes.keys(), "payload has a lowering config")


def _is_cast_compatible(found: Type, wanted: Type) -> bool:
    if isinstance(found, TensorType) and isinstance(wanted, TensorType):
        # IREE takes only what a cast could give without asserting a size.
        is_known = found.rank == wanted.rank and all(
            b in (a, DYNAMIC) for a, b in zip(found.shape, wanted.shape, strict=True)
        )
        return found.element is wanted.element and is_known
    return found is wanted


@applies("iree.match.cast_compatible_type")
def _compatible_type(machine: Machine, step: TransformOp) -> None:
    type, wanted = machine.only(step, step["target"], "value").type, step["target_type"]
    _require(step, _is_cast_compatible(type, wanted), f"type {type} is not cast compatible with {wanted}")


def _size(machine: Machine, step: TransformOp) -> Size | None:
    value = machine.only(step, step["target"], "value")
    _require(step, isinstance(value.type, ShapedType) and 0 <= step["dim"] < value.type.rank, "dim is out of range")
    size = value.type.shape[step["dim"]]
    key = size_key((value, step["dim"])) if size == DYNAMIC else size
    return None if isinstance(key, tuple) else key


@applies("iree.match.dim_is_multiple_of")
def _multiple(machine: Machine, step: TransformOp) -> None:
    size, wanted = _size(machine, step), step["size"]
    factor = 1 if size is None else known_factor(size)
    _require(step, wanted and factor % wanted == 0, f"the size is not known to be a multiple of {wanted}")


@applies("iree.match.dim_bounds")
def _bounds(machine: Machine, step: TransformOp) -> None:
    size, least, most = _size(machine, step), step["lower_bound"], step["upper_bound"]
    low, high = (0, float("inf")) if size is None else bounds_of(size)
    _require(step, (least is None or low >= least) and (most is None or high <= most), "the size may be out of bounds")


@applies("iree.match.regions")
def _regions(machine: Machine, step: TransformOp) -> None:
    model, op = step.regions[0].block.terminator.previous, machine.only(step, step["target"])
    _require(step, model and regions_key(model) == regions_key(op), "op does not have the same regions")


@applies("iree.match.cast_compatible_dag_from_root")
def _dag(machine: Machine, step: TransformOp) -> list[Payload]:
    block, root = step.regions[0].block, machine.only(step, step["target"])
    model = block.terminator.previous
    _require(step, model, "the dag to match is empty")
    pending, found = [(model, root)], dict[Value, Value]()
    while pending:
        model, op = pending.pop()
        if model is None or op is None or not _are_alike(model, op):
            raise Silenceable(step, "failed to match the dag")
        for wanted, value in zip(model.operands, op.operands, strict=True):
            if wanted not in found and wanted.defining_op:
                pending.append((wanted.defining_op, value.defining_op))
            _require(step, found.setdefault(wanted, value) is value, "dag input mismatch")
    _require(step, found.keys() >= set(block.arguments), "the dag doesn't use all of its inputs")
    return [[found[argument] for argument in block.arguments], [*root.results]]


def _are_alike(model: Op, op: Op) -> bool:
    ours, theirs = ([value.type for value in (*each.operands, *each.results)] for each in (op, model))
    attributes = {key: value for key, value in op.attributes.items() if key != WRITTEN_AS}
    return (
        (model.name, model.properties, model.attributes, len(theirs)) == (op.name, op.properties, attributes, len(ours))
        and all(map(_is_cast_compatible, ours, theirs))
        and regions_key(model) == regions_key(op)
    )
