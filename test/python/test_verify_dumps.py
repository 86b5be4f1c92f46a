"""`tensorc-opt --verify-dumps`, on small logs in the forms that MLIR's and IREE's pass managers print."""

import re
import textwrap
from pathlib import Path

import pytest

from tensorc.checking.dumps import lineage
from tensorc.cli import opt

pytestmark = pytest.mark.long

INPUTS = Path(__file__).parent.parent / "Inputs"


def after(name, ir, suffix=""):
    return f"// -----// IR Dump After SomePass: {name}{suffix} //----- //\n{ir.strip()}\n\n"


def before(name, ir):
    return after(name, ir).replace("After", "Before", 1)


def inside(header, *ops):
    return f"{header} {{\n" + "".join(textwrap.indent(op.strip(), "  ") + "\n" for op in ops) + "}"


def scalar(body, name="f", visibility=""):
    return inside(f"func.func {visibility}@{name}(%x: i32) -> i32", *body.split("; "), "return %r : i32")


def doubled(name="f", visibility=""):
    return scalar("%r = arith.addi %x, %x : i32", name, visibility)


def multiplied(factor, name="f", visibility=""):
    return scalar(f"%c = arith.constant {factor} : i32; %r = arith.muli %x, %c : i32", name, visibility)


SHIFTED = scalar("%c = arith.constant 1 : i32; %r = arith.shli %x, %c : i32")
UNREADABLE = scalar("%r = toy.twice %x : i32")
CALLER = scalar("%r = call @g(%x) : (i32) -> i32")
WRONG_THIRD = [after("a", doubled()), after("b", multiplied(2)), after("c", multiplied(3)), after("d", multiplied(5))]


@pytest.fixture
def verify(tmp_path, capsys):
    def run(*dumps, flags=(), log=None):
        if log is None:
            (log := tmp_path / "passes.log").write_bytes(
                b"".join(d if isinstance(d, bytes) else d.encode() for d in dumps)
            )
        capsys.readouterr()
        status = opt.main([str(log), "--verify-dumps", "-o", str(tmp_path / "repro.mlir"), *flags])
        said = capsys.readouterr().err
        assert status == int("error:" in said), said
        return said

    return run


def blamed(said):
    found = re.search(r"error: (.*?),? changed the meaning of @(\w+)", said)
    return found and (found[1].removeprefix("the pass "), found[2])


def counts(said):
    return tuple(map(int, re.fullmatch(r"(\d+) checked, (\d+) skipped", said.splitlines()[-1]).groups()))


def test_a_log_with_no_fault_is_counted(verify):
    said = verify(before("a", doubled()), after("a", SHIFTED), after("b", SHIFTED), after("c", multiplied(2)))
    assert said.splitlines() == ["functions in 4 dumps: 2 ran and agreed, 1 had not changed", "3 checked, 0 skipped"]


def test_the_first_wrong_pass_is_named_with_its_values_and_its_input(verify, tmp_path):
    said = verify(*WRONG_THIRD)
    assert blamed(said) == ("'c'", "f") and counts(said) == (1, 1)
    assert "passes.log:14:1: error" in said
    found, expected, given = map(int, re.search(r"(?s)value is (-?\d+), but was (-?\d+).*int32=(-?\d+)", said).groups())
    assert (found, expected) == (3 * given, 2 * given)
    repro = (tmp_path / "repro.mlir").read_text()
    assert "mlir-opt --pass-pipeline='builtin.module(func.func(c))'" in repro
    assert "arith.constant 2 : i32" in repro and f"Expected result[0]: i32={expected}" in repro


@pytest.mark.parametrize(
    ("banner", "name"),
    [
        ("// -----// IR Dump After CSE (cse) //----- //", "cse"),
        ("// -----// IR Dump After a::b::P: p{x=1  y=(a: b)} //----- //", "p"),
        ("// -----// IR Dump After Canonicalizer //----- //", "Canonicalizer"),
        ("// *** IR Dump After Canonicalizer ***", "Canonicalizer"),
        ("// -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- //", "cse"),
    ],
)
def test_every_banner_gives_the_name(verify, banner, name):
    assert blamed(verify(after("a", doubled()), f"{banner}\n{multiplied(3)}\n")) == (f"'{name}'", "f")


def test_with_only_dumps_before_the_pass_is_that_of_the_dump_before(verify):
    dumps = [before("a", doubled()), before("a", doubled("g")), before("b", SHIFTED), before("c", doubled("g"))]
    assert blamed(verify(*dumps, before("d", multiplied(3)))) == ("'b'", "f")


def test_a_change_between_two_passes_is_blamed_on_neither(verify):
    said = verify(before("a", doubled()), after("a", SHIFTED), before("b", multiplied(3)))
    assert blamed(said) == ("a pass before 'b' that has no dump", "f")


def test_a_skip_hides_no_fault(verify, tmp_path):
    dumps = [after("a", doubled()), after("b", UNREADABLE), after("same", UNREADABLE), after("c", multiplied(3))]
    said = verify(*dumps)
    assert blamed(said) == ("one of 2 passes, from 'b' to 'c'", "f")
    assert "passes.log:9:8: warning: skipped 2 dumps of @f, the first after 'b': the op 'toy.twice'" in said
    assert "builtin.module(func.func(b),func.func(c))" in (tmp_path / "repro.mlir").read_text()


def test_a_function_that_never_runs_is_never_counted_as_checked(verify):
    assert counts(verify(after("a", UNREADABLE), after("b", UNREADABLE))) == (0, 2)


@pytest.mark.parametrize(
    "saved",
    [
        lambda log: log.replace("\n", "\r\n"),
        lambda log: log.encode("utf-16"),
        lambda log: f"$ mlir-opt x.mlir\n{log}",
        lambda log: f"It goes wrong here:\n```mlir\n{log}```\nWhy?",
        lambda log: re.sub(r"(?m)^ +", "", log),
        lambda log: re.sub(r"(?m)^(?=.|\n)", "2031-01-02T03:04:05.6789012Z ", log),
        lambda log: re.sub(r"(?m)^(?=.|\n)", "[build] ", log),
        lambda log: re.sub(r"(?m)^(?=.|\n)", "# | ", log),
        lambda log: re.sub(r"(?m)^(?=.)", "\x1b[0m", log),
        lambda log: log.replace("}\n\n", "}\n\nx.mlir:1:1: remark: look {\nfunc.func @f() {\n^\n"),
        lambda log: log.replace(": i32\n", ': i32 loc(fused["a}b.mlir":1:2, #loc3])\n'),
    ],
)
def test_logs_are_read_as_they_are_saved(verify, saved):
    said = verify(saved("".join(WRONG_THIRD)))
    assert blamed(said) == ("'c'", "f") and counts(said) == (1, 1)


def test_a_dump_that_is_cut_off_or_follows_a_failure_is_skipped(verify):
    failed = after("c", multiplied(3)).replace("SomePass", "SomePass Failed")
    crashed = after("d", multiplied(3))[:-20] + "\nStack dump:\n #0 0x00007f llvm::sys::PrintStackTrace\n"
    said = verify(after("a", doubled()), after("b", SHIFTED), failed, crashed)
    assert counts(said) == (1, 3) and "the pass failed" in said and "the dump is cut off" in said


def test_threads_may_print_two_banners_before_either_op(verify):
    start = after("a", inside("module", doubled(), doubled("g")))
    said = verify(start, after("b", ""), after("b", f"{SHIFTED}\n\n{multiplied(3, 'g')}"))
    assert blamed(said) == ("'b'", "g") and counts(said) == (1, 2)


def test_aliases_and_indentation_make_no_change(verify):
    def function(map):
        return inside("func.func @f(%x: index) -> index", f"%r = affine.apply {map}(%x)", "return %r : index")

    map = "affine_map<(d0) -> (d0 + 1)>"
    said = verify(before("a", f"#map = {map}\n" + inside("module", function("#map"))), after("a", function(map)))
    assert "0 ran and agreed, 1 had not changed" in said


def test_inputs_after_a_split_marker_are_apart(verify):
    assert counts(verify(after("a", doubled()), "// -----\n", after("a", multiplied(3)))) == (0, 2)


def test_a_function_gets_its_callee_from_other_dumps(verify, tmp_path):
    start = before("a", inside("module", doubled("g", "private "), CALLER))
    assert counts(verify(start, after("a", SHIFTED))) == (1, 0)
    assert blamed(verify(start, after("a", multiplied(3)))) == ("'a'", "f")
    assert "func.func private @g" in (tmp_path / "repro.mlir").read_text()


def test_a_callee_that_no_dump_has_shown_is_no_ground_for_blame(verify):
    said = verify(after("a", CALLER), after("inline", inside("module", doubled())))
    assert not blamed(said) and "it used @g, which no dump had shown" in said


def test_a_private_function_is_judged_by_its_callers_where_the_pass_sees_them(verify):
    caller = scalar("%c = arith.constant 4 : i32; %r = call @g(%c) : (i32) -> i32")
    start = before("a", inside("module", doubled("g", "private "), caller))

    def constant(number):
        return scalar(f"%r = arith.constant {number} : i32", "g", "private ")

    assert counts(verify(start, after("a", inside("module", constant(8), caller)))) == (1, 0)
    assert blamed(verify(start, after("a", inside("module", constant(9), caller)))) == ("'a'", "f")
    assert blamed(verify(start, after("a", constant(8)))) == ("'a'", "g")


def test_functions_of_one_name_are_not_mixed_up(verify):
    def both(first):
        return inside("module", inside("module @one", first), inside("module @two", multiplied(3)))

    dumps = [before("a", both(doubled())), after("a", SHIFTED), after("a", multiplied(3))]
    said = verify(*dumps, after("b", both(SHIFTED)))
    assert counts(said) == (2, 2) and "several ops have its name" in said
    assert blamed(verify(*dumps, after("b", both(multiplied(5))))) == ("one of 3 passes, from 'a' to 'b'", "f")


def test_a_later_pass_that_undoes_the_fault_is_named(verify):
    mended = [*WRONG_THIRD, after("e", SHIFTED), after("f", doubled())]
    said = verify(*mended)
    assert blamed(said) == ("'c'", "f") and "it is right again after 'e'" in said
    assert "right again" not in verify(*mended, after("g", multiplied(7)))


def test_a_tensor_may_name_the_memory_that_it_will_be_in(verify):
    def staged(factor):
        type = "tensor<i32, #gpu.address_space<workgroup>>"
        steps = [f"%c = arith.constant {factor} : i32", "%y = arith.muli %x, %c : i32"]
        steps += [f"%e = bufferization.alloc_tensor() : {type}", f"%t = tensor.insert %y into %e[] : {type}"]
        return scalar("; ".join([*steps, f"%r = tensor.extract %t[] : {type}"]))

    assert blamed(verify(before("a", doubled()), after("a", staged(2)), after("b", staged(3)))) == ("'b'", "f")


def test_a_trusted_pass_starts_afresh(verify):
    assert blamed(verify(*WRONG_THIRD, flags=["--verify-dumps-trust=c"])) == ("'d'", "f")
    assert "no dump is of the trusted pass 'cc'; did you mean 'c'?" in verify(
        *WRONG_THIRD, flags=["--verify-dumps-trust=cc"]
    )


def test_functions_can_be_picked(verify):
    dumps = [*WRONG_THIRD, after("a", doubled("other")), after("b", multiplied(2, "other"))]
    assert counts(verify(*dumps, flags=["--verify-dumps-function=@oth"])) == (1, 1)


def weighted(op):
    type = "tensor<8xi32>"
    weights = f"%w = arith.constant dense_resource<__elided__> : {type}"
    return inside(f"func.func @f(%x: {type}) -> {type}", weights, *op.format(type).split("; "), f"return %r : {type}")


def test_elided_constants_get_made_up_data(verify):
    start = before("a", weighted("%r = arith.addi %x, %w : {0}"))
    assert counts(verify(start, after("a", weighted("%r = arith.addi %w, %x : {0}")))) == (1, 0)
    assert blamed(verify(start, after("a", weighted("%r = arith.subi %x, %w : {0}")))) == ("'a'", "f")


def test_an_elided_constant_may_have_been_folded(verify):
    start = before("a", weighted("%v = arith.addi %w, %w : {0}; %r = arith.addi %x, %v : {0}"))
    said = verify(start, after("a", weighted("%r = arith.addi %x, %w : {0}")))
    assert counts(said) == (0, 1) and "its constants are elided" in said


def test_a_fault_that_only_a_later_trial_shows_is_found_by_bisection(verify, monkeypatch):
    def maximum(op, number):
        type = "tensor<64xf32>"
        body = [f"%{number} = arith.{op} %x, %y : {type}", f"return %{number} : {type}"]
        return after(f"p{number}", inside(f"func.func @f(%x: {type}, %y: {type}) -> {type}", *body))

    monkeypatch.setattr(lineage, "_STEPS_A_FORM", 0)
    dumps = [maximum("maximumf" if number < 3 else "maxnumf", number) for number in range(7)]
    assert blamed(verify(*dumps)) == ("'p3'", "f")


def test_a_fault_past_the_first_large_tile_is_found(verify):
    def size(body):
        dim = ["%c0 = arith.constant 0 : index", "%n = tensor.dim %x, %c0 : tensor<?xf32>"]
        return inside("func.func @f(%x: tensor<?xf32>) -> index", *dim, body, "return %r : index")

    dumps = [size(f"%r = affine.min affine_map<(n) -> (n, {most})>(%n)") for most in (1000, 128)]
    assert blamed(verify(before("a", dumps[0]), after("a", dumps[1]))) == ("'a'", "f")


def test_a_slow_form_is_skipped_with_the_way_to_allow_it(verify):
    loop = "%r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> i32 : i32 {; scf.yield %d : i32; }"
    constants = "%c0 = arith.constant 0 : i32; %c1 = arith.constant 1 : i32; %n = arith.constant 999 : i32"
    dumps = [before("a", doubled()), after("a", scalar(f"{constants}; %d = arith.addi %x, %x : i32; {loop}"))]
    assert "--verify-semantics-steps=N allows more" in verify(*dumps, flags=["--verify-semantics-steps=100"])
    assert counts(verify(*dumps)) == (1, 0)


def test_a_form_that_never_ends_on_a_later_trial_is_not_passed_in_silence(verify):
    """The first trial's integers are small."""
    loop = "%r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %d) -> i32 : i32 {; scf.yield %s : i32; }"
    constants = "%c0 = arith.constant 0 : i32; %c1 = arith.constant 1 : i32; %n = math.absi %x : i32"
    dumps = [before("a", doubled()), after("a", scalar(f"{constants}; %d = arith.addi %x, %x : i32; {loop}"))]
    said = verify(*dumps, flags=["--verify-semantics-steps=1000"])
    assert "after 'a': on some of its inputs, it takes more than" in said
    assert counts(said)[1] == 1


def test_scalable_vectors_are_compared_at_several_vscales(verify):
    def lanes(op):
        return scalar(f"%n = {op}; %r = arith.index_cast %n : index to i32")

    dumps = [before("a", lanes("vector.vscale")), after("a", lanes("arith.constant 2 : index"))]
    assert "changed the meaning of @f: at a vscale of 1," in verify(*dumps)
    assert counts(verify(*dumps, flags=["--vscale=2"])) == (1, 0)


def test_a_second_dealloc_is_a_fault(verify):
    def freeing(count):
        frees = "memref.dealloc %m : memref<i32>; " * count
        return scalar(f"%m = memref.alloc() : memref<i32>; {frees}%r = arith.addi %x, %x : i32")

    assert "frees a buffer that has been freed already" in verify(before("a", freeing(1)), after("a", freeing(2)))


@pytest.mark.parametrize(
    ("offset", "stride", "is_wrong"), [("%o", "%s", False), ("%c0", "%s", True), ("%o", "%c1", True)]
)
def test_a_dynamic_stride_or_offset_of_an_argument_may_not_be_ignored(verify, offset, stride, is_wrong):
    type = "memref<4xi32, strided<[?], offset: ?>>"

    def reading(view, *ops):
        constants = ["%c0 = arith.constant 0 : index", "%c1 = arith.constant 1 : index"]
        load = f"%r = memref.load {view}[%c1] : {type}"
        return inside(f"func.func @f(%a: {type}) -> i32", *constants, *ops, load, "return %r : i32")

    lowered = reading(
        "%v",
        f"%b, %o, %n, %s = memref.extract_strided_metadata %a : {type} -> memref<i32>, index, index, index",
        f"%v = memref.reinterpret_cast %b to offset: [{offset}], sizes: [4], strides: [{stride}]",
        f"  : memref<i32> to {type}",
    )
    assert bool(blamed(verify(before("a", reading("%a")), after("a", lowered)))) == is_wrong


# A dispatch on its way through IREE: it adds 1 to a vector of a dynamic size.

READ, WRITTEN = (f"!iree_tensor_ext.dispatch.tensor<{access}:tensor<?xi32>>" for access in ("readonly", "writeonly"))
LAYOUT = "layout(<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>)"
HOST = inside("util.func public @main()", "%t = stream.timepoint.immediate => !stream.timepoint", "util.return")


def on_tensors(addend=1):
    return [
        f"%x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [%n], strides = [1] : {READ}{{%n}}"
        " -> tensor<?xi32>",
        f"%k = arith.constant {addend} : i32",
        "%ks = tensor.splat %k[%n] : tensor<?xi32>",
        "%y = arith.addi %x, %ks : tensor<?xi32>",
        "iree_tensor_ext.dispatch.tensor.store %y, %out, offsets = [0], sizes = [%n], strides = [1] : tensor<?xi32>"
        f" -> {WRITTEN}{{%n}}",
        "return",
    ]


def executable(dialect, function):
    return inside(f"{dialect}.executable private @e", inside("builtin.module", function))


def flow_form(name):
    ties = [f"%in = flow.dispatch.tie_shape %a : {READ}{{%n}}", f"%out = flow.dispatch.tie_shape %b : {WRITTEN}{{%n}}"]
    function = inside(f"func.func @{name}(%a: {READ}, %n: index, %b: {WRITTEN})", *ties, *on_tensors())
    return inside("module", executable("flow", function))


def stream_form(addend=1):
    views = [
        f"%in = stream.binding.subspan %both[%from] : !stream.binding -> {READ}{{%n}}",
        f"%out = stream.binding.subspan %both[%to] : !stream.binding -> {WRITTEN}{{%n}}",
    ]
    header = "func.func @d(%both: !stream.binding, %from: index, %to: index, %n: index)"
    return inside("module", executable("stream", inside(header, *views, *on_tensors(addend))), HOST)


def hal_function(types, body, marks=True):
    lines = ["%c0 = arith.constant 0 : index"]
    for ordinal, name in enumerate(["to", "size"]):
        lines.append(f"%w{ordinal} = hal.interface.constant.load {LAYOUT} ordinal({ordinal}) : i32")
        lines.append(f"%{name} = arith.index_castui %w{ordinal} : i32 to index")
    lines.append(f"%{'m' if marks else 'n'} = util.assume.int %size<umin = 4, umax = 64, udiv = 4> : index")
    lines += ["%n = iree_tensor_ext.dispatch.workload.ordinal %m, 0 : index"] * marks
    for name, offset, type in zip(["in", "out"], ["c0", "to"], types, strict=True):
        lines.append(f"%{name} = hal.interface.binding.subspan {LAYOUT} binding(0) offset(%{offset}) : {type}{{%n}}")
    return inside("func.func @d()", *lines, *body)


def hal_form():
    variant = inside('hal.executable.variant public @v target(<"llvm-cpu", "elf">)', inside("builtin.module", TENSORS))
    return inside("module", inside("hal.executable private @e", variant), HOST)


def distributed(addend=1):
    """Each workgroup takes four elements, which is right only for the sizes that the function assumes."""
    type = "memref<?xi32, strided<[1], offset: ?>>"
    body = [
        "%id = hal.interface.workgroup.id[0] : index",
        "%at = affine.apply affine_map<()[s0] -> (s0 * 4)>()[%id]",
        f"%x = vector.load %in[%at] : {type}, vector<4xi32>",
        f"%k = arith.constant dense<{addend}> : vector<4xi32>",
        "%y = arith.addi %x, %k : vector<4xi32>",
        f"vector.store %y, %out[%at] : {type}, vector<4xi32>",
        "return",
    ]
    return hal_function([type, type], body, marks=False)


def configured(divisor=4):
    count = f"%x = affine.apply affine_map<()[s0] -> (s0 ceildiv {divisor})>()[%n]"
    body = [
        "^bb0(%n: index):",
        count,
        "%c1 = arith.constant 1 : index",
        "iree_codegen.yield %x, %c1, %c1 : index, index, index",
    ]
    return inside("module", distributed(), inside("iree_codegen.dispatch_config @d", *body))


TENSORS = hal_function([READ, WRITTEN], on_tensors())
JOURNEY = {
    "outline": flow_form("unnamed"),
    "annotate": flow_form("d"),
    "bind": stream_form(),
    "interfaces": hal_form(),
    "nothing": TENSORS,
    "distribute": configured(),
    "tidy": distributed().replace("%y", "%sum"),
    "to-llvm": inside("module", inside("llvm.func @d()", "llvm.return")),
}


def test_a_dispatch_is_followed_through_its_forms(verify):
    said = verify(*(after(*each) for each in JOURNEY.items()))
    assert "5 ran and agreed, 1 had not changed" in said and counts(said) == (6, 1)
    assert "out of scope: 2 with host code" in said and "out of scope: 1 with code in the LLVM" in said


@pytest.mark.parametrize(
    ("name", "wrong"), [("bind", stream_form(2)), ("distribute", configured(8)), ("tidy", distributed(2))]
)
def test_a_fault_in_any_form_of_a_dispatch_is_named(verify, name, wrong):
    assert blamed(verify(*(after(*each) for each in (JOURNEY | {name: wrong}).items()))) == (f"'{name}'", "d")


def test_a_repro_holds_the_executable_and_nests_the_pass_in_it(verify, tmp_path):
    verify(*(after(f"iree-{name}", ir) for name, ir in (JOURNEY | {"tidy": distributed(2)}).items()))
    repro = (tmp_path / "repro.mlir").read_text()
    nest = "builtin.module(hal.executable(hal.executable.variant(builtin.module(func.func(iree-tidy)))))"
    assert f"iree-opt --pass-pipeline='{nest}'" in repro and "stream.timepoint" not in repro
    assert opt.main([str(tmp_path / "repro.mlir"), "-o", str(tmp_path / "read.mlir")]) == 0
    assert "iree_codegen.dispatch_config @d" in (tmp_path / "read.mlir").read_text()


def test_without_a_count_of_workgroups_nothing_is_blamed(verify):
    said = verify(before("a", TENSORS), after("a", distributed()))
    assert not blamed(said) and "no dump says how many workgroups" in said


def test_a_model_is_followed_into_the_executables_that_it_dispatches(verify):
    type, (read, written) = "tensor<4xi32>", (each.replace("?", "4") for each in (READ, WRITTEN))
    whole = "offsets = [0], sizes = [4], strides = [1]"

    def outlined(op):
        body = [
            f"%x = iree_tensor_ext.dispatch.tensor.load %a, {whole} : {read} -> {type}",
            f"%y = arith.{op} %x, %x : {type}",
            f"iree_tensor_ext.dispatch.tensor.store %y, %b, {whole} : {type} -> {written}",
        ]
        function = inside(f"func.func @d(%a: {read}, %b: {written})", *body, "return")
        holder = inside(
            "flow.executable private @e", "flow.executable.export public @d", inside("builtin.module", function)
        )
        return inside("module", holder, main(f"%r = flow.dispatch @e::@d(%x) : ({type}) -> {type}"))

    def main(op):
        return inside(f"util.func public @main(%x: {type}) -> {type}", op, f"util.return %r : {type}")

    start = before("a", inside("module", main(f"%r = arith.addi %x, %x : {type}")))
    assert counts(verify(start, after("a", outlined("addi")))) == (1, 1)
    assert blamed(verify(start, after("a", outlined("muli")))) == ("'a'", "main")


def test_a_binding_that_loses_its_encoding_may_have_another_layout(verify):
    encoded = TENSORS.replace("writeonly:tensor<?xi32>", "writeonly:tensor<?xi32, #iree_encoding.testing<>>")
    said = verify(before("a", encoded), after("a", hal_function([READ, WRITTEN], on_tensors(2))))
    assert not blamed(said) and "a binding with an encoding now has its real layout" in said


OWN = """
func.func @widen(%x: tensor<5xi8>) -> tensor<5xi32> {
  %unused = arith.constant 1 : i32
  %r = arith.extsi %x : tensor<5xi8> to tensor<5xi32>
  return %r : tensor<5xi32>
}
"""


@pytest.mark.parametrize(
    "flags",
    [
        "--mlir-print-ir-after-all",
        "--mlir-print-ir-before-all",
        "--mlir-print-ir-after-change --mlir-print-debuginfo",
        "--mlir-print-ir-before-all --mlir-print-ir-after-all --mlir-print-ir-module-scope",
        "--mlir-print-ir-after-all --mlir-print-op-generic",
        "--mlir-print-ir-after-all --mlir-print-ir-tree-dir={}",
    ],
)
def test_tensorcs_own_logs_give_a_reproducer_that_fails_again(verify, tmp_path, capsys, flags):
    (source := tmp_path / "own.mlir").write_text(OWN)
    plugin = f"--load-pass-plugin={INPUTS / 'wrong_passes.py'}"
    pipeline = "--pass-pipeline=builtin.module(canonicalize,func.func(cse,wrong-zero-extend),symbol-dce)"
    assert opt.main([str(source), plugin, pipeline, *flags.format(tmp_path / "tree").split()]) == 0
    said = verify(capsys.readouterr().err, flags=[plugin], log=tmp_path / "tree" if "tree" in flags else None)
    assert blamed(said) == ("'wrong-zero-extend'", "widen")
    assert opt.main([str(tmp_path / "repro.mlir"), plugin, "--run-reproducer", "--verify-semantics"]) == 1
    assert "the pass 'wrong-zero-extend' changed the meaning" in capsys.readouterr().err


def test_a_tree_of_mlirs_is_read_in_its_order(verify, tmp_path):
    files = {"0_a.mlir": inside("module", doubled()), "1_c.mlir": inside("module", multiplied(3))}
    files |= {f"func_func_f/0_{n}_b{n}.mlir": multiplied(2 + (n > 9)) for n in range(12)}
    for name, ir in files.items():
        (path := tmp_path / "tree" / "builtin_module_no-symbol-name" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(after(path.stem.rpartition("_")[2], ir))
    assert blamed(verify(log=tmp_path / "tree")) == ("'b10'", "f")


def test_what_is_no_log_is_an_error(verify):
    assert "run the compiler with --mlir-print-ir-after-all" in verify(doubled())


def test_a_load_of_another_compilers_may_go_on_into_the_next_row(verify):
    def load(row, column):
        indices = [f"%i = arith.constant {row} : index", f"%j = arith.constant {column} : index"]
        body = ["%r = vector.load %m[%i, %j] : memref<4x4xi32>, vector<2xi32>", "return %r : vector<2xi32>"]
        return inside("func.func @f(%m: memref<4x4xi32>) -> vector<2xi32>", *indices, *body)

    assert counts(verify(before("a", load(3, 2)), after("a", load(0, 14)))) == (1, 0)
    assert "has the index 15 on axis 1" in verify(before("a", load(3, 2)), after("a", load(0, 15)))


@pytest.mark.parametrize(
    ("mapping", "is_race"), [("{mapping = [#iree_codegen.workgroup_mapping<x>]}", False), ("", True)]
)
def test_each_workgroup_has_the_allocations_at_the_start_to_itself(verify, mapping, is_race):
    def copy(outside, within):
        steps = ["%v = memref.load %a[%i] : memref<4xi32>", "memref.store %v, %t[] : memref<i32>"]
        steps += ["%w = memref.load %t[] : memref<i32>", "memref.store %w, %b[%i] : memref<4xi32>"]
        loop = inside("scf.forall (%i) in (4)", *within, *steps) + f" {mapping}"
        return inside("func.func @f(%a: memref<4xi32>, %b: memref<4xi32>)", *outside, loop, "return")

    scratch = ["%t = memref.alloca() : memref<i32>"]
    assert ("is in a race" in verify(before("a", copy([], scratch)), after("a", copy(scratch, [])))) == is_race


def kernel(*body):
    type = "memref<8xi32, #gpu.address_space<workgroup>>"
    header = (
        "func.func @k(%a: memref<8xi32>, %b: memref<8xi32>) attributes {gpu.known_block_size = array<i32: 8, 1, 1>}"
    )
    start = [
        "%t = gpu.thread_id x",
        "%u = affine.apply affine_map<(t) -> (7 - t)>(%t)",
        f"%s = memref.alloc() : {type}",
    ]
    steps = {
        "load": ["%v = memref.load %a[%t] : memref<8xi32>", f"memref.store %v, %s[%t] : {type}"],
        "meet": ["gpu.barrier"],
        "store": [f"%w = memref.load %s[%u] : {type}", "memref.store %w, %b[%t] : memref<8xi32>"],
        "direct": ["%w = memref.load %a[%u] : memref<8xi32>", "memref.store %w, %b[%t] : memref<8xi32>"],
    }
    return inside(header, *start, *(line for step in body for line in steps[step]), "return")


def test_a_race_is_a_fault_only_where_a_barrier_goes_or_never_comes(verify):
    dumps = [before("a", kernel("direct")), after("promote", kernel("load", "store"))]
    synchronized = [*dumps, after("synchronize", kernel("load", "meet", "store", "meet"))]
    end = after("to-llvm", inside("module", inside("llvm.func @k()", "llvm.return")))
    assert counts(verify(*synchronized, after("prune", kernel("load", "meet", "store")), end)) == (3, 0)
    said = verify(*synchronized, after("prune", kernel("load", "store", "meet")))
    assert blamed(said) == ("'prune'", "k") and "no barrier is between them" in said
    assert blamed(verify(*dumps, end)) == ("'promote'", "k")


@pytest.mark.parametrize(("raced", "fenced"), [("global", "workgroup"), ("global", "global"), ("workgroup",) * 2])
def test_a_pass_may_drop_a_barrier_that_did_not_fence_the_memory(verify, raced, fenced):
    def form(*steps):
        text = kernel(*steps).replace("<workgroup>", f"<{raced}>")
        if raced == "global":
            type = "memref<8xi32, #gpu.address_space<global>>"
            text = text.replace(f"%s = memref.alloc() : {type}", "").replace("@k(", f"@k(%s: {type}, ")
        return text.replace("gpu.barrier", f"gpu.barrier memfence [#gpu.address_space<{fenced}>]")

    end = after("to-llvm", inside("module", inside("llvm.func @k()", "llvm.return")))
    said = verify(before("a", form("load", "meet", "store")), after("prune", form("load", "store")), end)
    assert "is in a race" in said
    assert ("'prune' changed the meaning" in said) == (raced == fenced) == ("No pass is blamed" not in said)


def test_threads_may_each_scatter_into_a_shared_output(verify):
    type = "tensor<8xi32>"

    def function(*body):
        take = f"%part = tensor.extract_slice %x[%i] [1] [1] : {type} to tensor<1xi32>"
        loop = inside(f"%r = scf.forall (%i) in (8) shared_outs(%out = %y) -> {type}", take, *body)
        mapped = loop + " {mapping = [#gpu.thread<x>]}"
        return inside(f"func.func @f(%x: {type}, %y: {type}) -> {type}", mapped, f"return %r : {type}")

    def insert(what):
        return inside("scf.forall.in_parallel", f"tensor.parallel_insert_slice {what} into {type}")

    body = ["^bb0(%j: index):", "%on = arith.constant true", "iree_linalg_ext.yield %i, %on : index, i1"]
    scatter = (
        inside("%all = iree_linalg_ext.map_store %part into %out", *body) + f" : tensor<1xi32> into {type} -> {type}"
    )
    sliced = function(insert("%part into %out[%i] [1] [1] : tensor<1xi32>"))
    scattered = function(scatter, insert(f"%all into %out[0] [8] [1] : {type}"))
    assert counts(verify(before("a", sliced), after("a", scattered))) == (1, 0)
