// RUN: tensorc-opt --split-input-file --convert-to-arith %s | filecheck %s

// CHECK-LABEL: func @converts(
//  CHECK-SAME:     %[[I:.+]]: index)
//  CHECK-NEXT:   %[[THREE:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[REST:.+]] = arith.remui %[[I]], %[[THREE]] : index
//  CHECK-NEXT:   %[[WORD:.+]] = arith.index_castui %[[REST]] : index to i64
//  CHECK-NEXT:   %[[TWO:.+]] = arith.constant 2 : i64
//  CHECK-NEXT:   arith.muli %[[WORD]], %[[TWO]] overflow<nsw> : i64
func.func @converts(%i: index) -> i64 {
  %three = index.constant 3
  %rest = index.remu %i, %three
  %word = index.castu %rest : index to i64
  %two = llvm.mlir.constant(2 : index) : i64
  %twice = llvm.mul %word, %two overflow<nsw> : i64
  return %twice : i64
}

// -----
// Arith has no pointers.
// CHECK-LABEL: func @keeps_null(
//  CHECK-NEXT:   llvm.mlir.zero : !llvm.ptr
func.func @keeps_null() {
  %null = llvm.mlir.zero : !llvm.ptr
  return
}
