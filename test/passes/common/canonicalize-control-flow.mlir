// RUN: tensorc-opt --split-input-file --canonicalize=core-only --mlir-print-local-scope %s | filecheck %s

func.func @short_fors(%i: index, %x: index) -> (index, index) {
  %c4 = arith.constant 4 : index
  %end = affine.apply affine_map<(i) -> (i + 3)>(%i)
  %none = scf.for %j = %end to %i step %c4 iter_args(%sum = %x) -> index {
    %next = arith.addi %sum, %j : index
    scf.yield %next : index
  }
  %one = scf.for %j = %i to %end step %c4 iter_args(%sum = %x) -> index {
    %next = arith.addi %sum, %j : index
    scf.yield %next : index
  }
  return %none, %one : index, index
}
// CHECK-LABEL: func @short_fors(
//  CHECK-SAME:     %[[I:.+]]: index, %[[X:.+]]: index)
//  CHECK-NEXT:   %[[ONE:.+]] = arith.addi %[[X]], %[[I]]
//  CHECK-NEXT:   return %[[X]], %[[ONE]]

// -----
// Two trips; zero or one; and a step that may be an error.
func.func private @use(index)
func.func @keeps_fors(%n: index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %few = affine.min affine_map<(n) -> (n, 4)>(%n)
  // expected-decline {{the trip count is not known to be 0 or 1}}
  scf.for %i = %c0 to %c5 step %c4 {
    func.call @use(%i) : (index) -> ()
  }
  // expected-decline {{the trip count is not known to be 0 or 1}}
  scf.for %i = %c0 to %few step %c4 {
    func.call @use(%i) : (index) -> ()
  }
  // expected-decline {{the trip count is not known to be 0 or 1}}
  scf.for %i = %c0 to %c0 step %n {
    func.call @use(%i) : (index) -> ()
  }
  return
}
// CHECK-LABEL: func @keeps_fors(
// CHECK-COUNT-3: scf.for

// -----
func.func @needless_iter_args(%n: index, %x: f32, %y: f32) -> (f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:4 = scf.for %i = %c0 to %n step %c1 iter_args(%same = %x, %reset = %y, %unseen = %x, %sum = %y) -> (f32, f32, f32, f32) {
    %square = arith.mulf %unseen, %unseen : f32
    %next = arith.addf %sum, %same : f32
    scf.yield %same, %y, %square, %next : f32, f32, f32, f32
  } {note}
  return %r#0, %r#1, %r#3 : f32, f32, f32
}
// CHECK-LABEL: func @needless_iter_args(
//  CHECK-SAME:     %[[X:[^:]+]]: f32, %[[Y:.+]]: f32)
//       CHECK:   %[[R:.+]] = scf.for {{.+}} iter_args(%[[SUM:[^ ]+]] = %[[Y]]) -> (f32)
//  CHECK-NEXT:     %[[NEXT:.+]] = arith.addf %[[SUM]], %[[X]]
//  CHECK-NEXT:     scf.yield %[[NEXT]]
//  CHECK-NEXT:   } {note}
//  CHECK-NEXT:   return %[[X]], %[[Y]], %[[R]]

// -----
// The unused results feed a store and a used result. The last yields a fixed value, but not with zero trips.
func.func @keeps_iter_args(%n: index, %x: f32, %y: f32, %buffer: memref<f32>) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  // expected-decline {{every carried value changes and is used}}
  %r:4 = scf.for %i = %c0 to %n step %c1 iter_args(%stored = %x, %a = %x, %b = %y, %last = %x) -> (f32, f32, f32, f32) {
    memref.store %stored, %buffer[] : memref<f32>
    %next = arith.negf %stored : f32
    scf.yield %next, %b, %a, %y : f32, f32, f32, f32
  }
  return %r#2, %r#3 : f32, f32
}
// CHECK-LABEL: func @keeps_iter_args(
//       CHECK:   scf.for {{.+}} -> (f32, f32, f32, f32)

// -----
func.func @cast_through_for(%n: index, %x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %any = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %any) -> tensor<?xf32> {
    %set = tensor.insert %v into %t[%i] : tensor<?xf32>
    scf.yield %set : tensor<?xf32>
  }
  %four = tensor.cast %r : tensor<?xf32> to tensor<4xf32>
  return %four : tensor<4xf32>
}
// CHECK-LABEL: func @cast_through_for(
//   CHECK-NOT:   tensor.cast
//       CHECK:   %[[R:.+]] = scf.for {{.+}} -> (tensor<4xf32>)
//  CHECK-NEXT:     %[[SET:.+]] = tensor.insert
//  CHECK-NEXT:     scf.yield %[[SET]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[R]]

// -----
// The tensor shrinks from trip to trip.
func.func @keeps_cast_of_changing_size(%n: index, %x: tensor<4xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %any = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  // expected-decline {{no init is a cast whose sizes hold}}
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %any) -> tensor<?xf32> {
    %size = affine.apply affine_map<(i) -> (3 - i)>(%i)
    %rest = tensor.extract_slice %t[1] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    scf.yield %rest : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @keeps_cast_of_changing_size(
//       CHECK:   tensor.cast
//  CHECK-NEXT:   scf.for {{.+}} -> (tensor<?xf32>)

// -----
func.func @static_forall(%x: tensor<8xf32>, %v: f32) -> tensor<8xf32> {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %any = tensor.cast %x : tensor<8xf32> to tensor<?xf32>
  %r = scf.forall (%i) = (0) to (%c8) step (%c2) shared_outs(%out = %any) -> tensor<?xf32> {
    %tile = tensor.extract_slice %out[%i] [%c2] [1] : tensor<?xf32> to tensor<?xf32>
    %fill = linalg.fill ins(%v : f32) outs(%tile : tensor<?xf32>) -> tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %fill into %out[%i] [%c2] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  %eight = tensor.cast %r : tensor<?xf32> to tensor<8xf32>
  return %eight : tensor<8xf32>
}
// CHECK-LABEL: func @static_forall(
//  CHECK-NEXT:   %[[R:.+]] = scf.forall (%[[I:.+]]) = (0) to (8) step (2) shared_outs(%[[OUT:.+]] = %{{.+}}) -> (tensor<8xf32>)
//  CHECK-NEXT:     %[[TILE:.+]] = tensor.extract_slice %[[OUT]][%[[I]]] [2]
//  CHECK-NEXT:     %[[FILL:.+]] = linalg.fill {{.+}} outs(%[[TILE]] : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[FILL]] into %[[OUT]][%[[I]]] [2]
//       CHECK:   return %[[R]]

// -----
// The step and the slice both fail when they run. As static values they would not verify.
func.func @keeps_failing_forall(%x: tensor<8xf32>, %y: tensor<2xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %any = tensor.cast %x : tensor<8xf32> to tensor<?xf32>
  // expected-decline {{no bound or step is a valid constant}}
  // expected-decline {{a slice is out of range}}
  // expected-decline {{the trip count is not known to be 0 or 1}}
  // expected-decline {{every output is written and used}}
  %r = scf.forall (%i) = (0) to (1) step (%c0) shared_outs(%out = %any) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %out[7] [2] [1] : tensor<2xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @keeps_failing_forall(
//       CHECK:   scf.forall {{.+}} step (%c0) {{.+}} -> (tensor<?xf32>)

// -----
func.func @one_trip_forall(%a: tensor<8xf32>, %b: tensor<8xf32>, %x: tensor<2xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %r:2 = scf.forall (%i) = (3) to (5) step (2) shared_outs(%first = %a, %second = %b) -> (tensor<8xf32>, tensor<8xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %second[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %x into %first[0] [2] [1] : tensor<2xf32> into tensor<8xf32>
      tensor.parallel_insert_slice %x into %second[6] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %r#0, %r#1 : tensor<8xf32>, tensor<8xf32>
}
// CHECK-LABEL: func @one_trip_forall(
//  CHECK-SAME:     %[[A:.+]]: tensor<8xf32>, %[[B:.+]]: tensor<8xf32>, %[[X:.+]]: tensor<2xf32>)
//  CHECK-NEXT:   %[[FIRST:.+]] = tensor.insert_slice %[[X]] into %[[A]][0]
//  CHECK-NEXT:   %[[PART:.+]] = tensor.insert_slice %[[X]] into %[[B]][3]
//  CHECK-NEXT:   %[[SECOND:.+]] = tensor.insert_slice %[[X]] into %[[PART]][6]
//  CHECK-NEXT:   return %[[FIRST]], %[[SECOND]]

// -----
func.func private @use(index, index)
func.func @short_forall_axes(%n: index) {
  scf.forall (%i, %j) in (%n, 0) {
    func.call @use(%i, %j) : (index, index) -> ()
  }
  scf.forall (%i, %j) in (%n, 1) {
    func.call @use(%i, %j) : (index, index) -> ()
  }
  // expected-decline {{the loop is mapped to processors}}
  scf.forall (%i) in (1) {
    func.call @use(%i, %i) : (index, index) -> ()
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  return
}
// CHECK-LABEL: func @short_forall_axes(
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   scf.forall (%[[I:.+]], %{{.+}}) in (%{{.+}}, 1)
//  CHECK-NEXT:     call @use(%[[I]], %[[ZERO]])
//       CHECK:   scf.forall (%[[MAPPED:.+]]) in (1)
//  CHECK-NEXT:     call @use(%[[MAPPED]], %[[MAPPED]])

// -----
!t = tensor<8xf32>
func.func @needless_shared_outs(%a: !t, %b: !t, %c: !t, %x: tensor<1xf32>) -> (!t, !t) {
  %r:3 = scf.forall (%i) in (8) shared_outs(%unused = %a, %unwritten = %b, %kept = %c) -> (!t, !t, !t) {
    %nothing = tensor.empty() : tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %kept[%i] [1] [1] : tensor<1xf32> into !t
      tensor.parallel_insert_slice %x into %unused[%i] [1] [1] : tensor<1xf32> into !t
      tensor.parallel_insert_slice %nothing into %unwritten[%i] [1] [1] : tensor<1xf32> into !t
    }
  }
  return %r#1, %r#2 : !t, !t
}
// CHECK-LABEL: func @needless_shared_outs(
//  CHECK-SAME:     %{{.+}}: tensor<8xf32>, %[[B:.+]]: tensor<8xf32>, %[[C:.+]]: tensor<8xf32>, %{{.+}}: tensor<1xf32>)
//  CHECK-NEXT:   %[[R:.+]] = scf.forall {{.+}} shared_outs(%[[KEPT:[^ ]+]] = %[[C]])
//  CHECK-NEXT:     scf.forall.in_parallel
//  CHECK-NEXT:       tensor.parallel_insert_slice %{{.+}} into %[[KEPT]]
//  CHECK-NEXT:     }
//       CHECK:   return %[[B]], %[[R]]

// -----
func.func @known_branches(%x: f32, %y: f32, %buffer: memref<f32>) -> (f32, f32, f32) {
  %false = arith.constant false
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  scf.if %false {
    memref.store %x, %buffer[] : memref<f32>
  }
  %else = scf.if %false -> f32 {
    scf.yield %x : f32
  } else {
    %negated = arith.negf %x : f32
    scf.yield %negated : f32
  }
  %case = scf.index_switch %c5 -> f32
  case 2 { scf.yield %else : f32 }
  case 5 { scf.yield %x : f32 }
  default { scf.yield %y : f32 }
  %default = scf.index_switch %c6 -> f32
  case 5 { scf.yield %x : f32 }
  default { scf.yield %y : f32 }
  return %else, %case, %default : f32, f32, f32
}
// CHECK-LABEL: func @known_branches(
//  CHECK-SAME:     %[[X:.+]]: f32, %[[Y:.+]]: f32,
//  CHECK-NEXT:   %[[NEGATED:.+]] = arith.negf %[[X]]
//  CHECK-NEXT:   return %[[NEGATED]], %[[X]], %[[Y]]

// -----
func.func @needless_results(%c: i1, %i: index, %x: f32, %y: f32) -> (f32, f32, f32) {
  %r:3 = scf.if %c -> (f32, f32, f32) {
    %unused = arith.negf %x : f32
    scf.yield %unused, %x, %x : f32, f32, f32
  } else {
    scf.yield %y, %x, %y : f32, f32, f32
  }
  %s:2 = scf.index_switch %i -> f32, f32
  case 1 { scf.yield %x, %y : f32, f32 }
  default { scf.yield %y, %x : f32, f32 }
  return %r#1, %r#2, %s#1 : f32, f32, f32
}
// CHECK-LABEL: func @needless_results(
//  CHECK-SAME:     %[[X:[^:]+]]: f32, %[[Y:.+]]: f32)
//  CHECK-NEXT:   %[[R:.+]] = scf.if %{{.+}} -> (f32)
//  CHECK-NEXT:     scf.yield %[[X]] : f32
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[Y]] : f32
//       CHECK:   %[[S:.+]] = scf.index_switch %{{.+}} -> f32
//  CHECK-NEXT:   case 1
//  CHECK-NEXT:     scf.yield %[[Y]] : f32
//       CHECK:   return %[[X]], %[[R]], %[[S]]

// -----
// The loop is visited before the body that turns out to do nothing, so it must be visited again.
func.func @revisits_owner(%n: index, %x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%a = %x) -> i32 {
    %zero = arith.subi %x, %x : i32
    %same = arith.addi %a, %zero : i32
    scf.yield %same : i32
  }
  return %r : i32
}
// CHECK-LABEL: func @revisits_owner(
//  CHECK-SAME:     %[[X:[^:]+]]: i32
//  CHECK-NEXT:   return %[[X]]

// -----
// not-runnable: its assertion always fails.
func.func @unreachable(%x: tensor<8xf32>, %n: index, %v: f32, %buffer: memref<f32>) -> (tensor<?xf32>, f32) {
  %false = arith.constant false
  %c9 = arith.constant 9 : index
  memref.store %v, %buffer[] : memref<f32>
  cf.assert %false, "out of range"
  %part = tensor.extract_slice %x[0] [%c9] [1] : tensor<8xf32> to tensor<?xf32>
  %element = tensor.extract %part[%n] : tensor<?xf32>
  memref.store %element, %buffer[] : memref<f32>
  return %part, %element : tensor<?xf32>, f32
}
// CHECK-LABEL: func @unreachable(
//       CHECK:   %[[ANY:.+]] = ub.poison : f32
//       CHECK:   memref.store
//       CHECK:   cf.assert %false, "out of range"
//  CHECK-NEXT:   return %{{.+}}, %[[ANY]]

// -----
func.func @unreachable_write(%x: tensor<8xf32>, %n: index) -> tensor<8xf32> {
  %false = arith.constant false
  %r = scf.forall (%i) in (%n) shared_outs(%out = %x) -> tensor<8xf32> {
    cf.assert %false, "fails unless there are no trips"
    %part = tensor.extract_slice %x[0] [1] [1] : tensor<8xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func @unreachable_write(
//  CHECK-SAME:     %[[X:.+]]: tensor<8xf32>,
//       CHECK:   scf.forall
//  CHECK-NEXT:     cf.assert
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[X]]

// -----
// The first assertion may hold, and nothing can stand in for a buffer.
func.func @keeps_code_after_assertions(%ok: i1) -> memref<4xf32> {
  %false = arith.constant false
  // expected-decline {{the assertion may hold}}
  cf.assert %ok, "may hold"
  // expected-decline {{a value for which there is no stand-in}}
  cf.assert %false, "fails"
  %buffer = memref.alloc() : memref<4xf32>
  return %buffer : memref<4xf32>
}
// CHECK-LABEL: func @keeps_code_after_assertions(
// CHECK-COUNT-2: cf.assert
//  CHECK-NEXT:   memref.alloc

// -----
// Both arms give a value of their own, and either may run.
func.func @keeps_open_branch(%c: i1, %x: f32, %y: f32) -> f32 {
  // expected-decline {{the choice is made at run time}}
  // expected-decline {{every result is used, and depends on the choice}}
  %r = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    %negated = arith.negf %y : f32
    scf.yield %negated : f32
  }
  return %r : f32
}
// CHECK-LABEL: func @keeps_open_branch(
//  CHECK-NEXT:   %[[R:.+]] = scf.if
//       CHECK:   return %[[R]]

// -----
// The assertion ends its arm, and the store after the branch runs whenever the arm doesn't.
func.func @keeps_code_after_failing_arm(%c: i1, %x: f32, %buffer: memref<f32>) {
  %false = arith.constant false
  scf.if %c {
    // expected-decline {{nothing follows}}
    cf.assert %false, "fails"
  }
  memref.store %x, %buffer[] : memref<f32>
  return
}
// CHECK-LABEL: func @keeps_code_after_failing_arm(
//       CHECK:     cf.assert %false
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.store

// -----
// No insert writes the output, but the transfer does, so the output is neither dropped nor given another type.
func.func @keeps_output_of_a_transfer(%source: tensor<4xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  // expected-decline {{an output is written by another op than an insert}}
  // expected-decline {{needs its type as it is}}
  %r = scf.forall (%lane) in (4) shared_outs(%out = %init) -> tensor<4xf32> {
    scf.forall.in_parallel {
      iree_gpu.coalesced_gather_dma %source into %out lane(%lane) : tensor<4xf32>, tensor<4xf32>, index
    }
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_output_of_a_transfer(
//  CHECK-NEXT:   %[[R:.+]] = scf.forall
//       CHECK:     iree_gpu.coalesced_gather_dma
//       CHECK:   return %[[R]]
