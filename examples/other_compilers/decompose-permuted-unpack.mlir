// The outer axes are permuted. The tile comes out as 4x6, and a slice of 6x1 is taken from it.

// REQUIRES: iree
// DEFINE: %{pass} = iree-opt -p 'builtin.module(func.func(iree-codegen-decompose-pack-unpack-ops))'
// RUN: not tensorc-opt %s --external-pass="%{pass}" 2>&1 | filecheck %s
// CHECK: makes invalid IR: slice along dimension 0 runs out-of-bounds

func.func @unpack(%tiles: tensor<1x1x6x4xf32>, %init: tensor<6x1x1xf32>) -> tensor<6x1x1xf32> {
  %plain = linalg.unpack %tiles outer_dims_perm = [2, 1, 0] inner_dims_pos = [1] inner_tiles = [4] into %init
      : tensor<1x1x6x4xf32> -> tensor<6x1x1xf32>
  return %plain : tensor<6x1x1xf32>
}
