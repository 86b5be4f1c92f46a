"""The `hal.executable.target` attribute, through which the IR says what it is compiled for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import Field, fields, replace
from functools import lru_cache
from typing import Any

from tensorc.ir.attributes import Attribute, DictAttr, IntegerAttr, OpaqueAttr, spell
from tensorc.ir.diagnostics import DiagnosticError, Error, Source
from tensorc.ir.operation import Op
from tensorc.syntax.attribute_parser import AttributeParser
from tensorc.target.cpu import CPU
from tensorc.target.features import usable_features
from tensorc.target.gpu import GPU, NAMED_GPUS, OLDEST_GPU, GPUMachine, Target
from tensorc.target.machine import Machine
from tensorc.target.named import BASELINE, NAMED_CPUS, describe_cpu, find_cpu

TARGET_KEY = "hal.executable.target"

_FIGURES, _GPU_FIGURES = (
    {field.metadata["key"] or field.name: field for field in fields(kind) if field.metadata}
    for kind in (Machine, GPUMachine)
)
_FROM_FEATURES = ("vector_bytes", "registers")
_POWERS_OF_TWO = ("vector_bytes", "l1_way_bytes")


def record_target(root: Op, target: Target) -> None:
    """Makes it the target of `root` and of all that it holds."""
    for op in root.walk():
        op.attributes.pop(TARGET_KEY, None)
    body = _spell_gpu(target) if isinstance(target, GPU) else _spell_cpu(target)
    root.attributes[TARGET_KEY] = OpaqueAttr(TARGET_KEY, body)


def _spell_gpu(gpu: GPU) -> str:
    figures = {key: getattr(gpu.machine, field.name) for key, field in _GPU_FIGURES.items()}
    settings = {"target_arch": gpu.name, "host_cpu": gpu.host.name, **figures}
    return f'"cuda", "cuda-nvptx-fb", {spell(DictAttr(settings))}'


def _spell_cpu(cpu: CPU) -> str:
    settings = {
        "cpu": cpu.name,
        "cpu_features": ",".join(f"+{name}" for name in sorted(cpu.features)),
        "target_triple": cpu.triple,
        **{key: getattr(cpu.machine, field.name) for key, field in _FIGURES.items()},
    }
    format = "embedded-elf-x86_64" if cpu.is_x86 else "embedded-elf-arm_64"
    return f'"llvm-cpu", "{format}", {spell(DictAttr(settings))}'


def has_recorded_target(root: Op) -> bool:
    """Whether `record_target` has been here. The targets that IREE writes lack the figures."""
    attribute = root.attributes.get(TARGET_KEY)
    return isinstance(attribute, OpaqueAttr) and all(key in (attribute.body or "") for key in _FIGURES)


def target_of(op: Op) -> Target:
    """The target that is recorded on `op` or nearest around it, or else the baseline."""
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


def gpu_of(op: Op) -> GPU:
    """The recorded target if it is a GPU, and otherwise the oldest GPU."""
    target = target_of(op)
    return target if isinstance(target, GPU) else OLDEST_GPU


@lru_cache(maxsize=32)
def _read(body: str) -> Target:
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

    if gpu := NAMED_GPUS.get(setting("target_arch", "")):
        host = find_cpu(setting("host_cpu", gpu.host.name))
        return replace(gpu, host=host).with_figures(**_given_figures(_GPU_FIGURES, settings))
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
    figures |= _given_figures(_FIGURES, settings)
    return describe_cpu(base.name if name in ("host", "tiny") else name, triple, usable, **figures)


def _given_figures(known: Mapping[str, Field[Any]], settings: Mapping[str, Attribute]) -> dict[str, int]:
    return {field.name: _figure(key, field, settings[key]) for key, field in known.items() if key in settings}


def _figure(key: str, field: Field[Any], value: Attribute) -> int:
    least, is_power = field.metadata["least"], field.name in _POWERS_OF_TWO
    # IREE has written some of these as an index.
    number = value.value if isinstance(value, IntegerAttr) else value
    if type(number) is not int or number < least or (is_power and number.bit_count() != 1):
        expected = "a positive i64" if least == 1 else f"an i64 of at least {least}"
        raise Error(f"'{key}' is {spell(value)}, but must be {expected}{' that is a power of two' * is_power}")
    return number
