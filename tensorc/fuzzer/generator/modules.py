"""Steps that reach outside the function: calls, branches between blocks, globals and IREE's wrappers."""

from __future__ import annotations

from dataclasses import replace

from tensorc.fuzzer.generator import elementwise
from tensorc.fuzzer.generator.values import Size, Tensor, is_float
from tensorc.fuzzer.generator.writer import Writer


def _callee(writer: Writer, source: Tensor) -> tuple[Writer, Tensor]:
    """A writer for a function that takes only a tensor like `source`."""
    callee = Writer(writer.dice, replace(writer.style, dynamic_share=0))
    argument = callee.input([Size(size.value, size.is_dynamic) for size in source.shape], source.element)
    return callee, replace(argument, range=source.range)


def call(writer: Writer, source: Tensor) -> Tensor:
    (callee, argument), symbol = _callee(writer, source), writer.symbol()
    result = elementwise.activate(callee, argument)
    writer.symbols.append(callee.function(f"private {symbol}", [result]))
    return writer.tensor(f"func.call {symbol}({source}) : ({source.type}) ->", source.shape, result)


def call_with_branches(writer: Writer, source: Tensor) -> Tensor:
    """The callee is a loop of blocks, which doubles the tensor in each round but the second."""
    if source.range.error:
        return source
    (callee, argument), symbol, type = _callee(writer, source), writer.symbol(), source.type
    callee.arguments.append("%rounds: index")
    zero, one = callee.index(Size(0)), callee.index(Size(1))
    add, negate = ("addf", "arith.negf %state") if is_float(source.element) else ("addi", "arith.muli %state, %state")
    for line in (
        f"cf.br ^head({zero}, {argument} : index, {type})",
        f"^head(%round: index, %state: {type}):",
        "%goes_on = arith.cmpi slt, %round, %rounds : index",
        "cf.cond_br %goes_on, ^body, ^exit",
        "^body:",
        f"%next = arith.addi %round, {one} : index",
        f"%is_second = arith.cmpi eq, %round, {one} : index",
        "cf.cond_br %is_second, ^second, ^other",
        "^second:",
        f"%negated = {negate} : {type}",
        f"cf.br ^head(%next, %negated : index, {type})",
        "^other:",
        f"%doubled = arith.{add} %state, %state : {type}",
        f"cf.br ^head(%next, %doubled : index, {type})",
        "^exit:",
    ):
        callee.line(line)
    writer.symbols.append(callee.function(f"private {symbol}", [replace(argument, name="%state")]))
    rounds = writer.index(Size(writer.dice.between(0, 3), True))
    result = replace(source, range=replace(source.range, bound=4 * source.range.bound))
    return writer.tensor(f"func.call {symbol}({source}, {rounds}) : ({type}, index) ->", source.shape, result)


def through_global(writer: Writer, source: Tensor) -> Tensor:
    """Stores before it loads, so that no call depends on the one before."""
    symbol, fixed = writer.symbol(), writer.cast(source, [Size(size.value) for size in source.shape])
    writer.symbols.append(f"util.global private mutable {symbol} : {fixed.type}")
    writer.line(f"util.global.store {fixed}, {symbol} : {fixed.type}")
    return writer.tensor(f"util.global.load {symbol} :", fixed.shape, fixed)


def through_growing_global(writer: Writer, source: Tensor) -> Tensor:
    """Stores the tensor in a global with dynamic sizes, and then extends that by the tensor."""
    if not source.rank:
        return source
    axis, symbol = writer.dice.between(0, source.rank - 1), writer.symbol()

    def with_length(length: Size) -> list[Size]:
        return [length if at == axis else size for at, size in enumerate(source.shape)]

    length = source.shape[axis]
    start, doubled = writer.cast(source, with_length(Size(length.value, True))), 2 * length.value
    writer.symbols.append(f"util.global private mutable {symbol} : {start.type}")
    writer.line(f"util.global.store {start}, {symbol} : {start.type}")
    past = writer.tensor(f"util.global.load {symbol} :", start.shape, start)
    concat = f"tensor.concat dim({axis}) {past}, {source} : ({past.type}, {source.type}) ->"
    joined = writer.tensor(concat, with_length(Size(doubled, True)), source)
    writer.line(f"util.global.store {joined}, {symbol} : {joined.type}")
    shape = with_length(writer.derived(doubled, "s0 * 2", length))
    return replace(writer.cast(joined, shape), shape=tuple(shape))


def through_flow_ops(writer: Writer, source: Tensor) -> Tensor:
    def typed(tensor: Tensor) -> str:
        return tensor.type + ("" if tensor.is_static else f"{{{writer.dynamic_sizes(tensor.shape)}}}")

    flat = replace(source, shape=(writer.product([Size(1), *source.shape]),))
    flat = replace(flat, name=writer.op(f"flow.tensor.reshape {source} : {typed(source)} -> {typed(flat)}"))
    length, zero = Size(writer.dice.between(1, flat.count)), writer.index(Size(0))
    part, start = replace(flat, shape=(length,)), writer.index(Size(flat.count - length.value))
    name = writer.op(f"flow.tensor.slice {flat}[{start} for {writer.index(length)}] : {typed(flat)} -> {part.type}")
    return replace(
        flat, name=writer.op(f"flow.tensor.update {name}, {flat}[{zero}] : {part.type} -> {flat} as {typed(flat)}")
    )


def wrap_in_buffer_views(text: str, arguments: list[Tensor], results: list[Tensor]) -> str:
    """Puts IREE's calling convention around a function `@main` of static tensors."""
    view = "!hal.buffer_view"
    lines = [f"  {it} = hal.tensor.import {it}_view : {view} -> {it.type}" for it in arguments]
    names, signature = [f"%result{index}" for index in range(len(results))], ", ".join(it.type for it in results)
    passed = f"({', '.join(map(str, arguments))}) : ({', '.join(it.type for it in arguments)})"
    lines.append(f"  {', '.join(names)} = func.call @body{passed} -> ({signature})")
    lines += [
        f"  {name}_view = hal.tensor.export {name} : {it.type} -> {view}"
        for name, it in zip(names, results, strict=True)
    ]
    views = ", ".join([view] * len(results))
    lines.append(f"  return {', '.join(f'{name}_view' for name in names)} : {views}")
    head = f"func.func @main({', '.join(f'{it}_view: {view}' for it in arguments)}) -> ({views}) {{"
    return "\n".join([text.replace("func.func @main(", "func.func private @body("), head, *lines, "}\n"])
