// RUN: tensorc-opt --split-input-file --bufferize %s | filecheck %s
// Which parts of a buffer are provably apart, and which cover each other. Each `linalg.negf` makes a buffer to work in.

// The slice ends at element 6.
func.func @after_a_strided_slice(%t: tensor<8xf32>, %x: f32) -> (f32, tensor<4xf32>) {
  %c7 = arith.constant 7 : index
  %a = linalg.negf ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %even = tensor.extract_slice %a[0] [4] [2] : tensor<8xf32> to tensor<4xf32>
  %new = linalg.fill ins(%x : f32) outs(%even : tensor<4xf32>) -> tensor<4xf32>
  %old = tensor.extract %a[%c7] : tensor<8xf32>
  return %old, %new : f32, tensor<4xf32>
}
// CHECK-LABEL: func @after_a_strided_slice(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0] [4] [2]
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[SUBVIEW]] :
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC]][%c7]
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   memref.copy %[[SUBVIEW]], %[[ALLOC2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<8xf32>
//  CHECK-NEXT:   return %[[LOAD]], %[[ALLOC2]] :

// -----
// The inner slice holds the elements 3 and 7 of the buffer.
func.func @slice_of_a_slice(%t: tensor<8xf32>, %x: f32) -> (f32, f32) {
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %a = linalg.negf ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %odd = tensor.extract_slice %a[1] [4] [2] : tensor<8xf32> to tensor<4xf32>
  %part = tensor.extract_slice %odd[1] [2] [2] : tensor<4xf32> to tensor<2xf32>
  // expected-decline {{the old elements are read later}}
  %moved = linalg.fill ins(%x : f32) outs(%part : tensor<2xf32>) -> tensor<2xf32>
  %last = tensor.extract %a[%c7] : tensor<8xf32>
  %in_place = linalg.fill ins(%x : f32) outs(%part : tensor<2xf32>) -> tensor<2xf32>
  %before = tensor.extract %a[%c2] : tensor<8xf32>
  return %before, %last : f32, f32
}
// CHECK-LABEL: func @slice_of_a_slice(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][1] [4] [2]
//  CHECK-NEXT:   %[[SUBVIEW2:.+]] = memref.subview %[[SUBVIEW]][1] [2] [2]
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<2xf32>
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC]][%c7]
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[SUBVIEW2]] :
//  CHECK-NEXT:   %[[LOAD2:.+]] = memref.load %[[ALLOC]][%c2]
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<8xf32>
//  CHECK-NEXT:   return %[[LOAD2]], %[[LOAD]] :

// -----
// A step of unknown size may reach any element, unless it is never taken.
func.func @dynamic_strides(%t: tensor<8xf32>, %x: f32, %k: index) -> f32 {
  %c0 = arith.constant 0 : index
  %a = linalg.negf ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %two = tensor.extract_slice %a[1] [2] [%k] : tensor<8xf32> to tensor<2xf32>
  // expected-decline {{the old elements are read later}}
  %moved = linalg.fill ins(%x : f32) outs(%two : tensor<2xf32>) -> tensor<2xf32>
  %one = tensor.extract_slice %a[1] [1] [%k] : tensor<8xf32> to tensor<1xf32>
  %in_place = linalg.fill ins(%x : f32) outs(%one : tensor<1xf32>) -> tensor<1xf32>
  %old = tensor.extract %a[%c0] : tensor<8xf32>
  return %old : f32
}
// CHECK-LABEL: func @dynamic_strides(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[K:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<2xf32>
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][1] [1] [%[[K]]]
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[SUBVIEW]] :
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC]][%c0]
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<8xf32>
//  CHECK-NEXT:   return %[[LOAD]] :

// -----
func.func @descending_slice_is_written(%t: tensor<8xf32>, %x: f32) -> f32 {
  %c2 = arith.constant 2 : index
  %a = linalg.negf ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %backwards = tensor.extract_slice %a[3] [4] [-1] : tensor<8xf32> to tensor<4xf32>
  // expected-decline {{the old elements are read later}}
  %new = linalg.fill ins(%x : f32) outs(%backwards : tensor<4xf32>) -> tensor<4xf32>
  %old = tensor.extract %a[%c2] : tensor<8xf32>
  return %old : f32
}
// CHECK-LABEL: func @descending_slice_is_written(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<4xf32>
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC]][%c2]
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<8xf32>
//  CHECK-NEXT:   return %[[LOAD]] :

// -----
func.func @descending_slice_is_read(%t: tensor<8xf32>, %x: f32) -> tensor<4xf32> {
  %c2 = arith.constant 2 : index
  %a = linalg.negf ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %backwards = tensor.extract_slice %a[3] [4] [-1] : tensor<8xf32> to tensor<4xf32>
  // expected-decline {{the old elements are read later}}
  %new = tensor.insert %x into %a[%c2] : tensor<8xf32>
  return %backwards : tensor<4xf32>
}
// CHECK-LABEL: func @descending_slice_is_read(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][3] [4] [-1]
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   memref.store %[[X]], %[[ALLOC2]][%c2]
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<8xf32>
//  CHECK-NEXT:   %[[ALLOC3:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   memref.copy %[[SUBVIEW]], %[[ALLOC3]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<8xf32>
//  CHECK-NEXT:   return %[[ALLOC3]] :

// -----
// One axis is enough to tell two places apart. The vector spans a single row.
func.func @other_row(%t: tensor<2x4xf32>, %v: vector<4xf32>) -> (tensor<2x4xf32>, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = linalg.negf ins(%t : tensor<2x4xf32>) outs(%t : tensor<2x4xf32>) -> tensor<2x4xf32>
  %new = vector.transfer_write %v, %a[%c0, %c0] {in_bounds = [true]} : vector<4xf32>, tensor<2x4xf32>
  %old = tensor.extract %a[%c1, %c0] : tensor<2x4xf32>
  return %new, %old : tensor<2x4xf32>, f32
}
// CHECK-LABEL: func @other_row(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2x4xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   vector.transfer_write %[[V]], %[[ALLOC]][%c0, %c0] {in_bounds = [true]}
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC]][%c1, %c0]
//  CHECK-NEXT:   return %[[ALLOC]], %[[LOAD]] :

// -----
func.func @whole_slice_with_a_unit_axis(%t: tensor<1x4xf32>, %x: f32) -> tensor<1x4xf32> {
  %a = linalg.negf ins(%t : tensor<1x4xf32>) outs(%t : tensor<1x4xf32>) -> tensor<1x4xf32>
  %new = linalg.fill ins(%x : f32) outs(%a : tensor<1x4xf32>) -> tensor<1x4xf32>
  %all = tensor.insert_slice %new into %a[0, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<1x4xf32>
  return %all : tensor<1x4xf32>
}
// CHECK-LABEL: func @whole_slice_with_a_unit_axis(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<1x4xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
func.func @through_an_added_unit_axis(%t: tensor<2x4xf32>, %x: f32) -> (tensor<2x1x4xf32>, f32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = linalg.negf ins(%t : tensor<2x4xf32>) outs(%t : tensor<2x4xf32>) -> tensor<2x4xf32>
  %wide = tensor.expand_shape %a [[0], [1, 2]] output_shape [2, 1, 4] : tensor<2x4xf32> into tensor<2x1x4xf32>
  %new = tensor.insert %x into %wide[%c0, %c0, %c3] : tensor<2x1x4xf32>
  %old = tensor.extract %a[%c0, %c2] : tensor<2x4xf32>
  return %new, %old : tensor<2x1x4xf32>, f32
}
// CHECK-LABEL: func @through_an_added_unit_axis(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2x4xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[EXPAND:.+]] = memref.expand_shape %[[ALLOC]] {{\[\[}}0], [1, 2]] output_shape [2, 1, 4]
//  CHECK-NEXT:   memref.store %[[X]], %[[EXPAND]][%c0, %c0, %c3]
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC]][%c0, %c2]
//  CHECK-NEXT:   return %[[EXPAND]], %[[LOAD]] :

// -----
func.func @through_a_dropped_unit_axis(%t: tensor<1x4xf32>, %x: f32) -> (tensor<4xf32>, f32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = linalg.negf ins(%t : tensor<1x4xf32>) outs(%t : tensor<1x4xf32>) -> tensor<1x4xf32>
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<1x4xf32> into tensor<4xf32>
  %new = tensor.insert %x into %flat[%c3] : tensor<4xf32>
  %old = tensor.extract %a[%c0, %c2] : tensor<1x4xf32>
  return %new, %old : tensor<4xf32>, f32
}
// CHECK-LABEL: func @through_a_dropped_unit_axis(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<1x4xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[COLLAPSE:.+]] = memref.collapse_shape %[[ALLOC]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   memref.store %[[X]], %[[COLLAPSE]][%c3]
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC]][%c0, %c2]
//  CHECK-NEXT:   return %[[COLLAPSE]], %[[LOAD]] :

// -----
func.func @rows_of_one_reshape(%t: tensor<8xf32>, %x: f32) -> (tensor<2x4xf32>, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = linalg.negf ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %rows = tensor.expand_shape %a [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %new = tensor.insert %x into %rows[%c0, %c0] : tensor<2x4xf32>
  %old = tensor.extract %rows[%c1, %c0] : tensor<2x4xf32>
  return %new, %old : tensor<2x4xf32>, f32
}
// CHECK-LABEL: func @rows_of_one_reshape(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[EXPAND:.+]] = memref.expand_shape %[[ALLOC]] {{\[\[}}0, 1]] output_shape [2, 4]
//  CHECK-NEXT:   memref.store %[[X]], %[[EXPAND]][%c0, %c0]
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[EXPAND]][%c1, %c0]
//  CHECK-NEXT:   return %[[EXPAND]], %[[LOAD]] :

// -----
// Across trips, the halves of a buffer are still apart. Those of a reshape are not compared.
func.func @halves_across_trips(%t: tensor<4xf32>, %out: memref<2xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = linalg.negf ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %b = linalg.abs ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %rows = tensor.expand_shape %b [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  %low = tensor.extract_slice %a[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %top = tensor.extract_slice %rows[0, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<1x2xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %in_place = linalg.fill ins(%x : f32) outs(%low : tensor<2xf32>) -> tensor<2xf32>
    // expected-decline {{the old elements are read later}}
    %moved = linalg.fill ins(%x : f32) outs(%top : tensor<1x2xf32>) -> tensor<1x2xf32>
    %p = tensor.extract %a[%c3] : tensor<4xf32>
    %q = tensor.extract %rows[%c1, %c1] : tensor<2x2xf32>
    memref.store %p, %out[%c0] : memref<2xf32>
    memref.store %q, %out[%c1] : memref<2xf32>
  }
  return
}
// CHECK-LABEL: func @halves_across_trips(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   linalg.elementwise <abs> ins(%[[T]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:   %[[EXPAND:.+]] = memref.expand_shape %[[ALLOC2]] {{\[\[}}0, 1]] output_shape [2, 2]
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0] [2] [1]
//  CHECK-NEXT:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1
//  CHECK-NEXT:     linalg.fill ins(%[[X]] : {{.+}} outs(%[[SUBVIEW]] :
//  CHECK-NEXT:     %[[ALLOC3:.+]] = memref.alloc() : memref<1x2xf32>
//  CHECK-NEXT:     linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC3]] :
//  CHECK-NEXT:     memref.dealloc %[[ALLOC3]] : memref<1x2xf32>
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[ALLOC]][%c3]
//  CHECK-NEXT:     %[[LOAD2:.+]] = memref.load %[[EXPAND]][%c1, %c1]
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[OUT]][%c0]
//  CHECK-NEXT:     memref.store %[[LOAD2]], %[[OUT]][%c1]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<4xf32>
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<4xf32>
//  CHECK-NEXT:   return

// -----
// Nothing sees the old elements 2 and 3, since the insert replaces them.
func.func @later_insert_covers_the_write(%t: tensor<8xf32>, %patch: tensor<4xf32>, %x: f32) -> tensor<8xf32> {
  %a = linalg.negf ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %part = tensor.extract_slice %a[2] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %new = linalg.fill ins(%x : f32) outs(%part : tensor<2xf32>) -> tensor<2xf32>
  %all = tensor.insert_slice %patch into %a[1] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %all : tensor<8xf32>
}
// CHECK-LABEL: func @later_insert_covers_the_write(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[PATCH:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][2] [2] [1]
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[SUBVIEW]] :
//  CHECK-NEXT:   %[[SUBVIEW2:.+]] = memref.subview %[[ALLOC]][1] [4] [1]
//  CHECK-NEXT:   memref.copy %[[PATCH]], %[[SUBVIEW2]] :
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
func.func @later_insert_ends_too_early(%t: tensor<8xf32>, %patch: tensor<2xf32>, %x: f32) -> tensor<8xf32> {
  %a = linalg.negf ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %part = tensor.extract_slice %a[2] [2] [1] : tensor<8xf32> to tensor<2xf32>
  // expected-decline {{the old elements are read later}}
  %new = linalg.fill ins(%x : f32) outs(%part : tensor<2xf32>) -> tensor<2xf32>
  %all = tensor.insert_slice %patch into %a[1] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %all : tensor<8xf32>
}
// CHECK-LABEL: func @later_insert_ends_too_early(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[PATCH:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<2xf32>
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][1] [2] [1]
//  CHECK-NEXT:   memref.copy %[[PATCH]], %[[SUBVIEW]] :
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
// The insert covers the very same even elements, but none of those between them.
func.func @later_insert_has_gaps(%t: tensor<8xf32>, %patch: tensor<4xf32>, %x: f32) -> tensor<8xf32> {
  %a = linalg.negf ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %part = tensor.extract_slice %a[2] [2] [1] : tensor<8xf32> to tensor<2xf32>
  // expected-decline {{the old elements are read later}}
  %moved = linalg.fill ins(%x : f32) outs(%part : tensor<2xf32>) -> tensor<2xf32>
  %even = tensor.extract_slice %a[0] [4] [2] : tensor<8xf32> to tensor<4xf32>
  %in_place = linalg.fill ins(%x : f32) outs(%even : tensor<4xf32>) -> tensor<4xf32>
  %all = tensor.insert_slice %patch into %a[0] [4] [2] : tensor<4xf32> into tensor<8xf32>
  return %all : tensor<8xf32>
}
// CHECK-LABEL: func @later_insert_has_gaps(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[PATCH:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<2xf32>
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][0] [4] [2]
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[SUBVIEW]] :
//  CHECK-NEXT:   %[[SUBVIEW2:.+]] = memref.subview %[[ALLOC]][0] [4] [2]
//  CHECK-NEXT:   memref.copy %[[PATCH]], %[[SUBVIEW2]] :
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
// The write goes down from element 5 to 2, so it starts inside the insert and leaves it.
func.func @later_insert_misses_a_descending_write(%t: tensor<8xf32>, %patch: tensor<3xf32>, %x: f32) -> tensor<8xf32> {
  %a = linalg.negf ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %part = tensor.extract_slice %a[5] [4] [-1] : tensor<8xf32> to tensor<4xf32>
  // expected-decline {{the old elements are read later}}
  %new = linalg.fill ins(%x : f32) outs(%part : tensor<4xf32>) -> tensor<4xf32>
  %all = tensor.insert_slice %patch into %a[4] [3] [1] : tensor<3xf32> into tensor<8xf32>
  return %all : tensor<8xf32>
}
// CHECK-LABEL: func @later_insert_misses_a_descending_write(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[PATCH:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<4xf32>
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][4] [3] [1]
//  CHECK-NEXT:   memref.copy %[[PATCH]], %[[SUBVIEW]] :
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
// Row 1 of the reshape is not element 1 of the buffer.
func.func @later_insert_counts_in_another_shape(%t: tensor<8xf32>, %y: f32, %x: f32) -> tensor<8xf32> {
  %c1 = arith.constant 1 : index
  %a = linalg.negf ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %rows = tensor.expand_shape %a [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %row = tensor.extract_slice %rows[1, 0] [1, 4] [1, 1] : tensor<2x4xf32> to tensor<1x4xf32>
  // expected-decline {{the old elements are read later}}
  %new = linalg.fill ins(%x : f32) outs(%row : tensor<1x4xf32>) -> tensor<1x4xf32>
  %all = tensor.insert %y into %a[%c1] : tensor<8xf32>
  return %all : tensor<8xf32>
}
// CHECK-LABEL: func @later_insert_counts_in_another_shape(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<1x4xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC2]] : memref<1x4xf32>
//  CHECK-NEXT:   memref.store %[[Y]], %[[ALLOC]][%c1]
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
// With a slice of %n elements, %n is not negative, and so %n + 1 is not 0.
func.func @size_is_not_negative(%t: tensor<8xf32>, %x: f32, %n: index) -> (tensor<8xf32>, f32, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %a = linalg.negf ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  %head = tensor.extract_slice %t[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %end = affine.apply affine_map<(d0) -> (d0 + 1)>(%n)
  %new = tensor.insert %x into %a[%end] : tensor<8xf32>
  %old = tensor.extract %a[%c0] : tensor<8xf32>
  return %new, %old, %head : tensor<8xf32>, f32, tensor<?xf32>
}
// CHECK-LABEL: func @size_is_not_negative(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[N:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[T]][0] [%[[N]]] [1]
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply {{.+}}(%[[N]])
//  CHECK-NEXT:   memref.store %[[X]], %[[ALLOC]][%[[APPLY]]]
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC]][%c0]
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc(%[[N]]) : memref<?xf32>
//  CHECK-NEXT:   memref.copy %[[SUBVIEW]], %[[ALLOC2]] :
//  CHECK-NEXT:   return %[[ALLOC]], %[[LOAD]], %[[ALLOC2]] :

// -----
// A slice that may not be taken proves nothing about its size.
func.func @size_in_a_branch_may_be_negative(%t: tensor<8xf32>, %x: f32, %n: index, %c: i1, %out: memref<1xf32>)
    -> (tensor<8xf32>, f32) {
  %c0 = arith.constant 0 : index
  %a = linalg.negf ins(%t : tensor<8xf32>) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  scf.if %c {
    %head = tensor.extract_slice %t[0] [%n] [1] : tensor<8xf32> to tensor<?xf32>
    %first = tensor.extract %head[%c0] : tensor<?xf32>
    memref.store %first, %out[%c0] : memref<1xf32>
  }
  %end = affine.apply affine_map<(d0) -> (d0 + 1)>(%n)
  // expected-decline {{the old elements are read later}}
  %new = tensor.insert %x into %a[%end] : tensor<8xf32>
  %old = tensor.extract %a[%c0] : tensor<8xf32>
  return %new, %old : tensor<8xf32>, f32
}
// CHECK-LABEL: func @size_in_a_branch_may_be_negative(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[N:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:     %[[SUBVIEW:.+]] = memref.subview %[[T]][0] [%[[N]]] [1]
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[SUBVIEW]][%c0]
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[OUT]][%c0]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply {{.+}}(%[[N]])
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[ALLOC2]] :
//  CHECK-NEXT:   memref.store %[[X]], %[[ALLOC2]][%[[APPLY]]]
//  CHECK-NEXT:   %[[LOAD2:.+]] = memref.load %[[ALLOC]][%c0]
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<8xf32>
//  CHECK-NEXT:   return %[[ALLOC2]], %[[LOAD2]] :

// -----
func.func @same_element_through_a_dropped_unit_axis(%t: tensor<1x4xf32>, %x: f32) -> (tensor<4xf32>, f32) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %a = linalg.negf ins(%t : tensor<1x4xf32>) outs(%t : tensor<1x4xf32>) -> tensor<1x4xf32>
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<1x4xf32> into tensor<4xf32>
  // expected-decline {{the old elements are read later}}
  %new = tensor.insert %x into %flat[%c3] : tensor<4xf32>
  %old = tensor.extract %a[%c0, %c3] : tensor<1x4xf32>
  return %new, %old : tensor<4xf32>, f32
}
// CHECK-LABEL: func @same_element_through_a_dropped_unit_axis(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<1x4xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[COLLAPSE:.+]] = memref.collapse_shape %[[ALLOC]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   memref.copy %[[COLLAPSE]], %[[ALLOC2]] :
//  CHECK-NEXT:   memref.store %[[X]], %[[ALLOC2]][%c3]
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC]][%c0, %c3]
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<1x4xf32>
//  CHECK-NEXT:   return %[[ALLOC2]], %[[LOAD]] :

// -----
// Odd and even positions.
func.func @interleaved_slices(%t: tensor<16xf32>, %x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %a = linalg.negf ins(%t : tensor<16xf32>) outs(%t : tensor<16xf32>) -> tensor<16xf32>
  %kept = tensor.extract_slice %a[1] [3] [2] : tensor<16xf32> to tensor<3xf32>
  %part = tensor.extract_slice %a[2] [3] [4] : tensor<16xf32> to tensor<3xf32>
  %filled = linalg.fill ins(%x : f32) outs(%part : tensor<3xf32>) -> tensor<3xf32>
  %both = linalg.add ins(%kept, %filled : tensor<3xf32>, tensor<3xf32>) outs(%filled : tensor<3xf32>) -> tensor<3xf32>
  %sum = tensor.extract %both[%c1] : tensor<3xf32>
  return %sum : f32
}
// CHECK-LABEL: func @interleaved_slices(
//       CHECK:   memref.alloc() : memref<16xf32>
//   CHECK-NOT:   memref.alloc
//       CHECK:   return

// -----
// Both hold the element 3.
func.func @slices_that_meet(%t: tensor<16xf32>, %x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %a = linalg.negf ins(%t : tensor<16xf32>) outs(%t : tensor<16xf32>) -> tensor<16xf32>
  %kept = tensor.extract_slice %a[1] [3] [2] : tensor<16xf32> to tensor<3xf32>
  %part = tensor.extract_slice %a[3] [3] [4] : tensor<16xf32> to tensor<3xf32>
  %filled = linalg.fill ins(%x : f32) outs(%part : tensor<3xf32>) -> tensor<3xf32>
  %both = linalg.add ins(%kept, %filled : tensor<3xf32>, tensor<3xf32>) outs(%filled : tensor<3xf32>) -> tensor<3xf32>
  %sum = tensor.extract %both[%c1] : tensor<3xf32>
  return %sum : f32
}
// CHECK-LABEL: func @slices_that_meet(
//       CHECK:   memref.alloc() : memref<16xf32>
//       CHECK:   %[[OWN:.+]] = memref.alloc() : memref<3xf32>
//  CHECK-NEXT:   linalg.fill {{.+}} outs(%[[OWN]] :

// -----
// Both hold the element 4.
func.func @strides_without_a_common_factor(%t: tensor<16xf32>, %x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %a = linalg.negf ins(%t : tensor<16xf32>) outs(%t : tensor<16xf32>) -> tensor<16xf32>
  %kept = tensor.extract_slice %a[0] [3] [2] : tensor<16xf32> to tensor<3xf32>
  %part = tensor.extract_slice %a[1] [3] [3] : tensor<16xf32> to tensor<3xf32>
  %filled = linalg.fill ins(%x : f32) outs(%part : tensor<3xf32>) -> tensor<3xf32>
  %both = linalg.add ins(%kept, %filled : tensor<3xf32>, tensor<3xf32>) outs(%filled : tensor<3xf32>) -> tensor<3xf32>
  %sum = tensor.extract %both[%c1] : tensor<3xf32>
  return %sum : f32
}
// CHECK-LABEL: func @strides_without_a_common_factor(
//       CHECK:   memref.alloc() : memref<16xf32>
//       CHECK:   %[[OWN:.+]] = memref.alloc() : memref<3xf32>
//  CHECK-NEXT:   linalg.fill {{.+}} outs(%[[OWN]] :

// -----
// They may be the same.
func.func @interleaved_at_an_unknown_distance(%t: tensor<16xf32>, %x: f32, %i: index) -> f32 {
  %c1 = arith.constant 1 : index
  %a = linalg.negf ins(%t : tensor<16xf32>) outs(%t : tensor<16xf32>) -> tensor<16xf32>
  %kept = tensor.extract_slice %a[1] [3] [2] : tensor<16xf32> to tensor<3xf32>
  %part = tensor.extract_slice %a[%i] [3] [2] : tensor<16xf32> to tensor<3xf32>
  %filled = linalg.fill ins(%x : f32) outs(%part : tensor<3xf32>) -> tensor<3xf32>
  %both = linalg.add ins(%kept, %filled : tensor<3xf32>, tensor<3xf32>) outs(%filled : tensor<3xf32>) -> tensor<3xf32>
  %sum = tensor.extract %both[%c1] : tensor<3xf32>
  return %sum : f32
}
// CHECK-LABEL: func @interleaved_at_an_unknown_distance(
//       CHECK:   memref.alloc() : memref<16xf32>
//       CHECK:   %[[OWN:.+]] = memref.alloc() : memref<3xf32>
//  CHECK-NEXT:   linalg.fill {{.+}} outs(%[[OWN]] :

// -----
// The stride may be odd.
func.func @interleaved_at_an_unknown_stride(%t: tensor<16xf32>, %x: f32, %i: index) -> f32 {
  %c1 = arith.constant 1 : index
  %a = linalg.negf ins(%t : tensor<16xf32>) outs(%t : tensor<16xf32>) -> tensor<16xf32>
  %kept = tensor.extract_slice %a[1] [3] [2] : tensor<16xf32> to tensor<3xf32>
  %part = tensor.extract_slice %a[0] [3] [%i] : tensor<16xf32> to tensor<3xf32>
  %filled = linalg.fill ins(%x : f32) outs(%part : tensor<3xf32>) -> tensor<3xf32>
  %both = linalg.add ins(%kept, %filled : tensor<3xf32>, tensor<3xf32>) outs(%filled : tensor<3xf32>) -> tensor<3xf32>
  %sum = tensor.extract %both[%c1] : tensor<3xf32>
  return %sum : f32
}
// CHECK-LABEL: func @interleaved_at_an_unknown_stride(
//       CHECK:   memref.alloc() : memref<16xf32>
//       CHECK:   %[[OWN:.+]] = memref.alloc() : memref<3xf32>
//  CHECK-NEXT:   linalg.fill {{.+}} outs(%[[OWN]] :
