// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --verify-diagnostics --select-gpu-schedule %s | filecheck %s --check-prefixes=CHECK,EXACT
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --verify-diagnostics --select-gpu-schedule=fast-math=true %s | filecheck %s --check-prefixes=CHECK,FAST

func.func @marks_neighbours(%q: tensor<32x64xi8>, %b: tensor<64x32xf16>, %c: tensor<32x32xf32>, %e: tensor<32x64xf16>) -> tensor<32x32xf32> {
  %a = linalg.copy ins(%q : tensor<32x64xi8>) outs(%e : tensor<32x64xf16>) -> tensor<32x64xf16>
  %m = linalg.matmul ins(%a, %b : tensor<32x64xf16>, tensor<64x32xf16>) outs(%c : tensor<32x32xf32>) -> tensor<32x32xf32>
  %r = linalg.abs ins(%m : tensor<32x32xf32>) outs(%c : tensor<32x32xf32>) -> tensor<32x32xf32>
  return %r : tensor<32x32xf32>
}
// CHECK-LABEL: func @marks_neighbours(
//  CHECK-NEXT:   linalg.copy {{.*}}<{on_buffers = true}>
//  CHECK-NEXT:   linalg.matmul {{.*}}<{block_tile = [32, 32, 32], instruction = "mma", on_buffers = true, stages = 2 : i64, warp_tile = [16, 32]}>
//  CHECK-NEXT:   <abs> {{.*}}<{on_buffers = true}>

// -----
func.func @f32(%a: tensor<32x64xf32>, %b: tensor<64x64xf32>, %c: tensor<32x64xf32>) -> tensor<32x64xf32> {
  %m = linalg.matmul ins(%a, %b : tensor<32x64xf32>, tensor<64x64xf32>) outs(%c : tensor<32x64xf32>) -> tensor<32x64xf32>
  return %m : tensor<32x64xf32>
}
// CHECK-LABEL: func @f32(
//       EXACT:   block_tile = [16, 64, 32], instruction = "fma", on_buffers = true, stages = 2 : i64, warp_tile = [16, 32]
//        FAST:   block_tile = [32, 32, 16], instruction = "tf32", on_buffers = true, stages = 4 : i64, warp_tile = [16, 32]

// -----
// TF32 is only for floats.
func.func @words(%a: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %m = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{stages = 1}>}
      ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>) outs(%a : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %m : tensor<2x2xi32>
}
// CHECK-LABEL: func @words(
//       CHECK:   instruction = "fma"

// -----
// Two blocks with three stages each fit in a multiprocessor's shared memory.
func.func @fills_in(%a: tensor<8x256xbf16>, %b: tensor<256x8xbf16>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %m = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{block_tile = [128, 128, 32]}>}
      ins(%a, %b : tensor<8x256xbf16>, tensor<256x8xbf16>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %m : tensor<8x8xf32>
}
// CHECK-LABEL: func @fills_in(
//       CHECK:   block_tile = [128, 128, 32], instruction = "mma", on_buffers = true, stages = 3 : i64, warp_tile = [64, 64]

// -----
func.func @keeps_to_threads(%a: tensor<16x16xf32>, %d: tensor<16x16xf64>, %x: tensor<1x40x32xf32>, %w: tensor<3x32xf32>, %y: tensor<1x38x32xf32>)
    -> (tensor<16x16xf32>, tensor<16x16xf32>, tensor<16x16xf64>, tensor<1x38x32xf32>) {
  // expected-decline {{its sums are short, or it is small}}
  %small = linalg.matmul ins(%a, %a : tensor<16x16xf32>, tensor<16x16xf32>) outs(%a : tensor<16x16xf32>) -> tensor<16x16xf32>
  // expected-decline {{it has tile sizes for its loops}}
  %given = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{workgroup = [4, 4, 0]}>}
      ins(%a, %a : tensor<16x16xf32>, tensor<16x16xf32>) outs(%a : tensor<16x16xf32>) -> tensor<16x16xf32>
  // expected-decline {{it sums in neither f32 nor i32}}
  %wide = linalg.matmul ins(%d, %d : tensor<16x16xf64>, tensor<16x16xf64>) outs(%d : tensor<16x16xf64>) -> tensor<16x16xf64>
  // expected-decline {{too few results share each element of a factor}}
  %depthwise = linalg.depthwise_conv_1d_nwc_wc ins(%x, %w : tensor<1x40x32xf32>, tensor<3x32xf32>) outs(%y : tensor<1x38x32xf32>) -> tensor<1x38x32xf32>
  return %small, %given, %wide, %depthwise : tensor<16x16xf32>, tensor<16x16xf32>, tensor<16x16xf64>, tensor<1x38x32xf32>
}
//   CHECK-LABEL: func @keeps_to_threads(
// CHECK-COUNT-4:   thread = [

// -----
func.func @wrong_instruction(%a: tensor<16x16xf32>) -> tensor<16x16xf32> {
  // expected-error @below {{has instruction = "mma", which does not multiply the types of its factors}}
  %m = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{instruction = "mma"}>}
      ins(%a, %a : tensor<16x16xf32>, tensor<16x16xf32>) outs(%a : tensor<16x16xf32>) -> tensor<16x16xf32>
  return %m : tensor<16x16xf32>
}

// -----
func.func @odd_tile(%a: tensor<16x16xf32>) -> tensor<16x16xf32> {
  // expected-error @below {{has block_tile = [48, 32, 16], but needs 3 powers of two up to 256}}
  %m = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{block_tile = [48, 32, 16]}>}
      ins(%a, %a : tensor<16x16xf32>, tensor<16x16xf32>) outs(%a : tensor<16x16xf32>) -> tensor<16x16xf32>
  return %m : tensor<16x16xf32>
}

// -----
func.func @huge_tile(%a: tensor<16x16xf32>) -> tensor<16x16xf32> {
  // expected-error @below {{bytes of shared memory for its tiles, but a block has 166912}}
  %m = linalg.matmul {lowering_config = #iree_gpu.lowering_config<{block_tile = [256, 256, 256]}>}
      ins(%a, %a : tensor<16x16xf32>, tensor<16x16xf32>) outs(%a : tensor<16x16xf32>) -> tensor<16x16xf32>
  return %m : tensor<16x16xf32>
}
