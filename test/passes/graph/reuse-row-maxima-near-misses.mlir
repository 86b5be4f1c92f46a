// RUN: tensorc-opt --split-input-file --reuse-row-maxima %s | filecheck %s

// Whether every element differs from -inf is a question about the minimum.
func.func @keeps_all_unmasked(%x: tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2xi1>) {
  %minus_inf_f32 = arith.constant 0xFF800000 : f32
  %c1_i1 = arith.constant 1 : i1
  %lowest_empty = tensor.empty() : tensor<2xf32>
  %lowest = linalg.fill ins(%minus_inf_f32 : f32) outs(%lowest_empty : tensor<2xf32>) -> tensor<2xf32>
  %maxima = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%lowest : tensor<2xf32>) {
  ^bb0(%v: f32, %most: f32):
    %m = arith.maximumf %v, %most : f32
    linalg.yield %m : f32
  } -> tensor<2xf32>
  %start_empty = tensor.empty() : tensor<2xi1>
  %start = linalg.fill ins(%c1_i1 : i1) outs(%start_empty : tensor<2xi1>) -> tensor<2xi1>
  // expected-decline {{the result is not whether every element is -inf}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%start : tensor<2xi1>) {
  ^bb0(%v: f32, %flag: i1):
    %is = arith.cmpf une, %v, %minus_inf_f32 : f32
    %next = arith.andi %is, %flag : i1
    linalg.yield %next : i1
  } -> tensor<2xi1>
  return %maxima, %r : tensor<2xf32>, tensor<2xi1>
}
// CHECK-LABEL: func.func @keeps_all_unmasked(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xf32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[TRUE:.+]] = arith.constant true
//       CHECK:   %[[MAXIMA:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xi1>)
//       CHECK:   return %[[MAXIMA]], %[[R]]

// -----
func.func @keeps_parity(%x: tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2xi1>) {
  %minus_inf_f32 = arith.constant 0xFF800000 : f32
  %c0_i1 = arith.constant 0 : i1
  %lowest_empty = tensor.empty() : tensor<2xf32>
  %lowest = linalg.fill ins(%minus_inf_f32 : f32) outs(%lowest_empty : tensor<2xf32>) -> tensor<2xf32>
  %maxima = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%lowest : tensor<2xf32>) {
  ^bb0(%v: f32, %most: f32):
    %m = arith.maximumf %v, %most : f32
    linalg.yield %m : f32
  } -> tensor<2xf32>
  %start_empty = tensor.empty() : tensor<2xi1>
  %start = linalg.fill ins(%c0_i1 : i1) outs(%start_empty : tensor<2xi1>) -> tensor<2xi1>
  // expected-decline {{the result is not whether every element is -inf}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%start : tensor<2xi1>) {
  ^bb0(%v: f32, %flag: i1):
    %is = arith.cmpf une, %v, %minus_inf_f32 : f32
    %next = arith.xori %is, %flag : i1
    linalg.yield %next : i1
  } -> tensor<2xi1>
  return %maxima, %r : tensor<2xf32>, tensor<2xi1>
}
// CHECK-LABEL: func.func @keeps_parity(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xf32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[FALSE:.+]] = arith.constant false
//       CHECK:   %[[MAXIMA:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xi1>)
//       CHECK:   return %[[MAXIMA]], %[[R]]

// -----
func.func @keeps_any_masked(%x: tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2xi1>) {
  %minus_inf_f32 = arith.constant 0xFF800000 : f32
  %c0_i1 = arith.constant 0 : i1
  %lowest_empty = tensor.empty() : tensor<2xf32>
  %lowest = linalg.fill ins(%minus_inf_f32 : f32) outs(%lowest_empty : tensor<2xf32>) -> tensor<2xf32>
  %maxima = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%lowest : tensor<2xf32>) {
  ^bb0(%v: f32, %most: f32):
    %m = arith.maximumf %v, %most : f32
    linalg.yield %m : f32
  } -> tensor<2xf32>
  %start_empty = tensor.empty() : tensor<2xi1>
  %start = linalg.fill ins(%c0_i1 : i1) outs(%start_empty : tensor<2xi1>) -> tensor<2xi1>
  // expected-decline {{the result is not whether every element is -inf}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%start : tensor<2xi1>) {
  ^bb0(%v: f32, %flag: i1):
    %is = arith.cmpf oeq, %v, %minus_inf_f32 : f32
    %next = arith.ori %is, %flag : i1
    linalg.yield %next : i1
  } -> tensor<2xi1>
  return %maxima, %r : tensor<2xf32>, tensor<2xi1>
}
// CHECK-LABEL: func.func @keeps_any_masked(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xf32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[FALSE:.+]] = arith.constant false
//       CHECK:   %[[MAXIMA:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xi1>)
//       CHECK:   return %[[MAXIMA]], %[[R]]

// -----
func.func @keeps_any_from_true(%x: tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2xi1>) {
  %minus_inf_f32 = arith.constant 0xFF800000 : f32
  %c1_i1 = arith.constant 1 : i1
  %lowest_empty = tensor.empty() : tensor<2xf32>
  %lowest = linalg.fill ins(%minus_inf_f32 : f32) outs(%lowest_empty : tensor<2xf32>) -> tensor<2xf32>
  %maxima = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%lowest : tensor<2xf32>) {
  ^bb0(%v: f32, %most: f32):
    %m = arith.maximumf %v, %most : f32
    linalg.yield %m : f32
  } -> tensor<2xf32>
  %start_empty = tensor.empty() : tensor<2xi1>
  %start = linalg.fill ins(%c1_i1 : i1) outs(%start_empty : tensor<2xi1>) -> tensor<2xi1>
  // expected-decline {{the result is not whether every element is -inf}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%start : tensor<2xi1>) {
  ^bb0(%v: f32, %flag: i1):
    %is = arith.cmpf une, %v, %minus_inf_f32 : f32
    %next = arith.ori %is, %flag : i1
    linalg.yield %next : i1
  } -> tensor<2xi1>
  return %maxima, %r : tensor<2xf32>, tensor<2xi1>
}
// CHECK-LABEL: func.func @keeps_any_from_true(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xf32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[TRUE:.+]] = arith.constant true
//       CHECK:   %[[MAXIMA:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xi1>)
//       CHECK:   return %[[MAXIMA]], %[[R]]

// -----
func.func @keeps_second_input(%x: tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2xi1>) {
  %minus_inf_f32 = arith.constant 0xFF800000 : f32
  %c0_i1 = arith.constant 0 : i1
  %lowest_empty = tensor.empty() : tensor<2xf32>
  %lowest = linalg.fill ins(%minus_inf_f32 : f32) outs(%lowest_empty : tensor<2xf32>) -> tensor<2xf32>
  %maxima = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%lowest : tensor<2xf32>) {
  ^bb0(%v: f32, %most: f32):
    %m = arith.maximumf %v, %most : f32
    linalg.yield %m : f32
  } -> tensor<2xf32>
  %start_empty = tensor.empty() : tensor<2xi1>
  %start = linalg.fill ins(%c0_i1 : i1) outs(%start_empty : tensor<2xi1>) -> tensor<2xi1>
  // expected-decline {{the op doesn't reduce a comparison}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %x : tensor<2x3xf32>, tensor<2x3xf32>) outs(%start : tensor<2xi1>) {
  ^bb0(%v: f32, %unused: f32, %flag: i1):
    %is = arith.cmpf une, %v, %minus_inf_f32 : f32
    %next = arith.ori %is, %flag : i1
    linalg.yield %next : i1
  } -> tensor<2xi1>
  return %maxima, %r : tensor<2xf32>, tensor<2xi1>
}
// CHECK-LABEL: func.func @keeps_second_input(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xf32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[FALSE:.+]] = arith.constant false
//       CHECK:   %[[MAXIMA:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[X]] : tensor<2x3xf32>, tensor<2x3xf32>)
//  CHECK-SAME:       outs(%{{[a-z0-9_]+}} : tensor<2xi1>)
//       CHECK:   return %[[MAXIMA]], %[[R]]

// -----
func.func @keeps_elementwise_comparison(%x: tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2x3xi1>) {
  %minus_inf_f32 = arith.constant 0xFF800000 : f32
  %c0_i1 = arith.constant 0 : i1
  %lowest_empty = tensor.empty() : tensor<2xf32>
  %lowest = linalg.fill ins(%minus_inf_f32 : f32) outs(%lowest_empty : tensor<2xf32>) -> tensor<2xf32>
  %maxima = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%lowest : tensor<2xf32>) {
  ^bb0(%v: f32, %most: f32):
    %m = arith.maximumf %v, %most : f32
    linalg.yield %m : f32
  } -> tensor<2xf32>
  %start_empty = tensor.empty() : tensor<2x3xi1>
  %start = linalg.fill ins(%c0_i1 : i1) outs(%start_empty : tensor<2x3xi1>) -> tensor<2x3xi1>
  // expected-decline {{the op doesn't reduce a comparison}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xf32>) outs(%start : tensor<2x3xi1>) {
  ^bb0(%v: f32, %flag: i1):
    %is = arith.cmpf une, %v, %minus_inf_f32 : f32
    %next = arith.ori %is, %flag : i1
    linalg.yield %next : i1
  } -> tensor<2x3xi1>
  return %maxima, %r : tensor<2xf32>, tensor<2x3xi1>
}
// CHECK-LABEL: func.func @keeps_elementwise_comparison(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xf32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[FALSE:.+]] = arith.constant false
//       CHECK:   %[[MAXIMA:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2x3xi1>)
//       CHECK:   return %[[MAXIMA]], %[[R]]

// -----
func.func @keeps_maximum_of_magnitudes(%x: tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2xi1>) {
  %minus_inf_f32 = arith.constant 0xFF800000 : f32
  %c0_i1 = arith.constant 0 : i1
  %lowest_empty = tensor.empty() : tensor<2xf32>
  %lowest = linalg.fill ins(%minus_inf_f32 : f32) outs(%lowest_empty : tensor<2xf32>) -> tensor<2xf32>
  %maxima = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%lowest : tensor<2xf32>) {
  ^bb0(%v: f32, %most: f32):
    %size = math.absf %v : f32
    %m = arith.maximumf %size, %most : f32
    linalg.yield %m : f32
  } -> tensor<2xf32>
  %start_empty = tensor.empty() : tensor<2xi1>
  %start = linalg.fill ins(%c0_i1 : i1) outs(%start_empty : tensor<2xi1>) -> tensor<2xi1>
  // expected-decline {{no earlier op takes the maximum}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%start : tensor<2xi1>) {
  ^bb0(%v: f32, %flag: i1):
    %is = arith.cmpf une, %v, %minus_inf_f32 : f32
    %next = arith.ori %is, %flag : i1
    linalg.yield %next : i1
  } -> tensor<2xi1>
  return %maxima, %r : tensor<2xf32>, tensor<2xi1>
}
// CHECK-LABEL: func.func @keeps_maximum_of_magnitudes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xf32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[FALSE:.+]] = arith.constant false
//       CHECK:   %[[MAXIMA:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2xi1>)
//       CHECK:   return %[[MAXIMA]], %[[R]]

// -----
func.func @keeps_other_kind_of_user(%x: tensor<2x3xf32>) -> (f32, tensor<2xi1>) {
  %c0 = arith.constant 0 : index
  %c0_i1 = arith.constant 0 : i1
  %minus_inf_f32 = arith.constant 0xFF800000 : f32
  %corner = tensor.extract %x[%c0, %c0] : tensor<2x3xf32>
  %start_empty = tensor.empty() : tensor<2xi1>
  %start = linalg.fill ins(%c0_i1 : i1) outs(%start_empty : tensor<2xi1>) -> tensor<2xi1>
  // expected-decline {{no earlier op takes the maximum}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%start : tensor<2xi1>) {
  ^bb0(%v: f32, %flag: i1):
    %is = arith.cmpf une, %v, %minus_inf_f32 : f32
    %next = arith.ori %is, %flag : i1
    linalg.yield %next : i1
  } -> tensor<2xi1>
  return %corner, %r : f32, tensor<2xi1>
}
// CHECK-LABEL: func.func @keeps_other_kind_of_user(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xf32>)
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[FALSE:.+]] = arith.constant false
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[C0]], %[[C0]]]
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3xf32>) outs(%{{[a-z0-9_]+}} : tensor<2xi1>)
//       CHECK:   return %[[EXTRACTED]], %[[R]]

// -----
// Only the results give the number of rows, and it is one size for both.
func.func @rows_of_one_dynamic_size(%x: tensor<3xf32>, %n: index) -> (tensor<?xf32>, tensor<?xi1>) {
  %minus_inf_f32 = arith.constant 0xFF800000 : f32
  %c0_i1 = arith.constant 0 : i1
  %lowest_empty = tensor.empty(%n) : tensor<?xf32>
  %lowest = linalg.fill ins(%minus_inf_f32 : f32) outs(%lowest_empty : tensor<?xf32>) -> tensor<?xf32>
  %maxima = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3xf32>) outs(%lowest : tensor<?xf32>) {
  ^bb0(%v: f32, %most: f32):
    %m = arith.maximumf %v, %most : f32
    linalg.yield %m : f32
  } -> tensor<?xf32>
  %start_empty = tensor.empty(%n) : tensor<?xi1>
  %start = linalg.fill ins(%c0_i1 : i1) outs(%start_empty : tensor<?xi1>) -> tensor<?xi1>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3xf32>) outs(%start : tensor<?xi1>) {
  ^bb0(%v: f32, %flag: i1):
    %is = arith.cmpf une, %v, %minus_inf_f32 : f32
    %next = arith.ori %is, %flag : i1
    linalg.yield %next : i1
  } -> tensor<?xi1>
  return %maxima, %r : tensor<?xf32>, tensor<?xi1>
}
// CHECK-LABEL: func.func @rows_of_one_dynamic_size(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xf32>, %[[N:[a-z0-9_]+]]: index)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[FALSE:.+]] = arith.constant false
//       CHECK:   %[[MAXIMA:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<3xf32>) outs(%{{[a-z0-9_]+}} : tensor<?xf32>)
//       CHECK:   %[[CST_1:.+]] = arith.constant 0xFF800000 : f32
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[MAXIMA]] : tensor<?xf32>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<?xi1>)
//       CHECK:   return %[[MAXIMA]], %[[R]]
