"""Describes a function's integers and sizes to a prover, one op at a time and in order.

An integer is read as signed. Arithmetic is looked through only where it can't wrap, so a number
that comes from outside stays an atom until something bounds it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import combinations

from tensorc.analysis.integers.divisibility import Divisibility
from tensorc.analysis.integers.polynomials import ONE, ZERO, Polynomial
from tensorc.analysis.integers.prover import LARGEST_SIZE, LARGEST_SUM, Case, Prover
from tensorc.dialects import affine, arith, cf, scf, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.linalg import IndexOp, StructuredOp
from tensorc.dialects.shaped import ExpandLike, ReshapeLike
from tensorc.dialects.sizes import DimLike
from tensorc.ir.affine import AffineExpr, Variable
from tensorc.ir.operation import Block, Op, Size, Value
from tensorc.ir.types import DYNAMIC, I1, IndexType, IntegerType, Type

_NEGATED = {"eq": "ne", "ne": "eq", "lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}
_MOST_CONDITIONS = 32
_MOST_BOUNDED_AXES = 5


def is_number(type: Type) -> bool:
    """Whether the type is a scalar integer, other than a truth value."""
    return isinstance(type, (IndexType, IntegerType)) and type.width > 1


def _range_of(type: Type) -> tuple[int, int]:
    return -(1 << (type.width - 1)), (1 << (type.width - 1)) - 1


class Integers(Prover):
    def __init__(self, *, sizes_may_wrap: bool = False) -> None:
        """In a model, sizes are whole numbers, so no product of them wraps. In the IR that must be proved."""
        super().__init__()
        self._sizes_may_wrap = sizes_may_wrap
        self.origins: dict[int, Value | tuple[Value, int]] = {}
        """The value, or the axis of a value, that an atom stands for. Positions in loops have none."""
        self._values: dict[Value | tuple[Value, int], Polynomial] = {}
        self._positions: dict[int, Polynomial] = {}

    def of(self, size: Size) -> Polynomial:
        if isinstance(size, int):
            return Polynomial.of(size)
        if size not in self._values:
            number = arith.constant_int(size)
            self.name(size, self.atom(*_range_of(size.type)) if number is None else Polynomial.of(number))
        return self.normalize(self._values[size])

    def size(self, value: Value, axis: int) -> Polynomial:
        static = value.type.shape[axis]
        return self.normalize(self._values[value, axis]) if static == DYNAMIC else Polynomial.of(static)

    def shape(self, value: Value) -> list[Polynomial]:
        return [self.size(value, axis) for axis in range(value.type.rank)]

    def name(self, origin: Value | tuple[Value, int], value: Polynomial, since: int | None = None) -> None:
        """Records what a value or size is. It becomes the origin of an atom that is as new as `since`."""
        self._values[origin] = value
        newest = max(value.atoms, default=-1)
        is_fresh = newest >= (len(self.atoms) - 1 if since is None else since)
        if is_fresh and value == Polynomial.of_atom(newest) and not self.atoms[newest].quotient:
            self.origins.setdefault(newest, origin)

    # Ops and blocks.

    def define(self, op: Op) -> None:
        """Learns what an op computes, and what its having run shows."""
        if isinstance(op, cf.AssertOp):
            self.learn(op.condition, True)
        for result in op.results:
            if is_number(result.type):
                since, (least, most) = len(self.atoms), _range_of(result.type)
                value = self._compute(op) if len(op.results) == 1 else None
                value = self.atom(least, most) if value is None else self.wrapped(value, least, most)
                self.name(result, self.shortened(value), since)
            else:
                self._define_sizes(op, result)

    def enter(self, block: Block) -> None:
        """Learns what holds whenever a block runs. Call this in a scope."""
        owner = block.parent_op
        assert owner is not None
        for argument in block.arguments:
            self._define_sizes(owner, argument)
            if isinstance(owner, FunctionLike) and owner.is_public:
                self._bound_elements(argument)
        if isinstance(owner, scf.ForOp) and is_number(owner.lower.type):
            self._define_induction(owner.induction, owner.lower, owner.upper, owner.step)
        elif isinstance(owner, scf.ForallOp):
            for parts in zip(owner.inductions, owner.lower, owner.upper, owner.steps, strict=True):
                self._define_induction(*parts)
        elif isinstance(owner, scf.IfOp):
            self.learn(owner.condition, block is owner.then_block)
        for argument in block.arguments:
            if is_number(argument.type):
                self.of(argument)

    def enter_loops(self, op: StructuredOp) -> list[Polynomial]:
        """The position in each loop of a structured op. Call this in a scope."""
        for loop in range(op.num_loops):
            self.remember(self._positions, loop, self._below(self.size(*op.loop_axes(loop)[0])))
        return [self._positions[loop] for loop in range(op.num_loops)]

    def _below(self, count: Polynomial) -> Polynomial:
        """Any number from 0 up to `count`, which then isn't 0."""
        position = self.atom(0, max(0, self.interval(count)[1] - 1))
        self.assume(count - 1, count - 1 - position)
        return position

    def _define_induction(self, induction: Value, *bounds: Size) -> None:
        self._values[induction] = self.induction(*map(self.of, bounds))

    def induction(self, lower: Polynomial, upper: Polynomial, step: Polynomial) -> Polynomial:
        """Any value of a loop's variable. The loop then has a trip."""
        self.assume(upper - lower - 1)
        stride = Divisibility(self).factor(step) or 1
        return lower + self._below(self.floor_divide(upper - lower - 1, stride) + 1) * stride

    def any_index(self) -> Polynomial:
        return self.atom(-(2**63), 2**63 - 1)

    def _define_sizes(self, owner: Op, value: Value) -> None:
        for axis in value.type.dynamic_axes:
            since, size = len(self.atoms), self._compute_size(owner, value, axis)
            self.name((value, axis), self.atom(0, LARGEST_SIZE) if size is None else self.shortened(size), since)
            self.assume_size(self._values[value, axis])

    def _bound_elements(self, argument: Value) -> None:
        """An entry point checks the product of an argument's dynamic sizes, leaving out those that are 0."""
        sizes = [self.size(argument, axis) for axis in argument.type.dynamic_axes[:_MOST_BOUNDED_AXES]]
        for count in range(2, len(sizes) + 1):
            self.assume(*(LARGEST_SIZE - self.product(some) for some in combinations(sizes, count)))

    def _compute_size(self, owner: Op, value: Value, axis: int) -> Polynomial | None:
        if isinstance(owner, ReshapeLike) and not isinstance(owner, ExpandLike):
            return self.product(self.size(owner.source, member) for member in owner.groups[axis])
        if isinstance(owner, tensor.PadOp):
            return self.of(owner.low[axis]) + self.size(owner.source, axis) + self.of(owner.high[axis])
        if isinstance(owner, (scf.IfOp, scf.IndexSwitchOp)):
            ends = [region.block.terminator.operands[value.index] for region in owner.regions]
            sizes = {self.size(end, axis) for end in ends}
            return sizes.pop() if len(sizes) == 1 else None
        source = owner.size_of(value, axis)
        return None if source is None else self.size(*source) if isinstance(source, tuple) else self.of(source)

    # Arithmetic.

    def _compute(self, op: Op) -> Polynomial | None:
        """The op's result, were integers unbounded."""
        if isinstance(op, arith.ConstantOp):
            number = arith.constant_int(op.output)
            return None if number is None else Polynomial.of(number)
        if isinstance(op, DimLike):
            axis = self.of(op.index).number
            is_axis = axis is not None and 0 <= axis < op.source.type.rank
            return self.size(op.source, axis) if axis is not None and is_axis else self.atom(0, LARGEST_SIZE)
        if isinstance(op, IndexOp):
            return self._positions[op.loop]
        if isinstance(op, affine.AffineOp):
            return self._affine(op)
        if isinstance(op, arith.SelectOp):
            return self._select(op)
        if isinstance(op, (arith.ExtUIOp, arith.IndexCastUIOp)):
            is_exact = op.operand.type is not I1 and self.proves(self.of(op.operand))
            return self.of(op.operand) if is_exact else self.atom(0, (1 << op.operand.type.width) - 1)
        if not op.name.startswith("arith.") or not all(is_number(value.type) for value in op.operands):
            return None
        operands = [self.of(value) for value in op.operands]
        if isinstance(op, (arith.ExtSIOp, arith.TruncIOp, arith.IndexCastOp)):
            return operands[0]
        return self.binary(op.name.removeprefix("arith."), *operands) if len(operands) == 2 else None

    def binary(self, name: str, lhs: Polynomial, rhs: Polynomial) -> Polynomial | None:
        number = rhs.number
        match name:
            case "addi":
                return lhs + rhs
            case "subi":
                return lhs - rhs
            case "muli":
                return self.product([lhs, rhs])
            case "shli" if number is not None and 0 <= number < 64:
                return lhs * (1 << number)
            case "minsi" | "maxsi":
                return (self.minimum if name == "minsi" else self.maximum)([lhs, rhs])
            case "minui" | "maxui" if self.proves(lhs, rhs):
                return (self.minimum if name == "minui" else self.maximum)([lhs, rhs])
            case "andi" | "minui" if self.proves(rhs):
                return self._at_most(rhs)
            case "divsi" | "floordivsi" | "ceildivsi" if (exact := self._exact_quotient(lhs, rhs)) is not None:
                return exact
            case "floordivsi" | "ceildivsi":
                return self.divide(name.removesuffix("si"), lhs, rhs)
            case "divsi" | "divui" | "ceildivui" | "remsi" | "remui" if self.proves(lhs, rhs - 1):
                return self.divide({"d": "floordiv", "c": "ceildiv", "r": "mod"}[name[0]], lhs, rhs)
            case "remui" if self.proves(rhs - 1):
                return self._at_most(rhs - 1)
            case "shrsi" | "shrui" if number is not None and 0 <= number < 64 and (name == "shrsi" or self.proves(lhs)):
                return self.floor_divide(lhs, 1 << number)
        return None

    def _exact_quotient(self, lhs: Polynomial, rhs: Polynomial) -> Polynomial | None:
        """Front ends find the `-1` in a shape by dividing one product of sizes by another."""
        quotient = lhs.divided_by(rhs)
        return quotient if quotient is not None and self.proves(rhs - 1) else None

    def _at_most(self, limit: Polynomial) -> Polynomial:
        value = self.atom(0, max(0, self.interval(limit)[1]))
        self.assume(limit - value)
        return value

    def divide(self, operator: str, lhs: Polynomial, rhs: Polynomial) -> Polynomial | None:
        """An affine `floordiv`, `ceildiv` or `mod`."""
        divisor = rhs.number
        if divisor is None or divisor <= 0:
            if operator == "mod":
                return self._at_most(rhs - 1) if self.proves(rhs - 1) else None
            return self._at_most(lhs) if self.proves(lhs, rhs) else None
        if operator == "mod":
            return self.remainder(lhs, divisor)
        return self.floor_divide(lhs + (divisor - 1 if operator == "ceildiv" else 0), divisor)

    def remainder(self, dividend: Polynomial, divisor: int) -> Polynomial:
        exact = dividend - self.floor_divide(dividend, divisor) * divisor
        low, high = self.interval(exact)
        # Intervals overestimate a difference, and one that large would be taken to wrap.
        return exact if max(-low, high) < 2**62 else self.atom(0, divisor - 1)

    def evaluate(
        self, expression: AffineExpr, dims: Sequence[Polynomial], symbols: Sequence[Polynomial] = ()
    ) -> Polynomial:
        return self.wrapped(self._sum(expression, dims, symbols, self.evaluate))

    def evaluate_exactly(
        self, expression: AffineExpr, dims: Sequence[Polynomial], symbols: Sequence[Polynomial] = ()
    ) -> Polynomial:
        """For rewrites of affine ops, which take it that those don't wrap, as in MLIR."""
        return self._sum(expression, dims, symbols, self.evaluate_exactly)

    def _sum(
        self,
        expression: AffineExpr,
        dims: Sequence[Polynomial],
        symbols: Sequence[Polynomial],
        evaluate: Callable[..., Polynomial],
    ) -> Polynomial:
        terms = list(Polynomial.of(expression.constant).terms.items())
        for term, factor in expression.terms:
            if isinstance(term, Variable):
                value: Polynomial | None = (dims if term.kind == "d" else symbols)[term.position]
            else:
                lhs, rhs = (evaluate(side, dims, symbols) for side in (term.lhs, term.rhs))
                value = self.product([lhs, rhs]) if term.operator == "*" else self.divide(term.operator, lhs, rhs)
            value = self.any_index() if value is None else value
            terms += ((monomial, coefficient * factor) for monomial, coefficient in value.terms.items())
        return Polynomial(terms)

    def wrapped(self, value: Polynomial, least: int = -(2**63), most: int = 2**63 - 1) -> Polynomial:
        """What an integer of that range holds."""
        low, high = self.interval(value)
        if least <= low and high <= most:
            return value
        if value.degree > 1 and most > LARGEST_SUM:
            limits = [value - least, most - value]
            if (not self._sizes_may_wrap and self._is_made_of_sizes(value)) or self.proves(*limits):
                self.assume(*limits)
                return value
        return self.atom(least, most)

    def _is_made_of_sizes(self, value: Polynomial) -> bool:
        are_sizes = all(self.atoms[atom].low >= 0 and self.atoms[atom].high <= LARGEST_SIZE for atom in value.atoms)
        return are_sizes and sum(abs(c) for monomial, c in value.terms.items() if monomial) * LARGEST_SIZE < 2**63

    def _affine(self, op: affine.AffineOp) -> Polynomial:
        arguments = [self.of(value) for value in op.arguments]
        results = [self.evaluate(result, arguments, arguments[op.map.num_dims :]) for result in op.map.results]
        return self.maximum(results) if isinstance(op, affine.MaxOp) else self.minimum(results)

    def _select(self, op: arith.SelectOp) -> Polynomial:
        if (chosen := self.chosen(op)) is not None:
            return self.of(chosen)
        when_true, when_false = self.of(op.true_value), self.of(op.false_value)
        facts = [tuple(self._inequalities(op.condition, truth)) for truth in (True, False)]
        for extremum, sign in ((self.minimum, 1), (self.maximum, -1)):
            gap = (when_false - when_true) * sign
            if {gap, gap - 1} & set(facts[0]) and {-gap, -gap - 1} & set(facts[1]):
                return extremum([when_true, when_false])
        return self.one_of([Case(when_true, facts[0]), Case(when_false, facts[1])])

    def chosen(self, op: arith.SelectOp) -> Value | None:
        """The operand that a select of integers always equals."""
        for truth, picked, other in ((True, op.true_value, op.false_value), (False, op.false_value, op.true_value)):
            if self.decide(op.condition) is truth:
                return picked
            with self.scope():
                self.learn(op.condition, truth)
                if self.proves_equal(self.of(picked), self.of(other)):
                    return other
        return None

    # Conditions.

    def decide(self, condition: Value) -> bool | None:
        if (number := arith.constant_int(condition)) is not None:
            return bool(number)
        op = condition.defined_by(arith.CmpIOp)
        if op is None or not is_number(op.lhs.type):
            return None
        lhs, rhs, relation = self.of(op.lhs), self.of(op.rhs), op.predicate[-2:]
        if relation in ("eq", "ne"):
            if self.proves_equal(lhs, rhs):
                return relation == "eq"
            return relation == "ne" if self.proves(lhs - rhs - 1) or self.proves(rhs - lhs - 1) else None
        if op.predicate[0] == "u" and not self.proves(lhs, rhs):
            return None
        if self.proves(_slack(relation, lhs, rhs)):
            return True
        return False if self.proves(_slack(_NEGATED[relation], lhs, rhs)) else None

    def learn(self, condition: Value, truth: bool) -> None:
        for op, relation in _comparisons(condition, truth):
            if relation == "eq":
                self.assume_equal(self.of(op.lhs), self.of(op.rhs))
            else:
                self.assume(*self._meaning(op, relation))

    def _inequalities(self, condition: Value, truth: bool) -> list[Polynomial]:
        return [fact for op, relation in _comparisons(condition, truth) for fact in self._meaning(op, relation)]

    def _meaning(self, op: arith.CmpIOp, relation: str) -> list[Polynomial]:
        """Polynomials that are not negative where the op's operands are in that relation."""
        lhs, rhs = self.of(op.lhs), self.of(op.rhs)
        if relation == "eq":
            return [lhs - rhs, rhs - lhs]
        if relation == "ne":
            return [gap - 1 for gap in (lhs - rhs, rhs - lhs) if self.proves(gap)]
        if op.predicate[0] == "s":
            return [_slack(relation, lhs, rhs)]
        smaller, larger = (lhs, rhs) if relation[0] == "l" else (rhs, lhs)
        return [smaller, _slack(relation, lhs, rhs)] if self.proves(larger) else []


def _slack(relation: str, lhs: Polynomial, rhs: Polynomial) -> Polynomial:
    """What is not negative just when the relation holds."""
    return (rhs - lhs if relation[0] == "l" else lhs - rhs) - (ONE if relation[1] == "t" else ZERO)


def _comparisons(condition: Value, truth: bool) -> list[tuple[arith.CmpIOp, str]]:
    """The comparisons that a condition's being true or false settles, each with the relation that then holds."""
    found, pending = [], [(condition, truth)]
    for value, holds in pending:
        op = value.defining_op if len(pending) < _MOST_CONDITIONS else None
        if isinstance(op, arith.CmpIOp) and is_number(op.lhs.type):
            found.append((op, op.predicate[-2:] if holds else _NEGATED[op.predicate[-2:]]))
        elif isinstance(op, arith.AndIOp if holds else arith.OrIOp):
            pending += [(operand, holds) for operand in op.operands]
        elif isinstance(op, arith.XOrIOp) and arith.constant_int(op.rhs):
            pending.append((op.lhs, not holds))
    return found
