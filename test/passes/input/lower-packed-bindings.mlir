// RUN: tensorc-opt --split-input-file --verify-diagnostics --lower-packed-bindings %s | filecheck %s

// Five halves take three bytes, which are unpacked ahead of the loop and packed after it.
// CHECK-LABEL: func @once_around_the_loop(
//       CHECK:   %[[BYTES:.+]] = hal.interface.binding.subspan {{.+}}<readwrite:tensor<3xi8>>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.load %[[BYTES]]
//       CHECK:   %[[BUFFER:.+]] = memref.alloc() : memref<5xi4>
//       CHECK:   scf.for
//  CHECK-NEXT:     memref.store %{{.+}}, %[[BUFFER]]
//       CHECK:   iree_codegen.load_from_buffer %[[BUFFER]]
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %{{.+}}, %[[BYTES]]
func.func @once_around_the_loop(%x: i4, %n: index) {
  scf.for %i = %n to %n step %n {
    %m = hal.interface.binding.subspan binding(0) : memref<5xi4>
    memref.store %x, %m[%i] : memref<5xi4>
  }
  return
}

// -----
// IREE gives a byte to an i1 with no encoding, and to a width that doesn't divide 8.
// CHECK-LABEL: func @not_packed(
//  CHECK-NEXT:   %[[BOOLS:.+]] = hal.interface.binding.subspan {{.+}} : memref<i1>
//  CHECK-NEXT:   %[[THREES:.+]] = hal.interface.binding.subspan {{.+}} : memref<i3>
//  CHECK-NEXT:   memref.store %{{.+}}, %[[BOOLS]]
//  CHECK-NEXT:   memref.store %{{.+}}, %[[THREES]]
func.func @not_packed(%x: i1, %y: i3) {
  %bools = hal.interface.binding.subspan binding(0) : memref<i1>
  %threes = hal.interface.binding.subspan binding(1) : memref<i3>
  memref.store %x, %bools[] : memref<i1>
  memref.store %y, %threes[] : memref<i3>
  return
}

// -----
func.func @offset_from_a_loop(%x: i4, %n: index) {
  scf.for %i = %n to %n step %n {
    // expected-error @+1 {{its offset and sizes must be known at the start}}
    %m = hal.interface.binding.subspan binding(0) offset(%i) : memref<i4>
    memref.store %x, %m[] : memref<i4>
  }
  return
}
