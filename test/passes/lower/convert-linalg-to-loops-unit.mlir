// RUN: tensorc-opt --convert-linalg-to-loops %s | filecheck %s
// RUN: tensorc-opt --convert-linalg-to-loops=drop-unit-loops %s | filecheck %s --check-prefix=DROP
// RUN: tensorc-opt --convert-linalg-to-loops --explain %s 2>&1 | filecheck %s --check-prefix=WHY

func.func @one_row(%x: f32, %m: memref<1x4xf32>) {
  linalg.fill ins(%x : f32) outs(%m : memref<1x4xf32>)
  return
}
//  CHECK-DAG: %[[C0:.+]] = arith.constant 0
//  CHECK-DAG: %[[C1:.+]] = arith.constant 1
//  CHECK-DAG: %[[C4:.+]] = arith.constant 4
//      CHECK: scf.for %[[I:.+]] = %[[C0]] to %[[C1]] step %[[C1]]
// CHECK-NEXT:   scf.for %[[J:.+]] = %[[C0]] to %[[C4]] step %[[C1]]
// CHECK-NEXT:     memref.store %{{.+}}[%[[I]], %[[J]]]
//   DROP-NOT: scf.forall
//       DROP: scf.for %[[J:.+]] = %{{.+}} to
//  DROP-NEXT:   %[[C0:.+]] = arith.constant 0
//  DROP-NEXT:   memref.store %{{.+}}[%[[C0]], %[[J]]]
//        WHY: 'linalg.fill' lowered to scalar loops
