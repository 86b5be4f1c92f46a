// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret
// RUN: tensorc-run %s --check --sanitize

func.func @whole_buffer_as_one_vector() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.alloca() : memref<2xvector<2xi32>>
  %first = arith.constant dense<[1, 2]> : vector<2xi32>
  %second = arith.constant dense<[3, 4]> : vector<2xi32>
  memref.store %first, %rows[%c0] : memref<2xvector<2xi32>>
  vector.store %second, %rows[%c1] : memref<2xvector<2xi32>>, vector<2xi32>
  %whole = vector.type_cast %rows : memref<2xvector<2xi32>> to memref<vector<2x2xi32>>
  %lanes = memref.load %whole[] : memref<vector<2x2xi32>>
  %init = tensor.empty() : tensor<2x2xi32>
  %r = vector.transfer_write %lanes, %init[%c0, %c0] : vector<2x2xi32>, tensor<2x2xi32>
  check.expect_eq_const(%r, dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>) : tensor<2x2xi32>
  return
}

func.func @padded_with_a_vector() {
  %c0 = arith.constant 0 : index
  %one = util.unfoldable_constant 1 : index
  %lanes = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %padding = arith.constant dense<[-1, -2]> : vector<2xi32>
  %empty = tensor.empty() : tensor<2xvector<2xi32>>
  %rows = vector.transfer_write %lanes, %empty[%c0] : vector<2x2xi32>, tensor<2xvector<2xi32>>
  %tail = vector.transfer_read %rows[%one], %padding : tensor<2xvector<2xi32>>, vector<2x2xi32>
  %init = tensor.empty() : tensor<2x2xi32>
  %r = vector.transfer_write %tail, %init[%c0, %c0] : vector<2x2xi32>, tensor<2x2xi32>
  check.expect_eq_const(%r, dense<[[3, 4], [-1, -2]]> : tensor<2x2xi32>) : tensor<2x2xi32>
  return
}

func.func @affine_accesses_to_a_selected_buffer() {
  %c0 = arith.constant 0 : index
  %first = util.unfoldable_constant true
  %a = memref.alloca() : memref<2xvector<2xi32>>
  %b = memref.alloca() : memref<2xvector<2xi32>>
  %picked = arith.select %first, %a, %b : memref<2xvector<2xi32>>
  %rank = memref.rank %picked : memref<2xvector<2xi32>>
  %lanes = arith.constant dense<[7, 8]> : vector<2xi32>
  affine.store %lanes, %picked[symbol(%rank)] : memref<2xvector<2xi32>>
  %read = affine.load %a[1] : memref<2xvector<2xi32>>
  %init = tensor.empty() : tensor<2xi32>
  %r = vector.transfer_write %read, %init[%c0] : vector<2xi32>, tensor<2xi32>
  check.expect_eq_const(%r, dense<[7, 8]> : tensor<2xi32>) : tensor<2xi32>
  return
}
