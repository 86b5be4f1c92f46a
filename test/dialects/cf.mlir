// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @branches(%c: i1, %a: i32) {
  cf.cond_br %c, ^bb1(%a : i32), ^bb2
^bb1(%flag: i32):
  cf.switch %flag : i32, [
    default: ^bb2,
    -1: ^bb1(%a : i32)
  ]
^bb2:
  cf.br ^bb3
^bb3:
  return
}
// CHECK-LABEL: func @branches(
//  CHECK-SAME:     %[[C:.+]]: i1, %[[A:.+]]: i32)
//  CHECK-NEXT:   cf.cond_br %[[C]], ^bb1(%[[A]] : i32), ^bb2
//  CHECK-NEXT: ^bb1(%[[FLAG:.+]]: i32):
//  CHECK-NEXT:   cf.switch %[[FLAG]] : i32, [
//  CHECK-NEXT:     default: ^bb2,
//  CHECK-NEXT:     -1: ^bb1(%[[A]] : i32)
//  CHECK-NEXT:   ]
//  CHECK-NEXT: ^bb2:
//  CHECK-NEXT:   cf.br ^bb3
//  CHECK-NEXT: ^bb3:
//  CHECK-NEXT:   return
