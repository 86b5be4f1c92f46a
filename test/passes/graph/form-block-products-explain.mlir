// RUN: tensorc-opt --generalize-named-ops --record-target=cpu=znver4 --form-block-products --explain=form-block-products --verify-diagnostics %s
// RUN: tensorc-opt --generalize-named-ops --record-target=cpu=znver4 --form-block-products --mlir-pass-statistics %s 2>&1 | filecheck %s
// RUN: tensorc-opt --generalize-named-ops --record-target=cpu=sm_80 --form-block-products --explain=form-block-products %s 2>&1 | filecheck %s --check-prefix=GPU

// CHECK: (S) 1 products formed
// GPU-NOT: bf16 [form-block-products]
//   GPU: the target has no dot product for codes of i8
// GPU-NOT: bf16 [form-block-products]
func.func @product(%x: tensor<32xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %codes = arith.constant dense<1> : tensor<2x32xi8>
  %scales = arith.constant dense<2.0> : tensor<2x1xbf16>
  %empty = tensor.empty() : tensor<2x32xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j floordiv 32)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%codes, %scales : tensor<2x32xi8>, tensor<2x1xbf16>) outs(%empty : tensor<2x32xf32>) {
  ^bb0(%code: i8, %scale: bf16, %unused: f32):
    %number = arith.sitofp %code : i8 to f32
    %factor = arith.extf %scale : bf16 to f32
    %element = arith.mulf %number, %factor : f32
    linalg.yield %element : f32
  } -> tensor<2x32xf32>
  // expected-remark @below {{multiplied in integers: its weights are now a tensor<1x8x32xi32>}}
  %r = linalg.matvec ins(%w, %x : tensor<2x32xf32>, tensor<32xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
