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

// -----
// What the export says about the grid stays with the function.
hal.executable.source private @wrapper {
  hal.executable.export public @tiles ordinal(0) layout(#hal.pipeline.layout<bindings = []>) count(%device: !hal.device, %n: index) -> (index, index, index) {
    %one = arith.constant 1 : index
    %x = affine.apply affine_map<()[n] -> (n floordiv 4)>()[%n]
    hal.return %x, %one, %one : index, index, index
  } attributes {workgroup_size = [4 : index, 1 : index, 1 : index]}
  builtin.module {
    func.func @tiles(%out: memref<?xindex>, %given: index) {
      %n = iree_tensor_ext.dispatch.workload.ordinal %given, 0 : index
      %id = hal.interface.workgroup.id[0] : index
      %size = hal.interface.workgroup.size[0] : index
      memref.store %size, %out[%id] : memref<?xindex>
      return
    }
  }
}
// CHECK-LABEL: func @tiles(
//  CHECK-SAME:     %[[N:[^ ]+]]: index)
//   CHECK-DAG:   %[[ONE:.+]] = arith.constant 1
//   CHECK-DAG:   %[[X:.+]] = affine.apply #{{.+}}[%[[N]]]
//       CHECK:   iree_codegen.workgroup_count_hint(%[[X]], %[[ONE]], %[[ONE]])
//       CHECK:   %[[SIZE:.+]] = arith.constant 4
//  CHECK-NEXT:   memref.store %[[SIZE]]
