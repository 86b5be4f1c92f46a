"""The `hal.executable.target` attribute, through which the IR says what CPU it is compiled for."""

from __future__ import annotations

from functools import lru_cache
from typing import TypeVar

from tensorc.ir.attributes import DictAttr, OpaqueAttr, spell
from tensorc.ir.diagnostics import DiagnosticError, Error, Source
from tensorc.ir.operation import Op
from tensorc.syntax.attribute_parser import AttributeParser
from tensorc.target.cpu import BASELINE, CPU
from tensorc.target.features import usable_features
from tensorc.target.named import NAMED_CPUS, find_cpu

T = TypeVar("T")

TARGET_KEY = "hal.executable.target"


def record_target(root: Op, cpu: CPU) -> None:
    """Makes `cpu` the target of `root` and of all that it holds."""
    for op in root.walk():
        op.attributes.pop(TARGET_KEY, None)
    settings = {
        "cpu": cpu.name,
        "cpu_features": ",".join(f"+{name}" for name in sorted(cpu.features)),
        "l1_cache_size": cpu.l1_bytes,
        "l2_cache_size": cpu.l2_bytes,
        "native_vector_size": cpu.vector_bytes,
        "target_triple": cpu.triple,
    }
    format = "embedded-elf-x86_64" if cpu.is_x86 else "embedded-elf-arm_64"
    root.attributes[TARGET_KEY] = OpaqueAttr(TARGET_KEY, f'"llvm-cpu", "{format}", {spell(DictAttr(settings))}')


def target_of(op: Op) -> CPU:
    """The CPU that is recorded on `op` or nearest around it, or else the baseline."""
    holder: Op | None = op
    while holder is not None and TARGET_KEY not in holder.attributes:
        holder = holder.parent_op
    if holder is None:
        return BASELINE
    attribute = holder.attributes[TARGET_KEY]
    if not isinstance(attribute, OpaqueAttr) or attribute.name != TARGET_KEY or attribute.body is None:
        raise holder.error(f"has the target {spell(attribute)}, but needs a #{TARGET_KEY}<...>")
    try:
        return _read(attribute.body)
    except Error as error:
        reason = error.diagnostics[0].message if isinstance(error, DiagnosticError) else error
        raise holder.error(f"has a bad {TARGET_KEY}: {reason}") from None


@lru_cache(maxsize=32)
def _read(body: str) -> CPU:
    """What the settings leave out comes from the named CPU, and then from the architecture's baseline."""
    parser = AttributeParser(Source(body))
    parser.string()
    format = parser.string() if parser.accept(",") else ""
    settings = parser.dictionary() if parser.accept(",") else {}

    def setting(key: str, default: T) -> T:
        value = settings.get(key, default)
        if not isinstance(value, type(default)) or (isinstance(value, int) and value <= 0):
            expected = "a string" if isinstance(default, str) else "a positive i64"
            raise Error(f"'{key}' is {spell(value)}, but must be {expected}")
        return value

    name = setting("cpu", "") or "generic"
    if name in NAMED_CPUS or (name != "generic" and "cpu_features" not in settings):
        base = find_cpu(name)
    else:
        base = NAMED_CPUS["cortex-a53"] if "arm_64" in format else BASELINE
    triple = setting("target_triple", base.triple).replace("arm64", "aarch64", 1)
    listed = setting("cpu_features", "").split(",")
    features = [item[1:] for item in listed if item.startswith("+")] or base.features
    return CPU(
        base.name if name == "host" else name,
        triple,
        usable_features(triple, (feature for feature in features if f"-{feature}" not in listed)),
        setting("l1_cache_size", base.l1_bytes),
        setting("l2_cache_size", base.l2_bytes),
    )
