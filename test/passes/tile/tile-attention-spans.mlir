// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --decompose-composite-ops %s \
// RUN:   --find-attention --tile-attention --canonicalize --mlir-print-local-scope | filecheck %s

// The span of keys that one query sees. On this target a part has 16 keys.

#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
func.func @below(%q: !q, %k: !k, %v: !k) -> !q {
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
// CHECK-LABEL: func @below(
//       CHECK: scf.forall (%[[PART:.+]]) = (0) to (20) step (16)
//       CHECK: tensor.extract_slice %arg1[%[[PART]], 0]

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
func.func @up_to(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c20 = arith.constant 20 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
func.func @above(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c20 = arith.constant 20 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
func.func @from(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c20 = arith.constant 20 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
func.func @distance(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c30 = arith.constant 30 : index
  %c12 = arith.constant 12 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
func.func @window(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c5 = arith.constant 5 : index
  %c35 = arith.constant 35 : index
  %c8 = arith.constant 8 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
func.func @beyond(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c9223372036854775807 = arith.constant 9223372036854775807 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
// The sum wraps at the ninth key, so all are taken.
func.func @wraps(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c9223372036854775800 = arith.constant 9223372036854775800 : index
  %c0 = arith.constant 0 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
// The first keys are far above, as unsigned numbers.
func.func @unsigned_wraps(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %cm30 = arith.constant -30 : index
  %c2 = arith.constant 2 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
func.func @unsigned_end(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %cm1 = arith.constant -1 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
// One key stays, which makes the row NaN as it is written.
func.func @no_key(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c9 = arith.constant 9 : index
  %c30 = arith.constant 30 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
// An offset must be under a quarter of the range, so only the end at 30 counts.
func.func @largest_offset(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %position = arith.index_cast %key : index to i32
    %safe_offset = arith.constant 1073741823 : i32
    %safe_end = arith.constant 1073741853 : i32
    %safe_sum = arith.addi %position, %safe_offset : i32
    %safe = arith.cmpi slt, %safe_sum, %safe_end : i32
    %unsafe_offset = arith.constant 1073741824 : i32
    %unsafe_end = arith.constant 1073741844 : i32
    %unsafe_sum = arith.addi %position, %unsafe_offset : i32
    %unsafe = arith.cmpi slt, %unsafe_sum, %unsafe_end : i32
    %seen = arith.andi %safe, %unsafe : i1
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @largest_offset(
//       CHECK: scf.forall (%{{.+}}) = (0) to (30) step (16)

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
// Likewise below zero.
func.func @least_offset(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %position = arith.index_cast %key : index to i32
    %safe_offset = arith.constant -1073741824 : i32
    %safe_end = arith.constant -1073741794 : i32
    %safe_sum = arith.addi %position, %safe_offset : i32
    %safe = arith.cmpi slt, %safe_sum, %safe_end : i32
    %unsafe_offset = arith.constant -1073741825 : i32
    %unsafe_end = arith.constant -1073741805 : i32
    %unsafe_sum = arith.addi %position, %unsafe_offset : i32
    %unsafe = arith.cmpi slt, %unsafe_sum, %unsafe_end : i32
    %seen = arith.andi %safe, %unsafe : i1
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @least_offset(
//       CHECK: scf.forall (%{{.+}}) = (0) to (30) step (16)

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
// In 64 bits it must be under an eighth, which leaves room for the threshold.
func.func @largest_wide_offset(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %position = arith.index_cast %key : index to i64
    %safe_offset = arith.constant 2305843009213693951 : i64
    %safe_end = arith.constant 2305843009213693981 : i64
    %safe_sum = arith.addi %position, %safe_offset : i64
    %safe = arith.cmpi slt, %safe_sum, %safe_end : i64
    %unsafe_offset = arith.constant 2305843009213693952 : i64
    %unsafe_end = arith.constant 2305843009213693972 : i64
    %unsafe_sum = arith.addi %position, %unsafe_offset : i64
    %unsafe = arith.cmpi slt, %unsafe_sum, %unsafe_end : i64
    %seen = arith.andi %safe, %unsafe : i1
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @largest_wide_offset(
//       CHECK: scf.forall (%{{.+}}) = (0) to (30) step (16)

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
// An unsigned offset of -1 wraps, and an end of 0 does not.
func.func @unsigned_from_zero(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %position = arith.index_cast %key : index to i32
    %late_offset = arith.constant 0 : i32
    %late_end = arith.constant 0 : i32
    %late_sum = arith.addi %position, %late_offset : i32
    %late = arith.cmpi ugt, %late_sum, %late_end : i32
    %early_offset = arith.constant -1 : i32
    %early_end = arith.constant 20 : i32
    %early_sum = arith.addi %position, %early_offset : i32
    %early = arith.cmpi ult, %early_sum, %early_end : i32
    %seen = arith.andi %late, %early : i1
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @unsigned_from_zero(
//       CHECK: scf.forall (%{{.+}}) = (0) to (39) step (16)

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
// The distance to the start would overflow.
func.func @far_before(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c5 = arith.constant 5 : index
  %cm9223372036854775807 = arith.constant -9223372036854775807 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %shifted = arith.addi %key, %c5 : index
    %seen = arith.cmpi sgt, %shifted, %cm9223372036854775807 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @far_before(
//       CHECK: scf.forall (%{{.+}}) = (0) to (40) step (16)
//       CHECK: tensor.extract_slice %arg1[%{{arg[0-9]+}}, 0]

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
func.func @ends_before_all(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %cm3 = arith.constant -3 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi slt, %key, %cm3 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @ends_before_all(
//       CHECK: tensor.extract_slice %arg1[0, 0] [1, 16]

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
func.func @starts_after_all(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c50 = arith.constant 50 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sgt, %key, %c50 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @starts_after_all(
//       CHECK: tensor.extract_slice %arg1[39, 0] [1, 16]
