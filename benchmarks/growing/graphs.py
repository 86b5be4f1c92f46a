"""Graphs of tensor ops that grow longer or wider."""

from .writing import Function, program, static_and_dynamic, tensor


@static_and_dynamic
def concat(n: int, rows: str) -> str:
    f = Function()
    return f.returning(f.concat([f.argument(tensor(rows, 16)) for _ in range(n)]))


@static_and_dynamic
def concat_of_results(n: int, rows: str) -> str:
    f = Function()
    return f.returning(f.concat([f.apply("arith.negf", f.argument(tensor(rows, 16))) for _ in range(n)]))


@static_and_dynamic
def appends(n: int, rows: str) -> str:
    f = Function()
    x = f.argument(tensor(rows, 16))
    for _ in range(n):
        x = f.concat([x, f.argument(tensor(rows, 16))])
    return f.returning(x)


@static_and_dynamic
def results(n: int, rows: str) -> str:
    f = Function()
    return f.returning(*(f.apply("arith.negf", f.argument(tensor(rows, 16))) for _ in range(n)))


@static_and_dynamic
def arguments(n: int, rows: str) -> str:
    f = Function()
    x = f.argument(tensor(rows, 16))
    for _ in range(n):
        x = f.apply("arith.addf", x, f.argument(x.type))
    return f.returning(x)


@static_and_dynamic
def users(n: int, rows: str) -> str:
    f = Function()
    x = f.argument(tensor(rows, 16))
    shared = f.apply("arith.mulf", x, x)
    return f.returning(*(f.apply("arith.addf", shared, f.argument(x.type)) for _ in range(n)))


@static_and_dynamic
def elementwise(n: int, rows: str) -> str:
    f = Function()
    x, y = f.argument(tensor(rows, 16)), f.argument(tensor(rows, 16))
    for _ in range(n):
        x, y = f.apply("arith.addf", x, y), x
    return f.returning(x)


@static_and_dynamic
def layers(n: int, rows: str) -> str:
    f = Function()
    x = f.argument(tensor(rows, 16))
    for layer in range(n):
        x = f.apply("arith.addf", x, f.softmax(f.matmul(x, f.weights(layer, 16, 16))))
    return f.returning(x)


@static_and_dynamic
def softmaxes(n: int, rows: str) -> str:
    f = Function()
    x = f.argument(tensor(rows, 16))
    for _ in range(n):
        x = f.softmax(x)
    return f.returning(x)


@static_and_dynamic
def live_temporaries(n: int, rows: str) -> str:
    """As in a U-Net, each result of the first half is needed in the second."""
    f = Function()
    skips = [f.argument(tensor(rows, 16))]
    for layer in range(n):
        skips.append(f.matmul(skips[-1], f.weights(layer, 16, 16)))
    x = skips.pop()
    for layer, skip in enumerate(reversed(skips)):
        x = f.apply("arith.addf", skip, f.matmul(x, f.weights(n + layer, 16, 16)))
    return f.returning(x)


@static_and_dynamic
def caches(n: int, rows: str) -> str:
    """As in a decoder, each layer takes a tensor, and gives it back longer."""
    f = Function()
    x, grown = f.argument(tensor(rows, 16)), []
    for layer in range(n):
        grown.append(f.concat([f.argument(x.type), f.matmul(x, f.weights(layer, 16, 16))]))
        x = f.apply("arith.addf", x, f.slice(f.softmax(grown[-1]), 0, f.rows(x)))
    return f.returning(x, *grown)


@static_and_dynamic
def reshapes(n: int, rows: str) -> str:
    f = Function()
    x, split = f.argument(tensor(rows, 16)), tensor(rows, 4, 4)
    for _ in range(n):
        sizes = f"output_shape [{f.rows(x)}, 4, 4]"
        heads = f.op(f"tensor.expand_shape {x} [[0], [1, 2]] {sizes} : {x.type} into {split}", split)
        heads = f.apply("arith.mulf", heads, heads)
        merged = f.op(f"tensor.collapse_shape {heads} [[0], [1, 2]] : {split} into {x.type}", x.type)
        x = f.apply("arith.addf", x, merged)
    return f.returning(x)


@program
def convolutions(n: int) -> str:
    f = Function()
    x, padded = f.argument(tensor(1, 8, 6, 6)), tensor(1, 8, 8, 8)
    for layer in range(n):
        body = f"^bb0(%a: index, %b: index, %c: index, %d: index): tensor.yield {f.constant(0.0, 'f32')} : f32"
        wide = f.op(f"tensor.pad {x} low[0, 0, 1, 1] high[0, 0, 1, 1] {{ {body} }} : {x.type} to {padded}", padded)
        filter, init = f.constant(layer + 2, tensor(8, 8, 3, 3)), f.zeros(*x.shape)
        operands = f"ins({wide}, {filter} : {padded}, {filter.type}) outs({init} : {x.type})"
        x = f.apply("arith.addf", x, f.op(f"linalg.conv_2d_nchw_fchw {operands} -> {x.type}", x.type))
    return f.returning(x)


@program
def constants(n: int) -> str:
    f = Function()
    x = f.argument(tensor(2, 8))
    for seed in range(n):
        x = f.apply("arith.mulf", x, f.apply("math.sqrt", f.weights(seed, 2, 8)))
    return f.returning(x)


@program
def constant_chain(n: int) -> str:
    f = Function()
    x = f.weights(0, 4, 4)
    for seed in range(n):
        x = f.softmax(f.matmul(x, f.weights(seed, 4, 4)))
    return f.returning(f.apply("arith.addf", x, f.argument(x.type)))


@static_and_dynamic
def slices(n: int, rows: str) -> str:
    f = Function()
    whole = f.argument(tensor(rows if rows == "?" else 2 * n + 2, 16))
    whole = f.apply("arith.negf", whole)
    x = f.slice(whole, 0, 2)
    for position in range(n):
        x = f.apply("arith.addf", x, f.slice(whole, 2 * position + 2, 2))
    return f.returning(x)


@program
def split(n: int) -> str:
    """Each part starts where the last one ended."""
    f = Function()
    whole, start, parts = f.argument(tensor("?", 16)), f.constant(0), []
    for _ in range(n):
        rows = f.dim(f.argument(tensor("?")))
        parts.append(f.slice(whole, start, rows))
        start = f.apply("arith.addi", start, rows)
    return f.returning(*parts)


@static_and_dynamic
def updates(n: int, rows: str) -> str:
    """As in a recurrent network that was unrolled, each row is made from the one before."""
    f = Function()
    x = f.argument(tensor(rows if rows == "?" else n + 1, 16))
    for row in range(n):
        x = f.update(x, row + 1, f.apply("arith.negf", f.slice(x, row, 1)))
    return f.returning(x)


@program
def distinct_dispatches(n: int) -> str:
    f = Function()
    return f.returning(*(f.apply("arith.negf", f.argument(tensor(8 * size + 8))) for size in range(n)))
