"""Compiles a file so that it marks the statements that run and the mutants that would have changed a value.

A tracer such as coverage.py's would double the time that the suite takes, and tell less.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator
from types import CodeType

from tools.mutation.effects import effects_in
from tools.mutation.mutants import Mutant, SourceFile, binds_a_name

RUNTIME = "_infection"
"""The name by which the code finds infection.py."""

_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_WATCHED_CALLS = {
    **dict.fromkeys(("swap min/max", "swap max/min"), "extreme"),
    **dict.fromkeys(("swap any/all", "swap all/any"), "quantifier"),
    **dict.fromkeys(("swap floor/ceil", "swap ceil/floor"), "rounding"),
}


def with_probes(source: SourceFile, marks: str | None) -> CodeType:
    """`marks` names the file's bytearray. Without one, only effects are counted. The source's tree is used up."""
    probes = _Probes(source, marks)
    return compile(ast.fix_missing_locations(probes.visit(source.tree)), source.path, "exec", dont_inherit=True)


class _Probes(ast.NodeTransformer):
    def __init__(self, source: SourceFile, marks: str | None) -> None:
        self._marks, self._effects = marks, effects_in(source.tree)
        self._numbers = source.numbers if marks else {}
        self._wrappers: dict[ast.AST, list[Callable[[ast.expr], ast.expr]]] = defaultdict(list)
        """The outermost first."""
        self._lent: set[ast.AST] = set()
        if marks:
            self._tests = set(_tests_in(source.tree))
            self._calls = {node.func: node for node in ast.walk(source.tree) if isinstance(node, ast.Call)}
            for mutant, number in source.marks.items():
                self._plan(mutant, number)

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        if isinstance(node, ast.stmt):
            return [*(ast.copy_location(probe, node) for probe in self._ahead_of(node)), node]
        probed = _call(_runtime("lent"), node) if node in self._lent else node
        if node in self._effects:
            probed = _after(_call(_runtime("note_effect")), probed)
        for wrap in reversed(self._wrappers.get(node, ())):
            probed = wrap(probed)
        return node if probed is node else ast.copy_location(probed, node)

    def _ahead_of(self, statement: ast.stmt) -> Iterator[ast.stmt]:
        if statement in self._numbers:
            marks, number = self._place(self._numbers[statement])
            yield ast.Assign([ast.Subscript(marks, number, ast.Store())], ast.Constant(1))
        if statement in self._effects:
            yield ast.AugAssign(_runtime("effects", ast.Store), ast.Add(), ast.Constant(1))

    def _plan(self, mutant: Mutant, number: int) -> None:
        old = mutant.old
        match mutant.kind:
            case "drop a guard" | "drop a filter":
                method = "fixed" if binds_a_name(old) else "dropped"
                self._watch(old, number, method, mutant.kind == "drop a filter")
            case "swap and/or" if old in self._tests and not binds_a_name(old):
                self._watch(old, number, "dropped", isinstance(old.op, ast.And))
            case "drop a term" if old in self._tests or mutant.term is not old.values[-1]:
                self._watch(mutant.term, number, "dropped", isinstance(old.op, ast.And))
            case "drop a term":
                self._wrappers[old.values[-2]].append(lambda node: _call(_runtime("before_last"), node))
                self._watch(mutant.term, number, "dropped_last")
            case "flip a comparison" if all(isinstance(each, _ORDERINGS) for each in old.ops):
                index = next(index for index, each in enumerate(old.ops) if each is not mutant.new.ops[index])
                self._stand_in([old.left] * (index == 0) + [old.comparators[index]], number)
            case "swap +/-":
                self._stand_in([old.left, old.right], number)
            case kind if kind in _WATCHED_CALLS and not binds_a_name(self._calls[old]):
                self._lent.update(_lent_in(self._calls[old]))
                self._wrappers[old].append(lambda node: _call(self._watcher(number, _WATCHED_CALLS[kind]), node))
            case _:
                mark = _method(ast.Name(self._marks, ast.Load()), "__setitem__")
                self._wrappers[old].append(lambda node: _after(_call(mark, *map(ast.Constant, (number, 1))), node))

    def _watch(self, expression: ast.expr, number: int, method: str, *truth: bool) -> None:
        def wrap(node: ast.expr) -> ast.expr:
            value = ast.IfExp(node, ast.Constant(True), ast.Constant(False)) if expression in self._tests else node
            return _call(self._watcher(number, method), value, *map(ast.Constant, truth))

        self._lent.update(_lent_in(expression))
        self._wrappers[expression].append(wrap)

    def _stand_in(self, operands: list[ast.expr], number: int) -> None:
        for operand in operands:
            self._wrappers[operand].append(lambda node: _call(_runtime("Operand"), *self._place(number), node))

    def _watcher(self, number: int, method: str) -> ast.expr:
        return _method(_call(_runtime("Watch"), *self._place(number)), method)

    def _place(self, number: int) -> tuple[ast.expr, ast.expr]:
        return ast.Name(self._marks, ast.Load()), ast.Constant(number)


def _tests_in(tree: ast.Module) -> Iterator[ast.expr]:
    """The expressions of which only the truth is used."""
    pending = []
    for node in ast.walk(tree):
        match node:
            case ast.If(test=test) | ast.While(test=test) | ast.IfExp(test=test) | ast.UnaryOp(ast.Not(), test):
                pending.append(test)
            case ast.Call(ast.Name("any" | "all"), [ast.GeneratorExp(elt=test)]):
                pending.append(test)
            case ast.comprehension(ifs=tests):
                pending += tests
    for test in pending:
        yield test
        pending += test.values if isinstance(test, ast.BoolOp) else []


def _lent_in(expression: ast.expr) -> Iterator[ast.expr]:
    """The variables that it may use up or add to."""
    for node in ast.walk(expression):
        match node:
            case ast.Call(func=ast.Name(id="isinstance" | "len")):
                parts = []
            case ast.Call():
                parts = [*node.args, *(keyword.value for keyword in node.keywords)]
            case ast.comprehension(iter=part) | ast.Starred(value=part) | ast.Subscript(value=part):
                parts = [part]
            case ast.Compare(ops=[ast.In() | ast.NotIn()]):
                parts = node.comparators
            case _:
                parts = []
        yield from (
            part for part in parts if isinstance(part, (ast.Name, ast.Attribute)) and type(part.ctx) is ast.Load
        )


def _runtime(name: str, context: type[ast.expr_context] = ast.Load) -> ast.expr:
    return ast.Attribute(ast.Name(RUNTIME, ast.Load()), name, context())


def _method(owner: ast.expr, name: str) -> ast.expr:
    return ast.Attribute(owner, name, ast.Load())


def _call(function: ast.expr, *arguments: ast.expr) -> ast.expr:
    return ast.Call(function, list(arguments), [])


def _after(probe: ast.expr, node: ast.expr) -> ast.expr:
    """The probe gives None."""
    return ast.BoolOp(ast.Or(), [probe, node])
