"""Checks that IR is well formed.

- Each op has the operands, results, attributes and regions that its class declares, of the declared types.
- Each block ends with a terminator that its parent takes, and has none elsewhere.
- Each value is defined before it is used, and not outside an isolated op that uses it.
- No two symbols in a table share a name.
- Each op passes its own `verify`.

Types that differ only in their encodings count as the same.
"""

from __future__ import annotations

from operator import attrgetter

from tensorc.ir.diagnostics import Diagnostic, DiagnosticError
from tensorc.ir.dominance import dominator_tree
from tensorc.ir.encodings import encodings_hidden
from tensorc.ir.fields import Body, OptionalOperand, Regions, Sizes
from tensorc.ir.operation import Block, Op, Region, Value
from tensorc.ir.symbols import symbol_name
from tensorc.ir.types import DYNAMIC

_type_of = attrgetter("type")


def verify(root: Op) -> None:
    """Raises DiagnosticError with the first error in each function or other isolated op."""
    verifier = _Verifier()
    with encodings_hidden(root):
        verifier.check_isolated(root)
    if verifier.diagnostics:
        raise DiagnosticError(verifier.diagnostics)


class _Verifier:
    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []

    def check_isolated(self, op: Op) -> None:
        try:
            self._check(op, set() if op.is_isolated else set(op.used_values()))
        except DiagnosticError as error:
            self.diagnostics += error.diagnostics

    def _check(self, op: Op, visible: set[Value]) -> None:
        verify_fields(op)
        for region in op.regions:
            self._check_region(op, region, visible)
        if op.is_symbol_table:
            _check_symbols(op)
        op.verify()

    def _check_region(self, owner: Op, region: Region, visible: set[Value]) -> None:
        for block in region.blocks:
            _check_terminator(owner, block)
        if len(region.blocks) == 1:
            visible.difference_update(self._check_block(region.blocks[0], visible))
        elif region.blocks:
            self._check_branching(region, visible)

    def _check_branching(self, region: Region, visible: set[Value]) -> None:
        tree = dominator_tree(region)
        # A list stands for the values to hide again, once all that their block dominates is checked.
        pending: list[Block | list[Value]] = [region.block]
        while pending:
            item = pending.pop()
            if isinstance(item, list):
                visible.difference_update(item)
            else:
                pending += [self._check_block(item, visible), *tree[item]]
        if unreachable := [block for block in region.blocks if block not in tree]:
            everything = visible.union(*map(_defined_values, region.blocks))
            for block in unreachable:
                everything.difference_update(_defined_values(block))
                self._check_block(block, everything)

    def _check_block(self, block: Block, visible: set[Value]) -> list[Value]:
        """Gives the block's values, which it has made visible."""
        defined = list(block.arguments)
        visible.update(defined)
        op = block.first
        while op is not None:
            if not visible.issuperset(op.operands):
                index, value = next(use for use in enumerate(op.operands) if use[1] not in visible)
                error = op.error(f"operand #{index} is not defined before this use")
                raise error.note(value.location, "operand defined here")
            if op.is_isolated:
                self.check_isolated(op)
            else:
                self._check(op, visible)
            visible.update(op.results)
            defined += op.results
            op = op.next
        return defined


def _defined_values(block: Block) -> list[Value]:
    return [*block.arguments, *(result for op in block for result in op.results)]


def verify_fields(op: Op) -> None:
    """Checks just that the op has what its class declares, so that its fields can be read."""
    schema = op.schema
    signature = (*map(_type_of, op.operands), len(op.regions), *map(_type_of, op.results), *(op.segments or ()))
    if signature not in schema.valid_signatures:
        _check_signature(op)
        schema.valid_signatures.add(signature)
    for field in schema.operands if op.segments else ():
        if isinstance(field, Sizes) and (wanted := op.properties[field.key].count(DYNAMIC)) != len(field.values(op)):
            raise op.error(f"has {len(field.values(op))} operands for '{field.name}', but {wanted} are dynamic")
    for field in schema.attributes:
        if field.name not in op.properties:
            raise op.error(f"needs the attribute '{field.key}', {field.kind.description}")
    for field in schema.regions:
        if isinstance(field, (Body, Regions)):
            for region in op.regions[field.position : field.position + 1 if field.is_single else None]:
                if len(region.blocks) != 1:
                    raise op.error(f"region '{field.name}' has {len(region.blocks)} blocks, but takes one")


def _check_signature(op: Op) -> None:
    schema = op.schema
    if schema.is_fixed and len(op.operands) != len(schema.operands):
        raise op.error(f"has {len(op.operands)} operands, but takes {len(schema.operands)}")
    _check_count(op, "results", len(op.results), [field.is_single for field in schema.results])
    _check_count(op, "regions", len(op.regions), [field.is_single for field in schema.regions])
    for field in (*schema.operands, *schema.results):
        values = field.values(op)
        if (field.is_single and len(values) != 1) or (isinstance(field, OptionalOperand) and len(values) > 1):
            raise op.error(f"has {len(values)} values for '{field.name}', but takes one")
        for value in values:
            if not field.constraint.accepts(value.type):
                raise op.error(
                    f"{field.role} '{field.name}' is {value.type}, but must be {field.constraint.description}"
                )


def _check_count(op: Op, what: str, count: int, is_single: list[bool]) -> None:
    if count < sum(is_single) or (all(is_single) and count > len(is_single)):
        raise op.error(f"has {count} {what}, but takes {'' if all(is_single) else 'at least '}{sum(is_single)}")


def _check_terminator(owner: Op, block: Block) -> None:
    op = block.first
    while op is not None:
        if op.is_terminator and op is not block.last:
            raise op.error("must be the last op in its block")
        for target in op.successors:
            if target.parent is not block.parent:
                raise op.error("branches to a block of another region")
            if target.parent and target is target.parent.block:
                raise op.error("branches to the entry block")
        op = op.next
    last = block.last
    if not owner.is_known or (last is not None and last.is_terminator and not last.is_known):
        return
    if owner.terminator is None:
        if last and last.is_terminator:
            raise last.error(f"can't be used in '{owner.name}'")
    elif last is None or not last.is_terminator or (owner.terminator and last.name not in owner.terminator):
        expected = " or ".join(f"'{name}'" for name in owner.terminator) or "a terminator"
        found = f"ends with '{last.name}'" if last else "is empty"
        raise owner.error(f"has a block that {found}, but must end with {expected}")


def _check_symbols(table: Op) -> None:
    seen: dict[str, Op] = {}
    for op in table.children():
        name = symbol_name(op)
        if name is not None and seen.setdefault(name, op) is not op:
            raise op.error(f"redefines the symbol @{name}").note(seen[name].location, "first defined here")
