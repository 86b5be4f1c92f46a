// RUN: tensorc-run %s --check
// RUN: tensorc-opt %s --canonicalize | tensorc-run - --check --interpret

// The two ops cancelled because their types matched, which gave all three tiles in place of the first.
func.func @pack_of_the_first_tile() {
  %x = flow.tensor.dynamic_constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32> -> tensor<?x2xi32>
  %plain = flow.tensor.dynamic_constant dense<0> : tensor<2xi32> -> tensor<?xi32>
  %init = flow.tensor.dynamic_constant dense<0> : tensor<1x2xi32> -> tensor<?x2xi32>
  %expected = flow.tensor.dynamic_constant dense<[[1, 2]]> : tensor<1x2xi32> -> tensor<?x2xi32>
  %unpacked = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %plain : tensor<?x2xi32> -> tensor<?xi32>
  %packed = linalg.pack %unpacked inner_dims_pos = [0] inner_tiles = [2] into %init : tensor<?xi32> -> tensor<?x2xi32>
  check.expect_eq(%packed, %expected) : tensor<?x2xi32>
  return
}
