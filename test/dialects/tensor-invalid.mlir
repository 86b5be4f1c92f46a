// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @size_count() {
  // expected-error @+1 {{has 0 sizes, but tensor<?xf32> has 1 dynamic ones}}
  %r = tensor.empty() : tensor<?xf32>
  return
}

// -----
func.func @splat_element(%a: i32) {
  // expected-error @+1 {{can't fill tensor<4xf32> with a value of type i32}}
  %r = tensor.splat %a : tensor<4xf32>
  return
}

// -----
func.func @element_count(%x: f32) {
  // expected-error @+1 {{has 1 operands, but needs one f32 for each element of tensor<2xf32>}}
  %r = tensor.from_elements %x : tensor<2xf32>
  return
}

// -----
func.func @body_arguments(%x: f32) {
  // expected-error @+1 {{needs a body with one index argument for each of the 2 axes}}
  %r = tensor.generate {
  ^bb0(%k: index):
    tensor.yield %x : f32
  } : tensor<2x2xf32>
  return
}

// -----
func.func @body_yield(%x: f32) {
  // expected-error @+1 {{has a body that yields f32, but the elements are i32}}
  %r = tensor.generate {
  ^bb0(%k: index):
    tensor.yield %x : f32
  } : tensor<2xi32>
  return
}

// -----
func.func @padding_count(%row: tensor<4xf32>, %x: f32) {
  // expected-error @+1 {{has 2 low and 1 high sizes, but tensor<4xf32> has rank 1}}
  %r = tensor.pad %row low[1, 1] high[1] {
  ^bb0(%k: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----
func.func @padded_size(%row: tensor<4xf32>, %x: f32) {
  // expected-error @+1 {{result is tensor<7xf32>, but the padding gives tensor<6xf32>}}
  %r = tensor.pad %row low[1] high[1] {
  ^bb0(%k: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<7xf32>
  return
}

// -----
func.func @concat_axis(%row: tensor<4xf32>) {
  // expected-error @+1 {{needs an input, and an axis of tensor<4xf32>, but has 1 inputs and axis 1}}
  %r = tensor.concat dim(1) %row : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----
func.func @concat_other_axis(%grid: tensor<4x8xf32>) {
  // expected-error @+1 {{can't join tensor<4x8xf32> into tensor<4x7xf32> along axis 0}}
  %r = tensor.concat dim(0) %grid : (tensor<4x8xf32>) -> tensor<4x7xf32>
  return
}

// -----
func.func @concat_length(%row: tensor<4xf32>, %pair: tensor<2xf32>) {
  // expected-error @+1 {{result is tensor<7xf32>, but the inputs add up to 6 along axis 0}}
  %r = tensor.concat dim(0) %row, %pair : (tensor<4xf32>, tensor<2xf32>) -> tensor<7xf32>
  return
}

// -----
func.func @index_count(%grid: tensor<4x8xf32>, %i: index) {
  // expected-error @+1 {{has 1 indices, but tensor<4x8xf32> has rank 2}}
  %r = tensor.extract %grid[%i] : tensor<4x8xf32>
  return
}

// -----
func.func @extracted_type(%row: tensor<4xf32>, %i: index) {
  // expected-error @+1 {{result is i32, but the elements are f32}}
  %r = "tensor.extract"(%row, %i) : (tensor<4xf32>, index) -> i32
  return
}

// -----
func.func @inserted_type(%a: i32, %row: tensor<4xf32>, %i: index) {
  // expected-error @+1 {{can't put i32 into tensor<4xf32>}}
  %r = tensor.insert %a into %row[%i] : tensor<4xf32>
  return
}

// -----
func.func @cast_size(%row: tensor<4xf32>) {
  // expected-error @+1 {{can't cast tensor<4xf32> to tensor<5xf32>}}
  %r = tensor.cast %row : tensor<4xf32> to tensor<5xf32>
  return
}

// -----
func.func @reshaped_element(%grid: tensor<4x8xf32>) {
  // expected-error @+1 {{can't change the element type, but reshapes tensor<4x8xf32> to tensor<32xi32>}}
  %r = tensor.collapse_shape %grid [[0, 1]] : tensor<4x8xf32> into tensor<32xi32>
  return
}

// -----
func.func @no_groups(%row: tensor<4xf32>) {
  // expected-error @+1 {{with no groups needs a rank-0 type and unit sizes}}
  %r = tensor.collapse_shape %row [] : tensor<4xf32> into tensor<f32>
  return
}

// -----
func.func @group_order(%grid: tensor<4x8xf32>) {
  // expected-error @+1 {{has the groups [[1, 0]], which don't list the 2 axes of tensor<4x8xf32> in order}}
  %r = tensor.collapse_shape %grid [[1, 0]] : tensor<4x8xf32> into tensor<32xf32>
  return
}

// -----
func.func @collapsed_size(%grid: tensor<4x8xf32>) {
  // expected-error @+1 {{has the type tensor<31xf32>, but the groups [[0, 1]] of tensor<4x8xf32> give tensor<32xf32>}}
  %r = tensor.collapse_shape %grid [[0, 1]] : tensor<4x8xf32> into tensor<31xf32>
  return
}

// -----
func.func @missing_output_shape(%any: tensor<?xf32>) {
  // expected-error @+1 {{can't tell the dynamic sizes of tensor<?x?xf32>, so they need an output_shape}}
  %r = tensor.expand_shape %any [[0, 1]] : tensor<?xf32> into tensor<?x?xf32>
  return
}

// -----
func.func @wrong_output_shape(%row: tensor<4xf32>) {
  // expected-error @+1 {{has an output_shape that disagrees with tensor<2x2xf32>}}
  %r = tensor.expand_shape %row [[0, 1]] output_shape [1, 4] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----
func.func @shape_length(%row: tensor<4xf32>, %shape: tensor<2xindex>) {
  // expected-error @+1 {{shape is tensor<2xindex>, but must hold 1 integers}}
  %r = tensor.reshape %row(%shape) : (tensor<4xf32>, tensor<2xindex>) -> tensor<4xf32>
  return
}

// -----
func.func @reshaped_count(%row: tensor<4xf32>, %shape: tensor<2xindex>) {
  // expected-error @+1 {{can't reshape tensor<4xf32> to tensor<2x3xf32>}}
  %r = tensor.reshape %row(%shape) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2x3xf32>
  return
}

// -----
func.func @offset_count(%row: tensor<4xf32>) {
  // expected-error @+1 {{has 2 offsets, but tensor<4xf32> has rank 1}}
  %r = tensor.extract_slice %row[0, 0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return
}

// -----
func.func @slice_element(%row: tensor<4xf32>) {
  // expected-error @+1 {{slices tensor<4xf32>, but the slice is tensor<2xi32>}}
  %r = tensor.extract_slice %row[0] [2] [1] : tensor<4xf32> to tensor<2xi32>
  return
}

// -----
func.func @slice_shape(%row: tensor<4xf32>) {
  // expected-error @+1 {{has the sizes [2], but the slice is tensor<3xf32>}}
  %r = tensor.extract_slice %row[0] [2] [1] : tensor<4xf32> to tensor<3xf32>
  return
}

// -----
func.func @negative_offset(%row: tensor<4xf32>) {
  // expected-error @+1 {{has a negative offset or size on axis 0}}
  %r = tensor.extract_slice %row[-1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return
}

// -----
func.func @slice_out_of_range(%pair: tensor<2xf32>, %row: tensor<4xf32>) {
  // expected-error @+1 {{spans positions 2 to 4 of axis 0, which is outside tensor<4xf32>}}
  %r = tensor.insert_slice %pair into %row[2] [2] [2] : tensor<2xf32> into tensor<4xf32>
  return
}

// -----
func.func @insertion_result(%pair: tensor<2xf32>, %row: tensor<4xf32>) {
  // expected-error @+1 {{result is tensor<?xf32>, but the destination is tensor<4xf32>}}
  %r = "tensor.insert_slice"(%pair, %row) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>,
      static_offsets = [0], static_sizes = [2], static_strides = [1]}> : (tensor<2xf32>, tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----
func.func @stray_parallel_insert(%pair: tensor<2xf32>, %row: tensor<4xf32>) {
  // expected-error @+1 {{must be directly inside 'scf.forall.in_parallel'}}
  tensor.parallel_insert_slice %pair into %row[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return
}

// -----
func.func @f(%x: tensor<4x5xf32>, %at: tensor<3x1xi32>) {
  // expected-error @+1 {{lists the axes [2], but needs some axes of tensor<4x5xf32>, in order}}
  %r = tensor.gather %x[%at] gather_dims([2]) : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x5xf32>
  return
}

// -----
func.func @f(%x: tensor<4x5xf32>, %at: tensor<3x1xi32>) {
  // expected-error @+1 {{but needs 2 coordinates on their last axis}}
  %r = tensor.gather %x[%at] gather_dims([0, 1]) : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3xf32>
  return
}

// -----
func.func @f(%x: tensor<4x5xf32>, %at: tensor<3x1xi32>) {
  // expected-error @+1 {{has the slices tensor<3x5xf32>, but the indices and tensor<4x5xf32> give tensor<3x4xf32>}}
  %r = tensor.gather %x[%at] gather_dims([1]) : (tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x5xf32>
  return
}

// -----
func.func @f(%rows: tensor<3x5xf32>, %x: tensor<4x5xf32>, %at: tensor<3x1xi32>) {
  // expected-error @+1 {{result is tensor<3x5xf32>, but the destination is tensor<4x5xf32>}}
  %r = tensor.scatter %rows into %x[%at] scatter_dims([0]) unique
      : (tensor<3x5xf32>, tensor<4x5xf32>, tensor<3x1xi32>) -> tensor<3x5xf32>
  return
}
