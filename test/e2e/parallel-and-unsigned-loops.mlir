// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// i is 3, 5, ..., 199 and j is 0, 1, 2. The odd numbers below 200 add up to 10000.
func.func @reductions() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %step = util.unfoldable_constant 2 : index
  %upper = util.unfoldable_constant 200 : index
  %one = arith.constant 1.0 : bf16
  %seven = arith.constant 7 : i32
  %r:3 = scf.parallel (%i, %j) = (%c3, %c0) to (%upper, %c3) step (%step, %c1)
      init (%seven, %c0, %one) -> (i32, index, bf16) {
    %term = arith.index_cast %i : index to i32
    %product = arith.muli %i, %j : index
    scf.reduce(%term, %product, %one : i32, index, bf16) {
    ^bb0(%a: i32, %b: i32):
      %sum = arith.addi %a, %b : i32
      scf.reduce.return %sum : i32
    }, {
    ^bb0(%a: index, %b: index):
      %larger = arith.maxsi %a, %b : index
      scf.reduce.return %larger : index
    }, {
    ^bb0(%a: bf16, %b: bf16):
      %sum = arith.addf %a, %b : bf16
      scf.reduce.return %sum : bf16
    }
  }
  %largest = arith.index_cast %r#1 : index to i32
  %count = arith.fptosi %r#2 : bf16 to i32
  %all = tensor.from_elements %r#0, %largest, %count : tensor<3xi32>
  check.expect_eq_const(%all, dense<[30004, 398, 298]> : tensor<3xi32>) : tensor<3xi32>
  return
}

func.func @stores_and_no_trips() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = util.unfoldable_constant 3 : index
  %five = arith.constant 5 : i32
  %out = memref.alloc() : memref<2x3xi32>
  scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %c3) step (%c1, %c1) {
    %number = affine.apply affine_map<(i, j) -> (10 * i + j)>(%i, %j)
    %element = arith.index_cast %number : index to i32
    memref.store %element, %out[%i, %j] : memref<2x3xi32>
  }
  %init = scf.parallel (%i) = (%c3) to (%c0) step (%c1) init (%five) -> i32 {
    scf.reduce(%five : i32) {
    ^bb0(%a: i32, %b: i32):
      %product = arith.muli %a, %b : i32
      scf.reduce.return %product : i32
    }
  }
  memref.store %init, %out[%c0, %c0] : memref<2x3xi32>
  %result = iree_codegen.load_from_buffer %out : memref<2x3xi32> -> tensor<2x3xi32>
  check.expect_eq_const(%result, dense<[[5, 1, 2], [10, 11, 12]]> : tensor<2x3xi32>) : tensor<2x3xi32>
  return
}

// The first loop takes 100, 170 and 240, and then wraps. The second has a step of 2^63, and so two trips.
func.func @unsigned() {
  %zero = arith.constant 0 : i64
  %lower = util.unfoldable_constant 100 : i8
  %upper = util.unfoldable_constant 255 : i8
  %step = arith.constant 70 : i8
  %bytes = scf.for unsigned %i = %lower to %upper step %step iter_args(%total = %zero) -> i64 : i8 {
    %wide = arith.extui %i : i8 to i64
    %next = arith.addi %total, %wide : i64
    scf.yield %next : i64
  }
  %three = arith.constant 3 : i64
  %top = arith.constant -1 : i64
  %half = util.unfoldable_constant 0x8000000000000000 : i64
  %words = scf.for unsigned %i = %three to %top step %half iter_args(%total = %zero) -> i64 : i64 {
    %next = arith.addi %total, %i : i64
    scf.yield %next : i64
  }
  %none = scf.for unsigned %i = %top to %three step %three iter_args(%total = %three) -> i64 : i64 {
    scf.yield %i : i64
  }
  %all = tensor.from_elements %bytes, %words, %none : tensor<3xi64>
  check.expect_eq_const(%all, dense<[510, -9223372036854775802, 3]> : tensor<3xi64>) : tensor<3xi64>
  return
}
