"""The affine dialect's index arithmetic, and helpers that build it in canonical form."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from tensorc.dialects.affine_syntax import parse_arguments, spell_arguments, verify_arguments
from tensorc.dialects.arith import ConstantOp, as_size, constant_int, index_value
from tensorc.ir import kinds
from tensorc.ir.affine import AffineExpr, AffineMap, Binary, are_short, as_expr, symbol, total
from tensorc.ir.builder import Builder
from tensorc.ir.fields import AN_INDEX, Attr, Operands, Result
from tensorc.ir.operation import Effect, Op, Size, Value
from tensorc.ir.types import INDEX, to_signed
from tensorc.syntax.parser import Parser
from tensorc.syntax.printer import Printer


class AffineOp(Op):
    """Evaluates a map on index values: its dimensions first, then its symbols."""

    map = Attr(kinds.MAP)
    arguments = Operands(AN_INDEX)
    output = Result(AN_INDEX)
    effect = Effect.NONE
    is_speculatable = True

    def __init__(self, map: AffineMap, arguments: Sequence[Value]) -> None:
        super().__init__([arguments], [INDEX], map=map)

    @classmethod
    def parse(cls, parser: Parser) -> Op:
        return parser.with_attributes(cls(parser.attribute_of(kinds.MAP), parse_arguments(parser)), parser.attr_dict())

    def print(self, printer: Printer) -> str:
        text = f" {printer.attribute(self.map)}{spell_arguments(printer, self.map, self.arguments)}"
        return text + printer.attr_dict(self, ["map"])

    def verify(self) -> None:
        verify_arguments(self, self.map, self.arguments)
        if not self.map.results:
            raise self.error("needs a map with a result")

    def choose(self, constants: Iterable[int]) -> int:
        return next(iter(constants))

    def fold(self) -> Value | Op | None:
        values = IndexAlgebra()
        results = list(dict.fromkeys(values.results_of(self)))
        # Of results that differ by a constant, only one can be the answer.
        kept = {
            AffineExpr(result.terms, self.choose(other.constant for other in results if other.terms == result.terms)): 0
            for result in results
        }
        map, arguments = values.as_map(list(kept))
        if len(kept) == 1:
            (only,) = map.results
            if only.is_constant or only.variable:
                return ConstantOp.of(only.constant, INDEX) if only.is_constant else arguments[0]
        kind = ApplyOp if len(kept) == 1 else type(self)
        return None if kind is type(self) and map == self.map and arguments == self.arguments else kind(map, arguments)


class ApplyOp(AffineOp, name="affine.apply"):
    """The value of an affine expression."""

    def verify(self) -> None:
        super().verify()
        if len(self.map.results) != 1:
            raise self.error(f"has a map with {len(self.map.results)} results, but takes one")


class MinOp(AffineOp, name="affine.min"):
    """The least of several affine expressions."""

    def choose(self, constants: Iterable[int]) -> int:
        return min(constants)


class MaxOp(AffineOp, name="affine.max"):
    """The greatest of several affine expressions."""

    def choose(self, constants: Iterable[int]) -> int:
        return max(constants)


class IndexAlgebra:
    """Does arithmetic on sizes as affine expressions, in which symbol `i` stands for `values[i]`."""

    def __init__(self) -> None:
        self.values: list[Value] = []
        self._positions: dict[Value, int] = {}

    def of(self, size: Size) -> AffineExpr:
        """The expression for a size, seen through constants and `affine.apply`."""
        size = as_size(size)
        if isinstance(size, int):
            return as_expr(size)
        op = size.defined_by(ApplyOp)
        if op is None or not op.map.results[0].is_short:
            return self._symbol(size)
        return _substituted(op, [self._shallow(value) for value in op.arguments])[0]

    def results_of(self, op: AffineOp) -> list[AffineExpr]:
        """The op's results, seen through its operands as far as leaves them fit to be an op's again."""
        known = len(self.values)

        def seen_with(read: Callable[[Value], AffineExpr]) -> list[AffineExpr]:
            # Symbols that an earlier attempt numbered would change the order of the operands.
            while len(self.values) > known:
                del self._positions[self.values.pop()]
            return _substituted(op, list(map(read, op.arguments)))

        if are_short(results := seen_with(self.of)):
            return results
        results = seen_with(self._shallow)
        return results if all(result.has_valid_numbers for result in results) else seen_with(self._symbol)

    def _shallow(self, value: Value) -> AffineExpr:
        number = constant_int(value)
        return self._symbol(value) if number is None else as_expr(number)

    def _symbol(self, value: Value) -> AffineExpr:
        if value not in self._positions:
            self._positions[value] = len(self.values)
            self.values.append(value)
        return symbol(self._positions[value])

    def as_map(self, results: Sequence[AffineExpr]) -> tuple[AffineMap, list[Value]]:
        """A map of these results over just the values that they use."""
        used = sorted({variable.position for result in results for variable in result.variables})
        if len(used) < len(self.values):
            symbols = {old: symbol(new) for new, old in enumerate(used)}
            results = [result.substitute((), symbols) for result in results]
        return AffineMap(0, results, len(used)), [self.values[position] for position in used]

    def build(self, builder: Builder, result: AffineExpr) -> Size:
        result = self.shortened(builder, result)
        if result.is_constant:
            return result.constant
        if result.variable:
            return self.values[result.variable.position]
        return as_size(builder.emit(ApplyOp(*self.as_map([result]))))

    def shortened(self, builder: Builder, expression: AffineExpr) -> AffineExpr:
        """An equal expression that is short, since parts of it have been built."""
        if expression.is_short:
            return expression

        def built(part: AffineExpr) -> AffineExpr:
            return self._symbol(index_value(builder, self.build(builder, part)))

        partial = as_expr(0)
        for atom, factor in expression.terms:
            if isinstance(atom, Binary) and not AffineExpr([(atom, 1)]).is_short:
                atom = Binary(atom.operator, built(atom.lhs), built(atom.rhs))
            term = AffineExpr([(atom, to_signed(factor, 64))])
            if not (partial + term).is_short:
                partial = built(partial)
            partial += term if (partial + term).is_short else built(term)
        return partial + to_signed(expression.constant, 64)


def _substituted(op: AffineOp, arguments: list[AffineExpr]) -> list[AffineExpr]:
    symbols = arguments[op.map.num_dims :]
    return [result.substitute(arguments, symbols) for result in op.map.results]


def apply(builder: Builder, expression: AffineExpr, sizes: Sequence[Size]) -> Size:
    """Evaluates `expression` with dimension `i` set to `sizes[i]`."""
    if expression.dim is not None:
        return sizes[expression.dim]
    algebra, used = IndexAlgebra(), expression.dims
    dims = [algebra.of(size if position in used else 0) for position, size in enumerate(sizes)]
    return algebra.build(builder, expression.substitute(dims))


def add(builder: Builder, *sizes: Size) -> Size:
    algebra = IndexAlgebra()
    return algebra.build(builder, total(map(algebra.of, sizes)))


def subtract(builder: Builder, lhs: Size, rhs: Size) -> Size:
    algebra = IndexAlgebra()
    return algebra.build(builder, algebra.of(lhs) - algebra.of(rhs))


def multiply(builder: Builder, *sizes: Size) -> Size:
    algebra, product = IndexAlgebra(), as_expr(1)
    for size in sizes:
        product *= algebra.of(size)
    return algebra.build(builder, product)


def floor_divide(builder: Builder, lhs: Size, rhs: Size) -> Size:
    algebra = IndexAlgebra()
    return algebra.build(builder, algebra.of(lhs) // algebra.of(rhs))


def ceil_divide(builder: Builder, lhs: Size, rhs: Size) -> Size:
    algebra = IndexAlgebra()
    return algebra.build(builder, algebra.of(lhs).ceildiv(algebra.of(rhs)))


def minimum(builder: Builder, *sizes: Size) -> Size:
    return _extremum(builder, MinOp, sizes)


def maximum(builder: Builder, *sizes: Size) -> Size:
    return _extremum(builder, MaxOp, sizes)


def _extremum(builder: Builder, kind: type[AffineOp], sizes: Sequence[Size]) -> Size:
    algebra = IndexAlgebra()
    results = [algebra.shortened(builder, algebra.of(size)) for size in sizes]
    return as_size(builder.emit(kind(*algebra.as_map(results))))
