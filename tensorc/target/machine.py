"""The figures about a CPU that schedules follow from. They change how fast code is, and never whether it runs."""

from __future__ import annotations

from dataclasses import dataclass, field, replace


def figure(default: int, key: str = "", *, least: int = 1) -> int:
    """A field that the IR records, under `key` or else its own name."""
    return field(default=default, metadata={"key": key, "least": least})


@dataclass(frozen=True)
class Machine:
    """The defaults describe a desktop core. Those that no data sheet gives were fitted to `benchmarks/` on x86-64."""

    vector_bytes: int = figure(16, "native_vector_size", least=4)
    """The width of the vectors that tiles are made of."""
    registers: int = figure(16, "vector_registers", least=4)
    """How many such vectors a tile may hold at once."""

    l1_bytes: int = figure(32 << 10, "l1_cache_size")
    l2_bytes: int = figure(512 << 10, "l2_cache_size")
    """The data caches of one core."""
    l3_bytes: int = figure(8 << 20, "l3_cache_size")
    """The cache that a group of cores shares."""
    l1_way_bytes: int = figure(4096, "l1_way_size", least=4)
    """Addresses this far apart fall into one set of the first-level cache."""
    streams: int = figure(8, least=2)
    """How many runs of memory a core can read at once: its prefetchers follow them, and one set holds their lines."""

    products_per_cycle: int = figure(2)
    loads_per_cycle: int = figure(2)
    """Vector instructions that start in one cycle."""
    sum_cycles: int = figure(4)
    """How long a sum of floats takes to be ready for the next."""
    gather_loads: int = figure(2)
    """What each lane of a gather costs, in loads of a vector."""
    instructions_per_nanosecond: int = figure(10)
    bytes_per_nanosecond: int = figure(40)
    """What one core gets through, with its data in the last-level cache. Fitted."""

    parallelism: int = figure(32)
    """How many tasks large work is split into. It is no number of threads: any number of those shares the tasks out."""
    task_nanoseconds: int = figure(3000, least=0)
    """Work is not split into tasks much shorter than this, since the pool takes a while to hand one out. Fitted."""
    reduction_part: int = figure(16384)
    """About how many elements of a long reduction make a task."""
    long_row: int = figure(64)
    """From this many elements on, a row repays merging the lanes that have searched it. Fitted."""

    has_fma: bool = False
    """Whether one instruction multiplies floats and adds them."""
    has_dot_add: bool = False
    """Whether the instruction for an integer dot product adds to an accumulator too."""

    @property
    def task_bytes(self) -> int:
        """How much one task may keep reading from its core's cache. The rest is for what streams through."""
        return self.l2_bytes // 2

    @property
    def accumulators(self) -> int:
        """How many vector registers a reduction may keep its results in."""
        return self.registers * 3 // 4

    @property
    def most_lanes(self) -> int:
        """No vector gets more lanes than this, whatever a tensor's shape: 16 registers of bytes, 16 or more to each."""
        return 16 * max(self.vector_bytes, 16)

    def shrunk(self) -> Machine:
        """A machine so small that any input fills main loops, tails, cache blocks and several tasks."""
        return replace(
            self,
            vector_bytes=8,
            registers=6,
            l1_bytes=128,
            l2_bytes=4096,
            l3_bytes=16384,
            l1_way_bytes=16,
            streams=2,
            parallelism=3,
            task_nanoseconds=0,
            reduction_part=8,
            long_row=2,
        )
