"""tensorc-opt, noting in the file `$TENSORC_TEST_PINS` which refusals in the source the comments of its input pin.

Two refusals may have the same words, so each reason carries the places that made it. Import this before any pass.
"""

import os
import sys
from itertools import islice

from tensorc.cli.expectations import DECLINE, Expectation
from tensorc.rewrite import observers
from tensorc.rewrite.patterns import Declined

_LEAST_OVERLAP = 8
"""How many characters of a reason the comment on an error or remark must spell to pin it."""

_quoted = {}
"""The reasons that have been put into longer texts."""

_pinned = {}


class Reason(str):
    places = ()

    def __format__(self, spec):
        _quoted[str.__str__(self)] = self
        return super().__format__(spec)


def _traced(text, caller):
    reason = Reason(text)
    inner = [text] if isinstance(text, Reason) else [each for each in _quoted.values() if each in text]
    reason.places = ((caller.f_code, caller.f_lasti), *(place for each in inner for place in each.places))
    return reason


def _pinned_by(expectation, message):
    if expectation.severity == DECLINE:
        return [message] if isinstance(message, Reason) else []
    start, end = expectation.pattern.search(message).span()
    reasons = [message] if isinstance(message, Reason) else _quoted.values()
    return [
        reason
        for reason in reasons
        if (at := message.find(reason)) >= 0 and min(end, at + len(reason)) - max(start, at) >= _LEAST_OVERLAP
    ]


def _install():
    make, report, is_met_by = Declined.__init__, observers.report_decline, Expectation.is_met_by

    def make_traced(self, reason, *arguments, **keywords):
        make(self, _traced(reason, sys._getframe(1)), *arguments, **keywords)

    def report_traced(op, rewrite, reason, **keywords):
        report(op, rewrite, _traced(reason, sys._getframe(1)), **keywords)

    def pin_if_met(self, found):
        if is_met := is_met_by(self, found):
            _pinned.update((place, None) for reason in _pinned_by(self, found.message) for place in reason.places)
        return is_met

    Declined.__init__, observers.report_decline, Expectation.is_met_by = make_traced, report_traced, pin_if_met


def _spell(code, offset):
    line, _, column, _ = next(islice(code.co_positions(), offset // 2, None))
    return f"{os.path.realpath(code.co_filename)}:{line}:{column}\n"


_install()

from tensorc.cli import opt  # noqa: E402


def main():
    status = opt.main()
    if _pinned:
        # One write to a file that is opened for appending stays whole among those of other processes.
        with open(os.environ["TENSORC_TEST_PINS"], "ab", buffering=0) as pins:
            pins.write("".join(_spell(*place) for place in _pinned).encode())
    return status


if __name__ == "__main__":
    sys.exit(main())
