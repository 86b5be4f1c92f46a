"""Work on weights that holds no GIL, such as copying and hashing, shared between the cores."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from tensorc.system.limits import usable_cores

Item = TypeVar("Item")
Result = TypeVar("Result")

_PIECE_BYTES = 8 << 20
"""Takes a few milliseconds, and so is worth a thread's start."""
_MOST_THREADS = 8
"""Memory keeps up with no more."""


def map_on_cores(function: Callable[[Item], Result], items: Sequence[Item], total_bytes: int) -> list[Result]:
    """`function` must do no harm if it is called twice for an item."""
    wanted = min(total_bytes // _PIECE_BYTES, len(items), _MOST_THREADS)
    if wanted > 1 and (threads := min(wanted, usable_cores())) > 1:
        from concurrent.futures import ThreadPoolExecutor

        # The system may refuse another thread.
        with suppress(RuntimeError), ThreadPoolExecutor(threads) as pool:
            return list(pool.map(function, items))
    return list(map(function, items))


@contextmanager
def meanwhile(function: Callable[[], Result], total_bytes: int) -> Iterator[Callable[[], Result]]:
    """Has another thread call `function` if that is worth it. Gives a way to get the result, and waits at the end."""
    if total_bytes >= _PIECE_BYTES:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as pool:
            try:
                future = pool.submit(function)
            except RuntimeError:
                pass
            else:
                yield future.result
                future.result()
                return
    result = function()
    yield lambda: result


def copy_arrays(pairs: Sequence[tuple[Any, Any]]) -> None:
    """Each pair is a NumPy array to fill, and one of the same shape to fill it from."""
    pieces = [piece for target, source in pairs for piece in _pieces(target, source)]
    map_on_cores(lambda piece: piece[0].__setitem__(..., piece[1]), pieces, sum(target.nbytes for target, _ in pairs))


def _pieces(target: Any, source: Any) -> Iterator[tuple[Any, Any]]:
    if target.nbytes <= _PIECE_BYTES:
        yield target, source
    elif len(target) == 1:
        yield from _pieces(target[0], source[0])
    else:
        half = len(target) // 2
        yield from _pieces(target[:half], source[:half])
        yield from _pieces(target[half:], source[half:])
