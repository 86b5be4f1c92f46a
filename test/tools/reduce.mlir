// REQUIRES: long
// DEFINE: %{faulty} = --load-pass-plugin=%S/../Inputs/faulty_passes.py
// DEFINE: %{wrong} = --load-pass-plugin=%S/../Inputs/wrong_passes.py

// RUN: tensorc-reduce %s --test='grep -q arith.extsi' -o %t 2>&1 | filecheck %s --check-prefix=PROGRESS
// RUN: filecheck %s --check-prefix=TEST --input-file=%t
// PROGRESS: 0 tests 18 ops {{.*}} the test exits with status 0
// PROGRESS: drop functions
// PROGRESS: done: the test exits with status 0
//      TEST: module {
// TEST-NEXT:   func.func @main() -> i32 {
// TEST-NEXT:     %[[X:.+]] = arith.constant 1 : i8
// TEST-NEXT:     %[[WIDE:.+]] = arith.extsi %[[X]]
// TEST-NEXT:     return %[[WIDE]]
// TEST-NEXT:   }
// TEST-NEXT: }

// RUN: tensorc-reduce %s %{wrong} --pipeline=cse,wrong-zero-extend,canonicalize --miscompiles -q | filecheck %s --check-prefix=WRONG
//      WRONG: func.func @main(%[[X:.+]]: i8) -> i32 {
// WRONG-NEXT:   %[[WIDE:.+]] = arith.extsi %[[X]]
// WRONG-NEXT:   return %[[WIDE]]

// RUN: tensorc-reduce - %{faulty} --pipeline=faulty-report --error='not welcome' -q < %s | filecheck %s --check-prefix=PRODUCT
//      PRODUCT: module {
// PRODUCT-NEXT:   func.func @other(
// PRODUCT-NEXT:     arith.mulf
// PRODUCT-NEXT:     return
// PRODUCT-NEXT:   }
// PRODUCT-NEXT: }

func.func @other(%x: f32, %y: f32) -> f32 {
  %sum = arith.addf %x, %y : f32
  %product = arith.mulf %sum, %y : f32
  return %product : f32
}

#id = affine_map<(i, j) -> (i, j)>
func.func @main(%x: tensor<12x5xi8>, %w: tensor<5x7xi32>) -> tensor<84xi32> {
  %zero = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<12x5xi32>
  %wide = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<12x5xi8>) outs(%empty : tensor<12x5xi32>) {
  ^bb0(%in: i8, %out: i32):
    %extended = arith.extsi %in : i8 to i32
    %twice = arith.addi %extended, %extended : i32
    linalg.yield %twice : i32
  } -> tensor<12x5xi32>
  %init = tensor.empty() : tensor<12x7xi32>
  %zeros = linalg.fill ins(%zero : i32) outs(%init : tensor<12x7xi32>) -> tensor<12x7xi32>
  %product = linalg.matmul ins(%wide, %w : tensor<12x5xi32>, tensor<5x7xi32>) outs(%zeros : tensor<12x7xi32>) -> tensor<12x7xi32>
  %flat = tensor.collapse_shape %product [[0, 1]] : tensor<12x7xi32> into tensor<84xi32>
  %square = arith.muli %flat, %flat : tensor<84xi32>
  return %square : tensor<84xi32>
}
