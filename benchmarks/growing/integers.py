"""Programs with more and more to know about their integers."""

from .writing import Function, program, tensor


@program
def assertions(n: int) -> str:
    """All bound one size."""
    f = Function()
    others = [f.dim(f.argument(tensor("?"))) for _ in range(n)]
    x = f.argument(tensor("?", 16))
    for other in others:
        f.line(f'cf.assert {f.compare("sle", other, f.dim(x))}, "too short"')
    return f.returning(f.apply("arith.negf", x))


@program
def equal_sizes(n: int) -> str:
    """Each size is asserted to equal the one before, from the last to the first."""
    f = Function()
    xs = [f.argument(tensor("?")) for _ in range(n + 1)]
    sizes = [f.dim(x) for x in xs]
    for position in reversed(range(n)):
        f.line(f'cf.assert {f.compare("eq", sizes[position], sizes[position + 1])}, "the sizes differ"')
    return f.returning(*(f.apply("arith.negf", x) for x in xs))


@program
def element_reads(n: int) -> str:
    f = Function()
    x, total = f.argument(tensor("?")), f.constant(0.0, "f32")
    for _ in range(n):
        total = f.apply("arith.addf", total, f.op(f"tensor.extract {x}[{f.argument('index')}] : {x.type}", "f32"))
    return f.returning(total)


@program
def element_writes(n: int) -> str:
    f = Function()
    x, value = f.argument(tensor(n)), f.argument("f32")
    for position in range(n):
        x = f.op(f"tensor.insert {value} into {x}[{f.constant(position)}] : {x.type}", x.type)
    return f.returning(x)


@program
def sums_of_sizes(n: int) -> str:
    f = Function()
    total = f.constant(0)
    for _ in range(n):
        size = f.dim(f.argument(tensor("?")))
        total = f.op(f"affine.apply affine_map<()[a, b] -> (a + b)>()[{total}, {size}]", "index")
    return f.returning(f.zeros(total))


@program
def products_of_sums(n: int) -> str:
    f = Function()
    total = f.constant(1)
    for _ in range(n):
        flag = f.op(f"arith.index_castui {f.argument('i1')} : i1 to index", "index")
        total = f.op(f"affine.apply affine_map<()[a, b] -> (a * (b + 1))>()[{total}, {flag}]", "index")
    return f.returning(f.zeros(total))


@program
def clamped_sizes(n: int) -> str:
    f = Function()
    x = f.argument(tensor("?", 16))
    for _ in range(n):
        rows = f.apply("arith.minsi", f.dim(x), f.dim(f.argument(tensor("?"))))
        x = f.apply("arith.negf", f.slice(x, 0, rows))
    return f.returning(x)


@program
def halved_sizes(n: int) -> str:
    f = Function()
    x = f.argument(tensor("?", 16))
    for _ in range(n):
        x = f.concat([x, f.argument(x.type)])
        x = f.apply("arith.negf", f.slice(x, 0, f.apply("arith.divsi", f.dim(x), f.constant(2))))
    return f.returning(x)
