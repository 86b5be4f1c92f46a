// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

#all = affine_map<(r, k) -> (r, k)>
#row = affine_map<(r, k) -> (r)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<4x4xf32>
!k = tensor<4x130xf32>
!v = tensor<130x4xf32>
!row = tensor<4xf32>

// The only seen score is NaN. Skipping the hidden ones left the maximum at the NaN that it starts from.
func.func @maximum_from_nan() {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %q = util.unfoldable_constant dense<1.0> : !q
  %ones = util.unfoldable_constant dense<1.0> : !k
  %odd = arith.constant dense<0x7FC00000> : tensor<4x1xf32>
  %spoilt = tensor.insert_slice %odd into %ones[0, 0] [4, 1] [1, 1] : tensor<4x1xf32> into !k
  %k = util.optimization_barrier %spoilt : !k
  %v = util.unfoldable_constant dense<1.0> : !v
  %end = util.unfoldable_constant 0 : index
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %end : index
    %score = arith.select %seen, %x, %inf : f32
    linalg.yield %score : f32
  } -> !k
  %rows = tensor.empty() : !row
  %top_start = linalg.fill ins(%nan : f32) outs(%rows : !row) -> !row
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
  %is_nan = arith.cmpf uno, %r, %r : !q
  %bytes = arith.extui %is_nan : tensor<4x4xi1> to tensor<4x4xi8>
  check.expect_eq_const(%bytes, dense<1> : tensor<4x4xi8>) : tensor<4x4xi8>
  check.expect_eq_const(%top, dense<0xFF800000> : !row) : !row
  return
}

// The only seen score is inf, so all quotients are NaN, but just that key has a NaN exponential. Skipping the others gave 0.
func.func @guard_on_another_weight() {
  %inf = arith.constant 0xFF800000 : f32
  %zero = arith.constant 0.0 : f32
  %q = util.unfoldable_constant dense<1.0> : !q
  %ones = util.unfoldable_constant dense<1.0> : !k
  %odd = arith.constant dense<0x7F800000> : tensor<4x1xf32>
  %spoilt = tensor.insert_slice %odd into %ones[0, 0] [4, 1] [1, 1] : tensor<4x1xf32> into !k
  %k = util.optimization_barrier %spoilt : !k
  %v = util.unfoldable_constant dense<1.0> : !v
  %end = util.unfoldable_constant 0 : index
  %empty = tensor.empty() : !k
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !k) -> !k
  %products = linalg.matmul ins(%q, %k : !q, !k) outs(%zeros : !k) -> !k
  %scores = linalg.generic #each ins(%products : !k) outs(%empty : !k) {
  ^bb0(%x: f32, %unused: f32):
    %key = linalg.index 1 : index
    %seen = arith.cmpi sle, %key, %end : index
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
  %total_start = linalg.fill ins(%zero : f32) outs(%rows : !row) -> !row
  %total = linalg.reduce {arith.addf} ins(%e : !k) outs(%total_start : !row) dimensions = [1]
  %p = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%e, %total : !k, !row) outs(%empty : !k) {
  ^bb0(%x: f32, %sum: f32, %unused: f32):
    %w = arith.divf %x, %sum : f32
    %is_odd = arith.cmpf uno, %x, %x : f32
    %guarded = arith.select %is_odd, %zero, %w : f32
    linalg.yield %guarded : f32
  } -> !k
  %start = linalg.fill ins(%zero : f32) outs(%q : !q) -> !q
  %r = linalg.matmul ins(%p, %v : !k, !v) outs(%start : !q) -> !q
  %is_nan = arith.cmpf uno, %r, %r : !q
  %bytes = arith.extui %is_nan : tensor<4x4xi1> to tensor<4x4xi8>
  check.expect_eq_const(%bytes, dense<1> : tensor<4x4xi8>) : tensor<4x4xi8>
  return
}
