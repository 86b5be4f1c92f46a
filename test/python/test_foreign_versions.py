"""What another compiler may make of a function, and what it may not. tensorc's own passes are held to more."""

import re

import pytest

import tensorc
from tensorc.checking.baselines import Baseline
from tensorc.checking.budget import DEFAULT_STEPS
from tensorc.checking.reference import CannotRun
from tensorc.convention.entry_points import entry_points


def finding(before, after, foreign=True):
    versions = (entry_points(tensorc.parse(text))["f"] for text in (before, after))
    found = Baseline(0, DEFAULT_STEPS).advance(*versions, foreign=foreign)
    return found and found.message


def function(body, element, result=None, attributes=""):
    """`T` stands for the arguments' type, `R` for the result's, and `<name>` for a tensor of another element."""
    type, result = f"tensor<24x{element}>", f"tensor<24x{result or element}>"
    for name in ("bf16", "f32", "i1", "i32"):
        body = body.replace(f" <{name}>", f" tensor<24x{name}>")
    body = body.replace(" T", f" {type}").replace(" R", f" {result}").replace("; ", "\n")
    return f"func.func @f(%a: {type}, %b: {type}) -> {result} {attributes} {{\n{body}\nreturn %r : {result}\n}}"


WIDE = "%x = arith.extf %a : T to <f32>; %y = arith.extf %b : T to <f32>"
ZEROS = "%z = arith.constant dense<0> : T"
SAFE_DIVISION = f"{ZEROS}; %one = arith.constant dense<1> : T; %c = arith.cmpi sgt, %b, %z : T"

ALLOWED = {
    "a wide shift": (
        "i8",
        "%r = arith.shli %a, %b : T",
        "%m = arith.constant dense<7> : T; %n = arith.andi %b, %m : T; %r = arith.shli %a, %n : T",
    ),
    "poison times zero": (
        "i8",
        f"{ZEROS}; %p = arith.shli %a, %b : T; %r = arith.muli %p, %z : T",
        f"{ZEROS}; %m = arith.constant dense<-8> : T; %r = arith.andi %b, %m : T",
    ),
    "no signed wrap": (
        "i8",
        "%s = arith.addi %a, %b overflow<nsw> : T; %c = arith.cmpi sgt, %s, %a : T; %r = arith.extui %c : <i1> to T",
        f"{ZEROS}; %c = arith.cmpi sgt, %b, %z : T; %r = arith.extui %c : <i1> to T",
    ),
    "a division by zero": (
        "i8",
        "%r = arith.divui %b, %b : T",
        "%r = arith.constant dense<1> : T",
    ),
    "a fused product": (
        "f32",
        "%p = arith.mulf %a, %b : T; %r = arith.addf %p, %b : T",
        "%r = math.fma %a, %b, %b : T",
    ),
    "a reciprocal": (
        "f32",
        "%r = arith.divf %a, %b : T",
        "%one = arith.constant dense<1.0> : T; %i = arith.divf %one, %b : T; %r = arith.mulf %a, %i : T",
    ),
    "a power through exp and log": (
        "f32",
        "%r = math.powf %a, %b : T",
        "%l = math.log %a : T; %p = arith.mulf %l, %b : T; %r = math.exp %p : T",
    ),
    "narrow floats in f32": (
        "bf16",
        "%p = arith.mulf %a, %b : T; %r = arith.divf %p, %a : T",
        f"{WIDE}; %p = arith.mulf %x, %y : <f32>; %q = arith.divf %p, %x : <f32>; %r = arith.truncf %q : <f32> to T",
    ),
    "either zero": (
        "f32",
        "%n = arith.negf %a : T; %r = arith.maxnumf %a, %n : T",
        "%n = arith.negf %a : T; %c = arith.cmpf ogt, %a, %n : T; %r = arith.select %c, %a, %n : <i1>, T",
    ),
    "the sign of a NaN": (
        "f32",
        "%s = arith.subf %b, %b : T; %r = math.copysign %a, %s : T",
        "%r = math.absf %a : T",
    ),
}


@pytest.mark.parametrize("name", ALLOWED)
def test_only_another_compiler_may(name):
    element, *bodies = ALLOWED[name]
    versions = [function(body, element) for body in bodies]
    assert finding(*versions) is None
    assert finding(*versions, foreign=False)


FORBIDDEN = {
    "an added nsw": (
        ("i8", "i8", r"element \[\d+\] is poison, but was -?\d+: 'arith.addi' op overflows, but has the flag nsw"),
        "%r = arith.addi %a, %b : T",
        "%r = arith.addi %a, %b overflow<nsw> : T",
    ),
    "an added nnan": (
        ("f32", "f32", "is poison, but was nan: 'arith.addf' op meets a NaN"),
        "%r = arith.addf %a, %b : T",
        "%r = arith.addf %a, %b fastmath<nnan> : T",
    ),
    "a select that became an and": (
        ("i8", "i8", "is poison, but was 0: 'arith.shli' op shifts by 8 bits or more"),
        f"{ZEROS}; %w = arith.constant dense<8> : T; %c = arith.cmpi ult, %b, %w : T; %p = arith.shli %a, %b : T; "
        "%r = arith.select %c, %p, %z : <i1>, T",
        "%w = arith.constant dense<8> : T; %c = arith.cmpi ult, %b, %w : T; %p = arith.shli %a, %b : T; "
        "%m = arith.extsi %c : <i1> to T; %r = arith.andi %p, %m : T",
    ),
    "a speculated division": (
        ("i8", "i8", "its behavior is no longer defined: 'arith.divsi' op divides by zero"),
        f"{SAFE_DIVISION}; %d = arith.select %c, %b, %one : <i1>, T; %r = arith.divsi %a, %d : T",
        f"{SAFE_DIVISION}; %q = arith.divsi %a, %b : T; %r = arith.select %c, %q, %a : <i1>, T",
    ),
    "a wrong division, which takes divisors that aren't zero to see": (
        ("i8", "i8", "elements differ"),
        "%r = arith.divsi %a, %b : T",
        "%r = arith.floordivsi %a, %b : T",
    ),
    "a wrong shift, which takes small amounts to see": (
        ("i32", "i32", "elements differ"),
        "%n = arith.subi %b, %a : T; %r = arith.shrsi %n, %b : T",
        "%n = arith.subi %b, %a : T; %r = arith.shrui %n, %b : T",
    ),
    "a product in bf16": (
        ("bf16", "f32", "elements differ"),
        f"{WIDE}; %r = arith.mulf %x, %y : R",
        "%p = arith.mulf %a, %b : T; %r = arith.extf %p : T to R",
    ),
    "a function in f16": (
        ("f32", "f32", "elements differ"),
        "%r = math.tanh %a : T",
        "%h = arith.truncf %a : T to tensor<24xf16>; %t = math.tanh %h : tensor<24xf16>; "
        "%r = arith.extf %t : tensor<24xf16> to T",
    ),
    "a wrong cast": (
        ("i8", "f32", "elements differ"),
        "%r = arith.uitofp %a : T to R",
        "%r = arith.sitofp %a : T to R",
    ),
    "a lost zero": (
        ("f32", "f32", "is -0.0, but was 0.0"),
        "%z = arith.constant dense<0.0> : T; %r = arith.addf %a, %z : T",
        "%r = arith.maximumf %a, %a : T",
    ),
}


@pytest.mark.parametrize("name", FORBIDDEN)
def test_no_compiler_may(name):
    (element, result, message), *bodies = FORBIDDEN[name]
    assert re.search(message, finding(*(function(body, element, result) for body in bodies)) or "")


@pytest.mark.parametrize(
    "function_of_nan", ["%r = math.exp %a : T", "%r = linalg.softmax dimension(0) ins(%a : T) outs(%b : T) -> T"]
)
def test_an_approximation_may_give_poison_for_nan(function_of_nan):
    """Polynomials for `exp` convert its operand to an integer."""
    flagged = function_of_nan.replace("%r", "%e") + "; %r = arith.maximumf %e, %e fastmath<nnan> : T"
    assert finding(function(function_of_nan, "f32"), function(flagged, "f32")) is None


def test_subnormals_are_flushed_only_where_the_target_says_so():
    target = 'attributes {iree_codegen.denormal_fp_math_f32 = #iree_codegen.denormal_fp_math<"preserve-sign">}'
    bodies = ("%r = arith.maximumf %a, %a : T", "%r = arith.flush_denormals %a : T")
    assert finding(*(function(body, "f32", attributes=target) for body in bodies)) is None
    assert finding(*(function(body, "f32") for body in bodies))


def test_a_function_that_is_all_poison_is_not_checked():
    text = function("%w = arith.constant dense<8> : T; %r = arith.shli %a, %w : T", "i8")
    with pytest.raises(CannotRun, match="all that it gives is poison"):
        finding(text, text)


def test_a_function_that_is_always_undefined_is_not_checked():
    text = function(f"{ZEROS}; %r = arith.divsi %a, %z : T", "i8")
    with pytest.raises(CannotRun, match=r"undefined on all the inputs .* divides by zero"):
        finding(text, text)


def sum_of(length):
    return f"""func.func @f(%x: tensor<8x300xf32>) -> tensor<8xf32> {{
      %part = tensor.extract_slice %x[0, 0] [8, {length}] [1, 1] : tensor<8x300xf32> to tensor<8x{length}xf32>
      %init = arith.constant dense<0.0> : tensor<8xf32>
      %r = linalg.reduce {{ arith.addf }} ins(%part : tensor<8x{length}xf32>)
          outs(%init : tensor<8xf32>) dimensions = [1]
      return %r : tensor<8xf32>
    }}"""


def test_a_sum_may_not_lose_a_term():
    assert "elements differ" in finding(sum_of(300), sum_of(299))


def reversing(op):
    """`op` takes `%keys` and `%values`, which are the arguments or the same backwards."""

    def version(start, stride):
        slices = (
            f"%{name} = tensor.extract_slice %{given}[{start}] [24] [{stride}] : T to T"
            for name, given in (("keys", "a"), ("values", "b"))
        )
        return function("; ".join([*slices, op]), "i32")

    return version(0, 1), version(23, -1)


def sort(clause):
    return reversing(f"""%k, %r = iree_linalg_ext.sort dimension(0) {clause} outs(%keys, %values : T, T) {{
      ^bb0(%x: i32, %y: i32, %u: i32, %v: i32):
        %less = arith.cmpi slt, %x, %y : i32
        iree_linalg_ext.yield %less : i1
    }} -> T, T""")


def test_ties_of_a_sort_are_open_unless_it_is_stable():
    assert finding(*sort("")) is None
    assert finding(*sort("is_stable(true)"))


def test_any_best_element_may_win():
    versions = reversing("""%low = arith.constant dense<-2147483648> : tensor<i32>
      %best, %at = iree_linalg_ext.arg_compare dimension(0) ins(%keys, %values : T, T)
          outs(%low, %low : tensor<i32>, tensor<i32>) {
      ^bb0(%x: i32, %y: i32):
        %wins = arith.cmpi sgt, %x, %y : i32
        iree_linalg_ext.yield %wins : i1
      } -> tensor<i32>, tensor<i32>
      %s = tensor.extract %at[] : tensor<i32>
      %r = tensor.splat %s : T""")
    assert finding(*versions) is None
    assert finding(*versions, foreign=False)


def test_updates_of_one_place_may_come_in_any_order():
    versions = reversing("""%three = arith.constant dense<3> : T
      %places = arith.andi %keys, %three : T
      %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(%values, %places : T, T) outs(%a : T) {
      ^bb0(%new: i32, %old: i32):
        iree_linalg_ext.yield %new : i32
      } -> T""")
    assert finding(*versions) is None
    assert finding(*versions, foreign=False)
    with pytest.raises(CannotRun, match="writes twice to one place"):
        finding(*(text.replace("(false)", "(true)") for text in versions))


def test_the_scale_of_a_negative_number_is_open():
    def scale(source):
        body = f"%m = math.absf %a : T; %s = arith.truncf {source} : T to tensor<24xf8E8M0FNU>"
        return function(f"{body}; %r = arith.extf %s : tensor<24xf8E8M0FNU> to T", "f32")

    assert finding(scale("%a"), scale("%m")) is None
    assert finding(scale("%m"), scale("%a"))


@pytest.mark.parametrize(("offset", "is_in_row"), [(2, True), (4, False)])
def test_a_gather_past_its_row_may_become_a_read_past_it(offset, is_in_row):
    def reading(body):
        return f"""func.func @f(%a: tensor<2x3xi32>) -> vector<1xi32> {{
          %c0 = arith.constant 0 : index
          {body}
          return %r : vector<1xi32>
        }}"""

    gather = reading(f"""%at = arith.constant dense<{offset}> : vector<1xi32>
      %on = arith.constant dense<true> : vector<1xi1>
      %r = vector.gather %a[%c0, %c0] [%at], %on, %at
        : tensor<2x3xi32>, vector<1xi32>, vector<1xi1>, vector<1xi32> into vector<1xi32>""")
    extract = reading("""%c4 = arith.constant 4 : index
      %x = tensor.extract %a[%c0, %c4] : tensor<2x3xi32>
      %r = vector.broadcast %x : i32 to vector<1xi32>""")
    assert "it fails" in finding(gather, extract, foreign=False)
    assert "elements differ" in finding(gather, extract.replace("constant 4", "constant 0"))
    if is_in_row:
        assert "it fails" in finding(gather, extract)
    else:
        with pytest.raises(CannotRun, match="it reads past the end of a row"):
            finding(gather, extract)
