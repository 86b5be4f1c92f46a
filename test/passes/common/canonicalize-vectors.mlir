// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @extracts_of_insert(%v: vector<2x3xf32>, %row: vector<3xf32>, %i: index) -> (f32, f32, vector<3xf32>, f32) {
  %c1 = arith.constant 1 : index
  // expected-decline {{the op changes some lanes, and leaves others}}
  %inserted = vector.insert %row, %v[%c1] : vector<3xf32> into vector<2x3xf32>
  // expected-decline {{no position is a constant in range}}
  %inside = vector.extract %inserted[1, 2] : f32 from vector<2x3xf32>
  // expected-decline {{an operand is not a small constant}}
  %beside = vector.extract %inserted[0, 2] : f32 from vector<2x3xf32>
  %whole = vector.extract %inserted[1] : vector<3xf32> from vector<2x3xf32>
  // expected-decline {{the position is dynamic, or the source doesn't show where its lanes come from}}
  %anywhere = vector.extract %inserted[%i, 0] : f32 from vector<2x3xf32>
  return %inside, %beside, %whole, %anywhere : f32, f32, vector<3xf32>, f32
}
// CHECK-LABEL: func.func @extracts_of_insert(
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: vector<2x3xf32>, %[[ROW:[a-z0-9_]+]]: vector<3xf32>,
//  CHECK-SAME:     %[[I:[a-z0-9_]+]]: index) -> (f32, f32, vector<3xf32>, f32) {
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[ROW]], %[[V]] [1] : vector<3xf32> into vector<2x3xf32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[ROW]][2] : f32 from vector<3xf32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[V]][0, 2] : f32 from vector<2x3xf32>
//  CHECK-NEXT:   %[[EXTRACT_2:.+]] = vector.extract %[[INSERT]][%[[I]], 0] : f32 from vector<2x3xf32>
//  CHECK-NEXT:   return %[[EXTRACT]], %[[EXTRACT_1]], %[[ROW]], %[[EXTRACT_2]] : f32, f32, vector<3xf32>, f32
//  CHECK-NEXT: }

// -----
func.func @extracts_of_moves(%v: vector<2x3xf32>, %w: vector<2x3xf32>) -> (f32, f32, f32, f32, vector<3xf32>) {
  // expected-decline {{the op moves lanes or changes the shape}}
  %turned = vector.transpose %v, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %flat = vector.shape_cast %v : vector<2x3xf32> to vector<6xf32>
  %row = vector.extract %v[1] : vector<3xf32> from vector<2x3xf32>
  // expected-decline {{the source doesn't show where its lanes come from}}
  %part = vector.extract_strided_slice %v {offsets = [1, 1], sizes = [1, 2], strides = [1, 1]} : vector<2x3xf32> to vector<1x2xf32>
  // expected-decline {{the op mixes or reorders its operands}}
  %mixed = vector.shuffle %v, %w [3, 0] : vector<2x3xf32>, vector<2x3xf32>
  %a = vector.extract %turned[2, 0] : f32 from vector<3x2xf32>
  %b = vector.extract %flat[4] : f32 from vector<6xf32>
  %c = vector.extract %row[0] : f32 from vector<3xf32>
  %d = vector.extract %part[0, 1] : f32 from vector<1x2xf32>
  %e = vector.extract %mixed[0] : vector<3xf32> from vector<2x3xf32>
  return %a, %b, %c, %d, %e : f32, f32, f32, f32, vector<3xf32>
}
// CHECK-LABEL: func.func @extracts_of_moves(
//  CHECK-SAME:     %[[V:.+]]: vector<2x3xf32>, %[[W:.+]]: vector<2x3xf32>) -> (f32, f32, f32, f32, vector<3xf32>) {
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[V]][0, 2] : f32 from vector<2x3xf32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[V]][1, 1] : f32 from vector<2x3xf32>
//  CHECK-NEXT:   %[[EXTRACT_2:.+]] = vector.extract %[[V]][1, 0] : f32 from vector<2x3xf32>
//  CHECK-NEXT:   %[[EXTRACT_3:.+]] = vector.extract %[[V]][1, 2] : f32 from vector<2x3xf32>
//  CHECK-NEXT:   %[[EXTRACT_4:.+]] = vector.extract %[[W]][1] : vector<3xf32> from vector<2x3xf32>
//  CHECK-NEXT:   return %[[EXTRACT]], %[[EXTRACT_1]], %[[EXTRACT_2]], %[[EXTRACT_3]], %[[EXTRACT_4]] : f32, f32,
//  CHECK-SAME:       f32, f32, vector<3xf32>
//  CHECK-NEXT: }

// -----
func.func @extracts_of_broadcast(%v: vector<2x1xf32>) -> (f32, vector<3xf32>, vector<2x3xf32>) {
  %wide = vector.broadcast %v : vector<2x1xf32> to vector<4x2x3xf32>
  %lane = vector.extract %wide[3, 1, 2] : f32 from vector<4x2x3xf32>
  %row = vector.extract %wide[3, 1] : vector<3xf32> from vector<4x2x3xf32>
  %plane = vector.extract %wide[3] : vector<2x3xf32> from vector<4x2x3xf32>
  return %lane, %row, %plane : f32, vector<3xf32>, vector<2x3xf32>
}
// CHECK-LABEL: func.func @extracts_of_broadcast(
//  CHECK-SAME:     %[[V:.+]]: vector<2x1xf32>) -> (f32, vector<3xf32>, vector<2x3xf32>) {
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[V]][1, 0] : f32 from vector<2x1xf32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[V]][1] : vector<1xf32> from vector<2x1xf32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[EXTRACT_1]] : vector<1xf32> to vector<3xf32>
//  CHECK-NEXT:   %[[BROADCAST_1:.+]] = vector.broadcast %[[V]] : vector<2x1xf32> to vector<2x3xf32>
//  CHECK-NEXT:   return %[[EXTRACT]], %[[BROADCAST]], %[[BROADCAST_1]] : f32, vector<3xf32>, vector<2x3xf32>
//  CHECK-NEXT: }

// -----
func.func @constant_lanes() -> (vector<2xi32>, vector<2x2xi32>, vector<2xi32>) {
  %table = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %c5 = arith.constant 5 : i32
  %c6 = arith.constant 6 : i32
  %row = vector.extract %table[1] : vector<2xi32> from vector<2x2xi32>
  %changed = vector.insert %c5, %table[1, 0] : i32 into vector<2x2xi32>
  %listed = vector.from_elements %c5, %c6 : vector<2xi32>
  return %row, %changed, %listed : vector<2xi32>, vector<2x2xi32>, vector<2xi32>
}
// CHECK-LABEL: func.func @constant_lanes() -> (vector<2xi32>, vector<2x2xi32>, vector<2xi32>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<[3, 4]> : vector<2xi32>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<{{\[\[}}1, 2], [5, 4]]> : vector<2x2xi32>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<[5, 6]> : vector<2xi32>
//  CHECK-NEXT:   return %[[CST]], %[[CST_1]], %[[CST_2]] : vector<2xi32>, vector<2x2xi32>, vector<2xi32>
//  CHECK-NEXT: }

// -----
func.func @inserts(%v: vector<4xf32>, %one: vector<1xf32>, %a: f32, %b: f32) -> (vector<1xf32>, vector<4xf32>, vector<4xf32>) {
  %all = vector.insert %a, %one[0] : f32 into vector<1xf32>
  %lane = vector.extract %v[2] : f32 from vector<4xf32>
  %same = vector.insert %lane, %v[2] : f32 into vector<4xf32>
  %first = vector.insert %a, %v[1] : f32 into vector<4xf32>
  %second = vector.insert %b, %first[1] : f32 into vector<4xf32>
  return %all, %same, %second : vector<1xf32>, vector<4xf32>, vector<4xf32>
}
// CHECK-LABEL: func.func @inserts(
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: vector<4xf32>, %[[ONE:[a-z0-9_]+]]: vector<1xf32>, %[[A:[a-z0-9_]+]]: f32,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: f32) -> (vector<1xf32>, vector<4xf32>, vector<4xf32>) {
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[A]] : f32 to vector<1xf32>
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[B]], %[[V]] [1] : f32 into vector<4xf32>
//  CHECK-NEXT:   return %[[BROADCAST]], %[[V]], %[[INSERT]] : vector<1xf32>, vector<4xf32>, vector<4xf32>
//  CHECK-NEXT: }

// -----
// The last cast cuts across the repeated rows.
func.func @broadcasts(%v: vector<2xf32>) -> (vector<3x4x2xf32>, vector<2x2x2xf32>, vector<2x4xf32>, vector<2x1xf32>) {
  // expected-decline {{the source is not a broadcast}}
  %rows = vector.broadcast %v : vector<2xf32> to vector<4x2xf32>
  %more = vector.broadcast %rows : vector<4x2xf32> to vector<3x4x2xf32>
  %regrouped = vector.shape_cast %rows : vector<4x2xf32> to vector<2x2x2xf32>
  // expected-decline {{the new shape cuts across what is repeated}}
  %across = vector.shape_cast %rows : vector<4x2xf32> to vector<2x4xf32>
  %row = vector.broadcast %v : vector<2xf32> to vector<1x2xf32>
  %column = vector.shape_cast %row : vector<1x2xf32> to vector<2x1xf32>
  return %more, %regrouped, %across, %column : vector<3x4x2xf32>, vector<2x2x2xf32>, vector<2x4xf32>, vector<2x1xf32>
}
// CHECK-LABEL: func.func @broadcasts(
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: vector<2xf32>) -> (vector<3x4x2xf32>, vector<2x2x2xf32>, vector<2x4xf32>,
//  CHECK-SAME:     vector<2x1xf32>) {
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[V]] : vector<2xf32> to vector<4x2xf32>
//  CHECK-NEXT:   %[[BROADCAST_1:.+]] = vector.broadcast %[[V]] : vector<2xf32> to vector<3x4x2xf32>
//  CHECK-NEXT:   %[[BROADCAST_2:.+]] = vector.broadcast %[[V]] : vector<2xf32> to vector<2x2x2xf32>
//  CHECK-NEXT:   %[[SHAPE_CAST:.+]] = vector.shape_cast %[[BROADCAST]] : vector<4x2xf32> to vector<2x4xf32>
//  CHECK-NEXT:   %[[SHAPE_CAST_1:.+]] = vector.shape_cast %[[V]] : vector<2xf32> to vector<2x1xf32>
//  CHECK-NEXT:   return %[[BROADCAST_1]], %[[BROADCAST_2]], %[[SHAPE_CAST]], %[[SHAPE_CAST_1]] : vector<3x4x2xf32>,
//  CHECK-SAME:       vector<2x2x2xf32>, vector<2x4xf32>, vector<2x1xf32>
//  CHECK-NEXT: }

// -----
func.func @moves_of_nothing(%u: vector<1x1x3xf32>, %v: vector<2xf32>, %w: vector<2xf32>) -> (vector<1x1x3xf32>, vector<2xf32>, vector<2xf32>) {
  %turned = vector.transpose %u, [1, 0, 2] : vector<1x1x3xf32> to vector<1x1x3xf32>
  %second = vector.shuffle %v, %w [2, 3] : vector<2xf32>, vector<2xf32>
  %middle = vector.shuffle %v, %w [1, 2] : vector<2xf32>, vector<2xf32>
  return %turned, %second, %middle : vector<1x1x3xf32>, vector<2xf32>, vector<2xf32>
}
// CHECK-LABEL: func.func @moves_of_nothing(
//  CHECK-SAME:     %[[U:[a-z0-9_]+]]: vector<1x1x3xf32>, %[[V:[a-z0-9_]+]]: vector<2xf32>,
//  CHECK-SAME:     %[[W:[a-z0-9_]+]]: vector<2xf32>) -> (vector<1x1x3xf32>, vector<2xf32>, vector<2xf32>) {
//  CHECK-NEXT:   %[[SHUFFLE:.+]] = vector.shuffle %[[V]], %[[W]] [1, 2] : vector<2xf32>, vector<2xf32>
//  CHECK-NEXT:   return %[[U]], %[[W]], %[[SHUFFLE]] : vector<1x1x3xf32>, vector<2xf32>, vector<2xf32>
//  CHECK-NEXT: }

// -----
func.func @strided_slices(%v: vector<8xf32>, %w: vector<2xf32>, %a: f32) -> (vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<8xf32>, vector<8xf32>) {
  %half = vector.extract_strided_slice %v {offsets = [3], sizes = [4], strides = [1]} : vector<8xf32> to vector<4xf32>
  %quarter = vector.extract_strided_slice %half {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  // expected-decline {{the op changes some lanes, and leaves others}}
  %changed = vector.insert_strided_slice %w, %v {offsets = [5], strides = [1]} : vector<2xf32> into vector<8xf32>
  %back = vector.extract_strided_slice %changed {offsets = [5], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  %splat = vector.broadcast %a : f32 to vector<8xf32>
  %uniform = vector.extract_strided_slice %splat {offsets = [5], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  %same = vector.insert_strided_slice %half, %v {offsets = [3], strides = [1]} : vector<4xf32> into vector<8xf32>
  return %quarter, %back, %uniform, %same, %changed : vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<8xf32>, vector<8xf32>
}
// CHECK-LABEL: func.func @strided_slices(
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: vector<8xf32>, %[[W:[a-z0-9_]+]]: vector<2xf32>, %[[A:[a-z0-9_]+]]: f32)
//  CHECK-SAME:     -> (vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<8xf32>, vector<8xf32>) {
//  CHECK-NEXT:   %[[EXTRACT_STRIDED_SLICE:.+]] = vector.extract_strided_slice %[[V]] offsets = [4], sizes = [2],
//  CHECK-SAME:       strides = [1] : vector<8xf32> to vector<2xf32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE:.+]] = vector.insert_strided_slice %[[W]], %[[V]] offsets = [5],
//  CHECK-SAME:       strides = [1] : vector<2xf32> into vector<8xf32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[A]] : f32 to vector<2xf32>
//  CHECK-NEXT:   return %[[EXTRACT_STRIDED_SLICE]], %[[W]], %[[BROADCAST]], %[[V]], %[[INSERT_STRIDED_SLICE]]
//  CHECK-SAME:       : vector<2xf32>, vector<2xf32>, vector<2xf32>, vector<8xf32>, vector<8xf32>
//  CHECK-NEXT: }

// -----
func.func @bitcasts(%v: vector<2xi32>) -> (vector<2xi32>, vector<8xi8>) {
  // expected-decline {{the op changes the type, and its source is not a bitcast}}
  %bytes = vector.bitcast %v : vector<2xi32> to vector<8xi8>
  %back = vector.bitcast %bytes : vector<8xi8> to vector<2xi32>
  return %back, %bytes : vector<2xi32>, vector<8xi8>
}
// CHECK-LABEL: func.func @bitcasts(
//  CHECK-SAME:     %[[V:.+]]: vector<2xi32>) -> (vector<2xi32>, vector<8xi8>) {
//  CHECK-NEXT:   %[[BITCAST:.+]] = vector.bitcast %[[V]] : vector<2xi32> to vector<8xi8>
//  CHECK-NEXT:   return %[[V]], %[[BITCAST]] : vector<2xi32>, vector<8xi8>
//  CHECK-NEXT: }

// -----
func.func @elements(%v: vector<2xf32>, %a: f32) -> (vector<2xf32>, vector<2xf32>, vector<2xf32>, f32, f32) {
  // expected-decline {{the source doesn't show its elements}}
  %parts:2 = vector.to_elements %v : vector<2xf32>
  %same = vector.from_elements %parts#0, %parts#1 : vector<2xf32>
  // expected-decline {{the elements differ, and are not those of one vector}}
  %swapped = vector.from_elements %parts#1, %parts#0 : vector<2xf32>
  %uniform = vector.from_elements %a, %a : vector<2xf32>
  %again:2 = vector.to_elements %swapped : vector<2xf32>
  %lane = vector.extract %swapped[1] : f32 from vector<2xf32>
  return %same, %swapped, %uniform, %again#0, %lane : vector<2xf32>, vector<2xf32>, vector<2xf32>, f32, f32
}
// CHECK-LABEL: func.func @elements(
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: vector<2xf32>, %[[A:[a-z0-9_]+]]: f32) -> (vector<2xf32>, vector<2xf32>,
//  CHECK-SAME:     vector<2xf32>, f32, f32) {
//  CHECK-NEXT:   %[[TO_ELEMENTS:.+]]:2 = vector.to_elements %[[V]] : vector<2xf32>
//  CHECK-NEXT:   %[[FROM_ELEMENTS:.+]] = vector.from_elements %[[TO_ELEMENTS]]#1, %[[TO_ELEMENTS]]#0
//  CHECK-SAME:       : vector<2xf32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[A]] : f32 to vector<2xf32>
//  CHECK-NEXT:   return %[[V]], %[[FROM_ELEMENTS]], %[[BROADCAST]], %[[TO_ELEMENTS]]#1, %[[TO_ELEMENTS]]#0
//  CHECK-SAME:       : vector<2xf32>, vector<2xf32>, vector<2xf32>, f32, f32
//  CHECK-NEXT: }

// -----
func.func @reductions(%one: vector<1xi32>, %column: vector<3x1xi32>, %init: vector<3xi32>, %a: i32) -> (i32, vector<3xi32>, i32) {
  %r = vector.reduction <mul>, %one, %a : vector<1xi32> into i32
  %s = vector.multi_reduction <maxsi>, %column, %init [1] : vector<3x1xi32> to vector<3xi32>
  // expected-decline {{several lanes are combined}}
  %t = vector.reduction <add>, %init : vector<3xi32> into i32
  return %r, %s, %t : i32, vector<3xi32>, i32
}
// CHECK-LABEL: func.func @reductions(
//  CHECK-SAME:     %[[ONE:[a-z0-9_]+]]: vector<1xi32>, %[[COLUMN:[a-z0-9_]+]]: vector<3x1xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: vector<3xi32>, %[[A:[a-z0-9_]+]]: i32) -> (i32, vector<3xi32>, i32) {
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[ONE]][0] : i32 from vector<1xi32>
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[A]], %[[EXTRACT]] : i32
//  CHECK-NEXT:   %[[SHAPE_CAST:.+]] = vector.shape_cast %[[COLUMN]] : vector<3x1xi32> to vector<3xi32>
//  CHECK-NEXT:   %[[MAXSI:.+]] = arith.maxsi %[[INIT]], %[[SHAPE_CAST]] : vector<3xi32>
//  CHECK-NEXT:   %[[REDUCTION:.+]] = vector.reduction <add>, %[[INIT]] : vector<3xi32> into i32
//  CHECK-NEXT:   return %[[MULI]], %[[MAXSI]], %[[REDUCTION]] : i32, vector<3xi32>, i32
//  CHECK-NEXT: }

// -----
// There are vscale lanes.
func.func @scalable_reduction(%v: vector<[1]xi32>) -> i32 {
  // expected-decline {{the op is inside a vector.mask, or has scalable vectors}}
  %r = vector.reduction <add>, %v : vector<[1]xi32> into i32
  return %r : i32
}
// CHECK-LABEL: func.func @scalable_reduction(
//  CHECK-SAME:     %[[V:.+]]: vector<[1]xi32>) -> i32 {
//  CHECK-NEXT:   %[[REDUCTION:.+]] = vector.reduction <add>, %[[V]] : vector<[1]xi32> into i32
//  CHECK-NEXT:   return %[[REDUCTION]] : i32
//  CHECK-NEXT: }

// -----
func.func @masks(%n: index) -> (vector<4xi1>, vector<4xi1>, vector<2x4xi1>, vector<4xi1>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c9 = arith.constant 9 : index
  // expected-decline {{some lanes are on, and some off}}
  %some = vector.create_mask %c3 : vector<4xi1>
  %all = vector.create_mask %c9 : vector<4xi1>
  %none = vector.create_mask %n, %c0 : vector<2x4xi1>
  // expected-decline {{a size is known only at run time}}
  %unknown = vector.create_mask %n : vector<4xi1>
  return %some, %all, %none, %unknown : vector<4xi1>, vector<4xi1>, vector<2x4xi1>, vector<4xi1>
}
// CHECK-LABEL: func.func @masks(
//  CHECK-SAME:     %[[N:.+]]: index) -> (vector<4xi1>, vector<4xi1>, vector<2x4xi1>, vector<4xi1>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<true> : vector<4xi1>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<false> : vector<2x4xi1>
//  CHECK-NEXT:   %[[CONSTANT_MASK:.+]] = vector.constant_mask [3] : vector<4xi1>
//  CHECK-NEXT:   %[[CREATE_MASK:.+]] = vector.create_mask %[[N]] : vector<4xi1>
//  CHECK-NEXT:   return %[[CONSTANT_MASK]], %[[CST]], %[[CST_1]], %[[CREATE_MASK]] : vector<4xi1>, vector<4xi1>,
//  CHECK-SAME:       vector<2x4xi1>, vector<4xi1>
//  CHECK-NEXT: }

// -----
func.func @masked_accesses(%a: memref<8xf32>, %v: vector<4xf32>, %mask: vector<4xi1>) -> (vector<4xf32>, vector<4xf32>) {
  %c2 = arith.constant 2 : index
  %all = vector.constant_mask [4] : vector<4xi1>
  %none = vector.constant_mask [0] : vector<4xi1>
  %r = vector.maskedload %a[%c2], %all, %v : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %s = vector.expandload %a[%c2], %none, %v : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %a[%c2], %all, %v : memref<8xf32>, vector<4xi1>, vector<4xf32>
  vector.maskedstore %a[%c2], %none, %r : memref<8xf32>, vector<4xi1>, vector<4xf32>
  // expected-decline {{the mask is needed}}
  vector.maskedstore %a[%c2], %mask, %r : memref<8xf32>, vector<4xi1>, vector<4xf32>
  return %r, %s : vector<4xf32>, vector<4xf32>
}
// CHECK-LABEL: func.func @masked_accesses(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: memref<8xf32>, %[[V:[a-z0-9_]+]]: vector<4xf32>,
//  CHECK-SAME:     %[[MASK:[a-z0-9_]+]]: vector<4xi1>) -> (vector<4xf32>, vector<4xf32>) {
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[LOAD:.+]] = vector.load %[[A]][%[[C2]]] : memref<8xf32>, vector<4xf32>
//  CHECK-NEXT:   vector.store %[[V]], %[[A]][%[[C2]]] : memref<8xf32>, vector<4xf32>
//  CHECK-NEXT:   vector.maskedstore %[[A]][%[[C2]]], %[[MASK]], %[[LOAD]] : memref<8xf32>, vector<4xi1>,
//  CHECK-SAME:       vector<4xf32>
//  CHECK-NEXT:   return %[[LOAD]], %[[V]] : vector<4xf32>, vector<4xf32>
//  CHECK-NEXT: }

// -----
func.func @mask_regions(%v: vector<4xi32>, %one: vector<1xi32>, %mask: vector<1xi1>) -> (i32, i32) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %r = vector.mask %all { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  // expected-decline {{the mask may turn off some of the op's lanes}}
  %s = vector.mask %mask { vector.reduction <add>, %one : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %r, %s : i32, i32
}
// CHECK-LABEL: func.func @mask_regions(
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: vector<4xi32>, %[[ONE:[a-z0-9_]+]]: vector<1xi32>,
//  CHECK-SAME:     %[[MASK:[a-z0-9_]+]]: vector<1xi1>) -> (i32, i32) {
//  CHECK-NEXT:   %[[REDUCTION:.+]] = vector.reduction <add>, %[[V]] : vector<4xi32> into i32
//  CHECK-NEXT:   %[[MASK_1:.+]] = vector.mask %[[MASK]] { vector.reduction <add>, %[[ONE]]
//  CHECK-SAME:       : vector<1xi32> into i32 } : vector<1xi1> -> i32
//  CHECK-NEXT:   return %[[REDUCTION]], %[[MASK_1]] : i32, i32
//  CHECK-NEXT: }

// -----
// The second write runs past the end, so the read after it gives padding there.
func.func @read_after_write(%x: tensor<6xf32>, %v: vector<4xf32>, %pad: f32) -> (vector<4xf32>, vector<4xf32>) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  // expected-decline {{no buffer is a cast that forgets sizes}}
  %inside = vector.transfer_write %v, %x[%c2] : vector<4xf32>, tensor<6xf32>
  %r = vector.transfer_read %inside[%c2], %pad : tensor<6xf32>, vector<4xf32>
  // expected-decline {{nothing more is known about the lanes}}
  // expected-decline {{the write changes the tensor, and hides no other}}
  %past = vector.transfer_write %v, %x[%c3] : vector<4xf32>, tensor<6xf32>
  // expected-decline {{the tensor was not just written there}}
  %s = vector.transfer_read %past[%c3], %pad : tensor<6xf32>, vector<4xf32>
  return %r, %s : vector<4xf32>, vector<4xf32>
}
// CHECK-LABEL: func.func @read_after_write(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<6xf32>, %[[V:[a-z0-9_]+]]: vector<4xf32>, %[[PAD:[a-z0-9_]+]]: f32)
//  CHECK-SAME:     -> (vector<4xf32>, vector<4xf32>) {
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[TRANSFER_WRITE:.+]] = vector.transfer_write %[[V]], %[[X]][%[[C3]]] : vector<4xf32>,
//  CHECK-SAME:       tensor<6xf32>
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[TRANSFER_WRITE]][%[[C3]]], %[[PAD]]
//  CHECK-SAME:       : tensor<6xf32>, vector<4xf32>
//  CHECK-NEXT:   return %[[V]], %[[TRANSFER_READ]] : vector<4xf32>, vector<4xf32>
//  CHECK-NEXT: }

// -----
func.func @needless_writes(%x: tensor<6xf32>, %v: vector<4xf32>, %w: vector<4xf32>, %pad: f32) -> (tensor<6xf32>, tensor<6xf32>) {
  %c1 = arith.constant 1 : index
  %read = vector.transfer_read %x[%c1], %pad : tensor<6xf32>, vector<4xf32>
  %same = vector.transfer_write %read, %x[%c1] : vector<4xf32>, tensor<6xf32>
  %first = vector.transfer_write %v, %x[%c1] : vector<4xf32>, tensor<6xf32>
  %second = vector.transfer_write %w, %first[%c1] : vector<4xf32>, tensor<6xf32>
  return %same, %second : tensor<6xf32>, tensor<6xf32>
}
// CHECK-LABEL: func.func @needless_writes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<6xf32>, %[[V:[a-z0-9_]+]]: vector<4xf32>,
//  CHECK-SAME:     %[[W:[a-z0-9_]+]]: vector<4xf32>, %[[PAD:[a-z0-9_]+]]: f32) -> (tensor<6xf32>, tensor<6xf32>) {
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[TRANSFER_WRITE:.+]] = vector.transfer_write %[[W]], %[[X]][%[[C1]]] {in_bounds = [true]}
//  CHECK-SAME:       : vector<4xf32>, tensor<6xf32>
//  CHECK-NEXT:   return %[[X]], %[[TRANSFER_WRITE]] : tensor<6xf32>, tensor<6xf32>
//  CHECK-NEXT: }

// -----

// Of three rows, one was inserted whole, one is untouched, and one is only partly new.
// CHECK-LABEL: func.func @rows_of_strided_inserts(
// CHECK-DAG: %[[OLD:.+]] = vector.extract %arg2[0]
// CHECK-DAG: %[[BOTH:.+]] = vector.insert_strided_slice %arg1
// CHECK: %[[MIXED:.+]] = vector.extract %[[BOTH]][2]
// CHECK: return %[[OLD]], %arg0, %[[MIXED]]
func.func @rows_of_strided_inserts(%row: vector<4xf32>, %half: vector<2xf32>, %all: vector<3x4xf32>)
    -> (vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %a = vector.insert_strided_slice %row, %all offsets = [1, 0], strides = [1] : vector<4xf32> into vector<3x4xf32>
  %b = vector.insert_strided_slice %half, %a offsets = [2, 1], strides = [1] : vector<2xf32> into vector<3x4xf32>
  %0 = vector.extract %b[0] : vector<4xf32> from vector<3x4xf32>
  %1 = vector.extract %b[1] : vector<4xf32> from vector<3x4xf32>
  %2 = vector.extract %b[2] : vector<4xf32> from vector<3x4xf32>
  return %0, %1, %2 : vector<4xf32>, vector<4xf32>, vector<4xf32>
}
