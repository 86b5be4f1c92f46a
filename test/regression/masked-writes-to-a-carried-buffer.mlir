// RUN: tensorc-run %s --check

// The second write must not put back what the buffer held at the start of the trip.
func.func @two_masks() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %trips = util.unfoldable_constant 1 : index
  %three = util.unfoldable_constant 3 : index
  %zero = arith.constant 0 : i32
  %ones = arith.constant dense<1> : vector<4xi32>
  %twos = arith.constant dense<2> : vector<4xi32>
  %wide = vector.create_mask %three : vector<4xi1>
  %narrow = vector.create_mask %trips : vector<4xi1>
  %front = memref.alloc() : memref<4xi32>
  %back = memref.alloc() : memref<4xi32>
  linalg.fill ins(%zero : i32) outs(%front : memref<4xi32>)
  scf.for %i = %c0 to %trips step %c1 iter_args(%now = %front, %next = %back) -> (memref<4xi32>, memref<4xi32>) {
    vector.transfer_write %ones, %now[%c0], %wide {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
    vector.transfer_write %twos, %now[%c0], %narrow {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
    scf.yield %next, %now : memref<4xi32>, memref<4xi32>
  }
  %r = bufferization.to_tensor %front : memref<4xi32> to tensor<4xi32>
  check.expect_eq_const(%r, dense<[2, 1, 1, 0]> : tensor<4xi32>) : tensor<4xi32>
  return
}
