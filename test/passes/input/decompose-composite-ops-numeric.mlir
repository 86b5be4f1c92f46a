// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --decompose-composite-ops --cse %s | filecheck %s

// The scale is 1 / sqrt(4), a mask of bits selects, and a static size wins over a dynamic one of the same loop.
func.func @attention_with_mask_of_bits(%q: tensor<?x2x4xf32>, %k: tensor<1x3x4xf32>, %v: tensor<?x3x2xf32>,
                                       %mask: tensor<?x2x3xi1>, %init: tensor<?x2x2xf32>) -> tensor<?x2x2xf32> {
  %r = tm_tensor.attention ins(%q, %k, %v, %mask : tensor<?x2x4xf32>, tensor<1x3x4xf32>, tensor<?x3x2xf32>, tensor<?x2x3xi1>)
      outs(%init : tensor<?x2x2xf32>) -> tensor<?x2x2xf32>
  return %r : tensor<?x2x2xf32>
}
// CHECK-LABEL: func.func @attention_with_mask_of_bits(
//       CHECK:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<1x2x3xf32>
//  CHECK-NEXT:   = linalg.fill ins(%[[ZERO]] : f32) outs(%[[EMPTY]] : tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
//       CHECK:   %[[SITOFP:.+]] = arith.sitofp %{{.+}} : i64 to f32
//  CHECK-NEXT:   = math.rsqrt %[[SITOFP]] : f32
//       CHECK:     %[[MINUS_INF:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:     = arith.select %{{.+}}, %{{.+}}, %[[MINUS_INF]] : f32
//       CHECK:   %[[MINUS_INF_1:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<1x2xf32>
//  CHECK-NEXT:   = linalg.fill ins(%[[MINUS_INF_1]] : f32) outs(%[[EMPTY_1]] : tensor<1x2xf32>) -> tensor<1x2xf32>
//       CHECK:   = linalg.fill ins(%[[ZERO]] : f32) outs(%[[EMPTY_1]] : tensor<1x2xf32>) -> tensor<1x2xf32>
//       CHECK:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<1x2x2xf32>
//  CHECK-NEXT:   = linalg.fill ins(%[[ZERO]] : f32) outs(%[[EMPTY_2]] : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>

// -----
// A mask of floats is added. The number of rows is read from the first operand that has it.
func.func @attention_with_added_mask(%q: tensor<1x?x4xf32>, %k: tensor<1x3x4xf32>, %v: tensor<1x3x2xf32>,
                                     %mask: tensor<1x?x3xf32>, %init: tensor<1x?x2xf32>) -> tensor<1x?x2xf32> {
  %r = tm_tensor.attention ins(%q, %k, %v, %mask : tensor<1x?x4xf32>, tensor<1x3x4xf32>, tensor<1x3x2xf32>, tensor<1x?x3xf32>)
      outs(%init : tensor<1x?x2xf32>) -> tensor<1x?x2xf32>
  return %r : tensor<1x?x2xf32>
}
// CHECK-LABEL: func.func @attention_with_added_mask(
//  CHECK-SAME:     %[[Q:[^ ]+]]: tensor<1x?x4xf32>, %{{[^ ]+}}: tensor<1x3x4xf32>, %{{[^ ]+}}: tensor<1x3x2xf32>,
//  CHECK-SAME:     %[[MASK:[^ ]+]]: tensor<1x?x3xf32>, %[[INIT:[^ ]+]]: tensor<1x?x2xf32>) -> tensor<1x?x2xf32> {
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[Q]], %c1 : tensor<1x?x4xf32>
//  CHECK-NEXT:   = tensor.dim %[[MASK]], %c1 : tensor<1x?x3xf32>
//       CHECK:   = tensor.dim %[[INIT]], %c1 : tensor<1x?x2xf32>
//       CHECK:   = tensor.empty(%[[DIM]]) : tensor<1x?x3xf32>
//       CHECK:     %[[MULF:.+]] = arith.mulf %{{.+}}, %{{.+}} : f32
//  CHECK-NEXT:     = arith.addf %{{.+}}, %[[MULF]] : f32
//       CHECK:     %[[MULF_1:.+]] = arith.mulf %{{.+}}, %{{.+}} : f32
//  CHECK-NEXT:     = arith.addf %[[MULF_1]], %{{.+}} : f32
//       CHECK:   = tensor.empty(%[[DIM]]) : tensor<1x?xf32>
//       CHECK:     = arith.addf %{{.+}}, %{{.+}} : f32
//       CHECK:   = tensor.empty(%[[DIM]]) : tensor<1x?x2xf32>
//       CHECK:     %[[MULF_2:.+]] = arith.mulf %{{.+}}, %{{.+}} : f32
//  CHECK-NEXT:     = arith.addf %{{.+}}, %[[MULF_2]] : f32

// -----
// The old total is rescaled to the new maximum before the new weights are added. Only the sum is in f64.
func.func @exp_reduction(%scores: tensor<1x2xf32>, %values: tensor<2xf64>, %top: tensor<1xf32>, %total: tensor<1xf64>)
    -> (tensor<1xf32>, tensor<1xf64>) {
  %r:2 = iree_linalg_ext.exp_reduction {
      indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>, affine_map<(m, k) -> (m)>],
      iterator_types = [#iree_linalg_ext.iterator_type<parallel>, #iree_linalg_ext.iterator_type<reduction>],
      exp_reduced_operands = [1]}
      ins(%scores, %values : tensor<1x2xf32>, tensor<2xf64>) outs(%top, %total : tensor<1xf32>, tensor<1xf64>) {
  ^bb0(%weight: f32, %value: f64, %maximum: f32, %sum: f64):
    %wide = arith.extf %weight : f32 to f64
    %term = arith.mulf %wide, %value : f64
    %next = arith.addf %term, %sum : f64
    iree_linalg_ext.yield %maximum, %next : f32, f64
  } -> tensor<1xf32>, tensor<1xf64>
  return %r#0, %r#1 : tensor<1xf32>, tensor<1xf64>
}
// CHECK-LABEL: func.func @exp_reduction(
//  CHECK-SAME:     %[[SCORES:[^ ]+]]: tensor<1x2xf32>, %[[VALUES:[^ ]+]]: tensor<2xf64>,
//  CHECK-SAME:     %[[TOP:[^ ]+]]: tensor<1xf32>, %[[TOTAL:[^ ]+]]: tensor<1xf64>) -> (tensor<1xf32>, tensor<1xf64>) {
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]}
//  CHECK-SAME:       ins(%[[SCORES]] : {{[^)]+}}) outs(%[[TOP]] :
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     = arith.maximumf %[[OUT]], %[[IN]] : f32
//       CHECK:   %[[EMPTY:.+]] = tensor.empty() : tensor<1x2xf32>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1) -> (d0, d1)>]{{.+}} ins(%[[SCORES]],
//  CHECK-SAME:       %[[GENERIC]] : {{[^)]+}}) outs(%[[EMPTY]] :
//  CHECK-NEXT:   ^bb0(%[[IN_1:[^ ]+]]: f32, %[[IN_2:[^ ]+]]: f32, %{{.+}}: f32):
//  CHECK-NEXT:     %[[SUBF:.+]] = arith.subf %[[IN_1]], %[[IN_2]] : f32
//  CHECK-NEXT:     = math.exp2 %[[SUBF]] : f32
//       CHECK:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<1xf64>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[TOTAL]], %[[TOP]], %[[GENERIC]] : {{[^)]+}})
//  CHECK-SAME:       outs(%[[EMPTY_1]] :
//  CHECK-NEXT:   ^bb0(%[[IN_3:[^ ]+]]: f64, %[[IN_4:[^ ]+]]: f32, %[[IN_5:[^ ]+]]: f32, %{{.+}}: f64):
//  CHECK-NEXT:     %[[SUBF_1:.+]] = arith.subf %[[IN_4]], %[[IN_5]] : f32
//  CHECK-NEXT:     %[[EXP2:.+]] = math.exp2 %[[SUBF_1]] : f32
//  CHECK-NEXT:     %[[EXTF:.+]] = arith.extf %[[EXP2]] : f32 to f64
//  CHECK-NEXT:     = arith.mulf %[[IN_3]], %[[EXTF]] : f64
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} outs(%[[GENERIC]] :
//  CHECK-NEXT:   ^bb0(%{{.+}}: f32):
//       CHECK:   %[[GENERIC_4:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel",
//  CHECK-SAME:       "reduction"]} ins(%[[GENERIC_1]], %[[VALUES]] : {{[^)]+}}) outs(%[[GENERIC_2]] :
//  CHECK-NEXT:   ^bb0(%[[IN_6:[^ ]+]]: f32, %[[IN_7:[^ ]+]]: f64, %[[OUT_1:[^ ]+]]: f64):
//  CHECK-NEXT:     %[[EXTF_1:.+]] = arith.extf %[[IN_6]] : f32 to f64
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[EXTF_1]], %[[IN_7]] : f64
//  CHECK-NEXT:     = arith.addf %[[MULF]], %[[OUT_1]] : f64
//       CHECK:   return %[[GENERIC_3]], %[[GENERIC_4]] : tensor<1xf32>, tensor<1xf64>

// -----
// The stage must divide the last axis. Without a table, the angle of a narrow float is computed in f32.
func.func @fft_of_rows(%re: tensor<3x?xf16>, %im: tensor<3x?xf16>) -> (tensor<3x?xf16>, tensor<3x?xf16>) {
  %stage = arith.constant 1 : index
  %r:2 = iree_linalg_ext.fft ins(%stage : index) outs(%re, %im : tensor<3x?xf16>, tensor<3x?xf16>) : tensor<3x?xf16>, tensor<3x?xf16>
  return %r#0, %r#1 : tensor<3x?xf16>, tensor<3x?xf16>
}
// CHECK-LABEL: func.func @fft_of_rows(
//  CHECK-SAME:     %[[RE:.+]]: tensor<3x?xf16>, %[[IM:.+]]: tensor<3x?xf16>) -> (tensor<3x?xf16>, tensor<3x?xf16>) {
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[RE]], %c1 : tensor<3x?xf16>
//  CHECK-NEXT:   %[[DIM_1:.+]] = tensor.dim %[[IM]], %c1 : tensor<3x?xf16>
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[DIM]], %[[DIM_1]] : index
//  CHECK-NEXT:   cf.assert %[[CMPI]],
//  CHECK-SAME:       "'iree_linalg_ext.fft' op has different sizes on axis 1 of operand #1 and axis 1 of operand #2"
//       CHECK:   %[[REMUI:.+]] = arith.remui %[[DIM]], %c2 : index
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi eq, %[[REMUI]], %c0 : index
//  CHECK-NEXT:   cf.assert %[[CMPI_1]], "the stage doesn't fit the length"
//       CHECK:     %[[COS:.+]] = math.cos %{{.+}} : f32
//  CHECK-NEXT:     = arith.truncf %[[COS]] : f32 to f16
//  CHECK-NEXT:     %[[SIN:.+]] = math.sin %{{.+}} : f32
//  CHECK-NEXT:     = arith.truncf %[[SIN]] : f32 to f16
//       CHECK:     = arith.cmpi eq, %{{.+}}, %{{.+}} : index

// -----
// An f32 holds the limits of 16 bits exactly. Wider integers are clamped in f64.
#each = affine_map<(i) -> (i)>
#one = affine_map<(i) -> ()>
func.func @quantize_to_wide_integers(%x: tensor<2xf32>, %scale: f32, %a: tensor<2xi16>, %b: tensor<2xi17>) -> (tensor<2xi16>, tensor<2xi17>) {
  %short = iree_linalg_ext.quantize_affine <indexing_maps = [#each, #one, #each], quant_min = -32768, quant_max = 32767>
      ins(%x, %scale : tensor<2xf32>, f32) outs(%a : tensor<2xi16>) -> tensor<2xi16>
  %long = iree_linalg_ext.quantize_affine <indexing_maps = [#each, #one, #each], quant_min = -65536, quant_max = 65535>
      ins(%x, %scale : tensor<2xf32>, f32) outs(%b : tensor<2xi17>) -> tensor<2xi17>
  return %short, %long : tensor<2xi16>, tensor<2xi17>
}
// CHECK-LABEL: func.func @quantize_to_wide_integers(
//       CHECK:     %[[DIVF:.+]] = arith.divf %{{.+}}, %{{.+}} : f32
//  CHECK-NEXT:     %[[ROUNDEVEN:.+]] = math.roundeven %[[DIVF]] : f32
//  CHECK-NEXT:     %[[CST:.+]] = arith.constant -3.276800e+04 : f32
//  CHECK-NEXT:     %[[MAXNUMF:.+]] = arith.maxnumf %[[ROUNDEVEN]], %[[CST]] : f32
//  CHECK-NEXT:     %[[CST_1:.+]] = arith.constant 3.276700e+04 : f32
//  CHECK-NEXT:     %[[MINNUMF:.+]] = arith.minnumf %[[MAXNUMF]], %[[CST_1]] : f32
//  CHECK-NEXT:     = arith.fptosi %[[MINNUMF]] : f32 to i16
//       CHECK:     %[[DIVF_1:.+]] = arith.divf %{{.+}}, %{{.+}} : f32
//  CHECK-NEXT:     %[[EXTF:.+]] = arith.extf %[[DIVF_1]] : f32 to f64
//  CHECK-NEXT:     %[[ROUNDEVEN_1:.+]] = math.roundeven %[[EXTF]] : f64
//  CHECK-NEXT:     %[[CST_2:.+]] = arith.constant -6.553600e+04 : f64
//  CHECK-NEXT:     %[[MAXNUMF_1:.+]] = arith.maxnumf %[[ROUNDEVEN_1]], %[[CST_2]] : f64
//  CHECK-NEXT:     %[[CST_3:.+]] = arith.constant 6.553500e+04 : f64
//  CHECK-NEXT:     %[[MINNUMF_1:.+]] = arith.minnumf %[[MAXNUMF_1]], %[[CST_3]] : f64
//  CHECK-NEXT:     = arith.fptosi %[[MINNUMF_1]] : f64 to i17

// -----
// The difference from the zero point is taken in a type that holds it. Of two floats of one width, the scale's is used.
#each = affine_map<(i) -> (i)>
#one = affine_map<(i) -> ()>
func.func @dequantize(%a: tensor<2xi16>, %b: tensor<2xi17>, %scale: f16, %zero: i16, %wide: tensor<2xf32>, %brain: tensor<2xbf16>)
    -> (tensor<2xf32>, tensor<2xbf16>) {
  %shifted = iree_linalg_ext.dequantize_affine <indexing_maps = [#each, #one, #one, #each], zp_unsigned>
      ins(%a, %scale, %zero : tensor<2xi16>, f16, i16) outs(%wide : tensor<2xf32>) -> tensor<2xf32>
  %plain = iree_linalg_ext.dequantize_affine <indexing_maps = [#each, #one, #each]>
      ins(%b, %scale : tensor<2xi17>, f16) outs(%brain : tensor<2xbf16>) -> tensor<2xbf16>
  return %shifted, %plain : tensor<2xf32>, tensor<2xbf16>
}
// CHECK-LABEL: func.func @dequantize(
//       CHECK:   ^bb0(%[[IN:[^ ]+]]: i16, %[[IN_1:[^ ]+]]: f16, %[[IN_2:[^ ]+]]: i16, %{{.+}}: f32):
//  CHECK-NEXT:     %[[EXTSI:.+]] = arith.extsi %[[IN]] : i16 to i32
//  CHECK-NEXT:     %[[EXTUI:.+]] = arith.extui %[[IN_2]] : i16 to i32
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[EXTSI]], %[[EXTUI]] : i32
//  CHECK-NEXT:     %[[SITOFP:.+]] = arith.sitofp %[[SUBI]] : i32 to f32
//  CHECK-NEXT:     %[[EXTF:.+]] = arith.extf %[[IN_1]] : f16 to f32
//  CHECK-NEXT:     = arith.mulf %[[SITOFP]], %[[EXTF]] : f32
//       CHECK:   ^bb0(%[[IN_3:[^ ]+]]: i17, %[[IN_4:[^ ]+]]: f16, %{{.+}}: bf16):
//  CHECK-NEXT:     %[[EXTSI_1:.+]] = arith.extsi %[[IN_3]] : i17 to i64
//  CHECK-NEXT:     %[[SITOFP_1:.+]] = arith.sitofp %[[EXTSI_1]] : i64 to f16
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[SITOFP_1]], %[[IN_4]] : f16
//  CHECK-NEXT:     %[[EXTF_1:.+]] = arith.extf %[[MULF]] : f16 to f32
//  CHECK-NEXT:     = arith.truncf %[[EXTF_1]] : f32 to bf16

// -----
// The image is just high enough for its tile, and one column short. Results in f32 need no conversion.
func.func @winograd_input_is_padded_with_zeros(%image: tensor<1x8x7x1xf32>, %init: tensor<8x8x1x1x1x1xf32>) -> tensor<8x8x1x1x1x1xf32> {
  %r = iree_linalg_ext.winograd.input_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2])
      ins(%image : tensor<1x8x7x1xf32>) outs(%init : tensor<8x8x1x1x1x1xf32>) -> tensor<8x8x1x1x1x1xf32>
  return %r : tensor<8x8x1x1x1x1xf32>
}
// CHECK-LABEL: func.func @winograd_input_is_padded_with_zeros(
//  CHECK-SAME:     %[[IMAGE:.+]]: tensor<1x8x7x1xf32>, %{{.+}}: tensor<8x8x1x1x1x1xf32>) -> tensor<8x8x1x1x1x1xf32> {
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[IMAGE]] low[0, 0, 0, 0] high[0, 0, 1, 0] {
//       CHECK:     tensor.yield %[[ZERO]] : f32
//       CHECK:   = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d2, d0 + d3 * 6, d1 + d4 * 6, d5)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3, d4, d5)>]
//  CHECK-SAME:       ins(%[[PADDED]] : {{[^)]+}}) outs(%{{[^ ]+}} :
//       CHECK:     linalg.yield %{{.+}} : f32
//  CHECK-NEXT:   } -> tensor<8x8x1x1x1x1xf32>
//       CHECK:   = linalg.fill ins(%[[ZERO]] : f32) outs(%{{[^ ]+}} : tensor<8x8x1x1x1x1xf32>)
//  CHECK-SAME:       -> tensor<8x8x1x1x1x1xf32>
//       CHECK:     %[[ADDF:.+]] = arith.addf %{{.+}}, %{{.+}} : f32
//  CHECK-NEXT:     linalg.yield %[[ADDF]] : f32
//  CHECK-NEXT:   } -> tensor<8x8x1x1x1x1xf32>
//       CHECK:     %[[ADDF_1:.+]] = arith.addf %{{.+}}, %{{.+}} : f32
//  CHECK-NEXT:     linalg.yield %[[ADDF_1]] : f32
//  CHECK-NEXT:   } -> tensor<8x8x1x1x1x1xf32>
//  CHECK-NEXT:   return %{{.+}} : tensor<8x8x1x1x1x1xf32>

// -----
func.func @winograd_output_must_be_covered(%tiles: tensor<8x8x1x1x1x1xf32>) -> tensor<1x6x?x1xf32> {
  %width = util.unfoldable_constant 6 : index
  %init = tensor.empty(%width) : tensor<1x6x?x1xf32>
  %r = iree_linalg_ext.winograd.output_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2])
      ins(%tiles : tensor<8x8x1x1x1x1xf32>) outs(%init : tensor<1x6x?x1xf32>) -> tensor<1x6x?x1xf32>
  return %r : tensor<1x6x?x1xf32>
}
// CHECK-LABEL: func.func @winograd_output_must_be_covered(
//  CHECK-NEXT:   %[[UNFOLDABLE_CONSTANT:.+]] = util.unfoldable_constant 6 : index
//       CHECK:   %[[CMPI:.+]] = arith.cmpi eq, %[[UNFOLDABLE_CONSTANT]], %c6 : index
//  CHECK-NEXT:   cf.assert %[[CMPI]],
//  CHECK-SAME:       "'iree_linalg_ext.winograd.output_transform' op has an image that its tiles don't cover"
//       CHECK:   %[[RESHAPE:.+]] = tensor.reshape %{{.+}}(%{{.+}}) :
//  CHECK-NEXT:   return %[[RESHAPE]] : tensor<1x6x?x1xf32>

// -----
// Tiles of 4 start at every second row and column.
func.func @linalg_winograd_input(%image: tensor<1x6x6x1xf32>, %init: tensor<4x4x2x2x1x1xf32>) -> tensor<4x4x2x2x1x1xf32> {
  %r = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x6x6x1xf32>)
      outs(%init : tensor<4x4x2x2x1x1xf32>) -> tensor<4x4x2x2x1x1xf32>
  return %r : tensor<4x4x2x2x1x1xf32>
}
// CHECK-LABEL: func.func @linalg_winograd_input(
//  CHECK-SAME:     %[[IMAGE:.+]]: tensor<1x6x6x1xf32>, %{{.+}}: tensor<4x4x2x2x1x1xf32>) -> tensor<4x4x2x2x1x1xf32> {
//       CHECK:   = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d0 + d2 * 2, d1 + d3 * 2, d5)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3, d4, d5)>]
//  CHECK-SAME:       ins(%[[IMAGE]] : {{[^)]+}}) outs(%{{[^ ]+}} :
//       CHECK:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   = linalg.fill ins(%[[ZERO]] : f32) outs(%{{[^ ]+}} : tensor<4x4x2x2x1x1xf32>)
//  CHECK-SAME:       -> tensor<4x4x2x2x1x1xf32>
//       CHECK:   return %{{.+}} : tensor<4x4x2x2x1x1xf32>

// -----
// Along an axis of one element there is no transform, and the tiles are one apart.
func.func @linalg_winograd_of_one_row(%image: tensor<1x1x6x1xf32>, %tiles: tensor<1x4x1x2x1x1xf32>) -> tensor<1x1x?x1xf32> {
  %width = util.unfoldable_constant 4 : index
  %one = arith.constant 1.0 : f32
  %init = tensor.splat %one[%width] : tensor<1x1x?x1xf32>
  %in = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x1x6x1xf32>)
      outs(%tiles : tensor<1x4x1x2x1x1xf32>) -> tensor<1x4x1x2x1x1xf32>
  %r = linalg.winograd_output_transform fmr(F_2_3) ins(%in : tensor<1x4x1x2x1x1xf32>)
      outs(%init : tensor<1x1x?x1xf32>) -> tensor<1x1x?x1xf32>
  return %r : tensor<1x1x?x1xf32>
}
// CHECK-LABEL: func.func @linalg_winograd_of_one_row(
//  CHECK-SAME:     %[[IMAGE:.+]]: tensor<1x1x6x1xf32>, %{{.+}}: tensor<1x4x1x2x1x1xf32>) -> tensor<1x1x?x1xf32> {
//       CHECK:   = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4, d5) -> (d4, d0 + d2, d1 + d3 * 2, d5)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3, d4, d5)>]
//  CHECK-SAME:       ins(%[[IMAGE]] : {{[^)]+}}) outs(%{{[^ ]+}} :
//       CHECK:   cf.assert %{{.+}}, "'linalg.winograd_output_transform' op has an image that its tiles don't cover"
//       CHECK:   %[[RESHAPE:.+]] = tensor.reshape %{{.+}}(%{{.+}}) :
//  CHECK-NEXT:   = linalg.generic {{.+}} ins(%[[RESHAPE]] : {{[^)]+}}) outs(%{{.+}} :
