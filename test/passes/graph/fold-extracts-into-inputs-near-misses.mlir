// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --fold-extracts-into-inputs %s | filecheck %s

// Only one of the extractions is in a generic.
func.func @beside_extraction_outside(%x: tensor<2xi32>, %init: tensor<2xi32>, %at: index) -> (tensor<2xi32>, i32) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %v = tensor.extract %x[%i] : tensor<2xi32>
    linalg.yield %v : i32
  } -> tensor<2xi32>
  // expected-decline {{it doesn't read a tensor from outside directly in the body of a generic on tensors}}
  %other = tensor.extract %x[%at] : tensor<2xi32>
  return %r, %other : tensor<2xi32>, i32
}
// CHECK-LABEL: func.func @beside_extraction_outside(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[AT:[a-z0-9_]+]]: index)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2xi32>) outs(%[[INIT]] : tensor<2xi32>)
//  CHECK-SAME:       {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i32, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     linalg.yield %[[IN]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[AT]]]
//  CHECK-NEXT:   return %[[R]], %[[EXTRACTED]]

// -----
// In turn: a condition that is no comparison, another comparison, and an index that is no loop's.
func.func @keeps_other_selects(%x: tensor<?xi32>, %flag: i1, %at: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %is_one = arith.cmpi eq, %n, %c1 : index
  %is_more = arith.cmpi ne, %n, %c1 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%x : tensor<?xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    // expected-decline {{it doesn't pick 0 where a size is 1}}
    %a = arith.select %flag, %c0, %i : index
    // expected-decline {{it doesn't pick 0 where a size is 1}}
    %b = arith.select %is_more, %c0, %i : index
    // expected-decline {{the size is not provably the loop's extent}}
    %c = arith.select %is_one, %c0, %at : index
    %u = tensor.extract %x[%a] : tensor<?xi32>
    %v = tensor.extract %x[%b] : tensor<?xi32>
    %t = tensor.extract %x[%c] : tensor<?xi32>
    %s = arith.addi %u, %v : i32
    %sum = arith.addi %s, %t : i32
    linalg.yield %sum : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// CHECK-LABEL: func.func @keeps_other_selects(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?xi32>, %[[FLAG:[a-z0-9_]+]]: i1, %[[AT:[a-z0-9_]+]]: index)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C0]]
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[DIM]], %[[C1]]
//  CHECK-NEXT:   %[[CMPI_1:.+]] = arith.cmpi ne, %[[DIM]], %[[C1]]
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} outs(%[[X]] : tensor<?xi32>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[FLAG]], %[[C0]], %[[INDEX]]
//  CHECK-NEXT:     %[[SELECT_1:.+]] = arith.select %[[CMPI_1]], %[[C0]], %[[INDEX]]
//  CHECK-NEXT:     %[[SELECT_2:.+]] = arith.select %[[CMPI]], %[[C0]], %[[AT]]
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[SELECT]]]
//  CHECK-NEXT:     %[[EXTRACTED_1:.+]] = tensor.extract %[[X]][%[[SELECT_1]]]
//  CHECK-NEXT:     %[[EXTRACTED_2:.+]] = tensor.extract %[[X]][%[[SELECT_2]]]
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[EXTRACTED]], %[[EXTRACTED_1]]
//  CHECK-NEXT:     %[[ADDI_1:.+]] = arith.addi %[[ADDI]], %[[EXTRACTED_2]]
//  CHECK-NEXT:     linalg.yield %[[ADDI_1]] : i32
//  CHECK-NEXT:   } -> tensor<?xi32>
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @keeps_index_above_extent(%x: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%x : tensor<?xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    // expected-decline {{it doesn't compare a loop's index with its extent}}
    %beyond = arith.cmpi sge, %i, %n : index
    %v = tensor.extract %x[%i] : tensor<?xi32>
    %s = arith.select %beyond, %c0_i32, %v : i32
    linalg.yield %s : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// CHECK-LABEL: func.func @keeps_index_above_extent(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?xi32>)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C0]]
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<?xi32>) outs(%[[X]] : tensor<?xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i32, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi sge, %[[INDEX]], %[[DIM]]
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[CMPI]], %[[C0_I32]], %[[IN]]
//  CHECK-NEXT:     linalg.yield %[[SELECT]] : i32
//  CHECK-NEXT:   } -> tensor<?xi32>
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @keeps_constant_past_the_end(%x: tensor<2xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %c2 = arith.constant 2 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<?xi32>) {
  ^bb0(%out: i32):
    // expected-decline {{an index is neither a constant in range nor a loop that runs over the whole axis}}
    %v = tensor.extract %x[%c2] : tensor<2xi32>
    linalg.yield %v : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// CHECK-LABEL: func.func @keeps_constant_past_the_end(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<?xi32>)
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} outs(%[[INIT]] : tensor<?xi32>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[C2]]]
//  CHECK-NEXT:     linalg.yield %[[EXTRACTED]] : i32
//  CHECK-NEXT:   } -> tensor<?xi32>
//  CHECK-NEXT:   return %[[R]]

// -----
// The extraction would have to split the loops of two results.
func.func @keeps_repeats_with_two_results(%x: tensor<2xi32>, %init: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  %c2 = arith.constant 2 : index
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init, %init : tensor<4xi32>, tensor<4xi32>) {
  ^bb0(%out: i32, %out2: i32):
    %i = linalg.index 0 : index
    %half = arith.divui %i, %c2 : index
    // expected-decline {{it is not directly in the body of an elementwise generic with one result}}
    %v = tensor.extract %x[%half] : tensor<2xi32>
    %p = arith.muli %v, %v : i32
    linalg.yield %v, %p : i32, i32
  } -> (tensor<4xi32>, tensor<4xi32>)
  return %a, %b : tensor<4xi32>, tensor<4xi32>
}
// CHECK-LABEL: func.func @keeps_repeats_with_two_results(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<4xi32>)
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} outs(%[[INIT]], %[[INIT]] : tensor<4xi32>, tensor<4xi32>)
//       CHECK:   return %[[A]]#0, %[[A]]#1

// -----
// Three positions can't repeat two elements equally often.
func.func @keeps_extent_that_is_no_multiple(%x: tensor<2xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %c2 = arith.constant 2 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<3xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %half = arith.divui %i, %c2 : index
    // expected-decline {{no index is a loop's, divided by a constant}}
    %v = tensor.extract %x[%half] : tensor<2xi32>
    linalg.yield %v : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func.func @keeps_extent_that_is_no_multiple(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3xi32>)
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} outs(%[[INIT]] : tensor<3xi32>)
//       CHECK:   return %[[R]]

// -----
// Each element is read once, so there is nothing to broadcast.
func.func @keeps_single_repeat(%x: tensor<2xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %c7 = arith.constant 7 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<2xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %same = arith.minsi %i, %c7 : index
    %square = arith.muli %same, %same : index
    // expected-decline {{no index is a loop's, divided by a constant}}
    %v = tensor.extract %x[%square] : tensor<2xi32>
    linalg.yield %v : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_single_repeat(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} outs(%[[INIT]] : tensor<2xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @repeats_of_one_element(%x: tensor<1xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %c5 = arith.constant 5 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<3xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %square = arith.muli %i, %i : index
    %none = arith.divui %square, %c5 : index
    %v = tensor.extract %x[%none] : tensor<1xi32>
    linalg.yield %v : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func.func @repeats_of_one_element(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1xi32>, %[[INIT:[a-z0-9_]+]]: tensor<3xi32>)
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[INIT]] {{\[\[}}0, 1]] output_shape [1, 3]
//  CHECK-SAME:       : tensor<3xi32> into tensor<1x3xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0,
//  CHECK-SAME:       d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[X]] : tensor<1xi32>)
//  CHECK-SAME:       outs(%[[EXPANDED]] : tensor<1x3xi32>)
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[R]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<1x3xi32> into tensor<3xi32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
func.func @keeps_empty_source(%x: tensor<0xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %c2 = arith.constant 2 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<4xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %half = arith.divui %i, %c2 : index
    // expected-decline {{no index is a loop's, divided by a constant}}
    %v = tensor.extract %x[%half] : tensor<0xi32>
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @keeps_empty_source(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<0xi32>, %[[INIT:[a-z0-9_]+]]: tensor<4xi32>)
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} outs(%[[INIT]] : tensor<4xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_divisor_from_outside(%x: tensor<2xi32>, %init: tensor<4xi32>, %by: index) -> tensor<4xi32> {
  %divisor = arith.muli %by, %by : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<4xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %part = arith.divui %i, %divisor : index
    // expected-decline {{no index is a loop's, divided by a constant}}
    %v = tensor.extract %x[%part] : tensor<2xi32>
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @keeps_divisor_from_outside(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[BY:[a-z0-9_]+]]: index)
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[BY]], %[[BY]]
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} outs(%[[INIT]] : tensor<4xi32>)
//       CHECK:   return %[[R]]

// -----
// Two steps for each of 16,386 indices are too many to fold.
func.func @keeps_long_loop(%x: tensor<2xi8>, %init: tensor<16386xi8>) -> tensor<16386xi8> {
  %c8193 = arith.constant 8193 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<16386xi8>) {
  ^bb0(%out: i8):
    %i = linalg.index 0 : index
    %half = arith.divui %i, %c8193 : index
    // expected-decline {{no index is a loop's, divided by a constant}}
    %v = tensor.extract %x[%half] : tensor<2xi8>
    linalg.yield %v : i8
  } -> tensor<16386xi8>
  return %r : tensor<16386xi8>
}
// CHECK-LABEL: func.func @keeps_long_loop(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi8>, %[[INIT:[a-z0-9_]+]]: tensor<16386xi8>)
//  CHECK-NEXT:   %[[C8193:.+]] = arith.constant 8193 : index
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} outs(%[[INIT]] : tensor<16386xi8>)
//       CHECK:   return %[[R]]

// -----
// The first index is the same for the whole row, and the second uses the loop's index twice.
func.func @repeats_along_second_axis(%x: tensor<3x2xi32>, %init: tensor<4xi32>, %row: index) -> tensor<4xi32> {
  %c4 = arith.constant 4 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<4xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %twice = arith.addi %i, %i : index
    %half = arith.divui %twice, %c4 : index
    %v = tensor.extract %x[%row, %half] : tensor<3x2xi32>
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @repeats_along_second_axis(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3x2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[ROW:[a-z0-9_]+]]: index)
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[INIT]] {{\[\[}}0, 1]] output_shape [2, 2]
//  CHECK-SAME:       : tensor<4xi32> into tensor<2x2xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} outs(%[[EXPANDED]] : tensor<2x2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[ROW]], %[[INDEX]]]
//  CHECK-NEXT:     linalg.yield %[[EXTRACTED]] : i32
//  CHECK-NEXT:   } -> tensor<2x2xi32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[R]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x2xi32> into tensor<4xi32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
// The tensor exists only inside the body.
func.func @keeps_source_made_inside(%init: tensor<2xi32>, %at: index) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%init : tensor<2xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%v: i32, %out: i32):
    %pair = tensor.from_elements %v, %v : tensor<2xi32>
    %i = linalg.index 0 : index
    // expected-decline {{it doesn't read a tensor from outside directly}}
    %e = tensor.extract %pair[%i] : tensor<2xi32>
    linalg.yield %e : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_source_made_inside(
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<2xi32>, %[[AT:[a-z0-9_]+]]: index)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INIT]] : tensor<2xi32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<2xi32>)
//       CHECK:   return %[[R]]

// -----
// The index is that of the outer op, and not a loop of the one that extracts.
func.func @keeps_index_of_an_outer_op(%x: tensor<2xi32>, %init: tensor<2xi32>, %zero: tensor<i32>) -> tensor<2xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%init : tensor<2xi32>) {
    ^bb0(%old: i32):
    %i = linalg.index 0 : index
    %sum = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
        ins(%x : tensor<2xi32>) outs(%zero : tensor<i32>) {
    ^bb0(%u: i32, %total: i32):
      // expected-decline {{an index is neither a constant in range nor a loop}}
      %v = tensor.extract %x[%i] : tensor<2xi32>
      %p = arith.muli %u, %v : i32
      %s = arith.addi %total, %p : i32
      linalg.yield %s : i32
    } -> tensor<i32>
    %element = tensor.extract %sum[] : tensor<i32>
    linalg.yield %element : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_index_of_an_outer_op(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[ZERO:[a-z0-9_]+]]: tensor<i32>)
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} outs(%[[INIT]] : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[SUM:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2xi32>) outs(%[[ZERO]]
//  CHECK-SAME:         : tensor<i32>) {
//  CHECK-NEXT:     ^bb0(%[[IN:[a-z0-9_]+]]: i32, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:       %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[INDEX]]]
//  CHECK-NEXT:       %[[MULI:.+]] = arith.muli %[[IN]], %[[EXTRACTED]]
//  CHECK-NEXT:       %[[ADDI:.+]] = arith.addi %[[OUT_1]], %[[MULI]]
//  CHECK-NEXT:       linalg.yield %[[ADDI]] : i32
//  CHECK-NEXT:     } -> tensor<i32>
//  CHECK-NEXT:     %[[EXTRACTED_1:.+]] = tensor.extract %[[SUM]][]
//  CHECK-NEXT:     linalg.yield %[[EXTRACTED_1]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @keeps_repeats_in_a_branch(%x: tensor<2xi32>, %init: tensor<4xi32>, %taken: i1) -> tensor<4xi32> {
  %c2 = arith.constant 2 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<4xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %half = arith.divui %i, %c2 : index
    %e = scf.if %taken -> i32 {
      // expected-decline {{it is not directly in the body of an elementwise generic}}
      %v = tensor.extract %x[%half] : tensor<2xi32>
      scf.yield %v : i32
    } else {
      %none = arith.constant 0 : i32
      scf.yield %none : i32
    }
    linalg.yield %e : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @keeps_repeats_in_a_branch(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<4xi32>,
//  CHECK-SAME:     %[[TAKEN:[a-z0-9_]+]]: i1)
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} outs(%[[INIT]] : tensor<4xi32>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[DIVUI:.+]] = arith.divui %[[INDEX]], %[[C2]]
//  CHECK-NEXT:     %[[IF:.+]] = scf.if %[[TAKEN]] -> (i32) {
//  CHECK-NEXT:       %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[DIVUI]]]
//  CHECK-NEXT:       scf.yield %[[EXTRACTED]] : i32
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       scf.yield %[[C0_I32]] : i32
//  CHECK-NEXT:     }
//  CHECK-NEXT:     linalg.yield %[[IF]] : i32
//  CHECK-NEXT:   } -> tensor<4xi32>
//  CHECK-NEXT:   return %[[R]]

// -----
// The loop can't be split where it is part of a sum.
func.func @keeps_repeats_beside_a_window(%x: tensor<2xi32>, %y: tensor<5xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %c2 = arith.constant 2 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%y : tensor<5xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%u: i32, %out: i32):
    %i = linalg.index 0 : index
    %half = arith.divui %i, %c2 : index
    %v = tensor.extract %x[%half] : tensor<2xi32>
    %s = arith.addi %u, %v : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @keeps_repeats_beside_a_window(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[Y:[a-z0-9_]+]]: tensor<5xi32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<4xi32>)
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[Y]] : tensor<5xi32>) outs(%[[INIT]] : tensor<4xi32>)
//       CHECK:   return %[[R]]

// -----
// The tile size goes to the outer loop of the split.
func.func @repeats_with_tile_sizes(%x: tensor<2xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %c2 = arith.constant 2 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<4xi32>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [3]>} {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %half = arith.divui %i, %c2 : index
    %v = tensor.extract %x[%half] : tensor<2xi32>
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @repeats_with_tile_sizes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<4xi32>)
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[INIT]] {{\[\[}}0, 1]] output_shape [2, 2]
//  CHECK-SAME:       : tensor<4xi32> into tensor<2x2xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2xi32>) outs(%[[EXPANDED]]
//  CHECK-SAME:       : tensor<2x2xi32>) attrs =  {lowering_config = #iree_cpu.lowering_config<distribution = [1, 0]>}
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[R]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x2xi32> into tensor<4xi32>
//  CHECK-NEXT:   return %[[COLLAPSED]]

// -----
// The fifth position reads past the end, which no broadcast does.
func.func @keeps_repeats_with_a_remainder(%x: tensor<2xi32>, %init: tensor<5xi32>) -> tensor<5xi32> {
  %c2 = arith.constant 2 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<5xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %half = arith.divui %i, %c2 : index
    // expected-decline {{no index is a loop's, divided by a constant}}
    %v = tensor.extract %x[%half] : tensor<2xi32>
    linalg.yield %v : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_repeats_with_a_remainder(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<5xi32>)
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {{.+}} outs(%[[INIT]] : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
// Each step uses the last one twice, and is still visited once.
func.func @repeats_through_many_diamonds(%x: tensor<2xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %c2 = arith.constant 2 : index
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%init : tensor<4xi32>) {
  ^bb0(%out: i32):
    %i = linalg.index 0 : index
    %v0 = arith.divui %i, %c2 : index
    %v1 = arith.muli %v0, %v0 : index
    %v2 = arith.muli %v1, %v1 : index
    %v3 = arith.muli %v2, %v2 : index
    %v4 = arith.muli %v3, %v3 : index
    %v5 = arith.muli %v4, %v4 : index
    %v6 = arith.muli %v5, %v5 : index
    %v7 = arith.muli %v6, %v6 : index
    %v8 = arith.muli %v7, %v7 : index
    %v9 = arith.muli %v8, %v8 : index
    %v10 = arith.muli %v9, %v9 : index
    %v11 = arith.muli %v10, %v10 : index
    %v12 = arith.muli %v11, %v11 : index
    %v13 = arith.muli %v12, %v12 : index
    %v14 = arith.muli %v13, %v13 : index
    %v15 = arith.muli %v14, %v14 : index
    %v16 = arith.muli %v15, %v15 : index
    %v17 = arith.muli %v16, %v16 : index
    %v18 = arith.muli %v17, %v17 : index
    %v19 = arith.muli %v18, %v18 : index
    %v20 = arith.muli %v19, %v19 : index
    %v21 = arith.muli %v20, %v20 : index
    %v22 = arith.muli %v21, %v21 : index
    %v23 = arith.muli %v22, %v22 : index
    %v24 = arith.muli %v23, %v23 : index
    %v = tensor.extract %x[%v24] : tensor<2xi32>
    linalg.yield %v : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @repeats_through_many_diamonds(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2xi32>, %[[INIT:[a-z0-9_]+]]: tensor<4xi32>)
//  CHECK-NEXT:   %[[EXPANDED:.+]] = tensor.expand_shape %[[INIT]] {{\[\[}}0, 1]] output_shape [2, 2]
//  CHECK-SAME:       : tensor<4xi32> into tensor<2x2xi32>
//  CHECK-NEXT:   %[[R:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0,
//  CHECK-SAME:       d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%[[X]] : tensor<2xi32>)
//  CHECK-SAME:       outs(%[[EXPANDED]] : tensor<2x2xi32>)
//       CHECK:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[R]] {{\[\[}}0, 1]]
//  CHECK-SAME:       : tensor<2x2xi32> into tensor<4xi32>
//  CHECK-NEXT:   return %[[COLLAPSED]]
