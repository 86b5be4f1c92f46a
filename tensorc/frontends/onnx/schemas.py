"""What the onnx package knows about an op: its signature in each opset, and its definition by simpler ops."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache

from onnx import AttributeProto, FunctionProto, NodeProto, TypeProto, __version__, defs, helper
from onnx.defs import OpSchema

from tensorc.frontends import arrays as ar
from tensorc.frontends.onnx.nodes import Value
from tensorc.frontends.onnx.tensors import code_of

# ONNX Runtime had this op in the default domain before ONNX did, and its optimizers still write it into older opsets.
_ADOPTED = {("", "LayerNormalization")}


@cache
def schema_of(domain: str, op: str, opset: int) -> OpSchema | None:
    """None for an op that ONNX doesn't define."""
    if (known := defs.C.schema_version_map().get(domain)) is None:
        return None
    oldest, newest = known
    if opset > newest:
        raise ar.BuildError(
            f"onnx {__version__} knows opsets only up to {newest}; upgrade it with `pip install -U onnx`"
        )
    if opset < oldest:
        raise ar.BuildError(f"there is no opset {opset}")
    first = next((later for later in range(opset, newest + 1) if defs.has(op, later, domain)), None)
    if first is not None and first > opset and (domain, op) not in _ADOPTED:
        raise ar.BuildError(f"ONNX has this op only from opset {first} on")
    return None if first is None else defs.get_schema(op, first, domain)


def check_signature(
    schema: OpSchema, inputs: Sequence[Value | None], output_count: int, attributes: Mapping[str, AttributeProto]
) -> None:
    formal = schema.attributes
    for name, attribute in attributes.items():
        if name not in formal:
            raise ar.BuildError(f"this version of the op has no attribute '{name}'")
        if attribute.type != int(formal[name].type):
            found, wanted = AttributeProto.AttributeType.Name(attribute.type), formal[name].type.name
            raise ar.BuildError(f"the attribute '{name}' has the type {found}, but must have {wanted}")
    if missing := [name for name in formal.keys() - attributes.keys() if formal[name].required]:
        raise ar.BuildError(f"the attribute '{min(missing)}' is missing")
    if any(value is not None for value in inputs[schema.max_input :]):
        raise ar.BuildError(f"it has {len(inputs)} inputs, but the op takes at most {schema.max_input}")
    for position, parameter in enumerate(schema.inputs):
        is_given = position < len(inputs) and inputs[position] is not None
        if not is_given and parameter.option == OpSchema.FormalParameterOption.Single:
            raise ar.BuildError(f"input {position} ('{parameter.name}') is missing")
    if output_count > schema.max_output:
        raise ar.BuildError(f"it has {output_count} outputs, but the op gives at most {schema.max_output}")


def has_definition(schema: OpSchema) -> bool:
    return bool(schema.has_function or schema.has_context_dependent_function)


def definition(
    schema: OpSchema,
    opset: int,
    inputs: Sequence[Value | None],
    outputs: Sequence[str],
    attributes: Mapping[str, AttributeProto],
) -> FunctionProto:
    """The function that computes a node, with the schema's defaults as its own."""
    versions = schema.all_function_opset_versions
    version = max((version for version in versions if version <= opset), default=min(versions))
    if version in schema.function_opset_versions:
        body = schema.get_function_with_opset_version(version)
    else:
        node = NodeProto(
            op_type=schema.name,
            domain=schema.domain,
            input=["" if value is None else f"input{position}" for position, value in enumerate(inputs)],
            output=[name and f"output{position}" for position, name in enumerate(outputs)],
        )
        for name, attribute in attributes.items():
            node.attribute.append(attribute)
            node.attribute[-1].name = name
        types = [_type_of(value).SerializeToString() for value in inputs]
        try:
            body = schema.get_context_dependent_function_with_opset_version(version, node.SerializeToString(), types)
        except Exception as error:
            # Native code raises whatever its C++ exception maps to.
            raise ar.BuildError(f"ONNX's definition of the op doesn't take this node: {error}") from None
    function: FunctionProto = FunctionProto.FromString(body)
    if not function.node:
        raise ar.BuildError("ONNX's definition of the op doesn't take these inputs and attributes")
    function.attribute_proto.extend(
        each.default_value for each in schema.attributes.values() if each.default_value.type
    )
    return function


def _type_of(value: Value | None) -> TypeProto:
    if value is None:
        return TypeProto()
    if not isinstance(value, ar.Array):
        raise ar.BuildError("its inputs must be tensors")
    return helper.make_tensor_type_proto(code_of(value.dtype), [n if isinstance(n, int) else None for n in value.shape])
