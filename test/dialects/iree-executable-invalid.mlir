// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

// expected-error @+1 {{needs 'ordinal' to be an integer}}
hal.executable.export @main attributes {ordinal = "first"}

// -----
func.func @f(%t: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>) {
  // expected-error @+1 {{has 0 sizes}}
  %0 = flow.dispatch.tie_shape %t : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>
  return
}

// -----
func.func @f(%b: !stream.binding, %n: index) {
  // expected-error @+1 {{has 0 sizes}}
  %0 = stream.binding.subspan %b[%n] : !stream.binding -> !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>
  return
}

// -----
// expected-error @+1 {{has the visibility 'hidden', but takes one of}}
hal.executable.export @main attributes {sym_visibility = "hidden"}
