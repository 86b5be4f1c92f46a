// RUN: tensorc-run %s --interpret --input='2x2xf32=[1 2][3 4.5]' --input=3 | filecheck %s
// CHECK:      result[0]: 2x2xf32=[3 6][9 13.5]
// CHECK-NEXT: result[1]: i32=3

// Arrays go through files, one after another, and are compared within a tolerance.
// RUN: tensorc-run %s --interpret --input=2x2xf32=1 --input=i32=2 --output=@%t.npy --output=+%t.npy
// RUN: tensorc-run %s --interpret '--input=*%t.npy' --expected_output=2x2xf32=4.00001 --expected_output=2 \
// RUN:   | filecheck %s --check-prefix=MATCH
// MATCH: the outputs match --expected_output

// RUN: not tensorc-run %s -interpret --input=@%t.npy --input=2 --expected_output='2x2xf32=4 4 5 4' \
// RUN:   --expected_output='(ignored)' 2>&1 | filecheck %s --check-prefix=DIFFER
// DIFFER: error: result[0] doesn't match --expected_output: 1 of 4 elements differ; element [1, 0] is 4.0, but 5.0

// RUN: not tensorc-run %s --interpret --input=2x3xf32=0 --input=1 2>&1 | filecheck %s --check-prefix=SHAPE
// SHAPE: tensorc-run: error: argument 0 of @main has the shape [2, 3], but tensor<?x2xf32> needs [?, 2]

// With no inputs and no --interpret, it compiles and runs on random ones.
// RUN: tensorc-run %s --threads=2 --compare-to=%s --benchmark | filecheck %s --check-prefix=TIMED
// TIMED:      the outputs match {{.*}}run-values.mlir
// TIMED-NEXT: @main: median {{.+}} ms, fastest {{.+}} ms, {{[0-9]+}} calls

#id = affine_map<(i, j) -> (i, j)>
func.func @main(%x: tensor<?x2xf32>, %n: i32) -> (tensor<?x2xf32>, i32) {
  %factor = arith.sitofp %n : i32 to f32
  %scaled = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel", "parallel"]}
      outs(%x : tensor<?x2xf32>) {
  ^bb0(%element: f32):
    %product = arith.mulf %element, %factor : f32
    linalg.yield %product : f32
  } -> tensor<?x2xf32>
  return %scaled, %n : tensor<?x2xf32>, i32
}

func.func @other() {
  return
}
