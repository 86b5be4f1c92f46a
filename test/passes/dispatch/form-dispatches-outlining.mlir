// RUN: tensorc-opt --split-input-file --form-dispatches %s | filecheck %s
// What a callee gets as arguments, what it makes itself, and which arguments its results update.

// A constant of one element is passed, so that dispatches which differ only in it can merge.
func.func @splats(%t: tensor<2xf32>) -> tensor<2xf32> {
  %one = arith.constant dense<3.0> : tensor<f32>
  %two = arith.constant dense<4.0> : tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} ins(%one, %two : tensor<f32>, tensor<2xf32>) outs(%t : tensor<2xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %out: f32):
    %sum = arith.addf %lhs, %rhs : f32
    linalg.yield %sum : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @splats(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%{{[a-z0-9_]+}}, %[[T]]) :
//  CHECK-NEXT:   return %[[DISPATCH]] :
// CHECK-LABEL: func private @splats_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: {{[^%]+}}%[[ARG1:[a-z0-9_]+]]: {{[^%]+}}%[[ARG2:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [], sizes = [], strides = []
//  CHECK-NEXT:   %[[LOAD2:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG1]], offsets = [0], sizes = [2], strides = [1]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[LOAD]], %{{[a-z0-9_]+}} : {{.+}} outs(%[[LOAD2]] :
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG2]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   return

// -----
func.func @two_results_start_from_one_tensor(%t: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} outs(%t, %t : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%out: f32, %out2: f32):
    %sum = arith.addf %out, %out2 : f32
    linalg.yield %sum, %out2 : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @two_results_start_from_one_tensor(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]]:2 = flow.dispatch @{{.+}}_dispatch_0(%[[T]]) {{.+}} -> (%[[T]], tensor<2xf32>)
//  CHECK-NEXT:   return %[[DISPATCH]]#0, %[[DISPATCH]]#1 :
// CHECK-LABEL: func private @two_results_start_from_one_tensor_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: {{[^%]+}}%[[ARG1:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {{.+}} outs(%[[LOAD]], %[[LOAD]] :
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]]#0, %[[ARG0]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]]#1, %[[ARG1]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   return

// -----
func.func @only_the_second_init_is_read(%t: tensor<2xf32>, %first: tensor<2xf32>, %second: tensor<2xf32>)
    -> (tensor<2xf32>, tensor<2xf32>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} ins(%t : tensor<2xf32>) outs(%first, %second : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32, %out2: f32):
    %sum = arith.addf %in, %out2 : f32
    linalg.yield %in, %sum : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @only_the_second_init_is_read(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[FIRST:[a-z0-9_]+]]: {{[^%]+}}%[[SECOND:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]]:2 = flow.dispatch @{{.+}}_dispatch_0(%[[SECOND]], %[[T]], %[[FIRST]]) {{.+}} -> (tensor<2xf32>, %[[SECOND]])
//  CHECK-NEXT:   return %[[DISPATCH]]#0, %[[DISPATCH]]#1 :
// CHECK-LABEL: func private @only_the_second_init_is_read_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: {{[^%]+}}%[[ARG1:[a-z0-9_]+]]: {{[^%]+}}%[[ARG2:[a-z0-9_]+]]: {{[^%]+}}%[[ARG3:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   %[[LOAD2:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG1]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   %[[LOAD3:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG2]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[LOAD2]] : {{.+}} outs(%[[LOAD3]], %[[LOAD]] :
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]]#0, %[[ARG3]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]]#1, %[[ARG0]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   return

// -----
func.func @second_init_is_not_read(%t: tensor<2xf32>, %first: tensor<2xf32>, %second: tensor<2xf32>)
    -> (tensor<2xf32>, tensor<2xf32>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} ins(%t : tensor<2xf32>) outs(%first, %second : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32, %out2: f32):
    %sum = arith.addf %in, %out : f32
    linalg.yield %sum, %in : f32, f32
  } -> (tensor<2xf32>, tensor<2xf32>)
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @second_init_is_not_read(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[FIRST:[a-z0-9_]+]]: {{[^%]+}}%[[SECOND:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]]:2 = flow.dispatch @{{.+}}_dispatch_0(%[[FIRST]], %[[T]], %[[SECOND]]) {{.+}} -> (%[[FIRST]], tensor<2xf32>)
//  CHECK-NEXT:   return %[[DISPATCH]]#0, %[[DISPATCH]]#1 :
// CHECK-LABEL: func private @second_init_is_not_read_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: {{[^%]+}}%[[ARG1:[a-z0-9_]+]]: {{[^%]+}}%[[ARG2:[a-z0-9_]+]]: {{[^%]+}}%[[ARG3:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   %[[LOAD2:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG1]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   %[[LOAD3:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG2]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[LOAD2]] : {{.+}} outs(%[[LOAD]], %[[LOAD3]] :
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]]#0, %[[ARG0]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]]#1, %[[ARG3]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   return

// -----
func.func @init_comes_from_another_dispatch(%t: tensor<2x2xf32>, %init: tensor<2xf32>) -> (tensor<2xf32>, f32) {
  %c0 = arith.constant 0 : index
  %once = linalg.reduce { arith.addf } ins(%t : tensor<2x2xf32>) outs(%init : tensor<2xf32>) dimensions = [0]
  %first = tensor.extract %once[%c0] : tensor<2xf32>
  %twice = linalg.reduce { arith.addf } ins(%t : tensor<2x2xf32>) outs(%once : tensor<2xf32>) dimensions = [1]
  return %twice, %first : tensor<2xf32>, f32
}
// CHECK-LABEL: func @init_comes_from_another_dispatch(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[INIT:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INIT]], %[[T]]) {{.+}} -> %[[INIT]]
//  CHECK-NEXT:   %[[EXTRACT:.+]] = tensor.extract %[[DISPATCH]][%c0]
//  CHECK-NEXT:   %[[DISPATCH2:.+]] = flow.dispatch @{{.+}}_dispatch_1(%[[DISPATCH]], %[[T]]) {{.+}} -> %[[DISPATCH]]
//  CHECK-NEXT:   return %[[DISPATCH2]], %[[EXTRACT]] :
// CHECK-LABEL: func private @init_comes_from_another_dispatch_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: {{[^%]+}}%[[ARG1:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   %[[LOAD2:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG1]], offsets = [0, 0], sizes = [2, 2], strides = [1, 1]
//  CHECK-NEXT:   %[[REDUCE:.+]] = linalg.reduce { arith.addf } ins(%[[LOAD2]] : {{.+}} outs(%[[LOAD]] :
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[REDUCE]], %[[ARG0]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   return
// CHECK-LABEL: func private @init_comes_from_another_dispatch_dispatch_1(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: {{[^%]+}}%[[ARG1:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   %[[LOAD2:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG1]], offsets = [0, 0], sizes = [2, 2], strides = [1, 1]
//  CHECK-NEXT:   %[[REDUCE:.+]] = linalg.reduce { arith.addf } ins(%[[LOAD2]] : {{.+}} outs(%[[LOAD]] :
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[REDUCE]], %[[ARG0]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   return

// -----
func.func @destination_comes_from_the_host(%t: tensor<2xf32>, %dest: tensor<4xf32>) -> tensor<4xf32> {
  %half = tensor.insert_slice %t into %dest[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %negated = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  %all = tensor.insert_slice %negated into %half[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %all : tensor<4xf32>
}
// CHECK-LABEL: func @destination_comes_from_the_host(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[DEST:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[T]] into %[[DEST]][0] [2] [1]
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[INSERT_SLICE]], %[[T]]) {{.+}} -> %[[INSERT_SLICE]]
//  CHECK-NEXT:   return %[[DISPATCH]] :
// CHECK-LABEL: func private @destination_comes_from_the_host_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: {{[^%]+}}%[[ARG1:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG1]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   %[[ELEMENTWISE:.+]] = linalg.elementwise <negf> ins(%[[LOAD]] : {{.+}} outs(%[[LOAD]] :
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[ELEMENTWISE]], %[[ARG0]], offsets = [2], sizes = [2], strides = [1]
//  CHECK-NEXT:   return

// -----
// The callee reads the slice through its argument, which it also updates.
func.func @destination_is_a_slice(%t: tensor<8xf32>) -> tensor<4xf32> {
  %dest = tensor.extract_slice %t[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %low = tensor.extract_slice %dest[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %negated = linalg.negf ins(%low : tensor<2xf32>) outs(%low : tensor<2xf32>) -> tensor<2xf32>
  %all = tensor.insert_slice %negated into %dest[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %all : tensor<4xf32>
}
// CHECK-LABEL: func @destination_is_a_slice(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[SLICE:.+]] = tensor.extract_slice %[[T]][0] [4] [1]
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[SLICE]]) {{.+}} -> %[[SLICE]]
//  CHECK-NEXT:   return %[[DISPATCH]] :
// CHECK-LABEL: func private @destination_is_a_slice_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [4], strides = [1]
//  CHECK-NEXT:   %[[SLICE:.+]] = tensor.extract_slice %[[LOAD]][0] [2] [1]
//  CHECK-NEXT:   %[[ELEMENTWISE:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}} outs(%[[SLICE]] :
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[ELEMENTWISE]], %[[ARG0]], offsets = [2], sizes = [2], strides = [1]
//  CHECK-NEXT:   return

// -----
func.func @assertion_leaves_the_host(%t: tensor<2xf32>, %c: i1) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]} ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) {
  ^bb0(%in: f32, %out: f32):
    cf.assert %c, "false"
    linalg.yield %in : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @assertion_leaves_the_host(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]], %[[C]]) :
//  CHECK-NEXT:   return %[[DISPATCH]] :
// CHECK-LABEL: func private @assertion_leaves_the_host_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: {{[^%]+}}%{{[a-z0-9_]+}}: {{[^%]+}}%[[ARG2:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[LOAD]] : {{.+}} outs(%[[LOAD]] :
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG2]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   return

// -----
// not-runnable: the weights were elided.
func.func @elided_weights_stay_outside(%t: tensor<2xf32>) -> tensor<2xf32> {
  %weights = arith.constant dense_resource<__elided__> : tensor<2xf32>
  %r = linalg.add ins(%t, %weights : tensor<2xf32>, tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @elided_weights_stay_outside(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @{{.+}}_dispatch_0(%[[T]], %{{[a-z0-9_]+}}) :
//  CHECK-NEXT:   return %[[DISPATCH]] :
// CHECK-LABEL: func private @elided_weights_stay_outside_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: {{[^%]+}}%[[ARG1:[a-z0-9_]+]]: {{[^%]+}}%[[ARG2:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   %[[LOAD2:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG1]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   %[[ELEMENTWISE:.+]] = linalg.elementwise <add> ins(%[[LOAD]], %[[LOAD2]] : {{.+}} outs(%[[LOAD]] :
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[ELEMENTWISE]], %[[ARG2]], offsets = [0], sizes = [2], strides = [1]
//  CHECK-NEXT:   return

// -----
// One reduction among the ops is enough for the hint about a size's factors.
func.func @size_factor_for_a_mixed_group(%x: f32, %half: i2, %init: tensor<16xf32>) -> tensor<16xf32> {
  %c2 = arith.constant 2 : index
  %a = arith.index_castui %half : i2 to index
  %n = arith.muli %a, %c2 : index
  %t = tensor.splat %x[%n] : tensor<16x?xf32>
  %sums = linalg.reduce { arith.addf } ins(%t : tensor<16x?xf32>) outs(%init : tensor<16xf32>) dimensions = [1]
  %r = linalg.negf ins(%sums : tensor<16xf32>) outs(%sums : tensor<16xf32>) -> tensor<16xf32>
  return %r : tensor<16xf32>
}
// CHECK-LABEL: func private @size_factor_for_a_mixed_group_dispatch_0(
//  CHECK-SAME:     index {tensorc.multiple_of = 2 : i64}
