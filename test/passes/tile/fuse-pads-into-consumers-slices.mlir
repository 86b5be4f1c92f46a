// RUN: tensorc-opt --split-input-file --fuse-pads-into-consumers --mlir-print-local-scope %s | filecheck %s

// Slices of a pad that drop an axis, or lie along one that has no padding.

func.func @slice_that_drops_an_axis(%x: tensor<2x2xi8>, %value: i8) -> tensor<3xi8> {
  %padded = tensor.pad %x low[0, 0] high[0, 1] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %value : i8
  } : tensor<2x2xi8> to tensor<2x3xi8>
  // expected-decline {{the slice has strides or drops axes}}
  %r = tensor.extract_slice %padded[1, 0] [1, 3] [1, 1] : tensor<2x3xi8> to tensor<3xi8>
  return %r : tensor<3xi8>
}
// CHECK-LABEL: func @slice_that_drops_an_axis(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x2xi8>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0, 0] high[0, 1]
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[PADDED]][1, 0] [1, 3] [1, 1] : tensor<2x3xi8> to tensor<3xi8>
//  CHECK-NEXT:   return %[[EXTRACTED_SLICE]]

// -----
// Its offset needs no clamp.
func.func @row_of_an_axis_without_padding(%x: tensor<2x2xi8>, %value: i8, %bit: i1) -> tensor<1x3xi8> {
  %row = arith.index_castui %bit : i1 to index
  %padded = tensor.pad %x low[0, 0] high[0, 1] {
  ^bb0(%p0: index, %p1: index):
    tensor.yield %value : i8
  } : tensor<2x2xi8> to tensor<2x3xi8>
  %r = tensor.extract_slice %padded[%row, 0] [1, 3] [1, 1] : tensor<2x3xi8> to tensor<1x3xi8>
  return %r : tensor<1x3xi8>
}
// CHECK-LABEL: func @row_of_an_axis_without_padding(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x2xi8>, %{{[^:]+}}: i8, %[[BIT:[^:]+]]: i1
//  CHECK-NEXT:   %[[INDEX_CASTUI:.+]] = arith.index_castui %[[BIT]] : i1 to index
//       CHECK:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][%[[INDEX_CASTUI]], 0] [1, 2] [1, 1]
//  CHECK-SAME:       : tensor<2x2xi8> to tensor<1x2xi8>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[EXTRACTED_SLICE]] low[0, 0] high[0, 1]
//       CHECK:   return %[[PADDED]]
