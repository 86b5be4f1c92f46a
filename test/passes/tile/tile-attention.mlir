// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --decompose-composite-ops %s \
// RUN:   --find-attention --tile-attention --canonicalize --mlir-print-local-scope | filecheck %s

// Few queries. On this target a part has 16 keys.

#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<40x16xf32>
// The scores and the maxima of the parts, and then their sums under the merged maximum.
func.func @parts(%q: !q, %k: !k, %v: !k, %at: index) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %end = arith.addi %row, %at : index
    %seen = arith.cmpi sle, %key, %end : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @parts(
//       CHECK: scf.for %{{.+}} = %c0 to %c2
//       CHECK: %[[COUNT:.+]] = arith.index_cast %{{.+}} : i64 to index
//       CHECK: tensor.empty(%[[COUNT]]) : tensor<2x?xf32>
//       CHECK: %[[SCORED:.+]]:2 = scf.forall (%{{.+}}) = (0) to (%[[COUNT]]) step (16)
//       CHECK: vector_common_parallel = [2, 2, 0], vector_reduction = [0, 0, 2]>, tensorc.packing = false, tensorc.prefetch = {runs = [1]}, tensorc.vector_loop = 2
//       CHECK: tensorc.task_nanoseconds
//       CHECK: %[[MAXIMUM:.+]] = linalg.generic {{.+}} ins(%[[SCORED]]#1 : tensor<?x2xf32>) {{.+}}distribution = [0, 0]>, tensorc.vector_loop = 1
//       CHECK: %[[SUMS:.+]]:2 = scf.forall
//       CHECK: tensor.extract_slice %[[SCORED]]#0
//       CHECK: math.exp
//       CHECK: attrs = {tensorc.packing = false, tensorc.prefetch = {runs = [1]}}
//       CHECK: ins(%[[SUMS]]#0 : tensor<?x2xf32>)
//       CHECK: ins(%[[SUMS]]#1 : tensor<?x2x16xf32>) {{.+}} tensorc.vector_loop = 2
//       CHECK: distribution = [0, 0]
//  CHECK-NEXT: ^bb0
//  CHECK-NEXT: arith.divf
//   CHECK-NOT: key_loop

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<40x16xf32>
// A row whose maximum is as low as a hidden score takes all keys in a second round.
func.func @finite_mask(%q: !q, %k: !k, %v: !k, %at: index) -> !q {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %lowest = arith.constant 0xFF7FFFFF : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %end = arith.addi %row, %at : index
    %seen = arith.cmpi sle, %key, %end : index
    %mask = arith.select %seen, %zero, %lowest : f32
    %score = arith.addf %x, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @finite_mask(
//       CHECK: %[[LEAST:.+]] = arith.constant -1.70141173E+38
//       CHECK: scf.while (%[[ALL:.+]] = %false)
//       CHECK: arith.select %[[ALL]], %c40
//       CHECK: arith.cmpf ogt, %{{.+}}, %[[LEAST]]
//       CHECK: scf.condition
//       CHECK: scf.yield %true

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>, affine_map<(r, k, d, v) -> (r)>, affine_map<(r, k, d, v) -> (r)>]
!q = tensor<2x16xf32>
!k = tensor<40x16xf32>
!row = tensor<2xf32>
// The sums go on from earlier ones, which are rescaled to the merged maximum first.
func.func @goes_on(%q: !q, %k: !k, %v: !k, %most: !row, %sum: !row) -> !q {
  %two = arith.constant 2.0 : f32
  %r:3 = iree_linalg_ext.online_attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q, %most, %sum : !q, !row, !row) {
  ^bb0(%x: f32):
    iree_linalg_ext.yield %x : f32
  } -> !q, !row, !row
  return %r#0 : !q
}
// CHECK-LABEL: func @goes_on(
//       CHECK:   scf.forall
//       CHECK:   %[[RESCALED:.+]] = linalg.generic {{.+}} ins(%arg0, %arg3,
//       CHECK:   %[[PARTS:.+]] = scf.forall
//       CHECK:   ins(%[[PARTS]] : tensor<3x2x16xf32>) outs(%[[RESCALED]] :

// -----
#maps = [affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, v)>,
         affine_map<(r, k, d, v, b, g) -> ()>, affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>]
!q = tensor<2x2x1x4xf32>
!k = tensor<2x17x4xf32>
// There are as many parts as the longest item has. Those beyond an item's span are empty.
func.func @ragged(%q: !q, %k: !k, %v: !k, %n: index) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %item = iree_linalg_ext.index 4 : index
    %end = affine.apply affine_map<(b)[n] -> (b * 16 + n)>(%item)[%n]
    %seen = arith.cmpi slt, %key, %end : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @ragged(
//       CHECK: scf.for %{{.+}} = %c0 to %c2 step %c1 iter_args(%{{.+}} = %c0_i64)
//   CHECK-NOT: scf.for %
//       CHECK: %[[LONGEST:.+]] = arith.index_cast %{{.+}} : i64 to index
//       CHECK: scf.forall ({{.+}}) = (0, 0) to (2, %[[LONGEST]]) step (1, 16)
//       CHECK: %[[OWN:.+]] = arith.index_cast %{{.+}} : i64 to index
//       CHECK: affine.min {{.+}}%[[OWN]]

// -----
#maps = [affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, v)>,
         affine_map<(r, k, d, v, b, g) -> ()>, affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>]
!q = tensor<3x2x1x4xf32>
!k = tensor<3x17x4xf32>
// The items are tasks enough, and still read their keys in place.
func.func @many_items(%q: !q, %k: !k, %v: !k, %n: index) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %item = iree_linalg_ext.index 4 : index
    %end = affine.apply affine_map<(b)[n] -> (b * 16 + n)>(%item)[%n]
    %seen = arith.cmpi slt, %key, %end : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @many_items(
//       CHECK: scf.forall (%{{.+}}) in (3)
//       CHECK: tensorc.packing = false
//   CHECK-NOT: scf.forall (

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<?x16xf32>
!k = tensor<20x16xf32>
func.func @unmasked(%q: !q, %k: !k, %v: !k) -> !q {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-decline {{all keys count}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %score = arith.addf %x, %one : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @unmasked(
//   CHECK-NOT: scf.forall
//       CHECK: return

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#none = affine_map<(r, k) -> ()>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// The thresholds are read from a tensor and from a scalar operand.
func.func @positions_of_rows(%q: !q, %k: !k, %v: !v, %ends: tensor<4xi32>, %first: index) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic {indexing_maps = [#all, #row, #none, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %ends, %first : !k, tensor<4xi32>, index) outs(%empty : !k) {
  ^bb0(%x: f32, %end: i32, %from: index, %unused: f32):
    %key = linalg.index 1 : index
    %own = arith.index_cast %key : index to i32
    %early = arith.cmpi slt, %own, %end : i32
    %late = arith.cmpi sge, %key, %from : index
    %seen = arith.andi %early, %late : i1
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%scores, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @positions_of_rows(
//  CHECK-SAME: %[[ENDS:[a-z0-9]+]]: tensor<4xi32>
//       CHECK: scf.for %[[ROW:.+]] = %c0 to %c4
//  CHECK-NEXT: tensor.extract %[[ENDS]][%[[ROW]]]
//       CHECK: scf.forall

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<?x16xf32>
// Nothing is read where there are no keys.
func.func @no_keys(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c2 = arith.constant 2 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sge, %key, %c2 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @no_keys(
//       CHECK: arith.maxsi
//       CHECK: scf.forall

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// Three elementwise steps after a reduction are planned with it.
func.func @followers(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  %top = linalg.reduce {arith.maxnumf} ins(%products : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %v : !k, !v) outs(%start : !q) -> !q
  %first = linalg.generic #each ins(%r : !q) outs(%q : !q) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.absf %x : f32
    linalg.yield %y : f32
  } -> !q
  %second = linalg.generic #each ins(%first : !q) outs(%q : !q) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.floor %x : f32
    linalg.yield %y : f32
  } -> !q
  %third = linalg.generic #each ins(%second : !q) outs(%q : !q) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.sqrt %x : f32
    linalg.yield %y : f32
  } -> !q
  %fourth = linalg.generic #each ins(%third : !q) outs(%q : !q) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.ceil %x : f32
    linalg.yield %y : f32
  } -> !q
  return %fourth : !q
}
// CHECK-LABEL: func @followers(
//       CHECK: distribution = [0, 0]>}
//  CHECK-NEXT: ^bb0
//  CHECK-NEXT: math.absf
//       CHECK: math.floor
//       CHECK: distribution = [0, 0]>}
//  CHECK-NEXT: ^bb0
//  CHECK-NEXT: math.sqrt
//   CHECK-NOT: distribution
//       CHECK: math.ceil

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// Another op needs the first follower before the second has run, so that one stays outside.
func.func @late_follower(%q: !q, %k: !k, %v: !v) -> (f32, !q) {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  %top = linalg.reduce {arith.maxnumf} ins(%products : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %v : !k, !v) outs(%start : !q) -> !q
  %first = linalg.generic #each ins(%r : !q) outs(%q : !q) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.absf %x : f32
    linalg.yield %y : f32
  } -> !q
  %early = tensor.extract %first[%c0, %c0] : !q
  %second = linalg.generic #each ins(%first : !q) outs(%q : !q) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.floor %x : f32
    linalg.yield %y : f32
  } -> !q
  return %early, %second : f32, !q
}
// CHECK-LABEL: func @late_follower(
//       CHECK: distribution = [0, 0]>}
//  CHECK-NEXT: ^bb0
//  CHECK-NEXT: math.absf
//       CHECK: tensor.extract
//   CHECK-NOT: distribution
//       CHECK: math.floor

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// Keys and values are converted in the products, as they are read. The queries are converted just once.
func.func @conversions(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %queries_empty = tensor.empty() : !q
  %queries = linalg.generic #each ins(%q : !q) outs(%queries_empty : !q) {
  ^bb0(%x: f32, %unused: f32):
    %y = arith.mulf %x, %two : f32
    linalg.yield %y : f32
  } -> !q
  %keys_empty = tensor.empty() : !k
  %keys = linalg.generic #each ins(%k : !k) outs(%keys_empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.absf %x : f32
    linalg.yield %y : f32
  } -> !k
  %values_empty = tensor.empty() : !v
  %values = linalg.generic #each ins(%v : !v) outs(%values_empty : !v) {
  ^bb0(%x: f32, %unused: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> !v
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.generic {indexing_maps = [affine_map<(i, j, s) -> (i, s)>, affine_map<(i, j, s) -> (s, j)>, affine_map<(i, j, s) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%queries, %keys : !q, !k) outs(%zeros : !k) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %term = arith.mulf %x, %y : f32
    %more = arith.addf %sum, %term : f32
    linalg.yield %more : f32
  } -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  %top = linalg.reduce {arith.maxnumf} ins(%products : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, s) -> (i, s)>, affine_map<(i, j, s) -> (s, j)>, affine_map<(i, j, s) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%e, %values : !k, !v) outs(%start : !q) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %term = arith.mulf %x, %y : f32
    %more = arith.addf %sum, %term : f32
    linalg.yield %more : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @conversions(
//       CHECK: arith.mulf
//  CHECK-NEXT: linalg.yield
//   CHECK-NOT: {{absf|negf}}
//       CHECK: scf.forall
//       CHECK: math.absf
//  CHECK-NEXT: arith.mulf
//       CHECK: scf.forall
//       CHECK: arith.negf
//  CHECK-NEXT: arith.mulf

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// The keys cost too much to convert again, and the values are needed whole.
func.func @no_conversions(%q: !q, %k: !k, %v: !v) -> (!q, !v) {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %keys_empty = tensor.empty() : !k
  %keys = linalg.generic #each ins(%k : !k) outs(%keys_empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.floor %x : f32
    linalg.yield %y : f32
  } -> !k
  %values_empty = tensor.empty() : !v
  %values = linalg.generic #each ins(%v : !v) outs(%values_empty : !v) {
  ^bb0(%x: f32, %unused: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> !v
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %keys : !q, !k) outs(%zeros : !k) -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  %top = linalg.reduce {arith.maxnumf} ins(%products : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %values : !k, !v) outs(%start : !q) -> !q
  return %r, %values : !q, !v
}
// CHECK-LABEL: func @no_conversions(
//       CHECK: math.floor
//       CHECK: arith.negf
//       CHECK: scf.forall
//   CHECK-NOT: {{math.floor|negf}}
//       CHECK: return

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// An op on a product is left to that product.
func.func @epilogue(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %raw = linalg.matmul ins(%v, %q : !v, !q) outs(%v : !v) -> !v
  %values_empty = tensor.empty() : !v
  %values = linalg.generic #each ins(%raw : !v) outs(%values_empty : !v) {
  ^bb0(%x: f32, %unused: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> !v
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  %top = linalg.reduce {arith.maxnumf} ins(%products : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %values : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @epilogue(
//       CHECK: arith.negf
//       CHECK: scf.forall
//   CHECK-NOT: negf
//       CHECK: return

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// What follows the first prepares the queries of the second. It belongs to the first alone.
func.func @two_in_a_row(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  %top = linalg.reduce {arith.maxnumf} ins(%products : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %v : !k, !v) outs(%start : !q) -> !q
  %queries = linalg.generic #each ins(%r : !q) outs(%q : !q) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.absf %x : f32
    linalg.yield %y : f32
  } -> !q
  %next = linalg.generic #each ins(%queries : !q) outs(%q : !q) {
  ^bb0(%x: f32, %unused: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  } -> !q
  %products2 = linalg.matmul ins(%next, %k : !q, !k) outs(%zeros : !k) -> !k
  %top_start2 = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  %top2 = linalg.reduce {arith.maxnumf} ins(%products2 : !k) outs(%top_start2 : !row) dimensions = [1]
  %e2 = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products2, %top2 : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %r2 = linalg.matmul ins(%e2, %v : !k, !v) outs(%start : !q) -> !q
  return %r2 : !q
}
// CHECK-LABEL: func @two_in_a_row(
//       CHECK: scf.forall
//       CHECK: scf.forall
//       CHECK: math.absf
//       CHECK: distribution = [0, 0]>}
//  CHECK-NEXT: ^bb0
//  CHECK-NEXT: arith.negf
//       CHECK: scf.forall
//       CHECK: scf.forall

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<16x16xf32>
// What is not marked stays as it is.
func.func @short_cache(%q: !q, %k: !k, %v: !k) -> !q {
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
// CHECK-LABEL: func @short_cache(
//   CHECK-NOT: scf.forall
//       CHECK: return

// -----
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// The scores are stored for the second loop and their exponentials for the third. Each part starts from an identity.
func.func @divides_first(%q: !q, %k: !k, %v: !v) -> !q {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %p = linalg.softmax dimension(1) ins(%products : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @divides_first(
//   CHECK-DAG: %[[NAN:.+]] = arith.constant 0x7FC00000
//       CHECK: %[[FIRST:.+]]:2 = scf.forall {{.+}} -> (tensor<4x17xf32>, tensor<2x4xf32>)
//       CHECK: %[[START:.+]] = linalg.fill ins(%[[NAN]] :
//  CHECK-NEXT: outs(%[[START]] : tensor<4xf32>) {
//       CHECK: {tensorc.task_nanoseconds = 57 : i64}
//       CHECK: ins(%[[FIRST]]#1 : {{.+}}distribution = [0, 0]
//       CHECK: %[[SECOND:.+]]:2 = scf.forall {{.+}} -> (tensor<4x17xf32>, tensor<2x4xf32>)
//       CHECK: tensor.extract_slice %[[FIRST]]#0
//       CHECK: scf.forall {{.+}} -> (tensor<2x4x4xf32>)
//       CHECK: tensor.extract_slice %[[SECOND]]#0

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
// The second round starts from the first key. The higher of the two hidden scores decides on it.
func.func @finite_start(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %lowest_f16 = arith.constant -65504.0 : f32
  %c20 = arith.constant 20 : index
  %c30 = arith.constant 30 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %late = arith.cmpi sge, %key, %c20 : index
    %early = arith.cmpi slt, %key, %c30 : index
    %first = arith.select %late, %x, %lowest_f16 : f32
    %score = arith.select %early, %first, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @finite_start(
//       CHECK: %[[LEAST:.+]] = arith.constant -3.275200e+04
//       CHECK: scf.while (%[[ALL:.+]] = %false)
//       CHECK: arith.select %[[ALL]], %c40, %c10
//       CHECK: arith.select %[[ALL]], %c0, %c20
//       CHECK: arith.cmpf ogt, %{{.+}}, %[[LEAST]]

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// One op has two results. The product after it is no follower.
func.func @two_sums_and_a_projection(%q: !q, %k: !k, %v: !v) -> (!q, !row, !row) {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  %top = linalg.reduce {arith.maxnumf} ins(%products : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %total_start = linalg.fill ins(%zero : f32) outs(%rows : !row) -> !row
  %sums:2 = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%e : !k) outs(%total_start, %top : !row, !row) {
  ^bb0(%w: f32, %sum: f32, %other: f32):
    %more = arith.addf %sum, %w : f32
    %next = arith.mulf %other, %w : f32
    linalg.yield %more, %next : f32, f32
  } -> (!row, !row)
  %r = linalg.matmul ins(%e, %v : !k, !v) outs(%start : !q) -> !q
  %out = linalg.matmul ins(%r, %q : !q, !q) outs(%start : !q) -> !q
  return %out, %sums#0, %sums#1 : !q, !row, !row
}
// CHECK-LABEL: func @two_sums_and_a_projection(
//       CHECK: scf.forall
//       CHECK: scf.forall {{.+}} -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x4x4xf32>)
//       CHECK: linalg.matmul ins({{.+}} : tensor<4x4xf32>, tensor<4x4xf32>)

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// Only an elementwise op is a conversion. One after another elementwise op is.
func.func @summed_values(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %floors_empty = tensor.empty() : !k
  %floors = linalg.generic #each ins(%k : !k) outs(%floors_empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.floor %x : f32
    linalg.yield %y : f32
  } -> !k
  %keys_empty = tensor.empty() : !k
  %keys = linalg.generic #each ins(%floors : !k) outs(%keys_empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.absf %x : f32
    linalg.yield %y : f32
  } -> !k
  %values = linalg.generic {indexing_maps = [affine_map<(k, v, s) -> (k, s)>, affine_map<(k, v, s) -> (k, v)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%v : !v) outs(%v : !v) {
  ^bb0(%x: f32, %sum: f32):
    %more = arith.maximumf %sum, %x : f32
    linalg.yield %more : f32
  } -> !v
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %keys : !q, !k) outs(%zeros : !k) -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  %top = linalg.reduce {arith.maxnumf} ins(%products : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %values : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @summed_values(
//       CHECK: math.floor
//       CHECK: arith.maximumf
//       CHECK: scf.forall
//       CHECK: math.absf

// -----
#maps = [affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, v)>,
         affine_map<(r, k, d, v, b, g) -> ()>, affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>]
!q = tensor<?x2x1x4xf32>
!k = tensor<?x17x4xf32>
// Their number is not known, so the merges may be shared out too.
func.func @dynamic_items(%q: !q, %k: !k, %v: !k) -> !q {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %score = arith.addf %x, %one : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @dynamic_items(
//       CHECK: scf.forall
//   CHECK-NOT: distribution
//       CHECK: return

// -----
#maps = [affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, d)>, affine_map<(r, k, d, v, b, g) -> (b, k, v)>,
         affine_map<(r, k, d, v, b, g) -> ()>, affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>]
!q = tensor<2x2x1x4xf32>
!k = tensor<2x21x4xf32>
// No loop looks for the longest, and no part is empty.
func.func @same_end_for_all_items(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c20 = arith.constant 20 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi slt, %key, %c20 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @same_end_for_all_items(
//   CHECK-NOT: scf.for %
//       CHECK: scf.forall ({{.+}}) = (0, 0) to (2, 20) step (1, 16)
//  CHECK-NEXT: affine.min affine_map<(d0) -> (-d0 + 20, 16)>
//   CHECK-NOT: affine.min
//       CHECK: linalg.generic
