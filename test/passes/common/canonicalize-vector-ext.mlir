// RUN: tensorc-opt %s --canonicalize | filecheck %s

func.func @step(%a: tensor<8x8xi32>, %p: i32) -> vector<2x4xi32> {
  %c1 = arith.constant 1 : index
  %rows = arith.constant dense<[5, 2]> : vector<2xindex>
  %step = vector.step : vector<4xindex>
  %r = iree_vector_ext.transfer_gather %a[%c1, %c1] [%rows, %step : vector<2xindex>, vector<4xindex>], %p
      <{indexing_maps = [affine_map<(i, j)[r, s] -> (r, s)>, affine_map<(i, j)[r, s] -> (i)>, affine_map<(i, j)[r, s] -> (j)>]}>
      : tensor<8x8xi32>, vector<2x4xi32>
  return %r : vector<2x4xi32>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1)[s0] -> (s0, d1)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1)[s0] -> (d0)>
//  CHECK-NEXT: #[[$MAP2:.+]] = affine_map<(d0, d1)[s0] -> (d1, s0)>
//  CHECK-NEXT: #[[$MAP3:.+]] = affine_map<(d0, d1) -> (0, d1)>
//  CHECK-NEXT: #[[$MAP4:.+]] = affine_map<(d0, d1) -> (d0, 0)>
//  CHECK-NEXT: #[[$MAP5:.+]] = affine_map<(d0, d1) -> (d1, d0)>
//  CHECK-NEXT: #[[$MAP6:.+]] = affine_map<(d0, d1) -> (0, 0)>
//  CHECK-NEXT: #[[$MAP7:.+]] = affine_map<(d0, d1)[s0] -> (s0 * 2, d1)>
//  CHECK-NEXT: #[[$MAP8:.+]] = affine_map<(d0, d1)[s0] -> ()>
//  CHECK-NEXT: #[[$MAP9:.+]] = affine_map<(d0, d1) -> (d0, d0 + d1)>
//  CHECK-NEXT: #[[$MAP10:.+]] = affine_map<(d0, d1) -> (d1, d1)>
//  CHECK-NEXT: #[[$MAP11:.+]] = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-LABEL: func.func @step(
//  CHECK-SAME:     %[[A:.+]]: tensor<8x8xi32>, %[[P:.+]]: i32) -> vector<2x4xi32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[5, 2]> : vector<2xindex>
//  CHECK-NEXT:   %[[TRANSFER_GATHER:.+]] = iree_vector_ext.transfer_gather %[[A]][%[[C1]], %[[C1]]] [%[[CST]]
//  CHECK-SAME:       : vector<2xindex>], %[[P]] <indexing_maps = [#[[$MAP]], #[[$MAP1]]]> : tensor<8x8xi32>,
//  CHECK-SAME:       vector<2x4xi32>
//  CHECK-NEXT:   return %[[TRANSFER_GATHER]] : vector<2x4xi32>
//  CHECK-NEXT: }

func.func @step_first(%a: tensor<8x8xi32>, %p: i32) -> vector<2x4xi32> {
  %c1 = arith.constant 1 : index
  %rows = arith.constant dense<[5, 2]> : vector<2xindex>
  %step = vector.step : vector<4xindex>
  %r = iree_vector_ext.transfer_gather %a[%c1, %c1] [%step, %rows : vector<4xindex>, vector<2xindex>], %p
      <{indexing_maps = [affine_map<(i, j)[r, s] -> (r, s)>, affine_map<(i, j)[r, s] -> (j)>, affine_map<(i, j)[r, s] -> (i)>]}>
      : tensor<8x8xi32>, vector<2x4xi32>
  return %r : vector<2x4xi32>
}
// CHECK-LABEL: func.func @step_first(
//  CHECK-SAME:     %[[A:.+]]: tensor<8x8xi32>, %[[P:.+]]: i32) -> vector<2x4xi32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[5, 2]> : vector<2xindex>
//  CHECK-NEXT:   %[[TRANSFER_GATHER:.+]] = iree_vector_ext.transfer_gather %[[A]][%[[C1]], %[[C1]]] [%[[CST]]
//  CHECK-SAME:       : vector<2xindex>], %[[P]] <indexing_maps = [#[[$MAP2]], #[[$MAP1]]]> : tensor<8x8xi32>,
//  CHECK-SAME:       vector<2x4xi32>
//  CHECK-NEXT:   return %[[TRANSFER_GATHER]] : vector<2x4xi32>
//  CHECK-NEXT: }

func.func @one_lane(%a: tensor<8x8xi32>, %p: i32, %m: vector<1x4xi1>) -> vector<1x4xi32> {
  %c1 = arith.constant 1 : index
  %row = arith.constant dense<3> : vector<1xindex>
  %r = iree_vector_ext.transfer_gather %a[%c1, %c1] [%row : vector<1xindex>], %p, %m
      <{indexing_maps = [affine_map<(i, j)[r] -> (r, j)>, affine_map<(i, j)[r] -> (i)>, affine_map<(i, j)[r] -> (i, j)>]}>
      : tensor<8x8xi32>, vector<1x4xi32>, vector<1x4xi1>
  return %r : vector<1x4xi32>
}
// CHECK-LABEL: func.func @one_lane(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<8x8xi32>, %[[P:[a-z0-9_]+]]: i32, %[[M:[a-z0-9_]+]]: vector<1x4xi1>)
//  CHECK-SAME:     -> vector<1x4xi32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[SHAPE_CAST:.+]] = vector.shape_cast %[[M]] : vector<1x4xi1> to vector<4xi1>
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C4]], %[[C1]]], %[[P]], %[[SHAPE_CAST]]
//  CHECK-SAME:       {in_bounds = [true, true], permutation_map = #[[$MAP3]]} : tensor<8x8xi32>, vector<1x4xi32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<1x4xi32>
//  CHECK-NEXT: }

func.func @scalar(%a: tensor<8x8xi32>, %p: i32) -> vector<2x4xi32> {
  %c1 = arith.constant 1 : index
  %r = iree_vector_ext.transfer_gather %a[%c1, %c1] [%c1 : index], %p
      <{indexing_maps = [affine_map<(i, j)[r] -> (i, r)>, affine_map<(i, j)[r] -> ()>]}>
      : tensor<8x8xi32>, vector<2x4xi32>
  return %r : vector<2x4xi32>
}
// CHECK-LABEL: func.func @scalar(
//  CHECK-SAME:     %[[A:.+]]: tensor<8x8xi32>, %[[P:.+]]: i32) -> vector<2x4xi32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C1]], %[[C2]]], %[[P]] {in_bounds = [true,
//  CHECK-SAME:       true], permutation_map = #[[$MAP4]]} : tensor<8x8xi32>, vector<2x4xi32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<2x4xi32>
//  CHECK-NEXT: }

func.func @transposed(%a: tensor<8x8xi32>, %p: i32, %m: vector<4x2xi1>) -> vector<2x4xi32> {
  %c1 = arith.constant 1 : index
  %r = iree_vector_ext.transfer_gather %a[%c1, %c1], %p, %m
      <{indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>]}>
      : tensor<8x8xi32>, vector<2x4xi32>, vector<4x2xi1>
  return %r : vector<2x4xi32>
}
// CHECK-LABEL: func.func @transposed(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<8x8xi32>, %[[P:[a-z0-9_]+]]: i32, %[[M:[a-z0-9_]+]]: vector<4x2xi1>)
//  CHECK-SAME:     -> vector<2x4xi32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C1]], %[[C1]]], %[[P]], %[[M]]
//  CHECK-SAME:       {in_bounds = [true, true], permutation_map = #[[$MAP5]]} : tensor<8x8xi32>, vector<2x4xi32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<2x4xi32>
//  CHECK-NEXT: }

func.func @one_element(%a: tensor<8x8xi32>, %p: i32, %m: vector<1x1xi1>) -> vector<1x1xi32> {
  %c1 = arith.constant 1 : index
  %r = iree_vector_ext.transfer_gather %a[%c1, %c1], %p, %m
      <{indexing_maps = [affine_map<(i, j) -> (0, 0)>, affine_map<(i, j) -> (i, j)>]}>
      : tensor<8x8xi32>, vector<1x1xi32>, vector<1x1xi1>
  return %r : vector<1x1xi32>
}
// CHECK-LABEL: func.func @one_element(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<8x8xi32>, %[[P:[a-z0-9_]+]]: i32, %[[M:[a-z0-9_]+]]: vector<1x1xi1>)
//  CHECK-SAME:     -> vector<1x1xi32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[SHAPE_CAST:.+]] = vector.shape_cast %[[M]] : vector<1x1xi1> to vector<1xi1>
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[A]][%[[C1]], %[[C1]]], %[[P]], %[[SHAPE_CAST]]
//  CHECK-SAME:       {in_bounds = [true, true], permutation_map = #[[$MAP6]]} : tensor<8x8xi32>, vector<1x1xi32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<1x1xi32>
//  CHECK-NEXT: }

func.func @scaled(%a: tensor<8x8xi32>, %p: i32) -> vector<2x4xi32> {
  %c1 = arith.constant 1 : index
  // expected-decline {{the map has sums}}
  %r = iree_vector_ext.transfer_gather %a[%c1, %c1] [%c1 : index], %p
      <{indexing_maps = [affine_map<(i, j)[r] -> (r * 2, j)>, affine_map<(i, j)[r] -> ()>]}>
      : tensor<8x8xi32>, vector<2x4xi32>
  return %r : vector<2x4xi32>
}
// CHECK-LABEL: func.func @scaled(
//  CHECK-SAME:     %[[A:.+]]: tensor<8x8xi32>, %[[P:.+]]: i32) -> vector<2x4xi32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[TRANSFER_GATHER:.+]] = iree_vector_ext.transfer_gather %[[A]][%[[C1]], %[[C1]]] [%[[C1]]
//  CHECK-SAME:       : index], %[[P]] <indexing_maps = [#[[$MAP7]], #[[$MAP8]]]> : tensor<8x8xi32>, vector<2x4xi32>
//  CHECK-NEXT:   return %[[TRANSFER_GATHER]] : vector<2x4xi32>
//  CHECK-NEXT: }

func.func @skewed(%a: tensor<8x8xi32>, %p: i32) -> vector<2x4xi32> {
  %c1 = arith.constant 1 : index
  // expected-decline {{different axes}}
  %r = iree_vector_ext.transfer_gather %a[%c1, %c1], %p
      <{indexing_maps = [affine_map<(i, j) -> (i, i + j)>]}>
      : tensor<8x8xi32>, vector<2x4xi32>
  return %r : vector<2x4xi32>
}
// CHECK-LABEL: func.func @skewed(
//  CHECK-SAME:     %[[A:.+]]: tensor<8x8xi32>, %[[P:.+]]: i32) -> vector<2x4xi32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[TRANSFER_GATHER:.+]] = iree_vector_ext.transfer_gather %[[A]][%[[C1]], %[[C1]]],
//  CHECK-SAME:       %[[P]] <indexing_maps = [#[[$MAP9]]]> : tensor<8x8xi32>, vector<2x4xi32>
//  CHECK-NEXT:   return %[[TRANSFER_GATHER]] : vector<2x4xi32>
//  CHECK-NEXT: }

func.func @diagonal(%a: tensor<8x8xi32>, %p: i32) -> vector<2x4xi32> {
  %c1 = arith.constant 1 : index
  // expected-decline {{different axes}}
  %r = iree_vector_ext.transfer_gather %a[%c1, %c1], %p
      <{indexing_maps = [affine_map<(i, j) -> (j, j)>]}>
      : tensor<8x8xi32>, vector<2x4xi32>
  return %r : vector<2x4xi32>
}
// CHECK-LABEL: func.func @diagonal(
//  CHECK-SAME:     %[[A:.+]]: tensor<8x8xi32>, %[[P:.+]]: i32) -> vector<2x4xi32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[TRANSFER_GATHER:.+]] = iree_vector_ext.transfer_gather %[[A]][%[[C1]], %[[C1]]],
//  CHECK-SAME:       %[[P]] <indexing_maps = [#[[$MAP10]]]> : tensor<8x8xi32>, vector<2x4xi32>
//  CHECK-NEXT:   return %[[TRANSFER_GATHER]] : vector<2x4xi32>
//  CHECK-NEXT: }

func.func @masked_copies(%a: tensor<8x8xi32>, %p: i32, %m: vector<2x4xi1>) -> vector<2x4xi32> {
  %c1 = arith.constant 1 : index
  // expected-decline {{other axes}}
  %r = iree_vector_ext.transfer_gather %a[%c1, %c1], %p, %m
      <{indexing_maps = [affine_map<(i, j) -> (0, j)>, affine_map<(i, j) -> (i, j)>]}>
      : tensor<8x8xi32>, vector<2x4xi32>, vector<2x4xi1>
  return %r : vector<2x4xi32>
}
// CHECK-LABEL: func.func @masked_copies(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<8x8xi32>, %[[P:[a-z0-9_]+]]: i32, %[[M:[a-z0-9_]+]]: vector<2x4xi1>)
//  CHECK-SAME:     -> vector<2x4xi32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[TRANSFER_GATHER:.+]] = iree_vector_ext.transfer_gather %[[A]][%[[C1]], %[[C1]]], %[[P]],
//  CHECK-SAME:       %[[M]] <indexing_maps = [#[[$MAP3]], #[[$MAP11]]]> : tensor<8x8xi32>, vector<2x4xi32>,
//  CHECK-SAME:       vector<2x4xi1>
//  CHECK-NEXT:   return %[[TRANSFER_GATHER]] : vector<2x4xi32>
//  CHECK-NEXT: }
