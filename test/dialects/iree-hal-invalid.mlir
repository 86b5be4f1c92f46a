// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @encoding(%view: !hal.buffer_view) {
  // expected-error @+1 {{presents tensor<4xi8> as tensor<4xi32>, but the two must have one shape and element size}}
  %r = hal.tensor.import %view : !hal.buffer_view -> tensor<4xi32> as tensor<4xi8>
  return
}

// -----
func.func @import_from_fence(%fence: !hal.fence) {
  // expected-error @+1 {{imports from !hal.fence, but only a whole !hal.buffer_view is supported}}
  %r = hal.tensor.import %fence : !hal.fence -> tensor<4xi8>
  return
}

// -----
func.func @alias_result(%row: tensor<4xf32>, %view: !hal.buffer_view) {
  // expected-error @+1 {{result is tensor<2xf32>, but the source is tensor<4xf32>}}
  %r = "hal.tensor.alias"(%row, %view) <{operandSegmentSizes = array<i32: 1, 0, 1, 0>}>
      : (tensor<4xf32>, !hal.buffer_view) -> tensor<2xf32>
  return
}

// -----
func.func @barrier_results(%row: tensor<4xf32>, %fence: !hal.fence) {
  // expected-error @+1 {{needs a result of the same type for each source}}
  "hal.tensor.barrier"(%row, %fence) : (tensor<4xf32>, !hal.fence) -> ()
  return
}

// -----
// expected-error @+1 {{needs 'target' to be a #hal.executable.target}}
hal.executable.variant @variant attributes {target = 1} {
}
