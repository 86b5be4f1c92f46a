// RUN: tensorc-opt --evaluate-constants --pack-narrow-constants --explain=pack-narrow-constants %s 2>&1 | filecheck %s
// RUN: tensorc-opt --evaluate-constants --pack-narrow-constants --mlir-pass-statistics %s 2>&1 | filecheck %s --check-prefix=COUNT

// COUNT: (S) 1 constants packed
// CHECK: stored in words: it is now 8x64 of them

func.func @just_large_enough() -> tensor<64x64xi4> {
  %w_empty = tensor.empty() : tensor<64x64xi4>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} outs(%w_empty : tensor<64x64xi4>) {
  ^bb0(%unused: i4):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %at = affine.apply affine_map<(i, j) -> (i + j)>(%i, %j)
    %integer = arith.index_cast %at : index to i32
    %number = arith.sitofp %integer : i32 to f32
    %root = math.sqrt %number : f32
    %element = arith.fptoui %root : f32 to i4
    linalg.yield %element : i4
  } -> tensor<64x64xi4>
  return %w : tensor<64x64xi4>
}
