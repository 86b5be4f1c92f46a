// RUN: tensorc-opt --split-input-file --lower-vector-ops --cse --mlir-print-local-scope %s | filecheck %s

// The operands are extended before any product is formed.
func.func @mixed_precision_matmul(%a: vector<3x2xbf16>, %b: vector<2x4xbf16>, %c: vector<3x4xf32>) -> vector<3x4xf32> {
  %r = vector.contract {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      %a, %b, %c : vector<3x2xbf16>, vector<2x4xbf16> into vector<3x4xf32>
  return %r : vector<3x4xf32>
}
// CHECK-LABEL: func @mixed_precision_matmul(
//  CHECK-SAME:     %[[A:.+]]: vector<3x2xbf16>, %[[B:.+]]: vector<2x4xbf16>, %[[C:.+]]: vector<3x4xf32>)
//  CHECK-NEXT:   %[[WIDE_A:.+]] = arith.extf %[[A]]
//  CHECK-NEXT:   %[[WIDE_B:.+]] = arith.extf %[[B]]
//  CHECK-NEXT:   %[[TURNED:.+]] = vector.transpose %[[WIDE_A]], [1, 0]
//  CHECK-NEXT:   vector.extract %[[TURNED]][0]
//       CHECK:   vector.extract %[[WIDE_B]][0]
//       CHECK:   %[[FIRST:.+]] = vector.fma %{{.+}}, %{{.+}}, %[[C]] : vector<3x4xf32>
//       CHECK:   %[[R:.+]] = vector.fma %{{.+}}, %{{.+}}, %[[FIRST]]
//  CHECK-NEXT:   return %[[R]]

// -----
// Both operands run along the reduction, so unrolling it would take them apart lane by lane.
func.func @dot_products(%a: vector<3x8xi8>, %b: vector<8xi8>, %c: vector<3xi32>) -> vector<3xi32> {
  %r = vector.contract {
      indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>],
      iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<3x8xi8>, vector<8xi8> into vector<3xi32>
  return %r : vector<3xi32>
}
//   CHECK-LABEL: func @dot_products(
// CHECK-COUNT-2:   arith.extsi
//         CHECK:   %[[PRODUCTS:.+]] = arith.muli {{.*}} : vector<3x8xi32>
//    CHECK-NEXT:   vector.multi_reduction <add>, %[[PRODUCTS]], %{{.+}} [1]

// -----
func.func @outer_products(%a: vector<2xi32>, %x: i32, %c: vector<2x2xi32>, %mask: vector<2x2xi1>) -> (vector<2xi32>, vector<2x2xi32>) {
  %scaled = vector.outerproduct %a, %x : vector<2xi32>, i32
  %r = vector.mask %mask {
    vector.outerproduct %a, %a, %c {kind = #vector.kind<maxsi>} : vector<2xi32>, vector<2xi32>
  } : vector<2x2xi1> -> vector<2x2xi32>
  return %scaled, %r : vector<2xi32>, vector<2x2xi32>
}
// CHECK-LABEL: func @outer_products(
//  CHECK-SAME:     %[[A:.+]]: vector<2xi32>, %[[X:.+]]: i32, %[[C:.+]]: vector<2x2xi32>, %[[MASK:.+]]: vector<2x2xi1>)
//  CHECK-NEXT:   %[[XS:.+]] = vector.broadcast %[[X]]
//  CHECK-NEXT:   arith.muli %[[A]], %[[XS]]
//       CHECK:   %[[PRODUCT:.+]] = arith.muli
//  CHECK-NEXT:   %[[MAX:.+]] = arith.maxsi %[[C]], %[[PRODUCT]]
//  CHECK-NEXT:   arith.select %[[MASK]], %[[MAX]], %[[C]]

// -----
// Lanes that are off take the identity of the reduction.
func.func @masked_reductions(%row: vector<4xf32>, %x: f32) -> (f32, f32) {
  %mask = vector.constant_mask [3] : vector<4xi1>
  %product = vector.mask %mask { vector.reduction <mul>, %row : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %sum = vector.mask %mask { vector.multi_reduction <add>, %row, %x [0] : vector<4xf32> to f32 } : vector<4xi1> -> f32
  return %product, %sum : f32, f32
}
// CHECK-LABEL: func @masked_reductions(
//  CHECK-SAME:     %[[ROW:.+]]: vector<4xf32>, %[[X:.+]]: f32)
//       CHECK:   %[[MASK:.+]] = vector.create_mask
//  CHECK-NEXT:   %[[ONES:.+]] = arith.constant dense<1.000000e+00>
//  CHECK-NEXT:   %[[FACTORS:.+]] = arith.select %[[MASK]], %[[ROW]], %[[ONES]]
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1.000000e+00
//  CHECK-NEXT:   vector.multi_reduction <mul>, %[[FACTORS]], %[[ONE]]
//  CHECK-NEXT:   %[[ZEROS:.+]] = arith.constant dense<-0.000000e+00>
//  CHECK-NEXT:   %[[TERMS:.+]] = arith.select %[[MASK]], %[[ROW]], %[[ZEROS]]
//  CHECK-NEXT:   vector.multi_reduction <add>, %[[TERMS]], %[[X]]

// -----
func.func @masked_gather(%base: tensor<9xf32>, %i: index, %offsets: vector<4xi32>, %own: vector<4xi1>, %outer: vector<4xi1>, %rest: vector<4xf32>) -> vector<4xf32> {
  %r = vector.mask %outer, %rest {
    vector.gather %base[%i] [%offsets], %own, %rest : tensor<9xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}
// CHECK-LABEL: func @masked_gather(
//  CHECK-NEXT:   %[[BOTH:.+]] = arith.andi
//  CHECK-NEXT:   %[[LANES:.+]] = vector.gather {{.*}}, %[[BOTH]],
//  CHECK-NEXT:   arith.select %{{.+}}, %[[LANES]]

// -----
// The mask follows the base's axes, not the vector's.
func.func @transposed_past_the_end(%base: tensor<?x8xf32>, %i: index, %x: f32, %mask: vector<2x4xi1>) -> vector<4x2xf32> {
  %r = vector.mask %mask {
    vector.transfer_read %base[%i, %i], %x {in_bounds = [true, false], permutation_map = affine_map<(d0, d1) -> (d1, d0)>}
        : tensor<?x8xf32>, vector<4x2xf32>
  } : vector<2x4xi1> -> vector<4x2xf32>
  return %r : vector<4x2xf32>
}
// CHECK-LABEL: func @transposed_past_the_end(
//  CHECK-SAME:     %[[I:[a-z0-9]+]]: index, %{{.+}}: f32, %[[MASK:.+]]: vector<2x4xi1>)
//       CHECK:   %[[SIZE:.+]] = tensor.dim
//  CHECK-NEXT:   %[[ROOM:.+]] = arith.subi %[[SIZE]], %[[I]]
//  CHECK-NEXT:   %[[FOUR:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[INSIDE:.+]] = vector.create_mask %[[ROOM]], %[[FOUR]] : vector<2x4xi1>
//  CHECK-NEXT:   %[[BOTH:.+]] = arith.andi %[[MASK]], %[[INSIDE]]
//  CHECK-NEXT:   vector.transfer_read {{.*}}, %[[BOTH]] {in_bounds = [true, true]

// -----
// One transfer says that it is in bounds, and the other plainly is.
func.func @needs_no_mask(%base: memref<8xf32>, %i: index, %row: vector<4xf32>) {
  %four = arith.constant 4 : index
  // expected-decline {{it is in bounds already}}
  vector.transfer_write %row, %base[%i] {in_bounds = [true]} : vector<4xf32>, memref<8xf32>
  vector.transfer_write %row, %base[%four] : vector<4xf32>, memref<8xf32>
  return
}
// CHECK-LABEL: func @needs_no_mask(
//  CHECK-NEXT:   %[[FOUR:.+]] = arith.constant 4
//  CHECK-NEXT:   vector.transfer_write {{.*}}] {in_bounds = [true]}
//  CHECK-NEXT:   vector.transfer_write {{.*}}[%[[FOUR]]] {in_bounds = [true]}

// -----
func.func @loads_and_stores(%base: memref<8x8xf32>, %i: index, %mask: vector<4xi1>) {
  %row = vector.load %base[%i, %i] : memref<8x8xf32>, vector<4xf32>
  %some = vector.maskedload %base[%i, %i], %mask, %row : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.store %some, %base[%i, %i] : memref<8x8xf32>, vector<4xf32>
  vector.maskedstore %base[%i, %i], %mask, %row : memref<8x8xf32>, vector<4xi1>, vector<4xf32>
  return
}
// CHECK-LABEL: func @loads_and_stores(
//  CHECK-SAME:     %[[MASK:[a-z0-9]+]]: vector<4xi1>)
//       CHECK:   %[[ROW:.+]] = vector.transfer_read
//  CHECK-NEXT:   %[[LANES:.+]] = vector.transfer_read {{.*}}, %[[MASK]] {in_bounds = [true]}
//  CHECK-NEXT:   %[[SOME:.+]] = arith.select %[[MASK]], %[[LANES]], %[[ROW]]
//  CHECK-NEXT:   vector.transfer_write %[[SOME]], {{.*}}] {in_bounds = [true]}
//  CHECK-NEXT:   vector.transfer_write %[[ROW]], {{.*}}], %[[MASK]] {in_bounds = [true]}

// -----
// Whole rows move where they can, and single lanes elsewhere.
func.func @slices(%matrix: vector<4x8xf32>, %pair: vector<2xf32>) -> (vector<1x8xf32>, vector<4x8xf32>, vector<2xf32>) {
  %row = vector.extract_strided_slice %matrix offsets = [2], sizes = [1], strides = [1] : vector<4x8xf32> to vector<1x8xf32>
  %patched = vector.insert_strided_slice %pair, %matrix offsets = [3, 5], strides = [1] : vector<2xf32> into vector<4x8xf32>
  %all = vector.extract_strided_slice %pair offsets = [0], sizes = [2], strides = [1] : vector<2xf32> to vector<2xf32>
  return %row, %patched, %all : vector<1x8xf32>, vector<4x8xf32>, vector<2xf32>
}
// CHECK-LABEL: func @slices(
//  CHECK-SAME:     %[[MATRIX:.+]]: vector<4x8xf32>, %[[PAIR:.+]]: vector<2xf32>)
//       CHECK:   vector.extract %[[MATRIX]][2] : vector<8xf32>
//       CHECK:   %[[FIRST:.+]] = vector.insert %{{.+}}, %[[MATRIX]] [3, 5] : f32
//       CHECK:   %[[SECOND:.+]] = vector.insert %{{.+}}, %[[FIRST]] [3, 6] : f32
//  CHECK-NEXT:   return %{{.+}}, %[[SECOND]], %[[PAIR]]

// -----
func.func @lanes(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<2xf32> {
  %picked = vector.shuffle %a, %b [3, -1] : vector<2xf32>, vector<2xf32>
  %mixed = vector.interleave %picked, %a : vector<2xf32> -> vector<4xf32>
  %evens, %odds = vector.deinterleave %mixed : vector<4xf32> -> vector<2xf32>
  %x, %y = vector.to_elements %odds : vector<2xf32>
  %swapped = vector.from_elements %y, %x : vector<2xf32>
  return %swapped : vector<2xf32>
}
// CHECK-LABEL: func @lanes(
//  CHECK-SAME:     %[[A:.+]]: vector<2xf32>, %[[B:.+]]: vector<2xf32>)
//       CHECK:   vector.extract %[[B]][1]
//       CHECK:   vector.insert %[[A]], %{{.+}} [1] : vector<2xf32> into vector<2x2xf32>
//       CHECK:   %[[ODDS:.+]] = vector.extract %{{.+}}[1] : vector<2xf32> from vector<2x2xf32>
//  CHECK-NEXT:   %[[X:.+]] = vector.extract %[[ODDS]][0]
//  CHECK-NEXT:   %[[Y:.+]] = vector.extract %[[ODDS]][1]
//  CHECK-NEXT:   vector.insert %[[Y]], %{{.+}} [0]
//  CHECK-NEXT:   vector.insert %[[X]], %{{.+}} [1]

// -----
func.func @bitcasts(%floats: vector<2xf32>, %nibbles: vector<8xi4>) -> (vector<4xi16>, vector<4xi8>, vector<2xi32>) {
  %split = vector.bitcast %floats : vector<2xf32> to vector<4xi16>
  %joined = vector.bitcast %nibbles : vector<8xi4> to vector<4xi8>
  %same = vector.bitcast %floats : vector<2xf32> to vector<2xi32>
  return %split, %joined, %same : vector<4xi16>, vector<4xi8>, vector<2xi32>
}
// CHECK-LABEL: func @bitcasts(
//  CHECK-NEXT:   %[[BITS:.+]] = arith.bitcast
//       CHECK:   arith.shrui %[[BITS]]
//       CHECK:   arith.shli {{.*}} : vector<4xi8>
//  CHECK-NEXT:   %[[JOINED:.+]] = arith.ori
//  CHECK-NEXT:   return %{{.+}}, %[[JOINED]], %[[BITS]]

// -----
func.func @scans(%x: vector<2x3x2xi32>, %start: vector<2x2xi32>, %row: vector<3xf16>, %first: vector<f16>)
    -> (vector<2x3x2xi32>, vector<2x2xi32>, vector<3xf16>, vector<f16>) {
  %a:2 = vector.scan <maxsi>, %x, %start reduction_dim = 1, inclusive = true : vector<2x3x2xi32>, vector<2x2xi32>
  %b:2 = vector.scan <add>, %row, %first {inclusive = false, reduction_dim = 0 : i64} : vector<3xf16>, vector<f16>
  return %a#0, %a#1, %b#0, %b#1 : vector<2x3x2xi32>, vector<2x2xi32>, vector<3xf16>, vector<f16>
}
//   CHECK-LABEL: func @scans(
// CHECK-COUNT-2:   arith.maxsi {{.+}} : vector<2x2xi32>
// CHECK-COUNT-2:   arith.addf {{.+}} : f32
//     CHECK-NOT:   vector.scan
//         CHECK:   return

// -----
// These are the forms that the others are rewritten to.
func.func @keeps_plain_forms(%n: index) -> (vector<4xi1>, index) {
  // expected-decline {{it has an axis}}
  %mask = vector.create_mask %n : vector<4xi1>
  // expected-decline {{its lanes are indices}}
  %steps = vector.step : vector<4xindex>
  // expected-decline {{no position is poison}}
  %last = vector.extract %steps[3] : index from vector<4xindex>
  return %mask, %last : vector<4xi1>, index
}
// CHECK-LABEL: func.func @keeps_plain_forms(
//  CHECK-SAME:     %[[N:.+]]: index)
//       CHECK:   %[[CREATE_MASK:.+]] = vector.create_mask %[[N]]
//       CHECK:   %[[STEP:.+]] = vector.step
//       CHECK:   %[[EXTRACT:.+]] = vector.extract %[[STEP]][3]
//       CHECK:   return %[[CREATE_MASK]], %[[EXTRACT]]

// -----
// The lanes that are on go to consecutive places, and come back to the same lanes.
func.func @compressed_accesses(%m: memref<2x4xi32>, %mask: vector<3xi1>, %values: vector<3xi32>, %others: vector<3xi32>) -> vector<3xi32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  vector.compressstore %m[%one, %zero], %mask, %values : memref<2x4xi32>, vector<3xi1>, vector<3xi32>
  %r = vector.expandload %m[%one, %one], %mask, %others : memref<2x4xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  return %r : vector<3xi32>
}
// CHECK-LABEL: func.func @compressed_accesses(
//   CHECK-NOT:   vector.compressstore
//       CHECK:   scf.if
//       CHECK:   memref.store
//       CHECK:   scf.if
//       CHECK:   memref.load
//   CHECK-NOT:   vector.expandload
//       CHECK:   return

// -----
// The last lane is one past the end, the second index is unknown, and so is the third size.
func.func @needs_a_mask(%base: memref<8xf32>, %any: memref<?xf32>, %i: index, %row: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  vector.transfer_write %row, %base[%c5] : vector<4xf32>, memref<8xf32>
  vector.transfer_write %row, %base[%i] : vector<4xf32>, memref<8xf32>
  vector.transfer_write %row, %any[%c0] : vector<4xf32>, memref<?xf32>
  return
}
// CHECK-LABEL: func.func @needs_a_mask(
//  CHECK-SAME:     %[[BASE:[^ ]+]]: memref<8xf32>, %[[ANY:[^ ]+]]: memref<?xf32>, %[[I:[^ ]+]]: index,
//  CHECK-SAME:     %[[ROW:[^ ]+]]: vector<4xf32>) {
//       CHECK:   %[[CREATE_MASK:.+]] = vector.create_mask %c3 : vector<4xi1>
//  CHECK-NEXT:   vector.transfer_write %[[ROW]], %[[BASE]][%c5], %[[CREATE_MASK]] {in_bounds = [true]} :
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %c8, %[[I]] : index
//  CHECK-NEXT:   %[[CREATE_MASK_1:.+]] = vector.create_mask %[[SUBI]] : vector<4xi1>
//  CHECK-NEXT:   vector.transfer_write %[[ROW]], %[[BASE]][%[[I]]], %[[CREATE_MASK_1]] {in_bounds = [true]} :
//  CHECK-NEXT:   %[[DIM:.+]] = memref.dim %[[ANY]], %c0 : memref<?xf32>
//  CHECK-NEXT:   %[[CREATE_MASK_2:.+]] = vector.create_mask %[[DIM]] : vector<4xi1>
//  CHECK-NEXT:   vector.transfer_write %[[ROW]], %[[ANY]][%c0], %[[CREATE_MASK_2]] {in_bounds = [true]} :
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// The mask has no axis for the broadcast.
func.func @broadcast_past_the_end(%base: memref<8xf32>, %i: index, %x: f32) -> vector<2x4xf32> {
  %r = vector.transfer_read %base[%i], %x {in_bounds = [true, false], permutation_map = affine_map<(i) -> (0, i)>}
      : memref<8xf32>, vector<2x4xf32>
  return %r : vector<2x4xf32>
}
// CHECK-LABEL: func.func @broadcast_past_the_end(
//  CHECK-SAME:     %[[BASE:[^ ]+]]: memref<8xf32>, %[[I:[^ ]+]]: index, %[[X:[^ ]+]]: f32) -> vector<2x4xf32> {
//       CHECK:   %[[SUBI:.+]] = arith.subi %c8, %[[I]] : index
//  CHECK-NEXT:   %[[CREATE_MASK:.+]] = vector.create_mask %[[SUBI]] : vector<4xi1>
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[BASE]][%[[I]]], %[[X]],
//  CHECK-SAME:       %[[CREATE_MASK]] {in_bounds = [true, true], permutation_map = affine_map<(d0) -> (0, d0)>} :
//  CHECK-NEXT:   return %[[TRANSFER_READ]] : vector<2x4xf32>
//  CHECK-NEXT: }

// -----
func.func @masks_of_rank_zero(%base: memref<4xf32>, %n: index, %other: vector<f32>) -> (vector<f32>, vector<i1>) {
  %c1 = arith.constant 1 : index
  %on = vector.constant_mask [1] : vector<i1>
  %mask = vector.create_mask %n : vector<i1>
  %r = vector.maskedload %base[%c1], %mask, %other : memref<4xf32>, vector<i1>, vector<f32> into vector<f32>
  return %r, %on : vector<f32>, vector<i1>
}
// CHECK-LABEL: func.func @masks_of_rank_zero(
//  CHECK-SAME:     %[[BASE:[^ ]+]]: memref<4xf32>, %[[N:[^ ]+]]: index, %[[OTHER:[^ ]+]]: vector<f32>)
//  CHECK-SAME:     -> (vector<f32>, vector<i1>) {
//       CHECK:   %[[CREATE_MASK:.+]] = vector.create_mask %c1 : vector<1xi1>
//  CHECK-NEXT:   %[[SHAPE_CAST:.+]] = vector.shape_cast %[[CREATE_MASK]] : vector<1xi1> to vector<i1>
//  CHECK-NEXT:   %[[CREATE_MASK_1:.+]] = vector.create_mask %[[N]] : vector<1xi1>
//  CHECK-NEXT:   %[[SHAPE_CAST_1:.+]] = vector.shape_cast %[[CREATE_MASK_1]] : vector<1xi1> to vector<i1>
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[BASE]][%c1], %[[ZERO]], %[[CREATE_MASK_1]] :
//  CHECK-NEXT:   %[[SELECT:.+]] = arith.select %[[SHAPE_CAST_1]], %[[TRANSFER_READ]], %[[OTHER]] :
//  CHECK-NEXT:   return %[[SELECT]], %[[SHAPE_CAST]] : vector<f32>, vector<i1>
//  CHECK-NEXT: }

// -----
func.func @shuffle_of_rows(%a: vector<2x3xi8>, %b: vector<1x3xi8>) -> vector<2x3xi8> {
  %r = vector.shuffle %a, %b [2, 1] : vector<2x3xi8>, vector<1x3xi8>
  return %r : vector<2x3xi8>
}
// CHECK-LABEL: func.func @shuffle_of_rows(
//  CHECK-SAME:     %[[A:.+]]: vector<2x3xi8>, %[[B:.+]]: vector<1x3xi8>) -> vector<2x3xi8> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0> : vector<2x3xi8>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[B]][0] : vector<3xi8> from vector<1x3xi8>
//  CHECK-NEXT:   %[[INSERT:.+]] = vector.insert %[[EXTRACT]], %[[CST]] [0] : vector<3xi8> into vector<2x3xi8>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[A]][1] : vector<3xi8> from vector<2x3xi8>
//  CHECK-NEXT:   %[[INSERT_1:.+]] = vector.insert %[[EXTRACT_1]], %[[INSERT]] [1] : vector<3xi8> into vector<2x3xi8>
//  CHECK-NEXT:   return %[[INSERT_1]] : vector<2x3xi8>
//  CHECK-NEXT: }

// -----
func.func @step_of_bytes() -> vector<3xi8> {
  %r = vector.step : vector<3xi8>
  return %r : vector<3xi8>
}
// CHECK-LABEL: func.func @step_of_bytes(
//  CHECK-SAME:     ) -> vector<3xi8> {
//  CHECK-NEXT:   %[[STEP:.+]] = vector.step : vector<3xindex>
//  CHECK-NEXT:   %[[INDEX_CAST:.+]] = arith.index_cast %[[STEP]] : vector<3xindex> to vector<3xi8>
//  CHECK-NEXT:   return %[[INDEX_CAST]] : vector<3xi8>
//  CHECK-NEXT: }

// -----
// Any lane will do for a poison position. The other position stays.
func.func @poison_position(%v: vector<2x3xi8>) -> i8 {
  %r = vector.extract %v[1, -1] : i8 from vector<2x3xi8>
  return %r : i8
}
// CHECK-LABEL: func.func @poison_position(
//  CHECK-SAME:     %[[V:.+]]: vector<2x3xi8>) -> i8 {
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[V]][1, 0] : i8 from vector<2x3xi8>
//  CHECK-NEXT:   return %[[EXTRACT]] : i8
//  CHECK-NEXT: }

// -----
// The offsets count elements in row-major order, so one may lead into another row.
func.func @scatter_into_a_tensor(%base: tensor<2x3x4xi32>, %mask: vector<2xi1>, %values: vector<2xi32>) -> tensor<2x3x4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %offsets = arith.constant dense<[13, -1]> : vector<2xi8>
  %r = vector.scatter %base[%c0, %c1, %c1] [%offsets], %mask, %values
      : tensor<2x3x4xi32>, vector<2xi8>, vector<2xi1>, vector<2xi32> -> tensor<2x3x4xi32>
  return %r : tensor<2x3x4xi32>
}
// CHECK-LABEL: func.func @scatter_into_a_tensor(
//  CHECK-SAME:     %[[BASE:[^ ]+]]: tensor<2x3x4xi32>, %[[MASK:[^ ]+]]: vector<2xi1>,
//  CHECK-SAME:     %[[VALUES:[^ ]+]]: vector<2xi32>) -> tensor<2x3x4xi32> {
//       CHECK:   %[[CST:.+]] = arith.constant dense<[13, -1]> : vector<2xi8>
//       CHECK:   %[[FOR:.+]] = scf.for %[[I:[^ ]+]] = %c0 to %c2 step %c1 iter_args(%[[CARRIED:[^ ]+]] = %[[BASE]])
//  CHECK-SAME:       -> (tensor<2x3x4xi32>) {
//  CHECK-NEXT:     %[[EXTRACT:.+]] = vector.extract %[[MASK]][%[[I]]] : i1 from vector<2xi1>
//  CHECK-NEXT:     %[[IF:.+]] = scf.if %[[EXTRACT]] -> (tensor<2x3x4xi32>) {
//  CHECK-NEXT:       %[[EXTRACT_1:.+]] = vector.extract %[[CST]][%[[I]]] : i8 from vector<2xi8>
//  CHECK-NEXT:       %[[INDEX_CAST:.+]] = arith.index_cast %[[EXTRACT_1]] : i8 to index
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 5)>()[%[[INDEX_CAST]]]
//  CHECK-NEXT:       %[[REMSI:.+]] = arith.remsi %[[APPLY]], %c4 : index
//  CHECK-NEXT:       %[[DIVSI:.+]] = arith.divsi %[[APPLY]], %c4 : index
//  CHECK-NEXT:       %[[REMSI_1:.+]] = arith.remsi %[[DIVSI]], %c3 : index
//  CHECK-NEXT:       %[[DIVSI_1:.+]] = arith.divsi %[[DIVSI]], %c3 : index
//  CHECK-NEXT:       %[[EXTRACT_2:.+]] = vector.extract %[[VALUES]][%[[I]]] : i32 from vector<2xi32>
//  CHECK-NEXT:       %[[INSERTED:.+]] = tensor.insert %[[EXTRACT_2]] into %[[CARRIED]][%[[DIVSI_1]], %[[REMSI_1]],
//  CHECK-SAME:           %[[REMSI]]] :
//  CHECK-NEXT:       scf.yield %[[INSERTED]] : tensor<2x3x4xi32>
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[CARRIED]] : tensor<2x3x4xi32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[IF]] : tensor<2x3x4xi32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : tensor<2x3x4xi32>
//  CHECK-NEXT: }

// -----
// A buffer of rank 0 has no index that a later check could catch.
func.func @scatter_into_one_element(%base: memref<i32>, %offsets: vector<2xindex>, %mask: vector<2xi1>, %values: vector<2xi32>) {
  vector.scatter %base[] [%offsets], %mask, %values : memref<i32>, vector<2xindex>, vector<2xi1>, vector<2xi32>
  return
}
// CHECK-LABEL: func.func @scatter_into_one_element(
//  CHECK-SAME:     %[[BASE:[^ ]+]]: memref<i32>, %[[OFFSETS:[^ ]+]]: vector<2xindex>, %[[MASK:[^ ]+]]: vector<2xi1>,
//  CHECK-SAME:     %[[VALUES:[^ ]+]]: vector<2xi32>) {
//       CHECK:   scf.for %[[I:.+]] = %c0 to %c2 step %c1 {
//  CHECK-NEXT:     %[[EXTRACT:.+]] = vector.extract %[[MASK]][%[[I]]] : i1 from vector<2xi1>
//  CHECK-NEXT:     scf.if %[[EXTRACT]] {
//  CHECK-NEXT:       %[[EXTRACT_1:.+]] = vector.extract %[[OFFSETS]][%[[I]]] : index from vector<2xindex>
//  CHECK-NEXT:       %[[CMPI:.+]] = arith.cmpi eq, %[[EXTRACT_1]], %c0 : index
//  CHECK-NEXT:       cf.assert %[[CMPI]], "'vector.scatter' op reaches outside its base"
//  CHECK-NEXT:       %[[EXTRACT_2:.+]] = vector.extract %[[VALUES]][%[[I]]] : i32 from vector<2xi32>
//  CHECK-NEXT:       memref.store %[[EXTRACT_2]], %[[BASE]][] : memref<i32>
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// Each row of the vector is compressed into a row of its own.
func.func @compressed_rows(%m: memref<2x2x4xi32>, %mask: vector<2x2xi1>, %values: vector<2x2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  vector.compressstore %m[%c1, %c0, %c1], %mask, %values : memref<2x2x4xi32>, vector<2x2xi1>, vector<2x2xi32>
  return
}
// CHECK-LABEL: func.func @compressed_rows(
//  CHECK-SAME:     %[[M:[^ ]+]]: memref<2x2x4xi32>, %[[MASK:[^ ]+]]: vector<2x2xi1>,
//  CHECK-SAME:     %[[VALUES:[^ ]+]]: vector<2x2xi32>) {
//       CHECK:   scf.for %[[I:.+]] = %c0 to %c2 step %c1 {
//  CHECK-NEXT:     = scf.for %[[I_1:[^ ]+]] = %c0 to %c2 step %c1 iter_args(%[[CARRIED:[^ ]+]] = %c1) -> (index) {
//  CHECK-NEXT:       %[[EXTRACT:.+]] = vector.extract %[[MASK]][%[[I]], %[[I_1]]] : i1 from vector<2x2xi1>
//  CHECK-NEXT:       %[[IF:.+]] = scf.if %[[EXTRACT]] -> (index) {
//  CHECK-NEXT:         %[[EXTRACT_1:.+]] = vector.extract %[[VALUES]][%[[I]], %[[I_1]]] : i32 from vector<2x2xi32>
//  CHECK-NEXT:         memref.store %[[EXTRACT_1]], %[[M]][%c1, %[[I]], %[[CARRIED]]] : memref<2x2x4xi32>
//  CHECK-NEXT:         %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[CARRIED]]]
//  CHECK-NEXT:         scf.yield %[[APPLY]] : index
//  CHECK-NEXT:       } else {
//  CHECK-NEXT:         scf.yield %[[CARRIED]] : index
//  CHECK-NEXT:       }
//  CHECK-NEXT:       scf.yield %[[IF]] : index
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
