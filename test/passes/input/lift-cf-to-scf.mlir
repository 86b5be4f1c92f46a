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

// -----
// Two cases share a block with different arguments, and a third returns at once.
func.func @switch_with_shared_target(%flag: i2, %a: i32, %b: i32, %c: i32) -> i32 {
  cf.switch %flag : i2, [default: ^end(%a : i32), 0: ^twice(%b : i32), 1: ^twice(%c : i32), -1: ^end(%c : i32)]
^twice(%x: i32):
  %sum = arith.addi %x, %x : i32
  cf.br ^end(%sum : i32)
^end(%r: i32):
  %square = arith.muli %r, %r : i32
  return %square : i32
}
// CHECK-LABEL: func.func @switch_with_shared_target(
//  CHECK-SAME:     %[[FLAG:[a-z0-9_]+]]: i2, %[[A:[a-z0-9_]+]]: i32, %[[B:[a-z0-9_]+]]: i32,
//  CHECK-SAME:     %[[C:[a-z0-9_]+]]: i32) -> i32 {
//  CHECK-NEXT:   %[[INDEX_CAST:.+]] = arith.index_cast %[[FLAG]] : i2 to index
//  CHECK-NEXT:   %[[INDEX_SWITCH:.+]]:3 = scf.index_switch %[[INDEX_CAST]] -> index, i32, i32
//  CHECK-NEXT:   case 0 {
//  CHECK-NEXT:     %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:     %[[POISON:.+]] = ub.poison : i32
//  CHECK-NEXT:     scf.yield %[[C1]], %[[POISON]], %[[B]] : index, i32, i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   case 1 {
//  CHECK-NEXT:     %[[C1_1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:     %[[POISON_1:.+]] = ub.poison : i32
//  CHECK-NEXT:     scf.yield %[[C1_1]], %[[POISON_1]], %[[C]] : index, i32, i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   case -1 {
//  CHECK-NEXT:     %[[C2:.+]] = arith.constant 2 : index
//  CHECK-NEXT:     %[[POISON_2:.+]] = ub.poison : i32
//  CHECK-NEXT:     scf.yield %[[C2]], %[[C]], %[[POISON_2]] : index, i32, i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   default {
//  CHECK-NEXT:     %[[C2_1:.+]] = arith.constant 2 : index
//  CHECK-NEXT:     %[[POISON_3:.+]] = ub.poison : i32
//  CHECK-NEXT:     scf.yield %[[C2_1]], %[[A]], %[[POISON_3]] : index, i32, i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[C1_2:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[CMPI:.+]] = arith.cmpi eq, %[[INDEX_SWITCH]]#0, %[[C1_2]] : index
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[CMPI]] -> (i32) {
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[INDEX_SWITCH]]#2, %[[INDEX_SWITCH]]#2 : i32
//  CHECK-NEXT:     scf.yield %[[ADDI]] : i32
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[INDEX_SWITCH]]#1 : i32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[IF]], %[[IF]] : i32
//  CHECK-NEXT:   return %[[MULI]] : i32
//  CHECK-NEXT: }
