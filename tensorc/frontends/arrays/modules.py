"""The inputs and outputs of a graph, and the module that it becomes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tensorc.convention.ports import FRONT_END_KEY, NARROW_WIDTHS, port_attributes
from tensorc.dialects.builtin import ModuleOp
from tensorc.dialects.func import FuncOp, ReturnOp
from tensorc.frontends import ENTRY_POINT
from tensorc.frontends.arrays.arrays import Array
from tensorc.frontends.arrays.dtypes import DType, is_integer, is_unsigned, signless
from tensorc.frontends.arrays.graph import Graph
from tensorc.frontends.arrays.scalars import Scalar
from tensorc.frontends.arrays.sizes import Dim, checked_size
from tensorc.ir.attributes import DictAttr
from tensorc.ir.diagnostics import Error, Location
from tensorc.ir.operation import Block, Op, Region
from tensorc.ir.types import DYNAMIC, FunctionType, TensorType
from tensorc.ir.verifier import verify


def _port(name: str | None, dtype: DType, *, is_result: bool = False) -> DictAttr:
    is_narrow = is_result and is_integer(dtype) and dtype.width in NARROW_WIDTHS
    return port_attributes(name, is_integer(dtype) and is_unsigned(dtype), is_narrow)


def declared_sizes(shape: Sequence[int | str | None]) -> list[int]:
    return [int(checked_size(size)) if isinstance(size, int) else DYNAMIC for size in shape]


def add_input(graph: Graph, name: str | None, dtype: DType, shape: Sequence[int | str | None]) -> Array:
    """A dynamic size is None, or its name. Two of one name must be equal if they are ever broadcast together."""
    static = declared_sizes(shape)
    argument = graph.entry.add_argument(TensorType(static, signless(dtype)))
    graph.input_attributes.append(_port(name, dtype))
    sizes: list[Dim] = list(static)
    for axis in argument.type.dynamic_axes:
        size = graph.new_size(argument, axis)
        sizes[axis] = Scalar(graph, size)
        if isinstance(label := shape[axis], str):
            graph.named_sizes.setdefault(label, []).append(size)
    return Array(graph, argument, sizes, dtype)


def add_scalar_input(graph: Graph, name: str | None, dtype: DType) -> Scalar:
    graph.input_attributes.append(_port(name, dtype))
    return Scalar(graph, graph.entry.add_argument(signless(dtype)), dtype)


def finish(
    graph: Graph, outputs: Sequence[tuple[str | None, Array | Scalar]], front_end: str, location: Location
) -> ModuleOp:
    """The verified module, without the ops that nothing needs. The graph is then used up."""
    graph.location = location
    values = [x.value if isinstance(x, Array) else x.element for _, x in outputs]
    graph.insert(ReturnOp(values))
    attributes = tuple(_port(name, x.dtype, is_result=True) for name, x in outputs)
    function = FuncOp(
        regions=[Region(graph.entry)],
        sym_name=ENTRY_POINT,
        function_type=FunctionType(graph.entry.argument_types, [value.type for value in values]),
        arg_attrs=tuple(graph.input_attributes) if any(graph.input_attributes) else (),
        res_attrs=attributes if any(attributes) else (),
    )
    for op in reversed(function.walk()[1:]):
        if op.is_dead:
            op.erase()
    module = ModuleOp(regions=[Region(Block())])
    module.attributes[FRONT_END_KEY] = front_end
    for variable in graph.variables.values():
        module.body.insert(variable).location = location
    module.location = module.body.insert(function).location = location
    verify(module)
    return module


def joined(modules: Mapping[str, ModuleOp]) -> ModuleOp:
    """One module in place of some that `finish` gave, with a function of each one's name."""
    whole = next(iter(modules.values()))
    variables: dict[str, Op] = {}
    functions = []
    for name, module in modules.items():
        *declared, function = (op.detach() for op in list(module.body))
        variables |= {op.properties["sym_name"]: op for op in declared}
        function.set_property("sym_name", name)
        functions.append(function)
    if taken := variables.keys() & modules.keys():
        raise Error(f"a function can't be named '{min(taken)}', since a part of the state is")
    for op in (*variables.values(), *functions):
        whole.body.insert(op)
    return whole
