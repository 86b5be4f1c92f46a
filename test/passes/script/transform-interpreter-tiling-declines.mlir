// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule

func.func @not_tileable(%a: f32) -> f32 {
  // expected-decline {{only ops implementing TilingInterface}}
  %r = arith.negf %a : f32
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
      %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @computed_padding(%a: tensor<5xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  // expected-decline {{the padding is not one value}}
  %r = tensor.pad %a low[0] high[3] {
  ^bb0(%i: index):
    %k = arith.index_cast %i : index to i32
    %f = arith.sitofp %k : i32 to f32
    tensor.yield %f : f32
  } : tensor<5xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
      %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @pack_of_memrefs(%a: memref<8xf32>, %c: memref<2x4xf32>) {
  // expected-decline {{the op is on memrefs}}
  linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %c : memref<8xf32> -> memref<2x4xf32>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
      %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [1] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @reversed_init(%a: tensor<4xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{a tile of d0 is not a slice}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (3 - i)>], iterator_types = ["parallel"]}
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
      %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @too_many_sizes(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{too many tiles provided, expected at most 2 found 3}}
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
      %tiled, %loops:3 = transform.structured.tile_using_for %op tile_sizes [2, 2, 2] : (!op) -> (!op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @late_size(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  // expected-decline {{is not defined before the op}}
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  %two = arith.constant 2 : index
  %size = arith.addi %two, %two : index
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %size = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
      %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [%size] : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @long_interchange(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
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
      %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [2] interchange = [2, 1, 0] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @ordered_reduction(%a: tensor<4x4xf32>, %c: tensor<f32>) -> tensor<f32> {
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
      %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 2] : (!op) -> (!op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @racing_threads(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{tiling is not thread safe at axis #1}}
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
      %tiled, %loop = transform.structured.tile_using_forall %op tile_sizes [0, 4] : (!op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @scalarize_a_scalar(%a: f32) -> f32 {
  // expected-decline {{wrong op kind, which must be a structured op}}
  %r = arith.negf %a : f32
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
      %tiled = transform.structured.scalarize %op : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @no_reduction(%a: tensor<4xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{not a reduction on tensors}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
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
      %fill, %part, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [2] : (!op) -> (!op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @partial_sizes(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{the sizes are negative, or more than}}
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
      %fill, %part, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 2, 2] : (!op) -> (!op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @only_parallel_sizes(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{no reduction loop has a size}}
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
      %fill, %part, %merge, %loop = transform.structured.tile_reduction_using_for %op by tile_sizes = [2, 0] : (!op) -> (!op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @other_reduction_dims(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{reduction_dims must be the reduction loops}}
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
      %fill, %part, %merge, %loop = transform.structured.tile_reduction_using_for %op reduction_dims = [0] by tile_sizes = [0, 2] : (!op) -> (!op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @one_part(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{needs to be greater than 1}}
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
      %empty, %fill, %part, %merge = transform.structured.split_reduction %op {split_factor = 1} : (!op) -> (!op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @two_reduction_loops(%a: tensor<4x4xf32>, %c: tensor<f32>) -> tensor<f32> {
  // expected-decline {{needs a single reduction dimension}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<4x4xf32>) outs(%c : tensor<f32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.addf %x, %out : f32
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
      %empty, %fill, %part, %merge = transform.structured.split_reduction %op {split_factor = 2} : (!op) -> (!op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @uneven_parts(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{not divisible by split ratio: its extent is 12, and the ratio 5}}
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
      %empty, %fill, %part, %merge = transform.structured.split_reduction %op {split_factor = 5} : (!op) -> (!op, !op, !op, !op)
    }
    transform.yield
  }
}

// -----

func.func @far_axis(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{Insert dimension position too large}}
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
      %empty, %fill, %part, %merge = transform.structured.split_reduction %op {split_factor = 2, insert_split_dimension = 2} : (!op) -> (!op, !op, !op, !op)
    }
    transform.yield
  }
}
