// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --linalg-fuse-elementwise-ops %s | filecheck %s

// What is legal, under the default policy. fuse-elementwise-ops-cost.mlir has the pipeline's policy.

#ij = affine_map<(i, j) -> (i, j)>
#ij_to_j = affine_map<(i, j) -> (j)>
func.func @shared_init(%x: tensor<4x8xf32>, %bias: tensor<8xf32>, %init: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %sum = linalg.generic {indexing_maps = [#ij, #ij_to_j, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x, %bias : tensor<4x8xf32>, tensor<8xf32>) outs(%init : tensor<4x8xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  %r = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%sum : tensor<4x8xf32>) outs(%init : tensor<4x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.tanh %a : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
// CHECK-LABEL: func @shared_init(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4x8xf32>, %[[BIAS:[a-z0-9]+]]: tensor<8xf32>
//       CHECK:   %[[EMPTY:.+]] = tensor.empty()
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.*}} ins(%[[X]], %[[BIAS]] : {{.*}}) outs(%[[EMPTY]] :
//  CHECK-NEXT:   ^bb0(%[[A:[a-z0-9_]+]]: f32, %[[B:[a-z0-9_]+]]: f32,
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addf %[[A]], %[[B]]
//  CHECK-NEXT:   %[[TANH:.+]] = math.tanh %[[SUM]]
//  CHECK-NEXT:   linalg.yield %[[TANH]]
//       CHECK:   return %[[R]]

// -----
#ijk = affine_map<(i, j, k) -> (i, j, k)>
#ijk_to_jki = affine_map<(i, j, k) -> (j, k, i)>
#ijk_to_kij = affine_map<(i, j, k) -> (k, i, j)>
// Each of the three maps is a different permutation, so a missing or extra inverse shows.
func.func @permuted_maps_and_index(%x: tensor<2x3x4xi32>) -> tensor<4x2x3xi32> {
  %empty = tensor.empty() : tensor<3x4x2xi32>
  %p = linalg.generic {indexing_maps = [#ijk, #ijk_to_jki], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<2x3x4xi32>) outs(%empty : tensor<3x4x2xi32>) {
  ^bb0(%a: i32, %out: i32):
    %n = linalg.index 0 : index
    %m = arith.index_cast %n : index to i32
    %s = arith.addi %a, %m : i32
    linalg.yield %s : i32
  } -> tensor<3x4x2xi32>
  %empty2 = tensor.empty() : tensor<4x2x3xi32>
  %r = linalg.generic {indexing_maps = [#ijk_to_kij, #ijk], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%p : tensor<3x4x2xi32>) outs(%empty2 : tensor<4x2x3xi32>) {
  ^bb0(%a: i32, %out: i32):
    %s = arith.muli %a, %a : i32
    linalg.yield %s : i32
  } -> tensor<4x2x3xi32>
  return %r : tensor<4x2x3xi32>
}
// CHECK-LABEL: func @permuted_maps_and_index(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<2x3x4xi32>
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d1, d2, d0)>,
//  CHECK-SAME:     ins(%[[X]] :
//       CHECK:   linalg.index 1
//   CHECK-NOT:   linalg.generic

// -----
#i = affine_map<(i) -> (i)>
#ik_to_ix2_plus_k = affine_map<(i, k) -> (i * 2 + k)>
#ik_to_k = affine_map<(i, k) -> (k)>
#ik_to_i = affine_map<(i, k) -> (i)>
func.func @index_through_window(%init: tensor<4xi32>, %taps: tensor<3xi32>) -> tensor<4xi32> {
  %empty = tensor.empty() : tensor<9xi32>
  %iota = linalg.generic {indexing_maps = [#i], iterator_types = ["parallel"]}
      outs(%empty : tensor<9xi32>) {
  ^bb0(%out: i32):
    %n = linalg.index 0 : index
    %m = arith.index_cast %n : index to i32
    linalg.yield %m : i32
  } -> tensor<9xi32>
  %r = linalg.generic {indexing_maps = [#ik_to_ix2_plus_k, #ik_to_k, #ik_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%iota, %taps : tensor<9xi32>, tensor<3xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %p = arith.muli %a, %b : i32
    %s = arith.addi %out, %p : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func @index_through_window(
//  CHECK-SAME:     %{{[a-z0-9]+}}: tensor<4xi32>, %[[TAPS:[a-z0-9]+]]: tensor<3xi32>
//       CHECK:   linalg.generic {{.*}} ins(%[[TAPS]] :
//       CHECK:   %[[I:.+]] = linalg.index 0
//  CHECK-NEXT:   %[[K:.+]] = linalg.index 1
//  CHECK-NEXT:   affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1)>()[%[[I]], %[[K]]]
//   CHECK-NOT:   linalg.generic

// -----
#i = affine_map<(i) -> (i)>
func.func @producer_reads_its_init(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%y : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %r = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @producer_reads_its_init(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4xf32>, %[[Y:[a-z0-9]+]]: tensor<4xf32>
//       CHECK:   linalg.generic {{.*}} ins(%[[X]], %[[Y]] :
//  CHECK-NEXT:   ^bb0(%[[A:[a-z0-9_]+]]: f32, %[[B:[a-z0-9_]+]]: f32,
//  CHECK-NEXT:   arith.addf %[[A]], %[[B]]
//  CHECK-NEXT:   math.exp

// -----
#i = affine_map<(i) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
func.func @through_reshape(%x: tensor<32xf32>) -> tensor<4x8xf32> {
  %empty = tensor.empty() : tensor<32xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<32xf32>) outs(%empty : tensor<32xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<32xf32>
  %e = tensor.expand_shape %p [[0, 1]] output_shape [4, 8] : tensor<32xf32> into tensor<4x8xf32>
  %empty2 = tensor.empty() : tensor<4x8xf32>
  %r = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%e : tensor<4x8xf32>) outs(%empty2 : tensor<4x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.tanh %a : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
// CHECK-LABEL: func @through_reshape(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<32xf32>
//       CHECK:   %[[WIDE:.+]] = tensor.expand_shape %[[X]]
//       CHECK:   linalg.generic {{.*}} ins(%[[WIDE]] :
//       CHECK:   math.exp
//  CHECK-NEXT:   math.tanh

// -----
#i = affine_map<(i) -> (i)>
func.func @nofuse_through_shared_reshapes(%x: tensor<32xf32>, %y: tensor<4x8xf32>) -> (tensor<32xf32>, tensor<4x8xf32>, tensor<32xf32>, tensor<32xf32>) {
  %empty = tensor.empty() : tensor<32xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<32xf32>) outs(%empty : tensor<32xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<32xf32>
  // expected-decline {{the reshaped value has other uses}}
  %e = tensor.expand_shape %p [[0, 1]] output_shape [4, 8] : tensor<32xf32> into tensor<4x8xf32>
  %flat = tensor.collapse_shape %y [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
  // expected-decline {{the reshaped value has other uses}}
  %r = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%flat : tensor<32xf32>) outs(%empty : tensor<32xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.tanh %a : f32
    linalg.yield %s : f32
  } -> tensor<32xf32>
  return %p, %e, %flat, %r : tensor<32xf32>, tensor<4x8xf32>, tensor<32xf32>, tensor<32xf32>
}
// CHECK-LABEL: func @nofuse_through_shared_reshapes(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<32xf32>, %[[Y:[a-z0-9]+]]: tensor<4x8xf32>
//       CHECK:   %[[P:.+]] = linalg.generic {{.*}} ins(%[[X]] :
//       CHECK:   tensor.expand_shape %[[P]]
//  CHECK-NEXT:   %[[FLAT:.+]] = tensor.collapse_shape %[[Y]]
//  CHECK-NEXT:   linalg.generic {{.*}} ins(%[[FLAT]] :

// -----
#i = affine_map<(i) -> (i)>
func.func @nofuse_several_uses(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  // expected-decline {{the producer has several uses}}
  %r = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.tanh %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %p, %r : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @nofuse_several_uses(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.*}} ins(%[[P]] :

// -----
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
#i = affine_map<(i) -> (i)>
func.func @nofuse_reduction_producer(%x: tensor<4x8xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %p = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %empty = tensor.empty() : tensor<4xf32>
  // expected-decline {{the producer is not elementwise}}
  %r = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @nofuse_reduction_producer(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.*}} ins(%[[P]] :

// -----
#ij_to_i = affine_map<(i, j) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
// Only the broadcast's result says that the sum has 8 terms.
func.func @nofuse_lost_extent(%x: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4x8xf32>
  %p = linalg.generic {indexing_maps = [#ij_to_i, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<4x8xf32>
  // expected-decline {{a loop would lose the only axis that gives its extent}}
  %r = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<4x8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @nofuse_lost_extent(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.*}} ins(%[[P]] : tensor<4x8xf32>)

// -----
#ij_to_i_plus_j = affine_map<(i, j) -> (i + j)>
#ij = affine_map<(i, j) -> (i, j)>
#i_to_i0 = affine_map<(i) -> (i, 0)>
#i = affine_map<(i) -> (i)>
// At j = 0 the index i + j is i, and a plain i needs an axis of exactly 4.
func.func @nofuse_compound_index_becomes_plain(%x: tensor<?xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4x3xf32>
  %p = linalg.generic {indexing_maps = [#ij_to_i_plus_j, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<?xf32>) outs(%empty : tensor<4x3xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4x3xf32>
  %empty2 = tensor.empty() : tensor<4xf32>
  // expected-decline {{a compound index would become a loop's own, whose axis may be longer than it}}
  %r = linalg.generic {indexing_maps = [#i_to_i0, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<4x3xf32>) outs(%empty2 : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.tanh %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @nofuse_compound_index_becomes_plain(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.*}} ins(%[[P]] :

// -----
#i = affine_map<(i) -> (i)>
// The program verifies and fails when it runs; the fused op would not verify.
func.func @nofuse_disagreeing_sizes(%x: tensor<4xf32>, %n: index) -> tensor<5xf32> {
  %empty = tensor.empty(%n) : tensor<?xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%empty : tensor<?xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<?xf32>
  %empty2 = tensor.empty() : tensor<5xf32>
  // expected-decline {{the sizes of the two ops disagree, which must stay a run-time error}}
  %r = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<?xf32>) outs(%empty2 : tensor<5xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.tanh %a : f32
    linalg.yield %s : f32
  } -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func @nofuse_disagreeing_sizes(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.*}} ins(%[[P]] :

// -----
#i = affine_map<(i) -> (i)>
func.func @assertion_and_gather(%ids: tensor<4xi32>, %table: tensor<9xf32>, %size: index, %ok: i1) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%ids : tensor<4xi32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: i32, %out: f32):
    %n = arith.index_cast %a : i32 to index
    %fits = arith.cmpi ult, %n, %size : index
    cf.assert %fits, "no such row"
    %s = tensor.extract %table[%n] : tensor<9xf32>
    linalg.yield %s : f32
  } -> tensor<4xf32>
  cf.assert %ok, "another check"
  %r = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @assertion_and_gather(
//  CHECK-SAME:     %[[IDS:[a-z0-9]+]]: tensor<4xi32>, %[[TABLE:[a-z0-9]+]]: tensor<9xf32>, %{{[a-z0-9]+}}: index, %[[OK:[a-z0-9]+]]: i1
//   CHECK-NOT:   linalg.generic
//       CHECK:   cf.assert %[[OK]]
//  CHECK-NEXT:   linalg.generic {{.*}} ins(%[[IDS]] :
//       CHECK:   cf.assert {{.*}} "no such row"
//  CHECK-NEXT:   tensor.extract %[[TABLE]]
//  CHECK-NEXT:   math.exp
//   CHECK-NOT:   linalg.generic

// -----
#i = affine_map<(i) -> (i)>
#i_to_ix2 = affine_map<(i) -> (i * 2)>
// The consumer skips the odd elements, whose assertions must still run.
func.func @nofuse_assertions_skipped(%x: tensor<8xi1>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<8xi1>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<8xi1>) outs(%empty : tensor<8xi1>) {
  ^bb0(%a: i1, %out: i1):
    cf.assert %a, "false"
    %s = arith.constant true
    linalg.yield %s : i1
  } -> tensor<8xi1>
  %empty2 = tensor.empty() : tensor<4xf32>
  // expected-decline {{the producer's assertions would not run for every element}}
  %r = linalg.generic {indexing_maps = [#i_to_ix2, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<8xi1>) outs(%empty2 : tensor<4xf32>) {
  ^bb0(%a: i1, %out: f32):
    %s = arith.uitofp %a : i1 to f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @nofuse_assertions_skipped(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<8xi1>
//       CHECK:   %[[P:.+]] = linalg.generic {{.*}} ins(%[[X]] :
//       CHECK:   cf.assert
//       CHECK:   linalg.generic {{.*}} ins(%[[P]] :

// -----
#i = affine_map<(i) -> (i)>
// The store must not happen if the assertion fails.
func.func @nofuse_assertions_past_store(%x: tensor<4xf32>, %ok: i1, %log: memref<4xf32>, %v: f32) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    cf.assert %ok, "false"
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  linalg.fill ins(%v : f32) outs(%log : memref<4xf32>)
  // expected-decline {{the producer's assertions would move past a 'linalg.fill'}}
  %r = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.tanh %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @nofuse_assertions_past_store(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   linalg.fill
//  CHECK-NEXT:   linalg.generic {{.*}} ins(%[[P]] :

// -----
#i = affine_map<(i) -> (i)>
func.func @nofuse_body_reads_memory(%x: tensor<4xf32>, %cell: memref<f32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %b = memref.load %cell[] : memref<f32>
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  // expected-decline {{the producer's body uses memory}}
  %r = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.tanh %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @nofuse_body_reads_memory(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.*}} ins(%[[P]] :

// -----
#i = affine_map<(i) -> (i)>
#i_to_scalar = affine_map<(i) -> ()>
func.func @fill_splat_and_scalar(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %two = arith.constant 2.0 : f32
  %halves = arith.constant dense<0.5> : tensor<4xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %filled = linalg.fill ins(%v : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [#i, #i, #i, #i_to_scalar, #i], iterator_types = ["parallel"]}
      ins(%x, %filled, %halves, %two : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, f32) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32, %d: f32, %out: f32):
    %p = arith.mulf %a, %b : f32
    %q = arith.addf %p, %c : f32
    %s = arith.divf %q, %d : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @fill_splat_and_scalar(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4xf32>, %[[V:[a-z0-9]+]]: f32
//   CHECK-DAG:   %[[TWO:.+]] = arith.constant 2.000000e+00 : f32
//   CHECK-DAG:   %[[HALF:.+]] = arith.constant 5.000000e-01 : f32
//   CHECK-NOT:   linalg.fill
//       CHECK:   linalg.generic {{.*}} ins(%[[X]] : tensor<4xf32>)
//       CHECK:   arith.mulf %{{.+}}, %[[V]]
//  CHECK-NEXT:   arith.addf %{{.+}}, %[[HALF]]
//  CHECK-NEXT:   arith.divf %{{.+}}, %[[TWO]]

// -----
#i = affine_map<(i) -> (i)>
func.func @keeps_varied_constant(%x: tensor<2xf32>) -> tensor<2xf32> {
  %weights = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %empty = tensor.empty() : tensor<2xf32>
  %r = linalg.generic {indexing_maps = [#i, #i, #i], iterator_types = ["parallel"]}
      ins(%x, %weights : tensor<2xf32>, tensor<2xf32>) outs(%empty : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.mulf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @keeps_varied_constant(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<2xf32>
//       CHECK:   %[[WEIGHTS:.+]] = arith.constant
//       CHECK:   linalg.generic {{.*}} ins(%[[X]], %[[WEIGHTS]] :

// -----
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_ji = affine_map<(i, j) -> (j, i)>
func.func @duplicate_and_dead_inputs(%x: tensor<4x4xf32>, %y: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %empty = tensor.empty() : tensor<4x4xf32>
  %r = linalg.generic {indexing_maps = [#ij, #ij, #ij, #ij_to_ji, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x, %y, %x, %x : tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>) outs(%empty : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32, %d: f32, %out: f32):
    %p = arith.mulf %a, %c : f32
    %s = arith.addf %p, %d : f32
    linalg.yield %s : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @duplicate_and_dead_inputs(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4x4xf32>
//       CHECK:   linalg.generic {{.*}} ins(%[[X]], %[[X]] : tensor<4x4xf32>, tensor<4x4xf32>)
//  CHECK-NEXT:   ^bb0(%[[A:[a-z0-9_]+]]: f32, %[[B:[a-z0-9_]+]]: f32,
//  CHECK-NEXT:   %[[P:.+]] = arith.mulf %[[A]], %[[A]]
//  CHECK-NEXT:   arith.addf %[[P]], %[[B]]

// -----
#ik_to_i_plus_k = affine_map<(i, k) -> (i + k)>
#ik_to_k = affine_map<(i, k) -> (k)>
#ik_to_i = affine_map<(i, k) -> (i)>
// The fill's value moves into the body, but its shape is still the window's.
func.func @dead_input_gives_extent(%x: tensor<6xf32>, %init: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<3xf32>
  %window = linalg.fill ins(%v : f32) outs(%empty : tensor<3xf32>) -> tensor<3xf32>
  %r = linalg.generic {indexing_maps = [#ik_to_i_plus_k, #ik_to_k, #ik_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%x, %window : tensor<6xf32>, tensor<3xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %term = arith.mulf %a, %b : f32
    %s = arith.addf %out, %term : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @dead_input_gives_extent(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<6xf32>
//   CHECK-NOT:   linalg.fill
//       CHECK:   %[[WINDOW:.+]] = tensor.empty() : tensor<3xf32>
//  CHECK-NEXT:   linalg.generic {{.*}} ins(%[[X]], %[[WINDOW]] :

// -----
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
func.func @unused_argmax(%x: tensor<4x8xf32>, %lowest: tensor<4xf32>, %zeros: tensor<4xi64>) -> tensor<4xf32> {
  %max, %at = linalg.generic {indexing_maps = [#ij, #ij_to_i, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x8xf32>) outs(%lowest, %zeros : tensor<4xf32>, tensor<4xi64>) {
  ^bb0(%a: f32, %out: f32, %out1: i64):
    %n = linalg.index 1 : index
    %m = arith.index_cast %n : index to i64
    %s = arith.maximumf %a, %out : f32
    %is_new = arith.cmpf ogt, %a, %out : f32
    %t = arith.select %is_new, %m, %out1 : i64
    linalg.yield %s, %t : f32, i64
  } -> (tensor<4xf32>, tensor<4xi64>)
  return %max : tensor<4xf32>
}
// CHECK-LABEL: func @unused_argmax(
//  CHECK-SAME:     %{{[a-z0-9]+}}: tensor<4x8xf32>, %[[LOWEST:[a-z0-9]+]]: tensor<4xf32>
//       CHECK:   %[[MAX:.+]] = linalg.generic {{.*}} outs(%[[LOWEST]] : tensor<4xf32>)
//  CHECK-NEXT:   ^bb0
//  CHECK-NEXT:   %[[S:.+]] = arith.maximumf
//  CHECK-NEXT:   linalg.yield %[[S]] : f32
//       CHECK:   return %[[MAX]]

// -----
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
// The position depends on the running maximum.
func.func @keeps_result_that_feeds_another(%x: tensor<4x8xf32>, %lowest: tensor<4xf32>, %zeros: tensor<4xi64>) -> tensor<4xi64> {
  // expected-decline {{the unused results feed the others, or give a loop its extent}}
  %max, %at = linalg.generic {indexing_maps = [#ij, #ij_to_i, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4x8xf32>) outs(%lowest, %zeros : tensor<4xf32>, tensor<4xi64>) {
  ^bb0(%a: f32, %out: f32, %out1: i64):
    %n = linalg.index 1 : index
    %m = arith.index_cast %n : index to i64
    %s = arith.maximumf %a, %out : f32
    %is_new = arith.cmpf ogt, %a, %out : f32
    %t = arith.select %is_new, %m, %out1 : i64
    linalg.yield %s, %t : f32, i64
  } -> (tensor<4xf32>, tensor<4xi64>)
  return %at : tensor<4xi64>
}
// CHECK-LABEL: func @keeps_result_that_feeds_another(
//  CHECK-SAME:     %{{[a-z0-9]+}}: tensor<4x8xf32>, %[[LOWEST:[a-z0-9]+]]: tensor<4xf32>, %[[ZEROS:[a-z0-9]+]]: tensor<4xi64>
//       CHECK:   %[[R:.+]]:2 = linalg.generic {{.*}} outs(%[[LOWEST]], %[[ZEROS]] :
//       CHECK:   return %[[R]]#1

// -----
#ij_to_i = affine_map<(i, j) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
func.func @keeps_result_that_gives_extent(%x: tensor<4xf32>, %init: tensor<4xf32>, %wide: tensor<4x8xf32>) -> tensor<4xf32> {
  // expected-decline {{the unused results feed the others, or give a loop its extent}}
  %r, %unused = linalg.generic {indexing_maps = [#ij_to_i, #ij_to_i, #ij], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4xf32>) outs(%init, %wide : tensor<4xf32>, tensor<4x8xf32>) {
  ^bb0(%a: f32, %out: f32, %out1: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s, %a : f32, f32
  } -> (tensor<4xf32>, tensor<4x8xf32>)
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_result_that_gives_extent(
//  CHECK-SAME:     %{{[a-z0-9]+}}: tensor<4xf32>, %[[INIT:[a-z0-9]+]]: tensor<4xf32>
//       CHECK:   linalg.generic {{.*}} outs(%[[INIT]], %{{.+}} : tensor<4xf32>, tensor<4x8xf32>)

// -----
#i = affine_map<(i) -> (i)>
func.func @unused_result_leaves_its_assertion(%x: tensor<4xf32>, %ok: tensor<4xi1>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %empty2 = tensor.empty() : tensor<4xi1>
  %r, %unused = linalg.generic {indexing_maps = [#i, #i, #i, #i], iterator_types = ["parallel"]}
      ins(%x, %ok : tensor<4xf32>, tensor<4xi1>) outs(%empty, %empty2 : tensor<4xf32>, tensor<4xi1>) {
  ^bb0(%a: f32, %b: i1, %out: f32, %out1: i1):
    cf.assert %b, "false"
    %s = math.exp %a : f32
    linalg.yield %s, %b : f32, i1
  } -> (tensor<4xf32>, tensor<4xi1>)
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @unused_result_leaves_its_assertion(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4xf32>, %[[OK:[a-z0-9]+]]: tensor<4xi1>
//       CHECK:   linalg.generic {{.*}} ins(%[[X]], %[[OK]] :
//       CHECK:   cf.assert
//       CHECK:   linalg.yield %{{.+}} : f32{{$}}

// -----
#i = affine_map<(i) -> (i)>
// The op is only there for its assertion, and keeps an init like any other.
func.func @keeps_op_with_no_used_result(%ok: tensor<4xi1>) {
  %empty = tensor.empty() : tensor<4xi1>
  %unused = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%ok : tensor<4xi1>) outs(%empty : tensor<4xi1>) {
  ^bb0(%a: i1, %out: i1):
    cf.assert %a, "false"
    linalg.yield %a : i1
  } -> tensor<4xi1>
  return
}
// CHECK-LABEL: func @keeps_op_with_no_used_result(
//  CHECK-SAME:     %[[OK:[a-z0-9]+]]: tensor<4xi1>
//       CHECK:   linalg.generic {{.*}} ins(%[[OK]] : tensor<4xi1>) outs(
//       CHECK:   cf.assert

// -----
#i = affine_map<(i) -> (i)>
#i_to_ii = affine_map<(i) -> (i, i)>
// Only the diagonal is written, so the rest of the init shows through.
func.func @keeps_partly_written_init(%x: tensor<4xf32>, %init: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = linalg.generic {indexing_maps = [#i, #i_to_ii], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%init : tensor<4x4xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @keeps_partly_written_init(
//  CHECK-SAME:     %{{[a-z0-9]+}}: tensor<4xf32>, %[[INIT:[a-z0-9]+]]: tensor<4x4xf32>
//       CHECK:   linalg.generic {{.*}} outs(%[[INIT]] :

// -----
#ij_to_ji = affine_map<(i, j) -> (j, i)>
#ij = affine_map<(i, j) -> (i, j)>
func.func @plain_copy(%x: tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %empty = tensor.empty() : tensor<4x4xf32>
  %same = linalg.generic {indexing_maps = [#ij_to_ji, #ij_to_ji], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x4xf32>) outs(%empty : tensor<4x4xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<4x4xf32>
  %transposed = linalg.generic {indexing_maps = [#ij_to_ji, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x4xf32>) outs(%empty : tensor<4x4xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<4x4xf32>
  return %same, %transposed : tensor<4x4xf32>, tensor<4x4xf32>
}
// CHECK-LABEL: func @plain_copy(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4x4xf32>
//       CHECK:   %[[TRANSPOSED:.+]] = linalg.generic
//       CHECK:   return %[[X]], %[[TRANSPOSED]]

// -----
// Only generics fuse, and this pass generalizes nothing.
func.func @nofuse_named_producer(%x: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %abs = linalg.abs ins(%x : tensor<4xf32>) outs(%init : tensor<4xf32>) -> tensor<4xf32>
  // expected-decline {{the producer is a 'linalg.elementwise', and only a 'linalg.generic' can be}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%abs : tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func.func @nofuse_named_producer(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xf32>, %[[INIT:.+]]: tensor<4xf32>)
//       CHECK:   %[[ELEMENTWISE:.+]] = linalg.elementwise {{.+}} ins(%[[X]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[ELEMENTWISE]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// Each of the five divisions of the producer would take all five of the consumer.
func.func @nofuse_long_index(%x: tensor<16xi32>, %init: tensor<8xi32>, %last_init: tensor<4xi32>) -> tensor<4xi32> {
  %p = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2 + i floordiv 3 + i floordiv 5 + i floordiv 7 + i mod 3)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%x : tensor<16xi32>) outs(%init : tensor<8xi32>) {
  ^bb0(%a: i32, %out: i32):
    %square = arith.muli %a, %a : i32
    linalg.yield %square : i32
  } -> tensor<8xi32>
  // expected-decline {{an index has so many divisions that it must not grow further}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2 + i floordiv 3 + i floordiv 5 + i floordiv 7 + i mod 3)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%p : tensor<8xi32>) outs(%last_init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %twice = arith.addi %a, %a : i32
    linalg.yield %twice : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @nofuse_long_index(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<16xi32>, %[[INIT:[a-z0-9_]+]]: tensor<8xi32>, %[[LAST_INIT:[a-z0-9_]+]]: tensor<4xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC_1]]
