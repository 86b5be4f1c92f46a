// RUN: tensorc-opt --split-input-file --reuse-row-maxima %s | filecheck %s

#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#rows = {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
func.func @masked_rows(%x: tensor<4x2xf32>) -> (tensor<4xf32>, tensor<4xi1>, tensor<4xi1>) {
  %lowest = arith.constant 0xFF800000 : f32
  %wide_lowest = arith.constant 0xFFF0000000000000 : f64
  %true = arith.constant true
  %false = arith.constant false
  %floats = tensor.empty() : tensor<4xf32>
  %flags = tensor.empty() : tensor<4xi1>
  %start = linalg.fill ins(%lowest : f32) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  %max = linalg.generic #rows ins(%x : tensor<4x2xf32>) outs(%start : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %next = arith.maximumf %in, %out : f32
    linalg.yield %next : f32
  } -> tensor<4xf32>
  %ones = linalg.fill ins(%true : i1) outs(%flags : tensor<4xi1>) -> tensor<4xi1>
  %masked = linalg.generic #rows ins(%x : tensor<4x2xf32>) outs(%ones : tensor<4xi1>) {
  ^bb0(%in: f32, %out: i1):
    %wide = arith.extf %in : f32 to f64
    %is = arith.cmpf oeq, %wide, %wide_lowest : f64
    %next = arith.andi %is, %out : i1
    linalg.yield %next : i1
  } -> tensor<4xi1>
  %zeros = linalg.fill ins(%false : i1) outs(%flags : tensor<4xi1>) -> tensor<4xi1>
  %open = linalg.generic #rows ins(%x : tensor<4x2xf32>) outs(%zeros : tensor<4xi1>) {
  ^bb0(%in: f32, %out: i1):
    %is = arith.cmpf une, %in, %lowest : f32
    %next = arith.ori %is, %out : i1
    linalg.yield %next : i1
  } -> tensor<4xi1>
  return %max, %masked, %open : tensor<4xf32>, tensor<4xi1>, tensor<4xi1>
}
// CHECK-LABEL: func @masked_rows(
//       CHECK:   %[[MAX:.+]] = linalg.generic
//       CHECK:   %[[MASKED:.+]] = linalg.generic {{.+}} ins(%[[MAX]] :
//       CHECK:     arith.cmpf oeq
//       CHECK:   %[[OPEN:.+]] = linalg.generic {{.+}} ins(%[[MAX]] :
//       CHECK:     arith.cmpf une
//       CHECK:   return %[[MAX]], %[[MASKED]], %[[OPEN]]

// -----
// The maximum skips NaNs, so a row of -inf and NaN would pass for masked. Whether any element is -inf is another question.
#all = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#rows = {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
func.func @keeps(%x: tensor<4x2xf32>) -> (tensor<4xf32>, tensor<4xi1>, tensor<4xi1>) {
  %lowest = arith.constant 0xFF800000 : f32
  %true = arith.constant true
  %floats = tensor.empty() : tensor<4xf32>
  %flags = tensor.empty() : tensor<4xi1>
  %start = linalg.fill ins(%lowest : f32) outs(%floats : tensor<4xf32>) -> tensor<4xf32>
  %max = linalg.generic #rows ins(%x : tensor<4x2xf32>) outs(%start : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %next = arith.maxnumf %in, %out : f32
    linalg.yield %next : f32
  } -> tensor<4xf32>
  %ones = linalg.fill ins(%true : i1) outs(%flags : tensor<4xi1>) -> tensor<4xi1>
  // expected-decline {{no earlier op takes the maximum of the same elements}}
  %masked = linalg.generic #rows ins(%x : tensor<4x2xf32>) outs(%ones : tensor<4xi1>) {
  ^bb0(%in: f32, %out: i1):
    %is = arith.cmpf oeq, %in, %lowest : f32
    %next = arith.andi %is, %out : i1
    linalg.yield %next : i1
  } -> tensor<4xi1>
  // expected-decline {{the result is not whether every element is -inf, nor the opposite}}
  %some = linalg.generic #rows ins(%x : tensor<4x2xf32>) outs(%ones : tensor<4xi1>) {
  ^bb0(%in: f32, %out: i1):
    %is = arith.cmpf oeq, %in, %lowest : f32
    %next = arith.ori %is, %out : i1
    linalg.yield %next : i1
  } -> tensor<4xi1>
  return %max, %masked, %some : tensor<4xf32>, tensor<4xi1>, tensor<4xi1>
}
//   CHECK-LABEL: func @keeps(
//    CHECK-SAME:     %[[X:.+]]: tensor<4x2xf32>)
// CHECK-COUNT-3:   linalg.generic {{.+}} ins(%[[X]] :

// -----
// Whether all elements are zero doesn't follow from their maximum.
func.func @keeps_comparison_with_zero(%x: tensor<2x3xf32>) -> tensor<2xi1> {
  %zero = arith.constant 0.0 : f32
  %true = arith.constant true
  %ones_empty = tensor.empty() : tensor<2xi1>
  %ones = linalg.fill ins(%true : i1) outs(%ones_empty : tensor<2xi1>) -> tensor<2xi1>
  // expected-decline {{the op doesn't reduce a comparison of its input with -inf}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%ones : tensor<2xi1>) {
  ^bb0(%a: f32, %all: i1):
    %is = arith.cmpf oeq, %a, %zero : f32
    %next = arith.andi %is, %all : i1
    linalg.yield %next : i1
  } -> tensor<2xi1>
  return %r : tensor<2xi1>
}
// CHECK-LABEL: func.func @keeps_comparison_with_zero(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x3xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]]

// -----
// The maximum is of the columns, and the comparison of the rows.
func.func @keeps_maximum_of_other_axis(%x: tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xi1>) {
  %lowest = arith.constant 0xFF800000 : f32
  %true = arith.constant true
  %start_empty = tensor.empty() : tensor<2xf32>
  %start = linalg.fill ins(%lowest : f32) outs(%start_empty : tensor<2xf32>) -> tensor<2xf32>
  %max = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%start : tensor<2xf32>) {
  ^bb0(%a: f32, %most: f32):
    %next = arith.maximumf %a, %most : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  %ones_empty = tensor.empty() : tensor<2xi1>
  %ones = linalg.fill ins(%true : i1) outs(%ones_empty : tensor<2xi1>) -> tensor<2xi1>
  // expected-decline {{no earlier op takes the maximum of the same elements}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xf32>) outs(%ones : tensor<2xi1>) {
  ^bb0(%a: f32, %all: i1):
    %is = arith.cmpf oeq, %a, %lowest : f32
    %next = arith.andi %is, %all : i1
    linalg.yield %next : i1
  } -> tensor<2xi1>
  return %max, %r : tensor<2xf32>, tensor<2xi1>
}
// CHECK-LABEL: func.func @keeps_maximum_of_other_axis(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x2xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]], %[[GENERIC_1]]

// -----
// The maximum starts from zero, so it is never -inf.
func.func @keeps_maximum_from_zero(%x: tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2xi1>) {
  %lowest = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %true = arith.constant true
  %start_empty = tensor.empty() : tensor<2xf32>
  %start = linalg.fill ins(%zero : f32) outs(%start_empty : tensor<2xf32>) -> tensor<2xf32>
  %max = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%start : tensor<2xf32>) {
  ^bb0(%a: f32, %most: f32):
    %next = arith.maximumf %a, %most : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  %ones_empty = tensor.empty() : tensor<2xi1>
  %ones = linalg.fill ins(%true : i1) outs(%ones_empty : tensor<2xi1>) -> tensor<2xi1>
  // expected-decline {{no earlier op takes the maximum of the same elements}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%ones : tensor<2xi1>) {
  ^bb0(%a: f32, %all: i1):
    %is = arith.cmpf oeq, %a, %lowest : f32
    %next = arith.andi %is, %all : i1
    linalg.yield %next : i1
  } -> tensor<2xi1>
  return %max, %r : tensor<2xf32>, tensor<2xi1>
}
// CHECK-LABEL: func.func @keeps_maximum_from_zero(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x3xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]], %[[GENERIC_1]]

// -----
// The flags may start false.
func.func @keeps_unknown_start(%x: tensor<2x3xf32>, %flags: tensor<2xi1>) -> (tensor<2xf32>, tensor<2xi1>) {
  %lowest = arith.constant 0xFF800000 : f32
  %start_empty = tensor.empty() : tensor<2xf32>
  %start = linalg.fill ins(%lowest : f32) outs(%start_empty : tensor<2xf32>) -> tensor<2xf32>
  %max = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%start : tensor<2xf32>) {
  ^bb0(%a: f32, %most: f32):
    %next = arith.maximumf %a, %most : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  // expected-decline {{the result is not whether every element is -inf, nor the opposite}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%flags : tensor<2xi1>) {
  ^bb0(%a: f32, %all: i1):
    %is = arith.cmpf oeq, %a, %lowest : f32
    %next = arith.andi %is, %all : i1
    linalg.yield %next : i1
  } -> tensor<2xi1>
  return %max, %r : tensor<2xf32>, tensor<2xi1>
}
// CHECK-LABEL: func.func @keeps_unknown_start(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x3xf32>, %[[FLAGS:.+]]: tensor<2xi1>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[FLAGS]] :
//       CHECK:   return %[[GENERIC]], %[[GENERIC_1]]

// -----
// Of no elements, the maximum is -inf and all are.
func.func @row_of_any_length(%x: tensor<?xf32>) -> tensor<i1> {
  %lowest = arith.constant 0xFF800000 : f32
  %true = arith.constant true
  %start_empty = tensor.empty() : tensor<f32>
  %start = linalg.fill ins(%lowest : f32) outs(%start_empty : tensor<f32>) -> tensor<f32>
  %max = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]}
      ins(%x : tensor<?xf32>) outs(%start : tensor<f32>) {
  ^bb0(%a: f32, %most: f32):
    %next = arith.maximumf %a, %most : f32
    linalg.yield %next : f32
  } -> tensor<f32>
  %ones_empty = tensor.empty() : tensor<i1>
  %ones = linalg.fill ins(%true : i1) outs(%ones_empty : tensor<i1>) -> tensor<i1>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<?xf32>) outs(%ones : tensor<i1>) {
  ^bb0(%a: f32, %all: i1):
    %is = arith.cmpf oeq, %a, %lowest : f32
    %next = arith.andi %is, %all : i1
    linalg.yield %next : i1
  } -> tensor<i1>
  return %r : tensor<i1>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0) -> (d0)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0) -> ()>
//  CHECK-NEXT: #[[$MAP2:.+]] = affine_map<() -> ()>
// CHECK-LABEL: func.func @row_of_any_length(
//  CHECK-SAME:     %[[X:.+]]: tensor<?xf32>) -> tensor<i1> {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[TRUE:.+]] = arith.constant true
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<f32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[CST]] : f32) outs(%[[EMPTY]] : tensor<f32>) -> tensor<f32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP1]]],
//  CHECK-SAME:       iterator_types = ["reduction"]} ins(%[[X]] : tensor<?xf32>) outs(%[[FILL]] : tensor<f32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[MAXIMUMF:.+]] = arith.maximumf %[[IN]], %[[OUT]] : f32
//  CHECK-NEXT:     linalg.yield %[[MAXIMUMF]] : f32
//  CHECK-NEXT:   } -> tensor<f32>
//  CHECK-NEXT:   %[[EMPTY_1:.+]] = tensor.empty() : tensor<i1>
//  CHECK-NEXT:   %[[FILL_1:.+]] = linalg.fill ins(%[[TRUE]] : i1) outs(%[[EMPTY_1]] : tensor<i1>) -> tensor<i1>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<i1>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [#[[$MAP2]], #[[$MAP2]]], iterator_types = []}
//  CHECK-SAME:       ins(%[[GENERIC]] : tensor<f32>) outs(%[[EMPTY_2]] : tensor<i1>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:.+]]: f32, %[[OUT_1:.+]]: i1):
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf oeq, %[[IN_1]], %[[CST_1]] : f32
//  CHECK-NEXT:     linalg.yield %[[CMPF]] : i1
//  CHECK-NEXT:   } -> tensor<i1>
//  CHECK-NEXT:   return %[[GENERIC_1]] : tensor<i1>
//  CHECK-NEXT: }

// -----
// The negated elements are compared.
func.func @keeps_comparison_of_other_numbers(%x: tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2xi1>) {
  %lowest = arith.constant 0xFF800000 : f32
  %true = arith.constant true
  %start_empty = tensor.empty() : tensor<2xf32>
  %start = linalg.fill ins(%lowest : f32) outs(%start_empty : tensor<2xf32>) -> tensor<2xf32>
  %max = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%start : tensor<2xf32>) {
  ^bb0(%a: f32, %most: f32):
    %next = arith.maximumf %a, %most : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  %ones_empty = tensor.empty() : tensor<2xi1>
  %ones = linalg.fill ins(%true : i1) outs(%ones_empty : tensor<2xi1>) -> tensor<2xi1>
  // expected-decline {{the op doesn't reduce a comparison of its input with -inf}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%ones : tensor<2xi1>) {
  ^bb0(%a: f32, %all: i1):
    %negated = arith.negf %a : f32
    %is = arith.cmpf oeq, %negated, %lowest : f32
    %next = arith.andi %is, %all : i1
    linalg.yield %next : i1
  } -> tensor<2xi1>
  return %max, %r : tensor<2xf32>, tensor<2xi1>
}
// CHECK-LABEL: func.func @keeps_comparison_of_other_numbers(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x3xf32>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]], %[[GENERIC_1]]

// -----
// The assertion must still run.
func.func @keeps_assertion(%x: tensor<2x3xf32>, %holds: i1) -> (tensor<2xf32>, tensor<2xi1>) {
  %lowest = arith.constant 0xFF800000 : f32
  %true = arith.constant true
  %start_empty = tensor.empty() : tensor<2xf32>
  %start = linalg.fill ins(%lowest : f32) outs(%start_empty : tensor<2xf32>) -> tensor<2xf32>
  %max = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%start : tensor<2xf32>) {
  ^bb0(%a: f32, %most: f32):
    %next = arith.maximumf %a, %most : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  %ones_empty = tensor.empty() : tensor<2xi1>
  %ones = linalg.fill ins(%true : i1) outs(%ones_empty : tensor<2xi1>) -> tensor<2xi1>
  // expected-decline {{the op doesn't reduce a comparison of its input with -inf}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%ones : tensor<2xi1>) {
  ^bb0(%a: f32, %all: i1):
    cf.assert %holds, "false"
    %is = arith.cmpf oeq, %a, %lowest : f32
    %next = arith.andi %is, %all : i1
    linalg.yield %next : i1
  } -> tensor<2xi1>
  return %max, %r : tensor<2xf32>, tensor<2xi1>
}
// CHECK-LABEL: func.func @keeps_assertion(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x3xf32>, %[[HOLDS:.+]]: i1)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]], %[[GENERIC_1]]

// -----
// The maximum is only taken in a branch.
func.func @keeps_maximum_in_a_branch(%x: tensor<2x3xf32>, %c: i1) -> (tensor<2xf32>, tensor<2xi1>) {
  %lowest = arith.constant 0xFF800000 : f32
  %true = arith.constant true
  %start_empty = tensor.empty() : tensor<2xf32>
  %start = linalg.fill ins(%lowest : f32) outs(%start_empty : tensor<2xf32>) -> tensor<2xf32>
  %chosen = scf.if %c -> (tensor<2xf32>) {
    %max = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
        iterator_types = ["parallel", "reduction"]}
        ins(%x : tensor<2x3xf32>) outs(%start : tensor<2xf32>) {
    ^bb0(%a: f32, %most: f32):
      %next = arith.maximumf %a, %most : f32
      linalg.yield %next : f32
    } -> tensor<2xf32>
    scf.yield %max : tensor<2xf32>
  } else {
    scf.yield %start : tensor<2xf32>
  }
  %ones_empty = tensor.empty() : tensor<2xi1>
  %ones = linalg.fill ins(%true : i1) outs(%ones_empty : tensor<2xi1>) -> tensor<2xi1>
  // expected-decline {{no earlier op takes the maximum of the same elements}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%ones : tensor<2xi1>) {
  ^bb0(%a: f32, %all: i1):
    %is = arith.cmpf oeq, %a, %lowest : f32
    %next = arith.andi %is, %all : i1
    linalg.yield %next : i1
  } -> tensor<2xi1>
  return %chosen, %r : tensor<2xf32>, tensor<2xi1>
}
// CHECK-LABEL: func.func @keeps_maximum_in_a_branch(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x3xf32>, %[[C:.+]]: i1)
//       CHECK:   %[[IF:.+]] = scf.if %[[C]]
//       CHECK:     %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[IF]], %[[GENERIC_1]]

// -----
// The input doesn't index the rows, so each op has as many as its own init.
func.func @keeps_other_number_of_rows(%x: tensor<3xf32>, %floats: tensor<?xf32>, %flags: tensor<?xi1>) -> (tensor<?xf32>, tensor<?xi1>) {
  %lowest = arith.constant 0xFF800000 : f32
  %true = arith.constant true
  %start = linalg.fill ins(%lowest : f32) outs(%floats : tensor<?xf32>) -> tensor<?xf32>
  %max = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3xf32>) outs(%start : tensor<?xf32>) {
  ^bb0(%a: f32, %most: f32):
    %next = arith.maximumf %a, %most : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  %ones = linalg.fill ins(%true : i1) outs(%flags : tensor<?xi1>) -> tensor<?xi1>
  // expected-decline {{no earlier op takes the maximum of the same elements}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3xf32>) outs(%ones : tensor<?xi1>) {
  ^bb0(%a: f32, %all: i1):
    %is = arith.cmpf oeq, %a, %lowest : f32
    %next = arith.andi %is, %all : i1
    linalg.yield %next : i1
  } -> tensor<?xi1>
  return %max, %r : tensor<?xf32>, tensor<?xi1>
}
// CHECK-LABEL: func.func @keeps_other_number_of_rows(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xf32>, %[[FLOATS:[a-z0-9_]+]]: tensor<?xf32>, %[[FLAGS:[a-z0-9_]+]]: tensor<?xi1>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]], %[[GENERIC_1]]

// -----
// Both inits have as many rows as the input, though nothing else says that they are equal.
func.func @dynamic_rows(%x: tensor<?x3xf32>, %floats: tensor<?xf32>, %flags: tensor<?xi1>) -> (tensor<?xf32>, tensor<?xi1>) {
  %lowest = arith.constant 0xFF800000 : f32
  %true = arith.constant true
  %start = linalg.fill ins(%lowest : f32) outs(%floats : tensor<?xf32>) -> tensor<?xf32>
  %max = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x3xf32>) outs(%start : tensor<?xf32>) {
  ^bb0(%a: f32, %most: f32):
    %next = arith.maximumf %a, %most : f32
    linalg.yield %next : f32
  } -> tensor<?xf32>
  %ones = linalg.fill ins(%true : i1) outs(%flags : tensor<?xi1>) -> tensor<?xi1>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x3xf32>) outs(%ones : tensor<?xi1>) {
  ^bb0(%a: f32, %all: i1):
    %is = arith.cmpf oeq, %a, %lowest : f32
    %next = arith.andi %is, %all : i1
    linalg.yield %next : i1
  } -> tensor<?xi1>
  return %max, %r : tensor<?xf32>, tensor<?xi1>
}
//       CHECK: #[[$MAP:.+]] = affine_map<(d0, d1) -> (d0, d1)>
//  CHECK-NEXT: #[[$MAP1:.+]] = affine_map<(d0, d1) -> (d0)>
//  CHECK-NEXT: #[[$MAP2:.+]] = affine_map<(d0) -> (d0)>
// CHECK-LABEL: func.func @dynamic_rows(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?x3xf32>, %[[FLOATS:[a-z0-9_]+]]: tensor<?xf32>,
//  CHECK-SAME:     %[[FLAGS:[a-z0-9_]+]]: tensor<?xi1>) -> (tensor<?xf32>, tensor<?xi1>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[TRUE:.+]] = arith.constant true
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[CST]] : f32) outs(%[[FLOATS]] : tensor<?xf32>) -> tensor<?xf32>
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [#[[$MAP]], #[[$MAP1]]],
//  CHECK-SAME:       iterator_types = ["parallel", "reduction"]} ins(%[[X]] : tensor<?x3xf32>) outs(%[[FILL]]
//  CHECK-SAME:       : tensor<?xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:.+]]: f32, %[[OUT:.+]]: f32):
//  CHECK-NEXT:     %[[MAXIMUMF:.+]] = arith.maximumf %[[IN]], %[[OUT]] : f32
//  CHECK-NEXT:     linalg.yield %[[MAXIMUMF]] : f32
//  CHECK-NEXT:   } -> tensor<?xf32>
//  CHECK-NEXT:   %[[FILL_1:.+]] = linalg.fill ins(%[[TRUE]] : i1) outs(%[[FLAGS]] : tensor<?xi1>) -> tensor<?xi1>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[FLAGS]], %[[C0]] : tensor<?xi1>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[DIM]]) : tensor<?xi1>
//  CHECK-NEXT:   %[[GENERIC_1:.+]] = linalg.generic {indexing_maps = [#[[$MAP2]], #[[$MAP2]]],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[GENERIC]] : tensor<?xf32>) outs(%[[EMPTY]] : tensor<?xi1>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:.+]]: f32, %[[OUT_1:.+]]: i1):
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf oeq, %[[IN_1]], %[[CST_1]] : f32
//  CHECK-NEXT:     linalg.yield %[[CMPF]] : i1
//  CHECK-NEXT:   } -> tensor<?xi1>
//  CHECK-NEXT:   return %[[GENERIC]], %[[GENERIC_1]] : tensor<?xf32>, tensor<?xi1>
//  CHECK-NEXT: }

// -----
// The number of rows is static in only one of the two results.
func.func @keeps_other_result_type(%x: tensor<?x3xf32>, %floats: tensor<2xf32>, %flags: tensor<?xi1>) -> (tensor<2xf32>, tensor<?xi1>) {
  %lowest = arith.constant 0xFF800000 : f32
  %true = arith.constant true
  %start = linalg.fill ins(%lowest : f32) outs(%floats : tensor<2xf32>) -> tensor<2xf32>
  %max = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x3xf32>) outs(%start : tensor<2xf32>) {
  ^bb0(%a: f32, %most: f32):
    %next = arith.maximumf %a, %most : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  %ones = linalg.fill ins(%true : i1) outs(%flags : tensor<?xi1>) -> tensor<?xi1>
  // expected-decline {{no earlier op takes the maximum of the same elements}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x3xf32>) outs(%ones : tensor<?xi1>) {
  ^bb0(%a: f32, %all: i1):
    %is = arith.cmpf oeq, %a, %lowest : f32
    %next = arith.andi %is, %all : i1
    linalg.yield %next : i1
  } -> tensor<?xi1>
  return %max, %r : tensor<2xf32>, tensor<?xi1>
}
// CHECK-LABEL: func.func @keeps_other_result_type(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<?x3xf32>, %[[FLOATS:[a-z0-9_]+]]: tensor<2xf32>, %[[FLAGS:[a-z0-9_]+]]: tensor<?xi1>)
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%{{.+}} :
//       CHECK:   return %[[GENERIC]], %[[GENERIC_1]]
