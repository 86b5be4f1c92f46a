// RUN: tensorc-opt %s --split-input-file --drop-schedule | filecheck %s

// CHECK-LABEL: @beside_a_script
// CHECK: return
// CHECK-NOT: transform
func.func @beside_a_script(%x: f32) -> f32 {
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.yield
  }
}

// -----

// A module that holds more than a script stays.
// CHECK-LABEL: module @mixed
// CHECK-NEXT: func.func private @kept
// CHECK-NEXT: }
module {
  module @mixed attributes {transform.with_named_sequence} {
    func.func private @kept()
    transform.named_sequence @s() {
      transform.yield
    }
  }
}

// -----
// Only a module that a script has left empty goes: not one that was empty before, nor an executable.
module {
  module @was_empty {
  }
  flow.executable private @holder {
    builtin.module attributes {transform.with_named_sequence} {
      transform.named_sequence @script() {
        transform.yield
      }
    }
  }
}
// CHECK-LABEL: module @was_empty
//       CHECK: flow.executable private @holder {
//  CHECK-NEXT: }
