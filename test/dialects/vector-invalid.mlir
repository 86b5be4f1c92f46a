// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @integer_fma(%lanes: vector<4xi32>) {
  // expected-error @+1 {{has the type vector<4xi32>, but takes a vector of floats}}
  %r = vector.fma %lanes, %lanes, %lanes : vector<4xi32>
  return
}

// -----
func.func @combining_kind(%v: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{can't combine f32 with <xor>}}
  %r = vector.multi_reduction <xor>, %v, %x [0] : vector<4xf32> to f32
  return
}

// -----
func.func @reduced_axes(%v: vector<4xf32>, %x: f32) {
  // expected-error @+1 {{reduces the axes [1], which are not different axes of vector<4xf32>}}
  %r = vector.multi_reduction <add>, %v, %x [1] : vector<4xf32> to f32
  return
}

// -----
func.func @accumulator_type(%tile: vector<2x4xf32>, %x: f32) {
  // expected-error @+1 {{needs an accumulator and a result of type vector<4xf32>}}
  %r = vector.multi_reduction <add>, %tile, %x [0] : vector<2x4xf32> to f32
  return
}

// -----
func.func @transferred_element(%row: tensor<4xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{can't transfer between tensor<4xf32> and vector<4xi32>}}
  %r = vector.transfer_read %row[%i], %x : tensor<4xf32>, vector<4xi32>
  return
}

// -----
func.func @broadcasting_write(%v: vector<4xf32>, %buffer: memref<4xf32>, %i: index) {
  // expected-error @+1 {{needs a different axis of memref<4xf32> for each axis of vector<4xf32>}}
  vector.transfer_write %v, %buffer[%i] {permutation_map = affine_map<(d0) -> (0)>} : vector<4xf32>, memref<4xf32>
  return
}

// -----
func.func @in_bounds_count(%row: tensor<4xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{has 2 in_bounds flags, but vector<4xf32> has rank 1}}
  %r = vector.transfer_read %row[%i], %x {in_bounds = [true, true]} : tensor<4xf32>, vector<4xf32>
  return
}

// -----
func.func @mask_shape(%row: tensor<4xf32>, %i: index, %x: f32, %mask: vector<4xi1>) {
  // expected-error @+1 {{mask is vector<4xi1>, but must be vector<2xi1>}}
  %r = vector.transfer_read %row[%i], %x, %mask : tensor<4xf32>, vector<2xf32>
  return
}

// -----
func.func @padding_type(%row: tensor<4xf32>, %i: index, %a: i32) {
  // expected-error @+1 {{padding is i32, but the elements are f32}}
  %r = vector.transfer_read %row[%i], %a : tensor<4xf32>, vector<4xf32>
  return
}

// -----
func.func @write_without_result(%v: vector<4xf32>, %row: tensor<4xf32>, %i: index) {
  // expected-error @+1 {{needs a result of the base's type for a tensor}}
  "vector.transfer_write"(%v, %row, %i) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>,
      permutation_map = affine_map<(d0) -> (d0)>}> : (vector<4xf32>, tensor<4xf32>, index) -> ()
  return
}

// -----
func.func @float_offsets(%row: tensor<4xf32>, %i: index, %v: vector<4xf32>, %mask: vector<4xi1>) {
  // expected-error @+1 {{needs integer offsets and a mask of their shape, but has vector<4xf32> and vector<4xi1>}}
  %r = vector.gather %row[%i] [%v], %mask, %v : tensor<4xf32>, vector<4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----
func.func @gathered_type(%ints: tensor<4xi32>, %i: index, %lanes: vector<4xi32>, %mask: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @+1 {{needs a pass-through and a result of type vector<4xi32>}}
  %r = vector.gather %ints[%i] [%lanes], %mask, %v : tensor<4xi32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----
func.func @mask_sizes(%n: index) {
  // expected-error @+1 {{needs a result of i1 with one size for each axis, but has 1 for vector<2x4xi1>}}
  %r = vector.create_mask %n : vector<2x4xi1>
  return
}

// -----
func.func @broadcast_shape(%v: vector<4xf32>) {
  // expected-error @+1 {{can't broadcast vector<4xf32> to vector<4x2xf32>}}
  %r = vector.broadcast %v : vector<4xf32> to vector<4x2xf32>
  return
}

// -----
func.func @step_type() {
  // expected-error @+1 {{result is vector<4xf32>, but must be a row of indices}}
  %r = vector.step : vector<4xf32>
  return
}

// -----
func.func @lane_count(%v: vector<4xf32>) {
  // expected-error @+1 {{can't reshape vector<4xf32> to vector<2x3xf32>}}
  %r = vector.shape_cast %v : vector<4xf32> to vector<2x3xf32>
  return
}

// -----
func.func @permutation(%tile: vector<2x4xf32>) {
  // expected-error @+1 {{has [0, 0], which is not a permutation of the axes of vector<2x4xf32>}}
  %r = vector.transpose %tile, [0, 0] : vector<2x4xf32> to vector<2x2xf32>
  return
}

// -----
func.func @transposed_shape(%tile: vector<2x4xf32>) {
  // expected-error @+1 {{result is vector<2x4xf32>, but the permutation gives vector<4x2xf32>}}
  %r = vector.transpose %tile, [1, 0] : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----
func.func @position(%v: vector<4xf32>) {
  // expected-error @+1 {{has a position that is outside vector<4xf32>}}
  %r = vector.extract %v[4] : f32 from vector<4xf32>
  return
}

// -----
func.func @part_type(%x: f32, %tile: vector<2x4xf32>) {
  // expected-error @+1 {{has the type f32 at that position, but vector<2x4xf32> holds vector<4xf32>}}
  %r = vector.insert %x, %tile [0] : f32 into vector<2x4xf32>
  return
}

// -----
func.func @insertion_result(%x: f32, %v: vector<4xf32>) {
  // expected-error @+1 {{result is vector<2xf32>, but the destination is vector<4xf32>}}
  %r = "vector.insert"(%x, %v) <{static_position = array<i64: 0>}> : (f32, vector<4xf32>) -> vector<2xf32>
  return
}
