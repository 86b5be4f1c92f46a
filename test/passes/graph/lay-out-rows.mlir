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

// -----
// The op takes the largest sum, and so is no matrix product.
func.func @keeps_other_reduction(%x: tensor<2x3x2xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %c0_i32 = arith.constant 0 : i32
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %zeros_empty = tensor.empty() : tensor<2x3x2xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  %squares = linalg.generic {indexing_maps = [affine_map<(h, s, d, k) -> (h, s, d)>, affine_map<(h, s, d, k) -> (k, s, d)>, affine_map<(h, s, d, k) -> (h, s, d)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%x, %x : tensor<2x3x2xi32>, tensor<2x3x2xi32>) outs(%zeros : tensor<2x3x2xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %p = arith.muli %a, %b : i32
    %t = arith.addi %sum, %p : i32
    linalg.yield %t : i32
  } -> tensor<2x3x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(s, h, d) -> (h, s, d)>, affine_map<(s, h, d) -> (h, d)>, affine_map<(s, h, d) -> (s)>],
      iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%squares, %w : tensor<2x3x2xi32>, tensor<2x2xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32, %most: i32):
    %sum = arith.addi %a, %b : i32
    %m = arith.maxsi %most, %sum : i32
    linalg.yield %m : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_other_reduction(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
//       CHECK:   %[[SQUARES:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<2x3x2xi32>, tensor<2x3x2xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<2x3x2xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[SQUARES]], %[[CST]] : tensor<2x3x2xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[INIT]] : tensor<3xi32>)
//       CHECK:   return %[[R]]

// -----
// Asking for a size reads no elements, and the question follows the axis.
func.func @input_whose_size_is_taken(%x: tensor<2x?x2xi32>, %init: tensor<?x1xi32>) -> (tensor<?x1xi32>, index) {
  %c1 = arith.constant 1 : index
  %c0_i32 = arith.constant 0 : i32
  %w = arith.constant dense<[[[1], [2]], [[3], [4]]]> : tensor<2x2x1xi32>
  %n = tensor.dim %x, %c1 : tensor<2x?x2xi32>
  %zeros_empty = tensor.empty(%n) : tensor<2x?x2xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<2x?x2xi32>) -> tensor<2x?x2xi32>
  %squares = linalg.generic {indexing_maps = [affine_map<(h, s, d) -> (h, s, d)>, affine_map<(h, s, d) -> (h, s, d)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : tensor<2x?x2xi32>) outs(%zeros : tensor<2x?x2xi32>) {
  ^bb0(%v: i32, %sum: i32):
    %t = arith.addi %v, %sum : i32
    linalg.yield %t : i32
  } -> tensor<2x?x2xi32>
  %rows = tensor.dim %squares, %c1 : tensor<2x?x2xi32>
  %r = linalg.contract indexing_maps = [affine_map<(s, n, h, d) -> (h, s, d)>, affine_map<(s, n, h, d) -> (h, d, n)>, affine_map<(s, n, h, d) -> (s, n)>]
      ins(%squares, %w : tensor<2x?x2xi32>, tensor<2x2x1xi32>) outs(%init : tensor<?x1xi32>) -> tensor<?x1xi32>
  return %r, %rows : tensor<?x1xi32>, index
}
// CHECK-LABEL: func.func @input_whose_size_is_taken(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x?x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<?x1xi32>)
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[\[}}1], [2]], {{\[\[}}3], [4]]]> : tensor<2x2x1xi32>
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C1]]
//       CHECK:   %[[SQUARES:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x?x2xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<?x2x2xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[SQUARES]], %[[CST]] : tensor<?x2x2xi32>,
//  CHECK-SAME:       tensor<2x2x1xi32>) outs(%[[INIT]] : tensor<?x1xi32>)
//       CHECK:   return %[[R]], %[[DIM]]

// -----
// The reader of the product is a reduction, and so is no epilogue.
func.func @keeps_reduction_after_product(%x: tensor<3x2xi32>, %init: tensor<3x2xi32>, %terms: tensor<4xi32>, %other: tensor<2x2xi32>)
    -> tensor<2x3xi32> {
  %c0_i32 = arith.constant 0 : i32
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %keys = linalg.matmul ins(%x, %w : tensor<3x2xi32>, tensor<2x2xi32>) outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  %zeros_empty = tensor.empty() : tensor<2x3xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<2x3xi32>) -> tensor<2x3xi32>
  %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%keys : tensor<3x2xi32>) outs(%zeros : tensor<2x3xi32>) {
  ^bb0(%v: i32, %sum: i32):
    %s = arith.addi %v, %sum : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  %r = linalg.matmul ins(%other, %sums : tensor<2x2xi32>, tensor<2x3xi32>) outs(%zeros : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @keeps_reduction_after_product(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3x2xi32>,
//  CHECK-SAME:     %[[TERMS:[a-z0-9_]+]]: tensor<4xi32>, %[[OTHER:[a-z0-9_]+]]: tensor<2x2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[KEYS:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[CST]] : tensor<3x2xi32>, tensor<2x2xi32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<3x2xi32>)
//       CHECK:   %[[SUMS:.+]] = linalg.generic {{.+}} ins(%[[KEYS]] : tensor<3x2xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2x3xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[OTHER]], %[[SUMS]] : tensor<2x2xi32>,
//  CHECK-SAME:       tensor<2x3xi32>) outs(%{{[a-z0-9_]+}} : tensor<2x3xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_epilogue_with_two_results(%x: tensor<3x2xi32>, %init: tensor<3x2xi32>, %other: tensor<2x2xi32>, %scores: tensor<2x3xi32>)
    -> tensor<2x3xi32> {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %keys = linalg.matmul ins(%x, %w : tensor<3x2xi32>, tensor<2x2xi32>) outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  %empty = tensor.empty() : tensor<2x3xi32>
  %squares, %doubles = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%keys : tensor<3x2xi32>) outs(%empty, %empty : tensor<2x3xi32>, tensor<2x3xi32>) {
  ^bb0(%v: i32, %out: i32, %out2: i32):
    %p = arith.muli %v, %v : i32
    %s = arith.addi %v, %v : i32
    linalg.yield %p, %s : i32, i32
  } -> (tensor<2x3xi32>, tensor<2x3xi32>)
  %a = linalg.matmul
      ins(%other, %squares : tensor<2x2xi32>, tensor<2x3xi32>) outs(%scores : tensor<2x3xi32>) -> tensor<2x3xi32>
  %r = linalg.matmul ins(%other, %doubles : tensor<2x2xi32>, tensor<2x3xi32>) outs(%a : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @keeps_epilogue_with_two_results(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3x2xi32>,
//  CHECK-SAME:     %[[OTHER:[a-z0-9_]+]]: tensor<2x2xi32>, %[[SCORES:[a-z0-9_]+]]: tensor<2x3xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[KEYS:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[CST]] : tensor<3x2xi32>, tensor<2x2xi32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<3x2xi32>)
//       CHECK:   %[[SQUARES:.+]]:2 = linalg.generic {{.+}} ins(%[[KEYS]] : tensor<3x2xi32>) outs(%{{[a-z0-9_]+}},
//  CHECK-SAME:       %{{[a-z0-9_]+}} : tensor<2x3xi32>, tensor<2x3xi32>)
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[OTHER]], %[[SQUARES]]#0 : tensor<2x2xi32>,
//  CHECK-SAME:       tensor<2x3xi32>) outs(%[[SCORES]] : tensor<2x3xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[OTHER]], %[[SQUARES]]#1 : tensor<2x2xi32>,
//  CHECK-SAME:       tensor<2x3xi32>) outs(%[[A]] : tensor<2x3xi32>)
//       CHECK:   return %[[R]]

// -----
// The epilogue has an axis that the product lacks, so the product gives it no order.
func.func @keeps_broadcasting_epilogue(%x: tensor<3x2xi32>, %init: tensor<3x2xi32>, %other: tensor<4x3x2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %keys = linalg.matmul ins(%x, %w : tensor<3x2xi32>, tensor<2x2xi32>) outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  %empty = tensor.empty() : tensor<2x3x4xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (j, i)>, affine_map<(i, j, k) -> (k, j, i)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%keys, %other : tensor<3x2xi32>, tensor<4x3x2xi32>) outs(%empty : tensor<2x3x4xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %p = arith.muli %a, %b : i32
    linalg.yield %p : i32
  } -> tensor<2x3x4xi32>
  %first = tensor.extract %r[%c0, %c0, %c0] : tensor<2x3x4xi32>
  return %first : i32
}
// CHECK-LABEL: func.func @keeps_broadcasting_epilogue(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3x2xi32>,
//  CHECK-SAME:     %[[OTHER:[a-z0-9_]+]]: tensor<4x3x2xi32>)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[KEYS:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[CST]] : tensor<3x2xi32>, tensor<2x2xi32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<3x2xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[KEYS]], %[[OTHER]] : tensor<3x2xi32>,
//  CHECK-SAME:       tensor<4x3x2xi32>) outs(%{{[a-z0-9_]+}} : tensor<2x3x4xi32>)
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[R]][%[[C0]], %[[C0]], %[[C0]]]
//  CHECK-NEXT:   return %[[EXTRACTED]]

// -----
// The transpose is returned, so it also keeps the order of its loops.
func.func @keeps_loops_of_fixed_epilogue(%x: tensor<3x2xi32>, %init: tensor<3x2xi32>) -> tensor<2x3xi32> {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %keys = linalg.matmul ins(%x, %w : tensor<3x2xi32>, tensor<2x2xi32>) outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  %empty = tensor.empty() : tensor<2x3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%keys : tensor<3x2xi32>) outs(%empty : tensor<2x3xi32>) {
  ^bb0(%v: i32, %out: i32):
    %p = arith.muli %v, %v : i32
    linalg.yield %p : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @keeps_loops_of_fixed_epilogue(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3x2xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[KEYS:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction"]} ins(%[[X]], %[[CST]] : tensor<3x2xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[INIT]] : tensor<3x2xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1, d0)>], iterator_types = ["parallel", "parallel"]} ins(%[[KEYS]]
//  CHECK-SAME:       : tensor<3x2xi32>) outs(%{{[a-z0-9_]+}} : tensor<2x3xi32>)
//       CHECK:   return %[[R]]

// -----
// Asking for a size reads no elements, but which axis is meant is not known.
func.func @keeps_input_whose_size_is_asked(%x: tensor<2x3x2x2xi32>, %init: tensor<3x1xi32>, %axis: index)
    -> (tensor<3x1xi32>, index) {
  %c0_i32 = arith.constant 0 : i32
  %w = arith.constant dense<[[[1], [2]], [[3], [4]]]> : tensor<2x2x1xi32>
  %zeros_empty = tensor.empty() : tensor<2x3x2xi32>
  %zeros = linalg.fill ins(%c0_i32 : i32) outs(%zeros_empty : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  // expected-decline {{the tensor shares its layout with one of a 'tensor.dim'}}
  %sums = linalg.reduce { arith.addi } ins(%x : tensor<2x3x2x2xi32>) outs(%zeros : tensor<2x3x2xi32>) dimensions = [3]
  %size = tensor.dim %sums, %axis : tensor<2x3x2xi32>
  %r = linalg.contract indexing_maps = [affine_map<(s, n, h, d) -> (h, s, d)>, affine_map<(s, n, h, d) -> (h, d, n)>, affine_map<(s, n, h, d) -> (s, n)>]
      ins(%sums, %w : tensor<2x3x2xi32>, tensor<2x2x1xi32>) outs(%init : tensor<3x1xi32>) -> tensor<3x1xi32>
  return %r, %size : tensor<3x1xi32>, index
}
// CHECK-LABEL: func.func @keeps_input_whose_size_is_asked(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3x2x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3x1xi32>,
//  CHECK-SAME:     %[[AXIS:[a-z0-9_]+]]: index)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[\[}}1], [2]], {{\[\[}}3], [4]]]> : tensor<2x2x1xi32>
//       CHECK:   %[[SUMS:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3x2x2xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2x3x2xi32>)
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[SUMS]], %[[AXIS]]
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[SUMS]], %[[CST]] : tensor<2x3x2xi32>,
//  CHECK-SAME:       tensor<2x2x1xi32>) outs(%[[INIT]] : tensor<3x1xi32>)
//       CHECK:   return %[[R]], %[[DIM]]
