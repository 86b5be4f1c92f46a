// RUN: tensorc-opt --split-input-file --generalize-named-ops --fuse-elementwise-ops=policy=cost --lay-out-rows --mlir-print-local-scope %s | filecheck %s

// The heads lie outside the rows. Their producer now writes them inside, next to the other axis that is summed over.
func.func @input_follows_loops(%x: tensor<2x?x2xi32>, %init: tensor<?x1xi32>) -> tensor<?x1xi32> {
  %w = arith.constant dense<[[[1], [2]], [[3], [4]]]> : tensor<2x2x1xi32>
  %squares = linalg.mul ins(%x, %x : tensor<2x?x2xi32>, tensor<2x?x2xi32>) outs(%x : tensor<2x?x2xi32>) -> tensor<2x?x2xi32>
  %r = linalg.contract indexing_maps = [affine_map<(s, n, h, d) -> (h, s, d)>, affine_map<(s, n, h, d) -> (h, d, n)>, affine_map<(s, n, h, d) -> (s, n)>]
      ins(%squares, %w : tensor<2x?x2xi32>, tensor<2x2x1xi32>) outs(%init : tensor<?x1xi32>) -> tensor<?x1xi32>
  return %r : tensor<?x1xi32>
}
// CHECK-LABEL: func @input_follows_loops(
//       CHECK:   %[[ROWS:.+]] = linalg.generic {{.+}} -> (d1, d0, d2)>], {{.+}} outs(%{{.+}} : tensor<?x2x2xi32>)
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>, {{.+}} ins(%[[ROWS]],

// -----
// An argument has the layout that its caller gives it.
// expected-decline {{the tensor shares its layout with an argument}}
func.func @keeps_argument(%x: tensor<2x3x2xi32>, %init: tensor<3x1xi32>) -> tensor<3x1xi32> {
  %w = arith.constant dense<[[[1], [2]], [[3], [4]]]> : tensor<2x2x1xi32>
  %r = linalg.contract indexing_maps = [affine_map<(s, n, h, d) -> (h, s, d)>, affine_map<(s, n, h, d) -> (h, d, n)>, affine_map<(s, n, h, d) -> (s, n)>]
      ins(%x, %w : tensor<2x3x2xi32>, tensor<2x2x1xi32>) outs(%init : tensor<3x1xi32>) -> tensor<3x1xi32>
  return %r : tensor<3x1xi32>
}
// CHECK-LABEL: func @keeps_argument(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x3x2xi32>
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d2, d0, d3)>, {{.+}} ins(%[[X]],

// -----
// The producer would have to scatter its elements.
func.func @keeps_contiguous_axis(%x: tensor<2x3xi32>, %init: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %squares = linalg.mul ins(%x, %x : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  // expected-decline {{the producer of an input would lose its contiguous axis}}
  %r = linalg.contract indexing_maps = [affine_map<(s, n, k) -> (k, s)>, affine_map<(s, n, k) -> (k, n)>, affine_map<(s, n, k) -> (s, n)>]
      ins(%squares, %w : tensor<2x3xi32>, tensor<2x2xi32>) outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
// CHECK-LABEL: func @keeps_contiguous_axis(
//       CHECK:   %[[SQUARES:.+]] = linalg.generic {{.+}} outs(%{{.+}} : tensor<2x3xi32>)
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, {{.+}} ins(%[[SQUARES]],

// -----
// Keys are projected, transposed and scaled. The product that reads them takes the transpose over.
func.func @epilogue_follows_result(%x: tensor<3x2xi32>, %init: tensor<3x2xi32>, %queries: tensor<4x2xi32>, %scores: tensor<4x3xi32>) -> tensor<4x3xi32> {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %keys = linalg.matmul ins(%x, %w : tensor<3x2xi32>, tensor<2x2xi32>) outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  %empty = tensor.empty() : tensor<2x3xi32>
  %turned = linalg.transpose ins(%keys : tensor<3x2xi32>) outs(%empty : tensor<2x3xi32>) permutation = [1, 0]
  %scaled = linalg.add ins(%turned, %turned : tensor<2x3xi32>, tensor<2x3xi32>) outs(%empty : tensor<2x3xi32>) -> tensor<2x3xi32>
  %r = linalg.matmul ins(%queries, %scaled : tensor<4x2xi32>, tensor<2x3xi32>) outs(%scores : tensor<4x3xi32>) -> tensor<4x3xi32>
  return %r : tensor<4x3xi32>
}
// CHECK-LABEL: func @epilogue_follows_result(
//       CHECK:   %[[KEYS:.+]] = linalg.generic
//       CHECK:   %[[SCALED:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], {{.+}} ins(%[[KEYS]] :
//       CHECK:   linalg.generic {{.+}} -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>, {{.+}}, %[[SCALED]] :

// -----
// A result has the layout that the function promises.
func.func @keeps_returned_epilogue(%x: tensor<3x2xi32>, %init: tensor<3x2xi32>) -> tensor<2x3xi32> {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %keys = linalg.matmul ins(%x, %w : tensor<3x2xi32>, tensor<2x2xi32>) outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  %empty = tensor.empty() : tensor<2x3xi32>
  // expected-decline {{the tensor shares its layout with one of a 'func.return', which needs it as it is}}
  %turned = linalg.transpose ins(%keys : tensor<3x2xi32>) outs(%empty : tensor<2x3xi32>) permutation = [1, 0]
  return %turned : tensor<2x3xi32>
}
// CHECK-LABEL: func @keeps_returned_epilogue(
//       CHECK:   %[[KEYS:.+]] = linalg.generic
//       CHECK:   %[[TURNED:.+]] = linalg.generic {{.+}} ins(%[[KEYS]] : tensor<3x2xi32>) outs(%{{.+}} : tensor<2x3xi32>)
//       CHECK:   return %[[TURNED]]

// -----
// The input is returned too, in the order that it has.
func.func @keeps_shared_input(%x: tensor<2x3x2xi32>, %init: tensor<3x1xi32>) -> (tensor<3x1xi32>, tensor<2x3x2xi32>) {
  %w = arith.constant dense<[[[1], [2]], [[3], [4]]]> : tensor<2x2x1xi32>
  %squares = linalg.mul ins(%x, %x : tensor<2x3x2xi32>, tensor<2x3x2xi32>) outs(%x : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  // expected-decline {{other ops read the input too}}
  %r = linalg.generic {indexing_maps = [affine_map<(s, n, h, d) -> (h, s, d)>, affine_map<(s, n, h, d) -> (h, d, n)>, affine_map<(s, n, h, d) -> (s, n)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%squares, %w : tensor<2x3x2xi32>, tensor<2x2x1xi32>) outs(%init : tensor<3x1xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %p = arith.muli %a, %b : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<3x1xi32>
  return %r, %squares : tensor<3x1xi32>, tensor<2x3x2xi32>
}
// CHECK-LABEL: func.func @keeps_shared_input(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3x1xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %{{.+}} : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]], %[[GENERIC]]

// -----
// Neither factor is a weight, as in attention itself.
func.func @keeps_product_without_weights(%x: tensor<2x3x2xi32>, %w: tensor<2x2x1xi32>, %init: tensor<3x1xi32>) -> tensor<3x1xi32> {
  %squares = linalg.mul ins(%x, %x : tensor<2x3x2xi32>, tensor<2x3x2xi32>) outs(%x : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(s, n, h, d) -> (h, s, d)>, affine_map<(s, n, h, d) -> (h, d, n)>, affine_map<(s, n, h, d) -> (s, n)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%squares, %w : tensor<2x3x2xi32>, tensor<2x2x1xi32>) outs(%init : tensor<3x1xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %p = arith.muli %a, %b : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<3x1xi32>
  return %r : tensor<3x1xi32>
}
// CHECK-LABEL: func.func @keeps_product_without_weights(
//       CHECK:   %[[SQUARES:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[SQUARES]], %{{.+}} : tensor<2x3x2xi32>,

// -----
// A constant vector is no matrix of weights.
func.func @keeps_product_with_vector(%x: tensor<2x3x2xi32>, %init: tensor<3x1xi32>) -> tensor<3x1xi32> {
  %w = arith.constant dense<[1, 2]> : tensor<2xi32>
  %squares = linalg.mul ins(%x, %x : tensor<2x3x2xi32>, tensor<2x3x2xi32>) outs(%x : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(s, n, h, d) -> (h, s, d)>, affine_map<(s, n, h, d) -> (d)>, affine_map<(s, n, h, d) -> (s, n)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%squares, %w : tensor<2x3x2xi32>, tensor<2xi32>) outs(%init : tensor<3x1xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %p = arith.muli %a, %b : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<3x1xi32>
  return %r : tensor<3x1xi32>
}
// CHECK-LABEL: func.func @keeps_product_with_vector(
//       CHECK:   %[[SQUARES:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[SQUARES]], %{{.+}} : tensor<2x3x2xi32>,

// -----
// The weights are read through a window.
func.func @keeps_product_with_window(%x: tensor<2x3x2xi32>, %init: tensor<3x1xi32>) -> tensor<3x1xi32> {
  %w = arith.constant dense<[[1], [2], [3]]> : tensor<3x1xi32>
  %squares = linalg.mul ins(%x, %x : tensor<2x3x2xi32>, tensor<2x3x2xi32>) outs(%x : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(s, n, h, d) -> (h, s, d)>, affine_map<(s, n, h, d) -> (h + d, n)>, affine_map<(s, n, h, d) -> (s, n)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%squares, %w : tensor<2x3x2xi32>, tensor<3x1xi32>) outs(%init : tensor<3x1xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %p = arith.muli %a, %b : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<3x1xi32>
  return %r : tensor<3x1xi32>
}
// CHECK-LABEL: func.func @keeps_product_with_window(
//       CHECK:   %[[SQUARES:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[SQUARES]], %{{.+}} : tensor<2x3x2xi32>,
