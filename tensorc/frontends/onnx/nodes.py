"""A node as the function that imports it sees it. Whatever that function doesn't read is an error afterwards."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Protocol

from onnx import AttributeProto, GraphProto, NodeProto
from onnx.defs import OpSchema

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.tensors import TensorReader, dtype_of

Value = Any
"""What a name stands for: an array, or one of the sequences and optionals of `values/`."""
REQUIRED: Any = object()
"""As a default: the one of the op's schema, and with none there the attribute must be given."""


class Surroundings(Protocol):
    """The scope in which a node stands."""

    graph: ar.Graph
    tensors: TensorReader

    def call(self, subgraph: GraphProto, arguments: Sequence[Value]) -> list[Value]: ...


class Node:
    """`version` is the opset in which the op's definition last changed, so it says whose rules hold."""

    def __init__(
        self,
        proto: NodeProto,
        schema: OpSchema | None,
        version: int,
        inputs: Sequence[Value | None],
        attributes: Mapping[str, AttributeProto],
        scope: Surroundings,
    ) -> None:
        self.op: str = proto.op_type
        self.version, self.graph, self.scope = version, scope.graph, scope
        self.output_names: list[str] = list(proto.output)
        self._schema, self._inputs, self._attributes = schema, inputs, attributes
        self._unread_inputs = {position for position, value in enumerate(inputs) if value is not None}
        self._unread_attributes = set(attributes)

    # Inputs and outputs.

    @property
    def input_count(self) -> int:
        return len(self._inputs)

    def value(self, position: int) -> Value | None:
        """An input of any kind, or None where it is left out."""
        self._unread_inputs.discard(position)
        return self._inputs[position] if position < len(self._inputs) else None

    def optional(self, position: int) -> ar.Array | None:
        value = self.value(position)
        if value is not None and not isinstance(value, ar.Array):
            raise ar.BuildError(f"{self._spell_input(position)} must be a tensor")
        return value

    def input(self, position: int) -> ar.Array:
        if (value := self.optional(position)) is None:
            raise ar.BuildError(f"{self._spell_input(position)} is missing")
        return value

    def inputs(self, count: int | None = None) -> list[ar.Array]:
        """The first `count` inputs, or all, of which there must be one."""
        return [self.input(position) for position in range(max(len(self._inputs), 1) if count is None else count)]

    def wants(self, output: int) -> bool:
        return output < len(self.output_names) and bool(self.output_names[output])

    def listed(self, name: str, length: int | None = None) -> list[ar.Dim] | None:
        """Integers that older versions take as an attribute and newer ones as an input, both of this name.

        An input whose length is dynamic needs the `length` that it must turn out to have.
        """
        assert self._schema is not None
        formal = [parameter.name for parameter in self._schema.inputs]
        if name not in formal:
            numbers: list[ar.Dim] | None = self.ints(name, None)
            return numbers
        array = self.optional(formal.index(name))
        if array is not None and length is not None and array.static_shape is None:
            array = ar.with_shape(array, [length], f"the number that the op needs and the number of '{name}'")
        return None if array is None else array.dims()

    def axes(self, name: str = "axes") -> list[int] | None:
        """As `listed`, for integers that decide the structure of the program."""
        listed = self.listed(name)
        if listed is not None and not all(isinstance(axis, int) for axis in listed):
            raise ar.NotConstantError(f"'{name}' must be a constant, but is only known at run time")
        return None if listed is None else [int(axis) for axis in listed]

    # Attributes. Each gives its default as it is, so a default of None makes it optional.

    def has(self, name: str) -> bool:
        return name in self._attributes

    def _attribute(self, name: str, kind: int, default: Any, read: Callable[[AttributeProto], Any]) -> Any:
        self._unread_attributes.discard(name)
        attribute = self._attributes.get(name)
        if attribute is None and default is not REQUIRED:
            return default
        if attribute is None and self._schema is not None and name in self._schema.attributes:
            attribute = self._schema.attributes[name].default_value
        if attribute is None or (attribute.type == AttributeProto.UNDEFINED and name not in self._attributes):
            raise ar.BuildError(f"the attribute '{name}' is missing")
        if attribute.type != kind:
            found, wanted = (AttributeProto.AttributeType.Name(each) for each in (attribute.type, kind))
            raise ar.BuildError(f"the attribute '{name}' has the type {found}, but must have {wanted}")
        return read(attribute)

    def integer(self, name: str, default: Any = REQUIRED) -> Any:
        return self._attribute(name, AttributeProto.INT, default, lambda attribute: attribute.i)

    def flag(self, name: str, default: Any = REQUIRED) -> bool:
        return bool(self.integer(name, default))

    def number(self, name: str, default: Any = REQUIRED) -> Any:
        return self._attribute(name, AttributeProto.FLOAT, default, lambda attribute: attribute.f)

    def ints(self, name: str, default: Any = REQUIRED) -> Any:
        return self._attribute(name, AttributeProto.INTS, default, lambda attribute: list(attribute.ints))

    def numbers(self, name: str, default: Any = REQUIRED) -> Any:
        return self._attribute(name, AttributeProto.FLOATS, default, lambda attribute: list(attribute.floats))

    def text(self, name: str, default: Any = REQUIRED) -> Any:
        return self._attribute(name, AttributeProto.STRING, default, lambda attribute: _decoded(attribute.s))

    def texts(self, name: str, default: Any = REQUIRED) -> Any:
        return self._attribute(name, AttributeProto.STRINGS, default, lambda each: list(map(_decoded, each.strings)))

    def choice(self, name: str, options: Collection[str], default: Any = REQUIRED) -> Any:
        if (chosen := self.text(name, default)) not in options:
            raise ar.BuildError(f"the attribute '{name}' is '{chosen}', but must be one of {', '.join(options)}")
        return chosen

    def dtype(self, name: str, default: Any = REQUIRED) -> Any:
        return self._attribute(name, AttributeProto.INT, default, lambda attribute: dtype_of(attribute.i))

    def tensor(self, name: str, default: Any = REQUIRED) -> Any:
        def read(attribute: AttributeProto) -> ar.Array:
            return self.scope.tensors.read(attribute.t, self.output_names[0])

        return self._attribute(name, AttributeProto.TENSOR, default, read)

    def sparse_tensor(self, name: str, default: Any = REQUIRED) -> Any:
        def read(attribute: AttributeProto) -> ar.Array:
            return self.scope.tensors.read(attribute.sparse_tensor, self.output_names[0])

        return self._attribute(name, AttributeProto.SPARSE_TENSOR, default, read)

    def subgraph(self, name: str, default: Any = REQUIRED) -> Any:
        """Run it with `node.scope.call`."""
        return self._attribute(name, AttributeProto.GRAPH, default, lambda attribute: attribute.g)

    def ignore(self, *attributes: str) -> None:
        """For attributes that can't change a result. Say why where this is called."""
        self._unread_attributes -= set(attributes)

    def ignore_inputs(self, *positions: int) -> None:
        """As `ignore`."""
        self._unread_inputs -= set(positions)

    def require_all_read(self) -> None:
        if self._unread_attributes:
            raise ar.BuildError(f"the attribute '{min(self._unread_attributes)}' is not supported")
        if self._unread_inputs:
            raise ar.BuildError(f"{self._spell_input(min(self._unread_inputs))} is not supported")

    def _spell_input(self, position: int) -> str:
        formal = self._schema.inputs if self._schema else []
        return f"input {position}" + (f" ('{formal[position].name}')" if position < len(formal) else "")


def _decoded(data: bytes) -> str:
    return data.decode(errors="replace")
