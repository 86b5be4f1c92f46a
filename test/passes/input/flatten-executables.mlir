// RUN: tensorc-opt --split-input-file --verify-diagnostics --flatten-executables %s | filecheck %s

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

// -----
!data = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xindex>>
// Each dispatch gets the body, with its branches and the count region. No copy of the function is left behind.
flow.executable private @numbering {
  flow.executable.export public @number workgroups(%n: index) -> (index, index, index) {
    %one = arith.constant 1 : index
    flow.return %n, %one, %one : index, index, index
  }
  builtin.module {
    func.func @number(%data: !data) {
      %id = flow.dispatch.workgroup.id[0] : index
      cf.br ^write
    ^write:
      %tile = tensor.from_elements %id : tensor<1xindex>
      iree_tensor_ext.dispatch.tensor.store %tile, %data, offsets = [%id], sizes = [1], strides = [1] : tensor<1xindex> -> !data
      return
    }
  }
}
func.func @dispatches_twice(%t: tensor<2xindex>) -> tensor<2xindex> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %first = flow.dispatch @numbering::@number[%c1](%t) : (tensor<2xindex>) -> %t
  %both = flow.dispatch @numbering::@number[%c2](%first) : (tensor<2xindex>) -> %first
  return %both : tensor<2xindex>
}
//   CHECK-NOT: @number_body
// CHECK-LABEL: func.func @number(
// CHECK-LABEL: func.func @dispatches_twice(
//       CHECK:   %[[FIRST:.+]] = flow.dispatch.workgroups[%c1]
//       CHECK:     cf.br
//       CHECK:     flow.return{{$}}
//  CHECK-NEXT:   } count(%[[N:.+]]: index)
//       CHECK:     flow.return %[[N]],
//       CHECK:   %[[BOTH:.+]] = flow.dispatch.workgroups[%c2](%[[FIRST]])
//       CHECK:   return %[[BOTH]]

// -----
flow.executable private @giving {
  flow.executable.export public @give
  builtin.module {
    func.func @give(%x: i32) -> i32 {
      return %x : i32
    }
  }
}
func.func @dispatch_of_a_function_with_results(%x: i32) {
  // expected-error @+1 {{which returns values}}
  flow.dispatch @giving::@give(%x) : (i32) -> ()
  return
}

// -----
// The export's counts replace the function's own hint. A function that nothing launches keeps its questions.
flow.executable private @wrapper {
  flow.executable.export public @declared
  flow.executable.export public @hinted workgroups() -> (index, index, index) {
    %one = arith.constant 1 : index
    %two = arith.constant 2 : index
    flow.return %two, %one, %one : index, index, index
  }
  builtin.module {
    func.func private @declared()
    func.func @hinted(%out: memref<2xindex>) {
      iree_codegen.workgroup_count_hint(7)
      %id = hal.interface.workgroup.id[0] : index
      memref.store %id, %out[%id] : memref<2xindex>
      return
    }
    func.func @not_launched() -> index {
      %size = hal.interface.workgroup.size[0] : index
      return %size : index
    }
  }
}
// CHECK-LABEL: func.func private @declared(
// CHECK-LABEL: func.func @hinted(
//  CHECK-SAME:     %[[OUT:.+]]: memref<2xindex>) {
//       CHECK:   iree_codegen.workgroup_count_hint(%c2, %c1, %c1)
//  CHECK-NEXT:   %[[WORKGROUP_ID_X:.+]] = hal.interface.workgroup.id[0] : index
//  CHECK-NEXT:   memref.store %[[WORKGROUP_ID_X]], %[[OUT]][%[[WORKGROUP_ID_X]]] : memref<2xindex>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
// CHECK-LABEL: func.func @not_launched(
//  CHECK-SAME:     ) -> index {
//  CHECK-NEXT:   %[[WORKGROUP_SIZE_X:.+]] = hal.interface.workgroup.size[0] : index
//  CHECK-NEXT:   return %[[WORKGROUP_SIZE_X]] : index
//  CHECK-NEXT: }

// -----
// Only a variant's duplicate becomes private. A wrapper's own name is free, and each clash gets a name of its own.
func.func @twin() attributes {outer} {
  return
}
module @free {
  func.func @twin() attributes {first} {
    return
  }
  func.func @free() {
    return
  }
}
module {
  func.func @twin() attributes {second} {
    return
  }
}
// CHECK-LABEL: func.func @twin(
//  CHECK-SAME:     ) attributes {outer} {
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
// CHECK-LABEL: func.func @twin_0(
//  CHECK-SAME:     ) attributes {first} {
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
// CHECK-LABEL: func.func @free(
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
// CHECK-LABEL: func.func @twin_1(
//  CHECK-SAME:     ) attributes {second} {
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// An attribute that only spells the name of a renamed symbol stays.
func.func private @message()
module {
  func.func private @message()
  func.func @asserts(%holds: i1) {
    cf.assert %holds, "message"
    return
  }
}
// CHECK-LABEL: func.func private @message(
// CHECK-LABEL: func.func private @message_0(
// CHECK-LABEL: func.func @asserts(
//  CHECK-SAME:     %[[HOLDS:.+]]: i1) {
//  CHECK-NEXT:   cf.assert %[[HOLDS]], "message"
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// A dispatch of a function follows it to its new name.
func.func private @kernel()
module {
  func.func private @kernel() {
    return
  }
  func.func @host() {
    flow.dispatch @kernel() : () -> ()
    return
  }
}
// CHECK-LABEL: func.func private @kernel(
// CHECK-LABEL: func.func private @kernel_0(
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
// CHECK-LABEL: func.func @host(
//  CHECK-NEXT:   flow.dispatch @kernel_0() : () -> ()
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The dispatched body calls the executable's own @factor, under its new name. The export gives no counts.
func.func private @factor() -> i32 {
  %factor = arith.constant 100 : i32
  return %factor : i32
}
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<i32>>
flow.executable private @scaling {
  flow.executable.export public @scale
  builtin.module {
    func.func private @factor() -> i32 {
      %factor = arith.constant 3 : i32
      return %factor : i32
    }
    func.func @scale(%out: !out) {
      %factor = func.call @factor() : () -> i32
      %t = tensor.from_elements %factor : tensor<i32>
      iree_tensor_ext.dispatch.tensor.store %t, %out, offsets = [], sizes = [], strides = [] : tensor<i32> -> !out
      return
    }
  }
}
func.func @scale_body() -> tensor<i32> {
  %r = flow.dispatch @scaling::@scale() : () -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func private @factor(
// CHECK-LABEL: func.func private @factor_0(
// CHECK-LABEL: func.func @scale(
//  CHECK-NEXT:   = call @factor_0() : () -> i32
// CHECK-LABEL: func.func @scale_body(
//  CHECK-NEXT:   = flow.dispatch.workgroups() : () -> tensor<i32> =
//       CHECK:     = func.call @factor_0() : () -> i32

// -----
// Initializers have no names that could clash.
module @one {
  util.initializer attributes {first} {
    util.return
  }
}
module @other {
  util.initializer attributes {second} {
    util.return
  }
}
//      CHECK: util.initializer attributes {first}
//      CHECK: util.initializer attributes {second}
