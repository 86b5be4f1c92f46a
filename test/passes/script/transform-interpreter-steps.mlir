// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule --allow-unregistered-dialect | filecheck %s

// One handle holds all the sizes, and the loop gets the mapping.
!op = !transform.any_op
func.func @packed_sizes(%t: tensor<4x6xf32>, %x: f32) -> tensor<4x6xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %0 : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %two = transform.param.constant 2 : i64 -> !transform.param<i64>
    %sizes = transform.merge_handles %two, %two : !transform.param<i64>
    %tiled, %loop = transform.structured.tile_using_forall %fill tile_sizes *(%sizes)
        (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!op, !transform.param<i64>) -> (!op, !op)
    transform.yield
  }
}
// CHECK-LABEL: func.func @packed_sizes(
//       CHECK:   scf.forall (%{{.+}}) in (2, 3)
//       CHECK:   } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}

// -----

// A parameter has one size for all targets, or one for each. A size of 0 makes no loop.
!op = !transform.any_op
func.func @sizes_by_target(%t: tensor<4x6xf32>, %x: f32) -> tensor<4x6xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<4x6xf32>) -> tensor<4x6xf32>
  %1 = linalg.fill ins(%x : f32) outs(%0 : tensor<4x6xf32>) -> tensor<4x6xf32>
  return %1 : tensor<4x6xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %zero = transform.param.constant 0 : i64 -> !transform.param<i64>
    %two = transform.param.constant 2 : i64 -> !transform.param<i64>
    %each = transform.merge_handles %zero, %two : !transform.param<i64>
    %tiled, %rows, %columns = transform.structured.tile_using_for %fill tile_sizes [%two, %each]
        : (!op, !transform.param<i64>, !transform.param<i64>) -> (!op, !op, !op)
    transform.match.operation_name %columns ["scf.for"] : !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @sizes_by_target(
//       CHECK:   linalg.fill {{.+}} -> tensor<2x6xf32>
//       CHECK:   linalg.fill {{.+}} -> tensor<2x2xf32>

// -----

!op = !transform.any_op
func.func @scalable_tile(%t: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %fill tile_sizes [[2]] : (!op) -> (!op, !op)
    transform.yield
  }
}
// CHECK-LABEL: func.func @scalable_tile(
//       CHECK:   %[[SCALE:.+]] = vector.vscale
//       CHECK:   %[[STEP:.+]] = affine.apply #{{.+}}%[[SCALE]]
//       CHECK:   scf.for {{.+}} step %[[STEP]]

// -----

// A producer moves in after those that use it, and one use inside is enough.
!op = !transform.any_op
func.func @fused_in_order(%t: tensor<4xf32>, %x: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %exp = linalg.exp ins(%filled : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %neg = linalg.negf ins(%exp : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %neg, %exp : tensor<4xf32>, tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %producers = transform.structured.match ops{["linalg.fill", "linalg.exp"]} in %root : (!op) -> !op
    %neg = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %neg tile_sizes [2] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %producers into %loop : (!op, !op) -> (!op, !op)
    transform.annotate %fused "fused" : !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @fused_in_order(
//       CHECK:   scf.forall
//       CHECK:     linalg.fill {fused} {{.+}} -> tensor<2xf32>
//       CHECK:     linalg.elementwise {{.+}}fused{{.+}} -> tensor<2xf32>

// -----

// `reduction_dims` agrees with the thread counts, or else with the tile sizes.
!op = !transform.any_op
func.func @reduction_dims(%t: tensor<4x4xi32>, %s: tensor<i32>) -> tensor<i32> {
  %0 = linalg.reduce { arith.addi } ins(%t : tensor<4x4xi32>) outs(%s : tensor<i32>) dimensions = [0, 1]
  %1 = linalg.reduce { arith.addi } ins(%t : tensor<4x4xi32>) outs(%0 : tensor<i32>) dimensions = [0, 1]
  return %1 : tensor<i32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %sums = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    %sum:2 = transform.split_handle %sums : (!op) -> (!op, !op)
    %0:4 = transform.structured.tile_reduction_using_forall %sum#0 reduction_dims = [1] by num_threads = [0, 2]
        mapping = [#gpu.thread<x>] : (!op) -> (!op, !op, !op, !op)
    %1:4 = transform.structured.tile_reduction_using_forall %sum#1 reduction_dims = [0] by tile_sizes = [1]
        : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}
// CHECK-LABEL: func.func @reduction_dims(
//       CHECK:   scf.forall (%{{.+}}) in (2)
//       CHECK:   } {mapping = [#gpu.thread<x>]}
//       CHECK:   scf.forall (%{{.+}})

// -----

// A step that finds its work done gives the same op.
!op = !transform.any_op
func.func @nothing_to_do(%t: tensor<2x2xf32>, %x: f32) -> tensor<2x2xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %named = transform.structured.specialize %fill : (!op) -> !op
    %generic = transform.structured.generalize %named : (!op) -> !op
    %same = transform.structured.interchange %generic : (!op) -> !op
    transform.annotate %same "same" : !op
    transform.yield
  }
}
//       CHECK: #[[$SAME:.+]] = affine_map<(d0, d1) -> (d0, d1)>
// CHECK-LABEL: func.func @nothing_to_do(
//  CHECK-NEXT:   linalg.generic {indexing_maps = [#{{.+}}, #[[$SAME]]]{{.+}} attrs = {{.*}}{same}

// -----

// A padding value may be poison, a string or a plain integer. The handles are those of the op, its pads and the copy back.
!op = !transform.any_op
func.func @padding_values(%a: tensor<3xi64>, %b: tensor<3xi64>, %c: tensor<3xi64>) -> tensor<3xi64> {
  %0 = linalg.add ins(%a, %b : tensor<3xi64>, tensor<3xi64>) outs(%c : tensor<3xi64>) -> tensor<3xi64>
  return %0 : tensor<3xi64>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %padded, %pads, %copy = transform.structured.pad %add pad_to_multiple_of [4]
        {padding_dimensions = [0], padding_values = [#ub.poison, "5", 7], nofold_flags = [0, 1, 0]} : (!op) -> (!op, !op, !op)
    transform.match.operation_name %padded ["linalg.add"] : !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @padding_values(
//  CHECK-SAME:     %[[A:.+]]: tensor<3xi64>, %[[B:.+]]: tensor<3xi64>, %[[C:.+]]: tensor<3xi64>)
//       CHECK:   %[[ZERO:.+]] = arith.constant 0 : i64
//       CHECK:   tensor.pad %[[A]] low[0] high[1]
//       CHECK:     tensor.yield %[[ZERO]]
//       CHECK:   %[[FIVE:.+]] = arith.constant 5 : i64
//       CHECK:   tensor.pad %[[B]] nofold low[0] high[1]
//       CHECK:     tensor.yield %[[FIVE]]
//       CHECK:   %[[SEVEN:.+]] = arith.constant 7 : i64
//       CHECK:   tensor.pad %[[C]] low[0] high[1]
//       CHECK:     tensor.yield %[[SEVEN]]

// -----

!op = !transform.any_op
func.func @padding_of_booleans(%a: tensor<3xi1>, %b: tensor<3xi1>) -> tensor<3xi1> {
  %0 = linalg.copy ins(%a : tensor<3xi1>) outs(%b : tensor<3xi1>) -> tensor<3xi1>
  return %0 : tensor<3xi1>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %copy = transform.structured.match ops{["linalg.copy"]} in %root : (!op) -> !op
    %0:3 = transform.structured.pad %copy pad_to_multiple_of [4]
        {padding_dimensions = [0], padding_values = [false, "1 : i1"]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}
// CHECK-LABEL: func.func @padding_of_booleans(
//       CHECK:   arith.constant false
//       CHECK:   tensor.pad
//       CHECK:   arith.constant true
//       CHECK:   tensor.pad

// -----

// IREE's form has a fifth result, which stays empty.
!op = !transform.any_op
func.func @unpack_with_five_results(%tiles: tensor<2x2xf32>, %t: tensor<3xf32>) -> tensor<3xf32> {
  %0 = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<2x2xf32> -> tensor<3xf32>
  return %0 : tensor<3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %unpack = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !transform.op<"linalg.unpack">
    %0:5 = transform.structured.lower_unpack %unpack : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">,
        !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">, !op)
    transform.match.operation_empty %0#4 : !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @unpack_with_five_results(
//       CHECK:   tensor.extract_slice %{{.+}}[0] [3] [1]

// -----

// A memory space may be a number, of which 0 is the default space.
!op = !transform.any_op
func.func @numbered_spaces(%m: memref<4xf32>, %x: f32) {
  %view = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1]>>
  linalg.fill ins(%x : f32) outs(%view : memref<2xf32, strided<[1]>>)
  linalg.fill ins(%x : f32) outs(%view : memref<2xf32, strided<[1]>>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %first, %second = transform.split_handle %fill : (!op) -> (!op, !op)
    %0 = transform.structured.promote %first {memory_space = 0} : (!op) -> !op
    %1 = transform.structured.promote %second {memory_space = 1} : (!op) -> !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @numbered_spaces(
//       CHECK:   memref.alloc() : memref<2xf32>
//       CHECK:   memref.alloc() : memref<2xf32, 1>

// -----

// A pad is vectorized only on request.
!op = !transform.any_op
func.func @kept_pad(%t: tensor<3xf32>, %x: f32) -> tensor<4xf32> {
  %0 = tensor.pad %t low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}
func.func @vectorized_pad(%t: tensor<3xf32>, %x: f32) -> tensor<4xf32> {
  %0 = tensor.pad %t low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<3xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %first, %second = transform.split_handle %f : (!op) -> (!op, !op)
    %0 = transform.structured.vectorize_children_and_apply_patterns %first : (!op) -> !op
    %1 = transform.structured.vectorize_children_and_apply_patterns %second {vectorize_padding} : (!op) -> !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @kept_pad(
//  CHECK-NEXT:   tensor.pad
// CHECK-LABEL: func.func @vectorized_pad(
//       CHECK:   vector.transfer_read {{.+}} : tensor<3xf32>, vector<4xf32>

// -----

!op = !transform.any_op
func.func @copy_of_a_dynamic_operand(%t: tensor<2x?xf32>) -> tensor<2x?xf32> {
  return %t : tensor<2x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %return = transform.structured.match ops{["func.return"]} in %root : (!op) -> !op
    %copy = transform.iree.copy_tensor_operand %return [0] : (!op) -> !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @copy_of_a_dynamic_operand(
//       CHECK:   %[[SIZE:.+]] = tensor.dim
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty(%[[SIZE]]) : tensor<2x?xf32>
//  CHECK-NEXT:   %[[COPY:.+]] = linalg.copy ins(%{{.+}}) outs(%[[EMPTY]] :
//  CHECK-NEXT:   return %[[COPY]]

// -----

// Merging the two squares lets the patterns fold their difference.
!op = !transform.any_op
func.func @patterns_after_cse(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %difference = arith.subi %a, %b : i32
  return %difference : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @patterns_after_cse(
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   return %[[ZERO]]

// -----

// A whole chain of dead ops goes, from the first op of the function on.
!op = !transform.any_op
func.func @dead_chain(%x: f32) -> f32 {
  %a = arith.negf %x : f32
  %b = math.exp %a : f32
  return %x : f32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_dce to %f : !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @dead_chain(
//  CHECK-NEXT:   return

// -----

// A pass's option may come from a parameter, and a unit attribute switches one on.
!op = !transform.any_op
func.func @options_of_a_pass(%t: tensor<2xf32>, %x: f32) -> tensor<2xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  %1 = linalg.exp ins(%0 : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %on = transform.param.constant unit -> !transform.any_param
    %g = transform.apply_registered_pass "generalize-named-ops" with options = {"keep-fills" = %on} to %f
        : (!op, !transform.any_param) -> !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @options_of_a_pass(
//  CHECK-NEXT:   linalg.fill
//  CHECK-NEXT:   linalg.generic

// -----

!op = !transform.any_op
func.func @allocated(%n: index, %x: f32) -> tensor<?xf32> {
  %bits = arith.constant 3 : index
  %size = arith.andi %n, %bits : index
  %empty = tensor.empty(%size) : tensor<?xf32>
  %0 = linalg.fill ins(%x : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %empty = transform.structured.match ops{["tensor.empty"]} in %root : (!op) -> !transform.op<"tensor.empty">
    %alloc = transform.bufferization.empty_tensor_to_alloc_tensor %empty
        : (!transform.op<"tensor.empty">) -> !transform.op<"bufferization.alloc_tensor">
    transform.yield
  }
}
// CHECK-LABEL: func.func @allocated(
//       CHECK:   %[[SIZE:.+]] = arith.andi
//  CHECK-NEXT:   %[[ALLOC:.+]] = bufferization.alloc_tensor(%[[SIZE]]) : tensor<?xf32>
//  CHECK-NEXT:   linalg.fill {{.+}} outs(%[[ALLOC]] :

// -----

!op = !transform.any_op
func.func @filled_in_place(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %empty = tensor.empty() : tensor<2xf32>
  %part = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %0 = tensor.insert_slice %part into %t[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return %0 : tensor<4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.bufferization.eliminate_empty_tensors %f : !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @filled_in_place(
//       CHECK:   %[[PART:.+]] = tensor.extract_slice %{{.+}}[1] [2] [1]
//       CHECK:   linalg.fill {{.+}} outs(%[[PART]] :

// -----

// IREE's step also converts the signature. Ops without a destination get one first, and others' calls don't matter.
!op = !transform.any_op
func.func @bufferized_alone(%t: tensor<2xf32>) -> tensor<2xf32> {
  %0 = arith.negf %t : tensor<2xf32>
  return %0 : tensor<2xf32>
}
func.func private @other()
func.func private @calls_other() {
  call @other() : () -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match attributes {sym_name = "bufferized_alone"} in %root : (!op) -> !op
    %g = transform.iree.bufferize %f : (!op) -> !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @bufferized_alone(
//  CHECK-SAME:     %[[IN:.+]]: memref<2xf32>
//       CHECK:   linalg.generic {{.+}} ins(%[[IN]] : memref<2xf32>)

// -----

// A module may hold calls, and on request ops that bufferization doesn't know, which still get tensors.
!op = !transform.any_op
module @payload {
  func.func private @other()
  // not-runnable: the op has no meaning
  func.func private @unknown_op(%t: tensor<2xf32>) -> tensor<2xf32> {
    call @other() : () -> ()
    %0 = "demo.op"(%t) : (tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %payload = transform.structured.match attributes {sym_name = "payload"} in %root : (!op) -> !op
    %0 = transform.bufferization.one_shot_bufferize %payload {allow_unknown_ops = true, bufferize_function_boundaries = true}
        : (!op) -> !op
    transform.yield
  }
}
// CHECK-LABEL: func.func private @unknown_op(
//  CHECK-SAME:     %[[IN:.+]]: memref<2xf32
//       CHECK:   %[[TENSOR:.+]] = bufferization.to_tensor %[[IN]]
//  CHECK-NEXT:   "demo.op"(%[[TENSOR]]) : (tensor<2xf32>)

// -----

!op = !transform.any_op
func.func @one_trip(%m: memref<2xf32>, %x: f32) {
  scf.forall (%i) in (1) {
    memref.store %x, %m[%i] : memref<2xf32>
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    transform.loop.promote_if_one_iteration %loop : !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @one_trip(
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   memref.store %{{.+}}[%[[C0]]]
//  CHECK-NEXT:   return

// -----

// IREE's step also unwraps the loops of one trip.
!op = !transform.any_op
func.func @invariant_everywhere(%m: memref<2xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c1 step %c1 {
      %y = arith.negf %x : f32
      memref.store %y, %m[%i] : memref<2xf32>
    }
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.iree.apply_licm %f : !op
    transform.yield
  }
}
// CHECK-LABEL: func.func @invariant_everywhere(
//       CHECK:   %[[Y:.+]] = arith.negf
//  CHECK-NEXT:   scf.for %[[I:.+]] = %{{.+}} to
//  CHECK-NEXT:     memref.store %[[Y]], %{{.+}}[%[[I]]]
