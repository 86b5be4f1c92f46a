// RUN: tensorc-opt --decompose-composite-ops --find-attention --tile-attention %s | filecheck %s

#maps = [affine_map<(r, k, d, v) -> (r, d)>, affine_map<(r, k, d, v) -> (k, d)>, affine_map<(r, k, d, v) -> (k, v)>,
         affine_map<(r, k, d, v) -> ()>, affine_map<(r, k, d, v) -> (r, v)>]
!q = tensor<1x16xf32>
!k = tensor<40x16xf32>
// Where one item is parallelism enough, it is a task of its own.
module attributes {hal.executable.target = #hal.executable.target<"llvm-cpu", "x86", {cpu = "x86-64", parallelism = 1}>} {
func.func @one_task(%q: !q, %k: !k, %v: !k) -> !q {
  %inf = arith.constant 0xFF800000 : f32
  %two = arith.constant 2.0 : f32
  %c35 = arith.constant 35 : index
  %r = iree_linalg_ext.attention {indexing_maps = #maps} ins(%q, %k, %v, %two : !q, !k, !k, f32) outs(%q : !q) {
  ^bb0(%x: f32):
    %key = iree_linalg_ext.index 1 : index
    %seen = arith.cmpi slt, %key, %c35 : index
    %score = arith.select %seen, %x, %inf : f32
    iree_linalg_ext.yield %score : f32
  } -> !q
  return %r : !q
}
}
// CHECK-LABEL: func @one_task(
//       CHECK: scf.forall (%{{.+}}) in (1) shared_outs
//       CHECK: linalg.generic
//   CHECK-NOT: scf.forall (
//       CHECK: return
