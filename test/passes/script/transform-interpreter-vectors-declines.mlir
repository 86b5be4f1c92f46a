// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule

func.func @scalar(%a: f32) -> f32 {
  // expected-decline {{Unsupported Op, cannot vectorize}}
  %r = arith.negf %a : f32
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["arith.negf"]} in %root : (!op) -> !op
      transform.structured.vectorize %op : !op
    }
    transform.yield
  }
}

// -----

func.func @dynamic_pack(%a: tensor<?xf32>, %c: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %zero = arith.constant 0.0 : f32
  // expected-decline {{must be lowered first}}
  %r = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<?xf32> -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
      transform.structured.vectorize %op : !op
    }
    transform.yield
  }
}

// -----

func.func @no_sizes(%a: tensor<?x4xf32>, %c: tensor<?xf32>) -> tensor<?xf32> {
  // expected-decline {{no vector sizes are given}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x4xf32>) outs(%c : tensor<?xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.addf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      transform.structured.vectorize %op : !op
    }
    transform.yield
  }
}

// -----

func.func @no_sizes_for_a_child(%a: tensor<?x4xf32>, %c: tensor<?xf32>) -> tensor<?xf32> {
  // expected-decline {{no vector sizes are given}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x4xf32>) outs(%c : tensor<?xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.addf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
      %same = transform.structured.vectorize_children_and_apply_patterns %function : (!op) -> !op
    }
    transform.yield
  }
}

// -----

func.func @too_few_lanes(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{the vector sizes are [4, 8] and the extents [4, 12]}}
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
      transform.structured.vectorize %op vector_sizes [4, 8] : !op
    }
    transform.yield
  }
}

// -----

func.func @too_many_lanes(%a: tensor<4x12xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{a vector would have more than}}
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
      transform.structured.vectorize %op vector_sizes [65536, 65536] : !op
    }
    transform.yield
  }
}

// -----

func.func @window_of_a_memref(%a: memref<5xf32>, %c: memref<4xf32>) {
  // expected-decline {{is a memref that is not indexed by distinct loops}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<5xf32>) outs(%c : memref<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.addf %x, %out : f32
    linalg.yield %y : f32
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      transform.structured.vectorize %op : !op
    }
    transform.yield
  }
}

// -----

func.func @packed_init(%a: tensor<4xf32>, %c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{an init lies in panels}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 2, i mod 2)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%c : tensor<2x2xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.addf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      transform.structured.vectorize %op : !op
    }
    transform.yield
  }
}

// -----

func.func @unknown_order(%a: tensor<4x?xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{too long to do point by point}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x?xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.subf %x, %out : f32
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
      transform.structured.vectorize %op vector_sizes [4, 8] : !op
    }
    transform.yield
  }
}

// -----

func.func @assertion_on_no_lanes(%a: tensor<?xf32>, %c: tensor<?xf32>) -> tensor<?xf32> {
  // expected-decline {{an extent may be zero}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<?xf32>) outs(%c : tensor<?xf32>) {
  ^bb0(%x: f32, %out: f32):
    %fine = arith.cmpf true, %x, %x : f32
    cf.assert %fine, "bad"
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      transform.structured.vectorize %op vector_sizes [8] : !op
    }
    transform.yield
  }
}

// -----

func.func @low_pad(%a: tensor<5xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  // expected-decline {{only a pad at the high end}}
  %r = tensor.pad %a low[1] high[2] {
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
      %op = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
      transform.structured.vectorize %op : !op
    }
    transform.yield
  }
}
