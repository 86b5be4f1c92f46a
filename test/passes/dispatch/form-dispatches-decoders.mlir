// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --generalize-named-ops --form-dispatches %s | filecheck %s

// Each product decodes for itself, however long that takes.
func.func @two_products(%x0: tensor<3x4xf32>, %x1: tensor<3x4xf32>, %init: tensor<3x56xf32>) -> (tensor<3x56xf32>, tensor<3x56xf32>) {
  %codes = arith.constant dense<3> : tensor<56x4xi8>
  %scales = arith.constant dense<2.0> : tensor<56x2xf32>
  %empty = tensor.empty() : tensor<4x56xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(k, n) -> (n, k)>, affine_map<(k, n) -> (n, k floordiv 2)>, affine_map<(k, n) -> (k, n)>], iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<56x4xi8>, tensor<56x2xf32>) outs(%empty : tensor<4x56xf32>) {
  ^bb0(%code: i8, %scale: f32, %unused: f32):
    %position = linalg.index 0 : index
    %offset = arith.index_cast %position : index to i8
    %sum = arith.addi %code, %offset : i8
    %number = arith.sitofp %sum : i8 to f32
    %element = arith.divf %number, %scale : f32
    linalg.yield %element : f32
  } -> tensor<4x56xf32>
  %r0 = linalg.matmul ins(%x0, %w : tensor<3x4xf32>, tensor<4x56xf32>) outs(%init : tensor<3x56xf32>) -> tensor<3x56xf32>
  %r1 = linalg.matmul ins(%x1, %w : tensor<3x4xf32>, tensor<4x56xf32>) outs(%init : tensor<3x56xf32>) -> tensor<3x56xf32>
  return %r0, %r1 : tensor<3x56xf32>, tensor<3x56xf32>
}
// CHECK-LABEL: func @two_products(
//  CHECK-NEXT:   flow.dispatch @{{.+}}(%arg2, %arg0)
//  CHECK-NEXT:   flow.dispatch @{{.+}}(%arg2, %arg1)
//  CHECK-NEXT:   return

// -----
// The weights are stored anyway.
func.func @also_returned(%x0: tensor<3x4xf32>, %init: tensor<3x56xf32>) -> (tensor<3x56xf32>, tensor<4x56xf32>) {
  %codes = arith.constant dense<3> : tensor<56x4xi8>
  %scales = arith.constant dense<2.0> : tensor<56x2xf32>
  %empty = tensor.empty() : tensor<4x56xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(k, n) -> (n, k)>, affine_map<(k, n) -> (n, k floordiv 2)>, affine_map<(k, n) -> (k, n)>], iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<56x4xi8>, tensor<56x2xf32>) outs(%empty : tensor<4x56xf32>) {
  ^bb0(%code: i8, %scale: f32, %unused: f32):
    %position = linalg.index 0 : index
    %offset = arith.index_cast %position : index to i8
    %sum = arith.addi %code, %offset : i8
    %number = arith.sitofp %sum : i8 to f32
    %element = arith.mulf %number, %scale : f32
    linalg.yield %element : f32
  } -> tensor<4x56xf32>
  %r0 = linalg.matmul ins(%x0, %w : tensor<3x4xf32>, tensor<4x56xf32>) outs(%init : tensor<3x56xf32>) -> tensor<3x56xf32>
  return %r0, %w : tensor<3x56xf32>, tensor<4x56xf32>
}
// CHECK-LABEL: func @also_returned(
//       CHECK:   arith.sitofp
//   CHECK-NOT:   arith.sitofp

// -----
// What is decoded from an argument is no weight, and is decoded once.
func.func @variable_codes(%x: tensor<12x4xf32>, %init: tensor<12x56xf32>, %y: tensor<12x4xf32>, %codes: tensor<56x4xi8>) -> (tensor<12x56xf32>, tensor<12x56xf32>) {
  %scales = arith.constant dense<2.0> : tensor<56x2xf32>
  %empty = tensor.empty() : tensor<4x56xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(k, n) -> (n, k)>, affine_map<(k, n) -> (n, k floordiv 2)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<56x4xi8>, tensor<56x2xf32>) outs(%empty : tensor<4x56xf32>) {
  ^bb0(%code: i8, %scale: f32, %old: f32):
    %number = arith.sitofp %code : i8 to f32
    %element = arith.divf %number, %scale : f32
    linalg.yield %element : f32
  } -> tensor<4x56xf32>
  %r = linalg.matmul ins(%x, %w : tensor<12x4xf32>, tensor<4x56xf32>) outs(%init : tensor<12x56xf32>) -> tensor<12x56xf32>
  %s = linalg.matmul ins(%y, %w : tensor<12x4xf32>, tensor<4x56xf32>) outs(%init : tensor<12x56xf32>) -> tensor<12x56xf32>
  return %r, %s : tensor<12x56xf32>, tensor<12x56xf32>
}
// CHECK-LABEL: func @variable_codes(
//       CHECK:   arith.sitofp
//   CHECK-NOT:   arith.sitofp

// -----
func.func @also_summed(%x: tensor<12x4xf32>, %init: tensor<12x56xf32>, %sums: tensor<4xf32>) -> (tensor<12x56xf32>, tensor<4xf32>) {
  %codes = arith.constant dense<3> : tensor<56x4xi8>
  %scales = arith.constant dense<2.0> : tensor<56x2xf32>
  %empty = tensor.empty() : tensor<4x56xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(k, n) -> (n, k)>, affine_map<(k, n) -> (n, k floordiv 2)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<56x4xi8>, tensor<56x2xf32>) outs(%empty : tensor<4x56xf32>) {
  ^bb0(%code: i8, %scale: f32, %old: f32):
    %number = arith.sitofp %code : i8 to f32
    %element = arith.divf %number, %scale : f32
    linalg.yield %element : f32
  } -> tensor<4x56xf32>
  %r = linalg.matmul ins(%x, %w : tensor<12x4xf32>, tensor<4x56xf32>) outs(%init : tensor<12x56xf32>) -> tensor<12x56xf32>
  %s = linalg.reduce { arith.addf } ins(%w : tensor<4x56xf32>) outs(%sums : tensor<4xf32>) dimensions = [1]
  return %r, %s : tensor<12x56xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @also_summed(
//       CHECK:   arith.sitofp
//   CHECK-NOT:   arith.sitofp
