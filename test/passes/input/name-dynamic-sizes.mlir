// RUN: tensorc-opt --split-input-file --verify-diagnostics --name-dynamic-sizes --cse --mlir-print-local-scope %s | filecheck %s

#id = affine_map<(i) -> (i)>
func.func @one_value_for_sizes_that_agree(%a: tensor<?xf32>, %b: tensor<?xf32>) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %a, %c0 : tensor<?xf32>
  %n = tensor.dim %b, %c0 : tensor<?xf32>
  %init = tensor.empty(%n) : tensor<?xf32>
  %0 = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%a, %b : tensor<?xf32>, tensor<?xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  %size = tensor.dim %0, %c0 : tensor<?xf32>
  return %0, %size : tensor<?xf32>, index
}
// CHECK-LABEL: func @one_value_for_sizes_that_agree(
//  CHECK-SAME:     %[[A:.+]]: tensor<?xf32>, %[[B:.+]]: tensor<?xf32>)
//       CHECK:   %[[M:.+]] = tensor.dim %[[A]]
//       CHECK:   %[[N:.+]] = tensor.dim %[[B]]
//  CHECK-NEXT:   %[[SAME:.+]] = arith.cmpi eq, %[[M]], %[[N]]
//  CHECK-NEXT:   cf.assert %[[SAME]], "{{.*}}axis 0 of operand #0 and axis 0 of operand #1 must have the same size"
//  CHECK-NEXT:   tensor.empty(%[[M]])
//  CHECK-NEXT:   %[[RESULT:.+]] = linalg.generic
//       CHECK:   return %[[RESULT]], %[[M]]

// -----
// The cast may not run, so its assertion stays inside and says nothing about the code after it.
func.func @conditional_agreement(%c: i1, %a: tensor<?xf32>) -> (tensor<?xf32>, index, index) {
  %c0 = arith.constant 0 : index
  %0:2 = scf.if %c -> (tensor<?xf32>, index) {
    %four = tensor.cast %a : tensor<?xf32> to tensor<4xf32>
    %inside = tensor.dim %a, %c0 : tensor<?xf32>
    scf.yield %a, %inside : tensor<?xf32>, index
  } else {
    scf.yield %a, %c0 : tensor<?xf32>, index
  }
  %after = tensor.dim %0#0, %c0 : tensor<?xf32>
  return %0#0, %0#1, %after : tensor<?xf32>, index, index
}
// CHECK-LABEL: func @conditional_agreement(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: tensor<?xf32>)
//   CHECK-DAG:   %[[N:.+]] = tensor.dim %[[A]]
//   CHECK-DAG:   %[[FOUR:.+]] = arith.constant 4
//   CHECK-NOT:   cf.assert
//       CHECK:   scf.if
//  CHECK-NEXT:     cf.assert %{{.+}}, "'tensor.cast' op needs the size 4 on axis 0"
//  CHECK-NEXT:     scf.yield %[[A]], %[[FOUR]]
//       CHECK:   return %{{.+}}, %{{.+}}, %[[N]]

// -----
func.func @assertion_stays_after_a_write(%a: tensor<?xf32>, %flag: memref<f32>, %x: f32) -> tensor<4xf32> {
  memref.store %x, %flag[] : memref<f32>
  %0 = tensor.cast %a : tensor<?xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}
// CHECK-LABEL: func @assertion_stays_after_a_write(
//   CHECK-NOT:   cf.assert
//       CHECK:   memref.store
//  CHECK-NEXT:   cf.assert

// -----
// What a front end emits for view(x, [n, 3, 4]) and a convolution's output size: sizes are never negative.
func.func @shape_chain(%a: tensor<?x12xf32>) -> (tensor<?x3x4xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %three = arith.constant 3 : i64
  %four = arith.constant 4 : i64
  %dim = tensor.dim %a, %c0 : tensor<?x12xf32>
  %n = arith.index_cast %dim : index to i64
  %is_inferred = arith.cmpi slt, %n, %zero : i64
  %is_given = arith.cmpi sge, %n, %zero : i64
  cf.assert %is_given, "negative size"
  %inferred = arith.divsi %n, %three : i64
  %rows = arith.select %is_inferred, %inferred, %n : i64
  %shape = tensor.from_elements %rows, %three, %four : tensor<3xi64>
  %0 = tensor.reshape %a(%shape) : (tensor<?x12xf32>, tensor<3xi64>) -> tensor<?x3x4xf32>
  %half = arith.floordivsi %n, %two : i64
  %quarter = arith.shrui %half, %one : i64
  %count = arith.addi %quarter, %one : i64
  %size = arith.index_cast %count : i64 to index
  %1 = tensor.empty(%size) : tensor<?xf32>
  return %0, %1 : tensor<?x3x4xf32>, tensor<?xf32>
}
// CHECK-LABEL: func @shape_chain(
//  CHECK-SAME:     %[[A:.+]]: tensor<?x12xf32>
//  CHECK-NEXT:   arith.constant 0
//  CHECK-NEXT:   %[[N:.+]] = tensor.dim %[[A]]
//  CHECK-NEXT:   %[[SIZE:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 4 + 1)>()[%[[N]]]
//  CHECK-NEXT:   tensor.expand_shape %[[A]] {{\[}}[0], [1, 2]] output_shape [%[[N]], 3, 4]
//  CHECK-NEXT:   tensor.empty(%[[SIZE]])

// -----
// An argument may be negative, or wrap when it is added to.
func.func @keeps_unknown_integers(%n: i64) -> (i1, i1) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %0 = arith.cmpi slt, %n, %zero : i64
  %next = arith.addi %n, %one : i64
  %1 = arith.cmpi sgt, %next, %n : i64
  return %0, %1 : i1, i1
}
// CHECK-LABEL: func @keeps_unknown_integers(
//       CHECK:   %[[NEGATIVE:.+]] = arith.cmpi slt
//       CHECK:   %[[GROWS:.+]] = arith.cmpi sgt
//       CHECK:   return %[[NEGATIVE]], %[[GROWS]]

// -----
// Where the size is 1 the position is 0 anyway.
func.func @needless_broadcast(%a: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%a : tensor<?xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %n = tensor.dim %a, %c0 : tensor<?xf32>
    %is_unit = arith.cmpi eq, %n, %c1 : index
    %at = arith.select %is_unit, %c0, %i : index
    %x = tensor.extract %a[%at] : tensor<?xf32>
    linalg.yield %x : f32
  } -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
// CHECK-LABEL: func @needless_broadcast(
//       CHECK:   %[[I:.+]] = linalg.index 0
//  CHECK-NEXT:   tensor.extract %{{.+}}[%[[I]]]

// -----
func.func @reshape_to_unknown_sizes(%a: tensor<?x6xf32>, %shape: tensor<2xindex>) -> tensor<?x4xf32> {
  %0 = tensor.reshape %a(%shape) : (tensor<?x6xf32>, tensor<2xindex>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}
// CHECK-LABEL: func @reshape_to_unknown_sizes(
//       CHECK:   %[[ROWS:.+]] = tensor.extract
//       CHECK:   cf.assert %{{.+}}, "'tensor.reshape' op needs the size 4 on axis 1"
//       CHECK:   cf.assert %{{.+}}, "'tensor.reshape' op changes the number of elements"
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape %{{.+}} {{\[}}[0, 1]]
//       CHECK:   tensor.expand_shape %[[FLAT]] {{\[}}[0, 1]] output_shape [%[[ROWS]], 4]

// -----
// not-runnable: the second reshape always fails.
func.func @reshapes_of_one_element_and_of_none_that_fits(%a: tensor<?x1xf32>, %b: tensor<6xf32>) -> (tensor<f32>, tensor<?xf32>) {
  %none = arith.constant dense<> : tensor<0xindex>
  %five = arith.constant dense<5> : tensor<1xindex>
  %0 = tensor.reshape %a(%none) : (tensor<?x1xf32>, tensor<0xindex>) -> tensor<f32>
  // expected-decline {{the shape never fits}}
  %1 = tensor.reshape %b(%five) : (tensor<6xf32>, tensor<1xindex>) -> tensor<?xf32>
  return %0, %1 : tensor<f32>, tensor<?xf32>
}
// CHECK-LABEL: func @reshapes_of_one_element_and_of_none_that_fits(
//       CHECK:   cf.assert %false, "'tensor.reshape' op has a shape that doesn't fit its source"
//       CHECK:   tensor.collapse_shape %{{.+}} [] : tensor<1x1xf32> into tensor<f32>
//       CHECK:   tensor.reshape

// -----
!binding = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>
func.func @other_agreements(%a: tensor<?xf32>, %b: tensor<?xf32>, %from: memref<?xf32>, %to: memref<?xf32>, %n: index, %m: index, %x: f32) -> (tensor<?xf32>, tensor<8xf32>) {
  %0 = tensor.insert_slice %a into %b[0] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  memref.copy %from, %to : memref<?xf32> to memref<?xf32>
  %binding = hal.interface.binding.subspan binding(0) : !binding{%m}
  iree_tensor_ext.dispatch.tensor.store %a, %binding, offsets = [0], sizes = [%n], strides = [1] : tensor<?xf32> -> !binding{%n}
  %1 = tensor.pad %b low[1] high[%n] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<8xf32>
  return %0, %1 : tensor<?xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @other_agreements(
//       CHECK:   cf.assert {{.*}}'tensor.insert_slice' op writes a tensor whose size on axis 0 differs
//       CHECK:   cf.assert {{.*}}'memref.copy' op source and destination differ in size on axis 0
//       CHECK:   cf.assert {{.*}} names a size that axis 0 of its binding doesn't have
//   CHECK-NOT:   writes a tensor
//       CHECK:   cf.assert {{.*}}'tensor.pad' op gives axis 0 another size than tensor<8xf32> has

// -----
// Front ends find the -1 of a shape by dividing, here `a * b * 8` by `a * (b + b)`.
func.func @divides_products(%x: tensor<?x?x8xf32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %a = tensor.dim %x, %c0 : tensor<?x?x8xf32>
  %b = tensor.dim %x, %c1 : tensor<?x?x8xf32>
  %has_rows = arith.cmpi sgt, %a, %c0 : index
  cf.assert %has_rows, "no rows"
  %has_columns = arith.cmpi sgt, %b, %c0 : index
  cf.assert %has_columns, "no columns"
  %both = arith.muli %a, %b : index
  %all = arith.muli %both, %c8 : index
  %twice = arith.addi %b, %b : index
  %known = arith.muli %a, %twice : index
  %left = arith.divsi %all, %known : index
  return %left : index
}
// CHECK-LABEL: func @divides_products(
//       CHECK:   %[[FOUR:.+]] = arith.constant 4 : index
//   CHECK-NOT:   arith.divsi
//       CHECK:   return %[[FOUR]]

// -----
// Dividing by a size of 0 gives 0, not 8.
func.func @keeps_division_by_maybe_zero(%x: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %a = tensor.dim %x, %c0 : tensor<?xf32>
  %all = arith.muli %a, %c8 : index
  %left = arith.divsi %all, %a : index
  return %left : index
}
// CHECK-LABEL: func @keeps_division_by_maybe_zero(
//       CHECK:   %[[LEFT:.+]] = arith.divsi
//       CHECK:   return %[[LEFT]]

// -----
// expected-error @+1 {{has several blocks; run --lift-cf-to-scf first}}
func.func @branches() {
  cf.br ^end
^end:
  return
}

// -----
// A product of sums is named as one, and equal products share the name.
func.func @products_stay_factored(%t: tensor<?x?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %h = tensor.dim %t, %c0 : tensor<?x?xf32>
  %w = tensor.dim %t, %c1 : tensor<?x?xf32>
  %product = affine.apply affine_map<()[h, w] -> ((h + 2) * (w + 3))>()[%h, %w]
  %sum = affine.apply affine_map<()[h, w] -> (h * w + h * 3 + w * 2 + 6)>()[%h, %w]
  return %product, %sum : index, index
}
// CHECK-LABEL: func @products_stay_factored(
//       CHECK:   %[[AREA:.+]] = affine.apply affine_map<()[s0, s1] -> ((s0 + 2) * (s1 + 3))>
//  CHECK-NEXT:   return %[[AREA]], %[[AREA]]
