"""What `--verify-semantics` lets a pass do, and what it doesn't. Each case's pass puts one text in place of another."""

import re
from dataclasses import dataclass

import pytest

import tensorc
from tensorc.checking.semantics import SemanticsChanged, VerifySemantics
from tensorc.cli.opt import main
from tensorc.dialects.builtin import ModuleOp
from tensorc.rewrite.passes import Pass
from tensorc.rewrite.pipelines import parse_pipeline, run_pipeline


@dataclass(frozen=True)
class Become(Pass, anchor=ModuleOp):
    name = "become"
    text: str = ""

    def run(self, module):
        for op in module.body:
            op.erase()
        for op in tensorc.parse(self.text).body:
            module.body.insert(op.detach())

    def __str__(self):
        return self.name


def verdict(before, old, new, kind=Become, **settings):
    assert old in before
    verifier = VerifySemantics(**settings)
    try:
        run_pipeline([kind(before.replace(old, new))], tensorc.parse(before), [verifier])
    except SemanticsChanged as change:
        return str(change)
    return f"skipped: {verifier.skipped[0].reason}" if verifier.skipped else f"checked {verifier.checked}"


def elementwise(body, result="f32"):
    text = f"func.func @f(%x: Tf32>, %y: Tf32>, %z: Tf32>) -> T{result}> {{ {body}\n return %r : T{result}> }}"
    return text.replace("T", "tensor<256x")


def total(type, size, term="%x"):
    """A sum, with `linalg.reduce`. Reversing `%terms` or cutting it short are one replacement each."""
    whole = f"tensor<{size}x{type}>"
    return f"""func.func @f(%x: {whole}, %init: tensor<{type}>) -> tensor<{type}> {{
      %exp = math.exp %x : {whole}
      %terms = tensor.extract_slice {term}[0] [{size}] [1] : {whole} to {whole}
      %r = linalg.reduce {{ arith.addf }} ins(%terms : {whole}) outs(%init : tensor<{type}>) dimensions = [0]
      return %r : tensor<{type}>
    }}"""


@pytest.mark.parametrize(("type", "size", "term"), [("f32", 9000, "%x"), ("f32", 1000, "%exp"), ("bf16", 200, "%x")])
def test_a_sum_may_be_reordered_but_may_not_lose_terms(type, size, term):
    text = total(type, size, term)
    assert verdict(text, f"[0] [{size}] [1]", f"[{size - 1}] [{size}] [-1]") == "checked 1"
    whole, part = f"tensor<{size}x{type}>", f"tensor<{size - 3}x{type}>"
    tail = text[text.index(f"[{size}] [1]") : text.index(") outs")]
    shorter = f"[{size - 3}] [1] : {whole} to {part}\n %r = linalg.reduce {{ arith.addf }} ins(%terms : {part}"
    assert "changed the meaning" in verdict(text, tail, shorter)


MULTIPLY_ADD = "%p = arith.mulf %x, %y FLAG : Tf32>\n %r = arith.addf %p, %z FLAG : Tf32>"


@pytest.mark.parametrize(("flag", "expected"), [("", "changed the meaning"), ("fastmath<contract>", "checked 1")])
def test_only_a_flag_allows_an_fma(flag, expected):
    text = elementwise(MULTIPLY_ADD.replace("FLAG", flag))
    assert expected in verdict(text, "arith.addf %p, %z", "math.fma %x, %y, %z")


CUT_FACTOR = """func.func @f(%x: Vf32>, %y: Vf32>, %z: Vf32>) -> Vf32> {
  %bits = arith.bitcast %x : Vf32> to Vi32>
  %mask = arith.constant dense<-1> : Vi32>
  %kept = arith.andi %bits, %mask : Vi32>
  %cut = arith.bitcast %kept : Vi32> to Vf32>
  %r = vector.contract {iterator_types = ["parallel", "parallel", "reduction"], fastmath = #arith.fastmath<FLAG>,
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>,
                       affine_map<(m, n, k) -> (m, n)>]} %cut, %y, %z : Vf32>, Vf32> into Vf32>
  return %r : Vf32>
}""".replace("V", "vector<8x8x")


@pytest.mark.parametrize(
    ("flag", "bits", "expected"),
    [("afn", 10, "checked 1"), ("fast", 10, "checked 1"), ("afn", 6, "changed the"), ("contract", 10, "changed the")],
)
def test_only_a_flag_allows_the_factors_of_tf32(flag, bits, expected):
    assert expected in verdict(CUT_FACTOR.replace("FLAG", flag), "dense<-1>", f"dense<{-(1 << 23 - bits)}>")


@pytest.mark.parametrize(
    ("body", "old", "new"),
    [
        ("%r = arith.maximumf %x, %y : Tf32>", "maximumf", "maxnumf"),
        ("%c = arith.constant dense<-0.0> : Tf32>\n %r = arith.addf %x, %c : Tf32>", "-0.0", "0.0"),
        (
            "%s = arith.addf %x, %y : Tf32>\n %r = arith.addf %s, %z : Tf32>",
            "%y: tensor<256xf32>, %z",
            "%z: tensor<256xf32>, %y",
        ),
    ],
    ids=["nan", "signed zero", "reassociation"],
)
def test_elementwise_ops_are_exact(body, old, new):
    assert "changed the meaning" in verdict(elementwise(body), old, new)


@pytest.mark.parametrize(("factor", "expected"), [("1.0000002", "checked 1"), ("1.0000009", "rounding explains up to")])
def test_a_math_function_may_be_off_by_a_few_ulp(factor, expected):
    body = "%c = arith.constant dense<1.0> : Tf32>\n %s = math.sin %x : Tf32>\n %r = arith.mulf %s, %c : Tf32>"
    assert expected in verdict(elementwise(body), "dense<1.0>", f"dense<{factor}>")


PARTLY_DEFINED = """func.func @f(%x: f32) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %base = tensor.empty() : tensor<2xf32>
  %r = tensor.insert %x into %base[%c0] : tensor<2xf32>
  return %r : tensor<2xf32>
}"""


def test_undefined_elements_match_anything_but_may_not_appear():
    defined = PARTLY_DEFINED.replace("tensor.empty()", "arith.constant dense<0.0>")
    assert verdict(PARTLY_DEFINED, "tensor.empty()", "arith.constant dense<7.0>") == "checked 1"
    assert "now depends on undefined contents" in verdict(defined, "arith.constant dense<0.0>", "tensor.empty()")


def test_a_race_is_named_even_where_it_writes_the_right_value():
    text = """func.func @f(%out: memref<3xf32>, %x: f32) {
      %c0 = arith.constant 0 : index
      memref.store %x, %out[%c0] : memref<3xf32>
      scf.forall (%i) in (3) { memref.store %x, %out[%i] : memref<3xf32>  }
      return
    }"""
    found = verdict(text, "memref<3xf32>  }", "memref<3xf32>\n memref.store %x, %out[%c0] : memref<3xf32> }")
    assert "the iterations [0] and [1] of a parallel loop both write element [0]" in found


def test_an_assertion_must_still_fail():
    text = 'func.func @f(%ok: i1) { cf.assert %ok, "not ok"\n return }'
    assert "it doesn't fail where it must: not ok" in verdict(text, 'cf.assert %ok, "not ok"', "")


def test_sizes_and_indices_suit_the_program():
    text = """func.func @f(%x: tensor<?xf32>, %rows: index, %places: tensor<9x1xi64>) -> tensor<9x1x7xf32> {
      %table = tensor.expand_shape %x [[0, 1]] output_shape [%rows, 7] : tensor<?xf32> into tensor<?x7xf32>
      %r = tensor.gather %table[%places] gather_dims([0]) : (tensor<?x7xf32>, tensor<9x1xi64>) -> tensor<9x1x7xf32>
      return %r : tensor<9x1x7xf32>
    }"""
    assert verdict(text, "%table", "%renamed") == "checked 1"


def test_sizes_shrink_to_fit_the_budget():
    loop = """%c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %n = tensor.dim %x, %c0 : tensor<?xf32>
      %cube = affine.apply affine_map<()[n] -> (n * n * n + 900 * (n floordiv 3))>()[%n]
      scf.for %i = %c0 to %cube step %c1 {}
      return"""
    text = "func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> { return %x : tensor<?xf32> }"
    assert verdict(text, "return", loop, steps=300) == "checked 1"


def test_floats_suit_an_asserted_domain():
    text = """func.func @f(%x: tensor<99xf32>) {
      %zeros = arith.constant dense<0.0> : tensor<99xf32>
      %above = arith.cmpf ogt, %x, %zeros : tensor<99xf32>
      check.expect_all_true(%above) : tensor<99xi1>
      return
    }"""
    assert verdict(text, "%above", "%renamed") == "checked 1"


def test_equal_types_get_different_sizes():
    text = """func.func @f(%a: tensor<?xf32>, %b: tensor<?xf32>) -> index {
      %c0 = arith.constant 0 : index
      %n = tensor.dim %a, %c0 : tensor<?xf32>
      return %n : index
    }"""
    assert "changed the meaning" in verdict(text, "dim %a", "dim %b")


def test_callees_globals_and_external_calls_count():
    text = """util.global private mutable @last : i32
    func.func private @log(i32, i32)
    func.func private @twice(%x: i32) -> i32 { %r = arith.addi %x, %x : i32\n return %r : i32 }
    func.func @f(%x: i32) -> i32 {
      %old = util.global.load @last : i32
      %new = call @twice(%x) : (i32) -> i32
      util.global.store %new, @last : i32
      call @log(%x, %x) : (i32, i32) -> ()
      return %old : i32
    }"""
    assert "@f: in result[0] of the second call" in verdict(text, "addi", "muli")
    assert "argument 1 of @log" in verdict(text, "@log(%x, %x)", "@log(%x, %new)")
    assert "is none, but was @log" in verdict(text, "call @log(%x, %x) : (i32, i32) -> ()", "")
    assert "can no longer be called" in verdict(text, "@f", "@g")


def test_an_unchanged_function_is_not_run():
    verifier = VerifySemantics(steps=1)
    run_pipeline(
        parse_pipeline("func.func(cse)"), tensorc.parse(total("f32", 8).replace("%x[0]", "%exp[0]")), [verifier]
    )
    assert (verifier.checked, verifier.skipped) == (0, [])


NEVER_RUNS = """func.func @f(%x: i32) -> i32 {
  %false = arith.constant false
  %unused = arith.addi %x, %x : i32
  cf.assert %false, "never"
  return %x : i32
}"""


@pytest.mark.parametrize(
    ("text", "flags", "status", "said"),
    [
        (
            NEVER_RUNS,
            ["--verify-semantics"],
            0,
            r"warning: skipped .*'cse' did to @f: it fails .*never\n.* 0 .* 1 skipped",
        ),
        (NEVER_RUNS, ["--verify-semantics=strict"], 1, "error: skipped"),
        ("// not-runnable:\n" + NEVER_RUNS, ["--verify-semantics=strict"], 1, "error: skipped"),
        ("// not-runnable: it always fails.\n// More.\n" + NEVER_RUNS, ["--verify-semantics=strict"], 0, "^$"),
        (total("f32", 8), ["--verify-semantics", "--verify-semantics-steps=2"], 0, "it takes more than 2 steps"),
        (total("f32", 8), ["--verify-semantics"], 0, "1 changes to functions checked, 0 skipped"),
        (total("f32", 8), ["--verify-semantics", "--verify-semantics-seed=-1"], 2, "can't be negative"),
        ("func.func @f(", ["--verify-semantics"], 1, r"(?s)\A(?!.*functions checked).*error: "),
    ],
    ids=["skip", "strict", "no reason", "reason", "budget", "checked", "usage", "unread"],
)
def test_a_skip_is_never_a_pass(text, flags, status, said, tmp_path, capsys):
    (tmp_path / "x.mlir").write_text(text)
    assert main([str(tmp_path / "x.mlir"), "--cse", *flags]) == status
    assert re.search(said, capsys.readouterr().err)


def test_a_loop_that_never_ends_on_some_inputs_is_no_pass():
    text = """func.func @f(%x: f32) -> f32 {
      %is_nan = arith.cmpf false, %x, %x : f32
      scf.while : () -> () { scf.condition(%is_nan) } do { scf.yield }
      return %x : f32
    }"""
    assert re.match("skipped: on . of 16 sets of inputs, it takes more", verdict(text, "false", "uno", steps=300))


def test_a_private_function_that_gets_other_arguments_is_skipped():
    text = "func.func private @f(%x: i32, %y: i32) -> i32 { return %x : i32 }"
    assert verdict(text, "%x: i32, %y: i32", "%x: i32") == "skipped: it now takes other arguments, and nothing calls it"


@dataclass(frozen=True)
class Reassociate(Become):
    def may_reassociate(self, function):
        return True


def test_a_pass_that_may_reassociate_may_do_no_more():
    text = elementwise("%s = arith.addf %x, %y : Tf32>\n %r = arith.addf %s, %z : Tf32>")
    swap = "%y: tensor<256xf32>, %z", "%z: tensor<256xf32>, %y"
    assert "changed the meaning" in verdict(text, *swap)
    assert verdict(text, *swap, kind=Reassociate) == "checked 1"
    assert "changed the meaning" in verdict(text, "addf %s", "subf %s", kind=Reassociate)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("type", ["f32", "tensor<2xf32>"])
def test_small_arguments_meet_every_special_value(type, seed):
    text = f"""func.func @f(%x: {type}, %y: {type}) -> {type} {{
      %r = arith.maximumf %x, %y : {type}
      return %r : {type}
    }}"""
    assert "but was nan" in verdict(text, "maximumf", "maxnumf", seed=seed)
