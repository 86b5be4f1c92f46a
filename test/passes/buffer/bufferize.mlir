// RUN: tensorc-opt --split-input-file --verify-diagnostics --bufferize %s | filecheck %s
// Straight-line code. Control flow is in bufferize-control-flow.mlir, and loads and stores are in bufferize-memory.mlir.

func.func @updates_in_place(%x: f32, %i: index) -> (tensor<8xf32>, f32) {
  %empty = tensor.empty() : tensor<8xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %old = tensor.extract %fill[%i] : tensor<8xf32>
  %new = tensor.insert %x into %fill[%i] : tensor<8xf32>
  return %new, %old : tensor<8xf32>, f32
}
// CHECK-LABEL: func @updates_in_place(
//  CHECK-NEXT:   %[[A:.+]] = memref.alloc() : memref<8xf32>
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[A]] :
//  CHECK-NEXT:   %[[OLD:.+]] = memref.load %[[A]]
//  CHECK-NEXT:   memref.store %{{.+}}, %[[A]]
//  CHECK-NEXT:   return %[[A]], %[[OLD]]

// -----
// The old tensor is read after the write, at a place that may be the same.
func.func @copies_what_is_read_later(%x: f32, %i: index, %j: index) -> (tensor<8xf32>, f32) {
  %empty = tensor.empty() : tensor<8xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %new = tensor.insert %x into %fill[%i] : tensor<8xf32>
  %old = tensor.extract %fill[%j] : tensor<8xf32>
  return %new, %old : tensor<8xf32>, f32
}
// CHECK-LABEL: func @copies_what_is_read_later(
//       CHECK:   linalg.fill {{.*}} outs(%[[A:.+]] :
//  CHECK-NEXT:   %[[B:.+]] = memref.alloc()
//  CHECK-NEXT:   memref.copy %[[A]], %[[B]]
//  CHECK-NEXT:   memref.store %{{.+}}, %[[B]]
//  CHECK-NEXT:   memref.load %[[A]]
//  CHECK-NEXT:   memref.dealloc %[[A]]
//  CHECK-NEXT:   return %[[B]]

// -----
func.func @later_read_is_elsewhere(%x: f32, %i: index) -> (tensor<8xf32>, f32) {
  %empty = tensor.empty() : tensor<8xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %new = tensor.insert %x into %fill[%i] : tensor<8xf32>
  %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
  %old = tensor.extract %fill[%next] : tensor<8xf32>
  return %new, %old : tensor<8xf32>, f32
}
// CHECK-LABEL: func @later_read_is_elsewhere(
//       CHECK:   linalg.fill {{.*}} outs(%[[A:.+]] :
//  CHECK-NEXT:   memref.store %{{.+}}, %[[A]]
//       CHECK:   memref.load %[[A]]

// -----
func.func @arguments_are_read_only(%t: tensor<?xf32>, %x: f32, %i: index) -> (tensor<?xf32>, tensor<?xf32>, index) {
  %new = tensor.insert %x into %t[%i] : tensor<?xf32>
  %fill = linalg.fill ins(%x : f32) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  %size = tensor.dim %t, %i : tensor<?xf32>
  return %new, %fill, %size : tensor<?xf32>, tensor<?xf32>, index
}
// CHECK-LABEL: func @arguments_are_read_only(
//  CHECK-SAME:     %[[T:.+]]: memref<?xf32> {bufferization.writable = false}
//       CHECK:   %[[N:.+]] = memref.dim %[[T]]
//  CHECK-NEXT:   %[[A:.+]] = memref.alloc(%[[N]])
//  CHECK-NEXT:   memref.copy %[[T]], %[[A]]
//  CHECK-NEXT:   memref.store %{{.+}}, %[[A]]
//       CHECK:   %[[B:.+]] = memref.alloc(
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[B]] :
//  CHECK-NEXT:   %[[SIZE:.+]] = memref.dim %[[T]]
//  CHECK-NEXT:   return %[[A]], %[[B]], %[[SIZE]]

// -----
func.func @constants(%x: i32, %i: index) -> (tensor<2xi32>, tensor<2xi32>, i32) {
  %listed = arith.constant dense<[1, 2]> : tensor<2xi32>
  %again = arith.constant dense<[1, 2]> : tensor<2xi32>
  %splat = arith.constant dense<7> : tensor<2xi32>
  %new = tensor.insert %x into %splat[%i] : tensor<2xi32>
  %element = tensor.extract %again[%i] : tensor<2xi32>
  return %listed, %new, %element : tensor<2xi32>, tensor<2xi32>, i32
}
//       CHECK: memref.global "private" constant @[[LISTED:.+]] : memref<2xi32> = dense<[1, 2]>
// CHECK-LABEL: func @constants(
//  CHECK-NEXT:   %[[FIRST:.+]] = memref.get_global @[[LISTED]]
//  CHECK-NEXT:   %[[SECOND:.+]] = memref.get_global @[[LISTED]]
//  CHECK-NEXT:   %[[NEW:.+]] = memref.alloc()
//  CHECK-NEXT:   %[[SEVEN:.+]] = arith.constant 7 : i32
//  CHECK-NEXT:   linalg.fill ins(%[[SEVEN]] : i32) outs(%[[NEW]] :
//       CHECK:   memref.load %[[SECOND]]
//       CHECK:   memref.copy %[[FIRST]], %[[RESULT:.+]] :
//  CHECK-NEXT:   return %[[RESULT]], %[[NEW]]

// -----
func.func @each_result_owns_a_buffer(%x: f32) -> (tensor<2x4xf32>, tensor<8xf32>, tensor<4xf32>) {
  %empty = tensor.empty() : tensor<8xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %rows = tensor.expand_shape %fill [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %half = tensor.extract_slice %fill[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %rows, %fill, %half : tensor<2x4xf32>, tensor<8xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @each_result_owns_a_buffer(
//       CHECK:   %[[ROWS:.+]] = memref.expand_shape %[[A:[a-z_0-9]+]]
//  CHECK-NEXT:   %[[HALF:.+]] = memref.subview %[[A]]
//       CHECK:   memref.copy %[[A]], %[[B:.+]] :
//       CHECK:   memref.copy %[[HALF]], %[[C:.+]] :
//  CHECK-NEXT:   return %[[ROWS]], %[[B]], %[[C]]

// -----
func.func @slice_updated_in_place(%x: f32, %i: index, %n: index) -> tensor<4x8xf32> {
  %empty = tensor.empty() : tensor<4x8xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<4x8xf32>) -> tensor<4x8xf32>
  %row = tensor.extract_slice %fill[%i, 0] [1, %n] [1, 1] : tensor<4x8xf32> to tensor<1x?xf32>
  %flat = tensor.collapse_shape %row [[0, 1]] : tensor<1x?xf32> into tensor<?xf32>
  %new = tensor.insert %x into %flat[%i] : tensor<?xf32>
  %all = tensor.insert_slice %new into %fill[%i, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<4x8xf32>
  return %all : tensor<4x8xf32>
}
// CHECK-LABEL: func @slice_updated_in_place(
//       CHECK:   %[[ROW:.+]] = memref.subview %[[A:[a-z_0-9]+]]
//  CHECK-NEXT:   %[[FLAT:.+]] = memref.collapse_shape %[[ROW]]
//  CHECK-NEXT:   memref.store %{{.+}}, %[[FLAT]]
//  CHECK-NEXT:   return %[[A]]

// -----
// The slice goes back to another place, so its own place must keep the old elements.
func.func @slice_moves(%x: f32, %y: f32) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %part = tensor.extract_slice %fill[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %new = linalg.fill ins(%y : f32) outs(%part : tensor<4xf32>) -> tensor<4xf32>
  %all = tensor.insert_slice %new into %fill[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %all : tensor<8xf32>
}
// CHECK-LABEL: func @slice_moves(
//       CHECK:   linalg.fill {{.*}} outs(%[[A:.+]] :
//  CHECK-NEXT:   %[[B:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   linalg.fill {{.*}} outs(%[[B]] :
//  CHECK-NEXT:   %[[TARGET:.+]] = memref.subview %[[A]][2] [4] [1]
//  CHECK-NEXT:   memref.copy %[[B]], %[[TARGET]]

// -----
func.func @overlapping_shift(%x: f32) -> tensor<8xf32> {
  %empty = tensor.empty() : tensor<8xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %part = tensor.extract_slice %fill[0] [7] [1] : tensor<8xf32> to tensor<7xf32>
  // expected-decline {{the source overlaps the destination}}
  %all = tensor.insert_slice %part into %fill[1] [7] [1] : tensor<7xf32> into tensor<8xf32>
  return %all : tensor<8xf32>
}
// CHECK-LABEL: func @overlapping_shift(
//       CHECK:   %[[PART:.+]] = memref.subview %[[A:.+]][0] [7] [1]
//       CHECK:   memref.copy %[[PART]], %[[STAGE:.+]] :
//  CHECK-NEXT:   %[[TARGET:.+]] = memref.subview %[[A]][1] [7] [1]
//  CHECK-NEXT:   memref.copy %[[STAGE]], %[[TARGET]]

// -----
#same = affine_map<(i, j) -> (i, j)>
#swap = affine_map<(i, j) -> (j, i)>
func.func @input_is_the_init(%x: f32) -> tensor<4x4xf32> {
  %empty = tensor.empty() : tensor<4x4xf32>
  %fill = linalg.fill ins(%x : f32) outs(%empty : tensor<4x4xf32>) -> tensor<4x4xf32>
  %in_step = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]}
      ins(%fill : tensor<4x4xf32>) outs(%fill : tensor<4x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4x4xf32>
  %transposed = linalg.generic {indexing_maps = [#swap, #same], iterator_types = ["parallel", "parallel"]}
      ins(%in_step : tensor<4x4xf32>) outs(%in_step : tensor<4x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4x4xf32>
  return %transposed : tensor<4x4xf32>
}
// CHECK-LABEL: func @input_is_the_init(
//       CHECK:   linalg.generic {{.*}} ins(%[[A:[a-z_0-9]+]] : memref<4x4xf32>) outs(%[[A]] :
//       CHECK:   %[[B:.+]] = memref.alloc()
//  CHECK-NEXT:   linalg.generic {{.*}} ins(%[[A]] : memref<4x4xf32>) outs(%[[B]] :

// -----
#id = affine_map<(i) -> (i)>
func.func @two_results_of_one_init(%x: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  // expected-decline {{another result is written there}}
  %both:2 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      outs(%empty, %empty : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %x, %x : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  return %both#0, %both#1 : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @two_results_of_one_init(
//  CHECK-NEXT:   %[[A:.+]] = memref.alloc()
//  CHECK-NEXT:   %[[B:.+]] = memref.alloc()
//  CHECK-NEXT:   linalg.generic {{.*}} outs(%[[A]], %[[B]] :

// -----
func.func @collapses(%t: tensor<4x8xf32>, %i: index) -> (f32, f32) {
  %rows = tensor.extract_slice %t[1, 0] [2, 8] [1, 1] : tensor<4x8xf32> to tensor<2x8xf32>
  %dense = tensor.collapse_shape %rows [[0, 1]] : tensor<2x8xf32> into tensor<16xf32>
  %a = tensor.extract %dense[%i] : tensor<16xf32>
  %columns = tensor.extract_slice %t[0, 0] [4, 4] [1, 1] : tensor<4x8xf32> to tensor<4x4xf32>
  // expected-decline {{the axes to merge are not contiguous}}
  %gappy = tensor.collapse_shape %columns [[0, 1]] : tensor<4x4xf32> into tensor<16xf32>
  %cast = tensor.cast %gappy : tensor<16xf32> to tensor<?xf32>
  %b = tensor.extract %cast[%i] : tensor<?xf32>
  return %a, %b : f32, f32
}
// CHECK-LABEL: func @collapses(
//  CHECK-NEXT:   %[[ROWS:.+]] = memref.subview
//  CHECK-NEXT:   memref.collapse_shape %[[ROWS]]
//       CHECK:   %[[COLUMNS:.+]] = memref.subview
//       CHECK:   memref.copy %[[COLUMNS]], %[[B:.+]] :
//  CHECK-NEXT:   %[[FLAT:.+]] = memref.collapse_shape %[[B]]
//  CHECK-NEXT:   memref.cast %[[FLAT]] : memref<16xf32> to memref<?xf32>

// -----
func.func @vectors(%t: tensor<4xf32>, %v: vector<4xf32>, %mask: vector<4xi1>, %at: vector<4xindex>)
    -> (tensor<4xf32>, tensor<4xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %all = vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %some = vector.transfer_write %v, %t[%c0], %mask {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %lanes = vector.gather %some[%c0] [%at], %mask, %v
      : tensor<4xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %all, %some, %lanes : tensor<4xf32>, tensor<4xf32>, vector<4xf32>
}
// CHECK-LABEL: func @vectors(
//       CHECK:   %[[A:.+]] = memref.alloc()
//  CHECK-NEXT:   vector.transfer_write %{{.+}}, %[[A]][
//  CHECK-NEXT:   %[[B:.+]] = memref.alloc()
//  CHECK-NEXT:   memref.copy %{{.+}}, %[[B]]
//  CHECK-NEXT:   vector.transfer_write %{{.+}}, %[[B]][
//  CHECK-NEXT:   vector.gather %[[B]][

// -----
func.func private @make(!iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>, index,
                        !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>)
func.func private @update(!iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>)
// not-runnable: its last slice is in range only where it is empty.
func.func @dispatches(%t: tensor<8xf32>, %n: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %head = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %a = flow.dispatch @make(%head, %n) : (tensor<4xf32>, index) -> tensor<?xf32>{%n}
  %b = flow.dispatch @update(%a) : (tensor<?xf32>{%n}) -> %a{%n}
  %even = tensor.extract_slice %t[0] [4] [2] : tensor<8xf32> to tensor<4xf32>
  %c = flow.dispatch @make(%even, %n) : (tensor<4xf32>, index) -> tensor<?xf32>{%n}
  %odd = tensor.extract_slice %c[1] [%n] [2] : tensor<?xf32> to tensor<?xf32>
  %d = flow.dispatch @update(%odd) : (tensor<?xf32>{%n}) -> %odd{%n}
  return %b, %d : tensor<?xf32>, tensor<?xf32>
}
//       CHECK: func private @make(memref<4xf32> {bufferization.writable = false}, index, memref<?xf32>)
// CHECK-LABEL: func @dispatches(
//       CHECK:   %[[HEAD:.+]] = memref.cast
//  CHECK-NEXT:   %[[A:.+]] = memref.alloc(%[[N:.+]])
//  CHECK-NEXT:   call @make(%[[HEAD]], %[[N]], %[[A]])
//  CHECK-NEXT:   call @update(%[[A]])
//       CHECK:   memref.copy %{{.+}}, %[[EVEN:.+]] :
//       CHECK:   call @make(%[[EVEN]],
//  CHECK-NEXT:   memref.dealloc %[[EVEN]]
//       CHECK:   memref.copy %{{.+}}, %[[ODD:.+]] :
//       CHECK:   call @update(%[[ODD]])
//  CHECK-NEXT:   return %[[A]], %[[ODD]]

// -----
// not-runnable: it never returns.
func.func @recurses(%t: tensor<4xf32>) -> tensor<4xf32> {
  %once = call @recurses(%t) : (tensor<4xf32>) -> tensor<4xf32>
  %twice = call @recurses(%once) : (tensor<4xf32>) -> tensor<4xf32>
  return %twice : tensor<4xf32>
}
// CHECK-LABEL: func @recurses(
//  CHECK-NEXT:   %[[ONCE:.+]] = {{.*}}call @recurses
//  CHECK-NEXT:   %[[TWICE:.+]] = {{.*}}call @recurses(%[[ONCE]])
//  CHECK-NEXT:   memref.dealloc %[[ONCE]]
//  CHECK-NEXT:   return %[[TWICE]]

// -----
func.func @unknown_op(%x: f32) -> tensor<4xf32> {
  // expected-error @+1 {{'tensor.splat' op has no form on buffers}}
  %t = tensor.splat %x : tensor<4xf32>
  return %t : tensor<4xf32>
}

// -----
// expected-error @+1 {{needs structured control flow}}
func.func @several_blocks() {
  cf.br ^next
^next:
  return
}
