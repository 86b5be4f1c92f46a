// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @slice_type(%row: vector<4xf32>) {
  // expected-error @+1 {{gives vector<3xf32>, but must give vector<2xf32>}}
  %r = vector.extract_strided_slice %row offsets = [0], sizes = [2], strides = [1] : vector<4xf32> to vector<3xf32>
  return
}

// -----
func.func @slice_stride(%row: vector<4xf32>) {
  // expected-error @+1 {{has the strides [2], but needs [1]}}
  %r = vector.extract_strided_slice %row offsets = [0], sizes = [2], strides = [2] : vector<4xf32> to vector<2xf32>
  return
}

// -----
func.func @slice_range(%row: vector<4xf32>, %odd: vector<3xf32>) {
  // expected-error @+1 {{has the sizes [3] at [2], which is not a part of vector<4xf32>}}
  %r = vector.insert_strided_slice %odd, %row offsets = [2], strides = [1] : vector<3xf32> into vector<4xf32>
  return
}

// -----
func.func @slice_elements(%row: vector<4xf32>, %ints: vector<4xi32>) {
  // expected-error @+1 {{whose elements differ}}
  %r = vector.insert_strided_slice %ints, %row offsets = [0], strides = [1] : vector<4xi32> into vector<4xf32>
  return
}

// -----
func.func @shuffle_types(%row: vector<4xf32>, %ints: vector<4xi32>) {
  // expected-error @+1 {{they may differ only in their first size}}
  %r = vector.shuffle %row, %ints [0] : vector<4xf32>, vector<4xi32>
  return
}

// -----
func.func @shuffle_range(%row: vector<4xf32>, %odd: vector<3xf32>) {
  // expected-error @+1 {{needs positions below 7, or -1}}
  %r = vector.shuffle %row, %odd [7] : vector<4xf32>, vector<3xf32>
  return
}

// -----
func.func @interleave_types(%row: vector<4xf32>, %odd: vector<3xf32>) {
  // expected-error @+1 {{needs operands of one type}}
  %r = vector.interleave %row, %odd : vector<4xf32> -> vector<8xf32>
  return
}

// -----
func.func @odd_deinterleave(%odd: vector<3xf32>) {
  // expected-error @+1 {{needs an even last size}}
  %r:2 = vector.deinterleave %odd : vector<3xf32> -> vector<1xf32>
  return
}

// -----
func.func @element_count(%x: f32) {
  // expected-error @+1 {{has the elements (f32), but vector<2xf32> needs 2 of f32}}
  %r = vector.from_elements %x : vector<2xf32>
  return
}

// -----
func.func @bitcast_length(%row: vector<4xf32>) {
  // expected-error @+1 {{must keep the leading sizes and the bits in a row}}
  %r = vector.bitcast %row : vector<4xf32> to vector<4xi16>
  return
}
