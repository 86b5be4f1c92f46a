// RUN: tensorc-run %s --check --quantized-math=integer
// RUN: tensorc-run %s --check --interpret

// Sums of 8-bit elements in i32 wrapped where only the run-time length made them too long.

#same = affine_map<(i, j) -> (i, j)>

// Each element is (0 - 512) / 512, which is -1. So 2^13 products, or over 2^22 elements, are the first to overflow.
func.func private @dequantized(%rows: index, %length: index) -> tensor<?x?xf32> {
  %zero = arith.constant 0 : i8
  %point = arith.constant 512.0 : f32
  %scale = arith.constant 0.001953125 : f32
  %zeros = tensor.splat %zero[%rows, %length] : tensor<?x?xi8>
  %elements = util.optimization_barrier %zeros : tensor<?x?xi8>
  %empty = tensor.empty(%rows, %length) : tensor<?x?xf32>
  %floats = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}
      ins(%elements : tensor<?x?xi8>) outs(%empty : tensor<?x?xf32>) {
  ^bb0(%element: i8, %out: f32):
    %number = arith.uitofp %element : i8 to f32
    %steps = arith.subf %number, %point : f32
    %scaled = arith.mulf %steps, %scale : f32
    linalg.yield %scaled : f32
  } -> tensor<?x?xf32>
  return %floats : tensor<?x?xf32>
}

func.func private @twice_the_product(%length: index) -> tensor<1x1xf32> {
  %c1 = arith.constant 1 : index
  %lhs = call @dequantized(%c1, %length) : (index, index) -> tensor<?x?xf32>
  %rhs = call @dequantized(%length, %c1) : (index, index) -> tensor<?x?xf32>
  %init = arith.constant dense<0.5> : tensor<1x1xf32>
  %product = linalg.matmul ins(%lhs, %rhs : tensor<?x?xf32>, tensor<?x?xf32>) outs(%init : tensor<1x1xf32>) -> tensor<1x1xf32>
  %twice = arith.addf %product, %product : tensor<1x1xf32>
  return %twice : tensor<1x1xf32>
}

func.func @products() {
  %short = util.unfoldable_constant 8191 : index
  %fits = call @twice_the_product(%short) : (index) -> tensor<1x1xf32>
  check.expect_eq_const(%fits, dense<16383.0> : tensor<1x1xf32>) : tensor<1x1xf32>
  %long = util.unfoldable_constant 8192 : index
  %overflows = call @twice_the_product(%long) : (index) -> tensor<1x1xf32>
  check.expect_eq_const(%overflows, dense<16385.0> : tensor<1x1xf32>) : tensor<1x1xf32>
  return
}

// Neither side of the window is long by itself.
func.func @pool() {
  %side = util.unfoldable_constant 2050 : index
  %taller = util.unfoldable_constant 2051 : index
  %x = call @dequantized(%taller, %side) : (index, index) -> tensor<?x?xf32>
  %window = tensor.empty(%side, %side) : tensor<?x?xf32>
  %init = arith.constant dense<0.0> : tensor<2x1xf32>
  %sum = linalg.generic {
      indexing_maps = [affine_map<(h, w, i, j) -> (h + i, w + j)>, affine_map<(h, w, i, j) -> (i, j)>, affine_map<(h, w, i, j) -> (h, w)>],
      iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
      ins(%x, %window : tensor<?x?xf32>, tensor<?x?xf32>) outs(%init : tensor<2x1xf32>) {
  ^bb0(%element: f32, %unused: f32, %total: f32):
    %next = arith.addf %total, %element : f32
    linalg.yield %next : f32
  } -> tensor<2x1xf32>
  check.expect_eq_const(%sum, dense<-4202500.0> : tensor<2x1xf32>) : tensor<2x1xf32>
  return
}
