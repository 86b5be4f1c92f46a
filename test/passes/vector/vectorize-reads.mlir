// RUN: tensorc-opt --split-input-file --vectorize --cse --mlir-print-local-scope %s | filecheck %s

// Which instruction reads an input, and what it is told to prefetch.

// The row is the same in every lane.
func.func @backwards_in_one_row(%x: tensor<2x4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (1, 3 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2x4xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @backwards_in_one_row(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x4xf32>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[X]][%{{[^ ]+}}, %{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]}
//  CHECK-SAME:       : tensor<2x4xf32>, vector<4xf32>
//  CHECK-NEXT:   vector.shuffle %[[READ]], %[[READ]] [3, 2, 1, 0] : vector<4xf32>, vector<4xf32>

// -----
// With two axes of lanes, a row that falls is gathered. Lanes that are off would be 0.
func.func @falling_along_one_axis(%x: tensor<3xf32>, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (2 - j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3xf32>) outs(%init : tensor<2x3xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @falling_along_one_axis(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<3xf32>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<true> : vector<2x3xi1>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<0.000000e+00> : vector<2x3xf32>
//       CHECK:   %[[CST_3:.+]] = arith.constant dense<2> : vector<2x3xindex>
//  CHECK-NEXT:   %[[CST_4:.+]] = arith.constant dense<{{\[}}[0, -1, -2], [0, -1, -2]]> : vector<2x3xindex>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[CST_4]], %[[CST_3]] : vector<2x3xindex>
//  CHECK-NEXT:   vector.gather %[[X]][%{{[^ ]+}}] [%[[ADDI]]], %[[CST]], %[[CST_2]]
//  CHECK-SAME:       : tensor<3xf32>, vector<2x3xindex>, vector<2x3xi1>, vector<2x3xf32> into vector<2x3xf32>

// -----
// The row of the matrix is the same in every lane.
func.func @adjoining_rows_of_a_matrix(%x: tensor<2x6xf32>, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (1, i * 3 + j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x6xf32>) outs(%init : tensor<2x3xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @adjoining_rows_of_a_matrix(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x6xf32>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[X]][%{{[^ ]+}}, %{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]}
//  CHECK-SAME:       : tensor<2x6xf32>, vector<6xf32>
//  CHECK-NEXT:   vector.shape_cast %[[READ]] : vector<6xf32> to vector<2x3xf32>

// -----
// The outer axis moves the other index too, so the rows do not follow each other.
func.func @adjoining_rows_that_change_row(%x: tensor<2x6xf32>, %init: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, i * 3 + j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x6xf32>) outs(%init : tensor<2x3xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}
// CHECK-LABEL: func @adjoining_rows_that_change_row(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x6xf32>
//       CHECK:   vector.gather %[[X]][%{{[^ ]+}}, %{{[^ ]+}}] [%{{[^ ]+}}], %{{[^ ]+}}, %{{[^ ]+}}
//  CHECK-SAME:       : tensor<2x6xf32>, vector<2x3xindex>, vector<2x3xi1>, vector<2x3xf32> into vector<2x3xf32>

// -----
// Only the last two axes of the lanes become one.
func.func @adjoining_rows_in_a_batch(%x: tensor<4x6xf32>, %init: tensor<4x2x3xf32>) -> tensor<4x2x3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(b, i, j) -> (b, i * 3 + j)>, affine_map<(b, i, j) -> (b, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : tensor<4x6xf32>) outs(%init : tensor<4x2x3xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<4x2x3xf32>
  return %r : tensor<4x2x3xf32>
}
// CHECK-LABEL: func @adjoining_rows_in_a_batch(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<4x6xf32>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[X]][%{{[^ ]+}}, %{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true, true]}
//  CHECK-SAME:       : tensor<4x6xf32>, vector<4x6xf32>
//  CHECK-NEXT:   vector.shape_cast %[[READ]] : vector<4x6xf32> to vector<4x2x3xf32>

// -----
func.func @adjoining_rows_of_a_masked_batch(%x: tensor<2x6xf32>, %any: index) -> tensor<?x2x3xf32> {
  %some = affine.max affine_map<(n) -> (n, 1)>(%any)
  %n = affine.min affine_map<(n) -> (n, 2)>(%some)
  %part = tensor.extract_slice %x[0, 0] [%n, 6] [1, 1] : tensor<2x6xf32> to tensor<?x6xf32>
  %init = tensor.empty(%n) : tensor<?x2x3xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(b, i, j) -> (b, i * 3 + j)>, affine_map<(b, i, j) -> (b, i, j)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%part : tensor<?x6xf32>) outs(%init : tensor<?x2x3xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<?x2x3xf32>
  return %r : tensor<?x2x3xf32>
}
// CHECK-LABEL: func @adjoining_rows_of_a_masked_batch(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<2x6xf32>, %[[ANY:[^:]+]]: index
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max affine_map<(d0) -> (d0, 1)>(%[[ANY]])
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<(d0) -> (d0, 2)>(%[[MAX]])
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][0, 0] [%[[MIN]], 6] [1, 1] : tensor<2x6xf32> to tensor<?x6xf32>
//  CHECK-NEXT:   tensor.empty(%[[MIN]]) : tensor<?x2x3xf32>
//       CHECK:   %[[MASK:.+]] = vector.create_mask %[[MIN]], %{{[^ ]+}} : vector<2x6xi1>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[EXTRACTED_SLICE]][%{{[^ ]+}}, %{{[^ ]+}}], %{{[^ ]+}},
//  CHECK-SAME:       %[[MASK]] {in_bounds = [true, true]} : tensor<?x6xf32>, vector<2x6xf32>
//  CHECK-NEXT:   vector.shape_cast %[[READ]] : vector<2x6xf32> to vector<2x2x3xf32>
//       CHECK:   vector.create_mask %[[MIN]], %{{[^ ]+}}, %{{[^ ]+}} : vector<2x2x3xi1>

// -----
// One mask can only turn off whole rows as long as they are rows.
func.func @masked_rows_do_not_adjoin(%x: tensor<6xf32>, %any: index) -> tensor<?x3xf32> {
  %some = affine.max affine_map<(n) -> (n, 1)>(%any)
  %n = affine.min affine_map<(n) -> (n, 2)>(%some)
  %init = tensor.empty(%n) : tensor<?x3xf32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i * 3 + j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<6xf32>) outs(%init : tensor<?x3xf32>) {
  ^bb0(%v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}
// CHECK-LABEL: func @masked_rows_do_not_adjoin(
//  CHECK-SAME:     %[[X:[^:]+]]: tensor<6xf32>, %[[ANY:[^:]+]]: index
//  CHECK-NEXT:   %[[MAX:.+]] = affine.max affine_map<(d0) -> (d0, 1)>(%[[ANY]])
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<(d0) -> (d0, 2)>(%[[MAX]])
//  CHECK-NEXT:   tensor.empty(%[[MIN]]) : tensor<?x3xf32>
//       CHECK:   %[[MASK:.+]] = vector.create_mask %[[MIN]], %{{[^ ]+}} : vector<2x3xi1>
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0.000000e+00> : vector<2x3xf32>
//       CHECK:   %[[CST_2:.+]] = arith.constant dense<{{\[}}[0, 1, 2], [3, 4, 5]]> : vector<2x3xindex>
//  CHECK-NEXT:   vector.gather %[[X]][%{{[^ ]+}}] [%[[CST_2]]], %[[MASK]], %[[CST]]
//  CHECK-SAME:       : tensor<6xf32>, vector<2x3xindex>, vector<2x3xi1>, vector<2x3xf32> into vector<2x3xf32>

// -----
// Each lane has a row of its own, so neither reversing nor joining rows applies.
func.func @backwards_in_loaded_rows(%rows: tensor<2xi1>, %init: tensor<2xf32>, %x: tensor<2x2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%rows : tensor<2xi1>) outs(%init : tensor<2xf32>) {
  ^bb0(%bit: i1, %out: f32):
    %i = linalg.index 0 : index
    %row = arith.index_castui %bit : i1 to index
    %back = affine.apply affine_map<(i) -> (1 - i)>(%i)
    %v = tensor.extract %x[%row, %back] : tensor<2x2xf32>
    linalg.yield %v : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @backwards_in_loaded_rows(
//  CHECK-SAME:     %{{[^:]+}}: tensor<2xi1>, %{{[^:]+}}: tensor<2xf32>, %[[X:[^:]+]]: tensor<2x2xf32>
//       CHECK:   vector.gather %[[X]][%{{[^ ]+}}, %{{[^ ]+}}] [%{{[^ ]+}}], %{{[^ ]+}}, %{{[^ ]+}}
//  CHECK-SAME:       : tensor<2x2xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>

// -----
func.func @adjoining_in_loaded_rows(%rows: tensor<2x2xi1>, %init: tensor<2x2xf32>, %x: tensor<2x4xf32>) -> tensor<2x2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%rows : tensor<2x2xi1>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%bit: i1, %out: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %row = arith.index_castui %bit : i1 to index
    %at = affine.apply affine_map<(i, j) -> (i * 2 + j)>(%i, %j)
    %v = tensor.extract %x[%row, %at] : tensor<2x4xf32>
    linalg.yield %v : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @adjoining_in_loaded_rows(
//  CHECK-SAME:     %{{[^:]+}}: tensor<2x2xi1>, %{{[^:]+}}: tensor<2x2xf32>, %[[X:[^:]+]]: tensor<2x4xf32>
//       CHECK:   vector.gather %[[X]][%{{[^ ]+}}, %{{[^ ]+}}] [%{{[^ ]+}}], %{{[^ ]+}}, %{{[^ ]+}}
//  CHECK-SAME:       : tensor<2x4xf32>, vector<2x2xindex>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>

// -----
// The last input is not named, so it has no mark.
func.func @each_kind_of_prefetch(%a: tensor<2xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>, %d: tensor<2xf32>, %e: tensor<2xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %b, %c, %d, %e : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) outs(%init : tensor<2xf32>) attrs = {tensorc.prefetch = {panels = [0], rows = [1], bands = [2], runs = [3], tiles = [4]}} {
  ^bb0(%p: f32, %q: f32, %s: f32, %t: f32, %u: f32, %out: f32):
    %pq = arith.addf %p, %q : f32
    %st = arith.addf %s, %t : f32
    %four = arith.addf %pq, %st : f32
    %all = arith.addf %four, %u : f32
    linalg.yield %all : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @each_kind_of_prefetch(
//  CHECK-SAME:     %[[A:[^:]+]]: tensor<2xf32>, %[[B:[^:]+]]: tensor<2xf32>, %[[C:[^:]+]]: tensor<2xf32>,
//  CHECK-SAME:       %[[D:[^:]+]]: tensor<2xf32>, %[[E:[^:]+]]: tensor<2xf32>
//       CHECK:   %[[READ:.+]] = vector.transfer_read
//  CHECK-SAME:       %[[A]][%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true], tensorc.prefetch = "panels"} : tensor<2xf32>, vector<2xf32>
//  CHECK-NEXT:   %[[READ_2:.+]] = vector.transfer_read
//  CHECK-SAME:       %[[B]][%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true], tensorc.prefetch = "rows"} : tensor<2xf32>, vector<2xf32>
//  CHECK-NEXT:   %[[READ_3:.+]] = vector.transfer_read
//  CHECK-SAME:       %[[C]][%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true], tensorc.prefetch = "bands"} : tensor<2xf32>, vector<2xf32>
//  CHECK-NEXT:   %[[READ_4:.+]] = vector.transfer_read
//  CHECK-SAME:       %[[D]][%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true], tensorc.prefetch = "runs"} : tensor<2xf32>, vector<2xf32>
//  CHECK-NEXT:   %[[READ_5:.+]] = vector.transfer_read %[[E]][%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true], tensorc.prefetch = "tiles"}
//  CHECK-SAME:       : tensor<2xf32>, vector<2xf32>
//  CHECK-NEXT:   %[[ADDF:.+]] = arith.addf %[[READ]], %[[READ_2]] : vector<2xf32>
//  CHECK-NEXT:   %[[ADDF_2:.+]] = arith.addf %[[READ_3]], %[[READ_4]] : vector<2xf32>
//  CHECK-NEXT:   %[[ADDF_3:.+]] = arith.addf %[[ADDF]], %[[ADDF_2]] : vector<2xf32>
//  CHECK-NEXT:   arith.addf %[[ADDF_3]], %[[READ_5]] : vector<2xf32>

// -----
// The first input is not read, and the second is one element.
func.func @prefetch_of_what_is_no_transfer(%a: tensor<2xf32>, %b: tensor<f32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %b : tensor<2xf32>, tensor<f32>) outs(%init : tensor<2xf32>) attrs = {tensorc.prefetch = {rows = [0, 1]}} {
  ^bb0(%unused: f32, %v: f32, %out: f32):
    linalg.yield %v : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @prefetch_of_what_is_no_transfer(
//  CHECK-SAME:     %{{[^:]+}}: tensor<2xf32>, %[[B:[^:]+]]: tensor<f32>, %[[INIT:[^:]+]]: tensor<2xf32>
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[B]][] : tensor<f32>
//       CHECK:   %[[BROADCAST:.+]] = vector.broadcast %[[EXTRACTED]] : f32 to vector<2xf32>
//  CHECK-NEXT:   vector.transfer_write %[[BROADCAST]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xf32>, tensor<2xf32>

// -----
// The total is the addend wherever it stands.
func.func @product_before_the_total(%a: tensor<2x1xf32>, %b: tensor<1xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<2x1xf32>, tensor<1xf32>) outs(%init : tensor<2xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %product, %sum : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @product_before_the_total(
//  CHECK-SAME:     %[[A:[^:]+]]: tensor<2x1xf32>, %[[B:[^:]+]]: tensor<1xf32>, %[[INIT:[^:]+]]: tensor<2xf32>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[INIT]][%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]}
//  CHECK-SAME:       : tensor<2xf32>, vector<2xf32>
//  CHECK-NEXT:   %[[READ_2:.+]] = vector.transfer_read
//  CHECK-SAME:       %[[A]][%{{[^ ]+}}, %{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>}
//  CHECK-SAME:       : tensor<2x1xf32>, vector<2xf32>
//  CHECK-NEXT:   %[[EXTRACTED:.+]] = tensor.extract %[[B]][%{{[^ ]+}}] : tensor<1xf32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[EXTRACTED]] : f32 to vector<2xf32>
//  CHECK-NEXT:   %[[FMA:.+]] = vector.fma %[[READ_2]], %[[BROADCAST]], %[[READ]] : vector<2xf32>
//  CHECK-NEXT:   vector.transfer_write %[[FMA]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xf32>, tensor<2xf32>

// -----
// The dot product comes first in the sum.
func.func @integer_sum_of_a_dot(%a: tensor<2x1xi32>, %init: tensor<2xi32>, %w: i32) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x1xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%word: i32, %sum: i32):
    %dot = packed.dot si16 %word, si16 %w : i32, i32 to i32
    %next = arith.addi %dot, %sum : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @integer_sum_of_a_dot(
//  CHECK-SAME:     %[[A:[^:]+]]: tensor<2x1xi32>, %[[INIT:[^:]+]]: tensor<2xi32>, %[[W:[^:]+]]: i32
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[INIT]][%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]}
//  CHECK-SAME:       : tensor<2xi32>, vector<2xi32>
//  CHECK-NEXT:   %[[READ_2:.+]] = vector.transfer_read
//  CHECK-SAME:       %[[A]][%{{[^ ]+}}, %{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true], permutation_map = affine_map<(d0, d1) -> (d0)>}
//  CHECK-SAME:       : tensor<2x1xi32>, vector<2xi32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[W]] : i32 to vector<2xi32>
//  CHECK-NEXT:   %[[DOT_ADD:.+]] = packed.dot_add si16 %[[READ_2]], si16 %[[BROADCAST]], %[[READ]]
//  CHECK-SAME:       : vector<2xi32>, vector<2xi32>, vector<2xi32>
//  CHECK-NEXT:   vector.transfer_write %[[DOT_ADD]], %[[INIT]][%{{[^ ]+}}] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>

// -----
// Only the sum that holds the total takes in a dot product.
func.func @dot_in_another_sum(%a: tensor<2x1xi32>, %init: tensor<2xi32>, %w: i32) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x1xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%word: i32, %sum: i32):
    %dot = packed.dot si16 %word, si16 %w : i32, i32 to i32
    %biased = arith.addi %dot, %word : i32
    %next = arith.addi %sum, %biased : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @dot_in_another_sum(
//       CHECK:   %[[DOT:.+]] = packed.dot si16 %{{[^ ]+}}, si16 %{{[^ ]+}} : vector<2xi32>, vector<2xi32> to vector<2xi32>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[DOT]], %{{[^ ]+}} : vector<2xi32>
//  CHECK-NEXT:   arith.addi %{{[^ ]+}}, %[[ADDI]] : vector<2xi32>

// -----
func.func @maximum_of_dots(%a: tensor<2x1xi32>, %init: tensor<2xi32>, %w: i32) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x1xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%word: i32, %most: i32):
    %dot = packed.dot si16 %word, si16 %w : i32, i32 to i32
    %next = arith.maxsi %most, %dot : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @maximum_of_dots(
//       CHECK:   %[[DOT:.+]] = packed.dot si16 %{{[^ ]+}}, si16 %{{[^ ]+}} : vector<2xi32>, vector<2xi32> to vector<2xi32>
//  CHECK-NEXT:   arith.maxsi %{{[^ ]+}}, %[[DOT]] : vector<2xi32>

// -----
// It has been computed already.
func.func @dot_from_outside(%a: tensor<2x1xi32>, %init: tensor<2xi32>, %w: i32) -> tensor<2xi32> {
  %dot = packed.dot si16 %w, si16 %w : i32, i32 to i32
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<2x1xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%word: i32, %sum: i32):
    %next = arith.addi %sum, %dot : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @dot_from_outside(
//  CHECK-SAME:     %{{[^:]+}}: tensor<2x1xi32>, %{{[^:]+}}: tensor<2xi32>, %[[W:[^:]+]]: i32
//  CHECK-NEXT:   %[[DOT:.+]] = packed.dot si16 %[[W]], si16 %[[W]] : i32, i32 to i32
//       CHECK:   %[[BROADCAST:.+]] = vector.broadcast %[[DOT]] : i32 to vector<2xi32>
//  CHECK-NEXT:   arith.addi %{{[^ ]+}}, %[[BROADCAST]] : vector<2xi32>

// -----
// A chain of dot products reads each input just before its first use.
func.func @chain_reads_as_it_goes(%a: tensor<2xi32>, %b: tensor<2xi32>, %init: tensor<2xi32>, %w: i32) -> tensor<2xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a, %b : tensor<2xi32>, tensor<2xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%first: i32, %second: i32, %out: i32):
    %once = packed.dot_add si16 %first, si16 %w, %w : i32, i32, i32
    %twice = packed.dot_add si16 %second, si16 %first, %once : i32, i32, i32
    linalg.yield %twice : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @chain_reads_as_it_goes(
//  CHECK-SAME:     %[[A:[^:]+]]: tensor<2xi32>, %[[B:[^:]+]]: tensor<2xi32>
//       CHECK:   %[[READ:.+]] = vector.transfer_read %[[A]][%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]} : tensor<2xi32>, vector<2xi32>
//       CHECK:   %[[DOT_ADD:.+]] = packed.dot_add si16 %[[READ]], si16 %{{[^ ]+}}, %{{[^ ]+}}
//  CHECK-SAME:       : vector<2xi32>, vector<2xi32>, vector<2xi32>
//  CHECK-NEXT:   %[[READ_2:.+]] = vector.transfer_read %[[B]][%{{[^ ]+}}], %{{[^ ]+}} {in_bounds = [true]}
//  CHECK-SAME:       : tensor<2xi32>, vector<2xi32>
//  CHECK-NEXT:   packed.dot_add si16 %[[READ_2]], si16 %[[READ]], %[[DOT_ADD]] : vector<2xi32>, vector<2xi32>, vector<2xi32>
