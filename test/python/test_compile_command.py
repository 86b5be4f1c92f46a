"""tensorc-compile's options, and what it says of IR that the back end can't take."""

import pytest

from tensorc.cli.compile import main


@pytest.fixture
def run(tmp_path, capfd):
    def run(text, *options):
        (tmp_path / "in.mlir").write_text(text)
        return main([str(tmp_path / "in.mlir"), *options]), *capfd.readouterr()

    return run


def function(arguments, body):
    return f"func.func @f({arguments}) {{\n{body}\nreturn\n}}\nfunc.func private @elsewhere()"


@pytest.mark.parametrize(
    ("arguments", "body", "message"),
    [
        ("%x: f32", "%y = math.exp %x : f32", "2:6: error: 'math.exp' op has no translation to LLVM"),
        ("%x: tensor<2xf32>", "", "1:1: error: 'func.func' op has the type tensor<2xf32>, but the back end takes"),
        ("%x: bf16", "%y = arith.addf %x, %x : bf16", "2:6: error: 'arith.addf' op computes on bf16"),
        ("%x: f16", "%y = arith.extf %x : f16 to f32", "2:6: error: 'arith.extf' op computes on f16"),
        ("", "call @elsewhere() : () -> ()", "2:1: error: 'func.call' op calls @elsewhere, which has no body"),
        (
            "%m: memref<?xf32>, %i: index, %v: vector<4xf32>",
            "vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32>",
            "2:1: error: 'vector.transfer_write' op may be out of bounds",
        ),
    ],
)
def test_untranslatable_ir(run, arguments, body, message):
    status, output, errors = run(function(arguments, body), "--compile-from=lower", "--target=x86-64", "--emit=llvm")
    assert (status, output) == (1, "")
    assert f"in.mlir:{message}" in errors


def with_target(settings):
    target = f'#hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {{{settings}}}>'
    return f"module attributes {{hal.executable.target = {target}}} {{}}"


@pytest.mark.parametrize(
    ("settings", "options", "expected"),
    [
        ('cpu = "znver4"', [], "+avx512bf16"),
        ('cpu = "znver4"', ["--target=x86-64"], '"+sse,+sse2" "tune-cpu"="x86-64"'),
        ('cpu = "", cpu_features = "+avx512f,+xsave", native_vector_size = 64 : index', [], "+avx2,+avx512f,+f16c"),
        ('cpu = "from-the-future", cpu_features = "+sse3"', [], '"+sse,+sse2,+sse3" "tune-cpu"="generic"'),
    ],
)
def test_later_stages_keep_the_recorded_target(run, settings, options, expected):
    assert expected in run(with_target(settings), "--compile-from=lower", "--emit=llvm", *options)[1]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('cpu = "pentium"', "has a bad hal.executable.target: there is no target 'pentium'"),
        ("l1_cache_size = -1", "'l1_cache_size' is -1 : i64, but must be a positive i64"),
        ('target_triple = "riscv64-unknown-elf"', "but tensorc generates code for x86-64 and AArch64"),
    ],
)
def test_bad_recorded_targets(run, settings, message):
    status, _, errors = run(with_target(settings), "--compile-from=lower", "--emit=asm")
    assert status == 1 and message in errors


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--emit=asm", "--target=zen"], "there is no target 'zen'"),
        (["--compile-from=buffer", "--compile-to=input"], "the stage 'input' comes before 'buffer'"),
    ],
)
def test_wrong_usage(run, options, message):
    status, _, errors = run("", *options)
    assert status == 2 and message in errors


def test_stopping_and_resuming_gives_the_same_code(run):
    text = """
    func.func @add(%a: tensor<40xf32>) -> tensor<40xf32> {
      %sum = arith.addf %a, %a : tensor<40xf32>
      return %sum : tensor<40xf32>
    }"""
    whole = run(text, "--target=x86-64-v3", "--emit=asm")[1]
    _, halfway, _ = run(text, "--target=x86-64-v3", "--compile-to=tile")
    assert "vaddps" in whole and run(halfway, "--compile-from=tile", "--emit=asm")[1] == whole


def test_a_failure_leaves_the_output_file(run, tmp_path):
    output = tmp_path / "out.s"
    output.write_text("kept")
    assert run("func.func", "--emit=asm", "-o", str(output))[0] == 1
    assert output.read_text() == "kept"
