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
//  CHECK-NEXT:   = tensor.extract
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

// -----
// The index is at most 4, one past the end, and only that axis is checked.
func.func @index_one_too_far(%t: tensor<5x4xf32>, %i: index) -> f32 {
  %bound = arith.constant 5 : index
  %n = arith.remui %i, %bound : index
  %r = tensor.extract %t[%n, %n] : tensor<5x4xf32>
  return %r : f32
}
// CHECK-LABEL: func.func @index_one_too_far(
//  CHECK-SAME:     %[[T:.+]]: tensor<5x4xf32>, %[[I:.+]]: index) -> f32 {
//  CHECK-NEXT:   %[[C5:.+]] = arith.constant 5 : index
//  CHECK-NEXT:   %[[REMUI:.+]] = arith.remui %[[I]], %[[C5]] : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi ult, %[[REMUI]], %[[C4]] : index
//  CHECK-NEXT:   cf.assert %[[CMPI]], "'tensor.extract' op has an index outside its tensor<5x4xf32>"
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[T]][%[[REMUI]], %[[REMUI]]] : tensor<5x4xf32>
//  CHECK-NEXT:   return %[[EXTRACTED]] : f32
//  CHECK-NEXT: }

// -----
// The start is at most 2, so the last element is at most 2 + 2 * 2.
func.func @strided_slice_just_fits(%t: tensor<7xf32>, %i: index) -> tensor<3xf32> {
  %bound = arith.constant 3 : index
  %n = arith.remui %i, %bound : index
  %r = tensor.extract_slice %t[%n] [3] [2] : tensor<7xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func.func @strided_slice_just_fits(
//   CHECK-NOT:   cf.assert
//       CHECK:   return

// -----
// The same slice of one element fewer.
func.func @strided_slice_one_too_far(%t: tensor<6xf32>, %i: index) -> tensor<3xf32> {
  %bound = arith.constant 3 : index
  %n = arith.remui %i, %bound : index
  %r = tensor.extract_slice %t[%n] [3] [2] : tensor<6xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func.func @strided_slice_one_too_far(
//  CHECK-SAME:     %[[T:.+]]: tensor<6xf32>, %[[I:.+]]: index) -> tensor<3xf32> {
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[REMUI:.+]] = arith.remui %[[I]], %[[C3]] : index
//       CHECK:   %[[C2:.+]] = arith.constant 2 : index
//       CHECK:   %[[APPLY_1:.+]] = affine.apply affine_map<()[s0] -> (-s0 + 5)>()[%[[REMUI]]]
//       CHECK:   %[[DIVUI:.+]] = arith.divui %[[APPLY_1]], %[[C2]] : index
//       CHECK:   %[[C2_1:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi ule, %[[C2_1]], %[[DIVUI]] : index
//  CHECK-NEXT:   %[[C6:.+]] = arith.constant 6 : index
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi ult, %[[REMUI]], %[[C6]] : index
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPI_1]], %[[CMPI]] : i1
//       CHECK:   cf.assert %[[ANDI]],
//  CHECK-SAME:       "'tensor.extract_slice' op has a slice that reaches outside axis 0 of its tensor<6xf32>"
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[T]][%[[REMUI]]] [3] [2]
//  CHECK-SAME:       : tensor<6xf32> to tensor<3xf32>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]] : tensor<3xf32>
//  CHECK-NEXT: }

// -----
// The start is 2 or 3, so a backward run of three may touch either end.
func.func @backward_slice_just_fits(%t: tensor<4xf32>, %i: index) -> tensor<3xf32> {
  %n = affine.apply affine_map<()[i] -> (i mod 2 + 2)>()[%i]
  %r = tensor.extract_slice %t[%n] [3] [-1] : tensor<4xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func.func @backward_slice_just_fits(
//   CHECK-NOT:   cf.assert
//       CHECK:   return

// -----
// From 1, the run ends at -1.
func.func @backward_slice_ends_too_low(%t: tensor<4xf32>, %i: index) -> tensor<3xf32> {
  %n = affine.apply affine_map<()[i] -> (i mod 2 + 1)>()[%i]
  %r = tensor.extract_slice %t[%n] [3] [-1] : tensor<4xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func.func @backward_slice_ends_too_low(
//       CHECK:   cf.assert %{{.+}}, "'tensor.extract_slice' op has a slice that reaches outside axis 0
//  CHECK-NEXT:   tensor.extract_slice

// -----
// The run may start at 4.
func.func @backward_slice_starts_too_high(%t: tensor<4xf32>, %i: index) -> tensor<3xf32> {
  %n = affine.apply affine_map<()[i] -> (i mod 2 + 3)>()[%i]
  %r = tensor.extract_slice %t[%n] [3] [-1] : tensor<4xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func.func @backward_slice_starts_too_high(
//       CHECK:   cf.assert %{{.+}}, "'tensor.extract_slice' op has a slice that reaches outside axis 0
//  CHECK-NEXT:   tensor.extract_slice

// -----
// A slice of nothing may start anywhere.
func.func @empty_slice_needs_none(%t: tensor<4xf32>, %i: index) -> tensor<0xf32> {
  %r = tensor.extract_slice %t[%i] [0] [1] : tensor<4xf32> to tensor<0xf32>
  return %r : tensor<0xf32>
}
// CHECK-LABEL: func.func @empty_slice_needs_none(
//   CHECK-NOT:   cf.assert
//       CHECK:   return

// -----
// The index is checked ahead of the loop, at its first and its last trip.
func.func @corners_of_a_loop(%t: tensor<?xf32>, %init: tensor<3xf32>, %shift: index) -> tensor<3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<3xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %at = arith.addi %i, %shift : index
    %x = tensor.extract %t[%at] : tensor<?xf32>
    linalg.yield %x : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func.func @corners_of_a_loop(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: tensor<?xf32>, %[[INIT:[a-z0-9_]+]]: tensor<3xf32>,
//  CHECK-SAME:     %[[SHIFT:[a-z0-9_]+]]: index) -> tensor<3xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[T]], %[[C0]] : tensor<?xf32>
//  CHECK-NEXT:   %[[C0_1:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[C0_1]], %[[SHIFT]] : index
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi ult, %[[ADDI]], %[[DIM]] : index
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[ADDI_1:.+]] = arith.addi %[[C2]], %[[SHIFT]] : index
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi ult, %[[ADDI_1]], %[[DIM]] : index
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPI]], %[[CMPI_1]] : i1
//       CHECK:   cf.assert %[[ANDI]], "'tensor.extract' op has an index outside its tensor<?xf32>"
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} outs(%[[INIT]] : tensor<3xf32>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[ADDI_2:.+]] = arith.addi %[[INDEX]], %[[SHIFT]] : index
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[T]][%[[ADDI_2]]] : tensor<?xf32>
//  CHECK-NEXT:     linalg.yield %[[EXTRACTED]] : f32
//  CHECK-NEXT:   } -> tensor<3xf32>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<3xf32>
//  CHECK-NEXT: }

// -----
// A square is not linear, so its corners say nothing of the rest.
func.func @square_is_checked_in_the_body(%t: tensor<?xf32>, %init: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<3xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %at = arith.muli %i, %i : index
    %x = tensor.extract %t[%at] : tensor<?xf32>
    linalg.yield %x : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func.func @square_is_checked_in_the_body(
//   CHECK-NOT:   cf.assert
//       CHECK:   linalg.generic
//       CHECK:   %[[AT:.+]] = arith.muli
//       CHECK:   %[[FITS:.+]] = arith.cmpi ult, %[[AT]],
//  CHECK-NEXT:   cf.assert %[[FITS]]
//  CHECK-NEXT:   = tensor.extract

// -----
// Four loops have 16 corners, which is more code than one check in the body.
func.func @many_corners_are_checked_in_the_body(%t: tensor<?xf32>, %init: tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(a, b, c, d) -> (a, b, c, d)>],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      outs(%init : tensor<2x2x2x2xf32>) {
  ^bb0(%out: f32):
    %a = linalg.index 0 : index
    %b = linalg.index 1 : index
    %c = linalg.index 2 : index
    %d = linalg.index 3 : index
    %at = affine.apply affine_map<(a, b, c, d) -> (a + b + c + d)>(%a, %b, %c, %d)
    %x = tensor.extract %t[%at] : tensor<?xf32>
    linalg.yield %x : f32
  } -> tensor<2x2x2x2xf32>
  return %r : tensor<2x2x2x2xf32>
}
// CHECK-LABEL: func.func @many_corners_are_checked_in_the_body(
//   CHECK-NOT:   cf.assert
//       CHECK:   linalg.generic
//       CHECK:   cf.assert
//  CHECK-NEXT:   = tensor.extract

// -----
// With no trips, the map is never applied.
func.func @empty_loop_needs_none(%t: tensor<?xf32>, %init: tensor<0x2xf32>) -> tensor<0x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j + 5)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<?xf32>) outs(%init : tensor<0x2xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<0x2xf32>
  return %r : tensor<0x2xf32>
}
// CHECK-LABEL: func.func @empty_loop_needs_none(
//   CHECK-NOT:   cf.assert
//       CHECK:   return

// -----
// One loop moves the index up and the other down, so it goes from 0 to 4.
func.func @opposite_loops(%t: tensor<?xf32>, %init: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i - j * 2 + 2)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<?xf32>) outs(%init : tensor<3x2xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: func.func @opposite_loops(
//  CHECK-SAME:     %[[T:.+]]: tensor<?xf32>, %[[INIT:.+]]: tensor<3x2xf32>) -> tensor<3x2xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[T]], %[[C0]] : tensor<?xf32>
//  CHECK-NEXT:   %[[C0_1:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi ult, %[[C0_1]], %[[DIM]] : index
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi ult, %[[C4]], %[[DIM]] : index
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPI]], %[[CMPI_1]] : i1
//       CHECK:   cf.assert %[[ANDI]],
//  CHECK-SAME:       "'linalg.generic' op reaches outside axis 0 of operand #0 with the index d0 - d1 * 2 + 2"
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 - d1 * 2 + 2)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[T]]
//  CHECK-SAME:       : tensor<?xf32>) outs(%[[INIT]] : tensor<3x2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     linalg.yield %[[IN]] : f32
//  CHECK-NEXT:   } -> tensor<3x2xf32>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<3x2xf32>
//  CHECK-NEXT: }

// -----
// Four lanes from at most 2.
func.func @vector_just_fits(%m: memref<6xf32>, %i: index, %x: f32) -> vector<4xf32> {
  %bound = arith.constant 3 : index
  %n = arith.remui %i, %bound : index
  %r = vector.transfer_read %m[%n], %x {in_bounds = [true]} : memref<6xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func.func @vector_just_fits(
//   CHECK-NOT:   cf.assert
//       CHECK:   return

// -----
// The same lanes of one element fewer.
func.func @vector_one_too_far(%m: memref<5xf32>, %i: index, %x: f32) -> vector<4xf32> {
  %bound = arith.constant 3 : index
  %n = arith.remui %i, %bound : index
  %r = vector.transfer_read %m[%n], %x {in_bounds = [true]} : memref<5xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func.func @vector_one_too_far(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: memref<5xf32>, %[[I:[a-z0-9_]+]]: index, %[[X:[a-z0-9_]+]]: f32)
//  CHECK-SAME:     -> vector<4xf32> {
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[REMUI:.+]] = arith.remui %[[I]], %[[C3]] : index
//  CHECK-NEXT:   %[[C5:.+]] = arith.constant 5 : index
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi ult, %[[REMUI]], %[[C5]] : index
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (-s0 + 5)>()[%[[REMUI]]]
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi sge, %[[APPLY]], %[[C4]] : index
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPI]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   cf.assert %[[ANDI]], "'vector.transfer_read' op reaches outside its memref<5xf32>"
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[M]][%[[REMUI]]], %[[X]] {in_bounds = [true]}
//  CHECK-SAME:       : memref<5xf32>, vector<4xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<4xf32>
//  CHECK-NEXT: }

// -----
// The view's last element is at 1 + 3 + 1, the buffer's last.
func.func @view_just_fits(%m: memref<6xf32>, %x: f32) {
  %view = memref.reinterpret_cast %m to offset: [1], sizes: [2, 2], strides: [3, 1] : memref<6xf32> to memref<2x2xf32, strided<[3, 1], offset: 1>>
  linalg.fill ins(%x : f32) outs(%view : memref<2x2xf32, strided<[3, 1], offset: 1>>)
  return
}
// CHECK-LABEL: func.func @view_just_fits(
//   CHECK-NOT:   cf.assert
//       CHECK:   return

// -----
// The offset is not known, and a negative stride leads back from it.
func.func @view_at_unknown_offset(%m: memref<6xf32>, %offset: index, %x: f32) {
  %view = memref.reinterpret_cast %m to offset: [%offset], sizes: [2], strides: [-2] : memref<6xf32> to memref<2xf32, strided<[-2], offset: ?>>
  linalg.fill ins(%x : f32) outs(%view : memref<2xf32, strided<[-2], offset: ?>>)
  return
}
// CHECK-LABEL: func.func @view_at_unknown_offset(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: memref<6xf32>, %[[OFFSET:[a-z0-9_]+]]: index, %[[X:[a-z0-9_]+]]: f32) {
//       CHECK:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 - 2)>()[%[[OFFSET]]]
//       CHECK:   %[[CMPI:.+]] = arith.cmpi sle, %c0{{[_0-9]*}}, %[[APPLY]] : index
//  CHECK-NEXT:   %[[C5_1:.+]] = arith.constant 5 : index
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi sle, %[[OFFSET]], %[[C5_1]] : index
//  CHECK-NEXT:   %[[C0_3:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[CMPI_2:.+]] = arith.cmpi sle, %[[C0_3]], %[[OFFSET]] : index
//  CHECK-NEXT:   %[[C5_2:.+]] = arith.constant 5 : index
//  CHECK-NEXT:   %[[CMPI_3:.+]] = arith.cmpi sle, %[[OFFSET]], %[[C5_2]] : index
//       CHECK:   %[[ANDI:.+]] = arith.andi %[[CMPI]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   %[[ANDI_1:.+]] = arith.andi %[[ANDI]], %[[CMPI_2]] : i1
//  CHECK-NEXT:   %[[ANDI_2:.+]] = arith.andi %[[ANDI_1]], %[[CMPI_3]] : i1
//       CHECK:   cf.assert %[[ANDI_2]],
//  CHECK-SAME:       "'memref.reinterpret_cast' op reaches outside the memref<6xf32> that it is a view of"
//  CHECK-NEXT:   %[[REINTERPRET_CAST:.+]] = memref.reinterpret_cast %[[M]] to offset: [%[[OFFSET]]], sizes: [2],
//  CHECK-SAME:       strides: [-2] : memref<6xf32> to memref<2xf32, strided<[-2], offset: ?>>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : f32) outs(%[[REINTERPRET_CAST]] : memref<2xf32, strided<[-2],
//  CHECK-SAME:       offset: ?>>)
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The lanes may pass the end of their row, but unless all do, the row must be there and they can't start before it.
func.func @vector_past_the_end(%m: memref<2x4xf32>, %i: index, %j: index, %x: f32) -> vector<4xf32> {
  %r = vector.transfer_read %m[%i, %j], %x : memref<2x4xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func.func @vector_past_the_end(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: memref<2x4xf32>, %[[I:[a-z0-9_]+]]: index, %[[J:[a-z0-9_]+]]: index,
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: f32) -> vector<4xf32> {
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi ult, %[[I]], %[[C2]] : index
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi sge, %[[J]], %[[C0]] : index
//       CHECK:   %[[ANDI:.+]] = arith.andi %[[CMPI]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[CMPI_2:.+]] = arith.cmpi sge, %[[J]], %[[C4]] : index
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[ANDI]], %[[CMPI_2]] : i1
//  CHECK-NEXT:   cf.assert %[[ORI]], "'vector.transfer_read' op reaches outside its memref<2x4xf32>"
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[M]][%[[I]], %[[J]]], %[[X]] : memref<2x4xf32>,
//  CHECK-SAME:       vector<4xf32>
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<4xf32>
//  CHECK-NEXT: }
