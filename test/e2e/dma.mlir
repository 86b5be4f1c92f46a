// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret
// RUN: tensorc-opt %s --lower-affine --lower-memref-ops --verify-semantics=strict -o /dev/null

// Without a stride the elements run on into the next row.
func.func @across_rows() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = util.unfoldable_constant 3 : index
  %values = util.unfoldable_constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %zeros = util.unfoldable_constant dense<0> : tensor<5xi32>
  %source = bufferization.to_buffer %values : tensor<3x2xi32> to memref<3x2xi32>
  %dest = bufferization.to_buffer %zeros : tensor<5xi32> to memref<5xi32>
  %tag = memref.alloc() : memref<1xi32>
  memref.dma_start %source[%c1, %c1], %dest[%c1], %count, %tag[%c0] : memref<3x2xi32>, memref<5xi32>, memref<1xi32>
  memref.dma_wait %tag[%c0], %count : memref<1xi32>
  %r = bufferization.to_tensor %dest : memref<5xi32> to tensor<5xi32>
  check.expect_eq_const(%r, dense<[0, 4, 5, 6, 0]> : tensor<5xi32>) : tensor<5xi32>
  return
}

// The stride is for space 0 in both directions, so the last two columns move to the first two.
func.func @tile_through_fast_memory() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %row = util.unfoldable_constant 0 : index
  %values = util.unfoldable_constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %slow = bufferization.to_buffer %values : tensor<2x3xi32> to memref<2x3xi32>
  %fast = memref.alloc() : memref<2x2xi32, 2>
  %tag = memref.alloc() : memref<1xi32>
  affine.dma_start %slow[symbol(%row), symbol(%row) + 1], %fast[0, 0], %tag[0], %c4, %c3, %c2 : memref<2x3xi32>, memref<2x2xi32, 2>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  affine.dma_start %fast[0, 0], %slow[0, 0], %tag[0], %c4, %c3, %c2 : memref<2x2xi32, 2>, memref<2x3xi32>, memref<1xi32>
  affine.dma_wait %tag[0], %c4 : memref<1xi32>
  %r = bufferization.to_tensor %slow : memref<2x3xi32> to tensor<2x3xi32>
  check.expect_eq_const(%r, dense<[[2, 3, 3], [5, 6, 6]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  return
}
