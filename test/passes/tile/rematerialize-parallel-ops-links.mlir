// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --rematerialize-parallel-ops | filecheck %s

func.func @one_scalar_operand(%x: tensor<2xf32>, %y: tensor<f32>) -> tensor<f32> {
  %n = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%n : tensor<2xf32>) outs(%y : tensor<f32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @one_scalar_operand(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @consumer_is_stored(%x: tensor<2xf32>, %buffer: memref<2xf32>) {
  %n = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%n : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  iree_codegen.store_to_buffer %r, %buffer : tensor<2xf32> into memref<2xf32>
  return
}
// CHECK-LABEL: func @consumer_is_stored(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[BUFFER:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}}) outs(%[[X]] : tensor<2xf32>)
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %{{.+}}: f32):
//  CHECK-NEXT:     %[[MULF:.+]] = arith.mulf %[[IN]], %[[IN]] : f32
//  CHECK-NEXT:     %[[MULF_2:.+]] = arith.mulf %[[MULF]], %[[MULF]] : f32
//  CHECK-NEXT:     linalg.yield %[[MULF_2]] : f32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[GENERIC]], %[[BUFFER]] : tensor<2xf32> into memref<2xf32>
//  CHECK-NEXT:   return

// -----
func.func @one_input_is_computed(%x: tensor<2x2xf32>, %y: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %n = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%sums, %y : tensor<2xf32>, tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    linalg.yield %term : f32
  } -> tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%n : tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%n : tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @one_input_is_computed(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @users_share_only_a_constant(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %ones = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  // expected-decline {{the producer is all that joins its users}}
  %n = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%n, %ones : tensor<2xf32>, tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    linalg.yield %term : f32
  } -> tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%n, %ones : tensor<2xf32>, tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    linalg.yield %term : f32
  } -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @users_share_only_a_constant(
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @users_share_only_a_scalar(%x: tensor<2xf32>, %c: i1, %v: f32, %w: f32) -> (tensor<2xf32>, tensor<2xf32>) {
  %chosen = scf.if %c -> f32 {
    scf.yield %v : f32
  } else {
    scf.yield %w : f32
  }
  // expected-decline {{the producer is all that joins its users}}
  %n = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%n, %chosen : tensor<2xf32>, f32) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    linalg.yield %term : f32
  } -> tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%n, %chosen : tensor<2xf32>, f32) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    linalg.yield %term : f32
  } -> tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @users_share_only_a_scalar(
//  CHECK-NEXT:   scf.if %{{.+}} -> (f32) {
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return
