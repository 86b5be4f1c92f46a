// Each wrong pass leaves valid IR, and changes only the function that is named after it.
// RUN: not tensorc-opt %s --split-input-file --load-pass-plugin=%S/../Inputs/wrong_passes.py --verify-semantics \
// RUN:   --mlir-pass-pipeline-crash-reproducer=%t.mlir --cse --wrong-fuse-fill-into-reduction --wrong-drop-store-offset \
// RUN:   --wrong-swap-forall-results --wrong-zero-extend --wrong-tile-local-index --wrong-lose-tail 2>&1 | filecheck %s
// RUN: not tensorc-opt %t.mlir --run-reproducer --load-pass-plugin=%S/../Inputs/wrong_passes.py --verify-semantics \
// RUN:   --mlir-pass-pipeline-crash-reproducer=%t.again.mlir 2>&1 | filecheck %s --check-prefix=AGAIN

// CHECK: :[[# @LINE + 3]]:1: error: the pass 'wrong-fuse-fill-into-reduction' changed the meaning of @fill: in result[0], {{.+}} elements differ; element [0] is {{.+}}, but was
// CHECK: reproducer generated at
// AGAIN: error: the pass 'wrong-fuse-fill-into-reduction' changed the meaning of @fill
func.func @fill(%x: tensor<4x8xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %sums = scf.for %k = %c0 to %c8 step %c4 iter_args(%partial = %zeros) -> tensor<4xf32> {
    %tile = tensor.extract_slice %x[0, %k] [4, 4] [1, 1] : tensor<4x8xf32> to tensor<4x4xf32>
    %more = linalg.reduce { arith.addf } ins(%tile : tensor<4x4xf32>) outs(%partial : tensor<4xf32>) dimensions = [1]
    scf.yield %more : tensor<4xf32>
  }
  return %sums : tensor<4xf32>
}

// -----
!source = !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
!padded = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<6xf32>>
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
// CHECK: error: the pass 'wrong-drop-store-offset' changed the meaning of @offset: in binding[1],
func.func @offset() {
  %in = hal.interface.binding.subspan layout(#layout) binding(0) : !source
  %out = hal.interface.binding.subspan layout(#layout) binding(1) : !padded
  %x = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [4], strides = [1] : !source -> tensor<4xf32>
  iree_tensor_ext.dispatch.tensor.store %x, %out, offsets = [1], sizes = [4], strides = [1] : tensor<4xf32> -> !padded
  return
}

// -----
// CHECK: error: the pass 'wrong-swap-forall-results' changed the meaning of @swap: in result[0],
func.func @swap(%x: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %empty = tensor.empty() : tensor<8xf32>
  %r:2 = scf.forall (%i) = (0) to (8) step (4) shared_outs(%a = %empty, %b = %empty) -> (tensor<8xf32>, tensor<8xf32>) {
    %tile = tensor.extract_slice %x[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
    %negated = arith.negf %tile : tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %negated into %b[%i] [4] [1] : tensor<4xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %tile into %a[%i] [4] [1] : tensor<4xf32> into tensor<8xf32>
    }
  }
  return %r#0, %r#1 : tensor<8xf32>, tensor<8xf32>
}

// -----
// CHECK: error: the pass 'wrong-zero-extend' changed the meaning of @extend: in result[0], {{.+}} is {{[0-9]+}}, but was -{{[0-9]+}}
func.func @extend(%x: tensor<?xi8>) -> tensor<?xi32> {
  %wide = arith.extsi %x : tensor<?xi8> to tensor<?xi32>
  return %wide : tensor<?xi32>
}

// -----
// CHECK: error: the pass 'wrong-tile-local-index' changed the meaning of @index: in result[0], 4 of 8 elements differ; element [4] is 0, but was 4
func.func @index() -> tensor<8xindex> {
  %empty = tensor.empty() : tensor<8xindex>
  %r = scf.forall (%i) = (0) to (8) step (4) shared_outs(%out = %empty) -> tensor<8xindex> {
    %init = tensor.empty() : tensor<4xindex>
    %tile = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]} outs(%init : tensor<4xindex>) {
    ^bb0(%unused: index):
      %j = linalg.index 0 : index
      %global = arith.addi %i, %j : index
      linalg.yield %global : index
    } -> tensor<4xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %out[%i] [4] [1] : tensor<4xindex> into tensor<8xindex>
    }
  }
  return %r : tensor<8xindex>
}

// -----
// CHECK: error: the pass 'wrong-lose-tail' changed the meaning of @tail: in result[0], 2 of 10 elements differ; element [8] is nan
// CHECK: note: the outcome now depends on undefined contents
// CHECK: :[[# @LINE + 2]]:12: note: they come from this 'tensor.empty'
func.func @tail(%x: tensor<10xf32>) -> tensor<10xf32> {
  %empty = tensor.empty() : tensor<10xf32>
  %r = scf.forall (%i) = (0) to (10) step (4) shared_outs(%out = %empty) -> tensor<10xf32> {
    %n = affine.min affine_map<(i) -> (10 - i, 4)>(%i)
    %tile = tensor.extract_slice %x[%i] [%n] [1] : tensor<10xf32> to tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %out[%i] [%n] [1] : tensor<?xf32> into tensor<10xf32>
    }
  }
  return %r : tensor<10xf32>
}
