// RUN: tensorc-opt --split-input-file --lift-cf-to-scf %s | filecheck %s

func.func @diamond(%c: i1, %x: tensor<?xf32>, %y: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  cf.cond_br %c, ^negate, ^join(%y, %x : tensor<?xf32>, tensor<?xf32>)
^negate:
  %0 = arith.negf %x : tensor<?xf32>
  cf.br ^join(%0, %x : tensor<?xf32>, tensor<?xf32>)
^join(%differs: tensor<?xf32>, %same: tensor<?xf32>):
  return %differs, %same : tensor<?xf32>, tensor<?xf32>
}
// CHECK-LABEL: func @diamond(
//  CHECK-SAME:     %[[C:.+]]: i1, %[[X:.+]]: tensor<?xf32>, %[[Y:.+]]: tensor<?xf32>)
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[C]] -> (tensor<?xf32>)
//  CHECK-NEXT:     %[[NEGATED:.+]] = arith.negf %[[X]]
//  CHECK-NEXT:     scf.yield %[[NEGATED]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[Y]]
//       CHECK:   return %[[IF]], %[[X]]

// -----
// The exit reads the header's argument, not the value that the back edge would have passed.
func.func @loop(%start: i32, %limit: i32) -> i32 {
  cf.br ^head(%start : i32)
^head(%i: i32):
  %next = arith.addi %i, %i : i32
  %again = arith.cmpi slt, %next, %limit : i32
  cf.cond_br %again, ^head(%next : i32), ^exit
^exit:
  return %i : i32
}
// CHECK-LABEL: func @loop(
//       CHECK:   %[[LOOP:.+]]:2 = scf.while (%[[I:.+]] = %{{.+}}) : (i32)
//       CHECK:     arith.addi %[[I]], %[[I]]
//       CHECK:     scf.condition(%{{.+}}) %{{.+}}, %[[I]] :
//       CHECK:   return %[[LOOP]]#1

// -----
// Either block may run first, so the loop carries the number of the next one.
func.func @irreducible(%c: i1, %d: i1, %x: tensor<?xf32>) -> tensor<?xf32> {
  cf.cond_br %c, ^left(%x : tensor<?xf32>), ^right(%x : tensor<?xf32>)
^left(%a: tensor<?xf32>):
  %0 = math.exp %a : tensor<?xf32>
  cf.br ^right(%0 : tensor<?xf32>)
^right(%b: tensor<?xf32>):
  %1 = math.log %b : tensor<?xf32>
  cf.cond_br %d, ^left(%1 : tensor<?xf32>), ^exit
^exit:
  return %1 : tensor<?xf32>
}
// CHECK-LABEL: func @irreducible(
//       CHECK:   scf.while {{.*}} : (index, tensor<?xf32>, tensor<?xf32>)
//       CHECK:     scf.if
//  CHECK-NEXT:       math.exp
//   CHECK-NOT:     math.exp
//       CHECK:     math.log
//   CHECK-NOT:     math.
//       CHECK:     scf.condition

// -----
// Of two equal cases the first counts. An unreachable block goes.
util.func @switch(%flag: i8, %a: f32, %b: f32) -> f32 {
  cf.switch %flag : i8, [default: ^pass(%a : f32), -3: ^pass(%b : f32), 7: ^early, 7: ^pass(%a : f32)]
^early:
  util.return %b : f32
^unreachable:
  %0 = math.sin %a : f32
  cf.br ^pass(%0 : f32)
^pass(%x: f32):
  %1 = math.cos %x : f32
  util.return %1 : f32
}
// CHECK-LABEL: func public @switch(
//       CHECK:   %[[INDEX:.+]] = arith.index_cast %{{.+}} : i8 to index
//       CHECK:   scf.index_switch %[[INDEX]]
//  CHECK-NEXT:   case -3 {
//       CHECK:   case 7 {
//   CHECK-NOT:   case
//       CHECK:   default {
//   CHECK-NOT:   math.sin
//       CHECK:   scf.if
//  CHECK-NEXT:     math.cos
//       CHECK:   util.return

// -----
func.func @one_block_stays(%x: f32) -> f32 {
  return %x : f32
}
// CHECK-LABEL: func @one_block_stays(
//  CHECK-SAME:     %[[X:.+]]: f32
//  CHECK-NEXT:   return %[[X]]

// -----
// The values from around a region are read as they are.
// CHECK-LABEL: func @execute_region(
//  CHECK-SAME:     %[[C:.+]]: i1, %[[X:.+]]: i32)
//  CHECK-NEXT:   %[[RESULT:.+]] = scf.if %[[C]] -> (i32) {
//  CHECK-NEXT:     scf.yield %[[X]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[TWICE:.+]] = arith.addi %[[X]], %[[X]]
//  CHECK-NEXT:     scf.yield %[[TWICE]]
//       CHECK:   return %[[RESULT]]
func.func @execute_region(%c: i1, %x: i32) -> i32 {
  %result = scf.execute_region -> i32 {
    cf.cond_br %c, ^same, ^twice
  ^same:
    scf.yield %x : i32
  ^twice:
    %twice = arith.addi %x, %x : i32
    scf.yield %twice : i32
  }
  return %result : i32
}
