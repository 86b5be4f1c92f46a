// Only `fast-math` trades a convolution's multiplies for differences of its pixels.
// RUN: tensorc-opt --tensorc-cpu-pipeline='target=x86-64-v3 compile-to=graph' %s | filecheck %s --check-prefix=EXACT
// RUN: tensorc-opt --tensorc-cpu-pipeline='target=x86-64-v3 compile-to=graph fast-math' %s | filecheck %s --check-prefix=FAST

func.func @convolves(%x: tensor<1x18x18x64xf32>) -> tensor<1x16x16x64xf32> {
  %empty_weights = tensor.empty() : tensor<3x3x64x64xf32>
  %weights = linalg.generic {indexing_maps = [affine_map<(h, w, c, f) -> (h, w, c, f)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]} outs(%empty_weights : tensor<3x3x64x64xf32>) {
  ^bb0(%old: f32):
    %row = linalg.index 0 : index
    %integer = arith.index_cast %row : index to i32
    %float = arith.sitofp %integer : i32 to f32
    %weight = math.exp2 %float : f32
    linalg.yield %weight : f32
  } -> tensor<3x3x64x64xf32>
  %zeros = arith.constant dense<0.0> : tensor<1x16x16x64xf32>
  %sums = linalg.conv_2d_nhwc_hwcf ins(%x, %weights : tensor<1x18x18x64xf32>, tensor<3x3x64x64xf32>)
      outs(%zeros : tensor<1x16x16x64xf32>) -> tensor<1x16x16x64xf32>
  return %sums : tensor<1x16x16x64xf32>
}
//     EXACT: func @convolves(
// EXACT-NOT: arith.subf
//      FAST: arith.subf
