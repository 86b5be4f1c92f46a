// RUN: tensorc-opt --split-input-file --cse %s | filecheck %s
// RUN: tensorc-opt --split-input-file --cse=keep-loads %s | filecheck %s --check-prefix=KEEP

func.func @merges(%x: i32, %y: i32, %ok: i1) -> (i32, i32) {
  %a = arith.addi %x, %y : i32
  %b = arith.addi %x, %y : i32
  %dead = arith.subi %a, %b : i32
  cf.assert %ok, "first"
  cf.assert %ok, "second"
  return %a, %b : i32, i32
}
// CHECK-LABEL: func @merges(
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi
//  CHECK-NEXT:   cf.assert %{{.+}}, "first"
//  CHECK-NEXT:   return %[[SUM]], %[[SUM]]

// -----
// These differ in a predicate, in the sign of a zero, and in what a store did between them.
func.func @keeps_different_ops(%x: i32, %y: i32, %buffer: memref<i32>) -> (i1, i1, f32, f32, i32, i32) {
  %signed = arith.cmpi slt, %x, %y : i32
  %unsigned = arith.cmpi ult, %x, %y : i32
  %zero = arith.constant 0.0 : f32
  %negative_zero = arith.constant -0.0 : f32
  %before = memref.load %buffer[] : memref<i32>
  memref.store %x, %buffer[] : memref<i32>
  %after = memref.load %buffer[] : memref<i32>
  return %signed, %unsigned, %zero, %negative_zero, %before, %after : i1, i1, f32, f32, i32, i32
}
// CHECK-LABEL: func @keeps_different_ops(
// CHECK-COUNT-2: arith.cmpi
// CHECK-COUNT-2: arith.constant
// CHECK-COUNT-2: memref.load

// -----
// An op in a branch is visible neither in the other branch nor afterwards.
func.func @scopes(%c: i1, %x: f32) -> (f32, f32) {
  %outer = arith.negf %x : f32
  %r = scf.if %c -> f32 {
    %again = arith.negf %x : f32
    %square = arith.mulf %again, %again : f32
    scf.yield %square : f32
  } else {
    %square = arith.mulf %outer, %outer : f32
    scf.yield %square : f32
  }
  %square = arith.mulf %outer, %outer : f32
  return %r, %square : f32, f32
}
// CHECK-LABEL: func @scopes(
//  CHECK-NEXT:   %[[OUTER:.+]] = arith.negf
// CHECK-COUNT-3: arith.mulf %[[OUTER]], %[[OUTER]]

// -----
#id = affine_map<(i) -> (i)>
func.func @merges_equal_bodies(%init: tensor<4xindex>) -> (tensor<4xindex>, tensor<4xindex>, tensor<4xindex>) {
  %a = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%init : tensor<4xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<4xindex>
  %b = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%init : tensor<4xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } -> tensor<4xindex>
  %other = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%init : tensor<4xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %sum = arith.addi %i, %out : index
    linalg.yield %sum : index
  } -> tensor<4xindex>
  return %a, %b, %other : tensor<4xindex>, tensor<4xindex>, tensor<4xindex>
}
// CHECK-LABEL: func @merges_equal_bodies(
//       CHECK:   %[[A:.+]] = linalg.generic
//       CHECK:   %[[OTHER:.+]] = linalg.generic
//       CHECK:   return %[[A]], %[[A]], %[[OTHER]]

// -----
// Both results go to their own counterparts. The casts have one operand, and differ only in their types.
func.func @several_results_and_types(%x: i8, %y: i8) -> (i8, i8, i16, i32) {
  %low, %high = arith.mului_extended %x, %y : i8
  %low_again, %high_again = arith.mului_extended %x, %y : i8
  %short = arith.extui %low : i8 to i16
  %long = arith.extui %low_again : i8 to i32
  return %high_again, %low_again, %short, %long : i8, i8, i16, i32
}
// CHECK-LABEL: func @several_results_and_types(
//  CHECK-NEXT:   %[[LOW:.+]], %[[HIGH:.+]] = arith.mului_extended
//  CHECK-NEXT:   %[[SHORT:.+]] = arith.extui %[[LOW]] : i8 to i16
//  CHECK-NEXT:   %[[LONG:.+]] = arith.extui %[[LOW]] : i8 to i32
//  CHECK-NEXT:   return %[[HIGH]], %[[LOW]], %[[SHORT]], %[[LONG]]

// -----
// The inner op's first loop is not the outer op's.
#id = affine_map<(i) -> (i)>
func.func @keeps_indices_of_nested_ops(%init: tensor<3xindex>, %inner_init: tensor<3xindex>) -> tensor<3xindex> {
  %r = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%init : tensor<3xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    %row = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%inner_init : tensor<3xindex>) {
    ^bb0(%unread: index):
      %j = linalg.index 0 : index
      linalg.yield %j : index
    } -> tensor<3xindex>
    %element = tensor.extract %row[%i] : tensor<3xindex>
    linalg.yield %element : index
  } -> tensor<3xindex>
  return %r : tensor<3xindex>
}
// CHECK-LABEL: func @keeps_indices_of_nested_ops(
//       CHECK:   linalg.index 0
//       CHECK:     %[[J:.+]] = linalg.index 0
//  CHECK-NEXT:     linalg.yield %[[J]]

// -----
// An assertion in a branch may not have run, so the one after it stays. Two allocations are two buffers.
func.func @keeps_assertion_and_allocations(%c: i1, %ok: i1) -> (memref<f32>, memref<f32>) {
  scf.if %c {
    cf.assert %ok, "sometimes"
  }
  cf.assert %ok, "always"
  %a = memref.alloc() : memref<f32>
  %b = memref.alloc() : memref<f32>
  return %a, %b : memref<f32>, memref<f32>
}
// CHECK-LABEL: func @keeps_assertion_and_allocations(
//       CHECK:     "sometimes"
//       CHECK:   "always"
//  CHECK-NEXT:   %[[A:.+]] = memref.alloc
//  CHECK-NEXT:   %[[B:.+]] = memref.alloc
//  CHECK-NEXT:   return %[[A]], %[[B]]

// -----
// An allocation changes no memory that is loaded, but a store in a branch may.
func.func @merges_loads(%m: memref<4xi32>, %i: index, %c: i1) -> (i32, i32, i32, memref<i32>) {
  %a = memref.load %m[%i] : memref<4xi32>
  %new = memref.alloc() : memref<i32>
  %b = memref.load %m[%i] : memref<4xi32>
  %square = arith.muli %a, %a : i32
  %same = arith.muli %b, %b : i32
  scf.if %c {
    memref.store %square, %m[%i] : memref<4xi32>
  }
  %later = memref.load %m[%i] : memref<4xi32>
  return %b, %same, %later, %new : i32, i32, i32, memref<i32>
}
// CHECK-LABEL: func @merges_loads(
//  CHECK-NEXT:   %[[A:.+]] = memref.load
//  CHECK-NEXT:   memref.alloc
//  CHECK-NEXT:   %[[SQUARE:.+]] = arith.muli %[[A]], %[[A]]
//       CHECK:   %[[LATER:.+]] = memref.load
//  CHECK-NEXT:   return %[[A]], %[[SQUARE]], %[[LATER]]
// KEEP-LABEL: func @merges_loads(
//  KEEP-COUNT-3: memref.load

// -----
func.func @keeps_unfoldable_constants() -> (i32, i32) {
  %a = util.unfoldable_constant 1 : i32
  %b = util.unfoldable_constant 1 : i32
  return %a, %b : i32, i32
}
// CHECK-LABEL: func @keeps_unfoldable_constants(
// CHECK-COUNT-2: util.unfoldable_constant

// -----
// The entry block dominates the others, but neither branch does the other.
func.func @merges_across_blocks(%x: i32, %c: i1) -> i32 {
  %sum = arith.addi %x, %x : i32
  cf.cond_br %c, ^left, ^right
^left:
  %same = arith.addi %x, %x : i32
  %a = arith.muli %same, %x : i32
  return %a : i32
^right:
  %b = arith.muli %sum, %x : i32
  return %b : i32
^unreachable:
  %p = arith.subi %x, %x : i32
  %q = arith.subi %x, %x : i32
  %r = arith.ori %p, %q : i32
  return %r : i32
}
// CHECK-LABEL: func @merges_across_blocks(
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi
//       CHECK: ^bb1:
//  CHECK-NEXT:   arith.muli %[[SUM]]
//       CHECK: ^bb2:
//  CHECK-NEXT:   arith.muli %[[SUM]]
//       CHECK:   %[[P:.+]] = arith.subi
//  CHECK-NEXT:   arith.ori %[[P]], %[[P]]

// -----
// The first loop nest has made all the assertions of the second. One that prints does so each time.
#id = affine_map<(i) -> (i)>
func.func @merges_nests_that_only_assert(%x: tensor<3xi1>) -> (tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>) {
  %a = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%x : tensor<3xi1>) {
  ^bb0(%ok: i1):
    cf.assert %ok, "all"
    linalg.yield %ok : i1
  } -> tensor<3xi1>
  %b = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%x : tensor<3xi1>) {
  ^bb0(%ok: i1):
    cf.assert %ok, "all"
    linalg.yield %ok : i1
  } -> tensor<3xi1>
  %c = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%x : tensor<3xi1>) {
  ^bb0(%ok: i1):
    vector.print %ok : i1
    linalg.yield %ok : i1
  } -> tensor<3xi1>
  %d = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%x : tensor<3xi1>) {
  ^bb0(%ok: i1):
    vector.print %ok : i1
    linalg.yield %ok : i1
  } -> tensor<3xi1>
  return %a, %b, %c, %d : tensor<3xi1>, tensor<3xi1>, tensor<3xi1>, tensor<3xi1>
}
// CHECK-LABEL: func @merges_nests_that_only_assert(
//       CHECK:   %[[A:.+]] = linalg.generic
//       CHECK:   %[[C:.+]] = linalg.generic
//       CHECK:   %[[D:.+]] = linalg.generic
//       CHECK:   return %[[A]], %[[A]], %[[C]], %[[D]]
