// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --widen-operands %s | filecheck %s

// Each element of %b is read for 32 rows, but each of %a for only 2 columns.
func.func @reread(%a: tensor<32x4xbf16>, %b: tensor<4x2xbf16>, %init: tensor<32x2xf32>) -> tensor<32x2xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<32x4xbf16>, tensor<4x2xbf16>) outs(%init : tensor<32x2xf32>) -> tensor<32x2xf32>
  return %r : tensor<32x2xf32>
}
// CHECK-LABEL: func @reread(
//  CHECK-SAME:     %[[A:.+]]: tensor<32x4xbf16>, %[[B:.+]]: tensor<4x2xbf16>
//       CHECK:   %[[WIDE:.+]] = linalg.generic {{.+}} ins(%[[B]] : tensor<4x2xbf16>) outs(%{{.+}} : tensor<4x2xf32>)
//       CHECK:   linalg.generic {{.+}} ins(%[[A]], %[[WIDE]] :
//  CHECK-NEXT:   ^bb0(%[[X:.+]]: bf16, %[[Y:.+]]: f32, %{{.+}}: f32):
//  CHECK-NEXT:     %[[WIDE_X:.+]] = arith.extf %[[X]]
//  CHECK-NEXT:     arith.mulf %[[WIDE_X]], %[[Y]]

// -----
// Weights need no copy otherwise, so 32 rows don't repay one.
func.func @weights(%a: tensor<32x2xf16>, %init: tensor<32x2xf32>) -> tensor<32x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf16>
  // expected-decline {{no input is a narrow float that is extended to f32 often enough}}
  %r = linalg.matmul ins(%a, %w : tensor<32x2xf16>, tensor<2x2xf16>) outs(%init : tensor<32x2xf32>) -> tensor<32x2xf32>
  return %r : tensor<32x2xf32>
}
// CHECK-LABEL: func @weights(
//  CHECK-NEXT:   %[[W:.+]] = arith.constant
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%{{.+}}, %[[W]] :

// -----
// Quantized weights are widened by the op that decodes them.
func.func @decoded(%a: tensor<32x2xf16>, %init: tensor<32x2xf32>) -> tensor<32x2xf32> {
  %codes = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi4>
  %empty = tensor.empty() : tensor<2x2xf16>
  %w = linalg.map { arith.sitofp } ins(%codes : tensor<2x2xi4>) outs(%empty : tensor<2x2xf16>)
  %r = linalg.matmul ins(%a, %w : tensor<32x2xf16>, tensor<2x2xf16>) outs(%init : tensor<32x2xf32>) -> tensor<32x2xf32>
  return %r : tensor<32x2xf32>
}
// CHECK-LABEL: func @decoded(
//       CHECK:   %[[WIDE:.+]] = linalg.generic {{.+}} : tensor<2x2xi4>) outs(%{{.+}} : tensor<2x2xf32>)
//       CHECK:   linalg.generic {{.+}} ins(%{{.+}}, %[[WIDE]] :

// -----
// Each element is extended once anyway.
func.func @keeps_elementwise(%x: tensor<4xf16>, %init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{the op is not a contraction of tensors}}
  %r = linalg.copy ins(%x : tensor<4xf16>) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func.func @keeps_elementwise(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xf16>, %[[INIT:.+]]: tensor<4xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// Each element of %a is read 16 times, which just repays the copy, and each of %b 15 times.
func.func @at_the_limit(%a: tensor<15x?xbf16>, %b: tensor<?x16xf16>, %init: tensor<15x16xf32>) -> tensor<15x16xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<15x?xbf16>, tensor<?x16xf16>) outs(%init : tensor<15x16xf32>) -> tensor<15x16xf32>
  return %r : tensor<15x16xf32>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d0, d1)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1, d2) -> (d0, d2)>
//  CHECK-NEXT: #[[$MAP2:.+]] = affine_map<(d0, d1, d2) -> (d2, d1)>
//  CHECK-NEXT: #[[$MAP3:.+]] = affine_map<(d0, d1, d2) -> (d0, d1)>
// CHECK-LABEL: func.func @at_the_limit(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<15x?xbf16>, %[[B:[a-z0-9_]+]]: tensor<?x16xf16>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<15x16xf32>) -> tensor<15x16xf32> {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[A]], %[[C1]] : tensor<15x?xbf16>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[DIM]]) : tensor<15x?xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP]]],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} ins(%[[A]] : tensor<15x?xbf16>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<15x?xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: bf16, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[EXTF:.+]] = arith.extf %[[IN]] : bf16 to f32
//  CHECK-NEXT:     linalg.yield %[[EXTF]] : f32
//  CHECK-NEXT:   } -> tensor<15x?xf32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [#[[$MAP1]], #[[$MAP2]], #[[$MAP3]]],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel", "reduction"]} ins(%[[GENERIC]], %[[B]]
//  CHECK-SAME:       : tensor<15x?xf32>, tensor<?x16xf16>) outs(%[[INIT]] : tensor<15x16xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:[a-z0-9_]+]]: f32, %[[IN_2:[a-z0-9_]+]]: f16, %[[OUT_1:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[EXTF_1:.+]] = arith.extf %[[IN_2]] : f16 to f32
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[IN_1]], %[[EXTF_1]] : f32
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[OUT_1]], %[[MULF]] : f32
//  CHECK-NEXT:     linalg.yield %[[ADDF]] : f32
//  CHECK-NEXT:   } -> tensor<15x16xf32>
//  CHECK-NEXT:   return %[[GENERIC_1]] : tensor<15x16xf32>
//  CHECK-NEXT: }

// -----
// The products are of f64, and only f32 has a use for the copy.
func.func @keeps_extension_to_f64(%a: tensor<16x2xf16>, %b: tensor<2x16xf16>, %init: tensor<16x16xf64>) -> tensor<16x16xf64> {
  // expected-decline {{no input is a narrow float that is extended to f32 often enough}}
  %r = linalg.matmul ins(%a, %b : tensor<16x2xf16>, tensor<2x16xf16>) outs(%init : tensor<16x16xf64>) -> tensor<16x16xf64>
  return %r : tensor<16x16xf64>
}
// CHECK-LABEL: func.func @keeps_extension_to_f64(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<16x2xf16>, %[[B:[a-z0-9_]+]]: tensor<2x16xf16>, %[[INIT:[a-z0-9_]+]]: tensor<16x16xf64>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// Each weight is read 128 times, and each element of the other factor twice.
func.func @weights_at_the_limit(%a: tensor<128x1xbf16>, %init: tensor<128x2xf32>) -> tensor<128x2xf32> {
  %w = arith.constant dense<[[1.0, 2.0]]> : tensor<1x2xbf16>
  %r = linalg.matmul ins(%a, %w : tensor<128x1xbf16>, tensor<1x2xbf16>) outs(%init : tensor<128x2xf32>) -> tensor<128x2xf32>
  return %r : tensor<128x2xf32>
}
// CHECK-LABEL: func.func @weights_at_the_limit(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<128x1xbf16>, %[[INIT:[a-z0-9_]+]]: tensor<128x2xf32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1.000000e+00, 2.000000e+00]]> : tensor<1x2xbf16>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[CST]] : tensor<1x2xbf16>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<1x2xf32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[GENERIC]] : tensor<128x1xbf16>,
//  CHECK-SAME:       tensor<1x2xf32>) outs(%[[INIT]] : tensor<128x2xf32>)
//       CHECK:   return %[[GENERIC_1]]

// -----
func.func @keeps_buffers(%a: memref<16x16xf16>, %b: memref<16x16xf16>, %c: memref<16x16xf32>) {
  // expected-decline {{the op is not a contraction of tensors}}
  linalg.matmul ins(%a, %b : memref<16x16xf16>, memref<16x16xf16>) outs(%c : memref<16x16xf32>)
  return
}
// CHECK-LABEL: func.func @keeps_buffers(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: memref<16x16xf16>, %[[B:[a-z0-9_]+]]: memref<16x16xf16>,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: memref<16x16xf32>) {
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%[[A]], %[[B]] : memref<16x16xf16>, memref<16x16xf16>) outs(%[[C]]
//  CHECK-SAME:       : memref<16x16xf32>)
//       CHECK:   return

// -----
// A scalar is extended once, and an input that only gives extents never.
func.func @keeps_scalar_and_unread_input(%a: tensor<16x2xf32>, %b: tensor<2x16xf32>, %shape: tensor<2xf16>, %scale: f16, %init: tensor<16x16xf32>)
    -> tensor<16x16xf32> {
  // expected-decline {{no input is a narrow float that is extended to f32 often enough}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> ()>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b, %shape, %scale : tensor<16x2xf32>, tensor<2x16xf32>, tensor<2xf16>, f16) outs(%init : tensor<16x16xf32>) {
  ^bb0(%x: f32, %y: f32, %unused: f16, %s: f16, %sum: f32):
    %wide = arith.extf %s : f16 to f32
    %scaled = arith.mulf %x, %wide : f32
    %p = arith.mulf %scaled, %y : f32
    %t = arith.addf %sum, %p : f32
    linalg.yield %t : f32
  } -> tensor<16x16xf32>
  return %r : tensor<16x16xf32>
}
// CHECK-LABEL: func.func @keeps_scalar_and_unread_input(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<16x2xf32>, %[[B:[a-z0-9_]+]]: tensor<2x16xf32>,
//  CHECK-SAME:     %[[SHAPE:[a-z0-9_]+]]: tensor<2xf16>, %[[SCALE:[a-z0-9_]+]]: f16,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16x16xf32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]], %[[SHAPE]], %[[SCALE]]
//  CHECK-SAME:       : tensor<16x2xf32>, tensor<2x16xf32>, tensor<2xf16>, f16) outs(%[[INIT]] : tensor<16x16xf32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_input_also_used_narrow(%a: tensor<2xf16>, %b: tensor<2x16xf32>, %init: tensor<16xf32>) -> tensor<16xf32> {
  // expected-decline {{no input is a narrow float that is extended to f32 often enough}}
  %r = linalg.generic {indexing_maps = [affine_map<(n, k) -> (k)>, affine_map<(n, k) -> (k, n)>, affine_map<(n, k) -> (n)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2xf16>, tensor<2x16xf32>) outs(%init : tensor<16xf32>) {
  ^bb0(%x: f16, %y: f32, %sum: f32):
    %wide = arith.extf %x : f16 to f32
    %bits = arith.bitcast %x : f16 to i16
    %count = arith.sitofp %bits : i16 to f32
    %both = arith.addf %wide, %count : f32
    %p = arith.mulf %both, %y : f32
    %t = arith.addf %sum, %p : f32
    linalg.yield %t : f32
  } -> tensor<16xf32>
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func.func @keeps_input_also_used_narrow(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2xf16>, %[[B:[a-z0-9_]+]]: tensor<2x16xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : tensor<2xf16>, tensor<2x16xf32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<16xf32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_integers_made_floats(%a: tensor<2xi8>, %b: tensor<2x16xf32>, %init: tensor<16xf32>) -> tensor<16xf32> {
  // expected-decline {{no input is a narrow float that is extended to f32 often enough}}
  %r = linalg.vecmat ins(%a, %b : tensor<2xi8>, tensor<2x16xf32>) outs(%init : tensor<16xf32>) -> tensor<16xf32>
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func.func @keeps_integers_made_floats(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2xi8>, %[[B:[a-z0-9_]+]]: tensor<2x16xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<16xf32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : tensor<2xi8>, tensor<2x16xf32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<16xf32>)
//       CHECK:   return %[[R]]

// -----
// Only a decoder of weights takes the extension in.
func.func @keeps_producer_apart(%a: tensor<1x2xf16>, %b: tensor<2x16xf32>, %init: tensor<1x16xf32>) -> tensor<1x16xf32> {
  %squares = linalg.mul ins(%a, %a : tensor<1x2xf16>, tensor<1x2xf16>) outs(%a : tensor<1x2xf16>) -> tensor<1x2xf16>
  %r = linalg.matmul ins(%squares, %b : tensor<1x2xf16>, tensor<2x16xf32>) outs(%init : tensor<1x16xf32>) -> tensor<1x16xf32>
  return %r : tensor<1x16xf32>
}
// CHECK-LABEL: func.func @keeps_producer_apart(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<1x2xf16>, %[[B:[a-z0-9_]+]]: tensor<2x16xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<1x16xf32>)
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]] : tensor<1x2xf16>, tensor<1x2xf16>)
//  CHECK-SAME:       outs(%[[A]] : tensor<1x2xf16>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]] : tensor<1x2xf16>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<1x2xf32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_1]], %[[B]] : tensor<1x2xf32>,
//  CHECK-SAME:       tensor<2x16xf32>) outs(%[[INIT]] : tensor<1x16xf32>)
//       CHECK:   return %[[GENERIC_2]]

// -----
func.func @keeps_shared_decoder_apart(%a: tensor<1x2xf16>, %b: tensor<2x16xf32>, %init: tensor<1x16xf32>)
    -> (tensor<1x16xf32>, tensor<1x2xf16>) {
  %codes = arith.constant dense<[[1, 2]]> : tensor<1x2xi8>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%codes : tensor<1x2xi8>) outs(%a : tensor<1x2xf16>) {
  ^bb0(%code: i8, %out: f16):
    %number = arith.sitofp %code : i8 to f16
    linalg.yield %number : f16
  } -> tensor<1x2xf16>
  %r = linalg.matmul ins(%w, %b : tensor<1x2xf16>, tensor<2x16xf32>) outs(%init : tensor<1x16xf32>) -> tensor<1x16xf32>
  return %r, %w : tensor<1x16xf32>, tensor<1x2xf16>
}
// CHECK-LABEL: func.func @keeps_shared_decoder_apart(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<1x2xf16>, %[[B:[a-z0-9_]+]]: tensor<2x16xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<1x16xf32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2]]> : tensor<1x2xi8>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[CST]] : tensor<1x2xi8>) outs(%[[A]]
//  CHECK-SAME:       : tensor<1x2xf16>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]] : tensor<1x2xf16>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<1x2xf32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_1]], %[[B]] : tensor<1x2xf32>,
//  CHECK-SAME:       tensor<2x16xf32>) outs(%[[INIT]] : tensor<1x16xf32>)
//       CHECK:   return %[[GENERIC_2]], %[[GENERIC]]

// -----
// A product of blocks extends one scale for a whole block.
func.func @keeps_scales_of_blocks(%a: tensor<2xi32>, %b: tensor<2x16xi32>, %scales: tensor<2xf16>, %init: tensor<16xf32>)
    -> tensor<16xf32> {
  // expected-decline {{no input is a narrow float that is extended to f32 often enough}}
  %r = linalg.generic {indexing_maps = [affine_map<(n, k) -> (k)>, affine_map<(n, k) -> (k, n)>, affine_map<(n, k) -> (k)>, affine_map<(n, k) -> (n)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b, %scales : tensor<2xi32>, tensor<2x16xi32>, tensor<2xf16>) outs(%init : tensor<16xf32>) {
  ^bb0(%x: i32, %y: i32, %s: f16, %sum: f32):
    %zero = arith.constant 0 : i32
    %block = packed.dot_add ui8 %x, si8 %y, %zero : i32, i32, i32
    %number = arith.sitofp %block : i32 to f32
    %scale = arith.extf %s : f16 to f32
    %p = arith.mulf %number, %scale : f32
    %t = arith.addf %sum, %p : f32
    linalg.yield %t : f32
  } -> tensor<16xf32>
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func.func @keeps_scales_of_blocks(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2xi32>, %[[B:[a-z0-9_]+]]: tensor<2x16xi32>,
//  CHECK-SAME:     %[[SCALES:[a-z0-9_]+]]: tensor<2xf16>, %[[INIT:[a-z0-9_]+]]: tensor<16xf32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]], %[[SCALES]] : tensor<2xi32>,
//  CHECK-SAME:       tensor<2x16xi32>, tensor<2xf16>) outs(%[[INIT]] : tensor<16xf32>)
//       CHECK:   return %[[R]]
