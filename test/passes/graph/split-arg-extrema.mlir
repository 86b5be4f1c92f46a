// RUN: tensorc-opt --split-input-file --split-arg-extrema=shortest-row=4 %s | filecheck %s

// The maximum itself, the first NaN, the maximum before that, and its first position.
func.func @argmax(%x: tensor<3x9xf32>, %values: tensor<3xf32>, %positions: tensor<3xi64>) -> (tensor<3xf32>, tensor<3xi64>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x9xf32>) outs(%values, %positions : tensor<3xf32>, tensor<3xi64>) {
  ^bb0(%element: f32, %best: f32, %position: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %extremum = arith.maximumf %element, %best : f32
    %is_better = arith.cmpf ogt, %element, %best : f32
    %moved = arith.select %is_better, %here, %position : i64
    linalg.yield %extremum, %moved : f32, i64
  } -> (tensor<3xf32>, tensor<3xi64>)
  return %r#0, %r#1 : tensor<3xf32>, tensor<3xi64>
}
// CHECK-LABEL: func @argmax(
//       CHECK:   %[[MOST:.+]] = linalg.generic
//       CHECK:     arith.maximumf
//       CHECK:   %[[END:.+]] = linalg.generic
//       CHECK:     arith.cmpf uno
//       CHECK:     arith.minsi {{.+}} : i32
//       CHECK:   %[[BEST:.+]] = linalg.generic {{.+}} ins(%{{.+}}, %[[END]] :
//       CHECK:     arith.maximumf
//       CHECK:   %[[FIRST:.+]] = linalg.generic {{.+}} ins(%{{.+}}, %[[BEST]] :
//       CHECK:     arith.cmpf oeq
//       CHECK:     arith.minsi {{.+}} : i32
//       CHECK:   %[[POSITIONS:.+]] = linalg.generic {{.+}} ins(%[[BEST]], %{{.+}}, %[[FIRST]] :
//       CHECK:   return %[[MOST]], %[[POSITIONS]]

// -----
// Integers have no NaN. Rows of a dynamic length may be too short, or too long for 32 bits.
func.func @dynamic_argmin(%x: tensor<3x?xi8>, %values: tensor<3xi8>, %positions: tensor<3xi64>) -> (tensor<3xi8>, tensor<3xi64>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x?xi8>) outs(%values, %positions : tensor<3xi8>, tensor<3xi64>) {
  ^bb0(%element: i8, %best: i8, %position: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %extremum = arith.minsi %element, %best : i8
    %is_better = arith.cmpi slt, %element, %best : i8
    %moved = arith.select %is_better, %here, %position : i64
    linalg.yield %extremum, %moved : i8, i64
  } -> (tensor<3xi8>, tensor<3xi64>)
  return %r#0, %r#1 : tensor<3xi8>, tensor<3xi64>
}
// CHECK-LABEL: func @dynamic_argmin(
//       CHECK:   scf.if
//  CHECK-NEXT:     %[[LEAST:.+]] = linalg.generic
//       CHECK:     %[[FIRST:.+]] = linalg.generic {{.+}} ins(%{{.+}}, %[[LEAST]] :
//       CHECK:     %[[POSITIONS:.+]] = linalg.generic {{.+}} ins(%[[LEAST]], %{{.+}}, %[[FIRST]] :
//       CHECK:     scf.yield %[[LEAST]], %[[POSITIONS]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %{{.+}}:2 = linalg.generic

// -----
// This finds the last maximum.
func.func @keeps_last(%x: tensor<3x9xf32>, %values: tensor<3xf32>, %positions: tensor<3xi64>) -> (tensor<3xf32>, tensor<3xi64>) {
  // expected-decline {{the op doesn't search one loop for the position of its first extremum}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x9xf32>) outs(%values, %positions : tensor<3xf32>, tensor<3xi64>) {
  ^bb0(%element: f32, %best: f32, %position: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %extremum = arith.maximumf %element, %best : f32
    %is_better = arith.cmpf oge, %element, %best : f32
    %moved = arith.select %is_better, %here, %position : i64
    linalg.yield %extremum, %moved : f32, i64
  } -> (tensor<3xf32>, tensor<3xi64>)
  return %r#0, %r#1 : tensor<3xf32>, tensor<3xi64>
}
// CHECK-LABEL: func @keeps_last(
//  CHECK-NEXT:   %{{.+}}:2 = linalg.generic

// -----
// Lanes across the columns keep the order as it is.
func.func @keeps_columns(%x: tensor<9x3xf32>, %values: tensor<3xf32>, %positions: tensor<3xi64>) -> (tensor<3xf32>, tensor<3xi64>) {
  // expected-decline {{the rows are short or not contiguous, so lanes do better across them, or are too long}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<9x3xf32>) outs(%values, %positions : tensor<3xf32>, tensor<3xi64>) {
  ^bb0(%element: f32, %best: f32, %position: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %extremum = arith.maximumf %element, %best : f32
    %is_better = arith.cmpf ogt, %element, %best : f32
    %moved = arith.select %is_better, %here, %position : i64
    linalg.yield %extremum, %moved : f32, i64
  } -> (tensor<3xf32>, tensor<3xi64>)
  return %r#0, %r#1 : tensor<3xf32>, tensor<3xi64>
}
// CHECK-LABEL: func @keeps_columns(
//  CHECK-NEXT:   %{{.+}}:2 = linalg.generic

// -----
// The comparison is the other way round, and an unknown attribute is no obstacle.
func.func @mirrored(%x: tensor<3x9xf32>, %values: tensor<3xf32>, %positions: tensor<3xi64>) -> (tensor<3xf32>, tensor<3xi64>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x9xf32>) outs(%values, %positions : tensor<3xf32>, tensor<3xi64>) attrs = {tag = 1} {
  ^bb0(%element: f32, %best: f32, %position: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %extremum = arith.maximumf %element, %best : f32
    %condition = arith.cmpf olt, %best, %element : f32
    %moved = arith.select %condition, %here, %position : i64
    linalg.yield %extremum, %moved : f32, i64
  } -> (tensor<3xf32>, tensor<3xi64>)
  return %r#0, %r#1 : tensor<3xf32>, tensor<3xi64>
}
// CHECK-LABEL: func @mirrored(
//       CHECK:   arith.cmpf oeq
//       CHECK:   arith.minsi {{.+}} : i32

// -----
// The comparison says when the position stays.
func.func @negated(%x: tensor<3x9xf32>, %values: tensor<3xf32>, %positions: tensor<3xi64>) -> (tensor<3xf32>, tensor<3xi64>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x9xf32>) outs(%values, %positions : tensor<3xf32>, tensor<3xi64>) {
  ^bb0(%element: f32, %best: f32, %position: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %extremum = arith.maximumf %element, %best : f32
    %condition = arith.cmpf ule, %element, %best : f32
    %moved = arith.select %condition, %position, %here : i64
    linalg.yield %extremum, %moved : f32, i64
  } -> (tensor<3xf32>, tensor<3xi64>)
  return %r#0, %r#1 : tensor<3xf32>, tensor<3xi64>
}
// CHECK-LABEL: func @negated(
//       CHECK:   arith.cmpf oeq
//       CHECK:   arith.minsi {{.+}} : i32

// -----
// Here a NaN moves the position.
func.func @keeps_moving_on_nan(%x: tensor<3x9xf32>, %values: tensor<3xf32>, %positions: tensor<3xi64>) -> (tensor<3xf32>, tensor<3xi64>) {
  // expected-decline {{the op doesn't search one loop for the position of its first extremum}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x9xf32>) outs(%values, %positions : tensor<3xf32>, tensor<3xi64>) {
  ^bb0(%element: f32, %best: f32, %position: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %extremum = arith.maximumf %element, %best : f32
    %condition = arith.cmpf ole, %element, %best : f32
    %moved = arith.select %condition, %position, %here : i64
    linalg.yield %extremum, %moved : f32, i64
  } -> (tensor<3xf32>, tensor<3xi64>)
  return %r#0, %r#1 : tensor<3xf32>, tensor<3xi64>
}
// CHECK-LABEL: func @keeps_moving_on_nan(
//  CHECK-NEXT:   %[[BOTH:.+]]:2 = linalg.generic
//       CHECK:   return %[[BOTH]]#0, %[[BOTH]]#1

// -----
// A selected maximum skips NaNs, and is read from its position, since zeros have two signs.
func.func @selected_float(%x: tensor<3x9xf32>, %values: tensor<3xf32>, %positions: tensor<3xi64>) -> (tensor<3xf32>, tensor<3xi64>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x9xf32>) outs(%values, %positions : tensor<3xf32>, tensor<3xi64>) {
  ^bb0(%element: f32, %best: f32, %position: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %is_better = arith.cmpf ogt, %element, %best : f32
    %extremum = arith.select %is_better, %element, %best : f32
    %moved = arith.select %is_better, %here, %position : i64
    linalg.yield %extremum, %moved : f32, i64
  } -> (tensor<3xf32>, tensor<3xi64>)
  return %r#0, %r#1 : tensor<3xf32>, tensor<3xi64>
}
// CHECK-LABEL: func @selected_float(
//       CHECK:   %[[BEST:.+]] = linalg.generic
//       CHECK:     arith.cmpf uno
//       CHECK:     arith.maximumf
//       CHECK:   %[[FIRST:.+]] = linalg.generic {{.+}} ins(%{{.+}}, %[[BEST]] :
//       CHECK:     arith.minsi
//       CHECK:   %[[MOST:.+]] = linalg.generic {{.+}} ins(%[[BEST]], %[[FIRST]] :
//       CHECK:     tensor.extract
//       CHECK:   return %[[MOST]],

// -----
// A selected integer is the extremum itself.
func.func @selected_integer(%x: tensor<3x9xi32>, %values: tensor<3xi32>, %positions: tensor<3xi64>) -> (tensor<3xi32>, tensor<3xi64>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x9xi32>) outs(%values, %positions : tensor<3xi32>, tensor<3xi64>) {
  ^bb0(%element: i32, %best: i32, %position: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %is_better = arith.cmpi ult, %element, %best : i32
    %extremum = arith.select %is_better, %element, %best : i32
    %moved = arith.select %is_better, %here, %position : i64
    linalg.yield %extremum, %moved : i32, i64
  } -> (tensor<3xi32>, tensor<3xi64>)
  return %r#0, %r#1 : tensor<3xi32>, tensor<3xi64>
}
// CHECK-LABEL: func @selected_integer(
//       CHECK:   %[[LEAST:.+]] = linalg.generic
//       CHECK:     arith.minui
//       CHECK:   linalg.generic {{.+}} ins(%{{.+}}, %[[LEAST]] :
//       CHECK:   return %[[LEAST]],

// -----
// The value keeps the minimum while the position moves at anything larger.
func.func @keeps_opposite_selects(%x: tensor<3x9xi32>, %values: tensor<3xi32>, %positions: tensor<3xi64>) -> (tensor<3xi32>, tensor<3xi64>) {
  // expected-decline {{the op doesn't search one loop for the position of its first extremum}}
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x9xi32>) outs(%values, %positions : tensor<3xi32>, tensor<3xi64>) {
  ^bb0(%element: i32, %best: i32, %position: i64):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i64
    %is_better = arith.cmpi sgt, %element, %best : i32
    %extremum = arith.select %is_better, %best, %element : i32
    %moved = arith.select %is_better, %here, %position : i64
    linalg.yield %extremum, %moved : i32, i64
  } -> (tensor<3xi32>, tensor<3xi64>)
  return %r#0, %r#1 : tensor<3xi32>, tensor<3xi64>
}
// CHECK-LABEL: func @keeps_opposite_selects(
//       CHECK:   %[[BOTH:.+]]:2 = linalg.generic
//       CHECK:   return %[[BOTH]]#0, %[[BOTH]]#1

// -----
// The rows are one shorter than the option asks for.
func.func @keeps_short_rows(%x: tensor<2x3xi32>, %best: tensor<2xi32>, %at: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  // expected-decline {{the rows are short}}
  %most, %position = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x3xi32>) outs(%best, %at : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %old: i32, %kept: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %is_more = arith.cmpi sgt, %a, %old : i32
    %max = arith.maxsi %a, %old : i32
    %moved = arith.select %is_more, %here, %kept : i32
    linalg.yield %max, %moved : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %most, %position : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_short_rows(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xi32>, %[[BEST:[a-z0-9_]+]]: tensor<2xi32>, %[[AT:[a-z0-9_]+]]: tensor<2xi32>)
//       CHECK:   %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[BEST]], %[[AT]] :
//       CHECK:   return %[[GENERIC]]#0, %[[GENERIC]]#1

// -----
// The position is that of the row.
func.func @keeps_index_of_other_loop(%x: tensor<2x4xi32>, %best: tensor<2xi32>, %at: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  // expected-decline {{the op doesn't search one loop for the position of its first extremum}}
  %most, %position = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xi32>) outs(%best, %at : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %old: i32, %kept: i32):
    %j = linalg.index 0 : index
    %here = arith.index_cast %j : index to i32
    %is_more = arith.cmpi sgt, %a, %old : i32
    %max = arith.maxsi %a, %old : i32
    %moved = arith.select %is_more, %here, %kept : i32
    linalg.yield %max, %moved : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %most, %position : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_index_of_other_loop(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xi32>, %[[BEST:[a-z0-9_]+]]: tensor<2xi32>, %[[AT:[a-z0-9_]+]]: tensor<2xi32>)
//       CHECK:   %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[BEST]], %[[AT]] :
//       CHECK:   return %[[GENERIC]]#0, %[[GENERIC]]#1

// -----
// The maximum is unsigned, and the comparison signed.
func.func @keeps_other_signedness(%x: tensor<2x4xi32>, %best: tensor<2xi32>, %at: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  // expected-decline {{the op doesn't search one loop for the position of its first extremum}}
  %most, %position = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xi32>) outs(%best, %at : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %old: i32, %kept: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %is_more = arith.cmpi sgt, %a, %old : i32
    %max = arith.maxui %a, %old : i32
    %moved = arith.select %is_more, %here, %kept : i32
    linalg.yield %max, %moved : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %most, %position : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_other_signedness(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xi32>, %[[BEST:[a-z0-9_]+]]: tensor<2xi32>, %[[AT:[a-z0-9_]+]]: tensor<2xi32>)
//       CHECK:   %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[BEST]], %[[AT]] :
//       CHECK:   return %[[GENERIC]]#0, %[[GENERIC]]#1

// -----
// The maximum is not of the element that is compared.
func.func @keeps_maximum_of_other_value(%x: tensor<2x4xi32>, %best: tensor<2xi32>, %at: tensor<2xi32>, %floor: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  // expected-decline {{the op doesn't search one loop for the position of its first extremum}}
  %most, %position = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xi32>) outs(%best, %at : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %old: i32, %kept: i32):
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %is_more = arith.cmpi sgt, %a, %old : i32
    %max = arith.maxsi %floor, %old : i32
    %moved = arith.select %is_more, %here, %kept : i32
    linalg.yield %max, %moved : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %most, %position : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_maximum_of_other_value(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xi32>, %[[BEST:[a-z0-9_]+]]: tensor<2xi32>, %[[AT:[a-z0-9_]+]]: tensor<2xi32>, %[[FLOOR:[a-z0-9_]+]]: i32)
//       CHECK:   %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[BEST]], %[[AT]] :
//       CHECK:   return %[[GENERIC]]#0, %[[GENERIC]]#1

// -----
// The assertion must still run.
func.func @keeps_assertion(%x: tensor<2x4xi32>, %best: tensor<2xi32>, %at: tensor<2xi32>, %holds: i1) -> (tensor<2xi32>, tensor<2xi32>) {
  // expected-decline {{the op doesn't search one loop for the position of its first extremum}}
  %most, %position = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x4xi32>) outs(%best, %at : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %old: i32, %kept: i32):
    cf.assert %holds, "false"
    %j = linalg.index 1 : index
    %here = arith.index_cast %j : index to i32
    %is_more = arith.cmpi sgt, %a, %old : i32
    %max = arith.maxsi %a, %old : i32
    %moved = arith.select %is_more, %here, %kept : i32
    linalg.yield %max, %moved : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %most, %position : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func.func @keeps_assertion(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xi32>, %[[BEST:[a-z0-9_]+]]: tensor<2xi32>, %[[AT:[a-z0-9_]+]]: tensor<2xi32>, %[[HOLDS:[a-z0-9_]+]]: i1)
//       CHECK:   %[[GENERIC:.+]]:2 = linalg.generic {{.+}} ins(%[[X]] : {{.+}} outs(%[[BEST]], %[[AT]] :
//       CHECK:   return %[[GENERIC]]#0, %[[GENERIC]]#1
