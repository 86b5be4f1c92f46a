// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --decompose-composite-ops --canonicalize %s \
// RUN:   --find-attention --tile-attention --canonicalize --mlir-print-local-scope | filecheck %s

// On this target a part has 16 keys, and a block 4 queries as lanes or else 16.
#q = affine_map<(r, k, d, v) -> (r, d)>
#k = affine_map<(r, k, d, v) -> (k, d)>
#v = affine_map<(r, k, d, v) -> (k, v)>
#o = affine_map<(r, k, d, v) -> (r, v)>
#s = affine_map<(r, k, d, v) -> ()>
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>

// The span of one query, whose threshold is a constant.

func.func @below(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c20 = arith.constant 20 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi slt, %key, %c20 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @below(
//       CHECK: scf.forall (%[[PART:.+]]) = (0) to (20) step (16)
//       CHECK: tensor.extract_slice %arg1[%[[PART]], 0]

func.func @up_to(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c20 = arith.constant 20 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi ule, %key, %c20 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @up_to(
//       CHECK: scf.forall (%[[PART:.+]]) = (0) to (21) step (16)
//       CHECK: tensor.extract_slice %arg1[%[[PART]], 0]

func.func @above(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c20 = arith.constant 20 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sgt, %key, %c20 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @above(
//       CHECK: scf.forall (%[[PART:.+]]) = (0) to (19) step (16)
//       CHECK: %[[FIRST:.+]] = affine.apply affine_map<(d0) -> (d0 + 21)>(%[[PART]])
//       CHECK: tensor.extract_slice %arg1[%[[FIRST]], 0]

func.func @from(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c20 = arith.constant 20 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %c20, %key : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @from(
//       CHECK: scf.forall (%[[PART:.+]]) = (0) to (20) step (16)
//       CHECK: %[[FIRST:.+]] = affine.apply affine_map<(d0) -> (d0 + 20)>(%[[PART]])
//       CHECK: tensor.extract_slice %arg1[%[[FIRST]], 0]

func.func @distance(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c30 = arith.constant 30 : index
  %c12 = arith.constant 12 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %distance = arith.subi %c30, %key : index
    %seen = arith.cmpi sle, %distance, %c12 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @distance(
//       CHECK: scf.forall (%[[PART:.+]]) = (0) to (22) step (16)
//       CHECK: %[[FIRST:.+]] = affine.apply affine_map<(d0) -> (d0 + 18)>(%[[PART]])
//       CHECK: tensor.extract_slice %arg1[%[[FIRST]], 0]

func.func @window(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c5 = arith.constant 5 : index
  %c35 = arith.constant 35 : index
  %c8 = arith.constant 8 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %shifted = arith.addi %key, %c5 : index
    %early = arith.cmpi slt, %shifted, %c35 : index
    %late = arith.cmpi sgt, %shifted, %c8 : index
    %seen = arith.andi %early, %late : i1
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @window(
//       CHECK: scf.forall (%[[PART:.+]]) = (0) to (26) step (16)
//       CHECK: %[[FIRST:.+]] = affine.apply affine_map<(d0) -> (d0 + 4)>(%[[PART]])
//       CHECK: tensor.extract_slice %arg1[%[[FIRST]], 0]

func.func @beyond(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c9223372036854775807 = arith.constant 9223372036854775807 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %c9223372036854775807 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @beyond(
//       CHECK: scf.forall (%[[PART:.+]]) = (0) to (40) step (16)
//       CHECK: tensor.extract_slice %arg1[%[[PART]], 0]

// The sum wraps at the ninth key, so all are taken.
func.func @wraps(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c9223372036854775800 = arith.constant 9223372036854775800 : index
  %c0 = arith.constant 0 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %shifted = arith.addi %key, %c9223372036854775800 : index
    %seen = arith.cmpi slt, %shifted, %c0 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @wraps(
//       CHECK: scf.forall (%[[PART:.+]]) = (0) to (40) step (16)
//       CHECK: tensor.extract_slice %arg1[%[[PART]], 0]

// The first keys are far above, as unsigned numbers.
func.func @unsigned_wraps(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %cm30 = arith.constant -30 : index
  %c2 = arith.constant 2 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %shifted = arith.addi %key, %cm30 : index
    %seen = arith.cmpi ugt, %shifted, %c2 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @unsigned_wraps(
//       CHECK: scf.forall (%[[PART:.+]]) = (0) to (40) step (16)
//       CHECK: tensor.extract_slice %arg1[%[[PART]], 0]

func.func @unsigned_end(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %cm1 = arith.constant -1 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi ult, %key, %cm1 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @unsigned_end(
//       CHECK: scf.forall (%[[PART:.+]]) = (0) to (40) step (16)
//       CHECK: tensor.extract_slice %arg1[%[[PART]], 0]

// One key stays, which makes the row NaN as it is written.
func.func @no_key(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c9 = arith.constant 9 : index
  %c30 = arith.constant 30 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %early = arith.cmpi slt, %key, %c9 : index
    %late = arith.cmpi sgt, %key, %c30 : index
    %seen = arith.andi %early, %late : i1
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @no_key(
//       CHECK: tensor.extract_slice %arg1[31, 0] [1, 16]

// -----
#q = affine_map<(r, k, d, v) -> (r, d)>
#k = affine_map<(r, k, d, v) -> (k, d)>
#v = affine_map<(r, k, d, v) -> (k, v)>
#o = affine_map<(r, k, d, v) -> (r, v)>
#s = affine_map<(r, k, d, v) -> ()>
!q = tensor<2x16xf32>
!k = tensor<40x16xf32>

// The scores and the maxima of the parts, and then their sums under the merged maximum.
func.func @parts(%q: !q, %k: !k, %v: !k, %at: index) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// A row whose maximum is as low as a hidden score takes all keys in a second round.
func.func @finite_mask(%q: !q, %k: !k, %v: !k, %at: index) -> !q {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %lowest = arith.constant 0xFF7FFFFF : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// The sums go on from earlier ones, which are rescaled to the merged maximum first.
#row = affine_map<(r, k, d, v) -> (r)>
!row = tensor<2xf32>
func.func @goes_on(%q: !q, %k: !k, %v: !k, %most: !row, %sum: !row) -> !q {
  %two = arith.constant 2.0 : f32
  %r:3 = iree_linalg_ext.online_attention {indexing_maps = [#q, #k, #v, #s, #o, #row, #row]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q, %most, %sum : !q, !row, !row) {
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
#q = affine_map<(r, k, d, v) -> (r, d)>
#k = affine_map<(r, k, d, v) -> (k, d)>
#v = affine_map<(r, k, d, v) -> (k, v)>
#o = affine_map<(r, k, d, v) -> (r, v)>
#s = affine_map<(r, k, d, v) -> ()>
!q = tensor<18x16xf32>
!k = tensor<20x16xf32>

// The lanes are along the queries. Where a value isn't finite, each block takes the keys of all.
func.func @blocks(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// Large queries or keys would come through too.
func.func @added(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// Nothing is known of the bias, so each block takes the keys of all.
func.func @biased(%q: !q, %k: !k, %v: !k, %bias: f32) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// All queries see the same keys, so nothing need be checked.
func.func @same_keys(%q: !q, %k: !k, %v: !k, %n: index) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
#q = affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>
#k = affine_map<(r, k, d, v, b, g) -> (b, k, d)>
#v = affine_map<(r, k, d, v, b, g) -> (b, k, v)>
#o = affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>
#s = affine_map<(r, k, d, v, b, g) -> ()>
!q = tensor<2x2x1x2xf32>
!k = tensor<2x17x2xf32>

// There are as many parts as the longest item has. Those beyond an item's span are empty.
func.func @ragged(%q: !q, %k: !k, %v: !k, %n: index) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
//       CHECK: scf.for %{{.+}} = %c0 to %c2
//       CHECK: %[[LONGEST:.+]] = arith.index_cast %{{.+}} : i64 to index
//       CHECK: scf.forall ({{.+}}) = (0, 0) to (2, %[[LONGEST]]) step (1, 16)
//       CHECK: %[[OWN:.+]] = arith.index_cast %{{.+}} : i64 to index
//       CHECK: affine.min {{.+}}%[[OWN]]

// -----
#q = affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>
#k = affine_map<(r, k, d, v, b, g) -> (b, k, d)>
#v = affine_map<(r, k, d, v, b, g) -> (b, k, v)>
#o = affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>
#s = affine_map<(r, k, d, v, b, g) -> ()>
!q = tensor<3x2x1x2xf32>
!k = tensor<3x17x2xf32>

// The items are tasks enough, and still read their keys in place.
func.func @many_items(%q: !q, %k: !k, %v: !k, %n: index) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
#q = affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>
#k = affine_map<(r, k, d, v, b, g) -> (b, k, d)>
#v = affine_map<(r, k, d, v, b, g) -> (b, k, v)>
#o = affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>
#s = affine_map<(r, k, d, v, b, g) -> ()>
!q = tensor<1x2x9x2xf32>
!k = tensor<1x17x2xf32>

// The heads that share their keys take turns in a task.
func.func @group(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
#q = affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>
#k = affine_map<(r, k, d, v, b, g) -> (b, k, d)>
#v = affine_map<(r, k, d, v, b, g) -> (b, k, v)>
#o = affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>
#s = affine_map<(r, k, d, v, b, g) -> ()>
!q = tensor<1x9x3x2xf32>
!k = tensor<1x17x2xf32>

// The rows are too few to be the lanes, so the heads are.
func.func @large_group(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
#q = affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>
#k = affine_map<(r, k, d, v, b, g) -> (b, k, d)>
#v = affine_map<(r, k, d, v, b, g) -> (b, k, v)>
#o = affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>
#s = affine_map<(r, k, d, v, b, g) -> ()>
!q = tensor<1x9x4x2xf32>
!k = tensor<1x17x2xf32>

// Each head has tasks of its own.
func.func @many_heads(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
#q = affine_map<(r, k, d, v, b, g) -> (b, g, r, d)>
#k = affine_map<(r, k, d, v, b, g) -> (b, k, d)>
#v = affine_map<(r, k, d, v, b, g) -> (b, k, v)>
#o = affine_map<(r, k, d, v, b, g) -> (b, g, r, v)>
#s = affine_map<(r, k, d, v, b, g) -> ()>
!q = tensor<1x8x4x2xf32>
!k = tensor<1x17x2xf32>

func.func @largest_group(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
#q = affine_map<(r, k, d, v) -> (r, d)>
#k = affine_map<(r, k, d, v) -> (k, d)>
#v = affine_map<(r, k, d, v) -> (k, v)>
#o = affine_map<(r, k, d, v) -> (r, v)>
#s = affine_map<(r, k, d, v) -> ()>
#m = affine_map<(r, k, d, v) -> (r, k)>
!q = tensor<18x16xf32>
!k = tensor<20x16xf32>

// Lanes along the rows would transpose the mask, so a block is larger and packs the keys.
func.func @stored_mask(%q: !q, %k: !k, %v: !k, %mask: tensor<18x20xi1>) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #m, #o]} ins(%q, %k, %v, %two, %mask : !q, !k, !k, f32, tensor<18x20xi1>) outs(%q : !q) {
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

// A block converts its own keys, without the transpose. Their squares are summed as they are read.
func.func @turned_keys(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %empty = tensor.empty() : tensor<16x20xf32>
  %turned = linalg.generic {indexing_maps = [affine_map<(k, d) -> (k, d)>, affine_map<(k, d) -> (d, k)>], iterator_types = ["parallel", "parallel"]} ins(%k : !k) outs(%empty : tensor<16x20xf32>) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.absf %x : f32
    linalg.yield %y : f32
  } -> tensor<16x20xf32>
  %r = iree_linalg_ext.attention {indexing_maps = [#q, affine_map<(r, k, d, v) -> (d, k)>, #v, #s, #o]} ins(%q, %turned, %v, %two : !q, tensor<16x20xf32>, !k, f32) outs(%q : !q) {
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
//  CHECK-NEXT: } -> tensor<?x16xf32>

// -----
#q = affine_map<(r, k, d, v) -> (r, d)>
#k = affine_map<(r, k, d, v) -> (k, d)>
#v = affine_map<(r, k, d, v) -> (k, v)>
#o = affine_map<(r, k, d, v) -> (r, v)>
#s = affine_map<(r, k, d, v) -> ()>
!q = tensor<?x16xf32>
!k = tensor<20x16xf32>

func.func @unmasked(%q: !q, %k: !k, %v: !k) -> !q {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-decline {{all keys count}}
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %score = arith.addf %x, %one : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @unmasked(
//   CHECK-NOT: scf.forall
//       CHECK: return
