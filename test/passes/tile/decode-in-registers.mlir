// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --decode-in-registers %s | filecheck %s
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --record-target=cpu=x86-64-v3 --decode-in-registers --select-schedule %s \
// RUN:   | filecheck %s --check-prefix=TILE

// The codes of one word are unrolled.
func.func @few_rows(%x: tensor<8x16xf32>, %words: tensor<2x1x8xi32>, %scale: f32, %init: tensor<8x16xf32>) -> (tensor<8x16xf32>) {
  %empty = tensor.empty() : tensor<2x16x8xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(p, k, n) -> (p, k floordiv 16, n)>, affine_map<(p, k, n) -> ()>, affine_map<(p, k, n) -> (p, k, n)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%words, %scale : tensor<2x1x8xi32>, f32) outs(%empty : tensor<2x16x8xf32>) {
  ^bb0(%word: i32, %factor: f32, %unused: f32):
    %k = linalg.index 1 : index
    %bit = affine.apply affine_map<(k) -> (k mod 2)>(%k)
    %shift = arith.index_cast %bit : index to i32
    %code = arith.shrsi %word, %shift : i32
    %number = arith.sitofp %code : i32 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x16x8xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 8, k, n mod 8)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<8x16xf32>, tensor<2x16x8xf32>) outs(%init : tensor<8x16xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<8x16xf32>
  return %r : tensor<8x16xf32>
}
// CHECK-LABEL: func @few_rows(
//       CHECK:   linalg.generic {{.+}} -> (d1 floordiv 8, d2 floordiv 16, d1 mod 8)>
//       CHECK:     linalg.index 2
//       CHECK:     arith.sitofp
//  CHECK-NEXT:     arith.mulf
//  TILE-LABEL: func @few_rows(
//        TILE:   vector_reduction = [0, 0, 16]

// -----
// So many steps share only a scale.
func.func @long_blocks(%x: tensor<1x16xf32>, %words: tensor<2x1x8xi32>, %init: tensor<1x16xf32>) -> (tensor<1x16xf32>) {
  %empty = tensor.empty() : tensor<2x16x8xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(p, k, n) -> (p, k floordiv 17, n)>, affine_map<(p, k, n) -> (p, k, n)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%words : tensor<2x1x8xi32>) outs(%empty : tensor<2x16x8xf32>) {
  ^bb0(%word: i32, %unused: f32):
    %k = linalg.index 1 : index
    %bit = affine.apply affine_map<(k) -> (k mod 2)>(%k)
    %shift = arith.index_cast %bit : index to i32
    %code = arith.shrsi %word, %shift : i32
    %element = arith.sitofp %code : i32 to f32
    linalg.yield %element : f32
  } -> tensor<2x16x8xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 8, k, n mod 8)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<1x16xf32>, tensor<2x16x8xf32>) outs(%init : tensor<1x16xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<1x16xf32>
  return %r : tensor<1x16xf32>
}
// CHECK-LABEL: func @long_blocks(
//       CHECK:   linalg.generic {{.+}} d2 floordiv 17
//  TILE-LABEL: func @long_blocks(
//        TILE:   vector_reduction = [0, 0, 1]

// -----
func.func @many_rows(%x: tensor<9x16xf32>, %words: tensor<2x8x8xi32>, %init: tensor<9x16xf32>) -> (tensor<9x16xf32>) {
  %empty = tensor.empty() : tensor<2x16x8xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(p, k, n) -> (p, k floordiv 2, n)>, affine_map<(p, k, n) -> (p, k, n)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%words : tensor<2x8x8xi32>) outs(%empty : tensor<2x16x8xf32>) {
  ^bb0(%word: i32, %unused: f32):
    %k = linalg.index 1 : index
    %bit = affine.apply affine_map<(k) -> (k mod 2)>(%k)
    %shift = arith.index_cast %bit : index to i32
    %code = arith.shrsi %word, %shift : i32
    %element = arith.sitofp %code : i32 to f32
    linalg.yield %element : f32
  } -> tensor<2x16x8xf32>
  // expected-decline {{so many rows}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 8, k, n mod 8)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<9x16xf32>, tensor<2x16x8xf32>) outs(%init : tensor<9x16xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<9x16xf32>
  return %r : tensor<9x16xf32>
}
// CHECK-LABEL: func @many_rows(
//       CHECK:   %[[W:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%{{.+}}, %[[W]] :

// -----
func.func @floats(%x: tensor<1x16xf32>, %words: tensor<2x8x8xf16>, %init: tensor<1x16xf32>) -> (tensor<1x16xf32>) {
  %empty = tensor.empty() : tensor<2x16x8xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(p, k, n) -> (p, k floordiv 2, n)>, affine_map<(p, k, n) -> (p, k, n)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%words : tensor<2x8x8xf16>) outs(%empty : tensor<2x16x8xf32>) {
  ^bb0(%word: f16, %unused: f32):
    %element = arith.extf %word : f16 to f32
    linalg.yield %element : f32
  } -> tensor<2x16x8xf32>
  // expected-decline {{doesn't decode panels}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 8, k, n mod 8)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<1x16xf32>, tensor<2x16x8xf32>) outs(%init : tensor<1x16xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<1x16xf32>
  return %r : tensor<1x16xf32>
}
// CHECK-LABEL: func @floats(
//       CHECK:   %[[W:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%{{.+}}, %[[W]] :

// -----
func.func @also_returned(%x: tensor<1x16xf32>, %words: tensor<2x8x8xi32>, %init: tensor<1x16xf32>) -> (tensor<1x16xf32>, tensor<2x16x8xf32>) {
  %empty = tensor.empty() : tensor<2x16x8xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(p, k, n) -> (p, k floordiv 2, n)>, affine_map<(p, k, n) -> (p, k, n)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%words : tensor<2x8x8xi32>) outs(%empty : tensor<2x16x8xf32>) {
  ^bb0(%word: i32, %unused: f32):
    %k = linalg.index 1 : index
    %bit = affine.apply affine_map<(k) -> (k mod 2)>(%k)
    %shift = arith.index_cast %bit : index to i32
    %code = arith.shrsi %word, %shift : i32
    %element = arith.sitofp %code : i32 to f32
    linalg.yield %element : f32
  } -> tensor<2x16x8xf32>
  // expected-decline {{for just this contraction}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n floordiv 8, k, n mod 8)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %w : tensor<1x16xf32>, tensor<2x16x8xf32>) outs(%init : tensor<1x16xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<1x16xf32>
  return %r, %w : tensor<1x16xf32>, tensor<2x16x8xf32>
}
// CHECK-LABEL: func @also_returned(
//       CHECK:   %[[W:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%{{.+}}, %[[W]] :

// -----
func.func @panels_of_another_input(%x: tensor<1x4x8xf32>, %codes: tensor<4x2xi8>, %init: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %empty = tensor.empty() : tensor<4x2xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(k, n) -> (k, n)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes : tensor<4x2xi8>) outs(%empty : tensor<4x2xf32>) {
  ^bb0(%code: i8, %unused: f32):
    %element = arith.sitofp %code : i8 to f32
    linalg.yield %element : f32
  } -> tensor<4x2xf32>
  // expected-decline {{doesn't decode panels}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (n floordiv 8, k, n mod 8)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]} ins(%w, %x : tensor<4x2xf32>, tensor<1x4x8xf32>) outs(%init : tensor<2x8xf32>) {
  ^bb0(%a: f32, %b: f32, %sum: f32):
    %product = arith.mulf %a, %b : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}
// CHECK-LABEL: func @panels_of_another_input(
//       CHECK:   %[[W:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}}%[[W]]

// -----
// The reader is no contraction.
func.func @unpacks(%codes: tensor<1x4x8xi8>, %init: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %empty = tensor.empty() : tensor<1x4x8xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(p, k, n) -> (p, k, n)>, affine_map<(p, k, n) -> (p, k, n)>],
      iterator_types = ["parallel", "parallel", "parallel"]} ins(%codes : tensor<1x4x8xi8>) outs(%empty : tensor<1x4x8xf32>) {
  ^bb0(%code: i8, %unused: f32):
    %element = arith.sitofp %code : i8 to f32
    linalg.yield %element : f32
  } -> tensor<1x4x8xf32>
  // expected-decline {{doesn't decode panels}}
  %r = linalg.generic {indexing_maps = [affine_map<(k, n) -> (n floordiv 8, k, n mod 8)>, affine_map<(k, n) -> (k, n)>],
      iterator_types = ["parallel", "parallel"]} ins(%w : tensor<1x4x8xf32>) outs(%init : tensor<4x8xf32>) {
  ^bb0(%a: f32, %sum: f32):
    %next = arith.addf %sum, %a : f32
    linalg.yield %next : f32
  } -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
// CHECK-LABEL: func @unpacks(
//       CHECK:   %[[W:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}}%[[W]]
