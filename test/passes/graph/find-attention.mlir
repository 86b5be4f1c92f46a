// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --decompose-composite-ops --canonicalize %s \
// RUN:   --find-attention --explain=find-attention --mlir-print-local-scope -o %t 2>&1 | grep 'taken for' | grep -v 'not taken' | filecheck %s
// RUN: filecheck %s --check-prefix=IR < %t

// On this target a part has 16 keys and a block 16 queries.
#q = affine_map<(r, k, d, v) -> (r, d)>
#k = affine_map<(r, k, d, v) -> (k, d)>
#v = affine_map<(r, k, d, v) -> (k, v)>
#o = affine_map<(r, k, d, v) -> (r, v)>
#s = affine_map<(r, k, d, v) -> ()>
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>

// Comparisons that bound the keys.

func.func @causal(%q: !q, %k: !k, %v: !k) -> !q {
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
// CHECK: taken for attention: keys after an end score -inf [

func.func @window(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c3 = arith.constant 3 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
// CHECK: taken for attention: keys after an end score -inf; keys before a start score -inf [

func.func @negated(%q: !q, %k: !k, %v: !k, %other: i1) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %true = arith.constant true
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
// CHECK: taken for attention: keys after an end score -inf [

func.func @distance(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %cm3 = arith.constant -3 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
// CHECK: taken for attention: keys before a start score -inf [

func.func @affine(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c0 = arith.constant 0 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
// CHECK: taken for attention: keys after an end score -inf [

func.func @casts(%q: !q, %k: !k, %v: !k, %by: i64, %n: i32) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
// CHECK: taken for attention: keys after an end score -inf [

func.func @through_a_number(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
// CHECK: taken for attention: keys after an end score -inf [

// Comparisons that don't.

// The other mask may show any key.
func.func @either(%q: !q, %k: !k, %v: !k, %other: i1) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
// CHECK: taken for attention: no mask bounds its keys [

// Only orders are followed.
func.func @equal(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi eq, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

// The position counts twice.
func.func @steep(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
// CHECK: taken for attention: no mask bounds its keys [

// Keys are seen again and again.
func.func @periodic(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
// CHECK: taken for attention: no mask bounds its keys [

// The threshold changes with the key.
func.func @both_sides(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c4 = arith.constant 4 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %other = arith.remui %key, %c4 : index
    %seen = arith.cmpi sle, %key, %other : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

// The distance wraps after the row.
func.func @unsigned_distance(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c3 = arith.constant 3 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
// CHECK: taken for attention: no mask bounds its keys [

// A long cache has positions that wrap in this type.
func.func @short(%q: !q, %k: !k, %v: !k, %n: i16) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %byte = arith.index_cast %key : index to i16
    %seen = arith.cmpi slt, %byte, %n : i16
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

// The sum may have wrapped before it is widened.
func.func @widened_sum(%q: !q, %k: !k, %v: !k, %by: i32, %n: i64) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
// CHECK: taken for attention: no mask bounds its keys [

// Only straight code is repeated for the span.
func.func @branch(%q: !q, %k: !k, %v: !k, %other: i1, %n: index) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c3 = arith.constant 3 : index
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
// CHECK: taken for attention: no mask bounds its keys [

// What a hidden key scores. The products are scaled by 2 / log(2).

func.func @low_constant(%q: !q, %k: !k, %v: !k) -> !q {
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %low = arith.constant -8192.0 : f32
    %score = arith.select %seen, %x, %low : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -8.19e+03 [

// Ordinary scores come near it.
func.func @mild_constant(%q: !q, %k: !k, %v: !k) -> !q {
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %low = arith.constant -8191.0 : f32
    %score = arith.select %seen, %x, %low : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

func.func @added_infinity(%q: !q, %k: !k, %v: !k) -> !q {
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
// CHECK: taken for attention: keys after an end score -inf for products up to 5.9e+37 [

func.func @added_lowest(%q: !q, %k: !k, %v: !k) -> !q {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %lowest = arith.constant 0xFF7FFFFF : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %mask = arith.select %seen, %zero, %lowest : f32
    %score = arith.addf %mask, %x : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -3.4e+38 for products up to 1.47e+37 [

func.func @added_lowest_of_f16(%q: !q, %k: !k, %v: !k) -> !q {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %low = arith.constant -65504.0 : f32
    %mask = arith.select %seen, %zero, %low : f32
    %score = arith.addf %x, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -6.55e+04 for products up to 2.84e+03 [

// It is no lowest value, so a score is meant to be able to outweigh it.
func.func @added_constant(%q: !q, %k: !k, %v: !k) -> !q {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %low = arith.constant -1.0e+09 : f32
    %mask = arith.select %seen, %zero, %low : f32
    %score = arith.addf %x, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

func.func @added_to_a_bias(%q: !q, %k: !k, %v: !k, %bias: f32) -> !q {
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
// CHECK: taken for attention: keys after an end score -inf for products up to 0 [

func.func @inverted(%q: !q, %k: !k, %v: !k) -> !q {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %lowest = arith.constant 0xFF7FFFFF : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %number = arith.uitofp %seen : i1 to f32
    %rest = arith.subf %one, %number : f32
    %mask = arith.mulf %rest, %lowest : f32
    %score = arith.addf %x, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -3.4e+38 for products up to 1.47e+37 [

func.func @capped(%q: !q, %k: !k, %v: !k) -> !q {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %low = arith.constant -65504.0 : f32
    %mask = arith.select %seen, %zero, %low : f32
    %eight = arith.constant 8.0 : f32
    %small = arith.divf %x, %eight : f32
    %capped = math.tanh %small : f32
    %score = arith.addf %capped, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -6.55e+04 for products up to 2.27e+04 [

func.func @rounded(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %mask = arith.select %seen, %zero, %inf : f32
    %half = arith.truncf %x : f32 to f16
    %back = arith.extf %half : f16 to f32
    %score = arith.addf %back, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -inf for products up to 1.14e+04 [

func.func @scaled_afterwards(%q: !q, %k: !k, %v: !k) -> !q {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %low = arith.constant -65504.0 : f32
    %mask = arith.select %seen, %zero, %low : f32
    %sum = arith.addf %x, %mask : f32
    %score = arith.mulf %two, %sum : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -1.31e+05 for products up to 2.84e+03 [

func.func @two_masks(%q: !q, %k: !k, %v: !k, %other: i1) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %lowest = arith.constant 0xFF7FFFFF : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %first = arith.select %seen, %x, %inf : f32
    %score = arith.select %other, %first, %lowest : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -3.4e+38 [

// A later choice shows the key.
func.func @overridden(%q: !q, %k: !k, %v: !k, %other: i1) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %first = arith.select %seen, %x, %inf : f32
    %score = arith.select %other, %first, %zero : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

// Hidden keys score the most.
func.func @flipped(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %first = arith.select %seen, %x, %inf : f32
    %minus = arith.constant -1.0 : f32
    %score = arith.mulf %first, %minus : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

// Hidden keys score -1.
func.func @capped_afterwards(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %first = arith.select %seen, %x, %inf : f32
    %score = math.tanh %first : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

// Hidden keys score NaN.
func.func @in_eight_bits(%q: !q, %k: !k, %v: !k) -> !q {
  %two = arith.constant 2.0 : f32
  %lowest = arith.constant 0xFF7FFFFF : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %first = arith.select %seen, %x, %lowest : f32
    %byte = arith.truncf %first : f32 to f8E4M3FN
    %score = arith.extf %byte : f8E4M3FN to f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

// Keys that are skipped would not be checked.
func.func @may_fail(%q: !q, %k: !k, %v: !k, %other: i1) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-decline {{may fail}}
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    cf.assert %other, "no"
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#q = affine_map<(r, k, d, v) -> (r, d)>
#k = affine_map<(r, k, d, v) -> (k, d)>
#v = affine_map<(r, k, d, v) -> (k, v)>
#o = affine_map<(r, k, d, v) -> (r, v)>
#s = affine_map<(r, k, d, v) -> ()>
!q = tensor<2x16xf32>
!k = tensor<16x16xf32>

func.func @short_cache(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-decline {{the keys are few}}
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

// -----
#q = affine_map<(r, k, d, v) -> (r, d)>
#k = affine_map<(r, k, d, v) -> (k, d)>
#v = affine_map<(r, k, d, v) -> (k, v)>
#o = affine_map<(r, k, d, v) -> (r, v)>
#s = affine_map<(r, k, d, v) -> ()>
!q = tensor<17x16xf32>
!k = tensor<20x16xf32>

func.func @many_queries(%q: !q, %k: !k, %v: !k) -> !q {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-decline {{the queries are many}}
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %score = arith.addf %x, %one : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#q = affine_map<(r, k, d, v) -> (r, d)>
#k = affine_map<(r, k, d, v) -> (k, d)>
#v = affine_map<(r, k, d, v) -> (k, v)>
#o = affine_map<(r, k, d, v) -> (r, v)>
#s = affine_map<(r, k, d, v) -> ()>
!q = tensor<16x16xf32>
!k = tensor<20x16xf32>

func.func @one_block(%q: !q, %k: !k, %v: !k) -> !q {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %score = arith.addf %x, %one : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#key = affine_map<(r, k) -> (k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<2x2xf32>
!k = tensor<2x17xf32>
!v = tensor<17x2xf32>

func.func @divides_first(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -inf [
// IR-LABEL: func @divides_first(
// IR: attrs = {tensorc.key_loop}
// IR-NEXT: ^bb0
// IR-NEXT: arith.maxnumf
// IR: attrs = {tensorc.key_loop}
// IR-NEXT: ^bb0
// IR-NEXT: arith.addf
// IR: linalg.matmul {tensorc.key_loop}

func.func @guards_nan(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %weights = linalg.generic #each ins(%p : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %is_nan = arith.cmpf uno, %x, %x : f32
    %w = arith.select %is_nan, %zero, %x : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%weights, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -inf [

func.func @guards_rows(%q: !q, %k: !k, %v: !v, %dead: tensor<2xi1>) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %weights = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]} ins(%p, %dead : !k, tensor<2xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %is_dead: i1, %unused: f32):
    %w = arith.select %is_dead, %zero, %x : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%weights, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -inf [

func.func @finds_live_rows(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %false = arith.constant dense<false> : tensor<2xi1>
  %live = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]} ins(%scores : !k) outs(%false : tensor<2xi1>) {
  ^bb0(%x: f32, %so_far: i1):
    %test = arith.cmpf une, %x, %inf : f32
    %more = arith.ori %so_far, %test : i1
    linalg.yield %more : i1
  } -> tensor<2xi1>
  %weights = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]} ins(%p, %live : !k, tensor<2xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %is_live: i1, %unused: f32):
    %w = arith.select %is_live, %x, %zero : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%weights, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -inf [

// Hidden keys decide this reduction.
func.func @finds_masked_rows(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %false = arith.constant dense<false> : tensor<2xi1>
  %live = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]} ins(%scores : !k) outs(%false : tensor<2xi1>) {
  ^bb0(%x: f32, %so_far: i1):
    %test = arith.cmpf oeq, %x, %inf : f32
    %more = arith.ori %so_far, %test : i1
    linalg.yield %more : i1
  } -> tensor<2xi1>
  %weights = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]} ins(%p, %live : !k, tensor<2xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %is_live: i1, %unused: f32):
    %w = arith.select %is_live, %x, %zero : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%weights, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

// In a row of NaNs, the other operand tells keys apart.
func.func @compares_weights(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %weights = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]} ins(%p, %k : !k, !k) outs(%empty : !k) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %is_odd = arith.cmpf uno, %x, %y : f32
    %w = arith.select %is_odd, %zero, %x : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%weights, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

// In a row of NaNs, only hidden keys may keep theirs.
func.func @drops_weights(%q: !q, %k: !k, %v: !v, %dead: tensor<17xi1>) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %weights = linalg.generic {indexing_maps = [#all, #key, #all], iterator_types = ["parallel", "parallel"]} ins(%p, %dead : !k, tensor<17xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %is_dead: i1, %unused: f32):
    %w = arith.select %is_dead, %zero, %x : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%weights, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

// Hidden keys get a weight.
func.func @smooths_weights(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %weights = linalg.generic #each ins(%p : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %w = arith.addf %x, %one : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%weights, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

// Hidden keys turn a sum of -0.0 into 0.0.
func.func @adds_to_queries(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%q : !q) -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

// A hidden key adds 0 times -inf.
func.func @weighs_scores(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.generic {indexing_maps = [affine_map<(r, v, k) -> (r, k)>, affine_map<(r, v, k) -> (r, k)>, affine_map<(r, v, k) -> (r, v)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%p, %scores : !k, !k) outs(%start : !q) {
  ^bb0(%w: f32, %x: f32, %sum: f32):
    %term = arith.mulf %w, %x : f32
    %more = arith.addf %sum, %term : f32
    linalg.yield %more : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

// A finite input may give an infinite value.
func.func @computed_values(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.generic {indexing_maps = [affine_map<(r, v, k) -> (r, k)>, affine_map<(r, v, k) -> (k, v)>, affine_map<(r, v, k) -> (r, v)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%p, %v : !k, !v) outs(%start : !q) {
  ^bb0(%w: f32, %x: f32, %sum: f32):
    %value = arith.divf %one, %x : f32
    %term = arith.mulf %w, %value : f32
    %more = arith.addf %sum, %term : f32
    linalg.yield %more : f32
  } -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -inf for products up to 0 [

// The scores may be NaN whatever the factors are.
func.func @biased_product(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%k : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %mask = arith.select %seen, %zero, %inf : f32
    %score = arith.addf %x, %mask : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -inf for products up to 0 [

func.func @shared_mask(%q: !q, %k: !k, %v: !v) -> (!q, tensor<2x17xi1>) {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %bits = tensor.empty() : tensor<2x17xi1>
  %mask = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]} outs(%bits : tensor<2x17xi1>) {
  ^bb0(%unused: i1):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    linalg.yield %seen : i1
  } -> tensor<2x17xi1>
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]} ins(%products, %mask : !k, tensor<2x17xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r, %mask : !q, tensor<2x17xi1>
}
// CHECK: taken for attention: keys after an end score -inf [
// IR-LABEL: func @shared_mask(
// IR: %[[MASK:.+]] = linalg.generic {{.+}} outs(%{{.+}} : tensor<2x17xi1>)
// IR: %[[PRODUCTS:.+]] = linalg.generic {{.+}} ins(%{{[a-z0-9]+}} : tensor<2x17xf32>)
// IR: arith.cmpi sle
// IR: return %{{.+}}, %[[MASK]]

// It gives no bound, so it stays an op of its own.
func.func @unordered_mask(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %bits = tensor.empty() : tensor<2x17xi1>
  %mask = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel"]} outs(%bits : tensor<2x17xi1>) {
  ^bb0(%unused: i1):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi ne, %key, %row : index
    linalg.yield %seen : i1
  } -> tensor<2x17xi1>
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]} ins(%products, %mask : !k, tensor<2x17xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [
// IR-LABEL: func @unordered_mask(
// IR: ins(%{{.+}} : tensor<2x17xf32>, tensor<2x17xi1>)

func.func @constant_range(%q: !q, %k: !k, %v: !v, %n: i32) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %range = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]> : tensor<17xi32>
  %scores = linalg.generic {indexing_maps = [#all, #key, #all], iterator_types = ["parallel", "parallel"]} ins(%products, %range : !k, tensor<17xi32>) outs(%empty : !k) {
  ^bb0(%x: f32, %at: i32, %unused: f32):
    %seen = arith.cmpi slt, %at, %n : i32
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -inf [
// IR-LABEL: func @constant_range(
// IR-NOT: dense
// IR: arith.index_cast

// The last key has the first position.
func.func @constant_table(%q: !q, %k: !k, %v: !v, %n: i32) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %range = arith.constant dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0]> : tensor<17xi32>
  %scores = linalg.generic {indexing_maps = [#all, #key, #all], iterator_types = ["parallel", "parallel"]} ins(%products, %range : !k, tensor<17xi32>) outs(%empty : !k) {
  ^bb0(%x: f32, %at: i32, %unused: f32):
    %seen = arith.cmpi slt, %at, %n : i32
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

func.func @constant_triangle(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %mask = arith.constant dense<[[1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]> : tensor<2x17xi1>
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]} ins(%products, %mask : !k, tensor<2x17xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK: taken for attention: keys after an end score -inf [
// IR-LABEL: func @constant_triangle(
// IR-NOT: dense
// IR: arith.constant 3 : index

// Its edge is no diagonal.
func.func @constant_steps(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %mask = arith.constant dense<[[1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], [1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]]> : tensor<2x17xi1>
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]} ins(%products, %mask : !k, tensor<2x17xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %seen: i1, %unused: f32):
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK: taken for attention: no mask bounds its keys [

func.func @constant_values(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %table = arith.constant dense<1.0> : !v
  // expected-decline {{are constants}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %table : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

func.func @scheduled(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-decline {{a schedule of its own}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [1, 0, 0]>} ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

func.func @classifier(%q: !q, %k: !k, %v: !v, %rows: tensor<2xf32>) -> tensor<2xf32> {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-decline {{no product sums}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %r = linalg.reduce {arith.addf} ins(%p : !k) outs(%rows : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}

func.func @mixes_rows(%q: !q, %k: !k, %v: !v, %sum: tensor<f32>) -> tensor<f32> {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  // expected-decline {{can't all run in one loop}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %r = linalg.generic {indexing_maps = [#all, affine_map<(r, k) -> ()>], iterator_types = ["reduction", "reduction"]} ins(%p : !k) outs(%sum : tensor<f32>) {
  ^bb0(%x: f32, %so_far: f32):
    %more = arith.addf %so_far, %x : f32
    linalg.yield %more : f32
  } -> tensor<f32>
  return %r : tensor<f32>
}
