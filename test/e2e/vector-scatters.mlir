// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// The third lane is off and far outside, the fourth reaches the next row, and the last overwrites the first.
func.func @scatter_into_tensor() {
  %c0 = arith.constant 0 : index
  %one = util.unfoldable_constant 1 : index
  %base = util.unfoldable_constant dense<0> : tensor<2x3xi32>
  %offsets = arith.constant dense<[1, -1, 99, 3, 1]> : vector<5xi8>
  %mask = arith.constant dense<[true, true, false, true, true]> : vector<5xi1>
  %values = arith.constant dense<[1, 2, 3, 4, 5]> : vector<5xi32>
  %r = vector.scatter %base[%c0, %one] [%offsets], %mask, %values
      : tensor<2x3xi32>, vector<5xi8>, vector<5xi1>, vector<5xi32> -> tensor<2x3xi32>
  check.expect_eq_const(%r, dense<[[2, 0, 5], [0, 4, 0]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  check.expect_eq_const(%base, dense<0> : tensor<2x3xi32>) : tensor<2x3xi32>
  return
}

func.func @scatter_into_buffer() {
  %c0 = arith.constant 0 : index
  %buffer = memref.alloca() : memref<4xi32>
  %offsets = arith.constant dense<[[3, 1], [0, 2]]> : vector<2x2xindex>
  %mask = vector.constant_mask [2, 2] : vector<2x2xi1>
  %steps = vector.step : vector<4xi32>
  %values = vector.shape_cast %steps : vector<4xi32> to vector<2x2xi32>
  vector.scatter %buffer[%c0] [%offsets], %mask, %values {alignment = 4}
      : memref<4xi32>, vector<2x2xindex>, vector<2x2xi1>, vector<2x2xi32>
  %r = iree_codegen.load_from_buffer %buffer : memref<4xi32> -> tensor<4xi32>
  check.expect_eq_const(%r, dense<[2, 1, 3, 0]> : tensor<4xi32>) : tensor<4xi32>
  return
}

// Each row is compressed by itself, and only the lanes that are on need room.
func.func @compress_and_expand() {
  %c0 = arith.constant 0 : index
  %one = util.unfoldable_constant 1 : index
  %buffer = memref.alloca() : memref<2x3xi32>
  %nines = arith.constant dense<9> : vector<2x3xi32>
  vector.store %nines, %buffer[%c0, %c0] : memref<2x3xi32>, vector<2x3xi32>
  %values = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %mask = arith.constant dense<[[true, false, true], [false, true, false]]> : vector<2x3xi1>
  vector.compressstore %buffer[%c0, %one], %mask, %values : memref<2x3xi32>, vector<2x3xi1>, vector<2x3xi32>
  %stored = iree_codegen.load_from_buffer %buffer : memref<2x3xi32> -> tensor<2x3xi32>
  check.expect_eq_const(%stored, dense<[[9, 1, 3], [9, 5, 9]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  %others = arith.constant dense<-1> : vector<4xi32>
  %some = arith.constant dense<[false, true, false, true]> : vector<4xi1>
  %row = vector.expandload %buffer[%c0, %one], %some, %others : memref<2x3xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %init = tensor.empty() : tensor<4xi32>
  %r = vector.transfer_write %row, %init[%c0] : vector<4xi32>, tensor<4xi32>
  check.expect_eq_const(%r, dense<[-1, 1, -1, 3]> : tensor<4xi32>) : tensor<4xi32>
  return
}

func.func @narrow_steps_wrap() {
  %steps = vector.step : vector<258xi8>
  %last = vector.extract %steps[257] : i8 from vector<258xi8>
  %r = tensor.from_elements %last : tensor<i8>
  check.expect_eq_const(%r, dense<1> : tensor<i8>) : tensor<i8>
  return
}

func.func @mask_without_axes() {
  %two = util.unfoldable_constant 2 : index
  %mask = vector.create_mask %two : vector<i1>
  %is_on = vector.extract %mask[] : i1 from vector<i1>
  check.expect_true(%is_on) : i1
  return
}
