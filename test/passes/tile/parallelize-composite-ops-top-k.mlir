// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --parallelize-composite-ops=tiny-tiles=true %s | filecheck %s

// A line keeps 8 entries at most. Samples give the first limit, and only a vector with a key within it is looked into.
func.func @under_a_limit(%x: tensor<3x27xf32>) -> (tensor<3x2xf32>, tensor<3x2xi64>) {
  %best = arith.constant dense<0xFF800000> : tensor<3x2xf32>
  %at = arith.constant dense<99> : tensor<3x2xi64>
  %r:2 = iree_linalg_ext.topk_v2 dimension(1) is_sorted ins(%x : tensor<3x27xf32>) outs(%best, %at : tensor<3x2xf32>, tensor<3x2xi64>) {
  ^bb0(%a: f32, %b: f32):
    %less = arith.cmpf olt, %b, %a : f32
    %is_nan = math.isnan %a : f32
    %c = arith.ori %less, %is_nan : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<3x2xf32>, tensor<3x2xi64>
  return %r#0, %r#1 : tensor<3x2xf32>, tensor<3x2xi64>
}
// CHECK-LABEL: func @under_a_limit(
//   CHECK-DAG:   %[[C1_I32:.+]] = arith.constant 1 : i32
//   CHECK-DAG:   %[[C_2147483647_I32:.+]] = arith.constant -2147483647 : i32
//   CHECK-DAG:   %[[CST:.+]] = arith.constant dense<9223372036854775807> : vector<4xi64>
//   CHECK-DAG:   %[[FALSE:.+]] = arith.constant false
//   CHECK-DAG:   %[[C32_I64:.+]] = arith.constant 32 : i64
//   CHECK-DAG:   %[[C0_I64:.+]] = arith.constant 0 : i64
//   CHECK-DAG:   %[[CST_6:.+]] = arith.constant 0.000000e+00 : f32
//   CHECK-DAG:   %[[C1:.+]] = arith.constant 1 : index
//   CHECK-DAG:   %[[CST_7:.+]] = arith.constant dense<2147483647> : vector<4xi32>
//   CHECK-DAG:   %[[C4:.+]] = arith.constant 4 : index
//   CHECK-DAG:   %[[C_4:.+]] = arith.constant -4 : index
//   CHECK-DAG:   %[[C3:.+]] = arith.constant 3 : index
//   CHECK-DAG:   %[[C16:.+]] = arith.constant 16 : index
//   CHECK-DAG:   %[[C12:.+]] = arith.constant 12 : index
//   CHECK-DAG:   %[[C8:.+]] = arith.constant 8 : index
//   CHECK-DAG:   %[[C2:.+]] = arith.constant 2 : index
//   CHECK-DAG:   %[[C27:.+]] = arith.constant 27 : index
//   CHECK-DAG:   %[[C0:.+]] = arith.constant 0 : index
//   CHECK-NOT:   linalg.generic
//       CHECK:   scf.forall ({{.+}}) in (3, 1)
//       CHECK:     %[[ALLOC:.+]] = memref.alloc() : memref<1x24xi64>
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[C27]], %[[C0]] : index
//  CHECK-NEXT:     %[[SUBI_1:.+]] = arith.subi %[[C27]], %[[C0]] : index
//  CHECK-NEXT:     %[[DIVUI:.+]] = arith.divui %[[SUBI_1]], %[[C16]] : index
//  CHECK-NEXT:     %[[MAXSI:.+]] = arith.maxsi %[[DIVUI]], %[[C8]] : index
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[C8]], %[[C3]] : index
//  CHECK-NEXT:     %[[ANDI:.+]] = arith.andi %[[ADDI]], %[[C_4]] : index
//  CHECK-NEXT:     scf.for %[[ARG5:.+]] = %[[C0]] to %[[ANDI]] step %[[C4]] {
//  CHECK-NEXT:       %[[SUBI_2:.+]] = arith.subi %[[C27]], %[[C0]] : index
//  CHECK-NEXT:       %[[ADDI_1:.+]] = arith.addi %[[SUBI_2]], %[[C1]] : index
//  CHECK-NEXT:       %[[FOR:.+]] = scf.for %[[ARG6:[a-z0-9_]+]] = %[[C8]] to %[[ADDI_1]] step %[[MAXSI]]
//  CHECK-SAME:           iter_args(%[[ARG7:[a-z0-9_]+]] = %[[CST_7]]) -> (vector<4xi32>) {
//  CHECK-NEXT:         %[[SUBI_3:.+]] = arith.subi %[[C27]], %[[ARG6]] : index
//  CHECK-NEXT:         %[[ADDI_2:.+]] = arith.addi %[[SUBI_3]], %[[ARG5]] : index
//  CHECK-NEXT:         %[[TRANSFER_READ:.+]] = vector.transfer_read %{{[a-z0-9_]+}}[%{{[a-z0-9_]+}}, %[[ADDI_2]]], %[[CST_6]]
//  CHECK-SAME:             {in_bounds = [true]} : tensor<3x27xf32>, vector<4xf32>
//       CHECK:         %[[MINSI:.+]] = arith.minsi %[[ARG7]], %{{[a-z0-9_]+}} : vector<4xi32>
//  CHECK-NEXT:         scf.yield %[[MINSI]] : vector<4xi32>
// The second best of the samples is the first limit.
//       CHECK:     %[[WHILE:.+]]:3 = scf.while (%[[ARG5_1:[a-z0-9_]+]] = %[[C4]], %[[ARG6_1:[a-z0-9_]+]] = %[[C0]],
//  CHECK-SAME:         %[[ARG7_1:[a-z0-9_]+]] = %[[C12]]) : (index, index, index) -> (index, index, index) {
//       CHECK:     %[[ADDI_20:.+]] = arith.addi %[[WHILE]]#1, %[[C2]] : index
//  CHECK-NEXT:     %[[SUBI_8:.+]] = arith.subi %[[ADDI_20]], %[[C1]] : index
//  CHECK-NEXT:     %[[LOAD_2:.+]] = memref.load %[[ALLOC]][%[[C0]], %[[SUBI_8]]] : memref<1x24xi64>
//  CHECK-NEXT:     %[[SHRSI:.+]] = arith.shrsi %[[LOAD_2]], %[[C32_I64]] : i64
//  CHECK-NEXT:     %[[NARROWI:.+]] = arith.trunci %[[SHRSI]] : i64 to i32
//  CHECK-NEXT:     %[[WHILE_1:.+]]:4 = scf.while (%[[ARG5_3:[a-z0-9_]+]] = %[[C0]],
//  CHECK-SAME:         %[[ARG6_3:[a-z0-9_]+]] = %[[C0]], %[[ARG7_3:[a-z0-9_]+]] = %[[C0]],
//  CHECK-SAME:         %[[ARG8_1:[a-z0-9_]+]] = %[[NARROWI]]) : (index, index, index, i32) -> (index, index, index,
//  CHECK-SAME:         i32) {
//  CHECK-NEXT:       %[[CMPI_6:.+]] = arith.cmpi slt, %[[ARG5_3]], %[[C27]] : index
//  CHECK-NEXT:       scf.condition(%[[CMPI_6]]) %[[ARG5_3]], %[[ARG6_3]], %[[ARG7_3]], %[[ARG8_1]] : index, index,
//  CHECK-NEXT:     } do {
//  CHECK-NEXT:     ^bb0(%[[ARG5_4:[a-z0-9_]+]]: index, %[[ARG6_4:[a-z0-9_]+]]: index,
//  CHECK-SAME:         %[[ARG7_4:[a-z0-9_]+]]: index, %[[ARG8_2:[a-z0-9_]+]]: i32):
//  CHECK-NEXT:       %[[BROADCAST_1:.+]] = vector.broadcast %[[ARG8_2]] : i32 to vector<4xi32>
//  CHECK-NEXT:       %[[ADDI_21:.+]] = arith.addi %[[ARG6_4]], %[[C8]] : index
//  CHECK-NEXT:       %[[SUBI_9:.+]] = arith.subi %[[ADDI_21]], %[[C4]] : index
//  CHECK-NEXT:       %[[WHILE_2:.+]]:2 = scf.while (%[[ARG9_1:[a-z0-9_]+]] = %[[ARG5_4]],
//  CHECK-SAME:           %[[ARG10_1:[a-z0-9_]+]] = %[[ARG7_4]]) : (index, index) -> (index, index) {
//  CHECK-NEXT:         %[[CMPI_7:.+]] = arith.cmpi slt, %[[ARG9_1]], %[[C27]] : index
//  CHECK-NEXT:         %[[CMPI_8:.+]] = arith.cmpi sge, %[[SUBI_9]], %[[ARG10_1]] : index
//  CHECK-NEXT:         %[[ANDI_2:.+]] = arith.andi %[[CMPI_7]], %[[CMPI_8]] : i1
//  CHECK-NEXT:         scf.condition(%[[ANDI_2]]) %[[ARG9_1]], %[[ARG10_1]] : index, index
//  CHECK-NEXT:       } do {
//  CHECK-NEXT:       ^bb0(%[[ARG9_2:.+]]: index, %[[ARG10_2:.+]]: index):
//  CHECK-NEXT:         %[[ADDI_22:.+]] = arith.addi %[[ARG9_2]], %[[C4]] : index
//  CHECK-NEXT:         %[[CMPI_9:.+]] = arith.cmpi sge, %[[C27]], %[[ADDI_22]] : index
//  CHECK-NEXT:         %[[IF:.+]] = scf.if %[[CMPI_9]] -> (vector<4xf32>) {
//       CHECK:         %[[CMPI_12:.+]] = arith.cmpi sge, %[[BROADCAST_1]], %{{[a-z0-9_]+}} : vector<4xi32>
//  CHECK-NEXT:         %[[MULTI_REDUCTION:.+]] = vector.multi_reduction <or>, %[[CMPI_12]], %[[FALSE]] [0]
//  CHECK-NEXT:         %[[ADDI_23:.+]] = arith.addi %[[ARG9_2]], %[[C4]] : index
//  CHECK-NEXT:         %[[IF_1:.+]] = scf.if %[[MULTI_REDUCTION]] -> (index) {
//       CHECK:           %[[SUBI_12:.+]] = arith.subi %[[C27]], %[[ARG9_2]] : index
//  CHECK-NEXT:           %[[CREATE_MASK_3:.+]] = vector.create_mask %[[SUBI_12]] : vector<4xi1>
//  CHECK-NEXT:           %[[SELECT_12:.+]] = arith.select %[[CREATE_MASK_3]], %{{[a-z0-9_]+}}, %[[CST]]
//  CHECK-NEXT:           vector.transfer_write %[[SELECT_12]], %[[ALLOC]][%[[C0]], %[[ARG10_2]]]
//  CHECK-SAME:               {in_bounds = [true]} : vector<4xi64>, memref<1x24xi64>
//  CHECK-NEXT:           %[[ADDI_26:.+]] = arith.addi %[[ARG10_2]], %[[C4]] : index
//  CHECK-NEXT:           %[[FOR_2:.+]] = scf.for %[[ARG11_1:[a-z0-9_]+]] = %[[ARG10_2]] to %[[ADDI_26]] step %[[C1]]
//  CHECK-SAME:               iter_args(%[[ARG12_1:[a-z0-9_]+]] = %[[ARG10_2]]) -> (index) {
//  CHECK-NEXT:             %[[LOAD_3:.+]] = memref.load %[[ALLOC]][%[[C0]], %[[ARG11_1]]] : memref<1x24xi64>
//  CHECK-NEXT:             memref.store %[[LOAD_3]], %[[ALLOC]][%[[C0]], %[[ARG12_1]]] : memref<1x24xi64>
//  CHECK-NEXT:             %[[SHRSI_1:.+]] = arith.shrsi %[[LOAD_3]], %[[C32_I64]] : i64
//  CHECK-NEXT:             %[[NARROWI_1:.+]] = arith.trunci %[[SHRSI_1]] : i64 to i32
//  CHECK-NEXT:             %[[CMPI_14:.+]] = arith.cmpi sge, %[[ARG8_2]], %[[NARROWI_1]] : i32
//  CHECK-NEXT:             %[[EXTUI_2:.+]] = arith.extui %[[CMPI_14]] : i1 to i64
//  CHECK-NEXT:             %[[INDEX_CAST_4:.+]] = arith.index_cast %[[EXTUI_2]] : i64 to index
//  CHECK-NEXT:             %[[ADDI_27:.+]] = arith.addi %[[ARG12_1]], %[[INDEX_CAST_4]] : index
//  CHECK-NEXT:             scf.yield %[[ADDI_27]] : index
//  CHECK-NEXT:           }
//  CHECK-NEXT:           scf.yield %[[FOR_2]] : index
//  CHECK-NEXT:         } else {
//  CHECK-NEXT:           scf.yield %[[ARG10_2]] : index
//  CHECK-NEXT:         }
//  CHECK-NEXT:         scf.yield %[[ADDI_23]], %[[IF_1]] : index, index
//  CHECK-NEXT:       }
//  CHECK-NEXT:       %[[SUBI_13:.+]] = arith.subi %[[WHILE_2]]#1, %[[ARG6_4]] : index
//  CHECK-NEXT:       %[[SUBI_14:.+]] = arith.subi %[[C12]], %[[ARG6_4]] : index
//  CHECK-NEXT:       %[[ADDI_28:.+]] = arith.addi %[[SUBI_13]], %[[C3]] : index
//  CHECK-NEXT:       %[[ANDI_4:.+]] = arith.andi %[[ADDI_28]], %[[C_4]] : index
//  CHECK-NEXT:       scf.for %[[ARG9_3:.+]] = %[[C0]] to %[[ANDI_4]] step %[[C4]] {
//  CHECK-NEXT:         %[[ADDI_29:.+]] = arith.addi %[[ARG6_4]], %[[ARG9_3]] : index
//  CHECK-NEXT:         %[[SUBI_15:.+]] = arith.subi %[[WHILE_2]]#1, %[[ADDI_29]] : index
//  CHECK-NEXT:         %[[CREATE_MASK_4:.+]] = vector.create_mask %[[SUBI_15]] : vector<4xi1>
//  CHECK-NEXT:         %[[TRANSFER_READ_5:.+]] = vector.transfer_read %[[ALLOC]][%[[C0]], %[[ADDI_29]]],
//  CHECK-SAME:             %[[C0_I64]] {in_bounds = [true]} : memref<1x24xi64>, vector<4xi64>
// The worst that is kept lowers the limit.
//       CHECK:       %[[WHILE_3:.+]]:3 = scf.while (%[[ARG9_4:[a-z0-9_]+]] = %[[C4]],
//  CHECK-SAME:           %[[ARG10_3:[a-z0-9_]+]] = %[[ARG6_4]], %[[ARG11_2:[a-z0-9_]+]] = %[[SUBI_14]]) : (index,
//       CHECK:       %[[MINSI_19:.+]] = arith.minsi %[[SUBI_13]], %[[C2]] : index
//  CHECK-NEXT:       %[[ADDI_46:.+]] = arith.addi %[[WHILE_3]]#1, %[[MINSI_19]] : index
//  CHECK-NEXT:       %[[SUBI_19:.+]] = arith.subi %[[ADDI_46]], %[[C1]] : index
//  CHECK-NEXT:       %[[LOAD_6:.+]] = memref.load %[[ALLOC]][%[[C0]], %[[SUBI_19]]] : memref<1x24xi64>
//  CHECK-NEXT:       %[[SHRSI_2:.+]] = arith.shrsi %[[LOAD_6]], %[[C32_I64]] : i64
//  CHECK-NEXT:       %[[NARROWI_2:.+]] = arith.trunci %[[SHRSI_2]] : i64 to i32
//  CHECK-NEXT:       %[[MAXSI_11:.+]] = arith.maxsi %[[NARROWI_2]], %[[C_2147483647_I32]] : i32
//  CHECK-NEXT:       %[[SUBI_20:.+]] = arith.subi %[[MAXSI_11]], %[[C1_I32]] : i32
//  CHECK-NEXT:       scf.yield %[[WHILE_2]]#0, %[[WHILE_3]]#1, %[[ADDI_46]], %[[SUBI_20]] : index, index, index,
//       CHECK:   } {tensorc.task_nanoseconds = 7 : i64}

// -----
// All of the line fits in that room. The inits win ties with later elements.
func.func @short_line(%x: tensor<8xi8>) -> (tensor<2xi8>, tensor<2xi32>) {
  %best = arith.constant dense<1> : tensor<2xi8>
  %at = arith.constant dense<3> : tensor<2xi32>
  %r:2 = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<8xi8>) outs(%best, %at : tensor<2xi8>, tensor<2xi32>) {
  ^bb0(%a: i8, %b: i8):
    %c = arith.cmpi slt, %a, %b : i8
    iree_linalg_ext.yield %c : i1
  } -> tensor<2xi8>, tensor<2xi32>
  return %r#0, %r#1 : tensor<2xi8>, tensor<2xi32>
}
// CHECK-LABEL: func @short_line(
//   CHECK-NOT:   vector.multi_reduction
//       CHECK:   return

// -----
func.func @more_than_there_are(%x: tensor<3xi16>) -> (tensor<5xi16>, tensor<5xi32>) {
  %best = arith.constant dense<0> : tensor<5xi16>
  %at = arith.constant dense<7> : tensor<5xi32>
  %r:2 = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<3xi16>) outs(%best, %at : tensor<5xi16>, tensor<5xi32>) {
  ^bb0(%a: i16, %b: i16):
    %c = arith.cmpi ugt, %a, %b : i16
    iree_linalg_ext.yield %c : i1
  } -> tensor<5xi16>, tensor<5xi32>
  return %r#0, %r#1 : tensor<5xi16>, tensor<5xi32>
}
// CHECK-LABEL: func @more_than_there_are(
//       CHECK:   scf.forall

// -----
// Each part leaves its best, and these are merged.
func.func @parts(%x: tensor<131xi64>) -> (tensor<2xi64>, tensor<2xi64>) {
  %best = arith.constant dense<-999> : tensor<2xi64>
  %at = arith.constant dense<0> : tensor<2xi64>
  %r:2 = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<131xi64>) outs(%best, %at : tensor<2xi64>, tensor<2xi64>) {
  ^bb0(%a: i64, %b: i64):
    %c = arith.cmpi sgt, %a, %b : i64
    iree_linalg_ext.yield %c : i1
  } -> tensor<2xi64>, tensor<2xi64>
  return %r#0, %r#1 : tensor<2xi64>, tensor<2xi64>
}
// CHECK-LABEL: func @parts(
//       CHECK:   memref.alloc() : memref<2x12xi64>
//       CHECK:   scf.forall ({{.+}}) in (2)
//       CHECK:   scf.while
//       CHECK:   scf.forall ({{.+}}) in (2)

// -----
// The last position wraps, and then wins ties.
func.func @narrow_indices(%x: tensor<9xi32>) -> (tensor<2xi32>, tensor<2xi4>) {
  %best = arith.constant dense<-999> : tensor<2xi32>
  %at = arith.constant dense<0> : tensor<2xi4>
  %r:2 = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<9xi32>) outs(%best, %at : tensor<2xi32>, tensor<2xi4>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<2xi32>, tensor<2xi4>
  return %r#0, %r#1 : tensor<2xi32>, tensor<2xi4>
}
// CHECK-LABEL: func @narrow_indices(
//       CHECK:   %[[WRAPS:.+]] = arith.constant true
//       CHECK:   scf.if %[[WRAPS]]

// -----
// The plain loops take a NaN in either operand, and inits that are out of order.
func.func @given_inits(%x: tensor<?xf32>, %best: tensor<?xf32>) -> tensor<?xf32> {
  %r = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<?xf32>) outs(%best : tensor<?xf32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.cmpf ogt, %a, %b : f32
    iree_linalg_ext.yield %c : i1
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @given_inits(
//       CHECK:   arith.cmpf uno
//       CHECK:   arith.cmpf uno
//       CHECK:   linalg.index 0
//       CHECK:   scf.if
//       CHECK:   } else {
//       CHECK:   affine.max affine_map<()[s0, s1] -> (s0 ceildiv 3, 32, s1 * 64)>
//       CHECK:   scf.forall

// -----
// It is in order whatever it holds.
func.func @one_init(%x: tensor<4xi32>, %best: tensor<1xi32>) -> tensor<1xi32> {
  %r = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<4xi32>) outs(%best : tensor<1xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<1xi32>
  return %r : tensor<1xi32>
}
// CHECK-LABEL: func @one_init(
//   CHECK-NOT:   {{linalg.generic|scf.if}}
//       CHECK:   scf.forall

// -----
// Filled and constant inits are in order too.
func.func @positions_just_fit(%x: tensor<8xi32>) -> (tensor<2xi32>, tensor<2xi4>) {
  %least = arith.constant -999 : i32
  %empty = tensor.empty() : tensor<2xi32>
  %best = linalg.fill ins(%least : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %at = arith.constant dense<0> : tensor<2xi4>
  %r:2 = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<8xi32>) outs(%best, %at : tensor<2xi32>, tensor<2xi4>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<2xi32>, tensor<2xi4>
  return %r#0, %r#1 : tensor<2xi32>, tensor<2xi4>
}
// CHECK-LABEL: func @positions_just_fit(
//   CHECK-NOT:   {{linalg.generic|scf.if}}
//       CHECK:   scf.forall

// -----
// Equal inits are ordered by them. Each is compared with the one before it in its column.
func.func @given_indices_of_inits(%x: tensor<3x2x2xi32>, %at: tensor<2x2x2xi32>) -> (tensor<2x2x2xi32>, tensor<2x2x2xi32>) {
  %best = arith.constant dense<0> : tensor<2x2x2xi32>
  %r:2 = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<3x2x2xi32>) outs(%best, %at : tensor<2x2x2xi32>, tensor<2x2x2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<2x2x2xi32>, tensor<2x2x2xi32>
  return %r#0, %r#1 : tensor<2x2x2xi32>, tensor<2x2x2xi32>
}
// CHECK-LABEL: func @given_indices_of_inits(
//       CHECK:   %[[AT:.+]] = linalg.index 0
//  CHECK-NEXT:   %[[I:.+]] = linalg.index 1
//  CHECK-NEXT:   %[[J:.+]] = linalg.index 2
//  CHECK-NEXT:   %[[LESS:.+]] = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%[[AT]]]
//  CHECK-NEXT:   %[[BEFORE:.+]] = affine.max affine_map<()[s0] -> (s0 - 1, 0)>()[%[[AT]]]
//       CHECK:   tensor.extract %{{.+}}[%[[BEFORE]], %[[I]], %[[J]]]
//       CHECK:   scf.if

// -----
func.func @dynamic_count(%x: tensor<6xi32>, %best: tensor<?xi32>) -> tensor<?xi32> {
  %r = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<6xi32>) outs(%best : tensor<?xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// CHECK-LABEL: func @dynamic_count(
//       CHECK:   affine.max affine_map<()[s0] -> (s0, 1)>
//       CHECK:   vector.multi_reduction <or>

// -----
func.func @dynamic_length(%x: tensor<?xi32>, %best: tensor<1xi32>) -> tensor<1xi32> {
  %r = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<?xi32>) outs(%best : tensor<1xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<1xi32>
  return %r : tensor<1xi32>
}
// CHECK-LABEL: func @dynamic_length(
//       CHECK:   affine.max affine_map<()[s0] -> (s0 ceildiv 3, 64)>

// -----
// A part has a dynamic size, but at least 64 elements for each that is kept. A lower guess would leave threads idle.
func.func @long_dynamic_parts(%x: tensor<?xi32>) -> tensor<32xi32> {
  %best = arith.constant dense<0> : tensor<32xi32>
  %r = iree_linalg_ext.topk_v2 dimension(0) ins(%x : tensor<?xi32>) outs(%best : tensor<32xi32>) {
  ^bb0(%a: i32, %b: i32):
    %wins = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %wins : i1
  } -> tensor<32xi32>
  return %r : tensor<32xi32>
}
// CHECK-LABEL: func @long_dynamic_parts(
//       CHECK:   } {tensorc.task_nanoseconds = 256 : i64}
//       CHECK:   } {tensorc.task_nanoseconds = 512 : i64}
