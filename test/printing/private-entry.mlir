// RUN: tensorc-run %s --function=second | filecheck %s
// RUN: not tensorc-run %s --interpret 2>&1 | filecheck %s --check-prefix=WHICH

// CHECK: second
// CHECK-NEXT: result[0]: i32=7
// WHICH: choose a function with --function: first, second
func.func private @first() {
  return
}

func.func nested @second() -> i32 {
  vector.print str "second\n"
  %seven = llvm.mlir.constant(7 : i32) : i32
  %same = llvm.call @identity(%seven) : (i32) -> i32
  return %same : i32
}

llvm.func internal @identity(%x: i32) -> i32 {
  llvm.return %x : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.yield
  }
}
