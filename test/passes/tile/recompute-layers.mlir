// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --recompute-layers --mlir-print-local-scope %s | filecheck %s

// Each task has one row of padding and three of the product, which its estimate then counts.
func.func @strips(%a: tensor<6x64xf32>, %b: tensor<64x16xf32>, %out: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<6x16xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<6x16xf32>) -> tensor<6x16xf32>
  %product = linalg.matmul ins(%a, %b : tensor<6x64xf32>, tensor<64x16xf32>) outs(%zeros : tensor<6x16xf32>) -> tensor<6x16xf32>
  %negated = linalg.negf ins(%product : tensor<6x16xf32>) outs(%empty : tensor<6x16xf32>) -> tensor<6x16xf32>
  %padded = tensor.pad %negated low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } {tensorc.recomputed} : tensor<6x16xf32> to tensor<8x16xf32>
  %r = scf.forall (%row) = (0) to (8) step (4) shared_outs(%shared = %out) -> tensor<8x16xf32> {
    %tile = tensor.extract_slice %padded[%row, 0] [4, 16] [1, 1] : tensor<8x16xf32> to tensor<4x16xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %shared[%row, 0] [4, 16] [1, 1] : tensor<4x16xf32> into tensor<8x16xf32>
    }
  } {tensorc.task_nanoseconds = 1000}
  return %r : tensor<8x16xf32>
}
// CHECK-LABEL: func @strips(
//  CHECK-SAME:     %[[A:.+]]: tensor<6x64xf32>, %[[B:.+]]: tensor<64x16xf32>,
//   CHECK-NOT:   {{linalg|tensor.pad}}
//       CHECK:   scf.forall
//       CHECK:     %[[ROWS:.+]] = tensor.extract_slice %[[A]][%{{.+}}, 0] [%[[COUNT:.+]], 64]
//       CHECK:     %[[ZEROS:.+]] = linalg.fill
//  CHECK-NEXT:     %[[PRODUCT:.+]] = linalg.matmul ins(%[[ROWS]], %[[B]] : {{.+}}) outs(%[[ZEROS]] : tensor<?x16xf32>)
//       CHECK:     %[[NEGATED:.+]] = linalg.elementwise <negf> ins(%[[PRODUCT]] :
//       CHECK:     %[[PLACED:.+]] = tensor.insert_slice %[[NEGATED]] into %{{.+}}[%[[ABOVE:.+]], 0] [%[[COUNT]], 16]
//       CHECK:     tensor.extract_slice %[[PLACED]][0, 0] [%[[ABOVE]], 16]
//  CHECK-NEXT:     linalg.fill
//       CHECK:     linalg.fill
//  CHECK-NEXT:     %[[TILE:.+]] = tensor.insert_slice
//       CHECK:     tensor.parallel_insert_slice %[[TILE]]
//       CHECK:   } {tensorc.task_nanoseconds = 1200 : i64}

// -----
// The product is returned too, so only the op after it is computed again.
func.func @stops_at_shared_result(%a: tensor<2x2xf32>, %c: tensor<2x2xf32>, %zero: f32) -> (tensor<4x1xf32>, tensor<2x2xf32>) {
  %product = linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  %negated = linalg.negf ins(%product : tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  %padded = tensor.pad %negated low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } {tensorc.recomputed} : tensor<2x2xf32> to tensor<4x2xf32>
  %tile = tensor.extract_slice %padded[0, 1] [4, 1] [1, 1] : tensor<4x2xf32> to tensor<4x1xf32>
  return %tile, %product : tensor<4x1xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @stops_at_shared_result(
//       CHECK:   %[[PRODUCT:.+]] = linalg.matmul {{.+}} -> tensor<2x2xf32>
//   CHECK-NOT:   linalg
//       CHECK:   %[[COLUMN:.+]] = tensor.extract_slice %[[PRODUCT]][0, 1] [2, 1]
//       CHECK:   linalg.elementwise <negf> ins(%[[COLUMN]] :
//   CHECK-NOT:   tensor.pad

// -----
// The tile has all of the source, which is computed where it is.
func.func @whole_source(%x: tensor<2xf32>, %zero: f32) -> tensor<3xf32> {
  %negated = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %padded = tensor.pad %negated low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } {tensorc.recomputed} : tensor<2xf32> to tensor<4xf32>
  %tile = tensor.extract_slice %padded[0] [3] [1] : tensor<4xf32> to tensor<3xf32>
  return %tile : tensor<3xf32>
}
// CHECK-LABEL: func @whole_source(
//       CHECK:   %[[NEGATED:.+]] = linalg.elementwise <negf>
//   CHECK-NOT:   linalg
//       CHECK:   tensor.insert_slice %[[NEGATED]] into %{{.+}}[1] [2] [1] : tensor<2xf32> into tensor<3xf32>

// -----
func.func @keeps_pads(%x: tensor<2xf32>, %zero: f32) -> (tensor<1xf32>, tensor<3xf32>, tensor<2xf32>, tensor<f32>, tensor<1xf32>) {
  %a = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %unmarked = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<2xf32> to tensor<3xf32>
  %first = tensor.extract_slice %unmarked[1] [1] [1] : tensor<3xf32> to tensor<1xf32>
  %b = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{its one use is not a plain slice}}
  %returned = tensor.pad %b low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } {tensorc.recomputed} : tensor<2xf32> to tensor<3xf32>
  %c = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{its one use is not a plain slice}}
  %strided = tensor.pad %c low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } {tensorc.recomputed} : tensor<2xf32> to tensor<3xf32>
  %ends = tensor.extract_slice %strided[0] [2] [2] : tensor<3xf32> to tensor<2xf32>
  %d = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{its one use is not a plain slice}}
  %dropped = tensor.pad %d low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } {tensorc.recomputed} : tensor<2xf32> to tensor<3xf32>
  %element = tensor.extract_slice %dropped[1] [1] [1] : tensor<3xf32> to tensor<f32>
  // expected-decline {{it is not one padding value around the result of an op that nothing else needs}}
  %argument = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } {tensorc.recomputed} : tensor<2xf32> to tensor<3xf32>
  %last = tensor.extract_slice %argument[2] [1] [1] : tensor<3xf32> to tensor<1xf32>
  return %first, %returned, %ends, %element, %last : tensor<1xf32>, tensor<3xf32>, tensor<2xf32>, tensor<f32>, tensor<1xf32>
}
//   CHECK-LABEL: func @keeps_pads(
// CHECK-COUNT-5:   } : tensor<2xf32> to tensor<3xf32>

// -----
// The first may fail anywhere, the second has another result, the third writes only some places, and the last is a fill.
func.func @keeps_other_sources(%x: tensor<2xf32>, %ok: i1, %zero: f32) -> (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) {
  %a = linalg.map ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) (%in: f32, %out: f32) {
    %is_number = arith.cmpf ord, %zero, %zero : f32
    %holds = arith.ori %is_number, %ok : i1
    cf.assert %holds, "not a number"
    linalg.yield %in : f32
  }
  %b:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%x, %x : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%p: f32, %q: f32):
    linalg.yield %q, %p : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  %c = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 2)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) {
  ^bb0(%p: f32, %q: f32):
    linalg.yield %zero : f32
  } -> tensor<2xf32>
  %d = linalg.fill ins(%zero : f32) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{it is not one padding value around the result of an op that nothing else needs}}
  %padded_a = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } {tensorc.recomputed} : tensor<2xf32> to tensor<3xf32>
  %tile_a = tensor.extract_slice %padded_a[1] [1] [1] : tensor<3xf32> to tensor<1xf32>
  // expected-decline {{it is not one padding value around the result of an op that nothing else needs}}
  %padded_b = tensor.pad %b#0 low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } {tensorc.recomputed} : tensor<2xf32> to tensor<3xf32>
  %tile_b = tensor.extract_slice %padded_b[1] [1] [1] : tensor<3xf32> to tensor<1xf32>
  // expected-decline {{it is not one padding value around the result of an op that nothing else needs}}
  %padded_c = tensor.pad %c low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } {tensorc.recomputed} : tensor<2xf32> to tensor<3xf32>
  %tile_c = tensor.extract_slice %padded_c[1] [1] [1] : tensor<3xf32> to tensor<1xf32>
  // expected-decline {{it is not one padding value around the result of an op that nothing else needs}}
  %padded_d = tensor.pad %d low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } {tensorc.recomputed} : tensor<2xf32> to tensor<3xf32>
  %tile_d = tensor.extract_slice %padded_d[1] [1] [1] : tensor<3xf32> to tensor<1xf32>
  return %tile_a, %tile_b, %tile_c, %tile_d : tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>
}
//   CHECK-LABEL: func @keeps_other_sources(
// CHECK-COUNT-4:   } : tensor<2xf32> to tensor<3xf32>

// -----
func.func @keeps_computed_padding(%x: tensor<2xindex>) -> tensor<2xindex> {
  %copy = linalg.copy ins(%x : tensor<2xindex>) outs(%x : tensor<2xindex>) -> tensor<2xindex>
  // expected-decline {{it is not one padding value around the result of an op that nothing else needs}}
  %padded = tensor.pad %copy low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } {tensorc.recomputed} : tensor<2xindex> to tensor<3xindex>
  %tile = tensor.extract_slice %padded[0] [2] [1] : tensor<3xindex> to tensor<2xindex>
  return %tile : tensor<2xindex>
}
// CHECK-LABEL: func @keeps_computed_padding(
//       CHECK:   } : tensor<2xindex> to tensor<3xindex>

// -----
// A sum of unknown length is estimated as one of 512 terms.
func.func @dynamic_sum(%a: tensor<2x?xf32>, %b: tensor<?x8xf32>, %c: tensor<2x8xf32>, %out: tensor<3x8xf32>, %zero: f32) -> tensor<3x8xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<2x?xf32>, tensor<?x8xf32>) outs(%c : tensor<2x8xf32>) -> tensor<2x8xf32>
  %padded = tensor.pad %product low[1, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } {tensorc.recomputed} : tensor<2x8xf32> to tensor<3x8xf32>
  %r = scf.forall (%column) = (0) to (8) step (4) shared_outs(%shared = %out) -> tensor<3x8xf32> {
    %tile = tensor.extract_slice %padded[0, %column] [3, 4] [1, 1] : tensor<3x8xf32> to tensor<3x4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %shared[0, %column] [3, 4] [1, 1] : tensor<3x4xf32> into tensor<3x8xf32>
    }
  } {tensorc.task_nanoseconds = 0}
  return %r : tensor<3x8xf32>
}
// CHECK-LABEL: func @dynamic_sum(
//       CHECK:   } {tensorc.task_nanoseconds = 385 : i64}

// -----
// The schedule decides.
func.func @unmarked(%x: tensor<4xf32>) -> tensor<3xf32> {
  %zero = arith.constant 0.0 : f32
  %negated = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  // expected-decline {{the pad is not marked for it}}
  %padded = tensor.pad %negated low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<6xf32>
  %part = tensor.extract_slice %padded[0] [3] [1] : tensor<6xf32> to tensor<3xf32>
  return %part : tensor<3xf32>
}
// CHECK-LABEL: func @unmarked(
//       CHECK:   linalg.{{.+}} -> tensor<4xf32>
//  CHECK-NEXT:   tensor.pad
