// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// The mask is in the order of the base already.
func.func @read(%a: tensor<3x2xf32>, %p: f32, %m: vector<4x2xi1>) -> vector<2x4x4xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %a[%c0, %c0], %p, %m {in_bounds = [true, true, false], permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<3x2xf32>, vector<2x4x4xf32>
  return %r : vector<2x4x4xf32>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d0)>
// CHECK-LABEL: func.func @read(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<3x2xf32>, %[[P:[a-z0-9_]+]]: f32, %[[M:[a-z0-9_]+]]: vector<4x2xi1>)
//  CHECK-SAME:     -> vector<2x4x4xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]], %[[C0]]], %[[P]], %[[M]]
//  CHECK-SAME:       {in_bounds = [false, true]} : tensor<3x2xf32>, vector<4x2xf32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[TRANSFER_READ]] : vector<4x2xf32> to vector<4x4x2xf32>
//  CHECK-NEXT:   %[[TRANSPOSE:.+]] = vector.transpose %[[BROADCAST]], [2, 0, 1]
//  CHECK-SAME:       : vector<4x4x2xf32> to vector<2x4x4xf32>
//  CHECK-NEXT:   return %[[TRANSPOSE]] : vector<2x4x4xf32>
//  CHECK-NEXT: }

func.func @one_element(%a: tensor<3xf32>, %p: f32) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %a[%c0], %p {in_bounds = [true], permutation_map = affine_map<(i) -> (0)>} : tensor<3xf32>, vector<2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func.func @one_element(
//  CHECK-SAME:     %[[A:.+]]: tensor<3xf32>, %[[P:.+]]: f32) -> vector<2xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]]], %[[P]] : tensor<3xf32>, vector<f32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[TRANSFER_READ]] : vector<f32> to vector<2xf32>
//  CHECK-NEXT:   return %[[BROADCAST]] : vector<2xf32>
//  CHECK-NEXT: }

func.func @write(%a: tensor<2x3x4xf32>, %v: vector<3x4x2xf32>) -> tensor<2x3x4xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_write %v, %a[%c0, %c0, %c0] {in_bounds = [true, true, true], permutation_map = affine_map<(i, j, k) -> (j, k, i)>} : vector<3x4x2xf32>, tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}
// CHECK-LABEL: func.func @write(
//  CHECK-SAME:     %[[A:.+]]: tensor<2x3x4xf32>, %[[V:.+]]: vector<3x4x2xf32>) -> tensor<2x3x4xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSPOSE:.+]] = vector.transpose %[[V]], [2, 0, 1] : vector<3x4x2xf32> to vector<2x3x4xf32>
//  CHECK-NEXT:   %[[TRANSFER_WRITE:.+]] = vector.transfer_write %[[TRANSPOSE]], %[[A]][%[[C0]], %[[C0]], %[[C0]]]
//  CHECK-SAME:       {in_bounds = [true, true, true]} : vector<2x3x4xf32>, tensor<2x3x4xf32>
//  CHECK-NEXT:   return %[[TRANSFER_WRITE]] : tensor<2x3x4xf32>
//  CHECK-NEXT: }

func.func @in_order(%a: memref<2x2xf32>, %p: f32) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  // expected-decline {{in the order}}
  %r = vector.transfer_read %a[%c0, %c0], %p {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : memref<2x2xf32>, vector<2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func.func @in_order(
//  CHECK-SAME:     %[[A:.+]]: memref<2x2xf32>, %[[P:.+]]: f32) -> vector<2xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]], %[[C0]]], %[[P]] {in_bounds = [true],
//  CHECK-SAME:       permutation_map = #[[$MAP]]} : memref<2x2xf32>, vector<2xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<2xf32>
//  CHECK-NEXT: }

func.func @of_vectors(%a: memref<2xvector<2xf32>>, %p: vector<2xf32>) -> vector<2x2xf32> {
  %c0 = arith.constant 0 : index
  // expected-decline {{vectors as elements}}
  %r = vector.transfer_read %a[%c0], %p {in_bounds = [true]} : memref<2xvector<2xf32>>, vector<2x2xf32>
  return %r : vector<2x2xf32>
}
// CHECK-LABEL: func.func @of_vectors(
//  CHECK-SAME:     %[[A:.+]]: memref<2xvector<2xf32>>, %[[P:.+]]: vector<2xf32>) -> vector<2x2xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]]], %[[P]] {in_bounds = [true]}
//  CHECK-SAME:       : memref<2xvector<2xf32>>, vector<2x2xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<2x2xf32>
//  CHECK-NEXT: }

func.func @masked_read(%a: memref<2xf32>, %p: f32, %m: vector<2xi1>) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %r = vector.mask %m { vector.transfer_read %a[%c0], %p {in_bounds = [true]} : memref<2xf32>, vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func.func @masked_read(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: memref<2xf32>, %[[P:[a-z0-9_]+]]: f32, %[[M:[a-z0-9_]+]]: vector<2xi1>)
//  CHECK-SAME:     -> vector<2xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]]], %[[P]], %[[M]] {in_bounds = [true]}
//  CHECK-SAME:       : memref<2xf32>, vector<2xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<2xf32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.transfer_permutation_patterns
    } : !op
    transform.yield
  }
}

// -----

func.func @matmul(%a: vector<2x4xf32>, %b: vector<4x3xf32>, %c: vector<2x3xf32>) -> vector<2x3xf32> {
  %wa = vector.broadcast %a : vector<2x4xf32> to vector<3x2x4xf32>
  %ta = vector.transpose %wa, [1, 0, 2] : vector<3x2x4xf32> to vector<2x3x4xf32>
  %wb = vector.broadcast %b : vector<4x3xf32> to vector<2x4x3xf32>
  %tb = vector.transpose %wb, [0, 2, 1] : vector<2x4x3xf32> to vector<2x3x4xf32>
  %p = arith.mulf %ta, %tb : vector<2x3x4xf32>
  %r = vector.multi_reduction <add>, %p, %c [2] : vector<2x3x4xf32> to vector<2x3xf32>
  return %r : vector<2x3xf32>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1, d2) -> (d0, d2)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1, d2) -> (d2, d1)>
//  CHECK-NEXT: #[[$MAP2:.+]] = affine_map<(d0, d1, d2) -> (d0, d1)>
//  CHECK-NEXT: #[[$MAP3:.+]] = affine_map<(d0, d1, d2) -> (d2, d0, d1)>
//  CHECK-NEXT: #[[$MAP4:.+]] = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
//  CHECK-NEXT: #[[$MAP5:.+]] = affine_map<(d0, d1, d2) -> ()>
//  CHECK-NEXT: #[[$MAP6:.+]] = affine_map<(d0, d1) -> (d0, d1)>
//  CHECK-NEXT: #[[$MAP7:.+]] = affine_map<(d0, d1) -> (d1)>
//  CHECK-NEXT: #[[$MAP8:.+]] = affine_map<(d0, d1) -> (d0)>
//  CHECK-NEXT: #[[$MAP9:.+]] = affine_map<(d0, d1) -> (d1, d0)>
// CHECK-LABEL: func.func @matmul(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<2x4xf32>, %[[B:[a-z0-9_]+]]: vector<4x3xf32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: vector<2x3xf32>) -> vector<2x3xf32> {
//  CHECK-NEXT:   %[[CONTRACT:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP2]]],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %[[A]], %[[B]],
//  CHECK-SAME:       %[[C]] : vector<2x4xf32>, vector<4x3xf32> into vector<2x3xf32>
//  CHECK-NEXT:   return %[[CONTRACT]] : vector<2x3xf32>
//  CHECK-NEXT: }

func.func @rotated(%a: vector<2x3x4xi32>, %b: vector<3x4x2xi32>, %c: i32) -> i32 {
  %t = vector.transpose %a, [1, 2, 0] : vector<2x3x4xi32> to vector<3x4x2xi32>
  %p = arith.muli %t, %b : vector<3x4x2xi32>
  %r = vector.multi_reduction <add>, %p, %c [0, 1, 2] : vector<3x4x2xi32> to i32
  return %r : i32
}
// CHECK-LABEL: func.func @rotated(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<2x3x4xi32>, %[[B:[a-z0-9_]+]]: vector<3x4x2xi32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: i32) -> i32 {
//  CHECK-NEXT:   %[[CONTRACT:.+]] = vector.contract {indexing_maps = [#[[$MAP3]], #[[$MAP4]], #[[$MAP5]]],
//  CHECK-SAME:       iterator_types = ["reduction", "reduction", "reduction"], kind = #vector.kind<add>} %[[A]],
//  CHECK-SAME:       %[[B]], %[[C]] : vector<2x3x4xi32>, vector<3x4x2xi32> into i32
//  CHECK-NEXT:   return %[[CONTRACT]] : i32
//  CHECK-NEXT: }

func.func @largest_product(%a: vector<2x3xi32>, %b: vector<2x3xi32>, %c: i32) -> i32 {
  %p = arith.muli %a, %b : vector<2x3xi32>
  // expected-decline {{not a sum of products}}
  %r = vector.multi_reduction <maxsi>, %p, %c [0, 1] : vector<2x3xi32> to i32
  return %r : i32
}
// CHECK-LABEL: func.func @largest_product(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<2x3xi32>, %[[B:[a-z0-9_]+]]: vector<2x3xi32>, %[[C:[a-z0-9_]+]]: i32)
//  CHECK-SAME:     -> i32 {
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[A]], %[[B]] : vector<2x3xi32>
//  CHECK-NEXT:   %[[MULTI_REDUCTION:.+]] = vector.multi_reduction <maxsi>, %[[MULI]], %[[C]] [0, 1]
//  CHECK-SAME:       : vector<2x3xi32> to i32
//  CHECK-NEXT:   return %[[MULTI_REDUCTION]] : i32
//  CHECK-NEXT: }

func.func @sum_of_sums(%a: vector<2x3xi32>, %b: vector<2x3xi32>, %c: i32) -> i32 {
  %p = arith.addi %a, %b : vector<2x3xi32>
  // expected-decline {{not a sum of products}}
  %r = vector.multi_reduction <add>, %p, %c [0, 1] : vector<2x3xi32> to i32
  return %r : i32
}
// CHECK-LABEL: func.func @sum_of_sums(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<2x3xi32>, %[[B:[a-z0-9_]+]]: vector<2x3xi32>, %[[C:[a-z0-9_]+]]: i32)
//  CHECK-SAME:     -> i32 {
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[A]], %[[B]] : vector<2x3xi32>
//  CHECK-NEXT:   %[[MULTI_REDUCTION:.+]] = vector.multi_reduction <add>, %[[ADDI]], %[[C]] [0, 1]
//  CHECK-SAME:       : vector<2x3xi32> to i32
//  CHECK-NEXT:   return %[[MULTI_REDUCTION]] : i32
//  CHECK-NEXT: }

func.func @no_axes(%a: vector<2x3xi32>, %b: vector<2x3xi32>, %c: vector<2x3xi32>) -> vector<2x3xi32> {
  %p = arith.muli %a, %b : vector<2x3xi32>
  // expected-decline {{not a sum of products}}
  %r = vector.multi_reduction <add>, %p, %c [] : vector<2x3xi32> to vector<2x3xi32>
  return %r : vector<2x3xi32>
}
// CHECK-LABEL: func.func @no_axes(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<2x3xi32>, %[[B:[a-z0-9_]+]]: vector<2x3xi32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: vector<2x3xi32>) -> vector<2x3xi32> {
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[A]], %[[B]] : vector<2x3xi32>
//  CHECK-NEXT:   %[[MULTI_REDUCTION:.+]] = vector.multi_reduction <add>, %[[MULI]], %[[C]] []
//  CHECK-SAME:       : vector<2x3xi32> to vector<2x3xi32>
//  CHECK-NEXT:   return %[[MULTI_REDUCTION]] : vector<2x3xi32>
//  CHECK-NEXT: }

// Only the broadcast gives i a size.
func.func @only_size(%a: vector<3xi32>, %b: vector<3xi32>, %c: vector<2xi32>) -> vector<2xi32> {
  %w = vector.broadcast %a : vector<3xi32> to vector<2x3xi32>
  // expected-decline {{no factor is}}
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %w, %b, %c : vector<2x3xi32>, vector<3xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
// CHECK-LABEL: func.func @only_size(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<3xi32>, %[[B:[a-z0-9_]+]]: vector<3xi32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: vector<2xi32>) -> vector<2xi32> {
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[A]] : vector<3xi32> to vector<2x3xi32>
//  CHECK-NEXT:   %[[CONTRACT:.+]] = vector.contract {indexing_maps = [#[[$MAP6]], #[[$MAP7]], #[[$MAP8]]],
//  CHECK-SAME:       iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %[[BROADCAST]], %[[B]],
//  CHECK-SAME:       %[[C]] : vector<2x3xi32>, vector<3xi32> into vector<2xi32>
//  CHECK-NEXT:   return %[[CONTRACT]] : vector<2xi32>
//  CHECK-NEXT: }

// No sum would run along both factors.
func.func @only_shared_sum(%a: vector<2xi32>, %b: vector<2x3xi32>, %c: vector<2xi32>) -> vector<2xi32> {
  %w = vector.broadcast %a : vector<2xi32> to vector<3x2xi32>
  // expected-decline {{no factor is}}
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %w, %b, %c : vector<3x2xi32>, vector<2x3xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
// CHECK-LABEL: func.func @only_shared_sum(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<2xi32>, %[[B:[a-z0-9_]+]]: vector<2x3xi32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: vector<2xi32>) -> vector<2xi32> {
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[A]] : vector<2xi32> to vector<3x2xi32>
//  CHECK-NEXT:   %[[CONTRACT:.+]] = vector.contract {indexing_maps = [#[[$MAP9]], #[[$MAP6]], #[[$MAP8]]],
//  CHECK-SAME:       iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %[[BROADCAST]], %[[B]],
//  CHECK-SAME:       %[[C]] : vector<3x2xi32>, vector<2x3xi32> into vector<2xi32>
//  CHECK-NEXT:   return %[[CONTRACT]] : vector<2xi32>
//  CHECK-NEXT: }

// A map can't stretch an axis.
func.func @stretched(%a: vector<1x3xi32>, %b: vector<2x3xi32>, %c: vector<2xi32>) -> vector<2xi32> {
  %w = vector.broadcast %a : vector<1x3xi32> to vector<2x3xi32>
  // expected-decline {{no factor is}}
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %w, %b, %c : vector<2x3xi32>, vector<2x3xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
// CHECK-LABEL: func.func @stretched(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<1x3xi32>, %[[B:[a-z0-9_]+]]: vector<2x3xi32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: vector<2xi32>) -> vector<2xi32> {
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[A]] : vector<1x3xi32> to vector<2x3xi32>
//  CHECK-NEXT:   %[[CONTRACT:.+]] = vector.contract {indexing_maps = [#[[$MAP6]], #[[$MAP6]], #[[$MAP8]]],
//  CHECK-SAME:       iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %[[BROADCAST]], %[[B]],
//  CHECK-SAME:       %[[C]] : vector<2x3xi32>, vector<2x3xi32> into vector<2xi32>
//  CHECK-NEXT:   return %[[CONTRACT]] : vector<2xi32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.reduction_to_contract
    } : !op
    transform.yield
  }
}

// -----

func.func @signed(%a: vector<2xi8>, %b: vector<2xi8>, %c: i32) -> i32 {
  %x = arith.extsi %a : vector<2xi8> to vector<2xi32>
  %y = arith.extsi %b : vector<2xi8> to vector<2xi32>
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"], kind = #vector.kind<add>} %x, %y, %c : vector<2xi32>, vector<2xi32> into i32
  return %r : i32
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0) -> (d0)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0) -> ()>
// CHECK-LABEL: func.func @signed(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<2xi8>, %[[B:[a-z0-9_]+]]: vector<2xi8>, %[[C:[a-z0-9_]+]]: i32) -> i32
//  CHECK-SAME:     {
//  CHECK-NEXT:   %[[CONTRACT:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP]], #[[$MAP1]]],
//  CHECK-SAME:       iterator_types = ["reduction"], kind = #vector.kind<add>} %[[A]], %[[B]], %[[C]] : vector<2xi8>,
//  CHECK-SAME:       vector<2xi8> into i32
//  CHECK-NEXT:   return %[[CONTRACT]] : i32
//  CHECK-NEXT: }

func.func @unsigned(%a: vector<2xi8>, %b: vector<2xi8>, %c: i32) -> i32 {
  %x = arith.extsi %a : vector<2xi8> to vector<2xi32>
  %y = arith.extui %b : vector<2xi8> to vector<2xi32>
  // expected-decline {{not both extended}}
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"], kind = #vector.kind<add>} %x, %y, %c : vector<2xi32>, vector<2xi32> into i32
  return %r : i32
}
// CHECK-LABEL: func.func @unsigned(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<2xi8>, %[[B:[a-z0-9_]+]]: vector<2xi8>, %[[C:[a-z0-9_]+]]: i32) -> i32
//  CHECK-SAME:     {
//  CHECK-NEXT:   %[[EXTSI:.+]] = arith.extsi %[[A]] : vector<2xi8> to vector<2xi32>
//  CHECK-NEXT:   %[[EXTUI:.+]] = arith.extui %[[B]] : vector<2xi8> to vector<2xi32>
//  CHECK-NEXT:   %[[CONTRACT:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP]], #[[$MAP1]]],
//  CHECK-SAME:       iterator_types = ["reduction"], kind = #vector.kind<add>} %[[EXTSI]], %[[EXTUI]], %[[C]]
//  CHECK-SAME:       : vector<2xi32>, vector<2xi32> into i32
//  CHECK-NEXT:   return %[[CONTRACT]] : i32
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.fold_arith_extension
    } : !op
    transform.yield
  }
}

// -----

func.func @chain(%a: tensor<1x1x4xf32>, %p: f32, %on: i1, %m: vector<1x1x4xi1>) -> tensor<1x1x4xf32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %a[%c0, %c0, %c0], %p, %m {in_bounds = [true, true, true]} : tensor<1x1x4xf32>, vector<1x1x4xf32>
  %n = arith.negf %v : vector<1x1x4xf32>
  %s = arith.select %on, %n, %v : vector<1x1x4xf32>
  %r = vector.transfer_write %s, %a[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x1x4xf32>, tensor<1x1x4xf32>
  return %r : tensor<1x1x4xf32>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d1)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1) -> (d1, d0)>
//  CHECK-NEXT: #[[$MAP2:.+]] = affine_map<(d0, d1) -> (d0)>
// CHECK-LABEL: func.func @chain(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<1x1x4xf32>, %[[P:[a-z0-9_]+]]: f32, %[[ON:[a-z0-9_]+]]: i1,
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: vector<1x1x4xi1>) -> tensor<1x1x4xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[SHAPE_CAST:.+]] = vector.shape_cast %[[M]] : vector<1x1x4xi1> to vector<4xi1>
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]], %[[C0]], %[[C0]]], %[[P]],
//  CHECK-SAME:       %[[SHAPE_CAST]] {in_bounds = [true]} : tensor<1x1x4xf32>, vector<4xf32>
//  CHECK-NEXT:   %[[NEGF:.+]] = arith.negf %[[TRANSFER_READ]] : vector<4xf32>
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[ON]], %[[NEGF]], %[[TRANSFER_READ]] : vector<4xf32>
//  CHECK-NEXT:   %[[TRANSFER_WRITE:.+]] = vector.transfer_write %[[SELECT]], %[[A]][%[[C0]], %[[C0]], %[[C0]]]
//  CHECK-SAME:       {in_bounds = [true]} : vector<4xf32>, tensor<1x1x4xf32>
//  CHECK-NEXT:   return %[[TRANSFER_WRITE]] : tensor<1x1x4xf32>
//  CHECK-NEXT: }

func.func @one_row(%a: vector<2x1xi32>, %b: vector<2x3xi32>, %c: vector<1x3xi32>) -> vector<1x3xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %a, %b, %c : vector<2x1xi32>, vector<2x3xi32> into vector<1x3xi32>
  return %r : vector<1x3xi32>
}
// CHECK-LABEL: func.func @one_row(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: vector<2x1xi32>, %[[B:[a-z0-9_]+]]: vector<2x3xi32>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: vector<1x3xi32>) -> vector<1x3xi32> {
//  CHECK-NEXT:   %[[SHAPE_CAST:.+]] = vector.shape_cast %[[A]] : vector<2x1xi32> to vector<2xi32>
//  CHECK-NEXT:   %[[SHAPE_CAST_1:.+]] = vector.shape_cast %[[C]] : vector<1x3xi32> to vector<3xi32>
//  CHECK-NEXT:   %[[CONTRACT:.+]] = vector.contract {indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP2]]],
//  CHECK-SAME:       iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %[[SHAPE_CAST]], %[[B]],
//  CHECK-SAME:       %[[SHAPE_CAST_1]] : vector<2xi32>, vector<2x3xi32> into vector<3xi32>
//  CHECK-NEXT:   %[[SHAPE_CAST_2:.+]] = vector.shape_cast %[[CONTRACT]] : vector<3xi32> to vector<1x3xi32>
//  CHECK-NEXT:   return %[[SHAPE_CAST_2]] : vector<1x3xi32>
//  CHECK-NEXT: }

func.func @one_lane(%a: vector<1xf32>) -> vector<1xf32> {
  // expected-decline {{no vector of several axes}}
  %r = arith.negf %a : vector<1xf32>
  return %r : vector<1xf32>
}
// CHECK-LABEL: func.func @one_lane(
//  CHECK-SAME:     %[[A:.+]]: vector<1xf32>) -> vector<1xf32> {
//  CHECK-NEXT:   %[[NEGF:.+]] = arith.negf %[[A]] : vector<1xf32>
//  CHECK-NEXT:   return %[[NEGF]] : vector<1xf32>
//  CHECK-NEXT: }

func.func @inner_unit(%a: vector<2x1xf32>) -> vector<2x1xf32> {
  // expected-decline {{no vector of several axes}}
  %r = arith.negf %a : vector<2x1xf32>
  return %r : vector<2x1xf32>
}
// CHECK-LABEL: func.func @inner_unit(
//  CHECK-SAME:     %[[A:.+]]: vector<2x1xf32>) -> vector<2x1xf32> {
//  CHECK-NEXT:   %[[NEGF:.+]] = arith.negf %[[A]] : vector<2x1xf32>
//  CHECK-NEXT:   return %[[NEGF]] : vector<2x1xf32>
//  CHECK-NEXT: }

func.func @tensor(%a: tensor<1x2xf32>) -> tensor<1x2xf32> {
  // expected-decline {{no vector of several axes}}
  %r = arith.negf %a : tensor<1x2xf32>
  return %r : tensor<1x2xf32>
}
// CHECK-LABEL: func.func @tensor(
//  CHECK-SAME:     %[[A:.+]]: tensor<1x2xf32>) -> tensor<1x2xf32> {
//  CHECK-NEXT:   %[[NEGF:.+]] = arith.negf %[[A]] : tensor<1x2xf32>
//  CHECK-NEXT:   return %[[NEGF]] : tensor<1x2xf32>
//  CHECK-NEXT: }

func.func @past_the_end(%a: memref<1x2xf32>, %p: f32) -> vector<1x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-decline {{may be out of bounds}}
  %r = vector.transfer_read %a[%c1, %c0], %p {in_bounds = [false, true]} : memref<1x2xf32>, vector<1x2xf32>
  return %r : vector<1x2xf32>
}
// CHECK-LABEL: func.func @past_the_end(
//  CHECK-SAME:     %[[A:.+]]: memref<1x2xf32>, %[[P:.+]]: f32) -> vector<1x2xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C1]], %[[C0]]], %[[P]] {in_bounds = [false,
//  CHECK-SAME:       true]} : memref<1x2xf32>, vector<1x2xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<1x2xf32>
//  CHECK-NEXT: }

func.func @of_vectors(%a: memref<2xvector<2xf32>>, %p: vector<2xf32>) -> vector<1x2xf32> {
  %c0 = arith.constant 0 : index
  // expected-decline {{vectors as elements}}
  %r = vector.transfer_read %a[%c0], %p {in_bounds = [true]} : memref<2xvector<2xf32>>, vector<1x2xf32>
  return %r : vector<1x2xf32>
}
// CHECK-LABEL: func.func @of_vectors(
//  CHECK-SAME:     %[[A:.+]]: memref<2xvector<2xf32>>, %[[P:.+]]: vector<2xf32>) -> vector<1x2xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C0]]], %[[P]] {in_bounds = [true]}
//  CHECK-SAME:       : memref<2xvector<2xf32>>, vector<1x2xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<1x2xf32>
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !op
    transform.yield
  }
}
