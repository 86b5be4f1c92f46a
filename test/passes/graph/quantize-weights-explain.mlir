// RUN: tensorc-opt --generalize-named-ops --evaluate-constants --quantize-weights --explain=quantize-weights %s 2>&1 | filecheck %s
// RUN: tensorc-opt --generalize-named-ops --evaluate-constants --quantize-weights --mlir-pass-statistics %s 2>&1 | filecheck %s --check-prefix=COUNT

// COUNT: (S) 1 weights quantized
// CHECK: quantized: to 8 bits, in blocks along axis 1

func.func @just_large_enough(%x: tensor<64xf32>, %init: tensor<64xf32>) -> tensor<64xf32> {
  %w_empty = tensor.empty() : tensor<64x64xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} outs(%w_empty : tensor<64x64xf32>) {
  ^bb0(%unused: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %at = affine.apply affine_map<(i, j) -> (i + j)>(%i, %j)
    %integer = arith.index_cast %at : index to i32
    %number = arith.sitofp %integer : i32 to f32
    %root = math.sqrt %number : f32
    linalg.yield %root : f32
  } -> tensor<64x64xf32>
  %r = linalg.matvec ins(%w, %x : tensor<64x64xf32>, tensor<64xf32>) outs(%init : tensor<64xf32>) -> tensor<64xf32>
  return %r : tensor<64xf32>
}
