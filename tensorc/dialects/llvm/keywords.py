"""The words that stand before the name of a function or a global."""

from __future__ import annotations

from tensorc.ir import kinds
from tensorc.ir.attributes import OpaqueAttr

LINKAGES = (
    *("private", "internal", "available_externally", "linkonce", "weak", "common", "appending", "extern_weak"),
    *("linkonce_odr", "weak_odr", "external"),
)
LINKAGE = kinds.enum(*LINKAGES, mnemonic="llvm.linkage")
VISIBILITY = kinds.enum("default", "hidden", "protected")
UNNAMED_ADDRESS = kinds.enum("none", "local_unnamed_addr", "unnamed_addr")
CONVENTION = kinds.AttrKind[str](
    "a calling convention",
    lambda attribute: kinds.expect(attribute, OpaqueAttr).body or "ccc",
    lambda word: OpaqueAttr("llvm.cconv", word),
)
