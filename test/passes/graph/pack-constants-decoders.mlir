// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --record-target=cpu=x86-64-v3 --generalize-named-ops --pack-constants %s | filecheck %s

func.func @plain(%x: tensor<12x4xf32>, %init: tensor<12x56xf32>) -> tensor<12x56xf32> {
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
  return %r : tensor<12x56xf32>
}
// CHECK-LABEL: func @plain(
//       CHECK:   %[[W:.+]] = linalg.generic {{.+}} -> (d0, d1 floordiv 2, d2)>
//       CHECK:   linalg.generic {{.+}} ins(%{{.+}}, %[[W]] :

// -----
func.func @blocks_of_columns(%x: tensor<12x4xf32>, %init: tensor<12x56xf32>) -> tensor<12x56xf32> {
  %codes = arith.constant dense<3> : tensor<56x4xi8>
  %scales = arith.constant dense<2.0> : tensor<28x4xf32>
  %empty = tensor.empty() : tensor<4x56xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(k, n) -> (n, k)>, affine_map<(k, n) -> (n floordiv 2, k)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<56x4xi8>, tensor<28x4xf32>) outs(%empty : tensor<4x56xf32>) {
  ^bb0(%code: i8, %scale: f32, %old: f32):
    %number = arith.sitofp %code : i8 to f32
    %element = arith.divf %number, %scale : f32
    linalg.yield %element : f32
  } -> tensor<4x56xf32>
  // expected-decline {{computes with the positions}}
  %r = linalg.matmul ins(%x, %w : tensor<12x4xf32>, tensor<4x56xf32>) outs(%init : tensor<12x56xf32>) -> tensor<12x56xf32>
  return %r : tensor<12x56xf32>
}
// CHECK-LABEL: func @blocks_of_columns(
//       CHECK:   linalg.generic {{.+}} : tensor<12x4xf32>, tensor<4x56xf32>)

// -----
func.func @looks_up(%x: tensor<12x4xf32>, %init: tensor<12x56xf32>, %table: tensor<4xf32>) -> tensor<12x56xf32> {
  %codes = arith.constant dense<3> : tensor<56x4xi8>
  %scales = arith.constant dense<2.0> : tensor<56x2xf32>
  %empty = tensor.empty() : tensor<4x56xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(k, n) -> (n, k)>, affine_map<(k, n) -> (n, k floordiv 2)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<56x4xi8>, tensor<56x2xf32>) outs(%empty : tensor<4x56xf32>) {
  ^bb0(%code: i8, %scale: f32, %old: f32):
    %number = arith.sitofp %code : i8 to f32
    %element = arith.divf %number, %scale : f32
    %at = arith.index_cast %code : i8 to index
    %found = tensor.extract %table[%at] : tensor<4xf32>
    %sum = arith.addf %element, %found : f32
    linalg.yield %sum : f32
  } -> tensor<4x56xf32>
  // expected-decline {{computes with the positions}}
  %r = linalg.matmul ins(%x, %w : tensor<12x4xf32>, tensor<4x56xf32>) outs(%init : tensor<12x56xf32>) -> tensor<12x56xf32>
  return %r : tensor<12x56xf32>
}
// CHECK-LABEL: func @looks_up(
//       CHECK:   linalg.generic {{.+}} : tensor<12x4xf32>, tensor<4x56xf32>)

// -----
func.func @two_results(%x: tensor<12x4xf32>, %init: tensor<12x56xf32>) -> (tensor<12x56xf32>, tensor<4x56xf32>) {
  %codes = arith.constant dense<3> : tensor<56x4xi8>
  %scales = arith.constant dense<2.0> : tensor<56x2xf32>
  %empty = tensor.empty() : tensor<4x56xf32>
  %w:2 = linalg.generic {indexing_maps = [affine_map<(k, n) -> (n, k)>, affine_map<(k, n) -> (n, k floordiv 2)>, affine_map<(k, n) -> (k, n)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<56x4xi8>, tensor<56x2xf32>) outs(%empty, %empty : tensor<4x56xf32>, tensor<4x56xf32>) {
  ^bb0(%code: i8, %scale: f32, %old: f32, %other: f32):
    %number = arith.sitofp %code : i8 to f32
    %element = arith.divf %number, %scale : f32
    linalg.yield %element, %number : f32, f32
  } -> (tensor<4x56xf32>, tensor<4x56xf32>)
  %r = linalg.matmul ins(%x, %w#0 : tensor<12x4xf32>, tensor<4x56xf32>) outs(%init : tensor<12x56xf32>) -> tensor<12x56xf32>
  return %r, %w#1 : tensor<12x56xf32>, tensor<4x56xf32>
}
// CHECK-LABEL: func @two_results(
//       CHECK:   linalg.generic {{.+}} : tensor<12x4xf32>, tensor<4x56xf32>)

// -----
// The spare lanes of a panel might fail.
func.func @asserts(%x: tensor<12x4xf32>, %init: tensor<12x56xf32>) -> tensor<12x56xf32> {
  %codes = arith.constant dense<3> : tensor<56x4xi8>
  %scales = arith.constant dense<2.0> : tensor<56x2xf32>
  %empty = tensor.empty() : tensor<4x56xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(k, n) -> (n, k)>, affine_map<(k, n) -> (n, k floordiv 2)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<56x4xi8>, tensor<56x2xf32>) outs(%empty : tensor<4x56xf32>) {
  ^bb0(%code: i8, %scale: f32, %old: f32):
    %number = arith.sitofp %code : i8 to f32
    %element = arith.divf %number, %scale : f32
    %fits = arith.cmpf ogt, %scale, %number : f32
    %true = arith.constant true
    %holds = arith.xori %fits, %true : i1
    cf.assert %holds, "a scale is too large"
    linalg.yield %element : f32
  } -> tensor<4x56xf32>
  %r = linalg.matmul ins(%x, %w : tensor<12x4xf32>, tensor<4x56xf32>) outs(%init : tensor<12x56xf32>) -> tensor<12x56xf32>
  return %r : tensor<12x56xf32>
}
// CHECK-LABEL: func @asserts(
//       CHECK:   linalg.generic {{.+}} : tensor<12x4xf32>, tensor<4x56xf32>)

// -----
func.func @adds_to_its_init(%x: tensor<12x4xf32>, %init: tensor<12x56xf32>, %start: tensor<4x56xf32>) -> tensor<12x56xf32> {
  %codes = arith.constant dense<3> : tensor<56x4xi8>
  %scales = arith.constant dense<2.0> : tensor<56x2xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(k, n) -> (n, k)>, affine_map<(k, n) -> (n, k floordiv 2)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<56x4xi8>, tensor<56x2xf32>) outs(%start : tensor<4x56xf32>) {
  ^bb0(%code: i8, %scale: f32, %old: f32):
    %number = arith.sitofp %code : i8 to f32
    %element = arith.divf %number, %scale : f32
    %sum = arith.addf %element, %old : f32
    linalg.yield %sum : f32
  } -> tensor<4x56xf32>
  %r = linalg.matmul ins(%x, %w : tensor<12x4xf32>, tensor<4x56xf32>) outs(%init : tensor<12x56xf32>) -> tensor<12x56xf32>
  return %r : tensor<12x56xf32>
}
// CHECK-LABEL: func @adds_to_its_init(
//       CHECK:   linalg.generic {{.+}} : tensor<12x4xf32>, tensor<4x56xf32>)
