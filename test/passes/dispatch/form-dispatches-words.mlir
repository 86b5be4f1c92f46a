// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --form-dispatches %s | filecheck %s

// The columns exceed the cache, so several tasks take the same rows.

func.func @words_in_place(%a: tensor<4x64xi16>, %b: tensor<32x128xi32>, %c: tensor<4x128xi32>) -> tensor<4x128xi32> {
  %empty = tensor.empty() : tensor<4x32xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(m, k) -> (m, 2 * k)>, affine_map<(m, k) -> (m, 2 * k + 1)>, affine_map<(m, k) -> (m, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<4x64xi16>, tensor<4x64xi16>) outs(%empty : tensor<4x32xi32>) {
  ^bb0(%even: i16, %odd: i16, %unused: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<4x32xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%words, %b : tensor<4x32xi32>, tensor<32x128xi32>) outs(%c : tensor<4x128xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<4x128xi32>
  return %r : tensor<4x128xi32>
}
// CHECK-LABEL: func @words_in_place(
//       CHECK:   %[[R:.+]] = flow.dispatch @words_in_place_dispatch_0(
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @computed_words(%a: tensor<4x64xi16>, %b: tensor<32x128xi32>, %c: tensor<4x128xi32>) -> tensor<4x128xi32> {
  %empty = tensor.empty() : tensor<4x32xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(m, k) -> (m, 2 * k)>, affine_map<(m, k) -> (m, 2 * k + 1)>, affine_map<(m, k) -> (m, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<4x64xi16>, tensor<4x64xi16>) outs(%empty : tensor<4x32xi32>) {
  ^bb0(%even: i16, %odd: i16, %unused: i32):
    %plain = packed.join %even, %odd : i16, i16 to i32
    %word = arith.addi %plain, %plain : i32
    linalg.yield %word : i32
  } -> tensor<4x32xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%words, %b : tensor<4x32xi32>, tensor<32x128xi32>) outs(%c : tensor<4x128xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<4x128xi32>
  return %r : tensor<4x128xi32>
}
// CHECK-LABEL: func @computed_words(
//       CHECK:   %[[WORDS:.+]] = flow.dispatch @computed_words_dispatch_0(
//  CHECK-NEXT:   flow.dispatch @computed_words_dispatch_1(%{{[^,]+}}, %[[WORDS]],
