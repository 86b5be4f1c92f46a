// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills --fuse-dequantization=quantized-math=integer --canonicalize %s | filecheck %s

// In turn: two results, a diagonal, and an assertion.
func.func @keeps_other_shared_producers(%x: tensor<2xi8>, %floats: tensor<2xf32>, %square: tensor<2x2xf32>, %holds: i1)
    -> (tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) {
  // expected-decline {{the op is not an elementwise one with several users}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xi8>) outs(%floats, %floats : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%q: i8, %out: f32, %out2: f32):
    %v = arith.sitofp %q : i8 to f32
    linalg.yield %v, %v : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  %sum = linalg.add ins(%a, %b : tensor<2xf32>, tensor<2xf32>) outs(%floats : tensor<2xf32>) -> tensor<2xf32>
  %product = linalg.mul ins(%a, %b : tensor<2xf32>, tensor<2xf32>) outs(%floats : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{the op is not an elementwise one with several users}}
  %c = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi8>) outs(%square : tensor<2x2xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    linalg.yield %v : f32
  } -> tensor<2x2xf32>
  %twice = linalg.add ins(%c, %c : tensor<2x2xf32>, tensor<2x2xf32>) outs(%square : tensor<2x2xf32>) -> tensor<2x2xf32>
  %squares = linalg.mul ins(%c, %c : tensor<2x2xf32>, tensor<2x2xf32>) outs(%square : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{the op is not an elementwise one with several users}}
  %d = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi8>) outs(%floats : tensor<2xf32>) {
  ^bb0(%q: i8, %out: f32):
    cf.assert %holds, "fails"
    %v = arith.sitofp %q : i8 to f32
    linalg.yield %v : f32
  } -> tensor<2xf32>
  %low = linalg.min ins(%d, %sum : tensor<2xf32>, tensor<2xf32>) outs(%floats : tensor<2xf32>) -> tensor<2xf32>
  %high = linalg.max ins(%d, %product : tensor<2xf32>, tensor<2xf32>) outs(%floats : tensor<2xf32>) -> tensor<2xf32>
  return %low, %high, %twice, %squares : tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func.func @keeps_other_shared_producers(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi8>, %[[FLOATS:[a-z0-9_]+]]: tensor<2xf32>,
//  CHECK-SAME:     %[[SQUARE:[a-z0-9_]+]]: tensor<2x2xf32>, %[[HOLDS:[a-z0-9_]+]]: i1)
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<2xi8>) outs(%[[FLOATS]], %[[FLOATS]]
//  CHECK-SAME:       : tensor<2xf32>, tensor<2xf32>)
//       CHECK:   %[[SUM:.+]] = linalg.generic {{.+}} ins(%[[A]]#0, %[[A]]#1 : tensor<2xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[FLOATS]] : tensor<2xf32>)
//       CHECK:   %[[PRODUCT:.+]] = linalg.generic {{.+}} ins(%[[A]]#0, %[[A]]#1 : tensor<2xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[FLOATS]] : tensor<2xf32>)
//       CHECK:   %[[C:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2xi8>) outs(%[[SQUARE]]
//  CHECK-SAME:       : tensor<2x2xf32>)
//       CHECK:   %[[TWICE:.+]] = linalg.generic {{.+}} ins(%[[C]], %[[C]] : tensor<2x2xf32>,
//  CHECK-SAME:       tensor<2x2xf32>) outs(%[[SQUARE]] : tensor<2x2xf32>)
//       CHECK:   %[[SQUARES:.+]] = linalg.generic {{.+}} ins(%[[C]], %[[C]] : tensor<2x2xf32>,
//  CHECK-SAME:       tensor<2x2xf32>) outs(%[[SQUARE]] : tensor<2x2xf32>)
//       CHECK:   %[[D:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2xi8>) outs(%[[FLOATS]]
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   %[[LOW:.+]] = linalg.generic {{.+}} ins(%[[D]], %[[SUM]] : tensor<2xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[FLOATS]] : tensor<2xf32>)
//       CHECK:   %[[HIGH:.+]] = linalg.generic {{.+}} ins(%[[D]], %[[PRODUCT]] : tensor<2xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[FLOATS]] : tensor<2xf32>)
//       CHECK:   return %[[LOW]], %[[HIGH]], %[[TWICE]], %[[SQUARES]]

// -----
// The op scales floats that another one has made, so copying it would not keep those out of memory.
func.func @keeps_second_step_of_a_dequantization(%x: tensor<2xi8>, %floats: tensor<2xf32>, %scale: f32)
    -> (tensor<2xf32>, tensor<2xf32>) {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi8>) outs(%floats : tensor<2xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    linalg.yield %v : f32
  } -> tensor<2xf32>
  // expected-decline {{the op is not a dequantization}}
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2xf32>) outs(%floats : tensor<2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %p = arith.mulf %v, %scale : f32
    linalg.yield %p : f32
  } -> tensor<2xf32>
  %sum = linalg.add ins(%b, %b : tensor<2xf32>, tensor<2xf32>) outs(%floats : tensor<2xf32>) -> tensor<2xf32>
  %product = linalg.mul ins(%b, %b : tensor<2xf32>, tensor<2xf32>) outs(%floats : tensor<2xf32>) -> tensor<2xf32>
  return %sum, %product : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func.func @keeps_second_step_of_a_dequantization(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi8>, %[[FLOATS:[a-z0-9_]+]]: tensor<2xf32>,
//  CHECK-SAME:     %[[SCALE:[a-z0-9_]+]]: f32)
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2xi8>) outs(%[[FLOATS]]
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[A]] : tensor<2xf32>) outs(%[[FLOATS]]
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   %[[SUM:.+]] = linalg.generic {{.+}} ins(%[[B]], %[[B]] : tensor<2xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[FLOATS]] : tensor<2xf32>)
//       CHECK:   %[[PRODUCT:.+]] = linalg.generic {{.+}} ins(%[[B]], %[[B]] : tensor<2xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[FLOATS]] : tensor<2xf32>)
//       CHECK:   return %[[SUM]], %[[PRODUCT]]

// -----
// Each branch takes the ops after it, down to the quantized tensor. The bias is defined after the product.
func.func @epilogue_in_both_branches(%x: tensor<?xi8>, %wide: tensor<?xf32>, %init: tensor<f32>, %ints: tensor<i32>, %bytes: tensor<i8>, %small: tensor<f8E5M2>)
    -> tensor<i8> {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi8>) outs(%wide : tensor<?xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    linalg.yield %v : f32
  } -> tensor<?xf32>
  %sums = linalg.dot ins(%a, %a : tensor<?xf32>, tensor<?xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  %bias = linalg.mul ins(%init, %init : tensor<f32>, tensor<f32>) outs(%init : tensor<f32>) -> tensor<f32>
  %biased = linalg.add ins(%sums, %bias : tensor<f32>, tensor<f32>) outs(%init : tensor<f32>) -> tensor<f32>
  %rough = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%biased : tensor<f32>) outs(%small : tensor<f8E5M2>) {
  ^bb0(%v: f32, %out: f8E5M2):
    %t = arith.truncf %v : f32 to f8E5M2
    linalg.yield %t : f8E5M2
  } -> tensor<f8E5M2>
  %bits = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%rough : tensor<f8E5M2>) outs(%ints : tensor<i32>) {
  ^bb0(%v: f8E5M2, %out: i32):
    %b = arith.bitcast %v : f8E5M2 to i8
    %w = arith.extsi %b : i8 to i32
    linalg.yield %w : i32
  } -> tensor<i32>
  %codes = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%bits : tensor<i32>) outs(%bytes : tensor<i8>) {
  ^bb0(%v: i32, %out: i8):
    %t = arith.trunci %v : i32 to i8
    linalg.yield %t : i8
  } -> tensor<i8>
  %r = linalg.mul ins(%codes, %codes : tensor<i8>, tensor<i8>) outs(%bytes : tensor<i8>) -> tensor<i8>
  return %r : tensor<i8>
}
// CHECK-LABEL: func.func @epilogue_in_both_branches(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<?xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<f32>, %[[INTS:[a-z0-9_]+]]: tensor<i32>,
//  CHECK-SAME:     %[[BYTES:[a-z0-9_]+]]: tensor<i8>, %[[SMALL:[a-z0-9_]+]]: tensor<f8E5M2>)
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[WIDE]], %{{[a-z0-9_]+}}
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi sle, %[[DIM]], %{{[a-z0-9_]+}}
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[INIT]], %[[INIT]] : tensor<f32>, tensor<f32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<f32>)
//       CHECK:   %[[IF:.+]] = scf.if %[[CMPI]] -> (tensor<i8>) {
//       CHECK:     %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:     %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_1]], %[[INIT]] : tensor<i32>,
//  CHECK-SAME:         tensor<f32>) outs(%{{[a-z0-9_]+}} : tensor<f32>)
//       CHECK:     %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_2]], %[[GENERIC]] : tensor<f32>,
//  CHECK-SAME:         tensor<f32>) outs(%[[INIT]] : tensor<f32>)
//       CHECK:     %[[GENERIC_4:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_3]] : tensor<f32>) outs(%[[SMALL]]
//  CHECK-SAME:         : tensor<f8E5M2>)
//       CHECK:     %[[GENERIC_5:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_4]] : tensor<f8E5M2>) outs(%[[INTS]]
//  CHECK-SAME:         : tensor<i32>)
//       CHECK:     %[[GENERIC_6:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_5]] : tensor<i32>) outs(%[[BYTES]]
//  CHECK-SAME:         : tensor<i8>)
//       CHECK:     scf.yield %[[GENERIC_6]] : tensor<i8>
//  CHECK-NEXT:   } else {
//       CHECK:     %[[GENERIC_7:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<f64>)
//       CHECK:     %[[GENERIC_8:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_7]], %[[INIT]] : tensor<f64>,
//  CHECK-SAME:         tensor<f32>) outs(%{{[a-z0-9_]+}} : tensor<f32>)
//       CHECK:     %[[GENERIC_9:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_8]], %[[GENERIC]] : tensor<f32>,
//  CHECK-SAME:         tensor<f32>) outs(%[[INIT]] : tensor<f32>)
//       CHECK:     %[[GENERIC_10:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_9]] : tensor<f32>) outs(%[[SMALL]]
//  CHECK-SAME:         : tensor<f8E5M2>)
//       CHECK:     %[[GENERIC_11:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_10]] : tensor<f8E5M2>) outs(%[[INTS]]
//  CHECK-SAME:         : tensor<i32>)
//       CHECK:     %[[GENERIC_12:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_11]] : tensor<i32>) outs(%[[BYTES]]
//  CHECK-SAME:         : tensor<i8>)
//       CHECK:     scf.yield %[[GENERIC_12]] : tensor<i8>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[GENERIC_13:.+]] = linalg.generic {{.+}} ins(%[[IF]], %[[IF]] : tensor<i8>, tensor<i8>)
//  CHECK-SAME:       outs(%[[BYTES]] : tensor<i8>)
//       CHECK:   return %[[GENERIC_13]]

// -----
// In turn, users that are no generic, and that reduce.
func.func @users_that_stay_outside(%x: tensor<?xi8>, %wide: tensor<?xf32>, %init: tensor<f32>, %total: tensor<f32>, %terms: tensor<2xf32>)
    -> (f32, tensor<f32>) {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi8>) outs(%wide : tensor<?xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    linalg.yield %v : f32
  } -> tensor<?xf32>
  %first = linalg.dot ins(%a, %a : tensor<?xf32>, tensor<?xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  %element = tensor.extract %first[] : tensor<f32>
  %second = linalg.dot ins(%a, %a : tensor<?xf32>, tensor<?xf32>) outs(%total : tensor<f32>) -> tensor<f32>
  %sum = linalg.reduce { arith.addf } ins(%terms : tensor<2xf32>) outs(%second : tensor<f32>) dimensions = [0]
  return %element, %sum : f32, tensor<f32>
}
// CHECK-LABEL: func.func @users_that_stay_outside(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<?xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<f32>, %[[TOTAL:[a-z0-9_]+]]: tensor<f32>,
//  CHECK-SAME:     %[[TERMS:[a-z0-9_]+]]: tensor<2xf32>)
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[WIDE]], %{{[a-z0-9_]+}}
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi sle, %[[DIM]], %{{[a-z0-9_]+}}
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[CMPI]] -> (tensor<f32>) {
//       CHECK:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:     %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[INIT]] : tensor<i32>, tensor<f32>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<f32>)
//       CHECK:     scf.yield %[[GENERIC_1]] : tensor<f32>
//  CHECK-NEXT:   } else {
//       CHECK:     %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<f64>)
//       CHECK:     %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_2]], %[[INIT]] : tensor<f64>,
//  CHECK-SAME:         tensor<f32>) outs(%{{[a-z0-9_]+}} : tensor<f32>)
//       CHECK:     scf.yield %[[GENERIC_3]] : tensor<f32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[IF]][]
//  CHECK-NEXT:   %[[DIM_1:.+]] = tensor.dim %[[WIDE]], %{{[a-z0-9_]+}}
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi sle, %[[DIM_1]], %{{[a-z0-9_]+}}
//  CHECK-NEXT:   %[[IF_1:.+]] = scf.if %[[CMPI_1]] -> (tensor<f32>) {
//       CHECK:     %[[GENERIC_4:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:     %[[GENERIC_5:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_4]], %[[TOTAL]] : tensor<i32>,
//  CHECK-SAME:         tensor<f32>) outs(%{{[a-z0-9_]+}} : tensor<f32>)
//       CHECK:     scf.yield %[[GENERIC_5]] : tensor<f32>
//  CHECK-NEXT:   } else {
//       CHECK:     %[[GENERIC_6:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<f64>)
//       CHECK:     %[[GENERIC_7:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_6]], %[[TOTAL]] : tensor<f64>,
//  CHECK-SAME:         tensor<f32>) outs(%{{[a-z0-9_]+}} : tensor<f32>)
//       CHECK:     scf.yield %[[GENERIC_7]] : tensor<f32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[GENERIC_8:.+]] = linalg.generic {{.+}} ins(%[[TERMS]] : tensor<2xf32>) outs(%[[IF_1]]
//  CHECK-SAME:       : tensor<f32>)
//       CHECK:   return %[[EXTRACTED]], %[[GENERIC_8]]

// -----
func.func @asserting_user_stays_outside(%x: tensor<?xi8>, %wide: tensor<?xf32>, %init: tensor<f32>, %holds: i1) -> tensor<f32> {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi8>) outs(%wide : tensor<?xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    linalg.yield %v : f32
  } -> tensor<?xf32>
  %sums = linalg.dot ins(%a, %a : tensor<?xf32>, tensor<?xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  %r = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
      ins(%sums : tensor<f32>) outs(%init : tensor<f32>) {
  ^bb0(%v: f32, %out: f32):
    cf.assert %holds, "fails"
    %n = arith.negf %v : f32
    linalg.yield %n : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @asserting_user_stays_outside(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<?xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<f32>, %[[HOLDS:[a-z0-9_]+]]: i1)
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[WIDE]], %{{[a-z0-9_]+}}
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi sle, %[[DIM]], %{{[a-z0-9_]+}}
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[CMPI]] -> (tensor<f32>) {
//       CHECK:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:     %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[INIT]] : tensor<i32>, tensor<f32>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<f32>)
//       CHECK:     scf.yield %[[GENERIC_1]] : tensor<f32>
//  CHECK-NEXT:   } else {
//       CHECK:     %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<f64>)
//       CHECK:     %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_2]], %[[INIT]] : tensor<f64>,
//  CHECK-SAME:         tensor<f32>) outs(%{{[a-z0-9_]+}} : tensor<f32>)
//       CHECK:     scf.yield %[[GENERIC_3]] : tensor<f32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[GENERIC_4:.+]] = linalg.generic {{.+}} ins(%[[IF]] : tensor<f32>) outs(%[[INIT]] : tensor<f32>)
//       CHECK:   return %[[GENERIC_4]]

// -----
func.func @user_with_two_results_stays_outside(%x: tensor<?xi8>, %wide: tensor<?xf32>, %init: tensor<f32>)
    -> (tensor<f32>, tensor<f32>) {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi8>) outs(%wide : tensor<?xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    linalg.yield %v : f32
  } -> tensor<?xf32>
  %sums = linalg.dot ins(%a, %a : tensor<?xf32>, tensor<?xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  %r, %s = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>, affine_map<() -> ()>],
      iterator_types = []}
      ins(%sums : tensor<f32>) outs(%init, %init : tensor<f32>, tensor<f32>) {
  ^bb0(%v: f32, %out: f32, %out2: f32):
    %n = arith.negf %v : f32
    %m = math.absf %v : f32
    linalg.yield %n, %m : f32, f32
  } -> (tensor<f32>, tensor<f32>)
  return %r, %s : tensor<f32>, tensor<f32>
}
// CHECK-LABEL: func.func @user_with_two_results_stays_outside(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<?xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<f32>)
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[WIDE]], %{{[a-z0-9_]+}}
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi sle, %[[DIM]], %{{[a-z0-9_]+}}
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[CMPI]] -> (tensor<f32>) {
//       CHECK:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:     %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[INIT]] : tensor<i32>, tensor<f32>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<f32>)
//       CHECK:     scf.yield %[[GENERIC_1]] : tensor<f32>
//  CHECK-NEXT:   } else {
//       CHECK:     %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<f64>)
//       CHECK:     %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_2]], %[[INIT]] : tensor<f64>,
//  CHECK-SAME:         tensor<f32>) outs(%{{[a-z0-9_]+}} : tensor<f32>)
//       CHECK:     scf.yield %[[GENERIC_3]] : tensor<f32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[GENERIC_4:.+]]:2 = linalg.generic {{.+}} ins(%[[IF]] : tensor<f32>) outs(%[[INIT]], %[[INIT]]
//  CHECK-SAME:       : tensor<f32>, tensor<f32>)
//       CHECK:   return %[[GENERIC_4]]#0, %[[GENERIC_4]]#1

// -----
func.func @user_in_a_branch_stays_there(%x: tensor<?xi8>, %wide: tensor<?xf32>, %init: tensor<f32>, %taken: i1) -> tensor<f32> {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi8>) outs(%wide : tensor<?xf32>) {
  ^bb0(%q: i8, %out: f32):
    %v = arith.sitofp %q : i8 to f32
    linalg.yield %v : f32
  } -> tensor<?xf32>
  %sums = linalg.dot ins(%a, %a : tensor<?xf32>, tensor<?xf32>) outs(%init : tensor<f32>) -> tensor<f32>
  %r = scf.if %taken -> tensor<f32> {
    %negated = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []}
        ins(%sums : tensor<f32>) outs(%init : tensor<f32>) {
    ^bb0(%v: f32, %out: f32):
      %n = arith.negf %v : f32
      linalg.yield %n : f32
    } -> tensor<f32>
    scf.yield %negated : tensor<f32>
  } else {
    scf.yield %init : tensor<f32>
  }
  return %r : tensor<f32>
}
// CHECK-LABEL: func.func @user_in_a_branch_stays_there(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?xi8>, %[[WIDE:[a-z0-9_]+]]: tensor<?xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<f32>, %[[TAKEN:[a-z0-9_]+]]: i1)
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[WIDE]], %{{[a-z0-9_]+}}
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi sle, %[[DIM]], %{{[a-z0-9_]+}}
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[CMPI]] -> (tensor<f32>) {
//       CHECK:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<i32>)
//       CHECK:     %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[INIT]] : tensor<i32>, tensor<f32>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<f32>)
//       CHECK:     scf.yield %[[GENERIC_1]] : tensor<f32>
//  CHECK-NEXT:   } else {
//       CHECK:     %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<?xi8>, tensor<?xi8>)
//  CHECK-SAME:         outs(%{{[a-z0-9_]+}} : tensor<f64>)
//       CHECK:     %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[GENERIC_2]], %[[INIT]] : tensor<f64>,
//  CHECK-SAME:         tensor<f32>) outs(%{{[a-z0-9_]+}} : tensor<f32>)
//       CHECK:     scf.yield %[[GENERIC_3]] : tensor<f32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[IF_1:.+]] = scf.if %[[TAKEN]] -> (tensor<f32>) {
//  CHECK-NEXT:     %[[GENERIC_4:.+]] = linalg.generic {{.+}} ins(%[[IF]] : tensor<f32>) outs(%[[INIT]]
//  CHECK-SAME:         : tensor<f32>)
//       CHECK:     scf.yield %[[GENERIC_4]] : tensor<f32>
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[INIT]] : tensor<f32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF_1]]
