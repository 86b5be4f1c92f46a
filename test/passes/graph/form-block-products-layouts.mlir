// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops --record-target=cpu=znver4 --shrink-target --form-block-products %s | filecheck %s

// Only the blocked axis is padded. Nothing of the dequantization is left, and bytes need no mask.
func.func @rows(%x: tensor<3x33xf32>, %init: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %codes = arith.constant dense<1> : tensor<2x33xi8>
  %scales = arith.constant dense<2.0> : tensor<2x2xbf16>
  %empty = tensor.empty() : tensor<2x33xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<2x33xi8>, tensor<2x2xbf16>) outs(%empty : tensor<2x33xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x33xf32>
  %r = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%x, %w : tensor<3x33xf32>, tensor<2x33xf32>) outs(%init : tensor<3x2xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: func @rows(
//  CHECK-NEXT:   %[[WORDS:.+]] = arith.constant {{.+}} : tensor<1x16x4xi32>
//  CHECK-NEXT:   %[[SCALES:.+]] = arith.constant {{.+}} : tensor<1x2x4xbf16>
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   tensor.pad %{{.+}} low[0, 0] high[0, 31]
//       CHECK:   tensor.yield %[[ZERO]]
//       CHECK:   linalg.generic {{.+}} ins(%[[WORDS]], {{.+}}, %[[SCALES]],
//  CHECK-NEXT:   ^bb0(%[[FIRST:[a-z0-9_]+]]: i32,
//  CHECK-NEXT:   packed.dot_add ui8 %[[FIRST]], si8

// -----
// The lanes are along the axis that fills its panels, and the other is outermost.
func.func @two_axes_of_columns(%x: tensor<32xf32>, %init: tensor<4x5xf32>) -> tensor<4x5xf32> {
  %codes = arith.constant dense<1> : tensor<4x5x32xi4>
  %scales = arith.constant dense<2.0> : tensor<4x5x1xbf16>
  %empty = tensor.empty() : tensor<4x5x32xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k floordiv 32)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]} ins(%codes, %scales : tensor<4x5x32xi4>, tensor<4x5x1xbf16>) outs(%empty : tensor<4x5x32xf32>) {
  ^bb0(%code: i4, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i4 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<4x5x32xf32>
  %r = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>]
      ins(%x, %w : tensor<32xf32>, tensor<4x5x32xf32>) outs(%init : tensor<4x5xf32>) -> tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}
// CHECK-LABEL: func @two_axes_of_columns(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<5x1x4x4xi32>
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<5x1x1x4xbf16>

// -----
// A panel holds all that its columns sum over.
func.func @two_reductions(%x: tensor<3x32xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  %codes = arith.constant dense<1> : tensor<3x8x32xi4>
  %scales = arith.constant dense<2.0> : tensor<3x8x1xbf16>
  %empty = tensor.empty() : tensor<3x8x32xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k floordiv 32)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]} ins(%codes, %scales : tensor<3x8x32xi4>, tensor<3x8x1xbf16>) outs(%empty : tensor<3x8x32xf32>) {
  ^bb0(%code: i4, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i4 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<3x8x32xf32>
  %r = linalg.contract indexing_maps = [affine_map<(n, j, k) -> (j, k)>, affine_map<(n, j, k) -> (j, n, k)>, affine_map<(n, j, k) -> (n)>]
      ins(%x, %w : tensor<3x32xf32>, tensor<3x8x32xf32>) outs(%init : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @two_reductions(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x3x4x4xi32>

// -----
// A batch is not summed over, and so is outside the panels.
func.func @batch(%x: tensor<3x32xf32>, %init: tensor<3x8xf32>) -> tensor<3x8xf32> {
  %codes = arith.constant dense<1> : tensor<3x8x32xi4>
  %scales = arith.constant dense<2.0> : tensor<3x8x1xbf16>
  %empty = tensor.empty() : tensor<3x8x32xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k floordiv 32)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]} ins(%codes, %scales : tensor<3x8x32xi4>, tensor<3x8x1xbf16>) outs(%empty : tensor<3x8x32xf32>) {
  ^bb0(%code: i4, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i4 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<3x8x32xf32>
  %r = linalg.contract indexing_maps = [affine_map<(b, n, k) -> (b, k)>, affine_map<(b, n, k) -> (b, n, k)>, affine_map<(b, n, k) -> (b, n)>]
      ins(%x, %w : tensor<3x32xf32>, tensor<3x8x32xf32>) outs(%init : tensor<3x8xf32>) -> tensor<3x8xf32>
  return %r : tensor<3x8xf32>
}
// CHECK-LABEL: func @batch(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<3x2x4x4xi32>

// -----
func.func @no_columns(%x: tensor<2x32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %codes = arith.constant dense<1> : tensor<2x32xi8>
  %scales = arith.constant dense<2.0> : tensor<2x1xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  // expected-decline {{not every use of the codes}}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<2x32xi8>, tensor<2x1xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.contract indexing_maps = [affine_map<(b, k) -> (b, k)>, affine_map<(b, k) -> (b, k)>, affine_map<(b, k) -> (b)>]
      ins(%x, %w : tensor<2x32xf32>, tensor<2x32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @no_columns(
//   CHECK-NOT:   packed.dot
//       CHECK:   arith.sitofp
//   CHECK-NOT:   packed.dot

// -----
func.func @sums_its_columns(%x: tensor<3x32xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  %codes = arith.constant dense<1> : tensor<2x32xi8>
  %scales = arith.constant dense<2.0> : tensor<2x1xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  // expected-decline {{not every use of the codes}}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<2x32xi8>, tensor<2x1xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m)>],
      iterator_types = ["parallel", "reduction", "reduction"]} ins(%x, %w : tensor<3x32xf32>, tensor<2x32xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %term = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @sums_its_columns(
//   CHECK-NOT:   packed.dot
//       CHECK:   arith.sitofp
//   CHECK-NOT:   packed.dot

// -----
func.func @codes_of_two_shapes(%x: tensor<32xf32>, %init: tensor<2xf32>) -> (tensor<2xf32>, i8) {
  %codes = arith.constant dense<[[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31], [32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63]]> : tensor<2x32xi8>
  %scales = arith.constant dense<2.0> : tensor<2x1xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  // expected-decline {{not every use of the codes}}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<2x32xi8>, tensor<2x1xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  %flat = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63]> : tensor<64xi8>
  %c5 = arith.constant 5 : index
  %code = tensor.extract %flat[%c5] : tensor<64xi8>
  return %r, %code : tensor<2xf32>, i8
}
// CHECK-LABEL: func @codes_of_two_shapes(
//   CHECK-NOT:   packed.dot
//       CHECK:   arith.sitofp
//   CHECK-NOT:   packed.dot

// -----
// The codes are also copied.
func.func @copied_codes(%x: tensor<32xf32>, %init: tensor<2xf32>, %other: tensor<2x32xi8>) -> (tensor<2xf32>, tensor<2x32xi8>) {
  %codes = arith.constant dense<1> : tensor<2x32xi8>
  %scales = arith.constant dense<2.0> : tensor<2x1xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  // expected-decline {{not every use of the codes}}
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<2x32xi8>, tensor<2x1xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  %copy = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes : tensor<2x32xi8>) outs(%other : tensor<2x32xi8>) {
  ^bb0(%code: i8, %unused: i8):
    linalg.yield %code : i8
  } -> tensor<2x32xi8>
  return %r, %copy : tensor<2xf32>, tensor<2x32xi8>
}
// CHECK-LABEL: func @copied_codes(
//   CHECK-NOT:   packed.dot
//       CHECK:   arith.sitofp
//   CHECK-NOT:   packed.dot

// -----
func.func @variable_scales(%x: tensor<32xf32>, %init: tensor<2xf32>, %scales: tensor<2x1xbf16>) -> tensor<2xf32> {
  %codes = arith.constant dense<1> : tensor<2x32xi8>
  %empty = tensor.empty() : tensor<2x32xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<2x32xi8>, tensor<2x1xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @variable_scales(
//   CHECK-NOT:   packed.dot
//       CHECK:   arith.sitofp
//   CHECK-NOT:   packed.dot

// -----
// The second scale of each row belongs to no block.
func.func @spare_scales(%x: tensor<32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %codes = arith.constant dense<1> : tensor<2x32xi8>
  %scales = arith.constant dense<2.0> : tensor<2x2xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<2x32xi8>, tensor<2x2xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @spare_scales(
//   CHECK-NOT:   packed.dot
//       CHECK:   arith.sitofp
//   CHECK-NOT:   packed.dot

// -----
func.func @three_inputs(%x: tensor<32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %codes = arith.constant dense<1> : tensor<2x32xi8>
  %scales = arith.constant dense<2.0> : tensor<2x1xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales, %codes : tensor<2x32xi8>, tensor<2x1xbf16>, tensor<2x32xi8>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %other: i8, %unused: f32):
    %number = arith.sitofp %other : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @three_inputs(
//   CHECK-NOT:   packed.dot
//       CHECK:   arith.sitofp
//   CHECK-NOT:   packed.dot

// -----
// A function that only looks codes up gets the same words, and one that never reads them gets none.
func.func @product(%x: tensor<32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %codes = arith.constant dense<[[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31], [32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63]]> : tensor<2x32xi8>
  %scales = arith.constant dense<2.0> : tensor<2x1xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<2x32xi8>, tensor<2x1xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @product(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<1x8x4xi32>
func.func @lookup(%i: index) -> i8 {
  %codes = arith.constant dense<[[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31], [32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63]]> : tensor<2x32xi8>
  %c1 = arith.constant 1 : index
  %odd = arith.andi %i, %c1 : index
  %code = tensor.extract %codes[%odd, %odd] : tensor<2x32xi8>
  return %code : i8
}
// CHECK-LABEL: func @lookup(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<1x8x4xi32>
func.func @idle() {
  %codes = arith.constant dense<[[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31], [32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63]]> : tensor<2x32xi8>
  return
}
// CHECK-LABEL: func @idle(
//  CHECK-NEXT:   return

// -----
// A constant of another shape that has the bytes of the scales keeps its layout.
func.func @shared_scales(%x: tensor<32xf32>, %init: tensor<2xf32>) -> (tensor<2xf32>, bf16) {
  %codes = arith.constant dense<1> : tensor<2x32xi8>
  %scales = arith.constant dense<[[1.0], [2.0]]> : tensor<2x1xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<2x32xi8>, tensor<2x1xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  %flat = arith.constant dense<[1.0, 2.0]> : tensor<2xbf16>
  %c1 = arith.constant 1 : index
  %scale_1 = tensor.extract %flat[%c1] : tensor<2xbf16>
  return %r, %scale_1 : tensor<2xf32>, bf16
}
// CHECK-LABEL: func @shared_scales(
//       CHECK:   packed.dot_add
//       CHECK:   tensor.extract %{{.+}} : tensor<2xbf16>
