// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @arity(%a: tensor<2x3xf32>, %c: tensor<2x4xf32>) {
  // expected-error @+1 {{has 1 inputs and 1 inits, but takes 2 and 1}}
  %r = linalg.matmul ins(%a : tensor<2x3xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----
func.func @sizes(%a: tensor<2x3xf32>, %b: tensor<5x4xf32>, %c: tensor<2x4xf32>) {
  // expected-error @+1 {{operand #0 has size 3 on axis 1, but d2 runs to 5}}
  %r = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<5x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----
func.func @cast(%a: tensor<2xcomplex<f32>>, %c: tensor<2xf32>) {
  // expected-error @+1 {{can't cast complex<f32> to f32}}
  %r = linalg.copy ins(%a : tensor<2xcomplex<f32>>) outs(%c : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
func.func @fill_cast(%a: complex<f32>, %c: tensor<2xf32>) {
  // expected-error @+1 {{'linalg.fill' op can't cast complex<f32> to f32}}
  %r = linalg.fill ins(%a : complex<f32>) outs(%c : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
func.func @fill_arity(%a: f32, %c: tensor<2xf32>) {
  // expected-error @+1 {{takes one input and one init}}
  %r = linalg.fill ins(%a, %a : f32, f32) outs(%c : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
func.func @fill_tensor(%c: tensor<2xf32>) {
  // expected-error @+1 {{takes one init, and one value of its element type}}
  %r = linalg.fill ins(%c : tensor<2xf32>) outs(%c : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
func.func @mixed_types(%a: tensor<2xf32>, %b: tensor<2xf64>) {
  // expected-error @+1 {{applies add to (f32, f64), but needs (f64, f64)}}
  %r = linalg.add ins(%a, %b : tensor<2xf32>, tensor<2xf64>) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
func.func @no_such_function(%a: tensor<2xi32>) {
  // expected-error @+1 {{applies exp to i32, which has no such function}}
  %r = linalg.exp ins(%a : tensor<2xi32>) outs(%a : tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----
func.func @no_kind(%a: tensor<2xf32>) {
  // expected-error @+1 {{needs the attribute 'kind'}}
  %r = linalg.elementwise ins(%a : tensor<2xf32>) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
func.func @stride_count(%a: tensor<1x5x2xf32>, %b: tensor<2x2x3xf32>, %c: tensor<1x4x3xf32>) {
  // expected-error @+1 {{has the strides [1, 1], but takes 1 positive ones}}
  %r = linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<2xi64>} ins(%a, %b : tensor<1x5x2xf32>, tensor<2x2x3xf32>) outs(%c : tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
  return
}

// -----
func.func @zero_dilation(%a: tensor<1x5x2xf32>, %b: tensor<2x2x3xf32>, %c: tensor<1x4x3xf32>) {
  // expected-error @+1 {{has the dilations [0], but takes 1 positive ones}}
  %r = linalg.conv_1d_nwc_wcf {dilations = dense<0> : tensor<1xi64>} ins(%a, %b : tensor<1x5x2xf32>, tensor<2x2x3xf32>) outs(%c : tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
  return
}

// -----
func.func @window_outside(%a: tensor<1x5x2xf32>, %b: tensor<2x2x3xf32>, %c: tensor<1x4x3xf32>) {
  // expected-error @+1 {{spans 0 to 7}}
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>} ins(%a, %b : tensor<1x5x2xf32>, tensor<2x2x3xf32>) outs(%c : tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
  return
}

// -----
func.func @foreign_loop(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %c: tensor<2x4xf32>) {
  // expected-error @+1 {{but may only transpose or broadcast}}
  %r = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----
func.func @broadcast_init(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %c: tensor<2x4xf32>) {
  // expected-error @+1 {{map #2 is affine_map<(d0, d1, d2) -> (d0)>, but may only transpose}}
  %r = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m)>] ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----
func.func @contract_maps(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>, %c: tensor<2x4xf32>) {
  // expected-error @+1 {{but takes three projected permutations}}
  %r = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>] ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----
func.func @no_init(%a: tensor<2xf32>) {
  // expected-error @+1 {{expected 'outs' and a value}}
  linalg.transpose ins(%a : tensor<2xf32>) permutation = [0]
  return
}

// -----
func.func @two_sources(%a: tensor<2xf32>) {
  // expected-error @+1 {{has 2 inputs and 1 inits, but takes 1 and 1}}
  %r = linalg.transpose ins(%a, %a : tensor<2xf32>, tensor<2xf32>) outs(%a : tensor<2xf32>) permutation = [0]
  return
}

// -----
func.func @permutation(%a: tensor<2x2xf32>) {
  // expected-error @+1 {{doesn't permute 2 axes}}
  %r = linalg.transpose ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) permutation = [1, 1]
  return
}

// -----
func.func @dimensions(%a: tensor<2xf32>, %o: tensor<2x2xf32>) {
  // expected-error @+1 {{has dimensions = [2], but takes distinct axes below 2}}
  %r = linalg.broadcast ins(%a : tensor<2xf32>) outs(%o : tensor<2x2xf32>) dimensions = [2]
  return
}

// -----
func.func @payload(%a: tensor<2xf32>) {
  // expected-error @+1 {{the short form takes an op such as 'arith.addf', but has 'scf.for'}}
  %r = linalg.map { scf.for } ins(%a : tensor<2xf32>) outs(%a : tensor<2xf32>)
  return
}

// -----
func.func @map_inits(%a: tensor<2xf32>) {
  // expected-error @+1 {{has 2 inits, but takes one}}
  %r:2 = linalg.map { math.exp } outs(%a, %a : tensor<2xf32>, tensor<2xf32>)
  return
}

// -----
func.func @reduce_pairs(%a: tensor<2xf32>, %o: tensor<f32>) {
  // expected-error @+1 {{has 2 inputs and 1 inits, but takes them in pairs}}
  %r = linalg.reduce { math.fma } ins(%a, %a : tensor<2xf32>, tensor<2xf32>) outs(%o : tensor<f32>) dimensions = [0]
  return
}

// -----
func.func @softmax_axis(%a: tensor<2xf32>) {
  // expected-error @+1 {{has dimension(1), but tensor<2xf32> has rank 1}}
  %r = linalg.softmax dimension(1) ins(%a : tensor<2xf32>) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
func.func @softmax_integers(%a: tensor<2xi32>) {
  // expected-error @+1 {{operand #0 is tensor<2xi32>, but must hold floats}}
  %r = linalg.softmax dimension(0) ins(%a : tensor<2xi32>) outs(%a : tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----
func.func @pack_element(%a: tensor<4xf32>, %o: tensor<2x2xi32>) {
  // expected-error @+1 {{which differ}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %o : tensor<4xf32> -> tensor<2x2xi32>
  return
}

// -----
func.func @pack_axes(%a: tensor<4xf32>, %o: tensor<2x2xf32>) {
  // expected-error @+1 {{takes a distinct axis of tensor<4xf32> for each tile}}
  %r = linalg.pack %a inner_dims_pos = [1] inner_tiles = [2] into %o : tensor<4xf32> -> tensor<2x2xf32>
  return
}

// -----
func.func @pack_permutation(%a: tensor<4xf32>, %o: tensor<2x2xf32>) {
  // expected-error @+1 {{doesn't permute 1 axes}}
  %r = linalg.pack %a outer_dims_perm = [1] inner_dims_pos = [0] inner_tiles = [2] into %o : tensor<4xf32> -> tensor<2x2xf32>
  return
}

// -----
func.func @pack_tile(%a: tensor<4xf32>, %o: tensor<2x2xf32>) {
  // expected-error @+1 {{has a tile size that is not positive}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [0] into %o : tensor<4xf32> -> tensor<2x2xf32>
  return
}

// -----
func.func @pack_shape(%a: tensor<4xf32>, %o: tensor<3x2xf32>) {
  // expected-error @+1 {{tiling tensor<4xf32> gives tensor<2x2xf32>}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %o : tensor<4xf32> -> tensor<3x2xf32>
  return
}

// -----
func.func @pack_padding_type(%p: i32, %a: tensor<4xf32>, %o: tensor<2x2xf32>) {
  // expected-error @+1 {{has a padding value of type i32}}
  %r = linalg.pack %a padding_value(%p : i32) inner_dims_pos = [0] inner_tiles = [2] into %o : tensor<4xf32> -> tensor<2x2xf32>
  return
}

// -----
func.func @pack_without_padding(%a: tensor<3xf32>, %o: tensor<2x2xf32>) {
  // expected-error @+1 {{needs a padding value, since the tile 2 doesn't divide the size 3}}
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %o : tensor<3xf32> -> tensor<2x2xf32>
  return
}
