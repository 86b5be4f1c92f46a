// RUN: tensorc-opt --split-input-file --fold-unit-extent-dims %s | filecheck %s
// A tensor that a loop updates in place keeps its unit axes as the destination of an insert.

func.func @view_of_a_loops_tensor(%t: tensor<1x4xf32>, %column: tensor<2x1xf32>) -> tensor<1x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %part = tensor.collapse_shape %column [[0, 1]] : tensor<2x1xf32> into tensor<2xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %t) -> (tensor<1x4xf32>) {
    %head = tensor.extract_slice %old[0, 0] [1, 3] [1, 1] : tensor<1x4xf32> to tensor<1x3xf32>
    %new = tensor.insert_slice %part into %head[0, %i] [1, 2] [1, 1] : tensor<2xf32> into tensor<1x3xf32>
    %all = tensor.insert_slice %new into %old[0, 0] [1, 3] [1, 1] : tensor<1x3xf32> into tensor<1x4xf32>
    scf.yield %all : tensor<1x4xf32>
  }
  return %r : tensor<1x4xf32>
}
// CHECK-LABEL: func @view_of_a_loops_tensor(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[COLUMN:[a-z0-9_]+]]:
//       CHECK:   %[[COLLAPSE:.+]] = tensor.collapse_shape %[[COLUMN]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1 iter_args(%[[ARG:[a-z0-9_]+]] = %[[T]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ARG]][0, 0] [1, 3] [1, 1]
//  CHECK-NEXT:     %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[COLLAPSE]] into %[[SLICE]][0, %[[I]]] [1, 2] [1, 1]
//  CHECK-NEXT:     %[[INSERT_SLICE2:.+]] = tensor.insert_slice %[[INSERT_SLICE]] into %[[ARG]][0, 0] [1, 3] [1, 1]
//  CHECK-NEXT:     scf.yield %[[INSERT_SLICE2]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] :

// -----
// Neither destination comes from the loop: one is made before it, and one anew on each trip.
func.func @other_tensors_in_a_loop(%t: tensor<1x4xf32>, %column: tensor<2x1xf32>, %x: f32, %out: memref<1x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %part = tensor.collapse_shape %column [[0, 1]] : tensor<2x1xf32> into tensor<2xf32>
  %before = tensor.insert %x into %t[%c0, %c0] : tensor<1x4xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %a = tensor.insert_slice %part into %before[0, %i] [1, 2] [1, 1] : tensor<2xf32> into tensor<1x4xf32>
    iree_codegen.store_to_buffer %a, %out : tensor<1x4xf32> into memref<1x4xf32>
    %fresh = iree_codegen.load_from_buffer %out : memref<1x4xf32> -> tensor<1x4xf32>
    %b = tensor.insert_slice %part into %fresh[0, 2] [1, 2] [1, 1] : tensor<2xf32> into tensor<1x4xf32>
    iree_codegen.store_to_buffer %b, %out : tensor<1x4xf32> into memref<1x4xf32>
  }
  return
}
// CHECK-LABEL: func @other_tensors_in_a_loop(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[COLUMN:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]:
//       CHECK:   %[[COLLAPSE:.+]] = tensor.collapse_shape %[[COLUMN]] {{\[\[}}0, 1]]
//  CHECK-NEXT:   %[[INSERT:.+]] = tensor.insert %[[X]] into %[[T]][%c0, %c0]
//  CHECK-NEXT:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1
//  CHECK-NEXT:     %[[COLLAPSE2:.+]] = tensor.collapse_shape %[[INSERT]] {{\[\[}}0, 1]]
//  CHECK-NEXT:     %[[INSERT_SLICE:.+]] = tensor.insert_slice %[[COLLAPSE]] into %[[COLLAPSE2]][%[[I]]] [2] [1]
//  CHECK-NEXT:     %[[EXPAND:.+]] = tensor.expand_shape %[[INSERT_SLICE]] {{\[\[}}0, 1]] output_shape [1, 4]
//  CHECK-NEXT:     iree_codegen.store_to_buffer %[[EXPAND]], %[[OUT]] :
//  CHECK-NEXT:     %[[LOAD:.+]] = iree_codegen.load_from_buffer %[[OUT]] :
//  CHECK-NEXT:     %[[COLLAPSE3:.+]] = tensor.collapse_shape %[[LOAD]] {{\[\[}}0, 1]]
//  CHECK-NEXT:     %[[INSERT_SLICE2:.+]] = tensor.insert_slice %[[COLLAPSE]] into %[[COLLAPSE3]][2] [2] [1]
//  CHECK-NEXT:     %[[EXPAND2:.+]] = tensor.expand_shape %[[INSERT_SLICE2]] {{\[\[}}0, 1]] output_shape [1, 4]
//  CHECK-NEXT:     iree_codegen.store_to_buffer %[[EXPAND2]], %[[OUT]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// After 32 updates the search stops, and takes the tensor for the loop's.
func.func @long_chain_of_updates(%column: tensor<2x1xf32>, %x: f32, %out: memref<1x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %part = tensor.collapse_shape %column [[0, 1]] : tensor<2x1xf32> into tensor<2xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %v0 = iree_codegen.load_from_buffer %out : memref<1x4xf32> -> tensor<1x4xf32>
    %v1 = tensor.insert %x into %v0[%c0, %i] : tensor<1x4xf32>
    %v2 = tensor.insert %x into %v1[%c0, %i] : tensor<1x4xf32>
    %v3 = tensor.insert %x into %v2[%c0, %i] : tensor<1x4xf32>
    %v4 = tensor.insert %x into %v3[%c0, %i] : tensor<1x4xf32>
    %v5 = tensor.insert %x into %v4[%c0, %i] : tensor<1x4xf32>
    %v6 = tensor.insert %x into %v5[%c0, %i] : tensor<1x4xf32>
    %v7 = tensor.insert %x into %v6[%c0, %i] : tensor<1x4xf32>
    %v8 = tensor.insert %x into %v7[%c0, %i] : tensor<1x4xf32>
    %v9 = tensor.insert %x into %v8[%c0, %i] : tensor<1x4xf32>
    %v10 = tensor.insert %x into %v9[%c0, %i] : tensor<1x4xf32>
    %v11 = tensor.insert %x into %v10[%c0, %i] : tensor<1x4xf32>
    %v12 = tensor.insert %x into %v11[%c0, %i] : tensor<1x4xf32>
    %v13 = tensor.insert %x into %v12[%c0, %i] : tensor<1x4xf32>
    %v14 = tensor.insert %x into %v13[%c0, %i] : tensor<1x4xf32>
    %v15 = tensor.insert %x into %v14[%c0, %i] : tensor<1x4xf32>
    %v16 = tensor.insert %x into %v15[%c0, %i] : tensor<1x4xf32>
    %v17 = tensor.insert %x into %v16[%c0, %i] : tensor<1x4xf32>
    %v18 = tensor.insert %x into %v17[%c0, %i] : tensor<1x4xf32>
    %v19 = tensor.insert %x into %v18[%c0, %i] : tensor<1x4xf32>
    %v20 = tensor.insert %x into %v19[%c0, %i] : tensor<1x4xf32>
    %v21 = tensor.insert %x into %v20[%c0, %i] : tensor<1x4xf32>
    %v22 = tensor.insert %x into %v21[%c0, %i] : tensor<1x4xf32>
    %v23 = tensor.insert %x into %v22[%c0, %i] : tensor<1x4xf32>
    %v24 = tensor.insert %x into %v23[%c0, %i] : tensor<1x4xf32>
    %v25 = tensor.insert %x into %v24[%c0, %i] : tensor<1x4xf32>
    %v26 = tensor.insert %x into %v25[%c0, %i] : tensor<1x4xf32>
    %v27 = tensor.insert %x into %v26[%c0, %i] : tensor<1x4xf32>
    %v28 = tensor.insert %x into %v27[%c0, %i] : tensor<1x4xf32>
    %v29 = tensor.insert %x into %v28[%c0, %i] : tensor<1x4xf32>
    %v30 = tensor.insert %x into %v29[%c0, %i] : tensor<1x4xf32>
    %v31 = tensor.insert %x into %v30[%c0, %i] : tensor<1x4xf32>
    %v32 = tensor.insert %x into %v31[%c0, %i] : tensor<1x4xf32>
    %r = tensor.insert_slice %part into %v32[0, 2] [1, 2] [1, 1] : tensor<2xf32> into tensor<1x4xf32>
    iree_codegen.store_to_buffer %r, %out : tensor<1x4xf32> into memref<1x4xf32>
  }
  return
}
// CHECK-LABEL: func @long_chain_of_updates(
//       CHECK:   tensor.insert_slice {{.+}} into tensor<1x4xf32>
