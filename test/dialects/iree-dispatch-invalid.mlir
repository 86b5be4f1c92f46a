// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

// expected-error @+1 {{expected 'readonly', 'writeonly' or 'readwrite', found 'tensor'}}
func.func private @f(!iree_tensor_ext.dispatch.tensor<tensor<4xf32>>)

// -----
func.func @negative_binding() {
  // expected-error @+1 {{has set 0 and binding -1, but neither may be negative}}
  %r = hal.interface.binding.subspan binding(-1) : memref<4xf32>
  return
}

// -----
func.func @unknown_flag() {
  // expected-error @+1 {{expected flags among ReadOnly, Indirect for 'descriptor_flags', found "Hidden"}}
  %r = hal.interface.binding.subspan binding(0) flags(Hidden) : memref<4xf32>
  return
}

// -----
func.func @binding_sizes() {
  // expected-error @+1 {{has 0 sizes, but memref<?xf32> has 1 dynamic ones}}
  %r = hal.interface.binding.subspan binding(0) : memref<?xf32>
  return
}

// -----
func.func @store_to_input(%row: tensor<4xf32>, %input: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>, %n: index) {
  // expected-error @+1 {{can't write to !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>}}
  iree_tensor_ext.dispatch.tensor.store %row, %input, offsets = [0, 0], sizes = [1, 4], strides = [1, 1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x8xf32>>{%n}
  return
}

// -----
func.func @buffer_shape(%pair: tensor<2xf32>, %buffer: memref<4xf32>) {
  // expected-error @+1 {{needs one shape and element type, but has tensor<2xf32> and memref<4xf32>}}
  iree_codegen.store_to_buffer %pair, %buffer : tensor<2xf32> into memref<4xf32>
  return
}

// -----
func.func @unknown_callee() {
  // expected-error @+1 {{calls @nowhere, which is not a function of this module}}
  flow.dispatch @nowhere() : () -> ()
  return
}

// -----
func.func @tie_to_outsider(%row: tensor<4xf32>, %pair: tensor<2xf32>) {
  // expected-error @+1 {{a result can be tied only to one of the arguments}}
  %r = flow.dispatch @kernel(%row) : (tensor<4xf32>) -> %pair
  return
}

// -----
func.func @missing_sizes(%any: tensor<?xf32>) {
  // expected-error @+1 {{lists 0 sizes for tensors with 1 dynamic ones}}
  flow.dispatch @kernel(%any) : (tensor<?xf32>) -> ()
  return
}

// -----
func.func @tied_twice(%row: tensor<4xf32>) {
  // expected-error @+1 {{for each result no argument or one of its own}}
  %r:2 = flow.dispatch @kernel(%row) : (tensor<4xf32>) -> (%row, %row)
  return
}

// -----
func.func @tie_out_of_range() {
  // expected-error @+1 {{ties result #0 to something that is not an argument of type tensor<4xf32>}}
  %r = flow.dispatch @kernel() {tied_operands = [3 : index]} : () -> tensor<4xf32>
  return
}

// -----
func.func @callee_type() {
  // expected-error @+1 {{needs @callee_type to have the type (!iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>) -> (), not () -> ()}}
  %r = flow.dispatch @callee_type() : () -> tensor<4xf32>
  return
}

// -----
func.func @region_without_sizes(%t: tensor<?xf32>) {
  // expected-error @+1 {{lists 0 sizes for results with 1 dynamic ones}}
  %result = flow.dispatch.region -> (tensor<?xf32>) {
    flow.return %t : tensor<?xf32>
  }
  return
}

// -----
func.func @region_returns_another_type(%t: tensor<2xf32>) {
  // expected-error @+1 {{needs a body that takes no arguments and returns (tensor<4xf32>)}}
  %result = flow.dispatch.region -> (tensor<4xf32>) {
    flow.return %t : tensor<2xf32>
  }
  return
}

// -----
// -----// IR Dump After CSE (cse) //----- //
// The callee of a dumped function is declared from the call, which is not yet verified then.
func.func @dumped_without_ties() {
  // expected-error @+1 {{for each result no argument or one of its own}}
  %0 = "flow.dispatch"() <{entry_points = [@callee], operandSegmentSizes = array<i32: 0, 0, 0, 0>, tied_operands = [-1 : index, -1 : index]}>
      : () -> tensor<4xf32>
  return
}
