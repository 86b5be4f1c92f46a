// RUN: tensorc-opt --split-input-file --verify-diagnostics --mlir-print-local-scope --join-in-registers %s | filecheck %s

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
      ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @broadcast_words(
//  CHECK-SAME:     %[[A:[^:]+]]: tensor<2x4xi16>, %[[B:[^:]+]]: tensor<2x4xi32>
//   CHECK-NOT:   packed.join
//       CHECK:   linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2 * 2)>, affine_map<(d0, d1, d2) -> (d0, d2 * 2 + 1)>,
//  CHECK-SAME:       ins(%[[A]], %[[A]], %[[B]] : {{.+}} attrs = {tensorc.vector_loop = 1 : i64}
//  CHECK-NEXT:   ^bb0(%[[EVEN:[^:]+]]: i16, %[[ODD:[^:]+]]: i16, %[[V:[^:]+]]: i32,
//  CHECK-NEXT:     %[[WORD:.+]] = packed.join %[[EVEN]], %[[ODD]]
//  CHECK-NEXT:     packed.dot si16 %[[WORD]], si16 %[[V]]

// -----
func.func @prefetch_follows_its_input(%a: tensor<2x4xi16>, %b: tensor<2x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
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
      ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 1, tensorc.prefetch = {panels = [1], rows = [0]}} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @prefetch_follows_its_input(
//       CHECK:   tensorc.prefetch = {panels = [2]},

// -----
func.func @lanes_along_the_rows(%a: tensor<2x4xi16>, %b: tensor<2x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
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
      ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 0} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @lanes_along_the_rows(
//       CHECK:   %[[WORDS:[a-z0-9_]+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[WORDS]], %{{[a-z0-9_]+}} :

// -----
func.func @lanes_not_chosen(%a: tensor<2x4xi16>, %b: tensor<2x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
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
      ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @lanes_not_chosen(
//       CHECK:   %[[WORDS:[a-z0-9_]+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[WORDS]], %{{[a-z0-9_]+}} :

// -----
func.func @no_contraction(%a: tensor<2x4xi16>, %b: tensor<2x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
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
      ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = arith.xori %u, %v : i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @no_contraction(
//       CHECK:   %[[WORDS:[a-z0-9_]+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[WORDS]], %{{[a-z0-9_]+}} :

// -----
func.func @join_with_a_tile_of_its_own(%a: tensor<2x4xi16>, %b: tensor<2x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %empty = tensor.empty() : tensor<2x2xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(m, k) -> (m, 2 * k)>, affine_map<(m, k) -> (m, 2 * k + 1)>, affine_map<(m, k) -> (m, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<2x4xi16>, tensor<2x4xi16>) outs(%empty : tensor<2x2xi32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%even: i16, %odd: i16, %unused: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @join_with_a_tile_of_its_own(
//       CHECK:   %[[WORDS:[a-z0-9_]+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[WORDS]], %{{[a-z0-9_]+}} :

// -----
func.func @words_with_another_use(%a: tensor<2x4xi16>, %b: tensor<2x4xi32>, %c: tensor<2x4xi32>) -> (tensor<2x4xi32>, tensor<2x2xi32>) {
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
      ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r, %words : tensor<2x4xi32>, tensor<2x2xi32>
}
// CHECK-LABEL: func @words_with_another_use(
//       CHECK:   %[[WORDS:[a-z0-9_]+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[WORDS]], %{{[a-z0-9_]+}} :

// -----
func.func @join_with_two_results(%a: tensor<2x4xi16>, %b: tensor<2x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %empty = tensor.empty() : tensor<2x2xi32>
  %words, %same = linalg.generic {indexing_maps = [affine_map<(m, k) -> (m, 2 * k)>, affine_map<(m, k) -> (m, 2 * k + 1)>, affine_map<(m, k) -> (m, k)>,
      affine_map<(m, k) -> (m, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<2x4xi16>, tensor<2x4xi16>) outs(%empty, %empty : tensor<2x2xi32>, tensor<2x2xi32>) {
  ^bb0(%even: i16, %odd: i16, %unused: i32, %other: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word, %word : i32, i32
  } -> (tensor<2x2xi32>, tensor<2x2xi32>)
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @join_with_two_results(
//       CHECK:   %[[WORDS:[a-z0-9_]+]]:2 = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[WORDS]]#0, %{{[a-z0-9_]+}} :

// -----
// Each task of a product would do that work again.
func.func @shifted_words(%a: tensor<2x4xi16>, %b: tensor<2x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %empty = tensor.empty() : tensor<2x2xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(m, k) -> (m, 2 * k)>, affine_map<(m, k) -> (m, 2 * k + 1)>, affine_map<(m, k) -> (m, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<2x4xi16>, tensor<2x4xi16>) outs(%empty : tensor<2x2xi32>) {
  ^bb0(%even: i16, %odd: i16, %unused: i32):
    %plain = packed.join %even, %odd : i16, i16 to i32
    %word = arith.addi %plain, %plain : i32
    linalg.yield %word : i32
  } -> tensor<2x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @shifted_words(
//       CHECK:   %[[WORDS:[a-z0-9_]+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[WORDS]], %{{[a-z0-9_]+}} :

// -----
func.func @swapped_parts(%a: tensor<2x4xi16>, %b: tensor<2x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %empty = tensor.empty() : tensor<2x2xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(m, k) -> (m, 2 * k)>, affine_map<(m, k) -> (m, 2 * k + 1)>, affine_map<(m, k) -> (m, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<2x4xi16>, tensor<2x4xi16>) outs(%empty : tensor<2x2xi32>) {
  ^bb0(%even: i16, %odd: i16, %unused: i32):
    %word = packed.join %odd, %even : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @swapped_parts(
//       CHECK:   %[[WORDS:[a-z0-9_]+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[WORDS]], %{{[a-z0-9_]+}} :

// -----
func.func @parts_of_two_tensors(%a: tensor<2x4xi16>, %other: tensor<2x4xi16>, %b: tensor<2x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %empty = tensor.empty() : tensor<2x2xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(m, k) -> (m, 2 * k)>, affine_map<(m, k) -> (m, 2 * k + 1)>, affine_map<(m, k) -> (m, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %other : tensor<2x4xi16>, tensor<2x4xi16>) outs(%empty : tensor<2x2xi32>) {
  ^bb0(%even: i16, %odd: i16, %unused: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @parts_of_two_tensors(
//       CHECK:   %[[WORDS:[a-z0-9_]+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[WORDS]], %{{[a-z0-9_]+}} :

// -----
func.func @parts_in_two_rows(%a: tensor<4x2xi16>, %b: tensor<2x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %empty = tensor.empty() : tensor<2x2xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(m, k) -> (2 * k, m)>, affine_map<(m, k) -> (2 * k + 1, m)>, affine_map<(m, k) -> (m, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<4x2xi16>, tensor<4x2xi16>) outs(%empty : tensor<2x2xi32>) {
  ^bb0(%even: i16, %odd: i16, %unused: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @parts_in_two_rows(
//       CHECK:   %[[WORDS:[a-z0-9_]+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[WORDS]], %{{[a-z0-9_]+}} :

// -----
func.func @transposed_words(%a: tensor<2x4xi16>, %b: tensor<2x4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %empty = tensor.empty() : tensor<2x2xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(m, k) -> (m, 2 * k)>, affine_map<(m, k) -> (m, 2 * k + 1)>, affine_map<(m, k) -> (k, m)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<2x4xi16>, tensor<2x4xi16>) outs(%empty : tensor<2x2xi32>) {
  ^bb0(%even: i16, %odd: i16, %unused: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2x2xi32>
  // expected-decline {{it broadcasts no words that were left for it to join}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%words, %b : tensor<2x2xi32>, tensor<2x4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @transposed_words(
//       CHECK:   %[[WORDS:[a-z0-9_]+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[WORDS]], %{{[a-z0-9_]+}} :

// -----
func.func @only_the_words_give_an_extent(%a: tensor<2x4xi16>, %b: tensor<4xi32>, %c: tensor<2x4xi32>) -> tensor<2x4xi32> {
  %empty = tensor.empty() : tensor<2x2xi32>
  %words = linalg.generic {indexing_maps = [affine_map<(m, k) -> (m, 2 * k)>, affine_map<(m, k) -> (m, 2 * k + 1)>, affine_map<(m, k) -> (m, k)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%a, %a : tensor<2x4xi16>, tensor<2x4xi16>) outs(%empty : tensor<2x2xi32>) {
  ^bb0(%even: i16, %odd: i16, %unused: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2x2xi32>
  // expected-decline @+1 {{a loop would lose the only axis that gives its extent}}
  %r = linalg.generic {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%words, %b : tensor<2x2xi32>, tensor<4xi32>) outs(%c : tensor<2x4xi32>) attrs = {tensorc.vector_loop = 1} {
  ^bb0(%u: i32, %v: i32, %sum: i32):
    %term = packed.dot si16 %u, si16 %v : i32, i32 to i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  } -> tensor<2x4xi32>
  return %r : tensor<2x4xi32>
}
// CHECK-LABEL: func @only_the_words_give_an_extent(
//       CHECK:   %[[WORDS:[a-z0-9_]+]] = linalg.generic
//       CHECK:   linalg.generic {{.+}} ins(%[[WORDS]], %{{[a-z0-9_]+}} :
