// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --transform-interpreter --drop-schedule \
// RUN:   | filecheck %s

// A fill moves into the loops that carry its result. They may start from its init only if they write every element.

func.func @tiles_may_be_short(%x: tensor<4xf32>, %v: f32, %any: tensor<?xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %size = affine.min affine_map<()[n] -> (n, 2)>()[%length]
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %old = tensor.extract_slice %acc[%i] [%size] [1] : tensor<4xf32> to tensor<?xf32>
    %new = linalg.negf ins(%old : tensor<?xf32>) outs(%old : tensor<?xf32>) -> tensor<?xf32>
    %next = tensor.insert_slice %new into %acc[%i] [%size] [1] : tensor<?xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @tiles_may_be_short(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]: {{[^%]+}}%[[ANY:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[ANY]], %[[C0]]
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 2)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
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
func.func @dynamic_end(%x: tensor<4xf32>, %v: f32, %any: tensor<?xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 4)>()[%length]
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %n step %c2 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %old = tensor.extract_slice %acc[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @dynamic_end(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]: {{[^%]+}}%[[ANY:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[ANY]], %[[C0]]
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 4)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[MIN]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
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
func.func @dynamic_step(%x: tensor<4xf32>, %v: f32, %any: tensor<?xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 2)>()[%length]
  %step = affine.apply affine_map<()[n] -> (n + 1)>()[%n]
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c4 step %step iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %size = affine.min affine_map<()[i, step] -> (4 - i, step)>()[%i, %step]
    %old = tensor.extract_slice %acc[%i] [%size] [1] : tensor<4xf32> to tensor<?xf32>
    %new = linalg.negf ins(%old : tensor<?xf32>) outs(%old : tensor<?xf32>) -> tensor<?xf32>
    %next = tensor.insert_slice %new into %acc[%i] [%size] [1] : tensor<?xf32> into tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @dynamic_step(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]: {{[^%]+}}%[[ANY:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[ANY]], %[[C0]]
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 2)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%[[MIN]]]
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[APPLY]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[MIN_2:.+]] = affine.min affine_map<()[s0, s1] -> (-s0 + 4, s1)>()[%[[I]], %[[APPLY]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[I]]] [%[[MIN_2]]]
//  CHECK-NEXT:     %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<?xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL]] : {{.+}}) outs(%[[FILL]] : tensor<?xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[I]]] [%[[MIN_2]]]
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
func.func @dynamic_start(%x: tensor<6xf32>, %v: f32, %any: tensor<?xf32>) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 2)>()[%length]
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<6xf32>) -> tensor<6xf32>
  %r = scf.for %i = %c0 to %c4 step %c2 iter_args(%acc = %filled) -> (tensor<6xf32>) {
    %start = affine.apply affine_map<()[i, n] -> (i + n)>()[%i, %n]
    %old = tensor.extract_slice %acc[%start] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%start] [2] [1] : tensor<2xf32> into tensor<6xf32>
    scf.yield %next : tensor<6xf32>
  }
  return %r : tensor<6xf32>
}
// CHECK-LABEL: func @dynamic_start(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]: {{[^%]+}}%[[ANY:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[C4:.+]] = arith.constant 4
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[ANY]], %[[C0]]
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 2)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<6xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C4]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%[[I]], %[[MIN]]]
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
func.func @dynamic_length(%x: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c2 iter_args(%acc = %filled) -> (tensor<?xf32>) {
    %size = affine.min affine_map<()[n, i] -> (n - i, 2)>()[%n, %i]
    %old = tensor.extract_slice %acc[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    %new = linalg.negf ins(%old : tensor<?xf32>) outs(%old : tensor<?xf32>) -> tensor<?xf32>
    %next = tensor.insert_slice %new into %acc[%i] [%size] [1] : tensor<?xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @dynamic_length(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C0]]
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[DIM]] step %[[C2]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0, s1] -> (s0 - s1, 2)>()[%[[DIM]], %[[I]]]
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     tensor.dim %[[X]], %[[C0_2]]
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
func.func @counts_dynamic_tiles(%x: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %count = affine.apply affine_map<()[n] -> (n ceildiv 2)>()[%n]
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.for %i = %c0 to %count step %c1 iter_args(%acc = %filled) -> (tensor<?xf32>) {
    %start = affine.apply affine_map<()[i] -> (i * 2)>()[%i]
    %size = affine.min affine_map<()[n, i] -> (n - i * 2, 2)>()[%n, %i]
    %old = tensor.extract_slice %acc[%start] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    %new = linalg.negf ins(%old : tensor<?xf32>) outs(%old : tensor<?xf32>) -> tensor<?xf32>
    %next = tensor.insert_slice %new into %acc[%start] [%size] [1] : tensor<?xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @counts_dynamic_tiles(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C0]]
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 2)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[APPLY]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[X]])
//  CHECK-NEXT:     %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0, s1] -> (s0 - s1 * 2, 2)>()[%[[DIM]], %[[I]]]
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     tensor.dim %[[X]], %[[C0_2]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[ACC]][%[[APPLY_2]]] [%[[MIN]]]
//  CHECK-NEXT:     %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<?xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL]] : {{.+}}) outs(%[[FILL]] : tensor<?xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[APPLY_2]]] [%[[MIN]]]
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
func.func @leaves_dynamic_tail(%x: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %count = affine.apply affine_map<()[n] -> (n floordiv 2)>()[%n]
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.for %i = %c0 to %count step %c1 iter_args(%acc = %filled) -> (tensor<?xf32>) {
    %start = affine.apply affine_map<()[i] -> (i * 2)>()[%i]
    %old = tensor.extract_slice %acc[%start] [2] [1] : tensor<?xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %new into %acc[%start] [2] [1] : tensor<2xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @leaves_dynamic_tail(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C0]]
//  CHECK-NEXT:   %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<?xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[APPLY]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[APPLY_2:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[I]]]
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     tensor.dim %[[X]], %[[C0_2]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[APPLY_2]]] [2]
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL_2]] : {{.+}}) outs(%[[FILL_2]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[INSERTED:.+]] = tensor.insert_slice %[[NEGF]] into %[[ACC]][%[[APPLY_2]]] [2]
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
func.func @shorter_dynamic_length(%x: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %length = tensor.dim %x, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 3)>()[%length]
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%acc = %filled) -> (tensor<?xf32>) {
    %old = tensor.extract_slice %acc[%i] [1] [1] : tensor<?xf32> to tensor<1xf32>
    %new = linalg.negf ins(%old : tensor<1xf32>) outs(%old : tensor<1xf32>) -> tensor<1xf32>
    %next = tensor.insert_slice %new into %acc[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @shorter_dynamic_length(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[X]], %[[C0]]
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 3)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<?xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[MIN]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[C0_2:.+]] = arith.constant 0
//  CHECK-NEXT:     tensor.dim %[[X]], %[[C0_2]]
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
// There may be no thread.
func.func @threads_write_one_place(%x: tensor<4xf32>, %v: f32, %any: tensor<?xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 1)>()[%length]
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.forall (%i) in (%n) shared_outs(%acc = %filled) -> (tensor<4xf32>) {
    %old = tensor.extract_slice %acc[0] [4] [1] : tensor<4xf32> to tensor<4xf32>
    %new = linalg.negf ins(%old : tensor<4xf32>) outs(%old : tensor<4xf32>) -> tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %acc[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @threads_write_one_place(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]: {{[^%]+}}%[[ANY:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[ANY]], %[[C0]]
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 1)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%{{.+}}) in (%[[MIN]]) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][0] [4]
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<4xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL_2]] : {{.+}}) outs(%[[FILL_2]] : tensor<4xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][0] [4]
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
func.func @thread_starts_at_an_unknown_place(%x: tensor<4xf32>, %v: f32, %any: tensor<?xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %length = tensor.dim %any, %c0 : tensor<?xf32>
  %n = affine.min affine_map<()[n] -> (n, 2)>()[%length]
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.forall (%i) in (1) shared_outs(%acc = %filled) -> (tensor<4xf32>) {
    %old = tensor.extract_slice %acc[%n] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %new = linalg.negf ins(%old : tensor<2xf32>) outs(%old : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %acc[%n] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @thread_starts_at_an_unknown_place(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[V:[a-z0-9_]+]]: {{[^%]+}}%[[ANY:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[DIM:.+]] = tensor.dim %[[ANY]], %[[C0]]
//  CHECK-NEXT:   %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0, 2)>()[%[[DIM]]]
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%{{.+}}) in (1) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[FILL]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[MIN]]] [2]
//  CHECK-NEXT:     %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : {{.+}}) outs(%[[SLICE]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[FILL_2]] : {{.+}}) outs(%[[FILL_2]] : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][%[[MIN]]] [2]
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
