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

// -----
// A tensor that only one edge passes is an empty one on the other.
func.func @tensor_on_one_path(%flag: i2, %t: tensor<?xf32>, %x: f32) -> f32 {
  cf.switch %flag : i2, [default: ^end(%x : f32), 0: ^read(%t : tensor<?xf32>), 1: ^negate]
^negate:
  %negated = arith.negf %t : tensor<?xf32>
  cf.br ^read(%negated : tensor<?xf32>)
^read(%source: tensor<?xf32>):
  %c0 = arith.constant 0 : index
  %first = tensor.extract %source[%c0] : tensor<?xf32>
  cf.br ^end(%first : f32)
^end(%r: f32):
  return %r : f32
}
// CHECK-LABEL: func.func @tensor_on_one_path(
//  CHECK-SAME:     %[[FLAG:[^ ]+]]: i2, %[[T:[^ ]+]]: tensor<?xf32>, %[[X:[^ ]+]]: f32) -> f32 {
//  CHECK-NEXT:   %[[INDEX_CAST:.+]] = arith.index_cast %[[FLAG]] : i2 to index
//  CHECK-NEXT:   %[[INDEX_SWITCH:.+]]:2 = scf.index_switch %[[INDEX_CAST]] -> index, tensor<?xf32>
//  CHECK-NEXT:   case 0 {
//       CHECK:     scf.yield %c2{{(_[0-9]+)?}}, %[[T]] : index, tensor<?xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   case 1 {
//  CHECK-NEXT:     %[[NEGF:.+]] = arith.negf %[[T]] : tensor<?xf32>
//       CHECK:     scf.yield %c2{{(_[0-9]+)?}}, %[[NEGF]] : index, tensor<?xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   default {
//       CHECK:     %[[EMPTY:.+]] = tensor.empty(%c0) : tensor<?xf32>
//  CHECK-NEXT:     scf.yield %c3, %[[EMPTY]] : index, tensor<?xf32>
//  CHECK-NEXT:   }
//       CHECK:   %[[CMPI:.+]] = arith.cmpi eq, %[[INDEX_SWITCH]]#0, %c2 : index
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[CMPI]] -> (f32) {
//       CHECK:     %[[EXTRACTED:.+]] = tensor.extract %[[INDEX_SWITCH]]#1[%c0] : tensor<?xf32>
//  CHECK-NEXT:     scf.yield %[[EXTRACTED]] : f32
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[X]] : f32
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]] : f32
//  CHECK-NEXT: }

// -----
// Only the first arm reaches ^late, so it goes in there although the shared ^join comes before it.
func.func @block_after_a_shared_one(%flag: i2, %c: i1, %x: i32) -> i32 {
  cf.switch %flag : i2, [default: ^join, 0: ^split, 1: ^own]
^split:
  cf.cond_br %c, ^join, ^late
^join:
  %sum = arith.addi %x, %x : i32
  return %sum : i32
^late:
  %product = arith.muli %x, %x : i32
  return %product : i32
^own:
  %bits = arith.xori %x, %x : i32
  return %bits : i32
}
// CHECK-LABEL: func.func @block_after_a_shared_one(
//  CHECK-SAME:     %{{.+}}: i2, %[[C:[^ ]+]]: i1, %[[X:[^ ]+]]: i32) -> i32 {
//       CHECK:   %{{.+}}:2 = scf.index_switch %{{.+}} -> index, i32
//  CHECK-NEXT:   case 0 {
//  CHECK-NEXT:     %{{.+}}:2 = scf.if %[[C]] -> (index, i32) {
//       CHECK:     } else {
//  CHECK-NEXT:       = arith.muli %[[X]], %[[X]] : i32
//       CHECK:   case 1 {
//  CHECK-NEXT:     = arith.xori %[[X]], %[[X]] : i32
//       CHECK:   default {
//       CHECK:   = scf.if %{{.+}} -> (i32) {
//  CHECK-NEXT:     = arith.addi %[[X]], %[[X]] : i32
//       CHECK:   } else {

// -----
// The value is made in one arm and needed only where that arm leads, so it must come out as a result.
func.func @value_of_one_arm(%flag: i2, %c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^make, ^end(%x : i32)
^make:
  %square = arith.muli %x, %x : i32
  cf.br ^loop(%flag : i2)
^loop(%left: i2):
  %one = arith.constant 1 : i2
  %next = arith.addi %left, %one : i2
  cf.switch %next : i2, [default: ^loop(%next : i2), 0: ^end(%square : i32), 1: ^other]
^other:
  %sum = arith.addi %square, %x : i32
  return %sum : i32
^end(%r: i32):
  return %r : i32
}
// CHECK-LABEL: func.func @value_of_one_arm(
//  CHECK-SAME:     %[[FLAG:[^ ]+]]: i2, %[[C:[^ ]+]]: i1, %[[X:[^ ]+]]: i32) -> i32 {
//  CHECK-NEXT:   %{{.+}}:3 = scf.if %[[C]] -> (index, i32, i32) {
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[X]], %[[X]] : i32
//  CHECK-NEXT:     %{{.+}}:3 = scf.while (%[[CARRIED:.+]] = %[[FLAG]]) : (i2) -> (i2, index, i32) {
//       CHECK:       %[[ADDI:.+]] = arith.addi %[[CARRIED]], %c1_i2 : i2
//       CHECK:       scf.condition(%{{.+}}) %[[ADDI]], %{{.+}}, %[[MULI]] : i2, index, i32
//       CHECK:     %{{.+}}:2 = scf.if %{{.+}} -> (index, i32) {
//  CHECK-NEXT:       = arith.addi %[[MULI]], %[[X]] : i32
//       CHECK:   %[[IF:.+]] = scf.if %{{.+}} -> (i32) {
//       CHECK:   return %[[IF]] : i32

// -----
// The loop carries neither %x nor %square, which don't change, although they are read after it.
func.func @invariants_stay_outside(%start: i2, %x: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  cf.br ^loop(%start : i2)
^loop(%left: i2):
  %next = arith.addi %left, %left : i2
  %again = arith.cmpi ne, %next, %left : i2
  cf.cond_br %again, ^loop(%next : i2), ^end
^end:
  %r = arith.subi %square, %x : i32
  return %r : i32
}
// CHECK-LABEL: func.func @invariants_stay_outside(
//  CHECK-SAME:     %[[START:.+]]: i2, %[[X:.+]]: i32) -> i32 {
//  CHECK-NEXT:   %[[MULI:.+]] = arith.muli %[[X]], %[[X]] : i32
//  CHECK-NEXT:   = scf.while (%[[CARRIED:.+]] = %[[START]]) : (i2) -> i2 {
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[CARRIED]], %[[CARRIED]] : i2
//  CHECK-NEXT:     %[[CMPI:.+]] = arith.cmpi ne, %[[ADDI]], %[[CARRIED]] : i2
//  CHECK-NEXT:     %[[IF:.+]] = scf.if %[[CMPI]] -> (index) {
//       CHECK:       scf.yield %c1{{(_[0-9]+)?}} : index
//  CHECK-NEXT:     } else {
//       CHECK:       scf.yield %c2 : index
//  CHECK-NEXT:     }
//       CHECK:     %[[CMPI_1:.+]] = arith.cmpi eq, %[[IF]], %c1 : index
//  CHECK-NEXT:     scf.condition(%[[CMPI_1]]) %[[ADDI]] : i2
//  CHECK-NEXT:   } do {
//  CHECK-NEXT:   ^bb0(%[[ARG:.+]]: i2):
//  CHECK-NEXT:     scf.yield %[[ARG]] : i2
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[SUBI:.+]] = arith.subi %[[MULI]], %[[X]] : i32
//  CHECK-NEXT:   return %[[SUBI]] : i32
//  CHECK-NEXT: }

// -----
// Two blocks are enough to lift, in a region and in a dispatch too. A region of one block is only inlined.
func.func @two_blocks(%x: i32) -> i32 {
  %plain = scf.execute_region -> i32 {
    scf.yield %x : i32
  }
  %r = scf.execute_region -> i32 {
    cf.br ^end(%plain : i32)
  ^end(%y: i32):
    %twice = arith.addi %y, %y : i32
    scf.yield %twice : i32
  }
  flow.dispatch.workgroups() : () -> () = () {
    cf.br ^end
  ^end:
    flow.return
  }
  cf.br ^end
^end:
  return %r : i32
}
// CHECK-LABEL: func.func @two_blocks(
//  CHECK-SAME:     %[[X:.+]]: i32) -> i32 {
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[X]], %[[X]] : i32
//  CHECK-NEXT:   flow.dispatch.workgroups() : () -> () =
//  CHECK-NEXT:       () {
//  CHECK-NEXT:     flow.return
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[ADDI]] : i32
//  CHECK-NEXT: }

// -----
// A declaration has no blocks to lift. With one block, the terminators keep their attributes.
func.func private @declared()
func.func @single_blocks() {
  flow.dispatch.workgroups() : () -> () = () {
    flow.return {inner}
  }
  return {outer}
}
// CHECK-LABEL: func.func private @declared(
// CHECK-LABEL: func.func @single_blocks(
//  CHECK-NEXT:   flow.dispatch.workgroups() : () -> () =
//  CHECK-NEXT:       () {
//  CHECK-NEXT:     flow.return {inner}
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return {outer}
//  CHECK-NEXT: }

// -----
// Each early exit nests one level deeper, from 1 inside the loop. Past 16, the next block follows under a guard.
func.func @long_chain_of_exits(%c: i1, %again: i1) {
  %false = arith.constant false
  cf.br ^head(%again : i1)
^head(%repeat: i1):
  cf.cond_br %c, ^step1, ^end
^step1: cf.cond_br %c, ^step2, ^end
^step2: cf.cond_br %c, ^step3, ^end
^step3: cf.cond_br %c, ^step4, ^end
^step4: cf.cond_br %c, ^step5, ^end
^step5: cf.cond_br %c, ^step6, ^end
^step6: cf.cond_br %c, ^step7, ^end
^step7: cf.cond_br %c, ^step8, ^end
^step8: cf.cond_br %c, ^step9, ^end
^step9: cf.cond_br %c, ^step10, ^end
^step10: cf.cond_br %c, ^step11, ^end
^step11: cf.cond_br %c, ^step12, ^end
^step12: cf.cond_br %c, ^step13, ^end
^step13: cf.cond_br %c, ^step14, ^end
^step14: cf.cond_br %c, ^step15, ^end
^step15: cf.cond_br %c, ^step16, ^end
^step16: cf.cond_br %repeat, ^head(%false : i1), ^end
^end:
  return
}
//    CHECK-LABEL: func.func @long_chain_of_exits(
//     CHECK-SAME:     %[[C:[^ ]+]]: i1,
//          CHECK:   scf.while (%[[REPEAT:[^ ]+]] =
//     CHECK-NEXT:     scf.if %[[C]]
//     CHECK-NEXT:      scf.if %[[C]]
//     CHECK-NEXT:       scf.if %[[C]]
//     CHECK-NEXT:        scf.if %[[C]]
//     CHECK-NEXT:         scf.if %[[C]]
//     CHECK-NEXT:          scf.if %[[C]]
//     CHECK-NEXT:           scf.if %[[C]]
//     CHECK-NEXT:            scf.if %[[C]]
//     CHECK-NEXT:             scf.if %[[C]]
//     CHECK-NEXT:              scf.if %[[C]]
//     CHECK-NEXT:               scf.if %[[C]]
//     CHECK-NEXT:                scf.if %[[C]]
//     CHECK-NEXT:                 scf.if %[[C]]
//     CHECK-NEXT:                  scf.if %[[C]]
//     CHECK-NEXT:                   scf.if %[[C]]
//     CHECK-NEXT:                    scf.if %[[C]]
//      CHECK-NOT:     scf.if
//          CHECK:     %[[IS_NEXT:.+]] = arith.cmpi eq
//     CHECK-NEXT:     scf.if %[[IS_NEXT]]
//     CHECK-NEXT:       scf.if %[[REPEAT]]
