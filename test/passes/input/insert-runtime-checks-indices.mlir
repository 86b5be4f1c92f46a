// RUN: tensorc-opt --split-input-file --insert-runtime-checks --cse --mlir-print-local-scope %s | filecheck %s

// Three loops are the most whose corners are checked ahead. An empty loop reads nothing.
func.func @eight_corners(%t: tensor<9xf32>, %init: tensor<?x2x2xf32>) -> tensor<?x2x2xf32> {
  %r = linalg.map outs(%init : tensor<?x2x2xf32>) (%out: f32) {
    %a = linalg.index 0 : index
    %b = linalg.index 1 : index
    %c = linalg.index 2 : index
    %at = affine.apply affine_map<(a, b, c) -> (a + b + c)>(%a, %b, %c)
    %x = tensor.extract %t[%at] : tensor<9xf32>
    linalg.yield %x : f32
  }
  return %r : tensor<?x2x2xf32>
}
// CHECK-LABEL: func.func @eight_corners(
//  CHECK-SAME:     %{{.+}}: tensor<9xf32>, %[[INIT:.+]]: tensor<?x2x2xf32>) -> tensor<?x2x2xf32> {
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[INIT]], %c0 : tensor<?x2x2xf32>
//       CHECK:   %[[CMPI:.+]] = arith.cmpi eq, %[[DIM]], %c0 : index
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %{{.+}}, %[[CMPI]] : i1
//  CHECK-NEXT:   cf.assert %[[ORI]], "'tensor.extract' op has an index outside its tensor<9xf32>"
//  CHECK-NEXT:   = linalg.map outs(%[[INIT]] : tensor<?x2x2xf32>)

// -----
// A choice that is the same for all elements keeps an index linear. One that depends on the position doesn't.
func.func @chosen_indices(%same: tensor<?xf32>, %varying: tensor<?xi8>, %flag: i1, %shift: index, %init: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.map outs(%init : tensor<3xf32>) (%out: f32) {
    %i = linalg.index 0 : index
    %fixed = arith.select %flag, %i, %shift : index
    %x = tensor.extract %same[%fixed] : tensor<?xf32>
    %is_shift = arith.cmpi eq, %i, %shift : index
    %moving = arith.select %is_shift, %i, %shift : index
    %y = tensor.extract %varying[%moving] : tensor<?xi8>
    linalg.yield %x : f32
  }
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func.func @chosen_indices(
//  CHECK-SAME:     %[[SAME:[^ ]+]]: tensor<?xf32>, %{{[^ ]+}}: tensor<?xi8>, %{{[^ ]+}}: i1, %{{[^ ]+}}: index,
//  CHECK-SAME:     %[[INIT:[^ ]+]]: tensor<3xf32>) -> tensor<3xf32> {
//       CHECK:   cf.assert %{{.+}}, "'tensor.extract' op has an index outside its tensor<?xf32>"
//  CHECK-NEXT:   = linalg.map outs(%[[INIT]] : tensor<3xf32>)
//       CHECK:       = tensor.extract %[[SAME]][%{{.+}}] : tensor<?xf32>
//       CHECK:       cf.assert %{{.+}}, "'tensor.extract' op has an index outside its tensor<?xi8>"

// -----
// A factor of 2^20 or more could wrap between the corners.
func.func @large_factors(%below: tensor<?xf32>, %at: tensor<?xi8>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %less = arith.constant 1048575 : index
  %limit = arith.constant 1048576 : index
  %r = linalg.map outs(%init : tensor<?xf32>) (%out: f32) {
    %i = linalg.index 0 : index
    %small = arith.muli %i, %less : index
    %x = tensor.extract %below[%small] : tensor<?xf32>
    %large = arith.muli %i, %limit : index
    %y = tensor.extract %at[%large] : tensor<?xi8>
    linalg.yield %x : f32
  }
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @large_factors(
//  CHECK-SAME:     %[[BELOW:[^ ]+]]: tensor<?xf32>, %{{[^ ]+}}: tensor<?xi8>, %[[INIT:[^ ]+]]: tensor<?xf32>)
//  CHECK-SAME:     -> tensor<?xf32> {
//       CHECK:   cf.assert %{{.+}}, "'tensor.extract' op has an index outside its tensor<?xf32>"
//  CHECK-NEXT:   = linalg.map outs(%[[INIT]] : tensor<?xf32>)
//       CHECK:       = tensor.extract %[[BELOW]][%{{.+}}] : tensor<?xf32>
//       CHECK:       cf.assert %{{.+}}, "'tensor.extract' op has an index outside its tensor<?xi8>"

// -----
// A remainder, a narrow integer and an xor may each be largest between the corners.
func.func @indices_that_are_not_linear(%a: tensor<?xf32>, %b: tensor<?xi8>, %c: tensor<?xi16>, %bits: index, %init: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.map outs(%init : tensor<3xf32>) (%out: f32) {
    %i = linalg.index 0 : index
    %rest = affine.apply affine_map<(i) -> (i mod 2)>(%i)
    %x = tensor.extract %a[%rest] : tensor<?xf32>
    %narrow = arith.index_cast %i : index to i8
    %wide = arith.index_cast %narrow : i8 to index
    %y = tensor.extract %b[%wide] : tensor<?xi8>
    %flipped = arith.xori %i, %bits : index
    %z = tensor.extract %c[%flipped] : tensor<?xi16>
    linalg.yield %x : f32
  }
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func.func @indices_that_are_not_linear(
//  CHECK-SAME:     %[[A:[^ ]+]]: tensor<?xf32>, %{{[^ ]+}}: tensor<?xi8>, %{{[^ ]+}}: tensor<?xi16>,
//  CHECK-SAME:     %{{[^ ]+}}: index, %[[INIT:[^ ]+]]: tensor<3xf32>) -> tensor<3xf32> {
//  CHECK-NEXT:   = linalg.map outs(%[[INIT]] : tensor<3xf32>)
//       CHECK:       cf.assert %{{.+}}, "'tensor.extract' op has an index outside its tensor<?xf32>"
//  CHECK-NEXT:       = tensor.extract %[[A]][%{{.+}}] : tensor<?xf32>
//       CHECK:       cf.assert %{{.+}}, "'tensor.extract' op has an index outside its tensor<?xi8>"
//       CHECK:       cf.assert %{{.+}}, "'tensor.extract' op has an index outside its tensor<?xi16>"

// -----
// Arithmetic that is the same for all elements is repeated ahead of the loop, but a read, which may fail, is not.
func.func @invariant_terms(%a: tensor<?xf32>, %b: tensor<?xi8>, %shifts: tensor<?xindex>, %n: index, %init: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %r = linalg.map outs(%init : tensor<2xf32>) (%out: f32) {
    %i = linalg.index 0 : index
    %square = arith.muli %n, %n : index
    %computed = arith.addi %i, %square : index
    %x = tensor.extract %a[%computed] : tensor<?xf32>
    %shift = tensor.extract %shifts[%c0] : tensor<?xindex>
    %read = arith.addi %i, %shift : index
    %y = tensor.extract %b[%read] : tensor<?xi8>
    linalg.yield %x : f32
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func.func @invariant_terms(
//  CHECK-SAME:     %[[A:[^ ]+]]: tensor<?xf32>, %{{[^ ]+}}: tensor<?xi8>, %[[SHIFTS:[^ ]+]]: tensor<?xindex>,
//  CHECK-SAME:     %{{[^ ]+}}: index, %[[INIT:[^ ]+]]: tensor<2xf32>) -> tensor<2xf32> {
//       CHECK:   cf.assert %{{.+}}, "'tensor.extract' op has an index outside its tensor<?xf32>"
//       CHECK:   cf.assert %{{.+}}, "'tensor.extract' op has an index outside its tensor<?xindex>"
//  CHECK-NEXT:   = linalg.map outs(%[[INIT]] : tensor<2xf32>)
//       CHECK:       = tensor.extract %[[A]][%{{.+}}] : tensor<?xf32>
//  CHECK-NEXT:       = tensor.extract %[[SHIFTS]][%c0] : tensor<?xindex>
//       CHECK:       cf.assert %{{.+}}, "'tensor.extract' op has an index outside its tensor<?xi8>"

// -----
// The tensor doesn't exist ahead of the loop.
func.func @tensor_of_the_body(%a: f32, %b: f32, %init: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.map outs(%init : tensor<?xf32>) (%out: f32) {
    %i = linalg.index 0 : index
    %pair = tensor.from_elements %a, %b : tensor<2xf32>
    %x = tensor.extract %pair[%i] : tensor<2xf32>
    linalg.yield %x : f32
  }
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func.func @tensor_of_the_body(
//  CHECK-SAME:     %[[A:[^ ]+]]: f32, %[[B:[^ ]+]]: f32, %[[INIT:[^ ]+]]: tensor<?xf32>) -> tensor<?xf32> {
//  CHECK-NEXT:   %[[MAPPED:.+]] = linalg.map outs(%[[INIT]] : tensor<?xf32>)
//  CHECK-NEXT:     (%{{.+}}: f32) {
//  CHECK-NEXT:       %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:       %[[FROM_ELEMENTS:.+]] = tensor.from_elements %[[A]], %[[B]] : tensor<2xf32>
//       CHECK:       %[[CMPI:.+]] = arith.cmpi ult, %[[INDEX]], %c2 : index
//  CHECK-NEXT:       cf.assert %[[CMPI]], "'tensor.extract' op has an index outside its tensor<2xf32>"
//  CHECK-NEXT:       %[[EXTRACTED:.+]] = tensor.extract %[[FROM_ELEMENTS]][%[[INDEX]]] : tensor<2xf32>
//  CHECK-NEXT:       linalg.yield %[[EXTRACTED]] : f32
//  CHECK-NEXT:     }
//  CHECK-NEXT:   return %[[MAPPED]] : tensor<?xf32>
//  CHECK-NEXT: }

// -----
// Over the remainder the corners say nothing, so each point of the second loop is checked, unless the first is empty.
func.func @quotient_of_a_remainder(%t: tensor<?xf32>, %init: tensor<?x5xf32>) -> tensor<?x5xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> ((j mod 3) floordiv 2)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%t : tensor<?xf32>) outs(%init : tensor<?x5xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<?x5xf32>
  return %r : tensor<?x5xf32>
}
// CHECK-LABEL: func.func @quotient_of_a_remainder(
//  CHECK-SAME:     %[[T:.+]]: tensor<?xf32>, %[[INIT:.+]]: tensor<?x5xf32>) -> tensor<?x5xf32> {
//       CHECK:   %[[DIM:.+]] = tensor.dim %[[INIT]], %c0 : tensor<?x5xf32>
//  CHECK-NEXT:   %[[DIM_1:.+]] = tensor.dim %[[T]], %c0 : tensor<?xf32>
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[DIM]], %c0 : index
//  CHECK-NEXT:   = tensor.empty() : tensor<5xi8>
//       CHECK:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> ((s0 mod 3) floordiv 2)>()[%[[INDEX]]]
//  CHECK-NEXT:     %[[CMPI_1:.+]] = arith.cmpi ult, %[[APPLY]], %[[DIM_1]] : index
//  CHECK-NEXT:     %[[ORI:.+]] = arith.ori %[[CMPI_1]], %[[CMPI]] : i1
//  CHECK-NEXT:     cf.assert %[[ORI]],
//  CHECK-SAME:         "'linalg.generic' op reaches outside axis 0 of operand #0 with the index (d1 mod 3) floordiv 2"

// -----
// The size is 3 or 4, and the last index is 3. A loop of one trip is not an empty one.
func.func @map_one_past_the_end(%four: tensor<4xf32>, %i: index, %init: tensor<1x3xf32>) -> tensor<1x3xf32> {
  %size = affine.apply affine_map<()[i] -> (i mod 2 + 3)>()[%i]
  %t = tensor.extract_slice %four[0] [%size] [1] : tensor<4xf32> to tensor<?xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (j + 1)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%t : tensor<?xf32>) outs(%init : tensor<1x3xf32>) {
  ^bb0(%next: f32, %out: f32):
    linalg.yield %next : f32
  } -> tensor<1x3xf32>
  return %r : tensor<1x3xf32>
}
// CHECK-LABEL: func.func @map_one_past_the_end(
//  CHECK-SAME:     %{{.+}}: tensor<4xf32>, %[[I:[^ ]+]]: index, %{{.+}}: tensor<1x3xf32>) -> tensor<1x3xf32> {
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 2 + 3)>()[%[[I]]]
//       CHECK:   %[[CMPI:.+]] = arith.cmpi ult, %c1, %[[APPLY]] : index
//       CHECK:   %[[CMPI_1:.+]] = arith.cmpi ult, %c3, %[[APPLY]] : index
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CMPI]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   cf.assert %[[ANDI]], "'linalg.generic' op reaches outside axis 0 of operand #0 with the index d1 + 1"

// -----
// With no trips, not even a check is built.
func.func @map_of_an_empty_loop(%t: tensor<?xf32>, %init: tensor<0x2xf32>) -> tensor<0x2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j mod 2)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%t : tensor<?xf32>) outs(%init : tensor<0x2xf32>) {
  ^bb0(%x: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<0x2xf32>
  return %r : tensor<0x2xf32>
}
// CHECK-LABEL: func.func @map_of_an_empty_loop(
//  CHECK-NEXT:   = linalg.generic {{.+}} : tensor<0x2xf32>)

// -----
// Lanes may pass the end where the op says so, the last row is there, and a broadcast reads one element.
func.func @transfers_that_need_none(%m: memref<2x4xf32>, %i: index, %x: f32) -> (vector<4xf32>, vector<8xf32>) {
  %row = affine.apply affine_map<()[i] -> (i mod 2)>()[%i]
  %column = affine.apply affine_map<()[i] -> (i mod 9)>()[%i]
  %c3 = arith.constant 3 : index
  %past = vector.transfer_read %m[%row, %column], %x : memref<2x4xf32>, vector<4xf32>
  %spread = vector.transfer_read %m[%row, %c3], %x {in_bounds = [true], permutation_map = affine_map<(i, j) -> (0)>}
      : memref<2x4xf32>, vector<8xf32>
  return %past, %spread : vector<4xf32>, vector<8xf32>
}
// CHECK-LABEL: func.func @transfers_that_need_none(
//  CHECK-SAME:     %[[M:[^ ]+]]: memref<2x4xf32>, %[[I:[^ ]+]]: index, %[[X:[^ ]+]]: f32)
//  CHECK-SAME:     -> (vector<4xf32>, vector<8xf32>) {
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 2)>()[%[[I]]]
//  CHECK-NEXT:   %[[APPLY_1:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 9)>()[%[[I]]]
//   CHECK-NOT:   cf.assert
//       CHECK:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[M]][%[[APPLY]], %[[APPLY_1]]], %[[X]] :
//  CHECK-NEXT:   %[[TRANSFER_READ_1:.+]] = vector.transfer_read %[[M]][%[[APPLY]], %c3],
//  CHECK-SAME:       %[[X]] {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (0)>} :
//  CHECK-NEXT:   return %[[TRANSFER_READ]], %[[TRANSFER_READ_1]] : vector<4xf32>, vector<8xf32>
//  CHECK-NEXT: }

// -----
// The mask may have one lane more than the buffer.
func.func @mask_too_long(%m: memref<3xf32>, %i: index, %x: f32) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %n = affine.apply affine_map<()[i] -> (i mod 5)>()[%i]
  %mask = vector.create_mask %n : vector<4xi1>
  %r = vector.transfer_read %m[%c0], %x, %mask {in_bounds = [true]} : memref<3xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func.func @mask_too_long(
//  CHECK-SAME:     %[[M:[^ ]+]]: memref<3xf32>, %[[I:[^ ]+]]: index, %[[X:[^ ]+]]: f32) -> vector<4xf32> {
//       CHECK:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 mod 5)>()[%[[I]]]
//  CHECK-NEXT:   %[[CREATE_MASK:.+]] = vector.create_mask %[[APPLY]] : vector<4xi1>
//       CHECK:   %[[CREATE_MASK_1:.+]] = vector.create_mask %c3 : vector<4xi1>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<true> : vector<4xi1>
//  CHECK-NEXT:   %[[XORI:.+]] = arith.xori %[[CREATE_MASK]], %[[CST]] : vector<4xi1>
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[CREATE_MASK_1]], %[[XORI]] : vector<4xi1>
//  CHECK-NEXT:   %[[MULTI_REDUCTION:.+]] = vector.multi_reduction <and>, %[[ORI]], %true [0] : vector<4xi1> to i1
//  CHECK-NEXT:   cf.assert %[[MULTI_REDUCTION]], "'vector.transfer_read' op reaches outside its memref<3xf32>"
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[M]][%c0], %[[X]],
//  CHECK-SAME:       %[[CREATE_MASK]] {in_bounds = [true]} :
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<4xf32>
//  CHECK-NEXT: }

// -----
// Only the lanes that are on and before the end of their row need a row that exists.
func.func @masked_lanes_past_the_end(%m: memref<2x4xf32>, %i: index, %j: index, %mask: vector<4xi1>, %x: f32) -> vector<4xf32> {
  %r = vector.transfer_read %m[%i, %j], %x, %mask : memref<2x4xf32>, vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func.func @masked_lanes_past_the_end(
//  CHECK-SAME:     %[[M:[^ ]+]]: memref<2x4xf32>, %[[I:[^ ]+]]: index, %[[J:[^ ]+]]: index,
//  CHECK-SAME:     %[[MASK:[^ ]+]]: vector<4xi1>, %[[X:[^ ]+]]: f32) -> vector<4xf32> {
//       CHECK:   %[[CMPI:.+]] = arith.cmpi ult, %[[I]], %c2 : index
//       CHECK:   %[[CMPI_1:.+]] = arith.cmpi sge, %[[J]], %c0 : index
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (-s0 + 4)>()[%[[J]]]
//  CHECK-NEXT:   %[[CREATE_MASK:.+]] = vector.create_mask %[[APPLY]] : vector<4xi1>
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[MASK]], %[[CREATE_MASK]] : vector<4xi1>
//       CHECK:   %[[CREATE_MASK_1:.+]] = vector.create_mask %c4 : vector<4xi1>
//  CHECK-NEXT:   %[[ANDI_1:.+]] = arith.andi %[[CMPI]], %[[CMPI_1]] : i1
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[ANDI_1]] : i1 to vector<4xi1>
//  CHECK-NEXT:   %[[ANDI_2:.+]] = arith.andi %[[CREATE_MASK_1]], %[[BROADCAST]] : vector<4xi1>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<true> : vector<4xi1>
//  CHECK-NEXT:   %[[XORI:.+]] = arith.xori %[[ANDI]], %[[CST]] : vector<4xi1>
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[ANDI_2]], %[[XORI]] : vector<4xi1>
//       CHECK:   %[[MULTI_REDUCTION:.+]] = vector.multi_reduction <and>, %[[ORI]], %true [0] : vector<4xi1> to i1
//  CHECK-NEXT:   cf.assert %[[MULTI_REDUCTION]], "'vector.transfer_read' op reaches outside its memref<2x4xf32>"
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[M]][%[[I]], %[[J]]], %[[X]], %[[MASK]] :
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<4xf32>
//  CHECK-NEXT: }

// -----
// A broadcast has a mask of one lane.
func.func @masked_broadcast(%m: memref<4xf32>, %i: index, %mask: vector<1xi1>, %x: f32) -> vector<2xf32> {
  %r = vector.transfer_read %m[%i], %x, %mask {in_bounds = [true], permutation_map = affine_map<(i) -> (0)>}
      : memref<4xf32>, vector<2xf32>
  return %r : vector<2xf32>
}
// CHECK-LABEL: func.func @masked_broadcast(
//  CHECK-SAME:     %[[M:[^ ]+]]: memref<4xf32>, %[[I:[^ ]+]]: index, %[[MASK:[^ ]+]]: vector<1xi1>, %[[X:[^ ]+]]: f32)
//  CHECK-SAME:     -> vector<2xf32> {
//       CHECK:   %[[CMPI:.+]] = arith.cmpi ult, %[[I]], %c4 : index
//       CHECK:   %[[CREATE_MASK:.+]] = vector.create_mask %c1 : vector<1xi1>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[CMPI]] : i1 to vector<1xi1>
//  CHECK-NEXT:   %[[ANDI:.+]] = arith.andi %[[CREATE_MASK]], %[[BROADCAST]] : vector<1xi1>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<true> : vector<1xi1>
//  CHECK-NEXT:   %[[XORI:.+]] = arith.xori %[[MASK]], %[[CST]] : vector<1xi1>
//  CHECK-NEXT:   %[[ORI:.+]] = arith.ori %[[ANDI]], %[[XORI]] : vector<1xi1>
//       CHECK:   %[[MULTI_REDUCTION:.+]] = vector.multi_reduction <and>, %[[ORI]], %true [0] : vector<1xi1> to i1
//  CHECK-NEXT:   cf.assert %[[MULTI_REDUCTION]], "'vector.transfer_read' op reaches outside its memref<4xf32>"
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[M]][%[[I]]], %[[X]],
//  CHECK-SAME:       %[[MASK]] {in_bounds = [true], permutation_map = affine_map<(d0) -> (0)>} :
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<2xf32>
//  CHECK-NEXT: }

// -----
// At most 24 ops are repeated for each corner, and one that is used twice counts once.
func.func @long_computations(%a: tensor<?xf32>, %b: tensor<?xi8>, %n: index, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.map outs(%init : tensor<2xf32>) (%out: f32) {
    %op1 = linalg.index 0 : index
    %op2 = arith.addi %op1, %op1 : index
    %op3 = arith.subi %op2, %n : index
    %op4 = arith.addi %op3, %n : index
    %op5 = arith.subi %op4, %n : index
    %op6 = arith.addi %op5, %n : index
    %op7 = arith.subi %op6, %n : index
    %op8 = arith.addi %op7, %n : index
    %op9 = arith.subi %op8, %n : index
    %op10 = arith.addi %op9, %n : index
    %op11 = arith.subi %op10, %n : index
    %op12 = arith.addi %op11, %n : index
    %op13 = arith.subi %op12, %n : index
    %op14 = arith.addi %op13, %n : index
    %op15 = arith.subi %op14, %n : index
    %op16 = arith.addi %op15, %n : index
    %op17 = arith.subi %op16, %n : index
    %op18 = arith.addi %op17, %n : index
    %op19 = arith.subi %op18, %n : index
    %op20 = arith.addi %op19, %n : index
    %op21 = arith.subi %op20, %n : index
    %op22 = arith.addi %op21, %n : index
    %op23 = arith.subi %op22, %n : index
    %op24 = arith.addi %op23, %n : index
    %op25 = arith.subi %op24, %n : index
    %x = tensor.extract %a[%op24] : tensor<?xf32>
    %y = tensor.extract %b[%op25] : tensor<?xi8>
    linalg.yield %x : f32
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func.func @long_computations(
//  CHECK-SAME:     %[[A:[^ ]+]]: tensor<?xf32>, %{{[^ ]+}}: tensor<?xi8>, %{{[^ ]+}}: index,
//  CHECK-SAME:     %[[INIT:[^ ]+]]: tensor<2xf32>) -> tensor<2xf32> {
//       CHECK:   cf.assert %{{.+}}, "'tensor.extract' op has an index outside its tensor<?xf32>"
//  CHECK-NEXT:   = linalg.map outs(%[[INIT]] : tensor<2xf32>)
//       CHECK:       = tensor.extract %[[A]][%{{.+}}] : tensor<?xf32>
//       CHECK:       cf.assert %{{.+}}, "'tensor.extract' op has an index outside its tensor<?xi8>"
