"""Finds the lines of a lit test that look like checks, but that lit or filecheck would skip without a word."""

import re
from collections.abc import Iterator

from tensorc.check_lines import run_lines as reading
from tensorc.cli.declines import applies
from tensorc.ir.diagnostics import Source

_SUFFIX = re.compile(r"(-(NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-[1-9]\d*))?(\{LITERAL\})?")
_LIT_KEYWORDS = {"RUN", "COM", "REQUIRES", "UNSUPPORTED", "XFAIL", "DEFINE", "REDEFINE"}
_FIRST_WORD = re.compile(r"(?://|^\s*#|^)\s*([A-Za-z][\w-]*(?:\{LITERAL\})?)(\s*:)?")
_FILECHECK_FLAGS = {
    "allow-empty",
    "check-prefix",
    "check-prefixes",
    "dump-input",
    "input-file",
    "match-full-lines",
    "strict-whitespace",
}

Command = list[str]


def run_lines(text: str) -> list[str]:
    return [" ".join(line.split()) for _, line in reading.run_lines(Source(text, "test"))]


def _pipelines(text: str) -> list[list[Command]]:
    return [each for found in reading.run_lines(Source(text, "test")) for each in reading.pipelines_of(*found)]


def _prefixes(command: Command) -> list[str]:
    listed = re.findall(r"-check-prefix(?:es)?[= ](\S+)", " ".join(command))
    return [prefix for names in listed for prefix in names.split(",")] or ["CHECK"]


def _command_faults(pipelines: list[list[Command]]) -> Iterator[str]:
    for position, pipeline in enumerate(pipelines):
        for command in pipeline:
            if command[:1] == ["filecheck"]:
                flags = [word.lstrip("-").partition("=")[0] for word in command if re.match(r"--?[a-z]", word)]
                yield from (f"filecheck ignores or lacks --{flag}" for flag in flags if flag not in _FILECHECK_FLAGS)
                if flags.count("check-prefixes") > 1:
                    yield "filecheck keeps only the last --check-prefixes"
            elif command[:1] == ["not"] and any(word.startswith(("tensorc-", "%python")) for word in command):
                later = [word for rest in pipelines[position + 1 :] for other in rest for word in other]
                is_piped = pipeline[-1][0] in ("filecheck", "grep") and "--allow-empty" not in pipeline[-1]
                saved = re.search(r"2> ?([^&\s]\S*)", " ".join(command))
                if not is_piped and not (saved and any(word.endswith(saved[1]) for word in later)):
                    yield "`not` also passes on a traceback, so check the message: 2>&1 | filecheck"


def _line_fault(line: str, groups: list[list[str]], used: set[str]) -> str | None:
    declared = {prefix for group in groups for prefix in group}
    for found in _FIRST_WORD.finditer(line):
        word, colon = found.groups()
        if word in _LIT_KEYWORDS:
            return None if colon == ":" else f"{word} needs a colon right after it"
        prefix = next((p for p in declared if word.startswith(p) and _SUFFIX.fullmatch(word, len(p))), None)
        if prefix is not None:
            if colon != ":":
                return f"{word} needs a colon right after it"
            used.add(prefix)
            return _pattern_fault(line, [group for group in groups if prefix in group])
        stem = re.split(r"[-_]", word)[0]
        if stem in declared | {"CHECK"} or (colon and len(word) > 1 and (word.isupper() or stem.upper() == "CHECK")):
            return f"{word} is not a declared prefix with a known suffix"
    return None


def _pattern_fault(line: str, groups: list[list[str]]) -> str | None:
    if any(re.search(f"(RUN|COM).*{re.escape(prefix)}", line) for group in groups for prefix in group):
        return "filecheck skips a line with RUN or COM before a prefix, even inside a longer word"
    if re.search(r"\bRUN:", line):
        return "lit takes this line for a command; rename what is called RUN"
    if "{LITERAL}" not in line and re.search(r"\[\[(@LINE|#(?! @LINE))", line):
        return "filecheck lacks numeric variables; the one form that works is [[# @LINE + 1]]"
    return None


def _decline_faults(text: str, verifies_declines: bool) -> Iterator[str]:
    commands = [line.partition("| filecheck")[0] for line in run_lines(text) if "tensorc-opt" in line]
    if "expected-decline" in text and not (verifies_declines or any("-verify-declines" in each for each in commands)):
        yield "no RUN line has --verify-declines, so the expected-decline comments go unchecked"
    for condition in re.findall(r"expected-decline.*\}\}(.+)", text):
        if not any(applies(condition.strip(), command) for command in commands):
            yield f"an expected-decline holds `{condition.strip()}`, which no RUN line meets"


def find_faults(text: str, *, verifies_declines: bool = False) -> list[str]:
    """`verifies_declines` says that lit adds that flag to each tensorc-opt."""
    pipelines = _pipelines(text)
    groups = [_prefixes(command) for pipeline in pipelines for command in pipeline if command[:1] == ["filecheck"]]
    faults, used = list(_command_faults(pipelines)), set[str]()
    for number, line in enumerate(text.splitlines(), 1):
        if fault := _line_fault(line, groups, used):
            faults.append(f"line {number}: {fault}")
    faults += [f"the prefix {prefix} is never used" for prefix in sorted({p for group in groups for p in group} - used)]
    if re.search(r"// *expected-(?!decline)\w+", text) and not any(
        "-verify-diagnostics" in line for line in run_lines(text)
    ):
        faults.append("no RUN line has --verify-diagnostics, so the expected-* comments go unchecked")
    return [*faults, *_decline_faults(text, verifies_declines)]
