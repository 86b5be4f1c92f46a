"""Writes the nodes of a random model, and has each judged as it is written."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from onnx import TensorProto, defs, helper
from onnx.defs import OpSchema

from tensorc.checking.comparison import Tolerance
from tensorc.convention.dtypes import Array, DType
from tensorc.frontends.onnx.registry import NEWEST_OPSET
from tensorc.frontends.onnx.support import OLDEST_LISTED
from tensorc.fuzzer.models.cases import first_difference
from tensorc.fuzzer.models.drafts import Draft, Nature, Shape, Size, Steps, Tensor, is_fixed, need, tensors_of
from tensorc.fuzzer.models.numbers import F32, I64, PLAIN, Numbers
from tensorc.fuzzer.models.onnx.deviations import deviation, open_point
from tensorc.fuzzer.models.onnx.judges import Question, answers
from tensorc.fuzzer.models.onnx.text import MICROSOFT, Node, Subgraph, code_of, model_text, type_text

step = Steps["Writer"]()
"""By the op that a step is about."""
DETOURS: list[Callable[[Writer, Tensor, float], Tensor]] = []
"""Each takes the tensor that must come out, and the chance that what it starts from is a constant."""

_NEWEST = min(NEWEST_OPSET, defs.onnx_opset_version())
_OPSETS_OF_EXTENSIONS = (13, 17, 21)


@cache
def _schema(op: str, opset: int) -> OpSchema | None:
    return defs.get_schema(op, opset) if defs.has(op, opset) and not defs.get_schema(op, opset).deprecated else None


def _dtypes_of(schema: OpSchema, label: str) -> list[DType]:
    listed = next((each.allowed_type_strs for each in schema.type_constraints if each.type_param_str == label), [label])
    names = [text[len("tensor(") : -1].upper() for text in sorted(listed) if text.startswith("tensor(")]
    return [helper.tensor_dtype_to_np_dtype(TensorProto.DataType.Value(name)) for name in names if name != "STRING"]


class Writer(Draft):
    def __init__(self, seed: int) -> None:
        super().__init__(f"onnx {seed}")
        self.opset, self.nodes = 0, list[Node]()
        self.overruled: list[str] = []
        """Where a judge has deviated from the specification in a known way."""
        self.doubt: str | None = None
        """What the specification leaves open, if that is where the judges disagree."""
        self.opinions: list[dict[str, dict[str, Array]]] = []
        """For each call, the last node's outputs by who gives them. A disagreement ends the model."""
        self._known: list[Tensor] = []
        self._enclosed: list[Tensor] = []
        """The tensors of finished subgraphs."""
        self._unjudged: list[Node] = []

    def begin(self) -> None:
        """The first step picks a version of its op, and then an opset in which that holds."""
        if not self.opset and not defs.has(self.op):
            self.opset = self.pick(_OPSETS_OF_EXTENSIONS)
        if not self.opset:
            schemas = {opset: _schema(self.op, opset) for opset in range(OLDEST_LISTED, _NEWEST + 1)}
            versions = {opset: schema.since_version for opset, schema in schemas.items() if schema}
            need(len(versions))
            version = self.pick([*sorted({*versions.values()}), max(versions.values())])
            self.opset = self.pick([opset for opset in versions if versions[opset] == version])
        need(not defs.has(self.op) or _schema(self.op, self.opset) is not None)

    @property
    def version(self) -> int:
        return int(defs.get_schema(self.op, self.opset).since_version)

    def dtypes(self, position: int = 0, *, of_output: bool = False) -> list[DType]:
        """Those that the step's op takes, with the usual ones several times."""
        schema = defs.get_schema(self.op, self.opset)
        found = _dtypes_of(schema, (schema.outputs if of_output else schema.inputs)[position].type_str)
        return found + [F32] * (len(found) // 2 + 1) * (F32 in found) + [I64] * (len(found) // 6) * (I64 in found)

    def has(self, name: str) -> bool:
        """Whether this version of the step's op has the attribute."""
        return name in defs.get_schema(self.op, self.opset).attributes

    def start(
        self, numbers: Numbers = PLAIN, ranks: Sequence[int] = (0, 1, 1, 2, 2, 3, 3, 4), least: int = 0
    ) -> Tensor:
        """The first input of the step's op."""
        return self.first(self.dtypes(), numbers, ranks, least)

    def from_either_end(self, axis: int, rank: int) -> int:
        return super().from_either_end(axis, rank) if self.opset >= 11 else axis

    def flag(self) -> int | None:
        return self.pick((None, 0, 1, 1))

    def number(self, *choices: float) -> float | None:
        return self.maybe(float(self.pick(choices)), 0.7)

    # Small operands.

    def scalar(self, numbers: Any, dtype: DType = I64, constant: float = 0.6) -> Tensor:
        """`numbers` is one for each call, or one for all."""
        return self.given([np.array(x, dtype) for x in np.broadcast_to(numbers, self.calls)], constant)

    def vector(self, sizes: Shape, dtype: DType = I64, constant: float = 0.7) -> Tensor:
        """Sizes and the like. Exporters compute them from the shapes of other tensors."""
        arrays = [np.array(each, dtype) for each in self.by_call(sizes)]
        if sizes and constant < 1 and self.chance(0.25 if is_fixed(*sizes) else 0.7):
            with self.attempt():
                joined = self.node("Concat", *map(self._computed, sizes), axis=0)
                result = joined if dtype == I64 else self.node("Cast", joined, to=code_of(dtype))
                need(all(map(np.array_equal, result.arrays, arrays)) and not self.is_closed)
                return result
        if is_fixed(*sizes) and self.chance(constant):
            return self.given(arrays, 1)
        return self.input(arrays, may_be_dynamic=False)

    def _computed(self, size: Size) -> Tensor:
        """A vector of one integer."""
        sources = [each.tensor for each in self.inputs] + self._known
        for x, axis in self.shuffled((each, at) for each in sources for at in range(each.rank)):
            for op, term in (("", 0), *((op, term) for op in ("Mul", "Add", "Sub", "Div") for term in (1, 2, 3))):
                own = x.shape[axis]
                made = {"": own, "Mul": own * term, "Add": own + term, "Sub": own - term, "Div": own // (term or 1)}
                if np.all(made[op] == size) and not (op and is_fixed(size)):
                    found = self.node("Gather", self.node("Shape", x), self.constant(np.array([axis])))
                    return self.node(op, found, self.constant(np.array(term))) if op else found
        arrays = [np.array(each) for each in self.by_call([size])]
        return self.constant(arrays[0]) if is_fixed(size) else self.input(arrays, may_be_dynamic=False)

    def detour(self, arrays: Sequence[Array], constant: float) -> Tensor:
        return self.pick(DETOURS)(self, Tensor("", arrays), constant)

    # Nodes.

    def apply(self, *inputs: Tensor | None, **settings: Any) -> Tensor:
        """Writes the step's op."""
        return self.node(self.op, *inputs, **settings)

    def node(self, op: str, *inputs: Tensor | str | None, **settings: Any) -> Tensor:
        return self.several(op, [True], *inputs, **settings)[0]

    def several(self, op: str, wanted: Sequence[bool], *inputs: Tensor | str | None, **settings: Any) -> list[Tensor]:
        """`wanted` says which outputs there are. They are judged together with the `unjudged` nodes before them."""
        need(not self.is_closed)
        self.unjudged(op, wanted, *inputs, **settings)
        nodes, self._unjudged = self._unjudged, []
        inner = [each for node in nodes for each in node.with_inner()]
        graphs = [value for node in inner for value in node.attributes.values() if isinstance(value, Subgraph)]
        read = {*(name for node in inner for name in node.inputs), *(name for g in graphs for name in g.outputs)}
        known = [*(each.tensor for each in self.inputs), *self.constants, *self._known]
        questions = [
            Question(self.opset, nodes, {x.name: x.arrays[call] for x in known if x.name in read})
            for call in range(self.calls)
        ]
        calls = [self._trusted_answers(question, call) for call, question in enumerate(questions)]
        results = tensors_of(questions[0].outputs, [next(iter(found.values())) for found in calls])
        self.opinions = [
            {judge: dict(zip(questions[0].outputs, outputs, strict=True)) for judge, outputs in found.items()}
            for found in calls
        ]
        self.is_closed = any(len(found) > 1 for found in calls)
        self.nodes += nodes
        self._known += results
        return results

    def _trusted_answers(self, question: Question, call: int) -> dict[str, Sequence[Array]]:
        """One entry, unless the judges disagree and the specification is not known to overrule one."""
        found, values = answers(question), {**{x.name: x.arrays[call] for x in self._enclosed}, **question.inputs}
        faults = {judge: why for judge in found if (why := deviation(judge, question, values))}
        trusted = {judge: outputs for judge, outputs in found.items() if judge not in faults}
        # Where the specification is silent, one judge's answer is only a choice.
        doubt = open_point(question, values)
        need(len(trusted) >= (2 if doubt else 1))
        first = next(iter(trusted.values()))
        tolerance = Tolerance(0, 0) if Nature.EXACT in self.nature else Tolerance(self.slack)
        differing = [judge for judge, outputs in found.items() if first_difference(outputs, first, tolerance)]
        self.overruled += [faults[judge] for judge in differing if judge in faults]
        if trusted.keys().isdisjoint(differing):
            return {" and ".join(trusted): first}
        self.doubt = doubt
        return trusted

    def unjudged(self, op: str, wanted: Sequence[bool], *inputs: Tensor | str | None, **settings: Any) -> list[str]:
        """Gives the names of the outputs, which need not be tensors.

        A setting is an attribute, or a list that this version takes as an input. One that it lacks is left out.
        """
        operands, attributes = list(inputs), {name: value for name, value in settings.items() if value is not None}
        if defs.has(op):
            schema = _schema(op, self.opset)
            need(schema is not None)
            attributes = self._placed(schema, operands, attributes)
        names = [str(x or "") for x in operands]
        outputs = [self.name("y") if is_wanted else "" for is_wanted in wanted]
        for listed in (names, outputs):
            while listed and not listed[-1]:
                listed.pop()
        self._unjudged.append(Node(op, names, outputs, attributes))
        return outputs

    def _placed(self, schema: Any, operands: list[Tensor | str | None], settings: dict[str, Any]) -> dict[str, Any]:
        """Adds the settings that are inputs to the operands, and gives the attributes."""
        waiting, self._unjudged = self._unjudged, []
        for position, formal in enumerate(schema.inputs):
            if formal.name in settings:
                operands += [None] * (position + 1 - len(operands))
                value = settings[formal.name]
                constant = 1 if formal.name == "axes" else 0.7
                operands[position] = value if isinstance(value, Tensor) else self.vector(value, constant=constant)
        self._unjudged = waiting
        for position, x in enumerate(operands):
            formal = schema.inputs[min(position, len(schema.inputs) - 1)]
            need(not isinstance(x, Tensor) or x.dtype in _dtypes_of(schema, formal.type_str))
        attributes = {name: value for name, value in settings.items() if name in schema.attributes}
        for name, value in attributes.items():
            if schema.attributes[name].type == OpSchema.AttrType.INTS:
                need(len(value) and is_fixed(*value))
                attributes[name] = [int(np.max(size)) for size in value]
        return attributes

    def extension(self, *inputs: Tensor | None, wanted: Sequence[bool] = (True,), **settings: Any) -> list[Tensor]:
        """Writes the step's op, which is one of ONNX Runtime's own."""
        return self.several(f"{MICROSOFT}.{self.op.removeprefix('ms.')}", wanted, *inputs, **settings)

    # Subgraphs.

    def parameter(self, sample: Tensor) -> Tensor:
        """An input of a subgraph. Its nodes are written for the values of `sample`."""
        self._known.append(replace(sample, name=self.name("p")))
        return self._known[-1]

    @contextmanager
    def subgraph(self, *parameters: Tensor | tuple[str, str]) -> Iterator[Subgraph]:
        """Holds the nodes that are written in here. Add its outputs. A parameter may be a type and a name."""
        ports = [(type_text(x.dtype, ["?"] * x.rank), x.name) if isinstance(x, Tensor) else x for x in parameters]
        outer, waiting, self.nodes, self._unjudged = self.nodes, self._unjudged, [], []
        known = [x for x in self._known if x not in parameters]
        graph = Subgraph([" ".join(port) for port in ports], [], [])
        yield graph
        graph.nodes.extend([*self.nodes, *self._unjudged])
        self._enclosed += self._known
        self.nodes, self._unjudged, self._known = outer, waiting, known

    def text(self) -> str:
        """Sizes of one name are equal in every call."""
        share, names = self.pick((0, 0.5, 1, 1)), dict[tuple[int, ...], str]()

        def spelt(size: Size, is_dynamic: bool) -> object:
            if is_dynamic:
                return names.setdefault(tuple(size), f"n{len(names)}") if self.chance(share) else "?"
            return size[0]

        ports = [
            f"{type_text(x.dtype, [spelt(size, axis in axes) for axis, size in enumerate(x.shape)])} {x}"
            for x, axes in self.inputs
        ]
        constants = {x.name: x.arrays[0] for x in self.constants}
        return model_text(self.opset, ports, constants, self.nodes, [x.name for x in self.outputs])
