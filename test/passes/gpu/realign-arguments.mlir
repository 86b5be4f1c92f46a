// RUN: tensorc-opt --split-input-file --realign-arguments %s | filecheck %s

func.func private @callee(%in: memref<4xf32> {bufferization.writable = false, llvm.align = 16}, %out: memref<4xf32> {llvm.align = 16}) {
  memref.copy %in, %out : memref<4xf32> to memref<4xf32>
  return
}
func.func @copies(%x: memref<4xf32>, %y: memref<4xf32>) {
  call @callee(%x, %y) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}
// CHECK-LABEL: func @copies(
//  CHECK-SAME:     %[[X:.+]]: memref<4xf32>, %[[Y:.+]]: memref<4xf32>)
//       CHECK:   memref.copy %[[X]], %[[IN:.+]] :
//       CHECK:   memref.copy %[[Y]], %[[OUT:.+]] :
//  CHECK-NEXT:   call @callee(%[[IN]], %[[OUT]])
//  CHECK-NEXT:   memref.copy %[[OUT]], %[[Y]]
//   CHECK-NOT:   memref.copy

// Of two views of an allocation, only the one at byte 4 is copied.
func.func @views(%x: memref<4xf32> {llvm.align = 16}) {
  %c4 = arith.constant 4 : index
  %c32 = arith.constant 32 : index
  %bytes = memref.alloc() : memref<64xi8>
  %odd = memref.view %bytes[%c4][] : memref<64xi8> to memref<4xf32>
  %even = memref.view %bytes[%c32][] : memref<64xi8> to memref<4xf32>
  call @callee(%x, %even) : (memref<4xf32>, memref<4xf32>) -> ()
  call @callee(%even, %odd) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}
// CHECK-LABEL: func @views(
//       CHECK:   %[[ODD:.+]] = memref.view
//  CHECK-NEXT:   %[[EVEN:.+]] = memref.view
//  CHECK-NEXT:   call @callee(%{{.+}}, %[[EVEN]])
//  CHECK-NEXT:   %[[COPY:.+]] = memref.alloc()
//  CHECK-NEXT:   memref.copy %[[ODD]], %[[COPY]]
//  CHECK-NEXT:   call @callee(%[[EVEN]], %[[COPY]])

// -----
// The copy is freed after the call. A scalar is passed as it is.
func.func private @fill(%value: f32, %out: memref<4xf32> {llvm.align = 16}) {
  linalg.fill ins(%value : f32) outs(%out : memref<4xf32>)
  return
}
func.func @frees_the_copy(%value: f32, %x: memref<4xf32> {llvm.align = 8}) {
  call @fill(%value, %x) : (f32, memref<4xf32>) -> ()
  return
}
// CHECK-LABEL: func @frees_the_copy(
//  CHECK-SAME:     %[[VALUE:[a-z0-9]+]]: {{[^%]+}}, %[[X:[a-z0-9]+]]:
//  CHECK-NEXT:   %[[BUFFER:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   memref.copy %[[X]], %[[BUFFER]]
//  CHECK-NEXT:   call @fill(%[[VALUE]], %[[BUFFER]]) : (f32, memref<4xf32>) -> ()
//  CHECK-NEXT:   memref.copy %[[BUFFER]], %[[X]]
//  CHECK-NEXT:   memref.dealloc %[[BUFFER]]
//  CHECK-NEXT:   return
