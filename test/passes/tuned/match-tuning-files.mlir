// RUN: tensorc-opt --record-target=cpu=x86-64-v3 --match-tuning=file=%S/Inputs/two-targets.mlir %s \
// RUN:   --mlir-print-local-scope 2> %t | filecheck %s
// RUN: filecheck %s --check-prefix=REMARK < %t
// RUN: tensorc-opt --record-target=cpu=x86-64-v3 --match-tuning=file=%S/Inputs/one-entry.mlir %s \
// RUN:   --mlir-print-local-scope --explain 2> %t | filecheck %s
// RUN: filecheck %s --check-prefix=EXPLAINED < %t
// RUN: tensorc-opt --record-target=cpu=x86-64-v3 --match-tuning=file=%S/Inputs/joined.mlir %s \
// RUN:   --mlir-print-local-scope 2> %t | filecheck %s
// RUN: filecheck %s --check-prefix=JOINED < %t
// RUN: not tensorc-opt --match-tuning=file=%s %s 2>&1 | filecheck %s --check-prefix=PROGRAM

//       CHECK: func private @dispatch(
//  CHECK-SAME:     attributes {tensorc.tuning = [{loops = "4", lowering_config = #iree_cpu.lowering_config<distribution = [2]>, op = 0 : i64}]}
//      REMARK: two-targets.mlir:3:3: remark: this entry is ignored: it is for 'znver4', {{.*}} bytes'{{$}}
//   EXPLAINED: remark: {{.*}}tuned{{.*}} by the entry cf09938cb29e07b1
//      JOINED: joined.mlir:3:3: remark: this entry is ignored: {{.*}} 262144 bytes'; the same goes for line 4, line 7{{$}}
//  JOINED-NOT: remark
//     PROGRAM: match-tuning-files.mlir:19:1: error: expected an entry of a tuning file
func.func private @dispatch(%x: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
  return
}
