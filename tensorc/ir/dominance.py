"""The dominator tree of a region's blocks, by the iteration of Cooper, Harvey and Kennedy."""

from __future__ import annotations

from tensorc.ir.operation import Block, Region


def dominator_tree(region: Region) -> dict[Block, list[Block]]:
    """For each reachable block, those that it is the nearest dominator of."""
    order = _postorder(region.block)
    numbers = {block: number for number, block in enumerate(order)}
    predecessors: list[list[int]] = [[] for _ in order]
    for number, block in enumerate(order):
        for target in _successors(block):
            predecessors[numbers[target]].append(number)
    entry = len(order) - 1
    nearest, has_changed = {entry: entry}, True
    while has_changed:
        has_changed = False
        for number in reversed(range(entry)):
            common, *others = (before for before in predecessors[number] if before in nearest)
            for other in others:
                while common != other:
                    common, other = (nearest[common], other) if common < other else (common, nearest[other])
            has_changed |= nearest.get(number) != common
            nearest[number] = common
    tree: dict[Block, list[Block]] = {block: [] for block in order}
    for number in range(entry):
        tree[order[nearest[number]]].append(order[number])
    return tree


def _successors(block: Block) -> tuple[Block, ...]:
    return block.last.successors if block.last else ()


def _postorder(entry: Block) -> list[Block]:
    order, seen, path = [], {entry}, [(entry, iter(_successors(entry)))]
    while path:
        target = next((target for target in path[-1][1] if target not in seen), None)
        if target is None:
            order.append(path.pop()[0])
        else:
            seen.add(target)
            path.append((target, iter(_successors(target))))
    return order
