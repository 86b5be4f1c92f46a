"""Applies generated transform scripts with tensorc and with mlir-opt, and compares what they do.

For each pair of program and script, tensorc must accept what mlir-opt accepts, build the same loop nest, and keep the
program's meaning. A nest is the loops with their constant bounds, around the structured ops with their extents: as
built, or else after tensorc has canonicalized both outputs. tensorc may know a size that mlir-opt leaves dynamic.
Where mlir-opt's output computes something else than the program, tensorc
need only keep the meaning. mlir-opt comes from PATH.
"""

import argparse
import random
import re
import shutil
import subprocess
import sys
import warnings
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import tensorc
from tensorc.dialects import arith, scf, tensor
from tensorc.dialects.linalg import RelayoutOp, StructuredOp

ANY = "!transform.any_op"
MARKER = "\n// -----\n"


class Program:
    """A root op, perhaps with a fill before it and an elementwise op after it. A letter names each loop."""

    KINDS = (
        ("linalg.matmul", "mnk", ("mk", "kn"), "mn"),
        ("linalg.matmul", "mnk", ("mk", "kn"), "mn"),
        ("linalg.batch_matmul", "bmnk", ("bmk", "bkn"), "bmn"),
        ("linalg.matvec", "mk", ("mk", "k"), "m"),
        ("sum", "mk", ("mk",), "m"),
        ("max", "mkn", ("mkn",), "mn"),
        ("add", "mn", ("mn", "n"), "mn"),
        ("index", "mn", ("nm",), "mn"),
        ("linalg.conv_1d_nwc_wcf", "bmnwk", ("bik", "wkn"), "bmn"),
    )

    def __init__(self, chance):
        self.kind, self.loops, self.inputs, self.init = chance.choice(self.KINDS)
        self.sizes = {loop: chance.choice([4, 5, 6, 7, 8, 12]) for loop in self.loops} | {"b": 2, "w": 3}
        self.sizes["i"] = self.sizes["m"] + 2
        is_dynamic = chance.random() < 0.4 and "w" not in self.loops
        self.dynamic = {loop for loop in self.loops if is_dynamic and chance.random() < 0.6}
        self.on_memrefs = chance.random() < 0.15
        self.reduces = len(self.loops) > len(self.init)
        self.has_fill = self.reduces and not self.on_memrefs and chance.random() < 0.5
        self.has_epilogue = not self.on_memrefs and chance.random() < 0.5

    def type(self, axes):
        shape = "".join(f"{'?' if axis in self.dynamic else self.sizes[axis]}x" for axis in axes)
        return f"{'memref' if self.on_memrefs else 'tensor'}<{shape}f32>"

    def op(self, name, head, operands, init, body=""):
        ins = f"ins({', '.join(operands)} : {', '.join(operands.values())})"
        text = f"{head} {ins} outs({init} : {self.type(self.init)}) {body}"
        return text if self.on_memrefs else f"{name} = {text} -> {self.type(self.init)}"

    def generic(self, tag, loops, inputs):
        maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(axes)})>" for axes in (*inputs, self.init))
        kinds = ", ".join('"parallel"' if loop in self.init else '"reduction"' for loop in loops)
        return f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}], {tag}}}"

    def __str__(self):
        operands, out = {f"%in{at}": self.type(axes) for at, axes in enumerate(self.inputs)}, self.type(self.init)
        lines = ["%one = arith.constant 1.0 : f32"]
        if self.has_fill:
            lines.append(self.op("%filled", "linalg.fill {fill}", {"%one": "f32"}, "%out"))
        bodies = {
            "sum": "%r = arith.addf %a0, %c : f32",
            "max": "%r = arith.maximumf %a0, %c : f32",
            "add": "%r = arith.addf %a0, %a1 : f32",
            "index": "%i = linalg.index 0 : index\n%j = arith.index_cast %i : index to i32\n"
            "%f = arith.sitofp %j : i32 to f32\n%r = arith.addf %a0, %f : f32",
        }
        head, body = f"{self.kind} {{root}}", ""
        if self.kind in bodies:
            arguments = "".join(f"%a{at}: f32, " for at in range(len(operands)))
            head = self.generic("root", self.loops, self.inputs)
            body = f"{{\n^bb0({arguments}%c: f32):\n{bodies[self.kind]}\nlinalg.yield %r : f32\n}}"
        lines.append(self.op("%root", head, operands, "%filled" if self.has_fill else "%out", body))
        if self.has_epilogue:
            body = "{\n^bb0(%a: f32, %c: f32):\n%r = arith.mulf %a, %a : f32\nlinalg.yield %r : f32\n}"
            lines.append(self.op("%last", self.generic("last", self.init, [self.init]), {"%root": out}, "%out", body))
        lines.append("return" if self.on_memrefs else f"return {'%last' if self.has_epilogue else '%root'} : {out}")
        signature = ", ".join(f"{name}: {type}" for name, type in (operands | {"%out": out}).items())
        return f"func.func @f({signature}){'' if self.on_memrefs else f' -> {out}'} {{\n" + "\n".join(lines) + "\n}\n"

    def run(self, module, load=tensorc.interpret):
        """Small integers, so that every order of a sum gives the same."""
        numbers = np.random.default_rng(0)
        shapes = ([self.sizes[axis] for axis in axes] for axes in (*self.inputs, self.init))
        arguments = [numbers.integers(-9, 4, shape).astype(np.float32) for shape in shapes]
        result = load(module)["f"](*arguments)
        return arguments[-1] if self.on_memrefs else result


class Script:
    """Some steps on a program's ops. `self.op` is the handle to the op that the next one transforms."""

    def __init__(self, chance, program):
        self.chance, self.program, self.lines, self.loops = chance, program, [], []
        self.rank, self.tiles = len(program.loops), [0] * len(program.loops)
        self.op = self.find("attributes {root}")
        if program.has_epilogue and chance.random() < 0.6:
            self.fuse()
        else:
            chance.choice([self.tile] * 4 + [self.forall] * 2 + [self.reduction, self.layout] * 2)()
        if self.op and chance.random() < 0.4:
            self.tile()
        endings = [self.pad, self.vectorize, self.vectorize, self.loop, self.loop, self.generalize]
        if self.op and chance.random() < 0.75:
            chance.choice([*endings, self.promote] if program.on_memrefs else endings)()

    def step(self, text, results=1, operands=(ANY,), types=()):
        name = f"%h{len(self.lines)}"
        given = ", ".join(types or [ANY] * results)
        signature = f"({', '.join(operands)}) -> {f'({given})' if results > 1 else given}"
        self.lines.append(f"{name}:{results} = transform.{text} : {signature}")
        return [f"{name}#{at}" for at in range(results)]

    def find(self, condition):
        return self.step(f"structured.match {condition} in %root")[0]

    def named(self, name):
        return self.step(f'structured.match ops{{["{name}"]}} in %root', types=[f'!transform.op<"{name}">'])[0]

    def sizes(self, loops, choices=(0, 1, 2, 3, 4, 4, 8)):
        sizes = [self.chance.choice(choices) if loop in loops else 0 for loop in self.program.loops]
        return sizes if any(sizes) else self.sizes(loops, choices)

    def tile(self):
        sizes, order = self.sizes(self.program.loops), ""
        if self.chance.random() < 0.3:
            order = f" interchange = {self.chance.sample(range(self.rank), self.rank)}"
        text = f"structured.tile_using_for {self.op} tile_sizes {sizes}{order}"
        self.op, *self.loops = self.step(text, 1 + sum(map(bool, sizes)))
        self.tiles = [min(old or new, new or old) for old, new in zip(self.tiles, sizes, strict=True)]

    def forall(self):
        sizes, by = self.sizes(self.program.init), self.chance.choice(["tile_sizes", "num_threads"])
        self.op, _ = self.step(f"structured.tile_using_forall {self.op} {by} {sizes}", 2)

    def fuse(self):
        last, sizes = self.find("attributes {last}"), [self.chance.choice([2, 3, 4]) for _ in self.program.init]
        if self.chance.random() < 0.4:
            self.step(f"structured.fuse {last} tile_sizes {sizes}", 1 + len(sizes))
            self.op = None
            return
        if self.chance.random() < 0.6:
            loop = self.step(f"structured.tile_using_forall {last} tile_sizes {sizes}", 2)[1]
        else:
            loop = self.step(f"structured.tile_using_for {last} tile_sizes {sizes}", 1 + len(sizes))[1]
        fill = self.program.has_fill and self.find("attributes {fill}")
        self.op, loop = self.step(f"structured.fuse_into_containing_op {self.op} into {loop}", 2, [ANY] * 2)
        if fill:
            self.step(f"structured.fuse_into_containing_op {fill} into {loop}", 2, [ANY] * 2)

    def reduction(self):
        sizes = self.sizes("k", (2, 3, 4)) if "k" in self.program.loops else [2]
        text = self.chance.choice([
            f"tile_reduction_using_for {self.op} by tile_sizes = {sizes}",
            f"tile_reduction_using_forall {self.op} by num_threads = {sizes}",
            f"tile_reduction_using_forall {self.op} by tile_sizes = {sizes}",
            f"split_reduction {self.op} {{split_factor = {max(sizes)}, insert_split_dimension = 1}}",
            f"split_reduction {self.op} {{split_factor = {max(sizes)}, inner_parallel}}",
        ])  # fmt: skip
        self.step(f"structured.{text}", 4)
        self.op = None

    def layout(self):
        self.step(f"structured.pack {self.op} packed_sizes = {self.sizes(self.program.loops, (0, 2, 3, 4))}")
        self.op, parts = None, ["tensor.pad", "tensor.expand_shape", "linalg.transpose"]
        if self.chance.random() < 0.5:
            types = [f'!transform.op<"{name}">' for name in ("linalg.pack", *parts)]
            self.step(f"structured.lower_pack {self.named('linalg.pack')}", 3, types[:1], types[1:])

    def pad(self):
        program, loops = self.program, [at for at, size in enumerate(self.tiles) if size] or [0]
        values = ["0xFF800000 : f32" if program.kind == "max" else "0.0 : f32"] * (len(program.inputs) + 1)
        multiples = f"pad_to_multiple_of {[4] * len(loops)} " * (self.chance.random() < 0.4)
        back = self.chance.choice(["", ', copy_back_op = "none"', ', copy_back_op = "linalg.copy"'])
        options = f"{{padding_values = [{', '.join(values)}], padding_dimensions = {loops}{back}}}"
        self.step(f"structured.pad {self.op} {multiples}{options}", 3)

    def vectorize(self):
        lanes = [size or self.program.sizes[loop] for size, loop in zip(self.tiles, self.program.loops, strict=True)]
        given = f" vector_sizes {lanes}" * (self.chance.random() < 0.8)
        self.lines.append(f"transform.structured.vectorize {self.op}{given} : {ANY}")

    def loop(self):
        if not self.loops:
            return
        loop, kind = self.chance.choice(self.loops), self.chance.random()
        if kind < 0.4:
            self.lines.append(f"transform.loop.unroll {loop} {{factor = {self.chance.choice([2, 3])}}} : {ANY}")
        elif kind < 0.5:
            self.lines.append(f"transform.loop.hoist_loop_invariant_subsets {loop} : {ANY}")
        else:
            type = '!transform.op<"scf.for">'
            self.lines.append(f"%loop = transform.cast {loop} : {ANY} to {type}")
            self.step(f"loop.peel %loop {{peel_front = {str(kind > 0.85).lower()}}}", 2, [type])

    def generalize(self):
        (generic,) = self.step(f"structured.generalize {self.op}")
        order = self.chance.sample(range(self.rank), self.rank)
        self.step(f"structured.interchange {generic} iterator_interchange = {order}")

    def promote(self):
        self.step(f"structured.promote {self.op} {{operands_to_promote = [0]}}")

    def __str__(self):
        head = f"transform.named_sequence @__transform_main(%root: {ANY} {{transform.readonly}}) {{"
        return "\n".join(
            ["module attributes {transform.with_named_sequence} {", head, *self.lines, "transform.yield\n}\n}"]
        )


def nest_of(owner):
    def bound(size):
        return size if isinstance(size := arith.as_size(size), int) else "?"

    nest = []
    for op in owner.children():
        if isinstance(op, scf.ForOp):
            nest.append(f"for{[bound(size) for size in op.operands[:3]]} {{ {nest_of(op)} }}")
        elif isinstance(op, scf.ForallOp):
            nest.append(f"forall{[[*map(bound, each)] for each in (op.upper, op.steps)]} {{ {nest_of(op)} }}")
        elif isinstance(op, StructuredOp):
            kinds = "".join(kind[0] for kind in op.iterator_types)
            nest.append(f"{op.name}<{kinds}>{[size if size >= 0 else '?' for size in op.static_extents]}")
        elif isinstance(op, (RelayoutOp, tensor.PadOp)):
            nest.append(f"{op.name}{[size if size >= 0 else '?' for size in op.result.type.shape]}")
        elif op.regions:
            nest.append(nest_of(op))
    return " ".join(filter(None, nest)).replace("'", "")


def apply_with_mlir(texts):
    """Each text's output, which is empty where it is refused, or None where mlir-opt crashes."""
    command = ["mlir-opt", "--split-input-file", "--transform-interpreter", "--mlir-disable-threading"]
    done = subprocess.run(command, input=MARKER.join(texts), capture_output=True, text=True, check=False)
    outputs = re.split(r"(?m)^// -----$", done.stdout)
    if done.returncode in (0, 1) and len(outputs) == len(texts):
        return [output.strip() for output in outputs]
    half = len(texts) // 2
    return apply_with_mlir(texts[:half]) + apply_with_mlir(texts[half:]) if half else [None]


def keeps_meaning(program, module, expected):
    try:
        return np.array_equal(program.run(module), expected)
    except tensorc.Error:
        return False


def compare(program, text, theirs):
    """An outcome, which starts with FAULT where tensorc is at fault, and its details."""
    expected, ours, reason = program.run(tensorc.parse(text)), None, ""
    try:
        ours = tensorc.run_passes(text, "transform-interpreter,drop-schedule")
    except tensorc.Error as error:
        reason = str(error)
    if ours and not keeps_meaning(program, ours, expected):
        return "FAULT: tensorc changes the meaning", str(ours)
    if not theirs:
        verb = "refuses" if theirs == "" else "crashes"
        return f"mlir-opt {verb}, and tensorc {'keeps the meaning' if ours else 'refuses'}", ""
    theirs = tensorc.run_passes(theirs, "drop-schedule")
    if not keeps_meaning(program, theirs, expected):
        return f"mlir-opt's output is wrong, and tensorc {'keeps the meaning' if ours else 'refuses'}", ""
    if not ours:
        return "FAULT: only tensorc refuses", reason
    for tidying in ("cse", "canonicalize,cse,canonicalize"):
        nests = [nest_of(tensorc.run_passes(module, tidying)) for module in (ours, theirs)]
        if re.fullmatch(re.escape(nests[1]).replace(r"\?", r"(\?|\d+)"), nests[0]):
            return "the same nest and meaning", ""
    return "FAULT: the nests differ", f"tensorc:  {nests[0]}\nmlir-opt: {nests[1]}"


def compare_compiled(program, text):
    """The script gets the program's dispatch, whose ops may have other loops than they were written with."""
    try:
        found = program.run(text, partial(tensorc.compile, cache=False, transform_script=text))
    except tensorc.Error as error:
        return ("the script fails", "") if str(error).startswith("<script>") else ("FAULT: no compile", str(error))
    is_right = np.array_equal(found, program.run(text))
    return "the compiled program is right" if is_right else "FAULT: the compiled program is wrong", ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0, help="of the first pair; each further one takes the next")
    parser.add_argument("--show", action="store_true", help="print the pairs, and compare nothing")
    parser.add_argument("--compile", action="store_true", help="in place of mlir-opt, compile with each script and run")
    options = parser.parse_args()
    seeds, programs, texts = range(options.seed, options.seed + options.pairs), [], []
    for chance in map(random.Random, seeds):
        programs.append(Program(chance))
        texts.append(f"{programs[-1]}{Script(chance, programs[-1])}\n")
    if options.show:
        print(MARKER.join(texts))
        return 0
    if not options.compile and not shutil.which("mlir-opt"):
        sys.exit("mlir-opt is not on PATH")
    warnings.simplefilter("ignore")
    outcomes = Counter()
    found = (
        map(compare_compiled, programs, texts)
        if options.compile
        else map(compare, programs, texts, apply_with_mlir(texts))
    )
    for seed, (outcome, details) in zip(seeds, found, strict=True):
        outcomes[outcome] += 1
        if outcome.startswith("FAULT"):
            print(f"seed {seed}: {outcome}\n{details}")
    print(*(f"{count:5} {outcome}" for outcome, count in outcomes.most_common()), sep="\n")
    return int(any(outcome.startswith("FAULT") for outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
