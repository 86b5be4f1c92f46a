// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --share-reductions %s | filecheck %s

func.func @row(%x: tensor<3x64xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x64xf32>) outs(%init : tensor<3xf32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 32], thread = [1, 4]}>} {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.addf %sum, %a : f32
    linalg.yield %0 : f32
  } -> tensor<3xf32>
  return %y : tensor<3xf32>
}
// CHECK-LABEL: func @row(
//       CHECK:   scf.forall (%[[ROW:.+]]) in (3)
//       CHECK:   %[[TOTAL:.+]] = scf.for %[[LANE:.+]] = %c0{{.*}} to %c8
//       CHECK:   affine.apply affine_map<()[s0] -> (s0 * 4)>()[%[[LANE]]]
//       CHECK:   scf.for %{{.+}} to %c64{{.*}} step %c32
//       CHECK:   ins(%{{.+}} : tensor<1x4xf32>)
//       CHECK:   } {tensorc.across_lanes}
//       CHECK:   %[[INIT:.+]] = tensor.extract
//  CHECK-NEXT:   arith.addf %[[INIT]], %[[TOTAL]]
//       CHECK:   mapping = [#gpu.thread<linear_dim_0>]
//  CHECK-NEXT:   return

// -----
// Single elements up to the start of a sector, then vectors, and then single elements again.
func.func @unaligned_rows(%x: tensor<3x37xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x37xf32>) outs(%init : tensor<3xf32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 16], thread = [1, 4]}>} {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.addf %sum, %a : f32
    linalg.yield %0 : f32
  } -> tensor<3xf32>
  return %y : tensor<3xf32>
}
// CHECK-LABEL: func @unaligned_rows(
//       CHECK:   scf.forall
//       CHECK:   ins(%{{.+}} : tensor<1x1xf32>)
//       CHECK:   ins(%{{.+}} : tensor<1x4xf32>)
//       CHECK:   ins(%{{.+}} : tensor<1x1xf32>)
//       CHECK:   } {tensorc.across_lanes}

// -----
func.func @several_warps(%x: tensor<2x?xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x?xi32>) outs(%init : tensor<2xi32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 128], thread = [1, 2]}>} {
  ^bb0(%a: i32, %sum: i32):
    %0 = arith.xori %sum, %a : i32
    linalg.yield %0 : i32
  } -> tensor<2xi32>
  return %y : tensor<2xi32>
}
// CHECK-LABEL: func @several_warps(
//       CHECK:   %[[PARTS:.+]] = scf.forall (%{{.+}}, %{{.+}}) in (2, 2)
//       CHECK:   scf.for %{{.+}} to %c32
//       CHECK:   } {tensorc.across_lanes}
//       CHECK:   linalg.generic {{.*}} ins(%[[PARTS]] : tensor<2x2xi32>) outs(%arg1 : tensor<2xi32>)
//  CHECK-SAME:   thread = [0, 1]

// -----
func.func @columns(%x: tensor<21x8xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<21x8xf32>) outs(%init : tensor<8xf32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 6], thread = [4, 2]}>} {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.addf %sum, %a : f32
    linalg.yield %0 : f32
  } -> tensor<8xf32>
  return %y : tensor<8xf32>
}
// CHECK-LABEL: func @columns(
//       CHECK:   %[[PARTS:.+]] = scf.forall (%{{.+}}, %{{.+}}) = (0, 0) to (3, 8) step (1, 4)
//       CHECK:   ins(%{{.+}} : tensor<2x4xf32>)
//       CHECK:   ins(%{{.+}} : tensor<1x4xf32>)
//   CHECK-NOT:   across_lanes
//       CHECK:   linalg.generic {{.*}} ins(%[[PARTS]] : tensor<3x8xf32>) outs(%arg1 : tensor<8xf32>)

// -----
// The lanes exchange f32, on which a maximum is one instruction.
func.func @narrow_maximum(%x: tensor<2x16xbf16>, %init: tensor<2xbf16>) -> tensor<2xbf16> {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x16xbf16>) outs(%init : tensor<2xbf16>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 16], thread = [1, 8]}>} {
  ^bb0(%a: bf16, %sum: bf16):
    %0 = arith.maximumf %sum, %a : bf16
    linalg.yield %0 : bf16
  } -> tensor<2xbf16>
  return %y : tensor<2xbf16>
}
// CHECK-LABEL: func @narrow_maximum(
//       CHECK:   scf.for {{.*}} -> (f32)
//       CHECK:   } {tensorc.across_lanes}
//       CHECK:   arith.truncf

// -----
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#same = affine_map<(i) -> (i)>
func.func @two_results_and_epilogue(%x: tensor<3x16xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  %low, %high = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x16xf32>) outs(%init, %init : tensor<3xf32>, tensor<3xf32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 16], thread = [1, 4]}>} {
  ^bb0(%a: f32, %least: f32, %most: f32):
    %0 = arith.minnumf %least, %a : f32
    %1 = arith.maxnumf %most, %a : f32
    linalg.yield %0, %1 : f32, f32
  } -> (tensor<3xf32>, tensor<3xf32>)
  %span = linalg.generic {indexing_maps = [#same, #same, #same], iterator_types = ["parallel"]}
      ins(%low, %high : tensor<3xf32>, tensor<3xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %0 = arith.subf %b, %a : f32
    linalg.yield %0 : f32
  } -> tensor<3xf32>
  return %span : tensor<3xf32>
}
// CHECK-LABEL: func @two_results_and_epilogue(
//       CHECK:   scf.forall
//       CHECK:   scf.for {{.*}} -> (f32, f32)
//       CHECK:   } {tensorc.across_lanes}
//       CHECK:   arith.subf
//       CHECK:   scf.forall.in_parallel

// -----
func.func @no_share(%x: tensor<3x64xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  // expected-decline {{not just one reduction loop has a step that is a multiple of a thread's}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x64xf32>) outs(%init : tensor<3xf32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 30], thread = [1, 4]}>} {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.addf %sum, %a : f32
    linalg.yield %0 : f32
  } -> tensor<3xf32>
  return %y : tensor<3xf32>
}
// CHECK-LABEL: func @no_share(
//  CHECK-NEXT:   linalg.generic

// -----
func.func @ordered(%x: tensor<3x64xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  // expected-decline {{the op has no known combiner for each result}}
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x64xf32>) outs(%init : tensor<3xf32>)
      attrs = {lowering_config = #iree_gpu.lowering_config<{partial_reduction = [0, 32], thread = [1, 4]}>} {
  ^bb0(%a: f32, %sum: f32):
    %0 = arith.subf %a, %sum : f32
    linalg.yield %0 : f32
  } -> tensor<3xf32>
  return %y : tensor<3xf32>
}
// CHECK-LABEL: func @ordered(
//  CHECK-NEXT:   linalg.generic
