// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --decompose-composite-ops --find-attention %s \
// RUN:   --explain=find-attention --verify-diagnostics=only-expected --mlir-print-local-scope | filecheck %s

// Which masks are computed in the op that applies them.

#all = affine_map<(r, k) -> (r, k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
func.func @shared_mask(%q: !q, %k: !k, %v: !v) -> (!q, tensor<4x17xi1>) {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %bits = tensor.empty() : tensor<4x17xi1>
  %mask = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]} outs(%bits : tensor<4x17xi1>) {
  ^bb0(%unused: i1):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    linalg.yield %seen : i1
  } -> tensor<4x17xi1>
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]} ins(%products, %mask : !k, tensor<4x17xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r, %mask : !q, tensor<4x17xi1>
}
// CHECK-LABEL: func @shared_mask(
// CHECK: %[[MASK:.+]] = linalg.generic {{.+}} outs(%{{.+}} : tensor<4x17xi1>)
// CHECK: %[[PRODUCTS:.+]] = linalg.generic {{.+}} ins(%{{[a-z0-9]+}} : tensor<4x17xf32>)
// CHECK: arith.cmpi sle
// CHECK: return %{{.+}}, %[[MASK]]

// -----
#all = affine_map<(r, k) -> (r, k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// It gives no bound, so it stays an op of its own.
func.func @unordered_mask(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %bits = tensor.empty() : tensor<4x17xi1>
  %mask = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]} outs(%bits : tensor<4x17xi1>) {
  ^bb0(%unused: i1):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi ne, %key, %row : index
    linalg.yield %seen : i1
  } -> tensor<4x17xi1>
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]} ins(%products, %mask : !k, tensor<4x17xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @unordered_mask(
// CHECK: ins(%{{.+}} : tensor<4x17xf32>, tensor<4x17xi1>)

// -----
#all = affine_map<(r, k) -> (r, k)>
#key = affine_map<(r, k) -> (k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
func.func @constant_range(%q: !q, %k: !k, %v: !v, %n: i32) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %range = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]> : tensor<17xi32>
  %scores = linalg.generic {indexing_maps = [#all, #key, #all], iterator_types = ["parallel", "parallel"]} ins(%products, %range : !k, tensor<17xi32>) outs(%empty : !k) {
  ^bb0(%x: f32, %at: i32, %unused: f32):
    %seen = arith.cmpi slt, %at, %n : i32
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @constant_range(
// CHECK-NOT: dense
// CHECK: arith.index_cast

// -----
#all = affine_map<(r, k) -> (r, k)>
#key = affine_map<(r, k) -> (k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// The last key has the first position.
func.func @constant_table(%q: !q, %k: !k, %v: !v, %n: i32) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %range = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0]> : tensor<17xi32>
  %scores = linalg.generic {indexing_maps = [#all, #key, #all], iterator_types = ["parallel", "parallel"]} ins(%products, %range : !k, tensor<17xi32>) outs(%empty : !k) {
  ^bb0(%x: f32, %at: i32, %unused: f32):
    %seen = arith.cmpi slt, %at, %n : i32
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
!q = tensor<2x2xf32>
!k = tensor<2x17xf32>
!v = tensor<17x2xf32>
func.func @constant_triangle(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %mask = arith.constant dense<[[1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]> : tensor<2x17xi1>
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]} ins(%products, %mask : !k, tensor<2x17xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @constant_triangle(
// CHECK-NOT: dense
// CHECK: arith.constant 3 : index

// -----
#all = affine_map<(r, k) -> (r, k)>
!q = tensor<2x2xf32>
!k = tensor<2x17xf32>
!v = tensor<17x2xf32>
// Its edge is no diagonal.
func.func @constant_steps(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %mask = arith.constant dense<[[1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]> : tensor<2x17xi1>
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]} ins(%products, %mask : !k, tensor<2x17xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!bits = tensor<4x17xi1>
// The last rows see all keys.
func.func @triangle_to_the_edge(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %mask = arith.constant dense<[
    [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0],
    [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
    [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
  ]> : !bits
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %mask : !k, !bits) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @triangle_to_the_edge(
//   CHECK-NOT: dense
//       CHECK: arith.constant 16 : index

// -----
#all = affine_map<(r, k) -> (r, k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// The first row is all of the upper value.
func.func @triangle_of_numbers(%q: !q, %k: !k, %v: !v) -> !q {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %mask = arith.constant dense<[
    [-65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504.],
    [0., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504.],
    [0., 0., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504.],
    [0., 0., 0., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504.]
  ]> : !k
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %mask : !k, !k) outs(%empty : !k) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %score = arith.addf %x, %y : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: keys after an end score -6.55e+04 for products up to 8.19e+03 [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @triangle_of_numbers(
//   CHECK-NOT: dense
//       CHECK: linalg.matmul
//       CHECK: linalg.generic {{.+}} ins(%{{[a-z0-9]+}} : tensor<4x17xf32>)
//       CHECK: linalg.index 0
//  CHECK-NEXT: %[[KEY:.+]] = linalg.index 1
//       CHECK: arith.cmpi slt, %[[KEY]],

// -----
#all = affine_map<(r, k) -> (r, k)>
#turned = affine_map<(r, k) -> (k, r)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// Its keys are not its columns.
func.func @turned_triangle(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %mask = arith.constant dense<[[1, 0, 0, 0], [1, 1, 0, 0], [1, 1, 1, 0], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1], [1, 1, 1, 1]]> : tensor<17x4xi1>
  %scores = linalg.generic {indexing_maps = [#all, #turned, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %mask : !k, tensor<17x4xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @turned_triangle(
//       CHECK: dense

// -----
#all = affine_map<(r, k) -> (r, k)>
#key = affine_map<(r, k) -> (k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
func.func @range_of_floats(%q: !q, %k: !k, %v: !v) -> !q {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %range = arith.constant dense<[0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15., 16.]> : tensor<17xf32>
  %scores = linalg.generic {indexing_maps = [#all, #key, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %range : !k, tensor<17xf32>) outs(%empty : !k) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %score = arith.addf %x, %y : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @range_of_floats(
//       CHECK: dense

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#key = affine_map<(r, k) -> (k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!bits = tensor<4x17xi1>
!at = tensor<17xi32>
func.func @range_in_a_maker(%q: !q, %k: !k, %v: !v, %ends: tensor<4xi32>) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %range = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]> : !at
  %bits = tensor.empty() : !bits
  %mask = linalg.generic {indexing_maps = [#key, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%range, %ends : !at, tensor<4xi32>) outs(%bits : !bits) {
  ^bb0(%own: i32, %end: i32, %unused: i1):
    %seen = arith.cmpi slt, %own, %end : i32
    linalg.yield %seen : i1
  } -> !bits
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %mask : !k, !bits) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @range_in_a_maker(
//   CHECK-NOT: dense
//       CHECK: linalg.generic {{.+}} : tensor<4x17xf32>, tensor<4xi32>)

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#key = affine_map<(r, k) -> (k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!bits = tensor<4x17xi1>
!at = tensor<17xi32>
// No maker computes the position of a key.
func.func @stored_positions(%q: !q, %k: !k, %v: !v, %at: !at, %ends: tensor<4xi32>) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %bits = tensor.empty() : !bits
  %mask = linalg.generic {indexing_maps = [#key, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%at, %ends : !at, tensor<4xi32>) outs(%bits : !bits) {
  ^bb0(%own: i32, %end: i32, %unused: i1):
    %seen = arith.cmpi slt, %own, %end : i32
    linalg.yield %seen : i1
  } -> !bits
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %mask : !k, !bits) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @stored_positions(
//       CHECK: linalg.generic {{.+}} : tensor<4x17xf32>, tensor<4x17xi1>)

// -----
#all = affine_map<(r, k) -> (r, k)>
#key = affine_map<(r, k) -> (k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!bits = tensor<4x17xi1>
!at = tensor<17xi32>
func.func @position_of_a_row(%q: !q, %k: !k, %v: !v, %at: !at) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %bits = tensor.empty() : !bits
  %mask = linalg.generic {indexing_maps = [#key, #all], iterator_types = ["parallel", "parallel"]}
      ins(%at : !at) outs(%bits : !bits) {
  ^bb0(%own: i32, %unused: i1):
    %row = linalg.index 0 : index
    %end = arith.index_cast %row : index to i32
    %seen = arith.cmpi slt, %own, %end : i32
    linalg.yield %seen : i1
  } -> !bits
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %mask : !k, !bits) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @position_of_a_row(
//       CHECK: linalg.generic {{.+}} : tensor<4x17xf32>, tensor<4x17xi1>)

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#key = affine_map<(r, k) -> (k)>
#one = affine_map<(k) -> (k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!bits = tensor<4x17xi1>
!at = tensor<17xi32>
func.func @eight_makers(%q: !q, %k: !k, %v: !v, %ends: tensor<4xi32>) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %line = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [#one], iterator_types = ["parallel"]}
      outs(%line : !at) {
  ^bb0(%unused: i32):
    %key = linalg.index 0 : index
    %own = arith.index_cast %key : index to i32
    linalg.yield %own : i32
  } -> !at
  %step = arith.constant 1 : i32
  %at1 = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]}
      ins(%at : !at) outs(%line : !at) {
  ^bb0(%own: i32, %unused: i32):
    %next = arith.addi %own, %step : i32
    linalg.yield %next : i32
  } -> !at
  %at2 = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]}
      ins(%at1 : !at) outs(%line : !at) {
  ^bb0(%own: i32, %unused: i32):
    %next = arith.addi %own, %step : i32
    linalg.yield %next : i32
  } -> !at
  %at3 = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]}
      ins(%at2 : !at) outs(%line : !at) {
  ^bb0(%own: i32, %unused: i32):
    %next = arith.addi %own, %step : i32
    linalg.yield %next : i32
  } -> !at
  %at4 = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]}
      ins(%at3 : !at) outs(%line : !at) {
  ^bb0(%own: i32, %unused: i32):
    %next = arith.addi %own, %step : i32
    linalg.yield %next : i32
  } -> !at
  %at5 = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]}
      ins(%at4 : !at) outs(%line : !at) {
  ^bb0(%own: i32, %unused: i32):
    %next = arith.addi %own, %step : i32
    linalg.yield %next : i32
  } -> !at
  %at6 = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]}
      ins(%at5 : !at) outs(%line : !at) {
  ^bb0(%own: i32, %unused: i32):
    %next = arith.addi %own, %step : i32
    linalg.yield %next : i32
  } -> !at
  %bits = tensor.empty() : !bits
  %mask = linalg.generic {indexing_maps = [#key, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%at6, %ends : !at, tensor<4xi32>) outs(%bits : !bits) {
  ^bb0(%own: i32, %end: i32, %unused: i1):
    %seen = arith.cmpi slt, %own, %end : i32
    linalg.yield %seen : i1
  } -> !bits
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %mask : !k, !bits) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @eight_makers(
//   CHECK-NOT: arith.addi
//       CHECK: linalg.generic {{.+}} : tensor<4x17xf32>, tensor<4xi32>)

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#key = affine_map<(r, k) -> (k)>
#one = affine_map<(k) -> (k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!bits = tensor<4x17xi1>
!at = tensor<17xi32>
// Each head would repeat too much.
func.func @nine_makers(%q: !q, %k: !k, %v: !v, %ends: tensor<4xi32>) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %line = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [#one], iterator_types = ["parallel"]}
      outs(%line : !at) {
  ^bb0(%unused: i32):
    %key = linalg.index 0 : index
    %own = arith.index_cast %key : index to i32
    linalg.yield %own : i32
  } -> !at
  %step = arith.constant 1 : i32
  %at1 = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]}
      ins(%at : !at) outs(%line : !at) {
  ^bb0(%own: i32, %unused: i32):
    %next = arith.addi %own, %step : i32
    linalg.yield %next : i32
  } -> !at
  %at2 = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]}
      ins(%at1 : !at) outs(%line : !at) {
  ^bb0(%own: i32, %unused: i32):
    %next = arith.addi %own, %step : i32
    linalg.yield %next : i32
  } -> !at
  %at3 = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]}
      ins(%at2 : !at) outs(%line : !at) {
  ^bb0(%own: i32, %unused: i32):
    %next = arith.addi %own, %step : i32
    linalg.yield %next : i32
  } -> !at
  %at4 = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]}
      ins(%at3 : !at) outs(%line : !at) {
  ^bb0(%own: i32, %unused: i32):
    %next = arith.addi %own, %step : i32
    linalg.yield %next : i32
  } -> !at
  %at5 = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]}
      ins(%at4 : !at) outs(%line : !at) {
  ^bb0(%own: i32, %unused: i32):
    %next = arith.addi %own, %step : i32
    linalg.yield %next : i32
  } -> !at
  %at6 = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]}
      ins(%at5 : !at) outs(%line : !at) {
  ^bb0(%own: i32, %unused: i32):
    %next = arith.addi %own, %step : i32
    linalg.yield %next : i32
  } -> !at
  %at7 = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]}
      ins(%at6 : !at) outs(%line : !at) {
  ^bb0(%own: i32, %unused: i32):
    %next = arith.addi %own, %step : i32
    linalg.yield %next : i32
  } -> !at
  %bits = tensor.empty() : !bits
  %mask = linalg.generic {indexing_maps = [#key, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%at7, %ends : !at, tensor<4xi32>) outs(%bits : !bits) {
  ^bb0(%own: i32, %end: i32, %unused: i1):
    %seen = arith.cmpi slt, %own, %end : i32
    linalg.yield %seen : i1
  } -> !bits
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %mask : !k, !bits) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @nine_makers(
//       CHECK: linalg.generic {{.+}} : tensor<4x17xf32>, tensor<4x17xi1>)

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#key = affine_map<(r, k) -> (k)>
#one = affine_map<(k) -> (k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!bits = tensor<4x17xi1>
!at = tensor<17xi32>
func.func @maker_may_fail(%q: !q, %k: !k, %v: !v, %ends: tensor<4xi32>) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %line = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [#one], iterator_types = ["parallel"]}
      outs(%line : !at) {
  ^bb0(%unused: i32):
    %key = linalg.index 0 : index
    %own = arith.index_cast %key : index to i32
    linalg.yield %own : i32
  } -> !at
  %bits = tensor.empty() : !bits
  %mask = linalg.generic {indexing_maps = [#key, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%at, %ends : !at, tensor<4xi32>) outs(%bits : !bits) {
  ^bb0(%own: i32, %end: i32, %unused: i1):
    %is_other = arith.cmpi ne, %own, %end : i32
    cf.assert %is_other, "equal"
    %seen = arith.cmpi slt, %own, %end : i32
    linalg.yield %seen : i1
  } -> !bits
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %mask : !k, !bits) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @maker_may_fail(
//       CHECK: linalg.generic {{.+}} : tensor<4x17xf32>, tensor<4x17xi1>)

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#key = affine_map<(r, k) -> (k)>
#one = affine_map<(k) -> (k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!bits = tensor<4x17xi1>
!at = tensor<17xi32>
func.func @costly_maker(%q: !q, %k: !k, %v: !v, %ends: tensor<4xi32>) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %line = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [#one], iterator_types = ["parallel"]}
      outs(%line : !at) {
  ^bb0(%unused: i32):
    %key = linalg.index 0 : index
    %own = arith.index_cast %key : index to i32
    linalg.yield %own : i32
  } -> !at
  %bits = tensor.empty() : !bits
  %mask = linalg.generic {indexing_maps = [#key, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%at, %ends : !at, tensor<4xi32>) outs(%bits : !bits) {
  ^bb0(%own: i32, %end: i32, %unused: i1):
    %size = math.absi %end : i32
    %seen = arith.cmpi slt, %own, %size : i32
    linalg.yield %seen : i1
  } -> !bits
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %mask : !k, !bits) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @costly_maker(
//       CHECK: linalg.generic {{.+}} : tensor<4x17xf32>, tensor<4x17xi1>)

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#one = affine_map<(k) -> (k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!bits = tensor<4x17xi1>
!at = tensor<17xi32>
func.func @maker_reads_backward(%q: !q, %k: !k, %v: !v, %ends: tensor<4xi32>) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %line = tensor.empty() : !at
  %at = linalg.generic {indexing_maps = [#one], iterator_types = ["parallel"]}
      outs(%line : !at) {
  ^bb0(%unused: i32):
    %key = linalg.index 0 : index
    %own = arith.index_cast %key : index to i32
    linalg.yield %own : i32
  } -> !at
  %bits = tensor.empty() : !bits
  %mask = linalg.generic {indexing_maps = [affine_map<(r, k) -> (16 - k)>, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%at, %ends : !at, tensor<4xi32>) outs(%bits : !bits) {
  ^bb0(%own: i32, %end: i32, %unused: i1):
    %seen = arith.cmpi slt, %own, %end : i32
    linalg.yield %seen : i1
  } -> !bits
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %mask : !k, !bits) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @maker_reads_backward(
//       CHECK: linalg.generic {{.+}} : tensor<4x17xf32>, tensor<4x17xi1>)

// -----
#all = affine_map<(r, k) -> (r, k)>
#key = affine_map<(r, k) -> (k)>
#turned = affine_map<(r, k) -> (k, r)>
#one = affine_map<(k) -> (k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!bits = tensor<4x17xi1>
// The keys are its first loop. What makes the ends is the same for all keys, and stays.
func.func @turned_maker(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %ends_empty = tensor.empty() : tensor<4xindex>
  %ends = linalg.generic {indexing_maps = [#one], iterator_types = ["parallel"]}
      outs(%ends_empty : tensor<4xindex>) {
  ^bb0(%unused: index):
    %row = linalg.index 0 : index
    linalg.yield %row : index
  } -> tensor<4xindex>
  %bits = tensor.empty() : !bits
  %mask = linalg.generic {indexing_maps = [#key, #turned], iterator_types = ["parallel", "parallel"]}
      ins(%ends : tensor<4xindex>) outs(%bits : !bits) {
  ^bb0(%end: index, %unused: i1):
    %key = linalg.index 0 : index
    %seen = arith.cmpi sle, %key, %end : index
    linalg.yield %seen : i1
  } -> !bits
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %mask : !k, !bits) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @turned_maker(
//       CHECK: %[[ENDS:.+]] = linalg.generic {{.+}} : tensor<4xindex>)
//       CHECK: linalg.generic {{.+}}, %[[ENDS]] : tensor<4x17xf32>, tensor<4xindex>)

// -----
#all = affine_map<(r, k) -> (r, k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// It counts on from row to row.
func.func @range_over_two_axes(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %mask = arith.constant dense<[
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16],
    [17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33],
    [34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50],
    [51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67]
  ]> : tensor<4x17xi32>
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %mask : !k, tensor<4x17xi32>) outs(%empty : !k) {
  ^bb0(%x: f32, %own: i32, %unused: f32):
    %end = arith.constant 40 : i32
    %seen = arith.cmpi slt, %own, %end : i32
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @range_over_two_axes(
//       CHECK: dense

// -----
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// Only a generic can take a mask in.
func.func @named_op(%q: !q, %k: !k, %v: !v) -> !q {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %mask = arith.constant dense<[
    [0., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504.],
    [0., 0., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504.],
    [0., 0., 0., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504.],
    [0., 0., 0., 0., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504., -65504.]
  ]> : !k
  %scores = linalg.add ins(%products, %mask : !k, !k) outs(%empty : !k) -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @named_op(
//       CHECK: dense

// -----
#all = affine_map<(r, k) -> (r, k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!bits = tensor<4x17xi1>
func.func @maker_reduces(%q: !q, %k: !k, %v: !v, %ends: tensor<4xindex>) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %none = arith.constant dense<false> : !bits
  %mask = linalg.generic {indexing_maps = [affine_map<(r, k, s) -> (s)>, affine_map<(r, k, s) -> (r, k)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%ends : tensor<4xindex>) outs(%none : !bits) {
  ^bb0(%end: index, %so_far: i1):
    %key = linalg.index 1 : index
    %seen = arith.cmpi slt, %key, %end : index
    %any = arith.ori %so_far, %seen : i1
    linalg.yield %any : i1
  } -> !bits
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %mask : !k, !bits) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @maker_reduces(
//       CHECK: linalg.generic {{.+}} : tensor<4x17xf32>, tensor<4x17xi1>)
