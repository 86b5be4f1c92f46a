// RUN: tensorc-opt --split-input-file --lower-affine %s | filecheck %s

// CHECK-LABEL: func @loop(
//  CHECK-SAME:     %[[M:.+]]: memref<8xi32>, %[[N:.+]]: index)
//       CHECK:   %[[UPPER:.+]] = affine.min #{{.+}}()[%[[N]]]
//       CHECK:   scf.for %[[I:.+]] = %{{.+}} to %[[UPPER]] step
//       CHECK:     %[[INSIDE:.+]] = arith.cmpi sge
//       CHECK:     scf.if %[[INSIDE]] {
//       CHECK:       %[[BEFORE:.+]] = affine.apply #{{.+}}()[%[[I]]]
//       CHECK:       %[[X:.+]] = memref.load %[[M]][%[[BEFORE]]]
//       CHECK:       memref.store %[[X]], %[[M]][%[[I]]]
func.func @loop(%m: memref<8xi32>, %n: index) {
  affine.for %i = 0 to min affine_map<()[n] -> (n, 8)>()[%n] {
    affine.if affine_set<(i) : (i - 1 >= 0)>(%i) {
      %x = affine.load %m[%i - 1] : memref<8xi32>
      affine.store %x, %m[%i] : memref<8xi32>
    }
  }
  return
}

// -----
// CHECK-LABEL: func @reduction(
//       CHECK:   %[[ONE:.+]] = arith.constant 1 : i32
//       CHECK:   scf.parallel {{.*}} init (%[[ONE]])
//       CHECK:     scf.reduce
//       CHECK:       arith.muli
func.func @reduction(%m: memref<8xi32>) -> i32 {
  %product = affine.parallel (%i) = (1) to (8) step (3) reduce ("muli") -> (i32) {
    %x = affine.load %m[%i] : memref<8xi32>
    affine.yield %x : i32
  }
  return %product : i32
}

// -----
// With no loops, the body runs once.
// CHECK-LABEL: func @no_loops(
//       CHECK:   scf.parallel
func.func @no_loops(%x: i32) -> i32 {
  %sum = affine.parallel () = () to () reduce ("addi") -> (i32) {
    affine.yield %x : i32
  }
  return %sum : i32
}

// -----
// Index arithmetic stays, since the prover reads it.
// CHECK-LABEL: func @keeps_apply(
//  CHECK-NEXT:   affine.apply
func.func @keeps_apply(%i: index) -> index {
  %half = affine.apply affine_map<(i) -> (i floordiv 2)>(%i)
  return %half : index
}
