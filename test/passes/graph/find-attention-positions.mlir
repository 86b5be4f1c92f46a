// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --decompose-composite-ops --find-attention %s \
// RUN:   --explain=find-attention --verify-diagnostics=only-expected

// Which comparisons bound the keys.

#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @causal(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -inf [}}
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @window(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c3 = arith.constant 3 : index
  // expected-remark @below {{attention: keys after an end score -inf; keys before a start score -inf [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %last = arith.addi %row, %c3 : index
    %early = arith.cmpi sge, %last, %key : index
    %late = arith.cmpi ugt, %key, %row : index
    %seen = arith.andi %early, %late : i1
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @negated(%q: !q, %k: !k, %v: !k, %other: i1) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %true = arith.constant true
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %hidden = arith.cmpi sgt, %key, %row : index
    %either = arith.ori %hidden, %other : i1
    %seen = arith.xori %either, %true : i1
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @distance(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %cm3 = arith.constant -3 : index
  // expected-remark @below {{attention: keys before a start score -inf [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %distance = arith.subi %row, %key : index
    %seen = arith.cmpi slt, %distance, %cm3 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @affine(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c0 = arith.constant 0 : index
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %distance = affine.apply affine_map<(r)[k] -> (r - k + 2)>(%row)[%key]
    %seen = arith.cmpi sgt, %distance, %c0 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @casts(%q: !q, %k: !k, %v: !k, %by: i64, %n: i32) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %narrow = arith.index_cast %key : index to i32
    %wide = arith.extsi %narrow : i32 to i64
    %sum = arith.addi %wide, %by : i64
    %cut = arith.trunci %sum : i64 to i32
    %seen = arith.cmpi slt, %cut, %n : i32
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @through_a_number(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %bit = arith.extui %seen : i1 to i8
    %number = arith.sitofp %bit : i8 to f32
    %hidden = arith.cmpf oeq, %number, %zero : f32
    %score = arith.select %hidden, %inf, %x : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// The other mask may show any key.
func.func @either(%q: !q, %k: !k, %v: !k, %other: i1) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %early = arith.cmpi sle, %key, %row : index
    %seen = arith.ori %early, %other : i1
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Only orders are followed.
func.func @equal(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi eq, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// The position counts twice.
func.func @steep(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %twice = arith.addi %key, %key : index
    %seen = arith.cmpi sle, %twice, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Keys are seen again and again.
func.func @periodic(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %phase = affine.apply affine_map<(k) -> (k mod 4)>(%key)
    %seen = arith.cmpi sle, %phase, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// The threshold changes with the key.
func.func @both_sides(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c4 = arith.constant 4 : index
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %other = arith.remui %key, %c4 : index
    %seen = arith.cmpi sle, %key, %other : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// The distance wraps after the row.
func.func @unsigned_distance(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c3 = arith.constant 3 : index
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %distance = arith.subi %row, %key : index
    %seen = arith.cmpi ugt, %distance, %c3 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// A long cache has positions that wrap in this type.
func.func @short(%q: !q, %k: !k, %v: !k, %n: i16) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %byte = arith.index_cast %key : index to i16
    %seen = arith.cmpi slt, %byte, %n : i16
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// The sum may have wrapped before it is widened.
func.func @widened_sum(%q: !q, %k: !k, %v: !k, %by: i32, %n: i64) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %narrow = arith.index_cast %key : index to i32
    %sum = arith.addi %narrow, %by : i32
    %wide = arith.extsi %sum : i32 to i64
    %seen = arith.cmpi slt, %wide, %n : i64
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Only straight code is repeated for the span.
func.func @branch(%q: !q, %k: !k, %v: !k, %other: i1, %n: index) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c3 = arith.constant 3 : index
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %end = scf.if %other -> index {
      %half = arith.divui %row, %n : index
      scf.yield %half : index
    } else {
      scf.yield %c3 : index
    }
    %seen = arith.cmpi sle, %key, %end : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @unequal(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi ne, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// The position rises again, so it may be unsigned.
func.func @subtracted_twice(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c9 = arith.constant 9 : index
  %c12 = arith.constant 12 : index
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %distance = arith.subi %row, %key : index
    %rest = arith.subi %c9, %distance : index
    %seen = arith.cmpi ult, %rest, %c12 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Either side moves, but neither passes the other.
func.func @cancels(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c3 = arith.constant 3 : index
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %last = arith.addi %key, %row : index
    %first = affine.apply affine_map<(k) -> (k - 2)>(%key)
    %distance = arith.subi %last, %first : index
    %seen = arith.cmpi slt, %distance, %c3 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @steep_descent(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c0 = arith.constant 0 : index
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %distance = affine.apply affine_map<(k, r) -> (r - k * 2)>(%key, %row)
    %seen = arith.cmpi sge, %distance, %c0 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @sum_of_the_same_width(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %sum = arith.subi %key, %row : index
    %cast = arith.index_cast %sum : index to i64
    %end = arith.constant 2 : i64
    %seen = arith.cmpi slt, %cast, %end : i64
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @one_bit_short(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %cast = arith.index_cast %key : index to i31
    %end = arith.constant 5 : i31
    %seen = arith.cmpi slt, %cast, %end : i31
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Only sums are followed.
func.func @shuffled(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c12 = arith.constant 12 : index
  %c14 = arith.constant 14 : index
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %shuffled = arith.xori %key, %c12 : index
    %shifted = arith.addi %shuffled, %key : index
    %seen = arith.cmpi sle, %shifted, %c14 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Any code may compute the other side.
func.func @end_of_two_results(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %cast = arith.index_cast %row : index to i64
    %low, %high = arith.mulsi_extended %cast, %cast : i64
    %sum = arith.addi %low, %high : i64
    %end = arith.index_cast %sum : i64 to index
    %seen = arith.cmpi sle, %key, %end : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @end_from_the_score(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %c12 = arith.constant 12 : index
  %c3 = arith.constant 3 : index
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %is_positive = arith.cmpf ogt, %x, %zero : f32
    %end = arith.select %is_positive, %c12, %c3 : index
    %seen = arith.cmpi sle, %key, %end : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @hidden_by_either(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c9 = arith.constant 9 : index
  // expected-remark @below {{attention: keys after an end score -inf; keys before a start score -inf [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %late = arith.cmpi sgt, %key, %c9 : index
    %early = arith.cmpi slt, %key, %row : index
    %hidden = arith.ori %late, %early : i1
    %score = arith.select %hidden, %inf, %x : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// The keys on both sides of it are seen.
func.func @hole(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c9 = arith.constant 9 : index
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %late = arith.cmpi sgt, %key, %row : index
    %early = arith.cmpi slt, %key, %c9 : index
    %hidden = arith.andi %late, %early : i1
    %score = arith.select %hidden, %inf, %x : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Each comparison alone decides nothing.
func.func @one_of_two(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c9 = arith.constant 9 : index
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %early = arith.cmpi sle, %key, %row : index
    %first = arith.cmpi slt, %key, %c9 : index
    %seen = arith.xori %early, %first : i1
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @both_known(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %early = arith.cmpi sle, %key, %row : index
    %number = arith.uitofp %early : i1 to f32
    %is_one = arith.cmpf ueq, %number, %one : f32
    %is_not_zero = arith.cmpf one, %number, %zero : f32
    %seen = arith.ori %is_one, %is_not_zero : i1
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Only equality is evaluated. This one holds for all keys.
func.func @order_of_numbers(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %early = arith.cmpi sle, %key, %row : index
    %number = arith.uitofp %early : i1 to f32
    %seen = arith.cmpf oge, %number, %zero : f32
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// They are equal only as floats, so no key is hidden.
func.func @huge_integers(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c9007199254740992 = arith.constant 9007199254740992 : index
  %c9007199254740993 = arith.constant 9007199254740993 : index
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %early = arith.cmpi sle, %key, %row : index
    %chosen = arith.select %early, %row, %c9007199254740992 : index
    %seen = arith.cmpi ne, %chosen, %c9007199254740993 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#key = affine_map<(r, k) -> (k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// The other side changes with the key.
func.func @end_for_each_key(%q: !q, %k: !k, %v: !v, %ends: tensor<17xindex>) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic {indexing_maps = [#all, #key, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %ends : !k, tensor<17xindex>) outs(%empty : !k) {
  ^bb0(%x: f32, %end: index, %unused: f32):
    %key = linalg.index 1 : index
    %seen = arith.cmpi slt, %key, %end : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
