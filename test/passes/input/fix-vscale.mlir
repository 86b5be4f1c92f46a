// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --fix-vscale=vscale=4 --verify-semantics %s | filecheck %s
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --vscale=4 --fix-vscale %s | filecheck %s

// A scalable part's position is scaled, a fixed one's is not, and the last part doesn't fit.
func.func @lanes(%t: tensor<?xf32>, %i: index, %pad: f32) -> (f32, f32, f32, index) {
  %mask = vector.constant_mask [2] : vector<[2]xi1>
  %row = vector.transfer_read %t[%i], %pad, %mask : tensor<?xf32>, vector<[2]xf32>
  %half = vector.scalable.extract %row[1] : vector<[1]xf32> from vector<[2]xf32>
  %pair = vector.scalable.extract %row[2] : vector<2xf32> from vector<[2]xf32>
  %past = vector.scalable.extract %row[8] : vector<2xf32> from vector<[2]xf32>
  %a = vector.reduction <maxnumf>, %half : vector<[1]xf32> into f32
  %b = vector.extract %pair[0] : f32 from vector<2xf32>
  %c = vector.extract %past[0] : f32 from vector<2xf32>
  %vscale = vector.vscale
  return %a, %b, %c, %vscale : f32, f32, f32, index
}
//       CHECK: module attributes {tensorc.vscale = 4 : i64}
// CHECK-LABEL: func @lanes(
//       CHECK:   vector.constant_mask [8] : vector<8xi1>
//       CHECK:   %[[ROW:.+]] = vector.transfer_read {{.+}} vector<8xf32>
//       CHECK:   vector.extract_strided_slice %[[ROW]] offsets = [4], sizes = [4]
//       CHECK:   vector.extract_strided_slice %[[ROW]] offsets = [2], sizes = [2]
//       CHECK:   ub.poison : vector<2xf32>
//       CHECK:   arith.constant 4 : index

// -----
// Only the sizes in brackets change.
func.func private @signature(memref<3xvector<2x[4]xf32>>, vector<4xf32>)
    attributes {lowering_config = #iree_cpu.lowering_config<distribution = [8, [8]], vector_common_parallel = [1, [4]]>}
// CHECK-LABEL: @signature(memref<3xvector<2x16xf32>>, vector<4xf32>)
//  CHECK-SAME:   distribution = [8, 32], vector_common_parallel = [1, 16]
