// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// The exact form of what a thread does, on the smallest layouts that show it.

#group = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [4, 1, 1] subgroup_size = 2>
#everyone = #iree_vector_ext.nested_layout<subgroup_tile = [2], batch_tile = [1], outer_tile = [1],
  thread_tile = [2], element_tile = [2], subgroup_strides = [1], thread_strides = [1]>
#lanes = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [1], outer_tile = [1],
  thread_tile = [2], element_tile = [4], subgroup_strides = [0], thread_strides = [1]>
#alone = #iree_vector_ext.nested_layout<subgroup_tile = [1], batch_tile = [2], outer_tile = [1],
  thread_tile = [1], element_tile = [2], subgroup_strides = [0], thread_strides = [0]>

// No two threads hold the same part, so each writes its own without a test.
func.func @all_threads_write(%in: memref<8xi32>, %out: memref<8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<8xi32>, vector<8xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#everyone) : vector<8xi32>
  vector.transfer_write %x, %out[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  return
}
//       CHECK: #[[$TRANSLATION:[a-z0-9_]+]] = #iree_codegen.translation_info<pipeline = #iree_codegen.no_pipeline workgroup_size = [4,
//  CHECK-SAME:     1, 1] subgroup_size = 2>
// CHECK-LABEL: func.func @all_threads_write(
//  CHECK-SAME:     %[[IN:[a-z0-9_]+]]: memref<8xi32>, %[[OUT:[a-z0-9_]+]]: memref<8xi32>) attributes
//  CHECK-SAME:     {translation_info = #[[$TRANSLATION]]} {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0> : vector<1x1x2xi32>
//  CHECK-NEXT:   %[[THREAD_ID_X:.+]] = gpu.thread_id x
//  CHECK-NEXT:   %[[C7_I32:.+]] = arith.constant 7 : i32
//  CHECK-NEXT:   %[[DELINEARIZE_INDEX:.+]]:3 = affine.delinearize_index %[[THREAD_ID_X]] into (2, 2) : index,
//  CHECK-SAME:       index, index
//  CHECK-NEXT:   %[[DELINEARIZE_INDEX_1:.+]]:2 = affine.delinearize_index %[[THREAD_ID_X]] into (2) : index, index
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[LINEARIZE_INDEX:.+]] = affine.linearize_index disjoint [%[[DELINEARIZE_INDEX]]#1,
//  CHECK-SAME:       %[[DELINEARIZE_INDEX_1]]#1, %[[C0]]] by (2, 2, 2) : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[IN]][%[[LINEARIZE_INDEX]]], %[[C7_I32]]
//  CHECK-SAME:       {in_bounds = [true]} : memref<8xi32>, vector<2xi32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE:.+]] = vector.insert_strided_slice %[[TRANSFER_READ]],
//  CHECK-SAME:       %[[CST]] offsets = [0, 0, 0], strides = [1] : vector<2xi32> into vector<1x1x2xi32>
//  CHECK-NEXT:   %[[DELINEARIZE_INDEX_2:.+]]:3 = affine.delinearize_index %[[THREAD_ID_X]] into (2, 2) : index,
//  CHECK-SAME:       index, index
//  CHECK-NEXT:   %[[DELINEARIZE_INDEX_3:.+]]:2 = affine.delinearize_index %[[THREAD_ID_X]] into (2) : index, index
//  CHECK-NEXT:   %[[C0_1:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[LINEARIZE_INDEX_1:.+]] = affine.linearize_index disjoint [%[[DELINEARIZE_INDEX_2]]#1,
//  CHECK-SAME:       %[[DELINEARIZE_INDEX_3]]#1, %[[C0_1]]] by (2, 2, 2) : index
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[INSERT_STRIDED_SLICE]][0, 0]
//  CHECK-SAME:       : vector<2xi32> from vector<1x1x2xi32>
//  CHECK-NEXT:   vector.transfer_write %[[EXTRACT]], %[[OUT]][%[[LINEARIZE_INDEX_1]]] {in_bounds = [true]}
//  CHECK-SAME:       : vector<2xi32>, memref<8xi32>
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// A barrier stands on each side of the write to shared memory. Afterwards, only the first subgroup writes.
func.func @exchange(%in: memref<8xi32>, %out: memref<8xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<8xi32>, vector<8xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#everyone) : vector<8xi32>
  %y = iree_vector_ext.to_layout %x to layout(#lanes) : vector<8xi32>
  vector.transfer_write %y, %out[%c0] {in_bounds = [true]} : vector<8xi32>, memref<8xi32>
  return
}
// CHECK-LABEL: func.func @exchange(
//  CHECK-SAME:     %[[IN:[a-z0-9_]+]]: memref<8xi32>, %[[OUT:[a-z0-9_]+]]: memref<8xi32>) attributes
//  CHECK-SAME:     {translation_info = #[[$TRANSLATION]]} {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0> : vector<1x1x4xi32>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<0> : vector<1x1x2xi32>
//  CHECK-NEXT:   %[[THREAD_ID_X:.+]] = gpu.thread_id x
//  CHECK-NEXT:   %[[C7_I32:.+]] = arith.constant 7 : i32
//  CHECK-NEXT:   %[[DELINEARIZE_INDEX:.+]]:3 = affine.delinearize_index %[[THREAD_ID_X]] into (2, 2) : index,
//  CHECK-SAME:       index, index
//  CHECK-NEXT:   %[[DELINEARIZE_INDEX_1:.+]]:2 = affine.delinearize_index %[[THREAD_ID_X]] into (2) : index, index
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[LINEARIZE_INDEX:.+]] = affine.linearize_index disjoint [%[[DELINEARIZE_INDEX]]#1,
//  CHECK-SAME:       %[[DELINEARIZE_INDEX_1]]#1, %[[C0]]] by (2, 2, 2) : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[IN]][%[[LINEARIZE_INDEX]]], %[[C7_I32]]
//  CHECK-SAME:       {in_bounds = [true]} : memref<8xi32>, vector<2xi32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE:.+]] = vector.insert_strided_slice %[[TRANSFER_READ]],
//  CHECK-SAME:       %[[CST_1]] offsets = [0, 0, 0], strides = [1] : vector<2xi32> into vector<1x1x2xi32>
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<8xi32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   %[[C0_I32:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   gpu.barrier memfence [#gpu.address_space<workgroup>]
//  CHECK-NEXT:   %[[DELINEARIZE_INDEX_2:.+]]:3 = affine.delinearize_index %[[THREAD_ID_X]] into (2, 2) : index,
//  CHECK-SAME:       index, index
//  CHECK-NEXT:   %[[DELINEARIZE_INDEX_3:.+]]:2 = affine.delinearize_index %[[THREAD_ID_X]] into (2) : index, index
//  CHECK-NEXT:   %[[C0_1:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[LINEARIZE_INDEX_1:.+]] = affine.linearize_index disjoint [%[[DELINEARIZE_INDEX_2]]#1,
//  CHECK-SAME:       %[[DELINEARIZE_INDEX_3]]#1, %[[C0_1]]] by (2, 2, 2) : index
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[INSERT_STRIDED_SLICE]][0, 0]
//  CHECK-SAME:       : vector<2xi32> from vector<1x1x2xi32>
//  CHECK-NEXT:   vector.transfer_write %[[EXTRACT]], %[[ALLOC]][%[[LINEARIZE_INDEX_1]]] {in_bounds = [true]}
//  CHECK-SAME:       : vector<2xi32>, memref<8xi32, #gpu.address_space<workgroup>>
//  CHECK-NEXT:   gpu.barrier memfence [#gpu.address_space<workgroup>]
//  CHECK-NEXT:   %[[DELINEARIZE_INDEX_4:.+]]:2 = affine.delinearize_index %[[THREAD_ID_X]] into (2) : index, index
//  CHECK-NEXT:   %[[C0_2:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[LINEARIZE_INDEX_2:.+]] = affine.linearize_index disjoint [%[[DELINEARIZE_INDEX_4]]#1,
//  CHECK-SAME:       %[[C0_2]]] by (2, 4) : index
//  CHECK-NEXT:   %[[TRANSFER_READ_1:.+]] = vector.transfer_read %[[ALLOC]][%[[LINEARIZE_INDEX_2]]], %[[C0_I32]]
//  CHECK-SAME:       {in_bounds = [true]} : memref<8xi32, #gpu.address_space<workgroup>>, vector<4xi32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE_1:.+]] = vector.insert_strided_slice %[[TRANSFER_READ_1]],
//  CHECK-SAME:       %[[CST]] offsets = [0, 0, 0], strides = [1] : vector<4xi32> into vector<1x1x4xi32>
//  CHECK-NEXT:   %[[DELINEARIZE_INDEX_5:.+]]:2 = affine.delinearize_index %[[THREAD_ID_X]] into (2) : index, index
//  CHECK-NEXT:   %[[DELINEARIZE_INDEX_6:.+]]:2 = affine.delinearize_index %[[THREAD_ID_X]] into (2) : index, index
//  CHECK-NEXT:   %[[C0_3:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[DELINEARIZE_INDEX_6]]#0, %[[C0_3]] : index
//  CHECK-NEXT:   scf.if %[[CMPI]] {
//  CHECK-NEXT:     %[[C0_4:.+]] = arith.constant 0 : index
//  CHECK-NEXT:     %[[LINEARIZE_INDEX_3:.+]] = affine.linearize_index disjoint [%[[DELINEARIZE_INDEX_5]]#1,
//  CHECK-SAME:         %[[C0_4]]] by (2, 4) : index
//  CHECK-NEXT:     %[[EXTRACT_1:.+]] = vector.extract %[[INSERT_STRIDED_SLICE_1]][0, 0]
//  CHECK-SAME:         : vector<4xi32> from vector<1x1x4xi32>
//  CHECK-NEXT:     vector.transfer_write %[[EXTRACT_1]], %[[OUT]][%[[LINEARIZE_INDEX_3]]] {in_bounds = [true]}
//  CHECK-SAME:         : vector<4xi32>, memref<8xi32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// Places are constants, and the second run of the scan starts from the total of the first.
func.func @runs_of_one_thread(%in: memref<4xi32>, %out: memref<4xi32>) attributes {translation_info = #group} {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %x_whole = vector.transfer_read %in[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %x = iree_vector_ext.to_layout %x_whole to layout(#alone) : vector<4xi32>
  %start = arith.constant dense<0> : vector<i32>
  %all, %last = vector.scan <add>, %x, %start reduction_dim = 0, inclusive = true : vector<4xi32>, vector<i32>
  vector.transfer_write %all, %out[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  return
}
// CHECK-LABEL: func.func @runs_of_one_thread(
//  CHECK-SAME:     %[[IN:[a-z0-9_]+]]: memref<4xi32>, %[[OUT:[a-z0-9_]+]]: memref<4xi32>) attributes
//  CHECK-SAME:     {translation_info = #[[$TRANSLATION]]} {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0> : vector<2x1x2xi32>
//  CHECK-NEXT:   %[[THREAD_ID_X:.+]] = gpu.thread_id x
//  CHECK-NEXT:   %[[C7_I32:.+]] = arith.constant 7 : i32
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[IN]][%[[C0]]], %[[C7_I32]] {in_bounds = [true]}
//  CHECK-SAME:       : memref<4xi32>, vector<2xi32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE:.+]] = vector.insert_strided_slice %[[TRANSFER_READ]],
//  CHECK-SAME:       %[[CST]] offsets = [0, 0, 0], strides = [1] : vector<2xi32> into vector<2x1x2xi32>
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:   %[[TRANSFER_READ_1:.+]] = vector.transfer_read %[[IN]][%[[C2]]], %[[C7_I32]] {in_bounds = [true]}
//  CHECK-SAME:       : memref<4xi32>, vector<2xi32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE_1:.+]] = vector.insert_strided_slice %[[TRANSFER_READ_1]],
//  CHECK-SAME:       %[[INSERT_STRIDED_SLICE]] offsets = [1, 0, 0], strides = [1]
//  CHECK-SAME:       : vector<2xi32> into vector<2x1x2xi32>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<0> : vector<1x1xi32>
//  CHECK-NEXT:   %[[CST_2:.+]] = arith.constant dense<0> : vector<2x1x2xi32>
//  CHECK-NEXT:   %[[EXTRACT:.+]] = vector.extract %[[INSERT_STRIDED_SLICE_1]][0, 0]
//  CHECK-SAME:       : vector<2xi32> from vector<2x1x2xi32>
//  CHECK-NEXT:   %[[SHAPE_CAST:.+]] = vector.shape_cast %[[EXTRACT]] : vector<2xi32> to vector<1x1x2xi32>
//  CHECK-NEXT:   %[[RESULT:.+]], %[[ACCUMULATED_VALUE:.+]] = vector.scan <add>, %[[SHAPE_CAST]],
//  CHECK-SAME:       %[[CST_1]] reduction_dim = 2, inclusive = true : vector<1x1x2xi32>, vector<1x1xi32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE_2:.+]] = vector.insert_strided_slice %[[RESULT]], %[[CST_2]] offsets = [0,
//  CHECK-SAME:       0, 0], strides = [1, 1, 1] : vector<1x1x2xi32> into vector<2x1x2xi32>
//  CHECK-NEXT:   %[[EXTRACT_1:.+]] = vector.extract %[[INSERT_STRIDED_SLICE_1]][1, 0]
//  CHECK-SAME:       : vector<2xi32> from vector<2x1x2xi32>
//  CHECK-NEXT:   %[[SHAPE_CAST_1:.+]] = vector.shape_cast %[[EXTRACT_1]] : vector<2xi32> to vector<1x1x2xi32>
//  CHECK-NEXT:   %[[RESULT_1:.+]], %[[ACCUMULATED_VALUE_1:.+]] = vector.scan <add>, %[[SHAPE_CAST_1]],
//  CHECK-SAME:       %[[CST_1]] reduction_dim = 2, inclusive = true : vector<1x1x2xi32>, vector<1x1xi32>
//  CHECK-NEXT:   %[[BROADCAST:.+]] = vector.broadcast %[[ACCUMULATED_VALUE]] : vector<1x1xi32> to vector<1x1x2xi32>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[BROADCAST]], %[[RESULT_1]] : vector<1x1x2xi32>
//  CHECK-NEXT:   %[[INSERT_STRIDED_SLICE_3:.+]] = vector.insert_strided_slice %[[ADDI]],
//  CHECK-SAME:       %[[INSERT_STRIDED_SLICE_2]] offsets = [1, 0, 0], strides = [1, 1, 1]
//  CHECK-SAME:       : vector<1x1x2xi32> into vector<2x1x2xi32>
//  CHECK-NEXT:   %[[C0_1:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[THREAD_ID_X]], %[[C0_1]] : index
//  CHECK-NEXT:   scf.if %[[CMPI]] {
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0 : index
//  CHECK-NEXT:     %[[EXTRACT_2:.+]] = vector.extract %[[INSERT_STRIDED_SLICE_3]][0, 0]
//  CHECK-SAME:         : vector<2xi32> from vector<2x1x2xi32>
//  CHECK-NEXT:     vector.transfer_write %[[EXTRACT_2]], %[[OUT]][%[[C0_2]]] {in_bounds = [true]} : vector<2xi32>,
//  CHECK-SAME:         memref<4xi32>
//  CHECK-NEXT:     %[[C2_1:.+]] = arith.constant 2 : index
//  CHECK-NEXT:     %[[EXTRACT_3:.+]] = vector.extract %[[INSERT_STRIDED_SLICE_3]][1, 0]
//  CHECK-SAME:         : vector<2xi32> from vector<2x1x2xi32>
//  CHECK-NEXT:     vector.transfer_write %[[EXTRACT_3]], %[[OUT]][%[[C2_1]]] {in_bounds = [true]} : vector<2xi32>,
//  CHECK-SAME:         memref<4xi32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.sequence %functions : !op failures(suppress) {
    ^bb0(%each: !op):
      transform.iree.test_gpu_vector_distribution %each : !op
    }
    transform.yield
  }
}
