// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --fuse-dequantization=quantized-math=integer --canonicalize %s | filecheck %s --check-prefixes=CHECK,INTEGER
// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --fuse-dequantization --canonicalize %s | filecheck %s --check-prefixes=CHECK,FLOAT

#id = affine_map<(a, b, c) -> (a, b, c)>
func.func @padded_convolution(%x: tensor<1x2x6xi8>, %w: tensor<3x2x3xi8>, %scales: tensor<3xf32>,
    %bias: tensor<1x3x6xf32>) -> tensor<1x3x6xf32> {
  %point = arith.constant 130 : i32
  %scale = arith.constant 0.25 : f32
  %zero = arith.constant 0.0 : f32
  %image_init = tensor.empty() : tensor<1x2x6xf32>
  %image = linalg.map ins(%x : tensor<1x2x6xi8>) outs(%image_init : tensor<1x2x6xf32>) (%q: i8, %out: f32) {
    %wide = arith.extui %q : i8 to i32
    %centred = arith.subi %wide, %point : i32
    %number = arith.sitofp %centred : i32 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  %padded = tensor.pad %image low[0, 0, 1] high[0, 0, 1] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %zero : f32
  } : tensor<1x2x6xf32> to tensor<1x2x8xf32>
  %filter_init = tensor.empty() : tensor<3x2x3xf32>
  %filter = linalg.generic {indexing_maps = [#id, affine_map<(a, b, c) -> (a)>, #id], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%w, %scales : tensor<3x2x3xi8>, tensor<3xf32>) outs(%filter_init : tensor<3x2x3xf32>) {
  ^bb0(%q: i8, %s: f32, %out: f32):
    %number = arith.sitofp %q : i8 to f32
    %scaled = arith.mulf %number, %s : f32
    linalg.yield %scaled : f32
  } -> tensor<3x2x3xf32>
  %r = linalg.conv_1d_ncw_fcw ins(%padded, %filter : tensor<1x2x8xf32>, tensor<3x2x3xf32>)
      outs(%bias : tensor<1x3x6xf32>) -> tensor<1x3x6xf32>
  return %r : tensor<1x3x6xf32>
}
//  CHECK-LABEL: func @padded_convolution(
// INTEGER-SAME:     %[[X:.+]]: tensor<1x2x6xi8>, %[[W:.+]]: tensor<3x2x3xi8>, %[[SCALES:.+]]: tensor<3xf32>, %[[BIAS:.+]]: tensor<1x3x6xf32>)
//      INTEGER:   %[[POINT:.+]] = arith.constant -126 : i8
//      INTEGER:   %[[PADDED:.+]] = tensor.pad %[[X]]
//      INTEGER:     tensor.yield %[[POINT]]
//      INTEGER:   %[[SUMS:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[W]] :
//      INTEGER:     arith.muli {{.+}} : i32
//      INTEGER:   %[[RESULT:.+]] = linalg.generic {{.+}} ins(%[[SUMS]], %{{.+}}, %[[SCALES]], %[[BIAS]] :
//      INTEGER:   return %[[RESULT]]
//        FLOAT:   linalg.generic {{.+}} : tensor<1x2x8xf32>, tensor<3x2x3xf32>)

// -----
// Integers wrap, so this is exact and needs no option. The top bit of %a is flipped to make it signed.
#id = affine_map<(a) -> (a)>
func.func @extended_integers(%a: tensor<9xi8>, %b: tensor<9xi8>, %point: i8, %init: tensor<i64>) -> tensor<i64> {
  %half = arith.constant -128 : i8
  %empty = tensor.empty() : tensor<9xi32>
  %wide:2 = linalg.generic {indexing_maps = [#id, #id, #id, #id], iterator_types = ["parallel"]}
      ins(%a, %b : tensor<9xi8>, tensor<9xi8>) outs(%empty, %empty : tensor<9xi32>, tensor<9xi32>) {
  ^bb0(%x: i8, %y: i8, %out: i32, %other: i32):
    %flipped = arith.addi %x, %half : i8
    %lhs = arith.extsi %flipped : i8 to i32
    %wide_y = arith.extui %y : i8 to i32
    %wide_point = arith.extui %point : i8 to i32
    %rhs = arith.subi %wide_y, %wide_point : i32
    linalg.yield %lhs, %rhs : i32, i32
  } -> (tensor<9xi32>, tensor<9xi32>)
  %r = linalg.dot ins(%wide#0, %wide#1 : tensor<9xi32>, tensor<9xi32>) outs(%init : tensor<i64>) -> tensor<i64>
  return %r : tensor<i64>
}
// CHECK-LABEL: func @extended_integers(
//  CHECK-SAME:     %[[A:.+]]: tensor<9xi8>, %[[B:.+]]: tensor<9xi8>, %[[POINT:.+]]: i8, %[[INIT:.+]]: tensor<i64>)
//       CHECK:   %[[HALF:.+]] = arith.constant 128 : i32
//       CHECK:   %[[SUM:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]], %[[POINT]] : {{.+}} outs(%{{.+}} : tensor<i32>)
//  CHECK-NEXT:   ^bb0(%[[X:[^:]+]]: i8
//  CHECK-NEXT:     %[[WIDE:.+]] = arith.extui %[[X]]
//  CHECK-NEXT:     arith.subi %[[WIDE]], %[[HALF]]
//       CHECK:   linalg.generic {{.+}} ins(%[[SUM]], %[[INIT]] :

// -----
func.func @pools(%x: tensor<1x7x2xi8>, %init: tensor<1x5x2xf32>) -> (tensor<1x5x2xf32>, tensor<1x5x2xf32>) {
  %scale = arith.constant 0.5 : f32
  %empty = tensor.empty() : tensor<1x7x2xf32>
  %image = linalg.map ins(%x : tensor<1x7x2xi8>) outs(%empty : tensor<1x7x2xf32>) (%q: i8, %out: f32) {
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  %window = tensor.empty() : tensor<3xf32>
  %maxima = linalg.pooling_nwc_max ins(%image, %window : tensor<1x7x2xf32>, tensor<3xf32>)
      outs(%init : tensor<1x5x2xf32>) -> tensor<1x5x2xf32>
  %sums = linalg.pooling_nwc_sum ins(%image, %window : tensor<1x7x2xf32>, tensor<3xf32>)
      outs(%init : tensor<1x5x2xf32>) -> tensor<1x5x2xf32>
  return %maxima, %sums : tensor<1x5x2xf32>, tensor<1x5x2xf32>
}
// CHECK-LABEL: func @pools(
//     INTEGER:   arith.maxui {{.+}} : i8
//     INTEGER:   arith.maximumf
//     INTEGER:   arith.addi {{.+}} : i32
//  Each pool gets a dequantization of its own.
// FLOAT-COUNT-2: arith.uitofp
//       FLOAT:   arith.maximumf

// -----
// A negative scale turns maxima into minima, and a scale that changes along the reduction can't move behind it.
#id = affine_map<(a) -> (a)>
func.func @unfit_scales(%x: tensor<1x7x2xi8>, %a: tensor<9xi8>, %scales: tensor<9xf32>, %init: tensor<1x5x2xf32>,
    %total: tensor<f32>) -> (tensor<1x5x2xf32>, tensor<f32>) {
  %scale = arith.constant -0.5 : f32
  %empty = tensor.empty() : tensor<1x7x2xf32>
  %image = linalg.map ins(%x : tensor<1x7x2xi8>) outs(%empty : tensor<1x7x2xf32>) (%q: i8, %out: f32) {
    %number = arith.uitofp %q : i8 to f32
    %scaled = arith.mulf %number, %scale : f32
    linalg.yield %scaled : f32
  }
  %window = tensor.empty() : tensor<3xf32>
  // expected-decline {{that would change the rounding, which quantized-math=integer allows}} unless =integer
  // expected-decline {{the scale is not known to be positive}} if =integer
  %maxima = linalg.pooling_nwc_max ins(%image, %window : tensor<1x7x2xf32>, tensor<3xf32>)
      outs(%init : tensor<1x5x2xf32>) -> tensor<1x5x2xf32>
  %row = linalg.map ins(%a, %scales : tensor<9xi8>, tensor<9xf32>) outs(%scales : tensor<9xf32>) (%q: i8, %s: f32, %out: f32) {
    %number = arith.sitofp %q : i8 to f32
    %scaled = arith.mulf %number, %s : f32
    linalg.yield %scaled : f32
  }
  // expected-decline {{a scale or zero point changes along the reduction}} if =integer
  // expected-decline {{that would change the rounding, which quantized-math=integer allows}} unless =integer
  %dot = linalg.dot ins(%row, %row : tensor<9xf32>, tensor<9xf32>) outs(%total : tensor<f32>) -> tensor<f32>
  return %maxima, %dot : tensor<1x5x2xf32>, tensor<f32>
}
// CHECK-LABEL: func @unfit_scales(
//       CHECK:   linalg.generic {{.+}} : tensor<1x7x2xf32>, tensor<3xf32>)
//       CHECK:   linalg.generic {{.+}} : tensor<9xf32>, tensor<9xf32>) outs(%{{.+}} : tensor<f32>)

// -----
// The length picks the type of the sums. The ops up to the next quantized tensor go into both branches.
func.func @dynamic_length(%a: tensor<2x?xi8>, %b: tensor<?x3xi8>, %init: tensor<2x3xf32>, %out: tensor<2x3xi8>,
    %like_a: tensor<2x?xf32>, %like_b: tensor<?x3xf32>) -> tensor<2x3xi8> {
  %lhs = linalg.copy ins(%a : tensor<2x?xi8>) outs(%like_a : tensor<2x?xf32>) -> tensor<2x?xf32>
  %rhs = linalg.copy ins(%b : tensor<?x3xi8>) outs(%like_b : tensor<?x3xf32>) -> tensor<?x3xf32>
  %r = linalg.matmul ins(%lhs, %rhs : tensor<2x?xf32>, tensor<?x3xf32>) outs(%init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %q = linalg.copy ins(%r : tensor<2x3xf32>) outs(%out : tensor<2x3xi8>) -> tensor<2x3xi8>
  %squares = linalg.elementwise <square> ins(%q : tensor<2x3xi8>) outs(%out : tensor<2x3xi8>) -> tensor<2x3xi8>
  return %squares : tensor<2x3xi8>
}
// CHECK-LABEL: func @dynamic_length(
//     INTEGER:   %[[MOST:.+]] = arith.constant 131071 : index
//     INTEGER:   %[[IS_SHORT:.+]] = arith.cmpi sle, %{{.+}}, %[[MOST]]
//     INTEGER:   %[[QUANTIZED:.+]] = scf.if %[[IS_SHORT]] -> (tensor<2x3xi8>) {
//     INTEGER:       arith.muli {{.+}} : i32
//     INTEGER:       arith.fptosi
//     INTEGER:   } else {
//     INTEGER:       arith.mulf {{.+}} : f64
//     INTEGER:       arith.fptosi
//     INTEGER:   linalg.generic {{.+}} ins(%[[QUANTIZED]] :
//   FLOAT-NOT:   scf.if
//       CHECK:   return

// -----
// The products are of 8-bit elements as they stand, and the op extends them itself.
func.func @keeps_narrow_product(%a: tensor<4xi8>, %b: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  // expected-decline {{the op reads the 8-bit elements already}}
  %r = linalg.dot ins(%a, %b : tensor<4xi8>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_narrow_product(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// A sum of floats is no dequantization, however many ops read it.
func.func @keeps_shared_floats(%x: tensor<4xf32>, %init: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  // expected-decline {{the op is not a dequantization}}
  %sum = linalg.add ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  %a = linalg.abs ins(%sum : tensor<4xf32>) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  %b = linalg.negf ins(%sum : tensor<4xf32>) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  return %a, %b : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func.func @keeps_shared_floats(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xf32>, %[[INIT:.+]]: tensor<4xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]], %[[GENERIC_2]]

// -----
// The floats are returned, so a copy for the other user would save no memory.
func.func @keeps_returned_floats(%x: tensor<4xi8>, %init: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  // expected-decline {{a user needs the floats in memory anyway}}
  %floats = linalg.copy ins(%x : tensor<4xi8>) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.abs ins(%floats : tensor<4xf32>) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  return %floats, %r : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func.func @keeps_returned_floats(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xi8>, %[[INIT:.+]]: tensor<4xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]], %[[GENERIC_1]]

// -----
// The pool's image is of floats from the start.
func.func @keeps_pool_of_floats(%x: tensor<1x4x1xf32>, %window: tensor<2xf32>, %init: tensor<1x3x1xf32>) -> tensor<1x3x1xf32> {
  // expected-decline {{the terms don't come from a tensor of 8-bit integers}}
  %r = linalg.pooling_nwc_sum ins(%x, %window : tensor<1x4x1xf32>, tensor<2xf32>) outs(%init : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
  return %r : tensor<1x3x1xf32>
}
// CHECK-LABEL: func.func @keeps_pool_of_floats(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x4x1xf32>, %[[WINDOW:[a-z0-9_]+]]: tensor<2xf32>, %[[INIT:[a-z0-9_]+]]: tensor<1x3x1xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[WINDOW]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]

// -----
// Only sums and maxima have a form on the elements.
func.func @keeps_minimum_pool(%x: tensor<1x4x1xi8>, %window: tensor<2xf32>, %init: tensor<1x3x1xf32>) -> tensor<1x3x1xf32> {
  %empty = tensor.empty() : tensor<1x4x1xf32>
  %floats = linalg.copy ins(%x : tensor<1x4x1xi8>) outs(%empty : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  // expected-decline {{the pool takes neither sums nor maxima}} if =integer
  // expected-decline {{that would change the rounding, which quantized-math=integer allows}} unless =integer
  %r = linalg.pooling_nwc_min ins(%floats, %window : tensor<1x4x1xf32>, tensor<2xf32>) outs(%init : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
  return %r : tensor<1x3x1xf32>
}
// CHECK-LABEL: func.func @keeps_minimum_pool(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x4x1xi8>, %[[WINDOW:[a-z0-9_]+]]: tensor<2xf32>, %[[INIT:[a-z0-9_]+]]: tensor<1x3x1xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[WINDOW]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// No element stands for minus infinity in a sum.
func.func @keeps_sum_of_infinite_padding(%x: tensor<1x3x1xi8>, %window: tensor<2xf32>, %init: tensor<1x3x1xf32>) -> tensor<1x3x1xf32> {
  %lowest = arith.constant 0xFF800000 : f32
  %empty = tensor.empty() : tensor<1x3x1xf32>
  %floats = linalg.copy ins(%x : tensor<1x3x1xi8>) outs(%empty : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
  %padded = tensor.pad %floats low[0, 1, 0] high[0, 0, 0] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %lowest : f32
  } : tensor<1x3x1xf32> to tensor<1x4x1xf32>
  // expected-decline {{the padding is infinite}} if =integer
  %r = linalg.pooling_nwc_sum ins(%padded, %window : tensor<1x4x1xf32>, tensor<2xf32>) outs(%init : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
  return %r : tensor<1x3x1xf32>
}
// CHECK-LABEL: func.func @keeps_sum_of_infinite_padding(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1x3x1xi8>, %[[WINDOW:[a-z0-9_]+]]: tensor<2xf32>, %[[INIT:[a-z0-9_]+]]: tensor<1x3x1xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[GENERIC]] low[0, 1, 0] high[0, 0, 0]
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[WINDOW]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The elements lose both a zero point of the call and a constant one.
func.func @keeps_two_zero_points(%a: tensor<4xi8>, %b: tensor<4xi8>, %point: i8, %init: tensor<i32>) -> tensor<i32> {
  %three = arith.constant 3 : i32
  %empty = tensor.empty() : tensor<4xi32>
  %centred = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi8>) outs(%empty : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %wide = arith.extsi %q : i8 to i32
    %wide_point = arith.extsi %point : i8 to i32
    %less = arith.subi %wide, %wide_point : i32
    %least = arith.subi %less, %three : i32
    linalg.yield %least : i32
  } -> tensor<4xi32>
  // expected-decline {{a zero point is partly constant}}
  %r = linalg.dot ins(%centred, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_two_zero_points(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[POINT:[a-z0-9_]+]]: i8, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// Only the broadcast says that each product is summed three times.
func.func @keeps_extent_of_broadcast(%a: tensor<2xi8>, %b: tensor<2xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %empty = tensor.empty() : tensor<2x3xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2xi8>) outs(%empty : tensor<2x3xi32>) {
  ^bb0(%q: i8, %out: i32):
    %n = arith.extsi %q : i8 to i32
    linalg.yield %n : i32
  } -> tensor<2x3xi32>
  // expected-decline {{a loop would lose its extent}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%wide, %b : tensor<2x3xi32>, tensor<2xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%x: i32, %q: i8, %sum: i32):
    %y = arith.extsi %q : i8 to i32
    %p = arith.muli %x, %y : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_extent_of_broadcast(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2xi8>, %[[B:[a-z0-9_]+]]: tensor<2xi8>, %[[INIT:[a-z0-9_]+]]: tensor<2xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// 33026 products of 255 by 255 are the fewest that exceed an i32.
func.func @keeps_sums_that_overflow(%a: tensor<33026xi8>, %init: tensor<f32>) -> tensor<f32> {
  %empty = tensor.empty() : tensor<33026xf32>
  %floats = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : tensor<33026xi8>) outs(%empty : tensor<33026xf32>) -> tensor<33026xf32>
  // expected-decline {{the sums could overflow 32 bits}} if =integer
  %r = linalg.dot ins(%floats, %floats : tensor<33026xf32>, tensor<33026xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @keeps_sums_that_overflow(
//  CHECK-SAME:     %[[A:.+]]: tensor<33026xi8>, %[[INIT:.+]]: tensor<f32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[GENERIC]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// Only one factor is quantized, so the products are of floats either way.
func.func @keeps_float_factor(%a: tensor<4xi8>, %b: tensor<4xf32>, %init: tensor<f32>) -> tensor<f32> {
  %empty = tensor.empty() : tensor<4xf32>
  // expected-decline {{the op is not an elementwise one with several users}}
  // expected-decline {{the op is not a reduction of tensors with one result and no effects}}
  %floats = linalg.copy ins(%a : tensor<4xi8>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  // expected-decline {{the op doesn't reduce floats over windows}}
  %r = linalg.dot ins(%floats, %b : tensor<4xf32>, tensor<4xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @keeps_float_factor(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xf32>, %[[INIT:[a-z0-9_]+]]: tensor<f32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// Products of 16-bit elements would overflow the sums.
func.func @keeps_16_bits(%a: tensor<4xi16>, %b: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  %empty = tensor.empty() : tensor<4xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi16>) outs(%empty : tensor<4xi32>) {
  ^bb0(%q: i16, %out: i32):
    %n = arith.extsi %q : i16 to i32
    linalg.yield %n : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%wide, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_16_bits(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi16>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// A negative element has become a large number.
func.func @keeps_signed_read_as_unsigned(%a: tensor<4xi8>, %b: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  %empty = tensor.empty() : tensor<4xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi8>) outs(%empty : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %short = arith.extsi %q : i8 to i16
    %n = arith.extui %short : i16 to i32
    linalg.yield %n : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%wide, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_signed_read_as_unsigned(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The difference may be negative, and is then read as unsigned.
func.func @keeps_difference_read_as_unsigned(%a: tensor<4xi8>, %b: tensor<4xi8>, %point: i8, %init: tensor<i32>) -> tensor<i32> {
  %empty = tensor.empty() : tensor<4xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi8>) outs(%empty : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %short = arith.extui %q : i8 to i16
    %p = arith.extui %point : i8 to i16
    %d = arith.subi %short, %p : i16
    %n = arith.extui %d : i16 to i32
    linalg.yield %n : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%wide, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_difference_read_as_unsigned(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[POINT:[a-z0-9_]+]]: i8, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// Neither unsigned extension changes the number, nor does a truncation that leaves 16 bits.
func.func @casts_that_keep_the_number(%a: tensor<4xi8>, %b: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  %empty = tensor.empty() : tensor<4xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi8>) outs(%empty : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %short = arith.extui %q : i8 to i16
    %long = arith.extui %short : i16 to i64
    %n = arith.trunci %long : i64 to i32
    linalg.yield %n : i32
  } -> tensor<4xi32>
  %r = linalg.dot ins(%wide, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
//         CHECK: #[[$MAP:.+]] = affine_map<(d0) -> (d0)>
//    CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0) -> ()>
//   CHECK-LABEL: func.func @casts_that_keep_the_number(
//    CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>,
//    CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>) -> tensor<i32> {
//    CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP]], #[[$MAP1]]],
//    CHECK-SAME:       iterator_types = ["reduction"]} ins(%[[A]], %[[B]] : tensor<4xi8>, tensor<4xi8>) outs(%[[INIT]]
//    CHECK-SAME:       : tensor<i32>) {
//    CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[OUT:[a-z0-9_]+]]: i32):
//    CHECK-NEXT:     %[[EXTUI:.+]] = arith.extui %[[IN]] : i8 to i32
//    CHECK-NEXT:     %[[EXTSI:.+]] = arith.extsi %[[IN_1]] : i8 to i32
//    CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[EXTUI]], %[[EXTSI]] : i32
//    CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT]], %[[MULI]] : i32
//    CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//    CHECK-NEXT:   } -> tensor<i32>
//    CHECK-NEXT:   return %[[GENERIC]] : tensor<i32>
//    CHECK-NEXT: }

// -----
// A difference may wrap in 9 bits.
func.func @keeps_difference_in_9_bits(%a: tensor<4xi8>, %b: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  %point = arith.constant 200 : i9
  %empty = tensor.empty() : tensor<4xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi8>) outs(%empty : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %short = arith.extsi %q : i8 to i9
    %d = arith.subi %short, %point : i9
    %n = arith.extsi %d : i9 to i32
    linalg.yield %n : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%wide, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_difference_in_9_bits(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// Only adding 128 is a change of sign. Any other sum wraps somewhere else.
func.func @keeps_wrapping_sum(%a: tensor<4xi8>, %b: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  %point = arith.constant 100 : i8
  %empty = tensor.empty() : tensor<4xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi8>) outs(%empty : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %moved = arith.addi %q, %point : i8
    %n = arith.extsi %moved : i8 to i32
    linalg.yield %n : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%wide, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_wrapping_sum(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The zero point is one past the largest that the bound on the products allows for.
func.func @keeps_distant_zero_point(%a: tensor<4xi8>, %b: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  %point = arith.constant 513 : i32
  %empty = tensor.empty() : tensor<4xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi8>) outs(%empty : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %n = arith.extsi %q : i8 to i32
    %d = arith.subi %n, %point : i32
    linalg.yield %d : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%wide, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_distant_zero_point(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The zero point has 32 bits of its own.
func.func @keeps_wide_zero_point(%a: tensor<4xi8>, %b: tensor<4xi8>, %point: i32, %init: tensor<i32>) -> tensor<i32> {
  %empty = tensor.empty() : tensor<4xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi8>) outs(%empty : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %n = arith.extsi %q : i8 to i32
    %d = arith.subi %n, %point : i32
    linalg.yield %d : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%wide, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_wide_zero_point(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[POINT:[a-z0-9_]+]]: i32, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The elements are the subtrahend.
func.func @keeps_negated_elements(%a: tensor<4xi8>, %b: tensor<4xi8>, %point: i32, %init: tensor<i32>) -> tensor<i32> {
  %empty = tensor.empty() : tensor<4xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi8>) outs(%empty : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %n = arith.extsi %q : i8 to i32
    %d = arith.subi %point, %n : i32
    linalg.yield %d : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%wide, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_negated_elements(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[POINT:[a-z0-9_]+]]: i32, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The zero point has a zero point of its own.
func.func @keeps_nested_zero_point(%a: tensor<4xi8>, %b: tensor<4xi8>, %p: i8, %s: i8, %init: tensor<i32>) -> tensor<i32> {
  %empty = tensor.empty() : tensor<4xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi8>) outs(%empty : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %n = arith.extsi %q : i8 to i32
    %first = arith.extsi %p : i8 to i32
    %second = arith.extsi %s : i8 to i32
    %point = arith.subi %first, %second : i32
    %d = arith.subi %n, %point : i32
    linalg.yield %d : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%wide, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_nested_zero_point(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[P:[a-z0-9_]+]]: i8, %[[S:[a-z0-9_]+]]: i8, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// Only one zero point may come from the call.
func.func @keeps_zero_point_subtracted_twice(%a: tensor<4xi8>, %b: tensor<4xi8>, %p: i8, %init: tensor<i32>) -> tensor<i32> {
  %empty = tensor.empty() : tensor<4xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi8>) outs(%empty : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %n = arith.extsi %q : i8 to i32
    %point = arith.extsi %p : i8 to i32
    %once = arith.subi %n, %point : i32
    %twice = arith.subi %once, %point : i32
    linalg.yield %twice : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%wide, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_zero_point_subtracted_twice(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[P:[a-z0-9_]+]]: i8, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// All the zero points are -56, which is 200 when it is read as unsigned.
func.func @uniform_zero_points(%a: tensor<4xi8>, %b: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  %points = arith.constant dense<[-56, -56, -56, -56]> : tensor<4xi8>
  %empty = tensor.empty() : tensor<4xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %points : tensor<4xi8>, tensor<4xi8>) outs(%empty : tensor<4xi32>) {
  ^bb0(%q: i8, %p: i8, %out: i32):
    %n = arith.extui %q : i8 to i32
    %point = arith.extui %p : i8 to i32
    %d = arith.subi %n, %point : i32
    linalg.yield %d : i32
  } -> tensor<4xi32>
  %r = linalg.dot ins(%wide, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
//         CHECK: #[[$MAP:.+]] = affine_map<(d0) -> (d0)>
//    CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0) -> ()>
//   CHECK-LABEL: func.func @uniform_zero_points(
//    CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>,
//    CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>) -> tensor<i32> {
//    CHECK-NEXT:   %[[C200_I32:.+]] = arith.constant 200 : i32
//    CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP]], #[[$MAP1]]],
//    CHECK-SAME:       iterator_types = ["reduction"]} ins(%[[A]], %[[B]] : tensor<4xi8>, tensor<4xi8>) outs(%[[INIT]]
//    CHECK-SAME:       : tensor<i32>) {
//    CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[OUT:[a-z0-9_]+]]: i32):
//    CHECK-NEXT:     %[[EXTUI:.+]] = arith.extui %[[IN]] : i8 to i32
//    CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[EXTUI]], %[[C200_I32]] : i32
//    CHECK-NEXT:     %[[EXTSI:.+]] = arith.extsi %[[IN_1]] : i8 to i32
//    CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[SUBI]], %[[EXTSI]] : i32
//    CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT]], %[[MULI]] : i32
//    CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//    CHECK-NEXT:   } -> tensor<i32>
//    CHECK-NEXT:   return %[[GENERIC]] : tensor<i32>
//    CHECK-NEXT: }

// -----
// Every second element is dequantized, which is not just another order of the axes.
func.func @keeps_strided_dequantization(%a: tensor<8xi8>, %b: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  %empty = tensor.empty() : tensor<4xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<8xi8>) outs(%empty : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %n = arith.extsi %q : i8 to i32
    linalg.yield %n : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%wide, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_strided_dequantization(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<8xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The assertion must still run.
func.func @keeps_asserting_dequantization(%a: tensor<4xi8>, %b: tensor<4xi8>, %holds: i1, %init: tensor<i32>) -> tensor<i32> {
  %empty = tensor.empty() : tensor<4xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi8>) outs(%empty : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    cf.assert %holds, "false"
    %n = arith.extsi %q : i8 to i32
    linalg.yield %n : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%wide, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_asserting_dequantization(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[HOLDS:[a-z0-9_]+]]: i1, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The zero point is subtracted after the scale.
func.func @keeps_zero_point_after_scale(%a: tensor<4xi8>, %b: tensor<4xi8>, %scale: f32, %init: tensor<f32>) -> tensor<f32> {
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty() : tensor<4xf32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi8>) outs(%empty : tensor<4xf32>) {
  ^bb0(%q: i8, %out: f32):
    %n = arith.sitofp %q : i8 to f32
    %scaled = arith.mulf %n, %scale : f32
    %d = arith.subf %scaled, %one : f32
    linalg.yield %d : f32
  } -> tensor<4xf32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%wide, %b : tensor<4xf32>, tensor<4xi8>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @keeps_zero_point_after_scale(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[SCALE:[a-z0-9_]+]]: f32, %[[INIT:[a-z0-9_]+]]: tensor<f32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The zero point is scaled, and so is no whole number.
func.func @keeps_scaled_zero_point(%a: tensor<4xi8>, %b: tensor<4xi8>, %p: i8, %scale: f32, %init: tensor<f32>) -> tensor<f32> {
  %empty = tensor.empty() : tensor<4xf32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi8>) outs(%empty : tensor<4xf32>) {
  ^bb0(%q: i8, %out: f32):
    %n = arith.sitofp %q : i8 to f32
    %number = arith.sitofp %p : i8 to f32
    %point = arith.mulf %number, %scale : f32
    %d = arith.subf %n, %point : f32
    linalg.yield %d : f32
  } -> tensor<4xf32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%wide, %b : tensor<4xf32>, tensor<4xi8>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @keeps_scaled_zero_point(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[P:[a-z0-9_]+]]: i8, %[[SCALE:[a-z0-9_]+]]: f32, %[[INIT:[a-z0-9_]+]]: tensor<f32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// No integer is the zero point.
func.func @keeps_fractional_zero_point(%a: tensor<4xi8>, %b: tensor<4xi8>, %init: tensor<f32>) -> tensor<f32> {
  %half = arith.constant 0.5 : f32
  %empty = tensor.empty() : tensor<4xf32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xi8>) outs(%empty : tensor<4xf32>) {
  ^bb0(%q: i8, %out: f32):
    %n = arith.sitofp %q : i8 to f32
    %d = arith.subf %n, %half : f32
    linalg.yield %d : f32
  } -> tensor<4xf32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%wide, %b : tensor<4xf32>, tensor<4xi8>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @keeps_fractional_zero_point(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<f32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The zero points differ, so they are not one constant.
func.func @keeps_varied_zero_points(%a: tensor<2xi8>, %b: tensor<2xi8>, %init: tensor<i32>) -> tensor<i32> {
  %points = arith.constant dense<[1, 2]> : tensor<2xi8>
  %empty = tensor.empty() : tensor<2xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %points : tensor<2xi8>, tensor<2xi8>) outs(%empty : tensor<2xi32>) {
  ^bb0(%q: i8, %p: i8, %out: i32):
    %n = arith.extsi %q : i8 to i32
    %point = arith.extsi %p : i8 to i32
    %d = arith.subi %n, %point : i32
    linalg.yield %d : i32
  } -> tensor<2xi32>
  // expected-decline {{a scale or zero point changes along the reduction}}
  %r = linalg.dot ins(%wide, %b : tensor<2xi32>, tensor<2xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_varied_zero_points(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2xi8>, %[[B:[a-z0-9_]+]]: tensor<2xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %{{.+}} : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The dequantization transposes, so the zero points of its columns are those of the product's rows.
func.func @zero_point_for_each_row(%a: tensor<3x2xi8>, %points: tensor<2xi8>, %b: tensor<3xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %empty = tensor.empty() : tensor<2x3xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(k, i) -> (k, i)>, affine_map<(k, i) -> (i)>, affine_map<(k, i) -> (i, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %points : tensor<3x2xi8>, tensor<2xi8>) outs(%empty : tensor<2x3xi32>) {
  ^bb0(%q: i8, %p: i8, %out: i32):
    %n = arith.extsi %q : i8 to i32
    %point = arith.extsi %p : i8 to i32
    %d = arith.subi %n, %point : i32
    linalg.yield %d : i32
  } -> tensor<2x3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(k, i) -> (i, k)>, affine_map<(k, i) -> (k)>, affine_map<(k, i) -> (i)>],
      iterator_types = ["reduction", "parallel"]}
      ins(%wide, %b : tensor<2x3xi32>, tensor<3xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%x: i32, %q: i8, %sum: i32):
    %y = arith.extsi %q : i8 to i32
    %p = arith.muli %x, %y : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
//         CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d0, d1)>
//    CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1) -> (d0)>
//    CHECK-NEXT: #[[$MAP2:.+]] = affine_map<(d0, d1) -> (d1)>
//   CHECK-LABEL: func.func @zero_point_for_each_row(
//    CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<3x2xi8>, %[[POINTS:[a-z0-9_]+]]: tensor<2xi8>,
//    CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<3xi8>, %[[INIT:[a-z0-9_]+]]: tensor<2xi32>) -> tensor<2xi32> {
//    CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP1]], #[[$MAP2]], #[[$MAP2]]],
//    CHECK-SAME:       iterator_types = ["reduction", "parallel"]} ins(%[[A]], %[[B]], %[[POINTS]] : tensor<3x2xi8>,
//    CHECK-SAME:       tensor<3xi8>, tensor<2xi8>) outs(%[[INIT]] : tensor<2xi32>) {
//    CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[IN_2:[a-z0-9_]+]]: i8,
//    CHECK-SAME:       %[[OUT:[a-z0-9_]+]]: i32):
//    CHECK-NEXT:     %[[EXTSI:.+]] = arith.extsi %[[IN_2]] : i8 to i32
//    CHECK-NEXT:     %[[EXTSI_1:.+]] = arith.extsi %[[IN]] : i8 to i32
//    CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[EXTSI_1]], %[[EXTSI]] : i32
//    CHECK-NEXT:     %[[EXTSI_2:.+]] = arith.extsi %[[IN_1]] : i8 to i32
//    CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[SUBI]], %[[EXTSI_2]] : i32
//    CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT]], %[[MULI]] : i32
//    CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//    CHECK-NEXT:   } -> tensor<2xi32>
//    CHECK-NEXT:   return %[[GENERIC]] : tensor<2xi32>
//    CHECK-NEXT: }

// -----
// The elements are padded with the zero point, which stands for 0.
func.func @padded_with_zero_point(%a: tensor<3xi8>, %b: tensor<4xi8>, %p: i8, %init: tensor<i32>) -> tensor<i32> {
  %padding = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<3xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<3xi8>) outs(%empty : tensor<3xi32>) {
  ^bb0(%q: i8, %out: i32):
    %n = arith.extsi %q : i8 to i32
    %point = arith.extsi %p : i8 to i32
    %d = arith.subi %n, %point : i32
    linalg.yield %d : i32
  } -> tensor<3xi32>
  %padded = tensor.pad %wide low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %padding : i32
  } : tensor<3xi32> to tensor<4xi32>
  %r = linalg.dot ins(%padded, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
//         CHECK: #[[$MAP:.+]] = affine_map<(d0) -> (d0)>
//    CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0) -> ()>
//   CHECK-LABEL: func.func @padded_with_zero_point(
//    CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<3xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[P:[a-z0-9_]+]]: i8,
//    CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>) -> tensor<i32> {
//    CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[A]] low[1] high[0] {
//    CHECK-NEXT:   ^bb0(%[[ARG4:.+]]: index):
//    CHECK-NEXT:     tensor.yield %[[P]] : i8
//    CHECK-NEXT:   } : tensor<3xi8> to tensor<4xi8>
//    CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP]], #[[$MAP1]], #[[$MAP1]]],
//    CHECK-SAME:       iterator_types = ["reduction"]} ins(%[[PADDED]], %[[B]], %[[P]] : tensor<4xi8>, tensor<4xi8>, i8)
//    CHECK-SAME:       outs(%[[INIT]] : tensor<i32>) {
//    CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[IN_2:[a-z0-9_]+]]: i8,
//    CHECK-SAME:       %[[OUT:[a-z0-9_]+]]: i32):
//    CHECK-NEXT:     %[[EXTSI:.+]] = arith.extsi %[[IN_2]] : i8 to i32
//    CHECK-NEXT:     %[[EXTSI_1:.+]] = arith.extsi %[[IN]] : i8 to i32
//    CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[EXTSI_1]], %[[EXTSI]] : i32
//    CHECK-NEXT:     %[[EXTSI_2:.+]] = arith.extsi %[[IN_1]] : i8 to i32
//    CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[SUBI]], %[[EXTSI_2]] : i32
//    CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT]], %[[MULI]] : i32
//    CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//    CHECK-NEXT:   } -> tensor<i32>
//    CHECK-NEXT:   return %[[GENERIC]] : tensor<i32>
//    CHECK-NEXT: }

// -----
// The elements are unsigned, and the zero point may be negative.
func.func @keeps_padding_with_signed_zero_point(%a: tensor<3xi8>, %b: tensor<4xi8>, %p: i8, %init: tensor<i32>) -> tensor<i32> {
  %padding = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<3xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<3xi8>) outs(%empty : tensor<3xi32>) {
  ^bb0(%q: i8, %out: i32):
    %n = arith.extui %q : i8 to i32
    %point = arith.extsi %p : i8 to i32
    %d = arith.subi %n, %point : i32
    linalg.yield %d : i32
  } -> tensor<3xi32>
  %padded = tensor.pad %wide low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %padding : i32
  } : tensor<3xi32> to tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%padded, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_padding_with_signed_zero_point(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<3xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[P:[a-z0-9_]+]]: i8, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[GENERIC]] low[1] high[0]
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The zero point plus 1 may not fit in a byte.
func.func @keeps_padding_beside_zero_point(%a: tensor<3xi8>, %b: tensor<4xi8>, %p: i8, %init: tensor<i32>) -> tensor<i32> {
  %padding = arith.constant 1 : i32
  %empty = tensor.empty() : tensor<3xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<3xi8>) outs(%empty : tensor<3xi32>) {
  ^bb0(%q: i8, %out: i32):
    %n = arith.extsi %q : i8 to i32
    %point = arith.extsi %p : i8 to i32
    %d = arith.subi %n, %point : i32
    linalg.yield %d : i32
  } -> tensor<3xi32>
  %padded = tensor.pad %wide low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %padding : i32
  } : tensor<3xi32> to tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%padded, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_padding_beside_zero_point(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<3xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[P:[a-z0-9_]+]]: i8, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[GENERIC]] low[1] high[0]
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The padding stands for the element 127, the largest that there is.
func.func @padded_with_largest_element(%a: tensor<3xi8>, %b: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  %point = arith.constant 7 : i32
  %padding = arith.constant 120 : i32
  %empty = tensor.empty() : tensor<3xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<3xi8>) outs(%empty : tensor<3xi32>) {
  ^bb0(%q: i8, %out: i32):
    %n = arith.extsi %q : i8 to i32
    %d = arith.subi %n, %point : i32
    linalg.yield %d : i32
  } -> tensor<3xi32>
  %padded = tensor.pad %wide low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %padding : i32
  } : tensor<3xi32> to tensor<4xi32>
  %r = linalg.dot ins(%padded, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
//         CHECK: #[[$MAP:.+]] = affine_map<(d0) -> (d0)>
//    CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0) -> ()>
//   CHECK-LABEL: func.func @padded_with_largest_element(
//    CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<3xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>,
//    CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>) -> tensor<i32> {
//    CHECK-NEXT:   %[[C127_I8:.+]] = arith.constant 127 : i8
//    CHECK-NEXT:   %[[C7_I32:.+]] = arith.constant 7 : i32
//    CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[A]] low[1] high[0] {
//    CHECK-NEXT:   ^bb0(%[[ARG3:.+]]: index):
//    CHECK-NEXT:     tensor.yield %[[C127_I8]] : i8
//    CHECK-NEXT:   } : tensor<3xi8> to tensor<4xi8>
//    CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP]], #[[$MAP1]]],
//    CHECK-SAME:       iterator_types = ["reduction"]} ins(%[[PADDED]], %[[B]] : tensor<4xi8>, tensor<4xi8>)
//    CHECK-SAME:       outs(%[[INIT]] : tensor<i32>) {
//    CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[OUT:[a-z0-9_]+]]: i32):
//    CHECK-NEXT:     %[[EXTSI:.+]] = arith.extsi %[[IN]] : i8 to i32
//    CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[EXTSI]], %[[C7_I32]] : i32
//    CHECK-NEXT:     %[[EXTSI_1:.+]] = arith.extsi %[[IN_1]] : i8 to i32
//    CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[SUBI]], %[[EXTSI_1]] : i32
//    CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT]], %[[MULI]] : i32
//    CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//    CHECK-NEXT:   } -> tensor<i32>
//    CHECK-NEXT:   return %[[GENERIC]] : tensor<i32>
//    CHECK-NEXT: }

// -----
// The padding would stand for the element 128.
func.func @keeps_padding_past_largest_element(%a: tensor<3xi8>, %b: tensor<4xi8>, %init: tensor<i32>) -> tensor<i32> {
  %point = arith.constant 7 : i32
  %padding = arith.constant 121 : i32
  %empty = tensor.empty() : tensor<3xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<3xi8>) outs(%empty : tensor<3xi32>) {
  ^bb0(%q: i8, %out: i32):
    %n = arith.extsi %q : i8 to i32
    %d = arith.subi %n, %point : i32
    linalg.yield %d : i32
  } -> tensor<3xi32>
  %padded = tensor.pad %wide low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %padding : i32
  } : tensor<3xi32> to tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%padded, %b : tensor<4xi32>, tensor<4xi8>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_padding_past_largest_element(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<3xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[GENERIC]] low[1] high[0]
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// Which element stands for 1.0 depends on the scale.
func.func @keeps_scaled_padding(%a: tensor<3xi8>, %b: tensor<4xi8>, %scale: f32, %init: tensor<f32>) -> tensor<f32> {
  %padding = arith.constant 1.0 : f32
  %empty = tensor.empty() : tensor<3xf32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<3xi8>) outs(%empty : tensor<3xf32>) {
  ^bb0(%q: i8, %out: f32):
    %n = arith.sitofp %q : i8 to f32
    %scaled = arith.mulf %n, %scale : f32
    linalg.yield %scaled : f32
  } -> tensor<3xf32>
  %padded = tensor.pad %wide low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %padding : f32
  } : tensor<3xf32> to tensor<4xf32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%padded, %b : tensor<4xf32>, tensor<4xi8>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @keeps_scaled_padding(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<3xi8>, %[[B:[a-z0-9_]+]]: tensor<4xi8>, %[[SCALE:[a-z0-9_]+]]: f32, %[[INIT:[a-z0-9_]+]]: tensor<f32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[GENERIC]] low[1] high[0]
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[B]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// One factor is a scalar, which gives the sum no tensor to read.
func.func @keeps_scalar_factor(%a: tensor<4xi8>, %factor: i8, %init: tensor<i32>) -> tensor<i32> {
  %empty = tensor.empty() : tensor<4xi32>
  %wide = linalg.copy ins(%a : tensor<4xi8>) outs(%empty : tensor<4xi32>) -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%wide : tensor<4xi32>) outs(%init : tensor<i32>) {
  ^bb0(%x: i32, %sum: i32):
    %y = arith.extsi %factor : i8 to i32
    %p = arith.muli %x, %y : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_scalar_factor(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<4xi8>, %[[FACTOR:[a-z0-9_]+]]: i8, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// Each position has a zero point of its own, so the largest element may not be the largest number.
func.func @keeps_maximum_with_moving_zero_point(%x: tensor<4xi8>, %points: tensor<4xi8>, %window: tensor<2xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %floats = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x, %points : tensor<4xi8>, tensor<4xi8>) outs(%empty : tensor<4xf32>) {
  ^bb0(%q: i8, %p: i8, %out: f32):
    %n = arith.sitofp %q : i8 to f32
    %point = arith.sitofp %p : i8 to f32
    %d = arith.subf %n, %point : f32
    linalg.yield %d : f32
  } -> tensor<4xf32>
  // expected-decline {{a scale or zero point changes along the reduction}} if =integer
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%floats, %window : tensor<4xf32>, tensor<2xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%a: f32, %unused: f32, %most: f32):
    %m = arith.maximumf %most, %a : f32
    linalg.yield %m : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func.func @keeps_maximum_with_moving_zero_point(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[POINTS:[a-z0-9_]+]]: tensor<4xi8>, %[[WINDOW:[a-z0-9_]+]]: tensor<2xf32>, %[[INIT:[a-z0-9_]+]]: tensor<3xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[POINTS]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[WINDOW]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC_1]]

// -----
// A copy for the user in the branch would not fuse with it.
func.func @keeps_user_in_another_block(%x: tensor<4xi8>, %init: tensor<4xf32>, %c: i1) -> tensor<4xf32> {
  // expected-decline {{a user needs the floats in memory anyway}}
  %floats = linalg.copy ins(%x : tensor<4xi8>) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  %a = linalg.abs ins(%floats : tensor<4xf32>) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.if %c -> (tensor<4xf32>) {
    %b = linalg.negf ins(%floats : tensor<4xf32>) outs(%init : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %b : tensor<4xf32>
  } else {
    scf.yield %a : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func.func @keeps_user_in_another_block(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[INIT:[a-z0-9_]+]]: tensor<4xf32>, %[[C:[a-z0-9_]+]]: i1)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   %[[IF:.+]] = scf.if %[[C]]
//       CHECK:   return %[[IF]]
