// RUN: tensorc-run %s --check

// The tasks get the mask, but not the sizes that it was made from.
func.func @rows() {
  %c0 = arith.constant 0 : index
  %rows = util.unfoldable_constant 1 : index
  %columns = util.unfoldable_constant 2 : index
  %zero = arith.constant 0 : i32
  %ones = arith.constant dense<1> : vector<2x3xi32>
  %mask = vector.create_mask %rows, %columns : vector<2x3xi1>
  %buffer = memref.alloc() : memref<2x2x3xi32>
  linalg.fill ins(%zero : i32) outs(%buffer : memref<2x2x3xi32>)
  scf.forall (%i) in (2) {
    vector.transfer_write %ones, %buffer[%i, %c0, %c0], %mask {in_bounds = [true, true]} : vector<2x3xi32>, memref<2x2x3xi32>
  }
  %r = bufferization.to_tensor %buffer : memref<2x2x3xi32> to tensor<2x2x3xi32>
  check.expect_eq_const(%r, dense<[[[1, 1, 0], [0, 0, 0]], [[1, 1, 0], [0, 0, 0]]]> : tensor<2x2x3xi32>) : tensor<2x2x3xi32>
  return
}
