"""Lists the mutants that survive without a trial, as what a new case would have to do."""

import ast
from collections import Counter, defaultdict
from collections.abc import Iterator

from tools.mutation.mutants import Mutant, SourceFile
from tools.mutation.reach import Reach
from tools.mutation.verdicts import Verdict

_WIDTH = 110
_NEEDS = {
    "drop a guard": "never true",
    "drop a filter": "never rejects",
    "swap +/-": "only of zero",
    **dict.fromkeys(("swap min/max", "swap max/min"), "only of equals"),
    **dict.fromkeys(("swap any/all", "swap all/any"), "any and all agree"),
    **dict.fromkeys(("swap floor/ceil", "swap ceil/floor"), "only of whole numbers"),
}


def print_holes(mutants: list[Mutant], reach: Reach) -> int:
    """Gives their number."""
    totals = Counter(mutant.source for mutant in mutants)
    holes: dict[SourceFile, dict[Mutant, Verdict]] = defaultdict(dict)
    for mutant in mutants:
        if verdict := reach.sure_verdict(mutant):
            holes[mutant.source][mutant] = verdict
    for source, verdicts in holes.items():
        print(source.name, *_File(source, verdicts, reach).lines(), "", sep="\n")
    rows = [(Counter(verdicts.values()), totals[source], source.name) for source, verdicts in holes.items()]
    everything = sum((counts for counts, _, _ in rows), Counter())
    print("unreached uninfected mutants")
    for counts, total, name in [*rows, (everything, len(mutants), "in all")]:
        print(f"{counts[Verdict.UNREACHED]:9} {counts[Verdict.UNINFECTED]:10} {total:7}  {name}")
    return everything.total()


class _File:
    def __init__(self, source: SourceFile, verdicts: dict[Mutant, Verdict], reach: Reach) -> None:
        self._source, self._verdicts, self._reach = source, verdicts, reach
        self._parents = {child: node for node in ast.walk(source.tree) for child in ast.iter_child_nodes(node)}
        self._guards = {each.old for each in verdicts if each.kind == "drop a guard"}

    def lines(self) -> Iterator[str]:
        functions: dict[str, dict[tuple[int, str], int]] = defaultdict(Counter)
        places: dict[ast.AST, tuple[int, str]] = {}
        for mutant, verdict in self._verdicts.items():
            function = self._source.function_of.get(mutant.statement)
            node, need = self._unreached(mutant) if verdict is Verdict.UNREACHED else self._uninfected(mutant)
            if need is None:
                around = (places[each] for each in self._outward(node) if each in places)
                place = next(around, (node.lineno, f"never evaluated: {_shown(self._with_context(node))}"))
            else:
                place = node.lineno, need
            places.setdefault(node, place)
            functions[self._source.names.get(function, "(module)")][place] += 1
        for name, counts in functions.items():
            yield f"  {name}"
            yield from (f"    {line}: {need}{f'  [{n}]' * (n > 1)}" for (line, need), n in sorted(counts.items()))

    def _unreached(self, mutant: Mutant) -> tuple[ast.AST, str]:
        """The place is where the code that never runs begins."""
        numbers = self._source.numbers
        if mutant.statement not in numbers:
            return mutant.top, f"never used: {_shown(mutant.top)}"
        *_, outermost = (each for each in self._outward(mutant.statement) if self._is_dead(each))
        parent = self._parents[outermost]
        block = next(value for _, value in ast.iter_fields(parent) if isinstance(value, list) and outermost in value)
        first = next(filter(self._is_dead, block))
        if isinstance(parent, ast.FunctionDef) and first is next(each for each in block if each in numbers):
            return parent, f"never called: {parent.name}"
        if isinstance(parent, ast.If) and first is parent.body[0]:
            return parent.test, f"never true: {_shown(parent.test)}"
        return first, f"never reached: {_shown(first)}"

    def _uninfected(self, mutant: Mutant) -> tuple[ast.AST, str | None]:
        """No need is given where that of a place around it says it all."""
        old = mutant.old
        is_implied = old in self._guards and isinstance(getattr(old, "op", None), ast.Or)
        if mutant.kind in _NEEDS:
            node = self._parents[old] if mutant.kind.startswith("swap") and not isinstance(old, ast.BinOp) else old
            return node, f"{_NEEDS[mutant.kind]}: {_shown(node)}"
        if mutant.kind == "drop a term" and not is_implied:
            return mutant.term, f"never decides: {_shown(mutant.term)}"
        if mutant.kind == "swap and/or" and not is_implied:
            return old, f"terms never differ: {_shown(old)}"
        if mutant.kind == "flip a comparison" and isinstance(old.ops[0], (ast.Lt, ast.LtE, ast.Gt, ast.GtE)):
            index = next(index for index, each in enumerate(old.ops) if each is not mutant.new.ops[index])
            left, right = [old.left, *old.comparators][index : index + 2]
            return right, f"never equal: {_shown(ast.Compare(left, [old.ops[index]], [right]))}"
        return old, None

    def _is_dead(self, node: ast.AST) -> bool:
        return node in self._source.numbers and not self._reach.has_run(self._source, node)

    def _outward(self, node: ast.AST | None) -> Iterator[ast.AST]:
        while node is not None:
            yield node
            node = self._parents.get(node)

    def _with_context(self, node: ast.AST) -> ast.AST:
        return next(each for each in self._outward(node) if not isinstance(each, (ast.Constant, ast.UnaryOp)))


def _shown(node: ast.AST) -> str:
    text = ast.unparse(node).partition("\n")[0]
    return text if len(text) <= _WIDTH else f"{text[: _WIDTH - 3]}..."
