// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --fuse-dequantization=quantized-math=integer --canonicalize %s | filecheck %s

// 2^31 - 1 holds 5,242 products of 640 and 640.
func.func @most_terms(%x: i8, %init: tensor<f32>) -> tensor<f32> {
  %c512_f32 = arith.constant 512.0 : f32
  %codes_empty = tensor.empty() : tensor<5242xi8>
  %codes = linalg.fill ins(%x : i8) outs(%codes_empty : tensor<5242xi8>) -> tensor<5242xi8>
  %wide = tensor.empty() : tensor<5242xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%codes : tensor<5242xi8>) outs(%wide : tensor<5242xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    %d = arith.subf %v, %c512_f32 : f32
    linalg.yield %d : f32
  } -> tensor<5242xf32>
  %r = linalg.dot ins(%a, %a : tensor<5242xf32>, tensor<5242xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @most_terms(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: i8, %[[INIT:[a-z0-9_]+]]: tensor<f32>)
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%{{[a-z0-9_]+}}, %{{[a-z0-9_]+}} : tensor<5242xi8>, tensor<5242xi8>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[INIT]] : tensor<i32>, tensor<f32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<f32>)
//       CHECK:   return %[[R]]

// -----
// The distance from the zero point is largest at the top of the range.
func.func @keeps_one_term_more_from_above(%x: tensor<5260xi8>, %wide: tensor<5260xf32>, %init: tensor<f32>) -> tensor<f32> {
  %minus_512_f32 = arith.constant -512.0 : f32
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<5260xi8>) outs(%wide : tensor<5260xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    %d = arith.subf %v, %minus_512_f32 : f32
    linalg.yield %d : f32
  } -> tensor<5260xf32>
  // expected-decline {{the sums could overflow 32 bits}}
  %r = linalg.dot ins(%a, %a : tensor<5260xf32>, tensor<5260xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @keeps_one_term_more_from_above(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<5260xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<5260xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<f32>)
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<5260xi8>) outs(%[[WIDE]]
//  CHECK-SAME:       : tensor<5260xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]] : tensor<5260xf32>,
//  CHECK-SAME:       tensor<5260xf32>) outs(%[[INIT]] : tensor<f32>)
//       CHECK:   return %[[R]]

// -----
// Whatever the dynamic size, the static one is too long unless that is 0.
func.func @keeps_long_static_loop_beside_a_dynamic_one(%x: tensor<?x5243xi8>, %wide: tensor<?x5243xf32>, %init: tensor<f32>)
    -> tensor<f32> {
  %c512_f32 = arith.constant 512.0 : f32
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?x5243xi8>) outs(%wide : tensor<?x5243xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    %d = arith.subf %v, %c512_f32 : f32
    linalg.yield %d : f32
  } -> tensor<?x5243xf32>
  // expected-decline {{the sums could overflow 32 bits}}
  %r = linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>]
      ins(%a, %a : tensor<?x5243xf32>, tensor<?x5243xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @keeps_long_static_loop_beside_a_dynamic_one(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?x5243xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<?x5243xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<f32>)
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<?x5243xi8>) outs(%[[WIDE]]
//  CHECK-SAME:       : tensor<?x5243xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]] : tensor<?x5243xf32>,
//  CHECK-SAME:       tensor<?x5243xf32>) outs(%[[INIT]] : tensor<f32>)
//       CHECK:   return %[[R]]

// -----
// Integers are summed in their own type where 32 bits might overflow, and those of 32 bits wrap as before.
func.func @long_integer_sums(%x: tensor<5243xi8>, %wide: tensor<5243xi32>, %long: tensor<i64>, %short: tensor<i32>)
    -> (tensor<i64>, tensor<i32>) {
  %c512_i32 = arith.constant 512 : i32
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<5243xi8>) outs(%wide : tensor<5243xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    %d = arith.subi %v, %c512_i32 : i32
    linalg.yield %d : i32
  } -> tensor<5243xi32>
  %first = linalg.dot ins(%a, %a : tensor<5243xi32>, tensor<5243xi32>) outs(%long : tensor<i64>) -> tensor<i64>
  %second = linalg.dot ins(%a, %a : tensor<5243xi32>, tensor<5243xi32>) outs(%short : tensor<i32>) -> tensor<i32>
  return %first, %second : tensor<i64>, tensor<i32>
}
// CHECK-LABEL: func.func @long_integer_sums(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<5243xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<5243xi32>,
//  CHECK-SAME:     %[[LONG:[a-z0-9_]+]]: tensor<i64>, %[[SHORT:[a-z0-9_]+]]: tensor<i32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<5243xi8>, tensor<5243xi8>)
//  CHECK-SAME:       outs(%[[LONG]] : tensor<i64>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<5243xi8>, tensor<5243xi8>)
//  CHECK-SAME:       outs(%[[SHORT]] : tensor<i32>)
//       CHECK:   return %[[GENERIC]], %[[GENERIC_1]]

// -----
func.func @most_terms_of_a_wide_integer_sum(%x: tensor<5242xi8>, %wide: tensor<5242xi32>, %long: tensor<i64>) -> tensor<i64> {
  %c512_i32 = arith.constant 512 : i32
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<5242xi8>) outs(%wide : tensor<5242xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    %d = arith.subi %v, %c512_i32 : i32
    linalg.yield %d : i32
  } -> tensor<5242xi32>
  %r = linalg.dot ins(%a, %a : tensor<5242xi32>, tensor<5242xi32>) outs(%long : tensor<i64>) -> tensor<i64>
  return %r : tensor<i64>
}
// CHECK-LABEL: func.func @most_terms_of_a_wide_integer_sum(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<5242xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<5242xi32>,
//  CHECK-SAME:     %[[LONG:[a-z0-9_]+]]: tensor<i64>)
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<5242xi8>, tensor<5242xi8>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[LONG]] : tensor<i32>, tensor<i64>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<i64>)
//       CHECK:   return %[[R]]

// -----
// Sums of 16 bits are the low half of those of 32.
func.func @short_sums_of_any_length(%x: tensor<?xi8>, %wide: tensor<?xi16>, %init: tensor<i16>) -> tensor<i16> {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi8>) outs(%wide : tensor<?xi16>) {
  ^bb0(%q: i8, %out: i16):
    %v = arith.extsi %q : i8 to i16
    linalg.yield %v : i16
  } -> tensor<?xi16>
  %r = linalg.dot ins(%a, %a : tensor<?xi16>, tensor<?xi16>) outs(%init : tensor<i16>) -> tensor<i16>
  return %r : tensor<i16>
}
// CHECK-LABEL: func.func @short_sums_of_any_length(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<?xi16>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i16>)
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[INIT]] : tensor<i32>, tensor<i16>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<i16>)
//       CHECK:   return %[[R]]

// -----
// A loop with no trips makes the sum empty, however long the other is. One trip doesn't.
func.func @empty_and_unit_loops(%x: tensor<0x?xi8>, %y: tensor<1x?xi8>, %none: tensor<0x?xi32>, %one: tensor<1x?xi32>, %init: tensor<i64>)
    -> (tensor<i64>, tensor<i64>) {
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<0x?xi8>) outs(%none : tensor<0x?xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    linalg.yield %v : i32
  } -> tensor<0x?xi32>
  %first = linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>]
      ins(%a, %a : tensor<0x?xi32>, tensor<0x?xi32>) outs(%init : tensor<i64>) -> tensor<i64>
  %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%y : tensor<1x?xi8>) outs(%one : tensor<1x?xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    linalg.yield %v : i32
  } -> tensor<1x?xi32>
  %second = linalg.contract indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>]
      ins(%b, %b : tensor<1x?xi32>, tensor<1x?xi32>) outs(%init : tensor<i64>) -> tensor<i64>
  return %first, %second : tensor<i64>, tensor<i64>
}
// CHECK-LABEL: func.func @empty_and_unit_loops(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<0x?xi8>, %[[Y:[a-z0-9_]+]]: tensor<1x?xi8>,
//  CHECK-SAME:     %[[NONE:[a-z0-9_]+]]: tensor<0x?xi32>, %[[ONE:[a-z0-9_]+]]: tensor<1x?xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<i64>)
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[Y]], %[[Y]] : tensor<1x?xi8>, tensor<1x?xi8>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<i64>)
//       CHECK:   return %[[INIT]], %[[GENERIC]]

// -----
// The scales are applied in the result's type where that is wider than f32.
func.func @scaled_in_f64(%x: tensor<4xi8>, %scale: f64, %wide: tensor<4xf64>, %init: tensor<f64>) -> tensor<f64> {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%wide : tensor<4xf64>) {
  ^bb0(%q: i8, %out: f64):
    %v = arith.sitofp %q : i8 to f64
    %p = arith.mulf %v, %scale : f64
    linalg.yield %p : f64
  } -> tensor<4xf64>
  %r = linalg.dot {tag} ins(%a, %a : tensor<4xf64>, tensor<4xf64>) outs(%init : tensor<f64>) -> tensor<f64>
  return %r : tensor<f64>
}
// CHECK-LABEL: func.func @scaled_in_f64(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[SCALE:[a-z0-9_]+]]: f64,
//  CHECK-SAME:     %[[WIDE:[a-z0-9_]+]]: tensor<4xf64>, %[[INIT:[a-z0-9_]+]]: tensor<f64>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//       CHECK:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<4xi8>, tensor<4xi8>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<i32>) attrs =  {tag} {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %[[IN_1:[a-z0-9_]+]]: i8, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[EXTSI:.+]] = arith.extsi %[[IN]] : i8 to i32
//  CHECK-NEXT:     %[[EXTSI_1:.+]] = arith.extsi %[[IN_1]] : i8 to i32
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[EXTSI]], %[[EXTSI_1]]
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[OUT]], %[[MULI]]
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<i32>
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[SCALE]], %[[INIT]] : tensor<i32>,
//  CHECK-SAME:       f64, tensor<f64>) outs(%{{[a-z0-9_]+}} : tensor<f64>) {
//  CHECK-NEXT:   ^bb0(%[[IN_2:[a-z0-9_]+]]: i32, %[[IN_3:[a-z0-9_]+]]: f64, %[[IN_4:[a-z0-9_]+]]: f64,
//  CHECK-SAME:       %[[OUT_1:[a-z0-9_]+]]: f64):
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[IN_3]], %[[IN_3]]
//  CHECK-NEXT:     %[[SITOFP:.+]] = arith.sitofp %[[IN_2]] : i32 to f64
//  CHECK-NEXT:     %[[MULF_1:.+]] = arith.mulf %[[SITOFP]], %[[MULF]]
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[IN_4]], %[[MULF_1]]
//  CHECK-NEXT:     linalg.yield %[[ADDF]] : f64
//  CHECK-NEXT:   } -> tensor<f64>
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @keeps_infinite_padding_of_one_factor(%x: tensor<3xi8>, %y: tensor<4xi8>, %short: tensor<3xf32>, %wide: tensor<4xf32>, %init: tensor<f32>)
    -> tensor<f32> {
  %minus_inf_f32 = arith.constant 0xFF800000 : f32
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3xi8>) outs(%short : tensor<3xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    linalg.yield %v : f32
  } -> tensor<3xf32>
  %padded = tensor.pad %a low[1] high[0] {
  ^bb0(%i0: index):
    tensor.yield %minus_inf_f32 : f32
  } : tensor<3xf32> to tensor<4xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%y : tensor<4xi8>) outs(%wide : tensor<4xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  // expected-decline {{the padding is infinite}}
  %r = linalg.dot ins(%padded, %b : tensor<4xf32>, tensor<4xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @keeps_infinite_padding_of_one_factor(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi8>, %[[Y:[a-z0-9_]+]]: tensor<4xi8>,
//  CHECK-SAME:     %[[SHORT:[a-z0-9_]+]]: tensor<3xf32>, %[[WIDE:[a-z0-9_]+]]: tensor<4xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<f32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<3xi8>) outs(%[[SHORT]] : tensor<3xf32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[A]] low[1] high[0]
//       CHECK:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[Y]] : tensor<4xi8>) outs(%[[WIDE]]
//  CHECK-SAME:       : tensor<4xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[B]] : tensor<4xf32>,
//  CHECK-SAME:       tensor<4xf32>) outs(%[[INIT]] : tensor<f32>)
//       CHECK:   return %[[R]]

// -----
// In turn: a pool of integers, one that asserts, and one whose body combines nothing.
func.func @unfit_pools(%x: tensor<4xi8>, %ints: tensor<4xi32>, %floats: tensor<4xf32>, %window: tensor<2xf32>, %sums: tensor<3xi32>, %init: tensor<3xf32>, %holds: i1)
    -> (tensor<3xi32>, tensor<3xf32>, tensor<3xf32>) {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%ints : tensor<4xi32>) {
  ^bb0(%q: i8, %out: i32):
    %v = arith.extsi %q : i8 to i32
    linalg.yield %v : i32
  } -> tensor<4xi32>
  // expected-decline {{the op doesn't reduce floats over windows}}
  %first = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %window : tensor<4xi32>, tensor<2xf32>) outs(%sums : tensor<3xi32>) {
  ^bb0(%v: i32, %unused: f32, %sum: i32):
    %s = arith.addi %sum, %v : i32
    linalg.yield %s : i32
  } -> tensor<3xi32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%floats : tensor<4xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  // expected-decline {{the op doesn't reduce floats over windows}}
  %second = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%b, %window : tensor<4xf32>, tensor<2xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%v: f32, %unused: f32, %sum: f32):
    cf.assert %holds, "fails"
    %s = arith.addf %sum, %v : f32
    linalg.yield %s : f32
  } -> tensor<3xf32>
  // expected-decline {{the terms don't come from a tensor of 8-bit integers}}
  %third = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%b, %window : tensor<4xf32>, tensor<2xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%v: f32, %unused: f32, %sum: f32):
    linalg.yield %v : f32
  } -> tensor<3xf32>
  return %first, %second, %third : tensor<3xi32>, tensor<3xf32>, tensor<3xf32>
}
// CHECK-LABEL: func.func @unfit_pools(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[INTS:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[FLOATS:[a-z0-9_]+]]: tensor<4xf32>, %[[WINDOW:[a-z0-9_]+]]: tensor<2xf32>,
//  CHECK-SAME:     %[[SUMS:[a-z0-9_]+]]: tensor<3xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3xf32>,
//  CHECK-SAME:     %[[HOLDS:[a-z0-9_]+]]: i1)
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi8>) outs(%[[INTS]] : tensor<4xi32>)
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[WINDOW]] : tensor<4xi32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[SUMS]] : tensor<3xi32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi8>) outs(%[[FLOATS]]
//  CHECK-SAME:       : tensor<4xf32>)
//       CHECK:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi8>) outs(%[[FLOATS]]
//  CHECK-SAME:       : tensor<4xf32>)
//       CHECK:   %[[GENERIC_4:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_3]], %[[WINDOW]] : tensor<4xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[INIT]] : tensor<3xf32>)
//       CHECK:   %[[GENERIC_5:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_2]], %[[WINDOW]] : tensor<4xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[INIT]] : tensor<3xf32>)
//       CHECK:   return %[[GENERIC_1]], %[[GENERIC_4]], %[[GENERIC_5]]

// -----
func.func @keeps_pool_with_a_reduction_in_its_result(%x: tensor<4xi8>, %floats: tensor<4xf32>, %window: tensor<2xf32>, %init: tensor<3x2xf32>)
    -> tensor<3x2xf32> {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%floats : tensor<4xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    linalg.yield %v : f32
  } -> tensor<4xf32>
  // expected-decline {{the terms don't come from a tensor of 8-bit integers}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i, k)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %window : tensor<4xf32>, tensor<2xf32>) outs(%init : tensor<3x2xf32>) {
  ^bb0(%v: f32, %unused: f32, %sum: f32):
    %s = arith.addf %sum, %v : f32
    linalg.yield %s : f32
  } -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: func.func @keeps_pool_with_a_reduction_in_its_result(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[FLOATS:[a-z0-9_]+]]: tensor<4xf32>,
//  CHECK-SAME:     %[[WINDOW:[a-z0-9_]+]]: tensor<2xf32>, %[[INIT:[a-z0-9_]+]]: tensor<3x2xf32>)
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi8>) outs(%[[FLOATS]]
//  CHECK-SAME:       : tensor<4xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[WINDOW]] : tensor<4xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[INIT]] : tensor<3x2xf32>)
//       CHECK:   return %[[R]]

// -----
// In turn: a scale of zero, an infinite one, and one that is not known.
func.func @keeps_maxima_with_unfit_scales(%x: tensor<4xi8>, %floats: tensor<4xf32>, %window: tensor<2xf32>, %init: tensor<3xf32>, %scale: f32)
    -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %c0_f32 = arith.constant 0.0 : f32
  %inf_f32 = arith.constant 0x7F800000 : f32
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%floats : tensor<4xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    %p = arith.mulf %v, %c0_f32 : f32
    linalg.yield %p : f32
  } -> tensor<4xf32>
  // expected-decline {{the scale is not known to be positive}}
  %first = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %window : tensor<4xf32>, tensor<2xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%v: f32, %unused: f32, %most: f32):
    %m = arith.maximumf %most, %v : f32
    linalg.yield %m : f32
  } -> tensor<3xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%floats : tensor<4xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    %p = arith.mulf %v, %inf_f32 : f32
    linalg.yield %p : f32
  } -> tensor<4xf32>
  // expected-decline {{the scale is not known to be positive}}
  %second = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%b, %window : tensor<4xf32>, tensor<2xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%v: f32, %unused: f32, %most: f32):
    %m = arith.maximumf %most, %v : f32
    linalg.yield %m : f32
  } -> tensor<3xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi8>) outs(%floats : tensor<4xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    %p = arith.mulf %v, %scale : f32
    linalg.yield %p : f32
  } -> tensor<4xf32>
  // expected-decline {{the scale is not known to be positive}}
  %third = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%c, %window : tensor<4xf32>, tensor<2xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%v: f32, %unused: f32, %most: f32):
    %m = arith.maximumf %most, %v : f32
    linalg.yield %m : f32
  } -> tensor<3xf32>
  return %first, %second, %third : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}
// CHECK-LABEL: func.func @keeps_maxima_with_unfit_scales(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi8>, %[[FLOATS:[a-z0-9_]+]]: tensor<4xf32>,
//  CHECK-SAME:     %[[WINDOW:[a-z0-9_]+]]: tensor<2xf32>, %[[INIT:[a-z0-9_]+]]: tensor<3xf32>,
//  CHECK-SAME:     %[[SCALE:[a-z0-9_]+]]: f32)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 0x7F800000 : f32
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi8>) outs(%[[FLOATS]]
//  CHECK-SAME:       : tensor<4xf32>)
//       CHECK:   %[[FIRST:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[WINDOW]] : tensor<4xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[INIT]] : tensor<3xf32>)
//       CHECK:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi8>) outs(%[[FLOATS]]
//  CHECK-SAME:       : tensor<4xf32>)
//       CHECK:   %[[SECOND:.+]] = linalg.generic {{.+}} ins(%[[B]], %[[WINDOW]] : tensor<4xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[INIT]] : tensor<3xf32>)
//       CHECK:   %[[C:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi8>) outs(%[[FLOATS]]
//  CHECK-SAME:       : tensor<4xf32>)
//       CHECK:   %[[THIRD:.+]] = linalg.generic {{.+}} ins(%[[C]], %[[WINDOW]] : tensor<4xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[INIT]] : tensor<3xf32>)
//       CHECK:   return %[[FIRST]], %[[SECOND]], %[[THIRD]]

// -----
// A result in f64 is summed in f64 where the length needs that, and still scaled afterwards.
func.func @dynamic_length_in_f64(%x: tensor<?xi8>, %scale: f64, %wide: tensor<?xf64>, %init: tensor<f64>) -> tensor<f64> {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi8>) outs(%wide : tensor<?xf64>) {
  ^bb0(%q: i8, %out: f64):
    %v = arith.sitofp %q : i8 to f64
    %p = arith.mulf %v, %scale : f64
    linalg.yield %p : f64
  } -> tensor<?xf64>
  %r = linalg.dot ins(%a, %a : tensor<?xf64>, tensor<?xf64>) outs(%init : tensor<f64>) -> tensor<f64>
  return %r : tensor<f64>
}
// CHECK-LABEL: func.func @dynamic_length_in_f64(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?xi8>, %[[SCALE:[a-z0-9_]+]]: f64,
//  CHECK-SAME:     %[[WIDE:[a-z0-9_]+]]: tensor<?xf64>, %[[INIT:[a-z0-9_]+]]: tensor<f64>)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C131071:.+]] = arith.constant 131071 : index
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f64
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[WIDE]], %[[C0]]
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi sle, %[[DIM]], %[[C131071]]
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[CMPI]] -> (tensor<f64>) {
//       CHECK:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:     %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[SCALE]], %[[INIT]] : tensor<i32>,
//  CHECK-SAME:         f64, tensor<f64>) outs(%{{[a-z0-9_]+}} : tensor<f64>)
//       CHECK:     scf.yield %[[GENERIC_1]] : tensor<f64>
//  CHECK-NEXT:   } else {
//       CHECK:     %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<f64>)
//       CHECK:     %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_2]], %[[SCALE]], %[[INIT]]
//  CHECK-SAME:         : tensor<f64>, f64, tensor<f64>) outs(%{{[a-z0-9_]+}} : tensor<f64>)
//       CHECK:     scf.yield %[[GENERIC_3]] : tensor<f64>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]]
