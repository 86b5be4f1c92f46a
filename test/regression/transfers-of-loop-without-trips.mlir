// A read and a write were hoisted out of a loop that had no trips, and were out of range there.

// RUN: tensorc-opt %s --transform-interpreter --drop-schedule -o %t.mlir
// RUN: filecheck %s < %t.mlir
// RUN: tensorc-run %t.mlir --interpret --input=1xf32=5 --expected_output=f32=5 --expected_output=1xf32=5
// RUN: tensorc-run %t.mlir --interpret --input=3xf32=1,2,3 --expected_output=f32=4 --expected_output=3xf32=4,8,3

// CHECK: scf.if
// CHECK-NEXT: vector.transfer_read
// CHECK-NEXT: scf.for
func.func @double_head(%m: memref<?xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0.0 : f32
  %d = memref.dim %m, %c0 : memref<?xf32>
  scf.for %i = %c1 to %d step %c1 {
    %part = vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<?xf32>, vector<2xf32>
    %twice = arith.addf %part, %part : vector<2xf32>
    vector.transfer_write %twice, %m[%c0] {in_bounds = [true]} : vector<2xf32>, memref<?xf32>
  }
  %first = memref.load %m[%c0] : memref<?xf32>
  return %first : f32
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %same = transform.structured.hoist_redundant_vector_transfers %op : (!op) -> !op
    transform.yield
  }
}
