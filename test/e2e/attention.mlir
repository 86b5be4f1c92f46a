// REQUIRES: long
// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// The expected values are NumPy's.

func.func @softmax_of_large_values() {
  %x = util.unfoldable_constant dense<[
    [1.0, 0xFF800000, -2.0, 1.0, -0.5],
    [1001.25, 998.0, 1001.75, 998.5, 999.75],
    [-998.0, -1001.75, -999.25, -999.0, -1000.25]]> : tensor<3x5xf32>
  %init = util.unfoldable_constant dense<0.0> : tensor<3x5xf32>
  %r = linalg.softmax dimension(1) ins(%x : tensor<3x5xf32>) outs(%init : tensor<3x5xf32>) -> tensor<3x5xf32>
  check.expect_almost_eq_const(%r, dense<[
    [0.43996, 0.0, 0.0219, 0.43996, 0.09817],
    [0.33618, 0.01304, 0.55428, 0.02149, 0.07501],
    [0.56076, 0.01319, 0.16066, 0.20629, 0.0591]]> : tensor<3x5xf32>) : tensor<3x5xf32>
  return
}

func.func @softmax_of_columns() {
  %x = flow.tensor.dynamic_constant dense<[[-1.75, 0.0], [-0.25, 1.5], [0.75, -0.75]]> : tensor<3x2xf32> -> tensor<?x?xf32>
  %init = flow.tensor.dynamic_constant dense<0.0> : tensor<3x2xf32> -> tensor<?x?xf32>
  %r = linalg.softmax dimension(0) ins(%x : tensor<?x?xf32>) outs(%init : tensor<?x?xf32>) -> tensor<?x?xf32>
  %static0 = tensor.cast %r : tensor<?x?xf32> to tensor<3x2xf32>
  check.expect_almost_eq_const(%static0, dense<[[0.05661, 0.16795], [0.25372, 0.75271], [0.68967, 0.07934]]> : tensor<3x2xf32>) : tensor<3x2xf32>
  return
}

// The second row sees no key.
func.func @boolean_mask() {
  %q = flow.tensor.dynamic_constant dense<[
    [-2.0, 0.5, -1.0, 0.75],
    [1.5, -0.5, 1.75, 0.0],
    [0.25, 1.25, 1.25, 1.75]]> : tensor<3x4xf32> -> tensor<?x?xf32>
  %k = flow.tensor.dynamic_constant dense<[
    [2.0, -1.5, -0.25, 1.75],
    [-0.75, -2.0, 0.25, 1.0],
    [1.0, 1.25, 0.5, -1.5],
    [1.5, -0.25, 1.5, 1.25],
    [2.0, -2.0, 1.5, 0.5]]> : tensor<5x4xf32> -> tensor<?x?xf32>
  %v = flow.tensor.dynamic_constant dense<[
    [0.0, 1.25],
    [2.0, 0.0],
    [-1.75, 1.0],
    [-1.25, -1.25],
    [-1.25, -1.25]]> : tensor<5x2xf32> -> tensor<?x?xf32>
  %scale = arith.constant 0.5 : f32
  %mask = flow.tensor.dynamic_constant dense<[
    [true, false, false, false, true],
    [false, false, false, false, false],
    [true, false, false, false, false]]> : tensor<3x5xi1> -> tensor<?x?xi1>
  %init = flow.tensor.dynamic_constant dense<0.0> : tensor<3x2xf32> -> tensor<?x?xf32>
  %r = iree_linalg_ext.attention <indexing_maps = [affine_map<(m, k, j, n) -> (m, k)>,
      affine_map<(m, k, j, n) -> (j, k)>,
      affine_map<(m, k, j, n) -> (j, n)>,
      affine_map<(m, k, j, n) -> ()>,
      affine_map<(m, k, j, n) -> (m, j)>,
      affine_map<(m, k, j, n) -> (m, n)>]>
      ins(%q, %k, %v, %scale, %mask : tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>, f32, tensor<?x?xi1>) outs(%init : tensor<?x?xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<?x?xf32>
  %static0 = tensor.cast %r : tensor<?x?xf32> to tensor<3x2xf32>
  check.expect_almost_eq_const(%static0, dense<[[-0.23392, 0.78217], [0x7FC00000, 0x7FC00000], [0.0, 1.25]]> : tensor<3x2xf32>) : tensor<3x2xf32>
  return
}

func.func @transposed_with_bias() {
  %q = util.unfoldable_constant dense<[
    [-2.0, 0.5, -1.0, 0.75],
    [1.5, -0.5, 1.75, 0.0],
    [0.25, 1.25, 1.25, 1.75]]> : tensor<3x4xf32>
  %k = util.unfoldable_constant dense<[
    [2.0, -1.5, -0.25, 1.75],
    [-0.75, -2.0, 0.25, 1.0],
    [1.0, 1.25, 0.5, -1.5],
    [1.5, -0.25, 1.5, 1.25],
    [2.0, -2.0, 1.5, 0.5]]> : tensor<5x4xf32>
  %v = util.unfoldable_constant dense<[[0.0, 2.0, -1.75, -1.25, -1.25], [1.25, 0.0, 1.0, -1.25, -1.25]]> : tensor<2x5xf32>
  %scale = arith.constant 0.5 : f32
  %bias = util.unfoldable_constant dense<[2.0, -1.25, -0.25, -1.25, 2.0]> : tensor<5xf32>
  %init = util.unfoldable_constant dense<0.0> : tensor<2x3xf32>
  %r = iree_linalg_ext.attention <indexing_maps = [affine_map<(m, k, j, n) -> (m, k)>,
      affine_map<(m, k, j, n) -> (j, k)>,
      affine_map<(m, k, j, n) -> (n, j)>,
      affine_map<(m, k, j, n) -> ()>,
      affine_map<(m, k, j, n) -> (j)>,
      affine_map<(m, k, j, n) -> (n, m)>]>
      ins(%q, %k, %v, %scale, %bias : tensor<3x4xf32>, tensor<5x4xf32>, tensor<2x5xf32>, f32, tensor<5xf32>) outs(%init : tensor<2x3xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<2x3xf32>
  check.expect_almost_eq_const(%r, dense<[[0.05987, -1.05366, -0.59673], [0.61523, -0.83987, 0.09861]]> : tensor<2x3xf32>) : tensor<2x3xf32>
  return
}

func.func @causal_body() {
  %q = util.unfoldable_constant dense<[
    [-2.0, 0.5, -1.0, 0.75],
    [1.5, -0.5, 1.75, 0.0],
    [0.25, 1.25, 1.25, 1.75]]> : tensor<3x4xf32>
  %k = util.unfoldable_constant dense<[
    [2.0, -1.5, -0.25, 1.75],
    [-0.75, -2.0, 0.25, 1.0],
    [1.0, 1.25, 0.5, -1.5],
    [1.5, -0.25, 1.5, 1.25],
    [2.0, -2.0, 1.5, 0.5]]> : tensor<5x4xf32>
  %v = util.unfoldable_constant dense<[
    [0.0, 1.25],
    [2.0, 0.0],
    [-1.75, 1.0],
    [-1.25, -1.25],
    [-1.25, -1.25]]> : tensor<5x2xf32>
  %scale = arith.constant 0.5 : f32
  %init = util.unfoldable_constant dense<0.0> : tensor<3x2xf32>
  %r = iree_linalg_ext.attention <indexing_maps = [affine_map<(m, k, j, n) -> (m, k)>,
      affine_map<(m, k, j, n) -> (j, k)>,
      affine_map<(m, k, j, n) -> (j, n)>,
      affine_map<(m, k, j, n) -> ()>,
      affine_map<(m, k, j, n) -> (m, n)>]>
      ins(%q, %k, %v, %scale : tensor<3x4xf32>, tensor<5x4xf32>, tensor<5x2xf32>, f32) outs(%init : tensor<3x2xf32>) {
  ^bb0(%score: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 2 : index
    %is_past = arith.cmpi ule, %key, %row : index
    %hidden = arith.constant 0xFF800000 : f32
    %masked = arith.select %is_past, %score, %hidden : f32
    iree_linalg_ext.yield %masked : f32
  } -> tensor<3x2xf32>
  check.expect_almost_eq_const(%r, dense<[[0.0, 1.25], [0.36485, 1.02197], [-0.03585, 0.93543]]> : tensor<3x2xf32>) : tensor<3x2xf32>
  return
}

// The running maximum is in base 2.
func.func @running_results() {
  %q = util.unfoldable_constant dense<[
    [-2.0, 0.5, -1.0, 0.75],
    [1.5, -0.5, 1.75, 0.0],
    [0.25, 1.25, 1.25, 1.75]]> : tensor<3x4xf32>
  %k = util.unfoldable_constant dense<[
    [2.0, -1.5, -0.25, 1.75],
    [-0.75, -2.0, 0.25, 1.0],
    [1.0, 1.25, 0.5, -1.5],
    [1.5, -0.25, 1.5, 1.25],
    [2.0, -2.0, 1.5, 0.5]]> : tensor<5x4xf32>
  %v = util.unfoldable_constant dense<[
    [0.0, 1.25],
    [2.0, 0.0],
    [-1.75, 1.0],
    [-1.25, -1.25],
    [-1.25, -1.25]]> : tensor<5x2xf32>
  %scale = arith.constant 0.5 : f32
  %init = util.unfoldable_constant dense<[[-1.5, 0.0], [2.0, 0.0], [1.75, 1.75]]> : tensor<3x2xf32>
  %max = util.unfoldable_constant dense<[1.0, 9.0, -2.0]> : tensor<3xf32>
  %sum = util.unfoldable_constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %r:3 = iree_linalg_ext.online_attention <indexing_maps = [affine_map<(m, k, j, n) -> (m, k)>,
      affine_map<(m, k, j, n) -> (j, k)>,
      affine_map<(m, k, j, n) -> (j, n)>,
      affine_map<(m, k, j, n) -> ()>,
      affine_map<(m, k, j, n) -> (m, n)>,
      affine_map<(m, k, j, n) -> (m)>,
      affine_map<(m, k, j, n) -> (m)>]>
      ins(%q, %k, %v, %scale : tensor<3x4xf32>, tensor<5x4xf32>, tensor<5x2xf32>, f32) outs(%init, %max, %sum : tensor<3x2xf32>, tensor<3xf32>, tensor<3xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<3x2xf32>, tensor<3xf32>, tensor<3xf32>
  check.expect_almost_eq_const(%r#0, dense<[[-0.17464, 0.11042], [1.8996, -0.07929], [-1.44215, -0.9938]]> : tensor<3x2xf32>) : tensor<3x2xf32>
  check.expect_almost_eq_const(%r#1, dense<[1.0, 9.0, 2.97556]> : tensor<3xf32>) : tensor<3xf32>
  check.expect_almost_eq_const(%r#2, dense<[2.14, 2.09462, 1.74195]> : tensor<3xf32>) : tensor<3xf32>
  return
}

func.func @default_scale() {
  %q = flow.tensor.dynamic_constant dense<[
    [[-2.0, 0.5, -1.0, 0.75], [1.5, -0.5, 1.75, 0.0], [0.25, 1.25, 1.25, 1.75]]]> : tensor<1x3x4xf32> -> tensor<?x?x?xf32>
  %k = flow.tensor.dynamic_constant dense<[
    [[2.0, -1.5, -0.25, 1.75], [-0.75, -2.0, 0.25, 1.0], [1.0, 1.25, 0.5, -1.5], [1.5, -0.25, 1.5, 1.25], [2.0, -2.0, 1.5, 0.5]]]> : tensor<1x5x4xf32> -> tensor<?x?x?xf32>
  %v = flow.tensor.dynamic_constant dense<[
    [[0.0, 1.25], [2.0, 0.0], [-1.75, 1.0], [-1.25, -1.25], [-1.25, -1.25]]]> : tensor<1x5x2xf32> -> tensor<?x?x?xf32>
  %init = flow.tensor.dynamic_constant dense<0.0> : tensor<1x3x2xf32> -> tensor<?x?x?xf32>
  %r = tm_tensor.attention ins(%q, %k, %v : tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%init : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %static0 = tensor.cast %r : tensor<?x?x?xf32> to tensor<1x3x2xf32>
  check.expect_almost_eq_const(%static0, dense<[[[1.16259, 0.09686], [-1.06113, -0.83802], [-0.90962, -0.63733]]]> : tensor<1x3x2xf32>) : tensor<1x3x2xf32>
  return
}
