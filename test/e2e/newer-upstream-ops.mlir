// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret
// RUN: tensorc-opt %s -o %t && tensorc-opt %s --mlir-print-op-generic | tensorc-opt | diff - %t

// A convolution of [1, 2, 3, 4, 5, 6] with [1, 10, 100], added to ones.
func.func @winograd_convolution() {
  %image = util.unfoldable_constant dense<[[[[1.0], [2.0], [3.0], [4.0], [5.0], [6.0]]]]> : tensor<1x1x6x1xf32>
  %filter = util.unfoldable_constant dense<[[[[1.0], [10.0], [100.0]]]]> : tensor<1x1x3x1xf32>
  %filter_init = tensor.empty() : tensor<1x4x1x1xf32>
  %tiles_init = tensor.empty() : tensor<1x4x1x2x1x1xf32>
  %ones = arith.constant dense<1.0> : tensor<1x1x4x1xf32>
  %weights = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<1x1x3x1xf32>) outs(%filter_init : tensor<1x4x1x1xf32>) -> tensor<1x4x1x1xf32>
  %tiles = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x1x6x1xf32>) outs(%tiles_init : tensor<1x4x1x2x1x1xf32>) -> tensor<1x4x1x2x1x1xf32>
  %repeated = linalg.broadcast ins(%weights : tensor<1x4x1x1xf32>) outs(%tiles_init : tensor<1x4x1x2x1x1xf32>) dimensions = [2, 3]
  %products = arith.mulf %tiles, %repeated : tensor<1x4x1x2x1x1xf32>
  %r = linalg.winograd_output_transform fmr(F_2_3) ins(%products : tensor<1x4x1x2x1x1xf32>) outs(%ones : tensor<1x1x4x1xf32>) -> tensor<1x1x4x1xf32>
  check.expect_eq_const(%r, dense<[[[[322.0], [433.0], [544.0], [655.0]]]]> : tensor<1x1x4x1xf32>) : tensor<1x1x4x1xf32>
  return
}

func.func @block_scales() {
  %a = util.unfoldable_constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf16>
  %a_scales = util.unfoldable_constant dense<[1.0, 4.0]> : tensor<2xf8E8M0FNU>
  %b = util.unfoldable_constant dense<[1, 1, 1, -1]> : tensor<4xi8>
  %b_scale = arith.constant dense<0.5> : tensor<f32>
  %c0 = arith.constant 100.0 : f32
  %empty = tensor.empty() : tensor<f32>
  %init = linalg.fill ins(%c0 : f32) outs(%empty : tensor<f32>) {tag} -> tensor<f32>
  %r = linalg.scaled_contract indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k floordiv 2)>,
                                               affine_map<(k) -> (k)>, affine_map<(k) -> ()>, affine_map<(k) -> ()>]
      ins(%a, %a_scales, %b, %b_scale : tensor<4xf16>, tensor<2xf8E8M0FNU>, tensor<4xi8>, tensor<f32>) outs(%init : tensor<f32>) -> tensor<f32>
  check.expect_eq_const(%r, dense<99.5> : tensor<f32>) : tensor<f32>
  return
}

func.func @extrema_of_numbers() {
  %a = util.unfoldable_constant dense<[-0.0, 0x7E00, 1.0]> : tensor<3xf16>
  %b = util.unfoldable_constant dense<[0.0, 2.0, 3.0]> : tensor<3xf16>
  %high = arith.maximumnumf %a, %b : tensor<3xf16>
  %low = arith.minimumnumf %b, %a : tensor<3xf16>
  check.expect_eq_const(%high, dense<[0.0, 2.0, 3.0]> : tensor<3xf16>) : tensor<3xf16>
  check.expect_eq_const(%low, dense<[-0.0, 2.0, 1.0]> : tensor<3xf16>) : tensor<3xf16>
  %lanes = arith.constant dense<[-3.0, 0x7FC00000, -2.0]> : vector<3xf32>
  %top = vector.reduction <maximumnumf>, %lanes : vector<3xf32> into f32
  %r = tensor.from_elements %top : tensor<f32>
  check.expect_eq_const(%r, dense<-2.0> : tensor<f32>) : tensor<f32>
  return
}

func.func @coordinates_of_lanes() {
  %c0 = arith.constant 0 : index
  %three = util.unfoldable_constant 3 : index
  %positions = arith.constant dense<[-1, 5, 7]> : vector<3xindex>
  %row, %column = affine.delinearize_index %positions into (%three) : vector<3xindex>, vector<3xindex>
  %digits = affine.linearize_index [%row, %column] by (10) : vector<3xindex>
  %narrow = arith.index_cast %digits : vector<3xindex> to vector<3xi32>
  %init = tensor.empty() : tensor<3xi32>
  %r = vector.transfer_write %narrow, %init[%c0] : vector<3xi32>, tensor<3xi32>
  check.expect_eq_const(%r, dense<[-8, 12, 21]> : tensor<3xi32>) : tensor<3xi32>
  return
}

func.func @pack_between_buffers() {
  %plain = util.unfoldable_constant sparse<[[0], [2]], [1, 3]> : tensor<3xi32>
  %pad = arith.constant -1 : i32
  %source = memref.alloca() : memref<3xi32>
  %packed = memref.alloca() : memref<2x2xi32>
  %again = memref.alloca() : memref<3xi32>
  iree_codegen.store_to_buffer %plain, %source : tensor<3xi32> into memref<3xi32>
  linalg.pack %source padding_value(%pad : i32) inner_dims_pos = [0] inner_tiles = [2] into %packed : memref<3xi32> -> memref<2x2xi32>
  linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %again : memref<2x2xi32> -> memref<3xi32>
  %tiles = iree_codegen.load_from_buffer %packed : memref<2x2xi32> -> tensor<2x2xi32>
  %r = iree_codegen.load_from_buffer %again : memref<3xi32> -> tensor<3xi32>
  check.expect_eq_const(%tiles, dense<[[1, 0], [3, -1]]> : tensor<2x2xi32>) : tensor<2x2xi32>
  check.expect_eq_const(%r, dense<[1, 0, 3]> : tensor<3xi32>) : tensor<3xi32>
  return
}

func.func @read_with_a_pass_through() {
  %c0 = arith.constant 0 : index
  %source = util.unfoldable_constant dense<[5, 6]> : tensor<2xindex>
  %mask = vector.constant_mask [1] : vector<2xi1>
  %others = arith.constant dense<-1> : vector<2xindex>
  %lanes = vector.mask %mask, %others {
    vector.transfer_read %source[%c0], %c0 : tensor<2xindex>, vector<2xindex>
  } : vector<2xi1> -> vector<2xindex>
  %halves = vector.bitcast %lanes : vector<2xindex> to vector<4xi32>
  %first = vector.extract %halves[0] : vector<1xi32> from vector<4xi32>
  %all = vector.shuffle %halves, %first [4, 1, 2, 3] : vector<4xi32>, vector<1xi32>
  %init = tensor.empty() : tensor<4xi32>
  %r = vector.transfer_write %all, %init[%c0] : vector<4xi32>, tensor<4xi32>
  check.expect_eq_const(%r, dense<[5, 0, -1, -1]> : tensor<4xi32>) : tensor<4xi32>
  return
}
