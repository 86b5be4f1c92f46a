// RUN: tensorc-opt --split-input-file --record-target=cpu=tiny --decompose-composite-ops --find-attention %s \
// RUN:   --form-dispatches --tile-attention | filecheck %s

#q = affine_map<(r, k, d, v) -> (r, d)>
#k = affine_map<(r, k, d, v) -> (k, d)>
#v = affine_map<(r, k, d, v) -> (k, v)>
#o = affine_map<(r, k, d, v) -> (r, v)>
#s = affine_map<(r, k, d, v) -> ()>
#all = affine_map<(i, j) -> (i, j)>
#each = {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
!q = tensor<1x16xf32>
!k = tensor<?x16xf32>

// One query would be too little to group by. The cheap op on the keys comes along, and moves into their product.
// The costly one on the values would be repeated by each block of queries, and stays outside.
func.func @one_dispatch(%q: !q, %k: !k, %v: !k, %scale: f32) -> !q {
  %keys = linalg.generic #each ins(%k : !k) outs(%k : !k) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.absf %x : f32
    linalg.yield %y : f32
  } -> !k
  %values = linalg.generic #each ins(%v : !k) outs(%v : !k) {
  ^bb0(%x: f32, %unused: f32):
    %y = math.floor %x : f32
    linalg.yield %y : f32
  } -> !k
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %keys, %values, %scale : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    iree_linalg_ext.yield %x : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func @one_dispatch(
// CHECK-COUNT-2: flow.dispatch
//   CHECK-NOT:   flow.dispatch
//       CHECK: func private
//       CHECK:   math.floor
//       CHECK: func private
//   CHECK-NOT:   linalg.generic
//       CHECK:   scf.forall
//       CHECK:     math.absf
//  CHECK-NEXT:     arith.mulf
//       CHECK:   scf.forall
//       CHECK:   arith.divf
