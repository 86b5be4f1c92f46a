// RUN: tensorc-opt --split-input-file --fuse-elementwise-ops --mlir-print-local-scope %s | filecheck %s

// Which operands and results of a generic are dropped, shared or kept.

func.func @two_reads_by_one_consumer(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %init = tensor.empty() : tensor<2x2xf32>
  %a = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<2x2xf32>
  // expected-decline {{the producer has several uses}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %sum = arith.addf %p, %q : f32
    linalg.yield %sum : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @two_reads_by_one_consumer(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x2xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[X]] : tensor<2x2xf32>)
//  CHECK-SAME:       outs(%{{[^ ]+}} : tensor<2x2xf32>)
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} ins(%[[GENERIC]], %[[GENERIC]]
//  CHECK-SAME:       : tensor<2x2xf32>, tensor<2x2xf32>) outs(%{{[^ ]+}} : tensor<2x2xf32>)
//       CHECK:   return %[[GENERIC_2]]

// -----
// The index would go into the body.
func.func @long_index_of_a_producer_without_inputs() -> tensor<2xindex> {
  %init = tensor.empty() : tensor<13xindex>
  %short = tensor.empty() : tensor<2xindex>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<13xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<13xindex>
  // expected-decline {{an index has so many divisions}}
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> ((((((((((i floordiv 2 + i * 3) mod 5 floordiv 2 + i * 4) mod 6 floordiv 2 + i * 5) mod 7 floordiv 2 + i * 6) mod 8 floordiv 2 + i * 7) mod 9 floordiv 2 + i * 8) mod 10 floordiv 2 + i * 9) mod 11 floordiv 2 + i * 10) mod 12 floordiv 2 + i * 11) mod 13)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<13xindex>) outs(%short : tensor<2xindex>) {
  ^bb0(%v: index, %out: index):
    linalg.yield %v : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}
// CHECK-LABEL: func @long_index_of_a_producer_without_inputs(
//       CHECK:   %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:   linalg.yield %[[INDEX]] : index
//       CHECK:   linalg.yield %{{[^ ]+}} : index
//       CHECK:   return %{{[^ ]+}}

// -----
// It has no element to stand for.
func.func @empty_splat() -> tensor<0xf32> {
  %none = arith.constant dense<1.0> : tensor<0xf32>
  %init = tensor.empty() : tensor<0xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%none : tensor<0xf32>) outs(%init : tensor<0xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<0xf32>
  return %r : tensor<0xf32>
}
// CHECK-LABEL: func @empty_splat(
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<1.000000e+00> : tensor<0xf32>
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[CST]] : tensor<0xf32>) outs(%{{[^ ]+}} : tensor<0xf32>)
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %{{[^ ]+}}: f32):
//  CHECK-NEXT:   math.exp %[[IN]] : f32

// -----
func.func @complex_splat() -> tensor<2xf32> {
  %ones = arith.constant dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>
  %init = tensor.empty() : tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%ones : tensor<2xcomplex<f32>>) outs(%init : tensor<2xf32>) {
  ^bb0(%v: complex<f32>, %out: f32):
    %real = complex.re %v : complex<f32>
    linalg.yield %real : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @complex_splat(
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<(1.000000e+00,2.000000e+00)> : tensor<2xcomplex<f32>>
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[CST]] : tensor<2xcomplex<f32>>) outs(%{{[^ ]+}} : tensor<2xf32>)
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: complex<f32>, %{{[^ ]+}}: f32):
//  CHECK-NEXT:   complex.re %[[IN]] : complex<f32>

// -----
// Each total takes in the next, and the last one is dropped.
func.func @unused_result_that_feeds_through_two_others(%x: tensor<3xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r:4 = linalg.generic {
      indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>, affine_map<(k) -> ()>, affine_map<(k) -> ()>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x : tensor<3xf32>) outs(%init, %init, %init, %init : tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) attrs = {demo.note = 7 : i64} {
  ^bb0(%v: f32, %a: f32, %b: f32, %c: f32, %d: f32):
    %first = arith.addf %a, %b : f32
    %second = arith.mulf %b, %c : f32
    %third = arith.subf %c, %v : f32
    %fourth = arith.divf %d, %v : f32
    linalg.yield %first, %second, %third, %fourth : f32, f32, f32, f32
  } -> (tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>)
  return %r#0 : tensor<f32>
}
// CHECK-LABEL: func @unused_result_that_feeds_through_two_others(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<3xf32>, %[[INIT:[^:]+]]: tensor<f32>
//  CHECK-NEXT:   %[[GENERIC:.+]]:3 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>,
//  CHECK-SAME:       affine_map<(d0) -> ()>, affine_map<(d0) -> ()>], iterator_types = ["reduction"]} ins(%[[X]] : tensor<3xf32>)
//  CHECK-SAME:       outs(%[[INIT]], %[[INIT]], %[[INIT]] : tensor<f32>, tensor<f32>, tensor<f32>) attrs =  {demo.note = 7 : i64}
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32, %[[OUT_2:.+]]: f32, %[[OUT_3:.+]]: f32):
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[OUT]], %[[OUT_2]] : f32
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[OUT_2]], %[[OUT_3]] : f32
//  CHECK-NEXT:   %[[SUBF:.+]] = arith.subf %[[OUT_3]], %[[IN]] : f32
//  CHECK-NEXT:   linalg.yield %[[ADDF]], %[[MULF]], %[[SUBF]] : f32, f32, f32
//       CHECK:   return %[[GENERIC]]#0

// -----
// What the assertion needs stays, and so does the value from outside.
func.func @unused_result_behind_an_assertion(%x: tensor<2xf32>, %limit: f32) -> tensor<2xf32> {
  %init = tensor.empty() : tensor<2xf32>
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%init, %init : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%v: f32, %p: f32, %q: f32):
    %square = arith.mulf %v, %v : f32
    %fine = arith.cmpf une, %square, %limit : f32
    cf.assert %fine, "at the limit"
    %e = math.exp %v : f32
    %n = arith.negf %square : f32
    linalg.yield %n, %e : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  return %r#0 : tensor<2xf32>
}
// CHECK-LABEL: func @unused_result_behind_an_assertion(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xf32>, %[[LIMIT:[^:]+]]: f32
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[X]] : tensor<2xf32>) outs(%{{[^ ]+}} : tensor<2xf32>)
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %{{[^ ]+}}: f32):
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[IN]], %[[IN]] : f32
//  CHECK-NEXT:   %[[CMPF:.+]] = arith.cmpf une, %[[MULF]], %[[LIMIT]] : f32
//  CHECK-NEXT:   cf.assert %[[CMPF]], "at the limit"
//  CHECK-NEXT:   %[[NEGF:.+]] = arith.negf %[[MULF]] : f32
//  CHECK-NEXT:   linalg.yield %[[NEGF]] : f32
//       CHECK:   return %[[GENERIC]]

// -----
// The third argument of the function is not the third of the body, which is an init.
func.func @values_from_outside(%x: tensor<2xf32>, %y: tensor<2xf32>, %scale: f32) -> tensor<2xf32> {
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%x, %y : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%v: f32, %p: f32, %q: f32):
    %a = arith.mulf %v, %scale : f32
    %b = arith.addf %q, %v : f32
    linalg.yield %a, %b : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  return %r#0 : tensor<2xf32>
}
// CHECK-LABEL: func @values_from_outside(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xf32>, %{{[^:]+}}: tensor<2xf32>, %[[SCALE:[^:]+]]: f32
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[X]] : tensor<2xf32>) outs(%{{[^ ]+}} : tensor<2xf32>)
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %{{[^ ]+}}: f32):
//  CHECK-NEXT:   %[[MULF:.+]] = arith.mulf %[[IN]], %[[SCALE]] : f32
//  CHECK-NEXT:   linalg.yield %[[MULF]] : f32
//       CHECK:   return %[[GENERIC]]

// -----
// As in MLIR, this policy replaces it too.
func.func @loop_destination_that_is_not_read(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %t = %c0 to %c1 step %c1 iter_args(%carried = %x) -> tensor<2xf32> {
    %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
        ins(%x : tensor<2xf32>) outs(%carried : tensor<2xf32>) {
    ^bb0(%v: f32, %out: f32):
      %e = math.exp %v : f32
      linalg.yield %e : f32
    } -> tensor<2xf32>
    scf.yield %a : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @loop_destination_that_is_not_read(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2xf32>
//       CHECK:   scf.for %{{[^ ]+}} = %{{[^ ]+}} to %{{[^ ]+}} step %{{[^ ]+}} iter_args(%{{[^ ]+}} = %[[X]]) -> (tensor<2xf32>)
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[X]] : tensor<2xf32>) outs(%[[EMPTY]] : tensor<2xf32>)
//       CHECK:   scf.yield %[[GENERIC]] : tensor<2xf32>

// -----
func.func @collapse_with_two_users(%x: tensor<2x3xf32>) -> (tensor<6xf32>, tensor<6xf32>) {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %init = tensor.empty() : tensor<6xf32>
  // expected-decline {{the reshaped value has other uses}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%flat : tensor<6xf32>) outs(%init : tensor<6xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<6xf32>
  return %r, %flat : tensor<6xf32>, tensor<6xf32>
}
// CHECK-LABEL: func @collapse_with_two_users(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x3xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[}}[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[COLLAPSED]] : tensor<6xf32>) outs(%{{[^ ]+}} : tensor<6xf32>)
//       CHECK:   return %[[GENERIC]], %[[COLLAPSED]]

// -----
func.func @collapse_with_one_user(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %init = tensor.empty() : tensor<6xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%flat : tensor<6xf32>) outs(%init : tensor<6xf32>) {
  ^bb0(%v: f32, %out: f32):
    %e = math.exp %v : f32
    linalg.yield %e : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func @collapse_with_one_user(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x3xf32>
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[X]] : tensor<2x3xf32>)
//  CHECK-SAME:       outs(%{{[^ ]+}} : tensor<2x3xf32>)
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[GENERIC]] {{\[}}[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
//  CHECK-NEXT:   return %[[COLLAPSED]]
