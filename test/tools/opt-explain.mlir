// RUN: tensorc-opt %s --rematerialize-parallel-ops --cse --explain=rematerialize-parallel-ops -o %t 2>&1 \
// RUN:   | filecheck %s --check-prefix=ONE
// RUN: tensorc-opt --explain %s --cse --cse --canonicalize --canonicalize -o %t 2>&1 | filecheck %s --check-prefix=EACH
// RUN: tensorc-compile %s --explain --target=x86-64-v3 --compile-to=lower -o %t 2>&1 | filecheck %s --check-prefix=WHOLE
// RUN: tensorc-opt %s --fuse-elementwise-ops=policy=cost --expand-math --explain -o %t 2>&1 | filecheck %s --check-prefix=OWN

// A pass tells its own refusals: not those of its tidying, nor one for each op that it isn't about.
// OWN-NOT: not rewritten by
//     OWN: not fused:
// OWN-NOT: not rewritten by
//     OWN: nothing changed: the pass found nothing to do in this 'builtin.module' [expand-math]

#map = affine_map<(i) -> (i)>
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
!out = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<8xf32>>

func.func @stored() {
  %first = hal.interface.binding.subspan layout(#layout) binding(0) : !out
  %second = hal.interface.binding.subspan layout(#layout) binding(1) : !out
  %x = iree_tensor_ext.dispatch.tensor.load %first, offsets = [0], sizes = [8], strides = [1] : !out -> tensor<8xf32>
  %empty = tensor.empty() : tensor<8xf32>
  %negated = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]}
      ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %b = arith.negf %a : f32
    linalg.yield %b : f32
  } -> tensor<8xf32>
  // ONE: [[# @LINE + 1]]:14: remark: producer at line [[# @LINE - 6]] not rematerialized: the producer is stored to binding 1
  %squared = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]}
      ins(%negated : tensor<8xf32>) outs(%empty : tensor<8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %b = arith.mulf %a, %a : f32
    linalg.yield %b : f32
  } -> tensor<8xf32>
  iree_tensor_ext.dispatch.tensor.store %negated, %second, offsets = [0], sizes = [8], strides = [1] : tensor<8xf32> -> !out
  iree_tensor_ext.dispatch.tensor.store %squared, %first, offsets = [0], sizes = [8], strides = [1] : tensor<8xf32> -> !out
  return
}
// ONE-NOT: [cse]

// A pass that doesn't report is explained by what it changed, and a second run repeats nothing.
func.func @scalars(%x: i32, %y: i32) -> (i32, i32) {
  %a = arith.muli %x, %y : i32
  // EACH: [[# @LINE + 1]]:8: remark: 'arith.muli' removed [cse]
  %b = arith.muli %x, %y : i32
  // EACH: remark: nothing changed: the pass found nothing to do in this 'builtin.module' [cse]
  // EACH: [[# @LINE + 1]]:11: remark: 'arith.subi' rewritten by "cancel equal operands": x - x -> 0
  %zero = arith.subi %a, %b : i32
  // EACH: [[# @LINE + 1]]:11: remark: 'arith.xori' not rewritten by "cancel equal operands": the operands differ
  %bits = arith.xori %x, %y : i32
  // EACH-NOT: 'arith.xori' not rewritten by "cancel equal operands"
  return %zero, %bits : i32, i32
}

// The whole compiler tells its main decisions, still at the lines that the user wrote.
func.func @product(%a: tensor<256x256xf32>, %b: tensor<256x256xf32>, %c: tensor<256x256xf32>) -> tensor<256x256xf32> {
  // WHOLE-NOT: cancel equal operands
  //     WHOLE: [[# @LINE + 6]]:8: remark: 'linalg.generic' put in the dispatch @product_dispatch_0 [form-dispatches]
  //     WHOLE: [[# @LINE + 5]]:8: remark: 'linalg.generic' split into tasks: tiles of
  //     WHOLE: [[# @LINE + 4]]:8: remark: 'linalg.generic' tiled: {{.+}}, at the level distribution [tile-and-fuse]
  //     WHOLE: [[# @LINE + 3]]:8: remark: 'linalg.generic' vectorized: {{[0-9x]+}} lanes
  //     WHOLE: [[# @LINE + 2]]:8: remark: '{{.+}}' not bufferized in place:
  //     WHOLE: [[# @LINE + 1]]:8: remark: 'memref.copy' added: it copies a {{.+}}<256x256xf32> [bufferize]
  %d = linalg.matmul ins(%a, %b : tensor<256x256xf32>, tensor<256x256xf32>) outs(%c : tensor<256x256xf32>) -> tensor<256x256xf32>
  return %d : tensor<256x256xf32>
}

// A producer that is no candidate at all gets a reason too.
func.func @behind_a_reshape(%x: tensor<2x4xf32>, %init: tensor<8xf32>) -> tensor<8xf32> {
  %copy = linalg.copy ins(%x : tensor<2x4xf32>) outs(%x : tensor<2x4xf32>) -> tensor<2x4xf32>
  %flat = tensor.collapse_shape %copy [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  // ONE: not rematerialized: a 'tensor.collapse_shape' stands between the two
  %negated = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]}
      ins(%flat : tensor<8xf32>) outs(%init : tensor<8xf32>) {
  ^bb0(%a: f32, %out: f32):
    %b = arith.negf %a : f32
    linalg.yield %b : f32
  } -> tensor<8xf32>
  return %negated : tensor<8xf32>
}
// ONE-NOT: [cse]
