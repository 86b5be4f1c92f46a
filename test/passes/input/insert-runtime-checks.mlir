// RUN: tensorc-opt --split-input-file --insert-runtime-checks --mlir-print-local-scope %s | filecheck %s

func.func @one_assertion_for_an_access(%t: tensor<4x?xf32>, %i: index, %j: index) -> tensor<4x?xf32> {
  %x = tensor.extract %t[%i, %j] : tensor<4x?xf32>
  %0 = tensor.insert %x into %t[%i, %j] : tensor<4x?xf32>
  return %0 : tensor<4x?xf32>
}
// CHECK-LABEL: func @one_assertion_for_an_access(
//  CHECK-SAME:     %[[I:[a-z0-9]+]]: index, %[[J:.+]]: index
//       CHECK:   %[[ROW:.+]] = arith.cmpi ult, %[[I]], %c4
//       CHECK:   %[[COLUMN:.+]] = arith.cmpi ult, %[[J]], %dim
//  CHECK-NEXT:   %[[BOTH:.+]] = arith.andi %[[ROW]], %[[COLUMN]]
//  CHECK-NEXT:   cf.assert %[[BOTH]], "'tensor.extract' op has an index outside its tensor<4x?xf32>"
//  CHECK-NEXT:   tensor.extract
//  CHECK-NEXT:   tensor.insert

// -----
func.func @bounded_indices_need_none(%m: memref<8xf32>, %i: i32, %j: index) {
  %zero = arith.constant 0 : i32
  %seven = arith.constant 7 : i32
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %above = arith.maxsi %i, %zero : i32
  %is_small = arith.cmpi slt, %above, %seven : i32
  %clamped = arith.select %is_small, %above, %seven : i32
  %0 = arith.index_cast %clamped : i32 to index
  %x = memref.load %m[%0] : memref<8xf32>
  %1 = arith.andi %j, %c7 : index
  memref.store %x, %m[%1] : memref<8xf32>
  %2 = arith.remui %j, %c8 : index
  memref.store %x, %m[%2] : memref<8xf32>
  %is_inside = arith.cmpi ult, %j, %c8 : index
  scf.if %is_inside {
    memref.store %x, %m[%j] : memref<8xf32>
  } else {
    memref.store %x, %m[%j] : memref<8xf32>
  }
  %3 = arith.remsi %j, %c8 : index
  memref.store %x, %m[%3] : memref<8xf32>
  return
}
// CHECK-LABEL: func @bounded_indices_need_none(
//   CHECK-NOT:   cf.assert
//       CHECK:   } else {
//       CHECK:     cf.assert
//       CHECK:   arith.remsi
//       CHECK:   cf.assert

// -----
#id = affine_map<(i) -> (i)>
func.func @accesses_in_a_body(%t: tensor<?xf32>, %other: tensor<?xf32>, %at: tensor<?xindex>, %shift: index) -> tensor<?xf32> {
  %c2 = arith.constant 2 : index
  %0 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%at : tensor<?xindex>) outs(%t : tensor<?xf32>) {
  ^bb0(%k: index, %out: f32):
    %i = linalg.index 0 : index
    %own = tensor.extract %at[%i] : tensor<?xindex>
    %twice = arith.muli %i, %c2 : index
    %linear = arith.addi %twice, %shift : index
    %x = tensor.extract %other[%linear] : tensor<?xf32>
    %y = tensor.extract %other[%k] : tensor<?xf32>
    %square = arith.muli %i, %i : index
    %z = tensor.extract %other[%square] : tensor<?xf32>
    linalg.yield %x : f32
  } -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
// The linear index is checked at both ends of the loop, unless that is empty. The last two are checked for each element.
// CHECK-LABEL: func @accesses_in_a_body(
//       CHECK:   %[[ENDS:.+]] = arith.andi
//       CHECK:   %[[EMPTY:.+]] = arith.cmpi eq
//  CHECK-NEXT:   %[[SAFE:.+]] = arith.ori %[[ENDS]], %[[EMPTY]]
//  CHECK-NEXT:   cf.assert %[[SAFE]]
//  CHECK-NEXT:   linalg.generic
//       CHECK:     linalg.index 0
//  CHECK-NEXT:     tensor.extract
//       CHECK:     arith.addi
//  CHECK-NEXT:     tensor.extract
//       CHECK:     cf.assert{{.*}}
//  CHECK-NEXT:     tensor.extract
//       CHECK:     cf.assert{{.*}}
//  CHECK-NEXT:     tensor.extract

// -----
#window = affine_map<(i, k) -> (i * 2 + k)>
#taps = affine_map<(i, k) -> (k)>
#out = affine_map<(i, k) -> (i)>
func.func @windows(%t: tensor<?xf32>, %w: tensor<3xf32>, %given: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %count = affine.max affine_map<()[n] -> (0, (n - 3) floordiv 2 + 1)>()[%n]
  %fitted = tensor.empty(%count) : tensor<?xf32>
  %0 = linalg.generic {indexing_maps = [#window, #taps, #out], iterator_types = ["parallel", "reduction"]}
      ins(%t, %w : tensor<?xf32>, tensor<3xf32>) outs(%fitted : tensor<?xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  %1 = linalg.generic {indexing_maps = [#window, #taps, #out], iterator_types = ["parallel", "reduction"]}
      ins(%t, %w : tensor<?xf32>, tensor<3xf32>) outs(%given : tensor<?xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  return %0, %1 : tensor<?xf32>, tensor<?xf32>
}
// CHECK-LABEL: func @windows(
//   CHECK-NOT:   cf.assert
//       CHECK:   linalg.generic
//       CHECK:   %[[LAST:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>
//  CHECK-NEXT:   arith.cmpi ult, %[[LAST]]
//       CHECK:   cf.assert {{.*}} reaches outside axis 0 of operand #0 with the index d0 * 2 + d1"
//  CHECK-NEXT:   linalg.generic

// -----
#id = affine_map<(i) -> (i)>
func.func @other_maps(%short: tensor<?xf32>, %four: tensor<4xf32>, %init: tensor<10xf32>) -> tensor<10xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 4)>, affine_map<(i) -> (4 - i floordiv 2)>, affine_map<(i) -> (i mod 3)>, #id], iterator_types = ["parallel"]}
      ins(%four, %short, %short : tensor<4xf32>, tensor<?xf32>, tensor<?xf32>) outs(%init : tensor<10xf32>) {
  ^bb0(%x: f32, %y: f32, %z: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<10xf32>
  return %0 : tensor<10xf32>
}
// CHECK-LABEL: func @other_maps(
//   CHECK-NOT:   operand #0
//       CHECK:   arith.cmpi ult, %c4
//       CHECK:   cf.assert {{.*}} operand #1
//       CHECK:   linalg.generic {{.*}} outs(%{{.+}} : tensor<10xi8>)
//       CHECK:     affine.apply affine_map<()[s0] -> (s0 mod 3)>
//       CHECK:     cf.assert {{.*}} operand #2

// -----
// Loops that were tiled and peeled by hand stay inside their tensors, which can be proved.
func.func @tiled_loops_need_none(%t: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %0 = scf.forall (%i) = (0) to (%n) step (64) shared_outs(%out = %t) -> (tensor<?xf32>) {
    %size = affine.min affine_map<(i)[n] -> (64, n - i)>(%i)[%n]
    %tile = tensor.extract_slice %out[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    %rest = arith.remui %size, %c8 : index
    %end = arith.subi %size, %rest : index
    %main = scf.for %j = %c0 to %end step %c8 iter_args(%part = %tile) -> (tensor<?xf32>) {
      %at = arith.addi %i, %j : index
      %piece = tensor.extract_slice %t[%at] [8] [1] : tensor<?xf32> to tensor<8xf32>
      %next = tensor.insert_slice %piece into %part[%j] [8] [1] : tensor<8xf32> into tensor<?xf32>
      scf.yield %next : tensor<?xf32>
    }
    %tail = tensor.extract_slice %main[%end] [%rest] [1] : tensor<?xf32> to tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %main into %out[%i] [%size] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  return %0 : tensor<?xf32>
}
// CHECK-LABEL: func @tiled_loops_need_none(
//   CHECK-NOT:   cf.assert
//       CHECK:   return

// -----
// Here the last tile is not cut short.
func.func @overlong_tile(%t: tensor<?xf32>, %piece: tensor<8xf32>, %step: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %0 = scf.forall (%i) = (0) to (%n) step (%step) shared_outs(%out = %t) -> (tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %piece into %out[%i] [8] [1] : tensor<8xf32> into tensor<?xf32>
    }
  }
  return %0 : tensor<?xf32>
}
// CHECK-LABEL: func @overlong_tile(
//       CHECK:   cf.assert %{{.+}}, "'scf.forall' op has a step that is not positive"
//  CHECK-NEXT:   scf.forall
//       CHECK:     cf.assert {{.*}} has a slice that reaches outside axis 0 of its tensor<?xf32>"
//  CHECK-NEXT:     scf.forall.in_parallel

// -----
func.func @sizes(%t: tensor<?xf32>, %bytes: memref<?xi8>, %n: index, %rows: index, %columns: index, %stride: index) {
  %c0 = arith.constant 0 : index
  %0 = tensor.empty(%n) : tensor<?xf32>
  %1 = memref.alloc(%n) : memref<?xf32>
  %2 = tensor.expand_shape %t [[0, 1]] output_shape [%rows, %columns] : tensor<?xf32> into tensor<?x?xf32>
  %3 = memref.view %bytes[%c0][%n] : memref<?xi8> to memref<?xf32>
  %4 = memref.subview %1[0] [2] [%stride] : memref<?xf32> to memref<2xf32, strided<[?]>>
  return
}
// CHECK-LABEL: func @sizes(
//       CHECK:   cf.assert %{{.+}}, "'tensor.empty' op has a negative or impossibly large size"
//  CHECK-NEXT:   tensor.empty
//  CHECK-NEXT:   memref.alloc
//       CHECK:   cf.assert %{{.+}}, "'tensor.expand_shape' op has impossibly large sizes"
//       CHECK:   cf.assert %{{.+}}, "'memref.view' op reaches outside its memref<?xi8>"
//       CHECK:   cf.assert %{{.+}}, "'memref.subview' op has a slice that reaches outside axis 0

// -----
func.func @vectors(%m: memref<?xf32>, %i: index, %mask: vector<4xi1>, %offsets: vector<4xi32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xf32>
  %0 = vector.transfer_read %m[%c0], %x : memref<?xf32>, vector<4xf32>
  %fitting = vector.create_mask %n : vector<4xi1>
  vector.transfer_write %0, %m[%c0], %fitting {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  %1 = vector.transfer_read %m[%i], %x {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
  vector.transfer_write %1, %m[%c0], %mask {in_bounds = [true]} : vector<4xf32>, memref<?xf32>
  %2 = vector.gather %m[%c0] [%offsets], %mask, %0 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}
// CHECK-LABEL: func @vectors(
//   CHECK-NOT:   cf.assert
//       CHECK:   vector.transfer_write
//       CHECK:   cf.assert %{{.+}}, "'vector.transfer_read' op reaches outside its memref<?xf32>"
//       CHECK:   %[[LANES:.+]] = vector.multi_reduction <and>
//  CHECK-NEXT:   cf.assert %[[LANES]], "'vector.transfer_write' op reaches outside
//       CHECK:   %[[LANES:.+]] = vector.multi_reduction <and>
//  CHECK-NEXT:   cf.assert %[[LANES]], "'vector.gather' op reaches outside
