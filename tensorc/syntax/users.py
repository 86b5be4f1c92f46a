"""The comments of `--mlir-print-value-users`."""

from __future__ import annotations

from collections.abc import Iterator

from tensorc.ir.operation import Op, Value
from tensorc.syntax.names import Names


class UserComments:
    def __init__(self, root: Op, names: Names) -> None:
        self._names = names
        self._positions = {op: position for position, op in enumerate(_inner_first(root))}

    def on_argument(self, argument: Value) -> str:
        return f"// {self._names[argument]} is {f'used by {self._listed(argument)}' if argument.users else 'unused'}"

    def on_op(self, op: Op) -> str:
        if not op.results:
            return f" // id: {self._names.ids[op]}" if op.operands else ""
        users = {user for result in op.results for user in result.users}
        if not users:
            return " // unused"
        lists = [self._listed(result) or "unused" for result in op.results]
        is_one = len(users) == len(op.results) == 1 and all(len(user.results) <= 1 for user in users)
        return f" // {'user' if is_one else 'users'}: " + (f"({'), ('.join(lists)})" if len(lists) > 1 else lists[0])

    def _listed(self, value: Value) -> str:
        """In the order that MLIR's use lists have after parsing."""
        users = sorted(value.users, key=lambda user: -self._positions.get(user, 0))
        return ", ".join(", ".join(self._names[result] for result in user.results) or self._id(user) for user in users)

    def _id(self, op: Op) -> str:
        return self._names.ids.get(op, "%undefined")


def _inner_first(op: Op) -> Iterator[Op]:
    for child in op.children():
        yield from _inner_first(child)
    yield op
