// RUN: tensorc-compile %s --compile-from=lower --target=x86-64-v3 --emit=asm | filecheck %s

// The twelve accumulators, two halves of a row of B and one element of A fill 15 of AVX2's 16 registers.
func.func @kernel(%a: memref<6x?xf32>, %b: memref<?x16xf32>, %c: memref<6x16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = ub.poison : f32
  %zero = arith.constant dense<0.0> : vector<6x16xf32>
  %depth = memref.dim %a, %c1 : memref<6x?xf32>
  %sum = scf.for %k = %c0 to %depth step %c1 iter_args(%acc = %zero) -> (vector<6x16xf32>) {
    %lhs = vector.transfer_read %a[%c0, %k], %pad
        {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d0, 0)>}
        : memref<6x?xf32>, vector<6x16xf32>
    %rhs = vector.transfer_read %b[%k, %c0], %pad
        {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (0, d1)>}
        : memref<?x16xf32>, vector<6x16xf32>
    %next = vector.fma %lhs, %rhs, %acc : vector<6x16xf32>
    scf.yield %next : vector<6x16xf32>
  }
  vector.transfer_write %sum, %c[%c0, %c0] {in_bounds = [true, true]} : vector<6x16xf32>, memref<6x16xf32>
  return
}
//    CHECK-LABEL: func.kernel:
//          CHECK:   vxorps
//          CHECK: [[LOOP:\.LBB0_[0-9]+]]:
//      CHECK-NOT:   %rsp
//          CHECK:   vbroadcastss {{.*}}(
//      CHECK-NOT:   {{%rsp|vmovaps}}
//          CHECK:   jne [[LOOP]]
