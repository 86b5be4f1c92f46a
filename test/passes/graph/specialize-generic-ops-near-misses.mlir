// RUN: tensorc-opt --split-input-file --specialize-generic-ops=every-product --mlir-print-local-scope %s | filecheck %s

func.func @keeps_attributes(%x: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%x : tensor<4xf32>) outs(%init : tensor<4xf32>) attrs = {tag} {
  ^bb0(%a: f32, %out: f32):
    %e = math.exp %a : f32
    linalg.yield %e : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_attributes(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[ELEMENTWISE:.+]] = linalg.elementwise <exp> {tag} ins(%[[X]] : tensor<4xf32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<4xf32>) -> tensor<4xf32>
//  CHECK-NEXT:   return %[[ELEMENTWISE]]

// -----
// A copy has one input.
func.func @unused_second_input(%x: tensor<4xf32>, %y: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%x, %y : tensor<4xf32>, tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @unused_second_input(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]], %[[Y]]
//  CHECK-SAME:       : tensor<4xf32>, tensor<4xf32>) outs(%[[INIT]] : tensor<4xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %{{[^ ,)]+}}: f32, %{{[^ ,)]+}}: f32):
//  CHECK-NEXT:     linalg.yield %[[IN]]
//       CHECK:   return %[[GENERIC]]

// -----
// The body is a copy's, but each element is written several times.
func.func @last_of_each_row(%x: tensor<2x3xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%x : tensor<2x3xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @last_of_each_row(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%[[X]] : tensor<2x3xf32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %{{[^ ,)]+}}: f32):
//  CHECK-NEXT:     linalg.yield %[[IN]]
//       CHECK:   return %[[GENERIC]]

// -----
// A copy that casts can't move elements too.
func.func @transposing_cast(%x: tensor<2x3xi8>, %init: tensor<3x2xf32>) -> tensor<3x2xf32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%x : tensor<2x3xi8>) outs(%init : tensor<3x2xf32>) {
  ^bb0(%a: i8, %out: f32):
    %f = arith.sitofp %a : i8 to f32
    linalg.yield %f : f32
  } -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: func @transposing_cast(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1)
//  CHECK-SAME:       -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[X]] : tensor<2x3xi8>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<3x2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i8, %{{[^ ,)]+}}: f32):
//  CHECK-NEXT:     %[[SITOFP:.+]] = arith.sitofp %[[IN]]
//  CHECK-NEXT:     linalg.yield %[[SITOFP]]
//       CHECK:   return %[[GENERIC]]

// -----
// The maps of an elementwise op only pick loops.
func.func @strided_function(%x: tensor<8xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i * 2)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%x : tensor<8xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %e = math.exp %a : f32
    linalg.yield %e : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @strided_function(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 * 2)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]] : tensor<8xf32>) outs(%[[INIT]] : tensor<4xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %{{[^ ,)]+}}: f32):
//  CHECK-NEXT:     %[[EXP:.+]] = math.exp %[[IN]]
//  CHECK-NEXT:     linalg.yield %[[EXP]]
//       CHECK:   return %[[GENERIC]]

// -----
// Input and init are one tensor, but a copy doesn't read its init.
func.func @yields_the_init(%init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%init : tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %out : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @yields_the_init(
//  CHECK-SAME:     %[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[INIT]] : tensor<4xf32>) outs(%[[INIT]] : tensor<4xf32>) {
//  CHECK-NEXT:   ^bb0(%{{[^ ,)]+}}: f32, %[[OUT:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     linalg.yield %[[OUT]]
//       CHECK:   return %[[GENERIC]]

// -----
// A contraction has two inputs.
func.func @sum_of_one_input(%x: tensor<2x3xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%x : tensor<2x3xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%a: f32, %acc: f32):
    %s = arith.addf %acc, %a : f32
    linalg.yield %s : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @sum_of_one_input(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%[[X]] : tensor<2x3xf32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[OUT]], %[[IN]]
//  CHECK-NEXT:     linalg.yield %[[ADDF]]
//       CHECK:   return %[[GENERIC]]

// -----
// The body's ops are compared without their regions.
func.func @unused_branch(%x: tensor<4xf32>, %init: tensor<4xf32>, %c: i1) -> tensor<4xf32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%x : tensor<4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%a: f32, %out: f32):
    %e = scf.if %c -> f32 {
      scf.yield %a : f32
    } else {
      scf.yield %out : f32
    }
    linalg.yield %a : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @unused_branch(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]: {{[^%]+}}%[[C:[^:]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]] : tensor<4xf32>) outs(%[[INIT]] : tensor<4xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     scf.if %[[C]] -> (f32) {
//  CHECK-NEXT:       scf.yield %[[IN]]
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[OUT]]
//       CHECK:     linalg.yield %[[IN]]
//       CHECK:   return %[[GENERIC]]

// -----
// No named product has two batch loops.
func.func @two_batch_loops(%x: tensor<2x2x3xf32>, %y: tensor<2x2x3xf32>, %init: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(b, c, k) -> (b, c, k)>, affine_map<(b, c, k) -> (b, c, k)>, affine_map<(b, c, k) -> (b, c)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } ins(%x, %y : tensor<2x2x3xf32>, tensor<2x2x3xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%a: f32, %b: f32, %acc: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %acc, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @two_batch_loops(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[CONTRACT:.+]] = linalg.contract indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>,
//  CHECK-SAME:       affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>] ins(%[[X]], %[[Y]]
//  CHECK-SAME:       : tensor<2x2x3xf32>, tensor<2x2x3xf32>) outs(%[[INIT]] : tensor<2x2xf32>) -> tensor<2x2xf32>
//  CHECK-NEXT:   return %[[CONTRACT]]

// -----
// One loop can't be both the batch and the channel.
func.func @window_on_a_diagonal(%x: tensor<2x5x2xf32>, %y: tensor<2x2xf32>, %init: tensor<2x3x2xf32>)
    -> tensor<2x3x2xf32> {
  // expected-decline {{no named op has these maps and this body}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(n, w, c, x) -> (n, w + x + c, n)>, affine_map<(n, w, c, x) -> (x, c)>, affine_map<(n, w, c, x) -> (n, w, n)>],
    iterator_types = ["parallel", "parallel", "reduction", "reduction"]
  } ins(%x, %y : tensor<2x5x2xf32>, tensor<2x2xf32>) outs(%init : tensor<2x3x2xf32>) {
  ^bb0(%a: f32, %b: f32, %acc: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %acc, %p : f32
    linalg.yield %s : f32
  } -> tensor<2x3x2xf32>
  return %r : tensor<2x3x2xf32>
}
// CHECK-LABEL: func @window_on_a_diagonal(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3)
//  CHECK-SAME:       -> (d0, d1 + d3 + d2, d0)>, affine_map<(d0, d1, d2, d3) -> (d3, d2)>, affine_map<(d0, d1, d2, d3)
//  CHECK-SAME:       -> (d0, d1, d0)>], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%[[X]],
//  CHECK-SAME:       %[[Y]] : tensor<2x5x2xf32>, tensor<2x2xf32>) outs(%[[INIT]] : tensor<2x3x2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[IN_2:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[IN]], %[[IN_2]]
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[OUT]], %[[MULF]]
//  CHECK-NEXT:     linalg.yield %[[ADDF]]
//       CHECK:   return %[[GENERIC]]

// -----
// The batch and the columns index the same operands, and each gets a loop of its own.
func.func @sum_of_products(%x: tensor<2x3x4xf32>, %y: tensor<2x4x5xf32>, %init: tensor<3x5xf32>) -> tensor<3x5xf32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>,
                     affine_map<(b, m, n, k) -> (m, n)>],
    iterator_types = ["reduction", "parallel", "parallel", "reduction"]
  } ins(%x, %y : tensor<2x3x4xf32>, tensor<2x4x5xf32>) outs(%init : tensor<3x5xf32>) {
  ^bb0(%a: f32, %b: f32, %acc: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %acc, %p : f32
    linalg.yield %s : f32
  } -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}
// CHECK-LABEL: func @sum_of_products(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[BATCH_REDUCE_MATMUL:.+]] = linalg.batch_reduce_matmul ins(%[[X]], %[[Y]]
//  CHECK-SAME:       : tensor<2x3x4xf32>, tensor<2x4x5xf32>) outs(%[[INIT]] : tensor<3x5xf32>) -> tensor<3x5xf32>
//  CHECK-NEXT:   return %[[BATCH_REDUCE_MATMUL]]
