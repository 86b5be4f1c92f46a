// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops=keep-fills --fuse-dequantization=quantized-math=integer --canonicalize %s | filecheck %s

// The trace takes 16 steps: one to the producer, and 15 in its body.
func.func @longest_trace(%x: tensor<4xi8>, %wide: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %c1_i32 = arith.constant 1 : i32
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%wide : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v0 = arith.extsi %q : i8 to i32
    %v1 = arith.subi %v0, %c1_i32 : i32
    %v2 = arith.subi %v1, %c1_i32 : i32
    %v3 = arith.subi %v2, %c1_i32 : i32
    %v4 = arith.subi %v3, %c1_i32 : i32
    %v5 = arith.subi %v4, %c1_i32 : i32
    %v6 = arith.subi %v5, %c1_i32 : i32
    %v7 = arith.subi %v6, %c1_i32 : i32
    %v8 = arith.subi %v7, %c1_i32 : i32
    %v9 = arith.subi %v8, %c1_i32 : i32
    %v10 = arith.subi %v9, %c1_i32 : i32
    %v11 = arith.subi %v10, %c1_i32 : i32
    %v12 = arith.subi %v11, %c1_i32 : i32
    %v13 = arith.subi %v12, %c1_i32 : i32
    %v14 = arith.subi %v13, %c1_i32 : i32
    linalg.yield %v14 : i32
  } -> tensor<4xi32>
  %r = linalg.dot ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @longest_trace(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[GENERIC]]

// -----
func.func @keeps_longer_trace(%x: tensor<4xi8>, %wide: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %c1_i32 = arith.constant 1 : i32
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%wide : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v0 = arith.extsi %q : i8 to i32
    %v1 = arith.subi %v0, %c1_i32 : i32
    %v2 = arith.subi %v1, %c1_i32 : i32
    %v3 = arith.subi %v2, %c1_i32 : i32
    %v4 = arith.subi %v3, %c1_i32 : i32
    %v5 = arith.subi %v4, %c1_i32 : i32
    %v6 = arith.subi %v5, %c1_i32 : i32
    %v7 = arith.subi %v6, %c1_i32 : i32
    %v8 = arith.subi %v7, %c1_i32 : i32
    %v9 = arith.subi %v8, %c1_i32 : i32
    %v10 = arith.subi %v9, %c1_i32 : i32
    %v11 = arith.subi %v10, %c1_i32 : i32
    %v12 = arith.subi %v11, %c1_i32 : i32
    %v13 = arith.subi %v12, %c1_i32 : i32
    %v14 = arith.subi %v13, %c1_i32 : i32
    %v15 = arith.subi %v14, %c1_i32 : i32
    linalg.yield %v15 : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_longer_trace(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi8>) outs(%[[WIDE]] : tensor<4xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]] : tensor<4xi32>,
//  CHECK-SAME:       tensor<4xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[R]]

// -----
// An 8-bit float is no integer.
func.func @keeps_narrow_floats(%x: tensor<4xf8E5M2>, %wide: tensor<4xf32>, %init: tensor<f32>) -> tensor<f32> {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf8E5M2>) outs(%wide : tensor<4xf32>) {
  ^bb0(%q: f8E5M2, %out: f32):
    %v = arith.extf %q : f8E5M2 to f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @keeps_narrow_floats(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xf8E5M2>, %[[WIDE:[a-z0-9_]+]]: tensor<4xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<f32>)
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xf8E5M2>) outs(%[[WIDE]]
//  CHECK-SAME:       : tensor<4xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]] : tensor<4xf32>,
//  CHECK-SAME:       tensor<4xf32>) outs(%[[INIT]] : tensor<f32>)
//       CHECK:   return %[[R]]

// -----
// A product by the top bit flips nothing, and neither does a flip of what can't be traced.
func.func @keeps_other_narrow_ops(%x: tensor<4xi8>, %wide: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %minus_128_i8 = arith.constant -128 : i8
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%wide : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %p = arith.muli %q, %minus_128_i8 : i8
    %v = arith.extsi %p : i8 to i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %first = linalg.dot ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%wide : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %p = arith.muli %q, %q : i8
    %flipped = arith.xori %p, %minus_128_i8 : i8
    %v = arith.extsi %flipped : i8 to i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%b, %b : tensor<4xi32>, tensor<4xi32>) outs(%first : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_other_narrow_ops(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[C_128_I8:.+]] = arith.constant -128 : i8
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi8>) outs(%[[WIDE]] : tensor<4xi32>)
//       CHECK:   %[[FIRST:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]] : tensor<4xi32>,
//  CHECK-SAME:       tensor<4xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi8>) outs(%[[WIDE]]
//  CHECK-SAME:       : tensor<4xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[B]], %[[B]] : tensor<4xi32>,
//  CHECK-SAME:       tensor<4xi32>) outs(%[[FIRST]] : tensor<i32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_wide_argument_read_as_unsigned(%x: tensor<4xi16>, %wide: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi16>) outs(%wide : tensor<4xi32>) {
  ^bb0(%q: i16, %out: i32):
    %v = arith.extui %q : i16 to i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.dot ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @keeps_wide_argument_read_as_unsigned(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi16>, %[[WIDE:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi16>) outs(%[[WIDE]] : tensor<4xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]] : tensor<4xi32>,
//  CHECK-SAME:       tensor<4xi32>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[R]]

// -----
// A difference of bytes fits in 16 bits.
func.func @difference_in_16_bits(%x: tensor<4xi8>, %wide: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %c100_i16 = arith.constant 100 : i16
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%wide : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %short = arith.extsi %q : i8 to i16
    %d = arith.subi %short, %c100_i16 : i16
    %v = arith.extsi %d : i16 to i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  %r = linalg.dot ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @difference_in_16_bits(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[GENERIC]]

// -----
// The producer writes only the diagonal, so its init shows elsewhere.
func.func @keeps_producer_of_a_diagonal(%x: tensor<2xi8>, %wide: tensor<2x2xi32>, %init: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi8>) outs(%wide : tensor<2x2xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    linalg.yield %v : i32
  } -> tensor<2x2xi32>
  // expected-decline {{a factor doesn't come from a tensor of 8-bit integers}}
  %r = linalg.matmul ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>) outs(%init : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @keeps_producer_of_a_diagonal(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<2x2xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2x2xi32>)
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2xi8>) outs(%[[WIDE]]
//  CHECK-SAME:       : tensor<2x2xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]] : tensor<2x2xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[INIT]] : tensor<2x2xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @row_at_a_constant_index(%x: tensor<3x4xi8>, %wide: tensor<4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (2, i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3x4xi8>) outs(%wide : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  %r = linalg.dot ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @row_at_a_constant_index(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x4xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (2, d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (2, d0)>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%[[X]], %[[X]]
//  CHECK-SAME:       : tensor<3x4xi8>, tensor<3x4xi8>) outs(%[[INIT]] : tensor<i32>)
//       CHECK:   return %[[GENERIC]]

// -----
func.func @scale_on_the_left(%x: tensor<4xi8>, %scale: f32, %wide: tensor<4xf32>, %init: tensor<f32>) -> tensor<f32> {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%wide : tensor<4xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    %p = arith.mulf %scale, %v : f32
    linalg.yield %p : f32
  } -> tensor<4xf32>
  %r = linalg.dot ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @scale_on_the_left(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[SCALE:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[WIDE:[a-z0-9_]+]]: tensor<4xf32>, %[[INIT:[a-z0-9_]+]]: tensor<f32>)
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[SCALE]], %[[INIT]] : tensor<i32>,
//  CHECK-SAME:       f32, tensor<f32>) outs(%{{[a-z0-9_]+}} : tensor<f32>)
//       CHECK:   return %[[R]]
