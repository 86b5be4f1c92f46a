"""The elements of a random tensor."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import ml_dtypes
import numpy as np

from tensorc.convention.dtypes import Array, DType
from tensorc.fuzzer.generator.dice import Dice

BOOL, I8, I16, I32, I64 = map(np.dtype, ("bool", "int8", "int16", "int32", "int64"))
U8, F16, F32, F64, C64 = map(np.dtype, ("uint8", "float16", "float32", "float64", "complex64"))
BF16: DType = np.dtype(ml_dtypes.bfloat16)
FLOATS = (F32, F32, F32, F32, F64, F16, BF16)

_SPECIALS = (math.nan, math.inf, -math.inf, -0.0, 0.0)
_THRESHOLDS = (0.1, 0.3, 0.49999997, 1e-4, 1e-10, 17.0, 25.0, 88.0, 100.0, 250.0, 464.0, 800.0, 65520.0, 1e10, 1e20)
"""Around these, formulas overflow or lose their last term, and narrow types round or saturate."""


def is_float(dtype: DType) -> bool:
    return "float" in dtype.name


def is_integer(dtype: DType) -> bool:
    return "int" in dtype.name


def limits(dtype: DType) -> Any:
    """NumPy's `finfo` or `iinfo`, for narrow types too."""
    describe: Any = ml_dtypes.finfo if is_float(dtype) else ml_dtypes.iinfo
    return describe(dtype)


@dataclass(frozen=True)
class Numbers:
    """Multiples of `step` from `low` to `high`, as far as a dtype has them. Sums of a few are exact in any order."""

    low: float = -4
    high: float = 4
    step: float = 0.5
    has_zero: bool = True
    has_specials: bool = False
    """NaN, infinities and negative zero."""
    has_extremes: bool = False
    """Any finite number, and above all the largest and smallest."""

    def draw(self, dice: Dice, dtype: DType, shape: tuple[int, ...], is_wild: bool) -> Array:
        """There are special and extreme values only if `is_wild`."""
        if dtype.kind == "c":
            plain = Numbers(self.low, self.high, self.step, self.has_zero)
            return np.asarray(plain.draw(dice, F64, shape, False) + 1j * plain.draw(dice, F64, shape, False), dtype)
        one = self._float if is_float(dtype) else self._integer
        numbers = [one(dice, dtype, is_wild) for _ in range(math.prod(shape))]
        with np.errstate(all="ignore"):
            exact = np.array(numbers, F64 if is_float(dtype) else np.uint64 if dtype.kind == "u" else I64)
            return exact.astype(dtype).reshape(shape)

    def _integer(self, dice: Dice, dtype: DType, is_wild: bool) -> float:
        least, most = (0, 1) if dtype == BOOL else (int(limits(dtype).min), int(limits(dtype).max))
        if is_wild and self.has_extremes and dice.chance(0.4):
            number = dice.pick((least, least + 1, most, most - 1, most // 2 + 1, most // 3, least // 5, most >> 7))
        else:
            number = dice.between(max(math.ceil(self.low), least), max(min(math.floor(self.high), most), least))
        return number if number or self.has_zero else 1

    def _float(self, dice: Dice, dtype: DType, is_wild: bool) -> float:
        if is_wild and self.has_specials and dice.chance(0.12):
            return dice.pick(_SPECIALS)
        if is_wild and self.has_extremes and dice.chance(0.4):
            known = limits(dtype)
            edges = float(known.max), float(known.smallest_normal), float(known.smallest_subnormal)
            size = dice.pick((*edges, *_THRESHOLDS)) if dice.chance(0.5) else dice.between(1, 10**7) * 1e-6
            return min(size, edges[0]) * dice.pick((1, -1))
        number = dice.between(math.ceil(self.low / self.step), math.floor(self.high / self.step)) * self.step
        return number if number or self.has_zero else self.step

    def covers(self, array: Array) -> bool:
        """Whether a step that draws these can also take what another has computed."""
        if array.dtype.kind == "c":
            return self.has_extremes
        wide = array.astype(F64)
        finite = wide[np.isfinite(wide)]
        if (finite.size < wide.size and not self.has_specials) or not (self.has_zero or finite.all()):
            return False
        return self.has_extremes or bool(((finite >= self.low) & (finite <= self.high)).all())


PLAIN = Numbers()
SPECIAL = Numbers(has_specials=True)
FINITE = Numbers(has_extremes=True)
ANY = Numbers(has_specials=True, has_extremes=True)
SMALL = Numbers(-1, 1, 0.125)
POSITIVE = Numbers(0.5, 4)
BYTES = Numbers(-128, 255)
