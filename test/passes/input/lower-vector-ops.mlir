// RUN: tensorc-opt --split-input-file --lower-vector-ops --cse %s | filecheck %s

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
