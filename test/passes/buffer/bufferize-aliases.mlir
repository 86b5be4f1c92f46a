// RUN: tensorc-opt --split-input-file --bufferize %s | filecheck %s
// Which memory may be the same, and which ops change it. A load is copied only if it may change while it is needed.

func.func @dispatch_arguments_are_apart(%in: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>, %out: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>, %m: memref<2xf32>) {
  %t = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>> -> tensor<2xf32>
  %u = iree_codegen.load_from_buffer %m : memref<2xf32> -> tensor<2xf32>
  iree_tensor_ext.dispatch.tensor.store %u, %out, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
  iree_codegen.store_to_buffer %t, %m : tensor<2xf32> into memref<2xf32>
  return
}
// CHECK-LABEL: func @dispatch_arguments_are_apart(
//  CHECK-SAME:     %[[IN:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]: {{[^%]+}}%[[M:[a-z0-9_]+]]:
//  CHECK-NEXT:   memref.copy %[[M]], %[[OUT]] :
//  CHECK-NEXT:   memref.copy %[[IN]], %[[M]] :
//  CHECK-NEXT:   return

// -----
func.func @allocation_changes(%x: f32, %y: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %own = memref.alloc() : memref<2xf32>
  linalg.fill ins(%x : f32) outs(%own : memref<2xf32>)
  // expected-decline {{the memory changes while the tensor is needed}}
  %t = iree_codegen.load_from_buffer %own : memref<2xf32> -> tensor<2xf32>
  memref.store %y, %own[%c0] : memref<2xf32>
  %old = tensor.extract %t[%c0] : tensor<2xf32>
  return %old : f32
}
// CHECK-LABEL: func @allocation_changes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[ALLOC2]] :
//  CHECK-NEXT:   memref.store %[[Y]], %[[ALLOC]][%c0]
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC2]][%c0]
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<2xf32>
//  CHECK-NEXT:   return %[[LOAD]] :

// -----
func.func @allocation_is_freed(%x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %own = memref.alloc() : memref<2xf32>
  linalg.fill ins(%x : f32) outs(%own : memref<2xf32>)
  // expected-decline {{the memory changes while the tensor is needed}}
  %t = iree_codegen.load_from_buffer %own : memref<2xf32> -> tensor<2xf32>
  memref.dealloc %own : memref<2xf32>
  %old = tensor.extract %t[%c0] : tensor<2xf32>
  return %old : f32
}
// CHECK-LABEL: func @allocation_is_freed(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[ALLOC2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2xf32>
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC2]][%c0]
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<2xf32>
//  CHECK-NEXT:   return %[[LOAD]] :

// -----
func.func @memory_is_only_read(%m: memref<2xf32>) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %own = memref.alloc() : memref<2xf32>
  %t = iree_codegen.load_from_buffer %m : memref<2xf32> -> tensor<2xf32>
  linalg.negf ins(%m : memref<2xf32>) outs(%own : memref<2xf32>)
  memref.copy %m, %own : memref<2xf32> to memref<2xf32>
  %element = memref.load %m[%c0] : memref<2xf32>
  %old = tensor.extract %t[%c0] : tensor<2xf32>
  return %element, %old : f32, f32
}
// CHECK-LABEL: func @memory_is_only_read(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[M]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   memref.copy %[[M]], %[[ALLOC]] :
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[M]][%c0]
//  CHECK-NEXT:   %[[LOAD2:.+]] = memref.load %[[M]][%c0]
//  CHECK-NEXT:   return %[[LOAD]], %[[LOAD2]] :

// -----
func.func @memory_is_copied_to(%m: memref<2xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %own = memref.alloc() : memref<2xf32>
  linalg.fill ins(%x : f32) outs(%own : memref<2xf32>)
  // expected-decline {{the memory changes while the tensor is needed}}
  %t = iree_codegen.load_from_buffer %m : memref<2xf32> -> tensor<2xf32>
  memref.copy %own, %m : memref<2xf32> to memref<2xf32>
  %old = tensor.extract %t[%c0] : tensor<2xf32>
  return %old : f32
}
// CHECK-LABEL: func @memory_is_copied_to(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[M]], %[[ALLOC2]] :
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[M]] :
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC2]][%c0]
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<2xf32>
//  CHECK-NEXT:   return %[[LOAD]] :

// -----
// Element (0, 1) of the view is element (1, 0) of the buffer.
func.func @written_through_a_transpose(%m: memref<2x2xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-decline {{the memory changes while the tensor is needed}}
  %t = iree_codegen.load_from_buffer %m : memref<2x2xf32> -> tensor<2x2xf32>
  %view = memref.transpose %m (i, j) -> (j, i) : memref<2x2xf32> to memref<2x2xf32, strided<[1, 2]>>
  %top = memref.subview %view[0, 0] [1, 2] [1, 1] : memref<2x2xf32, strided<[1, 2]>> to memref<1x2xf32, strided<[1, 2]>>
  memref.store %x, %top[%c0, %c1] : memref<1x2xf32, strided<[1, 2]>>
  %old = tensor.extract %t[%c1, %c0] : tensor<2x2xf32>
  return %old : f32
}
// CHECK-LABEL: func @written_through_a_transpose(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2x2xf32>
//  CHECK-NEXT:   memref.copy %[[M]], %[[ALLOC]] :
//  CHECK-NEXT:   %[[TRANSPOSE:.+]] = memref.transpose %[[M]] (d0, d1) -> (d1, d0)
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[TRANSPOSE]][0, 0] [1, 2] [1, 1]
//  CHECK-NEXT:   memref.store %[[X]], %[[SUBVIEW]][%c0, %c1]
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC]][%c1, %c0]
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2x2xf32>
//  CHECK-NEXT:   return %[[LOAD]] :

// -----
func.func @written_through_a_loops_argument(%x: f32, %y: f32, %out: memref<1xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %own = memref.alloc() : memref<2xf32>
  linalg.fill ins(%x : f32) outs(%own : memref<2xf32>)
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%alias = %own) -> (memref<2xf32>) {
    // expected-decline {{the memory changes while the tensor is needed}}
    %t = iree_codegen.load_from_buffer %own : memref<2xf32> -> tensor<2xf32>
    memref.store %y, %alias[%c0] : memref<2xf32>
    %old = tensor.extract %t[%c0] : tensor<2xf32>
    memref.store %old, %out[%c0] : memref<1xf32>
    scf.yield %alias : memref<2xf32>
  }
  return
}
// CHECK-LABEL: func @written_through_a_loops_argument(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c1 step %c1 iter_args(%[[ARG:[a-z0-9_]+]] = %[[ALLOC]])
//  CHECK-NEXT:     %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[ALLOC]], %[[ALLOC2]] :
//  CHECK-NEXT:     memref.store %[[Y]], %[[ARG]][%c0]
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[ALLOC2]][%c0]
//  CHECK-NEXT:     memref.dealloc %[[ALLOC2]] : memref<2xf32>
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[OUT]][%c0]
//  CHECK-NEXT:     scf.yield %[[ARG]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The arguments may overlap at any offset, so replacing element 0 of one doesn't hide a change to element 0 of the other.
func.func @insert_hides_nothing_of_an_alias(%m: memref<2xf32>, %other: memref<1xf32>, %x: f32, %y: f32) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  // expected-decline {{the memory changes while the tensor is needed}}
  %t = iree_codegen.load_from_buffer %m : memref<2xf32> -> tensor<2xf32>
  memref.store %x, %other[%c0] : memref<1xf32>
  %new = tensor.insert %y into %t[%c0] : tensor<2xf32>
  return %new : tensor<2xf32>
}
// CHECK-LABEL: func @insert_hides_nothing_of_an_alias(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: {{[^%]+}}%[[OTHER:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[M]], %[[ALLOC]] :
//  CHECK-NEXT:   memref.store %[[X]], %[[OTHER]][%c0]
//  CHECK-NEXT:   memref.store %[[Y]], %[[ALLOC]][%c0]
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
memref.global @first : memref<2xf32> = dense<[1.0, 2.0]>
memref.global @second : memref<2xf32> = dense<0.0>
func.func @two_globals_are_apart() {
  %from = memref.get_global @first : memref<2xf32>
  %to = memref.get_global @second : memref<2xf32>
  %t = iree_codegen.load_from_buffer %from : memref<2xf32> -> tensor<2xf32>
  iree_codegen.store_to_buffer %t, %to : tensor<2xf32> into memref<2xf32>
  return
}
// CHECK-LABEL: func @two_globals_are_apart(
//  CHECK-NEXT:   %[[GET_GLOBAL:.+]] = memref.get_global @first :
//  CHECK-NEXT:   %[[GET_GLOBAL2:.+]] = memref.get_global @second :
//  CHECK-NEXT:   memref.copy %[[GET_GLOBAL]], %[[GET_GLOBAL2]] :
//  CHECK-NEXT:   return

// -----
util.global private mutable @held {tensorc.holds_buffer} : memref<?xf32>
util.global private mutable @other {tensorc.holds_buffer} : memref<?xf32>
// Two loads of one global may give the same buffer. Another global's is apart.
func.func @buffers_that_globals_hold(%x: f32) {
  %c2 = arith.constant 2 : index
  %a = memref.alloc(%c2) : memref<?xf32>
  %b = memref.alloc(%c2) : memref<?xf32>
  linalg.fill ins(%x : f32) outs(%a : memref<?xf32>)
  util.global.store %a, @held : memref<?xf32>
  util.global.store %b, @other : memref<?xf32>
  %from = util.global.load @held : memref<?xf32>
  %again = util.global.load @held : memref<?xf32>
  %apart = util.global.load @other : memref<?xf32>
  %t = iree_codegen.load_from_buffer %from : memref<?xf32> -> tensor<?xf32>
  iree_codegen.store_to_buffer %t, %apart : tensor<?xf32> into memref<?xf32>
  // expected-decline {{the source overlaps the destination}}
  iree_codegen.store_to_buffer %t, %again : tensor<?xf32> into memref<?xf32>
  return
}
// CHECK-LABEL: func @buffers_that_globals_hold(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc(%c2) : memref<?xf32>
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc(%c2) : memref<?xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   util.global.store %[[ALLOC]], @held :
//  CHECK-NEXT:   util.global.store %[[ALLOC2]], @other :
//  CHECK-NEXT:   %[[LOAD:.+]] = util.global.load @held :
//  CHECK-NEXT:   %[[LOAD2:.+]] = util.global.load @held :
//  CHECK-NEXT:   %[[LOAD3:.+]] = util.global.load @other :
//  CHECK-NEXT:   memref.copy %[[LOAD]], %[[LOAD3]] :
//       CHECK:   %[[DIM:.+]] = memref.dim %[[LOAD]], %c0 :
//  CHECK-NEXT:   %[[ALLOC3:.+]] = memref.alloc(%[[DIM]]) : memref<?xf32>
//  CHECK-NEXT:   memref.copy %[[LOAD]], %[[ALLOC3]] :
//  CHECK-NEXT:   memref.copy %[[ALLOC3]], %[[LOAD2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC3]] : memref<?xf32>
//  CHECK-NEXT:   return

// -----
// Bytes 16 to 32 adjoin those before and after them, and another binding has bytes of its own.
func.func @subspans_apart() {
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %in = hal.interface.binding.subspan set(0) binding(0) offset(%c16) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
  %before = hal.interface.binding.subspan set(0) binding(0) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
  %after = hal.interface.binding.subspan set(0) binding(0) offset(%c32) : memref<4xf32>
  %other = hal.interface.binding.subspan set(0) binding(1) offset(%c16) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
  %t = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>> -> tensor<4xf32>
  iree_tensor_ext.dispatch.tensor.store %t, %before, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
  iree_codegen.store_to_buffer %t, %after : tensor<4xf32> into memref<4xf32>
  iree_tensor_ext.dispatch.tensor.store %t, %other, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
  return
}
// CHECK-LABEL: func @subspans_apart(
//       CHECK:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) offset(%c16) flags(ReadOnly) : memref<4xf32>
//  CHECK-NEXT:   %[[SUBSPAN2:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : memref<4xf32>
//  CHECK-NEXT:   %[[SUBSPAN3:.+]] = hal.interface.binding.subspan {{.+}} binding(0) offset(%c32) : memref<4xf32>
//  CHECK-NEXT:   %[[SUBSPAN4:.+]] = hal.interface.binding.subspan {{.+}} binding(1) offset(%c16) : memref<4xf32>
//  CHECK-NEXT:   memref.copy %[[SUBSPAN]], %[[SUBSPAN2]] :
//  CHECK-NEXT:   memref.copy %[[SUBSPAN]], %[[SUBSPAN3]] :
//  CHECK-NEXT:   memref.copy %[[SUBSPAN]], %[[SUBSPAN4]] :
//  CHECK-NEXT:   return

// -----
func.func @memref_subspans_apart() {
  %c16 = arith.constant 16 : index
  %in = hal.interface.binding.subspan set(0) binding(0) : memref<4xf32>
  %after = hal.interface.binding.subspan set(0) binding(0) offset(%c16) : memref<4xf32>
  %t = iree_codegen.load_from_buffer %in : memref<4xf32> -> tensor<4xf32>
  iree_codegen.store_to_buffer %t, %after : tensor<4xf32> into memref<4xf32>
  return
}
// CHECK-LABEL: func @memref_subspans_apart(
//       CHECK:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : memref<4xf32>
//  CHECK-NEXT:   %[[SUBSPAN2:.+]] = hal.interface.binding.subspan {{.+}} binding(0) offset(%c16) : memref<4xf32>
//  CHECK-NEXT:   memref.copy %[[SUBSPAN]], %[[SUBSPAN2]] :
//  CHECK-NEXT:   return

// -----
func.func @subspans_overlap(%u: tensor<4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %in = hal.interface.binding.subspan set(0) binding(0) offset(%c0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
  %out = hal.interface.binding.subspan set(0) binding(0) offset(%c8) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
  // expected-decline {{the memory changes while the tensor is needed}}
  %t = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>> -> tensor<4xf32>
  iree_tensor_ext.dispatch.tensor.store %u, %out, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
  %old = tensor.extract %t[%c3] : tensor<4xf32>
  return %old : f32
}
// CHECK-LABEL: func @subspans_overlap(
//  CHECK-SAME:     %[[U:[a-z0-9_]+]]:
//       CHECK:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) offset(%c0) flags(ReadOnly) : memref<4xf32>
//  CHECK-NEXT:   %[[SUBSPAN2:.+]] = hal.interface.binding.subspan {{.+}} binding(0) offset(%c8) : memref<4xf32>
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   memref.copy %[[SUBSPAN]], %[[ALLOC]] :
//  CHECK-NEXT:   memref.copy %[[U]], %[[SUBSPAN2]] :
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC]][%c3]
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<4xf32>
//  CHECK-NEXT:   return %[[LOAD]] :

// -----
// No offset is the offset 0, so this is one place.
func.func @subspans_are_the_same() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan set(0) binding(0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
  %out = hal.interface.binding.subspan set(0) binding(0) offset(%c0) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
  %t = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>> -> tensor<4xf32>
  iree_tensor_ext.dispatch.tensor.store %t, %out, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
  return
}
// CHECK-LABEL: func @subspans_are_the_same(
//       CHECK:   hal.interface.binding.subspan {{.+}} binding(0) offset(%c0) : memref<4xf32>
//  CHECK-NEXT:   return

// -----
// Gaps and dynamic sizes may take a subspan past the bytes that its elements add up to.
func.func @subspans_without_a_known_end() {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %gappy = hal.interface.binding.subspan set(0) binding(0) offset(%c0) : memref<2xf32, strided<[4]>>
  %after = hal.interface.binding.subspan set(0) binding(0) offset(%c16) : memref<2xf32>
  %t = iree_codegen.load_from_buffer %gappy : memref<2xf32, strided<[4]>> -> tensor<2xf32>
  // expected-decline {{the source overlaps the destination}}
  iree_codegen.store_to_buffer %t, %after : tensor<2xf32> into memref<2xf32>
  %open = hal.interface.binding.subspan set(0) binding(1) offset(%c0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%c8}
  %later = hal.interface.binding.subspan set(0) binding(1) offset(%c16) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
  %u = iree_tensor_ext.dispatch.tensor.load %open, offsets = [3], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%c8} -> tensor<2xf32>
  // expected-decline {{the source overlaps the destination}}
  iree_tensor_ext.dispatch.tensor.store %u, %later, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
  return
}
// CHECK-LABEL: func @subspans_without_a_known_end(
//       CHECK:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) offset(%c0) : memref<2xf32, strided<[4]>>
//  CHECK-NEXT:   %[[SUBSPAN2:.+]] = hal.interface.binding.subspan {{.+}} binding(0) offset(%c16) : memref<2xf32>
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[SUBSPAN]], %[[ALLOC]] :
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[SUBSPAN2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2xf32>
//  CHECK-NEXT:   %[[SUBSPAN3:.+]] = hal.interface.binding.subspan {{.+}} binding(1) offset(%c0) flags(ReadOnly) : memref<?xf32>{%c8}
//  CHECK-NEXT:   %[[SUBSPAN4:.+]] = hal.interface.binding.subspan {{.+}} binding(1) offset(%c16) : memref<2xf32>
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[SUBSPAN3]][3] [2] [1]
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[SUBVIEW]], %[[ALLOC2]] :
//  CHECK-NEXT:   memref.copy %[[ALLOC2]], %[[SUBSPAN4]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<2xf32>
//  CHECK-NEXT:   return

// -----
func.func @unknown_offset_may_be_zero(%n: index) {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan set(0) binding(0) offset(%c0) : memref<1xi8>
  %out = hal.interface.binding.subspan set(0) binding(0) offset(%n) : memref<1xi8>
  %t = iree_codegen.load_from_buffer %in : memref<1xi8> -> tensor<1xi8>
  // expected-decline {{the source overlaps the destination}}
  iree_codegen.store_to_buffer %t, %out : tensor<1xi8> into memref<1xi8>
  return
}
// CHECK-LABEL: func @unknown_offset_may_be_zero(
//  CHECK-SAME:     %[[N:[a-z0-9_]+]]:
//       CHECK:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) offset(%c0) : memref<1xi8>
//  CHECK-NEXT:   %[[SUBSPAN2:.+]] = hal.interface.binding.subspan {{.+}} binding(0) offset(%[[N]]) : memref<1xi8>
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<1xi8>
//  CHECK-NEXT:   memref.copy %[[SUBSPAN]], %[[ALLOC]] :
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[SUBSPAN2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<1xi8>
//  CHECK-NEXT:   return

// -----
func.func @argument_may_be_a_binding(%m: memref<2xf32>) {
  %binding = hal.interface.binding.subspan set(0) binding(0) : memref<2xf32>
  %t = iree_codegen.load_from_buffer %m : memref<2xf32> -> tensor<2xf32>
  // expected-decline {{the source overlaps the destination}}
  iree_codegen.store_to_buffer %t, %binding : tensor<2xf32> into memref<2xf32>
  %u = iree_codegen.load_from_buffer %binding : memref<2xf32> -> tensor<2xf32>
  // expected-decline {{the source overlaps the destination}}
  iree_codegen.store_to_buffer %u, %m : tensor<2xf32> into memref<2xf32>
  return
}
// CHECK-LABEL: func @argument_may_be_a_binding(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[SUBSPAN:.+]] = hal.interface.binding.subspan {{.+}} binding(0) : memref<2xf32>
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[M]], %[[ALLOC]] :
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[SUBSPAN]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2xf32>
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[SUBSPAN]], %[[ALLOC2]] :
//  CHECK-NEXT:   memref.copy %[[ALLOC2]], %[[M]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<2xf32>
//  CHECK-NEXT:   return

// -----
func.func @iteration_updates_what_it_stores(%binding: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>) {
  scf.forall (%i) in (2) {
    %t = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [%i], sizes = [1], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>> -> tensor<1xf32>
    %new = linalg.negf ins(%t : tensor<1xf32>) outs(%t : tensor<1xf32>) -> tensor<1xf32>
    iree_tensor_ext.dispatch.tensor.store %new, %binding, offsets = [%i], sizes = [1], strides = [1] : tensor<1xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>
  }
  return
}
// CHECK-LABEL: func @iteration_updates_what_it_stores(
//  CHECK-SAME:     %[[BINDING:[a-z0-9_]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:[a-z0-9_]+]]) in (2)
//  CHECK-NEXT:     %[[SUBVIEW:.+]] = memref.subview %[[BINDING]][%[[I]]] [1] [1]
//  CHECK-NEXT:     linalg.elementwise <negf> ins(%[[SUBVIEW]] : {{.+}} outs(%[[SUBVIEW]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The store would hide the change, but only after the iterations have raced on the memory.
func.func @store_after_the_forall(%binding: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>, %u: tensor<2xf32>, %out: memref<2xf32>, %x: f32) {
  %t = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>> -> tensor<2xf32>
  scf.forall (%i) in (2) {
    // expected-decline {{the change to the loaded memory would be seen}}
    %new = linalg.fill ins(%x : f32) outs(%t : tensor<2xf32>) -> tensor<2xf32>
    %element = tensor.extract %new[%i] : tensor<2xf32>
    memref.store %element, %out[%i] : memref<2xf32>
  }
  iree_tensor_ext.dispatch.tensor.store %u, %binding, offsets = [0], sizes = [2], strides = [1] : tensor<2xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2xf32>>
  return
}
// CHECK-LABEL: func @store_after_the_forall(
//  CHECK-SAME:     %[[BINDING:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   scf.forall (%[[I:[a-z0-9_]+]]) in (2)
//  CHECK-NEXT:     %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[ALLOC]][%[[I]]]
//  CHECK-NEXT:     memref.dealloc %[[ALLOC]] : memref<2xf32>
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[OUT]][%[[I]]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.copy %[[U]], %[[BINDING]] :
//  CHECK-NEXT:   return

// -----
// Each load spans its binding, but drops an axis, forgets a size, or has an offset or a stride of its own.
func.func @loads_that_need_a_view(%row: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x1xf32>>, %pair: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x2xf32>>, %line: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>>, %one: !iree_tensor_ext.dispatch.tensor<readonly:tensor<1xf32>>, %i: index)
    -> (f32, f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %a = iree_tensor_ext.dispatch.tensor.load %row, offsets = [0, 0], sizes = [2, 1], strides = [1, 1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x1xf32>> -> tensor<2xf32>
  %b = iree_tensor_ext.dispatch.tensor.load %pair, offsets = [0, 0], sizes = [2, %c2], strides = [1, 1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x2xf32>> -> tensor<2x?xf32>
  %c = iree_tensor_ext.dispatch.tensor.load %line, offsets = [%i], sizes = [2], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<2xf32>> -> tensor<2xf32>
  %d = iree_tensor_ext.dispatch.tensor.load %one, offsets = [0], sizes = [1], strides = [2] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<1xf32>> -> tensor<1xf32>
  %p = tensor.extract %a[%c0] : tensor<2xf32>
  %q = tensor.extract %b[%c0, %c0] : tensor<2x?xf32>
  %r = tensor.extract %c[%c0] : tensor<2xf32>
  %s = tensor.extract %d[%c0] : tensor<1xf32>
  return %p, %q, %r, %s : f32, f32, f32, f32
}
// CHECK-LABEL: func @loads_that_need_a_view(
//  CHECK-SAME:     %[[ROW:[a-z0-9_]+]]: {{[^%]+}}%[[PAIR:[a-z0-9_]+]]: {{[^%]+}}%[[LINE:[a-z0-9_]+]]: {{[^%]+}}%[[ONE:[a-z0-9_]+]]: {{[^%]+}}%[[I:[a-z0-9_]+]]:
//       CHECK:   %[[SUBVIEW:.+]] = memref.subview %[[ROW]][0, 0] [2, 1] [1, 1]
//  CHECK-NEXT:   %[[SUBVIEW2:.+]] = memref.subview %[[PAIR]][0, 0] [2, %c2] [1, 1]
//  CHECK-NEXT:   %[[SUBVIEW3:.+]] = memref.subview %[[LINE]][%[[I]]] [2] [1]
//  CHECK-NEXT:   %[[SUBVIEW4:.+]] = memref.subview %[[ONE]][0] [1] [2]
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[SUBVIEW]][%c0]
//  CHECK-NEXT:   %[[LOAD2:.+]] = memref.load %[[SUBVIEW2]][%c0, %c0]
//  CHECK-NEXT:   %[[LOAD3:.+]] = memref.load %[[SUBVIEW3]][%c0]
//  CHECK-NEXT:   %[[LOAD4:.+]] = memref.load %[[SUBVIEW4]][%c0]
//  CHECK-NEXT:   return %[[LOAD]], %[[LOAD2]], %[[LOAD3]], %[[LOAD4]] :
