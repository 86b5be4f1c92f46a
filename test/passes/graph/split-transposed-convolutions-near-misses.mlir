// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --generalize-named-ops=keep-fills=true --split-transposed-convolutions %s | filecheck %s

func.func @keeps_more_parts(%x: tensor<1xi32>, %w: tensor<17xi32>) -> tensor<15xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<290xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<290xi32>) -> tensor<290xi32>
  %spread = tensor.insert_slice %x into %gaps[0] [1] [17] : tensor<1xi32> into tensor<290xi32>
  %init_empty = tensor.empty() : tensor<15xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<15xi32>) -> tensor<15xi32>
  // expected-decline {{it would take 17 convolutions, and at most 16}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i * 18 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<290xi32>, tensor<17xi32>) outs(%init : tensor<15xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<15xi32>
  return %r : tensor<15xi32>
}
// CHECK-LABEL: func.func @keeps_more_parts(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1xi32>, %[[W:[a-z0-9_]+]]: tensor<17xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[0] [1] [17]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<290xi32>,
//  CHECK-SAME:       tensor<17xi32>) outs(%{{[a-z0-9_]+}} : tensor<15xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_init_with_one_input_along_the_window(%x: tensor<2x3xi32>, %w: tensor<3xi32>, %bias: tensor<2xi32>, %ramp: tensor<5xi32>, %empty: tensor<2x5xi32>)
    -> tensor<2x5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<2x7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<2x7xi32>) -> tensor<2x7xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1] [2, 3] [1, 2] : tensor<2x3xi32> into tensor<2x7xi32>
  %init = linalg.generic {indexing_maps = [affine_map<(n, i) -> (n)>, affine_map<(n, i) -> (i)>, affine_map<(n, i) -> (n, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%bias, %ramp : tensor<2xi32>, tensor<5xi32>) outs(%empty : tensor<2x5xi32>) {
  ^bb0(%a: i32, %b: i32, %out: i32):
    %s = arith.addi %a, %b : i32
    linalg.yield %s : i32
  } -> tensor<2x5xi32>
  // expected-decline {{the init is not a fill or a broadcast}}
  %r = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, i + k)>, affine_map<(n, i, k) -> (k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%spread, %w : tensor<2x7xi32>, tensor<3xi32>) outs(%init : tensor<2x5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<2x5xi32>
  return %r : tensor<2x5xi32>
}
// CHECK-LABEL: func.func @keeps_init_with_one_input_along_the_window(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[BIAS:[a-z0-9_]+]]: tensor<2xi32>, %[[RAMP:[a-z0-9_]+]]: tensor<5xi32>,
//  CHECK-SAME:     %[[EMPTY:[a-z0-9_]+]]: tensor<2x5xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[0, 1] [2, 3] [1, 2]
//  CHECK-NEXT:   %[[INIT:.+]] = linalg.generic {{.+}} ins(%[[BIAS]], %[[RAMP]] : tensor<2xi32>, tensor<5xi32>)
//  CHECK-SAME:       outs(%[[EMPTY]] : tensor<2x5xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<2x7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%[[INIT]] : tensor<2x5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_init_that_is_updated(%x: tensor<2x3xi32>, %w: tensor<3xi32>, %bias: tensor<2xi32>, %given: tensor<2x5xi32>)
    -> tensor<2x5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<2x7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<2x7xi32>) -> tensor<2x7xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1] [2, 3] [1, 2] : tensor<2x3xi32> into tensor<2x7xi32>
  %init = linalg.generic {indexing_maps = [affine_map<(n, i) -> (n)>, affine_map<(n, i) -> (n, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%bias : tensor<2xi32>) outs(%given : tensor<2x5xi32>) {
  ^bb0(%a: i32, %old: i32):
    %s = arith.addi %a, %old : i32
    linalg.yield %s : i32
  } -> tensor<2x5xi32>
  // expected-decline {{the init is not a fill or a broadcast}}
  %r = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, i + k)>, affine_map<(n, i, k) -> (k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%spread, %w : tensor<2x7xi32>, tensor<3xi32>) outs(%init : tensor<2x5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<2x5xi32>
  return %r : tensor<2x5xi32>
}
// CHECK-LABEL: func.func @keeps_init_that_is_updated(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[BIAS:[a-z0-9_]+]]: tensor<2xi32>, %[[GIVEN:[a-z0-9_]+]]: tensor<2x5xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[0, 1] [2, 3] [1, 2]
//  CHECK-NEXT:   %[[INIT:.+]] = linalg.generic {{.+}} ins(%[[BIAS]] : tensor<2xi32>) outs(%[[GIVEN]]
//  CHECK-SAME:       : tensor<2x5xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<2x7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%[[INIT]] : tensor<2x5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_init_that_asserts(%x: tensor<2x3xi32>, %w: tensor<3xi32>, %bias: tensor<2xi32>, %given: tensor<2x5xi32>, %holds: i1)
    -> tensor<2x5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<2x7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<2x7xi32>) -> tensor<2x7xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1] [2, 3] [1, 2] : tensor<2x3xi32> into tensor<2x7xi32>
  %init = linalg.generic {indexing_maps = [affine_map<(n, i) -> (n)>, affine_map<(n, i) -> (n, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%bias : tensor<2xi32>) outs(%given : tensor<2x5xi32>) {
  ^bb0(%a: i32, %out: i32):
    cf.assert %holds, "fails"
    linalg.yield %a : i32
  } -> tensor<2x5xi32>
  // expected-decline {{the init is not a fill or a broadcast}}
  %r = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, i + k)>, affine_map<(n, i, k) -> (k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%spread, %w : tensor<2x7xi32>, tensor<3xi32>) outs(%init : tensor<2x5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<2x5xi32>
  return %r : tensor<2x5xi32>
}
// CHECK-LABEL: func.func @keeps_init_that_asserts(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[BIAS:[a-z0-9_]+]]: tensor<2xi32>, %[[GIVEN:[a-z0-9_]+]]: tensor<2x5xi32>,
//  CHECK-SAME:     %[[HOLDS:[a-z0-9_]+]]: i1)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[0, 1] [2, 3] [1, 2]
//  CHECK-NEXT:   %[[INIT:.+]] = linalg.generic {{.+}} ins(%[[BIAS]] : tensor<2xi32>) outs(%[[GIVEN]]
//  CHECK-SAME:       : tensor<2x5xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<2x7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%[[INIT]] : tensor<2x5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_init_with_a_sibling(%x: tensor<2x3xi32>, %w: tensor<3xi32>, %bias: tensor<2xi32>, %given: tensor<2x5xi32>)
    -> tensor<2x5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<2x7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<2x7xi32>) -> tensor<2x7xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1] [2, 3] [1, 2] : tensor<2x3xi32> into tensor<2x7xi32>
  %other, %init = linalg.generic {indexing_maps = [affine_map<(n, i) -> (n)>, affine_map<(n, i) -> (n, i)>, affine_map<(n, i) -> (n, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%bias : tensor<2xi32>) outs(%given, %given : tensor<2x5xi32>, tensor<2x5xi32>) {
  ^bb0(%a: i32, %out: i32, %out2: i32):
    %p = arith.muli %a, %a : i32
    linalg.yield %p, %a : i32, i32
  } -> (tensor<2x5xi32>, tensor<2x5xi32>)
  // expected-decline {{the init is not a fill or a broadcast}}
  %r = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, i + k)>, affine_map<(n, i, k) -> (k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%spread, %w : tensor<2x7xi32>, tensor<3xi32>) outs(%init : tensor<2x5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<2x5xi32>
  return %r : tensor<2x5xi32>
}
// CHECK-LABEL: func.func @keeps_init_with_a_sibling(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[BIAS:[a-z0-9_]+]]: tensor<2xi32>, %[[GIVEN:[a-z0-9_]+]]: tensor<2x5xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[0, 1] [2, 3] [1, 2]
//  CHECK-NEXT:   %[[OTHER:.+]]:2 = linalg.generic {{.+}} ins(%[[BIAS]] : tensor<2xi32>) outs(%[[GIVEN]],
//  CHECK-SAME:       %[[GIVEN]] : tensor<2x5xi32>, tensor<2x5xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<2x7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%[[OTHER]]#1 : tensor<2x5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_init_that_reduces(%x: tensor<2x3xi32>, %w: tensor<3xi32>, %bias: tensor<2x2xi32>, %given: tensor<2x5xi32>)
    -> tensor<2x5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<2x7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<2x7xi32>) -> tensor<2x7xi32>
  %spread = tensor.insert_slice %x into %gaps[0, 1] [2, 3] [1, 2] : tensor<2x3xi32> into tensor<2x7xi32>
  %init = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%bias : tensor<2x2xi32>) outs(%given : tensor<2x5xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  } -> tensor<2x5xi32>
  // expected-decline {{the init is not a fill or a broadcast}}
  %r = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, i + k)>, affine_map<(n, i, k) -> (k)>, affine_map<(n, i, k) -> (n, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%spread, %w : tensor<2x7xi32>, tensor<3xi32>) outs(%init : tensor<2x5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<2x5xi32>
  return %r : tensor<2x5xi32>
}
// CHECK-LABEL: func.func @keeps_init_that_reduces(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[BIAS:[a-z0-9_]+]]: tensor<2x2xi32>, %[[GIVEN:[a-z0-9_]+]]: tensor<2x5xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[0, 1] [2, 3] [1, 2]
//  CHECK-NEXT:   %[[INIT:.+]] = linalg.generic {{.+}} ins(%[[BIAS]] : tensor<2x2xi32>) outs(%[[GIVEN]]
//  CHECK-SAME:       : tensor<2x5xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<2x7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%[[INIT]] : tensor<2x5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_assertion(%x: tensor<3xi32>, %w: tensor<3xi32>, %holds: i1) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{the op has indices, effects or several results}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%v: i32, %t: i32, %sum: i32):
    cf.assert %holds, "fails"
    %p = arith.muli %v, %t : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_assertion(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>, %[[HOLDS:[a-z0-9_]+]]: i1)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_two_results(%x: tensor<3xi32>, %w: tensor<3xi32>) -> (tensor<5xi32>, tensor<5xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{the op has indices, effects or several results}}
  %r, %other = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init, %init : tensor<5xi32>, tensor<5xi32>) {
  ^bb0(%v: i32, %t: i32, %sum: i32, %plain: i32):
    %p = arith.muli %v, %t : i32
    %s = arith.addi %sum, %p : i32
    %u = arith.addi %plain, %v : i32
    linalg.yield %s, %u : i32, i32
  } -> (tensor<5xi32>, tensor<5xi32>)
  return %r, %other : tensor<5xi32>, tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_two_results(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]]:2 = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}}, %{{[a-z0-9_]+}} : tensor<5xi32>, tensor<5xi32>)
//       CHECK:   return %[[R]]#0, %[[R]]#1

// -----
func.func @keeps_result_for_each_tap(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<5x3xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5x3xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5x3xi32>) -> tensor<5x3xi32>
  // expected-decline {{the op's parallel loops are not the axes}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i, k)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5x3xi32>) {
  ^bb0(%v: i32, %t: i32, %sum: i32):
    %p = arith.muli %v, %t : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<5x3xi32>
  return %r : tensor<5x3xi32>
}
// CHECK-LABEL: func.func @keeps_result_for_each_tap(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5x3xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_elementwise_op(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<7xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<7xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<7xi32>) -> tensor<7xi32>
  // expected-decline {{the op doesn't reduce an image}}
  %r = linalg.copy ins(%spread : tensor<7xi32>) outs(%init : tensor<7xi32>) -> tensor<7xi32>
  return %r : tensor<7xi32>
}
// CHECK-LABEL: func.func @keeps_elementwise_op(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]] : tensor<7xi32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<7xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_largest_product(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{the op doesn't sum products}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%v: i32, %t: i32, %most: i32):
    %p = arith.muli %v, %t : i32
    %m = arith.maxsi %most, %p : i32
    linalg.yield %m : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_largest_product(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_window_in_one_of_two_filters(%x: tensor<3xi32>, %w: tensor<3xi32>, %other: tensor<2xi32>) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{an input other than the image has a window}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (1)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w, %other : tensor<7xi32>, tensor<3xi32>, tensor<2xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %unused: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_window_in_one_of_two_filters(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[OTHER:[a-z0-9_]+]]: tensor<2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]], %[[OTHER]]
//  CHECK-SAME:       : tensor<7xi32>, tensor<3xi32>, tensor<2xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_border_that_uses_its_indices(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %padded = tensor.pad %spread low[1] high[0] {
  ^bb0(%i0: index):
    %place = arith.index_cast %i0 : index to i32
    tensor.yield %place : i32
  } : tensor<7xi32> to tensor<8xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{the op doesn't reduce an image}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%padded, %w : tensor<8xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_border_that_uses_its_indices(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[INSERTED_SLICE]] low[1] high[0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[W]] : tensor<8xi32>, tensor<3xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_dynamic_border(%x: tensor<3xi32>, %w: tensor<3xi32>, %n: index) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %padded = tensor.pad %spread low[%n] high[0] {
  ^bb0(%i0: index):
    tensor.yield %c0_i32 : i32
  } : tensor<7xi32> to tensor<?xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{an offset or stride of the insert is dynamic}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%padded, %w : tensor<?xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_dynamic_border(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>, %[[N:[a-z0-9_]+]]: index)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[INSERTED_SLICE]] low[%[[N]]] high[0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[PADDED]], %[[W]] : tensor<?xi32>, tensor<3xi32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_dynamic_crop(%x: tensor<3xi32>, %w: tensor<3xi32>, %n: index) -> tensor<4xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %cropped = tensor.extract_slice %spread[%n] [6] [1] : tensor<7xi32> to tensor<6xi32>
  %init_empty = tensor.empty() : tensor<4xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<4xi32>) -> tensor<4xi32>
  // expected-decline {{an offset or stride of the insert is dynamic}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%cropped, %w : tensor<6xi32>, tensor<3xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @keeps_dynamic_crop(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>, %[[N:[a-z0-9_]+]]: index)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[INSERTED_SLICE]][%[[N]]] [6] [1]
//  CHECK-SAME:       : tensor<7xi32> to tensor<6xi32>
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[EXTRACTED_SLICE]], %[[W]] : tensor<6xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<4xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_dynamic_spacing(%x: tensor<3xi32>, %w: tensor<3xi32>, %n: index) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [%n] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{an offset or stride of the insert is dynamic}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_dynamic_spacing(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>, %[[N:[a-z0-9_]+]]: index)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [%[[N]]]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_two_positions(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<4x2xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<4x2xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<4x2xi32>) -> tensor<4x2xi32>
  // expected-decline {{a spread axis is not indexed by}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i + j + k)>, affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<4x2xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<4x2xi32>
  return %r : tensor<4x2xi32>
}
// CHECK-LABEL: func.func @keeps_two_positions(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<4x2xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_two_taps(%x: tensor<3xi32>, %w: tensor<2x2xi32>) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{a spread axis is not indexed by}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k, l) -> (i + k + l)>, affine_map<(i, k, l) -> (k, l)>, affine_map<(i, k, l) -> (i)>],
      iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<2x2xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_two_taps(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<2x2xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<2x2xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_divided_position(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{a spread axis is not indexed by}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i floordiv 2 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_divided_position(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
// No byte is 256.
func.func @keeps_zero_point_of_256(%x: tensor<3xi8>, %w: tensor<3xi32>) -> tensor<5xi32> {
  %c0_i8 = arith.constant 0 : i8
  %c0_i32 = arith.constant 0 : i32
  %c256_i32 = arith.constant 256 : i32
  %gaps_empty = tensor.empty() : tensor<7xi8>
  %gaps = linalg.fill ins(%c0_i8 : i8) outs(%gaps_empty : tensor<7xi8>) -> tensor<7xi8>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi8> into tensor<7xi8>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{the value between the image's elements doesn't make the product zero}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi8>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%v: i8, %t: i32, %sum: i32):
    %wide = arith.extui %v : i8 to i32
    %lhs = arith.subi %wide, %c256_i32 : i32
    %p = arith.muli %lhs, %t : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_zero_point_of_256(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi8>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi8>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_unknown_zero_point(%x: tensor<3xi8>, %w: tensor<3xi32>, %point: i32) -> tensor<5xi32> {
  %c0_i8 = arith.constant 0 : i8
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi8>
  %gaps = linalg.fill ins(%c0_i8 : i8) outs(%gaps_empty : tensor<7xi8>) -> tensor<7xi8>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi8> into tensor<7xi8>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{the value between the image's elements doesn't make the product zero}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi8>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%v: i8, %t: i32, %sum: i32):
    %wide = arith.extui %v : i8 to i32
    %lhs = arith.subi %wide, %point : i32
    %p = arith.muli %lhs, %t : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_unknown_zero_point(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi8>, %[[W:[a-z0-9_]+]]: tensor<3xi32>, %[[POINT:[a-z0-9_]+]]: i32)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi8>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
// The gaps equal the zero point, but that is subtracted from the other factor.
func.func @keeps_zero_point_of_the_filter(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<5xi32> {
  %c3_i32 = arith.constant 3 : i32
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c3_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{the value between the image's elements doesn't make the product zero}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) {
  ^bb0(%v: i32, %t: i32, %sum: i32):
    %rhs = arith.subi %t, %c3_i32 : i32
    %p = arith.muli %v, %rhs : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_zero_point_of_the_filter(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_unknown_float_bias(%x: tensor<3xf32>, %bias: tensor<f32>) -> tensor<5xf32> {
  %c0_f32 = arith.constant 0.0 : f32
  %w = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %gaps_empty = tensor.empty() : tensor<6xf32>
  %gaps = linalg.fill ins(%c0_f32 : f32) outs(%gaps_empty : tensor<6xf32>) -> tensor<6xf32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xf32> into tensor<6xf32>
  %empty = tensor.empty() : tensor<5xf32>
  %init = linalg.broadcast ins(%bias : tensor<f32>) outs(%empty : tensor<5xf32>) dimensions = [0]
  // expected-decline {{may hold a -0.0}}
  %r = linalg.conv_1d ins(%spread, %w : tensor<6xf32>, tensor<2xf32>) outs(%init : tensor<5xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func.func @keeps_unknown_float_bias(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xf32>, %[[BIAS:[a-z0-9_]+]]: tensor<f32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[INIT:.+]] = linalg.generic {{.+}} ins(%[[BIAS]] : tensor<f32>) outs(%{{[a-z0-9_]+}} : tensor<5xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[CST_1]] : tensor<6xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%[[INIT]] : tensor<5xf32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_spacing_of_zero(%x: tensor<1xi32>, %w: tensor<3xi32>) -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [1] [0] : tensor<1xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<5xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<5xi32>) -> tensor<5xi32>
  // expected-decline {{a stride is not 1 to 256}}
  %r = linalg.conv_1d ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_spacing_of_zero(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<1xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [1] [0]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_position_that_is_also_divided(%x: tensor<3xi32>, %w: tensor<3xi32>) -> tensor<4xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init_empty = tensor.empty() : tensor<4xi32>
  %init = linalg.fill ins(%c0_i32 : i32) outs(%init_empty : tensor<4xi32>) -> tensor<4xi32>
  // expected-decline {{a spread axis is not indexed by}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + i floordiv 2 + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%lhs: i32, %rhs: i32, %total: i32):
    %product = arith.muli %lhs, %rhs : i32
    %next = arith.addi %total, %product : i32
    linalg.yield %next : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @keeps_position_that_is_also_divided(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%{{[a-z0-9_]+}} : tensor<4xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_init_with_a_loop_marked_as_reduction(%x: tensor<3xi32>, %w: tensor<3xi32>, %bias: tensor<i32>, %given: tensor<5xi32>)
    -> tensor<5xi32> {
  %c0_i32 = arith.constant 0 : i32
  %gaps_empty = tensor.empty() : tensor<7xi32>
  %gaps = linalg.fill ins(%c0_i32 : i32) outs(%gaps_empty : tensor<7xi32>) -> tensor<7xi32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xi32> into tensor<7xi32>
  %init = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["reduction"]}
      ins(%bias : tensor<i32>) outs(%given : tensor<5xi32>) {
  ^bb0(%a: i32, %out: i32):
    linalg.yield %a : i32
  } -> tensor<5xi32>
  // expected-decline {{the init is not a fill or a broadcast}}
  %r = linalg.conv_1d ins(%spread, %w : tensor<7xi32>, tensor<3xi32>) outs(%init : tensor<5xi32>) -> tensor<5xi32>
  return %r : tensor<5xi32>
}
// CHECK-LABEL: func.func @keeps_init_with_a_loop_marked_as_reduction(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xi32>, %[[W:[a-z0-9_]+]]: tensor<3xi32>,
//  CHECK-SAME:     %[[BIAS:[a-z0-9_]+]]: tensor<i32>, %[[GIVEN:[a-z0-9_]+]]: tensor<5xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//  CHECK-NEXT:   %[[INIT:.+]] = linalg.generic {{.+}} ins(%[[BIAS]] : tensor<i32>) outs(%[[GIVEN]]
//  CHECK-SAME:       : tensor<5xi32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[W]] : tensor<7xi32>,
//  CHECK-SAME:       tensor<3xi32>) outs(%[[INIT]] : tensor<5xi32>)
//       CHECK:   return %[[R]]

// -----
func.func @keeps_filter_without_data(%x: tensor<3xf32>) -> tensor<5xf32> {
  %c0_f32 = arith.constant 0.0 : f32
  %w = arith.constant dense_resource<elsewhere> : tensor<2xf32>
  %gaps_empty = tensor.empty() : tensor<6xf32>
  %gaps = linalg.fill ins(%c0_f32 : f32) outs(%gaps_empty : tensor<6xf32>) -> tensor<6xf32>
  %spread = tensor.insert_slice %x into %gaps[1] [3] [2] : tensor<3xf32> into tensor<6xf32>
  %init_empty = tensor.empty() : tensor<5xf32>
  %init = linalg.fill ins(%c0_f32 : f32) outs(%init_empty : tensor<5xf32>) -> tensor<5xf32>
  // expected-decline {{the filter is not a finite constant}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%spread, %w : tensor<6xf32>, tensor<2xf32>) outs(%init : tensor<5xf32>) {
  ^bb0(%lhs: f32, %rhs: f32, %total: f32):
    %product = arith.mulf %lhs, %rhs : f32
    %next = arith.addf %total, %product : f32
    linalg.yield %next : f32
  } -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func.func @keeps_filter_without_data(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xf32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0.000000e+00 : f32
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense_resource<elsewhere> : tensor<2xf32>
//       CHECK:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[X]] into %{{[a-z0-9_]+}}[1] [3] [2]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[INSERTED_SLICE]], %[[CST_1]] : tensor<6xf32>,
//  CHECK-SAME:       tensor<2xf32>) outs(%{{[a-z0-9_]+}} : tensor<5xf32>)
//       CHECK:   return %[[R]]
