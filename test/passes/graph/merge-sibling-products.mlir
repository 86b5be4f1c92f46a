// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops=keep-fills --merge-sibling-products %s | filecheck %s

// The first has two axes of columns and a bias. The second is scaled and transposed, and its weights are too.
// Each takes the other's step with a constant that changes nothing.
func.func @joins_weights_and_epilogues(%x: tensor<?x2xf32>, %n: index, %cache: tensor<1x9xf16>) -> (tensor<2xf16>, tensor<1x9xf16>) {
  %zero = arith.constant 0.0 : f32
  %half = arith.constant 0.5 : f32
  %v = arith.constant dense<[[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]]> : tensor<2x2x2xf32>
  %w = arith.constant dense<[[9.0], [10.0]]> : tensor<2x1xf32>
  %bias = arith.constant dense<[11.0, 12.0]> : tensor<2xf16>
  %e1 = tensor.empty(%n) : tensor<?x2x2xf32>
  %f1 = linalg.fill ins(%zero : f32) outs(%e1 : tensor<?x2x2xf32>) -> tensor<?x2x2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i, h, j, k) -> (i, k)>, affine_map<(i, h, j, k) -> (h, j, k)>, affine_map<(i, h, j, k) -> (i, h, j)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%x, %v : tensor<?x2xf32>, tensor<2x2x2xf32>) outs(%f1 : tensor<?x2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %out, %m : f32
    linalg.yield %t : f32
  } -> tensor<?x2x2xf32>
  %e2 = tensor.empty(%n) : tensor<?x2x2xf16>
  %biased = linalg.generic {indexing_maps = [affine_map<(i, h, j) -> (h)>, affine_map<(i, h, j) -> (i, h, j)>, affine_map<(i, h, j) -> (i, h, j)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%bias, %a : tensor<2xf16>, tensor<?x2x2xf32>) outs(%e2 : tensor<?x2x2xf16>) {
  ^bb0(%p: f16, %q: f32, %out: f16):
    %wide = arith.extf %p : f16 to f32
    %sum = arith.addf %wide, %q : f32
    %t = arith.truncf %sum : f32 to f16
    linalg.yield %t : f16
  } -> tensor<?x2x2xf16>
  %e3 = tensor.empty(%n) : tensor<?x1xf32>
  %f3 = linalg.fill ins(%zero : f32) outs(%e3 : tensor<?x1xf32>) -> tensor<?x1xf32>
  %b = linalg.matmul ins(%x, %w : tensor<?x2xf32>, tensor<2x1xf32>) outs(%f3 : tensor<?x1xf32>) -> tensor<?x1xf32>
  %e4 = tensor.empty(%n) : tensor<1x?xf16>
  %scaled = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%b : tensor<?x1xf32>) outs(%e4 : tensor<1x?xf16>) {
  ^bb0(%p: f32, %out: f16):
    %m = arith.mulf %p, %half : f32
    %t = arith.truncf %m : f32 to f16
    linalg.yield %t : f16
  } -> tensor<1x?xf16>
  %a0 = tensor.extract_slice %biased[0, 0, 0] [1, 1, 2] [1, 1, 1] : tensor<?x2x2xf16> to tensor<2xf16>
  %stored = tensor.insert_slice %scaled into %cache[0, 0] [1, %n] [1, 1] : tensor<1x?xf16> into tensor<1x9xf16>
  return %a0, %stored : tensor<2xf16>, tensor<1x9xf16>
}
// CHECK-LABEL: func @joins_weights_and_epilogues(
//  CHECK-SAME:   %[[X:.+]]: tensor<?x2xf32>, %[[N:.+]]: index
//       CHECK:   %[[W:.+]] = arith.constant dense<{{\[}}[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00], [5.000000e+00, 6.000000e+00], [7.000000e+00, 8.000000e+00], [9.000000e+00, 1.000000e+01]]>
//       CHECK:   %[[PRODUCT:.+]] = linalg.generic {{.+}} -> (d0, d2)>, {{.+}} -> (d1, d2)>, {{.+}} -> (d0, d1)>], {{.+}} ins(%[[X]], %[[W]] : {{.+}} : tensor<?x5xf32>)
//       CHECK:   %[[BIAS:.+]] = arith.constant dense<[1.100000e+01, 1.100000e+01, 1.200000e+01, 1.200000e+01, -0.000000e+00]> : tensor<5xf16>
//       CHECK:   %[[SCALE:.+]] = arith.constant dense<[1.000000e+00, 1.000000e+00, 1.000000e+00, 1.000000e+00, 5.000000e-01]>
//       CHECK:   %[[ALL:.+]] = linalg.generic {{.+}} ins(%[[PRODUCT]], %[[BIAS]], %[[SCALE]] :
//  CHECK-NEXT:   ^bb0(%[[P:.+]]: f32, %[[B:.+]]: f16, %[[S:.+]]: f32, %{{.+}}: f16)
//  CHECK-NEXT:   %[[WIDE:.+]] = arith.extf %[[B]]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addf %[[P]], %[[WIDE]]
//  CHECK-NEXT:   %[[SCALED:.+]] = arith.mulf %[[SUM]], %[[S]]
//  CHECK-NEXT:   %[[NARROW:.+]] = arith.truncf %[[SCALED]]
//  CHECK-NEXT:   linalg.yield %[[NARROW]]
//       CHECK:   %[[FIRST:.+]] = tensor.extract_slice %[[ALL]][0, 0] [%[[N]], 4] [1, 1]
//  CHECK-NEXT:   %[[HEADS:.+]] = tensor.expand_shape %[[FIRST]] {{.+}} into tensor<?x2x2xf16>
//       CHECK:   %[[SECOND:.+]] = tensor.extract_slice %[[ALL]][0, 4] [%[[N]], 1] [1, 1]
//       CHECK:   %[[MOVED:.+]] = linalg.generic {{.+}} -> (d1, d0)>, {{.+}} -> (d0, d1)>], {{.+}} ins(%[[SECOND]] :
//       CHECK:   tensor.extract_slice %[[HEADS]]
//       CHECK:   tensor.insert_slice %[[MOVED]]

// -----
// The weights keep their order in memory. A widening is left to the reader, and squares to their sum.
func.func @leaves_a_normalization(%x: tensor<2x2xf32>, %wide: tensor<2x2xf64>, %sums: tensor<2xf64>) -> (tensor<2xf32>, tensor<2xf64>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %up = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%b : tensor<2x2xf32>) outs(%wide : tensor<2x2xf64>) {
  ^bb0(%p: f32, %out: f64):
    %t = arith.extf %p : f32 to f64
    linalg.yield %t : f64
  } -> tensor<2x2xf64>
  %squares = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%up : tensor<2x2xf64>) outs(%wide : tensor<2x2xf64>) {
  ^bb0(%p: f64, %out: f64):
    %t = arith.mulf %p, %p : f64
    linalg.yield %t : f64
  } -> tensor<2x2xf64>
  %norm = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%squares : tensor<2x2xf64>) outs(%sums : tensor<2xf64>) {
  ^bb0(%p: f64, %out: f64):
    %t = arith.addf %p, %out : f64
    linalg.yield %t : f64
  } -> tensor<2xf64>
  return %a0, %norm : tensor<2xf32>, tensor<2xf64>
}
// CHECK-LABEL: func @leaves_a_normalization(
//       CHECK:   %[[W:.+]] = arith.constant dense<{{\[}}[1.000000e+00, 2.000000e+00, 5.000000e+00, 6.000000e+00], [3.000000e+00, 4.000000e+00, 7.000000e+00, 8.000000e+00]]>
//       CHECK:   %[[ALL:.+]] = linalg.generic {{.+}} -> (d0, d2)>, {{.+}} -> (d2, d1)>, {{.+}} ins(%{{.+}}, %[[W]] :
//       CHECK:   tensor.extract_slice %[[ALL]][0, 0] [2, 2]
//       CHECK:   %[[B:.+]] = tensor.extract_slice %[[ALL]][0, 2] [2, 2]
//       CHECK:   linalg.generic {{.+}} ins(%[[B]] : {{.+}} : tensor<2x2xf64>)

// -----
// An op that reads each element several times was no epilogue.
func.func @feeds_a_broadcast(%x: tensor<2x2xf32>, %y: tensor<2x2x3xf32>) -> (tensor<2xf32>, tensor<2x2x3xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %sum = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (i, j, k)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%b : tensor<2x2xf32>) outs(%y : tensor<2x2x3xf32>) {
  ^bb0(%p: f32, %out: f32):
    %t = arith.addf %p, %out : f32
    linalg.yield %t : f32
  } -> tensor<2x2x3xf32>
  return %a0, %sum : tensor<2xf32>, tensor<2x2x3xf32>
}
// CHECK-LABEL: func @feeds_a_broadcast(
//       CHECK:   %[[W:.+]] = arith.constant dense<{{\[}}[1.000000e+00, 2.000000e+00, 5.000000e+00, 6.000000e+00], [3.000000e+00, 4.000000e+00, 7.000000e+00, 8.000000e+00]]>
//       CHECK:   %[[ALL:.+]] = linalg.generic {{.+}} -> (d0, d2)>, {{.+}} -> (d2, d1)>, {{.+}} ins(%{{.+}}, %[[W]] :
//       CHECK:   tensor.extract_slice %[[ALL]][0, 0] [2, 2]
//       CHECK:   %[[B:.+]] = tensor.extract_slice %[[ALL]][0, 2] [2, 2]

// -----
// The weights would be stored twice.
func.func @keeps_shared_weights(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{its weights have another use}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0, %w : tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @keeps_shared_weights(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// Another entry point reads them.
func.func @keeps_weights_of_two_functions(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{its weights have another use}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_weights_of_two_functions(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]
func.func @other() -> tensor<4xf32> {
  %w = arith.constant dense<[5.0, 6.0, 7.0, 8.0]> : tensor<4xf32>
  return %w : tensor<4xf32>
}

// -----
// A splat takes no room until it is joined.
func.func @keeps_a_splat(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %ones = arith.constant dense<1.0> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{no weights of its own}}
  %b = linalg.matmul ins(%x, %ones : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_a_splat(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// The second adds to a tensor.
func.func @keeps_an_init(%x: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{has attributes, uses its indices}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_an_init(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// A schedule is for the op as it is.
func.func @keeps_attributes(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{has attributes, uses its indices}}
  %b = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"], tag}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %out, %m : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_attributes(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// The slices would not be runs of a row.
func.func @keeps_columns_first(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{not rows and then columns}}
  %b = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %out, %m : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_columns_first(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// Each row has weights of its own.
func.func @keeps_a_batch(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %batch = arith.constant dense<[[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 9.0]]]> : tensor<2x2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{not rows and then columns}}
  %b = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %batch : tensor<2x2xf32>, tensor<2x2x2xf32>) outs(%f : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %out, %m : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_a_batch(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// The second reads the input transposed.
func.func @keeps_other_loops(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %b = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %out, %m : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_other_loops(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// The second takes maxima.
func.func @keeps_another_body(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %b = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.maximumf %out, %m : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_another_body(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// The second starts from another number.
func.func @keeps_another_start(%x: tensor<2x2xf32>, %one: f32) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %g = linalg.fill ins(%one : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%g : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_another_start(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// Only the second is rounded.
func.func @keeps_other_casts(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%b : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %out: f32):
    %h = arith.truncf %p : f32 to f16
    %t = arith.extf %h : f16 to f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %c[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_other_casts(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// The activation is free where it is.
func.func @keeps_an_activation(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{would lose the ops}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%b : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %out: f32):
    %t = math.tanh %p : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %c[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_an_activation(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// So is a sum with a tensor that is no constant.
func.func @keeps_a_residual(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{would lose the ops}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%b, %x : tensor<2x2xf32>, tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %t = arith.addf %p, %q : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %c[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_a_residual(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// The constant changes along the rows.
func.func @keeps_a_bias_of_rows(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %bias = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{would lose the ops}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%b, %bias : tensor<2x2xf32>, tensor<2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %t = arith.addf %p, %q : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %c[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_a_bias_of_rows(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// An epilogue has a place for only one bias between two casts.
func.func @keeps_two_biases(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{would lose the ops}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%b : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %out: f32):
    %s = arith.addf %p, %zero : f32
    %t = arith.addf %s, %zero : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %c[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_two_biases(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// The product would fail where it stands.
func.func @keeps_an_assertion(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{has attributes, uses its indices}}
  %b = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %ok = arith.cmpf ord, %p, %q : f32
    cf.assert %ok, "numbers"
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %out, %m : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_an_assertion(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// An index would mean another column.
func.func @keeps_indices(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{has attributes, uses its indices}}
  %b = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %j = linalg.index 1 : index
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %out, %m : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_indices(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// The weights are read at a stride.
func.func @keeps_a_window(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %wide = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{has attributes, uses its indices}}
  %b = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j * 2)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %wide : tensor<2x2xf32>, tensor<2x3xf32>) outs(%f : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %out, %m : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_a_window(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// This input is no constant, though it is the same for all rows.
func.func @keeps_a_variable_bias(%x: tensor<2x2xf32>, %bias: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{would lose the ops}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%b, %bias : tensor<2x2xf32>, tensor<2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %t = arith.addf %p, %q : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %c[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_a_variable_bias(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// The sum is used twice.
func.func @keeps_a_square(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{would lose the ops}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%b : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %out: f32):
    %s = arith.addf %p, %zero : f32
    %t = arith.mulf %s, %s : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %c[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_a_square(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// The epilogue has attributes.
func.func @keeps_an_epilogue_with_attributes(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{would lose the ops}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"], tag}
      ins(%b : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %out: f32):
    %t = arith.addf %p, %zero : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %c[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_an_epilogue_with_attributes(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// A transpose hides no activation.
func.func @keeps_a_transposed_activation(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{would lose the ops}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %moved = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"], tag}
      ins(%b : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %out: f32):
    linalg.yield %p : f32
  } -> tensor<2x2xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%moved : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %out: f32):
    %t = math.tanh %p : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %c[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_a_transposed_activation(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// The epilogue has a second result.
func.func @keeps_two_results(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{would lose the ops}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %c:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%b : tensor<2x2xf32>) outs(%e, %e : tensor<2x2xf32>, tensor<2x2xf32>) {
  ^bb0(%p: f32, %first: f32, %second: f32):
    %t = arith.addf %p, %zero : f32
    linalg.yield %t, %zero : f32, f32
  } -> (tensor<2x2xf32>, tensor<2x2xf32>)
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %c#0[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @keeps_two_results(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// A scale is taken in only if nothing else reads the product.
func.func @leaves_a_scale_beside_another_reader(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%b : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %out: f32):
    %t = arith.mulf %p, %zero : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0, %c : tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @leaves_a_scale_beside_another_reader(
//       CHECK:   %[[W:.+]] = arith.constant dense<{{\[}}[1.000000e+00, 2.000000e+00, 5.000000e+00, 6.000000e+00], [3.000000e+00, 4.000000e+00, 7.000000e+00, 8.000000e+00]]>
//       CHECK:   %[[ALL:.+]] = linalg.generic {{.+}} -> (d0, d2)>, {{.+}} -> (d2, d1)>, {{.+}} ins(%{{.+}}, %[[W]] :
//       CHECK:   tensor.extract_slice %[[ALL]][0, 0] [2, 2]
//       CHECK:   %[[B:.+]] = tensor.extract_slice %[[ALL]][0, 2] [2, 2]
//       CHECK:   linalg.generic {{.+}} ins(%[[B]] :

// -----
// A step needs no cast.
func.func @joins_scales(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%b : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) {
  ^bb0(%p: f32, %out: f32):
    %t = arith.mulf %zero, %p : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %c[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @joins_scales(
//       CHECK:   %[[W:.+]] = arith.constant dense<{{\[}}[1.000000e+00, 2.000000e+00, 5.000000e+00, 6.000000e+00], [3.000000e+00, 4.000000e+00, 7.000000e+00, 8.000000e+00]]>
//       CHECK:   %[[ALL:.+]] = linalg.generic {{.+}} -> (d0, d2)>, {{.+}} -> (d2, d1)>, {{.+}} ins(%{{.+}}, %[[W]] :
//       CHECK:   %[[SCALE:.+]] = arith.constant dense<[1.000000e+00, 1.000000e+00, 0.000000e+00, 0.000000e+00]>
//       CHECK:   linalg.generic {{.+}} ins(%[[ALL]], %[[SCALE]] :

// -----
// A cast needs no step.
func.func @joins_casts(%x: tensor<2x2xf32>, %h: tensor<2x2xf16>) -> (tensor<2xf16>, tensor<2xf16>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %c = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<2x2xf32>) outs(%h : tensor<2x2xf16>) {
  ^bb0(%p: f32, %out: f16):
    %t = arith.truncf %p : f32 to f16
    linalg.yield %t : f16
  } -> tensor<2x2xf16>
  %d = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%b : tensor<2x2xf32>) outs(%h : tensor<2x2xf16>) {
  ^bb0(%p: f32, %out: f16):
    %t = arith.truncf %p : f32 to f16
    linalg.yield %t : f16
  } -> tensor<2x2xf16>
  %a0 = tensor.extract_slice %c[0, 0] [1, 2] [1, 1] : tensor<2x2xf16> to tensor<2xf16>
  %b0 = tensor.extract_slice %d[0, 0] [1, 2] [1, 1] : tensor<2x2xf16> to tensor<2xf16>
  return %a0, %b0 : tensor<2xf16>, tensor<2xf16>
}
// CHECK-LABEL: func @joins_casts(
//       CHECK:   %[[W:.+]] = arith.constant dense<{{\[}}[1.000000e+00, 2.000000e+00, 5.000000e+00, 6.000000e+00], [3.000000e+00, 4.000000e+00, 7.000000e+00, 8.000000e+00]]>
//       CHECK:   %[[ALL:.+]] = linalg.generic {{.+}} -> (d0, d2)>, {{.+}} -> (d2, d1)>, {{.+}} ins(%{{.+}}, %[[W]] :
//       CHECK:   linalg.generic {{.+}} ins(%[[ALL]] : {{.+}} : tensor<2x4xf16>)

// -----
// A result is an allocation of its own.
func.func @keeps_a_result(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  // expected-decline {{no sibling that can be merged}}
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  // expected-decline {{its slice would be copied}}
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0, %b : tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @keeps_a_result(
// CHECK-COUNT-2:   iterator_types = ["parallel", "parallel", "reduction"]

// -----
// The last result would take memory while the product between the two runs.
func.func @keeps_distant_products(%x: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2x2xf32>
  %f = linalg.fill ins(%zero : f32) outs(%e : tensor<2x2xf32>) -> tensor<2x2xf32>
  %v = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %w = arith.constant dense<[[5.0, 6.0], [7.0, 8.0]]> : tensor<2x2xf32>
  %a = linalg.matmul ins(%x, %v : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %between = linalg.matmul ins(%y, %y : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%f : tensor<2x2xf32>) -> tensor<2x2xf32>
  %a0 = tensor.extract_slice %a[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %b0 = tensor.extract_slice %b[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return %a0, %b0, %between : tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @keeps_distant_products(
// CHECK-COUNT-3:   iterator_types = ["parallel", "parallel", "reduction"]
