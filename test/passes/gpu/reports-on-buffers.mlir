// RUN: tensorc-opt --realign-arguments --explain --mlir-pass-statistics %s 2>&1 | filecheck %s --check-prefix=ALIGN
// RUN: tensorc-opt --convert-contracts-to-mma --explain --mlir-pass-statistics %s 2>&1 | filecheck %s --check-prefix=MMA
// RUN: tensorc-opt --create-async-copies --pipeline-copies --explain --mlir-pass-statistics %s 2>&1 | filecheck %s --check-prefix=COPIES
// RUN: tensorc-opt --parallelize-buffer-ops --parallelize-loops --form-kernels --explain --mlir-pass-statistics %s 2>&1 | filecheck %s --check-prefix=KERNELS
// RUN: tensorc-opt --place-scratch --insert-barriers --explain --mlir-pass-statistics %s 2>&1 | filecheck %s --check-prefix=SCRATCH
// RUN: tensorc-opt --reduce-by-shuffles --explain --mlir-pass-statistics %s 2>&1 | filecheck %s --check-prefix=SHUFFLES

// What the passes on buffers explain and count.

// ALIGN: 'func.call' given an aligned copy: of its argument 0
// ALIGN: (S) 1 copies

// MMA: 'vector.contract' put on the tensor cores

// COPIES: 'scf.for' pipelined: in 2 stages
// COPIES: (S) 1 asynchronous copies

// KERNELS: 'scf.for' made parallel
// KERNELS: (S) 1 ops left to scalar code
// KERNELS: (S) 1 ops that move vectors
// KERNELS: (S) 5 kernels

// SCRATCH: 'memref.alloca' put in shared memory
// SCRATCH: 'memref.alloca' made a slice of a larger buffer: which has one for each workgroup
// SCRATCH: 'memref.alloca' put in local memory
// SCRATCH: (S) 5 bytes of local memory
// SCRATCH: (S) 24 bytes of shared memory
// SCRATCH: (S) 1 barriers

// SHUFFLES: 'scf.for' reduced by shuffles: among 2 lanes

func.func private @aligned(%x: memref<4xf32> {bufferization.writable = false, llvm.align = 16}) {
  return
}

// The fill of four elements moves vectors, and that of three doesn't. With the loop and the store, that is four kernels.
func.func @host(%x: memref<4xf32>, %y: memref<3xf32>, %value: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  call @aligned(%x) : (memref<4xf32>) -> ()
  linalg.fill ins(%value : f32) outs(%x : memref<4xf32>)
  linalg.fill ins(%value : f32) outs(%y : memref<3xf32>)
  scf.for %i = %c0 to %c3 step %c1 {
    memref.store %value, %x[%i] : memref<4xf32>
  }
  memref.store %value, %x[%c3] : memref<4xf32>
  return
}

func.func @temporaries(%x: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?xindex>
  scf.forall (%b) in (1) {
    %shared = memref.alloca() : memref<3xindex>
    %sliced = memref.alloca(%n) : memref<?xi8>
    scf.forall (%t) in (3) {
      %local = memref.alloca() : memref<5xi8>
      memref.store %t, %shared[%t] : memref<3xindex>
    } {mapping = [#gpu.thread<x>]}
    %first = memref.load %shared[%c0] : memref<3xindex>
  } {mapping = [#gpu.block<x>]}
  return
}

!tile = memref<32x4xf32, #gpu.address_space<workgroup>>
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @launch(%x: memref<4xf32> {llvm.align = 16}, %a: memref<16x16xf16>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c32 = arith.constant 32 : index
  %zero = arith.constant 0.0 : f32
  %pad = arith.constant 0.0 : f16
  %zeros = arith.constant dense<0.0> : vector<16x16xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %tile = memref.alloca() : !tile
    scf.for %k = %c0 to %c2 step %c1 {
      %v = vector.transfer_read %x[%c0], %zero {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
      vector.transfer_write %v, %tile[%tx, %c0] {in_bounds = [true]} : vector<4xf32>, !tile
      gpu.barrier
      gpu.barrier
    } {tensorc.stages = 2}
    scf.forall (%warp) in (1) {
      %m = vector.transfer_read %a[%c0, %c0], %pad {in_bounds = [true, true]} : memref<16x16xf16>, vector<16x16xf16>
      %r = vector.contract #nn %m, %m, %zeros : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    } {mapping = [#gpu.warp<x>]}
    scf.forall (%i) in (1) {
      %sum = scf.for %j = %c0 to %c2 step %c1 iter_args(%total = %zero) -> f32 {
        %term = memref.load %x[%j] : memref<4xf32>
        %next = arith.addf %total, %term : f32
        scf.yield %next : f32
      } {tensorc.across_lanes}
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
