"""The `hal.executable.target` attribute, through which the IR says what CPU it is compiled for."""

from __future__ import annotations

from dataclasses import fields
from functools import lru_cache

from tensorc.ir.attributes import Attribute, DictAttr, IntegerAttr, OpaqueAttr, spell
from tensorc.ir.diagnostics import DiagnosticError, Error, Source
from tensorc.ir.operation import Op
from tensorc.syntax.attribute_parser import AttributeParser
from tensorc.target.cpu import CPU
from tensorc.target.features import usable_features
from tensorc.target.machine import Machine
from tensorc.target.named import BASELINE, NAMED_CPUS, describe_cpu, find_cpu

TARGET_KEY = "hal.executable.target"

_FIGURES = {field.metadata["key"] or field.name: field for field in fields(Machine) if field.metadata}
_FROM_FEATURES = ("vector_bytes", "registers")
_POWERS_OF_TWO = ("vector_bytes", "l1_way_bytes")


def record_target(root: Op, cpu: CPU) -> None:
    """Makes `cpu` the target of `root` and of all that it holds."""
    for op in root.walk():
        op.attributes.pop(TARGET_KEY, None)
    settings = {
        "cpu": cpu.name,
        "cpu_features": ",".join(f"+{name}" for name in sorted(cpu.features)),
        "target_triple": cpu.triple,
        **{key: getattr(cpu.machine, field.name) for key, field in _FIGURES.items()},
    }
    format = "embedded-elf-x86_64" if cpu.is_x86 else "embedded-elf-arm_64"
    root.attributes[TARGET_KEY] = OpaqueAttr(TARGET_KEY, f'"llvm-cpu", "{format}", {spell(DictAttr(settings))}')


def has_recorded_target(root: Op) -> bool:
    """Whether `record_target` has been here. The targets that IREE writes lack the figures."""
    attribute = root.attributes.get(TARGET_KEY)
    return isinstance(attribute, OpaqueAttr) and all(key in (attribute.body or "") for key in _FIGURES)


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


def machine_of(op: Op) -> Machine:
    return target_of(op).machine


@lru_cache(maxsize=32)
def _read(body: str) -> CPU:
    """What the settings leave out comes from the named CPU, and then from the architecture's baseline."""
    parser = AttributeParser(Source(body))
    parser.string()
    format = parser.string() if parser.accept(",") else ""
    settings = parser.dictionary() if parser.accept(",") else {}

    def setting(key: str, default: str) -> str:
        value = settings.get(key, default)
        if not isinstance(value, str):
            raise Error(f"'{key}' is {spell(value)}, but must be a string")
        return value

    name = setting("cpu", "") or "generic"
    if name in NAMED_CPUS or (name != "generic" and "cpu_features" not in settings):
        base = find_cpu(name)
    else:
        base = NAMED_CPUS["cortex-a53"] if "arm_64" in format else BASELINE
    triple = setting("target_triple", base.triple).replace("arm64", "aarch64", 1)
    listed = setting("cpu_features", "").split(",")
    features = [item[1:] for item in listed if item.startswith("+")] or base.features
    usable = usable_features(triple, (feature for feature in features if f"-{feature}" not in listed))
    inherited = [f.name for f in _FIGURES.values() if f.name not in _FROM_FEATURES or usable == base.features]
    figures = {each: getattr(base.machine, each) for each in inherited}
    figures |= {field.name: _figure(key, settings[key]) for key, field in _FIGURES.items() if key in settings}
    return describe_cpu(base.name if name in ("host", "tiny") else name, triple, usable, **figures)


def _figure(key: str, value: Attribute) -> int:
    least, is_power = _FIGURES[key].metadata["least"], _FIGURES[key].name in _POWERS_OF_TWO
    # IREE has written some of these as an index.
    number = value.value if isinstance(value, IntegerAttr) else value
    if type(number) is not int or number < least or (is_power and number.bit_count() != 1):
        expected = "a positive i64" if least == 1 else f"an i64 of at least {least}"
        raise Error(f"'{key}' is {spell(value)}, but must be {expected}{' that is a power of two' * is_power}")
    return number
