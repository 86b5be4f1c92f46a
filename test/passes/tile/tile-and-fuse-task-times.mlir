// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --record-target=cpu=x86-64-v2 --tile-and-fuse \
// RUN:   | filecheck %s

// Even a body with no arithmetic takes an instruction, for two lanes.
func.func @copy(%x: tensor<1024xf64>) -> tensor<1024xf64> {
  %r = linalg.copy {lowering_config = #iree_cpu.lowering_config<distribution = [512]>}
      ins(%x : tensor<1024xf64>) outs(%x : tensor<1024xf64>) -> tensor<1024xf64>
  return %r : tensor<1024xf64>
}
// CHECK-LABEL: func @copy(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) = (0) to (1024) step (512) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [512]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [512]
//  CHECK-NEXT:     %[[COPY:.+]] = linalg.copy ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<512xf64>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[COPY]] into %[[ACC]][%[[I]]] [512]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {tensorc.task_nanoseconds = 243 : i64}
//  CHECK-NEXT:   return %[[FORALL]]

// -----
func.func @three_instructions(%x: tensor<1024xi64>) -> tensor<1024xi64> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x, %x, %x : tensor<1024xi64>, tensor<1024xi64>, tensor<1024xi64>) outs(%x : tensor<1024xi64>) attrs = {lowering_config = #iree_cpu.lowering_config<distribution = [512]>} {
  ^bb0(%in: i64, %in1: i64, %in2: i64, %out: i64):
    %term = arith.subi %in, %in1 : i64
    %term1 = arith.subi %term, %in2 : i64
    %new = arith.addi %term1, %out : i64
    linalg.yield %new : i64
  } -> tensor<1024xi64>
  return %r : tensor<1024xi64>
}
// CHECK-LABEL: func @three_instructions(
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (1024) step (512)
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<512xi64>)
//       CHECK:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   } {tensorc.task_nanoseconds = 486 : i64}
//  CHECK-NEXT:   return
