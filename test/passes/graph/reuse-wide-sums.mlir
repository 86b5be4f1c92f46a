// RUN: tensorc-opt --split-input-file --reuse-wide-sums %s | filecheck %s

#rows = {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
func.func @rounds(%x: tensor<4x6xf32>) -> (tensor<4xf64>, tensor<4xf32>) {
  %wide_zero = arith.constant 0.0 : f64
  %start = arith.constant 0.0 : f32
  %wide_empty = tensor.empty() : tensor<4xf64>
  %empty = tensor.empty() : tensor<4xf32>
  %wide_init = linalg.fill ins(%wide_zero : f64) outs(%wide_empty : tensor<4xf64>) -> tensor<4xf64>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %wide = linalg.generic #rows ins(%x : tensor<4x6xf32>) outs(%wide_init : tensor<4xf64>) {
  ^bb0(%element: f32, %total: f64):
    %extended = arith.extf %element : f32 to f64
    %sum = arith.addf %extended, %total : f64
    linalg.yield %sum : f64
  } -> tensor<4xf64>
  %narrow = linalg.generic #rows ins(%x : tensor<4x6xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%element: f32, %total: f32):
    %sum = arith.addf %element, %total : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  return %wide, %narrow : tensor<4xf64>, tensor<4xf32>
}
// CHECK-LABEL: func @rounds(
//       CHECK:   %[[WIDE:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[WIDE]] :
//       CHECK:     arith.truncf

// -----
#rows = {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
// The sums start from different numbers.
func.func @keeps_other_start(%x: tensor<4x6xf32>) -> (tensor<4xf64>, tensor<4xf32>) {
  %wide_zero = arith.constant 0.0 : f64
  %start = arith.constant 1.0 : f32
  %wide_empty = tensor.empty() : tensor<4xf64>
  %empty = tensor.empty() : tensor<4xf32>
  %wide_init = linalg.fill ins(%wide_zero : f64) outs(%wide_empty : tensor<4xf64>) -> tensor<4xf64>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %wide = linalg.generic #rows ins(%x : tensor<4x6xf32>) outs(%wide_init : tensor<4xf64>) {
  ^bb0(%element: f32, %total: f64):
    %extended = arith.extf %element : f32 to f64
    %sum = arith.addf %extended, %total : f64
    linalg.yield %sum : f64
  } -> tensor<4xf64>
  // expected-decline {{the op is not a sum of one input from zero}}
  %narrow = linalg.generic #rows ins(%x : tensor<4x6xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%element: f32, %total: f32):
    %sum = arith.addf %element, %total : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  return %wide, %narrow : tensor<4xf64>, tensor<4xf32>
}
// CHECK-LABEL: func @keeps_other_start(
//       CHECK:   %[[WIDE:.+]] = linalg.generic
//       CHECK:     arith.addf {{.+}} : f32

// -----
#rows = {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
// The wider op is no sum.
func.func @keeps_beside_maximum(%x: tensor<4x6xf32>) -> (tensor<4xf64>, tensor<4xf32>) {
  %wide_zero = arith.constant 0.0 : f64
  %start = arith.constant 0.0 : f32
  %wide_empty = tensor.empty() : tensor<4xf64>
  %empty = tensor.empty() : tensor<4xf32>
  %wide_init = linalg.fill ins(%wide_zero : f64) outs(%wide_empty : tensor<4xf64>) -> tensor<4xf64>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %wide = linalg.generic #rows ins(%x : tensor<4x6xf32>) outs(%wide_init : tensor<4xf64>) {
  ^bb0(%element: f32, %total: f64):
    %extended = arith.extf %element : f32 to f64
    %sum = arith.maximumf %extended, %total : f64
    linalg.yield %sum : f64
  } -> tensor<4xf64>
  // expected-decline {{no earlier op sums the same elements in a wider type}}
  %narrow = linalg.generic #rows ins(%x : tensor<4x6xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%element: f32, %total: f32):
    %sum = arith.addf %element, %total : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  return %wide, %narrow : tensor<4xf64>, tensor<4xf32>
}
// CHECK-LABEL: func @keeps_beside_maximum(
//       CHECK:   %[[WIDE:.+]] = linalg.generic
//       CHECK:     arith.addf {{.+}} : f32

// -----
// The wider sum is not there yet when the narrow one is needed.
func.func @keeps_sum_before_wider_one(%x: tensor<3xf32>) -> (tensor<f32>, tensor<f64>) {
  %zero = arith.constant 0.0 : f32
  %wide_zero = arith.constant 0.0 : f64
  %start_empty = tensor.empty() : tensor<f32>
  %start = linalg.fill ins(%zero : f32) outs(%start_empty : tensor<f32>) -> tensor<f32>
  // expected-decline {{no earlier op sums the same elements in a wider type}}
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x : tensor<3xf32>) outs(%start : tensor<f32>) {
  ^bb0(%a: f32, %total: f32):
    %next = arith.addf %a, %total : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  %wide_start_empty = tensor.empty() : tensor<f64>
  %wide_start = linalg.fill ins(%wide_zero : f64) outs(%wide_start_empty : tensor<f64>) -> tensor<f64>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x : tensor<3xf32>) outs(%wide_start : tensor<f64>) {
  ^bb0(%a: f32, %total: f64):
    %long = arith.extf %a : f32 to f64
    %next = arith.addf %long, %total : f64
    linalg.yield %next : f64
  } -> tensor<f64>
  return %sum, %wide : tensor<f32>, tensor<f64>
}
// CHECK-LABEL: func.func @keeps_sum_before_wider_one(
//  CHECK-SAME:     %[[X:.+]]: tensor<3xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]], %[[GENERIC_1]]

// -----
// Neither sum is the wider.
func.func @keeps_equal_widths(%x: tensor<3xf32>) -> (tensor<f32>, tensor<f32>) {
  %zero = arith.constant 0.0 : f32
  %start_empty = tensor.empty() : tensor<f32>
  %start = linalg.fill ins(%zero : f32) outs(%start_empty : tensor<f32>) -> tensor<f32>
  %first = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x : tensor<3xf32>) outs(%start : tensor<f32>) {
  ^bb0(%a: f32, %total: f32):
    %next = arith.addf %a, %total : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  // expected-decline {{no earlier op sums the same elements in a wider type}}
  %second = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x : tensor<3xf32>) outs(%start : tensor<f32>) {
  ^bb0(%a: f32, %total: f32):
    %next = arith.addf %a, %total : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  return %first, %second : tensor<f32>, tensor<f32>
}
// CHECK-LABEL: func.func @keeps_equal_widths(
//  CHECK-SAME:     %[[X:.+]]: tensor<3xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]], %[[GENERIC_1]]

// -----
func.func @keeps_sum_of_squares(%x: tensor<2x3xf32>) -> (tensor<2xf64>, tensor<2xf32>) {
  %c0_f64 = arith.constant 0.0 : f64
  %c0_f32 = arith.constant 0.0 : f32
  %wide_zeros_empty = tensor.empty() : tensor<2xf64>
  %wide_zeros = linalg.fill ins(%c0_f64 : f64) outs(%wide_zeros_empty : tensor<2xf64>) -> tensor<2xf64>
  %wide = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%wide_zeros : tensor<2xf64>) {
  ^bb0(%v: f32, %sum: f64):
    %e = arith.extf %v : f32 to f64
    %s = arith.addf %e, %sum : f64
    linalg.yield %s : f64
  } -> tensor<2xf64>
  %zeros_empty = tensor.empty() : tensor<2xf32>
  %zeros = linalg.fill ins(%c0_f32 : f32) outs(%zeros_empty : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{the op is not a sum of one input from zero}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%zeros : tensor<2xf32>) {
  ^bb0(%v: f32, %sum: f32):
    %t = arith.mulf %v, %v : f32
    %s = arith.addf %t, %sum : f32
    linalg.yield %s : f32
  } -> tensor<2xf32>
  return %wide, %r : tensor<2xf64>, tensor<2xf32>
}
// CHECK-LABEL: func.func @keeps_sum_of_squares(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xf32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f64
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 0.000000e+00 : f32
//       CHECK:   %[[WIDE:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xf64>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   return %[[WIDE]], %[[R]]

// -----
func.func @keeps_sum_of_a_diagonal(%x: tensor<3x3x2xf32>) -> (tensor<2xf64>, tensor<2xf32>) {
  %c0_f64 = arith.constant 0.0 : f64
  %c0_f32 = arith.constant 0.0 : f32
  %wide_zeros_empty = tensor.empty() : tensor<2xf64>
  %wide_zeros = linalg.fill ins(%c0_f64 : f64) outs(%wide_zeros_empty : tensor<2xf64>) -> tensor<2xf64>
  %wide = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, j, i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x3x2xf32>) outs(%wide_zeros : tensor<2xf64>) {
  ^bb0(%v: f32, %sum: f64):
    %e = arith.extf %v : f32 to f64
    %s = arith.addf %e, %sum : f64
    linalg.yield %s : f64
  } -> tensor<2xf64>
  %zeros_empty = tensor.empty() : tensor<2xf32>
  %zeros = linalg.fill ins(%c0_f32 : f32) outs(%zeros_empty : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{the op is not a sum of one input from zero}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, j, i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x3x2xf32>) outs(%zeros : tensor<2xf32>) {
  ^bb0(%v: f32, %sum: f32):
    %s = arith.addf %v, %sum : f32
    linalg.yield %s : f32
  } -> tensor<2xf32>
  return %wide, %r : tensor<2xf64>, tensor<2xf32>
}
// CHECK-LABEL: func.func @keeps_sum_of_a_diagonal(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x3x2xf32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f64
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 0.000000e+00 : f32
//       CHECK:   %[[WIDE:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<3x3x2xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xf64>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<3x3x2xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   return %[[WIDE]], %[[R]]

// -----
func.func @keeps_sums_on_a_diagonal(%x: tensor<2x3xf32>) -> (tensor<2x2xf64>, tensor<2x2xf32>) {
  %c0_f64 = arith.constant 0.0 : f64
  %c0_f32 = arith.constant 0.0 : f32
  %wide_zeros_empty = tensor.empty() : tensor<2x2xf64>
  %wide_zeros = linalg.fill ins(%c0_f64 : f64) outs(%wide_zeros_empty : tensor<2x2xf64>) -> tensor<2x2xf64>
  %wide = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%wide_zeros : tensor<2x2xf64>) {
  ^bb0(%v: f32, %sum: f64):
    %e = arith.extf %v : f32 to f64
    %s = arith.addf %e, %sum : f64
    linalg.yield %s : f64
  } -> tensor<2x2xf64>
  %zeros_empty = tensor.empty() : tensor<2x2xf32>
  %zeros = linalg.fill ins(%c0_f32 : f32) outs(%zeros_empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{the op is not a sum of one input from zero}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%zeros : tensor<2x2xf32>) {
  ^bb0(%v: f32, %sum: f32):
    %s = arith.addf %v, %sum : f32
    linalg.yield %s : f32
  } -> tensor<2x2xf32>
  return %wide, %r : tensor<2x2xf64>, tensor<2x2xf32>
}
// CHECK-LABEL: func.func @keeps_sums_on_a_diagonal(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xf32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f64
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 0.000000e+00 : f32
//       CHECK:   %[[WIDE:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2x2xf64>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2x2xf32>)
//       CHECK:   return %[[WIDE]], %[[R]]
