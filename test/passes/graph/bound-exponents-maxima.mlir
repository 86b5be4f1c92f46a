// RUN: tensorc-opt --split-input-file --bound-exponents %s | filecheck %s

// When the minuend is known to be one of the values that the maximum is of.

// The two ops number their loops differently, and the maximum skips NaN.
func.func @transposed(%x: tensor<2x2xf32>, %init: tensor<2xf32>, %out: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %most = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%element: f32, %best: f32):
    %larger = arith.maxnumf %best, %element : f32
    linalg.yield %larger : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%element: f32, %best: f32, %old: f32):
    %exponent = arith.subf %element, %best : f32
    %power = math.exp %exponent : f32
    linalg.yield %power : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @transposed(
//       CHECK:   math.exp %{{[^ ]+}} {tensorc.not_positive} : f32

// -----
func.func @sum(%x: tensor<2x2xf32>, %init: tensor<2xf32>, %out: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %most = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%element: f32, %best: f32):
    %larger = arith.maximumf %element, %best : f32
    linalg.yield %larger : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%element: f32, %best: f32, %old: f32):
    %exponent = arith.addf %element, %best : f32
    // expected-decline {{the exponent is not an exact difference}}
    %power = math.exp %exponent : f32
    linalg.yield %power : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @sum(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
func.func @inexact_difference(%x: tensor<2x2xf32>, %init: tensor<2xf32>, %out: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %most = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%element: f32, %best: f32):
    %larger = arith.maximumf %element, %best : f32
    linalg.yield %larger : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%element: f32, %best: f32, %old: f32):
    %exponent = arith.subf %element, %best fastmath<contract> : f32
    // expected-decline {{the exponent is not an exact difference}}
    %power = math.exp %exponent : f32
    linalg.yield %power : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @inexact_difference(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
func.func @subtracts_an_argument(%x: tensor<2x2xf32>, %init: tensor<2xf32>, %out: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %most = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%element: f32, %best: f32):
    %larger = arith.maximumf %element, %best : f32
    linalg.yield %larger : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %init : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%element: f32, %best: f32, %old: f32):
    %exponent = arith.subf %element, %best : f32
    // expected-decline {{what is subtracted doesn't come from a linalg op}}
    %power = math.exp %exponent : f32
    linalg.yield %power : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @subtracts_an_argument(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
func.func @subtracts_the_init(%x: tensor<2x2xf32>, %init: tensor<2xf32>, %out: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %most = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%element: f32, %best: f32):
    %larger = arith.maximumf %element, %best : f32
    linalg.yield %larger : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%element: f32, %best: f32, %old: f32):
    %exponent = arith.subf %element, %old : f32
    // expected-decline {{what is subtracted doesn't come from a linalg op}}
    %power = math.exp %exponent : f32
    linalg.yield %power : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @subtracts_the_init(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
// The first op forgets the earlier elements of a row.
func.func @last_element(%x: tensor<2x2xf32>, %init: tensor<2xf32>, %out: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %most = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%element: f32, %best: f32):
    %larger = arith.maximumf %element, %element : f32
    linalg.yield %larger : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%element: f32, %best: f32, %old: f32):
    %exponent = arith.subf %element, %best : f32
    // expected-decline {{what is subtracted is not a maximum}}
    %power = math.exp %exponent : f32
    linalg.yield %power : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @last_element(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
// What it is compared with depends on the maximum so far.
func.func @maximum_with_feedback(%x: tensor<2x2xf32>, %init: tensor<2xf32>, %out: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %most = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%element: f32, %best: f32):
    %step = arith.subf %element, %best : f32
    %larger = arith.maximumf %step, %best : f32
    linalg.yield %larger : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%element: f32, %best: f32, %old: f32):
    %exponent = arith.subf %element, %best : f32
    // expected-decline {{what is subtracted is not a maximum}}
    %power = math.exp %exponent : f32
    linalg.yield %power : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @maximum_with_feedback(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
func.func @maximum_of_first_column(%x: tensor<2x2xf32>, %init: tensor<2xf32>, %out: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %most = linalg.generic {indexing_maps = [affine_map<(i) -> (i, 0)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%element: f32, %best: f32):
    %larger = arith.maximumf %element, %best : f32
    linalg.yield %larger : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%element: f32, %best: f32, %old: f32):
    %exponent = arith.subf %element, %best : f32
    // expected-decline {{the minuend is not among}}
    %power = math.exp %exponent : f32
    linalg.yield %power : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @maximum_of_first_column(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
// Only plain loops are paired.
func.func @minuend_from_first_column(%x: tensor<2x2xf32>, %init: tensor<2xf32>, %out: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %most = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%element: f32, %best: f32):
    %larger = arith.maximumf %element, %best : f32
    linalg.yield %larger : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, 0)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%element: f32, %best: f32, %old: f32):
    %exponent = arith.subf %element, %best : f32
    // expected-decline {{the minuend is not among}}
    %power = math.exp %exponent : f32
    linalg.yield %power : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @minuend_from_first_column(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
// The reduction loop is not paired with any, so it may have no trips.
func.func @constant_term(%x: tensor<2x2xf32>, %init: tensor<2xf32>, %out: tensor<2x2xf32>, %y: f32) -> tensor<2x2xf32> {
  %most = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%element: f32, %best: f32):
    %larger = arith.maximumf %y, %best : f32
    linalg.yield %larger : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%element: f32, %best: f32, %old: f32):
    %exponent = arith.subf %y, %best : f32
    // expected-decline {{the minuend is not among}}
    %power = math.exp %exponent : f32
    linalg.yield %power : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @constant_term(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
func.func @only_one_is_computed(%x: tensor<2x2xf32>, %init: tensor<2xf32>, %out: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %most = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%element: f32, %best: f32):
    %negated = arith.negf %element : f32
    %larger = arith.maximumf %negated, %best : f32
    linalg.yield %larger : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%element: f32, %best: f32, %old: f32):
    %exponent = arith.subf %element, %best : f32
    // expected-decline {{the minuend is not among}}
    %power = math.exp %exponent : f32
    linalg.yield %power : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @only_one_is_computed(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
func.func @only_the_other_is_computed(%x: tensor<2x2xf32>, %init: tensor<2xf32>, %out: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %most = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%element: f32, %best: f32):
    %larger = arith.maximumf %element, %best : f32
    linalg.yield %larger : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%element: f32, %best: f32, %old: f32):
    %negated = arith.negf %element : f32
    %exponent = arith.subf %negated, %best : f32
    // expected-decline {{the minuend is not among}}
    %power = math.exp %exponent : f32
    linalg.yield %power : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @only_the_other_is_computed(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
func.func @other_scalar(%x: tensor<2x2xf32>, %init: tensor<2xf32>, %out: tensor<2x2xf32>, %y: f32, %z: f32) -> tensor<2x2xf32> {
  %most = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%element: f32, %best: f32):
    %scaled = arith.mulf %element, %y : f32
    %larger = arith.maximumf %scaled, %best : f32
    linalg.yield %larger : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%element: f32, %best: f32, %old: f32):
    %scaled = arith.mulf %element, %z : f32
    %exponent = arith.subf %scaled, %best : f32
    // expected-decline {{the minuend is not among}}
    %power = math.exp %exponent : f32
    linalg.yield %power : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @other_scalar(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
func.func @terms_that_may_round_differently(%x: tensor<2x2xf32>, %init: tensor<2xf32>, %out: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %most = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%element: f32, %best: f32):
    %square = arith.mulf %element, %element fastmath<contract> : f32
    %larger = arith.maximumf %square, %best : f32
    linalg.yield %larger : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%element: f32, %best: f32, %old: f32):
    %square = arith.mulf %element, %element fastmath<contract> : f32
    %exponent = arith.subf %square, %best : f32
    // expected-decline {{the minuend is not among}}
    %power = math.exp %exponent : f32
    linalg.yield %power : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @terms_that_may_round_differently(
//       CHECK:   math.exp %{{[^ ]+}} : f32

// -----
// Each value is used twice.
func.func @shared_operands(%x: tensor<2x2xf32>, %init: tensor<2xf32>, %out: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %most = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%element: f32, %best: f32):
    %times_2 = arith.addf %element, %element : f32
    %times_4 = arith.addf %times_2, %times_2 : f32
    %times_8 = arith.addf %times_4, %times_4 : f32
    %larger = arith.maximumf %times_8, %best : f32
    linalg.yield %larger : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %most : tensor<2x2xf32>, tensor<2xf32>) outs(%out : tensor<2x2xf32>) {
  ^bb0(%element: f32, %best: f32, %old: f32):
    %times_2 = arith.addf %element, %element : f32
    %times_4 = arith.addf %times_2, %times_2 : f32
    %times_8 = arith.addf %times_4, %times_4 : f32
    %exponent = arith.subf %times_8, %best : f32
    %power = math.exp %exponent : f32
    linalg.yield %power : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @shared_operands(
//       CHECK:   math.exp %{{[^ ]+}} {tensorc.not_positive} : f32

// -----
func.func @outside_an_op(%x: f32, %y: f32) -> f32 {
  %difference = arith.subf %x, %y : f32
  // expected-decline {{in the body of a linalg op}}
  %power = math.exp %difference : f32
  return %power : f32
}
// CHECK-LABEL: func @outside_an_op(
//       CHECK:   math.exp %{{[^ ]+}} : f32
