// RUN: tensorc-opt --split-input-file --bufferize %s | filecheck %s
// When a loop or a branch takes a buffer over, works in it, or gets a copy. Each `linalg.negf` makes a buffer.

// Asking for a size later doesn't need the buffer.
func.func @loop_takes_its_init(%t: tensor<?xf32>, %u: tensor<?xf32>) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = linalg.negf ins(%t : tensor<?xf32>) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %a) -> (tensor<?xf32>) {
    %new = linalg.abs ins(%u : tensor<?xf32>) outs(%u : tensor<?xf32>) -> tensor<?xf32>
    scf.yield %new : tensor<?xf32>
  }
  %size = tensor.dim %a, %c0 : tensor<?xf32>
  return %r, %size : tensor<?xf32>, index
}
// CHECK-LABEL: func @loop_takes_its_init(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]:
//       CHECK:   %[[DIM:.+]] = memref.dim %[[T]], %c0{{_[0-9]+}} :
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[DIM]]) : memref<?xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1 iter_args(%[[ARG:[a-z0-9_]+]] = %[[ALLOC]])
//  CHECK-NEXT:     memref.dealloc %[[ARG]] : memref<?xf32>
//       CHECK:     %[[DIM2:.+]] = memref.dim %[[U]], %c0{{_[0-9]+}} :
//  CHECK-NEXT:     %[[ALLOC2:.+]] = memref.alloc(%[[DIM2]]) : memref<?xf32>
//  CHECK-NEXT:     linalg.elementwise <abs> ins(%[[U]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC2]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]], %[[DIM]] :

// -----
func.func @loop_gets_one_init_twice(%t: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{the tensor must have an allocation to itself}}
  %r:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%p = %a, %q = %a) -> (tensor<2xf32>, tensor<2xf32>) {
    scf.yield %q, %p : tensor<2xf32>, tensor<2xf32>
  }
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @loop_gets_one_init_twice(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[ALLOC2]] :
//  CHECK-NEXT:   %[[ALLOC3:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[ALLOC3]] :
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2xf32>
//  CHECK-NEXT:   %[[FOR:.+]]:2 = scf.for %[[I:[a-z0-9_]+]] = %c0 to %c3 step %c1 iter_args(%[[ARG:[a-z0-9_]+]] = %[[ALLOC2]], %[[ARG2:[a-z0-9_]+]] = %[[ALLOC3]])
//  CHECK-NEXT:     scf.yield %[[ARG2]], %[[ARG]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]#0, %[[FOR]]#1 :

// -----
// A buffer that no loop or branch gave may lie in the arena, so it is not passed on.
func.func @branch_copies_a_temporary(%t: tensor<2xf32>, %c: i1) -> tensor<2xf32> {
  %a = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  %r = scf.if %c -> (tensor<2xf32>) {
    // expected-decline {{the tensor must have an allocation to itself}}
    scf.yield %a : tensor<2xf32>
  } else {
    scf.yield %t : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @branch_copies_a_temporary(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[C]] -> (memref<2xf32>) {
//  CHECK-NEXT:     %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[ALLOC]], %[[ALLOC2]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC2]] :
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[ALLOC3:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[T]], %[[ALLOC3]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC3]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2xf32>
//  CHECK-NEXT:   return %[[IF]] :

// -----
// The read on the other side never follows the yield.
func.func @other_side_reads_what_is_passed_on(%t: tensor<2xf32>, %u: tensor<2xf32>, %c: i1, %d: i1) -> tensor<2xf32> {
  %a = scf.if %c -> (tensor<2xf32>) {
    scf.yield %t : tensor<2xf32>
  } else {
    scf.yield %u : tensor<2xf32>
  }
  %r = scf.if %d -> (tensor<2xf32>) {
    scf.yield %a : tensor<2xf32>
  } else {
    %b = linalg.abs ins(%a : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
    scf.yield %b : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @other_side_reads_what_is_passed_on(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]: {{[^%]+}}%[[D:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[C]] -> (memref<2xf32>) {
//  CHECK-NEXT:     %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[T]], %[[ALLOC]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC]] :
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[U]], %[[ALLOC2]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC2]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[IF2:.+]] = scf.if %[[D]] -> (memref<2xf32>) {
//  CHECK-NEXT:     scf.yield %[[IF]] :
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[ALLOC3:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     linalg.elementwise <abs> ins(%[[IF]] : {{.+}} outs(%[[ALLOC3]] :
//  CHECK-NEXT:     memref.dealloc %[[IF]] : memref<2xf32>
//  CHECK-NEXT:     scf.yield %[[ALLOC3]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF2]] :

// -----
func.func @same_side_reads_what_is_passed_on(%t: tensor<2xf32>, %u: tensor<2xf32>, %c: i1, %d: i1, %out: memref<2xf32>)
    -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %a = scf.if %c -> (tensor<2xf32>) {
    scf.yield %t : tensor<2xf32>
  } else {
    scf.yield %u : tensor<2xf32>
  }
  %r = scf.if %d -> (tensor<2xf32>) {
    %inner = scf.if %c -> (tensor<2xf32>) {
      // expected-decline {{the tensor must have an allocation to itself}}
      scf.yield %a : tensor<2xf32>
    } else {
      scf.yield %u : tensor<2xf32>
    }
    %element = tensor.extract %a[%c0] : tensor<2xf32>
    memref.store %element, %out[%c0] : memref<2xf32>
    scf.yield %inner : tensor<2xf32>
  } else {
    scf.yield %t : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @same_side_reads_what_is_passed_on(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]: {{[^%]+}}%[[D:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]:
//       CHECK:   %[[IF:.+]] = scf.if %[[C]] -> (memref<2xf32>) {
//  CHECK-NEXT:     %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[T]], %[[ALLOC]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC]] :
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[U]], %[[ALLOC2]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC2]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[IF2:.+]] = scf.if %[[D]] -> (memref<2xf32>) {
//  CHECK-NEXT:     %[[IF3:.+]] = scf.if %[[C]] -> (memref<2xf32>) {
//  CHECK-NEXT:       %[[ALLOC3:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:       memref.copy %[[IF]], %[[ALLOC3]] :
//  CHECK-NEXT:       scf.yield %[[ALLOC3]] :
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       %[[ALLOC4:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:       memref.copy %[[U]], %[[ALLOC4]] :
//  CHECK-NEXT:       scf.yield %[[ALLOC4]] :
//  CHECK-NEXT:     }
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[IF]][%c0]
//  CHECK-NEXT:     memref.store %[[LOAD]], %[[OUT]][%c0]
//  CHECK-NEXT:     scf.yield %[[IF3]] :
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[ALLOC5:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[T]], %[[ALLOC5]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC5]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.dealloc %[[IF]] : memref<2xf32>
//  CHECK-NEXT:   return %[[IF2]] :

// -----
// Without an else block, nothing would free the buffer where the condition is false.
func.func @branch_without_else_copies(%t: tensor<2xf32>, %u: tensor<2xf32>, %c: i1, %d: i1, %out: memref<2xf32>) {
  %a = scf.if %c -> (tensor<2xf32>) {
    scf.yield %t : tensor<2xf32>
  } else {
    scf.yield %u : tensor<2xf32>
  }
  scf.if %d {
    %inner = scf.if %c -> (tensor<2xf32>) {
      // expected-decline {{the tensor must have an allocation to itself}}
      scf.yield %a : tensor<2xf32>
    } else {
      scf.yield %u : tensor<2xf32>
    }
    iree_codegen.store_to_buffer %inner, %out : tensor<2xf32> into memref<2xf32>
  }
  return
}
// CHECK-LABEL: func @branch_without_else_copies(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]: {{[^%]+}}%[[D:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[C]] -> (memref<2xf32>) {
//  CHECK-NEXT:     %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[T]], %[[ALLOC]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC]] :
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[U]], %[[ALLOC2]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC2]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   scf.if %[[D]] {
//  CHECK-NEXT:     %[[IF2:.+]] = scf.if %[[C]] -> (memref<2xf32>) {
//  CHECK-NEXT:       %[[ALLOC3:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:       memref.copy %[[IF]], %[[ALLOC3]] :
//  CHECK-NEXT:       scf.yield %[[ALLOC3]] :
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:       %[[ALLOC4:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:       memref.copy %[[U]], %[[ALLOC4]] :
//  CHECK-NEXT:       scf.yield %[[ALLOC4]] :
//  CHECK-NEXT:     }
//  CHECK-NEXT:     memref.copy %[[IF2]], %[[OUT]] :
//  CHECK-NEXT:     memref.dealloc %[[IF2]] : memref<2xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.dealloc %[[IF]] : memref<2xf32>
//  CHECK-NEXT:   return

// -----
// Each trip needs the outer tensor again.
func.func @loop_yields_an_outer_tensor(%t: tensor<2xf32>, %u: tensor<2xf32>, %c: i1) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = scf.if %c -> (tensor<2xf32>) {
    scf.yield %t : tensor<2xf32>
  } else {
    scf.yield %u : tensor<2xf32>
  }
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %t) -> (tensor<2xf32>) {
    // expected-decline {{the tensor must have an allocation to itself}}
    scf.yield %a : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @loop_yields_an_outer_tensor(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]:
//       CHECK:   %[[IF:.+]] = scf.if %[[C]] -> (memref<2xf32>) {
//  CHECK-NEXT:     %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[T]], %[[ALLOC]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC]] :
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[U]], %[[ALLOC2]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC2]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[ALLOC3:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[T]], %[[ALLOC3]] :
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1 iter_args(%[[ARG:[a-z0-9_]+]] = %[[ALLOC3]])
//  CHECK-NEXT:     memref.dealloc %[[ARG]] : memref<2xf32>
//  CHECK-NEXT:     %[[ALLOC4:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[IF]], %[[ALLOC4]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC4]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.dealloc %[[IF]] : memref<2xf32>
//  CHECK-NEXT:   return %[[FOR]] :

// -----
// Only a yield passes a buffer out of a branch. A loop in one gets a copy.
func.func @loop_in_a_branch_copies_its_init(%t: tensor<2xf32>, %u: tensor<2xf32>, %c: i1, %d: i1) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = scf.if %c -> (tensor<2xf32>) {
    scf.yield %t : tensor<2xf32>
  } else {
    scf.yield %u : tensor<2xf32>
  }
  %r = scf.if %d -> (tensor<2xf32>) {
    // expected-decline {{the tensor must have an allocation to itself}}
    %last = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %a) -> (tensor<2xf32>) {
      scf.yield %u : tensor<2xf32>
    }
    scf.yield %last : tensor<2xf32>
  } else {
    scf.yield %t : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @loop_in_a_branch_copies_its_init(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]: {{[^%]+}}%[[D:[a-z0-9_]+]]:
//       CHECK:   %[[IF:.+]] = scf.if %[[C]] -> (memref<2xf32>) {
//  CHECK-NEXT:     %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[T]], %[[ALLOC]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC]] :
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[U]], %[[ALLOC2]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC2]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[IF2:.+]] = scf.if %[[D]] -> (memref<2xf32>) {
//  CHECK-NEXT:     %[[ALLOC3:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[IF]], %[[ALLOC3]] :
//  CHECK-NEXT:     %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1 iter_args(%[[ARG:[a-z0-9_]+]] = %[[ALLOC3]])
//  CHECK-NEXT:       memref.dealloc %[[ARG]] : memref<2xf32>
//  CHECK-NEXT:       %[[ALLOC4:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:       memref.copy %[[U]], %[[ALLOC4]] :
//  CHECK-NEXT:       scf.yield %[[ALLOC4]] :
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR]] :
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[ALLOC5:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[T]], %[[ALLOC5]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC5]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.dealloc %[[IF]] : memref<2xf32>
//  CHECK-NEXT:   return %[[IF2]] :

// -----
func.func @switch_with_only_a_default(%t: tensor<2xf32>, %i: index) -> tensor<2xf32> {
  %r = scf.index_switch %i -> tensor<2xf32>
  default {
    %a = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
    scf.yield %a : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @switch_with_only_a_default(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[I:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[INDEX_SWITCH:.+]] = scf.index_switch %[[I]] -> memref<2xf32>
//  CHECK-NEXT:   default {
//  CHECK-NEXT:     %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[INDEX_SWITCH]] :

// -----
func.func @unused_result_is_freed(%t: tensor<2xf32>, %u: tensor<2xf32>, %c: i1) {
  %unused = scf.if %c -> (tensor<2xf32>) {
    scf.yield %t : tensor<2xf32>
  } else {
    scf.yield %u : tensor<2xf32>
  }
  return
}
// CHECK-LABEL: func @unused_result_is_freed(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[C]] -> (memref<2xf32>) {
//  CHECK-NEXT:     %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[T]], %[[ALLOC]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC]] :
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     memref.copy %[[U]], %[[ALLOC2]] :
//  CHECK-NEXT:     scf.yield %[[ALLOC2]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.dealloc %[[IF]] : memref<2xf32>
//  CHECK-NEXT:   return

// -----
// The tensor is the first operand of the loop and its second result.
func.func @while_updates_in_place(%t: tensor<4xf32>, %x: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = linalg.negf ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %r:2 = scf.while (%before = %a, %i = %c0) : (tensor<4xf32>, index) -> (index, tensor<4xf32>) {
    %more = arith.cmpi slt, %i, %c2 : index
    %b = linalg.abs ins(%before : tensor<4xf32>) outs(%before : tensor<4xf32>) -> tensor<4xf32>
    scf.condition(%more) %i, %b : index, tensor<4xf32>
  } do {
  ^bb0(%j: index, %after: tensor<4xf32>):
    %new = tensor.insert %x into %after[%j] : tensor<4xf32>
    %next = arith.addi %j, %c1 : index
    scf.yield %new, %next : tensor<4xf32>, index
  }
  return %r#1 : tensor<4xf32>
}
// CHECK-LABEL: func @while_updates_in_place(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<4xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   scf.while (%[[ARG:[a-z0-9_]+]] = %c0)
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi slt, %[[ARG]], %c2 :
//  CHECK-NEXT:     linalg.elementwise <abs> ins(%[[ALLOC]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:     scf.condition(%[[CMPI]]) %[[ARG]] :
//  CHECK-NEXT:   } do {
//  CHECK-NEXT:   ^bb0(%[[ARG2:[a-z0-9_]+]]: index):
//  CHECK-NEXT:     memref.store %[[X]], %[[ALLOC]][%[[ARG2]]]
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[ARG2]], %c1 :
//  CHECK-NEXT:     scf.yield %[[ADDI]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
func.func @nested_loops_update_two_tensors(%t: tensor<2xf32>, %x: f32, %y: f32) -> (tensor<2xf32>, tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  %b = linalg.abs ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  %r:2 = scf.for %i = %c0 to %c2 step %c1 iter_args(%p = %a, %q = %b) -> (tensor<2xf32>, tensor<2xf32>) {
    %s:2 = scf.for %j = %c0 to %c2 step %c1 iter_args(%u = %p, %v = %q) -> (tensor<2xf32>, tensor<2xf32>) {
      %first = tensor.insert %x into %u[%i] : tensor<2xf32>
      %second = tensor.insert %y into %v[%j] : tensor<2xf32>
      scf.yield %first, %second : tensor<2xf32>, tensor<2xf32>
    }
    scf.yield %s#0, %s#1 : tensor<2xf32>, tensor<2xf32>
  }
  return %r#0, %r#1 : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @nested_loops_update_two_tensors(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.elementwise <abs> ins(%[[T]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1
//  CHECK-NEXT:     scf.for %[[I2:[a-z0-9_]+]] = %c0 to %c2 step %c1
//  CHECK-NEXT:       memref.store %[[X]], %[[ALLOC]][%[[I]]]
//  CHECK-NEXT:       memref.store %[[Y]], %[[ALLOC2]][%[[I2]]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[ALLOC]], %[[ALLOC2]] :

// -----
// No reshape is on the way, so the size stays the same whichever side runs.
func.func @conditional_update_of_any_size(%t: tensor<?xf32>, %x: f32, %c: i1) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = linalg.negf ins(%t : tensor<?xf32>) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %a) -> (tensor<?xf32>) {
    %next = scf.if %c -> (tensor<?xf32>) {
      %new = tensor.insert %x into %old[%c0] : tensor<?xf32>
      scf.yield %new : tensor<?xf32>
    } else {
      scf.yield %old : tensor<?xf32>
    }
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @conditional_update_of_any_size(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]: {{[^%]+}}%[[C:[a-z0-9_]+]]:
//       CHECK:   %[[DIM:.+]] = memref.dim %[[T]], %c0{{_[0-9]+}} :
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[DIM]]) : memref<?xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1
//  CHECK-NEXT:     scf.if %[[C]] {
//  CHECK-NEXT:       memref.store %[[X]], %[[ALLOC]][%c0]
//  CHECK-NEXT:     } else {
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
// The buffer stays, but its sizes change on each trip, so the loop must carry it.
func.func @trip_swaps_the_sizes(%t: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %a = linalg.negf ins(%t : tensor<?x?xf32>) outs(%t : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%old = %a) -> (tensor<?x?xf32>) {
    %n = tensor.dim %old, %c0 : tensor<?x?xf32>
    %k = tensor.dim %old, %c1 : tensor<?x?xf32>
    %flat = tensor.collapse_shape %old [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
    %swapped = tensor.expand_shape %flat [[0, 1]] output_shape [%k, %n] : tensor<?xf32> into tensor<?x?xf32>
    scf.yield %swapped : tensor<?x?xf32>
  }
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func @trip_swaps_the_sizes(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//       CHECK:   %[[DIM:.+]] = memref.dim %[[T]], %c0{{_[0-9]+}} :
//       CHECK:   %[[DIM2:.+]] = memref.dim %[[T]], %c1{{_[0-9]+}} :
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[DIM]], %[[DIM2]]) : memref<?x?xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %c0 to %c3 step %c1 iter_args(%[[ARG:[a-z0-9_]+]] = %[[ALLOC]])
//  CHECK-NEXT:     %[[DIM3:.+]] = memref.dim %[[ARG]], %c0 :
//  CHECK-NEXT:     %[[DIM4:.+]] = memref.dim %[[ARG]], %c1 :
//  CHECK-NEXT:     %[[COLLAPSE:.+]] = memref.collapse_shape %[[ARG]] {{\[\[}}0, 1]]
//  CHECK-NEXT:     %[[EXPAND:.+]] = memref.expand_shape %[[COLLAPSE]] {{\[\[}}0, 1]] output_shape [%[[DIM4]], %[[DIM3]]]
//  CHECK-NEXT:     scf.yield %[[EXPAND]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] :

// -----
// The reshapes don't cancel in pairs, so the yielded view isn't known to be the loop's buffer.
func.func @trip_yields_another_view(%t: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = linalg.negf ins(%t : tensor<4x2xf32>) outs(%t : tensor<4x2xf32>) -> tensor<4x2xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %a) -> (tensor<4x2xf32>) {
    %cube = tensor.expand_shape %old [[0, 1], [2]] output_shape [2, 2, 2] : tensor<4x2xf32> into tensor<2x2x2xf32>
    %flat = tensor.collapse_shape %cube [[0, 1, 2]] : tensor<2x2x2xf32> into tensor<8xf32>
    %back = tensor.expand_shape %flat [[0, 1]] output_shape [4, 2] : tensor<8xf32> into tensor<4x2xf32>
    // expected-decline {{the source overlaps the destination}}
    scf.yield %back : tensor<4x2xf32>
  }
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @trip_yields_another_view(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<4x2xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1
//  CHECK-NEXT:     %[[EXPAND:.+]] = memref.expand_shape %[[ALLOC]] {{\[\[}}0, 1], [2]] output_shape [2, 2, 2]
//  CHECK-NEXT:     %[[COLLAPSE:.+]] = memref.collapse_shape %[[EXPAND]] {{\[\[}}0, 1, 2]]
//  CHECK-NEXT:     %[[EXPAND2:.+]] = memref.expand_shape %[[COLLAPSE]] {{\[\[}}0, 1]] output_shape [4, 2]
//  CHECK-NEXT:     %[[ALLOC2:.+]] = memref.alloc() : memref<4x2xf32>
//  CHECK-NEXT:     memref.copy %[[EXPAND2]], %[[ALLOC2]] :
//  CHECK-NEXT:     memref.copy %[[ALLOC2]], %[[ALLOC]] :
//  CHECK-NEXT:     memref.dealloc %[[ALLOC2]] : memref<4x2xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
// The tile is computed in the first of its two places, and copied straight to the second.
func.func @tile_is_inserted_twice(%t: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %a = linalg.negf ins(%t : tensor<2x4xf32>) outs(%t : tensor<2x4xf32>) -> tensor<2x4xf32>
  %r = scf.forall (%i) in (2) shared_outs(%shared = %a) -> (tensor<2x4xf32>) {
    %left = tensor.extract_slice %shared[%i, 0] [1, 2] [1, 1] : tensor<2x4xf32> to tensor<1x2xf32>
    %tile = linalg.abs ins(%left : tensor<1x2xf32>) outs(%left : tensor<1x2xf32>) -> tensor<1x2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %shared[%i, 0] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<2x4xf32>
      tensor.parallel_insert_slice %tile into %shared[%i, 2] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<2x4xf32>
    }
  }
  return %r : tensor<2x4xf32>
}
// CHECK-LABEL: func @tile_is_inserted_twice(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2x4xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   scf.forall (%[[I:[a-z0-9_]+]]) in (2)
//  CHECK-NEXT:     %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][%[[I]], 0] [1, 2] [1, 1]
//  CHECK-NEXT:     linalg.elementwise <abs> ins(%[[SUBVIEW]] : {{.+}} outs(%[[SUBVIEW]] :
//  CHECK-NEXT:     %[[SUBVIEW2:.+]] = memref.subview %[[ALLOC]][%[[I]], 2] [1, 2] [1, 1]
//  CHECK-NEXT:     memref.copy %[[SUBVIEW]], %[[SUBVIEW2]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
func.func @forall_inserts_a_splat(%t: tensor<2x2xf32>, %out: memref<2xf32>, %x: f32) -> tensor<2x2xf32> {
  %ones = arith.constant dense<1.0> : tensor<1x2xf32>
  %a = linalg.negf ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = scf.forall (%i) in (2) shared_outs(%shared = %a) -> (tensor<2x2xf32>) {
    memref.store %x, %out[%i] : memref<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %ones into %shared[%i, 0] [1, 2] [1, 1] : tensor<1x2xf32> into tensor<2x2xf32>
    }
  } {mapping = [#gpu.block<x>], note = "kept"}
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @forall_inserts_a_splat(
//       CHECK:   %[[A:.+]] = memref.alloc()
//       CHECK:   scf.forall (%[[I:.+]]) in (2)
//  CHECK-NEXT:     memref.store
//  CHECK-NEXT:     %[[ROW:.+]] = memref.subview %[[A]][%[[I]], 0] [1, 2]
//  CHECK-NEXT:     %[[ONE:.+]] = arith.constant 1.0
//  CHECK-NEXT:     linalg.fill ins(%[[ONE]] : f32) outs(%[[ROW]] :
//  CHECK-NEXT:   } {mapping = [#gpu.block<x>], note = "kept"}

// -----
// The only iteration writes everything. The uses of the init outside the loop stay as they are.
func.func @one_iteration_owns_the_whole(%t: tensor<2xf32>) -> (tensor<2xf32>, f32) {
  %c0 = arith.constant 0 : index
  %a = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  %first = tensor.extract %a[%c0] : tensor<2xf32>
  %r = scf.forall (%i) in (1) shared_outs(%shared = %a) -> (tensor<2xf32>) {
    %tile = linalg.abs ins(%a : tensor<2xf32>) outs(%a : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %shared[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
    }
  }
  return %r, %first : tensor<2xf32>, f32
}
// CHECK-LABEL: func @one_iteration_owns_the_whole(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC]][%c0]
//  CHECK-NEXT:   scf.forall (%[[I:[a-z0-9_]+]]) in (1)
//  CHECK-NEXT:     linalg.elementwise <abs> ins(%[[ALLOC]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[ALLOC]], %[[LOAD]] :

// -----
// An iteration that writes all of a shared output, but owns only a part, works on a copy.
func.func @iteration_writes_beyond_its_slice(%t: tensor<2xf32>, %x: f32) -> tensor<2xf32> {
  %a = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  %r = scf.forall (%i) in (2) shared_outs(%shared = %a) -> (tensor<2xf32>) {
    // expected-decline {{other iterations of the scf.forall share the buffer}}
    %all = linalg.fill ins(%x : f32) outs(%shared : tensor<2xf32>) -> tensor<2xf32>
    %own = tensor.extract_slice %all[%i] [1] [1] : tensor<2xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %own into %shared[%i] [1] [1] : tensor<1xf32> into tensor<2xf32>
    }
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @iteration_writes_beyond_its_slice(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   scf.forall (%[[I:[a-z0-9_]+]]) in (2)
//  CHECK-NEXT:     %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:     linalg.fill ins(%[[X]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:     %[[SUBVIEW:.+]] = memref.subview %[[ALLOC2]][%[[I]]] [1] [1]
//  CHECK-NEXT:     %[[SUBVIEW2:.+]] = memref.subview %[[ALLOC]][%[[I]]] [1] [1]
//  CHECK-NEXT:     memref.copy %[[SUBVIEW]], %[[SUBVIEW2]] :
//  CHECK-NEXT:     memref.dealloc %[[ALLOC2]] : memref<2xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
// Each iteration inserts the old elements of the first output, which the others are changing.
func.func @shared_output_is_inserted_whole(%t: tensor<2xf32>, %u: tensor<2x2xf32>, %one: tensor<1xf32>)
    -> (tensor<2xf32>, tensor<2x2xf32>) {
  %a = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{the old elements are read later}}
  %r:2 = scf.forall (%i) in (2) shared_outs(%p = %a, %q = %u) -> (tensor<2xf32>, tensor<2x2xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %p[%i] [1] [1] : tensor<1xf32> into tensor<2xf32>
      tensor.parallel_insert_slice %p into %q[%i, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<2x2xf32>
    }
  }
  return %r#0, %r#1 : tensor<2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func @shared_output_is_inserted_whole(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]: {{[^%]+}}%[[ONE:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[ALLOC2]] :
//  CHECK-NEXT:   %[[ALLOC3:.+]] = memref.alloc() : memref<2x2xf32>
//  CHECK-NEXT:   memref.copy %[[U]], %[[ALLOC3]] :
//  CHECK-NEXT:   scf.forall (%[[I:[a-z0-9_]+]]) in (2)
//  CHECK-NEXT:     %[[SUBVIEW:.+]] = memref.subview %[[ALLOC2]][%[[I]]] [1] [1]
//  CHECK-NEXT:     memref.copy %[[ONE]], %[[SUBVIEW]] :
//  CHECK-NEXT:     %[[SUBVIEW2:.+]] = memref.subview %[[ALLOC3]][%[[I]], 0] [1, 2] [1, 1]
//  CHECK-NEXT:     memref.copy %[[ALLOC]], %[[SUBVIEW2]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2xf32>
//  CHECK-NEXT:   return %[[ALLOC2]], %[[ALLOC3]] :

// -----
// The loop works on a copy, which is also what it asks for its size.
func.func @size_of_a_shared_output(%t: tensor<2x?xf32>, %x: f32) -> tensor<2x?xf32> {
  %c1 = arith.constant 1 : index
  %r = scf.forall (%i) in (2) shared_outs(%shared = %t) -> (tensor<2x?xf32>) {
    %n = tensor.dim %shared, %c1 : tensor<2x?xf32>
    %row = tensor.extract_slice %shared[%i, 0] [1, %n] [1, 1] : tensor<2x?xf32> to tensor<1x?xf32>
    %tile = linalg.fill ins(%x : f32) outs(%row : tensor<1x?xf32>) -> tensor<1x?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %shared[%i, 0] [1, %n] [1, 1] : tensor<1x?xf32> into tensor<2x?xf32>
    }
  }
  return %r : tensor<2x?xf32>
}
// CHECK-LABEL: func @size_of_a_shared_output(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[X:[a-z0-9_]+]]:
//       CHECK:   %[[DIM:.+]] = memref.dim %[[T]], %c1{{_[0-9]+}} :
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[DIM]]) : memref<2x?xf32>
//  CHECK-NEXT:   memref.copy %[[T]], %[[ALLOC]] :
//  CHECK-NEXT:   scf.forall (%[[I:[a-z0-9_]+]]) in (2)
//  CHECK-NEXT:     %[[SUBVIEW:.+]] = memref.subview %[[ALLOC]][%[[I]], 0] [1, %[[DIM]]] [1, 1]
//  CHECK-NEXT:     linalg.fill ins(%[[X]] : {{.+}} outs(%[[SUBVIEW]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[ALLOC]] :

// -----
// The inner loop gives a tensor of another size, so the outer one doesn't update its own.
func.func @inner_loop_replaces_the_tensor(%t: tensor<?xf32>, %u: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%outer = %t) -> (tensor<?xf32>) {
    %s = scf.for %j = %c0 to %c2 step %c1 iter_args(%inner = %outer) -> (tensor<?xf32>) {
      scf.yield %u : tensor<?xf32>
    }
    scf.yield %s : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @inner_loop_replaces_the_tensor(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[U:[a-z0-9_]+]]:
//       CHECK:   %[[DIM:.+]] = memref.dim %[[T]], %c0{{_[0-9]+}} :
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc(%[[DIM]]) : memref<?xf32>
//  CHECK-NEXT:   memref.copy %[[T]], %[[ALLOC]] :
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1 iter_args(%[[ARG:[a-z0-9_]+]] = %[[ALLOC]])
//  CHECK-NEXT:     %[[FOR2:.+]] = scf.for %[[I2:[a-z0-9_]+]] = %c0 to %c2 step %c1 iter_args(%[[ARG2:[a-z0-9_]+]] = %[[ARG]])
//  CHECK-NEXT:       memref.dealloc %[[ARG2]] : memref<?xf32>
//       CHECK:       %[[DIM2:.+]] = memref.dim %[[U]], %c0{{_[0-9]+}} :
//  CHECK-NEXT:       %[[ALLOC2:.+]] = memref.alloc(%[[DIM2]]) : memref<?xf32>
//  CHECK-NEXT:       memref.copy %[[U]], %[[ALLOC2]] :
//  CHECK-NEXT:       scf.yield %[[ALLOC2]] :
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR2]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] :

// -----
func.func @init_is_read_after_the_forall(%t: tensor<2xf32>) -> (tensor<2xf32>, f32) {
  %c0 = arith.constant 0 : index
  %a = linalg.negf ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{the old elements are read later}}
  %r = scf.forall (%i) in (1) shared_outs(%shared = %a) -> (tensor<2xf32>) {
    %tile = linalg.abs ins(%shared : tensor<2xf32>) outs(%shared : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %shared[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
    }
  }
  %first = tensor.extract %a[%c0] : tensor<2xf32>
  return %r, %first : tensor<2xf32>, f32
}
// CHECK-LABEL: func @init_is_read_after_the_forall(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   linalg.elementwise <negf> ins(%[[T]] : {{.+}} outs(%[[ALLOC]] :
//  CHECK-NEXT:   %[[ALLOC2:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   memref.copy %[[ALLOC]], %[[ALLOC2]] :
//  CHECK-NEXT:   scf.forall (%[[I:[a-z0-9_]+]]) in (1)
//  CHECK-NEXT:     linalg.elementwise <abs> ins(%[[ALLOC2]] : {{.+}} outs(%[[ALLOC2]] :
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOC]][%c0]
//  CHECK-NEXT:   memref.dealloc %[[ALLOC]] : memref<2xf32>
//  CHECK-NEXT:   return %[[ALLOC2]], %[[LOAD]] :
