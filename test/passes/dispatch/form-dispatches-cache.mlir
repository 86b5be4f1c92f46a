// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --form-dispatches %s | filecheck %s
// A task of this machine may keep 2048 bytes. A dynamic size is planned as 512.

func.func @row_fills_the_cache(%t: tensor<16x2xf32>, %init: tensor<16xf32>, %wide: tensor<16x512xf32>) -> tensor<16x512xf32> {
  %sums = linalg.reduce { arith.addf } ins(%t : tensor<16x2xf32>) outs(%init : tensor<16xf32>) dimensions = [1]
  %r = linalg.broadcast ins(%sums : tensor<16xf32>) outs(%wide : tensor<16x512xf32>) dimensions = [1]
  return %r : tensor<16x512xf32>
}
// CHECK-LABEL: func @row_fills_the_cache(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]: {{[^%]+}}%[[WIDE:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]], %[[INIT]], %[[WIDE]]) :
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
// The input of a plain reduction streams through.
func.func @long_input_of_a_sum(%t: tensor<16x2x300xf32>, %parts: tensor<16x2xf32>, %init: tensor<16xf32>) -> tensor<16xf32> {
  %sums = linalg.reduce { arith.addf } ins(%t : tensor<16x2x300xf32>) outs(%parts : tensor<16x2xf32>) dimensions = [2]
  %r = linalg.reduce { arith.addf } ins(%sums : tensor<16x2xf32>) outs(%init : tensor<16xf32>) dimensions = [1]
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func @long_input_of_a_sum(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %[[PARTS]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
// Each column would read all 2304 bytes of the left operand.
func.func @left_operand_exceeds_the_cache(%t: tensor<24x24xf32>, %u: tensor<24x2xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %product = linalg.matmul ins(%t, %u : tensor<24x24xf32>, tensor<24x2xf32>) outs(%u : tensor<24x2xf32>) -> tensor<24x2xf32>
  // expected-decline {{even one iteration of the shared loops would not fit in the cache}}
  %r = linalg.reduce { arith.addf } ins(%product : tensor<24x2xf32>) outs(%init : tensor<2xf32>) dimensions = [0]
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @left_operand_exceeds_the_cache(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[U]], %[[T]]) {{.+}} -> %[[U]]
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[INIT]], %[[DISPATCH]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
// The values exceed the cache, but the scores are four times as large as they and as the result.
func.func @outsized_scores(%q: tensor<64x2xf32>, %keys: tensor<2x64xf32>, %values: tensor<64x16xf32>, %s: tensor<64x64xf32>, %o: tensor<64x16xf32>)
    -> tensor<64x16xf32> {
  %scores = linalg.matmul ins(%q, %keys : tensor<64x2xf32>, tensor<2x64xf32>) outs(%s : tensor<64x64xf32>) -> tensor<64x64xf32>
  %r = linalg.matmul ins(%scores, %values : tensor<64x64xf32>, tensor<64x16xf32>) outs(%o : tensor<64x16xf32>) -> tensor<64x16xf32>
  return %r : tensor<64x16xf32>
}
// CHECK-LABEL: func @outsized_scores(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: {{[^%]+}}%[[KEYS:[a-z0-9_]+]]: {{[^%]+}}%[[VALUES:[a-z0-9_]+]]: {{[^%]+}}%[[S:[a-z0-9_]+]]: {{[^%]+}}%[[O:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[O]], %[[Q]], %[[KEYS]], %[[S]], %[[VALUES]]) {{.+}} -> %[[O]]
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
// The scores are far larger than the values, but not quite four times the result.
func.func @scores_are_not_outsized(%q: tensor<64x2xf32>, %keys: tensor<2x35xf32>, %values: tensor<35x16xf32>, %s: tensor<64x35xf32>, %o: tensor<64x16xf32>)
    -> tensor<64x16xf32> {
  %scores = linalg.matmul ins(%q, %keys : tensor<64x2xf32>, tensor<2x35xf32>) outs(%s : tensor<64x35xf32>) -> tensor<64x35xf32>
  // expected-decline {{even one iteration of the shared loops would not fit in the cache}}
  %r = linalg.matmul ins(%scores, %values : tensor<64x35xf32>, tensor<35x16xf32>) outs(%o : tensor<64x16xf32>) -> tensor<64x16xf32>
  return %r : tensor<64x16xf32>
}
// CHECK-LABEL: func @scores_are_not_outsized(
//  CHECK-SAME:     %[[Q:[a-z0-9_]+]]: {{[^%]+}}%[[KEYS:[a-z0-9_]+]]: {{[^%]+}}%[[VALUES:[a-z0-9_]+]]: {{[^%]+}}%[[S:[a-z0-9_]+]]: {{[^%]+}}%[[O:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[S]], %[[Q]], %[[KEYS]]) {{.+}} -> %[[S]]
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[O]], %[[DISPATCH]], %[[VALUES]]) {{.+}} -> %[[O]]
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
// A batch of products of unknown depth is taken for attention, whatever the guessed sizes are.
func.func @batch_of_unknown_depth(%t: tensor<2x8x?xf32>, %u: tensor<2x?x4xf32>, %parts: tensor<2x8x4xf32>, %init: tensor<2x8xf32>)
    -> tensor<2x8xf32> {
  %products = linalg.batch_matmul ins(%t, %u : tensor<2x8x?xf32>, tensor<2x?x4xf32>) outs(%parts : tensor<2x8x4xf32>) -> tensor<2x8x4xf32>
  %r = linalg.reduce { arith.addf } ins(%products : tensor<2x8x4xf32>) outs(%init : tensor<2x8xf32>) dimensions = [2]
  return %r : tensor<2x8xf32>
}
// CHECK-LABEL: func @batch_of_unknown_depth(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %[[U]], %[[PARTS]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
func.func @one_product_of_unknown_depth(%t: tensor<16x?xf32>, %u: tensor<?x4xf32>, %parts: tensor<16x4xf32>, %init: tensor<16xf32>)
    -> tensor<16xf32> {
  %product = linalg.matmul ins(%t, %u : tensor<16x?xf32>, tensor<?x4xf32>) outs(%parts : tensor<16x4xf32>) -> tensor<16x4xf32>
  // expected-decline {{even one iteration of the shared loops would not fit in the cache}}
  %r = linalg.reduce { arith.addf } ins(%product : tensor<16x4xf32>) outs(%init : tensor<16xf32>) dimensions = [1]
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func @one_product_of_unknown_depth(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[PARTS]], %[[T]], %[[U]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[PARTS]]
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[INIT]], %[[DISPATCH]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
func.func @batch_of_partly_known_depth(%t: tensor<2x8x?x2xf32>, %u: tensor<2x?x2x4xf32>, %parts: tensor<2x8x4xf32>, %init: tensor<2x8xf32>)
    -> tensor<2x8xf32> {
  %products = linalg.generic {indexing_maps = [affine_map<(b, i, j, k, l) -> (b, i, k, l)>, affine_map<(b, i, j, k, l) -> (b, k, l, j)>, affine_map<(b, i, j, k, l) -> (b, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"]} ins(%t, %u : tensor<2x8x?x2xf32>, tensor<2x?x2x4xf32>) outs(%parts : tensor<2x8x4xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %product = arith.mulf %lhs, %rhs : f32
    %next = arith.addf %out, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x8x4xf32>
  // expected-decline {{even one iteration of the shared loops would not fit in the cache}}
  %r = linalg.reduce { arith.addf } ins(%products : tensor<2x8x4xf32>) outs(%init : tensor<2x8xf32>) dimensions = [2]
  return %r : tensor<2x8xf32>
}
// CHECK-LABEL: func @batch_of_partly_known_depth(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[PARTS]], %[[T]], %[[U]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[PARTS]]
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[INIT]], %[[DISPATCH]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
// One item of the right operand just fits, so a task takes all columns and negates its rows once.
func.func @recomputed_for_all_columns(%t: tensor<2x2x16xf32>, %u: tensor<2x16x32xf32>, %init: tensor<2x2x32xf32>)
    -> tensor<2x2x32xf32> {
  %negated = linalg.negf ins(%t : tensor<2x2x16xf32>) outs(%t : tensor<2x2x16xf32>) -> tensor<2x2x16xf32>
  %r = linalg.batch_matmul ins(%negated, %u : tensor<2x2x16xf32>, tensor<2x16x32xf32>) outs(%init : tensor<2x2x32xf32>) -> tensor<2x2x32xf32>
  return %r : tensor<2x2x32xf32>
}
// CHECK-LABEL: func @recomputed_for_all_columns(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %[[U]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
// With one column more, several tasks would negate the same rows. A maximum after it changes that only on a GPU.
func.func @stored_for_many_columns(%t: tensor<2x16xf32>, %u: tensor<16x33xf32>, %init: tensor<2x33xf32>, %low: tensor<2xf32>)
    -> tensor<2xf32> {
  %negated = linalg.negf ins(%t : tensor<2x16xf32>) outs(%t : tensor<2x16xf32>) -> tensor<2x16xf32>
  // expected-decline {{a contraction would give up a loop for an elementwise producer}}
  %product = linalg.matmul ins(%negated, %u : tensor<2x16xf32>, tensor<16x33xf32>) outs(%init : tensor<2x33xf32>) -> tensor<2x33xf32>
  %r = linalg.reduce { arith.maximumf } ins(%product : tensor<2x33xf32>) outs(%low : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @stored_for_many_columns(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]: {{[^%]+}}%[[LOW:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]]) :
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[INIT]], %[[DISPATCH]], %[[U]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   %[[DISPATCH3:.+]] = flow.dispatch @{{.+}}_dispatch_2(%[[LOW]], %[[DISPATCH2]]) {{.+}} -> %[[LOW]]
//  CHECK-NEXT:   return %[[DISPATCH3]] :

// -----
// Each task negates only its own columns.
func.func @columns_are_recomputed_at_any_size(%t: tensor<2x600xf32>, %u: tensor<600x2xf32>, %init: tensor<2x2xf32>)
    -> tensor<2x2xf32> {
  %negated = linalg.negf ins(%u : tensor<600x2xf32>) outs(%u : tensor<600x2xf32>) -> tensor<600x2xf32>
  %r = linalg.matmul ins(%t, %negated : tensor<2x600xf32>, tensor<600x2xf32>) outs(%init : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @columns_are_recomputed_at_any_size(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[U]], %[[T]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH]] :
