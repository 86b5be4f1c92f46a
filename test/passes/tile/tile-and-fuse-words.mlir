// RUN: tensorc-opt --split-input-file --tile-and-fuse %s | filecheck %s

// Words that are broadcast from where they lie follow their contraction, though each task reads all of them.
func.func @broadcast_words(%a: tensor<2x4xi16>, %b: tensor<2x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %empty = tensor.empty() : tensor<2x2xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(m, k) -> (m, 2 * k)>, affine_map<(m, k) -> (m, 2 * k + 1)>, affine_map<(m, k) -> (m, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<2x4xi16>, tensor<2x4xi16>) outs(%empty : tensor<2x2xi32>) {
  ^bb0(%even: i16, %odd: i16, %unused: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 1,
      lowering_config = #iree_cpu.lowering_config<distribution = [0, 2, 0]>} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @broadcast_words(
//   CHECK-NOT:   packed.join
//       CHECK:   scf.forall
//       CHECK:     packed.join

// -----
// These are copied, so once is enough.
func.func @words_along_the_lanes(%a: tensor<2x4xi16>, %b: tensor<2x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %empty = tensor.empty() : tensor<2x2xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(m, k) -> (m, 2 * k)>, affine_map<(m, k) -> (m, 2 * k + 1)>, affine_map<(m, k) -> (m, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<2x4xi16>, tensor<2x4xi16>) outs(%empty : tensor<2x2xi32>) {
  ^bb0(%even: i16, %odd: i16, %unused: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 0,
      lowering_config = #iree_cpu.lowering_config<distribution = [0, 2, 0]>} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @words_along_the_lanes(
//       CHECK:   packed.join
//       CHECK:   scf.forall
//   CHECK-NOT:     packed.join
