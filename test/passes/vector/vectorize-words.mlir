// RUN: tensorc-opt --split-input-file --vectorize --cse --mlir-print-local-scope %s | filecheck %s

// Parts that lie side by side in memory are read as words. Any others are read apart, and joined.

func.func @rows_of_words(%x: tensor<3x4xi16>, %init: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, 2 * j)>, affine_map<(i, j) -> (i, 2 * j + 1)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %x : tensor<3x4xi16>, tensor<3x4xi16>) outs(%init : tensor<3x2xi32>) {
  ^bb0(%even: i16, %odd: i16, %out: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
// CHECK-LABEL: func @rows_of_words(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<3x4xi16>, %[[INIT:[^:]+]]: tensor<3x2xi32>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[X]][%{{[^ ]+}}, %{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true, true]}
//  CHECK-SAME:       : tensor<3x4xi16>, vector<3x4xi16>
//  CHECK-NEXT:   %[[BITCAST:.+]] = vector.bitcast %[[READ]] : vector<3x4xi16> to vector<3x2xi32>
//  CHECK-NEXT:   vector.transfer_write %[[BITCAST]], %[[INIT]][%{{[^ ]+}}, %{{[^ ]+}}] {in_bounds = [true, true]}
//  CHECK-SAME:       : vector<3x2xi32>, tensor<3x2xi32>

// -----
func.func @words_along_the_outer_axis(%x: tensor<3x4xi16>, %init: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(j, i) -> (i, 2 * j)>, affine_map<(j, i) -> (i, 2 * j + 1)>, affine_map<(j, i) -> (j, i)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %x : tensor<3x4xi16>, tensor<3x4xi16>) outs(%init : tensor<2x3xi32>) {
  ^bb0(%even: i16, %odd: i16, %out: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
// CHECK-LABEL: func @words_along_the_outer_axis(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<3x4xi16>, %[[INIT:[^:]+]]: tensor<2x3xi32>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[X]][%{{[^ ]+}}, %{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true, true]}
//  CHECK-SAME:       : tensor<3x4xi16>, vector<3x4xi16>
//  CHECK-NEXT:   %[[BITCAST:.+]] = vector.bitcast %[[READ]] : vector<3x4xi16> to vector<3x2xi32>
//  CHECK-NEXT:   %[[TRANSPOSE:.+]] = vector.transpose %[[BITCAST]], [1, 0] : vector<3x2xi32> to vector<2x3xi32>
//  CHECK-NEXT:   vector.transfer_write %[[TRANSPOSE]], %[[INIT]][%{{[^ ]+}}, %{{[^ ]+}}] {in_bounds = [true, true]}
//  CHECK-SAME:       : vector<2x3xi32>, tensor<2x3xi32>

// -----
// The whole row is widened at once.
func.func @widened_parts(%x: tensor<4xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(j) -> (2 * j)>, affine_map<(j) -> (2 * j + 1)>, affine_map<(j) -> (j)>],
      iterator_types = ["parallel"]}
      ins(%x, %x : tensor<4xi8>, tensor<4xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%even: i8, %odd: i8, %out: i32):
    %low = arith.extsi %even : i8 to i16
    %high = arith.extsi %odd : i8 to i16
    %word = packed.join %low, %high : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @widened_parts(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<4xi8>, %[[INIT:[^:]+]]: tensor<2xi32>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[X]][%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]} : tensor<4xi8>, vector<4xi8>
//  CHECK-NEXT:   %[[EXTSI:.+]] = arith.extsi %[[READ]] : vector<4xi8> to vector<4xi16>
//  CHECK-NEXT:   %[[BITCAST:.+]] = vector.bitcast %[[EXTSI]] : vector<4xi16> to vector<2xi32>
//  CHECK-NEXT:   vector.transfer_write %[[BITCAST]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>

// -----
func.func @prefetched_run(%x: tensor<4xi16>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(j) -> (2 * j)>, affine_map<(j) -> (2 * j + 1)>, affine_map<(j) -> (j)>],
      iterator_types = ["parallel"]}
      ins(%x, %x : tensor<4xi16>, tensor<4xi16>) outs(%init : tensor<2xi32>) attrs = {tensorc.prefetch = {runs = [0]}} {
  ^bb0(%even: i16, %odd: i16, %out: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @prefetched_run(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<4xi16>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[X]][%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true], tensorc.prefetch = "runs"}
//  CHECK-SAME:       : tensor<4xi16>, vector<4xi16>
//  CHECK-NEXT:   vector.bitcast %[[READ]] : vector<4xi16> to vector<2xi32>

// -----
func.func @parts_widened_differently(%x: tensor<4xi8>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(j) -> (2 * j)>, affine_map<(j) -> (2 * j + 1)>, affine_map<(j) -> (j)>],
      iterator_types = ["parallel"]}
      ins(%x, %x : tensor<4xi8>, tensor<4xi8>) outs(%init : tensor<2xi32>) {
  ^bb0(%even: i8, %odd: i8, %out: i32):
    %low = arith.extsi %even : i8 to i16
    %high = arith.extui %odd : i8 to i16
    %word = packed.join %low, %high : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @parts_widened_differently(
//       CHECK:   %[[EXTSI:.+]] = arith.extsi %{{[^ ]+}} : vector<2xi8> to vector<2xi16>
//  CHECK-NEXT:   %[[EXTUI:.+]] = arith.extui %{{[^ ]+}} : vector<2xi8> to vector<2xi16>
//  CHECK-NEXT:   packed.join %[[EXTSI]], %[[EXTUI]] : vector<2xi16>, vector<2xi16> to vector<2xi32>

// -----
func.func @computed_part(%x: tensor<4xi16>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(j) -> (2 * j)>, affine_map<(j) -> (2 * j + 1)>, affine_map<(j) -> (j)>],
      iterator_types = ["parallel"]}
      ins(%x, %x : tensor<4xi16>, tensor<4xi16>) outs(%init : tensor<2xi32>) {
  ^bb0(%even: i16, %odd: i16, %out: i32):
    %low = arith.muli %even, %even : i16
    %carry, %high = arith.mului_extended %odd, %even : i16
    %word = packed.join %low, %high : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @computed_part(
//       CHECK:   packed.join %{{[^ ]+}}, %{{[^ ]+}} : vector<2xi16>, vector<2xi16> to vector<2xi32>

// -----
// The second part is the function's second argument, not the body's.
func.func @part_from_outside(%x: tensor<4xi16>, %high: i16, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(j) -> (2 * j)>, affine_map<(j) -> (2 * j + 1)>, affine_map<(j) -> (j)>],
      iterator_types = ["parallel"]}
      ins(%x, %x : tensor<4xi16>, tensor<4xi16>) outs(%init : tensor<2xi32>) {
  ^bb0(%even: i16, %odd: i16, %out: i32):
    %word = packed.join %even, %high : i16, i16 to i32
    %twice = arith.extsi %odd : i16 to i32
    %sum = arith.addi %word, %twice : i32
    linalg.yield %sum : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @part_from_outside(
//       CHECK:   packed.join %{{[^ ]+}}, %{{[^ ]+}} : vector<2xi16>, vector<2xi16> to vector<2xi32>
//  CHECK-NEXT:   arith.extsi %{{[^ ]+}} : vector<2xi16> to vector<2xi32>

// -----
func.func @parts_of_two_tensors(%x: tensor<4xi16>, %y: tensor<4xi16>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(j) -> (2 * j)>, affine_map<(j) -> (2 * j + 1)>, affine_map<(j) -> (j)>],
      iterator_types = ["parallel"]}
      ins(%x, %y : tensor<4xi16>, tensor<4xi16>) outs(%init : tensor<2xi32>) {
  ^bb0(%even: i16, %odd: i16, %out: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @parts_of_two_tensors(
//       CHECK:   packed.join %{{[^ ]+}}, %{{[^ ]+}} : vector<2xi16>, vector<2xi16> to vector<2xi32>

// -----
func.func @parts_with_a_gap(%x: tensor<6xi16>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(j) -> (2 * j)>, affine_map<(j) -> (2 * j + 3)>, affine_map<(j) -> (j)>],
      iterator_types = ["parallel"]}
      ins(%x, %x : tensor<6xi16>, tensor<6xi16>) outs(%init : tensor<2xi32>) {
  ^bb0(%even: i16, %odd: i16, %out: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @parts_with_a_gap(
//       CHECK:   packed.join %{{[^ ]+}}, %{{[^ ]+}} : vector<2xi16>, vector<2xi16> to vector<2xi32>

// -----
func.func @words_with_a_gap(%x: tensor<5xi16>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(j) -> (3 * j)>, affine_map<(j) -> (3 * j + 1)>, affine_map<(j) -> (j)>],
      iterator_types = ["parallel"]}
      ins(%x, %x : tensor<5xi16>, tensor<5xi16>) outs(%init : tensor<2xi32>) {
  ^bb0(%even: i16, %odd: i16, %out: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @words_with_a_gap(
//       CHECK:   packed.join %{{[^ ]+}}, %{{[^ ]+}} : vector<2xi16>, vector<2xi16> to vector<2xi32>

// -----
func.func @words_on_a_diagonal(%x: tensor<2x4xi16>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(j) -> (j, 2 * j)>, affine_map<(j) -> (j, 2 * j + 1)>, affine_map<(j) -> (j)>],
      iterator_types = ["parallel"]}
      ins(%x, %x : tensor<2x4xi16>, tensor<2x4xi16>) outs(%init : tensor<2xi32>) {
  ^bb0(%even: i16, %odd: i16, %out: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @words_on_a_diagonal(
//       CHECK:   packed.join %{{[^ ]+}}, %{{[^ ]+}} : vector<2xi16>, vector<2xi16> to vector<2xi32>

// -----
func.func @words_on_a_diagonal_of_one_matrix(%x: tensor<2x2x4xi16>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(j) -> (1, j, 2 * j)>, affine_map<(j) -> (1, j, 2 * j + 1)>, affine_map<(j) -> (j)>],
      iterator_types = ["parallel"]}
      ins(%x, %x : tensor<2x2x4xi16>, tensor<2x2x4xi16>) outs(%init : tensor<2xi32>) {
  ^bb0(%even: i16, %odd: i16, %out: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @words_on_a_diagonal_of_one_matrix(
//       CHECK:   packed.join %{{[^ ]+}}, %{{[^ ]+}} : vector<2xi16>, vector<2xi16> to vector<2xi32>

// -----
// The row grows unevenly along the lanes.
func.func @words_in_repeated_rows(%x: tensor<2x4xi16>, %init: tensor<3x2xi32>) -> tensor<3x2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i floordiv 2, 2 * j)>, affine_map<(i, j) -> (i floordiv 2, 2 * j + 1)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %x : tensor<2x4xi16>, tensor<2x4xi16>) outs(%init : tensor<3x2xi32>) {
  ^bb0(%even: i16, %odd: i16, %out: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}
// CHECK-LABEL: func @words_in_repeated_rows(
//       CHECK:   packed.join %{{[^ ]+}}, %{{[^ ]+}} : vector<3x2xi16>, vector<3x2xi16> to vector<3x2xi32>

// -----
func.func @one_word_for_each_row(%x: tensor<3x2xi16>, %init: tensor<1x3x4xi32>) -> tensor<1x3x4xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, 2 * k)>, affine_map<(i, j, k) -> (i, 2 * k + 1)>, affine_map<(i, j, k) -> (k, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x, %x : tensor<3x2xi16>, tensor<3x2xi16>) outs(%init : tensor<1x3x4xi32>) {
  ^bb0(%even: i16, %odd: i16, %out: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<1x3x4xi32>
  return %r : tensor<1x3x4xi32>
}
// CHECK-LABEL: func @one_word_for_each_row(
//       CHECK:   %[[READ:.+]] = vector.transfer_read {{.+}} {in_bounds = [true, true]} : tensor<3x2xi16>, vector<3x2xi16>
//  CHECK-NEXT:   %[[WORDS:.+]] = vector.bitcast %[[READ]] : vector<3x2xi16> to vector<3x1xi32>
//  CHECK-NEXT:   %[[ROWS:.+]] = vector.broadcast %[[WORDS]] : vector<3x1xi32> to vector<3x4xi32>
//  CHECK-NEXT:   vector.transfer_write %[[ROWS]]

// -----
func.func @one_word_for_all_lanes(%x: tensor<2xi16>, %init: tensor<1x4xi32>) -> tensor<1x4xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(j, k) -> (2 * k)>, affine_map<(j, k) -> (2 * k + 1)>, affine_map<(j, k) -> (k, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %x : tensor<2xi16>, tensor<2xi16>) outs(%init : tensor<1x4xi32>) {
  ^bb0(%even: i16, %odd: i16, %out: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<1x4xi32>
  return %r : tensor<1x4xi32>
}
// CHECK-LABEL: func @one_word_for_all_lanes(
//       CHECK:   %[[READ:.+]] = vector.transfer_read {{.+}} : tensor<2xi16>, vector<2xi16>
//  CHECK-NEXT:   %[[WORD:.+]] = vector.bitcast %[[READ]] : vector<2xi16> to vector<1xi32>
//  CHECK-NEXT:   vector.broadcast %[[WORD]] : vector<1xi32> to vector<4xi32>

// -----
// The lanes go down the rows.
func.func @one_word_for_each_lane(%x: tensor<4x2xi16>, %init: tensor<1x4xi32>) -> tensor<1x4xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(j, k) -> (j, 2 * k)>, affine_map<(j, k) -> (j, 2 * k + 1)>, affine_map<(j, k) -> (k, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %x : tensor<4x2xi16>, tensor<4x2xi16>) outs(%init : tensor<1x4xi32>) {
  ^bb0(%even: i16, %odd: i16, %out: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<1x4xi32>
  return %r : tensor<1x4xi32>
}
// CHECK-LABEL: func @one_word_for_each_lane(
//       CHECK:   packed.join %{{[^ ]+}}, %{{[^ ]+}} : vector<4xi16>, vector<4xi16> to vector<4xi32>

// -----
func.func @one_word_and_no_lanes(%x: tensor<2xi16>, %init: tensor<1xi32>) -> tensor<1xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(k) -> (2 * k)>, affine_map<(k) -> (2 * k + 1)>, affine_map<(k) -> (k)>],
      iterator_types = ["parallel"]}
      ins(%x, %x : tensor<2xi16>, tensor<2xi16>) outs(%init : tensor<1xi32>) {
  ^bb0(%even: i16, %odd: i16, %out: i32):
    %word = packed.join %even, %odd : i16, i16 to i32
    linalg.yield %word : i32
  } -> tensor<1xi32>
  return %r : tensor<1xi32>
}
// CHECK-LABEL: func @one_word_and_no_lanes(
//       CHECK:   packed.join %{{[^ ]+}}, %{{[^ ]+}} : i16, i16 to i32
