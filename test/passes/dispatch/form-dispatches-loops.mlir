// RUN: tensorc-opt --split-input-file --form-dispatches %s | filecheck %s
// When a group gives up a loop to take in another op. A dynamic size is planned as 512, and never counts as small.

func.func @sixteen_rows_are_enough(%t: tensor<16x2xf32>, %init: tensor<16xf32>, %wide: tensor<16x?xf32>) -> tensor<16x?xf32> {
  %sums = linalg.reduce { arith.addf } ins(%t : tensor<16x2xf32>) outs(%init : tensor<16xf32>) dimensions = [1]
  %r = linalg.broadcast ins(%sums : tensor<16xf32>) outs(%wide : tensor<16x?xf32>) dimensions = [1]
  return %r : tensor<16x?xf32>
}
// CHECK-LABEL: func @sixteen_rows_are_enough(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]: {{[^%]+}}%[[WIDE:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]], %[[INIT]], %[[WIDE]], %{{[a-z0-9_]+}}) :
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
func.func @fifteen_rows_are_not(%t: tensor<15x2xf32>, %init: tensor<15xf32>, %wide: tensor<15x?xf32>) -> tensor<15x?xf32> {
  %largest = linalg.reduce { arith.maximumf } ins(%t : tensor<15x2xf32>) outs(%init : tensor<15xf32>) dimensions = [1]
  // expected-decline {{too little would be left to do in parallel}}
  %r = linalg.broadcast ins(%largest : tensor<15xf32>) outs(%wide : tensor<15x?xf32>) dimensions = [1]
  return %r : tensor<15x?xf32>
}
// CHECK-LABEL: func @fifteen_rows_are_not(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]: {{[^%]+}}%[[WIDE:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]]) {{.+}} -> %[[INIT]]
//       CHECK:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]], %[[WIDE]], %{{[a-z0-9_]+}}) :
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "elf", {parallelism = 80}>} {
// This machine wants a quarter of its 80 tasks.
func.func @large_machine_wants_more_rows(%t: tensor<19x2xf32>, %init: tensor<19xf32>, %wide: tensor<19x?xf32>)
    -> tensor<19x?xf32> {
  %sums = linalg.reduce { arith.addf } ins(%t : tensor<19x2xf32>) outs(%init : tensor<19xf32>) dimensions = [1]
  // expected-decline {{too little would be left to do in parallel}}
  %r = linalg.broadcast ins(%sums : tensor<19xf32>) outs(%wide : tensor<19x?xf32>) dimensions = [1]
  return %r : tensor<19x?xf32>
}
}
// CHECK-LABEL: func @large_machine_wants_more_rows(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]: {{[^%]+}}%[[WIDE:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]]) {{.+}} -> %[[INIT]]
//       CHECK:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]], %[[WIDE]], %{{[a-z0-9_]+}}) :
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
func.func @largest_op_of_one_task(%t: tensor<2x2xf32>, %init: tensor<2xf32>, %wide: tensor<2x8192xf32>) -> tensor<2x8192xf32> {
  %sums = linalg.reduce { arith.addf } ins(%t : tensor<2x2xf32>) outs(%init : tensor<2xf32>) dimensions = [1]
  %r = linalg.broadcast ins(%sums : tensor<2xf32>) outs(%wide : tensor<2x8192xf32>) dimensions = [1]
  return %r : tensor<2x8192xf32>
}
// CHECK-LABEL: func @largest_op_of_one_task(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]: {{[^%]+}}%[[WIDE:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]], %[[INIT]], %[[WIDE]]) :
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
func.func @one_column_more(%t: tensor<2x2xf32>, %init: tensor<2xf32>, %wide: tensor<2x8193xf32>) -> tensor<2x8193xf32> {
  %sums = linalg.reduce { arith.addf } ins(%t : tensor<2x2xf32>) outs(%init : tensor<2xf32>) dimensions = [1]
  // expected-decline {{too little would be left to do in parallel}}
  %r = linalg.broadcast ins(%sums : tensor<2xf32>) outs(%wide : tensor<2x8193xf32>) dimensions = [1]
  return %r : tensor<2x8193xf32>
}
// CHECK-LABEL: func @one_column_more(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]: {{[^%]+}}%[[WIDE:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]], %[[WIDE]]) :
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
// A loop of one trip is no loss, even to a product with weights.
func.func @unit_loop_is_no_loss(%t: tensor<4x2xf32>, %column: tensor<4x1xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %weights = arith.constant dense<[[1.0], [2.0]]> : tensor<2x1xf32>
  %product = linalg.matmul ins(%t, %weights : tensor<4x2xf32>, tensor<2x1xf32>) outs(%column : tensor<4x1xf32>) -> tensor<4x1xf32>
  %r = linalg.reduce { arith.addf } ins(%product : tensor<4x1xf32>) outs(%init : tensor<4xf32>) dimensions = [1]
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @unit_loop_is_no_loss(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[COLUMN:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %{{[a-z0-9_]+}}, %[[COLUMN]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
// Only a contraction minds rereading its constants.
func.func @elementwise_op_with_constants(%t: tensor<2x2xf32>, %init: tensor<2xf32>) -> (tensor<2xf32>, tensor<2x2xf32>) {
  %bias = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %biased = linalg.add ins(%t, %bias : tensor<2x2xf32>, tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = linalg.reduce { arith.addf } ins(%biased : tensor<2x2xf32>) outs(%init : tensor<2xf32>) dimensions = [1]
  return %r, %biased : tensor<2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @elementwise_op_with_constants(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]]:2 = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %{{[a-z0-9_]+}}) {{.+}} -> (tensor<2x2xf32>, %[[INIT]])
//  CHECK-NEXT:   return %[[DISPATCH]]#1, %[[DISPATCH]]#0 :

// -----
func.func @second_operand_of_an_epilogue_shares_all_loops(%t: tensor<2x2xf32>, %u: tensor<2x2xf32>)
    -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %product = linalg.matmul ins(%t, %t : tensor<2x2xf32>, tensor<2x2xf32>) outs(%u : tensor<2x2xf32>) -> tensor<2x2xf32>
  %side = linalg.abs ins(%u : tensor<2x2xf32>) outs(%u : tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = linalg.add ins(%product, %side : tensor<2x2xf32>, tensor<2x2xf32>) outs(%u : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r, %side : tensor<2x2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @second_operand_of_an_epilogue_shares_all_loops(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]]:2 = flow.dispatch @{{.+}}_dispatch_0(%[[T]], %[[U]]) :
//  CHECK-NEXT:   return %[[DISPATCH]]#1, %[[DISPATCH]]#0 :

// -----
func.func @column_sums_in_the_cache(%t: tensor<2x4x16xf32>, %parts: tensor<2x16xf32>, %init: tensor<16xf32>)
    -> tensor<16xf32> {
  %sums = linalg.reduce { arith.addf } ins(%t : tensor<2x4x16xf32>) outs(%parts : tensor<2x16xf32>) dimensions = [1]
  %r = linalg.reduce { arith.addf } ins(%sums : tensor<2x16xf32>) outs(%init : tensor<16xf32>) dimensions = [0]
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func @column_sums_in_the_cache(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %[[PARTS]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
// From 131072 points on, tasks that share only the columns would read 64 bytes of each row.
func.func @column_sums_beyond_the_cache(%t: tensor<2x16x4096xf32>, %parts: tensor<2x4096xf32>, %init: tensor<4096xf32>)
    -> tensor<4096xf32> {
  %sums = linalg.reduce { arith.addf } ins(%t : tensor<2x16x4096xf32>) outs(%parts : tensor<2x4096xf32>) dimensions = [1]
  // expected-decline {{a reduction would read thin strips of its rows}}
  %r = linalg.reduce { arith.addf } ins(%sums : tensor<2x4096xf32>) outs(%init : tensor<4096xf32>) dimensions = [0]
  return %r : tensor<4096xf32>
}
// CHECK-LABEL: func @column_sums_beyond_the_cache(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[PARTS]], %[[T]]) {{.+}} -> %[[PARTS]]
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[INIT]], %[[DISPATCH]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
func.func @column_sums_with_an_epilogue(%t: tensor<2x?x16xf32>, %parts: tensor<2x16xf32>, %init: tensor<16xf32>)
    -> tensor<16xf32> {
  %sums = linalg.reduce { arith.addf } ins(%t : tensor<2x?x16xf32>) outs(%parts : tensor<2x16xf32>) dimensions = [1]
  %negated = linalg.negf ins(%sums : tensor<2x16xf32>) outs(%sums : tensor<2x16xf32>) -> tensor<2x16xf32>
  // expected-decline {{a reduction would read thin strips of its rows}}
  %r = linalg.reduce { arith.addf } ins(%negated : tensor<2x16xf32>) outs(%init : tensor<16xf32>) dimensions = [0]
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func @column_sums_with_an_epilogue(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]], %[[PARTS]], %{{[a-z0-9_]+}}) :
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[INIT]], %[[DISPATCH]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
// The second input has its rows along the reduction, so the strips are no loss.
func.func @one_input_is_transposed(%t: tensor<2x?x16xf32>, %u: tensor<2x16x?xf32>, %parts: tensor<2x16xf32>, %init: tensor<16xf32>)
    -> tensor<16xf32> {
  %sums = linalg.generic {indexing_maps = [affine_map<(i, k, j) -> (i, k, j)>, affine_map<(i, k, j) -> (i, j, k)>, affine_map<(i, k, j) -> (i, j)>],
      iterator_types = ["parallel", "reduction", "parallel"]} ins(%t, %u : tensor<2x?x16xf32>, tensor<2x16x?xf32>) outs(%parts : tensor<2x16xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %sum = arith.addf %lhs, %rhs : f32
    %next = arith.addf %out, %sum : f32
    linalg.yield %next : f32
  } -> tensor<2x16xf32>
  %r = linalg.reduce { arith.addf } ins(%sums : tensor<2x16xf32>) outs(%init : tensor<16xf32>) dimensions = [0]
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func @one_input_is_transposed(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %[[U]], %[[PARTS]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
// Neither a broadcast input nor one that gives only its shape is read in strips.
func.func @no_input_is_read_whole(%t: tensor<?x16xf32>, %shape: tensor<2x?x16xf32>, %parts: tensor<2x16xf32>, %init: tensor<16xf32>)
    -> tensor<16xf32> {
  %sums = linalg.generic {indexing_maps = [affine_map<(i, k, j) -> (k, j)>, affine_map<(i, k, j) -> (i, k, j)>, affine_map<(i, k, j) -> (i, j)>],
      iterator_types = ["parallel", "reduction", "parallel"]} ins(%t, %shape : tensor<?x16xf32>, tensor<2x?x16xf32>) outs(%parts : tensor<2x16xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %next = arith.addf %out, %lhs : f32
    linalg.yield %next : f32
  } -> tensor<2x16xf32>
  %r = linalg.reduce { arith.addf } ins(%sums : tensor<2x16xf32>) outs(%init : tensor<16xf32>) dimensions = [0]
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func @no_input_is_read_whole(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[SHAPE:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %[[SHAPE]], %[[PARTS]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
func.func @elementwise_op_may_go_down_columns(%t: tensor<?x16xf32>, %init: tensor<16xf32>)
    -> (tensor<16xf32>, tensor<?x16xf32>) {
  %negated = linalg.negf ins(%t : tensor<?x16xf32>) outs(%t : tensor<?x16xf32>) -> tensor<?x16xf32>
  %r = linalg.reduce { arith.addf } ins(%negated : tensor<?x16xf32>) outs(%init : tensor<16xf32>) dimensions = [0]
  return %r, %negated : tensor<16xf32>, tensor<?x16xf32>
}
// CHECK-LABEL: func @elementwise_op_may_go_down_columns(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]]:2 = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %{{[a-z0-9_]+}}) {{.+}} -> (tensor<?x16xf32>{%{{[a-z0-9_]+}}}, %[[INIT]])
//  CHECK-NEXT:   return %[[DISPATCH]]#1, %[[DISPATCH]]#0 :

// -----
func.func @contraction_may_go_down_columns(%t: tensor<2x?x16xf32>, %u: tensor<?xf32>, %parts: tensor<2x16xf32>, %init: tensor<16xf32>)
    -> tensor<16xf32> {
  %product = linalg.generic {indexing_maps = [affine_map<(i, k, j) -> (i, k, j)>, affine_map<(i, k, j) -> (k)>, affine_map<(i, k, j) -> (i, j)>],
      iterator_types = ["parallel", "reduction", "parallel"]} ins(%t, %u : tensor<2x?x16xf32>, tensor<?xf32>) outs(%parts : tensor<2x16xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %product = arith.mulf %lhs, %rhs : f32
    %next = arith.addf %out, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x16xf32>
  %r = linalg.reduce { arith.addf } ins(%product : tensor<2x16xf32>) outs(%init : tensor<16xf32>) dimensions = [0]
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func @contraction_may_go_down_columns(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %[[U]], %[[PARTS]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
func.func @small_batch_joins_its_sum(%t: tensor<2x2x2xf32>, %init: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %products = linalg.batch_matmul ins(%t, %t : tensor<2x2x2xf32>, tensor<2x2x2xf32>) outs(%t : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %r = linalg.reduce { arith.addf } ins(%products : tensor<2x2x2xf32>) outs(%init : tensor<2x2xf32>) dimensions = [0]
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @small_batch_joins_its_sum(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
func.func @batch_is_kept(%t: tensor<2x8x2xf32>, %u: tensor<2x2x?xf32>, %parts: tensor<2x8x?xf32>, %init: tensor<2x8xf32>)
    -> tensor<2x8xf32> {
  %products = linalg.batch_matmul ins(%t, %u : tensor<2x8x2xf32>, tensor<2x2x?xf32>) outs(%parts : tensor<2x8x?xf32>) -> tensor<2x8x?xf32>
  %r = linalg.reduce { arith.addf } ins(%products : tensor<2x8x?xf32>) outs(%init : tensor<2x8xf32>) dimensions = [2]
  return %r : tensor<2x8xf32>
}
// CHECK-LABEL: func @batch_is_kept(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %[[U]], %[[PARTS]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
func.func @batch_of_one_is_no_loss(%t: tensor<1x16x2xf32>, %u: tensor<1x2x?xf32>, %parts: tensor<1x16x?xf32>, %init: tensor<1x16xf32>)
    -> tensor<1x16xf32> {
  %products = linalg.batch_matmul ins(%t, %u : tensor<1x16x2xf32>, tensor<1x2x?xf32>) outs(%parts : tensor<1x16x?xf32>) -> tensor<1x16x?xf32>
  %r = linalg.reduce { arith.addf } ins(%products : tensor<1x16x?xf32>) outs(%init : tensor<1x16xf32>) dimensions = [2]
  return %r : tensor<1x16xf32>
}
// CHECK-LABEL: func @batch_of_one_is_no_loss(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %[[U]], %[[PARTS]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
func.func @batch_of_matrices_times_vectors(%t: tensor<2x?x3xf32>, %u: tensor<2x3xf32>, %parts: tensor<2x?xf32>, %init: tensor<?xf32>)
    -> tensor<?xf32> {
  %products = linalg.generic {indexing_maps = [affine_map<(b, i, k) -> (b, i, k)>, affine_map<(b, i, k) -> (b, k)>, affine_map<(b, i, k) -> (b, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]} ins(%t, %u : tensor<2x?x3xf32>, tensor<2x3xf32>) outs(%parts : tensor<2x?xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %product = arith.mulf %lhs, %rhs : f32
    %next = arith.addf %out, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x?xf32>
  // expected-decline {{a batch of products would no longer run in parallel}}
  %r = linalg.reduce { arith.addf } ins(%products : tensor<2x?xf32>) outs(%init : tensor<?xf32>) dimensions = [0]
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @batch_of_matrices_times_vectors(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[PARTS]], %[[T]], %[[U]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[PARTS]]{%{{[a-z0-9_]+}}}
//       CHECK:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[INIT]], %[[DISPATCH]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[INIT]]{%{{[a-z0-9_]+}}}
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
func.func @batch_of_vectors_times_matrices(%t: tensor<2x3xf32>, %u: tensor<2x3x?xf32>, %parts: tensor<2x?xf32>, %init: tensor<?xf32>)
    -> tensor<?xf32> {
  %products = linalg.generic {indexing_maps = [affine_map<(b, j, k) -> (b, k)>, affine_map<(b, j, k) -> (b, k, j)>, affine_map<(b, j, k) -> (b, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]} ins(%t, %u : tensor<2x3xf32>, tensor<2x3x?xf32>) outs(%parts : tensor<2x?xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %product = arith.mulf %lhs, %rhs : f32
    %next = arith.addf %out, %product : f32
    linalg.yield %next : f32
  } -> tensor<2x?xf32>
  // expected-decline {{a batch of products would no longer run in parallel}}
  %r = linalg.reduce { arith.addf } ins(%products : tensor<2x?xf32>) outs(%init : tensor<?xf32>) dimensions = [0]
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @batch_of_vectors_times_matrices(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[PARTS]], %[[T]], %[[U]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[PARTS]]{%{{[a-z0-9_]+}}}
//       CHECK:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[INIT]], %[[DISPATCH]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[INIT]]{%{{[a-z0-9_]+}}}
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
// Dot products have neither rows nor columns, so any of their loops is as good as another.
func.func @batch_of_dot_products(%t: tensor<?x2x3xf32>, %parts: tensor<?x2xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %products = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]} ins(%t, %t : tensor<?x2x3xf32>, tensor<?x2x3xf32>) outs(%parts : tensor<?x2xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %product = arith.mulf %lhs, %rhs : f32
    %next = arith.addf %out, %product : f32
    linalg.yield %next : f32
  } -> tensor<?x2xf32>
  %r = linalg.reduce { arith.addf } ins(%products : tensor<?x2xf32>) outs(%init : tensor<?xf32>) dimensions = [1]
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @batch_of_dot_products(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %[[PARTS]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[INIT]]{%{{[a-z0-9_]+}}}
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
// The channels of a depthwise convolution are no batch of products.
func.func @depthwise_convolution_gives_up_its_channels(%t: tensor<?x4x2xf32>, %filter: tensor<2x2xf32>, %parts: tensor<?x3x2xf32>, %init: tensor<?x3xf32>)
    -> tensor<?x3xf32> {
  %conv = linalg.generic {indexing_maps = [affine_map<(n, i, c, k) -> (n, i + k, c)>, affine_map<(n, i, c, k) -> (k, c)>, affine_map<(n, i, c, k) -> (n, i, c)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%t, %filter : tensor<?x4x2xf32>, tensor<2x2xf32>) outs(%parts : tensor<?x3x2xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %product = arith.mulf %lhs, %rhs : f32
    %next = arith.addf %out, %product : f32
    linalg.yield %next : f32
  } -> tensor<?x3x2xf32>
  %r = linalg.reduce { arith.addf } ins(%conv : tensor<?x3x2xf32>) outs(%init : tensor<?x3xf32>) dimensions = [2]
  return %r : tensor<?x3xf32>
}
// CHECK-LABEL: func @depthwise_convolution_gives_up_its_channels(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[FILTER:[a-z0-9_]+]]: {{[^%]+}}%[[PARTS:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]], %[[FILTER]], %[[PARTS]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) {{.+}} -> %[[INIT]]{%{{[a-z0-9_]+}}}
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
func.func @largest_small_gather_takes_a_table(%t: tensor<128xf32>, %data: tensor<128xf32>, %init: tensor<128x128xf32>)
    -> tensor<128x128xf32> {
  %table = linalg.exp ins(%t : tensor<128xf32>) outs(%t : tensor<128xf32>) -> tensor<128xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%table : tensor<128xf32>) outs(%init : tensor<128x128xf32>) {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %element = tensor.extract %data[%i] : tensor<128xf32>
    %sum = arith.addf %in, %element : f32
    linalg.yield %sum : f32
  } -> tensor<128x128xf32>
  return %r : tensor<128x128xf32>
}
// CHECK-LABEL: func @largest_small_gather_takes_a_table(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[DATA:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]], %[[INIT]], %[[DATA]]) :
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
func.func @gather_of_any_size_leaves_a_table(%t: tensor<16xf32>, %data: tensor<?xf32>, %init: tensor<?x16xf32>)
    -> tensor<?x16xf32> {
  %table = linalg.exp ins(%t : tensor<16xf32>) outs(%t : tensor<16xf32>) -> tensor<16xf32>
  // expected-decline {{for a table that an outer loop reads over and over}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%table : tensor<16xf32>) outs(%init : tensor<?x16xf32>) {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %element = tensor.extract %data[%i] : tensor<?xf32>
    %sum = arith.addf %in, %element : f32
    linalg.yield %sum : f32
  } -> tensor<?x16xf32>
  return %r : tensor<?x16xf32>
}
// CHECK-LABEL: func @gather_of_any_size_leaves_a_table(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[DATA:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]]) :
//       CHECK:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]], %[[INIT]], %[[DATA]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) :
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
func.func @broadcast_takes_a_table(%t: tensor<16xf32>, %init: tensor<?x16xf32>) -> tensor<?x16xf32> {
  %table = linalg.exp ins(%t : tensor<16xf32>) outs(%t : tensor<16xf32>) -> tensor<16xf32>
  %r = linalg.broadcast ins(%table : tensor<16xf32>) outs(%init : tensor<?x16xf32>) dimensions = [0]
  return %r : tensor<?x16xf32>
}
// CHECK-LABEL: func @broadcast_takes_a_table(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]], %[[INIT]], %{{[a-z0-9_]+}}) :
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
func.func @table_for_the_outer_loops(%t: tensor<4x4xf32>, %data: tensor<4xf32>, %init: tensor<4x4x?xf32>)
    -> tensor<4x4x?xf32> {
  %table = linalg.exp ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]} ins(%table : tensor<4x4xf32>) outs(%init : tensor<4x4x?xf32>) {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %element = tensor.extract %data[%i] : tensor<4xf32>
    %sum = arith.addf %in, %element : f32
    linalg.yield %sum : f32
  } -> tensor<4x4x?xf32>
  return %r : tensor<4x4x?xf32>
}
// CHECK-LABEL: func @table_for_the_outer_loops(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[DATA:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]], %[[INIT]], %[[DATA]], %{{[a-z0-9_]+}}) :
//  CHECK-NEXT:   return %[[DISPATCH]] :

// -----
func.func @table_that_a_middle_loop_rereads(%t: tensor<4x4xf32>, %data: tensor<4xf32>, %init: tensor<4x?x4xf32>)
    -> tensor<4x?x4xf32> {
  %table = linalg.exp ins(%t : tensor<4x4xf32>) outs(%t : tensor<4x4xf32>) -> tensor<4x4xf32>
  // expected-decline {{for a table that an outer loop reads over and over}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]} ins(%table : tensor<4x4xf32>) outs(%init : tensor<4x?x4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %element = tensor.extract %data[%i] : tensor<4xf32>
    %sum = arith.addf %in, %element : f32
    linalg.yield %sum : f32
  } -> tensor<4x?x4xf32>
  return %r : tensor<4x?x4xf32>
}
// CHECK-LABEL: func @table_that_a_middle_loop_rereads(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[DATA:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]]) :
//       CHECK:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]], %[[INIT]], %[[DATA]], %{{[a-z0-9_]+}}) :
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
func.func @scalar_is_no_table(%t: tensor<f32>, %data: tensor<?xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %scalar = linalg.exp ins(%t : tensor<f32>) outs(%t : tensor<f32>) -> tensor<f32>
  // expected-decline {{too little would be left to do in parallel}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} ins(%scalar : tensor<f32>) outs(%init : tensor<?xf32>) {
  ^bb0(%in: f32, %out: f32):
    %i = linalg.index 0 : index
    %element = tensor.extract %data[%i] : tensor<?xf32>
    %sum = arith.addf %in, %element : f32
    linalg.yield %sum : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @scalar_is_no_table(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[DATA:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]]) :
//       CHECK:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]], %[[INIT]], %[[DATA]], %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}}) :
//  CHECK-NEXT:   return %[[DISPATCH2]] :

// -----
func.func @at_most_32_ops(%v0: tensor<2xf32>) -> tensor<2xf32> {
  %v1 = linalg.negf ins(%v0 : tensor<2xf32>) outs(%v0 : tensor<2xf32>) -> tensor<2xf32>
  %v2 = linalg.negf ins(%v1 : tensor<2xf32>) outs(%v1 : tensor<2xf32>) -> tensor<2xf32>
  %v3 = linalg.negf ins(%v2 : tensor<2xf32>) outs(%v2 : tensor<2xf32>) -> tensor<2xf32>
  %v4 = linalg.negf ins(%v3 : tensor<2xf32>) outs(%v3 : tensor<2xf32>) -> tensor<2xf32>
  %v5 = linalg.negf ins(%v4 : tensor<2xf32>) outs(%v4 : tensor<2xf32>) -> tensor<2xf32>
  %v6 = linalg.negf ins(%v5 : tensor<2xf32>) outs(%v5 : tensor<2xf32>) -> tensor<2xf32>
  %v7 = linalg.negf ins(%v6 : tensor<2xf32>) outs(%v6 : tensor<2xf32>) -> tensor<2xf32>
  %v8 = linalg.negf ins(%v7 : tensor<2xf32>) outs(%v7 : tensor<2xf32>) -> tensor<2xf32>
  %v9 = linalg.negf ins(%v8 : tensor<2xf32>) outs(%v8 : tensor<2xf32>) -> tensor<2xf32>
  %v10 = linalg.negf ins(%v9 : tensor<2xf32>) outs(%v9 : tensor<2xf32>) -> tensor<2xf32>
  %v11 = linalg.negf ins(%v10 : tensor<2xf32>) outs(%v10 : tensor<2xf32>) -> tensor<2xf32>
  %v12 = linalg.negf ins(%v11 : tensor<2xf32>) outs(%v11 : tensor<2xf32>) -> tensor<2xf32>
  %v13 = linalg.negf ins(%v12 : tensor<2xf32>) outs(%v12 : tensor<2xf32>) -> tensor<2xf32>
  %v14 = linalg.negf ins(%v13 : tensor<2xf32>) outs(%v13 : tensor<2xf32>) -> tensor<2xf32>
  %v15 = linalg.negf ins(%v14 : tensor<2xf32>) outs(%v14 : tensor<2xf32>) -> tensor<2xf32>
  %v16 = linalg.negf ins(%v15 : tensor<2xf32>) outs(%v15 : tensor<2xf32>) -> tensor<2xf32>
  %v17 = linalg.negf ins(%v16 : tensor<2xf32>) outs(%v16 : tensor<2xf32>) -> tensor<2xf32>
  %v18 = linalg.negf ins(%v17 : tensor<2xf32>) outs(%v17 : tensor<2xf32>) -> tensor<2xf32>
  %v19 = linalg.negf ins(%v18 : tensor<2xf32>) outs(%v18 : tensor<2xf32>) -> tensor<2xf32>
  %v20 = linalg.negf ins(%v19 : tensor<2xf32>) outs(%v19 : tensor<2xf32>) -> tensor<2xf32>
  %v21 = linalg.negf ins(%v20 : tensor<2xf32>) outs(%v20 : tensor<2xf32>) -> tensor<2xf32>
  %v22 = linalg.negf ins(%v21 : tensor<2xf32>) outs(%v21 : tensor<2xf32>) -> tensor<2xf32>
  %v23 = linalg.negf ins(%v22 : tensor<2xf32>) outs(%v22 : tensor<2xf32>) -> tensor<2xf32>
  %v24 = linalg.negf ins(%v23 : tensor<2xf32>) outs(%v23 : tensor<2xf32>) -> tensor<2xf32>
  %v25 = linalg.negf ins(%v24 : tensor<2xf32>) outs(%v24 : tensor<2xf32>) -> tensor<2xf32>
  %v26 = linalg.negf ins(%v25 : tensor<2xf32>) outs(%v25 : tensor<2xf32>) -> tensor<2xf32>
  %v27 = linalg.negf ins(%v26 : tensor<2xf32>) outs(%v26 : tensor<2xf32>) -> tensor<2xf32>
  %v28 = linalg.negf ins(%v27 : tensor<2xf32>) outs(%v27 : tensor<2xf32>) -> tensor<2xf32>
  %v29 = linalg.negf ins(%v28 : tensor<2xf32>) outs(%v28 : tensor<2xf32>) -> tensor<2xf32>
  %v30 = linalg.negf ins(%v29 : tensor<2xf32>) outs(%v29 : tensor<2xf32>) -> tensor<2xf32>
  %v31 = linalg.negf ins(%v30 : tensor<2xf32>) outs(%v30 : tensor<2xf32>) -> tensor<2xf32>
  %v32 = linalg.negf ins(%v31 : tensor<2xf32>) outs(%v31 : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{the dispatch would have more than 32 ops}}
  %r = linalg.abs ins(%v32 : tensor<2xf32>) outs(%v32 : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @at_most_32_ops(
//  CHECK-SAME:     %[[V0:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[V0]]) :
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]]) :
//  CHECK-NEXT:   return %[[DISPATCH2]] :
