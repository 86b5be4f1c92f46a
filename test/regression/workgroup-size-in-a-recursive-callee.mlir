// RUN: not tensorc-run %s --function=wide 2>&1 | filecheck %s
// RUN: tensorc-run %s --function=wide --interpret | filecheck %s --check-prefix=INTERPRETED

// A callee that came before its caller was resolved first, as if it were launched by itself, and gave 1.
// CHECK: error: {{.+}} asks about its workgroup, so it must be inlined into @wide
// INTERPRETED: =4
func.func private @size(%again: i1) -> index {
  scf.if %again {
    %false = arith.constant false
    %unused = func.call @size(%false) : (i1) -> index
  }
  %size = hal.interface.workgroup.size[0] : index
  return %size : index
}

func.func @wide() -> index attributes {gpu.known_block_size = array<i32: 4, 1, 1>} {
  %true = arith.constant true
  %size = call @size(%true) : (i1) -> index
  return %size : index
}
