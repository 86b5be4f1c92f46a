// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-op-generic %s \
// RUN:   | tensorc-opt --split-input-file --mlir-print-local-scope | diff - %t

func.func @for(%a: i32, %b: i32, %i: index, %n: index, %j: index, %x: f32) {
  scf.for %k = %a to %b step %a : i32 {
  }
  %r = scf.for %l = %i to %n step %j iter_args(%carried = %x) -> (f32) {
    scf.yield %carried : f32
  } {note}
  return
}
// CHECK-LABEL: func @for(
//  CHECK-SAME:     %[[A:.+]]: i32, %[[B:.+]]: i32, %[[I:.+]]: index, %[[N:.+]]: index, %[[J:.+]]: index, %[[X:.+]]: f32)
//  CHECK-NEXT:   scf.for %{{.+}} = %[[A]] to %[[B]] step %[[A]] : i32 {
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %{{.+}} = scf.for %{{.+}} = %[[I]] to %[[N]] step %[[J]] iter_args(%[[CARRIED:.+]] = %[[X]]) -> (f32) {
//  CHECK-NEXT:     scf.yield %[[CARRIED]] : f32
//  CHECK-NEXT:   } {note}
//  CHECK-NEXT:   return

// -----
func.func @forall(%n: index, %i: index, %row: tensor<4xf32>, %pair: tensor<2xf32>) {
  scf.forall (%k, %l) in (4, %n) {
  }
  %r = scf.forall (%m) = (%i) to (4) step (2) shared_outs(%out = %row) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %pair into %out[%m] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  return
}
// CHECK-LABEL: func @forall(
//  CHECK-SAME:     %[[N:.+]]: index, %[[I:.+]]: index, %[[ROW:.+]]: tensor<4xf32>, %[[PAIR:.+]]: tensor<2xf32>)
//  CHECK-NEXT:   scf.forall (%{{.+}}, %{{.+}}) in (4, %[[N]]) {
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %{{.+}} = scf.forall (%[[M:.+]]) = (%[[I]]) to (4) step (2) shared_outs(%[[OUT:.+]] = %[[ROW]]) -> (tensor<4xf32>) {
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[PAIR]] into %[[OUT]][%[[M]]] [2] [1] : tensor<2xf32> into tensor<4xf32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:   } {mapping = [#iree_codegen.workgroup_mapping<x>]}
//  CHECK-NEXT:   return

// -----
func.func @if(%c: i1, %x: f32, %y: f32) {
  scf.if %c {
  }
  %r = scf.if %c -> (f32) {
    scf.yield %x : f32
  } else {
    scf.yield %y : f32
  }
  return
}
// CHECK-LABEL: func @if(
//  CHECK-SAME:     %[[C:.+]]: i1, %[[X:.+]]: f32, %[[Y:.+]]: f32)
//  CHECK-NEXT:   scf.if %[[C]] {
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %{{.+}} = scf.if %[[C]] -> (f32) {
//  CHECK-NEXT:     scf.yield %[[X]] : f32
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[Y]] : f32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @index_switch(%i: index, %x: f32, %y: f32) {
  %r = scf.index_switch %i -> f32
  case -2 {
    scf.yield %x : f32
  }
  default {
    scf.yield %y : f32
  }
  return
}
// CHECK-LABEL: func @index_switch(
//  CHECK-SAME:     %[[I:.+]]: index, %[[X:.+]]: f32, %[[Y:.+]]: f32)
//  CHECK-NEXT:   %{{.+}} = scf.index_switch %[[I]] -> f32
//  CHECK-NEXT:   case -2 {
//  CHECK-NEXT:     scf.yield %[[X]] : f32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   default {
//  CHECK-NEXT:     scf.yield %[[Y]] : f32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @while(%c: i1, %x: f32) {
  %r = scf.while (%go = %c) : (i1) -> f32 {
    scf.condition(%go) %x : f32
  } do {
  ^bb0(%passed: f32):
    scf.yield %c : i1
  }
  return
}
// CHECK-LABEL: func @while(
//  CHECK-SAME:     %[[C:.+]]: i1, %[[X:.+]]: f32)
//  CHECK-NEXT:   %{{.+}} = scf.while (%[[GO:.+]] = %[[C]]) : (i1) -> f32 {
//  CHECK-NEXT:     scf.condition(%[[GO]]) %[[X]] : f32
//  CHECK-NEXT:   } do {
//  CHECK-NEXT:   ^bb0(%{{.+}}: f32):
//  CHECK-NEXT:     scf.yield %[[C]] : i1
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @unsigned_for(%a: i8) {
  scf.for unsigned %i = %a to %a step %a : i8 {
  } {note}
  return
}
// CHECK-LABEL: func @unsigned_for(
//  CHECK-NEXT:   scf.for unsigned %{{.+}} = %{{.+}} : i8 {
//  CHECK-NEXT:   } {note}

// -----
func.func @parallel(%n: index, %x: f32, %k: i32) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
  }
  %r:2 = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%x, %k) -> (f32, i32) {
    scf.reduce(%x, %k : f32, i32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }, {
    ^bb0(%a: i32, %b: i32):
      scf.reduce.return %b : i32
    }
  }
  return
}
// CHECK-LABEL: func @parallel(
//  CHECK-SAME:     %[[N:.+]]: index, %[[X:.+]]: f32, %[[K:.+]]: i32)
//  CHECK-NEXT:   scf.parallel (%{{.+}}) = (%[[N]]) to (%[[N]]) step (%[[N]]) {
//  CHECK-NEXT:     scf.reduce
//       CHECK:   scf.parallel (%{{.+}}, %{{.+}}) = (%[[N]], %[[N]]) to {{.+}} init (%[[X]], %[[K]]) -> (f32, i32) {
//  CHECK-NEXT:     scf.reduce(%[[X]], %[[K]] : f32, i32) {
//       CHECK:     }, {

// -----
func.func @older_reductions(%n: index, %x: f32, %k: i32) {
  %r:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %k) -> (f32, i32) {
    scf.reduce(%x) : f32 {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
    %twice = arith.addi %k, %k : i32
    scf.reduce(%twice) : i32 {
    ^bb0(%a: i32, %b: i32):
      scf.reduce.return %b : i32
    }
    scf.yield
  }
  return
}
// CHECK-LABEL: func @older_reductions(
//       CHECK:     %[[TWICE:.+]] = arith.addi
//  CHECK-NEXT:     scf.reduce(%{{.+}}, %[[TWICE]] : f32, i32) {
