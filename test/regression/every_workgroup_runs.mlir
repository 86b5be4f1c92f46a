// Late in IREE's pipeline a dispatch has one tile for each workgroup and no loop. Only workgroup 0 used to run.

// DEFINE: %{run} = tensorc-run %s --input=6xf32=1,2,3,4,5,6 --input=6xf32
// DEFINE: %{right} = --workgroups=3 --expected_output=6xf32=-1,-2,-3,-4,-5,-6
// RUN: %{run} %{right}
// RUN: %{run} %{right} --sanitize
// RUN: tensorc-run %s --workgroups=3 --compare-to=%s
// RUN: tensorc-run %s --workgroups=3 --find-mismatch=%t
// RUN: sed 's/hal.interface.workgroup.id.0./arith.constant 0/' %s > %t.one.mlir
// RUN: not tensorc-run %t.one.mlir --workgroups=3 --compare-to=%s 2>&1 | filecheck %s --check-prefix=PARTIAL
// RUN: not tensorc-run %t.one.mlir --workgroups=3 --compare-to=%t.one.mlir 2>&1 | filecheck %s --check-prefix=REFUSED
// RUN: tensorc-opt %s --tensorc-cpu-pipeline --verify-semantics=strict -o %t
// RUN: not %{run} 2>&1 | filecheck %s
// RUN: not tensorc-run %s 2>&1 | filecheck %s
// CHECK: error: @negate runs once for each workgroup, but nothing in its IR says how many there are along x
// PARTIAL: differ
// REFUSED: error: @negate takes no counts of workgroups

#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer, ReadOnly>, #hal.pipeline.binding<storage_buffer>]>
!in = !iree_tensor_ext.dispatch.tensor<readonly:tensor<6xf32>>
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<6xf32>>

func.func @negate() {
  %in = hal.interface.binding.subspan layout(#layout) binding(0) flags(ReadOnly) : !in
  %out = hal.interface.binding.subspan layout(#layout) binding(1) : !out
  %id = hal.interface.workgroup.id[0] : index
  %start = affine.apply affine_map<()[id] -> (2 * id)>()[%id]
  %tile = iree_tensor_ext.dispatch.tensor.load %in, offsets = [%start], sizes = [2], strides = [1] : !in -> tensor<2xf32>
  %negated = arith.negf %tile : tensor<2xf32>
  iree_tensor_ext.dispatch.tensor.store %negated, %out, offsets = [%start], sizes = [2], strides = [1] : tensor<2xf32> -> !out
  return
}
