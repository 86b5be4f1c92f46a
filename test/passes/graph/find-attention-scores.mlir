// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --decompose-composite-ops --canonicalize --find-attention %s \
// RUN:   --explain=find-attention --verify-diagnostics=only-expected

// What a hidden key scores. The op scales its products by 2 / log(2).

#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @low_constant(%q: !q, %k: !k, %v: !k) -> !q {
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -8.19e+03 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Ordinary scores come near it.
func.func @mild_constant(%q: !q, %k: !k, %v: !k) -> !q {
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @added_infinity(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -inf for products up to 5.9e+37 [}}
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @added_lowest(%q: !q, %k: !k, %v: !k) -> !q {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %lowest = arith.constant 0xFF7FFFFF : f32
  // expected-remark @below {{attention: keys after an end score -3.4e+38 for products up to 1.47e+37 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @added_lowest_of_f16(%q: !q, %k: !k, %v: !k) -> !q {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -6.55e+04 for products up to 2.84e+03 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// It is no lowest value, so a score is meant to be able to outweigh it.
func.func @added_constant(%q: !q, %k: !k, %v: !k) -> !q {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @added_to_a_bias(%q: !q, %k: !k, %v: !k, %bias: f32) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -inf for products up to 0 [}}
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @inverted(%q: !q, %k: !k, %v: !k) -> !q {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %lowest = arith.constant 0xFF7FFFFF : f32
  // expected-remark @below {{attention: keys after an end score -3.4e+38 for products up to 1.47e+37 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @capped(%q: !q, %k: !k, %v: !k) -> !q {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -6.55e+04 for products up to 2.27e+04 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @rounded(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -inf for products up to 1.14e+04 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @scaled_afterwards(%q: !q, %k: !k, %v: !k) -> !q {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -1.31e+05 for products up to 2.84e+03 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @two_masks(%q: !q, %k: !k, %v: !k, %other: i1) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %lowest = arith.constant 0xFF7FFFFF : f32
  // expected-remark @below {{attention: keys after an end score -3.4e+38 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// A later choice shows the key.
func.func @overridden(%q: !q, %k: !k, %v: !k, %other: i1) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Hidden keys score the most.
func.func @flipped(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Hidden keys score -1.
func.func @capped_afterwards(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Hidden keys score NaN.
func.func @in_eight_bits(%q: !q, %k: !k, %v: !k) -> !q {
  %two = arith.constant 2.0 : f32
  %lowest = arith.constant 0xFF7FFFFF : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @added_lowest_of_bf16(%q: !q, %k: !k, %v: !k) -> !q {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -3.39e+38 for products up to 1.47e+37 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %low = arith.constant 0xFF7F0000 : f32
    %mask = arith.select %seen, %zero, %low : f32
    %score = arith.addf %x, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @added_almost_lowest(%q: !q, %k: !k, %v: !k) -> !q {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %low = arith.constant 0xFF7EFFFF : f32
    %mask = arith.select %seen, %zero, %low : f32
    %score = arith.addf %x, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// A true bit is -1, so hidden keys score the most.
func.func @sign_bit(%q: !q, %k: !k, %v: !k) -> !q {
  %two = arith.constant 2.0 : f32
  %lowest_f16 = arith.constant -65504.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %hidden = arith.cmpi sgt, %key, %row : index
    %number = arith.sitofp %hidden : i1 to f32
    %mask = arith.mulf %number, %lowest_f16 : f32
    %score = arith.addf %x, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @signed_byte(%q: !q, %k: !k, %v: !k) -> !q {
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -6.55e+04 for products up to 2.84e+03 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %none = arith.constant 0 : i8
    %all = arith.constant -1 : i8
    %byte = arith.select %seen, %none, %all : i8
    %number = arith.sitofp %byte : i8 to f32
    %high = arith.constant 65504.0 : f32
    %mask = arith.mulf %number, %high : f32
    %score = arith.addf %x, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// The byte is 255.
func.func @unsigned_byte(%q: !q, %k: !k, %v: !k) -> !q {
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %none = arith.constant 0 : i8
    %all = arith.constant -1 : i8
    %byte = arith.select %seen, %none, %all : i8
    %number = arith.uitofp %byte : i8 to f32
    %high = arith.constant 65504.0 : f32
    %mask = arith.mulf %number, %high : f32
    %score = arith.addf %x, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// A score counts as no lower than its type has numbers.
func.func @overflows(%q: !q, %k: !k, %v: !k) -> !q {
  %two = arith.constant 2.0 : f32
  %lowest = arith.constant 0xFF7FFFFF : f32
  // expected-remark @below {{attention: keys after an end score -3.4e+38 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %first = arith.select %seen, %x, %lowest : f32
    %score = arith.mulf %first, %two : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @overflows_f16(%q: !q, %k: !k, %v: !k) -> !q {
  %two = arith.constant 2.0 : f32
  %lowest = arith.constant 0xFF7FFFFF : f32
  // expected-remark @below {{attention: keys after an end score -6.55e+04 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %first = arith.select %seen, %x, %lowest : f32
    %half = arith.truncf %first : f32 to f16
    %score = arith.extf %half : f16 to f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @divided_afterwards(%q: !q, %k: !k, %v: !k) -> !q {
  %two = arith.constant 2.0 : f32
  %lowest_f16 = arith.constant -65504.0 : f32
  // expected-remark @below {{attention: keys after an end score -2.18e+04 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %first = arith.select %seen, %x, %lowest_f16 : f32
    %three = arith.constant 3.0 : f32
    %score = arith.divf %first, %three : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// It ends among ordinary scores.
func.func @shrunk(%q: !q, %k: !k, %v: !k) -> !q {
  %two = arith.constant 2.0 : f32
  %lowest_f16 = arith.constant -65504.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %first = arith.select %seen, %x, %lowest_f16 : f32
    %nine = arith.constant 9.0 : f32
    %score = arith.divf %first, %nine : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @divided_by_zero(%q: !q, %k: !k, %v: !k) -> !q {
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  %lowest = arith.constant 0xFF7FFFFF : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %mask = arith.select %seen, %zero, %lowest : f32
    %first = arith.addf %x, %mask : f32
    %score = arith.divf %first, %zero : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Hidden keys score NaN.
func.func @times_zero(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %first = arith.select %seen, %x, %inf : f32
    %score = arith.mulf %first, %zero : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Scores of either sign become infinite.
func.func @times_infinity(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -inf for products up to 0 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %huge = arith.constant 0x7F800000 : f32
    %scaled = arith.mulf %x, %huge : f32
    %mask = arith.select %seen, %zero, %inf : f32
    %score = arith.addf %scaled, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// The factor may be negative.
func.func @unknown_factor(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %first = arith.select %seen, %x, %inf : f32
    %score = arith.mulf %first, %x : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @unknown_divisor(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %first = arith.select %seen, %x, %inf : f32
    %score = arith.divf %first, %x : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @scaled_infinity(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -inf for products up to 5.9e+37 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %mask = arith.select %seen, %zero, %inf : f32
    %sum = arith.addf %x, %mask : f32
    %quarter = arith.constant 0.25 : f32
    %score = arith.mulf %sum, %quarter : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// The second mask is added to more than a multiple of the product.
func.func @added_twice(%q: !q, %k: !k, %v: !k) -> !q {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %lowest = arith.constant 0xFF7FFFFF : f32
  %lowest_f16 = arith.constant -65504.0 : f32
  // expected-remark @below {{attention: keys after an end score -3.4e+38 for products up to 0 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %mask = arith.select %seen, %zero, %lowest_f16 : f32
    %other = arith.select %seen, %one, %lowest : f32
    %first = arith.addf %x, %mask : f32
    %score = arith.addf %first, %other : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Unlike tanh, this may be larger than its operand.
func.func @added_to_a_power(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -inf for products up to 0 [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %power = math.exp %x : f32
    %mask = arith.select %seen, %zero, %inf : f32
    %score = arith.addf %power, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
func.func @divided_infinity(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 0 : index
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %first = arith.select %seen, %x, %inf : f32
    %three = arith.constant 3.0 : f32
    %score = arith.divf %first, %three : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
