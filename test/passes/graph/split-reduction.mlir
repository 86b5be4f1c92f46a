// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --split-reduction='part-size=8 most-results=2' %s | filecheck %s

// Parts of 9 leave no rest. They start from the identity, so the init counts once.
func.func @sum(%x: tensor<36xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
    iterator_types = ["reduction"]
  } ins(%x : tensor<36xf32>) outs(%init : tensor<f32>) {
  ^bb0(%e: f32, %acc: f32):
    %s = arith.addf %acc, %e : f32
    linalg.yield %s : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @sum(
//  CHECK-SAME:   %[[X:.+]]: tensor<36xf32>, %[[INIT:.+]]: tensor<f32>
//  CHECK-NEXT:   %[[PARTS:.+]] = tensor.expand_shape %[[X]] {{.+}} into tensor<4x9xf32>
//       CHECK:   %[[ZERO:.+]] = arith.constant -0.0
//  CHECK-NEXT:   %[[START:.+]] = linalg.fill ins(%[[ZERO]] :
//  CHECK-NEXT:   %[[SUMS:.+]] = linalg.generic {{.+}} ["parallel", "reduction"]} ins(%[[PARTS]] : {{.+}}) outs(%[[START]] :
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[SUMS]] : {{.+}}) outs(%[[INIT]] :
//   CHECK-NOT:   linalg.generic
//       CHECK:   return %[[R]]

// -----
// linalg.index still counts from the start of the whole.
func.func @rest(%source: tensor<17xindex>, %init: tensor<index>) -> tensor<index> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
    iterator_types = ["reduction"]
  } ins(%source : tensor<17xindex>) outs(%init : tensor<index>) {
  ^bb0(%x: index, %acc: index):
    %i = linalg.index 0 : index
    %s = arith.addi %acc, %i : index
    linalg.yield %s : index
  } -> tensor<index>
  return %r : tensor<index>
}
// CHECK-LABEL: func @rest(
//  CHECK-NEXT:   tensor.extract_slice %{{.+}}[0] [16]
//   CHECK-DAG:   %[[PART:.+]] = linalg.index 0
//   CHECK-DAG:   %[[WITHIN:.+]] = linalg.index 1
//       CHECK:   affine.apply affine_map<()[s0, s1] -> (s0 * 8 + s1)>()[%[[PART]], %[[WITHIN]]]
//       CHECK:   %[[MERGED:.+]] = linalg.generic
//       CHECK:   %[[REST:.+]] = tensor.extract_slice %{{.+}}[16] [1]
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%[[REST]] : {{.+}}) outs(%[[MERGED]] :
//       CHECK:   affine.apply affine_map<()[s0] -> (s0 + 16)>

// -----
func.func @dynamic(%source: tensor<2x?xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%source : tensor<2x?xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %s = arith.maxsi %acc, %x : i32
    linalg.yield %s : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @dynamic(
//       CHECK:   %[[COUNT:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 8)>
//       CHECK:   tensor.expand_shape {{.+}} into tensor<2x?x8xi32>
//       CHECK:   tensor.empty(%[[COUNT]]) : tensor<2x?xi32>
//  CHECK-NEXT:   arith.constant -2147483648
//       CHECK:   arith.maxsi
//       CHECK:   arith.maxsi
//       CHECK:   tensor.extract_slice
//       CHECK:   arith.maxsi

// -----
func.func @window(%a: tensor<18xf32>, %b: tensor<17xf32>, %c: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.conv_1d ins(%a, %b : tensor<18xf32>, tensor<17xf32>) outs(%c : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @window(
//       CHECK:   affine_map<(d0, d1, d2) -> (d0 * 8 + d1 + d2)>
//       CHECK:   affine_map<(d0, d1) -> (d0 + d1 + 16)>

// -----
// The rest of the window would start at an offset that no map can hold.
func.func @dynamic_window(%a: tensor<?xf32>, %b: tensor<?xf32>, %c: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{a loop of unknown extent is part of a window, whose rest would have no affine map}}
  %r = linalg.conv_1d ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%c : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @dynamic_window(
//  CHECK-NEXT:   %[[R:.+]] = linalg.conv_1d
//       CHECK:   return %[[R]]

// -----
// There are not two parts.
func.func @short(%source: tensor<15xf32>, %init: tensor<f32>) -> tensor<f32> {
  // expected-decline {{the reduction is too short for two parts}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
    iterator_types = ["reduction"]
  } ins(%source : tensor<15xf32>) outs(%init : tensor<f32>) {
  ^bb0(%x: f32, %acc: f32):
    %s = arith.addf %acc, %x : f32
    linalg.yield %s : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @short(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// The rows can be shared out as they are.
func.func @many_results(%source: tensor<3x64xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%source : tensor<3x64xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%x: f32, %acc: f32):
    %s = arith.addf %acc, %x : f32
    linalg.yield %s : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @many_results(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// There may be many rows.
func.func @unknown_results(%source: tensor<?x64xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  // expected-decline {{the parallel loops may be work enough}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%source : tensor<?x64xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%x: f32, %acc: f32):
    %s = arith.addf %acc, %x : f32
    linalg.yield %s : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @unknown_results(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// Subtraction is not associative.
func.func @subtraction(%source: tensor<64xf32>, %init: tensor<f32>) -> tensor<f32> {
  // expected-decline {{an init is not reduced by one associative and commutative op}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
    iterator_types = ["reduction"]
  } ins(%source : tensor<64xf32>) outs(%init : tensor<f32>) {
  ^bb0(%x: f32, %acc: f32):
    %s = arith.subf %acc, %x : f32
    linalg.yield %s : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @subtraction(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// Each point has an element of its own, so nothing is reduced.
func.func @indexed_init(%source: tensor<64xf32>, %init: tensor<64xf32>) -> tensor<64xf32> {
  // expected-decline {{an init is not indexed by just the parallel loops}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["reduction"]
  } ins(%source : tensor<64xf32>) outs(%init : tensor<64xf32>) {
  ^bb0(%x: f32, %acc: f32):
    %s = arith.addf %acc, %x : f32
    linalg.yield %s : f32
  } -> tensor<64xf32>
  return %r : tensor<64xf32>
}
// CHECK-LABEL: func @indexed_init(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// The parts keep the op's tile sizes, and go one at a time.
func.func @configured(%source: tensor<64xf32>, %init: tensor<f32>) -> tensor<f32> {
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
    iterator_types = ["reduction"]
  } ins(%source : tensor<64xf32>) outs(%init : tensor<f32>) attrs = {lowering_config = #iree_cpu.lowering_config<vector_reduction = [4]>} {
  ^bb0(%x: f32, %acc: f32):
    %s = arith.addf %acc, %x : f32
    linalg.yield %s : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
// CHECK-LABEL: func @configured(
//       CHECK:   linalg.generic {{.+}} : tensor<8x8xf32>) {{.+}}<vector_reduction = [1, 4]>
//       CHECK:   linalg.generic {{.+}} : tensor<8xf32>) outs(%{{.+}} : tensor<f32>) {

// -----
// There is no reduction.
func.func @elementwise(%source: tensor<2xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{not a reduction on tensors}}
  %r = linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]
  } ins(%source : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%x: f32, %acc: f32):
    %s = arith.addf %acc, %x : f32
    linalg.yield %s : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @elementwise(
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic
//       CHECK:   return %[[R]]

// -----
// Parts of buffers would need allocations.
func.func @memrefs(%source: memref<64xf32>, %init: memref<f32>) {
  // expected-decline {{not a reduction on tensors}}
  linalg.generic {
    indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
    iterator_types = ["reduction"]
  } ins(%source : memref<64xf32>) outs(%init : memref<f32>) {
  ^bb0(%x: f32, %acc: f32):
    %s = arith.addf %acc, %x : f32
    linalg.yield %s : f32
  }
  return
}
// CHECK-LABEL: func @memrefs(
//  CHECK-NEXT:   linalg.generic
//   CHECK-NOT:   linalg.generic
//       CHECK:   return

// -----
// The body reads memory, so its points must run where and in the order that they stand.
func.func @keeps_body_that_loads(%x: tensor<65536xf32>, %scale: memref<f32>, %init: tensor<f32>) -> tensor<f32> {
  // expected-decline {{not a reduction on tensors}}
  %r = linalg.reduce ins(%x : tensor<65536xf32>) outs(%init : tensor<f32>) dimensions = [0] (%element: f32, %total: f32) {
    %factor = memref.load %scale[] : memref<f32>
    %term = arith.mulf %element, %factor : f32
    %sum = arith.addf %total, %term : f32
    linalg.yield %sum : f32
  }
  return %r : tensor<f32>
}
// CHECK-LABEL: func @keeps_body_that_loads(
//  CHECK-NEXT:   linalg.reduce ins(%{{.+}} : tensor<65536xf32>)
