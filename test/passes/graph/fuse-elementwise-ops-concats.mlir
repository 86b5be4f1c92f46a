// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --fuse-elementwise-ops=policy=cost %s | filecheck %s

// One op gives both halves. What doesn't change along the joined axis is read once.
func.func @rotates_halves(%x: tensor<2x4xf32>, %y: tensor<4xf32>, %z: tensor<2xf32>) -> (tensor<2x4xf32>) {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %small = tensor.empty() : tensor<2x2xf32>
  %neg = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%high : tensor<2x2xf32>) outs(%small : tensor<2x2xf32>) {
  ^bb0(%p: f32, %out: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %half = tensor.insert_slice %neg into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%cat, %y, %z : tensor<2x4xf32>, tensor<4xf32>, tensor<2xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %q: f32, %r: f32, %out: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %m, %r : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  return %all : tensor<2x4xf32>
}
// CHECK-LABEL: func @rotates_halves(
//  CHECK-SAME:   %[[X:.+]]: tensor<2x4xf32>, %[[Y:.+]]: tensor<4xf32>, %[[Z:.+]]: tensor<2xf32>
//   CHECK-DAG:   %[[LOW:.+]] = tensor.extract_slice %[[X]][0, 0]
//   CHECK-DAG:   %[[HIGH:.+]] = tensor.extract_slice %[[X]][0, 2]
//   CHECK-DAG:   %[[Y0:.+]] = tensor.extract_slice %[[Y]][0] [2] [1]
//   CHECK-DAG:   %[[Y1:.+]] = tensor.extract_slice %[[Y]][2] [2] [1]
//       CHECK:   %[[PARTS:.+]]:2 = linalg.generic {{.+}} ins(%[[HIGH]], %[[Y0]], %[[Z]], %[[LOW]], %[[Y1]] :
//  CHECK-NEXT:   ^bb0(%[[H:.+]]: f32, %[[A:.+]]: f32, %[[C:.+]]: f32, %[[L:.+]]: f32, %[[B:.+]]: f32, %{{.+}}: f32, %{{.+}}: f32)
//  CHECK-NEXT:   %[[NEG:.+]] = arith.negf %[[H]]
//  CHECK-NEXT:   arith.mulf %[[NEG]], %[[A]]
//  CHECK-NEXT:   %[[FIRST:.+]] = arith.addf %{{.+}}, %[[C]]
//  CHECK-NEXT:   arith.mulf %[[L]], %[[B]]
//  CHECK-NEXT:   %[[SECOND:.+]] = arith.addf %{{.+}}, %[[C]]
//  CHECK-NEXT:   linalg.yield %[[FIRST]], %[[SECOND]]
//       CHECK:   %[[HALF:.+]] = tensor.insert_slice %[[PARTS]]#0 into %{{.+}}[0, 0] [2, 2] [1, 1]
//  CHECK-NEXT:   %[[ALL:.+]] = tensor.insert_slice %[[PARTS]]#1 into %[[HALF]][0, 2] [2, 2] [1, 1]
//  CHECK-NEXT:   return %[[ALL]]

// -----
// The halves go straight to where the result was inserted.
func.func @writes_through(%x: tensor<2x4xf32>, %y: tensor<4xf32>, %z: tensor<2xf32>, %cache: tensor<3x2x9xf32>) -> (tensor<3x2x9xf32>) {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %half = tensor.insert_slice %high into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%cat, %y, %z : tensor<2x4xf32>, tensor<4xf32>, tensor<2xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %q: f32, %r: f32, %out: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %m, %r : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  %stored = tensor.insert_slice %all into %cache[1, 0, 1] [1, 2, 4] [1, 1, 2] : tensor<2x4xf32> into tensor<3x2x9xf32>
  return %stored : tensor<3x2x9xf32>
}
// CHECK-LABEL: func @writes_through(
//  CHECK-SAME:   %[[CACHE:[a-z0-9]+]]: tensor<3x2x9xf32>
//       CHECK:   %[[PARTS:.+]]:2 = linalg.generic
//       CHECK:   %[[HALF:.+]] = tensor.insert_slice %[[PARTS]]#0 into %[[CACHE]][1, 0, 1] [1, 2, 2] [1, 1, 2]
//  CHECK-NEXT:   %[[ALL:.+]] = tensor.insert_slice %[[PARTS]]#1 into %[[HALF]][1, 0, 5] [1, 2, 2] [1, 1, 2]
//  CHECK-NEXT:   return %[[ALL]]

// -----
// This part's producer stores it into the concatenation.
func.func @keeps_a_computed_part(%x: tensor<2x4xf32>, %y: tensor<4xf32>, %z: tensor<2xf32>, %other: tensor<2x2xf32>) -> (tensor<2x4xf32>) {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %small = tensor.empty() : tensor<2x2xf32>
  %neg = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%other : tensor<2x2xf32>) outs(%small : tensor<2x2xf32>) {
  ^bb0(%p: f32, %out: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %half = tensor.insert_slice %neg into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  // expected-decline {{reads no concatenation of equal slices}}
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%cat, %y, %z : tensor<2x4xf32>, tensor<4xf32>, tensor<2xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %q: f32, %r: f32, %out: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %m, %r : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  return %all : tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_a_computed_part(
//       CHECK:   tensor.insert_slice
//       CHECK:   %[[CAT:.+]] = tensor.insert_slice
//       CHECK:   linalg.generic {{.+}} ins(%[[CAT]],

// -----
// The concatenation is needed anyway.
func.func @keeps_a_shared_concatenation(%x: tensor<2x4xf32>, %y: tensor<4xf32>, %z: tensor<2xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %half = tensor.insert_slice %high into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  // expected-decline {{reads no concatenation of equal slices}}
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%cat, %y, %z : tensor<2x4xf32>, tensor<4xf32>, tensor<2xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %q: f32, %r: f32, %out: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %m, %r : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  return %all, %cat : tensor<2x4xf32>, tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_a_shared_concatenation(
//       CHECK:   tensor.insert_slice
//       CHECK:   %[[CAT:.+]] = tensor.insert_slice
//       CHECK:   linalg.generic {{.+}} ins(%[[CAT]],

// -----
// The parts overlap.
func.func @keeps_overlapping_parts(%x: tensor<2x4xf32>, %y: tensor<4xf32>, %z: tensor<2xf32>) -> (tensor<2x4xf32>) {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %half = tensor.insert_slice %high into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 1] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  // expected-decline {{reads no concatenation of equal slices}}
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%cat, %y, %z : tensor<2x4xf32>, tensor<4xf32>, tensor<2xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %q: f32, %r: f32, %out: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %m, %r : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  return %all : tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_overlapping_parts(
//       CHECK:   tensor.insert_slice
//       CHECK:   %[[CAT:.+]] = tensor.insert_slice
//       CHECK:   linalg.generic {{.+}} ins(%[[CAT]],

// -----
// An index would mean another place.
func.func @keeps_indices(%x: tensor<2x4xf32>, %y: tensor<4xf32>, %z: tensor<2xf32>) -> (tensor<2x4xf32>) {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %half = tensor.insert_slice %high into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  // expected-decline {{uses its indices}}
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%cat, %y, %z : tensor<2x4xf32>, tensor<4xf32>, tensor<2xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %q: f32, %r: f32, %out: f32):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i32
    %m = arith.sitofp %n : i32 to f32
    %s = arith.addf %m, %p : f32
    %t = arith.addf %s, %q : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  return %all : tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_indices(
//       CHECK:   tensor.insert_slice
//       CHECK:   %[[CAT:.+]] = tensor.insert_slice
//       CHECK:   linalg.generic {{.+}} ins(%[[CAT]],

// -----
// A schedule is for the op as it is.
func.func @keeps_attributes(%x: tensor<2x4xf32>, %y: tensor<4xf32>, %z: tensor<2xf32>) -> (tensor<2x4xf32>) {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %half = tensor.insert_slice %high into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  // expected-decline {{uses its indices}}
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"], tag}
      ins(%cat, %y, %z : tensor<2x4xf32>, tensor<4xf32>, tensor<2xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %q: f32, %r: f32, %out: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %m, %r : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  return %all : tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_attributes(
//       CHECK:   tensor.insert_slice
//       CHECK:   %[[CAT:.+]] = tensor.insert_slice
//       CHECK:   linalg.generic {{.+}} ins(%[[CAT]],

// -----
// The elements would fail in another order.
func.func @keeps_assertions(%x: tensor<2x4xf32>, %y: tensor<4xf32>, %z: tensor<2xf32>) -> (tensor<2x4xf32>) {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %half = tensor.insert_slice %high into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  // expected-decline {{uses its indices}}
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%cat, %y, %z : tensor<2x4xf32>, tensor<4xf32>, tensor<2xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %q: f32, %r: f32, %out: f32):
    %ok = arith.cmpf ord, %p, %q : f32
    cf.assert %ok, "numbers"
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  return %all : tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_assertions(
//       CHECK:   tensor.insert_slice
//       CHECK:   %[[CAT:.+]] = tensor.insert_slice
//       CHECK:   linalg.generic {{.+}} ins(%[[CAT]],

// -----
// One input of this part's producer is no slice.
func.func @keeps_a_partly_computed_part(%x: tensor<2x4xf32>, %y: tensor<4xf32>, %z: tensor<2xf32>, %other: tensor<2x2xf32>) -> (tensor<2x4xf32>) {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %sum = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%high, %other : tensor<2x2xf32>, tensor<2x2xf32>) outs(%other : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %t = arith.addf %p, %q : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %half = tensor.insert_slice %sum into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  // expected-decline {{reads no concatenation of equal slices}}
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%cat, %y, %z : tensor<2x4xf32>, tensor<4xf32>, tensor<2xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %q: f32, %r: f32, %out: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %m, %r : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  return %all : tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_a_partly_computed_part(
//       CHECK:   tensor.insert_slice
//       CHECK:   %[[CAT:.+]] = tensor.insert_slice
//       CHECK:   linalg.generic {{.+}} ins(%[[CAT]],

// -----
// A part of this input would not be a slice of that length.
func.func @keeps_a_stride(%x: tensor<2x4xf32>, %y: tensor<4xf32>, %z: tensor<2xf32>, %long: tensor<8xf32>) -> (tensor<2x4xf32>) {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %half = tensor.insert_slice %high into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  // expected-decline {{uses its indices}}
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j * 2)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%cat, %long : tensor<2x4xf32>, tensor<8xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %q: f32, %out: f32):
    %t = arith.addf %p, %q : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  return %all : tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_a_stride(
//       CHECK:   tensor.insert_slice
//       CHECK:   %[[CAT:.+]] = tensor.insert_slice
//       CHECK:   linalg.generic {{.+}} ins(%[[CAT]],

// -----
// The body is repeated up to four times.
func.func @takes_four_parts(%x: tensor<2x4xf32>) -> (tensor<2x8xf32>) {
  %c0 = tensor.empty() : tensor<2x8xf32>
  %part = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %c1 = tensor.insert_slice %part into %c0[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x8xf32>
  %c2 = tensor.insert_slice %part into %c1[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x8xf32>
  %c3 = tensor.insert_slice %part into %c2[0, 4] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x8xf32>
  %c4 = tensor.insert_slice %part into %c3[0, 6] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x8xf32>
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%c4 : tensor<2x8xf32>) outs(%c0 : tensor<2x8xf32>) {
  ^bb0(%p: f32, %out: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<2x8xf32>
  return %all : tensor<2x8xf32>
}
// CHECK-LABEL: func @takes_four_parts(
//  CHECK-NEXT:   %[[PART:.+]] = tensor.extract_slice
//  CHECK-NEXT:   tensor.empty
//  CHECK-NEXT:   %{{.+}}:4 = linalg.generic {{.+}} ins(%[[PART]] :

// -----
// Five parts are too many.
func.func @keeps_five_parts(%x: tensor<2x4xf32>) -> (tensor<2x10xf32>) {
  %c0 = tensor.empty() : tensor<2x10xf32>
  %part = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %c1 = tensor.insert_slice %part into %c0[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x10xf32>
  %c2 = tensor.insert_slice %part into %c1[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x10xf32>
  %c3 = tensor.insert_slice %part into %c2[0, 4] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x10xf32>
  %c4 = tensor.insert_slice %part into %c3[0, 6] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x10xf32>
  %c5 = tensor.insert_slice %part into %c4[0, 8] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x10xf32>
  // expected-decline {{reads no concatenation of equal slices}}
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%c5 : tensor<2x10xf32>) outs(%c0 : tensor<2x10xf32>) {
  ^bb0(%p: f32, %out: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<2x10xf32>
  return %all : tensor<2x10xf32>
}
// CHECK-LABEL: func @keeps_five_parts(
//       CHECK:   tensor.insert_slice
//       CHECK:   linalg.generic {{.+}} ins(%inserted_slice

// -----
// The parts lack an axis.
func.func @keeps_a_stack(%x: tensor<2x4xf32>) -> (tensor<2x2xf32>) {
  %c0 = tensor.empty() : tensor<2x2xf32>
  %part = tensor.extract_slice %x[0, 0] [2, 1] [1, 1] : tensor<2x4xf32> to tensor<2xf32>
  %c1 = tensor.insert_slice %part into %c0[0, 0] [2, 1] [1, 1] : tensor<2xf32> into tensor<2x2xf32>
  %c2 = tensor.insert_slice %part into %c1[0, 1] [2, 1] [1, 1] : tensor<2xf32> into tensor<2x2xf32>
  // expected-decline {{reads no concatenation of equal slices}}
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%c2 : tensor<2x2xf32>) outs(%c0 : tensor<2x2xf32>) {
  ^bb0(%p: f32, %out: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  return %all : tensor<2x2xf32>
}
// CHECK-LABEL: func @keeps_a_stack(
//       CHECK:   tensor.insert_slice
//       CHECK:   linalg.generic {{.+}} ins(%inserted_slice

// -----
// The parts are cut along both axes.
func.func @keeps_blocks(%x: tensor<2x4xf32>) -> (tensor<4x4xf32>) {
  %c0 = tensor.empty() : tensor<4x4xf32>
  %part = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %c1 = tensor.insert_slice %part into %c0[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<4x4xf32>
  %c2 = tensor.insert_slice %part into %c1[2, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<4x4xf32>
  // expected-decline {{reads no concatenation of equal slices}}
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%c2 : tensor<4x4xf32>) outs(%c0 : tensor<4x4xf32>) {
  ^bb0(%p: f32, %out: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<4x4xf32>
  return %all : tensor<4x4xf32>
}
// CHECK-LABEL: func @keeps_blocks(
//       CHECK:   tensor.insert_slice
//       CHECK:   linalg.generic {{.+}} ins(%inserted_slice

// -----
// The last column is not written.
func.func @keeps_a_gap(%x: tensor<2x4xf32>) -> (tensor<2x5xf32>) {
  %c0 = tensor.empty() : tensor<2x5xf32>
  %part = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %c1 = tensor.insert_slice %part into %c0[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x5xf32>
  %c2 = tensor.insert_slice %part into %c1[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x5xf32>
  // expected-decline {{reads no concatenation of equal slices}}
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%c2 : tensor<2x5xf32>) outs(%c0 : tensor<2x5xf32>) {
  ^bb0(%p: f32, %out: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<2x5xf32>
  return %all : tensor<2x5xf32>
}
// CHECK-LABEL: func @keeps_a_gap(
//       CHECK:   tensor.insert_slice
//       CHECK:   linalg.generic {{.+}} ins(%inserted_slice

// -----
// The last element of each row is what remains.
func.func @keeps_a_reduction(%x: tensor<2x4xf32>, %y: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %half = tensor.insert_slice %high into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %all = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]} ins(%cat : tensor<2x4xf32>) outs(%y : tensor<2x4xf32>) {
  ^bb0(%p: f32, %unused: f32):
    linalg.yield %p : f32
  } -> tensor<2x4xf32>
  return %all : tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_a_reduction(
//       CHECK:   %[[CAT:.+]] = tensor.insert_slice %{{.+}}[0, 2] [2, 2]
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%[[CAT]] : tensor<2x4xf32>)

// -----
func.func @keeps_two_results(%x: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %half = tensor.insert_slice %high into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %all:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%cat : tensor<2x4xf32>) outs(%e, %e : tensor<2x4xf32>, tensor<2x4xf32>) {
  ^bb0(%p: f32, %a: f32, %b: f32):
    %t = arith.negf %p : f32
    %u = math.absf %p : f32
    linalg.yield %t, %u : f32, f32
  } -> (tensor<2x4xf32>, tensor<2x4xf32>)
  return %all#0, %all#1 : tensor<2x4xf32>, tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_two_results(
//       CHECK:   %[[CAT:.+]] = tensor.insert_slice %{{.+}}[0, 2] [2, 2]
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%[[CAT]] : tensor<2x4xf32>)

// -----
func.func @keeps_an_update(%x: tensor<2x4xf32>, %y: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %half = tensor.insert_slice %high into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%cat : tensor<2x4xf32>) outs(%y : tensor<2x4xf32>) {
  ^bb0(%p: f32, %old: f32):
    %t = arith.addf %p, %old : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  return %all : tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_an_update(
//       CHECK:   %[[CAT:.+]] = tensor.insert_slice %{{.+}}[0, 2] [2, 2]
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%[[CAT]] : tensor<2x4xf32>)

// -----
// The second part leaves a row as it was.
func.func @keeps_a_short_part(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %e = tensor.empty() : tensor<2x4xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %low = tensor.extract_slice %x[0, 0] [1, 2] [1, 1] : tensor<2x4xf32> to tensor<1x2xf32>
  %half = tensor.insert_slice %high into %x[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<2x4xf32>
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%cat : tensor<2x4xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %unused: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  return %all : tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_a_short_part(
//       CHECK:   %[[CAT:.+]] = tensor.insert_slice %{{.+}}[0, 2] [1, 2]
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%[[CAT]] : tensor<2x4xf32>)

// -----
func.func @keeps_one_part(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %cat = tensor.insert_slice %low into %x[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%cat : tensor<2x4xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %unused: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  return %all : tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_one_part(
//       CHECK:   %[[CAT:.+]] = tensor.insert_slice %{{.+}}[0, 2] [2, 2]
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%[[CAT]] : tensor<2x4xf32>)

// -----
func.func @keeps_a_reduced_part(%x: tensor<2x4xf32>, %sums: tensor<2x2xf32>) -> tensor<2x4xf32> {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %product = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]} ins(%high, %low : tensor<2x2xf32>, tensor<2x2xf32>) outs(%sums : tensor<2x2xf32>) {
  ^bb0(%p: f32, %q: f32, %sum: f32):
    %m = arith.mulf %p, %q : f32
    %t = arith.addf %sum, %m : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %half = tensor.insert_slice %product into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%cat : tensor<2x4xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %unused: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  return %all : tensor<2x4xf32>
}
// CHECK-LABEL: func @keeps_a_reduced_part(
//       CHECK:   %[[CAT:.+]] = tensor.insert_slice %{{.+}}[0, 2] [2, 2]
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%[[CAT]] : tensor<2x4xf32>)

// -----
// It is stored anyway.
func.func @keeps_a_shared_part(%x: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x2xf32>) {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %small = tensor.empty() : tensor<2x2xf32>
  %neg = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%high : tensor<2x2xf32>) outs(%small : tensor<2x2xf32>) {
  ^bb0(%p: f32, %unused: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<2x2xf32>
  %half = tensor.insert_slice %neg into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%cat : tensor<2x4xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %unused: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  return %all, %neg : tensor<2x4xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @keeps_a_shared_part(
//       CHECK:   %[[CAT:.+]] = tensor.insert_slice %{{.+}}[0, 2] [2, 2]
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%[[CAT]] : tensor<2x4xf32>)

// -----
func.func @swaps_rows(%x: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [1, 4] [1, 1] : tensor<2x4xf32> to tensor<1x4xf32>
  %high = tensor.extract_slice %x[1, 0] [1, 4] [1, 1] : tensor<2x4xf32> to tensor<1x4xf32>
  %half = tensor.insert_slice %high into %e[0, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[1, 0] [1, 4] [1, 1] : tensor<1x4xf32> into tensor<2x4xf32>
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%cat : tensor<2x4xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %unused: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  return %all : tensor<2x4xf32>
}
// CHECK-LABEL: func @swaps_rows(
//       CHECK:   %[[PARTS:.+]]:2 = linalg.generic
//       CHECK:   tensor.insert_slice %[[PARTS]]#0 into %{{.+}}[0, 0] [1, 4]
//  CHECK-NEXT:   tensor.insert_slice %[[PARTS]]#1 into %{{.+}}[1, 0] [1, 4]

// -----
func.func @is_inserted_into(%x: tensor<2x4xf32>, %y: tensor<1x1xf32>) -> tensor<2x4xf32> {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %half = tensor.insert_slice %high into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%cat : tensor<2x4xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %unused: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  %r = tensor.insert_slice %y into %all[1, 1] [1, 1] [1, 1] : tensor<1x1xf32> into tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @is_inserted_into(
//       CHECK:   %[[PARTS:.+]]:2 = linalg.generic
//       CHECK:   %[[ALL:.+]] = tensor.insert_slice %[[PARTS]]#1
//  CHECK-NEXT:   tensor.insert_slice %{{.+}} into %[[ALL]][1, 1] [1, 1]

// -----
func.func @writes_to_a_later_tensor(%x: tensor<2x4xf32>, %y: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %e = tensor.empty() : tensor<2x4xf32>
  %low = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %high = tensor.extract_slice %x[0, 2] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %half = tensor.insert_slice %high into %e[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %cat = tensor.insert_slice %low into %half[0, 2] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<2x4xf32>
  %all = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%cat : tensor<2x4xf32>) outs(%e : tensor<2x4xf32>) {
  ^bb0(%p: f32, %unused: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<2x4xf32>
  %cache = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]} ins(%y : tensor<3x4xf32>) outs(%y : tensor<3x4xf32>) {
  ^bb0(%p: f32, %unused: f32):
    %t = arith.negf %p : f32
    linalg.yield %t : f32
  } -> tensor<3x4xf32>
  %r = tensor.insert_slice %all into %cache[1, 0] [2, 4] [1, 1] : tensor<2x4xf32> into tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
// CHECK-LABEL: func @writes_to_a_later_tensor(
//       CHECK:   %[[PARTS:.+]]:2 = linalg.generic
//       CHECK:   %[[CACHE:.+]] = linalg.generic
//       CHECK:   tensor.insert_slice %[[PARTS]]#0 into %[[CACHE]][1, 0] [2, 2]
