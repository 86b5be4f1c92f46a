// REQUIRES: iree
// IREE 3.14 takes an unsigned convolution for a named op that extends by sign.

// RUN: not tensorc-opt %s --verify-semantics --external-pass='iree-opt --cse --linalg-specialize-generic-ops' 2>&1 | filecheck %s
// CHECK: error: `iree-opt --linalg-specialize-generic-ops` changed the meaning of @blur

// RUN: tensorc-opt %s --verify-semantics=strict --external-pass='iree-opt --iree-global-optimization-transformation-pipeline' -o %t

// The finding is a lit test, and IREE's own runner shows the fault on it.
// RUN: tensorc-reduce %s -q --external-pass='iree-opt --linalg-specialize-generic-ops' -o %t.mlir
// RUN: filecheck %s --check-prefix=FILE --input-file=%t.mlir
// FILE: Version of iree-opt: IREE compiler version 3.14
// FILE: Expected result[0]:
// FILE: func.func @main() -> i32
// RUN: not %python %S/Inputs/run_finding.py %t.mlir | filecheck %s --check-prefix=LINES
// LINES:      fails: tensorc-opt
// LINES-NEXT: passes: cat
// LINES-NEXT: fails: iree-opt

func.func @blur(%pixels: tensor<5xi8>, %taps: tensor<2xi8>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %sums = linalg.generic {
      indexing_maps = [affine_map<(x, t) -> (x + t)>, affine_map<(x, t) -> (t)>, affine_map<(x, t) -> (x)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%pixels, %taps : tensor<5xi8>, tensor<2xi8>) outs(%init : tensor<4xi32>) {
  ^bb0(%pixel: i8, %tap: i8, %sum: i32):
    %wide_pixel = arith.extui %pixel : i8 to i32
    %wide_tap = arith.extui %tap : i8 to i32
    %product = arith.muli %wide_pixel, %wide_tap : i32
    %next = arith.addi %sum, %product : i32
    linalg.yield %next : i32
  } -> tensor<4xi32>
  return %sums : tensor<4xi32>
}
