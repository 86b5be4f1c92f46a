"""Notes each question that a module's own Python asks about a dynamic size, as in `if x.shape[0] > 1`.

Tracing takes each such size to be 2 or more, and records no guard for an answer that follows from that.
"""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple
from unittest.mock import patch

import sympy
import torch

from tensorc.frontends.torch.nodes import Place, is_users
from tensorc.frontends.torch.symbols import Expression, symbols_of

ASSUMED_LEAST_SIZE = 2
_RELATIONS = {f"__{name}__": getattr(sympy, name.capitalize()) for name in ("eq", "ne", "lt", "le", "gt", "ge")}
_EXTREMA = {"__sym_max__": sympy.Ge, "__sym_min__": sympy.Le}
_GO_BETWEENS = ("__bool__", "sym_max", "sym_min", "_tensor_min_max", "handle_torch_function", "__torch_function__")
"""PyTorch's functions that only pass a question on."""

Hook = Callable[..., Any]
Note = Callable[[Expression, bool, "Place | None"], None]


class Decision(NamedTuple):
    question: Expression
    answer: bool
    place: Place | None
    """None for a guard of a saved program."""
    excuses: tuple[tuple[Expression, int], ...] = ()
    """Sizes, each with a value at which the other answer leads to the same program."""

    def changes_at(self, sizes: Mapping[Expression, Any]) -> bool:
        try:
            return self.question.xreplace(sizes) is sympy.sympify(not self.answer)
        except (ZeroDivisionError, TypeError):
            return True


def _asker() -> Place | None:
    """The line of the model that called a hook, if it wasn't PyTorch that did."""
    frame = sys._getframe(2)
    while frame.f_code.co_name in _GO_BETWEENS and frame.f_back:
        frame = frame.f_back
    file = frame.f_code.co_filename
    # PyTorch writes its own guards as code about a dictionary of this name.
    is_guard = file == "<string>" and isinstance(frame.f_locals.get("L", frame.f_globals.get("L")), dict)
    return (file, frame.f_lineno) if is_users(file) and not is_guard else None


def _expressions(*numbers: Any) -> list[Expression]:
    """Empty unless all are integers."""
    if not all(type(x) is int or (isinstance(x, torch.SymInt) and x.node.is_symbolic()) for x in numbers):
        return []
    return [sympy.Integer(x) if type(x) is int else x.node.expr for x in numbers]


def _truth(usual: Hook, note: Note) -> Hook:
    def hook(asked: Any) -> bool:
        answer = bool(usual(asked))
        if asked.node.is_symbolic():
            note(asked.node.expr, answer, _asker())
        return answer

    return hook


def _comparison(usual: Hook, relation: Any, note: Note) -> Hook:
    """SymPy takes sizes to be positive, so it turns `n == 0` into a constant as soon as that is written."""

    def hook(number: Any, other: Any) -> Any:
        result = usual(number, other)
        if (place := _asker()) and (sides := _expressions(number, other)) and not symbols_of(result):
            note(relation(*sides, evaluate=False), bool(result), place)
        return result

    return hook


def _extremum(usual: Hook, beats: Any, note: Note) -> Hook:
    """Likewise it turns `max(n, 1)` into `n`."""

    def hook(number: Any, other: Any) -> Any:
        result = usual(number, other)
        if (place := _asker()) and (found := _expressions(result, number, other)) and found[0] in found[1:]:
            winner, first, second = found
            note(beats(winner, second if winner == first else first, evaluate=False), True, place)
        return result

    return hook


@contextmanager
def noting_decisions() -> Iterator[list[Decision]]:
    decisions: list[Decision] = []
    thread, number = threading.get_ident(), torch.SymInt

    def note(question: Expression, answer: bool, place: Place | None) -> None:
        is_ours = question.free_symbols and threading.get_ident() == thread
        if place and is_ours and Decision(question, answer, place) not in decisions:
            decisions.append(Decision(question, answer, place))

    hooks: dict[str, Any] = {name: _comparison(getattr(number, name), kind, note) for name, kind in _RELATIONS.items()}
    hooks |= {name: _extremum(getattr(number, name), beats, note) for name, beats in _EXTREMA.items()}
    with patch.object(torch.SymBool, "__bool__", _truth(torch.SymBool.__bool__, note)), patch.multiple(number, **hooks):
        yield decisions


def decisions_of(ask: Callable[[], object]) -> list[Decision]:
    """Every question that `ask` has answered, whoever's code it is."""
    decisions: list[Decision] = []
    thread = threading.get_ident()

    def note(question: Expression, answer: bool, _: Place | None) -> None:
        if question.free_symbols and threading.get_ident() == thread:
            decisions.append(Decision(question, answer, None))

    with patch.object(torch.SymBool, "__bool__", _truth(torch.SymBool.__bool__, note)):
        ask()
    return decisions
