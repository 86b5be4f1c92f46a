// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @vector_input(%v: vector<4xf32>, %row: tensor<4xf32>) {
  // expected-error @+1 {{takes tensors, memrefs and scalars, but not vectors}}
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%v : vector<4xf32>) outs(%row : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  return
}

// -----
func.func @mixed_operands(%row: tensor<4xf32>, %buffer: memref<4xf32>) {
  // expected-error @+1 {{mixes tensors and memrefs}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%row : tensor<4xf32>) outs(%buffer : memref<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}

// -----
func.func @missing_result(%row: tensor<4xf32>) {
  // expected-error @+1 {{has the results (), but must have (tensor<4xf32>)}}
  linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%row : tensor<4xf32>) outs(%row : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}

// -----
func.func @map_count(%row: tensor<4xf32>) {
  // expected-error @+1 {{has 1 indexing maps for 2 operands}}
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%row : tensor<4xf32>) outs(%row : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  return
}

// -----
func.func @map_dims(%row: tensor<4xf32>) {
  // expected-error @+1 {{has 1 loops, but map #1 is affine_map<(d0, d1) -> (d0)>}}
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel"]} ins(%row : tensor<4xf32>) outs(%row : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  return
}

// -----
func.func @map_results(%row: tensor<4xf32>) {
  // expected-error @+1 {{operand #0 is tensor<4xf32>, but its map has 0 results}}
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> ()>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%row : tensor<4xf32>) outs(%row : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  return
}

// -----
func.func @loop_without_extent(%row: tensor<4xf32>) {
  // expected-error @+1 {{has no operand axis indexed by d0 alone}}
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (0)>, affine_map<(d0) -> (d0 + 1)>], iterator_types = ["parallel"]} ins(%row : tensor<4xf32>) outs(%row : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  return
}

// -----
func.func @disagreeing_sizes(%pair: tensor<2xf32>, %row: tensor<4xf32>) {
  // expected-error @+1 {{operand #0 has size 2 on axis 0, but d0 runs to 4}}
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%pair : tensor<2xf32>) outs(%row : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  return
}

// -----
func.func @access_out_of_range(%row: tensor<4xf32>) {
  // expected-error @+1 {{operand #0 has size 4 on axis 0, but d0 + 1 spans 1 to 4}}
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0 + 1)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%row : tensor<4xf32>) outs(%row : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  return
}

// -----
func.func @body_arguments(%ints: tensor<4xi32>, %row: tensor<4xf32>) {
  // expected-error @+1 {{has a body that takes (f32, f32), but the operands' elements are (i32, f32)}}
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%ints : tensor<4xi32>) outs(%row : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  return
}

// -----
func.func @yielded_types(%row: tensor<4xf32>, %a: i32) {
  %r = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%row : tensor<4xf32>) outs(%row : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    // expected-error @+1 {{yields (i32), but the inits hold (f32)}}
    linalg.yield %a : i32
  } -> tensor<4xf32>
  return
}

// -----
func.func @stray_index() {
  // expected-error @+1 {{needs an enclosing structured op with a loop 0}}
  %r = linalg.index 0 : index
  return
}

// -----
func.func @fill_without_value(%row: tensor<4xf32>) {
  // expected-error @+1 {{takes one input and one init}}
  %r = linalg.fill outs(%row : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
func.func @fill_with_tensor(%row: tensor<4xf32>) {
  // expected-error @+1 {{takes one init, and one value}}
  %r = linalg.fill ins(%row : tensor<4xf32>) outs(%row : tensor<4xf32>) -> tensor<4xf32>
  return
}
