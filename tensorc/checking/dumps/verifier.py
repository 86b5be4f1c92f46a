"""Walks through the dumps of a log, and compares each function in one with its last form that was checked."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import NamedTuple

from tensorc.checking.dumps.context import Ambiguous, Context, Function, Update
from tensorc.checking.dumps.forms import Form, form_of
from tensorc.checking.dumps.lineage import Incomparable, Lineage, MeaningChanged, TooSlow, Version
from tensorc.checking.dumps.logs import Dump
from tensorc.checking.dumps.mending import first_right_again
from tensorc.checking.dumps.outline import Container, CutOff, Unit, aliases_in, outlines, resources_in
from tensorc.checking.dumps.reach import FINAL_CODE, HOST_CODE, why_out_of_scope
from tensorc.checking.dumps.suspects import History, Suspect
from tensorc.checking.dumps.workloads import Workload, workload_of
from tensorc.checking.outcomes import summary
from tensorc.checking.vscales import TRIED_VSCALES
from tensorc.ir.diagnostics import DiagnosticError, Error, Location, Source

_FIRST = "it is the first dump of the function; --mlir-print-ir-before-all also shows what the first pass got"
_AMBIGUOUS = "several ops have its name; --mlir-print-ir-module-scope shows which one it is"
_CUT_OFF = "the dump is cut off, or mixed with other output"
_FAILED = "the pass failed, so the IR may be half done"
_TRUSTED = "the pass is trusted"


class Verdict(Enum):
    RAN = "it ran, and agreed with the last form that was checked"
    UNCHANGED = "its text, and that of all it uses, is that of a form that ran"
    SKIPPED = "it couldn't be compared"
    OUT_OF_SCOPE = "it is below what the interpreter runs"


class Entry(NamedTuple):
    """One function in one dump."""

    dump: Dump
    function: str
    """Empty where the dump couldn't be cut into functions."""
    verdict: Verdict
    reason: str = ""
    location: Location | None = None
    """What the reason is about, if that isn't the whole dump."""


class Culprit(NamedTuple):
    change: MeaningChanged
    suspects: list[Suspect]
    """The passes that touched the function between the two forms, in order."""
    pipeline: str
    """Runs those."""
    mender: Dump | None
    """A later dump from which on the function is right again."""


@dataclass(frozen=True)
class Settings:
    seed: int
    steps: float
    functions: Sequence[str] = ()
    """If there are any, only functions with one of these in their name are checked."""
    trusted: Collection[str] = ()
    """Passes that are meant to change the meaning."""
    vscales: Sequence[int] = TRIED_VSCALES
    """The counts are those at the first. Functions with scalable vectors are also compared at the others."""


@dataclass
class _Track:
    """What is known of one function."""

    lineage: Lineage | None = None
    key: frozenset[str] = frozenset()
    """That of the form that was seen last."""
    skip: Entry | None = None
    """Why that form wasn't compared, if it can't run."""
    slow_forms: int = 0
    """How many in a row were too slow, or weren't tried for that."""
    workload: Workload = field(default_factory=dict)
    pending: tuple[Form, int] | None = None
    """A form to start from, which has run only as a part of its callers."""


class DumpVerifier:
    def __init__(self, dumps: Sequence[Dump], settings: Settings) -> None:
        self._dumps, self._settings = dumps, settings
        self.entries: list[Entry] = []
        self._history = History(dumps)
        self._aliases = aliases_in(dumps[0].log.text[: dumps[0].start]) if dumps else {}
        self._context = Context()
        self._tracks: dict[tuple[str, ...], _Track] = {}
        self._resources: dict[str, str] = {}
        self._scalable: dict[str, None] = {}
        """The names of the functions that have had scalable vectors."""
        self._waiting: list[int] = []
        """Banners that another thread's came right after, and whose ops are still to come."""

    def first_culprit(self) -> Culprit | None:
        culprit = self._culprit_at_first_vscale()
        for vscale in self._settings.vscales[1:] if self._scalable else ():
            settings = replace(self._settings, functions=list(self._scalable), vscales=[vscale])
            if culprit is None and (culprit := DumpVerifier(self._dumps, settings).first_culprit()):
                culprit.change.difference = f"at a vscale of {vscale}, {culprit.change.difference}"
        return culprit

    def _culprit_at_first_vscale(self) -> Culprit | None:
        position = 0
        try:
            for position, dump in enumerate(self._dumps):
                if dump.starts_input:
                    self._finish_all()
                    self._context, self._resources = Context(), {}
                self._take(position, dump)
            self._finish_all()
        except MeaningChanged as change:
            suspects = self._suspects(change.before, change.after)
            pipeline = self._history.pipeline(suspects, _nest(change.before.form.function))
            mended = first_right_again(change, self._later_versions(change.after, position))
            return Culprit(change, suspects, pipeline, self._dumps[mended.position] if mended else None)
        return None

    def _later_versions(self, wrong: Version, reached: int) -> list[Version]:
        """The other forms that the function takes in the rest of the log. None of them has run."""
        versions = [wrong]
        for position in range(max(reached, wrong.position + 1), len(self._dumps)):
            dump = self._dumps[position]
            if dump.starts_input:
                break
            with suppress(CutOff, Ambiguous):
                for op in outlines(_body_of(dump), self._aliases, 1):
                    for function in self._context.update(op).functions:
                        if function.identity == wrong.form.function.identity and not function.scope.is_host:
                            form = form_of(function, self._resources, self._settings.vscales[0])
                            if why_out_of_scope(form.units):
                                return versions[1:]
                            if form.key != versions[-1].form.key:
                                versions.append(Version(form, position, wrong.steps, wrong.workload))
        return versions[1:]

    def _suspects(self, before: Version, after: Version) -> list[Suspect]:
        names = {unit.name for version in (before, after) for unit in version.form.units}
        return self._history.suspects(names, before.position, after.position)

    def _take(self, position: int, dump: Dump) -> None:
        body = _body_of(dump)
        if not body.text.strip() and position + 1 < len(self._dumps):
            self._waiting.append(position)
            return
        banners, ops = [*self._waiting, position], []
        try:
            for op in outlines(body, self._aliases, len(banners)):
                ops.append(op)
        except CutOff:
            self._skip_whole(position, _CUT_OFF)
        del self._waiting[: max(len(ops) - 1, 0)]
        self._resources.update(resources_in(body.text))
        for op in ops:
            if dump.has_failed:
                self._skip_whole(position, _FAILED)
            else:
                self._take_op(op, position, banners)

    def _skip_whole(self, position: int, reason: str) -> None:
        self._history.record_unseen(position)
        self.entries.append(Entry(self._dumps[position], "", Verdict.SKIPPED, reason))

    def _take_op(self, op: Unit | Container, position: int, banners: Sequence[int]) -> None:
        dump = self._dumps[position]
        if isinstance(op, Unit) and not op.is_function and (reason := why_out_of_scope([op])):
            self.entries.append(Entry(dump, "", Verdict.OUT_OF_SCOPE, reason))
            return
        try:
            update = self._context.update(op)
        except Ambiguous:
            self._skip_whole(position, _AMBIGUOUS)
            return
        functions = [each for each in update.functions if _is_under(each, dump.anchor)]
        self._history.record(banners, update.changed, [each.unit.name for each in functions])
        self._history.record_nest(banners, _anchor_nest(op, update, dump.anchor))
        self._follow_renames(update)
        is_alone = isinstance(op, Unit) or (dump.anchor is not None and dump.anchor[0].endswith(".func"))
        called = set() if is_alone else _called_names(update)
        for function in functions:
            if not self._settings.functions or any(part in function.unit.name for part in self._settings.functions):
                self._take_function(function, position, function.unit.is_private and function.unit.name in called)

    def _follow_renames(self, update: Update) -> None:
        """A function that is new takes over from one that is gone, with the same name or in the same executable."""
        present = {function.identity for function in update.functions}
        gone = [each for each in update.replaced if each.identity not in present and each.identity in self._tracks]
        new = [each for each in update.functions if each.identity not in self._tracks] if gone else []
        for same in (lambda function: function.unit.name, _executable_name):
            older: dict[str | None, list[Function]] = {}
            for function in gone:
                older.setdefault(same(function), []).append(function)
            for function in new:
                match = older.get(same(function), []) if same(function) else []
                if len(match) == 1 and match[0].identity in self._tracks and function.identity not in self._tracks:
                    self._tracks[function.identity] = self._tracks.pop(match[0].identity)
        for function in gone:
            self._finish(function.identity)

    def _take_function(self, function: Function, position: int, has_callers: bool) -> None:
        dump, name = self._dumps[position], function.unit.name
        form = None if function.scope.is_host else form_of(function, self._resources, self._settings.vscales[0])
        if reason := (why_out_of_scope(form.units) if form else HOST_CODE):
            self._finish(function.identity, is_final=reason == FINAL_CODE)
            self.entries.append(Entry(dump, name, Verdict.OUT_OF_SCOPE, reason))
            return
        assert form is not None
        track = self._tracks.setdefault(function.identity, _Track())
        if has_callers:
            # A pass that sees all the callers may change what a private function means, so those judge it.
            if form.key != track.key:
                self._finish(function.identity)
                self._tracks[function.identity] = _Track(key=form.key, pending=(form, position))
            return
        if form.key == track.key and not track.pending:
            entry = track.skip._replace(dump=dump) if track.skip else Entry(dump, name, Verdict.UNCHANGED)
        else:
            track.key = form.key
            if form.is_scalable:
                self._scalable[name] = None
            entry = self._check(track, Version(form, position, self._settings.steps, track.workload))
        if entry.verdict is not Verdict.SKIPPED:
            self._history.clear(name, position)
        if dump.is_after or entry.reason != _FIRST:
            self.entries.append(entry)

    def _check(self, track: _Track, version: Version) -> Entry:
        dump, name = self._dumps[version.position], version.form.name
        # Lowering seldom makes a function quicker, so after one form that was too slow, fewer and fewer are tried.
        if track.skip and track.slow_forms & (track.slow_forms - 1) and track.slow_forms > 2:
            track.slow_forms += 1
            return track.skip._replace(dump=dump)
        try:
            verdict, reason = self._advance(track, version)
        except Error as error:
            place = error.diagnostics[0].location if isinstance(error, DiagnosticError) else None
            track.slow_forms = track.slow_forms + 1 if isinstance(error, TooSlow) else 0
            track.skip = Entry(dump, name, Verdict.SKIPPED, summary(error), place)
            return track.skip
        track.skip, track.slow_forms = None, 0
        track.workload = {**track.workload, **workload_of(track.lineage.last.function)} if track.lineage else {}
        return Entry(dump, name, verdict, reason)

    def _advance(self, track: _Track, version: Version) -> tuple[Verdict, str]:
        pending, track.pending = track.pending, None
        if pending:
            track.lineage = Lineage(Version(*pending, version.steps), self._settings.seed)
        if track.lineage is None:
            track.lineage = Lineage(version, self._settings.seed)
            return Verdict.SKIPPED, _FIRST if track.skip is None else "no earlier form of the function could run"
        if track.lineage.last.form.key == version.form.key:
            return Verdict.UNCHANGED, ""
        try:
            suspects = self._suspects(track.lineage.last, version) if self._settings.trusted else []
            if any(suspect.dump.pass_name in self._settings.trusted for suspect in suspects):
                raise Incomparable(_TRUSTED)
            older, track.lineage = track.lineage, track.lineage.advanced(version)
            if older is not track.lineage:
                self._note_unfinished(older)
        except Incomparable as reason:
            self._finish_lineage(track)
            track.lineage = Lineage(version.afresh(), self._settings.seed)
            return Verdict.SKIPPED, str(reason)
        return Verdict.RAN, ""

    def _finish(self, identity: tuple[str, ...], *, is_final: bool = False) -> None:
        if track := self._tracks.pop(identity, None):
            # A form that was skipped may have mended a race.
            self._finish_lineage(track, is_final=is_final and track.skip is None)

    def _finish_lineage(self, track: _Track, *, is_final: bool = False) -> None:
        lineage, track.lineage = track.lineage, None
        if lineage is None:
            return
        try:
            lineage.finish(is_final=is_final)
        except Error as error:
            self._skip_in_part(lineage.last, error)
        self._note_unfinished(lineage)

    def _note_unfinished(self, lineage: Lineage) -> None:
        if unfinished := lineage.first_unfinished():
            self._skip_in_part(*unfinished)

    def _skip_in_part(self, version: Version, error: Error) -> None:
        self._skip(version, f"on some of its inputs, {summary(error)}")

    def _skip(self, version: Version, reason: str) -> None:
        self.entries.append(Entry(self._dumps[version.position], version.form.name, Verdict.SKIPPED, reason))

    def _finish_all(self) -> None:
        for identity, track in list(self._tracks.items()):
            lineage = track.lineage
            self._finish(identity)
            if lineage and (race := lineage.last.runs[0].outcome.thread_race):
                reason = f"the log ends where its threads race, which a later pass may mend: {summary(race)}"
                self._skip(lineage.last, reason)


def _body_of(dump: Dump) -> Source:
    return Source(dump.body, dump.log.name, dump.location.line + 1)


def _is_under(function: Function, anchor: tuple[str, str] | None) -> bool:
    shells: list[Unit | Container] = [function.unit, *(scope.shell for scope in function.scope.path)]
    return anchor is None or any((shell.kind, shell.name) == anchor for shell in shells)


def _nest(function: Function) -> list[str]:
    return [*function.scope.nest, function.unit.kind]


def _anchor_nest(op: Unit | Container, update: Update, anchor: tuple[str, str] | None) -> list[str]:
    """The kinds of the op that the pass ran on, and of those around it."""
    for scope in update.scope.walk() if anchor else ():
        if (scope.shell.kind, scope.shell.name) == anchor:
            return scope.nest
        if anchor and isinstance(unit := scope.symbols.get(anchor[1]), Unit) and unit.kind == anchor[0]:
            return [*scope.nest, unit.kind]
    return [*update.scope.nest, op.kind] if isinstance(op, Unit) else update.scope.nest


def _called_names(update: Update) -> set[str]:
    units = (unit for scope in update.scope.walk() for unit in scope.units() if not unit.kind.endswith(".export"))
    return {name for unit in units for name in unit.references}


def _executable_name(function: Function) -> str | None:
    executable = function.scope.executable
    return executable.shell.name if executable else None
