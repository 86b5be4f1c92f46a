// RUN: tensorc-opt --split-input-file --flatten-executables %s | filecheck %s

hal.executable private @wrapper {
  hal.executable.variant public @first target(<"llvm-cpu", "embedded-elf-x86_64">) {
    hal.executable.export public @kernel ordinal(0) layout(#hal.pipeline.layout<bindings = []>) count(%device: !hal.device) -> (index, index, index) {
      %x, %y, %z = iree_tensor_ext.dispatch.workgroup_count_from_slice()
      hal.return %x, %y, %z : index, index, index
    }
    builtin.module {
      func.func private @kernel() attributes {first} { return }
      func.func private @helper() { return }
    }
  }
  hal.executable.variant public @second target(<"llvm-cpu", "embedded-elf-arm_64">) {
    builtin.module {
      func.func @kernel() attributes {second} { return }
    }
  }
}
// CHECK-LABEL: module {
//  CHECK-NEXT:   func.func @kernel() attributes {first}
//       CHECK:   func.func private @helper()
//       CHECK:   func.func private @kernel_0() attributes {second}
//   CHECK-NOT:   hal.

// -----
// The inner @value clashes with the outer one, so it and its use are renamed. The outer ones stay.
// not-runnable: it never returns.
func.func @value() -> i32 {
  %0 = func.call @value() : () -> i32
  return %0 : i32
}
module @inner {
  util.global private @value = 3 : i32
  func.func @read() -> i32 {
    %0 = util.global.load @value : i32
    return %0 : i32
  }
}
// CHECK-LABEL: func @value(
//  CHECK-NEXT:   call @value()
//   CHECK-NOT: module
//       CHECK: util.global private @value_0 = 3
//  CHECK-NEXT: func @read(
//  CHECK-NEXT:   util.global.load @value_0
