// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops --record-target=cpu=neoverse-n1 --form-dot-products %s | filecheck %s
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops --record-target=cpu=neoverse-n1 --form-dot-products --explain=form-dot-products %s 2>&1 | filecheck %s --check-prefix=WHY

func.func @bytes(%a: tensor<3x4xi8>, %init: tensor<3x2xi32>, %i: index) -> (tensor<3x2xi32>, i8) {
  %w = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi8>
  %c1 = arith.constant 1 : index
  %odd = arith.andi %i, %c1 : index
  %x = tensor.extract %w[%odd, %odd] : tensor<2x4xi8>
  %r = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %w : tensor<3x4xi8>, tensor<2x4xi8>) outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r, %x : tensor<3x2xi32>, i8
}
// CHECK-LABEL: func @bytes(
//  CHECK-NEXT:   %[[WORDS:.+]] = arith.constant {{.+}} : tensor<2x1xi32>
//   CHECK-NOT:   tensor<2x4xi8>
//       CHECK:   tensor.extract %[[WORDS]]
//       CHECK:   arith.trunci %{{.+}} : i32 to i8
//         WHY:   given words: it reads the tensor<2x1xi32> of a product

// -----
func.func @also_returned(%a: tensor<3x4xi8>, %init: tensor<3x2xi32>, %i: index) -> (tensor<3x2xi32>, i8, tensor<2x4xi8>) {
  %w = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi8>
  %c1 = arith.constant 1 : index
  %odd = arith.andi %i, %c1 : index
  %x = tensor.extract %w[%odd, %odd] : tensor<2x4xi8>
  %r = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %w : tensor<3x4xi8>, tensor<2x4xi8>) outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r, %x, %w : tensor<3x2xi32>, i8, tensor<2x4xi8>
}
// CHECK-LABEL: func @also_returned(
//  CHECK-NEXT:   %[[WORDS:.+]] = arith.constant {{.+}} : tensor<2x1xi32>
//  CHECK-NEXT:   %[[BYTES:.+]] = arith.constant {{.+}} : tensor<2x4xi8>
//       CHECK:   tensor.extract %[[WORDS]]
//       CHECK:   return {{.+}}, %[[BYTES]] :

// -----
func.func @not_looked_up(%a: tensor<3x4xi8>, %init: tensor<3x2xi32>, %i: index) -> (tensor<3x2xi32>, tensor<2x4xi8>) {
  %w = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi8>
  %r = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %w : tensor<3x4xi8>, tensor<2x4xi8>) outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r, %w : tensor<3x2xi32>, tensor<2x4xi8>
}
// CHECK-LABEL: func @not_looked_up(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x4xi8>

// -----
// The words can only move up.
func.func @later_table(%a: tensor<3x4xi8>, %init: tensor<3x2xi32>, %i: index) -> (tensor<3x2xi32>, i8) {
  %w = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi8>
  %r = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %w : tensor<3x4xi8>, tensor<2x4xi8>) outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  %c1 = arith.constant 1 : index
  %odd = arith.andi %i, %c1 : index
  %table = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi8>
  %x = tensor.extract %table[%odd, %odd] : tensor<2x4xi8>
  return %r, %x : tensor<3x2xi32>, i8
}
// CHECK-LABEL: func @later_table(
//       CHECK:   tensor.extract %{{.+}} : tensor<2x4xi8>

// -----
// Elements of 32 bits are not parts of words.
func.func @wide_table(%a: tensor<3x4xi8>, %init: tensor<3x2xi32>, %i: index) -> (tensor<3x2xi32>, f32, tensor<2x2xi32>) {
  %table = arith.constant dense<[[1.0, 2.0], [0.0, 0.0]]> : tensor<2x2xf32>
  %bits = arith.constant dense<[[1065353216, 1073741824], [0, 0]]> : tensor<2x2xi32>
  %w = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi8>
  %c1 = arith.constant 1 : index
  %odd = arith.andi %i, %c1 : index
  %x = tensor.extract %table[%odd, %odd] : tensor<2x2xf32>
  %r = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%a, %w : tensor<3x4xi8>, tensor<2x4xi8>) outs(%init : tensor<3x2xi32>) -> tensor<3x2xi32>
  return %r, %x, %bits : tensor<3x2xi32>, f32, tensor<2x2xi32>
}
// CHECK-LABEL: func @wide_table(
//       CHECK:   tensor.extract %{{.+}} : tensor<2x2xf32>
