// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule

func.func @pad_memrefs(%a: memref<8x4xf32>, %b: memref<4x6xf32>, %c: memref<8x6xf32>) {
  // expected-decline {{expected a structured op on tensors}}
  linalg.matmul ins(%a, %b : memref<8x4xf32>, memref<4x6xf32>) outs(%c : memref<8x6xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [5] {padding_dimensions = [1]} : (!op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @pad_an_assertion(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{the body could fail on the points}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x12xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %fine = arith.cmpf true, %x, %x : f32
    cf.assert %fine, "bad"
    %y = arith.addf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [5] {padding_dimensions = [1]} : (!op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @pad_a_sum_of_exponentials(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{no padding is known}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x12xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %e = math.exp %x : f32
    %y = arith.addf %e, %out : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [5] {padding_dimensions = [1]} : (!op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @pad_a_missing_loop(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{each padded loop must be one of}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x12xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.addf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %padded, %pads, %copies = transform.structured.pad %op {padding_dimensions = [2]} : (!op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @pad_a_reversed_input(%a: tensor<4xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{doesn't grow at its end}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.addf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %padded, %pads, %copies = transform.structured.pad %op {padding_dimensions = [0]} : (!op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @too_few_values(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{there are 1 padding values for 2 operands}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x12xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.addf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %padded, %pads, %copies = transform.structured.pad %op {padding_values = ["0.0"]} : (!op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @hoist_a_dynamic_pad(%a: tensor<?xf32>) -> tensor<?xf32> {
  %zero = arith.constant 0.0 : f32
  // expected-decline {{expected a 'tensor.pad' of a static shape}}
  %r = tensor.pad %a low[0] high[3] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %pads = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
      %hoisted = transform.structured.hoist_pad %pads by 1 loops : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @hoist_without_loops(%a: tensor<5xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  // expected-decline {{is not directly inside 1}}
  %r = tensor.pad %a low[0] high[3] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<5xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %pads = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
      %hoisted = transform.structured.hoist_pad %pads by 1 loops : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @hoist_with_a_short_transpose(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // expected-decline {{the transpose [0] doesn't permute}}
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [4] : (!op) -> (!op, !op)
      %padded, %pads, %copies = transform.structured.pad %tiled {nofold_flags = [0, 1], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
      %hoisted = transform.structured.hoist_pad %pads by 1 loops, transpose by [0] : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @hoist_the_pad_of_an_init(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // expected-decline {{depends on more than the loops' positions}}
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [4] : (!op) -> (!op, !op)
      %padded, %pads, %copies = transform.structured.pad %tiled {nofold_flags = [0, 0, 1]} : (!op) -> (!op, !op, !op)
      %hoisted = transform.structured.hoist_pad %pads by 1 loops : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @hoist_from_a_ragged_nest(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // expected-decline {{the bounds of a loop change}}
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !op)
      %inner, %rows = transform.structured.tile_using_for %tiled tile_sizes [1] : (!op) -> (!op, !op)
      %padded, %pads, %copies = transform.structured.pad %inner {nofold_flags = [0, 1], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
      %hoisted = transform.structured.hoist_pad %pads by 2 loops : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @pack_memrefs(%a: memref<8x4xf32>, %b: memref<4x6xf32>, %c: memref<8x6xf32>) {
  // expected-decline {{expected a structured op on tensors}}
  linalg.matmul ins(%a, %b : memref<8x4xf32>, memref<4x6xf32>) outs(%c : memref<8x6xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %packed = transform.structured.pack %op packed_sizes = [2, 2, 2] : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @pack_too_few_loops(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // expected-decline {{match the number of loops (1 vs 3)}}
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %packed = transform.structured.pack %op packed_sizes = [2] : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @pack_negative(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // expected-decline {{the size for d0 is negative}}
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %packed = transform.structured.pack %op packed_sizes = [-2, 0, 0] : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @pack_a_window(%a: tensor<1x1x5x2xf32>, %b: tensor<1x2x2x3xf32>, %c: tensor<1x1x4x3xf32>) -> tensor<1x1x4x3xf32> {
  // expected-decline {{d2 doesn't index one axis of each operand by itself}}
  %r = linalg.conv_2d_nhwc_hwcf ins(%a, %b : tensor<1x1x5x2xf32>, tensor<1x2x2x3xf32>)
      outs(%c : tensor<1x1x4x3xf32>) -> tensor<1x1x4x3xf32>
  return %r : tensor<1x1x4x3xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!op) -> !op
      %packed = transform.structured.pack %op packed_sizes = [0, 0, 2, 0, 0, 0, 0] : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @pack_an_ordered_reduction(%a: tensor<4x4xf32>, %c: tensor<f32>) -> tensor<f32> {
  // expected-decline {{would reorder a reduction with no known combiner}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<4x4xf32>) outs(%c : tensor<f32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.subf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %packed = transform.structured.pack %op packed_sizes = [2, 0] : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @transpose_for_a_scalar(%a: tensor<10xf32>, %c: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %zero = arith.constant 0.0 : f32
  // expected-decline {{requires a LinalgOp target}}
  %r = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<10xf32> -> tensor<3x4xf32>
  %n = arith.negf %zero : f32
  return %r : tensor<3x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %pack = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
      %packed = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
      %new, %new_pack, %new_unpack = transform.structured.pack_transpose %pack with_compute_op(%packed) inner_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @transpose_no_pack(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %one = arith.constant 1.0 : f32
  // expected-decline {{not a pack with a single use}}
  %filled = linalg.fill ins(%one : f32) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%filled : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %pack = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %new, %new_pack, %new_unpack = transform.structured.pack_transpose %pack with_compute_op(%op) inner_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @transpose_too_many_tiles(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // expected-decline {{invalid outer_perm or inner_perm}}
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %packed = transform.structured.pack %op packed_sizes = [4, 0, 0] : (!op) -> !op
      %pack = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
      %new, %new_pack, %new_unpack = transform.structured.pack_transpose %pack with_compute_op(%packed) inner_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @transpose_a_used_result(%a: tensor<10xf32>, %c: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %zero = arith.constant 0.0 : f32
  // expected-decline {{has a user other than its unpack}}
  %p = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<10xf32> -> tensor<3x4xf32>
  %r = linalg.fill ins(%zero : f32) outs(%p : tensor<3x4xf32>) -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %pack = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
      %packed = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %new, %new_pack, %new_unpack = transform.structured.pack_transpose %pack with_compute_op(%packed) inner_perm = [0] : (!op, !op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @lower_a_pack_of_memrefs(%a: memref<8xf32>, %c: memref<2x4xf32>) {
  // expected-decline {{the op is on memrefs}}
  linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %c : memref<8xf32> -> memref<2x4xf32>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !transform.op<"linalg.pack">
      %parts:3 = transform.structured.lower_pack %op : (!transform.op<"linalg.pack">)
          -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    }
    transform.yield
  }
}

// -----

func.func @promote_tensors(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // expected-decline {{expected a structured op on memrefs}}
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %new = transform.structured.promote %op : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @promote_whole_buffers(%a: memref<8x4xf32>, %b: memref<4x6xf32>, %c: memref<8x6xf32>) {
  // expected-decline {{is a 'memref.subview'}}
  linalg.matmul ins(%a, %b : memref<8x4xf32>, memref<4x6xf32>) outs(%c : memref<8x6xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %new = transform.structured.promote %op : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @interchange_a_named_op(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // expected-decline {{generalize it first}}
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %new = transform.structured.interchange %op iterator_interchange = [1, 0, 2] : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @interchange_too_few(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{doesn't permute the op's 2 loops}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x12xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.addf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %new = transform.structured.interchange %op iterator_interchange = [0] : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @interchange_an_ordered_reduction(%a: tensor<4x4xf32>, %c: tensor<f32>) -> tensor<f32> {
  // expected-decline {{would reorder a reduction}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<4x4xf32>) outs(%c : tensor<f32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.subf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %new = transform.structured.interchange %op iterator_interchange = [1, 0] : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @specialize_nothing(%a: tensor<4x4xf32>, %c: tensor<f32>) -> tensor<f32> {
  // expected-decline {{no named op has these maps}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<4x4xf32>) outs(%c : tensor<f32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.subf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %new = transform.structured.specialize %op : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @decompose_a_product(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // expected-decline {{payload is not a decomposable op}}
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %new = transform.structured.decompose_interface %op : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @loops_of_tensors(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // expected-decline {{expected a structured op on memrefs}}
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %new = transform.structured.convert_to_loops %op : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @promote_a_fourth_operand(%a: memref<4x4xf32>) {
  // expected-decline {{the operands to promote are [0, 3], but the op has 3}}
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %new = transform.structured.promote %op {operands_to_promote = [0, 3]} : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @promote_to_an_odd_alignment(%a: memref<4x4xf32>) {
  // expected-decline {{the alignment 24 is not a power of 2}}
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %new = transform.structured.promote %op {alignment = 24} : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @promote_to_no_alignment(%a: memref<4x4xf32>) {
  // expected-decline {{the alignment 0 is not a power of 2}}
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %new = transform.structured.promote %op {alignment = 0} : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @pad_a_fourth_operand(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // expected-decline {{the operands to pad in any case are [3], but the op has 3}}
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %new:3 = transform.structured.pad %op {nofold_flags = [0, 0, 0, 1]} : (!op) -> (!op, !op, !op)
    }
    transform.yield
  }
}
