"""Programs with more and more functions, globals, loops and branches."""

from functools import partial

from .writing import Function, Value, program, static_and_dynamic, tensor


def _call_levels(n: int, type: str, calls: int) -> str:
    texts = []
    for level in range(n + 1):
        f = Function("@main" if level == n else f"private @level{level}")
        x = f.argument(type)
        for _ in range(calls if level else 0):
            x = f.call(f"level{level - 1}", x)
        texts.append(f.returning(f.apply("arith.mulf", x, f.arguments[0])))
    return "".join(texts)


@static_and_dynamic
def call_depth(n: int, rows: str) -> str:
    return _call_levels(n, tensor(rows, 16), 1)


@static_and_dynamic
def call_tree(n: int, rows: str) -> str:
    """Each function calls the last one twice."""
    return _call_levels(n, tensor(rows, 16), 2)


@program
def call_ladder(n: int) -> str:
    """Each function calls the last two."""
    texts = []
    for level in range(n + 1):
        f = Function("@main" if level == n else f"private @level{level}")
        x = f.argument(tensor("?", 16))
        a, b = (f.call(f"level{callee}", x) if callee >= 0 else x for callee in (level - 1, level - 2))
        texts.append(f.returning(f.apply("arith.addf", a, b)))
    return "".join(texts)


@program
def public_chain(n: int) -> str:
    """Each function is public, and calls the last one."""
    return _call_levels(n, tensor("?", 16), 1).replace("private ", "")


@program
def entries_of_a_chain(n: int) -> str:
    """Each link of a private chain has a public function of its own."""
    texts = [_call_levels(n, tensor("?", 16), 1)]
    for level in range(n):
        f = Function(f"@entry{level}")
        texts.append(f.returning(f.call(f"level{level}", f.argument(tensor("?", 16)))))
    return "".join(texts)


@program
def call_sites(n: int) -> str:
    layer, f = Function("private @layer"), Function()
    x = f.argument(tensor("?", 16))
    for _ in range(n):
        x = f.call("layer", x)
    return layer.returning(layer.matmul(layer.argument(x.type), layer.weights(0, 16, 16))) + f.returning(x)


@program
def entry_points(n: int) -> str:
    functions = [Function(f"@entry{number}") for number in range(n)]
    return "".join(f.returning(f.apply("arith.negf", f.argument(tensor("?", 16)))) for f in functions)


def _globals(n: int, is_stored: bool) -> str:
    f, declarations = Function(), []
    x = f.argument(tensor(16))
    for number in range(n):
        declarations.append(f"util.global private {'mutable' * is_stored} @g{number} = dense<{number}.5> : {x.type}\n")
        x = f.apply("arith.addf", x, f.op(f"util.global.load @g{number} : {x.type}", x.type))
        if is_stored:
            f.line(f"util.global.store {x}, @g{number} : {x.type}")
    return "".join(declarations) + f.returning(x)


@program
def constant_globals(n: int) -> str:
    return _globals(n, is_stored=False)


@program
def mutable_globals(n: int) -> str:
    return _globals(n, is_stored=True)


@program
def initializers(n: int) -> str:
    """Each global is computed from the one before."""
    f, type = Function(), tensor(16)
    lines = [f"util.global private @g0 = dense<1.5> : {type}"]
    for number in range(1, n + 1):
        body = f"%x = util.global.load @g{number - 1} : {type} %y = math.sqrt %x : {type}"
        lines.append(f"util.global private @g{number} : {type}")
        lines.append(f"util.initializer {{ {body} util.global.store %y, @g{number} : {type} util.return }}")
    x = f.argument(type)
    for number in range(n + 1):
        x = f.apply("arith.addf", x, f.op(f"util.global.load @g{number} : {type}", type))
    return "\n".join([*lines, f.returning(x)])


@static_and_dynamic
def loops(n: int, rows: str) -> str:
    f = Function()
    x, trips = f.argument(tensor(rows, 16)), f.argument("index")
    for _ in range(n):
        (x,) = f.loop(trips, [x], lambda y: [f.apply("arith.mulf", y, y)])
    return f.returning(x)


@static_and_dynamic
def loop_body(n: int, rows: str) -> str:
    """Each op in the loop updates the result of the one before."""
    f = Function()
    step = f.argument(tensor(rows, 16))

    def body(x: Value) -> list[Value]:
        for _ in range(n):
            x = f.op(f"linalg.add ins({x}, {step} : {x.type}, {x.type}) outs({x} : {x.type}) -> {x.type}", x.type)
        return [x]

    return f.returning(*f.loop(f.argument("index"), [f.argument(step.type)], body))


@static_and_dynamic
def branches(n: int, rows: str) -> str:
    f = Function()
    x, limit = f.argument(tensor(rows, 16)), f.argument("index")
    for number in range(n):
        x = f.branch(f.compare("slt", f.constant(number), limit), partial(f.apply, "arith.negf"), x)
    return f.returning(x)


@static_and_dynamic
def carried_tensors(n: int, rows: str) -> str:
    f = Function()
    inits = [f.argument(tensor(rows, 16)) for _ in range(n)]
    return f.returning(*f.loop(f.argument("index"), inits, lambda *xs: [f.apply("arith.negf", x) for x in xs]))


@program
def rotated_tensors(n: int) -> str:
    f = Function()
    inits = [f.argument(tensor("?", 16)) for _ in range(n)]
    return f.returning(*f.loop(f.argument("index"), inits, lambda x, *xs: [*xs, f.apply("arith.negf", x)]))


@program
def carried_scalars(n: int) -> str:
    """Only every other result is used."""
    f = Function()
    inits = [f.argument("f32") for _ in range(n)]
    return f.returning(*f.loop(f.argument("index"), inits, lambda *xs: [f.apply("arith.mulf", x, x) for x in xs])[::2])


@program
def blocks(n: int) -> str:
    """Branches in a row, as blocks."""
    f = Function()
    x, limit = f.argument("f32"), f.argument("index")
    for number in range(n):
        f.line(f"cf.cond_br {f.compare('slt', f.constant(number), limit)}, ^then{number}, ^end{number}({x} : f32)")
        f.line(f"^then{number}:")
        f.line(f"cf.br ^end{number}({f.apply('arith.mulf', x, x)} : f32)")
        x = f.fresh("f32")
        f.line(f"^end{number}({x}: f32):")
    return f.returning(x)


@program
def early_exits(n: int) -> str:
    f = Function()
    x, limit = f.argument("f32"), f.argument("index")
    for number in range(n):
        f.line(f"cf.cond_br {f.compare('eq', f.constant(number), limit)}, ^end({x} : f32), ^next{number}")
        f.line(f"^next{number}:")
        x = f.apply("arith.mulf", x, x)
    f.line(f"cf.br ^end({x} : f32)")
    x = f.fresh("f32")
    f.line(f"^end({x}: f32):")
    return f.returning(x)
