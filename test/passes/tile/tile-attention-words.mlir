// RUN: tensorc-opt --split-input-file --record-target=cpu=znver4 --decompose-composite-ops --canonicalize --find-attention %s \
// RUN:   --form-dot-products --form-dispatches --estimate-work --version-dispatches --tile-attention \
// RUN:   --mlir-print-local-scope | filecheck %s

#q = affine_map<(h, r, k, d, v) -> (h, r, d)>
#k = affine_map<(h, r, k, d, v) -> (k, d)>
#v = affine_map<(h, r, k, d, v) -> (k, v)>
#o = affine_map<(h, r, k, d, v) -> (h, r, v)>
#s = affine_map<(h, r, k, d, v) -> ()>
!q = tensor<3x?x32xbf16>
!k = tensor<?x32xbf16>

// One dispatch has versions for one row, for a few and for many. Its work is not known from its sizes.
func.func @one_head_of_keys(%q: !q, %k: !k, %v: !k) -> !q {
  %scale = arith.constant 0.25 : bf16
  %zero = arith.constant 0.0 : f32
  %inf = arith.constant 0xFF800000 : f32
  %r = iree_linalg_ext.attention {indexing_maps = [#q, #k, #v, #s, #o]} ins(%q, %k, %v, %scale : !q, !k, !k, bf16) outs(%q : !q) {
  ^bb0(%x: f32):
    %row = iree_linalg_ext.index 1 : index
    %key = iree_linalg_ext.index 2 : index
    %seen = arith.cmpi sle, %key, %row : index
    %mask = arith.select %seen, %zero, %inf : f32
    %score = arith.addf %x, %mask : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
// CHECK-LABEL: func private @one_head_of_keys_dispatch_0(
//  CHECK-SAME:     tensorc.work = {loops =
//       CHECK:   scf.forall {{.+}} step (128)
//       CHECK:     vector_common_parallel = [3, 1, 8, 0], vector_reduction = [0, 0, 0, 16]>, {{.+}} = {runs = [1, 2]}
//  CHECK-NEXT:     ^bb0
//  CHECK-NEXT:     packed.join
//  CHECK-NEXT:     packed.dot
//       CHECK:   } else {
//       CHECK:   scf.forall {{.+}} step (128)
//       CHECK:   } else {
//       CHECK:     packed.dot bf16 %[[WORD:[a-z0-9_]+]], bf16 %[[WORD]] :
//       CHECK:   scf.forall {{.+}} step (32)
