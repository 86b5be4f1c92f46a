"""What all ops of a script share, and `define`, which makes an op's class from one row of a table.

A row gives the fields as `name:kind` and then, after `->`, the kinds of the results:

    H  V  P  A  X    ops, values, parameters, ops or parameters, and any of them; `H=scf.for` is `!transform.op<...>`
    H*  H?           any number of them, and at most one
    target:H!        the op consumes this operand: other handles to the same payload become invalid
    sizes:[key]      a list of integers and handles, whose integers are stored as `key`
    factor:int=1     an attribute of a kind in `_KINDS`, with its default; `int?` may be absent
    label@name:str   a field whose name in the text is another
"""

from __future__ import annotations

import ast
import re
import types
from collections.abc import Sequence
from typing import Any, ClassVar

from tensorc.dialects.transform import handles
from tensorc.ir import kinds
from tensorc.ir.attributes import UNIT, Attribute, DenseArray, IntegerAttr, SymbolRef, spell_name
from tensorc.ir.fields import Attr, Constraint, Operand, Operands, OptionalOperand, RegionField, Results, Sizes
from tensorc.ir.operation import Op, Value
from tensorc.ir.schema import REQUIRED, Field
from tensorc.ir.types import I1, I32, Type
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer

FUNCTIONAL = "attr-dict `:` functional-type(operands, results)"
TYPED = "attr-dict `:` type(operands)"
CONSUMED, READ_ONLY = "transform.consumed", "transform.readonly"


class TransformOp(Op):
    """An op of a script. `op["name"]` reads a field."""

    outputs = Results(handles.HANDLE)
    consumes: ClassVar[tuple[str, ...]] = ()
    result_kinds: ClassVar[tuple[tuple[Constraint, str], ...]] = ((handles.HANDLE, "*"),)
    """Each with "", "?" or "*". At most one is of a varying number."""

    def __getitem__(self, field: str) -> Any:
        return getattr(self, field)

    @staticmethod
    def parse_keywords(parser: Parser) -> dict[str, Any]:
        """Where MLIR 22 has `{factor = 2, flag}`, IREE 3.14 has `factor = 2 flag`, and at times `factor(2)`."""
        entries: dict[str, Attribute] = {}
        while (word := parser.peek_word()) and "." not in word and word != "loc" and parser.accept(word):
            closer = ")" if parser.accept("(") else None
            has_value = closer or parser.accept("=")
            entries[word] = parser.attribute(typed=parser.peek("[")) if has_value else UNIT
            if closer:
                parser.expect(closer)
        return {"attr-dict": entries}

    def print_keywords(self, printer: Printer) -> str:
        return ""

    def consumed_operands(self) -> list[int]:
        fields = [self.schema.fields[name] for name in self.consumes]
        return [field.start(self) + index for field in fields for index in range(len(field.values(self)))]

    def verify(self) -> None:
        spare = len(self.results) - sum(not count for _, count in self.result_kinds)
        most = {"": 0, "?": 1, "*": len(self.results)}
        if not 0 <= spare <= sum(most[count] for _, count in self.result_kinds):
            wanted = len(self.results) - spare
            raise self.error(f"has {len(self.results)} results, but takes {'at least ' * (spare < 0)}{wanted}")
        expected = [kind for kind, count in self.result_kinds for _ in range(spare if count else 1)]
        for result, kind in zip(self.results, expected, strict=True):
            if not kind.accepts(result.type):
                raise self.error(f"result #{result.index} is {result.type}, but must be {kind.description}")
        for region in self.regions:
            for block in region.blocks:
                for value in (*block.arguments, *(result for op in block for result in op.results)):
                    _verify_one_consumer(value)


def consumers_of(value: Value) -> list[tuple[Op, int]]:
    return [(op, at) for op, at in value.uses if isinstance(op, TransformOp) and at in op.consumed_operands()]


def _verify_one_consumer(value: Value) -> None:
    consumers = [] if handles.holds_params(value.type) else consumers_of(value)
    if len(consumers) > 1 and (owner := value.defining_op or value.block.parent_op):
        what = "result" if value.defining_op else "block argument"
        error = owner.error(f"{what} #{value.index} has more than one potential consumer")
        for op, position in consumers[:2]:
            error.note(op.location, f"used here as operand #{position}")
        raise error


class MixedSizes(Sizes):
    """Integers, parameters, and handles to ops that give an index."""

    def __init__(self, key: str) -> None:
        super().__init__(key)
        self.constraint = handles.OPS_OR_PARAMS


def _enum(*cases: str, first: int = 0) -> kinds.AttrKind[str]:
    def decode(attribute: Attribute) -> str:
        number = attribute.value if isinstance(attribute, IntegerAttr) else attribute
        word = cases[number - first] if number in range(first, first + len(cases)) else str(attribute)
        if word not in cases:
            raise kinds.WrongKindError
        return word

    def encode(word: str) -> Attribute:
        return IntegerAttr(cases.index(word) + first, I32)

    return kinds.AttrKind(f"one of {', '.join(cases)}", decode, encode, spell_name, words=cases)


def _dense(element: Type) -> kinds.AttrKind[tuple[int, ...]]:
    return kinds.AttrKind("a list of integers", kinds.INTS.decode, lambda v: DenseArray(v, element), kinds.INTS.inline)


FAILURES = _enum("propagate", "suppress", first=1)
SYMBOL_PATH = kinds.instance_of(SymbolRef, "a symbol")
_KINDS: dict[str, kinds.AttrKind[Any]] = {
    "any": kinds.ANY_ATTRIBUTE,
    "array": kinds.instance_of(tuple, "an array"),
    "bool": kinds.BOOL,
    "bools": _dense(I1),
    "dict": kinds.DICTIONARY,
    "failures": FAILURES,
    "flag": kinds.FLAG,
    "i32s": _dense(I32),
    "int": kinds.INT,
    "ints": kinds.INTS,
    "list": kinds.INT_LIST,
    "lists": kinds.array_of(kinds.INT_LIST),
    "maps": kinds.MAPS,
    "str": kinds.STRING,
    "strs": kinds.array_of(kinds.STRING),
    "symbol": SYMBOL_PATH,
    "symbols": kinds.array_of(SYMBOL_PATH),
    "type": kinds.TYPE,
    "types": kinds.array_of(kinds.TYPE),
}
_HANDLES = {"H": handles.OPS, "V": handles.VALUES, "P": handles.PARAMS, "A": handles.OPS_OR_PARAMS, "X": handles.HANDLE}
_HANDLE = re.compile(r"([HVPAX])(?:=([\w.]+))?([*?]?)(!?)")


def _handle(spec: str) -> tuple[Constraint, str] | None:
    found = _HANDLE.fullmatch(spec)
    return found and (handles.ops_named(found[2]) if found[2] else _HANDLES[found[1]], found[3])


def _field(spec: str, key: str) -> Field:
    if handle := _handle(spec):
        return {"": Operand, "?": OptionalOperand, "*": Operands}[handle[1]](handle[0])
    if spec.startswith("["):
        return MixedSizes(spec[1:-1])
    if spec == "region":
        return RegionField()
    name, has_default, text = spec.removesuffix("?").partition("=")
    default: Any = ast.literal_eval(text) if has_default else None if spec.endswith("?") else REQUIRED
    kind: kinds.AttrKind[Any] = _enum(*name.split("|")) if "|" in name else _KINDS[name]
    return Attr(kind, False if name == "flag" else default, key or None, shows_default=False)


def define(name: str, signature: str, syntax: str, **members: Any) -> None:
    fields, _, results = signature.partition("->")
    specs = [(*names.partition("@")[::2], spec) for names, spec in (each.split(":") for each in fields.split())]
    members |= {field: _field(spec, key) for field, key, spec in specs}
    members |= {
        "__doc__": "An op of a [transform script](transform-scripts.md).",
        "__module__": __name__,
        "consumes": tuple(field for field, _, spec in specs if spec.endswith("!")),
        "result_kinds": tuple(map(_handle, results.split())),
        "syntax": re.sub(r"(?:attr|prop)-dict(?![\w-])", r"custom<keywords>() \g<0>", syntax),
    }
    title = "".join(word.title() for word in re.split(r"[._]", name))
    types.new_class(f"{title}Op", (TransformOp,), {"name": f"transform.{name}"}, lambda body: body.update(members))


def define_all(names: str, signature: str, syntax: str, prefix: str = "", **members: Any) -> None:
    """Ops that differ only by name."""
    for name in names.split():
        define(prefix + name, signature, syntax, **members)


def clause(keyword: str, field: str = "") -> str:
    """The syntax of an optional `keyword = value`."""
    return f"(`{keyword}` `=` ${field or keyword}^)?"


def flag(keyword: str) -> str:
    return f"(`{keyword}` ${keyword}^)?"


def verify_permutation(op: Op, name: str, order: Sequence[int]) -> None:
    if sorted(order) != list(range(len(order))):
        raise op.error(f"expects {name} to be a permutation, found {list(order)}")


def verify_positive(op: Op, name: str, value: int) -> None:
    if value < 1:
        raise op.error(f"has {name} = {value}, but that must be positive")
