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
  // expected-decline {{arith has no such type}}
  %null = llvm.mlir.zero : !llvm.ptr
  return
}

// -----
// The sign of each op carries over.
func.func @signed_and_unsigned(%a: index, %b: index, %byte: i8) -> (index, i1) {
  %wide = index.casts %byte : i8 to index
  %most = index.maxu %a, %wide
  %least = index.mins %most, %b
  %is_below = index.cmp ult(%least, %a)
  return %least, %is_below : index, i1
}
// CHECK-LABEL: func.func @signed_and_unsigned(
//  CHECK-SAME:     %[[A:[a-z0-9_]+]]: index, %[[B:[a-z0-9_]+]]: index, %[[BYTE:[a-z0-9_]+]]: i8) -> (index, i1) {
//  CHECK-NEXT:   %[[INDEX_CAST:.+]] = arith.index_cast %[[BYTE]] : i8 to index
//  CHECK-NEXT:   %[[MAXUI:.+]] = arith.maxui %[[A]], %[[INDEX_CAST]] : index
//  CHECK-NEXT:   %[[MINSI:.+]] = arith.minsi %[[MAXUI]], %[[B]] : index
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi ult, %[[MINSI]], %[[A]] : index
//  CHECK-NEXT:   return %[[MINSI]], %[[CMPI]] : index, i1
//  CHECK-NEXT: }

// -----
func.func @boolean_constant() -> i1 {
  %true = index.bool.constant true
  return %true : i1
}
// CHECK-LABEL: func.func @boolean_constant() -> i1 {
//  CHECK-NEXT:   %[[TRUE:.+]] = arith.constant true
//  CHECK-NEXT:   return %[[TRUE]] : i1
//  CHECK-NEXT: }
