// RUN: tensorc-opt --split-input-file --verify-diagnostics --lower-packed-bindings --mlir-print-local-scope %s | filecheck %s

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

// -----
// An unpacked copy wouldn't see the bytes that the other subspan writes, so the two must not overlap.
func.func @shares_with_a_written_subspan(%x: i8) -> i4 {
  %c0 = arith.constant 0 : index
  %start = util.unfoldable_constant 4 : index
  %bytes = hal.interface.binding.subspan binding(0) offset(%start) : memref<2xi8, strided<[1], offset: ?>>
  %halves = hal.interface.binding.subspan binding(0) flags(ReadOnly) : memref<5xi4>
  memref.store %x, %bytes[%c0] : memref<2xi8, strided<[1], offset: ?>>
  %r = memref.load %halves[%c0] : memref<5xi4>
  return %r : i4
}
// CHECK-LABEL: func.func @shares_with_a_written_subspan(
//       CHECK:   %[[UNFOLDABLE_CONSTANT:.+]] = util.unfoldable_constant 4 : index
//  CHECK-NEXT:   = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0) offset(%[[UNFOLDABLE_CONSTANT]]) :
//  CHECK-NEXT:   = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0) flags(ReadOnly) :
//       CHECK:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%[[UNFOLDABLE_CONSTANT]]]
//       CHECK:   %[[CMPI:.+]] = arith.cmpi sle, %c3, %[[UNFOLDABLE_CONSTANT]] : index
//       CHECK:   %[[CMPI_1:.+]] = arith.cmpi sle, %[[APPLY]], %c0{{(_[0-9]+)?}} : index
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[CMPI]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   cf.assert %[[ORI]],
//  CHECK-SAME:       "'hal.interface.binding.subspan' op overlaps another subspan, though one is packed and one is written"

// -----
// The same with the packed one first and at an offset. The check follows the later subspan, which needs its own offset.
func.func @packed_subspan_comes_first(%x: i8) -> i4 {
  %c0 = arith.constant 0 : index
  %start = util.unfoldable_constant 4 : index
  %halves = hal.interface.binding.subspan binding(0) offset(%start) flags(ReadOnly) : memref<5xi4, strided<[1], offset: ?>>
  %size = util.unfoldable_constant 2 : index
  %bytes = hal.interface.binding.subspan binding(0) : memref<?xi8>{%size}
  memref.store %x, %bytes[%c0] : memref<?xi8>
  %r = memref.load %halves[%c0] : memref<5xi4, strided<[1], offset: ?>>
  return %r : i4
}
// CHECK-LABEL: func.func @packed_subspan_comes_first(
//       CHECK:   %[[UNFOLDABLE_CONSTANT:.+]] = util.unfoldable_constant 4 : index
//  CHECK-NEXT:   = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0) offset(%[[UNFOLDABLE_CONSTANT]]) flags(ReadOnly) :
//       CHECK:   = memref.cast %{{.+}} : memref<5xi4> to memref<5xi4, strided<[1], offset: ?>>
//  CHECK-NEXT:   %[[UNFOLDABLE_CONSTANT_1:.+]] = util.unfoldable_constant 2 : index
//  CHECK-NEXT:   = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0)
//  CHECK-SAME:       : memref<?xi8>{%[[UNFOLDABLE_CONSTANT_1]]}
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%[[UNFOLDABLE_CONSTANT]]]
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi sle, %[[UNFOLDABLE_CONSTANT_1]], %[[UNFOLDABLE_CONSTANT]] : index
//       CHECK:   %[[CMPI_1:.+]] = arith.cmpi sle, %[[APPLY]], %c0{{(_[0-9]+)?}} : index
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[CMPI]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   cf.assert %[[ORI]],
//  CHECK-SAME:       "'hal.interface.binding.subspan' op overlaps another subspan, though one is packed and one is written"

// -----
// Two that are only read may overlap. Other bindings need no check, and an unused subspan stays.
func.func @overlaps_that_do_no_harm(%c: i1, %x: i4, %y: i8) -> (i4, i8) {
  %halves = hal.interface.binding.subspan binding(0) flags(ReadOnly) : memref<i4>
  %bytes = hal.interface.binding.subspan binding(0) flags(ReadOnly) : memref<i8>
  %unused = hal.interface.binding.subspan binding(0) flags(ReadOnly) : memref<2xi4>
  %other = hal.interface.binding.subspan binding(1) : memref<i4>
  memref.store %x, %other[] : memref<i4>
  scf.if %c {
    %unrelated = hal.interface.binding.subspan binding(2) : memref<i8>
    memref.store %y, %unrelated[] : memref<i8>
  }
  %half = memref.load %halves[] : memref<i4>
  %byte = memref.load %bytes[] : memref<i8>
  return %half, %byte : i4, i8
}
// CHECK-LABEL: func.func @overlaps_that_do_no_harm(
//   CHECK-NOT:   cf.assert
//       CHECK:   subspan {{.+}} : memref<2xi4>
//   CHECK-NOT:   cf.assert
//       CHECK:   scf.if
//  CHECK-NEXT:     subspan {{.*}}binding(2)

// -----
// The two views of bytes see each other's writes. Each is apart from the packed one, which folds to true.
func.func @plain_subspans_may_overlap(%x: i8) -> (i4, i8) {
  %c4 = arith.constant 4 : index
  %halves = hal.interface.binding.subspan binding(0) offset(%c4) flags(ReadOnly) : memref<i4>
  %written = hal.interface.binding.subspan binding(0) : memref<i8>
  %read = hal.interface.binding.subspan binding(0) : memref<i8>
  memref.store %x, %written[] : memref<i8>
  %half = memref.load %halves[] : memref<i4>
  %byte = memref.load %read[] : memref<i8>
  return %half, %byte : i4, i8
}
// CHECK-LABEL: func.func @plain_subspans_may_overlap(
//   CHECK-NOT:   cf.assert
//       CHECK:   return

// -----
// The offset moves out of the branch with its subspan. The buffer is in the same memory space.
func.func @offset_moves_too(%c: i1, %x: i4) {
  scf.if %c {
    %offset = arith.constant 8 : index
    %m = hal.interface.binding.subspan binding(0) offset(%offset) : memref<i4, 1>
    memref.store %x, %m[] : memref<i4, 1>
  }
  return
}
// CHECK-LABEL: func.func @offset_moves_too(
//  CHECK-SAME:     %[[C:.+]]: i1, %[[X:.+]]: i4) {
//       CHECK:   = hal.interface.binding.subspan layout(<bindings = [#hal.pipeline.binding<storage_buffer>]>) binding(0) offset(%c8) :
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<i4, 1>
//  CHECK-NEXT:   iree_codegen.store_to_buffer %{{.+}}, %[[ALLOC]] : tensor<i4> into memref<i4, 1>
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     memref.store %[[X]], %[[ALLOC]][] : memref<i4, 1>
//       CHECK:   = iree_codegen.load_from_buffer %[[ALLOC]] : memref<i4, 1> -> tensor<i4>

// -----
func.func @offset_from_memory(%c: i1, %offsets: memref<index>, %x: i4) {
  scf.if %c {
    %offset = memref.load %offsets[] : memref<index>
    // expected-error @+1 {{its offset and sizes must be known at the start}}
    %m = hal.interface.binding.subspan binding(0) offset(%offset) : memref<i4>
    memref.store %x, %m[] : memref<i4>
  }
  return
}

// -----
func.func @offset_from_a_region(%c: i1, %a: index, %b: index, %x: i4) {
  scf.if %c {
    %offset = scf.if %c -> index {
      scf.yield %a : index
    } else {
      scf.yield %b : index
    }
    // expected-error @+1 {{its offset and sizes must be known at the start}}
    %m = hal.interface.binding.subspan binding(0) offset(%offset) : memref<i4>
    memref.store %x, %m[] : memref<i4>
  }
  return
}

// -----
func.func @gaps_between_rows(%i: index, %x: i4) {
  // expected-error @+1 {{has packed elements with the layout strided<[4, 1]>, so it can be interpreted but not compiled}}
  %m = hal.interface.binding.subspan binding(0) : memref<2x2xi4, strided<[4, 1]>>
  memref.store %x, %m[%i, %i] : memref<2x2xi4, strided<[4, 1]>>
  return
}

// -----
func.func @static_offset(%i: index, %x: i4) {
  // expected-error @+1 {{has packed elements with the layout strided<[1], offset: 2>}}
  %m = hal.interface.binding.subspan binding(0) : memref<2xi4, strided<[1], offset: 2>>
  memref.store %x, %m[%i] : memref<2xi4, strided<[1], offset: 2>>
  return
}
