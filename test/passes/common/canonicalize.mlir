// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

// The driver, and the patterns on scalars. The other patterns are in canonicalize-*.mlir, and folds in test/dialects.

func.func @erases_dead_ops(%x: f32, %ok: i1, %buffer: memref<f32>) {
  %square = arith.mulf %x, %x : f32
  %unused = arith.addf %square, %x : f32
  %read = memref.load %buffer[] : memref<f32>
  cf.assert %ok, "kept"
  memref.store %x, %buffer[] : memref<f32>
  return
}
// CHECK-LABEL: func @erases_dead_ops(
//  CHECK-NEXT:   cf.assert
//  CHECK-NEXT:   memref.store
//  CHECK-NEXT:   return

// -----
func.func @merges_constants(%c: i1, %buffer: memref<f32>) -> (f32, f32) {
  scf.if %c {
    %inner = arith.constant 0.0 : f32
    memref.store %inner, %buffer[] : memref<f32>
  }
  %zero = arith.constant 0.0 : f32
  %negative_zero = arith.constant -0.0 : f32
  return %zero, %negative_zero : f32, f32
}
// CHECK-LABEL: func @merges_constants(
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0.0
//  CHECK-NEXT:   %[[NEGATIVE:.+]] = arith.constant -0.0
//  CHECK-NEXT:   scf.if
//  CHECK-NEXT:     memref.store %[[ZERO]],
//       CHECK:   return %[[ZERO]], %[[NEGATIVE]]

// -----
func.func @cancels(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %difference = arith.subi %x, %x : i32
  %xor = arith.xori %y, %y : i32
  %sum = arith.addi %x, %y : i32
  %left = arith.subi %sum, %y : i32
  %right = arith.subi %sum, %x : i32
  return %difference, %xor, %left, %right : i32, i32, i32, i32
}
// CHECK-LABEL: func @cancels(
//  CHECK-SAME:     %[[X:.+]]: i32, %[[Y:.+]]: i32)
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant 0 : i32
//  CHECK-NEXT:   return %[[ZERO]], %[[ZERO]], %[[X]], %[[Y]]

// -----
// inf - inf is NaN, and no constant has a dynamic size.
func.func @keeps_differences(%x: f32, %t: tensor<?xi32>) -> (f32, tensor<?xi32>) {
  %float = arith.subf %x, %x : f32
  // expected-decline {{the operands differ, or have dynamic sizes}}
  // expected-decline {{the left operand is not a sum with the right one}}
  %dynamic = arith.subi %t, %t : tensor<?xi32>
  return %float, %dynamic : f32, tensor<?xi32>
}
// CHECK-LABEL: func @keeps_differences(
//  CHECK-NEXT:   arith.subf
//  CHECK-NEXT:   arith.subi

// -----
func.func @merges_constant_operands(%x: i8, %c: i1) -> (i8, i1, i8) {
  %hundred = arith.constant 100 : i8
  %true = arith.constant true
  %once = arith.addi %x, %hundred overflow<nsw> : i8
  %twice = arith.addi %once, %hundred overflow<nsw> : i8
  %not = arith.xori %c, %true : i1
  %not_not = arith.xori %not, %true : i1
  // expected-decline {{the op is not applied twice with constants}}
  %other_op = arith.muli %once, %hundred : i8
  return %twice, %not_not, %other_op : i8, i1, i8
}
// CHECK-LABEL: func @merges_constant_operands(
//  CHECK-SAME:     %[[X:.+]]: i8, %[[C:.+]]: i1)
//       CHECK:   %[[WRAPPED:.+]] = arith.constant -56 : i8
//       CHECK:   %[[ONCE:.+]] = arith.addi %[[X]], %{{.+}} overflow<nsw>
//       CHECK:   %[[TWICE:.+]] = arith.addi %[[X]], %[[WRAPPED]] : i8
//       CHECK:   %[[PRODUCT:.+]] = arith.muli %[[ONCE]],
//       CHECK:   return %[[TWICE]], %[[C]], %[[PRODUCT]]

// -----
func.func @selects(%c: i1, %b: i1, %x: f32, %y: f32) -> (i1, i1, i1, i1, f32) {
  %true = arith.constant true
  %false = arith.constant false
  %same = arith.select %c, %true, %false : i1
  %or = arith.select %c, %true, %b : i1
  %and = arith.select %c, %b, %false : i1
  %not = arith.select %c, %false, %true : i1
  %swapped = arith.select %not, %x, %y : f32
  return %same, %or, %and, %not, %swapped : i1, i1, i1, i1, f32
}
// CHECK-LABEL: func @selects(
//  CHECK-SAME:     %[[C:.+]]: i1, %[[B:.+]]: i1, %[[X:.+]]: f32, %[[Y:.+]]: f32)
//       CHECK:   %[[OR:.+]] = arith.ori %[[C]], %[[B]]
//       CHECK:   %[[AND:.+]] = arith.andi %[[C]], %[[B]]
//       CHECK:   %[[NOT:.+]] = arith.xori %[[C]], %true
//       CHECK:   %[[SWAPPED:.+]] = arith.select %[[C]], %[[Y]], %[[X]]
//       CHECK:   return %[[C]], %[[OR]], %[[AND]], %[[NOT]], %[[SWAPPED]]

// -----
// The first would take two ops, and the second has a scalar condition.
func.func @keeps_selects(%c: i1, %b: i1, %v: vector<2xi1>) -> (i1, vector<2xi1>) {
  %false = arith.constant false
  %all = arith.constant dense<true> : vector<2xi1>
  // expected-decline {{no one logical op does the same}}
  // expected-decline {{the condition is not a negation}}
  %and_not = arith.select %c, %false, %b : i1
  // expected-decline {{the values don't have the condition's type}}
  %vector = arith.select %c, %all, %v : vector<2xi1>
  return %and_not, %vector : i1, vector<2xi1>
}
// CHECK-LABEL: func @keeps_selects(
// CHECK-COUNT-2: arith.select

// -----
func.func private @use(i1, i1, i1, i1, i1, index, index)
func.func @compares_by_bounds() {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  scf.forall (%i) in (8) {
    %below = arith.cmpi ult, %i, %c8 : index
    %above = arith.cmpi sge, %i, %c0 : index
    %negative = arith.cmpi slt, %i, %c0 : index
    %past = arith.cmpi sge, %i, %c8 : index
    %equal = arith.cmpi eq, %i, %c8 : index
    %least = arith.minsi %i, %c8 : index
    %most = arith.maxsi %i, %c8 : index
    func.call @use(%below, %above, %negative, %past, %equal, %least, %most) : (i1, i1, i1, i1, i1, index, index) -> ()
  }
  return
}
// CHECK-LABEL: func @compares_by_bounds(
//       CHECK:   scf.forall (%[[I:.+]]) in (8)
//  CHECK-NEXT:     call @use(%true, %true, %false, %false, %false, %[[I]], %c8)

// -----
// %i reaches 7, and -1 is the largest unsigned number.
func.func private @use(i1, i1, i1, index)
func.func @keeps_open_comparisons(%n: i32, %m: i32) {
  %c7 = arith.constant 7 : index
  scf.forall (%i) in (8) {
    // expected-decline {{the operands' ranges overlap}}
    %last = arith.cmpi slt, %i, %c7 : index
    %before = affine.apply affine_map<(i) -> (i - 1)>(%i)
    // expected-decline {{an operand may be negative}}
    %unsigned = arith.cmpi ult, %before, %c7 : index
    // expected-decline {{the operands are not indices}}
    %narrow = arith.cmpi slt, %n, %m : i32
    // expected-decline {{not indices in a known order}}
    %least = arith.minsi %before, %i : index
    func.call @use(%last, %unsigned, %narrow, %least) : (i1, i1, i1, index) -> ()
  }
  return
}
// CHECK-LABEL: func @keeps_open_comparisons(
//       CHECK:   arith.cmpi slt
//       CHECK:   arith.cmpi ult
//       CHECK:   arith.cmpi slt
//       CHECK:   arith.minsi

// -----
func.func private @use(index, index, index)
func.func @tiles_that_divide(%n: index) {
  %even = affine.apply affine_map<(n) -> ((n floordiv 4) * 4)>(%n)
  scf.forall (%i, %j) = (0, 0) to (16, %even) step (4, 4) {
    %static = affine.min affine_map<(i) -> (4, 16 - i)>(%i)
    %peeled = affine.min affine_map<(j, n) -> (4, n - j)>(%j, %even)
    %clamped = affine.max affine_map<(i) -> (0, i)>(%i)
    func.call @use(%static, %peeled, %clamped) : (index, index, index) -> ()
  }
  return
}
// CHECK-LABEL: func @tiles_that_divide(
//       CHECK:   scf.forall (%[[I:.+]], %{{.+}}) =
//  CHECK-NEXT:     call @use(%c4, %c4, %[[I]])

// -----
// The last tile may be short.
func.func private @use(index, index)
func.func @keeps_tails(%n: index) {
  scf.forall (%i, %j) = (0, 0) to (15, %n) step (4, 4) {
    // expected-decline {{any of the results may be the answer}}
    %static = affine.min affine_map<(i) -> (4, 15 - i)>(%i)
    // expected-decline {{any of the results may be the answer}}
    %dynamic = affine.min affine_map<(j, n) -> (4, n - j)>(%j, %n)
    func.call @use(%static, %dynamic) : (index, index) -> ()
  }
  return
}
// CHECK-LABEL: func @keeps_tails(
// CHECK-COUNT-2: affine.min

// -----
// %i runs from 2 to 5. Each order is settled just at its own end of that range.
func.func private @use(i1, i1, i1, i1, i1, i1)
func.func @compares_at_the_ends() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %c6 = arith.constant 6 : index
  scf.forall (%i) = (2) to (6) step (1) {
    %at_most_last = arith.cmpi sle, %i, %c5 : index
    %above_last = arith.cmpi sgt, %i, %c5 : index
    %below_first = arith.cmpi ule, %i, %c1 : index
    %not_past = arith.cmpi ne, %i, %c6 : index
    // expected-decline {{the operands' ranges overlap}}
    %at_most_first = arith.cmpi sle, %i, %c2 : index
    // expected-decline {{the operands' ranges overlap}}
    %is_last = arith.cmpi eq, %i, %c5 : index
    func.call @use(%at_most_last, %above_last, %below_first, %not_past, %at_most_first, %is_last) : (i1, i1, i1, i1, i1, i1) -> ()
  }
  return
}
// CHECK-LABEL: func @compares_at_the_ends(
//       CHECK:   %[[FIRST:.+]] = arith.cmpi sle, %{{.+}}, %c2
//  CHECK-NEXT:   %[[LAST:.+]] = arith.cmpi eq, %{{.+}}, %c5
//  CHECK-NEXT:   call @use(%true, %false, %false, %true, %[[FIRST]], %[[LAST]])
