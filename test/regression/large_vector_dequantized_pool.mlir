// A dequantization that feeds a large pooling window must be computed inside the reduction loops. Left outside them, it
// needs a vector and a buffer as large as the window. The fill must stay outside, or each step would clear the sum.

// RUN: tensorc-opt --tensorc-cpu-pipeline='target=x86-64-v3 compile-to=vector' %s | filecheck %s --check-prefix=VECTOR
// RUN: tensorc-opt --tensorc-cpu-pipeline='target=x86-64-v3' %s | filecheck %s --check-prefix=MEMORY
// RUN: tensorc-run %s --function=pool --input=1x6x450x451xi8=-3 --expected_output=1x6x1x1xf32=-152211.5
// RUN: tensorc-run %s --function=pool --input=1x6x450x451xi8=-3 --expected_output=1x6x1x1xf32=-152211.5 --tiny-tiles

#id = affine_map<(n, c, h, w) -> (n, c, h, w)>
func.func @pool(%q: tensor<1x6x450x451xi8>) -> tensor<1x6x1x1xf32> {
  %scale = arith.constant 0.25 : f32
  %one = arith.constant 1.0 : f32
  %image = tensor.empty() : tensor<1x6x450x451xf32>
  %x = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%q : tensor<1x6x450x451xi8>) outs(%image : tensor<1x6x450x451xf32>) {
  ^bb0(%byte: i8, %unused: f32):
    %wide = arith.sitofp %byte : i8 to f32
    %scaled = arith.mulf %wide, %scale : f32
    linalg.yield %scaled : f32
  } -> tensor<1x6x450x451xf32>
  %window = tensor.empty() : tensor<450x451xf32>
  %empty = tensor.empty() : tensor<1x6x1x1xf32>
  %ones = linalg.fill ins(%one : f32) outs(%empty : tensor<1x6x1x1xf32>) -> tensor<1x6x1x1xf32>
  %sums = linalg.pooling_nchw_sum ins(%x, %window : tensor<1x6x450x451xf32>, tensor<450x451xf32>)
      outs(%ones : tensor<1x6x1x1xf32>) -> tensor<1x6x1x1xf32>
  return %sums : tensor<1x6x1x1xf32>
}

// VECTOR-LABEL: func private @pool_dispatch_0(
//       VECTOR:   scf.for {{.+}} iter_args(%[[SUM:.+]] = %{{.+}}) -> (vector<3x16xf32>)
//       VECTOR:     %[[BYTES:.+]] = vector.transfer_read {{.+}}xi8>, vector<3x16xi8>
//  VECTOR-NEXT:     arith.sitofp %[[BYTES]]
//       VECTOR:     scf.yield %{{.+}} : vector<3x16xf32>

// Nothing is allocated but the result and a few partial sums.
// MEMORY-LABEL: func @pool(
//   MEMORY-NOT:   memref.alloc{{.*}}memref<{{.*[0-9]{4}.*}}>
//   MEMORY-NOT:   memref.alloc{{.*}}memref<{{.*45[01].*}}>
//       MEMORY:   func private @pool_dispatch_0(
//   MEMORY-NOT:   memref.alloc()
