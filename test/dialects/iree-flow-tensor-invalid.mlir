// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @splat_element(%a: i32) {
  // expected-error @+1 {{needs one element type, but has i32 and tensor<4xf32>}}
  %r = flow.tensor.splat %a : tensor<4xf32>
  return
}

// -----
func.func @constant_shape() {
  // expected-error @+1 {{has a value of type tensor<2xi32>, but a result of type tensor<?x?xi32>}}
  %r = flow.tensor.dynamic_constant dense<1> : tensor<2xi32> -> tensor<?x?xi32>
  return
}

// -----
func.func @clone_result(%row: tensor<4xf32>) {
  // expected-error @+1 {{result is tensor<2xf32>, but the source is tensor<4xf32>}}
  %r = "flow.tensor.clone"(%row) : (tensor<4xf32>) -> tensor<2xf32>
  return
}

// -----
func.func @bit_count(%row: tensor<4xf32>) {
  // expected-error @+1 {{turns tensor<4xf32> into tensor<3xf32>, but they have 128 and 96 bits}}
  %r = flow.tensor.reshape %row : tensor<4xf32> -> tensor<3xf32>
  return
}

// -----
func.func @uneven_widths(%any: tensor<?xf32>, %n: index) {
  // expected-error @+1 {{needs one element width to be a multiple of the other, but has 24 and 32}}
  %r = flow.tensor.bitcast %any : tensor<?xf32>{%n} -> tensor<4xi24>
  return
}

// -----
func.func @bitcast_width(%row: tensor<4xf32>) {
  // expected-error @+1 {{needs one shape and element width, but casts tensor<4xf32> to tensor<4xi8>}}
  %r = tensor.bitcast %row : tensor<4xf32> to tensor<4xi8>
  return
}

// -----
func.func @update_result(%row: tensor<4xf32>, %i: index, %pair: tensor<2xf32>) {
  // expected-error @+1 {{result is tensor<2xf32>, but the source is tensor<4xf32>}}
  %r = "flow.tensor.update"(%row, %i, %pair) <{operandSegmentSizes = array<i32: 1, 0, 1, 1, 0>}>
      : (tensor<4xf32>, index, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
func.func @store_result(%x: f32, %row: tensor<4xf32>, %i: index) {
  // expected-error @+1 {{result is tensor<2xf32>, but the source is tensor<4xf32>}}
  %r = "flow.tensor.store"(%x, %row, %i) <{operandSegmentSizes = array<i32: 1, 1, 0, 1>}>
      : (f32, tensor<4xf32>, index) -> tensor<2xf32>
  return
}

// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{result is tensor<5xf32>, but the source is tensor<4xf32>}}
  %r = iree_encoding.set_encoding %x : tensor<4xf32> -> tensor<5xf32, #iree_encoding.identity>
  return
}

// -----
func.func @trace_sizes(%x: tensor<?xf32>) {
  // expected-error @+1 {{names 0 sizes, but its tensors have 1 dynamic ones}}
  flow.tensor.trace "x" = [%x : tensor<?xf32>]
  return
}
