// REQUIRES: long
// DEFINE: %{opt} = tensorc-opt %s --load-pass-plugin=%S/Inputs/wrong_rewrites.py
// DEFINE: %{verify} = --verify-semantics --mlir-pass-pipeline-crash-reproducer=%t.mlir

// RUN: %{opt} --by-patterns --by-hand --stop-after-rewrite=1 2>&1 | filecheck %s --check-prefix=FIRST
// RUN: %{opt} --by-hand --by-patterns --stop-after-rewrite=2 2>&1 | filecheck %s --check-prefix=SECOND
// RUN: %{opt} --by-hand --stop-after-rewrite=9 2>&1 | filecheck %s --check-prefix=BEYOND
// RUN: not %{opt} --by-patterns %{verify} 2>&1 | filecheck %s --check-prefix=PATTERN
// RUN: not %{opt} -p 'builtin.module(func.func(by-hand))' %{verify} 2>&1 | filecheck %s --check-prefix=HAND
// RUN: not %{opt} --unreported %{verify} 2>&1 | filecheck %s --check-prefix=SILENT
// RUN: not %{opt} --invalid-meanwhile %{verify} 2>&1 | filecheck %s --check-prefix=RANGE

func.func @f(%x: i32, %y: i32) -> i32 {
  %two = arith.constant 2 : i32
  // FIRST: :[[# @LINE + 2]]:8: remark: stopped after rewrite 1: 'arith.muli' rewritten by the pattern 'double_by_adding' [by-patterns]
  // RANGE: :[[# @LINE + 1]]:8: note: the meaning changes within rewrites 1 to 3 of 3
  %a = arith.muli %x, %two : i32
  // SECOND: :[[# @LINE + 3]]:8: remark: stopped after rewrite 2: 'arith.subi' commuted [by-hand]
  // PATTERN: :[[# @LINE + 2]]:8: note: the meaning changes with rewrite 2 of 4: 'arith.subi' rewritten by the pattern 'swap_difference'
  // HAND: :[[# @LINE + 1]]:8: note: the meaning changes with rewrite 2 of 3: 'arith.subi' commuted
  %b = arith.subi %a, %y {swap} : i32
  %c = arith.muli %b, %two : i32
  return %c : i32
}
//      FIRST: func @f(%[[X:.+]]: i32, %[[Y:.+]]: i32)
// FIRST-NEXT:   %[[TWO:.+]] = arith.constant 2
// FIRST-NEXT:   %[[A:.+]] = arith.addi %[[X]], %[[X]]
// FIRST-NEXT:   %[[B:.+]] = arith.subi %[[A]], %[[Y]] {swap}
// FIRST-NEXT:   arith.muli %[[B]], %[[TWO]]

//      SECOND: func @f(%[[X:.+]]: i32, %[[Y:.+]]: i32)
// SECOND-NEXT:   %[[TWO:.+]] = arith.constant 2
// SECOND-NEXT:   %[[A:.+]] = arith.muli %[[TWO]], %[[X]]
// SECOND-NEXT:   %[[B:.+]] = arith.subi %[[Y]], %[[A]]
// SECOND-NEXT:   arith.muli %[[B]], %[[TWO]]

// BEYOND: remark: the passes ended before rewrite 9; they made 3
// SILENT: note: the pass goes wrong before its first reported rewrite
