// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --decompose-composite-ops --canonicalize %s \
// RUN:   --find-attention --tile-attention --canonicalize --mlir-print-local-scope | filecheck %s

// Many queries. On this target a block has 4 as lanes, or else 16.

#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<18x2xf32>
!k = tensor<20x2xf32>
// The lanes are along the queries. Where a value isn't finite, each block takes the keys of all.
func.func @blocks(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @blocks(
//       CHECK: %[[INFINITY:.+]] = arith.constant 0x7F800000
//       CHECK: tensor.extract_slice %arg2
//       CHECK: %[[SQUARES:.+]] = linalg.generic
//   CHECK-NOT: linalg.generic
//       CHECK: scf.forall (%[[ROW:.+]]) = (0) to (18) step (4)
//       CHECK: scf.for %{{.+}} = %[[ROW]] to
//       CHECK: %[[TOTAL:.+]] = tensor.extract %[[SQUARES]][]
//       CHECK: %[[LEAKS:.+]] = arith.cmpf uge, %[[TOTAL]], %[[INFINITY]]
//       CHECK: scf.if %[[LEAKS]]
//       CHECK: scf.for %{{.+}} = %c0 to %c18
//       CHECK: affine_map<(d0, d1, d2) -> (d1, d0)>]{{.+}} tensorc.prefetch = false

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<18x2xf32>
!k = tensor<20x2xf32>
// Large queries or keys would come through too.
func.func @added(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %mask = arith.select %seen, %zero, %inf : f32
    %score = arith.addf %x, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @added(
//       CHECK: %[[LIMIT:.+]] = arith.constant 5.8966{{[0-9]+}}E+37
//       CHECK: scf.forall
//       CHECK: arith.cmpf uge
//       CHECK: arith.cmpf uge, %{{.+}}, %[[LIMIT]]
//       CHECK: arith.cmpf uge, %{{.+}}, %[[LIMIT]]

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<18x2xf32>
!k = tensor<20x2xf32>
// Nothing is known of the bias, so each block takes the keys of all.
func.func @biased(%q: !q, %k: !k, %v: !k, %bias: f32) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %mask = arith.select %seen, %zero, %inf : f32
    %biased = arith.addf %x, %bias : f32
    %score = arith.addf %biased, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @biased(
//   CHECK-NOT: linalg.generic
//       CHECK: scf.forall
//   CHECK-NOT: arith.cmpf uge
//       CHECK: scf.for %{{.+}} = %c0 to %c18

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<18x2xf32>
!k = tensor<20x2xf32>
// All queries see the same keys, so nothing need be checked.
func.func @same_keys(%q: !q, %k: !k, %v: !k, %n: index) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi slt, %key, %n : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @same_keys(
//   CHECK-NOT: linalg.generic
//       CHECK: scf.forall (%{{.+}}) = (0) to (18) step (4)
//   CHECK-NOT: arith.cmpf uge
//       CHECK: return

// -----
#maps = [affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, v)>,
         affine_map<(r, k, d, v, b, g) -> ()>, affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>]
!q = tensor<1x2x9x2xf32>
!k = tensor<1x17x2xf32>
// The heads that share their keys take turns in a task.
func.func @group(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @group(
//       CHECK: scf.forall ({{.+}}) = (0) to (9) step (4)
//       CHECK: cache_parallel = [0, 1, 0, 0, 0]

// -----
#maps = [affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, v)>,
         affine_map<(r, k, d, v, b, g) -> ()>, affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>]
!q = tensor<1x9x3x2xf32>
!k = tensor<1x17x2xf32>
// The rows are too few to be the lanes, so the heads are.
func.func @large_group(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @large_group(
//       CHECK: scf.forall (%{{.+}}) = (0) to (9) step (4)
//       CHECK: cache_parallel = [0, 0, 1, 0, 0]

// -----
#maps = [affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, v)>,
         affine_map<(r, k, d, v, b, g) -> ()>, affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>]
!q = tensor<1x9x4x2xf32>
!k = tensor<1x17x2xf32>
// Each head has tasks of its own.
func.func @many_heads(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @many_heads(
//       CHECK: scf.forall (%{{.+}}) in (9)
//       CHECK: cache_parallel = [0, 0, 0, 0, 0]

// -----
#maps = [affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, v)>,
         affine_map<(r, k, d, v, b, g) -> ()>, affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>]
!q = tensor<1x8x4x2xf32>
!k = tensor<1x17x2xf32>
func.func @largest_group(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @largest_group(
//   CHECK-NOT: scf.forall
//       CHECK: cache_parallel = [0, 1, 0, 0, 0]

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, k)>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<18x2xf32>
!k = tensor<20x2xf32>
// Lanes along the rows would transpose the mask, so a block is larger and packs the keys.
func.func @stored_mask(%q: !q, %k: !k, %v: !k, %mask: tensor<18x20xi1>) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two, %mask : !q, !k, !k, f32, tensor<18x20xi1>) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @stored_mask(
//       CHECK: scf.forall (%{{.+}}) = (0) to (18) step (16)
//   CHECK-NOT: cache_parallel
//       CHECK: return

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (d, k)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<18x2xf32>
!k = tensor<20x2xf32>
// A block converts its own keys, without the transpose. Their squares are summed as they are read.
func.func @turned_keys(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %empty = tensor.empty() : tensor<2x20xf32>
  %turned = linalg.generic {indexing_maps = [affine_map<(k, d) -> (k, d)>, affine_map<(k, d) -> (d, k)>], iterator_types = ["parallel", "parallel"]} ins(%k : !k) outs(%empty : tensor<2x20xf32>) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.absf %x : f32
    linalg.yield %y : f32
  } -> tensor<2x20xf32>
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %turned, %v, %two : !q, tensor<2x20xf32>, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %mask = arith.select %seen, %zero, %inf : f32
    %score = arith.addf %x, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @turned_keys(
//       CHECK: math.absf
//  CHECK-NEXT: arith.mulf
//       CHECK: scf.forall
//       CHECK: math.absf
//  CHECK-NEXT: linalg.yield
//  CHECK-NEXT: } -> tensor<?x2xf32>

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<18x1xf32>
!k = tensor<18x1xf32>
// A block starts again from the first key if one of its rows has seen none.
func.func @finite_window(%q: !q, %k: !k, %v: !k) -> !q {
  %two = arith.constant 2.0 : f32
  %lowest_f16 = arith.constant -65504.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sgt, %key, %row : index
    %score = arith.select %seen, %x, %lowest_f16 : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @finite_window(
//       CHECK: %[[LEAST:.+]] = arith.constant -3.275200e+04
//       CHECK: scf.forall (%{{.+}}) = (0) to (18) step (4)
//       CHECK: scf.while (%[[ALL:.+]] = %false)
//  CHECK-NEXT: %[[KEYS:.+]]:2 = scf.if %[[ALL]]
//  CHECK-NEXT: scf.yield %c0, %c18
//       CHECK: tensor.extract_slice %arg1[%[[KEYS]]#0, 0] [%[[KEYS]]#1, 1]
//       CHECK: arith.cmpf ogt, %{{.+}}, %[[LEAST]]

// -----
#maps = [affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, v)>,
         affine_map<(r, k, d, v, b, g) -> ()>, affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>]
!q = tensor<2x1x17x1xf32>
!k = tensor<2x17x1xf32>
// Each item has its own sum of squares, in f32.
func.func @items(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @items(
//       CHECK: tensor.empty() : tensor<2xf32>
//       CHECK: %[[SQUARES:.+]] = linalg.generic
//       CHECK: scf.forall (%[[ITEM:.+]], %{{.+}}) = (0, 0) to (2, 17) step (1, 4)
//       CHECK: tensor.extract %[[SQUARES]][%[[ITEM]]]

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<17x17xf64>
!k = !q
!v = !q
!row = tensor<17xf64>
// The squares are summed in f64.
func.func @doubles(%q: !q, %k: !k, %v: !v) -> !q {
  %zero = arith.constant 0.0 : f64
  %inf = arith.constant 0xFFF0000000000000 : f64
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f64) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f64, %unused: f64):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f64
    linalg.yield %score : f64
  } -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f64) outs(%rows : !row) -> !row
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%scores, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f64, %most: f64, %unused: f64):
    %shifted = arith.subf %x, %most : f64
    %w = math.exp %shifted : f64
    linalg.yield %w : f64
  } -> !k
  %start = linalg.fill ins(%zero : f64) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @doubles(
//       CHECK: tensor.empty() : tensor<f64>
//       CHECK: scf.forall
//       CHECK: %[[LEAKS:.+]] = arith.cmpf uge, {{.+}} : f64
//  CHECK-NEXT: scf.if %[[LEAKS]] -> (index) {

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<18x1xf32>
!k = tensor<18x1xf32>
// Products must be within the lower.
func.func @two_limits(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %c1 = arith.constant 1 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %early = arith.cmpi sle, %key, %row : index
    %late = arith.cmpi sgt, %key, %c1 : index
    %mask = arith.select %early, %zero, %inf : f32
    %sum = arith.addf %x, %mask : f32
    %score = arith.select %late, %sum, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @two_limits(
//       CHECK: %[[LIMIT:.+]] = arith.constant 5.8966{{[0-9]+}}E+37
//       CHECK: scf.forall
//       CHECK: arith.cmpf uge, %{{.+}}, %[[LIMIT]]

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<18x1xf32>
!k = tensor<18x1xf32>
// One is enough to give each block the keys of all.
func.func @one_bound_may_leak(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %c1 = arith.constant 1 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %early = arith.cmpi sle, %key, %row : index
    %late = arith.cmpi sgt, %key, %c1 : index
    %mask = arith.select %early, %zero, %inf : f32
    %power = math.exp %x : f32
    %sum = arith.addf %power, %mask : f32
    %score = arith.select %late, %sum, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @one_bound_may_leak(
//   CHECK-NOT: linalg.generic
//       CHECK: scf.forall
//   CHECK-NOT: arith.cmpf uge
//       CHECK: return

// -----
#maps = [affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, d)>, affine_map<(r, k, d, v, b, g) -> (k, v)>,
         affine_map<(r, k, d, v, b, g) -> ()>, affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>]
!q = tensor<2x1x17x1xf32>
!k = tensor<2x17x1xf32>
!v = tensor<17x1xf32>
// The items have their own keys, but one sum of squares serves all.
func.func @shared_values(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !v, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @shared_values(
//       CHECK: %[[ZERO:.+]] = arith.constant 0.000000e+00
//       CHECK: %[[START:.+]] = linalg.fill ins(%[[ZERO]] : f32) outs(%{{.+}} : tensor<f32>)
//       CHECK: %[[SQUARES:.+]] = linalg.generic {{.+}} outs(%[[START]] :
//       CHECK: scf.forall
//       CHECK: tensor.extract %[[SQUARES]][]
