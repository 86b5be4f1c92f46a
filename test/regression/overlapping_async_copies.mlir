// RUN: tensorc-opt %s --create-async-copies | tensorc-run - --check --interpret

// The first write became an asynchronous copy, which landed after the second and overwrote it.
!tile = memref<4xf32, #gpu.address_space<workgroup>>
func.func @later_write_wins() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %values = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %x = memref.alloc() : memref<2xf32>
  vector.store %values, %x[%c0] : memref<2xf32>, vector<2xf32>
  %tile = memref.alloca() : !tile
  scf.forall (%t) in (1) {
    %first = vector.transfer_read %x[%c0], %zero {in_bounds = [true]} : memref<2xf32>, vector<2xf32>
    vector.transfer_write %first, %tile[%c0] {in_bounds = [true]} : vector<2xf32>, !tile
    %second = vector.transfer_read %x[%c0], %zero {in_bounds = [true]} : memref<2xf32>, vector<2xf32>
    vector.transfer_write %second, %tile[%c1] {in_bounds = [true]} : vector<2xf32>, !tile
    gpu.barrier
  } {mapping = [#gpu.thread<x>]}
  %kept = memref.load %tile[%c1] : !tile
  memref.dealloc %x : memref<2xf32>
  %found = tensor.from_elements %kept : tensor<1xf32>
  check.expect_eq_const(%found, dense<1.0> : tensor<1xf32>) : tensor<1xf32>
  return
}
