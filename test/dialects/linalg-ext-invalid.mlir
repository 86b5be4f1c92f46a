// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @operand_count(%x: tensor<4x3xf32>, %o: tensor<4x3xf32>) {
  // expected-error @+1 {{has 1 values in 'outs', but takes (init, accumulator)}}
  %r = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<4x3xf32>) outs(%o : tensor<4x3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<4x3xf32>
  return
}

// -----
func.func @mixed(%x: memref<4x3xf32>, %o: tensor<4x3xf32>, %acc: tensor<3xf32>) {
  // expected-error @+1 {{mixes tensors and memrefs}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : memref<4x3xf32>) outs(%o, %acc : tensor<4x3xf32>, tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<4x3xf32>, tensor<3xf32>
  return
}

// -----
func.func @results(%x: tensor<4xf32>) {
  // expected-error @+1 {{has the results (tensor<5xf32>), but must have (tensor<4xf32>)}}
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<5xf32>
  return
}

// -----
func.func @rank(%x: tensor<4x3xf32>, %o: tensor<4x3xf32>, %acc: tensor<f32>) {
  // expected-error @+1 {{operand #2 is tensor<f32>, but must have rank 1}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<4x3xf32>) outs(%o, %acc : tensor<4x3xf32>, tensor<f32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<4x3xf32>, tensor<f32>
  return
}

// -----
func.func @sizes(%x: tensor<4x3xf32>, %o: tensor<4x3xf32>, %acc: tensor<4xf32>) {
  // expected-error @+1 {{operand #2 has size 4 on axis 0, but operand #0 has 3 on axis 1}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<4x3xf32>) outs(%o, %acc : tensor<4x3xf32>, tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<4x3xf32>, tensor<4xf32>
  return
}

// -----
func.func @elements(%x: tensor<4x3xf32>, %o: tensor<4x3xf32>, %acc: tensor<3xf64>) {
  // expected-error @+1 {{has operands of the element types (f32, f32, f64)}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<4x3xf32>) outs(%o, %acc : tensor<4x3xf32>, tensor<3xf64>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<4x3xf32>, tensor<3xf64>
  return
}

// -----
func.func @body_arguments(%x: tensor<4xi32>) {
  // expected-error @+1 {{has a body with the arguments (f32, f32), but must have (i32, i32)}}
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<4xi32>
  return
}

// -----
func.func @body_results(%x: tensor<4xf32>) {
  // expected-error @+1 {{has a body with the results (f32), but must have (i1)}}
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<4xf32>
  return
}

// -----
func.func @sort_pairs(%x: tensor<4xf32>) {
  // expected-error @+1 {{has 2 inputs and 1 inits, but takes them in pairs}}
  %r = iree_linalg_ext.sort dimension(0) ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<4xf32>
  return
}

// -----
func.func @indices_without_init(%x: tensor<4xf32>, %j: tensor<4xi32>, %v: tensor<2xf32>) {
  // expected-error @+1 {{has input indices, but no init for indices}}
  %r = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x, %j : tensor<4xf32>, tensor<4xi32>) outs(%v : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<2xf32>
  return
}

// -----
func.func @indices_and_base(%x: tensor<4xf32>, %j: tensor<4xi32>, %v: tensor<f32>, %i: tensor<i32>, %base: index) {
  // expected-error @+1 {{takes input indices or an index_base, but has both}}
  %r:2 = iree_linalg_ext.arg_compare dimension(0) ins(%x, %j : tensor<4xf32>, tensor<4xi32>) outs(%v, %i : tensor<f32>, tensor<i32>) index_base(%base : index) {
  ^bb0(%a: f32, %b: f32):
    %wins = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<f32>, tensor<i32>
  return
}

// -----
func.func @float_indices(%u: tensor<2x3xf32>, %i: tensor<2x1xf32>, %o: tensor<5x3xf32>) {
  // expected-error @+1 {{must be a tensor or memref of integers}}
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(%u, %i : tensor<2x3xf32>, tensor<2x1xf32>) outs(%o : tensor<5x3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<5x3xf32>
  return
}

// -----
func.func @dimension_map(%u: tensor<2x3xf32>, %i: tensor<2x1xi32>, %o: tensor<5x3xf32>) {
  // expected-error @+1 {{has dimension_map = [1], but must permute the first axes}}
  %r = iree_linalg_ext.scatter dimension_map = [1] unique_indices(false) ins(%u, %i : tensor<2x3xf32>, tensor<2x1xi32>) outs(%o : tensor<5x3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<5x3xf32>
  return
}

// -----
func.func @slice_rank(%u: tensor<2xf32>, %i: tensor<2x1xi32>, %o: tensor<5x3xf32>) {
  // expected-error @+1 {{has slices of rank 0, but tensor<5x3xf32> has 1 axes left}}
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(%u, %i : tensor<2xf32>, tensor<2x1xi32>) outs(%o : tensor<5x3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<5x3xf32>
  return
}

// -----
func.func @slice_size(%u: tensor<2x4xf32>, %i: tensor<2x1xi32>, %o: tensor<5x3xf32>) {
  // expected-error @+1 {{which are larger than tensor<5x3xf32>}}
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false) ins(%u, %i : tensor<2x4xf32>, tensor<2x1xi32>) outs(%o : tensor<5x3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<5x3xf32>
  return
}

// -----
func.func @attention_rank(%x: tensor<4xf32>) {
  // expected-error @+1 {{needs indexing_maps, or a result of rank 2 or more}}
  %r = tm_tensor.attention ins(%x, %x, %x : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
func.func @attention_maps(%q: tensor<2x4xf32>, %k: tensor<3x4xf32>, %v: tensor<3x5xf32>, %s: f32, %o: tensor<2x5xf32>) {
  // expected-error @+1 {{needs a projected permutation for each of its 5 operands}}
  %r = iree_linalg_ext.attention <indexing_maps = [affine_map<(m, k, j, n) -> (m, k)>, affine_map<(m, k, j, n) -> (j, k)>, affine_map<(m, k, j, n) -> (j, n)>, affine_map<(m, k, j, n) -> ()>, affine_map<(m, k, j, n) -> (m, j)>, affine_map<(m, k, j, n) -> (m, n)>]> ins(%q, %k, %v, %s : tensor<2x4xf32>, tensor<3x4xf32>, tensor<3x5xf32>, f32) outs(%o : tensor<2x5xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<2x5xf32>
  return
}

// -----
func.func @attention_loop(%q: tensor<2x4xf32>, %k: tensor<3x4xf32>, %v: tensor<3x5xf32>, %s: f32, %o: tensor<2x5xf32>) {
  // expected-error @+1 {{has no operand axis indexed by d4, so that loop has no extent}}
  %r = iree_linalg_ext.attention <indexing_maps = [affine_map<(m, k, j, n, spare) -> (m, k)>, affine_map<(m, k, j, n, spare) -> (j, k)>, affine_map<(m, k, j, n, spare) -> (j, n)>, affine_map<(m, k, j, n, spare) -> ()>, affine_map<(m, k, j, n, spare) -> (m, n)>]> ins(%q, %k, %v, %s : tensor<2x4xf32>, tensor<3x4xf32>, tensor<3x5xf32>, f32) outs(%o : tensor<2x5xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<2x5xf32>
  return
}

// -----
func.func @attention_mask(%q: tensor<2x4xf32>, %k: tensor<3x4xf32>, %v: tensor<3x5xf32>, %s: f32, %m: tensor<2x4xi1>, %o: tensor<2x5xf32>) {
  // expected-error @+1 {{has a mask that is indexed by a loop which the scores don't have}}
  %r = iree_linalg_ext.attention <indexing_maps = [affine_map<(m, k, j, n) -> (m, k)>, affine_map<(m, k, j, n) -> (j, k)>, affine_map<(m, k, j, n) -> (j, n)>, affine_map<(m, k, j, n) -> ()>, affine_map<(m, k, j, n) -> (m, k)>, affine_map<(m, k, j, n) -> (m, n)>]> ins(%q, %k, %v, %s, %m : tensor<2x4xf32>, tensor<3x4xf32>, tensor<3x5xf32>, f32, tensor<2x4xi1>) outs(%o : tensor<2x5xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<2x5xf32>
  return
}

// -----
func.func @attention_body(%q: tensor<2x4xf32>, %k: tensor<3x4xf32>, %v: tensor<3x5xf32>, %s: f32, %o: tensor<2x5xf32>) {
  // expected-error @+1 {{needs a body of one block that takes one float, the score}}
  %r = iree_linalg_ext.attention <indexing_maps = [affine_map<(m, k, j, n) -> (m, k)>, affine_map<(m, k, j, n) -> (j, k)>, affine_map<(m, k, j, n) -> (j, n)>, affine_map<(m, k, j, n) -> ()>, affine_map<(m, k, j, n) -> (m, n)>]> ins(%q, %k, %v, %s : tensor<2x4xf32>, tensor<3x4xf32>, tensor<3x5xf32>, f32) outs(%o : tensor<2x5xf32>) {
  ^bb0(%a: f32, %b: f32):
    %sum = arith.addf %a, %b : f32
    iree_linalg_ext.yield %sum : f32
  } -> tensor<2x5xf32>
  return
}

// -----
func.func @attention_index(%q: tensor<2x4xf32>, %k: tensor<3x4xf32>, %v: tensor<3x5xf32>, %s: f32, %o: tensor<2x5xf32>) {
  // expected-error @+3 {{names the loop 1, which the scores don't have}}
  %r = iree_linalg_ext.attention <indexing_maps = [affine_map<(m, k, j, n) -> (m, k)>, affine_map<(m, k, j, n) -> (j, k)>, affine_map<(m, k, j, n) -> (j, n)>, affine_map<(m, k, j, n) -> ()>, affine_map<(m, k, j, n) -> (m, n)>]> ins(%q, %k, %v, %s : tensor<2x4xf32>, tensor<3x4xf32>, tensor<3x5xf32>, f32) outs(%o : tensor<2x5xf32>) {
  ^bb0(%score: f32):
    %i = iree_linalg_ext.index 1 : index
    iree_linalg_ext.yield %score : f32
  } -> tensor<2x5xf32>
  return
}

// -----
func.func @running_maximum(%q: tensor<2x4xf32>, %k: tensor<3x4xf32>, %v: tensor<3x5xf32>, %s: f32, %o: tensor<2x5xf32>, %m: tensor<2xf32>) {
  // expected-error @+1 {{needs a maximum and a sum that are indexed by the rows' loops [0]}}
  %r:3 = iree_linalg_ext.online_attention {indexing_maps = [affine_map<(m, k, j, n) -> (m, k)>, affine_map<(m, k, j, n) -> (j, k)>, affine_map<(m, k, j, n) -> (j, n)>, affine_map<(m, k, j, n) -> ()>, affine_map<(m, k, j, n) -> (m, n)>, affine_map<(m, k, j, n) -> (j)>, affine_map<(m, k, j, n) -> (j)>]} ins(%q, %k, %v, %s : tensor<2x4xf32>, tensor<3x4xf32>, tensor<3x5xf32>, f32) outs(%o, %m, %m : tensor<2x5xf32>, tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%score: f32):
    iree_linalg_ext.yield %score : f32
  } -> tensor<2x5xf32>, tensor<2xf32>, tensor<2xf32>
  return
}

// -----
func.func @stray_index() {
  // expected-error @+1 {{must be in the body of an attention}}
  %i = iree_linalg_ext.index 0 : index
  return
}

// -----
func.func @half_twiddles(%stage: index, %w: tensor<1xf32>, %re: tensor<4xf32>, %im: tensor<4xf32>) {
  // expected-error @+1 {{has the real part of its twiddles, but not the imaginary part}}
  %r:2 = iree_linalg_ext.fft ins(%stage, %w : index, tensor<1xf32>) outs(%re, %im : tensor<4xf32>, tensor<4xf32>) : tensor<4xf32>, tensor<4xf32>
  return
}

// -----
func.func @fft_length(%stage: index, %w: tensor<1xf32>, %re: tensor<6xf32>, %im: tensor<6xf32>) {
  // expected-error @+1 {{the last size must be a power of two}}
  %r:2 = iree_linalg_ext.fft ins(%stage, %w, %w : index, tensor<1xf32>, tensor<1xf32>) outs(%re, %im : tensor<6xf32>, tensor<6xf32>) : tensor<6xf32>, tensor<6xf32>
  return
}

// -----
func.func @quantize_maps(%x: tensor<4xf32>, %s: f32, %z: i32, %o: tensor<4xi8>) {
  // expected-error @+1 {{needs a map for each of its 4 operands, the last a permutation}}
  %r = iree_linalg_ext.quantize_affine <indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], quant_min = 0, quant_max = 255, storage_unsigned> ins(%x, %s, %z : tensor<4xf32>, f32, i32) outs(%o : tensor<4xi8>) -> tensor<4xi8>
  return
}

// -----
func.func @quantize_dimensions(%x: tensor<4xf32>, %s: f32, %z: i32, %o: tensor<4xi8>) {
  // expected-error @+1 {{needs maps with 1 dimensions and no symbols}}
  %r = iree_linalg_ext.quantize_affine <indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> ()>, affine_map<(i) -> (i)>], quant_min = 0, quant_max = 255, storage_unsigned> ins(%x, %s, %z : tensor<4xf32>, f32, i32) outs(%o : tensor<4xi8>) -> tensor<4xi8>
  return
}

// -----
func.func @zero_point(%x: tensor<4xf32>, %s: f32, %z: f32, %o: tensor<4xi8>) {
  // expected-error @+1 {{has the zero point f32, but it must hold integers}}
  %r = iree_linalg_ext.quantize_affine <indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], quant_min = 0, quant_max = 255, storage_unsigned> ins(%x, %s, %z : tensor<4xf32>, f32, f32) outs(%o : tensor<4xi8>) -> tensor<4xi8>
  return
}

// -----
func.func @limits(%x: tensor<4xf32>, %s: f32, %z: i32, %o: tensor<4xi8>) {
  // expected-error @+1 {{needs a quant_min and a quant_max, in order, from -128 to 127}}
  %r = iree_linalg_ext.quantize_affine <indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], quant_min = 0, quant_max = 255> ins(%x, %s, %z : tensor<4xf32>, f32, i32) outs(%o : tensor<4xi8>) -> tensor<4xi8>
  return
}

// -----
func.func @f(%x: tensor<3x3x2x2xf32>, %init: tensor<8x8x2x2xf32>) {
  // expected-error @+1 {{has the tile and kernel sizes (6, 5), but only (6, 3) is supported}}
  %r = iree_linalg_ext.winograd.filter_transform output_tile_size(6) kernel_size(5) kernel_dimensions([0, 1])
      ins(%x : tensor<3x3x2x2xf32>) outs(%init : tensor<8x8x2x2xf32>) -> tensor<8x8x2x2xf32>
  return
}

// -----
func.func @f(%x: tensor<3x3x2x2xf32>, %init: tensor<8x8x2x2xf32>) {
  // expected-error @+1 {{transforms the axes [1, 2], but needs [0, 1] or [2, 3]}}
  %r = iree_linalg_ext.winograd.filter_transform output_tile_size(6) kernel_size(3) kernel_dimensions([1, 2])
      ins(%x : tensor<3x3x2x2xf32>) outs(%init : tensor<8x8x2x2xf32>) -> tensor<8x8x2x2xf32>
  return
}

// -----
func.func @f(%x: tensor<3x4x2x2xf32>, %init: tensor<8x8x2x2xf32>) {
  // expected-error @+1 {{is tensor<3x4x2x2xf32>, but needs size 3 on axis 1}}
  %r = iree_linalg_ext.winograd.filter_transform output_tile_size(6) kernel_size(3) kernel_dimensions([0, 1])
      ins(%x : tensor<3x4x2x2xf32>) outs(%init : tensor<8x8x2x2xf32>) -> tensor<8x8x2x2xf32>
  return
}

// -----
func.func @im2col_axes(%x: tensor<4x1xf32>, %o: tensor<3x2xf32>) {
  // expected-error @+1 {{has [0, 0] for batch_pos, m_pos and k_pos, but needs each of 2 axes once}}
  %r = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [2] offsets = [0, 0] output_sizes = [[3], [2, 1]]
      batch_pos = [] m_pos = [0] k_pos = [0] input_k_perm = [0, 1] output_perm = [0, 1]
      ins(%x : tensor<4x1xf32>) outs(%o : tensor<3x2xf32>) -> tensor<3x2xf32>
  return
}

// -----
func.func @im2col_parts(%x: tensor<4x1xf32>, %o: tensor<3x2xf32>) {
  // expected-error @+1 {{0 sizes for the batch, then 1 for the outputs and 2 for the window, each in parts of their own}}
  %r = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [2] offsets = [0, 0] output_sizes = [[3, 2], [1]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1]
      ins(%x : tensor<4x1xf32>) outs(%o : tensor<3x2xf32>) -> tensor<3x2xf32>
  return
}

// -----
func.func @im2col_padding(%x: tensor<4x1xf32>, %o: tensor<3x2xf32>) {
  // expected-error @+1 {{has input_pad_low and input_pad_high, but no pad_value}}
  %r = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [2] offsets = [0, 0] output_sizes = [[3], [2, 1]]
      batch_pos = [] m_pos = [0] k_pos = [1] input_k_perm = [0, 1] output_perm = [0, 1] input_pad_low = [1, 0] input_pad_high = [0, 0]
      ins(%x : tensor<4x1xf32>) outs(%o : tensor<3x2xf32>) -> tensor<3x2xf32>
  return
}

// -----
func.func @custom_body(%x: tensor<4xf32>) {
  // expected-error @+1 {{has a body with the arguments (tensor<4xf32>), but must have (tensor<?xf32>)}}
  %r = iree_linalg_ext.custom_op {indexing_maps = [affine_map<() -> ()>], iterator_types = []} outs(%x : tensor<4xf32>) {
  ^bb0(%tile: tensor<4xf32>):
    iree_linalg_ext.yield %tile : tensor<4xf32>
  } -> tensor<4xf32>
  return
}

// -----
func.func @rescaled_maximum(%x: tensor<f32>) {
  // expected-error @+1 {{rescales the inits [0], but needs different ones after the first}}
  %r = iree_linalg_ext.exp_reduction {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = [],
                                      exp_reduced_operands = [0]} ins(%x : tensor<f32>) outs(%x : tensor<f32>) {
  ^bb0(%weight: f32, %maximum: f32):
    iree_linalg_ext.yield %maximum : f32
  } -> tensor<f32>
  return
}

// -----
func.func @group_count(%x: tensor<4x1xf32>, %w: tensor<3x1x1xf32>, %ends: tensor<2xi64>, %i: index) {
  // expected-error @+1 {{operand #2 has size 2 on axis 0, but operand #1 has 3 on axis 0}}
  %r = iree_linalg_ext.group_matmul ins(%x, %w, %ends, %i : tensor<4x1xf32>, tensor<3x1x1xf32>, tensor<2xi64>, index)
      outs(%x : tensor<4x1xf32>) -> tensor<4x1xf32>
  return
}

// -----
func.func @winograd_variant(%x: tensor<1x5x5x1xf32>, %o: tensor<6x6x1x1xf32>) {
  // expected-error @+1 {{needs filters of the sizes [3, 3]}}
  %r = linalg.winograd_filter_transform fmr(F_4_3) ins(%x : tensor<1x5x5x1xf32>) outs(%o : tensor<6x6x1x1xf32>) -> tensor<6x6x1x1xf32>
  return
}
