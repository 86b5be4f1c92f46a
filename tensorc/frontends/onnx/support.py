"""Which ops are imported, and in which versions."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from onnx import defs

from tensorc.frontends.onnx import ops  # noqa: F401
from tensorc.frontends.onnx.registry import HANDLERS, NEWEST_OPSET, is_followed
from tensorc.frontends.onnx.schemas import has_definition

OLDEST_LISTED = 7
"""Older versions of most ops work too, but published models don't have them."""


class OpSupport(NamedTuple):
    domain: str
    name: str
    versions: tuple[int, ...]
    """The opsets in which the op's definition changed, of those that are imported."""
    by_definition: tuple[int, ...]
    """Those of them that are built from ONNX's definition of the op by simpler ones."""


def support_by_op() -> list[OpSupport]:
    """For every op that ONNX or tensorc knows, by domain and name."""
    history: defaultdict[tuple[str, str], dict[int, bool]] = defaultdict(dict)
    for schema in defs.get_all_schemas_with_history():
        if schema.since_version <= NEWEST_OPSET:
            history[schema.domain, schema.name][schema.since_version] = has_definition(schema)
    found = []
    for domain, name in sorted({*history, *HANDLERS}):
        defined = history.get((domain, name), {1: False})
        first = 0 if domain else max((version for version in defined if version <= OLDEST_LISTED), default=0)
        handled = {version for version in defined if (domain, name) in HANDLERS and is_followed(domain, version)}
        versions = sorted(
            version for version in defined if version >= first and (version in handled or defined[version])
        )
        found.append(OpSupport(domain, name, tuple(versions), tuple(each for each in versions if each not in handled)))
    return found
