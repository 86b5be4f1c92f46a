"""The text of an LLVM module, in parts, so that several can be read as one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from tensorc.target.cpu import CPU
from tensorc.target.named import NAMED_CPUS


@dataclass
class Listing:
    definitions: list[str] = field(default_factory=list)
    declarations: dict[str, str] = field(default_factory=dict)
    """Those of intrinsics, and of what the process supplies, by name."""
    imports: dict[str, str] = field(default_factory=dict)
    """The declarations of what the program's other listings define."""
    kernels: list[Listing] = field(default_factory=list)
    """The code for a GPU that this code launches. The definitions hold it as data."""

    @staticmethod
    def joined(listings: Sequence[Listing]) -> Listing:
        """All those of a program as one."""
        declarations = {name: text for listing in listings for name, text in listing.declarations.items()}
        return Listing([text for listing in listings for text in listing.definitions], declarations)

    def text(self, cpu: CPU) -> str:
        known = NAMED_CPUS.get(cpu.name)
        tuning = cpu.name if known and known.is_x86 == cpu.is_x86 else "generic"
        features = ",".join(f"+{name}" for name in sorted(cpu.features))
        parts = [
            f'target triple = "{cpu.triple}"',
            *self.definitions,
            "\n".join([*self.imports.values(), *self.declarations.values()]),
            f'attributes #0 = {{ nounwind "target-features"="{features}" "tune-cpu"="{tuning}" }}\n',
        ]
        return "\n\n".join(parts)
