// Flags run in order, take one dash or two, and may stand on either side of the file.
// RUN: tensorc-opt -cse %s --canonicalize -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt -pass-pipeline='builtin.module(cse, canonicalize)' - < %s | diff - %t

// Nesting picks the ops directly inside.
// RUN: tensorc-opt %s --pass-pipeline='builtin.module(builtin.module(func.func(cse, canonicalize)))' \
// RUN:   | filecheck %s --check-prefix=NESTED

// Options follow `=` in a flag, and stand in braces in a pipeline.
// RUN: tensorc-opt %s --record-target=cpu=x86-64-v3 -o %t && filecheck %s --input-file=%t --check-prefix=OPTION
// RUN: tensorc-opt %s --pass-pipeline='builtin.module(record-target{cpu=x86-64-v3})' | diff - %t

func.func @outer(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %zero = arith.subi %a, %b : i32
  return %zero : i32
}

module {
  func.func @inner(%x: i32) -> i32 {
    %zero = arith.subi %x, %x : i32
    return %zero : i32
  }
}

// CHECK-LABEL: func @outer(
//  CHECK-NEXT:   arith.constant 0
// CHECK-LABEL: func @inner(
//  CHECK-NEXT:   arith.constant 0

// NESTED-LABEL: func @outer(
//  NESTED-NEXT:   arith.muli
//  NESTED-NEXT:   arith.muli
// NESTED-LABEL: func @inner(
//  NESTED-NEXT:   arith.constant 0

// OPTION: #hal.executable.target<{{.+}}x86-64-v3
