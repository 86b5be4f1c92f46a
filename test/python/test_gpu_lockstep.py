"""Threads in lockstep get what each would get alone. The judge is the same body in a plain loop over the ids."""

import numpy as np
import pytest
from small_kernels import CONSTANTS, kernel, run

import tensorc
from tensorc.interpreter.watch import ThreadRaces

ARGUMENTS = "%in: memref<70x8xf32>, %out: memref<64x4xf32>"
PRELUDE = """
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %ramp = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : vector<4xf32>
  %grid = arith.constant dense<[[1.0, 2.0], [3.0, 5.0]]> : vector<2x2xf32>
  %k = arith.remui %t, %c4 : index
  %odd = arith.trunci %n : i32 to i1
  %x = memref.load %in[%t, %k] : memref<70x8xf32>
  %v = vector.load %in[%t, %k] : memref<70x8xf32>, vector<4xf32>
  %m = vector.shape_cast %v : vector<4xf32> to vector<2x2xf32>
  %mask = vector.create_mask %k : vector<4xi1>
  %whole = iree_codegen.load_from_buffer %in : memref<70x8xf32> -> tensor<70x8xf32>
  %row = tensor.extract_slice %whole[%t, %k] [1, 4] [1, 1] : tensor<70x8xf32> to tensor<4xf32>
  %base = arith.constant dense<[9.0, 8.0, 7.0, 6.0]> : tensor<4xf32>
"""
FLAT = "%r = vector.shape_cast %s : vector<2x2xf32> to vector<4xf32>"
READ = "%r = vector.transfer_read %s[%c0], %zero : tensor<4xf32>, vector<4xf32>"
SPLAT = "%r = vector.broadcast %s : f32 to vector<4xf32>"
ROW = "memref<4xf32, strided<[1], offset: ?>>"

BATCHED = {
    "elementwise": "%e = math.absf %v : vector<4xf32>\n%r = arith.mulf %e, %ramp : vector<4xf32>",
    "select by a scalar": "%r = arith.select %odd, %v, %ramp : vector<4xf32>",
    "select by a mask": "%r = arith.select %mask, %ramp, %v : vector<4xi1>, vector<4xf32>",
    "fma": "%r = vector.fma %ramp, %ramp, %v : vector<4xf32>",
    "transpose": f"%s = vector.transpose %m, [1, 0] : vector<2x2xf32> to vector<2x2xf32>\n{FLAT}",
    "shuffle": "%r = vector.shuffle %ramp, %v [7, 0, 5, 5] : vector<4xf32>, vector<4xf32>",
    "insert": "%r = vector.insert %x, %ramp [2] : f32 into vector<4xf32>",
    "insert at an own position": "%r = vector.insert %one, %v [%k] : f32 into vector<4xf32>",
    "extract at an own position": f"%s = vector.extract %ramp[%k] : f32 from vector<4xf32>\n{SPLAT}",
    "elements": """%e:4 = vector.to_elements %v : vector<4xf32>
        %r = vector.from_elements %e#3, %one, %x, %e#0 : vector<4xf32>""",
    "slices": """%p = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]}
            : vector<4xf32> to vector<2xf32>
        %r = vector.insert_strided_slice %p, %ramp {offsets = [2], strides = [1]} : vector<2xf32> into vector<4xf32>""",
    "interleave": """%a, %b = vector.deinterleave %v : vector<4xf32> -> vector<2xf32>
        %r = vector.interleave %b, %a : vector<2xf32> -> vector<4xf32>""",
    "bitcast": """%h = vector.bitcast %v : vector<4xf32> to vector<8xi16>
        %p = vector.shuffle %h, %h [1, 3, 5, 7] : vector<8xi16>, vector<8xi16>
        %r = arith.sitofp %p : vector<4xi16> to vector<4xf32>""",
    "reduction": f"%s = vector.reduction <maximumf>, %v : vector<4xf32> into f32\n{SPLAT}",
    "multi_reduction": """%p = vector.extract %grid[1] : vector<2xf32> from vector<2x2xf32>
        %s = vector.multi_reduction <add>, %m, %p [0] : vector<2x2xf32> to vector<2xf32>
        %r = vector.shuffle %s, %p [0, 1, 2, 3] : vector<2xf32>, vector<2xf32>""",
    "contract": f"""%s = vector.contract {{iterator_types = ["parallel", "parallel", "reduction"], indexing_maps = [
            affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>]}}
            %m, %grid, %grid : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>\n{FLAT}""",
    "outerproduct": f"""%a, %b = vector.deinterleave %v : vector<4xf32> -> vector<2xf32>
        %s = vector.outerproduct %a, %b : vector<2xf32>, vector<2xf32>\n{FLAT}""",
    "axpy": "%r = vector.outerproduct %ramp, %x, %v : vector<4xf32>, f32",
    "masked load past the end": """%at = arith.subi %c8, %k : index
        %r = vector.maskedload %in[%t, %at], %mask, %ramp
            : memref<70x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>""",
    "clipped transfer": """%at = arith.addi %k, %c4 : index
        %r = vector.transfer_read %in[%t, %at], %x : memref<70x8xf32>, vector<4xf32>""",
    "permuted and masked transfer": f"""%on = vector.create_mask %k, %c1 : vector<2x2xi1>
        %s = vector.transfer_read %in[%t, %k], %one, %on {{permutation_map = affine_map<(i, j) -> (j, i)>}}
            : memref<70x8xf32>, vector<2x2xf32>\n{FLAT}""",
    "broadcasting transfer": f"""%s = vector.transfer_read %in[%t, %k], %one
            {{in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (0, i)>}}
            : memref<70x8xf32>, vector<2x2xf32>\n{FLAT}""",
    "vector.mask": """%r = vector.mask %mask { vector.transfer_read %in[%t, %c1], %one
            : memref<70x8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>""",
    "gather": """%far = arith.constant dense<[9, 0, 17, 100000]> : vector<4xi32>
        %r = vector.gather %in[%t, %k] [%far], %mask, %ramp
            : memref<70x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>""",
    "scatter to a stack buffer": """%own = memref.alloca() : memref<4xf32>
        %to = arith.constant dense<[2, 0, 3, -5]> : vector<4xi32>
        vector.store %ramp, %own[%c0] : memref<4xf32>, vector<4xf32>
        vector.scatter %own[%c0] [%to], %mask, %v : memref<4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
        %r = vector.load %own[%c0] : memref<4xf32>, vector<4xf32>""",
    "views of views": f"""%a = memref.subview %in[%t, 0] [2, 8] [2, 1]
            : memref<70x8xf32> to memref<2x8xf32, strided<[16, 1], offset: ?>>
        %b = memref.subview %a[1, %k] [1, 4] [1, 1] : memref<2x8xf32, strided<[16, 1], offset: ?>> to {ROW}
        %c = memref.expand_shape %b [[0, 1]] output_shape [2, 2]
            : {ROW} into memref<2x2xf32, strided<[2, 1], offset: ?>>
        %s = vector.load %c[%c0, %c0] : memref<2x2xf32, strided<[2, 1], offset: ?>>, vector<2x2xf32>\n{FLAT}""",
    "reinterpret_cast": f"""%at = arith.subi %c32, %k : index
        %a = memref.reinterpret_cast %in to offset: [%at], sizes: [4], strides: [1] : memref<70x8xf32> to {ROW}
        %r = vector.load %a[%c0] : {ROW}, vector<4xf32>""",
    "copy and linalg on buffers": f"""%own = memref.alloca() : memref<4xf32>
        %a = memref.subview %in[%t, %k] [1, 4] [1, 1] : memref<70x8xf32> to {ROW}
        memref.copy %a, %own : {ROW} to memref<4xf32>
        linalg.mul ins(%own, %a : memref<4xf32>, {ROW}) outs(%own : memref<4xf32>)
        %r = vector.load %own[%c0] : memref<4xf32>, vector<4xf32>""",
    "generic with captured scalars": f"""%s = linalg.generic {{iterator_types = ["parallel", "reduction"],
            indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>]}}
            ins(%row : tensor<4xf32>) outs(%base : tensor<4xf32>) {{
          ^bb0(%a: f32, %sum: f32):
            %i = linalg.index 0 : index
            %w = tensor.extract %whole[%t, %i] : tensor<70x8xf32>
            %p = arith.mulf %a, %w : f32
            %q = arith.addf %p, %sum : f32
            linalg.yield %q : f32
        }} -> tensor<4xf32>\n{READ}""",
    "updates of one tensor": f"""%a = tensor.insert %x into %base[%k] : tensor<4xf32>
        %p = tensor.extract_slice %a[0] [2] [2] : tensor<4xf32> to tensor<2xf32>
        %s = tensor.insert_slice %p into %a[1] [2] [1] : tensor<2xf32> into tensor<4xf32>\n{READ}""",
    "tensors of several sizes": f"""%p = tensor.extract_slice %row[0] [%k] [1] : tensor<4xf32> to tensor<?xf32>
        %e = tensor.empty(%k) : tensor<?xf32>
        %q = linalg.add ins(%p, %p : tensor<?xf32>, tensor<?xf32>) outs(%e : tensor<?xf32>) -> tensor<?xf32>
        %s = tensor.insert_slice %q into %base[1] [%k] [1] : tensor<?xf32> into tensor<4xf32>\n{READ}""",
    "if with a load that others mustn't make": """%far = arith.muli %k, %c4 : index
        %is_inside = arith.cmpi ult, %far, %c5 : index
        %r = scf.if %is_inside -> vector<4xf32> {
          %l = vector.load %in[%t, %far] : memref<70x8xf32>, vector<4xf32>
          scf.yield %l : vector<4xf32>
        } else {
          scf.yield %ramp : vector<4xf32>
        }""",
    "for with own bounds, updating in place": f"""
        %s = scf.for %i = %c0 to %k step %c1 iter_args(%a = %base) -> tensor<4xf32> {{
          %b = tensor.insert %one into %a[%i] : tensor<4xf32>
          scf.yield %b : tensor<4xf32>
        }}\n{READ}""",
    "for with an own start": """%r = scf.for %i = %k to %c5 step %c2 iter_args(%a = %v) -> vector<4xf32> {
          %l = vector.load %in[%i, %c0] : memref<70x8xf32>, vector<4xf32>
          %b = arith.addf %a, %l : vector<4xf32>
          scf.yield %b : vector<4xf32>
        }""",
    "while": """%w:2 = scf.while (%i = %k, %a = %v) : (index, vector<4xf32>) -> (index, vector<4xf32>) {
          %goes = arith.cmpi ne, %i, %c0 : index
          scf.condition(%goes) %i, %a : index, vector<4xf32>
        } do {
        ^bb0(%i: index, %a: vector<4xf32>):
          %j = arith.subi %i, %c1 : index
          %b = arith.mulf %a, %ramp : vector<4xf32>
          scf.yield %j, %b : index, vector<4xf32>
        }
        %r = arith.negf %w#1 : vector<4xf32>""",
    "switch among memrefs": f"""%a = memref.subview %in[%t, 1] [1, 4] [1, 1] : memref<70x8xf32> to {ROW}
        %b = memref.subview %in[3, %k] [1, 4] [1, 1] : memref<70x8xf32> to {ROW}
        %own = memref.alloca() : memref<4xf32>
        vector.store %ramp, %own[%c0] : memref<4xf32>, vector<4xf32>
        %c = memref.cast %own : memref<4xf32> to {ROW}
        %s = scf.index_switch %k -> {ROW}
        case 0 {{ scf.yield %a : {ROW} }}
        case 2 {{ scf.yield %c : {ROW} }}
        default {{ scf.yield %b : {ROW} }}
        %r = vector.load %s[%c0] : {ROW}, vector<4xf32>""",
    "affine loop and accesses": f"""
        %s = affine.for %i = 0 to affine_map<()[k] -> (k)>()[%k] iter_args(%a = %x) -> f32 {{
          %e = affine.load %in[%i + symbol(%t), 7 - %i] : memref<70x8xf32>
          %b = arith.addf %a, %e : f32
          affine.yield %b : f32
        }}\n{SPLAT}""",
    "map_store": f"""%s = iree_linalg_ext.map_store %row into %base {{
        ^bb0(%i: index):
          %to = arith.addi %i, %k : index
          %on = arith.cmpi ult, %to, %c4 : index
          iree_linalg_ext.yield %to, %on : index, i1
        }} : tensor<4xf32> into tensor<4xf32> -> tensor<4xf32>\n{READ}""",
    "call": "%r = func.call @climb(%v, %k) : (vector<4xf32>, index) -> vector<4xf32>",
}
ONE_BY_ONE = {
    "an op without a threaded meaning": f"""%a = tensor.concat dim(0) %row, %base
            : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
        %s = tensor.extract_slice %a[%k] [4] [1] : tensor<8xf32> to tensor<4xf32>\n{READ}""",
    "one with a region": f"""%p = tensor.extract_slice %row[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
        %s = tensor.pad %p low[1] high[1] {{
        ^bb0(%i: index):
          tensor.yield %x : f32
        }} : tensor<2xf32> to tensor<4xf32>\n{READ}""",
    "the offset in an own buffer": """%own = memref.alloca() : memref<2x4xf32>
        vector.store %v, %own[%c1, %c0] : memref<2x4xf32>, vector<4xf32>
        %a = memref.reinterpret_cast %own to offset: [4], sizes: [4], strides: [1]
            : memref<2x4xf32> to memref<4xf32, strided<[1], offset: 4>>
        %r = vector.load %a[%c0] : memref<4xf32, strided<[1], offset: 4>>, vector<4xf32>""",
}
CLIMB = """func.func private @climb(%v: vector<4xf32>, %k: index) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %none = arith.cmpi eq, %k, %c0 : index
  cf.cond_br %none, ^early, ^head(%c0, %v : index, vector<4xf32>)
^early:
  return %v : vector<4xf32>
^done:
  return %twice : vector<4xf32>
^head(%i: index, %a: vector<4xf32>):
  %twice = arith.addf %a, %a : vector<4xf32>
  %j = arith.addi %i, %c1 : index
  %ends = arith.cmpi eq, %j, %k : index
  cf.cond_br %ends, ^done, ^body
^body:
  %skips = arith.cmpi eq, %k, %c2 : index
  cf.cond_br %skips, ^head(%j, %twice : index, vector<4xf32>), ^more
^more:
  %b = arith.subf %twice, %v : vector<4xf32>
  %c = arith.mulf %b, %twice : vector<4xf32>
  cf.br ^head(%j, %c : index, vector<4xf32>)
}"""
INPUT = np.random.default_rng(0).integers(-9, 10, (70, 8)).astype(np.float32)


def whole_body(body):
    return f"{PRELUDE}\n{body}\nvector.store %r, %out[%t, %c0] : memref<64x4xf32>, vector<4xf32>"


def in_lockstep(body, threads, races):
    out = np.zeros((64, 4), np.float32)
    return out, run(kernel(ARGUMENTS, whole_body(body), threads) + CLIMB, INPUT.copy(), out, races=races)


@pytest.mark.parametrize("name", [*BATCHED, *ONE_BY_ONE])
def test_threads_get_what_each_gets_alone(name):
    body, expected = (BATCHED | ONE_BY_ONE)[name], np.zeros((64, 4), np.float32)
    loop = f"""func.func @f({ARGUMENTS}) {{
      {CONSTANTS}
      %count = arith.constant 64 : index
      scf.for %t = %c0 to %count step %c1 {{
        %n = arith.index_cast %t : index to i32
        {whole_body(body)}
      }}
      return
    }}"""
    tensorc.interpret(loop + CLIMB)["f"](INPUT.copy(), expected)
    for races in (ThreadRaces.IGNORE, ThreadRaces.RECORD):
        found, watch = in_lockstep(body, 64, races)
        assert found.tobytes() == expected.tobytes()
        assert watch.thread_race is None


@pytest.mark.parametrize("name", [*BATCHED, *ONE_BY_ONE])
def test_only_ops_without_a_threaded_meaning_take_steps_for_each_thread(name):
    few, many = (in_lockstep((BATCHED | ONE_BY_ONE)[name], n, ThreadRaces.IGNORE)[1].steps for n in (8, 64))
    assert (many - few < 64) == (name in BATCHED)


def test_access_out_of_bounds_by_one_thread():
    body = "%v = vector.load %in[%t] : memref<10xf32>, vector<4xf32>"
    with pytest.raises(tensorc.Error, match=r"'vector\.load' op has the index 10 on axis 0, whose size is 10"):
        run(kernel("%in: memref<10xf32>", body), np.zeros(10, np.float32))


def test_negative_index_of_one_thread():
    body = "%i = arith.subi %t, %c1 : index\nmemref.store %n, %out[%i] : memref<8xi32>"
    with pytest.raises(tensorc.Error, match=r"'memref\.store' op has the index -1 on axis 0"):
        run(kernel("%out: memref<8xi32>", body), np.zeros(8, np.int32))


def test_lanes_that_are_off_store_nothing():
    body = """%mask = vector.create_mask %t : vector<4xi1>
      %v = vector.broadcast %n : i32 to vector<4xi32>
      vector.maskedstore %out[%t, %c0], %mask, %v : memref<3x2xi32>, vector<4xi1>, vector<4xi32>"""
    run(kernel("%out: memref<3x2xi32>", body, threads=3), out := np.full((3, 2), -1, np.int32))
    assert out.tolist() == [[-1, -1], [1, -1], [2, 2]]
