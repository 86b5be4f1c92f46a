// The result is a `linalg.conv_1d`, which extends its operands by sign. So 200 counts as -56.
// `mlir-opt` makes the same op.

// REQUIRES: iree
// RUN: not tensorc-opt %s --verify-semantics --external-pass='iree-opt --linalg-specialize-generic-ops' 2>&1 | filecheck %s
// CHECK: changed the meaning of @blur

// DEFINE: %{run} = %S/run-iree --input=3xi8=200,100,10 --input=2xi8=1,2 --input=2xi32=0
// RUN: %{run} < %s | filecheck %s --check-prefix=BEFORE
// RUN: iree-opt --linalg-specialize-generic-ops %s | %{run} | filecheck %s --check-prefix=AFTER
// BEFORE: 2xi32=400 120
// AFTER: 2xi32=144 120

func.func @blur(%pixels: tensor<3xi8>, %taps: tensor<2xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %sums = linalg.generic {
      indexing_maps = [affine_map<(x, t) -> (x + t)>, affine_map<(x, t) -> (t)>, affine_map<(x, t) -> (x)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%pixels, %taps : tensor<3xi8>, tensor<2xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%pixel: i8, %tap: i8, %sum: i32):
    %wide_pixel = arith.extui %pixel : i8 to i32
    %wide_tap = arith.extui %tap : i8 to i32
    %product = arith.muli %wide_pixel, %wide_tap : i32
    %next = arith.addi %sum, %product : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %sums : tensor<2xi32>
}
