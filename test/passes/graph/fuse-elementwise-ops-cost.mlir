// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --fuse-elementwise-ops=policy=cost %s | filecheck %s

#bik = affine_map<(b, i, k) -> (b, i, k)>
#kj_to_jk = affine_map<(k, j) -> (j, k)>
#kj = affine_map<(k, j) -> (k, j)>
#bkj_to_kj = affine_map<(b, k, j) -> (k, j)>
#bkj = affine_map<(b, k, j) -> (b, k, j)>
#bijk_to_bik = affine_map<(b, i, j, k) -> (b, i, k)>
#bijk_to_bkj = affine_map<(b, i, j, k) -> (b, k, j)>
#bijk_to_bij = affine_map<(b, i, j, k) -> (b, i, j)>
func.func @copies_and_casts_into_contraction(%x: tensor<?x4x8xf16>, %w: tensor<5x8xf32>, %init: tensor<?x4x5xf32>, %n: index) -> (tensor<?x4x5xf32>, tensor<?x4x8xf32>) {
  %empty = tensor.empty(%n) : tensor<?x4x8xf32>
  %wide = linalg.generic {indexing_maps = [#bik, #bik], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<?x4x8xf16>) outs(%empty : tensor<?x4x8xf32>) {
  ^bb0(%a: f16, %out: f32):
    %s = arith.extf %a : f16 to f32
    linalg.yield %s : f32
  } -> tensor<?x4x8xf32>
  %empty2 = tensor.empty() : tensor<8x5xf32>
  %turned = linalg.generic {indexing_maps = [#kj_to_jk, #kj], iterator_types = ["parallel", "parallel"]}
      ins(%w : tensor<5x8xf32>) outs(%empty2 : tensor<8x5xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<8x5xf32>
  %empty3 = tensor.empty(%n) : tensor<?x8x5xf32>
  %batched = linalg.generic {indexing_maps = [#bkj_to_kj, #bkj], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%turned : tensor<8x5xf32>) outs(%empty3 : tensor<?x8x5xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<?x8x5xf32>
  %r = linalg.generic {indexing_maps = [#bijk_to_bik, #bijk_to_bkj, #bijk_to_bij], iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%wide, %batched : tensor<?x4x8xf32>, tensor<?x8x5xf32>) outs(%init : tensor<?x4x5xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %term = arith.mulf %a, %b : f32
    %s = arith.addf %out, %term : f32
    linalg.yield %s : f32
  } -> tensor<?x4x5xf32>
  return %r, %wide : tensor<?x4x5xf32>, tensor<?x4x8xf32>
}
// CHECK-LABEL: func @copies_and_casts_into_contraction(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<?x4x8xf16>, %[[W:[a-z0-9]+]]: tensor<5x8xf32>
//       CHECK:   %[[WIDE:.+]] = linalg.generic
//       CHECK:   %[[R:.+]] = linalg.generic {{.*}} affine_map<(d0, d1, d2, d3) -> (d2, d3)>, {{.*}} ins(%[[X]], %[[W]] :
//  CHECK-NEXT:   ^bb0
//  CHECK-NEXT:   arith.extf
//  CHECK-NEXT:   arith.mulf
//  CHECK-NEXT:   arith.addf
//       CHECK:   return %[[R]], %[[WIDE]]

// -----
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i4_minus_j = affine_map<(i, j) -> (i, 4 - j)>
#ijk_to_ik = affine_map<(i, j, k) -> (i, k)>
#ijk_to_kj = affine_map<(i, j, k) -> (k, j)>
#ijk_to_ij = affine_map<(i, j, k) -> (i, j)>
// Neither arithmetic, a narrowing cast nor a reversal belongs in a contraction's inner loop.
func.func @nofuse_into_contraction(%x: tensor<4x8xf32>, %y: tensor<8x5xf64>, %z: tensor<8x5xf32>, %init: tensor<4x5xf32>) -> tensor<4x5xf32> {
  %empty = tensor.empty() : tensor<4x8xf32>
  %negated = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x8xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.negf %a : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  %empty2 = tensor.empty() : tensor<8x5xf32>
  %narrow = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%y : tensor<8x5xf64>) outs(%empty2 : tensor<8x5xf32>) {
  ^bb0(%a: f64, %out: f32):
    %s = arith.truncf %a : f64 to f32
    linalg.yield %s : f32
  } -> tensor<8x5xf32>
  %reversed = linalg.generic {indexing_maps = [#ij_to_i4_minus_j, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%z : tensor<8x5xf32>) outs(%empty2 : tensor<8x5xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<8x5xf32>
  %first = linalg.generic {indexing_maps = [#ijk_to_ik, #ijk_to_kj, #ijk_to_ij], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%negated, %narrow : tensor<4x8xf32>, tensor<8x5xf32>) outs(%init : tensor<4x5xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %term = arith.mulf %a, %b : f32
    %s = arith.addf %out, %term : f32
    linalg.yield %s : f32
  } -> tensor<4x5xf32>
  // expected-decline {{the consumer reads some elements several times or never, so the work would change}}
  %r = linalg.generic {indexing_maps = [#ijk_to_ik, #ijk_to_kj, #ijk_to_ij], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x, %reversed : tensor<4x8xf32>, tensor<8x5xf32>) outs(%first : tensor<4x5xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %term = arith.mulf %a, %b : f32
    %s = arith.addf %out, %term : f32
    linalg.yield %s : f32
  } -> tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}
// CHECK-LABEL: func @nofuse_into_contraction(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4x8xf32>
//       CHECK:   %[[NEGATED:.+]] = linalg.generic
//       CHECK:   %[[NARROW:.+]] = linalg.generic
//       CHECK:   %[[REVERSED:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.*}} ins(%[[NEGATED]], %[[NARROW]] :
//       CHECK:   linalg.generic {{.*}} ins(%[[X]], %[[REVERSED]] :

// -----
#i = affine_map<(i) -> (i)>
#ik_to_i_plus_k = affine_map<(i, k) -> (i + k)>
#ik_to_k = affine_map<(i, k) -> (k)>
#ik_to_i = affine_map<(i, k) -> (i)>
func.func @nofuse_into_window(%x: tensor<6xf32>, %window: tensor<3xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<6xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<6xf32>) outs(%empty : tensor<6xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.negf %a : f32
    linalg.yield %s : f32
  } -> tensor<6xf32>
  // expected-decline {{the consumer reads some elements several times or never, so the work would change}}
  %r = linalg.generic {indexing_maps = [#ik_to_i_plus_k, #ik_to_k, #ik_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%p, %window : tensor<6xf32>, tensor<3xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.maximumf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @nofuse_into_window(
//  CHECK-SAME:     %{{[a-z0-9]+}}: tensor<6xf32>, %[[WINDOW:[a-z0-9]+]]: tensor<3xf32>
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.*}} ins(%[[P]], %[[WINDOW]] :

// -----
#ij = affine_map<(i, j) -> (i, j)>
#i_to_scalar = affine_map<(i) -> ()>
#i = affine_map<(i) -> (i)>
#ij_to_i = affine_map<(i, j) -> (i)>
func.func @into_reduction_but_not_its_init(%x: tensor<4x8xf32>, %bias: tensor<f32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4x8xf32>
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x8xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  %empty2 = tensor.empty() : tensor<4xf32>
  %init = linalg.generic {indexing_maps = [#i_to_scalar, #i], iterator_types = ["parallel"]}
      ins(%bias : tensor<f32>) outs(%empty2 : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<4x8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @into_reduction_but_not_its_init(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4x8xf32>, %[[BIAS:[a-z0-9]+]]: tensor<f32>
//       CHECK:   %[[INIT:.+]] = linalg.generic {{.*}} ins(%[[BIAS]] :
//       CHECK:   linalg.generic {{.*}} ins(%[[X]] : tensor<4x8xf32>) outs(%[[INIT]] :
//       CHECK:   math.exp

// -----
#i = affine_map<(i) -> (i)>
#ij_to_i = affine_map<(i, j) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
// The consumer reads each element several times, and needs the producer as its init.
func.func @nofuse_input_that_is_also_init(%x: tensor<4xf32>, %y: tensor<4x8xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.negf %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  // expected-decline {{the consumer reads some elements several times or never, so the work would change}}
  %r = linalg.generic {indexing_maps = [#ij_to_i, #ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%p, %y : tensor<4xf32>, tensor<4x8xf32>) outs(%p : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.subf %a, %b : f32
    %t = arith.maximumf %s, %out : f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @nofuse_input_that_is_also_init(
//  CHECK-SAME:     %{{[a-z0-9]+}}: tensor<4xf32>, %[[Y:[a-z0-9]+]]: tensor<4x8xf32>
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.*}} ins(%[[P]], %[[Y]] : {{.*}}) outs(%[[P]] :

// -----
#i = affine_map<(i) -> (i)>
func.func @diamond(%x: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %q = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.tanh %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [#i, #i, #i], iterator_types = ["parallel"]}
      ins(%p, %q : tensor<4xf32>, tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.mulf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @diamond(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4xf32>
//       CHECK:   linalg.generic {{.*}} ins(%[[X]] :
//  CHECK-NEXT:   ^bb0
//  CHECK-NEXT:   %[[P:.+]] = math.exp
//  CHECK-NEXT:   %[[Q:.+]] = math.tanh %[[P]]
//  CHECK-NEXT:   arith.mulf %[[P]], %[[Q]]
//   CHECK-NOT:   linalg.generic

// -----
#i = affine_map<(i) -> (i)>
func.func @producer_with_two_results(%x: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %p, %q = linalg.generic {indexing_maps = [#i, #i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%empty, %empty : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32, %out1: f32):
    %s = math.exp %a : f32
    %t = math.tanh %a : f32
    linalg.yield %s, %t : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  %r = linalg.generic {indexing_maps = [#i, #i, #i], iterator_types = ["parallel"]}
      ins(%q, %p : tensor<4xf32>, tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.subf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @producer_with_two_results(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4xf32>
//       CHECK:   linalg.generic {{.*}} ins(%[[X]] :
//  CHECK-NEXT:   ^bb0
//  CHECK-NEXT:   %[[P:.+]] = math.exp
//  CHECK-NEXT:   %[[Q:.+]] = math.tanh
//  CHECK-NEXT:   arith.subf %[[Q]], %[[P]]
//   CHECK-NOT:   linalg.generic

// -----
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_ji = affine_map<(i, j) -> (j, i)>
func.func @gives_result_to_later_user(%x: tensor<4x8xf32>) -> (tensor<4x8xf32>, tensor<8x4xf32>) {
  %empty = tensor.empty() : tensor<4x8xf32>
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x8xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  %empty2 = tensor.empty() : tensor<8x4xf32>
  %r = linalg.generic {indexing_maps = [#ij_to_ji, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<4x8xf32>) outs(%empty2 : tensor<8x4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.tanh %a : f32
    linalg.yield %s : f32
  } -> tensor<8x4xf32>
  return %p, %r : tensor<4x8xf32>, tensor<8x4xf32>
}
// CHECK-LABEL: func @gives_result_to_later_user(
//       CHECK:   %[[BOTH:.+]]:2 = linalg.generic {{.*}} outs({{.*}} : tensor<8x4xf32>, tensor<4x8xf32>)
//       CHECK:   %[[P:.+]] = math.exp
//  CHECK-NEXT:   %[[R:.+]] = math.tanh %[[P]]
//  CHECK-NEXT:   linalg.yield %[[R]], %[[P]]
//       CHECK:   return %[[BOTH]]#1, %[[BOTH]]#0

// -----
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
// The sum can't take over the exponentials, and the division comes too late to.
func.func @nofuse_costly_with_earlier_user(%x: tensor<4x8xf32>, %init: tensor<4xf32>) -> tensor<4x8xf32> {
  %empty = tensor.empty() : tensor<4x8xf32>
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x8xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  // expected-decline {{the producer has other users, and the consumer's loops are not the producer's}}
  %total = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<4x8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  // expected-decline {{the producer has another user that doesn't come after the consumer}}
  %r = linalg.generic {indexing_maps = [#ij, #ij_to_i, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p, %total : tensor<4x8xf32>, tensor<4xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.divf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
// CHECK-LABEL: func @nofuse_costly_with_earlier_user(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   %[[TOTAL:.+]] = linalg.generic {{.*}} ins(%[[P]] :
//       CHECK:   linalg.generic {{.*}} ins(%[[P]], %[[TOTAL]] :

// -----
#i = affine_map<(i) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
func.func @cheap_into_broadcast_but_not_costly(%x: tensor<4x8xf32>, %y: tensor<4xf32>) -> tensor<4x8xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %cheap = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%y : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.negf %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %costly = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%y : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %empty2 = tensor.empty() : tensor<4x8xf32>
  %r = linalg.generic {indexing_maps = [#ij, #ij_to_i, #ij_to_i, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x, %cheap, %costly : tensor<4x8xf32>, tensor<4xf32>, tensor<4xf32>) outs(%empty2 : tensor<4x8xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32, %out: f32):
    %p = arith.addf %a, %b : f32
    %s = arith.mulf %p, %c : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
// CHECK-LABEL: func @cheap_into_broadcast_but_not_costly(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4x8xf32>, %[[Y:[a-z0-9]+]]: tensor<4xf32>
//       CHECK:   %[[COSTLY:.+]] = linalg.generic
//       CHECK:   math.exp
//       CHECK:   linalg.generic {{.*}} ins(%[[X]], %[[Y]], %[[COSTLY]] :
//       CHECK:   arith.negf

// -----
#i = affine_map<(i) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
// Each op is cheap, but the chain is not.
func.func @nofuse_long_chain_into_broadcast(%x: tensor<4x8xf32>, %y: tensor<4xf32>) -> tensor<4x8xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%y : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.mulf %a, %a : f32
    %t = arith.addf %s, %a : f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  %q = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.mulf %a, %a : f32
    %t = arith.subf %s, %a : f32
    linalg.yield %t : f32
  } -> tensor<4xf32>
  %empty2 = tensor.empty() : tensor<4x8xf32>
  // expected-decline {{the consumer reads some elements several times or never, so the work would change}}
  %r = linalg.generic {indexing_maps = [#ij, #ij_to_i, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x, %q : tensor<4x8xf32>, tensor<4xf32>) outs(%empty2 : tensor<4x8xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
// CHECK-LABEL: func @nofuse_long_chain_into_broadcast(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4x8xf32>, %[[Y:[a-z0-9]+]]: tensor<4xf32>
//       CHECK:   %[[CHAIN:.+]] = linalg.generic {{.*}} ins(%[[Y]] :
//       CHECK:   linalg.generic {{.*}} ins(%[[X]], %[[CHAIN]] :

// -----
#i = affine_map<(i) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_j = affine_map<(i, j) -> (j)>
func.func @iota_into_every_user(%x: tensor<4x8xi32>, %init: tensor<4xi32>) -> (tensor<4x8xi32>, tensor<8xi32>) {
  %empty = tensor.empty() : tensor<8xi32>
  %iota = linalg.generic {indexing_maps = [#i], iterator_types = ["parallel"]}
      outs(%empty : tensor<8xi32>) {
  ^bb0(%out: i32):
    %n = linalg.index 0 : index
    %k = affine.apply affine_map<(n) -> (n * 2)>(%n)
    %m = arith.index_cast %k : index to i32
    linalg.yield %m : i32
  } -> tensor<8xi32>
  %empty2 = tensor.empty() : tensor<4x8xi32>
  %r = linalg.generic {indexing_maps = [#ij, #ij_to_j, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x, %iota : tensor<4x8xi32>, tensor<8xi32>) outs(%empty2 : tensor<4x8xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %s = arith.addi %a, %b : i32
    linalg.yield %s : i32
  } -> tensor<4x8xi32>
  return %r, %iota : tensor<4x8xi32>, tensor<8xi32>
}
// CHECK-LABEL: func @iota_into_every_user(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4x8xi32>
//       CHECK:   %[[IOTA:.+]] = linalg.generic
//       CHECK:   %[[R:.+]] = linalg.generic {{.*}} ins(%[[X]] : tensor<4x8xi32>)
//       CHECK:   linalg.index 1
//       CHECK:   return %[[R]], %[[IOTA]]

// -----
#i = affine_map<(i) -> (i)>
func.func @nofuse_into_loop(%x: tensor<4xf32>, %y: tensor<4xf32>, %start: index, %end: index, %step: index) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %r = scf.for %n = %start to %end step %step iter_args(%carried = %y) -> (tensor<4xf32>) {
    // expected-decline {{the consumer is in another block, which may run many times}}
    %next = linalg.generic {indexing_maps = [#i, #i, #i], iterator_types = ["parallel"]}
        ins(%p, %carried : tensor<4xf32>, tensor<4xf32>) outs(%carried : tensor<4xf32>) {
    ^bb0(%a: f32, %b: f32, %out: f32):
      %s = arith.mulf %a, %b : f32
      linalg.yield %s : f32
    } -> tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @nofuse_into_loop(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   scf.for {{.*}} iter_args(%[[CARRIED:.+]] =
//  CHECK-NEXT:   linalg.generic {{.*}} ins(%[[P]], %[[CARRIED]] : {{.*}}) outs(%[[CARRIED]] :

// -----
#i = affine_map<(i) -> (i)>
// The fused op has no tile sizes of its own, and so takes the producer's.
func.func @configured_producer(%x: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>)
      attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [2]>} {
  ^bb0(%a: f32, %out: f32):
    %s = arith.negf %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%p : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @configured_producer(
//       CHECK:   linalg.generic {{.*}}lowering_config<distribution = [2]>
//  CHECK-NEXT:   ^bb0
//  CHECK-NEXT:     arith.negf
//  CHECK-NEXT:     math.exp

// -----
#i = affine_map<(i) -> (i)>
func.func @init_that_the_body_reads(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %init = linalg.fill ins(%v : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%p : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.maximumf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @init_that_the_body_reads(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4xf32>, %[[V:[a-z0-9]+]]: f32
//       CHECK:   %[[EMPTY:.+]] = tensor.empty
//  CHECK-NEXT:   linalg.generic {{.*}} ins(%[[X]] : tensor<4xf32>) outs(%[[EMPTY]] :
//  CHECK-NEXT:   ^bb0(%[[A:[a-z0-9_]+]]: f32,
//  CHECK-NEXT:   %[[P:.+]] = arith.addf %[[A]], %[[V]]
//  CHECK-NEXT:   arith.maximumf %[[A]], %[[P]]

// -----
#i = affine_map<(i) -> (i)>
// Both ops update the loop's tensor in place.
func.func @keeps_loop_destination(%x: tensor<4xf32>, %y: tensor<8xf32>, %v: f32, %start: index, %end: index, %step: index) -> tensor<8xf32> {
  %r = scf.for %n = %start to %end step %step iter_args(%carried = %y) -> (tensor<8xf32>) {
    %tile = tensor.extract_slice %carried[%n] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %init = linalg.fill ins(%v : f32) outs(%tile : tensor<4xf32>) -> tensor<4xf32>
    %sum = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
        ins(%x : tensor<4xf32>) outs(%init : tensor<4xf32>) {
    ^bb0(%a: f32, %out: f32):
      %s = arith.addf %a, %out : f32
      linalg.yield %s : f32
    } -> tensor<4xf32>
    %next = tensor.insert_slice %sum into %carried[%n] [4] [1] : tensor<4xf32> into tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @keeps_loop_destination(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4xf32>
//       CHECK:   %[[TILE:.+]] = tensor.extract_slice
//  CHECK-NEXT:   %[[INIT:.+]] = linalg.fill {{.*}} outs(%[[TILE]] :
//  CHECK-NEXT:   linalg.generic {{.*}} ins(%[[X]] : tensor<4xf32>) outs(%[[INIT]] :

// -----
#ij_to_j = affine_map<(i, j) -> (j)>
#ij = affine_map<(i, j) -> (i, j)>
func.func @broadcast_splat_is_fill() -> tensor<4x8xf32> {
  %half = arith.constant dense<0.5> : tensor<8xf32>
  %empty = tensor.empty() : tensor<4x8xf32>
  %r = linalg.generic {indexing_maps = [#ij_to_j, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%half : tensor<8xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
// CHECK-LABEL: func @broadcast_splat_is_fill(
//       CHECK:   %[[R:.+]] = linalg.fill
//  CHECK-NEXT:   return %[[R]]

// -----
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
#ij_to_scalar = affine_map<(i, j) -> ()>
#i = affine_map<(i) -> (i)>
func.func @dequantize_slice_op(%x: tensor<3x8xi8>, %scales: tensor<3xf32>, %zero: tensor<f32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<3x8xf32>
  %real = linalg.generic {indexing_maps = [#ij, #ij_to_i, #ij_to_scalar, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x, %scales, %zero : tensor<3x8xi8>, tensor<3xf32>, tensor<f32>) outs(%empty : tensor<3x8xf32>) {
  ^bb0(%a: i8, %b: f32, %c: f32, %out: f32):
    %f = arith.sitofp %a : i8 to f32
    %d = arith.subf %f, %c : f32
    %s = arith.mulf %d, %b : f32
    linalg.yield %s : f32
  } -> tensor<3x8xf32>
  %row = tensor.extract_slice %real[2, 1] [1, 4] [1, 1] : tensor<3x8xf32> to tensor<4xf32>
  %empty2 = tensor.empty() : tensor<4xf32>
  %r = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%row : tensor<4xf32>) outs(%empty2 : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @dequantize_slice_op(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<3x8xi8>, %[[SCALES:[a-z0-9]+]]: tensor<3xf32>, %[[ZERO:[a-z0-9]+]]: tensor<f32>
//       CHECK:   %[[ROW:.+]] = tensor.extract_slice %[[X]][2, 1] [1, 4] [1, 1] : tensor<3x8xi8> to tensor<4xi8>
//  CHECK-NEXT:   %[[SCALE:.+]] = tensor.extract_slice %[[SCALES]][2] [1] [1] : tensor<3xf32> to tensor<f32>
//       CHECK:   linalg.generic {{.*}} ins(%[[ROW]], %[[SCALE]], %[[ZERO]] :
//       CHECK:   arith.sitofp
//       CHECK:   math.exp

// -----
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_ji = affine_map<(i, j) -> (j, i)>
func.func @slice_keeps_index_global(%x: tensor<4x9xi32>) -> tensor<3x2xi32> {
  %empty = tensor.empty() : tensor<9x4xi32>
  %p = linalg.generic {indexing_maps = [#ij, #ij_to_ji], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x9xi32>) outs(%empty : tensor<9x4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %n = linalg.index 1 : index
    %m = arith.index_cast %n : index to i32
    %s = arith.addi %a, %m : i32
    linalg.yield %s : i32
  } -> tensor<9x4xi32>
  %r = tensor.extract_slice %p[1, 0] [3, 2] [2, 1] : tensor<9x4xi32> to tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
// CHECK-LABEL: func @slice_keeps_index_global(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4x9xi32>
//       CHECK:   tensor.extract_slice %[[X]][0, 1] [2, 3] [1, 2]
//       CHECK:   %[[I:.+]] = linalg.index 0
//  CHECK-NEXT:   affine.apply affine_map<()[s0] -> (s0 * 2 + 1)>()[%[[I]]]

// -----
#i = affine_map<(i) -> (i)>
func.func @noslice_shared_producer(%x: tensor<8xf32>) -> (tensor<8xf32>, tensor<4xf32>) {
  %empty = tensor.empty() : tensor<8xf32>
  %p = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<8xf32>
  // expected-decline {{the producer has other users or is in another block, so its work would be repeated}}
  %r = tensor.extract_slice %p[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %p, %r : tensor<8xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @noslice_shared_producer(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   tensor.extract_slice %[[P]]

// -----
#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
func.func @noslice_reduction(%x: tensor<8x3xf32>, %init: tensor<8xf32>) -> tensor<4xf32> {
  %p = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<8x3xf32>) outs(%init : tensor<8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<8xf32>
  // expected-decline {{the source is not an elementwise generic with one result}}
  %r = tensor.extract_slice %p[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @noslice_reduction(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   tensor.extract_slice %[[P]]

// -----
#i = affine_map<(i) -> (i)>
func.func @noslice_assertions(%x: tensor<8xf32>, %ok: tensor<8xi1>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %p = linalg.generic {indexing_maps = [#i, #i, #i], iterator_types = ["parallel"]}
      ins(%x, %ok : tensor<8xf32>, tensor<8xi1>) outs(%empty : tensor<8xf32>) {
  ^bb0(%a: f32, %b: i1, %out: f32):
    cf.assert %b, "false"
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<8xf32>
  // expected-decline {{the producer's effects would be lost for the elements outside the slice}}
  %r = tensor.extract_slice %p[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @noslice_assertions(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<8xf32>, %[[OK:[a-z0-9]+]]: tensor<8xi1>
//       CHECK:   %[[P:.+]] = linalg.generic {{.*}} ins(%[[X]], %[[OK]] :
//       CHECK:   tensor.extract_slice %[[P]]

// -----
#i_to_ix2 = affine_map<(i) -> (i * 2)>
#i = affine_map<(i) -> (i)>
func.func @noslice_compound_index(%x: tensor<16xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %p = linalg.generic {indexing_maps = [#i_to_ix2, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<16xf32>) outs(%empty : tensor<8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<8xf32>
  // expected-decline {{an operand of the producer has an index that is not one loop}}
  %r = tensor.extract_slice %p[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @noslice_compound_index(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   tensor.extract_slice %[[P]]

// -----
// A mask that is the same for each query is computed once, and both of its users broadcast it as they read.
#id = affine_map<(q, k) -> (q, k)>
#row = affine_map<(q, k) -> (q)>
func.func @separates_broadcast(%keep: tensor<4xi1>, %x: tensor<?x4xf32>, %sums: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : i64
  %zero = arith.constant 0.0 : f32
  %low = arith.constant -9.0 : f32
  %mask = linalg.generic {indexing_maps = [affine_map<(q, k) -> (k)>, #id], iterator_types = ["parallel", "parallel"]}
      ins(%keep : tensor<4xi1>) outs(%x : tensor<?x4xf32>) {
  ^bb0(%kept: i1, %unread: f32):
    %q = linalg.index 0 : index
    %position = arith.index_cast %q : index to i64
    %always = arith.cmpi sge, %position, %c0 : i64
    %both = arith.andi %always, %kept : i1
    %bias = arith.select %both, %zero, %low : f32
    linalg.yield %bias : f32
  } -> tensor<?x4xf32>
  %first = linalg.generic {indexing_maps = [#id, #id, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x, %mask : tensor<?x4xf32>, tensor<?x4xf32>) outs(%sums : tensor<?xf32>) {
  ^bb0(%a: f32, %bias: f32, %sum: f32):
    %product = arith.mulf %a, %bias : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  %second = linalg.generic {indexing_maps = [#id, #id, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x, %mask : tensor<?x4xf32>, tensor<?x4xf32>) outs(%first : tensor<?xf32>) {
  ^bb0(%a: f32, %bias: f32, %sum: f32):
    %product = arith.mulf %a, %bias : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  return %first, %second : tensor<?xf32>, tensor<?xf32>
}
// CHECK-LABEL: func @separates_broadcast(
//  CHECK-SAME:     %[[KEEP:.+]]: tensor<4xi1>, %[[X:.+]]: tensor<?x4xf32>,
//       CHECK:   %[[MASK:.+]] = linalg.generic {{.+}} ins(%[[KEEP]] : tensor<4xi1>) outs(%{{.+}} : tensor<4xf32>)
//       CHECK:   linalg.generic {{.+}} ins(%[[X]], %[[MASK]] :
//       CHECK:   linalg.generic {{.+}} ins(%[[X]], %[[MASK]] :

// -----
// The whole tensor is returned, so a smaller one would only add an op.
func.func @keeps_returned_broadcast(%row: tensor<4xi32>, %x: tensor<3x4xi32>) -> tensor<3x4xi32> {
  // expected-decline {{a user needs the whole tensor anyway}}
  %all = linalg.generic {indexing_maps = [affine_map<(q, k) -> (k)>, affine_map<(q, k) -> (q, k)>], iterator_types = ["parallel", "parallel"]}
      ins(%row : tensor<4xi32>) outs(%x : tensor<3x4xi32>) {
  ^bb0(%a: i32, %unread: i32):
    %square = arith.muli %a, %a : i32
    linalg.yield %square : i32
  } -> tensor<3x4xi32>
  return %all : tensor<3x4xi32>
}
// CHECK-LABEL: func @keeps_returned_broadcast(
//       CHECK:   %[[ALL:.+]] = linalg.generic {{.+}} outs(%{{.+}} : tensor<3x4xi32>)
//       CHECK:     arith.muli
//       CHECK:   return %[[ALL]]

// -----
// Without the second loop, the assertion would run even where that loop has no trips.
func.func @keeps_asserting_broadcast(%x: tensor<2xi1>, %y: tensor<2x3xi1>) -> tensor<2x3xi1> {
  %empty = tensor.empty() : tensor<2x3xi1>
  // expected-decline {{the body may fail, and would now run even where a dropped loop is empty}}
  %checked = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2xi1>) outs(%empty : tensor<2x3xi1>) {
  ^bb0(%a: i1, %out: i1):
    cf.assert %a, "false"
    linalg.yield %a : i1
  } -> tensor<2x3xi1>
  return %checked : tensor<2x3xi1>
}
// CHECK-LABEL: func.func @keeps_asserting_broadcast(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xi1>, %[[Y:.+]]: tensor<2x3xi1>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The consumer has 31 operands, and the producer two inputs.
func.func @nofuse_too_many_operands(%a: tensor<2xi32>, %b: tensor<2xi32>, %y: tensor<31xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %p = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %b : tensor<2xi32>, tensor<2xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %out: i32):
    %d = arith.subi %lhs, %rhs : i32
    linalg.yield %d : i32
  } -> tensor<2xi32>
  // expected-decline {{the fused op would have more than 32 operands}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i + 2)>, affine_map<(i) -> (i + 3)>, affine_map<(i) -> (i + 4)>, affine_map<(i) -> (i + 5)>, affine_map<(i) -> (i + 6)>, affine_map<(i) -> (i + 7)>, affine_map<(i) -> (i + 8)>, affine_map<(i) -> (i + 9)>, affine_map<(i) -> (i + 10)>, affine_map<(i) -> (i + 11)>, affine_map<(i) -> (i + 12)>, affine_map<(i) -> (i + 13)>, affine_map<(i) -> (i + 14)>, affine_map<(i) -> (i + 15)>, affine_map<(i) -> (i + 16)>, affine_map<(i) -> (i + 17)>, affine_map<(i) -> (i + 18)>, affine_map<(i) -> (i + 19)>, affine_map<(i) -> (i + 20)>, affine_map<(i) -> (i + 21)>, affine_map<(i) -> (i + 22)>, affine_map<(i) -> (i + 23)>, affine_map<(i) -> (i + 24)>, affine_map<(i) -> (i + 25)>, affine_map<(i) -> (i + 26)>, affine_map<(i) -> (i + 27)>, affine_map<(i) -> (i + 28)>, affine_map<(i) -> (i + 29)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%p, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y, %y : tensor<2xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%s0: i32, %y1: i32, %y2: i32, %y3: i32, %y4: i32, %y5: i32, %y6: i32, %y7: i32, %y8: i32, %y9: i32, %y10: i32, %y11: i32, %y12: i32, %y13: i32, %y14: i32, %y15: i32, %y16: i32, %y17: i32, %y18: i32, %y19: i32, %y20: i32, %y21: i32, %y22: i32, %y23: i32, %y24: i32, %y25: i32, %y26: i32, %y27: i32, %y28: i32, %y29: i32, %out: i32):
    %s1 = arith.addi %s0, %y1 : i32
    %s2 = arith.addi %s1, %y2 : i32
    %s3 = arith.addi %s2, %y3 : i32
    %s4 = arith.addi %s3, %y4 : i32
    %s5 = arith.addi %s4, %y5 : i32
    %s6 = arith.addi %s5, %y6 : i32
    %s7 = arith.addi %s6, %y7 : i32
    %s8 = arith.addi %s7, %y8 : i32
    %s9 = arith.addi %s8, %y9 : i32
    %s10 = arith.addi %s9, %y10 : i32
    %s11 = arith.addi %s10, %y11 : i32
    %s12 = arith.addi %s11, %y12 : i32
    %s13 = arith.addi %s12, %y13 : i32
    %s14 = arith.addi %s13, %y14 : i32
    %s15 = arith.addi %s14, %y15 : i32
    %s16 = arith.addi %s15, %y16 : i32
    %s17 = arith.addi %s16, %y17 : i32
    %s18 = arith.addi %s17, %y18 : i32
    %s19 = arith.addi %s18, %y19 : i32
    %s20 = arith.addi %s19, %y20 : i32
    %s21 = arith.addi %s20, %y21 : i32
    %s22 = arith.addi %s21, %y22 : i32
    %s23 = arith.addi %s22, %y23 : i32
    %s24 = arith.addi %s23, %y24 : i32
    %s25 = arith.addi %s24, %y25 : i32
    %s26 = arith.addi %s25, %y26 : i32
    %s27 = arith.addi %s26, %y27 : i32
    %s28 = arith.addi %s27, %y28 : i32
    %s29 = arith.addi %s28, %y29 : i32
    linalg.yield %s29 : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @nofuse_too_many_operands(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: tensor<2xi32>, %[[B:[a-z0-9_]+]]: tensor<2xi32>, %[[Y:[a-z0-9_]+]]: tensor<31xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[B]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]], %[[Y]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC_1]]

// -----
// The producer is returned too, so its result would be the consumer's ninth.
func.func @nofuse_too_many_results(%x: tensor<2xi32>, %init: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  %p = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%a: i32, %out: i32):
    %square = arith.muli %a, %a : i32
    linalg.yield %square : i32
  } -> tensor<2xi32>
  // expected-decline {{the fused op would have more than 8 results}}
  %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%p : tensor<2xi32>) outs(%init, %init, %init, %init, %init, %init, %init, %init : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%s: i32, %out0: i32, %out1: i32, %out2: i32, %out3: i32, %out4: i32, %out5: i32, %out6: i32, %out7: i32):
    %s0 = arith.addi %s, %s : i32
    %s1 = arith.addi %s0, %s : i32
    %s2 = arith.addi %s1, %s : i32
    %s3 = arith.addi %s2, %s : i32
    %s4 = arith.addi %s3, %s : i32
    %s5 = arith.addi %s4, %s : i32
    %s6 = arith.addi %s5, %s : i32
    %s7 = arith.addi %s6, %s : i32
    linalg.yield %s0, %s1, %s2, %s3, %s4, %s5, %s6, %s7 : i32, i32, i32, i32, i32, i32, i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>)
  return %p, %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7 : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @nofuse_too_many_results(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2xi32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]]:8 = linalg.generic {{.+}} ins(%[[GENERIC]] : {{.+}} outs(%{{.+}}, %{{.+}}, %{{.+}}, %{{.+}}, %{{.+}}, %{{.+}}, %{{.+}}, %{{.+}} :
//       CHECK:   return %[[GENERIC]], %[[GENERIC_1]]#0, %[[GENERIC_1]]#1, %[[GENERIC_1]]#2, %[[GENERIC_1]]#3, %[[GENERIC_1]]#4, %[[GENERIC_1]]#5, %[[GENERIC_1]]#6, %[[GENERIC_1]]#7

// -----
// The first slice moves up and frees its producer to fuse. The second slice waits for that, and then passes one op.
func.func @slice_waits_for_fusion(%x: tensor<8xi32>, %init: tensor<8xi32>, %part_init: tensor<4xi32>) -> tensor<2xi32> {
  %p = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xi32>) outs(%init : tensor<8xi32>) {
  ^bb0(%a: i32, %out: i32):
    %square = arith.muli %a, %a : i32
    linalg.yield %square : i32
  } -> tensor<8xi32>
  %half = tensor.extract_slice %p[2] [4] [1] : tensor<8xi32> to tensor<4xi32>
  %q = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%half : tensor<4xi32>) outs(%part_init : tensor<4xi32>) {
  ^bb0(%a: i32, %out: i32):
    %twice = arith.addi %a, %a : i32
    linalg.yield %twice : i32
  } -> tensor<4xi32>
  // expected-decline {{the producer is to fuse with its own first}}
  %r = tensor.extract_slice %q[1] [2] [2] : tensor<4xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @slice_waits_for_fusion(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<8xi32>, %[[INIT:[a-z0-9_]+]]: tensor<8xi32>,
//  CHECK-SAME:     %[[PART_INIT:[a-z0-9_]+]]: tensor<4xi32>) -> tensor<2xi32> {
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][3] [2] [2] : tensor<8xi32> to tensor<2xi32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2xi32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[EXTRACTED_SLICE]] : tensor<2xi32>)
//  CHECK-SAME:       outs(%[[EMPTY]] : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: i32, %[[OUT:.+]]: i32):
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[IN]], %[[IN]] : i32
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[MULI]], %[[MULI]] : i32
//  CHECK-NEXT:     linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<2xi32>
//  CHECK-NEXT: }

// -----
// Nothing here is for the simplifications of operands and results.
func.func @keeps_plain_op(%x: tensor<2xf32>) -> tensor<2xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  // expected-decline {{no input is a fill or a splat constant}}
  // expected-decline {{every input is read, or gives a loop its extent}}
  // expected-decline {{every result is used, or none is}}
  // expected-decline {{no result is a plain copy of an input}}
  // expected-decline {{the op is not elementwise, or reads no init that could fuse}}
  // expected-decline {{every init is read, empty already, or a loop's destination}}
  // expected-decline {{the op does more than yield one value from outside}}
  // expected-decline {{no work is repeated along a loop}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%empty : tensor<2xf32>) {
  ^bb0(%a: f32, %out: f32):
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func.func @keeps_plain_op(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The op adds to each element of its init, so the rows differ although the input is the same for all.
func.func @keeps_broadcast_into_read_init(%x: tensor<3xf32>, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  // expected-decline {{the op is not elementwise with one new result}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3xf32>) outs(%init : tensor<2x3xf32>) {
  ^bb0(%a: f32, %old: f32):
    %s = arith.addf %a, %old : f32
    linalg.yield %s : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func.func @keeps_broadcast_into_read_init(
//  CHECK-SAME:     %[[X:.+]]: tensor<3xf32>, %[[INIT:.+]]: tensor<2x3xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[INIT]] :
//       CHECK:   return %[[GENERIC]]
