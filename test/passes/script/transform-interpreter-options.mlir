// RUN: tensorc-opt %s --split-input-file --verify-diagnostics --transform-interpreter --drop-schedule | filecheck %s

// CHECK-LABEL: func @interchanged_forall(
//       CHECK:   scf.forall (%[[J:.+]], %[[I:.+]]) = (0, 0) to (6, 8) step (2, 4)
//       CHECK:     tensor.parallel_insert_slice %{{.+}}[%[[I]], %[[J]]] [4, 2]
func.func @interchanged_forall(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %new:2 = transform.structured.fuse %op tile_sizes [4, 2] interchange [1, 0] {use_forall} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
// Numbers of threads overrule tile sizes.
// CHECK-LABEL: func @threads_and_sizes(
//       CHECK:   scf.forall (%{{.+}}) in (2)
func.func @threads_and_sizes(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %new:4 = transform.structured.tile_reduction_using_forall %op by num_threads = [0, 0, 2] tile_sizes = [0, 0, 1]
        : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

// -----
// CHECK-LABEL: func @allocated_parts(
//       CHECK:   %[[PARTS:.+]] = bufferization.alloc_tensor() {parts} : tensor<2x8x6xf32>
//       CHECK:   linalg.fill ins(%{{.+}} : f32) outs(%[[PARTS]] :
func.func @allocated_parts(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %new:4 = transform.structured.split_reduction %op {split_factor = 2, use_alloc} : (!op) -> (!op, !op, !op, !op)
    transform.annotate %new#0 "parts" : !op
    transform.yield
  }
}

// -----
func.func @promote_for_threads(%a: memref<4x4xf32>) {
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    // expected-error @+1 {{has a mapping, which tensorc can't apply}}
    %new = transform.structured.promote %op {mapping = [#gpu.memory_space<workgroup>]} : (!op) -> !op
    transform.yield
  }
}

// -----
// CHECK-LABEL: func @signature_of_tensors(
//  CHECK-SAME:     -> tensor<8x6xf32>
//       CHECK:   %[[SUM:.+]] = memref.alloc() alignment = 64
//       CHECK:   linalg.matmul {{.+}} outs(%[[SUM]] :
//  CHECK-NEXT:   bufferization.to_tensor %[[SUM]]
func.func @signature_of_tensors(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %new = transform.bufferization.one_shot_bufferize %root : (!op) -> !op
    transform.yield
  }
}

// -----
// CHECK-LABEL: func @only_this_function(
//  CHECK-SAME:     -> tensor<8x6xf32>
//       CHECK:   linalg.matmul {{.+}} : memref<8x6xf32>)
// CHECK-LABEL: func @other(
//  CHECK-NEXT:   tensor.empty
func.func @only_this_function(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
func.func @other() -> tensor<2xf32> {
  %e = tensor.empty() : tensor<2xf32>
  return %e : tensor<2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %function = transform.get_parent_op %op : (!op) -> !op
    %new = transform.bufferization.one_shot_bufferize %function : (!op) -> !op
    transform.yield
  }
}

// -----
// CHECK-LABEL: func @signature_without_layouts(
//  CHECK-SAME:     %[[C:[a-z0-9]+]]: memref<8x6xf32> {bufferization.writable = true}) -> memref<8x6xf32>
//  CHECK-NEXT:   linalg.matmul {{.+}} outs(%[[C]] :
func.func @signature_without_layouts(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %new = transform.bufferization.one_shot_bufferize layout{IdentityLayoutMap} %root
        {bufferize_function_boundaries = true} : (!op) -> !op
    transform.yield
  }
}

// -----
// CHECK-LABEL: func @analysis_only(
//  CHECK-NEXT:   linalg.matmul {__inplace_operands_attr__ = ["true", "true", "false"]}
func.func @analysis_only(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %new = transform.bufferization.one_shot_bufferize %root {test_analysis_only = true} : (!op) -> !op
    transform.yield
  }
}
