// RUN: tensorc-opt --split-input-file %s | filecheck %s
// RUN: tensorc-opt --split-input-file --mlir-print-debuginfo %s | filecheck %s --check-prefix=LOCATIONS

// Names are the subject here, so they are spelt out. A region's values are numbered before those inside it.
#id = affine_map<(i) -> (i)>
func.func @names(%x: tensor<4xf32> loc("input")) -> tensor<4xf32> {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %first = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<4xf32>
  %second = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%first : tensor<4xf32>) {
  ^bb0(%c: f32):
    %negated = arith.negf %c : f32
    linalg.yield %negated : f32
  } -> tensor<4xf32>
  return %second : tensor<4xf32> loc(callsite("inner" at "outer"))
}
// CHECK-LABEL: func @names(%arg0: tensor<4xf32>)
//  CHECK-NEXT:   %cst = arith.constant
//  CHECK-NEXT:   %cst_0 = arith.constant
//  CHECK-NEXT:   %0 = linalg.generic
//  CHECK-NEXT:   ^bb0(%in: f32, %in_1: f32, %out: f32):
//  CHECK-NEXT:     %2 = arith.addf %in, %in_1
//       CHECK:   %1 = linalg.generic
//  CHECK-NEXT:   ^bb0(%out: f32):
//  CHECK-NEXT:     %2 = arith.negf %out

//      LOCATIONS: #loc2 = loc("input")
//      LOCATIONS: func @names(%arg0: tensor<4xf32> loc("input"))
//      LOCATIONS: return %1 : tensor<4xf32> loc(#[[CALL:loc[0-9]+]])
//      LOCATIONS: #[[INNER:loc[0-9]+]] = loc("inner")
// LOCATIONS-NEXT: #[[OUTER:loc[0-9]+]] = loc("outer")
// LOCATIONS-NEXT: #[[CALL]] = loc(callsite(#[[INNER]] at #[[OUTER]]))

// -----
func.func private @spellings() attributes {
  floats = dense<[0.5, 0.62100047, 1.234567e-5, 16777216.0, 3.4028235e38]> : tensor<5xf32>,
  maps = [affine_map<(i, j)[n] -> (j - i, n + i, j + i, j * 4 + i)>]
}
// CHECK: #map = affine_map<(d0, d1)[s0] -> (d1 - d0, d0 + s0, d0 + d1, d1 * 4 + d0)>
// CHECK: dense<[5.000000e-01, 0.621000468, 1.23456703E-5, 0x4B800000, 3.40282347E+38]>
