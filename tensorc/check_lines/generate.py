"""Decides which prefix checks which output, and puts the checks into the test.

Where several RUN lines share a prefix and print the same function, the shared prefix checks it once. Elsewhere each
line's own prefix does.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from tensorc.check_lines.layout import Layout
from tensorc.check_lines.patterns import Directive, Section, Style, sections_of
from tensorc.check_lines.run_lines import Check, left_alone
from tensorc.ir.diagnostics import Diagnostic, Error, error_at

_LONGEST_SUFFIX = len("-LABEL")


def with_checks(text: str, checks: Sequence[Check], warn: Callable[[Diagnostic], None]) -> str:
    """`text` with new lines for every prefix whose output is known. All else in it stays."""
    families = []
    for family in _families(checks):
        if unknown := [check for check in family if check.output is None]:
            warn(left_alone(unknown[0]._replace(prefixes=tuple(_prefixes_of(family)))))
        else:
            families.append(family)
    if not families:
        raise Error(
            "no RUN line pipes the IR that tensorc-opt prints into `filecheck %s`, so there is nothing to write"
        )
    layout = Layout(text, [prefix for family in families for prefix in _prefixes_of(family)])
    for family in families:
        used = _write_family(layout, family)
        for check in family:
            for prefix in [prefix for prefix in check.prefixes if prefix not in used]:
                warn(Diagnostic(check.location, f"no check needs the prefix {prefix}; remove it here", "warning"))
                used.add(prefix)
    return layout.text()


def _families(checks: Sequence[Check]) -> list[list[Check]]:
    """The checks, grouped so that no two groups have a prefix in common."""
    families: list[list[Check]] = []
    for check in checks:
        related = [family for family in families if set(check.prefixes) & set(_prefixes_of(family))]
        families = [family for family in families if family not in related]
        families.append([*(other for family in related for other in family), check])
    return sorted(families, key=lambda family: family[0].location.offset)


def _prefixes_of(family: Sequence[Check]) -> list[str]:
    return list(dict.fromkeys(prefix for check in family for prefix in check.prefixes))


def _write_family(layout: Layout, family: Sequence[Check]) -> set[str]:
    """Gives the prefixes that got lines."""
    prefixes, used = _prefixes_of(family), set()
    full_lines = any(check.full_lines for check in family)
    style = Style(
        full_lines,
        exact_whitespace=full_lines and any(check.strict_whitespace for check in family),
        lower_case=any(re.search("RUN|COM", prefix) for prefix in prefixes),
    )
    chunks, parts = layout.chunks(family[0].input_marker), [_parts(check) for check in family]
    if all(len(each) == len(chunks) for each in parts):
        outputs = [[[each[index]] for each in parts] for index in range(len(chunks))]
    else:
        chunks, outputs = layout.chunks(None), [parts]
    width = max(map(len, prefixes)) + _LONGEST_SUFFIX
    for chunk, modules in zip(chunks, outputs, strict=True):
        functions = layout.functions(chunk)
        names = {symbol: arguments for symbol, (arguments, _) in functions.items()}
        rows = _aligned([[part for text in texts for part in sections_of(text, names, style)] for texts in modules])
        ends = {symbol: end for symbol, (_, end) in functions.items()}
        places = _positions([row[0].symbol for row in rows], layout.old_positions(chunk, prefixes), ends)
        for row, position in zip(rows, places, strict=True):
            for prefix, directives in _assigned(family, row):
                used.update([prefix] if directives else [])
                gap = "" if style.exact_whitespace else " "
                lines = (f"// {prefix + suffix:>{width}}:{gap}{pattern}" for suffix, pattern in directives)
                layout.add(layout.end_of(chunk) if position is None else position, lines)
    return used


def _parts(check: Check) -> list[str]:
    assert check.output is not None
    if not (check.input_marker and check.output_marker):
        return [check.output]
    return re.split(rf"^{re.escape(check.output_marker)}$", check.output, flags=re.MULTILINE)


def _aligned(outputs: list[list[Section]]) -> list[Sequence[Section]]:
    """For each function, its section in every output. Outputs with different functions are compared as wholes."""
    if len({tuple(section.symbol for section in sections) for sections in outputs}) == 1:
        return list(zip(*outputs, strict=True))
    return [[Section(None, [line for section in sections for line in section.directives]) for sections in outputs]]


def _positions(
    symbols: Sequence[str | None], old: Mapping[str | None, int], ends: Mapping[str, int]
) -> Sequence[int | None]:
    """Checks go where they were, or else after their function. They must stand in the order of the output."""
    wished = [old.get(symbol, ends.get(symbol)) if symbol else None for symbol in symbols]
    position = next((each for each in wished if each is not None), old.get(None))
    if position is None:
        return wished
    positions = []
    for each in wished:
        position = max(position, each or 0)
        positions.append(position)
    return positions


def _assigned(family: Sequence[Check], row: Sequence[Section]) -> Iterator[tuple[str, list[Directive]]]:
    """Prefixes such that every check has just one of them, each with what all of its checks print."""
    users = {p: [i for i, check in enumerate(family) if p in check.prefixes] for p in _prefixes_of(family)}
    waiting = set(range(len(family)))
    for prefix, indices in sorted(users.items(), key=lambda item: -len(item[1])):
        if waiting.issuperset(indices) and all(row[index] == row[indices[0]] for index in indices):
            waiting.difference_update(indices)
            yield prefix, row[indices[0]].directives
    for index in sorted(waiting):
        if row[index].directives:
            check, what = family[index], row[index].symbol or "IR"
            raise error_at(
                check.location,
                f"this RUN line prints another {what} than the others with {', '.join(check.prefixes)};"
                " give it a prefix of its own with --check-prefixes",
            )
