// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule

func.func @init_under_a_reduction(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %one = arith.constant 1.0 : f32
  // expected-decline {{the loops come back to a tile of that init}}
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
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [0, 0, 2] : (!op) -> (!op, !op)
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %loop : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @unused_there(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %one = arith.constant 1.0 : f32
  // expected-decline {{could not find next producer}}
  %filled = linalg.fill ins(%one : f32) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
      %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_forall %op tile_sizes [4] : (!op) -> (!op, !op)
      %fused, %same = transform.structured.fuse_into_containing_op %fill into %loop : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @inside_already(%a: f32) -> f32 {
  %lower = arith.constant 0 : index
  %c10 = arith.constant 10 : index
  %step = arith.constant 4 : index
  %r = scf.for %i = %lower to %c10 step %step iter_args(%sum = %a) -> (f32) {
    %w = arith.index_cast %i : index to i32
    %f = arith.sitofp %w : i32 to f32
    // expected-decline {{is not outside the containing op}}
    %next = arith.subf %f, %sum : f32
    scf.yield %next : f32
  }
  return %r : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["arith.subf"]} in %root : (!op) -> !op
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %op into %loop : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @load(%m: memref<1xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %zero = arith.constant 0 : index
  // expected-decline {{the producer uses memory}}
  %x = memref.load %m[%zero] : memref<1xf32>
  %r = linalg.fill ins(%x : f32) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
      %load = transform.structured.match ops{["memref.load"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_forall %op tile_sizes [4] : (!op) -> (!op, !op)
      %fused, %same = transform.structured.fuse_into_containing_op %load into %loop : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @strided_slice(%a: tensor<8xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  // expected-decline {{the slice has strides}}
  %made = linalg.negf ins(%a : tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %made) -> (tensor<8xf32>) {
    %part = tensor.extract_slice %t[%i] [4] [2] : tensor<8xf32> to tensor<4xf32>
    %next = tensor.insert_slice %part into %t[%i] [4] [2] : tensor<4xf32> into tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %op into %loop : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @part_of_a_packed_tile(%a: tensor<8xf32>, %c: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  // expected-decline {{the slice cuts the tiles of a pack}}
  %made = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<8xf32> -> tensor<2x4xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %made) -> (tensor<2x4xf32>) {
    %part = tensor.extract_slice %t[%i, 0] [1, 2] [1, 1] : tensor<2x4xf32> to tensor<1x2xf32>
    %next = tensor.insert_slice %part into %t[%i, 0] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<2x4xf32>
    scf.yield %next : tensor<2x4xf32>
  }
  return %r : tensor<2x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %op into %loop : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----

func.func @diagonal_result(%c: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  // expected-decline {{the result is not indexed by distinct loops}}
  %made = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} outs(%c : tensor<2x2xf32>) {
  ^bb0(%x: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> tensor<2x2xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %made) -> (tensor<2x2xf32>) {
    %part = tensor.extract_slice %t[%i, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<1x2xf32>
    %next = tensor.insert_slice %part into %t[%i, 0] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<2x2xf32>
    scf.yield %next : tensor<2x2xf32>
  }
  return %r : tensor<2x2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
      %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %op into %loop : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
// Half of a sorted row needs all of the row, and the loop's init can't be copied into it whole.
func.func @part_of_a_sorted_axis(%x: tensor<4xi32>) -> tensor<4xi32> {
  // expected-decline {{'iree_linalg_ext.sort' makes all of axis 0 at once}}
  %sorted = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %before = arith.cmpi slt, %a, %b : i32
    iree_linalg_ext.yield %before : i1
  } -> tensor<4xi32>
  %r = linalg.copy ins(%x : tensor<4xi32>) outs(%sorted : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %op = transform.structured.match ops{["linalg.copy"]} in %root : (!op) -> !op
      %sort = transform.structured.match ops{["iree_linalg_ext.sort"]} in %root : (!op) -> !op
      %tiled, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
      %fused, %same = transform.structured.fuse_into_containing_op %sort into %loop : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}
