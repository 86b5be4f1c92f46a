// RUN: tensorc-opt --split-input-file --prefetch-rows --mlir-print-local-scope %s | filecheck %s
// Near misses for the marks "rows", "bands" and "runs".

func.func @keeps_scratch_and_tensors(%m: memref<2x4xf32>, %t: tensor<2x4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %own = memref.alloc() : memref<2x4xf32>
  memref.copy %m, %own : memref<2x4xf32> to memref<2x4xf32>
  // expected-decline {{the read is not of the rows of an argument with a static shape}}
  %a = vector.transfer_read %own[%c0, %c0], %zero {in_bounds = [true], tensorc.prefetch = "rows"} : memref<2x4xf32>, vector<4xf32>
  // expected-decline {{the read is not of the rows of an argument with a static shape}}
  %b = vector.transfer_read %t[%c0, %c0], %zero {in_bounds = [true], tensorc.prefetch = "rows"} : tensor<2x4xf32>, vector<4xf32>
  return %a, %b : vector<4xf32>, vector<4xf32>
}
// CHECK-LABEL: func @keeps_scratch_and_tensors(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: {{[^%]+}}%[[T:[a-z0-9_]+]]:
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2x4xf32>
//  CHECK-NEXT:   memref.copy %[[M]], %[[ALLOC]] :
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[ALLOC]][%c0, %c0], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_READ2:.+]] = vector.transfer_read %[[T]][%c0, %c0], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:   return %[[TRANSFER_READ]], %[[TRANSFER_READ2]] :

// -----
// Neither a loop that writes the rows nor a single read of them is a pass over them.
func.func @earlier_ops_are_no_pass(%m: memref<2x4xf32>, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c2 step %c1 {
    %once = vector.transfer_read %m[%i, %c0], %zero {in_bounds = [true]} : memref<2x4xf32>, vector<4xf32>
    scf.for %j = %c0 to %c1 step %c1 {
      vector.transfer_write %once, %m[%i, %c0] {in_bounds = [true]} : vector<4xf32>, memref<2x4xf32>
    }
    // expected-decline {{no earlier pass has read the same block of rows}}
    %again = vector.transfer_read %m[%i, %c0], %zero {in_bounds = [true], tensorc.prefetch = "rows"} : memref<2x4xf32>, vector<4xf32>
    vector.transfer_write %again, %out[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
  }
  return
}
// CHECK-LABEL: func @earlier_ops_are_no_pass(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]:
//       CHECK:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1
//  CHECK-NEXT:     %[[TRANSFER_READ:.+]] = vector.transfer_read %[[M]][%[[I]], %c0], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:     scf.for %[[I2:[a-z0-9_]+]] = %c0 to %c1 step %c1
//  CHECK-NEXT:       vector.transfer_write %[[TRANSFER_READ]], %[[M]][%[[I]], %c0] {in_bounds = [true]}
//  CHECK-NEXT:     }
//  CHECK-NEXT:     %[[TRANSFER_READ2:.+]] = vector.transfer_read %[[M]][%[[I]], %c0], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:     vector.transfer_write %[[TRANSFER_READ2]], %[[OUT]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @row_does_not_follow_the_loop(%m: memref<2x4xf32>, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c2 step %c1 {
      %first = vector.transfer_read %m[%c1, %c0], %zero {in_bounds = [true]} : memref<2x4xf32>, vector<4xf32>
      vector.transfer_write %first, %out[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
    }
    // expected-decline {{no earlier pass has read the same block of rows}}
    %again = vector.transfer_read %m[%c1, %c0], %zero {in_bounds = [true], tensorc.prefetch = "rows"} : memref<2x4xf32>, vector<4xf32>
    vector.transfer_write %again, %out[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
  }
  return
}
// CHECK-LABEL: func @row_does_not_follow_the_loop(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]:
//       CHECK:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1
//  CHECK-NEXT:     scf.for %[[I2:[a-z0-9_]+]] = %c0 to %c2 step %c1
//  CHECK-NEXT:       %[[TRANSFER_READ:.+]] = vector.transfer_read %[[M]][%c1, %c0], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:       vector.transfer_write %[[TRANSFER_READ]], %[[OUT]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:     }
//  CHECK-NEXT:     %[[TRANSFER_READ2:.+]] = vector.transfer_read %[[M]][%c1, %c0], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:     vector.transfer_write %[[TRANSFER_READ2]], %[[OUT]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
func.func @band_of_two_rows(%m: memref<2x4xf32>) -> vector<2x4xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %rows = vector.transfer_read %m[%c0, %c0], %zero {in_bounds = [true, true], tensorc.prefetch = "bands"} : memref<2x4xf32>, vector<2x4xf32>
  return %rows : vector<2x4xf32>
}
// CHECK-LABEL: func @band_of_two_rows(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]:
//       CHECK:   memref.prefetch %[[M]][%c8, %c0{{_[0-9]+}}], read, locality<2>, data :
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[M]][%c0, %c0], %{{[a-z0-9_]+}} {in_bounds = [true, true]}
//  CHECK-NEXT:   return %[[TRANSFER_READ]] :

// -----
// A page holds exactly 1024 rows of one element. Rows of none never reach the next page.
func.func @shortest_runs(%m: memref<2x1xf32>, %none: memref<2x0xf32>) -> (vector<1xf32>, vector<1xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %a = vector.transfer_read %m[%c0, %c0], %zero {in_bounds = [true], tensorc.prefetch = "runs"} : memref<2x1xf32>, vector<1xf32>
  // expected-decline {{the read is not along rows of a known length}}
  %b = vector.transfer_read %none[%c0, %c0], %zero {tensorc.prefetch = "runs"} : memref<2x0xf32>, vector<1xf32>
  return %a, %b : vector<1xf32>, vector<1xf32>
}
// CHECK-LABEL: func @shortest_runs(
//  CHECK-SAME:     %[[M:[a-z0-9_]+]]: {{[^%]+}}%[[NONE:[a-z0-9_]+]]:
//       CHECK:   memref.prefetch %[[M]][%c1024, %c0{{_[0-9]+}}], read, locality<2>, data :
//  CHECK-NEXT:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[M]][%c0, %c0], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_READ2:.+]] = vector.transfer_read %[[NONE]][%c0, %c0], %{{[a-z0-9_]+}} :
//  CHECK-NEXT:   return %[[TRANSFER_READ]], %[[TRANSFER_READ2]] :
