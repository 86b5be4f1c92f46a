// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --transform-interpreter --drop-schedule \
// RUN:   | filecheck %s

// A fill moves into the loops that carry its result. They may start from its init only if they write every element.

func.func @whole_tiles(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %old = tensor.extract_slice %acc[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @whole_tiles(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL]] : {{.+}}) outs(%[[FILL]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @counts_tiles(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %start = affine.apply affine_map<()[i] -> (i * 2)>()[%i]
    %old = tensor.extract_slice %acc[%start] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%start] [2] [1] : tensor<2xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @counts_tiles(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[APPLY]]] [2]
//  CHECK-NEXT:     %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL]] : {{.+}}) outs(%[[FILL]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[APPLY]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @clamped_tiles(%x: tensor<5xf32>, %v: f32) -> tensor<5xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<5xf32>) -> tensor<5xf32>
  %r = scf.for %i = %c0 to %c5 step %c2 iter_args(%acc = %filled) -> (tensor<5xf32>) {
    %size = affine.min affine_map<()[i] -> (5 - i, 2)>()[%i]
    %old = tensor.extract_slice %acc[%i] [%size] [1] : tensor<5xf32> to tensor<?xf32>
    %new = linalg.negf ins(%old : tensor<?xf32>) outs(%old : tensor<?xf32>) -> tensor<?xf32>
    %next = tensor.insert_slice %new into %acc[%i] [%size] [1] : tensor<?xf32> into tensor<5xf32>
    scf.yield %next : tensor<5xf32>
  }
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func @clamped_tiles(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C5:.+]] = arith.constant 5
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C5]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (-s0 + 5, 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [%[[MIN]]]
//  CHECK-NEXT:     %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<?xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL]] : {{.+}}) outs(%[[FILL]] : tensor<?xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[I]]] [%[[MIN]]]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @stops_early(%x: tensor<6xf32>, %v: f32) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<6xf32>) -> tensor<6xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<6xf32>) {
    %old = tensor.extract_slice %acc[%i] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%i] [2] [1] : tensor<2xf32> into tensor<6xf32>
    scf.yield %next : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func @stops_early(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<6xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL_2]] : {{.+}}) outs(%[[FILL_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @starts_late(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c2 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %old = tensor.extract_slice %acc[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @starts_late(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C2]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL_2]] : {{.+}}) outs(%[[FILL_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @shifted_tiles(%x: tensor<5xf32>, %v: f32) -> tensor<5xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<5xf32>) -> tensor<5xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<5xf32>) {
    %start = affine.apply affine_map<()[i] -> (i + 1)>()[%i]
    %old = tensor.extract_slice %acc[%start] [2] [1] : tensor<5xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%start] [2] [1] : tensor<2xf32> into tensor<5xf32>
    scf.yield %next : tensor<5xf32>
  }
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func @shifted_tiles(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<5xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[APPLY]]] [2]
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL_2]] : {{.+}}) outs(%[[FILL_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[APPLY]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
// The last tile is empty, and the first element is left out.
func.func @shifted_clamped_tiles(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %start = affine.apply affine_map<()[i] -> (i + 1)>()[%i]
    %size = affine.min affine_map<()[i] -> (3 - i, 1)>()[%i]
    %old = tensor.extract_slice %acc[%start] [%size] [1] : tensor<4xf32> to tensor<?xf32>
    %new = linalg.negf ins(%old : tensor<?xf32>) outs(%old : tensor<?xf32>) -> tensor<?xf32>
    %next = tensor.insert_slice %new into %acc[%start] [%size] [1] : tensor<?xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @shifted_clamped_tiles(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[I]]]
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (-s0 + 3, 1)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[APPLY]]] [%[[MIN]]]
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<?xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL_2]] : {{.+}}) outs(%[[FILL_2]] : tensor<?xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[APPLY]]] [%[[MIN]]]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @gaps(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %old = tensor.extract_slice %acc[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    %new = linalg.negf ins(%old : tensor<1xf32>) outs(%old : tensor<1xf32>) -> tensor<1xf32>
    %next = tensor.insert_slice %new into %acc[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @gaps(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [1]
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<1xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL_2]] : {{.+}}) outs(%[[FILL_2]] : tensor<1xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[I]]] [1]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
// The last element is left out.
func.func @clamped_too_soon(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %size = affine.min affine_map<()[i] -> (3 - i, 2)>()[%i]
    %old = tensor.extract_slice %acc[%i] [%size] [1] : tensor<4xf32> to tensor<?xf32>
    %new = linalg.negf ins(%old : tensor<?xf32>) outs(%old : tensor<?xf32>) -> tensor<?xf32>
    %next = tensor.insert_slice %new into %acc[%i] [%size] [1] : tensor<?xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @clamped_too_soon(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (-s0 + 3, 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]]] [%[[MIN]]]
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<?xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL_2]] : {{.+}}) outs(%[[FILL_2]] : tensor<?xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[I]]] [%[[MIN]]]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @backwards(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %start = affine.apply affine_map<()[i] -> (2 - i)>()[%i]
    %old = tensor.extract_slice %acc[%start] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%start] [2] [1] : tensor<2xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @backwards(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (-s0 + 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[APPLY]]] [2]
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL_2]] : {{.+}}) outs(%[[FILL_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[APPLY]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @part_of_each_row(%x: tensor<4x3xf32>, %v: f32) -> tensor<4x3xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4x3xf32>) -> tensor<4x3xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<4x3xf32>) {
    %old = tensor.extract_slice %acc[%i, 0] [2, 2] [1, 1] : tensor<4x3xf32> to tensor<2x2xf32>
    %new = linalg.negf ins(%old : tensor<2x2xf32>) outs(%old : tensor<2x2xf32>) -> tensor<2x2xf32>
    %next = tensor.insert_slice %new into %acc[%i, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<4x3xf32>
    scf.yield %next : tensor<4x3xf32>
  }
  return %r : tensor<4x3xf32>
}
// CHECK-LABEL: func @part_of_each_row(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<4x3xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<2x2xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL_2]] : {{.+}}) outs(%[[FILL_2]] : tensor<2x2xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[I]], 0] [2, 2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @diagonal(%x: tensor<4x4xf32>, %v: f32) -> tensor<4x4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<4x4xf32>) {
    %old = tensor.extract_slice %acc[%i, %i] [2, 2] [1, 1] : tensor<4x4xf32> to tensor<2x2xf32>
    %new = linalg.negf ins(%old : tensor<2x2xf32>) outs(%old : tensor<2x2xf32>) -> tensor<2x2xf32>
    %next = tensor.insert_slice %new into %acc[%i, %i] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<4x4xf32>
    scf.yield %next : tensor<4x4xf32>
  }
  return %r : tensor<4x4xf32>
}
// CHECK-LABEL: func @diagonal(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<4x4xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], %[[I]]] [2, 2]
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<2x2xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL_2]] : {{.+}}) outs(%[[FILL_2]] : tensor<2x2xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[I]], %[[I]]] [2, 2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @asks_for_the_length(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %n = tensor.dim %acc, %c0 : tensor<4xf32>
    %old = tensor.extract_slice %acc[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @asks_for_the_length(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     tensor.dim %[[ACC]], %[[C0]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL]] : {{.+}}) outs(%[[FILL]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[I]]] [2]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @rows_and_columns(%x: tensor<2x2xf32>, %v: f32) -> tensor<2x2xf32> {
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = linalg.negf ins(%x : tensor<2x2xf32>) outs(%filled : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @rows_and_columns(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     %[[C2_2:.+]] = arith.constant 2
//  CHECK-NEXT:     %[[C1_2:.+]] = arith.constant 1
//  CHECK-NEXT:     %[[FOR_2:.+]] = scf.for %[[I_2:[a-z0-9_]+]] = %[[C0_2]] to %[[C2_2]] step %[[C1_2]] iter_args(%[[ACC_2:[a-z0-9_]+]] = %[[ACC]])
//  CHECK-NEXT:       %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], %[[I_2]]] [1, 1]
//  CHECK-NEXT:       %[[SLICE_2:.+]] = tensor.extract_slice %[[ACC_2]][%[[I]], %[[I_2]]] [1, 1]
//  CHECK-NEXT:       %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE_2]] : tensor<1x1xf32>)
//  CHECK-NEXT:       %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[FILL]] : tensor<1x1xf32>)
//  CHECK-NEXT:       %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC_2]][%[[I]], %[[I_2]]] [1, 1]
//  CHECK-NEXT:       scf.yield %[[INSERTED]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield %[[FOR_2]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %tiled, %rows, %columns = transform.structured.tile_using_for %negf tile_sizes [1, 1] : (!op) -> (!op, !op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %rows : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @threads(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.forall (%i) in (2) shared_outs(%acc = %filled) -> (tensor<4xf32>) {
    %start = affine.apply affine_map<()[i] -> (i * 2)>()[%i]
    %old = tensor.extract_slice %acc[%start] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %acc[%start] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @threads(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) in (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[APPLY]]] [2]
//  CHECK-NEXT:     %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL]] : {{.+}}) outs(%[[FILL]] : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][%[[APPLY]]] [2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %forall = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %forall : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @offset_is_not_linear(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.forall (%i) in (4) shared_outs(%acc = %filled) -> (tensor<4xf32>) {
    %start = affine.apply affine_map<()[i] -> ((i + 1) mod 4)>()[%i]
    %old = tensor.extract_slice %acc[%start] [1] [1] : tensor<4xf32> to tensor<1xf32>
    %new = linalg.negf ins(%old : tensor<1xf32>) outs(%old : tensor<1xf32>) -> tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %acc[%start] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @offset_is_not_linear(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) in (4) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> ((s0 + 1) mod 4)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[APPLY]]] [1]
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<1xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL_2]] : {{.+}}) outs(%[[FILL_2]] : tensor<1xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][%[[APPLY]]] [1]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %forall = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %forall : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @one_trip(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c4 step %c4 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %old = tensor.extract_slice %acc[%i] [4] [1] : tensor<4xf32> to tensor<4xf32>
    %new = linalg.negf ins(%old : tensor<4xf32>) outs(%old : tensor<4xf32>) -> tensor<4xf32>
    %next = tensor.insert_slice %new into %acc[%i] [4] [1] : tensor<4xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @one_trip(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C4]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [4]
//  CHECK-NEXT:     %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<4xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL]] : {{.+}}) outs(%[[FILL]] : tensor<4xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[I]]] [4]
//  CHECK-NEXT:     scf.yield %[[INSERTED]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %fill into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
