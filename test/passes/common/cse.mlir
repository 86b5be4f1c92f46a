// RUN: tensorc-opt --split-input-file --cse %s | filecheck %s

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
