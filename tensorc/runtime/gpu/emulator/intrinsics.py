"""What each `llvm.nvvm.*` intrinsic becomes: a call into the native half, or the body of a small function."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tensorc.runtime.gpu.emulator.abi import GLOBAL, SHARED
from tensorc.runtime.gpu.emulator.products import ACCUMULATOR_ROW, ELEMENT_BITS, RHS_ROW, Product


class Signature(NamedTuple):
    result: str
    parameters: tuple[str, ...]


class Meaning(NamedTuple):
    """The text is on `%site`, and on the operands `%a0`, `%a1` and so on."""

    call: str = ""
    """A callee with its arguments. With no body either, the intrinsic does nothing."""
    body: Sequence[str] = ()
    """Instructions that define `%result`, if there is one."""
    needs_own_stack: bool = False
    accesses: Sequence[tuple[str, int, int]] = ()
    """The kind, space and width of each access, which get consecutive sites."""
    product: Product | None = None


_Rule = Callable[[re.Match[str], Signature], Meaning | None]
_RULES: list[tuple[re.Pattern[str], _Rule]] = []
_SHUFFLES = ("up", "down", "bfly", "idx")
_VOTES = ("all", "any", "uni", "ballot")
_REDUCTIONS = {
    "add": ("add", 0),
    "and": ("and", -1),
    "or": ("or", 0),
    "xor": ("xor", 0),
    "min": ("smin", 2**31 - 1),
    "max": ("smax", -(2**31)),
    "umin": ("umin", -1),
    "umax": ("umax", 0),
}
"""Each one's name in LLVM, and its neutral value."""
_MEETINGS = ("sync", "popc", "all.of", "any.of", "match.any", *_SHUFFLES, *_VOTES, *_REDUCTIONS)


def meaning_of(name: str, signature: Signature) -> Meaning | None:
    """`name` is what follows `llvm.nvvm.`."""
    return next((rule(match, signature) for pattern, rule in _RULES if (match := pattern.fullmatch(name))), None)


def _rule(pattern: str) -> Callable[[_Rule], _Rule]:
    def register(rule: _Rule) -> _Rule:
        _RULES.append((re.compile(pattern), rule))
        return rule

    return register


def _key(kind: str) -> int:
    """Threads may meet at different instructions of one kind, unless those are `aligned`."""
    return -1 - _MEETINGS.index(kind)


@_rule(r"read\.ptx\.sreg\.tid\.([xyz])")
def _thread_id(match: re.Match[str], signature: Signature) -> Meaning:
    return Meaning(f"@emulator_thread_id(i32 {'xyz'.index(match[1])})")


@_rule(r"read\.ptx\.sreg\.(?:(ntid|nctaid|ctaid)\.([xyz])|dynamic_smem_size)")
def _size_or_place(match: re.Match[str], signature: Signature) -> Meaning:
    index = 3 * ("ntid", "nctaid", "ctaid").index(match[1]) + "xyz".index(match[2]) if match[1] else 9
    return Meaning(f"@emulator_size_or_place(i32 {index})")


@_rule(r"read\.ptx\.sreg\.laneid")
def _lane(match: re.Match[str], signature: Signature) -> Meaning:
    return Meaning("@emulator_lane()")


@_rule(r"read\.ptx\.sreg\.warpsize")
def _warp_size(match: re.Match[str], signature: Signature) -> Meaning:
    return Meaning(body=["%result = add i32 32, 0"])


@_rule(r"read\.ptx\.sreg\.lanemask\.(eq|lt|le|gt|ge)")
def _lane_mask(match: re.Match[str], signature: Signature) -> Meaning:
    pattern = {"eq": 1, "ge": -1, "lt": -1, "gt": -2, "le": -2}[match[1]]
    shifted = ["%lane = call i32 @emulator_lane()", f"%shifted = shl i32 {pattern}, %lane"]
    return Meaning(body=[*shifted, f"%result = xor i32 %shifted, {-1 if match[1] in ('lt', 'le') else 0}"])


@_rule(r"membar\.(cta|gl|sys)|prefetch\.(global\.|local\.)?L[12]")
def _nothing(match: re.Match[str], signature: Signature) -> Meaning:
    """One thread runs at a time, and there are no caches."""
    return Meaning()


@_rule(r"barrier\.cta\.sync(\.aligned)?\.all")
def _barrier(match: re.Match[str], signature: Signature) -> Meaning:
    key = "%site" if match[1] else _key("sync")
    return Meaning(f"@emulator_barrier(i32 %site, i32 {key}, i32 %a0)", needs_own_stack=True)


@_rule(r"barrier\.cta\.red\.(popc|and|or)(\.aligned)?\.all")
def _reducing_barrier(match: re.Match[str], signature: Signature) -> Meaning:
    kind, result = {
        "popc": ("popc", "add i32 %votes, 0"),
        "and": ("all.of", "icmp eq i32 %votes, %voters"),
        "or": ("any.of", "icmp ne i32 %votes, 0"),
    }[match[1]]
    key = "%site" if match[2] else _key(kind)
    body = [
        f"%both = call {{i32, i32}} @emulator_voting_barrier(i32 %site, i32 {key}, i32 %a0, i1 %a1)",
        "%votes = extractvalue {i32, i32} %both, 0",
        "%voters = extractvalue {i32, i32} %both, 1",
        f"%result = {result}",
    ]
    return Meaning(body=body, needs_own_stack=True)


@_rule(r"bar\.warp\.sync")
def _warp_barrier(match: re.Match[str], signature: Signature) -> Meaning:
    return Meaning(f"@emulator_exchange(i32 %site, i32 {_key('sync')}, i32 %a0, i32 0)", needs_own_stack=True)


@_rule(r"shfl\.sync\.(up|down|bfly|idx)\.[fi]32(p?)")
def _shuffle(match: re.Match[str], signature: Signature) -> Meaning:
    type, kind = signature.parameters[1], f"i32 {_key(match[1])}, i32 {_SHUFFLES.index(match[1])}"
    body = [
        f"%word = bitcast {type} %a1 to i32",
        f"%both = call {{i32, i1}} @emulator_shuffle(i32 %site, {kind}, i32 %a0, i32 %word, i32 %a2, i32 %a3)",
        "%found = extractvalue {i32, i1} %both, 0",
        f"{'%value' if match[2] else '%result'} = bitcast i32 %found to {type}",
    ]
    if match[2]:
        body += ["%is_in_range = extractvalue {i32, i1} %both, 1"]
        body += _packed(signature.result, [f"{type} %value", "i1 %is_in_range"])
    return Meaning(body=body, needs_own_stack=True)


def _exchange(kind: str, mask: str, value: str) -> list[str]:
    call = f"call void @emulator_exchange(i32 %site, i32 {_key(kind)}, i32 {mask}, i32 {value})"
    return [call, "%group = load i32, ptr @emulator_group"]


@_rule(r"vote\.(all|any|uni|ballot)\.sync")
def _vote(match: re.Match[str], signature: Signature) -> Meaning:
    result = {"any": "icmp ne i32 %lanes, 0", "ballot": "add i32 %lanes, 0"}.get(match[1], "icmp eq i32 %lanes, %group")
    lanes = f"%lanes = call i32 @emulator_lanes_with(i32 {'%vote' if match[1] == 'uni' else 1})"
    body = ["%vote = zext i1 %a1 to i32", *_exchange(match[1], "%a0", "%vote"), lanes, f"%result = {result}"]
    return Meaning(body=body, needs_own_stack=True)


@_rule(r"match\.any\.sync\.i32")
def _match(match: re.Match[str], signature: Signature) -> Meaning:
    body = [*_exchange("match.any", "%a0", "%a1"), "%result = call i32 @emulator_lanes_with(i32 %a1)"]
    return Meaning(body=body, needs_own_stack=True)


@_rule(rf"redux\.sync\.({'|'.join(_REDUCTIONS)})")
def _reduce(match: re.Match[str], signature: Signature) -> Meaning:
    name, neutral = _REDUCTIONS[match[1]]
    body = [
        *_exchange(match[1], "%a1", "%a0"),
        "%values = load <32 x i32>, ptr @emulator_outputs",
        "%took_part = bitcast i32 %group to <32 x i1>",
        f"%terms = select <32 x i1> %took_part, <32 x i32> %values, <32 x i32> splat (i32 {neutral})",
        f"%result = call i32 @llvm.vector.reduce.{name}.v32i32(<32 x i32> %terms)",
    ]
    return Meaning(body=body, needs_own_stack=True)


@_rule(r"cp\.async\.c[ag]\.shared\.global\.(4|8|16)(\.s)?")
def _copy(match: re.Match[str], signature: Signature) -> Meaning:
    size = int(match[1])
    call = f"@emulator_copy(i32 %site, i32 {size}, ptr %a0, ptr %a1, i32 {'%a2' if match[2] else size})"
    return Meaning(call, needs_own_stack=True, accesses=[("cp.async", GLOBAL, size), ("cp.async", SHARED, size)])


@_rule(r"cp\.async\.(commit\.group|wait\.group|wait\.all)")
def _copy_group(match: re.Match[str], signature: Signature) -> Meaning:
    calls = {"commit.group": "commit_copies()", "wait.group": "wait_for_copies(i32 %a0)"}
    return Meaning(f"@emulator_{calls.get(match[1], 'wait_for_all_copies()')}", needs_own_stack=True)


@_rule(r"ldmatrix\.sync\.aligned\.m8n8\.x([124])(\.trans)?\.b16(\.p[03])?")
def _load_tiles(match: re.Match[str], signature: Signature) -> Meaning:
    count = int(match[1])
    body = [f"call void @emulator_load_tiles(i32 %site, i32 {count}, ptr %a0)", "%lane = call i32 @emulator_lane()"]
    if match[2]:
        # Lane 4g + t takes column g of rows 2t and 2t + 1.
        body += ["%column = lshr i32 %lane, 2", "%pair = and i32 %lane, 3"]
        body += ["%own = getelementptr [16 x i16], ptr @emulator_outputs, i32 %pair, i32 %column"]
    else:
        body += ["%own = getelementptr i32, ptr @emulator_outputs, i32 %lane"]
    for tile in range(count):
        word = f"%word{tile}"
        body += [f"{word}.at = getelementptr [32 x i32], ptr %own, i32 {tile}"]
        if match[2]:
            body += [
                f"{word}.below = getelementptr i16, ptr {word}.at, i32 7",
                f"{word}.first = load i32, ptr {word}.at, align 2",
                f"{word}.second = load i32, ptr {word}.below, align 2",
                f"{word}.low = and i32 {word}.first, 65535",
                f"{word}.high = and i32 {word}.second, -65536",
                f"{word} = or i32 {word}.low, {word}.high",
            ]
        else:
            body += [f"{word} = load i32, ptr {word}.at"]
    words = [f"i32 %word{tile}" for tile in range(count)]
    body += _packed(signature.result, words) if count > 1 else ["%result = add i32 %word0, 0"]
    return Meaning(body=body, needs_own_stack=True, accesses=[("ldmatrix", SHARED, 16)])


@_rule(r"mma\.m16n8k(\d+)\.row\.col\.(satfinite\.)?(f32\.f32|f16\.f16|bf16|tf32|[su]8(?:\.[su]8)?)")
def _mma(match: re.Match[str], signature: Signature) -> Meaning | None:
    elements = ["f16"] if match[3][0] == "f" else match[3].split(".")
    product = Product(elements[0], elements[-1], int(match[1]) * ELEMENT_BITS[elements[0]] // 128)
    if product.rhs_registers not in (1, 2):
        return None
    rows = [*range(2 * product.rhs_registers), *range(RHS_ROW, RHS_ROW + product.rhs_registers)]
    operands = [f"{type} %a{number}" for number, type in enumerate(signature.parameters)]
    factors, sums, body = operands[: len(rows)], operands[len(rows) :], ["%lane = call i32 @emulator_lane()"]
    initial, type = (["i32 0"] * 4, "i32") if product.is_integer else (sums, "float")
    if has_half_sums := match[3] == "f16.f16":
        body += [f"%wide{number} = fpext {pair} to <2 x float>" for number, pair in enumerate(sums)]
        body += [f"%initial{n} = extractelement <2 x float> %wide{n // 2}, i32 {n % 2}" for n in range(4)]
        initial = [f"float %initial{number}" for number in range(4)]
    for row, value in zip([*rows, *range(ACCUMULATOR_ROW, ACCUMULATOR_ROW + 4)], factors + initial, strict=True):
        body += [f"%in{row} = getelementptr [32 x i32], ptr @emulator_inputs, i32 {row}, i32 %lane"]
        body += [f"store {value}, ptr %in{row}"]
    body += [f"call void @emulator_meet(i32 %site, i32 %site, i32 -1, ptr @{product.symbol})"]
    for row in range(4):
        body += [f"%out{row} = getelementptr [32 x i32], ptr @emulator_outputs, i32 {row}, i32 %lane"]
        body += [f"%sum{row} = load {type}, ptr %out{row}"]
    results = [f"{type} %sum{row}" for row in range(4)]
    if product.is_integer:
        for row, start in enumerate(sums):
            total = f"call i32 @llvm.sadd.sat.i32({start}, i32 %sum{row})" if match[2] else f"add {start}, %sum{row}"
            body += [f"%total{row} = {total}"]
        results = [f"i32 %total{row}" for row in range(4)]
    elif has_half_sums:
        for pair in range(2):
            body += _narrowed_pair(f"%pair{pair}", f"%sum{2 * pair}", f"%sum{2 * pair + 1}", "half")
        results = ["<2 x half> %pair0", "<2 x half> %pair1"]
    return Meaning(body=body + _packed(signature.result, results), needs_own_stack=True, product=product)


@_rule(r"ff2(f16|bf16)x2\.rn")
def _narrow_two(match: re.Match[str], signature: Signature) -> Meaning:
    return Meaning(body=_narrowed_pair("%result", "%a1", "%a0", "half" if match[1] == "f16" else "bfloat"))


@_rule(r"f2bf16\.rn")
def _narrow(match: re.Match[str], signature: Signature) -> Meaning:
    return Meaning(body=["%result = fptrunc float %a0 to bfloat"])


@_rule(r"f2tf32\.rna")
def _round_to_tf32(match: re.Match[str], signature: Signature) -> Meaning:
    body = [
        "%bits = bitcast float %a0 to i32",
        "%away = add i32 %bits, 4096",
        "%is_nan = fcmp uno float %a0, 0.0",
        "%chosen = select i1 %is_nan, i32 u0x7FFFFFFF, i32 %away",
        "%result = and i32 %chosen, -8192",
    ]
    return Meaning(body=body)


@_rule(r"(ex2|lg2|sin|cos|rsqrt|rcp|sqrt|div|add|mul|fma)(?:\.approx|\.rn|\.full)?(\.ftz)?(?:\.f|\.f32|\.d)?")
def _arithmetic(match: re.Match[str], signature: Signature) -> Meaning:
    """An approximation gets the exact result, which is one of those that PTX allows."""
    type, count = signature.result, len(signature.parameters)
    flushes = bool(match[2]) and type == "float"
    body = [line for number in range(count) for line in _flushed(f"%x{number}", f"%a{number}", type, flushes)]
    suffix, operands = "f32" if type == "float" else "f64", ", ".join(f"{type} %x{number}" for number in range(count))
    if match[1] in ("div", "add", "mul"):
        body += [f"%exact = f{match[1]} {type} %x0, %x1"]
    elif match[1] == "rcp":
        body += [f"%exact = fdiv {type} 1.0, %x0"]
    elif match[1] == "rsqrt":
        body += [f"%root = call {type} @llvm.sqrt.{suffix}({operands})", f"%exact = fdiv {type} 1.0, %root"]
    else:
        name = {"ex2": "exp2", "lg2": "log2"}.get(match[1], match[1])
        body += [f"%exact = call {type} @llvm.{name}.{suffix}({operands})"]
    return Meaning(body=body + _flushed("%result", "%exact", type, flushes))


@_rule(r"prmt")
def _permute_bytes(match: re.Match[str], signature: Signature) -> Meaning:
    in_order = ", ".join(f"i32 {number}" for number in range(16))
    body = [
        "%first = insertelement <2 x i32> poison, i32 %a0, i32 0",
        "%both = insertelement <2 x i32> %first, i32 %a1, i32 1",
        "%bytes = bitcast <2 x i32> %both to <8 x i8>",
        "%signs = ashr <8 x i8> %bytes, splat (i8 7)",
        f"%all = shufflevector <8 x i8> %bytes, <8 x i8> %signs, <16 x i32> <{in_order}>",
        "%chosen0 = bitcast i32 0 to <4 x i8>",
    ]
    for n in range(4):
        body += [f"%shifted{n} = lshr i32 %a2, {4 * n}", f"%index{n} = and i32 %shifted{n}, 15"]
        body += [f"%byte{n} = extractelement <16 x i8> %all, i32 %index{n}"]
        body += [f"%chosen{n + 1} = insertelement <4 x i8> %chosen{n}, i8 %byte{n}, i32 {n}"]
    return Meaning(body=[*body, "%result = bitcast <4 x i8> %chosen4 to i32"])


def _flushed(name: str, value: str, type: str, flushes: bool) -> list[str]:
    if not flushes:
        return [f"{name} = bitcast {type} {value} to {type}"]
    return [
        f"{name}.size = call float @llvm.fabs.f32(float {value})",
        f"{name}.is_tiny = fcmp olt float {name}.size, 0x3810000000000000",
        f"{name}.zero = call float @llvm.copysign.f32(float 0.0, float {value})",
        f"{name} = select i1 {name}.is_tiny, float {name}.zero, float {value}",
    ]


def _narrowed_pair(name: str, low: str, high: str, type: str) -> list[str]:
    return [
        f"{name}.low = insertelement <2 x float> poison, float {low}, i32 0",
        f"{name}.wide = insertelement <2 x float> {name}.low, float {high}, i32 1",
        f"{name} = fptrunc <2 x float> {name}.wide to <2 x {type}>",
    ]


def _packed(type: str, values: Sequence[str]) -> list[str]:
    names = ["poison", *(f"%packed{number}" for number in range(1, len(values))), "%result"]
    return [f"{names[n + 1]} = insertvalue {type} {names[n]}, {value}, {n}" for n, value in enumerate(values)]
