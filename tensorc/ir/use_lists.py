"""Checks that each value's list of users matches the operands of the ops around it.

No text shows these lists, so a pass that spoils one prints valid IR, and some later pass crashes.
"""

from __future__ import annotations

from collections import Counter

from tensorc.ir.operation import Op, Value


def verify_use_lists(root: Op) -> None:
    """Raises DiagnosticError at the first wrong list of a value that is defined inside `root`."""
    ops = root.walk()[1:]
    uses = Counter([(value, op) for op in ops for value in op.operands])
    for (value, user), count in uses.items():
        if value._users.get(user) != count:
            raise user.error(
                f"is not on record as a user of operand #{user.operands.index(value)}; change operands with set_operand"
            )
    for op in (root, *ops):
        if op is not root:
            _check_users(op.results, uses)
        for region in op.regions:
            for block in region.blocks:
                _check_users(block.arguments, uses)


def _check_users(values: list[Value], uses: Counter[tuple[Value, Op]]) -> None:
    for value in values:
        for user in value._users:
            if (value, user) not in uses:
                owner = value.defining_op or value.block.parent_op
                assert owner is not None
                what = f"{'result' if value.defining_op else 'block argument'} #{value.index}"
                why = (
                    "is not in the IR; erase an op that is built or detached and then left out"
                    if value in user.operands
                    else "has no such operand; change operands with set_operand"
                )
                raise owner.error(f"{what} has a '{user.name}' among its users, which {why}")
