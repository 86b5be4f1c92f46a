// RUN: tensorc-opt --split-input-file --prefetch-weights --mlir-print-local-scope %s | filecheck %s
// How the loops around a read are told apart as passes and steps, and which views are looked through.

// Two loops walk a block of 24 elements, and the first of them ends on a partial step.
func.func @two_loops_of_steps(%weights: memref<4x8xf32>, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  scf.for %pass = %c0 to %c2 step %c1 {
    scf.for %i = %c0 to %c5 step %c2 {
      %row = affine.apply affine_map<(d0) -> (d0 floordiv 2)>(%i)
      scf.for %k = %c0 to %c8 step %c4 {
        %v = vector.transfer_read %weights[%row, %k], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<4x8xf32>, vector<4xf32>
        vector.transfer_write %v, %out[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
      }
    }
  }
  return
}
// CHECK-LABEL: func @two_loops_of_steps(
//  CHECK-SAME:     %[[WEIGHTS:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]:
//       CHECK:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1
//  CHECK-NEXT:     scf.for %[[I2:[a-z0-9_]+]] = %c0 to %c5 step %c2
//  CHECK-NEXT:       %[[APPLY:.+]] = affine.apply affine_map<(d0) -> (d0 floordiv 2)>(%[[I2]])
//  CHECK-NEXT:       scf.for %[[I3:[a-z0-9_]+]] = %c0 to %c8 step %c4
//       CHECK:         %[[APPLY2:.+]] = affine.apply affine_map<()[s0, s1, s2] -> (s0 - (s0 floordiv 4) * 2 - (s1 floordiv 2) * 4 + s2 * 12 + 24)>()[%[[I3]], %[[I2]], %[[I]]]
//  CHECK-NEXT:         memref.prefetch %[[WEIGHTS]][%[[APPLY]], %[[APPLY2]]], read, locality<2>, data :
//  CHECK-NEXT:         %[[TRANSFER_READ:.+]] = vector.transfer_read %[[WEIGHTS]][%[[APPLY]], %[[I3]]], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:         vector.transfer_write %[[TRANSFER_READ]], %[[OUT]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:       }
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The middle loop goes to another block, and the innermost one has a single trip. Neither is a pass or a step.
func.func @other_loops_between(%weights: memref<4x8xf32>, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  scf.for %pass = %c0 to %c2 step %c1 {
    scf.for %row = %c0 to %c4 step %c2 {
      scf.for %k = %c0 to %c8 step %c4 {
        scf.for %once = %c0 to %c1 step %c1 {
          %v = vector.transfer_read %weights[%row, %k], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<4x8xf32>, vector<4xf32>
          vector.transfer_write %v, %out[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
        }
      }
    }
  }
  return
}
// CHECK-LABEL: func @other_loops_between(
//  CHECK-SAME:     %[[WEIGHTS:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]:
//       CHECK:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c2 step %c1
//  CHECK-NEXT:     scf.for %[[I2:[a-z0-9_]+]] = %c0 to %c4 step %c2
//  CHECK-NEXT:       scf.for %[[I3:[a-z0-9_]+]] = %c0 to %c8 step %c4
//  CHECK-NEXT:         scf.for %[[I4:[a-z0-9_]+]] = %c0 to %c1 step %c1
//       CHECK:           %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 - (s0 floordiv 4) * 2 + s1 * 4 + 8)>()[%[[I3]], %[[I]]]
//  CHECK-NEXT:           memref.prefetch %[[WEIGHTS]][%[[I2]], %[[APPLY]]], read, locality<2>, data :
//  CHECK-NEXT:           %[[TRANSFER_READ:.+]] = vector.transfer_read %[[WEIGHTS]][%[[I2]], %[[I3]]], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:           vector.transfer_write %[[TRANSFER_READ]], %[[OUT]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:         }
//  CHECK-NEXT:       }
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// On the first trip of the outer loop, there are max(2, 0) passes over min(8, 12) elements.
func.func @bounds_with_a_minimum_and_a_maximum(%weights: memref<2x12xf32>, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c12 = arith.constant 12 : index
  %zero = arith.constant 0.0 : f32
  scf.for %tile = %c0 to %c12 step %c8 {
    %end = affine.min affine_map<(d0) -> (8, 12 - d0)>(%tile)
    %passes = affine.max affine_map<(d0) -> (2, d0 floordiv 4)>(%tile)
    scf.for %pass = %c0 to %passes step %c1 {
      scf.for %k = %c0 to %end step %c4 {
        %at = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%tile, %k)
        %v = vector.transfer_read %weights[%c0, %at], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<2x12xf32>, vector<4xf32>
        vector.transfer_write %v, %out[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
      }
    }
  }
  return
}
// CHECK-LABEL: func @bounds_with_a_minimum_and_a_maximum(
//  CHECK-SAME:     %[[WEIGHTS:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]:
//       CHECK:   scf.for %[[I:[a-z0-9_]+]] = %c0 to %c12 step %c8
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<(d0) -> (8, -d0 + 12)>(%[[I]])
//  CHECK-NEXT:     %[[MAX:.+]] = affine.max affine_map<(d0) -> (2, d0 floordiv 4)>(%[[I]])
//  CHECK-NEXT:     scf.for %[[I2:[a-z0-9_]+]] = %c0 to %[[MAX]] step %c1
//  CHECK-NEXT:       scf.for %[[I3:[a-z0-9_]+]] = %c0 to %[[MIN]] step %c4
//  CHECK-NEXT:         %[[APPLY:.+]] = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%[[I]], %[[I3]])
//       CHECK:         %[[APPLY2:.+]] = affine.apply affine_map<()[s0, s1, s2] -> (s0 + s1 - (s1 floordiv 4) * 2 + s2 * 4 + 8)>()[%[[I]], %[[I3]], %[[I2]]]
//  CHECK-NEXT:         memref.prefetch %[[WEIGHTS]][%c0, %[[APPLY2]]], read, locality<2>, data :
//  CHECK-NEXT:         %[[TRANSFER_READ:.+]] = vector.transfer_read %[[WEIGHTS]][%c0, %[[APPLY]]], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:         vector.transfer_write %[[TRANSFER_READ]], %[[OUT]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:       }
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// The first bound is followed back to 2. The others are too many ops away, and are taken for 512.
func.func @deep_bound_is_guessed(%weights: memref<2x8xf32>, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c2 to %c3 step %c1 {
    %n1 = affine.apply affine_map<(d0) -> (d0)>(%i)
    %n2 = affine.apply affine_map<(d0) -> (d0)>(%n1)
    %n3 = affine.apply affine_map<(d0) -> (d0)>(%n2)
    %n4 = affine.apply affine_map<(d0) -> (d0)>(%n3)
    %n5 = affine.apply affine_map<(d0) -> (d0)>(%n4)
    %n6 = affine.apply affine_map<(d0) -> (d0)>(%n5)
    %n7 = affine.apply affine_map<(d0) -> (d0)>(%n6)
    %n8 = affine.apply affine_map<(d0) -> (d0)>(%n7)
    %n9 = affine.apply affine_map<(d0) -> (d0)>(%n8)
    scf.for %pass = %c0 to %n7 step %c1 {
      scf.for %k = %c0 to %c8 step %c4 {
        %v = vector.transfer_read %weights[%c0, %k], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<2x8xf32>, vector<4xf32>
        vector.transfer_write %v, %out[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
      }
    }
    scf.for %pass = %c0 to %n8 step %c1 {
      scf.for %k = %c0 to %c8 step %c4 {
        %v = vector.transfer_read %weights[%c0, %k], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<2x8xf32>, vector<4xf32>
        vector.transfer_write %v, %out[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
      }
    }
    scf.for %pass = %c0 to %n9 step %c1 {
      scf.for %k = %c0 to %c8 step %c4 {
        %v = vector.transfer_read %weights[%c0, %k], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<2x8xf32>, vector<4xf32>
        vector.transfer_write %v, %out[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
      }
    }
  }
  return
}
// CHECK-LABEL: func @deep_bound_is_guessed(
//  CHECK-SAME:     %[[WEIGHTS:[a-z0-9_]+]]: {{[^%]+}}%[[OUT:[a-z0-9_]+]]:
//       CHECK:   scf.for %[[I:[a-z0-9_]+]] = %c2 to %c3 step %c1
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<(d0) -> (d0)>(%[[I]])
//  CHECK-NEXT:     %[[APPLY2:.+]] = affine.apply affine_map<(d0) -> (d0)>(%[[APPLY]])
//  CHECK-NEXT:     %[[APPLY3:.+]] = affine.apply affine_map<(d0) -> (d0)>(%[[APPLY2]])
//  CHECK-NEXT:     %[[APPLY4:.+]] = affine.apply affine_map<(d0) -> (d0)>(%[[APPLY3]])
//  CHECK-NEXT:     %[[APPLY5:.+]] = affine.apply affine_map<(d0) -> (d0)>(%[[APPLY4]])
//  CHECK-NEXT:     %[[APPLY6:.+]] = affine.apply affine_map<(d0) -> (d0)>(%[[APPLY5]])
//  CHECK-NEXT:     %[[APPLY7:.+]] = affine.apply affine_map<(d0) -> (d0)>(%[[APPLY6]])
//  CHECK-NEXT:     %[[APPLY8:.+]] = affine.apply affine_map<(d0) -> (d0)>(%[[APPLY7]])
//  CHECK-NEXT:     %[[APPLY9:.+]] = affine.apply affine_map<(d0) -> (d0)>(%[[APPLY8]])
//  CHECK-NEXT:     scf.for %[[I2:[a-z0-9_]+]] = %c0 to %[[APPLY7]] step %c1
//  CHECK-NEXT:       scf.for %[[I3:[a-z0-9_]+]] = %c0 to %c8 step %c4
//  CHECK-NEXT:         affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1 floordiv 4)>()[%[[I2]], %[[I3]]]
//  CHECK-NEXT:         affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%[[I3]]]
//  CHECK-NEXT:         %[[APPLY12:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 - (s0 floordiv 4) * 2 + s1 * 4 + 8)>()[%[[I3]], %[[I2]]]
//  CHECK-NEXT:         memref.prefetch %[[WEIGHTS]][%c0, %[[APPLY12]]], read, locality<2>, data :
//  CHECK-NEXT:         %[[TRANSFER_READ:.+]] = vector.transfer_read %[[WEIGHTS]][%c0, %[[I3]]], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:         vector.transfer_write %[[TRANSFER_READ]], %[[OUT]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:       }
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.for %[[I4:[a-z0-9_]+]] = %c0 to %[[APPLY8]] step %c1
//  CHECK-NEXT:       scf.for %[[I5:[a-z0-9_]+]] = %c0 to %c8 step %c4
//  CHECK-NEXT:         affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1 floordiv 4)>()[%[[I4]], %[[I5]]]
//  CHECK-NEXT:         affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%[[I5]]]
//  CHECK-NEXT:         %[[APPLY15:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 - (s0 floordiv 4) * 3 + s1 * 2 + 8)>()[%[[I5]], %[[I4]]]
//  CHECK-NEXT:         memref.prefetch %[[WEIGHTS]][%c0, %[[APPLY15]]], read, locality<2>, data :
//  CHECK-NEXT:         %[[TRANSFER_READ2:.+]] = vector.transfer_read %[[WEIGHTS]][%c0, %[[I5]]], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:         vector.transfer_write %[[TRANSFER_READ2]], %[[OUT]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:       }
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.for %[[I6:[a-z0-9_]+]] = %c0 to %[[APPLY9]] step %c1
//  CHECK-NEXT:       scf.for %[[I7:[a-z0-9_]+]] = %c0 to %c8 step %c4
//  CHECK-NEXT:         affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1 floordiv 4)>()[%[[I6]], %[[I7]]]
//  CHECK-NEXT:         affine.apply affine_map<()[s0] -> (s0 floordiv 4)>()[%[[I7]]]
//  CHECK-NEXT:         %[[APPLY18:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 - (s0 floordiv 4) * 3 + s1 * 2 + 8)>()[%[[I7]], %[[I6]]]
//  CHECK-NEXT:         memref.prefetch %[[WEIGHTS]][%c0, %[[APPLY18]]], read, locality<2>, data :
//  CHECK-NEXT:         %[[TRANSFER_READ3:.+]] = vector.transfer_read %[[WEIGHTS]][%c0, %[[I7]]], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:         vector.transfer_write %[[TRANSFER_READ3]], %[[OUT]][%c0] {in_bounds = [true]}
//  CHECK-NEXT:       }
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return

// -----
// In turn: a tensor, a dynamic shape, a view that drops an axis, and one with gaps.
func.func @keeps_other_bases(%t: tensor<2x4xf32>, %any: memref<?x4xf32>, %m: memref<2x8xf32>)
    -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  // expected-decline {{the read is not of an argument with a static shape}}
  %a = vector.transfer_read %t[%c0, %c0], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : tensor<2x4xf32>, vector<4xf32>
  // expected-decline {{the read is not of an argument with a static shape}}
  %b = vector.transfer_read %any[%c0, %c0], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<?x4xf32>, vector<4xf32>
  %row = memref.subview %m[0, 0] [1, 8] [1, 1] : memref<2x8xf32> to memref<8xf32, strided<[1]>>
  // expected-decline {{the read is not of an argument with a static shape}}
  %c = vector.transfer_read %row[%c0], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<8xf32, strided<[1]>>, vector<4xf32>
  %even = memref.subview %m[0, 0] [2, 4] [1, 2] : memref<2x8xf32> to memref<2x4xf32, strided<[8,2]>>
  // expected-decline {{the read is not of an argument with a static shape}}
  %d = vector.transfer_read %even[%c0, %c0], %zero {in_bounds = [true], tensorc.prefetch = "panels"} : memref<2x4xf32, strided<[8,2]>>, vector<4xf32>
  return %a, %b, %c, %d : vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>
}
// CHECK-LABEL: func @keeps_other_bases(
//  CHECK-SAME:     %[[T:[a-z0-9_]+]]: {{[^%]+}}%[[ANY:[a-z0-9_]+]]: {{[^%]+}}%[[M:[a-z0-9_]+]]:
//       CHECK:   %[[TRANSFER_READ:.+]] = vector.transfer_read %[[T]][%c0, %c0], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:   %[[TRANSFER_READ2:.+]] = vector.transfer_read %[[ANY]][%c0, %c0], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:   %[[SUBVIEW:.+]] = memref.subview %[[M]][0, 0] [1, 8] [1, 1]
//  CHECK-NEXT:   %[[TRANSFER_READ3:.+]] = vector.transfer_read %[[SUBVIEW]][%c0], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:   %[[SUBVIEW2:.+]] = memref.subview %[[M]][0, 0] [2, 4] [1, 2]
//  CHECK-NEXT:   %[[TRANSFER_READ4:.+]] = vector.transfer_read %[[SUBVIEW2]][%c0, %c0], %{{[a-z0-9_]+}} {in_bounds = [true]}
//  CHECK-NEXT:   return %[[TRANSFER_READ]], %[[TRANSFER_READ2]], %[[TRANSFER_READ3]], %[[TRANSFER_READ4]] :
