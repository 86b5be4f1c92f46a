// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops --evaluate-constants --widen-accumulators %s \
// RUN:   --quantize-weights="weights=int8 least-elements=64" --cse | filecheck %s --check-prefixes=CHECK,INT8
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops --evaluate-constants --widen-accumulators %s \
// RUN:   --quantize-weights="weights=int4 least-elements=64" --cse | filecheck %s --check-prefixes=CHECK,INT4

// The last block is short, and one block is all zeros.
func.func @product(%x: tensor<33xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %w = arith.constant dense<[[-1.5, -2.0, -1.25, 0.5, -1.0, 0.75, -0.75, 1.0, -0.5, 1.25, -0.25, 1.5, 0.0, -1.5, 0.25, -1.25, 0.5, -1.0, 0.75, -0.75, 1.0, -0.5, 1.25, -0.25, 1.5, 0.0, -1.5, 0.25, -1.25, 0.5, -1.0, 0.75, 3.0], [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, -0.5]]> : tensor<2x33xf32>
  %r = linalg.matvec ins(%w, %x : tensor<2x33xf32>, tensor<33xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @product(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<33xf32>
//   INT8-NEXT:   %[[CODES:.+]] = arith.constant dense<{{\[}}[-95, -127, -79, 32, {{.+}}, 48, -127], [0, {{.+}}, 0, -127]]> : tensor<2x33xi8>
//   INT8-NEXT:   %[[SCALES:.+]] = arith.constant dense<{{\[}}[1.574710e-02, -2.355960e-02], [0.000000e+00, 3.936770e-03]]> : tensor<2x2xbf16>
//   INT4-NEXT:   %[[LEVELS:.+]] = arith.constant dense<[0.9472{{[0-9]*}}, 1.262{{.+}}, 6.250000e-02, {{.+}}, 4.482{{[0-9]*}}]> : tensor<33xf32>
//   INT4-NEXT:   %[[CODES:.+]] = arith.constant dense<{{\[}}[7, 7, 7, -7, {{.+}}, -7, 0, 7, {{.+}}, -7], [0, {{.+}}, 0, -7]]> : tensor<2x33xi4>
//   INT4-NEXT:   %[[SCALES:.+]] = arith.constant dense<{{\[}}[-2.265630e-01, -9.570310e-02], [0.000000e+00, 1.599120e-02]]> : tensor<2x2xbf16>
//        INT4:   %[[SCALED:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[LEVELS]] :
//        INT4:     arith.mulf
//       CHECK:   %[[W:.+]] = linalg.generic {{.+}} -> (d0, d1 floordiv 32)>{{.+}} ins(%[[CODES]], %[[SCALES]] :
//       CHECK:     %[[NUMBER:.+]] = arith.sitofp
//  CHECK-NEXT:     %[[FACTOR:.+]] = arith.extf
//  CHECK-NEXT:     arith.mulf %[[NUMBER]], %[[FACTOR]]
//        INT8:   linalg.generic {{.+}} ins(%[[W]], %[[X]] :
//        INT4:   linalg.generic {{.+}} ins(%[[W]], %[[SCALED]] :

// -----
// Both weights get the same levels, so the input is scaled once. The second lies the other way round.
func.func @siblings(%x: tensor<32xf16>, %init: tensor<2xf16>) -> (tensor<2xf16>, tensor<2xf16>) {
  %w = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000"> : tensor<2x32xf16>
  %v = arith.constant dense<"0x0000003C0040004200440000003C0040004200440000003C0040004200440000003C0040004200440000003C0040004200440000003C0040004200440000003C0040004200440000003C0040004200440000003C0040004200440000003C0040004200440000003C0040004200440000003C0040004200440000003C00400042"> : tensor<32x2xf16>
  %a = linalg.matvec ins(%w, %x : tensor<2x32xf16>, tensor<32xf16>) outs(%init : tensor<2xf16>) -> tensor<2xf16>
  %b = linalg.vecmat ins(%x, %v : tensor<32xf16>, tensor<32x2xf16>) outs(%init : tensor<2xf16>) -> tensor<2xf16>
  return %a, %b : tensor<2xf16>, tensor<2xf16>
}
// CHECK-LABEL: func @siblings(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<32xf16>
//       CHECK:   arith.constant {{.+}} : tensor<2x1xbf16>
//       CHECK:   arith.constant {{.+}} : tensor<1x2xbf16>
//        INT4:   linalg.generic {{.+}} ins(%[[X]], %{{.+}} : tensor<32xf16>, tensor<32xf32>)
//       CHECK:   %[[W:.+]] = linalg.generic {{.+}} -> (d0, d1 floordiv 32)>
//       CHECK:   linalg.generic {{.+}} ins(%[[W]], %[[INPUT:[a-z0-9]+]] : tensor<2x32xf32>,
//       CHECK:   %[[V:.+]] = linalg.generic {{.+}} -> (d0 floordiv 32, d1)>
//       CHECK:   linalg.generic {{.+}} ins(%[[INPUT]], %[[V]] : {{.+}}, tensor<32x2xf32>)

// -----
// A table keeps 8 bits, and its codes serve the product too.
func.func @tied(%row: index, %init: tensor<2xf16>) -> tensor<2xf16> {
  %w = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000"> : tensor<2x32xf16>
  %c1 = arith.constant 1 : index
  %odd = arith.andi %row, %c1 : index
  %empty = tensor.empty() : tensor<32xf16>
  %x = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>], iterator_types = ["parallel"]} outs(%empty : tensor<32xf16>) {
  ^bb0(%unused: f16):
    %k = linalg.index 0 : index
    %element = tensor.extract %w[%odd, %k] : tensor<2x32xf16>
    linalg.yield %element : f16
  } -> tensor<32xf16>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf16>, tensor<32xf16>) outs(%init : tensor<2xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}
// CHECK-LABEL: func @tied(
//  CHECK-NEXT:   %[[CODES:.+]] = arith.constant {{.+}} : tensor<2x32xi8>
//  CHECK-NEXT:   %[[SCALES:.+]] = arith.constant {{.+}} : tensor<2x1xbf16>
//       CHECK:     %[[K:.+]] = linalg.index 0
//  CHECK-NEXT:     %[[BLOCK:.+]] = affine.apply {{.+}} floordiv 32)>()[%[[K]]]
//  CHECK-NEXT:     %[[CODE:.+]] = tensor.extract %[[CODES]][%[[ROW:.+]], %[[K]]]
//  CHECK-NEXT:     %[[SCALE:.+]] = tensor.extract %[[SCALES]][%[[ROW]], %[[BLOCK]]]
//  CHECK-NEXT:     arith.sitofp %[[CODE]]
//  CHECK-NEXT:     arith.extf %[[SCALE]]
//  CHECK-NEXT:     arith.mulf
//  CHECK-NEXT:     arith.truncf
//       CHECK:   linalg.generic {{.+}} ins(%[[CODES]], %[[SCALES]] :

// -----
// The lookup picks single elements.
func.func @scattered(%row: index, %init: tensor<2xf16>) -> tensor<2xf16> {
  // expected-decline {{no axis of at least 32}}
  %w = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000"> : tensor<2x32xf16>
  %c1 = arith.constant 1 : index
  %odd = arith.andi %row, %c1 : index
  %empty = tensor.empty() : tensor<32xf16>
  %x = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>], iterator_types = ["parallel"]} outs(%empty : tensor<32xf16>) {
  ^bb0(%unused: f16):
    %k = linalg.index 0 : index
    %element = tensor.extract %w[%odd, %odd] : tensor<2x32xf16>
    linalg.yield %element : f16
  } -> tensor<32xf16>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf16>, tensor<32xf16>) outs(%init : tensor<2xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}
// CHECK-LABEL: func @scattered(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf16>

// -----
// Of two axes that are summed over, the blocks lie along the one that fills them.
func.func @two_reductions(%x: tensor<33x32xf16>, %init: tensor<1xf16>) -> tensor<1xf16> {
  %empty = tensor.empty() : tensor<1x32x33xf16>
  %w = linalg.generic {indexing_maps = [affine_map<(n, i, j) -> (n, i, j)>], iterator_types = ["parallel", "parallel", "parallel"]} outs(%empty : tensor<1x32x33xf16>) {
  ^bb0(%unused: f16):
    %j = linalg.index 2 : index
    %integer = arith.index_cast %j : index to i32
    %number = arith.sitofp %integer : i32 to f16
    %element = math.sqrt %number : f16
    linalg.yield %element : f16
  } -> tensor<1x32x33xf16>
  %r = linalg.contract indexing_maps = [affine_map<(n, i, j) -> (j, i)>, affine_map<(n, i, j) -> (n, i, j)>, affine_map<(n, i, j) -> (n)>]
      ins(%x, %w : tensor<33x32xf16>, tensor<1x32x33xf16>) outs(%init : tensor<1xf16>) -> tensor<1xf16>
  return %r : tensor<1xf16>
}
// CHECK-LABEL: func @two_reductions(
//       CHECK:   arith.constant {{.+}} : tensor<1x1x33xbf16>
//        INT4:   ins(%{{.+}} : tensor<33x32xf16>, tensor<33x32xf32>)

// -----
func.func @small(%x: tensor<63xf16>, %init: tensor<1xf16>) -> tensor<1xf16> {
  // expected-decline {{too little room}}
  %w = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C00400042004400450046"> : tensor<1x63xf16>
  %r = linalg.matvec ins(%w, %x : tensor<1x63xf16>, tensor<63xf16>) outs(%init : tensor<1xf16>) -> tensor<1xf16>
  return %r : tensor<1xf16>
}
// CHECK-LABEL: func @small(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<1x63xf16>

// -----
func.func @splat(%x: tensor<32xf16>, %init: tensor<2xf16>) -> tensor<2xf16> {
  // expected-decline {{too little room}}
  %w = arith.constant dense<2.0> : tensor<2x32xf16>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf16>, tensor<32xf16>) outs(%init : tensor<2xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}
// CHECK-LABEL: func @splat(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf16>

// -----
func.func @short_rows(%x: tensor<31xf16>, %init: tensor<3xf16>) -> tensor<3xf16> {
  // expected-decline {{no axis of at least 32}}
  %w = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C"> : tensor<3x31xf16>
  %r = linalg.matvec ins(%w, %x : tensor<3x31xf16>, tensor<31xf16>) outs(%init : tensor<3xf16>) -> tensor<3xf16>
  return %r : tensor<3xf16>
}
// CHECK-LABEL: func @short_rows(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<3x31xf16>

// -----
func.func @nan(%x: tensor<32xf16>, %init: tensor<2xf16>) -> tensor<2xf16> {
  // expected-decline {{not finite}}
  %w = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044007E00460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000"> : tensor<2x32xf16>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf16>, tensor<32xf16>) outs(%init : tensor<2xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}
// CHECK-LABEL: func @nan(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf16>

// -----
func.func @infinite(%x: tensor<32xf16>, %init: tensor<2xf16>) -> tensor<2xf16> {
  // expected-decline {{not finite}}
  %w = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C00400042004400FC00460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000"> : tensor<2x32xf16>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf16>, tensor<32xf16>) outs(%init : tensor<2xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}
// CHECK-LABEL: func @infinite(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf16>

// -----
// A mask's least number could round to an infinity.
func.func @nearly_overflows(%i: index) -> tensor<64xf16> {
  // expected-decline {{nearly overflows}}
  %w = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C00400042004407F800460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000"> : tensor<1x64xf16>
  %c0 = arith.constant 0 : index
  %row = arith.minui %i, %c0 : index
  %empty = tensor.empty() : tensor<64xf16>
  %x = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>], iterator_types = ["parallel"]} outs(%empty : tensor<64xf16>) {
  ^bb0(%unused: f16):
    %k = linalg.index 0 : index
    %element = tensor.extract %w[%row, %k] : tensor<1x64xf16>
    linalg.yield %element : f16
  } -> tensor<64xf16>
  return %x : tensor<64xf16>
}
// CHECK-LABEL: func @nearly_overflows(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<1x64xf16>

// -----
func.func @returned() -> tensor<2x32xf16> {
  // expected-decline {{a 'func.return' reads them that is neither a lookup nor a product}}
  %w = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000"> : tensor<2x32xf16>
  return %w : tensor<2x32xf16>
}
// CHECK-LABEL: func @returned(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf16>

// -----
func.func @reshaped() -> (tensor<2x32xf16>, tensor<32x2xf16>) {
  // expected-decline {{several shapes}}
  %w = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000"> : tensor<2x32xf16>
  %v = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000"> : tensor<32x2xf16>
  return %w, %v : tensor<2x32xf16>, tensor<32x2xf16>
}
// CHECK-LABEL: func @reshaped(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf16>

// -----
// Each row has a factor of its own, so nothing is read twice.
func.func @no_columns(%x: tensor<2x32xf16>, %init: tensor<2xf16>) -> tensor<2xf16> {
  // expected-decline {{no axis of at least 32}}
  %w = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000"> : tensor<2x32xf16>
  %r = linalg.contract indexing_maps = [affine_map<(b, k) -> (b, k)>, affine_map<(b, k) -> (b, k)>, affine_map<(b, k) -> (b)>]
      ins(%x, %w : tensor<2x32xf16>, tensor<2x32xf16>) outs(%init : tensor<2xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}
// CHECK-LABEL: func @no_columns(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf16>

// -----
func.func @two_constants(%init: tensor<2xf16>) -> tensor<2xf16> {
  // expected-decline {{multiplied by another constant}}
  %w = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000"> : tensor<2x32xf16>
  %x = arith.constant dense<1.0> : tensor<32xf16>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf16>, tensor<32xf16>) outs(%init : tensor<2xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}
// CHECK-LABEL: func @two_constants(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf16>

// -----
func.func @convolution(%x: tensor<1x3x32xf16>, %init: tensor<1x2x1xf16>) -> tensor<1x2x1xf16> {
  // expected-decline {{a convolution reads each weight so often}}
  %w = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000"> : tensor<2x32x1xf16>
  %r = linalg.conv_1d_nwc_wcf ins(%x, %w : tensor<1x3x32xf16>, tensor<2x32x1xf16>) outs(%init : tensor<1x2x1xf16>) -> tensor<1x2x1xf16>
  return %r : tensor<1x2x1xf16>
}
// CHECK-LABEL: func @convolution(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32x1xf16>

// -----
func.func @sums_in_f64(%x: tensor<32xf16>, %init: tensor<2xf64>) -> tensor<2xf64> {
  // expected-decline {{nor a product of two tensors in f32}}
  %w = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000"> : tensor<2x32xf16>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf16>, tensor<32xf16>) outs(%init : tensor<2xf64>) -> tensor<2xf64>
  return %r : tensor<2xf64>
}
// CHECK-LABEL: func @sums_in_f64(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf16>

// -----
// With levels, a product takes weights that would nearly overflow f16.
func.func @one_large_column(%x: tensor<32xf16>, %init: tensor<2xf16>) -> tensor<2xf16> {
  %w = arith.constant dense<"0xE278D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063E2780040D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063D063"> : tensor<2x32xf16>
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf16>, tensor<32xf16>) outs(%init : tensor<2xf16>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}
// CHECK-LABEL: func @one_large_column(
//        INT4:   arith.constant {{.+}} : tensor<2x32xi4>

// -----
func.func @squares(%x: tensor<32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{nor a product of two tensors}}
  %w = arith.constant dense<"0x0000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000003C004000420044004500460000"> : tensor<2x32xf16>
  %r = linalg.generic {indexing_maps = [affine_map<(n, k) -> (n, k)>, affine_map<(n, k) -> (k)>, affine_map<(n, k) -> (n)>], iterator_types = ["parallel", "reduction"]}
      ins(%w, %x : tensor<2x32xf16>, tensor<32xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%weight: f16, %unused: f32, %sum: f32):
    %wide = arith.extf %weight : f16 to f32
    %square = arith.mulf %wide, %wide : f32
    %next = arith.addf %sum, %square : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @squares(
//  CHECK-NEXT:   arith.constant {{.+}} : tensor<2x32xf16>
