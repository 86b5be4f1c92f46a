// RUN: tensorc-opt --split-input-file --fuse-pads-into-consumers --decompose-pads --vectorize --canonicalize --cse --mlir-print-local-scope %s | filecheck %s

// Two rows of lanes that lie two apart: each is one run under a mask, which is off before and after the source's row,
// and everywhere for a row of padding.
func.func @rows(%x: tensor<5x9xf32>, %value: f32, %init: tensor<2x4xf32>, %i: index, %j: index) -> tensor<2x4xf32> {
  // expected-decline {{its reader loads from its source under masks}}
  %padded = tensor.pad %x low[0, 2] high[1, 0] {
  ^bb0(%a: index, %b: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<5x9xf32> to tensor<6x11xf32>
  // expected-decline {{the pad's reader loads from its source under masks}}
  %tile = tensor.extract_slice %padded[%i, %j] [4, 7] [1, 1] : tensor<6x11xf32> to tensor<4x7xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(h, w) -> (h * 3, w * 2)>, affine_map<(h, w) -> (h, w)>], iterator_types = ["parallel", "parallel"]}
      ins(%tile : tensor<4x7xf32>) outs(%init : tensor<2x4xf32>) {
  ^bb0(%pixel: f32, %out: f32):
    linalg.yield %pixel : f32
  } -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @rows(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<5x9xf32>, %[[VALUE:[^:]+]]: f32, %{{.+}}: tensor<2x4xf32>, %[[I:[^:]+]]: index, %[[J:[^:]+]]: index
//       CHECK:   %[[HEIGHT:.+]] = arith.constant 5 : index
//       CHECK:   %[[START:.+]] = affine.apply {{.+}} -> (s0 - 2)>()[%[[J]]]
//       CHECK:   %[[TO_END:.+]] = affine.apply {{.+}} -> (-s0 + 11)>()[%[[J]]]
//       CHECK:   %[[BEFORE_END:.+]] = vector.create_mask %[[TO_END]] : vector<7xi1>
//       CHECK:   %[[TO_START:.+]] = affine.apply {{.+}} -> (-s0 + 2)>()[%[[J]]]
//       CHECK:   %[[BEFORE_START:.+]] = vector.create_mask %[[TO_START]] : vector<7xi1>
//       CHECK:   %[[COLUMNS:.+]] = arith.xori %[[BEFORE_END]], %[[BEFORE_START]]
//       CHECK:   %[[IS_INSIDE:.+]] = arith.cmpi ult, %[[I]], %[[HEIGHT]]
//       CHECK:   %[[ROW:.+]] = vector.broadcast %[[IS_INSIDE]]
//       CHECK:   %[[MASK:.+]] = arith.andi %[[COLUMNS]], %[[ROW]]
//       CHECK:   %[[SPAN:.+]] = vector.transfer_read %[[X]][%[[I]], %[[START]]], %[[VALUE]], %[[MASK]] {in_bounds = [true]} :
//       CHECK:   %[[PICKED:.+]] = vector.shuffle %[[SPAN]], %[[SPAN]] [0, 2, 4, 6]
//       CHECK:   %[[FIRST:.+]] = vector.insert %[[PICKED]], %{{.+}} [0]
//       CHECK:   %[[NEXT:.+]] = affine.apply {{.+}} -> (s0 + 3)>()[%[[I]]]
//       CHECK:   vector.transfer_read %[[X]][%[[NEXT]], %[[START]]]
//       CHECK:   %[[BOTH:.+]] = vector.insert %{{.+}}, %[[FIRST]] [1]
//       CHECK:   vector.transfer_write %[[BOTH]]

// -----
// Without padding before the row or along the other axis, one bound is enough.
func.func @one_bound(%x: tensor<1x3xf32>, %value: f32, %init: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %padded = tensor.pad %x low[0, 0] high[0, 1] {
  ^bb0(%a: index, %b: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<1x3xf32> to tensor<1x4xf32>
  %r = linalg.negf ins(%padded : tensor<1x4xf32>) outs(%init : tensor<1x4xf32>) -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
// CHECK-LABEL: func @one_bound(
//       CHECK:   %[[MASK:.+]] = vector.constant_mask [3] : vector<4xi1>
//  CHECK-NEXT:   %[[SPAN:.+]] = vector.transfer_read {{.+}}, %[[MASK]] {in_bounds = [true]} : tensor<1x3xf32>, vector<4xf32>
//  CHECK-NEXT:   arith.negf %[[SPAN]]

// -----
// Lanes that go down a column are read one at a time.
func.func @column(%x: tensor<1x1xf32>, %value: f32, %init: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %padded = tensor.pad %x low[1, 0] high[0, 0] {
  ^bb0(%a: index, %b: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<1x1xf32> to tensor<2x1xf32>
  %r = linalg.negf ins(%padded : tensor<2x1xf32>) outs(%init : tensor<2x1xf32>) -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}
// CHECK-LABEL: func @column(
//   CHECK-DAG:   %[[OFF:.+]] = arith.constant dense<false>
//   CHECK-DAG:   %[[ABOVE:.+]] = arith.constant -1 : index
//   CHECK-DAG:   %[[ZERO:.+]] = arith.constant 0 : index
//       CHECK:   %[[LANE:.+]] = vector.transfer_read %{{.+}}[%[[ABOVE]], %[[ZERO]]], %{{.+}}, %[[OFF]] {{.+}}, vector<1xf32>
//       CHECK:   %[[FIRST:.+]] = vector.extract %[[LANE]][0]
//       CHECK:   vector.insert %[[FIRST]], %{{.+}} [0]
//       CHECK:   vector.transfer_read %{{.+}}[%[[ZERO]], %[[ZERO]]]

// -----
// The second row may be off, and then lies beyond the source although that axis has no padding.
func.func @rows_that_are_off(%x: tensor<?x3xf32>, %value: f32, %any: index) -> tensor<?x4xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %some = arith.maxsi %any, %c1 : index
  %rows = arith.minsi %some, %c2 : index
  %padded = tensor.pad %x low[0, 0] high[0, 1] {
  ^bb0(%a: index, %b: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<?x3xf32> to tensor<?x4xf32>
  %tile = tensor.extract_slice %padded[0, 0] [%rows, 4] [1, 1] : tensor<?x4xf32> to tensor<?x4xf32>
  %init = tensor.empty(%rows) : tensor<?x4xf32>
  %r = linalg.negf ins(%tile : tensor<?x4xf32>) outs(%init : tensor<?x4xf32>) -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}
// CHECK-LABEL: func @rows_that_are_off(
//       CHECK:   %[[ONE:.+]] = arith.constant 1 : index
//       CHECK:   %[[HEIGHT:.+]] = tensor.dim
//       CHECK:   arith.cmpi ugt, %[[HEIGHT]], %[[ONE]]

// -----
// The reader is too large for registers, so the pad is built after all.
func.func @stays_scalar(%x: tensor<?xf32>, %value: f32, %init: tensor<?xf32>) -> tensor<?xf32> {
  %padded = tensor.pad %x low[1] high[0] {
  ^bb0(%a: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<?xf32> to tensor<?xf32>
  %r = linalg.negf ins(%padded : tensor<?xf32>) outs(%init : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @stays_scalar(
//   CHECK-NOT:   tensor.pad
//       CHECK:   linalg.fill
//       CHECK:   %[[PADDED:.+]] = tensor.insert_slice
//       CHECK:   ins(%[[PADDED]] :

// -----
// Lanes along a diagonal, or over four apart, are no run. An axis without padding needs no test.
func.func @no_runs(%x: tensor<?x2x5xf32>, %value: f32, %init: tensor<2xf32>) -> tensor<2xf32> {
  %padded = tensor.pad %x low[0, 0, 0] high[0, 0, 1] {
  ^bb0(%a: index, %b: index, %c: index):
    tensor.yield %value : f32
  } {tensorc.masked = true} : tensor<?x2x5xf32> to tensor<?x2x6xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (0, i, i + 1)>, affine_map<(i) -> (0, 0, i * 5)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%padded, %padded : tensor<?x2x6xf32>, tensor<?x2x6xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%diagonal: f32, %far: f32, %out: f32):
    %sum = arith.addf %diagonal, %far : f32
    linalg.yield %sum : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
//   CHECK-LABEL: func @no_runs(
//     CHECK-NOT:   arith.cmpi
// CHECK-COUNT-4:   vector.transfer_read {{.+}} : tensor<?x2x5xf32>, vector<1xf32>
