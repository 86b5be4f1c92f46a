// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --decompose-composite-ops --find-attention %s \
// RUN:   --explain=find-attention --verify-diagnostics=only-expected --mlir-print-local-scope | filecheck %s

// What is taken for attention. On this target a part has 16 keys and a block 16 queries.

#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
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
  // expected-remark @below {{attention: keys after an end score -inf [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}
// CHECK-LABEL: func @divides_first(
// CHECK: attrs = {tensorc.key_loop}
// CHECK-NEXT: ^bb0
// CHECK-NEXT: arith.maxnumf
// CHECK: attrs = {tensorc.key_loop}
// CHECK-NEXT: ^bb0
// CHECK-NEXT: arith.addf
// CHECK: linalg.matmul {tensorc.key_loop}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<17x16xf32>
// Keys that are skipped would not be checked.
func.func @may_fail(%q: !q, %k: !k, %v: !k, %other: i1) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-decline {{may fail}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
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
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<2x16xf32>
!k = tensor<16x16xf32>
func.func @short_cache(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  // expected-decline {{the keys are few}}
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
!q = tensor<17x16xf32>
!k = tensor<20x16xf32>
func.func @many_queries(%q: !q, %k: !k, %v: !k) -> !q {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-decline {{the queries are many}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %score = arith.addf %x, %one : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<16x16xf32>
!k = tensor<20x16xf32>
func.func @one_block(%q: !q, %k: !k, %v: !k) -> !q {
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %score = arith.addf %x, %one : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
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

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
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

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
func.func @classifier(%q: !q, %k: !k, %v: !v, %rows: tensor<4xf32>) -> tensor<4xf32> {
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
  %r = linalg.reduce {arith.addf} ins(%p : !k) outs(%rows : tensor<4xf32>) dimensions = [1]
  return %r : tensor<4xf32>
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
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

// -----
!q = tensor<4x4xf64>
!k = tensor<4x17xf64>
!v = tensor<17x4xf64>
func.func @doubles(%q: !q, %k: !k, %v: !v) -> !q {
  %zero = arith.constant 0.0 : f64
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f64) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%products : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f64) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
!q = tensor<4x4xf16>
!k = tensor<4x17xf16>
!v = tensor<17x4xf16>
!row = tensor<4xf16>
func.func @halves(%q: !q, %k: !k, %v: !v, %old: !row) -> !row {
  %zero = arith.constant 0.0 : f16
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f16) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  // expected-decline {{no maximum of f32 or f64}}
  %top = linalg.reduce {arith.maxnumf} ins(%products : !k) outs(%old : !row) dimensions = [1]
  return %top : !row
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
func.func @no_product(%q: !q, %k: !k, %v: !v) -> !row {
  %inf = arith.constant 0xFF800000 : f32
  %empty = tensor.empty() : !k
  %scores = linalg.generic #each ins(%k : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %score = arith.negf %x : f32
    linalg.yield %score : f32
  } -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-decline {{not over the results of a product}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  return %top : !row
}

// -----
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
func.func @product_behind_a_sum(%q: !q, %k: !k, %v: !v) -> !row {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic {indexing_maps = [affine_map<(r, k, s) -> (s, k)>, affine_map<(r, k, s) -> (r, k)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%products : !k) outs(%zeros : !k) {
  ^bb0(%x: f32, %sum: f32):
    %more = arith.addf %sum, %x : f32
    linalg.yield %more : f32
  } -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-decline {{not over the results of a product}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  return %top : !row
}

// -----
#all = affine_map<(r, k) -> (r, k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
func.func @same_product_for_all_keys(%q: !q, %k: !k, %v: !v) -> !row {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %products = linalg.matmul ins(%k, %v : !k, !v) outs(%start : !q) -> !q
  %empty = tensor.empty() : !k
  %scores = linalg.generic {indexing_maps = [#all, affine_map<(r, k) -> (r, r)>, #all], iterator_types = ["parallel", "parallel"]}
      ins(%k, %products : !k, !q) outs(%empty : !k) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %score = arith.addf %x, %y : f32
    linalg.yield %score : f32
  } -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-decline {{not over the results of a product}}
  %top = linalg.reduce {arith.maxnumf} ins(%scores : !k) outs(%top_start : !row) dimensions = [1]
  return %top : !row
}

// -----
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
func.func @product_outside_a_branch(%q: !q, %k: !k, %v: !v, %old: !row, %flag: i1) -> !row {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %rows = tensor.empty() : !row
  %chosen = scf.if %flag -> !row {
    %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
    // expected-decline {{not over the results of a product}}
    %top = linalg.reduce {arith.maxnumf} ins(%products : !k) outs(%top_start : !row) dimensions = [1]
    scf.yield %top : !row
  } else {
    scf.yield %old : !row
  }
  return %chosen : !row
}

// -----
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
func.func @values_inside_a_branch(%q: !q, %k: !k, %v: !v, %flag: i1) -> !q {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  // expected-decline {{needed whole}}
  %p = linalg.softmax dimension(1) ins(%products : !k) outs(%empty : !k) -> !k
  %chosen = scf.if %flag -> !q {
    %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
    %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
    scf.yield %r : !q
  } else {
    scf.yield %q : !q
  }
  return %chosen : !q
}

// -----
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
func.func @returns_weights(%q: !q, %k: !k, %v: !v) -> (!q, !k) {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  // expected-decline {{needed whole}}
  %p = linalg.softmax dimension(1) ins(%products : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r, %p : !q, !k
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
func.func @reads_by_position(%q: !q, %k: !k, %v: !v) -> !q {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %row = linalg.index 0 : index
    %first = tensor.extract %products[%row, %c0] : !k
    %score = arith.subf %x, %first : f32
    linalg.yield %score : f32
  } -> !k
  // expected-decline {{needed whole}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
func.func @reads_backward(%q: !q, %k: !k, %v: !v) -> !q {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic {indexing_maps = [#all, affine_map<(r, k) -> (r, 16 - k)>, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %products : !k, !k) outs(%empty : !k) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %score = arith.addf %x, %y : f32
    linalg.yield %score : f32
  } -> !k
  // expected-decline {{needed whole}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#turned = affine_map<(r, k) -> (k, r)>
!q = tensor<17x17xf32>
!k = !q
!v = !q
func.func @reads_both_ways(%q: !q, %k: !k, %v: !v) -> !q {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic {indexing_maps = [#all, #turned, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %products : !k, !k) outs(%empty : !k) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %score = arith.addf %x, %y : f32
    linalg.yield %score : f32
  } -> !k
  // expected-decline {{needed whole}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#turned = affine_map<(r, k) -> (k, r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<17x17xf32>
!k = !q
!v = !q
func.func @joins_both_ways(%q: !q, %k: !k, %v: !v) -> !q {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %negated = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %score = arith.negf %x : f32
    linalg.yield %score : f32
  } -> !k
  %scores = linalg.generic {indexing_maps = [#all, #turned, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %negated : !k, !k) outs(%empty : !k) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %score = arith.addf %x, %y : f32
    linalg.yield %score : f32
  } -> !k
  // expected-decline {{needed whole}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// A fold that may not be reordered can not be split among the keys.
func.func @folds_in_order(%q: !q, %k: !k, %v: !v, %old: !row) -> (!q, !row) {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  // expected-decline {{needed whole}}
  %p = linalg.softmax dimension(1) ins(%products : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  %fold = linalg.generic {indexing_maps = [#all, #row], iterator_types = ["parallel", "reduction"]}
      ins(%p : !k) outs(%old : !row) {
  ^bb0(%x: f32, %so_far: f32):
    %more = arith.subf %x, %so_far : f32
    linalg.yield %more : f32
  } -> !row
  return %r, %fold : !q, !row
}

// -----
#all = affine_map<(r, k) -> (r, k)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
func.func @relative_bias(%q: !q, %k: !k, %v: !v, %bias: tensor<20xf32>) -> !q {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic {indexing_maps = [#all, affine_map<(r, k) -> (r + k)>, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %bias : !k, tensor<20xf32>) outs(%empty : !k) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %score = arith.addf %x, %y : f32
    linalg.yield %score : f32
  } -> !k
  // expected-decline {{an index that is no loop}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// They have no loop over keys.
func.func @constant_queries(%q: !q, %k: !k, %v: !v) -> !q {
  %zero = arith.constant 0.0 : f32
  %fixed = arith.constant dense<0.5> : !q
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%fixed, %k : !q, !k) outs(%zeros : !k) -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%products : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
!row = tensor<4xf32>
// The other op would have to run in the middle of the tasks.
func.func @maximum_needed_early(%q: !q, %k: !k, %v: !v) -> (!q, f32) {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%inf : f32) outs(%rows : !row) -> !row
  // expected-decline {{can't all run in one loop}}
  %top = linalg.reduce {arith.maxnumf} ins(%products : !k) outs(%top_start : !row) dimensions = [1]
  %early = tensor.extract %top[%c0] : !row
  %e = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%products, %top : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %most: f32, %unused: f32):
    %shifted = arith.subf %x, %most : f32
    %w = math.exp %shifted : f32
    linalg.yield %w : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%e, %v : !k, !v) outs(%start : !q) -> !q
  return %r, %early : !q, f32
}

// -----
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// Only a maximum over one loop is looked at.
func.func @maximum_of_all(%q: !q, %k: !k, %v: !v, %old: tensor<f32>) -> (!q, tensor<f32>) {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %top = linalg.reduce {arith.maxnumf} ins(%products : !k) outs(%old : tensor<f32>) dimensions = [0, 1]
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%products, %v : !k, !v) outs(%start : !q) -> !q
  return %r, %top : !q, tensor<f32>
}
// CHECK-LABEL: func @maximum_of_all(
//   CHECK-NOT: key_loop
//       CHECK: return

// -----
#all = affine_map<(r, k) -> (r, k)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
func.func @two_ways_from_the_product(%q: !q, %k: !k, %v: !v) -> !q {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %negated = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %score = arith.negf %x : f32
    linalg.yield %score : f32
  } -> !k
  %scores = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%negated, %negated : !k, !k) outs(%empty : !k) {
  ^bb0(%x: f32, %y: f32, %unused: f32):
    %score = arith.mulf %x, %y : f32
    linalg.yield %score : f32
  } -> !k
  // expected-remark @below {{attention: no mask bounds its keys [}}
  %p = linalg.softmax dimension(1) ins(%scores : !k) outs(%empty : !k) -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  return %r : !q
}

// -----
#all = affine_map<(r, k) -> (r, k)>
#none = affine_map<(r, k) -> ()>
!q = tensor<4x4xf32>
!k = tensor<4x17xf32>
!v = tensor<17x4xf32>
// All rows share its result.
func.func @maximum_into_one_place(%q: !q, %k: !k, %v: !v, %old: tensor<f32>) -> (!q, tensor<f32>) {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %top = linalg.generic {indexing_maps = [#all, #none], iterator_types = ["parallel", "reduction"]}
      ins(%products : !k) outs(%old : tensor<f32>) {
  ^bb0(%x: f32, %most: f32):
    %more = arith.maxnumf %most, %x : f32
    linalg.yield %more : f32
  } -> tensor<f32>
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%products, %v : !k, !v) outs(%start : !q) -> !q
  return %r, %top : !q, tensor<f32>
}
// CHECK-LABEL: func @maximum_into_one_place(
//   CHECK-NOT: key_loop
//       CHECK: return
