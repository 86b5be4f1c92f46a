// RUN: tensorc-opt --split-input-file --vectorize --cse --mlir-print-local-scope %s | filecheck %s

// Which loops become which axes of the vectors. Indices and bodies are in vectorize-bodies.mlir.

// Loops of one trip get no axis.
func.func @unit_axes(%x: tensor<1x4x1xf32>, %init: tensor<1x4x1xf32>) -> tensor<1x4x1xf32> {
  %r = linalg.exp ins(%x : tensor<1x4x1xf32>) outs(%init : tensor<1x4x1xf32>) -> tensor<1x4x1xf32>
  return %r : tensor<1x4x1xf32>
}
// CHECK-LABEL: func @unit_axes(
//  CHECK-SAME:     %[[X:.+]]: tensor<1x4x1xf32>, %[[INIT:.+]]: tensor<1x4x1xf32>)
//   CHECK-NOT:   vector.transfer_read %[[INIT]]
//       CHECK:   %[[V:.+]] = vector.transfer_read %[[X]][%c0, %c0, %c0]{{.+}} -> (d1)>} : tensor<1x4x1xf32>, vector<4xf32>
//  CHECK-NEXT:   %[[EXP:.+]] = math.exp %[[V]]
//  CHECK-NEXT:   vector.transfer_write %[[EXP]], %[[INIT]][%c0, %c0, %c0] {{.+}} -> (d1)>}

// -----
// With no axis left, the op is scalar code.
func.func @one_element(%x: tensor<1x1xi32>, %init: tensor<i32>) -> tensor<i32> {
  %r = linalg.reduce { arith.addi } ins(%x : tensor<1x1xi32>) outs(%init : tensor<i32>) dimensions = [0, 1] {tensorc.vector_loop = 1}
  return %r : tensor<i32>
}
// CHECK-LABEL: func @one_element(
//  CHECK-SAME:     %[[X:.+]]: tensor<1x1xi32>, %[[INIT:.+]]: tensor<i32>)
//  CHECK-NEXT:   tensor.extract %[[INIT]][]
//       CHECK:   tensor.extract %[[X]][%c0, %c0]
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi {{.+}} : i32
//  CHECK-NEXT:   tensor.insert %[[SUM]] into %[[INIT]][]

// -----
// The axes follow the result, unless a loop is chosen for the lanes. That one goes last, and the write transposes.
func.func @order_of_axes(%x: tensor<2x3xf32>, %init: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>) {
  %a = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%init : tensor<3x2xf32>) permutation = [1, 0]
  %b = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%init : tensor<3x2xf32>) permutation = [1, 0] {tensorc.vector_loop = 0}
  return %a, %b : tensor<3x2xf32>, tensor<3x2xf32>
}
// CHECK-LABEL: func @order_of_axes(
//       CHECK:   %[[TURNED:.+]] = vector.transfer_read {{.+}} -> (d1, d0)>} : tensor<2x3xf32>, vector<3x2xf32>
//  CHECK-NEXT:   vector.transfer_write %[[TURNED]], {{.+}} {in_bounds = [true, true]} :
//  CHECK-NEXT:   %[[PLAIN:.+]] = vector.transfer_read {{.+}} {in_bounds = [true, true]} : tensor<2x3xf32>, vector<2x3xf32>
//  CHECK-NEXT:   vector.transfer_write %[[PLAIN]], {{.+}} -> (d1, d0)>}

// -----
// Each result has its own type and map. Only the second init is read.
#ij = affine_map<(i, j) -> (i, j)>
func.func @two_results(%x: tensor<2x3xi8>, %wide: tensor<2x3xi32>, %seen: tensor<3x2xi1>) -> (tensor<2x3xi32>, tensor<3x2xi1>) {
  %r:2 = linalg.generic {indexing_maps = [#ij, #ij, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xi8>) outs(%wide, %seen : tensor<2x3xi32>, tensor<3x2xi1>) {
  ^bb0(%a: i8, %unread: i32, %old: i1):
    %unsigned = arith.extui %a : i8 to i32
    %odd = arith.trunci %a : i8 to i1
    %either = arith.ori %old, %odd : i1
    linalg.yield %unsigned, %either : i32, i1
  } -> (tensor<2x3xi32>, tensor<3x2xi1>)
  return %r#0, %r#1 : tensor<2x3xi32>, tensor<3x2xi1>
}
// CHECK-LABEL: func @two_results(
//  CHECK-SAME:     %[[WIDE:[^:]+]]: tensor<2x3xi32>, %[[SEEN:.+]]: tensor<3x2xi1>)
//   CHECK-NOT:   vector.transfer_read %[[WIDE]]
//       CHECK:   %[[OLD:.+]] = vector.transfer_read %[[SEEN]]{{.+}} -> (d1, d0)>} : tensor<3x2xi1>, vector<2x3xi1>
//       CHECK:   %[[UNSIGNED:.+]] = arith.extui {{.+}} to vector<2x3xi32>
//       CHECK:   %[[EITHER:.+]] = arith.ori %[[OLD]],
//  CHECK-NEXT:   %[[FIRST:.+]] = vector.transfer_write %[[UNSIGNED]], %[[WIDE]]
//  CHECK-NEXT:   %[[SECOND:.+]] = vector.transfer_write %[[EITHER]], %[[SEEN]]{{.+}} -> (d1, d0)>}
//  CHECK-NEXT:   return %[[FIRST]], %[[SECOND]]

// -----
// A tail of 1 to 4 columns. Each mask has the axes of its own tensor, and the column, which has no tail, gets none.
func.func @masks_follow_the_operands(%all: tensor<4x2xf32>, %column: tensor<2xf32>, %n: index) -> tensor<2x?xf32> {
  %size = affine.apply affine_map<(n) -> (n mod 4 + 1)>(%n)
  %x = tensor.extract_slice %all[0, 0] [%size, 2] [1, 1] : tensor<4x2xf32> to tensor<?x2xf32>
  %empty = tensor.empty(%size) : tensor<2x?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %column : tensor<?x2xf32>, tensor<2xf32>) outs(%empty : tensor<2x?xf32>) {
  ^bb0(%a: f32, %b: f32, %o: f32):
    %difference = arith.subf %a, %b : f32
    linalg.yield %difference : f32
  } -> tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}
// CHECK-LABEL: func @masks_follow_the_operands(
//       CHECK:   %[[SIZE:.+]] = affine.apply
//       CHECK:   %[[TURNED:.+]] = vector.create_mask %[[SIZE]], %c2 : vector<4x2xi1>
//       CHECK:   vector.transfer_read {{.+}}, %[[TURNED]] {{.+}} : tensor<?x2xf32>, vector<2x4xf32>
//  CHECK-NEXT:   vector.transfer_read %{{.+}}[%c0], %{{[0-9]+}} {in_bounds
//       CHECK:   %[[MASK:.+]] = vector.create_mask %c2, %[[SIZE]] : vector<2x4xi1>
//  CHECK-NEXT:   vector.transfer_write {{.+}}, %[[MASK]]

// -----
// The lanes run along the rows, and are folded into a vector of the two results. Those that are off can't win.
func.func @masked_row_maximum(%all: tensor<2x4xi16>, %init: tensor<2xi16>, %n: index) -> tensor<2xi16> {
  %size = affine.apply affine_map<(n) -> (n mod 4 + 1)>(%n)
  %x = tensor.extract_slice %all[0, 0] [2, %size] [1, 1] : tensor<2x4xi16> to tensor<2x?xi16>
  %r = linalg.reduce { arith.maxsi } ins(%x : tensor<2x?xi16>) outs(%init : tensor<2xi16>) dimensions = [1] {tensorc.vector_loop = 1}
  return %r : tensor<2xi16>
}
// CHECK-LABEL: func @masked_row_maximum(
//       CHECK:   %[[START:.+]] = vector.transfer_read {{.+}} : tensor<2xi16>, vector<2xi16>
//       CHECK:   %[[LEAST:.+]] = arith.constant dense<-32768> : vector<2x4xi16>
//  CHECK-NEXT:   %[[TERMS:.+]] = arith.select %{{.+}}, %{{.+}}, %[[LEAST]]
//  CHECK-NEXT:   %[[MOST:.+]] = vector.multi_reduction <maxsi>, %[[TERMS]], %[[START]] [1]
//  CHECK-NEXT:   vector.transfer_write %[[MOST]], %{{.+}}[%c0] {in_bounds

// -----
// Subtraction must keep its order, so the loop that was chosen for the lanes is unrolled instead.
func.func @ordered_reduction(%x: tensor<2x3xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.reduce { arith.subi } ins(%x : tensor<2x3xi32>) outs(%init : tensor<2xi32>) dimensions = [1] {tensorc.vector_loop = 1}
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @ordered_reduction(
//       CHECK:   vector.transfer_read %{{.+}}[%c0, %c0]{{.+}} -> (d0)>} : tensor<2x3xi32>, vector<2xi32>
//       CHECK:   vector.transfer_read %{{.+}}[%c0, %c1]
//       CHECK:   vector.transfer_read %{{.+}}[%c0, %c2]
//  CHECK-NEXT:   %[[LAST:.+]] = arith.subi
//  CHECK-NEXT:   vector.transfer_write %[[LAST]],

// -----
// The limit of 32 unrolled points is on all the reduction loops together.
func.func @longest_unrolling(%x: tensor<4x8xi8>, %y: tensor<3x11xi8>, %init: tensor<i8>) -> tensor<i8> {
  %a = linalg.reduce { arith.addi } ins(%x : tensor<4x8xi8>) outs(%init : tensor<i8>) dimensions = [0, 1]
  // expected-decline {{the reduction is too long to unroll}}
  %b = linalg.reduce { arith.addi } ins(%y : tensor<3x11xi8>) outs(%a : tensor<i8>) dimensions = [0, 1]
  return %b : tensor<i8>
}
//    CHECK-LABEL: func @longest_unrolling(
// CHECK-COUNT-32:   arith.addi
//     CHECK-NEXT:   %[[A:.+]] = tensor.insert
//     CHECK-NEXT:   linalg.reduce {{.+}} outs(%[[A]] :

// -----
// The baseline CPU holds 256 lanes.
func.func @most_lanes(%x: i8, %fits: tensor<16x16xi8>, %over: tensor<257xi8>) -> (tensor<16x16xi8>, tensor<257xi8>) {
  %a = linalg.fill ins(%x : i8) outs(%fits : tensor<16x16xi8>) -> tensor<16x16xi8>
  // expected-decline {{vectors of the shape [257] would not fit in registers}}
  %b = linalg.fill ins(%x : i8) outs(%over : tensor<257xi8>) -> tensor<257xi8>
  return %a, %b : tensor<16x16xi8>, tensor<257xi8>
}
// CHECK-LABEL: func @most_lanes(
//       CHECK:   %[[COPIES:.+]] = vector.broadcast %{{.+}} : i8 to vector<16x16xi8>
//  CHECK-NEXT:   vector.transfer_write %[[COPIES]],
//  CHECK-NEXT:   linalg.fill

// -----
// The tile is just one panel wide, so its place in the panel is the lane.
func.func @one_whole_panel(%x: tensor<4xf32>, %panels: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 4, i mod 4)>], iterator_types = ["parallel"]}
      ins(%x : tensor<4xf32>) outs(%panels : tensor<1x4xf32>) {
  ^bb0(%e: f32, %o: f32):
    linalg.yield %e : f32
  } -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
// CHECK-LABEL: func @one_whole_panel(
//       CHECK:   %[[V:.+]] = vector.transfer_read
//  CHECK-NEXT:   vector.transfer_write %[[V]], %{{.+}}[%c0, %c0] {in_bounds = [true]} : vector<4xf32>, tensor<1x4xf32>

// -----
// There are no vectors of no lanes, and no unrolling of an unknown number of steps.
func.func @keeps_empty_and_dynamic_loops(%none: tensor<2x0xf32>, %any: tensor<2x?xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  // expected-decline {{has a loop that never runs}}
  %a = linalg.reduce { arith.addf } ins(%none : tensor<2x0xf32>) outs(%init : tensor<2xf32>) dimensions = [1]
  // expected-decline {{the reduction is too long to unroll}}
  %b = linalg.reduce { arith.addf } ins(%any : tensor<2x?xf32>) outs(%a : tensor<2xf32>) dimensions = [1]
  return %b : tensor<2xf32>
}
// CHECK-LABEL: func @keeps_empty_and_dynamic_loops(
//  CHECK-NEXT:   %[[A:.+]] = linalg.reduce
//       CHECK:   linalg.reduce {{.+}} outs(%[[A]] :

// -----
// The loops are in another order than the result's axes, and the vectors follow the result.
func.func @axes_follow_the_init(%x: tensor<2x3xi8>, %init: tensor<3x2xi8>) -> tensor<3x2xi8> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xi8>) outs(%init : tensor<3x2xi8>) {
  ^bb0(%e: i8, %o: i8):
    linalg.yield %e : i8
  } -> tensor<3x2xi8>
  return %r : tensor<3x2xi8>
}
// CHECK-LABEL: func @axes_follow_the_init(
//       CHECK:   vector.transfer_read {{.+}} : tensor<2x3xi8>, vector<3x2xi8>

// -----
// Loops of one trip do no harm in an init: neither one that is cut into panels, nor a reduction.
func.func @unit_loops_in_the_init(%x: tensor<1x3x1xi8>, %init: tensor<1x3x1x4xi8>) -> tensor<1x3x1x4xi8> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i floordiv 4, j, k, i mod 4)>],
                       iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : tensor<1x3x1xi8>) outs(%init : tensor<1x3x1x4xi8>) {
  ^bb0(%e: i8, %o: i8):
    %sum = arith.addi %o, %e : i8
    linalg.yield %sum : i8
  } -> tensor<1x3x1x4xi8>
  return %r : tensor<1x3x1x4xi8>
}
// CHECK-LABEL: func @unit_loops_in_the_init(
//       CHECK:   vector.transfer_write {{.+}} -> (d1)>} : vector<3xi8>, tensor<1x3x1x4xi8>
