// RUN: tensorc-opt --split-input-file --vectorize --cse --mlir-print-local-scope %s | filecheck %s

// What becomes of a body's indices, reads and sums. The shapes of the vectors are in vectorize-shapes.mlir.

// An index that is linear in both loops is one constant vector, plus its start.
func.func @ramp_of_two_axes(%start: index, %init: tensor<2x3xindex>) -> tensor<2x3xindex> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%init : tensor<2x3xindex>) {
  ^bb0(%o: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %at = affine.apply affine_map<(i, j)[start] -> (start + 10 * i - j)>(%i, %j)[%start]
    linalg.yield %at : index
  } -> tensor<2x3xindex>
  return %r : tensor<2x3xindex>
}
// CHECK-LABEL: func @ramp_of_two_axes(
//  CHECK-SAME:     %[[START:.+]]: index,
//       CHECK:   %[[SPREAD:.+]] = vector.broadcast %[[START]]
//  CHECK-NEXT:   %[[STEPS:.+]] = arith.constant dense<{{\[}}[0, -1, -2], [10, 9, 8]]>
//  CHECK-NEXT:   %[[AT:.+]] = arith.addi %[[STEPS]], %[[SPREAD]]
//  CHECK-NEXT:   vector.transfer_write %[[AT]],

// -----
// A small position becomes a float through 32-bit lanes. One that starts anywhere needs all 64 bits.
#i = affine_map<(i) -> (i)>
func.func @positions_as_floats(%shift: i64, %init: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %r:2 = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]} outs(%init, %init : tensor<3xf32>, tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %i = linalg.index 0 : index
    %wide = arith.index_cast %i : index to i64
    %small = arith.sitofp %wide : i64 to f32
    %moved = arith.addi %wide, %shift : i64
    %any = arith.sitofp %moved : i64 to f32
    linalg.yield %small, %any : f32, f32
  } -> (tensor<3xf32>, tensor<3xf32>)
  return %r#0, %r#1 : tensor<3xf32>, tensor<3xf32>
}
// CHECK-LABEL: func @positions_as_floats(
//       CHECK:   arith.constant dense<[0, 1, 2]> : vector<3xi32>
//       CHECK:   %[[SMALL:.+]] = arith.sitofp %{{.+}} : vector<3xi32> to vector<3xf32>
//       CHECK:   %[[ANY:.+]] = arith.sitofp %{{.+}} : vector<3xi64> to vector<3xf32>
//  CHECK-NEXT:   vector.transfer_write %[[SMALL]],
//  CHECK-NEXT:   vector.transfer_write %[[ANY]],

// -----
// Lanes 1 to 3 stay below 4, so the remainder changes nothing. Lanes 2 to 4 wrap around.
func.func @remainder_that_wraps(%x: tensor<4xi32>, %init: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> ((i + 1) mod 4)>, affine_map<(i) -> ((i + 2) mod 4)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x, %x : tensor<4xi32>, tensor<4xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32, %o: i32):
    %difference = arith.subi %a, %b : i32
    linalg.yield %difference : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// CHECK-LABEL: func @remainder_that_wraps(
//       CHECK:   %[[ROW:.+]] = vector.transfer_read %{{.+}}[%c1]
//       CHECK:   arith.floordivsi
//       CHECK:   %[[WRAPPED:.+]] = vector.gather
//  CHECK-NEXT:   arith.subi %[[ROW]], %[[WRAPPED]]

// -----
// No transfer moves along two axes with one loop, or along one axis with two.
func.func @diagonal_and_sliding_window(%square: tensor<2x2xi32>, %row: tensor<4xi32>, %init: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, i)>, affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%square, %row : tensor<2x2xi32>, tensor<4xi32>) outs(%init : tensor<2x3xi32>) {
  ^bb0(%a: i32, %b: i32, %o: i32):
    %difference = arith.subi %a, %b : i32
    linalg.yield %difference : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func @diagonal_and_sliding_window(
//       CHECK:   arith.constant dense<{{\[}}[0, 0, 0], [3, 3, 3]]>
//       CHECK:   %[[DIAGONAL:.+]] = vector.gather
//       CHECK:   arith.constant dense<{{\[}}[0, 1, 2], [1, 2, 3]]>
//       CHECK:   %[[WINDOW:.+]] = vector.gather
//  CHECK-NEXT:   arith.subi %[[DIAGONAL]], %[[WINDOW]]

// -----
// A tail can't be read from its other end, which lies before the tensor for the lanes that are off.
func.func @reversed_tail(%x: tensor<4xf32>, %n: index) -> tensor<?xf32> {
  %size = affine.apply affine_map<(n) -> (n mod 4 + 1)>(%n)
  %empty = tensor.empty(%size) : tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%empty : tensor<?xf32>) {
  ^bb0(%o: f32):
    %i = linalg.index 0 : index
    %back = affine.apply affine_map<(i, size) -> (size - 1 - i)>(%i, %size)
    %element = tensor.extract %x[%back] : tensor<4xf32>
    linalg.yield %element : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @reversed_tail(
//       CHECK:   %[[MASK:.+]] = vector.create_mask
//       CHECK:   %[[V:.+]] = vector.gather {{.+}}, %[[MASK]],
//  CHECK-NEXT:   vector.transfer_write %[[V]], %{{.+}}[%c0], %[[MASK]]

// -----
// The stride is known only at run time, so the product is no ramp. All lanes share the row, which is clamped as a scalar.
func.func @run_time_stride(%table: tensor<3x8xf32>, %n: index, %init: tensor<3xf32>) -> tensor<3xf32> {
  %stride = affine.apply affine_map<(n) -> (n mod 4)>(%n)
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%init : tensor<3xf32>) {
  ^bb0(%o: f32):
    %i = linalg.index 0 : index
    %row = affine.max affine_map<(stride) -> (stride - 1, 0)>(%stride)
    %column = arith.muli %i, %stride : index
    %element = tensor.extract %table[%row, %column] : tensor<3x8xf32>
    linalg.yield %element : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @run_time_stride(
//       CHECK:   arith.maxsi {{.+}} : index
//       CHECK:   arith.muli {{.+}} : vector<3xindex>
//       CHECK:   vector.gather

// -----
// A sum takes in a product only where both allow it, and nothing else needs the rounded product.
#i = affine_map<(i) -> (i)>
func.func @fma_by_flags(%x: tensor<2xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]} ins(%x : tensor<2xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%a: f32, %o: f32):
    %allowed = arith.mulf %a, %a fastmath<contract> : f32
    %fused = arith.addf %o, %allowed fastmath<contract> : f32
    %strict = arith.mulf %fused, %a : f32
    %second = arith.addf %strict, %o fastmath<contract> : f32
    %shared = arith.mulf %second, %a fastmath<contract> : f32
    %third = arith.addf %shared, %o fastmath<contract> : f32
    %most = arith.maximumf %third, %shared : f32
    linalg.yield %most : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @fma_by_flags(
//       CHECK:   %[[OLD:.+]] = vector.transfer_read
//       CHECK:   %[[A:.+]] = vector.transfer_read
//       CHECK:   %[[FUSED:.+]] = vector.fma %[[A]], %[[A]], %[[OLD]]
//  CHECK-NEXT:   %[[STRICT:.+]] = arith.mulf %[[FUSED]], %[[A]]
//  CHECK-NEXT:   arith.addf %[[STRICT]], %[[OLD]]
//  CHECK-NEXT:   %[[SHARED:.+]] = arith.mulf
//  CHECK-NEXT:   arith.addf %[[SHARED]], %[[OLD]]

// -----
// Two sums of one pass, each with its own combiner and type.
#k = affine_map<(k) -> (k)>
#none = affine_map<(k) -> ()>
func.func @two_reductions_of_lanes(%x: tensor<3xi8>, %sum: tensor<i32>, %least: tensor<i8>) -> (tensor<i32>, tensor<i8>) {
  %r:2 = linalg.generic {indexing_maps = [#k, #none, #none], iterator_types = ["reduction"]}
      ins(%x : tensor<3xi8>) outs(%sum, %least : tensor<i32>, tensor<i8>) attrs = {tensorc.vector_loop = 0} {
  ^bb0(%a: i8, %s: i32, %l: i8):
    %wide = arith.extsi %a : i8 to i32
    %total = arith.addi %s, %wide : i32
    %lower = arith.minui %a, %l : i8
    linalg.yield %total, %lower : i32, i8
  } -> (tensor<i32>, tensor<i8>)
  return %r#0, %r#1 : tensor<i32>, tensor<i8>
}
// CHECK-LABEL: func @two_reductions_of_lanes(
//  CHECK-NEXT:   %[[SUM:.+]] = tensor.extract %{{.+}}[] : tensor<i32>
//  CHECK-NEXT:   %[[LEAST:.+]] = tensor.extract %{{.+}}[] : tensor<i8>
//       CHECK:   %[[X:.+]] = vector.transfer_read
//  CHECK-NEXT:   %[[WIDE:.+]] = arith.extsi %[[X]]
//  CHECK-NEXT:   vector.multi_reduction <add>, %[[WIDE]], %[[SUM]] [0]
//  CHECK-NEXT:   vector.multi_reduction <minui>, %[[X]], %[[LEAST]] [0]

// -----
// The lanes that are off hold no divisor, and must not make the division fail.
func.func @division_in_a_tail(%all: tensor<4xi32>, %n: index) -> tensor<?xi32> {
  %size = affine.apply affine_map<(n) -> (n mod 4 + 1)>(%n)
  %x = tensor.extract_slice %all[0] [%size] [1] : tensor<4xi32> to tensor<?xi32>
  %r = linalg.div ins(%x, %x : tensor<?xi32>, tensor<?xi32>) outs(%x : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// CHECK-LABEL: func @division_in_a_tail(
//       CHECK:   %[[MASK:.+]] = vector.create_mask
//       CHECK:   %[[QUOTIENT:.+]] = arith.divsi {{.+}} : vector<4xi32>
//  CHECK-NEXT:   vector.transfer_write %[[QUOTIENT]], %{{.+}}[%c0], %[[MASK]]

// -----
// Lanes can't take different arms.
func.func @keeps_branch(%c: tensor<2xi1>, %x: i32, %init: tensor<2xi32>) -> tensor<2xi32> {
  // expected-decline {{the body has 'scf.if'}}
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%c : tensor<2xi1>) outs(%init : tensor<2xi32>) {
  ^bb0(%chosen: i1, %old: i32):
    %new = scf.if %chosen -> i32 {
      scf.yield %x : i32
    } else {
      scf.yield %old : i32
    }
    linalg.yield %new : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @keeps_branch(
//  CHECK-NEXT:   linalg.generic
//       CHECK:     scf.if

// -----
// Each lane has a row of its own, whose length is known only at run time. The column is the same for all.
func.func @gather_from_dynamic_rows(%all: tensor<4x4xi32>, %n: index, %rows: tensor<2xindex>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %width = affine.apply affine_map<(n) -> (n mod 2 + 3)>(%n)
  %table = tensor.extract_slice %all[0, 0] [4, %width] [1, 1] : tensor<4x4xi32> to tensor<4x?xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%rows : tensor<2xindex>) outs(%init : tensor<2xi32>) {
  ^bb0(%any: index, %o: i32):
    %row = affine.apply affine_map<(any) -> (any mod 4)>(%any)
    %column = affine.apply affine_map<(width) -> (width floordiv 2 + (width ceildiv 4) mod 3)>(%width)
    %looked_up = tensor.extract %table[%row, %column] : tensor<4x?xi32>
    %i = linalg.index 0 : index
    %diagonal = tensor.extract %table[%i, %i] : tensor<4x?xi32>
    %difference = arith.subi %looked_up, %diagonal : i32
    linalg.yield %difference : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @gather_from_dynamic_rows(
//       CHECK:   %[[WIDTH:.+]] = affine.apply
//       CHECK:   %[[WIDTHS:.+]] = vector.broadcast %[[WIDTH]]
//  CHECK-NEXT:   arith.muli %{{.+}}, %[[WIDTHS]]
//       CHECK:   vector.gather
//       CHECK:   arith.muli %{{.+}}, %[[WIDTHS]]
//       CHECK:   vector.gather

// -----
// Pairs of neighbours are read as one row and seen as words. Their dot product and the sum are one op.
func.func @dot_of_pairs(%x: tensor<8xi16>, %w: tensor<2xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %rows = tensor.expand_shape %x [[0, 1]] output_shape [2, 4] : tensor<8xi16> into tensor<2x4xi16>
  %r = linalg.generic {
      indexing_maps = [affine_map<(j, k) -> (k, 2 * j)>, affine_map<(j, k) -> (k, 2 * j + 1)>, affine_map<(j, k) -> (k)>, affine_map<(j, k) -> (j)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%rows, %rows, %w : tensor<2x4xi16>, tensor<2x4xi16>, tensor<2xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%even: i16, %odd: i16, %weights: i32, %o: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    %dot = packed.dot si16 %word, si16 %weights : i32, i32 to i32
    %sum = arith.addi %o, %dot : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @dot_of_pairs(
//       CHECK:   %[[ROW:.+]] = vector.transfer_read {{.+}} : tensor<2x4xi16>, vector<4xi16>
//  CHECK-NEXT:   %[[WORDS:.+]] = vector.bitcast %[[ROW]] : vector<4xi16> to vector<2xi32>
//       CHECK:   %[[FIRST:.+]] = packed.dot_add si16 %[[WORDS]],
//       CHECK:   packed.dot_add {{.+}}, %[[FIRST]] :

// -----
// The parts are swapped, so they are not the words in memory. The dot product is needed by itself too.
func.func @swapped_pair_and_shared_dot(%x: tensor<1x4xi16>, %w: i32, %init: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>) {
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(j, k) -> (k, 2 * j)>, affine_map<(j, k) -> (k, 2 * j + 1)>, affine_map<(j, k) -> (j)>, affine_map<(j, k) -> (j)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%x, %x : tensor<1x4xi16>, tensor<1x4xi16>) outs(%init, %init : tensor<2xi32>, tensor<2xi32>) {
  ^bb0(%even: i16, %odd: i16, %total: i32, %most: i32):
    %word = packed.join %odd, %even : i16, i16 to i32
    %dot = packed.dot si16 %word, si16 %w : i32, i32 to i32
    %sum = arith.addi %total, %dot : i32
    %larger = arith.maxsi %most, %dot : i32
    linalg.yield %sum, %larger : i32, i32
  } -> (tensor<2xi32>, tensor<2xi32>)
  return %r#0, %r#1 : tensor<2xi32>, tensor<2xi32>
}
// CHECK-LABEL: func @swapped_pair_and_shared_dot(
//       CHECK:   %[[WORDS:.+]] = packed.join
//       CHECK:   %[[DOT:.+]] = packed.dot si16 %[[WORDS]],
//  CHECK-NEXT:   arith.addi %{{.+}}, %[[DOT]]

// -----
// The positions are 2^31 - 1 and 2^31, and the second doesn't fit in 32 bits.
func.func @position_past_32_bits(%init: tensor<2xf64>) -> tensor<2xf64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%init : tensor<2xf64>) {
  ^bb0(%o: f64):
    %i = linalg.index 0 : index
    %at = affine.apply affine_map<(i) -> (i + 2147483647)>(%i)
    %wide = arith.index_cast %at : index to i64
    %position = arith.sitofp %wide : i64 to f64
    linalg.yield %position : f64
  } -> tensor<2xf64>
  return %r : tensor<2xf64>
}
// CHECK-LABEL: func @position_past_32_bits(
//       CHECK:   arith.sitofp %{{.+}} : vector<2xi64> to vector<2xf64>

// -----
// Lanes in one row count from its start, so their offsets don't depend on the row.
func.func @gathers_in_a_row(%x: tensor<3x9xf32>, %row: index, %columns: tensor<4xindex>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.map ins(%columns : tensor<4xindex>) outs(%init : tensor<4xf32>) (%column: index, %out: f32) {
    %found = tensor.extract %x[%row, %column] : tensor<3x9xf32>
    linalg.yield %found : f32
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @gathers_in_a_row(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<3x9xf32>, %[[ROW:[^:]+]]: index
//   CHECK-DAG:   %[[ZERO:.+]] = arith.constant 0 : index
//   CHECK-DAG:   %[[COLUMNS:.+]] = vector.transfer_read
//       CHECK:   vector.gather %[[X]][%[[ROW]], %[[ZERO]]] [%[[COLUMNS]]]
