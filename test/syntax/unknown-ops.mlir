// RUN: tensorc-opt %s --split-input-file --verify-diagnostics -o /dev/null

// expected-error @+1 {{--allow-unregistered-dialect carries an unknown op in the generic form}}
"mine.marker"() : () -> ()

// -----
// expected-error @+1 {{tensorc reads a model up to `--compile-to=dispatch-creation`}}
vm.module public @module {}

// -----
func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{a dispatch of an executable's export is not supported}}
  %y = flow.dispatch @executable::@export(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return
}
