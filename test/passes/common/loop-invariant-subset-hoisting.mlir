// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --loop-invariant-subset-hoisting %s | filecheck %s

func.func @same_place(%x: tensor<6xf32>) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %x) -> tensor<6xf32> {
    %part = tensor.extract_slice %all[1] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %twice = arith.addf %part, %part : tensor<2xf32>
    %next = tensor.insert_slice %twice into %all[1] [2] [1] : tensor<2xf32> into tensor<6xf32>
    scf.yield %next : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func.func @same_place(
//  CHECK-SAME:     %[[X:.+]]: tensor<6xf32>) -> tensor<6xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[X]][1] [2] [1] : tensor<6xf32> to tensor<2xf32>
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG1:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG2:[a-z0-9_]+]] = %[[EXTRACTED_SLICE]]) -> (tensor<2xf32>) {
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[ARG2]], %[[ARG2]] : tensor<2xf32>
//  CHECK-NEXT:     scf.yield %[[ADDF]] : tensor<2xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[FOR]] into %[[X]][1] [2] [1]
//  CHECK-SAME:       : tensor<2xf32> into tensor<6xf32>
//  CHECK-NEXT:   return %[[INSERTED_SLICE]] : tensor<6xf32>
//  CHECK-NEXT: }

// -----
func.func @moving_place(%x: tensor<6xf32>) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %x) -> tensor<6xf32> {
    %part = tensor.extract_slice %all[%i] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %twice = arith.addf %part, %part : tensor<2xf32>
    %next = tensor.insert_slice %twice into %all[%i] [2] [1] : tensor<2xf32> into tensor<6xf32>
    scf.yield %next : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func.func @moving_place(
//  CHECK-SAME:     %[[X:.+]]: tensor<6xf32>) -> tensor<6xf32> {
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[C3:.+]] = arith.constant 3 : index
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[ARG1:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG2:[a-z0-9_]+]] = %[[X]]) -> (tensor<6xf32>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG2]][%[[ARG1]]] [2] [1]
//  CHECK-SAME:         : tensor<6xf32> to tensor<2xf32>
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[EXTRACTED_SLICE]], %[[EXTRACTED_SLICE]] : tensor<2xf32>
//  CHECK-NEXT:     %[[INSERTED_SLICE:.+]] = tensor.insert_slice %[[ADDF]] into %[[ARG2]][%[[ARG1]]] [2] [1]
//  CHECK-SAME:         : tensor<2xf32> into tensor<6xf32>
//  CHECK-NEXT:     scf.yield %[[INSERTED_SLICE]] : tensor<6xf32>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]] : tensor<6xf32>
//  CHECK-NEXT: }

// -----
// The two parts touch but don't overlap, so each is carried, and the tensor no longer is.
func.func @neighbours(%x: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %x) -> tensor<4xi32> {
    %low = tensor.extract_slice %all[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %high = tensor.extract_slice %all[2] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %sum = arith.addi %low, %high : tensor<2xi32>
    %half = tensor.insert_slice %high into %all[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
    %next = tensor.insert_slice %sum into %half[2] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @neighbours(
//       CHECK:   scf.for {{.+}} -> (tensor<2xi32>, tensor<2xi32>)
//  CHECK-NEXT:     arith.addi
//  CHECK-NEXT:     scf.yield

// -----
// The other read shares the last element with the part, and must see what the last trip wrote there.
func.func @keeps_overlapping_read(%x: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %x) -> tensor<4xi32> {
    %part = tensor.extract_slice %all[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %other = tensor.extract_slice %all[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %sum = arith.addi %part, %other : tensor<2xi32>
    %next = tensor.insert_slice %sum into %all[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @keeps_overlapping_read(
//       CHECK:   scf.for {{.+}} -> (tensor<4xi32>)
//  CHECK-NEXT:     tensor.extract_slice
//  CHECK-NEXT:     tensor.extract_slice

// -----
// A vector leaves the inner loop, and then the outer one.
func.func @vector_through_two_loops(%x: tensor<4xi32>, %padding: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%outer = %x) -> tensor<4xi32> {
    %row = scf.for %j = %c0 to %c3 step %c1 iter_args(%inner = %outer) -> tensor<4xi32> {
      %old = vector.transfer_read %inner[%c1], %padding {in_bounds = [true]} : tensor<4xi32>, vector<2xi32>
      %new = arith.addi %old, %old : vector<2xi32>
      %next = vector.transfer_write %new, %inner[%c1] {in_bounds = [true]} : vector<2xi32>, tensor<4xi32>
      scf.yield %next : tensor<4xi32>
    }
    scf.yield %row : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @vector_through_two_loops(
//       CHECK:   vector.transfer_read %arg0[%c1]
//  CHECK-NEXT:   %[[LAST:.+]] = scf.for {{.+}} -> (vector<2xi32>)
//  CHECK-NEXT:     scf.for {{.+}} -> (vector<2xi32>)
//       CHECK:   vector.transfer_write %[[LAST]], %arg0[%c1]

// -----
// The second lane is past the end, so each trip reads the padding there, and not what the last one computed.
func.func @keeps_padded_lane(%x: tensor<4xi32>, %padding: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %x) -> tensor<4xi32> {
    %old = vector.transfer_read %all[%c3], %padding : tensor<4xi32>, vector<2xi32>
    %swapped = vector.shuffle %old, %old [1, 0] : vector<2xi32>, vector<2xi32>
    %new = arith.addi %old, %swapped : vector<2xi32>
    %next = vector.transfer_write %new, %all[%c3] : vector<2xi32>, tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @keeps_padded_lane(
//       CHECK:   scf.for {{.+}} -> (tensor<4xi32>)
//  CHECK-NEXT:     vector.transfer_read

// -----
// A tensor of one element has no trip and no such parts, so one test of the bounds goes ahead of both reads.
func.func @may_have_no_trips(%x: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = tensor.dim %x, %c0 : tensor<?xi32>
  %r:2 = scf.for %i = %c1 to %size step %c1 iter_args(%a = %x, %b = %x) -> (tensor<?xi32>, tensor<?xi32>) {
    %first = tensor.extract_slice %a[0] [2] [1] : tensor<?xi32> to tensor<2xi32>
    %second = tensor.extract_slice %b[0] [2] [1] : tensor<?xi32> to tensor<2xi32>
    %sum = arith.addi %first, %second : tensor<2xi32>
    %next_a = tensor.insert_slice %sum into %a[0] [2] [1] : tensor<2xi32> into tensor<?xi32>
    %next_b = tensor.insert_slice %first into %b[0] [2] [1] : tensor<2xi32> into tensor<?xi32>
    scf.yield %next_a, %next_b : tensor<?xi32>, tensor<?xi32>
  }
  return %r#0 : tensor<?xi32>
}
// CHECK-LABEL: func.func @may_have_no_trips(
//       CHECK:   %[[RUNS:.+]] = arith.cmpi slt, %c1, %dim
//  CHECK-NEXT:   scf.if %[[RUNS]]
//  CHECK-NEXT:     tensor.extract_slice
//  CHECK-NEXT:     tensor.extract_slice
//  CHECK-NEXT:     scf.for {{.+}} -> (tensor<2xi32>, tensor<2xi32>)
//       CHECK:   } else {
//  CHECK-NEXT:     scf.yield %arg0, %arg0

// -----
// The part ends at most where the tensor does, so reading it does no harm even with no trips.
func.func @part_in_range(%x: tensor<4xi32>, %n: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %at = affine.apply affine_map<(n) -> (n mod 3)>(%n)
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%all = %x) -> tensor<4xi32> {
    %part = tensor.extract_slice %all[%at] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %twice = arith.addi %part, %part : tensor<2xi32>
    %next = tensor.insert_slice %twice into %all[%at] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @part_in_range(
//       CHECK:   affine.apply
//  CHECK-NEXT:   tensor.extract_slice
//  CHECK-NEXT:   scf.for {{.+}} -> (tensor<2xi32>)

// -----
// The assertion guards the place, and must fail before anything is read there.
func.func @keeps_guarded_part(%x: tensor<4xi32>, %at: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %fits = arith.cmpi ult, %at, %c3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %x) -> tensor<4xi32> {
    cf.assert %fits, "out of range"
    %part = tensor.extract_slice %all[%at] [2] [1] : tensor<4xi32> to tensor<2xi32>
    %twice = arith.addi %part, %part : tensor<2xi32>
    %next = tensor.insert_slice %twice into %all[%at] [2] [1] : tensor<2xi32> into tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func.func @keeps_guarded_part(
//       CHECK:     cf.assert
//  CHECK-NEXT:     tensor.extract_slice
