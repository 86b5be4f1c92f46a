"""Gives each dynamic size one SSA value, and asserts the agreements between sizes that ops assume.

Sizes that follow from the arguments are computed, and asserted, in a prologue at the start of the function. After an
assertion that two sizes are equal, the older one is used for both.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from tensorc.analysis.integers.facts import is_number
from tensorc.analysis.integers.polynomials import Polynomial
from tensorc.dialects import affine, arith, cf, tensor
from tensorc.dialects.func import FunctionLike
from tensorc.dialects.iree.util import OptimizationBarrierOp
from tensorc.dialects.linalg import StructuredOp
from tensorc.dialects.sizes import DimLike, dim_op, size_of
from tensorc.ir.affine import AffineExpr, as_expr, total
from tensorc.ir.operation import Effect, Op, OpT, Size, Value
from tensorc.ir.types import I1, INDEX
from tensorc.passes.input.name_dynamic_sizes.agreements import Agreement, Term, agreements_of
from tensorc.rewrite.observers import count
from tensorc.rewrite.rewriter import Rewriter
from tensorc.transforms.input.assertions import compare, require
from tensorc.transforms.input.reshapes import rewrite_reshape
from tensorc.transforms.input.walker import Walker


def name_dynamic_sizes(function: FunctionLike) -> None:
    if function.is_declaration:
        return
    namer = _SizeNamer(function)
    namer.walk(function)
    if namer.has_moved_assertions:
        # The ops that an assertion has passed on its way to the prologue can now use what it shows.
        _SizeNamer(function).walk(function)
    rewriter = Rewriter()
    for op in reversed(function.walk()):
        if _is_index_arithmetic(op) and op.is_dead:
            rewriter.erase(op)


def _is_index_arithmetic(op: Op) -> bool:
    return op.is_speculatable and all(is_number(value.type) or value.type is I1 for value in op.results)


class _SizeNamer(Walker):
    def __init__(self, function: FunctionLike) -> None:
        super().__init__()
        self._entry = function.body
        self._early = set(self._entry.arguments)
        """The values that the prologue has."""
        self._prologue_end: Op | None = None
        self._names: dict[Polynomial, Value] = {}
        self._has_written = False
        self.has_moved_assertions = False

    def visit(self, op: Op) -> None:
        for position, value in enumerate(op.operands):
            if value.type is INDEX and (name := self._name(self.facts.of(value))) is not None:
                op.set_operand(position, name)
        if (simpler := self._simplified(op)) is not None:
            Rewriter().replace(op, simpler)
        elif not (isinstance(op, tensor.ReshapeOp) and rewrite_reshape(self, op)):
            for agreement in agreements_of(op):
                self._assert(op, agreement)
            self._hoist(op)
            self._has_written = self._has_written or _writes_memory(op)

    def insert(self, op: OpT) -> OpT:
        self._hoist(super().insert(op))
        return op

    def _hoist(self, op: Op) -> None:
        """Moves an op to the end of the prologue, if it can run there."""
        is_assertion = isinstance(op, cf.AssertOp) and op.parent is self._entry and not self._has_written
        if not (is_assertion or _is_index_arithmetic(op)) or not self._early.issuperset(op.operands):
            return
        following = self._prologue_end.next if self._prologue_end else self._entry.first
        if following is not op:
            assert following is not None
            op.move_before(following)
            self.has_moved_assertions |= is_assertion
        self._prologue_end = op
        self._early.update(op.results)

    def _simplified(self, op: Op) -> Sequence[Value] | None:
        if isinstance(op, cf.AssertOp):
            return [] if self.facts.decide(op.condition) else None
        if isinstance(op, arith.CmpIOp) and (truth := self.facts.decide(op.output)) is not None:
            return [arith.constant(self, truth, I1)]
        if isinstance(op, arith.SelectOp) and is_number(op.output.type) and (chosen := self.facts.chosen(op)):
            return [chosen]
        is_scalar_integer = len(op.results) == 1 and (is_number(op.result.type) or op.result.type is I1)
        folded = op.fold() if is_scalar_integer and not isinstance(op, (DimLike, affine.AffineOp)) else None
        return self.emit_all(folded) if isinstance(folded, Op) else [folded] if isinstance(folded, Value) else None

    def _assert(self, op: Op, agreement: Agreement) -> None:
        expected, factors, message, addends = agreement
        found = sum(map(self._polynomial, addends), self.facts.product(map(self._polynomial, factors)))
        if not self.facts.proves_equal(found, self._polynomial(expected)):
            built = affine.add(self, affine.multiply(self, *map(self._size, factors)), *map(self._size, addends))
            require(self, compare(self, "eq", self._size(expected), built), f"'{op.name}' op {message}")
            self.facts.assume_equal(found, self._polynomial(expected))
            count("agreements asserted")

    def _polynomial(self, term: Term) -> Polynomial:
        return self.facts.size(*term) if isinstance(term, tuple) else self.facts.of(term)

    def _size(self, term: Term) -> Size:
        return (self._name(self.facts.size(*term)) or size_of(self, *term)) if isinstance(term, tuple) else term

    def _name(self, size: Polynomial) -> Value | None:
        """The one value for a size, or None where it depends on a position in a loop or on an element."""
        if size not in self._names:
            if not all(map(self._is_nameable, self._roots(size))):
                return None
            value = self._build(size)
            self.facts.name(value, size, len(self.facts.atoms))
            if value in self._early:
                self._names[size] = value
            else:
                self.facts.remember(self._names, size, value)
        return self._names[size]

    def _roots(self, size: Polynomial) -> set[int]:
        """The atoms that a size is computed from, seen through quotients."""
        seen, pending = set(size.atoms), list(size.atoms)
        while pending:
            if parts := self.facts.atoms[pending.pop()].quotient:
                pending += parts[0].atoms - seen
                seen |= parts[0].atoms
        return {atom for atom in seen if not self.facts.atoms[atom].quotient}

    def _is_nameable(self, atom: int) -> bool:
        origin = self.facts.origins.get(atom)
        value = origin[0] if isinstance(origin, tuple) else origin
        if value is None or self.anchor is None or not value.dominates(self.anchor):
            return False
        owner = value.block.parent_op
        return owner is not None and not isinstance(owner, StructuredOp) and owner.enclosing(StructuredOp) is None

    def _build(self, size: Polynomial) -> Value:
        atom = max(size.atoms, default=None)
        origin = self.facts.origins.get(atom) if atom is not None and size == Polynomial.of_atom(atom) else None
        if isinstance(origin, tuple):
            return self.insert(dim_op(origin[0], arith.index_value(self, origin[1]))).output
        if origin is not None:
            return origin if origin.type is INDEX else self.insert(arith.IndexCastOp(origin, INDEX)).output
        algebra = affine.IndexAlgebra()
        return arith.index_value(self, algebra.build(self, self._expression(algebra, size)))

    def _expression(self, algebra: affine.IndexAlgebra, size: Polynomial) -> AffineExpr:
        """A product of sums stays one."""
        atoms = {atom: self._atom_expression(algebra, atom) for atom in sorted(size.atoms)}

        def spelt(sum: Polynomial) -> AffineExpr:
            return total(math.prod(map(atoms.__getitem__, m), start=as_expr(c)) for m, c in sum.terms.items())

        return math.prod(map(spelt, size.factors()), start=as_expr(1))

    def _atom_expression(self, algebra: affine.IndexAlgebra, atom: int) -> AffineExpr:
        parts = self.facts.atoms[atom].quotient
        if parts and self._roots(parts[0]) == parts[0].atoms:
            return self._expression(algebra, parts[0]) // parts[1]
        # A dividend that holds quotients gets a name, since spelling them all out could double at each level.
        name = self._name(parts[0] if parts else Polynomial.of_atom(atom))
        assert name is not None
        return algebra.of(name) // parts[1] if parts else algebra.of(name)


def _writes_memory(op: Op) -> bool:
    """Whether the op itself, apart from its regions, leaves a trace that outlasts a failed call."""
    if op.effect is None:
        return isinstance(op, StructuredOp) and not op.is_on_tensors
    is_exempt = op.is_terminator or isinstance(op, (cf.AssertOp, OptimizationBarrierOp))
    return not is_exempt and op.effects() is Effect.WRITE
