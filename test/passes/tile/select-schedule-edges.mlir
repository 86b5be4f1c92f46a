// RUN: tensorc-opt --split-input-file --record-target=cpu=znver4 --select-schedule --mlir-print-local-scope %s | filecheck %s
// RUN: tensorc-opt --split-input-file --record-target=cpu=neoverse-n1 --select-schedule --mlir-print-local-scope %s | filecheck %s --check-prefix=NEON

// Ops that get no schedule or only part of one, and pads that are not read under masks.

// Tiling would reorder its reads and writes.
func.func @on_buffers(%x: memref<64xf32>, %y: memref<64xf32>) {
  linalg.copy ins(%x : memref<64xf32>) outs(%y : memref<64xf32>)
  return
}
// CHECK-LABEL: func @on_buffers(
//  CHECK-NEXT:   linalg.copy ins

// -----
// The outer op stays scalar, and the one in its body is left alone.
func.func @nested(%x: tensor<4xf32>, %table: tensor<32xf32>) -> tensor<4xf32> {
  %r = linalg.map ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) (%start: f32, %unused: f32) {
    %init = tensor.from_elements %start : tensor<f32>
    %sum = linalg.reduce { arith.addf } ins(%table : tensor<32xf32>) outs(%init : tensor<f32>) dimensions = [0]
    %total = tensor.extract %sum[] : tensor<f32>
    linalg.yield %total : f32
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @nested(
//       CHECK:   linalg.map {{.+}}config<vector_common_parallel = [0]>
//       CHECK:   linalg.reduce {{.+}} dimensions = [0]{{ *$}}

// -----
// No loop can be the lanes, whatever tile is given.
func.func @product_of_one_element(%a: tensor<1x1xf32>, %b: tensor<1x1xf32>, %c: tensor<1x1xf32>) -> tensor<1x1xf32> {
  // expected-decline @+2 {{its register tile gains nothing from a copy}}
  // expected-decline @+1 {{it doesn't read a large matrix in place}}
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 16, 0]>}
      ins(%a, %b : tensor<1x1xf32>, tensor<1x1xf32>) outs(%c : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}
// CHECK-LABEL: func @product_of_one_element(
//  CHECK-NEXT:   linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [4, 16, 0]>} ins

// -----
// It stays scalar, so panels would gain nothing. The fill can't run in its tile either.
func.func @scalar_product(%a: tensor<32x4xf32>, %b: tensor<4x128xf32>, %c: tensor<32x128xf32>, %zero: f32) -> tensor<32x128xf32> {
  %zeros = linalg.fill ins(%zero : f32) outs(%c : tensor<32x128xf32>) -> tensor<32x128xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<32x4xf32>, tensor<4x128xf32>) outs(%zeros : tensor<32x128xf32>) {
  ^bb0(%u: f32, %v: f32, %sum: f32):
    %z = complex.create %u, %u : complex<f32>
    %real = complex.re %z : complex<f32>
    %term = arith.mulf %real, %v : f32
    %next = arith.addf %sum, %term : f32
    linalg.yield %next : f32
  } -> tensor<32x128xf32>
  return %r : tensor<32x128xf32>
}
// CHECK-LABEL: func @scalar_product(
//  CHECK-NEXT:   linalg.fill {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 64]>, tensorc.vector_loop = 1 : i64}
//  CHECK-NEXT:   linalg.generic {{.+}}vector_common_parallel = [0, 0, 0]>} {

// -----
func.func @empty_pad(%x: tensor<0x30xf32>, %border: f32) -> tensor<0x32xf32> {
  %r = tensor.pad %x low[0, 1] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %border : f32
  } : tensor<0x30xf32> to tensor<0x32xf32>
  return %r : tensor<0x32xf32>
}
// CHECK-LABEL: func @empty_pad(
//       CHECK:   tensor.yield
//  CHECK-NEXT:   } : tensor<0x30xf32>

// -----
// Asking for its size doesn't need the pad to be built. AArch64 has no masked loads.
func.func @measured_pad(%x: tensor<1x2x16xf32>, %window: tensor<3xf32>, %border: f32) -> (tensor<1x2x16xf32>, index) {
  %c2 = arith.constant 2 : index
  %padded = tensor.pad %x low[0, 0, 1] high[0, 0, 1] {
  ^bb0(%n: index, %c: index, %w: index):
    tensor.yield %border : f32
  } : tensor<1x2x16xf32> to tensor<1x2x18xf32>
  %width = tensor.dim %padded, %c2 : tensor<1x2x18xf32>
  %r = linalg.pooling_ncw_sum ins(%padded, %window : tensor<1x2x18xf32>, tensor<3xf32>) outs(%x : tensor<1x2x16xf32>) -> tensor<1x2x16xf32>
  return %r, %width : tensor<1x2x16xf32>, index
}
// CHECK-LABEL: func @measured_pad(
//       CHECK:   } {tensorc.masked = true}
//  NEON-LABEL: func @measured_pad(
//        NEON:   } {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 16]>, tensorc.vector_loop = 2 : i64} :
//        NEON:   linalg.pooling_ncw_sum

// -----
// Under a mask, all of the border has one value.
func.func @border_by_position(%x: tensor<1x2x16xi32>, %window: tensor<3xi32>) -> tensor<1x2x16xi32> {
  %padded = tensor.pad %x low[0, 0, 1] high[0, 0, 1] {
  ^bb0(%n: index, %c: index, %w: index):
    %border = arith.index_cast %w : index to i32
    tensor.yield %border : i32
  } : tensor<1x2x16xi32> to tensor<1x2x18xi32>
  %r = linalg.pooling_ncw_sum ins(%padded, %window : tensor<1x2x18xi32>, tensor<3xi32>) outs(%x : tensor<1x2x16xi32>) -> tensor<1x2x16xi32>
  return %r : tensor<1x2x16xi32>
}
// CHECK-LABEL: func @border_by_position(
//       CHECK:   } {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [1, 1, 32]>, tensorc.vector_loop = 2 : i64} :

// -----
// Only an image is read under masks.
func.func @padded_filter(%x: tensor<66xf32>, %tap: tensor<1xf32>, %init: tensor<64xf32>, %border: f32) -> tensor<64xf32> {
  %taps = tensor.pad %tap low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %border : f32
  } : tensor<1xf32> to tensor<3xf32>
  %r = linalg.conv_1d ins(%x, %taps : tensor<66xf32>, tensor<3xf32>) outs(%init : tensor<64xf32>) -> tensor<64xf32>
  return %r : tensor<64xf32>
}
// CHECK-LABEL: func @padded_filter(
//       CHECK:   } {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [16]>, tensorc.vector_loop = 0 : i64} :
