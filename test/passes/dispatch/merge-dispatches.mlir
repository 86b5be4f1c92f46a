// RUN: tensorc-opt --split-input-file --form-dispatches --merge-dispatches %s | filecheck %s

// The first two layers differ only in their operands. The third has another body.
func.func @equal_layers(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  %a = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %b = linalg.exp ins(%y : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %c = linalg.log ins(%y : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  return %a, %b, %c : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @equal_layers(
//  CHECK-NEXT:   flow.dispatch @equal_layers_dispatch_0(
//  CHECK-NEXT:   flow.dispatch @equal_layers_dispatch_0(
//  CHECK-NEXT:   flow.dispatch @equal_layers_dispatch_2(
//       CHECK: func private @equal_layers_dispatch_0(
//   CHECK-NOT: equal_layers_dispatch_1
//       CHECK: func private @equal_layers_dispatch_2(

// -----
// Each assertion must report its own line.
#id = affine_map<(i) -> (i)>
func.func @keeps_assertions_apart(%x: tensor<4xi1>, %y: tensor<4xi1>) -> (tensor<4xi1>, tensor<4xi1>) {
  %a = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%x : tensor<4xi1>) {
  ^bb0(%holds: i1):
    cf.assert %holds, "false"
    linalg.yield %holds : i1
  } -> tensor<4xi1>
  %b = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%y : tensor<4xi1>) {
  ^bb0(%holds: i1):
    cf.assert %holds, "false"
    linalg.yield %holds : i1
  } -> tensor<4xi1>
  return %a, %b : tensor<4xi1>, tensor<4xi1>
}
// CHECK-LABEL: func @keeps_assertions_apart(
//  CHECK-NEXT:   flow.dispatch @keeps_assertions_apart_dispatch_0(
//  CHECK-NEXT:   flow.dispatch @keeps_assertions_apart_dispatch_1(

// -----
// The bodies are equal, but the types are not.
func.func @keeps_other_sizes_apart(%x: tensor<4xf32>, %y: tensor<5xf32>) -> (tensor<4xf32>, tensor<5xf32>) {
  %a = linalg.abs ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %b = linalg.abs ins(%y : tensor<5xf32>) outs(%y : tensor<5xf32>) -> tensor<5xf32>
  return %a, %b : tensor<4xf32>, tensor<5xf32>
}
// CHECK-LABEL: func.func @keeps_other_sizes_apart(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xf32>, %[[Y:.+]]: tensor<5xf32>)
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @keeps_other_sizes_apart_dispatch_0(%[[X]])
//       CHECK:   %[[DISPATCH_1:.+]] = flow.dispatch @keeps_other_sizes_apart_dispatch_1(%[[Y]])
//       CHECK:   return %[[DISPATCH]], %[[DISPATCH_1]]
// CHECK-LABEL: func.func private @keeps_other_sizes_apart_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>, %[[ARG1:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>)
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [4], strides = [1]
//       CHECK:   %[[ELEMENTWISE:.+]] = linalg.elementwise {{.+}} ins(%[[LOAD]] : {{.+}} outs(%[[LOAD]] :
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[ELEMENTWISE]], %[[ARG1]], offsets = [0], sizes = [4], strides = [1]
//       CHECK:   return
// CHECK-LABEL: func.func private @keeps_other_sizes_apart_dispatch_1(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<5xf32>>, %[[ARG1:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<5xf32>>)
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [5], strides = [1]
//       CHECK:   %[[ELEMENTWISE:.+]] = linalg.elementwise {{.+}} ins(%[[LOAD]] : {{.+}} outs(%[[LOAD]] :
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[ELEMENTWISE]], %[[ARG1]], offsets = [0], sizes = [5], strides = [1]
//       CHECK:   return

// -----
// Dynamic sizes are arguments, so dispatches of different sizes share a callee.
func.func @equal_dynamic_layers(%x: tensor<?xf32>, %y: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %a = linalg.abs ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %b = linalg.abs ins(%y : tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %a, %b : tensor<?xf32>, tensor<?xf32>
}
// CHECK-LABEL: func.func @equal_dynamic_layers(
//  CHECK-SAME:     %[[X:.+]]: tensor<?xf32>, %[[Y:.+]]: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C0]] : tensor<?xf32>
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @equal_dynamic_layers_dispatch_0(%[[X]], %[[DIM]])
//  CHECK-SAME:       : (tensor<?xf32>{%[[DIM]]}, index) -> tensor<?xf32>{%[[DIM]]}
//  CHECK-NEXT:   %[[C0_2:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM_2:.+]] = tensor.dim %[[Y]], %[[C0_2]] : tensor<?xf32>
//       CHECK:   %[[DISPATCH_1:.+]] = flow.dispatch @equal_dynamic_layers_dispatch_0(%[[Y]], %[[DIM_2]])
//  CHECK-SAME:       : (tensor<?xf32>{%[[DIM_2]]}, index) -> tensor<?xf32>{%[[DIM_2]]}
//  CHECK-NEXT:   return %[[DISPATCH]], %[[DISPATCH_1]] : tensor<?xf32>, tensor<?xf32>
//  CHECK-NEXT: }
// CHECK-LABEL: func.func private @equal_dynamic_layers_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>,
//  CHECK-SAME:     %[[ARG1:[a-z0-9_]+]]: index,
//  CHECK-SAME:     %[[ARG2:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>) {
//  CHECK-NEXT:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [%[[ARG1]]],
//  CHECK-SAME:       strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%[[ARG1]]}
//  CHECK-SAME:       -> tensor<?xf32>
//  CHECK-NEXT:   %[[ELEMENTWISE:.+]] = linalg.elementwise <abs> ins(%[[LOAD]] : tensor<?xf32>) outs(%[[LOAD]]
//  CHECK-SAME:       : tensor<?xf32>) -> tensor<?xf32>
//  CHECK-NEXT:   iree_tensor_ext.dispatch.tensor.store %[[ELEMENTWISE]], %[[ARG2]], offsets = [0],
//  CHECK-SAME:       sizes = [%[[ARG1]]], strides = [1] : tensor<?xf32>
//  CHECK-SAME:       -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>{%[[ARG1]]}
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// Only the constants in the bodies differ, but the code for a shift depends on them.
func.func @keeps_other_constants_apart(%x: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %a = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%x : tensor<4xi32>) {
  ^bb0(%v: i32):
    %two = arith.constant 2 : i32
    %p = arith.shli %v, %two : i32
    linalg.yield %p : i32
  } -> tensor<4xi32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%x : tensor<4xi32>) {
  ^bb0(%v: i32):
    %three = arith.constant 3 : i32
    %p = arith.shli %v, %three : i32
    linalg.yield %p : i32
  } -> tensor<4xi32>
  return %a, %b : tensor<4xi32>, tensor<4xi32>
}
// CHECK-LABEL: func.func @keeps_other_constants_apart(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xi32>)
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @keeps_other_constants_apart_dispatch_0(%[[X]])
//       CHECK:   %[[DISPATCH_1:.+]] = flow.dispatch @keeps_other_constants_apart_dispatch_1(%[[X]])
//       CHECK:   return %[[DISPATCH]], %[[DISPATCH_1]]
// CHECK-LABEL: func.func private @keeps_other_constants_apart_dispatch_0(
//  CHECK-SAME:     %[[ARG0:.+]]: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xi32>>)
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [4], strides = [1]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} outs(%[[LOAD]] :
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG0]], offsets = [0], sizes = [4], strides = [1]
//       CHECK:   return
// CHECK-LABEL: func.func private @keeps_other_constants_apart_dispatch_1(
//  CHECK-SAME:     %[[ARG0:.+]]: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xi32>>)
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0], sizes = [4], strides = [1]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} outs(%[[LOAD]] :
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG0]], offsets = [0], sizes = [4], strides = [1]
//       CHECK:   return

// -----
// Only the maps differ.
func.func @keeps_other_maps_apart(%x: tensor<2x2xi32>, %init: tensor<2x2xi32>) -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xi32>) outs(%init : tensor<2x2xi32>) {
  ^bb0(%v: i32, %old: i32):
    %d = arith.subi %v, %old : i32
    linalg.yield %d : i32
  } -> tensor<2x2xi32>
  %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xi32>) outs(%init : tensor<2x2xi32>) {
  ^bb0(%v: i32, %old: i32):
    %d = arith.subi %v, %old : i32
    linalg.yield %d : i32
  } -> tensor<2x2xi32>
  return %a, %b : tensor<2x2xi32>, tensor<2x2xi32>
}
// CHECK-LABEL: func.func @keeps_other_maps_apart(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x2xi32>)
//       CHECK:   %[[DISPATCH:.+]] = flow.dispatch @keeps_other_maps_apart_dispatch_0(%[[INIT]], %[[X]])
//       CHECK:   %[[DISPATCH_1:.+]] = flow.dispatch @keeps_other_maps_apart_dispatch_1(%[[INIT]], %[[X]])
//       CHECK:   return %[[DISPATCH]], %[[DISPATCH_1]]
// CHECK-LABEL: func.func private @keeps_other_maps_apart_dispatch_0(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x2xi32>>, %[[ARG1:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x2xi32>>)
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0, 0], sizes = [2, 2], strides = [1, 1]
//       CHECK:   %[[LOAD_1:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG1]], offsets = [0, 0], sizes = [2, 2], strides = [1, 1]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[LOAD_1]] : {{.+}} outs(%[[LOAD]] :
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG0]], offsets = [0, 0], sizes = [2, 2], strides = [1, 1]
//       CHECK:   return
// CHECK-LABEL: func.func private @keeps_other_maps_apart_dispatch_1(
//  CHECK-SAME:     %[[ARG0:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x2xi32>>, %[[ARG1:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readonly:tensor<2x2xi32>>)
//       CHECK:   %[[LOAD:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG0]], offsets = [0, 0], sizes = [2, 2], strides = [1, 1]
//       CHECK:   %[[LOAD_1:.+]] = iree_tensor_ext.dispatch.tensor.load %[[ARG1]], offsets = [0, 0], sizes = [2, 2], strides = [1, 1]
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[LOAD_1]] : {{.+}} outs(%[[LOAD]] :
//       CHECK:   iree_tensor_ext.dispatch.tensor.store %[[GENERIC]], %[[ARG0]], offsets = [0, 0], sizes = [2, 2], strides = [1, 1]
//       CHECK:   return

// -----
// A dispatch with a reduction is told what its sizes are multiples of, and may be scheduled for that.
func.func @keeps_other_multiples_apart(%b: index, %x: f32, %init: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %n0 = affine.apply affine_map<()[b] -> (b * 2)>()[%b]
  %x0 = tensor.splat %x[%n0] : tensor<?xf32>
  %r0 = linalg.reduce { arith.addf } ins(%x0 : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  %n1 = affine.apply affine_map<()[b] -> (b * 1)>()[%b]
  %x1 = tensor.splat %x[%n1] : tensor<?xf32>
  %r1 = linalg.reduce { arith.addf } ins(%x1 : tensor<?xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %r0, %r1 : tensor<f32>, tensor<f32>
}
// CHECK-LABEL: func.func private @keeps_other_multiples_apart_dispatch_0(
//  CHECK-SAME:     index {tensorc.multiple_of = 2 : i64}
// CHECK-LABEL: func.func private @keeps_other_multiples_apart_dispatch_1(
//   CHECK-NOT:     tensorc.multiple_of
//       CHECK:   return
