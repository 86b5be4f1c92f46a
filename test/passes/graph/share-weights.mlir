// RUN: tensorc-opt --split-input-file --generalize-named-ops --share-weights --mlir-print-local-scope %s | filecheck %s

// Another function returns the same weight, so the product reads it as it is.
func.func @transposed_use(%x: tensor<4x3xf32>, %init: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %empty = tensor.empty() : tensor<3x2xf32>
  %t = linalg.transpose ins(%w : tensor<2x3xf32>) outs(%empty : tensor<3x2xf32>) permutation = [1, 0]
  %r = linalg.matmul ins(%x, %t : tensor<4x3xf32>, tensor<3x2xf32>) outs(%init : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
func.func @plain_use() -> tensor<6xf32> {
  %w = arith.constant dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]> : tensor<6xf32>
  return %w : tensor<6xf32>
}
// CHECK-LABEL: func @transposed_use(
//       CHECK:   %[[W:.+]] = arith.constant
//       CHECK:   linalg.generic {{.+}} -> (d0, d2)>, {{.+}} -> (d1, d2)>{{.+}} ins(%{{.+}}, %[[W]] :

// -----
// With one use, the transpose is all that will be stored.
func.func @keeps_only_use(%x: tensor<4x3xf32>, %init: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %empty = tensor.empty() : tensor<3x2xf32>
  %t = linalg.transpose ins(%w : tensor<2x3xf32>) outs(%empty : tensor<3x2xf32>) permutation = [1, 0]
  %r = linalg.matmul ins(%x, %t : tensor<4x3xf32>, tensor<3x2xf32>) outs(%init : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @keeps_only_use(
//       CHECK:   %[[T:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%{{.+}}, %[[T]] :

// -----
// The transposed weight is returned, so it has to be stored in that order too.
func.func @keeps_returned_transpose() -> (tensor<3x2xi32>, tensor<2x3xi32>) {
  %w = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %empty = tensor.empty() : tensor<3x2xi32>
  // expected-decline {{a 'func.return' needs the result itself}}
  %t = linalg.transpose ins(%w : tensor<2x3xi32>) outs(%empty : tensor<3x2xi32>) permutation = [1, 0]
  return %t, %w : tensor<3x2xi32>, tensor<2x3xi32>
}
// CHECK-LABEL: func.func @keeps_returned_transpose() -> (tensor<3x2xi32>, tensor<2x3xi32>) {
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%{{.+}} : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]], %{{.+}}

// -----
// The weight has 3 columns and the sum 4 rows, which must stay an error of the call.
// not-runnable: the sizes never agree.
func.func @keeps_transpose_with_unknown_size(%n: index, %init: tensor<4x2xi32>) -> (tensor<4x2xi32>, tensor<2x3xi32>) {
  %w = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %empty = tensor.empty(%n) : tensor<?x2xi32>
  // expected-decline {{the sizes of the two ops disagree}}
  %t = linalg.transpose ins(%w : tensor<2x3xi32>) outs(%empty : tensor<?x2xi32>) permutation = [1, 0]
  %r = linalg.add ins(%t, %t : tensor<?x2xi32>, tensor<?x2xi32>) outs(%init : tensor<4x2xi32>) -> tensor<4x2xi32>
  return %r, %w : tensor<4x2xi32>, tensor<2x3xi32>
}
// CHECK-LABEL: func.func @keeps_transpose_with_unknown_size(
//  CHECK-SAME:     %[[N:.+]]: index, %[[INIT:.+]]: tensor<4x2xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%{{.+}} : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[GENERIC]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]], %{{.+}}

// -----
// One reader takes the transpose into its map, and the transpose stays for the other, which updates it.
func.func @reader_beside_update(%x: tensor<3x2xi32>) -> (tensor<3x2xi32>, tensor<3x2xi32>, tensor<2x3xi32>) {
  %w = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %empty = tensor.empty() : tensor<3x2xi32>
  // expected-decline {{a 'linalg.generic' needs the result itself}}
  %t = linalg.transpose ins(%w : tensor<2x3xi32>) outs(%empty : tensor<3x2xi32>) permutation = [1, 0]
  %read = linalg.mul ins(%x, %t : tensor<3x2xi32>, tensor<3x2xi32>) outs(%empty : tensor<3x2xi32>) -> tensor<3x2xi32>
  %updated = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x2xi32>) outs(%t : tensor<3x2xi32>) {
  ^bb0(%a: i32, %old: i32):
    %s = arith.addi %a, %old : i32
    linalg.yield %s : i32
  } -> tensor<3x2xi32>
  return %read, %updated, %w : tensor<3x2xi32>, tensor<3x2xi32>, tensor<2x3xi32>
}
// CHECK-LABEL: func.func @reader_beside_update(
//  CHECK-SAME:     %[[X:.+]]: tensor<3x2xi32>) -> (tensor<3x2xi32>, tensor<3x2xi32>, tensor<2x3xi32>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<3x2xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[CST]]
//  CHECK-SAME:       : tensor<2x3xi32>) outs(%[[EMPTY]] : tensor<3x2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i32, %[[OUT:.+]]: i32):
//  CHECK-NEXT:     linalg.yield %[[IN]] : i32
//  CHECK-NEXT:   } -> tensor<3x2xi32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel",
//  CHECK-SAME:       "parallel"]} ins(%[[X]], %[[CST]] : tensor<3x2xi32>, tensor<2x3xi32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<3x2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:[a-z0-9_]+]]: i32, %[[IN_2:[a-z0-9_]+]]: i32, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[IN_1]], %[[IN_2]] : i32
//  CHECK-NEXT:     linalg.yield %[[MULI]] : i32
//  CHECK-NEXT:   } -> tensor<3x2xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[X]]
//  CHECK-SAME:       : tensor<3x2xi32>) outs(%[[GENERIC]] : tensor<3x2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_3:.+]]: i32, %[[OUT_2:.+]]: i32):
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[IN_3]], %[[OUT_2]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<3x2xi32>
//  CHECK-NEXT:   return %[[GENERIC_1]], %[[GENERIC_2]], %[[CST]] : tensor<3x2xi32>, tensor<3x2xi32>,
//  CHECK-SAME:       tensor<2x3xi32>
//  CHECK-NEXT: }

// -----
// A reversal is not just another order of the axes.
func.func @keeps_reversal(%x: tensor<3xi32>) -> (tensor<3xi32>, tensor<3xi32>) {
  %w = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %empty = tensor.empty() : tensor<3xi32>
  %reversed = linalg.generic {indexing_maps = [affine_map<(i) -> (2 - i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%w : tensor<3xi32>) outs(%empty : tensor<3xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  } -> tensor<3xi32>
  %r = linalg.mul ins(%x, %reversed : tensor<3xi32>, tensor<3xi32>) outs(%empty : tensor<3xi32>) -> tensor<3xi32>
  return %r, %w : tensor<3xi32>, tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_reversal(
//  CHECK-SAME:     %[[X:.+]]: tensor<3xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%{{.+}} : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[GENERIC]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC_1]], %{{.+}}

// -----
// The squares are better computed once, when the program is compiled.
func.func @keeps_arithmetic(%x: tensor<2x2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %empty = tensor.empty() : tensor<2x2xi32>
  %t = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%w : tensor<2x2xi32>) outs(%empty : tensor<2x2xi32>) {
  ^bb0(%a: i32, %out: i32):
    %square = arith.muli %a, %a : i32
    linalg.yield %square : i32
  } -> tensor<2x2xi32>
  %r = linalg.mul ins(%x, %t : tensor<2x2xi32>, tensor<2x2xi32>) outs(%empty : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r, %w : tensor<2x2xi32>, tensor<2x2xi32>
}
// CHECK-LABEL: func.func @keeps_arithmetic(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x2xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%{{.+}} : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[GENERIC]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC_1]], %{{.+}}

// -----
// The op does more than move elements.
func.func @keeps_assertion(%x: tensor<2x2xi32>, %holds: i1) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %empty = tensor.empty() : tensor<2x2xi32>
  %t = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%w : tensor<2x2xi32>) outs(%empty : tensor<2x2xi32>) {
  ^bb0(%a: i32, %out: i32):
    cf.assert %holds, "false"
    linalg.yield %a : i32
  } -> tensor<2x2xi32>
  %r = linalg.mul ins(%x, %t : tensor<2x2xi32>, tensor<2x2xi32>) outs(%empty : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r, %w : tensor<2x2xi32>, tensor<2x2xi32>
}
// CHECK-LABEL: func.func @keeps_assertion(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x2xi32>, %[[HOLDS:.+]]: i1)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%{{.+}} : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[GENERIC]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC_1]], %{{.+}}

// -----
// The op reads the weight twice, and one of the two is in another order.
func.func @keeps_copy_with_two_inputs(%x: tensor<2x2xi32>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %turned = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%w, %x : tensor<2x2xi32>, tensor<2x2xi32>) outs(%init : tensor<2x2xi32>) {
  ^bb0(%v: i32, %unused: i32, %out: i32):
    linalg.yield %v : i32
  } -> tensor<2x2xi32>
  %a = linalg.matmul ins(%x, %turned : tensor<2x2xi32>, tensor<2x2xi32>) outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  %r = linalg.matmul ins(%a, %w : tensor<2x2xi32>, tensor<2x2xi32>) outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @keeps_copy_with_two_inputs(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x2xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[TURNED:.+]] = linalg.generic {{.+}} ins(%[[CST]], %[[X]] : tensor<2x2xi32>, tensor<2x2xi32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<2x2xi32>)
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[TURNED]] : tensor<2x2xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[INIT]] : tensor<2x2xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[CST]] : tensor<2x2xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[INIT]] : tensor<2x2xi32>)
//       CHECK:   return %[[R]]

// -----
// Each row ends as its last element.
func.func @keeps_copy_that_reduces(%x: tensor<2x2xi32>, %init: tensor<2x2xi32>, %row: tensor<2xi32>)
    -> (tensor<2xi32>, tensor<2x2xi32>) {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %last = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%w : tensor<2x2xi32>) outs(%row : tensor<2xi32>) {
  ^bb0(%v: i32, %out: i32):
    linalg.yield %v : i32
  } -> tensor<2xi32>
  %a = linalg.matvec ins(%x, %last : tensor<2x2xi32>, tensor<2xi32>) outs(%row : tensor<2xi32>) -> tensor<2xi32>
  %r = linalg.matmul ins(%x, %w : tensor<2x2xi32>, tensor<2x2xi32>) outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %a, %r : tensor<2xi32>, tensor<2x2xi32>
}
// CHECK-LABEL: func.func @keeps_copy_that_reduces(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x2xi32>,
//  CHECK-SAME:     %[[ROW:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[LAST:.+]] = linalg.generic {{.+}} ins(%[[CST]] : tensor<2x2xi32>) outs(%[[ROW]]
//  CHECK-SAME:       : tensor<2xi32>)
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[LAST]] : tensor<2x2xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%[[ROW]] : tensor<2xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[CST]] : tensor<2x2xi32>, tensor<2x2xi32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<2x2xi32>)
//       CHECK:   return %[[A]], %[[R]]

// -----
// Both copies of the weight go into the maps of the one product.
func.func @transposes_in_one_user(%x: tensor<2x2xi32>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %turned = linalg.transpose ins(%w : tensor<2x2xi32>) outs(%init : tensor<2x2xi32>) permutation = [1, 0]
  %copied = linalg.copy ins(%w : tensor<2x2xi32>) outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  %r = linalg.matmul ins(%turned, %copied : tensor<2x2xi32>, tensor<2x2xi32>) outs(%x : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @transposes_in_one_user(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x2xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction"]} ins(%[[CST]], %[[CST]] : tensor<2x2xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[X]] : tensor<2x2xi32>)
//       CHECK:   return %[[GENERIC]]

// -----
// The second transpose only writes over the weight. Both end in the product's maps, where they cancel.
func.func @transpose_of_a_transpose(%x: tensor<2x2xi32>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %once = linalg.transpose ins(%w : tensor<2x2xi32>) outs(%init : tensor<2x2xi32>) permutation = [1, 0]
  %twice = linalg.transpose ins(%once : tensor<2x2xi32>) outs(%w : tensor<2x2xi32>) permutation = [1, 0]
  %r = linalg.matmul ins(%x, %twice : tensor<2x2xi32>, tensor<2x2xi32>) outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @transpose_of_a_transpose(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x2xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d2, d1)>, affine_map<(d0, d1, d2) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction"]} ins(%[[X]], %[[CST]] : tensor<2x2xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[INIT]] : tensor<2x2xi32>)
//       CHECK:   return %[[GENERIC]]

// -----
// The transpose uses two copies of the weight, and is gone when the second one's turn comes.
func.func @transpose_over_a_second_copy(%x: tensor<2x2xi32>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %copy = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %turned = linalg.transpose ins(%w : tensor<2x2xi32>) outs(%copy : tensor<2x2xi32>) permutation = [1, 0]
  %r = linalg.matmul ins(%x, %turned : tensor<2x2xi32>, tensor<2x2xi32>) outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @transpose_over_a_second_copy(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x2xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction"]} ins(%[[X]], %[[CST]] : tensor<2x2xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[INIT]] : tensor<2x2xi32>)
//       CHECK:   return %[[GENERIC]]
