// RUN: tensorc-opt --split-input-file --bufferize %s | filecheck %s

!rw = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<8xf32>>
func.func @load_update_store(%binding: !rw, %x: f32, %i: index) {
  %t = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [2], sizes = [4], strides = [1] : !rw -> tensor<4xf32>
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  iree_tensor_ext.dispatch.tensor.store %new, %binding, offsets = [2], sizes = [4], strides = [1] : tensor<4xf32> -> !rw
  return
}
// CHECK-LABEL: func @load_update_store(
//  CHECK-SAME:     %[[BINDING:.+]]: memref<8xf32>,
//  CHECK-NEXT:   %[[PART:.+]] = memref.subview %[[BINDING]][2] [4] [1]
//  CHECK-NEXT:   memref.store %{{.+}}, %[[PART]]
//  CHECK-NEXT:   return

// -----
// Part of what was loaded is never stored, so it must stay as it is.
!rw = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<8xf32>>
func.func @stored_elsewhere(%binding: !rw, %x: f32, %i: index) {
  %t = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [2], sizes = [4], strides = [1] : !rw -> tensor<4xf32>
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  iree_tensor_ext.dispatch.tensor.store %new, %binding, offsets = [3], sizes = [4], strides = [1] : tensor<4xf32> -> !rw
  return
}
// CHECK-LABEL: func @stored_elsewhere(
//       CHECK:   memref.copy %{{.+}}, %[[A:.+]] :
//  CHECK-NEXT:   memref.store %{{.+}}, %[[A]]
//  CHECK-NEXT:   %[[TARGET:.+]] = memref.subview %{{.+}}[3] [4] [1]
//  CHECK-NEXT:   memref.copy %[[A]], %[[TARGET]]

// -----
func.func @memory_is_read_before_the_store(%m: memref<4xf32>, %x: f32, %i: index) -> f32 {
  %t = iree_codegen.load_from_buffer %m : memref<4xf32> -> tensor<4xf32>
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  %old = memref.load %m[%i] : memref<4xf32>
  iree_codegen.store_to_buffer %new, %m : tensor<4xf32> into memref<4xf32>
  return %old : f32
}
// CHECK-LABEL: func @memory_is_read_before_the_store(
//       CHECK:   memref.copy %[[M:.+]], %[[A:.+]] :
//  CHECK-NEXT:   memref.store %{{.+}}, %[[A]]
//  CHECK-NEXT:   memref.load %[[M]]
//  CHECK-NEXT:   memref.copy %[[A]], %[[M]]

// -----
// Two memref arguments may be the same memory, but neither is the allocation.
func.func @memory_changes_under_a_tensor(%m: memref<4xf32>, %other: memref<4xf32>, %x: f32, %i: index) -> (f32, f32) {
  %own = memref.alloc() : memref<4xf32>
  // expected-decline {{the memory changes while the tensor is needed}}
  %t = iree_codegen.load_from_buffer %m : memref<4xf32> -> tensor<4xf32>
  %u = iree_codegen.load_from_buffer %own : memref<4xf32> -> tensor<4xf32>
  linalg.fill ins(%x : f32) outs(%other : memref<4xf32>)
  %a = tensor.extract %t[%i] : tensor<4xf32>
  %b = tensor.extract %u[%i] : tensor<4xf32>
  return %a, %b : f32, f32
}
// CHECK-LABEL: func @memory_changes_under_a_tensor(
//  CHECK-NEXT:   %[[OWN:.+]] = memref.alloc()
//       CHECK:   memref.copy %{{.+}}, %[[SAVED:.+]] :
//  CHECK-NEXT:   linalg.fill
//  CHECK-NEXT:   memref.load %[[SAVED]]
//       CHECK:   memref.load %[[OWN]]

// -----
func.func @other_half_changes(%m: memref<8xf32>, %i: index) -> f32 {
  %low = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
  %high = memref.subview %m[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
  %t = iree_codegen.load_from_buffer %low : memref<4xf32, strided<[1]>> -> tensor<4xf32>
  memref.copy %low, %high : memref<4xf32, strided<[1]>> to memref<4xf32, strided<[1], offset: 4>>
  %a = tensor.extract %t[%i] : tensor<4xf32>
  return %a : f32
}
// CHECK-LABEL: func @other_half_changes(
//  CHECK-NEXT:   %[[LOW:.+]] = memref.subview
//  CHECK-NEXT:   %[[HIGH:.+]] = memref.subview
//  CHECK-NEXT:   memref.copy %[[LOW]], %[[HIGH]]
//  CHECK-NEXT:   memref.load %[[LOW]]

// -----
memref.global @state : memref<4xf32>
func.func private @may_change_state()
func.func @call_may_change_a_global(%i: index) -> f32 {
  %state = memref.get_global @state : memref<4xf32>
  %t = iree_codegen.load_from_buffer %state : memref<4xf32> -> tensor<4xf32>
  call @may_change_state() : () -> ()
  %a = tensor.extract %t[%i] : tensor<4xf32>
  return %a : f32
}
// CHECK-LABEL: func @call_may_change_a_global(
//       CHECK:   memref.copy %{{.+}}, %[[SAVED:.+]] :
//  CHECK-NEXT:   call @may_change_state
//  CHECK-NEXT:   memref.load %[[SAVED]]

// -----
!ro = !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
!wo = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
func.func @subspans_of_one_binding(%anywhere: index) {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %in = hal.interface.binding.subspan set(0) binding(0) offset(%c0) : !ro
  %after = hal.interface.binding.subspan set(0) binding(0) offset(%c16) : !wo
  %unknown = hal.interface.binding.subspan set(0) binding(0) offset(%anywhere) : !wo
  %t = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [4], strides = [1] : !ro -> tensor<4xf32>
  iree_tensor_ext.dispatch.tensor.store %t, %after, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !wo
  iree_tensor_ext.dispatch.tensor.store %t, %unknown, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !wo
  return
}
// CHECK-LABEL: func @subspans_of_one_binding(
//       CHECK:   %[[IN:.+]] = hal.interface.binding.subspan {{.*}} : memref<4xf32>
//  CHECK-NEXT:   %[[AFTER:.+]] = hal.interface.binding.subspan
//  CHECK-NEXT:   %[[UNKNOWN:.+]] = hal.interface.binding.subspan
//  CHECK-NEXT:   memref.copy %[[IN]], %[[AFTER]]
//       CHECK:   memref.copy %[[IN]], %[[STAGE:.+]] :
//  CHECK-NEXT:   memref.copy %[[STAGE]], %[[UNKNOWN]]

// -----
// %n is a size, so position %n + 1 is not position 0, and the first store doesn't disturb the loaded element.
!rw = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>
func.func @borders_of_a_dynamic_pad(%out: !rw, %inside: tensor<?xf32>, %x: f32, %n: index, %all: index) {
  %end = affine.apply affine_map<(d0) -> (d0 + 1)>(%n)
  %old = iree_tensor_ext.dispatch.tensor.load %out, offsets = [%end], sizes = [1], strides = [1] : !rw{%all} -> tensor<1xf32>
  %border = linalg.fill ins(%x : f32) outs(%old : tensor<1xf32>) -> tensor<1xf32>
  iree_tensor_ext.dispatch.tensor.store %inside, %out, offsets = [1], sizes = [%n], strides = [1] : tensor<?xf32> -> !rw{%all}
  iree_tensor_ext.dispatch.tensor.store %border, %out, offsets = [0], sizes = [1], strides = [1] : tensor<1xf32> -> !rw{%all}
  iree_tensor_ext.dispatch.tensor.store %border, %out, offsets = [%end], sizes = [1], strides = [1] : tensor<1xf32> -> !rw{%all}
  return
}
// CHECK-LABEL: func @borders_of_a_dynamic_pad(
//       CHECK:   %[[END:.+]] = memref.subview
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[END]] :
//   CHECK-NOT:   memref.alloc
//       CHECK:   memref.copy %[[END]],
//  CHECK-NEXT:   return

// -----
util.global private mutable @held {tensorc.holds_buffer} : memref<?xf32>
util.global private mutable @other {tensorc.holds_buffer} : memref<?xf32>

// A store to the global frees the buffer that was loaded.
func.func @buffer_is_replaced() -> f32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1.0 : f32
  %first = memref.alloc(%c2) : memref<?xf32>
  linalg.fill ins(%one : f32) outs(%first : memref<?xf32>)
  util.global.store %first, @held : memref<?xf32>
  %buffer = util.global.load @held : memref<?xf32>
  %old = iree_codegen.load_from_buffer %buffer : memref<?xf32> -> tensor<?xf32>
  %new = memref.alloc(%c2) : memref<?xf32>
  util.global.store %new, @held : memref<?xf32>
  %x = tensor.extract %old[%c1] : tensor<?xf32>
  return %x : f32
}
// CHECK-LABEL: func @buffer_is_replaced(
//       CHECK:   %[[BUFFER:.+]] = util.global.load @held
//       CHECK:   memref.copy %[[BUFFER]], %[[COPY:.+]] :
//       CHECK:   util.global.store
//  CHECK-NEXT:   memref.load %[[COPY]]

// Two loads of one global may give the same buffer.
func.func @buffer_is_loaded_twice(%y: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1.0 : f32
  %first = memref.alloc(%c2) : memref<?xf32>
  linalg.fill ins(%one : f32) outs(%first : memref<?xf32>)
  util.global.store %first, @held : memref<?xf32>
  %buffer = util.global.load @held : memref<?xf32>
  %old = iree_codegen.load_from_buffer %buffer : memref<?xf32> -> tensor<?xf32>
  %again = util.global.load @held : memref<?xf32>
  memref.store %y, %again[%c1] : memref<?xf32>
  %x = tensor.extract %old[%c1] : tensor<?xf32>
  return %x : f32
}
// CHECK-LABEL: func @buffer_is_loaded_twice(
//       CHECK:   memref.copy %{{.+}}, %[[COPY:.+]] :
//       CHECK:   memref.load %[[COPY]]

func.func @another_buffer_is_replaced() -> f32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1.0 : f32
  %first = memref.alloc(%c2) : memref<?xf32>
  linalg.fill ins(%one : f32) outs(%first : memref<?xf32>)
  util.global.store %first, @held : memref<?xf32>
  %buffer = util.global.load @held : memref<?xf32>
  %old = iree_codegen.load_from_buffer %buffer : memref<?xf32> -> tensor<?xf32>
  %new = memref.alloc(%c2) : memref<?xf32>
  util.global.store %new, @other : memref<?xf32>
  %x = tensor.extract %old[%c1] : tensor<?xf32>
  return %x : f32
}
// CHECK-LABEL: func @another_buffer_is_replaced(
//       CHECK:   %[[BUFFER:.+]] = util.global.load @held
//   CHECK-NOT:   memref.copy
//       CHECK:   memref.load %[[BUFFER]]

// -----
// The load knows more than the binding's type does, so its rows get a static stride.
!ro = !iree_tensor_ext.dispatch.tensor<readonly:tensor<?x?xf32>>
func.func @constant_size_of_a_binding(%in: !ro) -> f32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %all = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0, 0], sizes = [2, 2], strides = [1, 1] : !ro{%c2, %c2} -> tensor<2x2xf32>
  %element = tensor.extract %all[%c1, %c1] : tensor<2x2xf32>
  return %element : f32
}
// CHECK-LABEL: func @constant_size_of_a_binding(
//       CHECK:   memref.cast %{{.+}} : memref<?x?xf32> to memref<2x2xf32>
