// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --rematerialize-parallel-ops=only-cheap \
// RUN:   | filecheck %s

func.func @keys_of_attention(%x: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  // expected-decline {{the producer goes over the keys of attention}}
  %n = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2x2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%n : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2x2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%n : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) attrs = {tensorc.key_loop = 1} {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2x2xf32>
  return %a, %b : tensor<2x2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @keys_of_attention(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<2x2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2x2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2x2xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @broadcast(%x: tensor<2xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  // expected-decline {{the consumer reads elements several times}}
  %n = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%n : tensor<2xf32>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @broadcast(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2x2xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @dot_product(%x: tensor<2xf32>, %w: tensor<2xf32>, %y: tensor<f32>) -> tensor<f32> {
  // expected-decline {{its body must stay a contraction's}}
  %n = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%n, %w : tensor<2xf32>, tensor<2xf32>) outs(%y : tensor<f32>) {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %product = arith.mulf %in, %in1 : f32
    %sum = arith.addf %product, %out : f32
    linalg.yield %sum : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @dot_product(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<f32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @returned(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  // expected-decline {{another user needs the producer's result in memory anyway}}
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
  return %r, %n : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @returned(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
// The reduction is not recomputed, so the producer ends no chain.
func.func @after_a_reduction(%x: tensor<2x2xf32>, %y: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>) {
  %cheap = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2x2xf32>
  %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%cheap : tensor<2x2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %square = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%sums : tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%square : tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%square : tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  return %a, %b, %cheap : tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @after_a_reduction(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<2x2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @after_a_costly_op(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %cheap = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %costly = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%cheap : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %e = math.exp %in : f32
    linalg.yield %e : f32
  } -> tensor<2xf32>
  %square = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%costly : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%square : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%square : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  return %a, %b, %cheap : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @after_a_costly_op(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return

// -----
func.func @only_user_of_a_chain(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %first = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %second = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%first : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %third = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%second : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%third : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2xf32>
  return %r, %first, %second : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @only_user_of_a_chain(
//  CHECK-NEXT:   linalg.generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:   = linalg.
//  CHECK-SAME:     generic {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   return
