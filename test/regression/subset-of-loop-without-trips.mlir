// A slice was hoisted out of a loop that had no trips, and was out of range there.

// RUN: tensorc-opt %s --loop-invariant-subset-hoisting -o %t.mlir
// RUN: tensorc-run %t.mlir --interpret --input=1xf32=5 --expected_output=1xf32=5
// RUN: tensorc-run %t.mlir --input=3xf32=1,2,3 --expected_output=3xf32=4,8,3

func.func @double_head(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %d = tensor.dim %x, %c0 : tensor<?xf32>
  %r = scf.for %i = %c1 to %d step %c1 iter_args(%all = %x) -> tensor<?xf32> {
    %part = tensor.extract_slice %all[0] [2] [1] : tensor<?xf32> to tensor<2xf32>
    %twice = arith.addf %part, %part : tensor<2xf32>
    %next = tensor.insert_slice %twice into %all[0] [2] [1] : tensor<2xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
