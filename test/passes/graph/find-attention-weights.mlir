// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --decompose-composite-ops --find-attention %s \
// RUN:   --explain=find-attention --verify-diagnostics=only-expected

// What a hidden key adds to the reductions that follow the maximum.

#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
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
  // expected-remark @below {{attention: keys after an end score -inf [}}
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

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
func.func @guards_rows(%q: !q, %k: !k, %v: !v, %dead: tensor<4xi1>) -> !q {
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
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %weights = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]} ins(%p, %dead : !k, tensor<4xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %is_dead: i1, %unused: f32):
    %w = arith.select %is_dead, %zero, %x : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%weights, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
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
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %false = arith.constant dense<false> : tensor<4xi1>
  %live = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]} ins(%scores : !k) outs(%false : tensor<4xi1>) {
  ^bb0(%x: f32, %so_far: i1):
    %test = arith.cmpf une, %x, %inf : f32
    %more = arith.ori %so_far, %test : i1
    linalg.yield %more : i1
  } -> tensor<4xi1>
  %weights = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]} ins(%p, %live : !k, tensor<4xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %is_live: i1, %unused: f32):
    %w = arith.select %is_live, %x, %zero : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%weights, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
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
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %false = arith.constant dense<false> : tensor<4xi1>
  %live = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]} ins(%scores : !k) outs(%false : tensor<4xi1>) {
  ^bb0(%x: f32, %so_far: i1):
    %test = arith.cmpf oeq, %x, %inf : f32
    %more = arith.ori %so_far, %test : i1
    linalg.yield %more : i1
  } -> tensor<4xi1>
  %weights = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]} ins(%p, %live : !k, tensor<4xi1>) outs(%empty : !k) {
  ^bb0(%x: f32, %is_live: i1, %unused: f32):
    %w = arith.select %is_live, %x, %zero : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%weights, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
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
  // expected-remark @below {{attention: no mask bounds its keys [}}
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

// -----
#all = affine_map<(r, k) -> (r, k)>
#key = affine_map<(r, k) -> (k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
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
  // expected-remark @below {{attention: no mask bounds its keys [}}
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

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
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
  // expected-remark @below {{attention: no mask bounds its keys [}}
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

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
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
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%q : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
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
  // expected-remark @below {{attention: no mask bounds its keys [}}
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

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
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
  // expected-remark @below {{attention: keys after an end score -inf for products up to 0 [}}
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

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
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
  // expected-remark @below {{attention: keys after an end score -inf for products up to 0 [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
func.func @rounds_weights(%q: !q, %k: !k, %v: !v) -> !q {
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
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %weights = linalg.generic #each ins(%p : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %half = arith.truncf %x : f32 to bf16
    %w = arith.extf %half : bf16 to f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%weights, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// Only casts are followed.
func.func @scales_weights(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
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
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %weights = linalg.generic #each ins(%p : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %w = arith.mulf %x, %two : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%weights, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// A row with no key takes the sum of all values.
func.func @replaces_nan_by_one(%q: !q, %k: !k, %v: !v) -> !q {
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
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %weights = linalg.generic #each ins(%p : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %is_nan = arith.cmpf uno, %x, %x : f32
    %w = arith.select %is_nan, %one, %x : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%weights, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// In a row of NaN weights, only the key with the NaN score loses its own.
func.func @guards_nan_of_scores(%q: !q, %k: !k, %v: !v) -> !q {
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
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %weights = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%p, %scores : !k, !k) outs(%empty : !k) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %is_nan = arith.cmpf uno, %y, %y : f32
    %w = arith.select %is_nan, %zero, %x : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%weights, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
func.func @base_two(%q: !q, %k: !k, %v: !v) -> !q {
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
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %top = linalg.reduce {arith.maximumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%scores, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp2 %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %total_start = linalg.fill ins(%zero : f32) outs(%rows : !row) -> !row
  %total = linalg.reduce {arith.addf} ins(%e : !k) outs(%total_start : !row) dimensions = [1]
  %p = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%e, %total : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %sum: f32, %unused: f32):
    %w = arith.divf %x, %sum : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// If all the seen scores are NaN, the hidden ones make the maximum -inf. So they count as under a finite mask.
func.func @maximum_from_nan(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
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
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%nan : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: keys after an end score -3.4e+38 [}}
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

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
func.func @maximum_from_anything(%q: !q, %k: !k, %v: !v, %old: !row) -> !q {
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
  // expected-remark @below {{attention: keys after an end score -3.4e+38 [}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%old : !row) dimensions = [1]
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

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// Under a score of inf only that key has a NaN exponential, but all have NaN quotients.
func.func @guards_nan_of_exponentials(%q: !q, %k: !k, %v: !v) -> !q {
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
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%scores, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %total_start = linalg.fill ins(%zero : f32) outs(%rows : !row) -> !row
  %total = linalg.reduce {arith.addf} ins(%e : !k) outs(%total_start : !row) dimensions = [1]
  %p = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%e, %total : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %sum: f32, %unused: f32):
    %w = arith.divf %x, %sum : f32
    linalg.yield %w : f32
  } -> !k
  %weights = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%p, %e : !k, !k) outs(%empty : !k) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %is_nan = arith.cmpf uno, %y, %y : f32
    %w = arith.select %is_nan, %zero, %x : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%weights, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
func.func @subtracts_something_else(%q: !q, %k: !k, %v: !v) -> (!q, !row) {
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
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic #each ins(%scores : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %shifted = arith.subf %x, %inf : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %v : !k, !v) outs(%start : !q) -> !q
  return %r, %top : !q, !row
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
func.func @subtracts_nothing(%q: !q, %k: !k, %v: !v) -> (!q, !row) {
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
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic #each ins(%scores : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %w = math.exp %x : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %v : !k, !v) outs(%start : !q) -> !q
  return %r, %top : !q, !row
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// Only a sum of exponentials is known to be 0 for all keys or none.
func.func @sum_of_guarded_weights(%q: !q, %k: !k, %v: !v) -> !q {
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
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%scores, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %guarded = linalg.generic #each ins(%e : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %is_nan = arith.cmpf uno, %x, %x : f32
    %w = arith.select %is_nan, %zero, %x : f32
    linalg.yield %w : f32
  } -> !k
  %total_start = linalg.fill ins(%zero : f32) outs(%rows : !row) -> !row
  %total = linalg.reduce {arith.addf} ins(%guarded : !k) outs(%total_start : !row) dimensions = [1]
  %p = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%e, %total : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %sum: f32, %unused: f32):
    %w = arith.divf %x, %sum : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// It may be 0, which makes only the hidden weights NaN.
func.func @divides_by_the_maximum(%q: !q, %k: !k, %v: !v) -> !q {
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
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%scores, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %p = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%e, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %w = arith.divf %x, %most : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
func.func @subtracts_the_sum(%q: !q, %k: !k, %v: !v) -> !q {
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
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%scores, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %total_start = linalg.fill ins(%zero : f32) outs(%rows : !row) -> !row
  %total = linalg.reduce {arith.addf} ins(%e : !k) outs(%total_start : !row) dimensions = [1]
  %p = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%e, %total : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %sum: f32, %unused: f32):
    %w = arith.subf %x, %sum : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// That is the weight of a hidden key.
func.func @least_weight(%q: !q, %k: !k, %v: !v) -> (!q, !row) {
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
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%scores, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %least_start = linalg.fill ins(%zero : f32) outs(%rows : !row) -> !row
  %least = linalg.reduce {arith.minimumf} ins(%e : !k) outs(%least_start : !row) dimensions = [1]
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %v : !k, !v) outs(%start : !q) -> !q
  return %r, %least : !q, !row
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
func.func @sum_of_scores(%q: !q, %k: !k, %v: !v) -> (!q, !row) {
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
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%scores, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %total_start = linalg.fill ins(%zero : f32) outs(%rows : !row) -> !row
  %total = linalg.reduce {arith.addf} ins(%scores : !k) outs(%total_start : !row) dimensions = [1]
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %v : !k, !v) outs(%start : !q) -> !q
  return %r, %total : !q, !row
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#key = affine_map<(r, k) -> (k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// No weight takes part in it.
func.func @sum_of_other_products(%q: !q, %k: !k, %v: !v, %factors: tensor<17xf32>) -> (!q, !row) {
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
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%scores, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %total_start = linalg.fill ins(%zero : f32) outs(%rows : !row) -> !row
  %total = linalg.generic {indexing_maps = [#all, #key, #row], iterator_types = ["parallel", "reduction"]}
      ins(%products, %factors : !k, tensor<17xf32>) outs(%total_start : !row) {
  ^bb0(%x: f32, %factor: f32, %sum: f32):
    %term = arith.mulf %factor, %x : f32
    %more = arith.addf %sum, %term : f32
    linalg.yield %more : f32
  } -> !row
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %v : !k, !v) outs(%start : !q) -> !q
  return %r, %total : !q, !row
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// No tensor tells whether the factor is finite.
func.func @sum_of_multiples(%q: !q, %k: !k, %v: !v) -> (!q, !row) {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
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
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: keys after an end score -inf for products up to 0 [}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%scores, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %total_start = linalg.fill ins(%zero : f32) outs(%rows : !row) -> !row
  %total = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%e : !k) outs(%total_start : !row) {
  ^bb0(%w: f32, %sum: f32):
    %term = arith.mulf %w, %two : f32
    %more = arith.addf %sum, %term : f32
    linalg.yield %more : f32
  } -> !row
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %v : !k, !v) outs(%start : !q) -> !q
  return %r, %total : !q, !row
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// Any finite product stays hidden.
func.func @unscaled_product(%q: !q, %k: !k, %v: !v) -> !q {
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
    %mask = arith.select %seen, %zero, %inf : f32
    %score = arith.addf %x, %mask : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: keys after an end score -inf for products up to 3.4e+38 [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// A finite input may give an infinite score.
func.func @computed_keys(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.generic {indexing_maps = [affine_map<(i, j, s) -> (i, s)>, affine_map<(i, j, s) -> (s, j)>, affine_map<(i, j, s) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%q, %k : !q, !k) outs(%zeros : !k) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %inverse = arith.divf %one, %y : f32
    %term = arith.mulf %x, %inverse : f32
    %more = arith.addf %sum, %term : f32
    linalg.yield %more : f32
  } -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %mask = arith.select %seen, %zero, %inf : f32
    %score = arith.addf %x, %mask : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: keys after an end score -inf for products up to 0 [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!ints = tensor<4x17xi32>
func.func @integer_products(%q: tensor<4x4xi8>, %k: tensor<4x17xi8>, %v: !v, %out: !q) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %none = arith.constant 0 : i32
  %empty = tensor.empty() : !k
  %sums = tensor.empty() : !ints
  %zeros = linalg.fill ins(%none : i32) outs(%sums : !ints) -> !ints
  %products = linalg.matmul ins(%q, %k : tensor<4x4xi8>, tensor<4x17xi8>) outs(%zeros : !ints) -> !ints
  %scores = linalg.generic #each ins(%products : !ints) outs(%empty : !k) {
  ^bb0(%x: i32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %number = arith.sitofp %x : i32 to f32
    %mask = arith.select %seen, %zero, %inf : f32
    %score = arith.addf %number, %mask : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: keys after an end score -inf for products up to 0 [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%out : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// Hidden keys change no such maximum, whatever it starts from.
func.func @maximum_keeps_nan(%q: !q, %k: !k, %v: !v) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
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
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%nan : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %top = linalg.reduce {arith.maximumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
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

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// The factor comes first, and the product is rounded.
func.func @finite_mask_from_nan(%q: !q, %k: !k, %v: !v) -> !q {
  %zero = arith.constant 0.0 : f32
  %lowest_f16 = arith.constant -65504.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %row : index
    %first = arith.select %seen, %x, %lowest_f16 : f32
    %factor = arith.constant 0.9 : f32
    %score = arith.mulf %factor, %first : f32
    linalg.yield %score : f32
  } -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%nan : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: keys after an end score -5.9e+04 [}}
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

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#none = affine_map<(r, k) -> ()>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// No tensor tells whether it is finite.
func.func @scalar_operand(%q: !q, %k: !k, %v: !v) -> (!q, !row) {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %two = arith.constant 2.0 : f32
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
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: keys after an end score -inf for products up to 0 [}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%scores, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %total_start = linalg.fill ins(%zero : f32) outs(%rows : !row) -> !row
  %total = linalg.generic {indexing_maps = [#all, #none, #row], iterator_types = ["parallel", "reduction"]}
      ins(%e, %two : !k, f32) outs(%total_start : !row) {
  ^bb0(%w: f32, %factor: f32, %sum: f32):
    %term = arith.mulf %w, %factor : f32
    %more = arith.addf %sum, %term : f32
    linalg.yield %more : f32
  } -> !row
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %v : !k, !v) outs(%start : !q) -> !q
  return %r, %total : !q, !row
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// The first sum would do, but the second counts every key.
func.func @counts_keys(%q: !q, %k: !k, %v: !v) -> (!q, !row, !row) {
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
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%scores, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %total_start = linalg.fill ins(%zero : f32) outs(%rows : !row) -> !row
  %sums:2 = linalg.generic {indexing_maps = [#all, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%e : !k) outs(%total_start, %total_start : !row, !row) {
  ^bb0(%w: f32, %sum: f32, %other: f32):
    %more = arith.addf %sum, %w : f32
    %next = arith.addf %other, %one : f32
    linalg.yield %more, %next : f32, f32
  } -> (!row, !row)
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %v : !k, !v) outs(%start : !q) -> !q
  return %r, %sums#0, %sums#1 : !q, !row, !row
}
