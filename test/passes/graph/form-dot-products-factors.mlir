// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --form-dot-products %s | filecheck %s

// Which bodies are a product of two narrow inputs, each perhaps less a zero point.

func.func @no_reduction(%x: tensor<2x2xi8>, %w: tensor<2x2xi8>, %y: tensor<2x2xi32>) -> tensor<2x2xi32> {
  // expected-decline {{the op is not a reduction of tensors with one result}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n) -> (m, n)>, affine_map<(m, n) -> (m, n)>, affine_map<(m, n) -> (m, n)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %w : tensor<2x2xi8>, tensor<2x2xi8>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %old: i32):
    %left = arith.extsi %a : i8 to i32
    %right = arith.extsi %b : i8 to i32
    %product = arith.muli %left, %right : i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @no_reduction(
//   CHECK-NOT:   packed.dot
//       CHECK:   return

// -----
func.func @two_results(%x: tensor<2x2xi8>, %w: tensor<2x2xi8>, %y: tensor<2x2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  // expected-decline {{the op is not a reduction of tensors with one result}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xi8>, tensor<2x2xi8>) outs(%y, %y : tensor<2x2xi32>, tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %old: i32, %other: i32):
    %left = arith.extsi %a : i8 to i32
    %right = arith.extsi %b : i8 to i32
    %product = arith.muli %left, %right : i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum, %other : i32, i32
  } -> (tensor<2x2xi32>, tensor<2x2xi32>)
  return %r#0, %r#1 : tensor<2x2xi32>, tensor<2x2xi32>
}
// CHECK-LABEL: func @two_results(
//   CHECK-NOT:   packed.dot
//       CHECK:   return

// -----
func.func @result_without_rows(%x: tensor<2x2xi8>, %w: tensor<2x2xi8>, %y: tensor<2xi32>) -> tensor<2xi32> {
  // expected-decline {{the result's axes are not just the parallel loops}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xi8>, tensor<2x2xi8>) outs(%y : tensor<2xi32>) {
  ^bb0(%a: i8, %b: i8, %old: i32):
    %left = arith.extsi %a : i8 to i32
    %right = arith.extsi %b : i8 to i32
    %product = arith.muli %left, %right : i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @result_without_rows(
//   CHECK-NOT:   packed.dot
//       CHECK:   return

// -----
func.func @maximum_of_products(%x: tensor<2x2xi8>, %w: tensor<2x2xi8>, %y: tensor<2x2xi32>) -> tensor<2x2xi32> {
  // expected-decline {{the op doesn't sum products}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xi8>, tensor<2x2xi8>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %old: i32):
    %left = arith.extsi %a : i8 to i32
    %right = arith.extsi %b : i8 to i32
    %product = arith.muli %left, %right : i32
    %most = arith.maxsi %old, %product : i32
    linalg.yield %most : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @maximum_of_products(
//   CHECK-NOT:   packed.dot
//       CHECK:   return

// -----
func.func @products_that_wrap(%x: tensor<2x2xi8>, %w: tensor<2x2xi8>, %y: tensor<2x2xi32>) -> tensor<2x2xi32> {
  // expected-decline {{the op doesn't sum products}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xi8>, tensor<2x2xi8>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %old: i32):
    %narrow = arith.muli %a, %b : i8
    %product = arith.extsi %narrow : i8 to i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @products_that_wrap(
//   CHECK-NOT:   packed.dot
//       CHECK:   return

// -----
func.func @computed_right_factor(%x: tensor<2x2xi8>, %w: tensor<2x2xi8>, %y: tensor<2x2xi32>) -> tensor<2x2xi32> {
  // expected-decline {{a factor is more than an extended input less a zero point}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xi8>, tensor<2x2xi8>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %old: i32):
    %left = arith.extsi %a : i8 to i32
    %right = arith.extsi %b : i8 to i32
    %twice = arith.addi %right, %right : i32
    %product = arith.muli %left, %twice : i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @computed_right_factor(
//   CHECK-NOT:   packed.dot
//       CHECK:   return

// -----
func.func @scalar_factor(%x: tensor<2x2xi8>, %w: i8, %y: tensor<2x2xi32>) -> tensor<2x2xi32> {
  // expected-decline {{a factor is more than an extended input less a zero point}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> ()>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xi8>, i8) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %old: i32):
    %left = arith.extsi %a : i8 to i32
    %right = arith.extsi %b : i8 to i32
    %product = arith.muli %left, %right : i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @scalar_factor(
//   CHECK-NOT:   packed.dot
//       CHECK:   return

// -----
// It is computed from the other factor.
func.func @zero_point_that_moves(%x: tensor<2x2xi8>, %w: tensor<2x2xi8>, %y: tensor<2x2xi32>) -> tensor<2x2xi32> {
  // expected-decline {{a factor is more than an extended input less a zero point}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xi8>, tensor<2x2xi8>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %old: i32):
    %left = arith.extsi %a : i8 to i32
    %right = arith.extsi %b : i8 to i32
    %zero_point = arith.addi %right, %right : i32
    %less = arith.subi %left, %zero_point : i32
    %product = arith.muli %less, %right : i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @zero_point_that_moves(
//   CHECK-NOT:   packed.dot
//       CHECK:   return

// -----
func.func @constant_zero_point_in_the_body(%x: tensor<2x2xi8>, %w: tensor<2x2xi8>, %y: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xi8>, tensor<2x2xi8>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %old: i32):
    %left = arith.extsi %a : i8 to i32
    %right = arith.extsi %b : i8 to i32
    %zero_point = arith.constant 3 : i32
    %less = arith.subi %left, %zero_point : i32
    %product = arith.muli %less, %right : i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @constant_zero_point_in_the_body(
//       CHECK:   packed.dot

// -----
// The correction repeats the casts, in order.
func.func @zero_point_through_casts(%x: tensor<2x2xi8>, %w: tensor<2x2xi8>, %z: tensor<2xi8>, %y: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w, %z : tensor<2x2xi8>, tensor<2x2xi8>, tensor<2xi8>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %c: i8, %old: i32):
    %left = arith.extsi %a : i8 to i32
    %right = arith.extsi %b : i8 to i32
    %short = arith.extsi %c : i8 to i16
    %zero_point = arith.extui %short : i16 to i32
    %less = arith.subi %left, %zero_point : i32
    %product = arith.muli %less, %right : i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @zero_point_through_casts(
//       CHECK:   packed.dot
//       CHECK:   %[[SHORT:.+]] = arith.extsi %{{.+}} : i8 to i16
//  CHECK-NEXT:   arith.extui %[[SHORT]] : i16 to i32

// -----
// That cast is not repeated.
func.func @zero_point_cast_outside(%x: tensor<2x2xi8>, %w: tensor<2x2xi8>, %y: tensor<2x2xi32>, %z: i8) -> tensor<2x2xi32> {
  %zero_point = arith.extui %z : i8 to i32
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xi8>, tensor<2x2xi8>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %old: i32):
    %left = arith.extsi %a : i8 to i32
    %right = arith.extsi %b : i8 to i32
    %less = arith.subi %left, %zero_point : i32
    %product = arith.muli %less, %right : i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @zero_point_cast_outside(
//       CHECK:   arith.extui
//       CHECK:   packed.dot
//   CHECK-NOT:   arith.extui

// -----
// It may not be zero, so it is added to the sums of 32 bits.
func.func @init_filled_at_run_time(%x: tensor<2x2xi8>, %w: tensor<2x2xi8>, %y: tensor<2x2xi64>, %bias: i64) -> tensor<2x2xi64> {
  %start = linalg.fill ins(%bias : i64) outs(%y : tensor<2x2xi64>) -> tensor<2x2xi64>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xi8>, tensor<2x2xi8>) outs(%start : tensor<2x2xi64>) {
  ^bb0(%a: i8, %b: i8, %old: i64):
    %left = arith.extsi %a : i8 to i64
    %right = arith.extsi %b : i8 to i64
    %product = arith.muli %left, %right : i64
    %sum = arith.addi %old, %product : i64
    linalg.yield %sum : i64
  } -> tensor<2x2xi64>
  return %r : tensor<2x2xi64>
}
// CHECK-LABEL: func @init_filled_at_run_time(
//       CHECK:   packed.dot
//       CHECK:   arith.addi {{.+}} : i64

// -----
// They leave the low 32 bits as they are.
func.func @casts_above_the_sums_bits(%x: tensor<2x2xi8>, %w: tensor<2x2xi8>, %y: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xi8>, tensor<2x2xi8>) outs(%y : tensor<2x2xi32>) {
  ^bb0(%a: i8, %b: i8, %old: i32):
    %left = arith.extsi %a : i8 to i32
    %right = arith.extsi %b : i8 to i32
    %long = arith.extui %left : i32 to i64
    %back = arith.trunci %long : i64 to i32
    %product = arith.muli %back, %right : i32
    %sum = arith.addi %old, %product : i32
    linalg.yield %sum : i32
  } -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func @casts_above_the_sums_bits(
//       CHECK:   packed.dot si16
