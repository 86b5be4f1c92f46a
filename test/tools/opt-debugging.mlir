// RUN: tensorc-opt %s --cse --canonicalize --mlir-print-ir-after-all -o %t 2>&1 | filecheck %s --check-prefix=ALL
// RUN: tensorc-opt %s --cse --canonicalize --mlir-print-ir-after-change -o %t 2>&1 | filecheck %s --check-prefix=CHANGE
// RUN: tensorc-opt %s --cse --canonicalize --mlir-print-ir-before=canonicalize --debug-patterns --mlir-timing -o %t 2>&1 \
// RUN:   | filecheck %s --check-prefix=WHY
// RUN: tensorc-opt %s --convert-linalg-to-loops --mlir-pass-statistics -o %t 2>&1 | filecheck %s --check-prefix=FIGURES
// RUN: tensorc-opt %s --mlir-print-op-generic --mlir-elide-elementsattrs-if-larger=2 | filecheck %s --check-prefix=GENERIC
// RUN: tensorc-opt --list-passes | filecheck %s --check-prefix=LIST

func.func @f(%x: i32, %y: i32, %buffer: memref<4xi32>) -> (i32, i32, tensor<3xi8>) {
  %table = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  %zero = arith.subi %x, %x : i32
  // WHY: IR Dump Before CanonicalizerPass: canonicalize //
  // WHY: opt-debugging.mlir:[[# @LINE + 1]]:11: remark: cancel_equal_operands declined 'arith.xori': the operands differ
  %bits = arith.xori %x, %y : i32
  linalg.fill ins(%x : i32) outs(%buffer : memref<4xi32>)
  return %zero, %bits, %table : i32, i32, tensor<3xi8>
}

//      WHY: ... Execution time report ...
//      WHY: ----Wall Time----  ----Name----
// WHY-NEXT: %)  Parser
// WHY-NEXT: %)  CSEPass: cse
// WHY-NEXT: %)  CanonicalizerPass: canonicalize
// WHY-NEXT: %)  Output
// WHY-NEXT: %)  Rest
// WHY-NEXT: (100.0%)  Total

// ALL: IR Dump After CSEPass: cse
// ALL:   arith.subi
// ALL: IR Dump After CanonicalizerPass: canonicalize
// ALL:   arith.constant 0

// CHANGE-NOT: CSEPass
//     CHANGE: IR Dump After CanonicalizerPass: canonicalize

//      FIGURES: Pass statistics
//      FIGURES: ConvertLinalgToLoopsPass: convert-linalg-to-loops
// FIGURES-NEXT:   (S) 1

// GENERIC: "arith.constant"() <{value = dense_resource<__elided__> : tensor<3xi8>}> : () -> tensor<3xi8>

//      LIST: --cse
// LIST-NEXT:     Merges equal pure ops
//      LIST: --tensorc-cpu-pipeline
//      LIST:     tiny-tiles=false:
