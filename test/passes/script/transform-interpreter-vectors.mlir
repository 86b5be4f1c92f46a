// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// A short contraction is a chain of multiply-adds.
// CHECK-LABEL: func.func @register_tile(
// CHECK: vector.fma {{.+}} vector<8x6xf32>
// CHECK: vector.fma
// CHECK: vector.transfer_write
// CHECK: return
func.func @register_tile(%a: tensor<8x2xf32>, %b: tensor<2x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x2xf32>, tensor<2x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.structured.vectorize %op : !op
    transform.yield
  }
}

// -----

// The tile size bounds the extent, so nothing is asserted.
// CHECK-LABEL: func.func @masked_tail(
// CHECK-NOT: cf.assert
// CHECK: vector.create_mask
// CHECK: arith.select
// CHECK: vector.multi_reduction <add>, {{.+}} [1] : vector<4x8xf32>
// CHECK: return
func.func @masked_tail(%a: tensor<4x13xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x13xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.addf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [0, 8] : (!op) -> (!op, !op)
    transform.structured.vectorize %tiled vector_sizes [4, 8] : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @unbounded_extents(
// CHECK: cf.assert {{.+}} exceeds its vector size of 64
// CHECK: vector.multi_reduction <add>, {{.+}} [0, 1]
// CHECK: return
func.func @unbounded_extents(%a: tensor<?x?xf32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<?x?xf32>) outs(%c : tensor<f32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.addf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.structured.vectorize %op vector_sizes [64, 64] : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @more_lanes_than_elements(
// CHECK: vector.create_mask %c5
// CHECK: arith.addf {{.+}} vector<8xf32>
// CHECK: return
func.func @more_lanes_than_elements(%a: tensor<5xf32>, %c: tensor<5xf32>) -> tensor<5xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<5xf32>) outs(%c : tensor<5xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.addf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<5xf32>
  return %r : tensor<5xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.structured.vectorize %op vector_sizes [8] : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @ordered_reduction(
// CHECK: arith.subf {{.+}} vector<4xf32>
// CHECK: arith.subf {{.+}} vector<4xf32>
// CHECK: return
func.func @ordered_reduction(%a: tensor<4x2xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x2xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.subf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.structured.vectorize %op : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @memrefs(
// CHECK: vector.transfer_read %arg2
// CHECK: vector.transfer_write {{.+}} memref<8x6xf32>
// CHECK: return
func.func @memrefs(%a: memref<8x4xf32>, %b: memref<4x6xf32>, %c: memref<8x6xf32>) {
  linalg.matmul ins(%a, %b : memref<8x4xf32>, memref<4x6xf32>) outs(%c : memref<8x6xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.structured.vectorize %op : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @pad(
// CHECK: vector.create_mask %c5
// CHECK: vector.transfer_read {{.+}} vector<8xf32>
// CHECK: vector.transfer_write
// CHECK: return
func.func @pad(%a: tensor<5xf32>) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  %r = tensor.pad %a low[0] high[3] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<5xf32> to tensor<8xf32>
  return %r : tensor<8xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    transform.structured.vectorize %op : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @pack(
// CHECK-NOT: linalg
// CHECK: vector.transfer_read
// CHECK-NOT: linalg
// CHECK: return
func.func @pack(%a: tensor<10xf32>, %c: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %r = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<10xf32> -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    transform.structured.vectorize %op : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @children(
// CHECK-NOT: linalg
// CHECK: vector.fma
// CHECK-NOT: vector.transfer_write
// CHECK: arith.negf
// CHECK: return
func.func @children(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %one = arith.constant 1.0 : f32
  %filled = linalg.fill ins(%one : f32) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  %product = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%filled : tensor<8x6xf32>) -> tensor<8x6xf32>
  %r = linalg.negf ins(%product : tensor<8x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %same = transform.structured.vectorize_children_and_apply_patterns %function : (!op) -> !op
    transform.yield
  }
}
