// RUN: tensorc-opt --split-input-file --tensorc-cpu-pipeline='target=x86-64-v3' %s | filecheck %s
// A pipeline stopped after one stage and resumed on its text gives a whole program too.
// RUN: tensorc-opt --split-input-file --tensorc-cpu-pipeline='target=x86-64-v3 compile-to=dispatch' %s \
// RUN:   | tensorc-opt --split-input-file --tensorc-cpu-pipeline='compile-from=dispatch' | filecheck %s
// RUN: not tensorc-opt --tensorc-cpu-pipeline='compile-from=tile compile-to=input' %s 2>&1 | filecheck %s --check-prefix=ORDER

// ORDER: error: the stage 'input' comes before 'tile'

// The convolution writes into the padded result. Only the border is filled, and nothing is copied.
func.func @pad_after_convolution(%x: tensor<1x8x8x4xf32>, %w: tensor<3x3x4x16xf32>) -> tensor<1x8x8x16xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x6x6x16xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<1x6x6x16xf32>) -> tensor<1x6x6x16xf32>
  %conv = linalg.conv_2d_nhwc_hwcf ins(%x, %w : tensor<1x8x8x4xf32>, tensor<3x3x4x16xf32>) outs(%zeros : tensor<1x6x6x16xf32>) -> tensor<1x6x6x16xf32>
  %relu = linalg.max ins(%conv, %zeros : tensor<1x6x6x16xf32>, tensor<1x6x6x16xf32>) outs(%empty : tensor<1x6x6x16xf32>) -> tensor<1x6x6x16xf32>
  %padded = tensor.pad %relu low[0, 1, 1, 0] high[0, 1, 1, 0] {
  ^bb0(%n: index, %h: index, %i: index, %c: index):
    tensor.yield %zero : f32
  } : tensor<1x6x6x16xf32> to tensor<1x8x8x16xf32>
  return %padded : tensor<1x8x8x16xf32>
}
// CHECK-LABEL: func @pad_after_convolution(
//       CHECK:   memref.alloc() : memref<8x8x16xf32>
//   CHECK-NOT:   {{memref.alloc|memref.copy}}
//       CHECK:   memref.subview %{{.+}}[1, 1, 0] [6, 6, 16]
//   CHECK-NOT:   {{memref.alloc|memref.copy}}
//       CHECK:   vector.fma
//   CHECK-NOT:   {{memref.alloc|memref.copy}}
//       CHECK:   memref.subview %{{.+}}[1, 7, 0] [6, 1, 16]
//   CHECK-NOT:   {{memref.alloc|memref.copy}}
//       CHECK:   return

// -----
// Op, reshape, op and op, rank-reducing slice, op each fuse into one loop nest with no buffer in between.
func.func @chains_fuse(%flat: tensor<4096xi8>, %planes: tensor<3x64x64xi8>) -> tensor<64x64xf32> {
  %a = arith.sitofp %flat : tensor<4096xi8> to tensor<4096xf32>
  %square = tensor.expand_shape %a [[0, 1]] output_shape [64, 64] : tensor<4096xf32> into tensor<64x64xf32>
  %b = arith.sitofp %planes : tensor<3x64x64xi8> to tensor<3x64x64xf32>
  %plane = tensor.extract_slice %b[1, 0, 0] [1, 64, 64] [1, 1, 1] : tensor<3x64x64xf32> to tensor<64x64xf32>
  %sum = arith.addf %square, %plane : tensor<64x64xf32>
  return %sum : tensor<64x64xf32>
}
// CHECK-LABEL: func @chains_fuse(
//       CHECK:   call @chains_fuse_dispatch_0(
//   CHECK-NOT:   call
//       CHECK: func private @chains_fuse_dispatch_0(
//   CHECK-NOT:   memref.alloc
// CHECK-COUNT-2:   arith.sitofp
//  CHECK-NEXT:   arith.addf

// -----
// Op, insert slice, op is two dispatches, of which the first stores at an offset.
func.func @insert_splits(%x: tensor<32x64xf32>, %rest: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %negated = arith.negf %x : tensor<32x64xf32>
  %whole = tensor.insert_slice %negated into %rest[16, 0] [32, 64] [1, 1] : tensor<32x64xf32> into tensor<64x64xf32>
  %squares = arith.mulf %whole, %whole : tensor<64x64xf32>
  return %squares : tensor<64x64xf32>
}
// CHECK-LABEL: func @insert_splits(
//       CHECK:   call @insert_splits_dispatch_0(
//       CHECK:   call @insert_splits_dispatch_1(
//       CHECK: func private @insert_splits_dispatch_0(
//   CHECK-NOT:   memref.alloc
//       CHECK:   memref.subview %{{.+}}[16, 0] [32, 64]
//       CHECK:   arith.negf
