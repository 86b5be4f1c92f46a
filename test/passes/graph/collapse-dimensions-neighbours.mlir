// RUN: tensorc-opt --split-input-file --generalize-named-ops=keep-fills=true --collapse-dimensions %s | filecheck %s

// The first op is two steps from the transpose that keeps the loops apart.
func.func @refusal_travels_up(%x: tensor<2x3xi32>, %turned: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %a = linalg.mul ins(%x, %x : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  %b = linalg.add ins(%a, %a : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  %r = linalg.transpose ins(%b : tensor<2x3xi32>) outs(%turned : tensor<3x2xi32>) permutation = [1, 0]
  return %r : tensor<3x2xi32>
}
// CHECK-LABEL: func.func @refusal_travels_up(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[TURNED:[a-z0-9_]+]]: tensor<3x2xi32>)
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<2x3xi32>, tensor<2x3xi32>)
//  CHECK-SAME:       outs(%[[X]] : tensor<2x3xi32>)
//       CHECK:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]] : tensor<2x3xi32>,
//  CHECK-SAME:       tensor<2x3xi32>) outs(%[[X]] : tensor<2x3xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[B]] : tensor<2x3xi32>) outs(%[[TURNED]]
//  CHECK-SAME:       : tensor<3x2xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @refusal_travels_down(%x: tensor<2x3xi32>, %turned: tensor<3x2xi32>) -> tensor<2x3xi32> {
  %a = linalg.transpose ins(%turned : tensor<3x2xi32>) outs(%x : tensor<2x3xi32>) permutation = [1, 0]
  %b = linalg.mul ins(%a, %a : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  %r = linalg.add ins(%b, %b : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @refusal_travels_down(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[TURNED:[a-z0-9_]+]]: tensor<3x2xi32>)
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[TURNED]] : tensor<3x2xi32>) outs(%[[X]]
//  CHECK-SAME:       : tensor<2x3xi32>)
//       CHECK:   %[[B:.+]] = linalg.generic {{.+}} ins(%[[A]], %[[A]] : tensor<2x3xi32>,
//  CHECK-SAME:       tensor<2x3xi32>) outs(%[[X]] : tensor<2x3xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[B]], %[[B]] : tensor<2x3xi32>,
//  CHECK-SAME:       tensor<2x3xi32>) outs(%[[X]] : tensor<2x3xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_loops_of_two_kinds(%x: tensor<2x3xi32>, %init: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xi32>) outs(%init : tensor<2x3xi32>) {
  ^bb0(%v: i32, %sum: i32):
    %s = arith.addi %v, %sum : i32
    linalg.yield %s : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @keeps_loops_of_two_kinds(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x3xi32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xi32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<2x3xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_diagonal(%x: tensor<3x3xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3x3xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%v: i32, %out: i32):
    linalg.yield %v : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_diagonal(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x3xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3xi32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<3x3xi32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<3xi32>)
//       CHECK:   return %[[R]]

// -----
// A sum may take its terms in the order of memory.
func.func @sum_against_loop_order(%x: tensor<3x2xi32>, %init: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%x : tensor<3x2xi32>) outs(%init : tensor<i32>) {
  ^bb0(%v: i32, %sum: i32):
    %s = arith.addi %v, %sum : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// CHECK-LABEL: func.func @sum_against_loop_order(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<3x2xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSED]] : tensor<6xi32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<i32>)
//       CHECK:   return %[[R]]

// -----
// The scales have neither axis, so their producer has no say, and they need no reshape.
func.func @operand_without_the_axes(%x: tensor<2x3x4xi32>, %s: tensor<4xi32>) -> tensor<2x3x4xi32> {
  %scales = linalg.mul ins(%s, %s : tensor<4xi32>, tensor<4xi32>) outs(%s : tensor<4xi32>) -> tensor<4xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x, %scales : tensor<2x3x4xi32>, tensor<4xi32>) outs(%x : tensor<2x3x4xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %p = arith.muli %a, %b : i32
    linalg.yield %p : i32
  } -> tensor<2x3x4xi32>
  return %r : tensor<2x3x4xi32>
}
// CHECK-LABEL: func.func @operand_without_the_axes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3x4xi32>, %[[S:[a-z0-9_]+]]: tensor<4xi32>)
//  CHECK-NEXT:   %[[SCALES:.+]] = linalg.generic {{.+}} ins(%[[S]], %[[S]] : tensor<4xi32>, tensor<4xi32>)
//  CHECK-SAME:       outs(%[[S]] : tensor<4xi32>)
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1], [2]]
//  CHECK-SAME:       : tensor<2x3x4xi32> into tensor<6x4xi32>
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1], [2]]
//  CHECK-SAME:       : tensor<2x3x4xi32> into tensor<6x4xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSED]], %[[SCALES]] : tensor<6x4xi32>,
//  CHECK-SAME:       tensor<4xi32>) outs(%[[COLLAPSED_1]] : tensor<6x4xi32>)
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[R]] {{\[\[}}0, 1], [2]] output_shape [2, 3, 4]
//  CHECK-SAME:       : tensor<6x4xi32> into tensor<2x3x4xi32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
// The op updates the slice in place, which a slice of a reshape would hide.
func.func @keeps_sliced_init(%x: tensor<2x3xi32>, %whole: tensor<4x3xi32>) -> tensor<2x3xi32> {
  %rows = tensor.extract_slice %whole[1, 0] [2, 3] [1, 1] : tensor<4x3xi32> to tensor<2x3xi32>
  %r = linalg.mul ins(%x, %x : tensor<2x3xi32>, tensor<2x3xi32>) outs(%rows : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @keeps_sliced_init(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[WHOLE:[a-z0-9_]+]]: tensor<4x3xi32>)
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[WHOLE]][1, 0] [2, 3] [1, 1]
//  CHECK-SAME:       : tensor<4x3xi32> to tensor<2x3xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<2x3xi32>, tensor<2x3xi32>)
//  CHECK-SAME:       outs(%[[EXTRACTED_SLICE]] : tensor<2x3xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_slice_that_drops_an_axis(%whole: tensor<2x3x3xi32>, %init: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %plane = tensor.extract_slice %whole[1, 0, 0] [1, 3, 3] [1, 1, 1] : tensor<2x3x3xi32> to tensor<3x3xi32>
  %r = linalg.mul ins(%plane, %plane : tensor<3x3xi32>, tensor<3x3xi32>) outs(%init : tensor<3x3xi32>) -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}
// CHECK-LABEL: func.func @keeps_slice_that_drops_an_axis(
//  CHECK-SAME:     %[[WHOLE:[a-z0-9_]+]]: tensor<2x3x3xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3x3xi32>)
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[WHOLE]][1, 0, 0] [1, 3, 3] [1, 1, 1]
//  CHECK-SAME:       : tensor<2x3x3xi32> to tensor<3x3xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE]]
//  CHECK-SAME:       : tensor<3x3xi32>, tensor<3x3xi32>) outs(%[[INIT]] : tensor<3x3xi32>)
//       CHECK:   return %[[R]]

// -----
// The inner slice's rows are whole, but they are only parts of those in memory.
func.func @keeps_slice_of_a_slice(%whole: tensor<4x5xi32>, %init: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %columns = tensor.extract_slice %whole[0, 1] [4, 3] [1, 1] : tensor<4x5xi32> to tensor<4x3xi32>
  %rows = tensor.extract_slice %columns[1, 0] [2, 3] [1, 1] : tensor<4x3xi32> to tensor<2x3xi32>
  %r = linalg.mul ins(%rows, %rows : tensor<2x3xi32>, tensor<2x3xi32>) outs(%init : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @keeps_slice_of_a_slice(
//  CHECK-SAME:     %[[WHOLE:[a-z0-9_]+]]: tensor<4x5xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x3xi32>)
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[WHOLE]][0, 1] [4, 3] [1, 1]
//  CHECK-SAME:       : tensor<4x5xi32> to tensor<4x3xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE_1:.+]] = tensor.extract_slice %[[EXTRACTED_SLICE]][1, 0] [2, 3] [1, 1]
//  CHECK-SAME:       : tensor<4x3xi32> to tensor<2x3xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE_1]], %[[EXTRACTED_SLICE_1]]
//  CHECK-SAME:       : tensor<2x3xi32>, tensor<2x3xi32>) outs(%[[INIT]] : tensor<2x3xi32>)
//       CHECK:   return %[[R]]

// -----
// The rows are whole, and the last axis is cut. Only the first two merge.
func.func @slice_of_last_axis(%whole: tensor<2x3x5xi32>, %init: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %part = tensor.extract_slice %whole[0, 0, 1] [2, 3, 4] [1, 1, 1] : tensor<2x3x5xi32> to tensor<2x3x4xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%part : tensor<2x3x4xi32>) outs(%init : tensor<2x3x4xi32>) {
  ^bb0(%v: i32, %out: i32):
    %p = arith.muli %v, %v : i32
    linalg.yield %p : i32
  } -> tensor<2x3x4xi32>
  return %r : tensor<2x3x4xi32>
}
// CHECK-LABEL: func.func @slice_of_last_axis(
//  CHECK-SAME:     %[[WHOLE:[a-z0-9_]+]]: tensor<2x3x5xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x3x4xi32>)
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[WHOLE]] {{\[\[}}0, 1], [2]]
//  CHECK-SAME:       : tensor<2x3x5xi32> into tensor<6x5xi32>
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[COLLAPSED]][0, 1] [6, 4] [1, 1]
//  CHECK-SAME:       : tensor<6x5xi32> to tensor<6x4xi32>
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[INIT]] {{\[\[}}0, 1], [2]]
//  CHECK-SAME:       : tensor<2x3x4xi32> into tensor<6x4xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]] : tensor<6x4xi32>)
//  CHECK-SAME:       outs(%[[COLLAPSED_1]] : tensor<6x4xi32>)
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[R]] {{\[\[}}0, 1], [2]] output_shape [2, 3, 4]
//  CHECK-SAME:       : tensor<6x4xi32> into tensor<2x3x4xi32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
// The consumer could merge the axes as it reads them once, but not as it reads them the second time.
func.func @keeps_value_read_in_two_orders(%x: tensor<2x2x2xi32>, %init: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %squares = linalg.mul ins(%x, %x : tensor<2x2x2xi32>, tensor<2x2x2xi32>) outs(%x : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (k, i, j)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%squares, %squares : tensor<2x2x2xi32>, tensor<2x2x2xi32>) outs(%init : tensor<2x2x2xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %d = arith.subi %a, %b : i32
    linalg.yield %d : i32
  } -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}
// CHECK-LABEL: func.func @keeps_value_read_in_two_orders(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x2x2xi32>)
//  CHECK-NEXT:   %[[SQUARES:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<2x2x2xi32>, tensor<2x2x2xi32>)
//  CHECK-SAME:       outs(%[[X]] : tensor<2x2x2xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[SQUARES]], %[[SQUARES]] : tensor<2x2x2xi32>,
//  CHECK-SAME:       tensor<2x2x2xi32>) outs(%[[INIT]] : tensor<2x2x2xi32>)
//       CHECK:   return %[[R]]

// -----
// A function with bindings is one dispatch already.
func.func @keeps_dispatch(%binding: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x3xi32>>, %x: tensor<2x3xi32>)
    -> tensor<2x3xi32> {
  %r = linalg.mul ins(%x, %x : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @keeps_dispatch(
//  CHECK-SAME:     %[[BINDING:[a-z0-9_]+]]: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<2x3xi32>>,
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<2x3xi32>, tensor<2x3xi32>)
//  CHECK-SAME:       outs(%[[X]] : tensor<2x3xi32>)
//       CHECK:   return %[[R]]

// -----
// Ops in different blocks never share a dispatch.
func.func @producer_outside_the_branch(%x: tensor<2x3xi32>, %turned: tensor<3x2xi32>, %taken: i1) -> tensor<2x3xi32> {
  %a = linalg.transpose ins(%turned : tensor<3x2xi32>) outs(%x : tensor<2x3xi32>) permutation = [1, 0]
  %r = scf.if %taken -> tensor<2x3xi32> {
    %b = linalg.mul ins(%a, %a : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
    scf.yield %b : tensor<2x3xi32>
  } else {
    scf.yield %x : tensor<2x3xi32>
  }
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @producer_outside_the_branch(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[TURNED:[a-z0-9_]+]]: tensor<3x2xi32>,
//  CHECK-SAME:     %[[TAKEN:[a-z0-9_]+]]: i1)
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[TURNED]] : tensor<3x2xi32>) outs(%[[X]]
//  CHECK-SAME:       : tensor<2x3xi32>)
//       CHECK:   %[[IF:.+]] = scf.if %[[TAKEN]] -> (tensor<2x3xi32>) {
//  CHECK-NEXT:     %[[COLLAPSED:.+]] = tensor.collapse_shape %[[A]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:     %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[A]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:     %[[COLLAPSED_2:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:         : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:     %[[B:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSED]], %[[COLLAPSED_1]] : tensor<6xi32>,
//  CHECK-SAME:         tensor<6xi32>) outs(%[[COLLAPSED_2]] : tensor<6xi32>)
//       CHECK:     %[[EXPANDED:.+]] = tensor.expand_shape %[[B]] {{\[\[}}0, 1]] output_shape [2, 3]
//  CHECK-SAME:         : tensor<6xi32> into tensor<2x3xi32>
//  CHECK-NEXT:     scf.yield %[[EXPANDED]] : tensor<2x3xi32>
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[X]] : tensor<2x3xi32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]]

// -----
// The extraction needs the first result in memory, so the later user may reshape it.
func.func @producer_that_is_stored(%x: tensor<2x3xi32>, %turned: tensor<3x2xi32>) -> (tensor<2x3xi32>, i32) {
  %c0 = arith.constant 0 : index
  %a = linalg.transpose ins(%turned : tensor<3x2xi32>) outs(%x : tensor<2x3xi32>) permutation = [1, 0]
  %first = tensor.extract %a[%c0, %c0] : tensor<2x3xi32>
  %r = linalg.mul ins(%a, %a : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r, %first : tensor<2x3xi32>, i32
}
// CHECK-LABEL: func.func @producer_that_is_stored(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[TURNED:[a-z0-9_]+]]: tensor<3x2xi32>)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[A:.+]] = linalg.generic {{.+}} ins(%[[TURNED]] : tensor<3x2xi32>) outs(%[[X]]
//  CHECK-SAME:       : tensor<2x3xi32>)
//       CHECK:   %[[EXTRACTED:.+]] = tensor.extract %[[A]][%[[C0]], %[[C0]]]
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[A]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[A]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[COLLAPSED_2:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSED]], %[[COLLAPSED_1]] : tensor<6xi32>,
//  CHECK-SAME:       tensor<6xi32>) outs(%[[COLLAPSED_2]] : tensor<6xi32>)
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[R]] {{\[\[}}0, 1]] output_shape [2, 3]
//  CHECK-SAME:       : tensor<6xi32> into tensor<2x3xi32>
//  CHECK-NEXT:   return %[[EXPANDED]], %[[EXTRACTED]]

// -----
// A fill takes any shape.
func.func @filled_input(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %c2_i32 = arith.constant 2 : i32
  %twos_empty = tensor.empty() : tensor<2x3xi32>
  %twos = linalg.fill ins(%c2_i32 : i32) outs(%twos_empty : tensor<2x3xi32>) -> tensor<2x3xi32>
  %r = linalg.mul ins(%x, %twos : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @filled_input(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>)
//  CHECK-NEXT:   %[[C2_I32:.+]] = arith.constant 2 : i32
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//       CHECK:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSED]], %{{[a-z0-9_]+}} : tensor<6xi32>,
//  CHECK-SAME:       tensor<6xi32>) outs(%[[COLLAPSED_1]] : tensor<6xi32>)
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[R]] {{\[\[}}0, 1]] output_shape [2, 3]
//  CHECK-SAME:       : tensor<6xi32> into tensor<2x3xi32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
// The consumer computes a pad of an argument for each tile, and needs its axes for that.
func.func @keeps_consumer_of_a_pad(%x: tensor<2x1xi32>, %init: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %c0_i32 = arith.constant 0 : i32
  %padded = tensor.pad %x low[0, 1] high[0, 1] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %c0_i32 : i32
  } : tensor<2x1xi32> to tensor<2x3xi32>
  %r = linalg.mul ins(%padded, %padded : tensor<2x3xi32>, tensor<2x3xi32>) outs(%init : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @keeps_consumer_of_a_pad(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x1xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x3xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0, 1] high[0, 1]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[PADDED]] : tensor<2x3xi32>,
//  CHECK-SAME:       tensor<2x3xi32>) outs(%[[INIT]] : tensor<2x3xi32>)
//       CHECK:   return %[[R]]

// -----
// This pad is a store of its producer, so the consumer reads memory.
func.func @consumer_of_a_stored_pad(%x: tensor<2x1xi32>, %init: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %c0_i32 = arith.constant 0 : i32
  %squares = linalg.mul ins(%x, %x : tensor<2x1xi32>, tensor<2x1xi32>) outs(%x : tensor<2x1xi32>) -> tensor<2x1xi32>
  %padded = tensor.pad %squares low[0, 1] high[0, 1] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %c0_i32 : i32
  } : tensor<2x1xi32> to tensor<2x3xi32>
  %r = linalg.add ins(%padded, %padded : tensor<2x3xi32>, tensor<2x3xi32>) outs(%init : tensor<2x3xi32>) -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func.func @consumer_of_a_stored_pad(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x1xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x3xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[SQUARES:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<2x1xi32>, tensor<2x1xi32>)
//  CHECK-SAME:       outs(%[[X]] : tensor<2x1xi32>)
//       CHECK:   %[[PADDED:.+]] = tensor.pad %[[SQUARES]] low[0, 1] high[0, 1]
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[PADDED]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[PADDED]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[COLLAPSED_2:.+]] = tensor.collapse_shape %[[INIT]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSED]], %[[COLLAPSED_1]] : tensor<6xi32>,
//  CHECK-SAME:       tensor<6xi32>) outs(%[[COLLAPSED_2]] : tensor<6xi32>)
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[R]] {{\[\[}}0, 1]] output_shape [2, 3]
//  CHECK-SAME:       : tensor<6xi32> into tensor<2x3xi32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
// The edge of the layer lies after its epilogue, and not before it.
func.func @edge_after_the_epilogue(%x: tensor<2x3x2xi32>, %init: tensor<2x3x2xi32>, %sums: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %product = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%x, %w : tensor<2x3x2xi32>, tensor<2x2xi32>) outs(%init : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  %squares = linalg.mul
      ins(%product, %product : tensor<2x3x2xi32>, tensor<2x3x2xi32>) outs(%init : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  %r = linalg.reduce { arith.addi } ins(%squares : tensor<2x3x2xi32>) outs(%sums : tensor<2x2xi32>) dimensions = [1]
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @edge_after_the_epilogue(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x3x2xi32>,
//  CHECK-SAME:     %[[SUMS:[a-z0-9_]+]]: tensor<2x2xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1], [2]]
//  CHECK-SAME:       : tensor<2x3x2xi32> into tensor<6x2xi32>
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[INIT]] {{\[\[}}0, 1], [2]]
//  CHECK-SAME:       : tensor<2x3x2xi32> into tensor<6x2xi32>
//  CHECK-NEXT:   %[[PRODUCT:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSED]], %[[CST]] : tensor<6x2xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[COLLAPSED_1]] : tensor<6x2xi32>)
//       CHECK:   %[[COLLAPSED_2:.+]] = tensor.collapse_shape %[[INIT]] {{\[\[}}0, 1], [2]]
//  CHECK-SAME:       : tensor<2x3x2xi32> into tensor<6x2xi32>
//  CHECK-NEXT:   %[[SQUARES:.+]] = linalg.generic {{.+}} ins(%[[PRODUCT]], %[[PRODUCT]] : tensor<6x2xi32>,
//  CHECK-SAME:       tensor<6x2xi32>) outs(%[[COLLAPSED_2]] : tensor<6x2xi32>)
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[SQUARES]] {{\[\[}}0, 1], [2]] output_shape [2, 3, 2]
//  CHECK-SAME:       : tensor<6x2xi32> into tensor<2x3x2xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXPANDED]] : tensor<2x3x2xi32>) outs(%[[SUMS]]
//  CHECK-SAME:       : tensor<2x2xi32>)
//       CHECK:   return %[[R]]

// -----
// A window over a layer's result is no epilogue.
func.func @window_after_a_layer(%x: tensor<2x3x2xi32>, %init: tensor<2x3x2xi32>, %short: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %product = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%x, %w : tensor<2x3x2xi32>, tensor<2x2xi32>) outs(%init : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(b, m, n) -> (b, m + 1, n)>, affine_map<(b, m, n) -> (b, m, n)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%product : tensor<2x3x2xi32>) outs(%short : tensor<2x2x2xi32>) {
  ^bb0(%v: i32, %out: i32):
    linalg.yield %v : i32
  } -> tensor<2x2x2xi32>
  return %r : tensor<2x2x2xi32>
}
// CHECK-LABEL: func.func @window_after_a_layer(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x3x2xi32>,
//  CHECK-SAME:     %[[SHORT:[a-z0-9_]+]]: tensor<2x2x2xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1], [2]]
//  CHECK-SAME:       : tensor<2x3x2xi32> into tensor<6x2xi32>
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[INIT]] {{\[\[}}0, 1], [2]]
//  CHECK-SAME:       : tensor<2x3x2xi32> into tensor<6x2xi32>
//  CHECK-NEXT:   %[[PRODUCT:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSED]], %[[CST]] : tensor<6x2xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[COLLAPSED_1]] : tensor<6x2xi32>)
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[PRODUCT]] {{\[\[}}0, 1], [2]] output_shape [2, 3, 2]
//  CHECK-SAME:       : tensor<6x2xi32> into tensor<2x3x2xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXPANDED]] : tensor<2x3x2xi32>) outs(%[[SHORT]]
//  CHECK-SAME:       : tensor<2x2x2xi32>)
//       CHECK:   return %[[R]]

// -----
// An op that updates a layer's result shares its loops, even if it reduces.
func.func @keeps_layer_that_is_updated(%x: tensor<2x3x2xi32>, %init: tensor<2x3x2xi32>, %more: tensor<3x2xi32>)
    -> tensor<2x3x2xi32> {
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %product = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%x, %w : tensor<2x3x2xi32>, tensor<2x2xi32>) outs(%init : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(b, m, n, k) -> (m, k)>, affine_map<(b, m, n, k) -> (b, m, n)>],
      iterator_types = ["parallel", "parallel", "parallel", "reduction"]}
      ins(%more : tensor<3x2xi32>) outs(%product : tensor<2x3x2xi32>) {
  ^bb0(%v: i32, %sum: i32):
    %s = arith.addi %v, %sum : i32
    linalg.yield %s : i32
  } -> tensor<2x3x2xi32>
  return %r : tensor<2x3x2xi32>
}
// CHECK-LABEL: func.func @keeps_layer_that_is_updated(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x3x2xi32>,
//  CHECK-SAME:     %[[MORE:[a-z0-9_]+]]: tensor<3x2xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[PRODUCT:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[CST]] : tensor<2x3x2xi32>, tensor<2x2xi32>)
//  CHECK-SAME:       outs(%[[INIT]] : tensor<2x3x2xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[MORE]] : tensor<3x2xi32>) outs(%[[PRODUCT]]
//  CHECK-SAME:       : tensor<2x3x2xi32>)
//       CHECK:   return %[[R]]

// -----
// The layer would recompute a lone op, but not a chain of two.
func.func @chain_before_a_layer(%x: tensor<2x3xi32>, %init: tensor<2x1xi32>) -> tensor<2x1xi32> {
  %w = arith.constant dense<[[1], [2], [3]]> : tensor<3x1xi32>
  %squares = linalg.mul ins(%x, %x : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  %twice = linalg.add ins(%squares, %squares : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  %r = linalg.matmul ins(%twice, %w : tensor<2x3xi32>, tensor<3x1xi32>) outs(%init : tensor<2x1xi32>) -> tensor<2x1xi32>
  return %r : tensor<2x1xi32>
}
// CHECK-LABEL: func.func @chain_before_a_layer(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x1xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1], [2], [3]]> : tensor<3x1xi32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[COLLAPSED_2:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[SQUARES:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSED]], %[[COLLAPSED_1]] : tensor<6xi32>,
//  CHECK-SAME:       tensor<6xi32>) outs(%[[COLLAPSED_2]] : tensor<6xi32>)
//       CHECK:   %[[COLLAPSED_3:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[TWICE:.+]] = linalg.generic {{.+}} ins(%[[SQUARES]], %[[SQUARES]] : tensor<6xi32>,
//  CHECK-SAME:       tensor<6xi32>) outs(%[[COLLAPSED_3]] : tensor<6xi32>)
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[TWICE]] {{\[\[}}0, 1]] output_shape [2, 3]
//  CHECK-SAME:       : tensor<6xi32> into tensor<2x3xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXPANDED]], %[[CST]] : tensor<2x3xi32>,
//  CHECK-SAME:       tensor<3x1xi32>) outs(%[[INIT]] : tensor<2x1xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @shared_op_before_a_layer(%x: tensor<2x3xi32>, %init: tensor<2x1xi32>) -> (tensor<2x1xi32>, tensor<2x3xi32>) {
  %w = arith.constant dense<[[1], [2], [3]]> : tensor<3x1xi32>
  %squares = linalg.mul ins(%x, %x : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  %r = linalg.matmul ins(%squares, %w : tensor<2x3xi32>, tensor<3x1xi32>) outs(%init : tensor<2x1xi32>) -> tensor<2x1xi32>
  return %r, %squares : tensor<2x1xi32>, tensor<2x3xi32>
}
// CHECK-LABEL: func.func @shared_op_before_a_layer(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x1xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1], [2], [3]]> : tensor<3x1xi32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[COLLAPSED_2:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[SQUARES:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSED]], %[[COLLAPSED_1]] : tensor<6xi32>,
//  CHECK-SAME:       tensor<6xi32>) outs(%[[COLLAPSED_2]] : tensor<6xi32>)
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[SQUARES]] {{\[\[}}0, 1]] output_shape [2, 3]
//  CHECK-SAME:       : tensor<6xi32> into tensor<2x3xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXPANDED]], %[[CST]] : tensor<2x3xi32>,
//  CHECK-SAME:       tensor<3x1xi32>) outs(%[[INIT]] : tensor<2x1xi32>)
//       CHECK:   return %[[R]], %[[EXPANDED]]

// -----
// A constant operand makes no layer of an elementwise op.
func.func @keeps_producer_of_a_sum_after_a_bias(%x: tensor<2x3xi32>, %sums: tensor<2xi32>) -> tensor<2xi32> {
  %bias = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %biased = linalg.add ins(%x, %bias : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  %r = linalg.reduce { arith.addi } ins(%biased : tensor<2x3xi32>) outs(%sums : tensor<2xi32>) dimensions = [1]
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_producer_of_a_sum_after_a_bias(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[SUMS:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
//  CHECK-NEXT:   %[[BIASED:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[CST]] : tensor<2x3xi32>, tensor<2x3xi32>)
//  CHECK-SAME:       outs(%[[X]] : tensor<2x3xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[BIASED]] : tensor<2x3xi32>) outs(%[[SUMS]]
//  CHECK-SAME:       : tensor<2xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @layer_with_decoded_weights(%x: tensor<2x3x2xi32>, %init: tensor<2x3x2xi32>, %sums: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %codes = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%codes : tensor<2x2xi8>) outs(%sums : tensor<2x2xi32>) {
  ^bb0(%code: i8, %out: i32):
    %wide = arith.extsi %code : i8 to i32
    linalg.yield %wide : i32
  } -> tensor<2x2xi32>
  %product = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%x, %w : tensor<2x3x2xi32>, tensor<2x2xi32>) outs(%init : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  %r = linalg.reduce { arith.addi } ins(%product : tensor<2x3x2xi32>) outs(%sums : tensor<2x2xi32>) dimensions = [1]
  return %r : tensor<2x2xi32>
}
// CHECK-LABEL: func.func @layer_with_decoded_weights(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x3x2xi32>,
//  CHECK-SAME:     %[[SUMS:[a-z0-9_]+]]: tensor<2x2xi32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi8>
//  CHECK-NEXT:   %[[W:.+]] = linalg.generic {{.+}} ins(%[[CST]] : tensor<2x2xi8>) outs(%[[SUMS]]
//  CHECK-SAME:       : tensor<2x2xi32>)
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1], [2]]
//  CHECK-SAME:       : tensor<2x3x2xi32> into tensor<6x2xi32>
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[INIT]] {{\[\[}}0, 1], [2]]
//  CHECK-SAME:       : tensor<2x3x2xi32> into tensor<6x2xi32>
//  CHECK-NEXT:   %[[PRODUCT:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSED]], %[[W]] : tensor<6x2xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[COLLAPSED_1]] : tensor<6x2xi32>)
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[PRODUCT]] {{\[\[}}0, 1], [2]] output_shape [2, 3, 2]
//  CHECK-SAME:       : tensor<6x2xi32> into tensor<2x3x2xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXPANDED]] : tensor<2x3x2xi32>) outs(%[[SUMS]]
//  CHECK-SAME:       : tensor<2x2xi32>)
//       CHECK:   return %[[R]]

// -----
// One loop can't merge with itself.
func.func @keeps_diagonal_of_every_operand(%x: tensor<3x3xi32>, %init: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<3x3xi32>) outs(%init : tensor<3x3xi32>) {
  ^bb0(%v: i32, %out: i32):
    linalg.yield %v : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}
// CHECK-LABEL: func.func @keeps_diagonal_of_every_operand(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x3xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3x3xi32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<3x3xi32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<3x3xi32>)
//       CHECK:   return %[[R]]

// -----
// The scales have neither axis, so their slice stays as it is.
func.func @slice_without_the_axes(%x: tensor<2x3x4xi32>, %table: tensor<2x4xi32>) -> tensor<2x3x4xi32> {
  %scales = tensor.extract_slice %table[1, 0] [1, 4] [1, 1] : tensor<2x4xi32> to tensor<4xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x, %scales : tensor<2x3x4xi32>, tensor<4xi32>) outs(%x : tensor<2x3x4xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %p = arith.muli %a, %b : i32
    linalg.yield %p : i32
  } -> tensor<2x3x4xi32>
  return %r : tensor<2x3x4xi32>
}
// CHECK-LABEL: func.func @slice_without_the_axes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3x4xi32>, %[[TABLE:[a-z0-9_]+]]: tensor<2x4xi32>)
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[TABLE]][1, 0] [1, 4] [1, 1]
//  CHECK-SAME:       : tensor<2x4xi32> to tensor<4xi32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1], [2]]
//  CHECK-SAME:       : tensor<2x3x4xi32> into tensor<6x4xi32>
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1], [2]]
//  CHECK-SAME:       : tensor<2x3x4xi32> into tensor<6x4xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSED]], %[[EXTRACTED_SLICE]] : tensor<6x4xi32>,
//  CHECK-SAME:       tensor<4xi32>) outs(%[[COLLAPSED_1]] : tensor<6x4xi32>)
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[R]] {{\[\[}}0, 1], [2]] output_shape [2, 3, 4]
//  CHECK-SAME:       : tensor<6x4xi32> into tensor<2x3x4xi32>
//  CHECK-NEXT:   return %[[EXPANDED]]

// -----
// An op with no points is never tiled, so nothing shares its loops.
func.func @consumer_without_points(%x: tensor<2x3xi32>, %init: tensor<3x0xi32>) -> tensor<3x0xi32> {
  %squares = linalg.mul ins(%x, %x : tensor<2x3xi32>, tensor<2x3xi32>) outs(%x : tensor<2x3xi32>) -> tensor<2x3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (j, k)>],
      iterator_types = ["reduction", "parallel", "parallel"]}
      ins(%squares : tensor<2x3xi32>) outs(%init : tensor<3x0xi32>) {
  ^bb0(%v: i32, %sum: i32):
    %s = arith.addi %v, %sum : i32
    linalg.yield %s : i32
  } -> tensor<3x0xi32>
  return %r : tensor<3x0xi32>
}
// CHECK-LABEL: func.func @consumer_without_points(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3x0xi32>)
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[COLLAPSED_1:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[COLLAPSED_2:.+]] = tensor.collapse_shape %[[X]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x3xi32> into tensor<6xi32>
//  CHECK-NEXT:   %[[SQUARES:.+]] = linalg.generic {{.+}} ins(%[[COLLAPSED]], %[[COLLAPSED_1]] : tensor<6xi32>,
//  CHECK-SAME:       tensor<6xi32>) outs(%[[COLLAPSED_2]] : tensor<6xi32>)
//       CHECK:   %[[EXPANDED:.+]] = tensor.expand_shape %[[SQUARES]] {{\[\[}}0, 1]] output_shape [2, 3]
//  CHECK-SAME:       : tensor<6xi32> into tensor<2x3xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXPANDED]] : tensor<2x3xi32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<3x0xi32>)
//       CHECK:   return %[[R]]

// -----
// The layer computes the pad for each of its tiles, and so keeps the pad's axes.
func.func @keeps_layer_after_a_pad(%x: tensor<2x2x2xi32>, %init: tensor<2x3x2xi32>) -> tensor<2x3x2xi32> {
  %c0_i32 = arith.constant 0 : i32
  %w = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %padded = tensor.pad %x low[0, 1, 0] high[0, 0, 0] {
  ^bb0(%i0: index, %i1: index, %i2: index):
    tensor.yield %c0_i32 : i32
  } : tensor<2x2x2xi32> to tensor<2x3x2xi32>
  %r = linalg.contract indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (k, n)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%padded, %w : tensor<2x3x2xi32>, tensor<2x2xi32>) outs(%init : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
  return %r : tensor<2x3x2xi32>
}
// CHECK-LABEL: func.func @keeps_layer_after_a_pad(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2x3x2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[0, 1, 0] high[0, 0, 0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[CST]] : tensor<2x3x2xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%[[INIT]] : tensor<2x3x2xi32>)
//       CHECK:   return %[[R]]
