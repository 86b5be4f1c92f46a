// RUN: tensorc-opt --split-input-file --tensorc-cpu-pipeline='target=x86-64-v3 compile-to=buffer' %s \
// RUN:   --mlir-print-local-scope | filecheck %s

// The bands of rows are a view of the argument, and their merge is a dispatch of its own. A band goes by eight rows,
// and along them by eight vectors, then by one, and then under a mask. Short rows have a version that keeps its sums.
func.func @column_sums(%x: tensor<?x?xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.reduce { arith.addf } ins(%x : tensor<?x?xf32>) outs(%init : tensor<?xf32>) dimensions = [0]
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @column_sums(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: memref<?x?xf32>
//       CHECK:   call @column_sums_dispatch_0(%[[X]],
//       CHECK:   call @column_sums_dispatch_1(
//       CHECK: func private @column_sums_dispatch_0(
//       CHECK:   scf.if
//       CHECK:     scf.for %{{.+}} = %c0 to %c64 step %c1 {{.+}} -> (vector<2x32xf32>)
//       CHECK:   } else {
//       CHECK:   memref.expand_shape {{.+}} into memref<?x64x?xf32
//       CHECK:   scf.forall
//       CHECK:     %[[MASK:.+]] = vector.create_mask {{.+}} : vector<8xi1>
//       CHECK:     scf.for %{{.+}} = %c0 to %c64 step %c8
//       CHECK:       scf.for {{.+}} step %c64
//       CHECK:       scf.for {{.+}} step %c8
//   CHECK-NOT:         %[[MASK]]
//       CHECK:       scf.for {{.+}} step %c8
//       CHECK:         vector.transfer_read {{.+}}, %[[MASK]] {
