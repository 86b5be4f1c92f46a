// RUN: tensorc-run %s --check
// RUN: tensorc-run %s --check --tiny-tiles
// RUN: tensorc-run %s --check --interpret

// An element that was pushed down passed its equal and fell out, though ties go to the lower index.
func.func @ties_keep_their_order() {
  %x = util.unfoldable_constant dense<[2, -2, 5]> : tensor<3xi32>
  %init = util.unfoldable_constant dense<0> : tensor<2xi32>
  %r = iree_linalg_ext.topk_v2 dimension(0) ins(%x : tensor<3xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %left = math.absi %a : i32
    %right = math.absi %b : i32
    %wins = arith.cmpi sgt, %left, %right : i32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<2xi32>
  check.expect_eq_const(%r, dense<[5, 2]> : tensor<2xi32>) : tensor<2xi32>
  return
}

// The interpreter let in the 2, which doesn't beat the last slot, and compiled code left the 9 in its slot.
func.func @unsorted_inits() {
  %x = util.unfoldable_constant dense<[2, 4]> : tensor<2xi32>
  %init = util.unfoldable_constant dense<[1, 9, 3]> : tensor<3xi32>
  %r = iree_linalg_ext.topk_v2 dimension(0) ins(%x : tensor<2xi32>) outs(%init : tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32):
    %wins = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<3xi32>
  check.expect_eq_const(%r, dense<[4, 1, 9]> : tensor<3xi32>) : tensor<3xi32>
  return
}
