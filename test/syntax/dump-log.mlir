// RUN: tensorc-opt --split-input-file %s | filecheck %s
// RUN: not tensorc-opt %s 2>&1 | filecheck %s --check-prefix=WHOLE

// WHOLE: this is a log of 3 dumps, so keep one, or read each with `tensorc-opt --split-input-file`, or compare them with `--verify-dumps`

#map = affine_map<(d0) -> (d0 + 1)>

// -----// IR Dump After CSE (cse) //----- //
func.func @main(%x: index) -> index {
  %0 = affine.apply #map(%x)
  return %0 : index
}
// The aliases ahead of the first dump serve all that have none of their own.
//     CHECK: #map = affine_map<(d0) -> (d0 + 1)>
//     CHECK: func @main(
//     CHECK: // -----

// -----// IR Dump Before CanonicalizerPass: canonicalize //----- //
#map = affine_map<(d0) -> (d0 * 2)>
module {
  func.func @main(%x: index) -> index {
    %0 = affine.apply #map(%x)
    return %0 : index
  }
}
//     CHECK: #map = affine_map<(d0) -> (d0 * 2)>
//     CHECK: // -----

// *** IR Dump After Inliner ***
util.func public @main() -> tensor<4xf32> {
  %weights = util.global.load @weights : tensor<4xf32>
  %0 = util.call @helper(%weights) : (tensor<4xf32>) -> tensor<4xf32>
  util.return %0 : tensor<4xf32>
}
// What the dump of one function names is declared for it.
//      CHECK: util.global private mutable @weights = dense_resource<__elided__> : tensor<4xf32>
// CHECK-NEXT: util.func private @helper(%arg0: tensor<4xf32>) -> tensor<4xf32>
// CHECK-NEXT: util.func public @main(
//  CHECK-NOT: // -----
