// RUN: tensorc-opt --split-input-file --canonicalize=core-only --mlir-print-local-scope %s | filecheck %s

func.func @dim_of_producers(%x: tensor<1x?x?xf32>, %v: f32) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %squeezed = tensor.collapse_shape %x [[0, 1], [2]] : tensor<1x?x?xf32> into tensor<?x?xf32>
  %padded = tensor.pad %squeezed low[0, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  %rows = tensor.dim %padded, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %padded, %c1 : tensor<?x?xf32>
  // expected-decline {{the axis is not a constant in range}}
  %unknown = tensor.dim %x, %rows : tensor<1x?x?xf32>
  return %rows, %columns, %unknown : index, index, index
}
// CHECK-LABEL: func @dim_of_producers(
//  CHECK-SAME:     %[[X:.+]]: tensor<1x?x?xf32>
//       CHECK:   %[[ROWS:.+]] = tensor.dim %[[X]], %c1
//  CHECK-NEXT:   %[[INNER:.+]] = tensor.dim %[[X]], %c2
//  CHECK-NEXT:   %[[COLUMNS:.+]] = affine.apply affine_map<()[s0] -> (s0 + 3)>()[%[[INNER]]]
//  CHECK-NEXT:   %[[UNKNOWN:.+]] = tensor.dim %[[X]], %[[ROWS]]
//  CHECK-NEXT:   return %[[ROWS]], %[[COLUMNS]], %[[UNKNOWN]]

// -----
func.func @dim_of_memref(%m: memref<?x4xf32>) -> index {
  %c0 = arith.constant 0 : index
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  %size = memref.dim %flat, %c0 : memref<?xf32>
  return %size : index
}
// CHECK-LABEL: func @dim_of_memref(
//       CHECK:   %[[ROWS:.+]] = memref.dim %{{.+}}, %c0 : memref<?x4xf32>
//  CHECK-NEXT:   affine.apply affine_map<()[s0] -> (s0 * 4)>()[%[[ROWS]]]

// -----
func.func @empties(%n: index) -> (tensor<?x?xf32>, tensor<5xf32>) {
  %c3 = arith.constant 3 : index
  %partly = tensor.empty(%c3, %n) : tensor<?x?xf32>
  %dynamic = tensor.empty(%n) : tensor<?xf32>
  %asserted = tensor.cast %dynamic : tensor<?xf32> to tensor<5xf32>
  return %partly, %asserted : tensor<?x?xf32>, tensor<5xf32>
}
// CHECK-LABEL: func @empties(
//  CHECK-NEXT:   %[[PARTLY:.+]] = tensor.empty(%{{.+}}) : tensor<3x?xf32>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[PARTLY]]
//  CHECK-NEXT:   %[[ASSERTED:.+]] = tensor.empty() : tensor<5xf32>
//  CHECK-NEXT:   return %[[CAST]], %[[ASSERTED]]

// -----
// Each of these fails when it runs. As static sizes they would not verify.
func.func @keeps_run_time_errors(%x: tensor<6xf32>, %v: f32) -> (tensor<2xf32>, tensor<?xf32>, tensor<?x?xf32>) {
  %minus = arith.constant -7 : index
  %c4 = arith.constant 4 : index
  // expected-decline {{no size is a valid constant}}
  %empty = tensor.empty(%minus) : tensor<?xf32>
  // expected-decline {{the cast fails}}
  %asserted = tensor.cast %empty : tensor<?xf32> to tensor<2xf32>
  // expected-decline {{the sizes are impossible}}
  %padded = tensor.pad %x low[%minus] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<6xf32> to tensor<?xf32>
  %any = tensor.cast %x : tensor<6xf32> to tensor<?xf32>
  // expected-decline {{the sizes are impossible}}
  %square = tensor.expand_shape %any [[0, 1]] output_shape [%c4, %c4] : tensor<?xf32> into tensor<?x?xf32>
  return %asserted, %padded, %square : tensor<2xf32>, tensor<?xf32>, tensor<?x?xf32>
}
// CHECK-LABEL: func @keeps_run_time_errors(
//       CHECK:   tensor.empty(%c-7)
//       CHECK:   tensor.pad %{{.+}} low[%c-7]
//       CHECK:   output_shape [%c4, %c4]

// -----
func.func @casts_move_down(%x: tensor<2x3xf32>, %v: f32, %i: index) -> (tensor<?x?xf32>, f32) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %any = tensor.cast %x : tensor<2x3xf32> to tensor<?x?xf32>
  %padded = tensor.pad %any low[%c1, 0] high[0, %c1] {
  ^bb0(%row: index, %column: index):
    tensor.yield %v : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  %flat = tensor.collapse_shape %padded [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %set = tensor.insert %v into %flat[%i] : tensor<?xf32>
  %turned = tensor.expand_shape %set [[0, 1]] output_shape [%c4, %c3] : tensor<?xf32> into tensor<?x?xf32>
  %element = tensor.extract %turned[%i, %i] : tensor<?x?xf32>
  return %turned, %element : tensor<?x?xf32>, f32
}
// CHECK-LABEL: func @casts_move_down(
//  CHECK-SAME:     %[[X:.+]]: tensor<2x3xf32>
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1, 0] high[0, 1]
//       CHECK:   %[[FLAT:.+]] = tensor.collapse_shape %[[PADDED]] {{.+}} into tensor<12xf32>
//  CHECK-NEXT:   %[[SET:.+]] = tensor.insert %{{.+}} into %[[FLAT]]
//  CHECK-NEXT:   %[[TURNED:.+]] = tensor.expand_shape %[[SET]] {{.+}} into tensor<4x3xf32>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[TURNED]]
//  CHECK-NEXT:   %[[ELEMENT:.+]] = tensor.extract %[[TURNED]]
//  CHECK-NEXT:   return %[[CAST]], %[[ELEMENT]]

// -----
// This cast asserts a size, so its users can't skip it.
func.func @keeps_asserting_cast(%x: tensor<?x?xf32>, %v: f32, %i: index) -> (tensor<?xf32>, tensor<2x?xf32>, f32) {
  // expected-decline {{the op doesn't sharpen a tensor.empty}}
  // expected-decline {{the op doesn't sharpen a slice}}
  // expected-decline {{the op doesn't sharpen the result of a structured op}}
  %two = tensor.cast %x : tensor<?x?xf32> to tensor<2x?xf32>
  // expected-decline {{the source is not a cast that forgets sizes}}
  %flat = tensor.collapse_shape %two [[0, 1]] : tensor<2x?xf32> into tensor<?xf32>
  // expected-decline {{the destination is not a cast that forgets sizes}}
  %set = tensor.insert %v into %two[%i, %i] : tensor<2x?xf32>
  // expected-decline {{the source is not uniform}}
  %element = tensor.extract %two[%i, %i] : tensor<2x?xf32>
  return %flat, %set, %element : tensor<?xf32>, tensor<2x?xf32>, f32
}
// CHECK-LABEL: func @keeps_asserting_cast(
//  CHECK-NEXT:   %[[TWO:.+]] = tensor.cast
//  CHECK-NEXT:   tensor.collapse_shape %[[TWO]]
//  CHECK-NEXT:   tensor.insert %{{.+}} into %[[TWO]]
//  CHECK-NEXT:   tensor.extract %[[TWO]]

// -----
func.func @extract_of_uniform(%v: f32, %init: tensor<?xf32>, %i: index) -> (f32, f32) {
  %fill = linalg.fill ins(%v : f32) outs(%init : tensor<?xf32>) -> tensor<?xf32>
  %splat = tensor.splat %v : tensor<4xf32>
  %a = tensor.extract %fill[%i] : tensor<?xf32>
  %b = tensor.extract %splat[%i] : tensor<4xf32>
  return %a, %b : f32, f32
}
// CHECK-LABEL: func @extract_of_uniform(
//  CHECK-SAME:     %[[V:.+]]: f32,
//  CHECK-NEXT:   return %[[V]], %[[V]]

// -----
#id = affine_map<(i) -> (i)>
func.func @casts_through_generic(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %any = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %n = tensor.dim %any, %c0 : tensor<?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %negated = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%any : tensor<?xf32>) outs(%empty : tensor<?xf32>) attrs = {note} {
  ^bb0(%in: f32, %out: f32):
    %r = arith.negf %in : f32
    linalg.yield %r : f32
  } -> tensor<?xf32>
  %four = tensor.cast %negated : tensor<?xf32> to tensor<4xf32>
  return %four : tensor<4xf32>
}
// CHECK-LABEL: func @casts_through_generic(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xf32>
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<4xf32>
//  CHECK-NEXT:   %[[NEGATED:.+]] = linalg.generic {{.+}} ins(%[[X]] : {{.+}}) outs(%[[EMPTY]] : {{.+}} {note}
//       CHECK:   return %[[NEGATED]]

// -----
func.func @cast_moves_to_init(%v: f32, %init: tensor<?xf32>, %ok: i1) -> tensor<4xf32> {
  %fill = linalg.fill ins(%v : f32) outs(%init : tensor<?xf32>) -> tensor<?xf32>
  cf.assert %ok, "guards the cast"
  %four = tensor.cast %fill : tensor<?xf32> to tensor<4xf32>
  return %four : tensor<4xf32>
}
// CHECK-LABEL: func @cast_moves_to_init(
//  CHECK-NEXT:   cf.assert
//  CHECK-NEXT:   %[[INIT:.+]] = tensor.cast
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill {{.+}} outs(%[[INIT]] : tensor<4xf32>)
//  CHECK-NEXT:   return %[[FILL]]

// -----
// The fill would run twice.
func.func @keeps_cast_of_shared_result(%v: f32, %init: tensor<?xf32>) -> (tensor<?xf32>, tensor<4xf32>) {
  // expected-decline {{no operand is a cast that forgets sizes}}
  // expected-decline {{every loop may run}}
  %fill = linalg.fill ins(%v : f32) outs(%init : tensor<?xf32>) -> tensor<?xf32>
  // expected-decline {{the producer can't move down to the cast}}
  %four = tensor.cast %fill : tensor<?xf32> to tensor<4xf32>
  return %fill, %four : tensor<?xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @keeps_cast_of_shared_result(
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill
//  CHECK-NEXT:   tensor.cast %[[FILL]]

// -----
// The sizes 3, 4 and 5 can't meet in one op.
#id = affine_map<(i) -> (i)>
func.func @keeps_disagreeing_casts(%x: tensor<4xf32>, %y: tensor<3xf32>, %init: tensor<?xf32>) -> tensor<5xf32> {
  %any = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  // expected-decline {{the static sizes disagree}}
  %sum = linalg.generic {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"]}
      ins(%any, %y : tensor<?xf32>, tensor<3xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %r = arith.addf %a, %b : f32
    linalg.yield %r : f32
  } -> tensor<?xf32>
  // expected-decline {{the static sizes disagree}}
  %five = tensor.cast %sum : tensor<?xf32> to tensor<5xf32>
  return %five : tensor<5xf32>
}
// CHECK-LABEL: func @keeps_disagreeing_casts(
//  CHECK-NEXT:   %[[ANY:.+]] = tensor.cast
//  CHECK-NEXT:   %[[SUM:.+]] = linalg.generic {{.+}} ins(%[[ANY]],
//       CHECK:   tensor.cast %[[SUM]]

// -----
func.func @no_trips(%x: tensor<3x0xf32>, %init: tensor<3xf32>, %v: f32, %buffer: memref<0xf32>) -> tensor<3xf32> {
  linalg.fill ins(%v : f32) outs(%buffer : memref<0xf32>)
  %sum = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
                         iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<3x0xf32>) outs(%init : tensor<3xf32>) {
  ^bb0(%in: f32, %out: f32):
    %r = arith.addf %in, %out : f32
    linalg.yield %r : f32
  } -> tensor<3xf32>
  return %sum : tensor<3xf32>
}
// CHECK-LABEL: func @no_trips(
//  CHECK-SAME:     %[[INIT:[^:]+]]: tensor<3xf32>
//  CHECK-NEXT:   return %[[INIT]]

// -----
func.func @memref_casts(%m: memref<8x8xf32>, %i: index) {
  %c2 = arith.constant 2 : index
  %any = memref.cast %m : memref<8x8xf32> to memref<?x?xf32>
  %row = memref.subview %any[%c2, 0] [1, %c2] [1, 1] : memref<?x?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %v = memref.load %any[%i, %i] : memref<?x?xf32>
  memref.store %v, %row[%i] : memref<?xf32, strided<[1], offset: ?>>
  linalg.fill ins(%v : f32) outs(%any : memref<?x?xf32>)
  return
}
// CHECK-LABEL: func @memref_casts(
//  CHECK-SAME:     %[[M:.+]]: memref<8x8xf32>
//  CHECK-NEXT:   %[[ROW:.+]] = memref.subview %[[M]][2, 0] [1, 2] [1, 1] {{.+}} to memref<2xf32, strided<[1], offset: 16>>
//  CHECK-NEXT:   %[[V:.+]] = memref.load %[[M]]
//  CHECK-NEXT:   memref.store %[[V]], %[[ROW]]
//  CHECK-NEXT:   linalg.fill {{.+}} outs(%[[M]] :

// -----
// The first is out of range. With two unit sizes, the second would not say which axis it keeps.
!view = memref<?xf32, strided<[1], offset: ?>>
func.func @keeps_subviews(%m: memref<8x8xf32>) -> (!view, !view) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  // expected-decline {{the slice is out of range}}
  %long = memref.subview %m[%c1, 0] [1, %c9] [1, 1] : memref<8x8xf32> to !view
  // expected-decline {{the result would keep another unit axis}}
  %unit = memref.subview %m[%c1, 0] [1, %c1] [1, 1] : memref<8x8xf32> to !view
  return %long, %unit : !view, !view
}
// CHECK-LABEL: func @keeps_subviews(
//       CHECK:   memref.subview {{.+}} [1, %c9]
//       CHECK:   memref.subview {{.+}} [1, %c1]

// -----
// The rows come from the caller, so no size here can become static.
func.func @keeps_sizes_of_arguments(%x: tensor<?x4xf32>, %v: f32) -> (tensor<?x5xf32>, tensor<?x2x2xf32>) {
  %c0 = arith.constant 0 : index
  // expected-decline {{the size is known only from the value itself}}
  %rows = tensor.dim %x, %c0 : tensor<?x4xf32>
  // expected-decline {{the op is as static as it can be}}
  %padded = tensor.pad %x low[1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x4xf32> to tensor<?x5xf32>
  // expected-decline {{the op is as static as it can be}}
  %split = tensor.expand_shape %x [[0], [1, 2]] output_shape [%rows, 2, 2] : tensor<?x4xf32> into tensor<?x2x2xf32>
  return %padded, %split : tensor<?x5xf32>, tensor<?x2x2xf32>
}
// CHECK-LABEL: func @keeps_sizes_of_arguments(
//  CHECK-SAME:     %[[X:.+]]: tensor<?x4xf32>,
//       CHECK:   %[[ROWS:.+]] = tensor.dim %[[X]], %c0
//  CHECK-NEXT:   %[[PADDED:.+]] = tensor.pad %[[X]] low[1, 0] high[0, 1]
//       CHECK:   %[[SPLIT:.+]] = tensor.expand_shape %[[X]] {{.+}} output_shape [%[[ROWS]], 2, 2]
//  CHECK-NEXT:   return %[[PADDED]], %[[SPLIT]]

// -----
// This cast asserts a size too, so the accesses go through it.
func.func @keeps_asserting_memref_cast(%m: memref<?xf32>, %i: index) -> (f32, memref<2xf32, strided<[1], offset: 1>>) {
  %four = memref.cast %m : memref<?xf32> to memref<4xf32>
  // expected-decline {{the buffer is not a cast that forgets sizes}}
  %v = memref.load %four[%i] : memref<4xf32>
  // expected-decline {{the op is as static as it can be}}
  %middle = memref.subview %four[1] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 1>>
  return %v, %middle : f32, memref<2xf32, strided<[1], offset: 1>>
}
// CHECK-LABEL: func @keeps_asserting_memref_cast(
//  CHECK-NEXT:   %[[FOUR:.+]] = memref.cast
//  CHECK-NEXT:   memref.load %[[FOUR]]
//  CHECK-NEXT:   memref.subview %[[FOUR]][1] [2] [1]
