// RUN: tensorc-opt --split-input-file --split-arg-extrema=shortest-row=4 %s | filecheck %s

// Four elements are just enough. The length is known, so there is no branch.
func.func @shortest_row(%x: tensor<2x4xi32>, %values: tensor<2xi32>, %places: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xi32>) outs(%values, %places : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%v: i32, %best: i32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %m = arith.maxsi %v, %best : i32
    %better = arith.cmpi sgt, %v, %best : i32
    %moved = arith.select %better, %here, %at : i32
    linalg.yield %m, %moved : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @shortest_row(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xi32>, %[[VALUES:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[C2147483647_I32:.+]] = arith.constant 2147483647 : i32
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x4xi32>) outs(%[[VALUES]]
//  CHECK-SAME:       : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i32, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[MAXSI:.+]] = arith.maxsi %[[IN]], %[[OUT]]
//  CHECK-NEXT:     linalg.yield %[[MAXSI]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[GENERIC]] : tensor<2x4xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%{{[a-z0-9_]+}} : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:[a-z0-9_]+]]: i32, %[[IN_2:[a-z0-9_]+]]: i32, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi eq, %[[IN_1]], %[[IN_2]]
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i32
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[CMPI]], %[[INDEX_CAST]], %[[C2147483647_I32]]
//  CHECK-NEXT:     %[[MINSI:.+]] = arith.minsi %[[SELECT]], %[[OUT_1]]
//  CHECK-NEXT:     linalg.yield %[[MINSI]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[VALUES]], %[[GENERIC_1]]
//  CHECK-SAME:       : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) outs(%[[PLACES]] : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_3:[a-z0-9_]+]]: i32, %[[IN_4:[a-z0-9_]+]]: i32, %[[IN_5:[a-z0-9_]+]]: i32,
//  CHECK-SAME:       %[[OUT_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[CMPI_1:.+]] = arith.cmpi sgt, %[[IN_3]], %[[IN_4]]
//  CHECK-NEXT:     %[[SELECT_1:.+]] = arith.select %[[CMPI_1]], %[[IN_5]], %[[OUT_2]]
//  CHECK-NEXT:     linalg.yield %[[SELECT_1]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   return %[[GENERIC]], %[[GENERIC_2]]

// -----
// The position is counted in 32 bits, and then cut to the width of the result.
func.func @narrow_positions(%x: tensor<2x4xi32>, %values: tensor<2xi32>, %places: tensor<2xi16>)
    -> (tensor<2xi32>, tensor<2xi16>) {
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xi32>) outs(%values, %places : tensor<2xi32>, tensor<2xi16>) {
  ^bb0(%v: i32, %best: i32, %at: i16):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i16
    %m = arith.maxsi %v, %best : i32
    %better = arith.cmpi sgt, %v, %best : i32
    %moved = arith.select %better, %here, %at : i16
    linalg.yield %m, %moved : i32, i16
  } -> (tensor<2xi32>, tensor<2xi16>)
  return %a, %b : tensor<2xi32>, tensor<2xi16>
}
// CHECK-LABEL: func.func @narrow_positions(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xi32>, %[[VALUES:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<2xi16>)
//  CHECK-NEXT:   %[[C2147483647_I32:.+]] = arith.constant 2147483647 : i32
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x4xi32>) outs(%[[VALUES]]
//  CHECK-SAME:       : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i32, %[[OUT:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[MAXSI:.+]] = arith.maxsi %[[IN]], %[[OUT]]
//  CHECK-NEXT:     linalg.yield %[[MAXSI]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[GENERIC]] : tensor<2x4xi32>,
//  CHECK-SAME:       tensor<2xi32>) outs(%{{[a-z0-9_]+}} : tensor<2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:[a-z0-9_]+]]: i32, %[[IN_2:[a-z0-9_]+]]: i32, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi eq, %[[IN_1]], %[[IN_2]]
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i32
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[CMPI]], %[[INDEX_CAST]], %[[C2147483647_I32]]
//  CHECK-NEXT:     %[[MINSI:.+]] = arith.minsi %[[SELECT]], %[[OUT_1]]
//  CHECK-NEXT:     linalg.yield %[[MINSI]] : i32
//  CHECK-NEXT:   } -> tensor<2xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[VALUES]], %[[GENERIC_1]]
//  CHECK-SAME:       : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) outs(%[[PLACES]] : tensor<2xi16>) {
//  CHECK-NEXT:   ^bb0(%[[IN_3:[a-z0-9_]+]]: i32, %[[IN_4:[a-z0-9_]+]]: i32, %[[IN_5:[a-z0-9_]+]]: i32,
//  CHECK-SAME:       %[[OUT_2:[a-z0-9_]+]]: i16):
//  CHECK-NEXT:     %[[NARROWI:.+]] = arith.trunci %[[IN_5]] : i32 to i16
//  CHECK-NEXT:     %[[CMPI_1:.+]] = arith.cmpi sgt, %[[IN_3]], %[[IN_4]]
//  CHECK-NEXT:     %[[SELECT_1:.+]] = arith.select %[[CMPI_1]], %[[NARROWI]], %[[OUT_2]]
//  CHECK-NEXT:     linalg.yield %[[SELECT_1]] : i16
//  CHECK-NEXT:   } -> tensor<2xi16>
//  CHECK-NEXT:   return %[[GENERIC]], %[[GENERIC_2]]

// -----
// The selected element is read back at both indices of its row, which the result has in the other order.
func.func @selected_float_of_a_cube(%x: tensor<2x3x4xf32>, %values: tensor<3x2xf32>, %places: tensor<3x2xi32>)
    -> (tensor<3x2xf32>, tensor<3x2xi32>) {
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (j, i)>, affine_map<(i, j, k) -> (j, i)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : tensor<2x3x4xf32>) outs(%values, %places : tensor<3x2xf32>, tensor<3x2xi32>) {
  ^bb0(%v: f32, %best: f32, %at: i32):
    %k = linalg.index 2 : index
    %here = arith.index_cast %k : index to i32
    %better = arith.cmpf ogt, %v, %best : f32
    %m = arith.select %better, %v, %best : f32
    %moved = arith.select %better, %here, %at : i32
    linalg.yield %m, %moved : f32, i32
  } -> (tensor<3x2xf32>, tensor<3x2xi32>)
  return %a, %b : tensor<3x2xf32>, tensor<3x2xi32>
}
// CHECK-LABEL: func.func @selected_float_of_a_cube(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3x4xf32>, %[[VALUES:[a-z0-9_]+]]: tensor<3x2xf32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<3x2xi32>)
//  CHECK-NEXT:   %[[C2147483647_I32:.+]] = arith.constant 2147483647 : i32
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant 0xFF800000 : f32
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {{.+}} ins(%[[X]] : tensor<2x3x4xf32>) outs(%[[VALUES]]
//  CHECK-SAME:       : tensor<3x2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[OUT:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[CMPF:.+]] = arith.cmpf uno, %[[IN]], %[[IN]]
//  CHECK-NEXT:     %[[SELECT:.+]] = arith.select %[[CMPF]], %[[CST]], %[[IN]]
//  CHECK-NEXT:     %[[MAXIMUMF:.+]] = arith.maximumf %[[SELECT]], %[[OUT]]
//  CHECK-NEXT:     linalg.yield %[[MAXIMUMF]] : f32
//  CHECK-NEXT:   } -> tensor<3x2xf32>
//       CHECK:   %[[GENERIC_1:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[GENERIC]] : tensor<2x3x4xf32>,
//  CHECK-SAME:       tensor<3x2xf32>) outs(%{{[a-z0-9_]+}} : tensor<3x2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_1:[a-z0-9_]+]]: f32, %[[IN_2:[a-z0-9_]+]]: f32, %[[OUT_1:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[CMPF_1:.+]] = arith.cmpf oeq, %[[IN_1]], %[[IN_2]]
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 2 : index
//  CHECK-NEXT:     %[[INDEX_CAST:.+]] = arith.index_cast %[[INDEX]] : index to i32
//  CHECK-NEXT:     %[[SELECT_1:.+]] = arith.select %[[CMPF_1]], %[[INDEX_CAST]], %[[C2147483647_I32]]
//  CHECK-NEXT:     %[[MINSI:.+]] = arith.minsi %[[SELECT_1]], %[[OUT_1]]
//  CHECK-NEXT:     linalg.yield %[[MINSI]] : i32
//  CHECK-NEXT:   } -> tensor<3x2xi32>
//  CHECK-NEXT:   %[[GENERIC_2:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[GENERIC_1]] : tensor<3x2xf32>,
//  CHECK-SAME:       tensor<3x2xi32>) outs(%[[VALUES]] : tensor<3x2xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_3:[a-z0-9_]+]]: f32, %[[IN_4:[a-z0-9_]+]]: i32, %[[OUT_2:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[CMPF_2:.+]] = arith.cmpf ogt, %[[IN_3]], %[[OUT_2]]
//  CHECK-NEXT:     %[[SELECT_2:.+]] = arith.select %[[CMPF_2]], %[[IN_4]], %[[C0_I32]]
//  CHECK-NEXT:     %[[INDEX_1:.+]] = linalg.index 0 : index
//  CHECK-NEXT:     %[[INDEX_2:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     %[[INDEX_CAST_1:.+]] = arith.index_cast %[[SELECT_2]] : i32 to index
//  CHECK-NEXT:     %[[EXTRACTED:.+]] = tensor.extract %[[X]][%[[INDEX_2]], %[[INDEX_1]], %[[INDEX_CAST_1]]]
//  CHECK-NEXT:     %[[SELECT_3:.+]] = arith.select %[[CMPF_2]], %[[EXTRACTED]], %[[OUT_2]]
//  CHECK-NEXT:     linalg.yield %[[SELECT_3]] : f32
//  CHECK-NEXT:   } -> tensor<3x2xf32>
//  CHECK-NEXT:   %[[GENERIC_3:.+]] = linalg.generic {{.+}} ins(%[[GENERIC]], %[[VALUES]], %[[GENERIC_1]]
//  CHECK-SAME:       : tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xi32>) outs(%[[PLACES]] : tensor<3x2xi32>) {
//  CHECK-NEXT:   ^bb0(%[[IN_5:[a-z0-9_]+]]: f32, %[[IN_6:[a-z0-9_]+]]: f32, %[[IN_7:[a-z0-9_]+]]: i32,
//  CHECK-SAME:       %[[OUT_3:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:     %[[CMPF_3:.+]] = arith.cmpf ogt, %[[IN_5]], %[[IN_6]]
//  CHECK-NEXT:     %[[SELECT_4:.+]] = arith.select %[[CMPF_3]], %[[IN_7]], %[[OUT_3]]
//  CHECK-NEXT:     linalg.yield %[[SELECT_4]] : i32
//  CHECK-NEXT:   } -> tensor<3x2xi32>
//  CHECK-NEXT:   return %[[GENERIC_2]], %[[GENERIC_3]]

// -----
func.func @keeps_rows_past_32_bits(%x: tensor<2x2147483648xi32>, %values: tensor<2xi32>, %places: tensor<2xi64>)
    -> (tensor<2xi32>, tensor<2xi64>) {
  // expected-decline {{or are too long}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2147483648xi32>) outs(%values, %places : tensor<2xi32>, tensor<2xi64>) {
  ^bb0(%v: i32, %best: i32, %at: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %m = arith.maxsi %v, %best : i32
    %better = arith.cmpi sgt, %v, %best : i32
    %moved = arith.select %better, %here, %at : i64
    linalg.yield %m, %moved : i32, i64
  } -> (tensor<2xi32>, tensor<2xi64>)
  return %a, %b : tensor<2xi32>, tensor<2xi64>
}
// CHECK-LABEL: func.func @keeps_rows_past_32_bits(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2147483648xi32>, %[[VALUES:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<2xi64>)
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<2x2147483648xi32>) outs(%[[VALUES]],
//  CHECK-SAME:       %[[PLACES]] : tensor<2xi32>, tensor<2xi64>)
//       CHECK:   return %[[A]]#0, %[[A]]#1

// -----
// There are no rows, which keeps the test quick.
func.func @longest_row(%x: tensor<0x2147483647xi32>, %values: tensor<0xi32>, %places: tensor<0xi64>)
    -> (tensor<0xi32>, tensor<0xi64>) {
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<0x2147483647xi32>) outs(%values, %places : tensor<0xi32>, tensor<0xi64>) {
  ^bb0(%v: i32, %best: i32, %at: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %m = arith.maxsi %v, %best : i32
    %better = arith.cmpi sgt, %v, %best : i32
    %moved = arith.select %better, %here, %at : i64
    linalg.yield %m, %moved : i32, i64
  } -> (tensor<0xi32>, tensor<0xi64>)
  return %a, %b : tensor<0xi32>, tensor<0xi64>
}
// CHECK-LABEL: func.func @longest_row(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<0x2147483647xi32>, %[[VALUES:[a-z0-9_]+]]: tensor<0xi32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<0xi64>)
//  CHECK-NEXT:   return %[[VALUES]], %[[PLACES]]

// -----
func.func @keeps_buffers(%x: memref<2x4xi32>, %values: memref<2xi32>, %places: memref<2xi32>) {
  // expected-decline {{the op doesn't search one loop}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : memref<2x4xi32>) outs(%values, %places : memref<2xi32>, memref<2xi32>) {
  ^bb0(%v: i32, %best: i32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %m = arith.maxsi %v, %best : i32
    %better = arith.cmpi sgt, %v, %best : i32
    %moved = arith.select %better, %here, %at : i32
    linalg.yield %m, %moved : i32, i32
  }
  return
}
// CHECK-LABEL: func.func @keeps_buffers(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: memref<2x4xi32>, %[[VALUES:[a-z0-9_]+]]: memref<2xi32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: memref<2xi32>) {
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%[[X]] : memref<2x4xi32>) outs(%[[VALUES]], %[[PLACES]] : memref<2xi32>,
//  CHECK-SAME:       memref<2xi32>)
//       CHECK:   return

// -----
func.func @keeps_second_input(%x: tensor<2x4xi32>, %y: tensor<2x4xi32>, %values: tensor<2xi32>, %places: tensor<2xi32>)
    -> (tensor<2xi32>, tensor<2xi32>) {
  // expected-decline {{the op doesn't search one loop}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %y : tensor<2x4xi32>, tensor<2x4xi32>) outs(%values, %places : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%v: i32, %unused: i32, %best: i32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %m = arith.maxsi %v, %best : i32
    %better = arith.cmpi sgt, %v, %best : i32
    %moved = arith.select %better, %here, %at : i32
    linalg.yield %m, %moved : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_second_input(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xi32>, %[[Y:[a-z0-9_]+]]: tensor<2x4xi32>,
//  CHECK-SAME:     %[[VALUES:[a-z0-9_]+]]: tensor<2xi32>, %[[PLACES:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]], %[[Y]] : tensor<2x4xi32>, tensor<2x4xi32>)
//  CHECK-SAME:       outs(%[[VALUES]], %[[PLACES]] : tensor<2xi32>, tensor<2xi32>)
//       CHECK:   return %[[A]]#0, %[[A]]#1

// -----
// Every result searches the same row.
func.func @keeps_shared_row(%x: tensor<4xi32>, %values: tensor<2xi32>, %places: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  // expected-decline {{the op doesn't search one loop}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<4xi32>) outs(%values, %places : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%v: i32, %best: i32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %m = arith.maxsi %v, %best : i32
    %better = arith.cmpi sgt, %v, %best : i32
    %moved = arith.select %better, %here, %at : i32
    linalg.yield %m, %moved : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_shared_row(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<4xi32>, %[[VALUES:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<4xi32>) outs(%[[VALUES]], %[[PLACES]]
//  CHECK-SAME:       : tensor<2xi32>, tensor<2xi32>)
//       CHECK:   return %[[A]]#0, %[[A]]#1

// -----
func.func @keeps_results_in_two_orders(%x: tensor<2x4x2xi32>, %values: tensor<2x2xi32>, %places: tensor<2x2xi32>)
    -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  // expected-decline {{the op doesn't search one loop}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, i)>],
      iterator_types = ["parallel", "reduction", "parallel"]}
      ins(%x : tensor<2x4x2xi32>) outs(%values, %places : tensor<2x2xi32>, tensor<2x2xi32>) {
  ^bb0(%v: i32, %best: i32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %m = arith.maxsi %v, %best : i32
    %better = arith.cmpi sgt, %v, %best : i32
    %moved = arith.select %better, %here, %at : i32
    linalg.yield %m, %moved : i32, i32
  } -> (tensor<2x2xi32>, tensor<2x2xi32>)
  return %a, %b : tensor<2x2xi32>, tensor<2x2xi32>
}
// CHECK-LABEL: func.func @keeps_results_in_two_orders(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4x2xi32>, %[[VALUES:[a-z0-9_]+]]: tensor<2x2xi32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<2x2xi32>)
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<2x4x2xi32>) outs(%[[VALUES]],
//  CHECK-SAME:       %[[PLACES]] : tensor<2x2xi32>, tensor<2x2xi32>)
//       CHECK:   return %[[A]]#0, %[[A]]#1

// -----
func.func @keeps_results_on_a_diagonal(%x: tensor<2x4xi32>, %values: tensor<2x2xi32>, %places: tensor<2x2xi32>)
    -> (tensor<2x2xi32>, tensor<2x2xi32>) {
  // expected-decline {{the op doesn't search one loop}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, i)>, affine_map<(i, j) -> (i, i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xi32>) outs(%values, %places : tensor<2x2xi32>, tensor<2x2xi32>) {
  ^bb0(%v: i32, %best: i32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %m = arith.maxsi %v, %best : i32
    %better = arith.cmpi sgt, %v, %best : i32
    %moved = arith.select %better, %here, %at : i32
    linalg.yield %m, %moved : i32, i32
  } -> (tensor<2x2xi32>, tensor<2x2xi32>)
  return %a, %b : tensor<2x2xi32>, tensor<2x2xi32>
}
// CHECK-LABEL: func.func @keeps_results_on_a_diagonal(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xi32>, %[[VALUES:[a-z0-9_]+]]: tensor<2x2xi32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<2x2xi32>)
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<2x4xi32>) outs(%[[VALUES]],
//  CHECK-SAME:       %[[PLACES]] : tensor<2x2xi32>, tensor<2x2xi32>)
//       CHECK:   return %[[A]]#0, %[[A]]#1

// -----
func.func @keeps_results_along_the_search(%x: tensor<2x4xi32>, %values: tensor<2x4xi32>, %places: tensor<2x4xi32>)
    -> (tensor<2x4xi32>, tensor<2x4xi32>) {
  // expected-decline {{the op doesn't search one loop}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xi32>) outs(%values, %places : tensor<2x4xi32>, tensor<2x4xi32>) {
  ^bb0(%v: i32, %best: i32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %m = arith.maxsi %v, %best : i32
    %better = arith.cmpi sgt, %v, %best : i32
    %moved = arith.select %better, %here, %at : i32
    linalg.yield %m, %moved : i32, i32
  } -> (tensor<2x4xi32>, tensor<2x4xi32>)
  return %a, %b : tensor<2x4xi32>, tensor<2x4xi32>
}
// CHECK-LABEL: func.func @keeps_results_along_the_search(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xi32>, %[[VALUES:[a-z0-9_]+]]: tensor<2x4xi32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<2x4xi32>)
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<2x4xi32>) outs(%[[VALUES]],
//  CHECK-SAME:       %[[PLACES]] : tensor<2x4xi32>, tensor<2x4xi32>)
//       CHECK:   return %[[A]]#0, %[[A]]#1

// -----
// The position is that of the last element.
func.func @keeps_position_that_is_no_select(%x: tensor<2x4xi32>, %values: tensor<2xi32>, %places: tensor<2xi32>)
    -> (tensor<2xi32>, tensor<2xi32>) {
  // expected-decline {{the op doesn't search one loop}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xi32>) outs(%values, %places : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%v: i32, %best: i32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %m = arith.maxsi %v, %best : i32
    linalg.yield %m, %here : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_position_that_is_no_select(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xi32>, %[[VALUES:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<2x4xi32>) outs(%[[VALUES]],
//  CHECK-SAME:       %[[PLACES]] : tensor<2xi32>, tensor<2xi32>)
//       CHECK:   return %[[A]]#0, %[[A]]#1

// -----
func.func @keeps_element_as_position(%x: tensor<2x4xi32>, %values: tensor<2xi32>, %places: tensor<2xi32>)
    -> (tensor<2xi32>, tensor<2xi32>) {
  // expected-decline {{the op doesn't search one loop}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xi32>) outs(%values, %places : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%v: i32, %best: i32, %at: i32):
    %m = arith.maxsi %v, %best : i32
    %better = arith.cmpi sgt, %v, %best : i32
    %moved = arith.select %better, %v, %at : i32
    linalg.yield %m, %moved : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_element_as_position(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xi32>, %[[VALUES:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<2x4xi32>) outs(%[[VALUES]],
//  CHECK-SAME:       %[[PLACES]] : tensor<2xi32>, tensor<2xi32>)
//       CHECK:   return %[[A]]#0, %[[A]]#1

// -----
// Where the element is no better, the position becomes 0 instead of staying.
func.func @keeps_position_that_is_forgotten(%x: tensor<2x4xi32>, %values: tensor<2xi32>, %places: tensor<2xi32>)
    -> (tensor<2xi32>, tensor<2xi32>) {
  %c0_i32 = arith.constant 0 : i32
  // expected-decline {{the op doesn't search one loop}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xi32>) outs(%values, %places : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%v: i32, %best: i32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %m = arith.maxsi %v, %best : i32
    %better = arith.cmpi sgt, %v, %best : i32
    %moved = arith.select %better, %here, %c0_i32 : i32
    linalg.yield %m, %moved : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_position_that_is_forgotten(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xi32>, %[[VALUES:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<2x4xi32>) outs(%[[VALUES]],
//  CHECK-SAME:       %[[PLACES]] : tensor<2xi32>, tensor<2xi32>)
//       CHECK:   return %[[A]]#0, %[[A]]#1

// -----
func.func @keeps_last_element_as_extremum(%x: tensor<2x4xi32>, %values: tensor<2xi32>, %places: tensor<2xi32>)
    -> (tensor<2xi32>, tensor<2xi32>) {
  // expected-decline {{the op doesn't search one loop}}
  %a, %b = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xi32>) outs(%values, %places : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%v: i32, %best: i32, %at: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %better = arith.cmpi sgt, %v, %best : i32
    %moved = arith.select %better, %here, %at : i32
    linalg.yield %v, %moved : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_last_element_as_extremum(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xi32>, %[[VALUES:[a-z0-9_]+]]: tensor<2xi32>,
//  CHECK-SAME:     %[[PLACES:[a-z0-9_]+]]: tensor<2xi32>)
//  CHECK-NEXT:   %[[A:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : tensor<2x4xi32>) outs(%[[VALUES]],
//  CHECK-SAME:       %[[PLACES]] : tensor<2xi32>, tensor<2xi32>)
//       CHECK:   return %[[A]]#0, %[[A]]#1
