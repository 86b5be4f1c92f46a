// RUN: tensorc-opt --split-input-file --evaluate-constants=keep-quantized %s | filecheck %s

// One narrow input and one wide result are enough to keep an op.
func.func @keeps_widening() -> (tensor<2xf32>, tensor<2xi8>) {
  %codes = arith.constant dense<[1, 2]> : tensor<2xi8>
  %scales = arith.constant dense<[0.5, 2.0]> : tensor<2xf32>
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%codes, %scales : tensor<2xi8>, tensor<2xf32>) outs(%scales, %codes : tensor<2xf32>, tensor<2xi8>) {
  ^bb0(%q: i8, %s: f32, %out: f32, %out2: i8):
    %v = arith.sitofp %q : i8 to f32
    %p = arith.mulf %v, %s : f32
    linalg.yield %p, %q : f32, i8
  } -> (tensor<2xf32>, tensor<2xi8>)
  return %a, %b : tensor<2xf32>, tensor<2xi8>
}
// CHECK-LABEL: func.func @keeps_widening()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[1, 2]> : tensor<2xi8>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<[5.000000e-01, 2.000000e+00]> : tensor<2xf32>
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[CST]], %[[CST_1]] : tensor<2xi8>, tensor<2xf32>)
//  CHECK-SAME:       outs(%[[CST_1]], %[[CST]] : tensor<2xf32>, tensor<2xi8>)
//       CHECK:   return %[[A]]#0, %[[A]]#1

// -----
// In turn: a narrow result, 16-bit integers, 8-bit floats, a narrow scalar, and a reduction.
func.func @evaluates_the_rest() -> (tensor<2xi8>, tensor<2xi32>, tensor<2xf32>, tensor<2xi32>, tensor<i32>) {
  %codes = arith.constant dense<[1, 2]> : tensor<2xi8>
  %shorts = arith.constant dense<[3, 4]> : tensor<2xi16>
  %floats = arith.constant dense<[1.0, 2.0]> : tensor<2xf8E5M2>
  %point = arith.constant dense<5> : tensor<i8>
  %ints = arith.constant dense<0> : tensor<2xi32>
  %reals = arith.constant dense<0.0> : tensor<2xf32>
  %zero = arith.constant dense<0> : tensor<i32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%codes : tensor<2xi8>) outs(%codes : tensor<2xi8>) {
  ^bb0(%q: i8, %out: i8):
    %p = arith.muli %q, %q : i8
    linalg.yield %p : i8
  } -> tensor<2xi8>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%shorts : tensor<2xi16>) outs(%ints : tensor<2xi32>) {
  ^bb0(%q: i16, %out: i32):
    %v = arith.extsi %q : i16 to i32
    linalg.yield %v : i32
  } -> tensor<2xi32>
  %c = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%floats : tensor<2xf8E5M2>) outs(%reals : tensor<2xf32>) {
  ^bb0(%q: f8E5M2, %out: f32):
    %v = arith.extf %q : f8E5M2 to f32
    linalg.yield %v : f32
  } -> tensor<2xf32>
  %d = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%point, %shorts : tensor<i8>, tensor<2xi16>) outs(%ints : tensor<2xi32>) {
  ^bb0(%p: i8, %q: i16, %out: i32):
    %u = arith.extsi %p : i8 to i32
    %v = arith.extsi %q : i16 to i32
    %s = arith.addi %u, %v : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  %e = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%codes : tensor<2xi8>) outs(%zero : tensor<i32>) {
  ^bb0(%q: i8, %sum: i32):
    %v = arith.extsi %q : i8 to i32
    %s = arith.addi %v, %sum : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %a, %b, %c, %d, %e : tensor<2xi8>, tensor<2xi32>, tensor<2xf32>, tensor<2xi32>, tensor<i32>
}
// CHECK-LABEL: func.func @evaluates_the_rest()
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[1, 4]> : tensor<2xi8>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<[3, 4]> : tensor<2xi32>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
//  CHECK-NEXT:   %[[CST_3:.+]] = arith.constant dense<[8, 9]> : tensor<2xi32>
//  CHECK-NEXT:   %[[CST_4:.+]] = arith.constant dense<3> : tensor<i32>
//  CHECK-NEXT:   return %[[CST]], %[[CST_1]], %[[CST_2]], %[[CST_3]], %[[CST_4]]
