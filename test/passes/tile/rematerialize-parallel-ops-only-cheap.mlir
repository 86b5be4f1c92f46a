// RUN: tensorc-opt --split-input-file --rematerialize-parallel-ops=only-cheap --mlir-print-local-scope %s | filecheck %s

#ij = affine_map<(i, j) -> (i, j)>
#ij_to_i = affine_map<(i, j) -> (i)>
func.func @centered_rows(%x: tensor<4x8xf32>, %mean: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4x8xf32> {
  %empty = tensor.empty() : tensor<4x8xf32>
  %p = linalg.generic {indexing_maps = [#ij, #ij_to_i, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x, %mean : tensor<4x8xf32>, tensor<4xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.subf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  %peak = linalg.generic {indexing_maps = [#ij, #ij_to_i], iterator_types = ["parallel", "reduction"]}
      ins(%p : tensor<4x8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.maximumf %a, %out : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [#ij, #ij_to_i, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p, %peak : tensor<4x8xf32>, tensor<4xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.divf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
// CHECK-LABEL: func @centered_rows(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4x8xf32>, %[[MEAN:[a-z0-9]+]]: tensor<4xf32>
//       CHECK:   %[[PEAK:.+]] = linalg.generic {{.*}} ins(%[[X]], %[[MEAN]] :
//       CHECK:   linalg.generic {{.*}} ins(%[[X]], %[[MEAN]], %[[PEAK]] :
//   CHECK-NOT:   linalg.generic

// -----
#i = affine_map<(i) -> (i)>
func.func @keeps_costly_producers(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  // expected-decline {{the producer costs more than loading its result}}
  %slow = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.exp %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  // expected-decline {{the producer costs more than loading its result}}
  %two_loads = linalg.generic {indexing_maps = [#i, #i, #i], iterator_types = ["parallel"]}
      ins(%x, %y : tensor<4xf32>, tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %r = linalg.generic {indexing_maps = [#i, #i, #i], iterator_types = ["parallel"]}
      ins(%slow, %two_loads : tensor<4xf32>, tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.mulf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_costly_producers(
//       CHECK:   %[[SLOW:.+]] = linalg.generic
//       CHECK:   %[[TWO_LOADS:.+]] = linalg.generic
//       CHECK:   linalg.generic {{.*}} ins(%[[SLOW]], %[[TWO_LOADS]] :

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
#ij = affine_map<(i, j) -> (i, j)>
#ijk_to_ik = affine_map<(i, j, k) -> (i, k)>
#ijk_to_kj = affine_map<(i, j, k) -> (k, j)>
#ijk_to_ij = affine_map<(i, j, k) -> (i, j)>
// The product keeps its body, so the result is in memory for the other user too.
func.func @keeps_operand_of_contraction(%x: tensor<4x8xf32>, %w: tensor<8x8xf32>, %init: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %empty = tensor.empty() : tensor<4x8xf32>
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<4x8xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.negf %a : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  // expected-decline {{its body must stay a contraction's}}
  %product = linalg.generic {indexing_maps = [#ijk_to_ik, #ijk_to_kj, #ijk_to_ij], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%p, %w : tensor<4x8xf32>, tensor<8x8xf32>) outs(%init : tensor<4x8xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %term = arith.mulf %a, %b : f32
    %s = arith.addf %out, %term : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  // expected-decline {{another user needs the producer's result in memory}}
  %r = linalg.generic {indexing_maps = [#ij, #ij, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p, %product : tensor<4x8xf32>, tensor<4x8xf32>) outs(%empty : tensor<4x8xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}
// CHECK-LABEL: func @keeps_operand_of_contraction(
//  CHECK-SAME:     %{{[a-z0-9]+}}: tensor<4x8xf32>, %[[W:[a-z0-9]+]]: tensor<8x8xf32>
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   %[[PRODUCT:.+]] = linalg.generic {{.*}} ins(%[[P]], %[[W]] :
//       CHECK:   linalg.generic {{.*}} ins(%[[P]], %[[PRODUCT]] :

// -----
#i = affine_map<(i) -> (i)>
#unary = {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
// If every link of a chain could be recomputed by its users, the work would grow with the square of its length.
func.func @keeps_end_of_cheap_chain(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  %first = linalg.generic #unary ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.negf %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %second = linalg.generic #unary ins(%first : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.addf %a, %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  // expected-decline {{the producer ends a chain of cheap ops}}
  %third = linalg.generic #unary ins(%second : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.mulf %a, %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %sine = linalg.generic #unary ins(%third : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.sin %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %cosine = linalg.generic #unary ins(%third : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = math.cos %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %sine, %cosine : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @keeps_end_of_cheap_chain(
//       CHECK:   %[[THIRD:.+]] = linalg.generic
//       CHECK:     arith.mulf
//       CHECK:   linalg.generic {{.*}} ins(%[[THIRD]] :
//       CHECK:     math.sin
//       CHECK:   linalg.generic {{.*}} ins(%[[THIRD]] :
//       CHECK:     math.cos

// -----
#i = affine_map<(i) -> (i)>
#unary = {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
// The producer runs once, ahead of the loop. Inside its consumer it would run on every trip.
func.func @keeps_producer_outside_loop(%x: tensor<4xf32>, %start: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %empty = tensor.empty() : tensor<4xf32>
  // expected-decline {{the producer has been tiled on its own}}
  %p = linalg.generic #unary ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %s = arith.negf %a : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%total = %start) -> tensor<4xf32> {
    %next = linalg.generic #unary ins(%p : tensor<4xf32>) outs(%total : tensor<4xf32>) {
    ^bb0(%a: f32, %out: f32):
      %s = arith.addf %a, %out : f32
      linalg.yield %s : f32
    } -> tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_producer_outside_loop(
//       CHECK:   %[[P:.+]] = linalg.generic
//       CHECK:   scf.for
//  CHECK-NEXT:     linalg.generic {{.*}} ins(%[[P]] :
