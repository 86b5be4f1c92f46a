"""Files as they are pasted give the clean file's module, and those that can't say why."""

import numpy as np
import pytest

import tensorc
from tensorc.ir.limits import DEEPEST_ATTRIBUTES, DEEPEST_PROGRAM, DEEPEST_REGIONS, HIGHEST_RANK

CLEAN = """#map = affine_map<(d0) -> (d0 + 1)>
func.func @next(%x: index) -> index attributes {note = "a\xa0b"} {
  %y = affine.apply #map(%x)
  return %y : index
}
"""
BANNER = "// -----// IR Dump Before CSE (cse) //----- //\n"
HUGE = "tensor<1000000x1000000xf32>"

PASTED = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "bom": "\ufeff" + CLEAN,
    "odd spaces": CLEAN.replace(" ", "\xa0").replace("return", "\u200breturn"),
    "no final newline": CLEAN.rstrip(),
    "fence": f"```mlir\n{CLEAN}```",
    "report": f"It fails with\n```\niree-opt x.mlir\n```\non this:\n\n```\n{CLEAN}```\nThanks!\n",
    "closing fence": f"{CLEAN}```\n",
    "banner": BANNER + CLEAN,
    "command and banner": f"$ iree-compile --mlir-print-ir-before-all x.mlir\n{BANNER}{CLEAN}",
}


def parse_bytes(folder, data):
    (folder / "pasted.mlir").write_bytes(data)
    return tensorc.parse(folder / "pasted.mlir")


def with_attribute(text, aliases=""):
    return f"{aliases}func.func private @f() attributes {{a = {text}}}\n"


def chain(first, step, count):
    return first + "\n" + "".join(step.format(new=index + 1, old=index) + "\n" for index in range(count))


def nested_regions(count):
    return "func.func @f(%c: i1) {" + "scf.if %c {" * (count - 1) + "}" * (count - 1) + "return }"


@pytest.mark.parametrize("name", PASTED)
def test_pasted_text(name, tmp_path):
    expected = str(tensorc.parse(CLEAN))
    assert "a\\C2\\A0b" in expected
    assert str(tensorc.parse(PASTED[name])) == expected
    for encoding in ("utf-8", "utf-16", "utf-32"):
        assert str(parse_bytes(tmp_path, PASTED[name].encode(encoding))) == expected


def test_markdown_keeps_line_numbers():
    with pytest.raises(tensorc.Error, match=r"^<string>:11:10: error: %z is not defined"):
        tensorc.parse(PASTED["report"].replace("return %y", "return %z"))


def test_a_cut_anywhere_in_a_function_is_called_truncation():
    for end in range(CLEAN.index("func.func") + len("func.func"), len(CLEAN) - 2):
        if CLEAN[:end].count("{") > CLEAN[:end].count("}"):
            with pytest.raises(tensorc.Error, match="looks truncated"):
                tensorc.parse(CLEAN[:end])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"ML\xefR\x0dMLIR", "is MLIR bytecode.*iree-opt"),
        (b"\x08\x08\x12\x07pytorch", "is an ONNX model.*tensorc-opt"),
        (b"\x7fELF\x02\x01\x01\x00", "is a binary file"),
        (CLEAN.encode("utf-16-le"), "UTF-16 with no byte order mark"),
        (CLEAN.partition("\n")[2].encode(), "the alias #map is not defined; copy its line.*--mlir-print-local-scope"),
    ],
)
def test_other_files_are_named(data, message, tmp_path):
    with pytest.raises(tensorc.Error, match=message):
        parse_bytes(tmp_path, data)


@pytest.mark.parametrize("prepare", [tensorc.interpret, tensorc.compile])
def test_running_elided_constants_says_so(prepare):
    text = """func.func @f() -> tensor<4xf32> {
      %weights = arith.constant dense_resource<__elided__> : tensor<4xf32>
      return %weights : tensor<4xf32>
    }"""
    with pytest.raises(tensorc.Error, match="a constant that was elided"):
        prepare(text)["f"]()


WITHIN_LIMITS = {
    "regions": nested_regions(DEEPEST_REGIONS),
    "arrays": with_attribute("[" * DEEPEST_ATTRIBUTES + "]" * DEEPEST_ATTRIBUTES),
    "rank": with_attribute(f"tensor<{'1x' * HIGHEST_RANK}f32>"),
    "blocks": chain("func.func @f() { cf.br ^b0", "^b{old}: cf.br ^b{new}", 2000) + "^b2000: return }",
}
PAST_LIMITS = {
    "regions are nested more than": nested_regions(DEEPEST_REGIONS + 1),
    "nested too deeply": with_attribute("[" * 5000 + "]" * 5000),
    "more than 64 levels": with_attribute("#a99", chain("#a0 = 1", "#a{new} = [#a{old}]", 99)),
    "more than 64 axes": with_attribute(f"tensor<{'1x' * (HIGHEST_RANK + 1)}f32>"),
    "longer than the whole input": with_attribute("#a50", chain("#a0 = 1", "#a{new} = [#a{old}, #a{old}]", 50)),
    "more than 128 divisions": with_attribute(f"affine_map<(i) -> (i{' mod 7 floordiv 2' * 500})>"),
    "does not fit in 64 bits": with_attribute(f"affine_map<(i) -> (i{' * 1000000' * 5})>"),
    "expected a list of integers": """func.func @f(%x: tensor<1xf32>) {
      linalg.transpose ins(%x : tensor<1xf32>) outs(%x : tensor<1xf32>)
          {permutation = dense<0> : tensor<9000000000xi64>}
    }""",
}


@pytest.mark.parametrize("name", WITHIN_LIMITS)
def test_within_limits(name):
    module = tensorc.parse(WITHIN_LIMITS[name])
    assert str(tensorc.parse(str(module))) == str(module)


@pytest.mark.parametrize("message", PAST_LIMITS)
def test_past_limits(message):
    with pytest.raises(tensorc.Error, match=message):
        tensorc.parse(PAST_LIMITS[message])


def test_a_huge_splat_takes_no_space():
    module = tensorc.parse(f"""func.func @f() -> {HUGE} {{
      %two = arith.constant dense<2.0> : {HUGE}
      %four = arith.mulf %two, %two : {HUGE}
      %turned = linalg.transpose ins(%four : {HUGE}) outs(%two : {HUGE}) permutation = [1, 0]
      return %turned : {HUGE}
    }}""")
    tensorc.run_passes(module, "canonicalize, generalize-named-ops, evaluate-constants")
    assert "4.000000e+00" in str(module)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("It fails on this:\nfunc.func private @f()\n", "if this line is prose"),
        ("func.func private @f()\nAny ideas?\n", "if this line is prose"),
        ("+func.func private @f()\n", "if this is a diff"),
        # A function ahead of the first banner is not skipped with the words before it.
        ("My input:\nfunc.func private @f()\n// -----// IR Dump After CSE //----- //\nmodule {}\n", "is prose"),
    ],
)
def test_text_that_is_no_ir_is_named(text, advice):
    with pytest.raises(tensorc.Error, match=advice):
        tensorc.parse(text)


def test_a_line_is_quoted_once():
    module = tensorc.parse("func.func private @f()\n")
    function = module.body.first
    error = function.error("is wrong").note(function.location, "here").note(module.location, "in this input")
    assert str(error).count("func.func private @f()") == 1


@pytest.mark.long
def test_what_the_deepest_program_becomes_reads_back():
    """The op on a memref of the highest rank becomes as many loops."""
    type, count = f"memref<2x{'?x' * (HIGHEST_RANK - 1)}f32>", DEEPEST_PROGRAM - 2
    fill = f"linalg.fill ins(%one : f32) outs(%x : {type})"
    text = f"func.func @f(%x: {type}, %one: f32, %n: index) {{ %c0 = arith.constant 0 : index"
    text += "".join(f" scf.for %i{level} = %c0 to %n step %n {{" for level in range(count))
    text += f"{fill} {'}' * count} return }}"
    for pipeline in ("convert-linalg-to-loops", "tensorc-cpu-pipeline"):
        printed = str(tensorc.run_passes(text, pipeline))
        assert str(tensorc.parse(printed)) == printed
    for prepare in (tensorc.interpret, tensorc.compile):
        prepare(printed)["f"](x := np.zeros((2, *[1] * (HIGHEST_RANK - 1)), "f4"), 1.0, 1)
        assert x.all()


def test_a_program_leaves_room_for_the_regions_that_passes_add():
    with pytest.raises(tensorc.Error, match=f"nested more than {DEEPEST_PROGRAM} deep, which is too deep to compile"):
        tensorc.compile(nested_regions(DEEPEST_PROGRAM + 1))
