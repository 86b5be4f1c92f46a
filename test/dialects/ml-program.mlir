// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

ml_program.global private mutable @steps(dense<0> : tensor<i64>) : tensor<i64>
ml_program.global private @limit(dense<9> : tensor<i64>) : tensor<i64>
func.func @globals() {
  %old = ml_program.global_load @steps : tensor<i64>
  %most = ml_program.global_load_const @limit : tensor<i64>
  ml_program.global_store @steps = %most : tensor<i64>
  return
}
//       CHECK: ml_program.global private mutable @steps(dense<0> : tensor<i64>) : tensor<i64>
//  CHECK-NEXT: ml_program.global private @limit(dense<9> : tensor<i64>) : tensor<i64>
// CHECK-LABEL: func @globals(
//  CHECK-NEXT:   %{{.+}} = ml_program.global_load @steps : tensor<i64>
//  CHECK-NEXT:   %[[MOST:.+]] = ml_program.global_load_const @limit : tensor<i64>
//  CHECK-NEXT:   ml_program.global_store @steps = %[[MOST]] : tensor<i64>
//  CHECK-NEXT:   return
