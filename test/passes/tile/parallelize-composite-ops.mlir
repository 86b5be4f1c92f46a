// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --parallelize-composite-ops=tiny-tiles=true %s | filecheck %s

// Each task sorts a line of words, which hold a key and a position, and then fetches the elements.
func.func @whole_lines(%x: tensor<3x9xf32>, %y: tensor<3x9xi8>) -> (tensor<3x9xf32>, tensor<3x9xi8>) {
  %r:2 = iree_linalg_ext.sort dimension(1) outs(%x, %y : tensor<3x9xf32>, tensor<3x9xi8>) {
  ^bb0(%a: f32, %b: f32, %u: i8, %v: i8):
    %less = arith.cmpf olt, %a, %b : f32
    %is_nan = math.isnan %b : f32
    %c = arith.ori %less, %is_nan : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<3x9xf32>, tensor<3x9xi8>
  return %r#0, %r#1 : tensor<3x9xf32>, tensor<3x9xi8>
}
// CHECK-LABEL: func @whole_lines(
//       CHECK:   scf.forall ({{.+}}) in (3, 1)
//       CHECK:   memref.alloc() : memref<1x32xi64>
//       CHECK:   arith.minsi {{.+}} : vector<2xi64>
//       CHECK:   scf.while
//       CHECK:   memref.dealloc
//       CHECK:   {tensorc.task_nanoseconds = 45 : i64}
//   CHECK-NOT:   scf.forall (

// -----
// A short key shares 32 bits with its position. Lines across the rows are transposed first.
func.func @descending_halves(%x: tensor<5x3xf16>) -> tensor<5x3xf16> {
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<5x3xf16>) {
  ^bb0(%a: f16, %b: f16):
    %less = arith.cmpf olt, %b, %a : f16
    %is_nan = math.isnan %a : f16
    %c = arith.ori %less, %is_nan : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<5x3xf16>
  return %r : tensor<5x3xf16>
}
// CHECK-LABEL: func @descending_halves(
//   CHECK-DAG:   %[[C65535_I32:.+]] = arith.constant 65535 : i32
//   CHECK-DAG:   %[[C1:.+]] = arith.constant 1 : index
//   CHECK-DAG:   %[[C2147483647_I32:.+]] = arith.constant 2147483647 : i32
//   CHECK-DAG:   %[[CST:.+]] = arith.constant dense<2147483647> : vector<2xi32>
//   CHECK-DAG:   %[[C0_I32:.+]] = arith.constant 0 : i32
//   CHECK-DAG:   %[[C2:.+]] = arith.constant 2 : index
//   CHECK-DAG:   %[[CST_1:.+]] = arith.constant dense<2147483647> : vector<4xi32>
//   CHECK-DAG:   %[[CST_2:.+]] = arith.constant dense<16> : vector<4xi32>
//   CHECK-DAG:   %[[CST_3:.+]] = arith.constant dense<-32768> : vector<4xi16>
//   CHECK-DAG:   %[[CST_4:.+]] = arith.constant dense<31744> : vector<4xi16>
//   CHECK-DAG:   %[[CST_5:.+]] = arith.constant dense<0> : vector<4xi16>
//   CHECK-DAG:   %[[CST_6:.+]] = arith.constant dense<32767> : vector<4xi16>
//   CHECK-DAG:   %[[CST_7:.+]] = arith.constant 0.000000e+00 : f16
//   CHECK-DAG:   %[[C4:.+]] = arith.constant 4 : index
//   CHECK-DAG:   %[[C_4:.+]] = arith.constant -4 : index
//   CHECK-DAG:   %[[C3:.+]] = arith.constant 3 : index
//   CHECK-DAG:   %[[C12:.+]] = arith.constant 12 : index
//   CHECK-DAG:   %[[C5:.+]] = arith.constant 5 : index
//   CHECK-DAG:   %[[C0:.+]] = arith.constant 0 : index
//       CHECK:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>,
//  CHECK-SAME:       affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%{{[a-z0-9_]+}}
//       CHECK:     %[[ALLOC:.+]] = memref.alloc() : memref<1x24xi32>
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[C5]], %[[C0]] : index
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[SUBI]], %[[C3]] : index
//  CHECK-NEXT:     %[[ANDI:.+]] = arith.andi %[[ADDI]], %[[C_4]] : index
//  CHECK-NEXT:     scf.for %[[ARG4:.+]] = %[[C0]] to %[[ANDI]] step %[[C4]] {
//  CHECK-NEXT:       %[[ADDI_1:.+]] = arith.addi %[[C0]], %[[ARG4]] : index
//  CHECK-NEXT:       %[[ADDI_2:.+]] = arith.addi %[[ADDI_1]], %[[C4]] : index
//  CHECK-NEXT:       %[[CMPI:.+]] = arith.cmpi sge, %[[C5]], %[[ADDI_2]] : index
//  CHECK-NEXT:       %[[IF:.+]] = scf.if %[[CMPI]] -> (vector<4xf16>) {
//  CHECK-NEXT:         %[[TRANSFER_READ:.+]] = vector.transfer_read %[[GENERIC]][%{{[a-z0-9_]+}}, %[[ADDI_1]]],
//  CHECK-SAME:             %[[CST_7]] {in_bounds = [true]} : tensor<3x5xf16>, vector<4xf16>
//  CHECK-NEXT:         scf.yield %[[TRANSFER_READ]] : vector<4xf16>
//  CHECK-NEXT:       } else {
//  CHECK-NEXT:         %[[SUBI_1:.+]] = arith.subi %[[C5]], %[[ADDI_1]] : index
//  CHECK-NEXT:         %[[CREATE_MASK:.+]] = vector.create_mask %[[SUBI_1]] : vector<4xi1>
//  CHECK-NEXT:         %[[TRANSFER_READ_1:.+]] = vector.transfer_read %[[GENERIC]][%{{[a-z0-9_]+}}, %[[ADDI_1]]],
//  CHECK-SAME:             %[[CST_7]], %[[CREATE_MASK]] {in_bounds = [true]} : tensor<3x5xf16>, vector<4xf16>
//  CHECK-NEXT:         scf.yield %[[TRANSFER_READ_1]] : vector<4xf16>
//  CHECK-NEXT:       }
//  CHECK-NEXT:       %[[BITCAST:.+]] = arith.bitcast %[[IF]] : vector<4xf16> to vector<4xi16>
//  CHECK-NEXT:       %[[ANDI_1:.+]] = arith.andi %[[BITCAST]], %[[CST_6]] : vector<4xi16>
//  CHECK-NEXT:       %[[CMPI_1:.+]] = arith.cmpi sge, %[[BITCAST]], %[[CST_5]] : vector<4xi16>
//  CHECK-NEXT:       %[[SUBI_2:.+]] = arith.subi %[[CST_5]], %[[ANDI_1]] : vector<4xi16>
//  CHECK-NEXT:       %[[SELECT:.+]] = arith.select %[[CMPI_1]], %[[SUBI_2]], %[[ANDI_1]]
//  CHECK-NEXT:       %[[CMPI_2:.+]] = arith.cmpi sgt, %[[ANDI_1]], %[[CST_4]] : vector<4xi16>
//  CHECK-NEXT:       %[[SELECT_1:.+]] = arith.select %[[CMPI_2]], %[[CST_3]], %[[SELECT]]
// The position goes below the key, and lanes beyond the line go last.
//       CHECK:       %[[INDEX_CAST:.+]] = arith.index_cast %[[ADDI_1]] : index to i32
//  CHECK-NEXT:       %[[BROADCAST:.+]] = vector.broadcast %[[INDEX_CAST]] : i32 to vector<4xi32>
//  CHECK-NEXT:       %[[STEP:.+]] = vector.step : vector<4xindex>
//  CHECK-NEXT:       %[[INDEX_CAST_1:.+]] = arith.index_cast %[[STEP]] : vector<4xindex> to vector<4xi32>
//  CHECK-NEXT:       %[[ADDI_3:.+]] = arith.addi %[[BROADCAST]], %[[INDEX_CAST_1]] : vector<4xi32>
//  CHECK-NEXT:       %[[EXTUI:.+]] = arith.extui %[[SELECT_1]] : vector<4xi16> to vector<4xi32>
//  CHECK-NEXT:       %[[SHLI:.+]] = arith.shli %[[EXTUI]], %[[CST_2]] : vector<4xi32>
//  CHECK-NEXT:       %[[ORI:.+]] = arith.ori %[[SHLI]], %[[ADDI_3]] : vector<4xi32>
//  CHECK-NEXT:       %[[ADDI_4:.+]] = arith.addi %[[ADDI_1]], %[[C4]] : index
//  CHECK-NEXT:       %[[CMPI_3:.+]] = arith.cmpi sge, %[[C5]], %[[ADDI_4]] : index
//  CHECK-NEXT:       %[[SUBI_3:.+]] = arith.subi %[[C5]], %[[ADDI_1]] : index
//  CHECK-NEXT:       %[[CREATE_MASK_1:.+]] = vector.create_mask %[[SUBI_3]] : vector<4xi1>
//  CHECK-NEXT:       %[[SELECT_2:.+]] = arith.select %[[CREATE_MASK_1]], %[[ORI]], %[[CST_1]]
//  CHECK-NEXT:       %[[SHUFFLE:.+]] = vector.shuffle %[[SELECT_2]], %[[SELECT_2]] [0, 2]
//  CHECK-NEXT:       %[[SHUFFLE_1:.+]] = vector.shuffle %[[SELECT_2]], %[[SELECT_2]] [1, 3]
//  CHECK-NEXT:       %[[MINSI:.+]] = arith.minsi %[[SHUFFLE]], %[[SHUFFLE_1]] : vector<2xi32>
//  CHECK-NEXT:       %[[MAXSI:.+]] = arith.maxsi %[[SHUFFLE]], %[[SHUFFLE_1]] : vector<2xi32>
// Each round merges pairs of runs, and steps on in the run whose head is less.
//       CHECK:     %[[WHILE:.+]]:3 = scf.while (%[[ARG4_1:[a-z0-9_]+]] = %[[C4]], %[[ARG5:[a-z0-9_]+]] = %[[C0]],
//  CHECK-SAME:         %[[ARG6:[a-z0-9_]+]] = %[[C12]]) : (index, index, index) -> (index, index, index) {
//  CHECK-NEXT:       %[[CMPI_4:.+]] = arith.cmpi slt, %[[ARG4_1]], %[[ANDI]] : index
//  CHECK-NEXT:       scf.condition(%[[CMPI_4]]) %[[ARG4_1]], %[[ARG5]], %[[ARG6]] : index, index, index
//  CHECK-NEXT:     } do {
//  CHECK-NEXT:     ^bb0(%[[ARG4_2:[a-z0-9_]+]]: index, %[[ARG5_1:[a-z0-9_]+]]: index,
//  CHECK-SAME:         %[[ARG6_1:[a-z0-9_]+]]: index):
//  CHECK-NEXT:       %[[ADDI_9:.+]] = arith.addi %[[ARG4_2]], %[[ARG4_2]] : index
//  CHECK-NEXT:       scf.for %[[ARG7:.+]] = %[[C0]] to %[[ANDI]] step %[[ADDI_9]] {
//  CHECK-NEXT:         %[[ADDI_10:.+]] = arith.addi %[[ARG4_2]], %[[ARG4_2]] : index
//  CHECK-NEXT:         %[[ADDI_11:.+]] = arith.addi %[[ARG7]], %[[ARG4_2]] : index
//  CHECK-NEXT:         %[[MINSI_3:.+]] = arith.minsi %[[ADDI_11]], %[[ANDI]] : index
//  CHECK-NEXT:         %[[ADDI_12:.+]] = arith.addi %[[ARG5_1]], %[[MINSI_3]] : index
//  CHECK-NEXT:         %[[ADDI_13:.+]] = arith.addi %[[ARG7]], %[[ADDI_10]] : index
//  CHECK-NEXT:         %[[MINSI_4:.+]] = arith.minsi %[[ADDI_13]], %[[ANDI]] : index
//  CHECK-NEXT:         %[[ADDI_14:.+]] = arith.addi %[[ARG5_1]], %[[MINSI_4]] : index
//  CHECK-NEXT:         %[[ADDI_15:.+]] = arith.addi %[[ARG5_1]], %[[ARG7]] : index
//  CHECK-NEXT:         %[[ADDI_16:.+]] = arith.addi %[[ARG6_1]], %[[ARG7]] : index
//  CHECK-NEXT:         %[[SUBI_4:.+]] = arith.subi %[[ADDI_14]], %[[ARG5_1]] : index
//  CHECK-NEXT:         %[[ADDI_17:.+]] = arith.addi %[[ARG6_1]], %[[SUBI_4]] : index
//  CHECK-NEXT:         %[[ADDI_18:.+]] = arith.addi %[[ADDI_15]], %[[C2]] : index
//  CHECK-NEXT:         %[[MINSI_5:.+]] = arith.minsi %[[ADDI_18]], %[[ADDI_12]] : index
//  CHECK-NEXT:         %[[SUBI_5:.+]] = arith.subi %[[ADDI_12]], %[[ADDI_15]] : index
//  CHECK-NEXT:         %[[CREATE_MASK_2:.+]] = vector.create_mask %[[SUBI_5]] : vector<2xi1>
//  CHECK-NEXT:         %[[TRANSFER_READ_2:.+]] = vector.transfer_read %[[ALLOC]][%[[C0]], %[[ADDI_15]]],
//  CHECK-SAME:             %[[C0_I32]] {in_bounds = [true]} : memref<1x24xi32>, vector<2xi32>
//  CHECK-NEXT:         %[[SELECT_3:.+]] = arith.select %[[CREATE_MASK_2]], %[[TRANSFER_READ_2]], %[[CST]]
//  CHECK-NEXT:         %[[FOR:.+]]:3 = scf.for %[[ARG8:[a-z0-9_]+]] = %[[ADDI_16]] to %[[ADDI_17]] step %[[C2]]
//  CHECK-SAME:             iter_args(%[[ARG9:[a-z0-9_]+]] = %[[MINSI_5]], %[[ARG10:[a-z0-9_]+]] = %[[ADDI_12]],
//  CHECK-SAME:             %[[ARG11:[a-z0-9_]+]] = %[[SELECT_3]]) -> (index, index, vector<2xi32>) {
//  CHECK-NEXT:           %[[CMPI_5:.+]] = arith.cmpi slt, %[[ARG10]], %[[ADDI_14]] : index
//  CHECK-NEXT:           %[[LOAD:.+]] = memref.load %[[ALLOC]][%[[C0]], %[[ARG10]]] : memref<1x24xi32>
//  CHECK-NEXT:           %[[SELECT_4:.+]] = arith.select %[[CMPI_5]], %[[LOAD]], %[[C2147483647_I32]] : i32
//  CHECK-NEXT:           %[[CMPI_6:.+]] = arith.cmpi slt, %[[ARG9]], %[[ADDI_12]] : index
//  CHECK-NEXT:           %[[LOAD_1:.+]] = memref.load %[[ALLOC]][%[[C0]], %[[ARG9]]] : memref<1x24xi32>
//  CHECK-NEXT:           %[[SELECT_5:.+]] = arith.select %[[CMPI_6]], %[[LOAD_1]], %[[C2147483647_I32]] : i32
//  CHECK-NEXT:           %[[CMPI_7:.+]] = arith.cmpi slt, %[[SELECT_4]], %[[SELECT_5]] : i32
//  CHECK-NEXT:           %[[SELECT_6:.+]] = arith.select %[[CMPI_7]], %[[ARG10]], %[[ARG9]] : index
//  CHECK-NEXT:           %[[SELECT_7:.+]] = arith.select %[[CMPI_7]], %[[ADDI_14]], %[[ADDI_12]] : index
//  CHECK-NEXT:           %[[SUBI_6:.+]] = arith.subi %[[SELECT_7]], %[[SELECT_6]] : index
//  CHECK-NEXT:           %[[CREATE_MASK_3:.+]] = vector.create_mask %[[SUBI_6]] : vector<2xi1>
//  CHECK-NEXT:           %[[TRANSFER_READ_3:.+]] = vector.transfer_read %[[ALLOC]][%[[C0]], %[[SELECT_6]]],
//  CHECK-SAME:               %[[C0_I32]] {in_bounds = [true]} : memref<1x24xi32>, vector<2xi32>
//  CHECK-NEXT:           %[[SELECT_8:.+]] = arith.select %[[CREATE_MASK_3]], %[[TRANSFER_READ_3]], %[[CST]]
//       CHECK:           %[[ADDI_19:.+]] = arith.addi %[[SELECT_6]], %[[C2]] : index
//  CHECK-NEXT:           %[[MINSI_8:.+]] = arith.minsi %[[ADDI_19]], %[[SELECT_7]] : index
//  CHECK-NEXT:           %[[SELECT_9:.+]] = arith.select %[[CMPI_7]], %[[ARG9]], %[[MINSI_8]] : index
//  CHECK-NEXT:           %[[SELECT_10:.+]] = arith.select %[[CMPI_7]], %[[MINSI_8]], %[[ARG10]] : index
//  CHECK-NEXT:           scf.yield %[[SELECT_9]], %[[SELECT_10]], %{{[a-z0-9_]+}} : index, index, vector<2xi32>
//  CHECK-NEXT:         }
//  CHECK-NEXT:       }
//  CHECK-NEXT:       %[[ADDI_20:.+]] = arith.addi %[[ARG4_2]], %[[ARG4_2]] : index
//  CHECK-NEXT:       scf.yield %[[ADDI_20]], %[[ARG6_1]], %[[ARG5_1]] : index, index, index
// The elements are fetched by position.
//       CHECK:     %[[ADDI_21:.+]] = arith.addi %[[WHILE]]#1, %[[SUBI]] : index
//  CHECK-NEXT:     %[[SUBI_7:.+]] = arith.subi %[[ADDI_21]], %[[WHILE]]#1 : index
//  CHECK-NEXT:     %[[FOR_1:.+]] = scf.for %[[ARG4_3:[a-z0-9_]+]] = %[[C0]] to %[[SUBI_7]] step %[[C1]]
//  CHECK-SAME:         iter_args(%[[ARG5_2:[a-z0-9_]+]] = %{{[a-z0-9_]+}}) -> (tensor<5x1xf16>) {
//  CHECK-NEXT:       %[[ADDI_22:.+]] = arith.addi %[[WHILE]]#1, %[[ARG4_3]] : index
//  CHECK-NEXT:       %[[LOAD_2:.+]] = memref.load %[[ALLOC]][%[[C0]], %[[ADDI_22]]] : memref<1x24xi32>
//  CHECK-NEXT:       %[[ANDI_2:.+]] = arith.andi %[[LOAD_2]], %[[C65535_I32]] : i32
//  CHECK-NEXT:       %[[INDEX_CAST_2:.+]] = arith.index_cast %[[ANDI_2]] : i32 to index
//  CHECK-NEXT:       %[[EXTRACTED:.+]] = tensor.extract %{{[a-z0-9_]+}}[%[[INDEX_CAST_2]], %{{[a-z0-9_]+}}] : tensor<5x3xf16>
//  CHECK-NEXT:       %[[INSERTED:.+]] = tensor.insert %[[EXTRACTED]] into %[[ARG5_2]][%[[ARG4_3]], %[[C0]]]

// -----
// One network sorts all of such a line.
func.func @compares_the_second(%x: tensor<3x4xf32>, %y: tensor<3x4xi16>) -> (tensor<3x4xf32>, tensor<3x4xi16>) {
  %r:2 = iree_linalg_ext.sort dimension(1) outs(%x, %y : tensor<3x4xf32>, tensor<3x4xi16>) {
  ^bb0(%u: f32, %v: f32, %a: i16, %b: i16):
    %true = arith.constant true
    %less = arith.cmpi ult, %a, %b : i16
    %c = arith.xori %less, %true : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<3x4xf32>, tensor<3x4xi16>
  return %r#0, %r#1 : tensor<3x4xf32>, tensor<3x4xi16>
}
// CHECK-LABEL: func @compares_the_second(
//       CHECK:   vector.transfer_read {{.+}} : tensor<3x4xi16>, vector<4xi16>
//   CHECK-NOT:   scf.while

// -----
// Three tasks sort a part each and share every merge. A key of 64 bits leaves the position a word of its own.
func.func @one_long_line(%x: tensor<19xi64>) -> tensor<19xi64> {
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<19xi64>) {
  ^bb0(%a: i64, %b: i64):
    %c = arith.cmpi slt, %a, %b : i64
    iree_linalg_ext.yield %c : i1
  } -> tensor<19xi64>
  return %r : tensor<19xi64>
}
// CHECK-LABEL: func @one_long_line(
//   CHECK-DAG:   %[[C26:.+]] = arith.constant 26 : index
//   CHECK-DAG:   %[[C1:.+]] = arith.constant 1 : index
//   CHECK-DAG:   %[[C4:.+]] = arith.constant 4 : index
//   CHECK-DAG:   %[[C_4:.+]] = arith.constant -4 : index
//   CHECK-DAG:   %[[C3:.+]] = arith.constant 3 : index
//   CHECK-DAG:   %[[C19:.+]] = arith.constant 19 : index
//   CHECK-DAG:   %[[C24:.+]] = arith.constant 24 : index
//   CHECK-DAG:   %[[C8:.+]] = arith.constant 8 : index
//   CHECK-DAG:   %[[C0:.+]] = arith.constant 0 : index
//   CHECK-NOT:   scf.if
//       CHECK:   %[[ALLOC:.+]] = memref.alloc() : memref<2x52xi64>
//  CHECK-NEXT:   scf.forall (%[[ARG1:.+]]) in (3) {
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[ARG1]], %[[C8]] : index
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[MULI]], %[[C8]] : index
//  CHECK-NEXT:     %[[MINSI:.+]] = arith.minsi %[[ADDI]], %[[C24]] : index
//  CHECK-NEXT:     %[[ADDI_1:.+]] = arith.addi %[[C0]], %[[MULI]] : index
//  CHECK-NEXT:     %[[MULI_1:.+]] = arith.muli %[[ARG1]], %[[C8]] : index
//  CHECK-NEXT:     %[[ADDI_2:.+]] = arith.addi %[[MULI_1]], %[[C8]] : index
//  CHECK-NEXT:     %[[MINSI_1:.+]] = arith.minsi %[[ADDI_2]], %[[C19]] : index
//  CHECK-NEXT:     %[[ALLOC_1:.+]] = memref.alloc() : memref<2x24xi64>
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[MINSI_1]], %[[MULI_1]] : index
//  CHECK-NEXT:     %[[ADDI_3:.+]] = arith.addi %[[SUBI]], %[[C3]] : index
//  CHECK-NEXT:     %[[ANDI:.+]] = arith.andi %[[ADDI_3]], %[[C_4]] : index
//  CHECK-NEXT:     scf.for %[[ARG2:.+]] = %[[C0]] to %[[ANDI]] step %[[C4]] {
//  CHECK-NEXT:       %[[ADDI_4:.+]] = arith.addi %[[MULI_1]], %[[ARG2]] : index
//  CHECK-NEXT:       %[[ADDI_5:.+]] = arith.addi %[[ADDI_4]], %[[C4]] : index
//  CHECK-NEXT:       %[[CMPI:.+]] = arith.cmpi sge, %[[MINSI_1]], %[[ADDI_5]] : index
// Keys are compared first, and then positions.
//       CHECK:       %[[SHUFFLE:.+]] = vector.shuffle %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}} [0, 2]
//  CHECK-NEXT:       %[[SHUFFLE_1:.+]] = vector.shuffle %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}} [0, 2]
//  CHECK-NEXT:       %[[SHUFFLE_2:.+]] = vector.shuffle %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}} [1, 3]
//  CHECK-NEXT:       %[[SHUFFLE_3:.+]] = vector.shuffle %{{[a-z0-9_]+}}, %{{[a-z0-9_]+}} [1, 3]
//  CHECK-NEXT:       %[[CMPI_2:.+]] = arith.cmpi slt, %[[SHUFFLE]], %[[SHUFFLE_2]] : vector<2xi64>
//  CHECK-NEXT:       %[[CMPI_3:.+]] = arith.cmpi eq, %[[SHUFFLE]], %[[SHUFFLE_2]] : vector<2xi64>
//  CHECK-NEXT:       %[[CMPI_4:.+]] = arith.cmpi slt, %[[SHUFFLE_1]], %[[SHUFFLE_3]] : vector<2xi64>
//  CHECK-NEXT:       %[[ANDI_1:.+]] = arith.andi %[[CMPI_3]], %[[CMPI_4]] : vector<2xi1>
//  CHECK-NEXT:       %[[ORI:.+]] = arith.ori %[[CMPI_2]], %[[ANDI_1]] : vector<2xi1>
//       CHECK:   } {tensorc.task_nanoseconds = 40 : i64}
// A task searches for where its part of a merge starts in the two runs.
//       CHECK:   %[[WHILE_1:.+]]:3 = scf.while (%[[ARG1_1:[a-z0-9_]+]] = %[[C8]], %[[ARG2_4:[a-z0-9_]+]] = %[[C0]],
//  CHECK-SAME:       %[[ARG3_2:[a-z0-9_]+]] = %[[C26]]) : (index, index, index) -> (index, index, index) {
//  CHECK-NEXT:     %[[CMPI_23:.+]] = arith.cmpi slt, %[[ARG1_1]], %[[C24]] : index
//  CHECK-NEXT:     scf.condition(%[[CMPI_23]]) %[[ARG1_1]], %[[ARG2_4]], %[[ARG3_2]] : index, index, index
//  CHECK-NEXT:   } do {
//  CHECK-NEXT:   ^bb0(%[[ARG1_2:[a-z0-9_]+]]: index, %[[ARG2_5:[a-z0-9_]+]]: index, %[[ARG3_3:[a-z0-9_]+]]: index):
//  CHECK-NEXT:     scf.forall (%[[ARG4_2:.+]]) in (3) {
//  CHECK-NEXT:       %[[ADDI_27:.+]] = arith.addi %[[C0]], %[[ARG2_5]] : index
//  CHECK-NEXT:       %[[ADDI_28:.+]] = arith.addi %[[C0]], %[[ARG3_3]] : index
//  CHECK-NEXT:       %[[MULI_2:.+]] = arith.muli %[[ARG4_2]], %[[C8]] : index
//  CHECK-NEXT:       %[[ADDI_29:.+]] = arith.addi %[[MULI_2]], %[[C8]] : index
//  CHECK-NEXT:       %[[MINSI_7:.+]] = arith.minsi %[[ADDI_29]], %[[C24]] : index
//  CHECK-NEXT:       %[[ADDI_30:.+]] = arith.addi %[[ARG1_2]], %[[ARG1_2]] : index
//  CHECK-NEXT:       %[[REMUI:.+]] = arith.remui %[[MULI_2]], %[[ADDI_30]] : index
//  CHECK-NEXT:       %[[SUBI_7:.+]] = arith.subi %[[MULI_2]], %[[REMUI]] : index
//  CHECK-NEXT:       %[[ADDI_31:.+]] = arith.addi %[[ARG1_2]], %[[ARG1_2]] : index
//  CHECK-NEXT:       %[[ADDI_32:.+]] = arith.addi %[[SUBI_7]], %[[ARG1_2]] : index
//  CHECK-NEXT:       %[[MINSI_8:.+]] = arith.minsi %[[ADDI_32]], %[[C24]] : index
//  CHECK-NEXT:       %[[ADDI_33:.+]] = arith.addi %[[ADDI_27]], %[[MINSI_8]] : index
//  CHECK-NEXT:       %[[ADDI_34:.+]] = arith.addi %[[SUBI_7]], %[[ADDI_31]] : index
//  CHECK-NEXT:       %[[MINSI_9:.+]] = arith.minsi %[[ADDI_34]], %[[C24]] : index
//  CHECK-NEXT:       %[[ADDI_35:.+]] = arith.addi %[[ADDI_27]], %[[MINSI_9]] : index
//  CHECK-NEXT:       %[[ADDI_36:.+]] = arith.addi %[[ADDI_27]], %[[SUBI_7]] : index
//  CHECK-NEXT:       %[[SUBI_8:.+]] = arith.subi %[[ADDI_35]], %[[ADDI_33]] : index
//  CHECK-NEXT:       %[[SUBI_9:.+]] = arith.subi %[[REMUI]], %[[SUBI_8]] : index
//  CHECK-NEXT:       %[[MAXSI:.+]] = arith.maxsi %[[SUBI_9]], %[[C0]] : index
//  CHECK-NEXT:       %[[SUBI_10:.+]] = arith.subi %[[ADDI_33]], %[[ADDI_36]] : index
//  CHECK-NEXT:       %[[MINSI_10:.+]] = arith.minsi %[[REMUI]], %[[SUBI_10]] : index
//  CHECK-NEXT:       %[[WHILE_2:.+]]:2 = scf.while (%[[ARG5_1:[a-z0-9_]+]] = %[[MAXSI]],
//  CHECK-SAME:           %[[ARG6_1:[a-z0-9_]+]] = %[[MINSI_10]]) : (index, index) -> (index, index) {
//  CHECK-NEXT:         %[[CMPI_24:.+]] = arith.cmpi slt, %[[ARG5_1]], %[[ARG6_1]] : index
//  CHECK-NEXT:         scf.condition(%[[CMPI_24]]) %[[ARG5_1]], %[[ARG6_1]] : index, index
//  CHECK-NEXT:       } do {
//  CHECK-NEXT:       ^bb0(%[[ARG5_2:.+]]: index, %[[ARG6_2:.+]]: index):
//  CHECK-NEXT:         %[[ADDI_37:.+]] = arith.addi %[[ARG5_2]], %[[ARG6_2]] : index
//  CHECK-NEXT:         %[[SHRSI:.+]] = arith.shrsi %[[ADDI_37]], %[[C1]] : index
//  CHECK-NEXT:         %[[SUBI_11:.+]] = arith.subi %[[REMUI]], %[[SHRSI]] : index
//  CHECK-NEXT:         %[[SUBI_12:.+]] = arith.subi %[[SUBI_11]], %[[C1]] : index
//  CHECK-NEXT:         %[[ADDI_38:.+]] = arith.addi %[[ADDI_33]], %[[SUBI_12]] : index
//  CHECK-NEXT:         %[[LOAD_4:.+]] = memref.load %[[ALLOC]][%[[C0]], %[[ADDI_38]]] : memref<2x52xi64>
//  CHECK-NEXT:         %[[LOAD_5:.+]] = memref.load %[[ALLOC]][%[[C1]], %[[ADDI_38]]] : memref<2x52xi64>
//  CHECK-NEXT:         %[[ADDI_39:.+]] = arith.addi %[[ADDI_36]], %[[SHRSI]] : index
//  CHECK-NEXT:         %[[LOAD_6:.+]] = memref.load %[[ALLOC]][%[[C0]], %[[ADDI_39]]] : memref<2x52xi64>
//  CHECK-NEXT:         %[[LOAD_7:.+]] = memref.load %[[ALLOC]][%[[C1]], %[[ADDI_39]]] : memref<2x52xi64>
//  CHECK-NEXT:         %[[CMPI_25:.+]] = arith.cmpi slt, %[[LOAD_4]], %[[LOAD_6]] : i64
//  CHECK-NEXT:         %[[CMPI_26:.+]] = arith.cmpi eq, %[[LOAD_4]], %[[LOAD_6]] : i64
//  CHECK-NEXT:         %[[CMPI_27:.+]] = arith.cmpi slt, %[[LOAD_5]], %[[LOAD_7]] : i64
//  CHECK-NEXT:         %[[ANDI_7:.+]] = arith.andi %[[CMPI_26]], %[[CMPI_27]] : i1
//  CHECK-NEXT:         %[[ORI_6:.+]] = arith.ori %[[CMPI_25]], %[[ANDI_7]] : i1
//  CHECK-NEXT:         %[[ADDI_40:.+]] = arith.addi %[[SHRSI]], %[[C1]] : index
//  CHECK-NEXT:         %[[SELECT_36:.+]] = arith.select %[[ORI_6]], %[[ARG5_2]], %[[ADDI_40]] : index
//  CHECK-NEXT:         %[[SELECT_37:.+]] = arith.select %[[ORI_6]], %[[SHRSI]], %[[ARG6_2]] : index
//  CHECK-NEXT:         scf.yield %[[SELECT_36]], %[[SELECT_37]] : index, index
//  CHECK-NEXT:       }
//  CHECK-NEXT:       %[[ADDI_41:.+]] = arith.addi %[[ADDI_36]], %[[WHILE_2]]#0 : index
//  CHECK-NEXT:       %[[SUBI_13:.+]] = arith.subi %[[REMUI]], %[[WHILE_2]]#0 : index
//  CHECK-NEXT:       %[[ADDI_42:.+]] = arith.addi %[[ADDI_33]], %[[SUBI_13]] : index
//  CHECK-NEXT:       %[[ADDI_43:.+]] = arith.addi %[[ADDI_28]], %[[MULI_2]] : index
//  CHECK-NEXT:       %[[ADDI_44:.+]] = arith.addi %[[ADDI_28]], %[[MINSI_7]] : index
//       CHECK:   } {tensorc.task_nanoseconds = 8 : i64}
//       CHECK:   %[[FORALL:.+]] = scf.forall (%[[ARG1_3:[a-z0-9_]+]]) in (3) shared_outs(%[[ARG2_6:[a-z0-9_]+]] = %{{[a-z0-9_]+}})
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 8)>()[%[[ARG1_3]]]
//  CHECK-NEXT:     %[[APPLY_1:.+]] = affine.apply affine_map<()[s0] -> (s0 * -8 + 19)>()[%[[ARG1_3]]]
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (8, s0 * -8 + 19)>()[%[[ARG1_3]]]
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG2_6]][%[[APPLY]]] [%[[MIN]]] [1]
//  CHECK-NEXT:     %[[ADDI_48:.+]] = arith.addi %[[C0]], %[[WHILE_1]]#1 : index
//  CHECK-NEXT:     %[[MULI_3:.+]] = arith.muli %[[ARG1_3]], %[[C8]] : index
//  CHECK-NEXT:     %[[ADDI_49:.+]] = arith.addi %[[MULI_3]], %[[C8]] : index
//  CHECK-NEXT:     %[[MINSI_13:.+]] = arith.minsi %[[ADDI_49]], %[[C19]] : index
//  CHECK-NEXT:     %[[ADDI_50:.+]] = arith.addi %[[ADDI_48]], %[[MULI_3]] : index
//  CHECK-NEXT:     %[[ADDI_51:.+]] = arith.addi %[[ADDI_48]], %[[MINSI_13]] : index
//  CHECK-NEXT:     %[[SUBI_16:.+]] = arith.subi %[[ADDI_51]], %[[ADDI_50]] : index
//       CHECK:   } {tensorc.task_nanoseconds = 8 : i64}

// -----
func.func @two_long_lines(%x: tensor<2x13xi8>) -> tensor<2x13xi8> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<2x13xi8>) {
  ^bb0(%a: i8, %b: i8):
    %c = arith.cmpi uge, %a, %b : i8
    iree_linalg_ext.yield %c : i1
  } -> tensor<2x13xi8>
  return %r : tensor<2x13xi8>
}
// CHECK-LABEL: func @two_long_lines(
//       CHECK:   memref.alloc() : memref<1x72xi32>
//       CHECK:   scf.forall ({{.+}}) in (2, 2)

// -----
// A line whose positions outgrow their bits takes the plain loops. The sizes choose between lines and parts.
func.func @dynamic(%x: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<?x?xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
// CHECK-LABEL: func @dynamic(
//       CHECK:   %[[MOST:.+]] = arith.constant 4294967296 : index
//       CHECK:   arith.cmpi sgt, %{{.+}}, %[[MOST]]
//       CHECK:   scf.if
//       CHECK:   tensorc.disjoint_writes
//       CHECK:   } else {
//       CHECK:   scf.if
//       CHECK:   scf.forall
//       CHECK:   {tensorc.task_nanoseconds = 5120 : i64}
//       CHECK:   } else {
//       CHECK:   scf.forall

// -----
// So short a line is never cut.
func.func @few_short_lines(%x: tensor<?x2xi8>) -> tensor<?x2xi8> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<?x2xi8>) {
  ^bb0(%a: i8, %b: i8):
    %c = arith.cmpi sle, %a, %b : i8
    iree_linalg_ext.yield %c : i1
  } -> tensor<?x2xi8>
  return %r : tensor<?x2xi8>
}
// CHECK-LABEL: func @few_short_lines(
//   CHECK-DAG:   %[[C16777215_I32:.+]] = arith.constant 16777215 : i32
//   CHECK-DAG:   %[[C1:.+]] = arith.constant 1 : index
//   CHECK-DAG:   %[[CST:.+]] = arith.constant dense<2147483647> : vector<4xi32>
//   CHECK-DAG:   %[[CST_1:.+]] = arith.constant dense<24> : vector<4xi32>
//   CHECK-DAG:   %[[C0_I8:.+]] = arith.constant 0 : i8
//   CHECK-DAG:   %[[C4:.+]] = arith.constant 4 : index
//   CHECK-DAG:   %[[C_4:.+]] = arith.constant -4 : index
//   CHECK-DAG:   %[[C3:.+]] = arith.constant 3 : index
//   CHECK-DAG:   %[[C2:.+]] = arith.constant 2 : index
//   CHECK-DAG:   %[[C0:.+]] = arith.constant 0 : index
//   CHECK-NOT:   scf.if
//       CHECK:   %[[FORALL:.+]] = scf.forall (%[[ARG1:[a-z0-9_]+]], %[[ARG2:[a-z0-9_]+]]) in (%{{[a-z0-9_]+}},
//  CHECK-SAME:       1) shared_outs(%[[ARG3:[a-z0-9_]+]] = %{{[a-z0-9_]+}}) -> (tensor<?x2xi8>) {
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG3]][%[[ARG1]], 0] [1, 2] [1, 1]
//  CHECK-NEXT:     %[[ALLOC:.+]] = memref.alloc() : memref<1x16xi32>
//  CHECK-NEXT:     %[[SUBI:.+]] = arith.subi %[[C2]], %[[C0]] : index
//  CHECK-NEXT:     %[[ADDI:.+]] = arith.addi %[[SUBI]], %[[C3]] : index
//  CHECK-NEXT:     %[[ANDI:.+]] = arith.andi %[[ADDI]], %[[C_4]] : index
//  CHECK-NEXT:     scf.for %[[ARG4:.+]] = %[[C0]] to %[[ANDI]] step %[[C4]] {
//  CHECK-NEXT:       %[[ADDI_1:.+]] = arith.addi %[[C0]], %[[ARG4]] : index
//  CHECK-NEXT:       %[[SUBI_1:.+]] = arith.subi %[[C2]], %[[ADDI_1]] : index
//  CHECK-NEXT:       %[[CREATE_MASK:.+]] = vector.create_mask %[[SUBI_1]] : vector<4xi1>
//  CHECK-NEXT:       %[[TRANSFER_READ:.+]] = vector.transfer_read %{{[a-z0-9_]+}}[%[[ARG1]], %[[ADDI_1]]], %[[C0_I8]],
//  CHECK-SAME:           %[[CREATE_MASK]] {in_bounds = [true]} : tensor<?x2xi8>, vector<4xi8>
//  CHECK-NEXT:       %[[INDEX_CAST:.+]] = arith.index_cast %[[ADDI_1]] : index to i32
//  CHECK-NEXT:       %[[BROADCAST:.+]] = vector.broadcast %[[INDEX_CAST]] : i32 to vector<4xi32>
//  CHECK-NEXT:       %[[STEP:.+]] = vector.step : vector<4xindex>
//  CHECK-NEXT:       %[[INDEX_CAST_1:.+]] = arith.index_cast %[[STEP]] : vector<4xindex> to vector<4xi32>
//  CHECK-NEXT:       %[[ADDI_2:.+]] = arith.addi %[[BROADCAST]], %[[INDEX_CAST_1]] : vector<4xi32>
//  CHECK-NEXT:       %[[EXTUI:.+]] = arith.extui %[[TRANSFER_READ]] : vector<4xi8> to vector<4xi32>
//  CHECK-NEXT:       %[[SHLI:.+]] = arith.shli %[[EXTUI]], %[[CST_1]] : vector<4xi32>
//  CHECK-NEXT:       %[[ORI:.+]] = arith.ori %[[SHLI]], %[[ADDI_2]] : vector<4xi32>
//  CHECK-NEXT:       %[[SUBI_2:.+]] = arith.subi %[[C2]], %[[ADDI_1]] : index
//  CHECK-NEXT:       %[[CREATE_MASK_1:.+]] = vector.create_mask %[[SUBI_2]] : vector<4xi1>
//  CHECK-NEXT:       %[[SELECT:.+]] = arith.select %[[CREATE_MASK_1]], %[[ORI]], %[[CST]]
//  CHECK-NEXT:       %[[SHUFFLE:.+]] = vector.shuffle %[[SELECT]], %[[SELECT]] [0, 2]
//  CHECK-NEXT:       %[[SHUFFLE_1:.+]] = vector.shuffle %[[SELECT]], %[[SELECT]] [1, 3]
//  CHECK-NEXT:       %[[MINSI:.+]] = arith.minsi %[[SHUFFLE]], %[[SHUFFLE_1]] : vector<2xi32>
//  CHECK-NEXT:       %[[MAXSI:.+]] = arith.maxsi %[[SHUFFLE]], %[[SHUFFLE_1]] : vector<2xi32>
//  CHECK-NEXT:       %[[SHUFFLE_2:.+]] = vector.shuffle %[[MINSI]], %[[MAXSI]] [0, 2]
//  CHECK-NEXT:       %[[SHUFFLE_3:.+]] = vector.shuffle %[[MINSI]], %[[MAXSI]] [3, 1]
//  CHECK-NEXT:       %[[MINSI_1:.+]] = arith.minsi %[[SHUFFLE_2]], %[[SHUFFLE_3]] : vector<2xi32>
//  CHECK-NEXT:       %[[MAXSI_1:.+]] = arith.maxsi %[[SHUFFLE_2]], %[[SHUFFLE_3]] : vector<2xi32>
//  CHECK-NEXT:       %[[SHUFFLE_4:.+]] = vector.shuffle %[[MINSI_1]], %[[MAXSI_1]] [0, 2]
//  CHECK-NEXT:       %[[SHUFFLE_5:.+]] = vector.shuffle %[[MINSI_1]], %[[MAXSI_1]] [1, 3]
//  CHECK-NEXT:       %[[MINSI_2:.+]] = arith.minsi %[[SHUFFLE_4]], %[[SHUFFLE_5]] : vector<2xi32>
//  CHECK-NEXT:       %[[MAXSI_2:.+]] = arith.maxsi %[[SHUFFLE_4]], %[[SHUFFLE_5]] : vector<2xi32>
//  CHECK-NEXT:       %[[SHUFFLE_6:.+]] = vector.shuffle %[[MINSI_2]], %[[MAXSI_2]] [0, 2]
//  CHECK-NEXT:       %[[SHUFFLE_7:.+]] = vector.shuffle %[[MINSI_2]], %[[MAXSI_2]] [1, 3]
//       CHECK:     %[[ADDI_7:.+]] = arith.addi %[[C0]], %[[SUBI]] : index
//  CHECK-NEXT:     %[[SUBI_3:.+]] = arith.subi %[[ADDI_7]], %[[C0]] : index
//  CHECK-NEXT:     %[[FOR:.+]] = scf.for %[[ARG4_1:[a-z0-9_]+]] = %[[C0]] to %[[SUBI_3]] step %[[C1]]
//  CHECK-SAME:         iter_args(%[[ARG5:[a-z0-9_]+]] = %[[EXTRACTED_SLICE]]) -> (tensor<1x2xi8>) {
//  CHECK-NEXT:       %[[ADDI_8:.+]] = arith.addi %[[C0]], %[[ARG4_1]] : index
//  CHECK-NEXT:       %[[LOAD:.+]] = memref.load %[[ALLOC]][%[[C0]], %[[ADDI_8]]] : memref<1x16xi32>
//  CHECK-NEXT:       %[[ANDI_1:.+]] = arith.andi %[[LOAD]], %[[C16777215_I32]] : i32

// -----
// Where a NaN ties with every number, the result depends on the algorithm, so the plain loops take such data.
func.func @nan_has_no_place(%x: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<3x4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %c = arith.cmpf olt, %a, %b : f32
    iree_linalg_ext.yield %c : i1
  } -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
// CHECK-LABEL: func @nan_has_no_place(
//   CHECK-DAG:   %[[ZERO:.+]] = arith.constant dense<0> : vector<4xi32>
//       CHECK:   %[[NONE:.+]] = arith.constant false
//       CHECK:   linalg.fill ins(%[[NONE]] :
//       CHECK:   arith.cmpf uno
//       CHECK:   scf.if
//       CHECK:   tensorc.disjoint_writes
//       CHECK:   } else {
//       CHECK:   scf.forall
//       CHECK:   arith.cmpi slt, %{{.+}}, %[[ZERO]]
//  CHECK-NEXT:   arith.subi %[[ZERO]],
//  CHECK-NEXT:   arith.select
//  CHECK-NEXT:   arith.index_cast

// -----
func.func @no_order(%x: tensor<4xi32>) -> tensor<4xi32> {
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi ne, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func @no_order(
//   CHECK-NOT:   vector
//       CHECK:   tensorc.disjoint_writes

// -----
func.func @constant_from_outside(%x: tensor<4xi8>) -> tensor<4xi8> {
  %true = arith.constant true
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi8>) {
  ^bb0(%a: i8, %b: i8):
    %less = arith.cmpi slt, %a, %b : i8
    %c = arith.xori %less, %true : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<4xi8>
  return %r : tensor<4xi8>
}
// CHECK-LABEL: func @constant_from_outside(
//   CHECK-DAG:   %[[CST:.+]] = arith.constant dense<24> : vector<4xi32>
//   CHECK-DAG:   %[[CST_1:.+]] = arith.constant dense<-1> : vector<4xi8>
//   CHECK-DAG:   %[[C0_I8:.+]] = arith.constant 0 : i8
//   CHECK-DAG:   %[[C4:.+]] = arith.constant 4 : index
//   CHECK-DAG:   %[[C0:.+]] = arith.constant 0 : index
// A whole vector needs no mask.
//       CHECK:     scf.for %[[ARG3:.+]] = %[[C0]] to %{{[a-z0-9_]+}} step %[[C4]] {
//  CHECK-NEXT:       %[[ADDI_1:.+]] = arith.addi %[[C0]], %[[ARG3]] : index
//  CHECK-NEXT:       %[[TRANSFER_READ:.+]] = vector.transfer_read %{{[a-z0-9_]+}}[%[[ADDI_1]]], %[[C0_I8]]
//  CHECK-SAME:           {in_bounds = [true]} : tensor<4xi8>, vector<4xi8>
//  CHECK-NEXT:       %[[XORI:.+]] = arith.xori %[[TRANSFER_READ]], %[[CST_1]] : vector<4xi8>
//  CHECK-NEXT:       %[[INDEX_CAST:.+]] = arith.index_cast %[[ADDI_1]] : index to i32
//  CHECK-NEXT:       %[[BROADCAST:.+]] = vector.broadcast %[[INDEX_CAST]] : i32 to vector<4xi32>
//  CHECK-NEXT:       %[[STEP:.+]] = vector.step : vector<4xindex>
//  CHECK-NEXT:       %[[INDEX_CAST_1:.+]] = arith.index_cast %[[STEP]] : vector<4xindex> to vector<4xi32>
//  CHECK-NEXT:       %[[ADDI_2:.+]] = arith.addi %[[BROADCAST]], %[[INDEX_CAST_1]] : vector<4xi32>
//  CHECK-NEXT:       %[[EXTUI:.+]] = arith.extui %[[XORI]] : vector<4xi8> to vector<4xi32>
//  CHECK-NEXT:       %[[SHLI:.+]] = arith.shli %[[EXTUI]], %[[CST]] : vector<4xi32>
//  CHECK-NEXT:       %[[ORI:.+]] = arith.ori %[[SHLI]], %[[ADDI_2]] : vector<4xi32>
//  CHECK-NEXT:       %[[SHUFFLE:.+]] = vector.shuffle %[[ORI]], %[[ORI]] [0, 2] : vector<4xi32>, vector<4xi32>

// -----
func.func @positions_fill_the_word(%x: tensor<0x65536xi16>) -> tensor<0x65536xi16> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<0x65536xi16>) {
  ^bb0(%a: i16, %b: i16):
    %c = arith.cmpi slt, %a, %b : i16
    iree_linalg_ext.yield %c : i1
  } -> tensor<0x65536xi16>
  return %r : tensor<0x65536xi16>
}
// CHECK-LABEL: func @positions_fill_the_word(
//   CHECK-NOT:   scf.if
//       CHECK:   memref.alloc() : memref<1x{{[^x]+}}xi32>

// -----
func.func @positions_need_a_wide_word(%x: tensor<0x65537xi16>) -> tensor<0x65537xi16> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<0x65537xi16>) {
  ^bb0(%a: i16, %b: i16):
    %c = arith.cmpi slt, %a, %b : i16
    iree_linalg_ext.yield %c : i1
  } -> tensor<0x65537xi16>
  return %r : tensor<0x65537xi16>
}
// CHECK-LABEL: func @positions_need_a_wide_word(
//       CHECK:   memref.alloc() : memref<1x{{[^x]+}}xi64>

// -----
// A key of 32 bits leaves no room, even for one position.
func.func @one_wide_key(%x: tensor<3x1xi32>) -> tensor<3x1xi32> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<3x1xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi slt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<3x1xi32>
  return %r : tensor<3x1xi32>
}
// CHECK-LABEL: func @one_wide_key(
//       CHECK:   memref.alloc() : memref<1x16xi64>

// -----
// Their number decides between lines and parts.
func.func @few_long_lines(%x: tensor<?x5xi8>) -> tensor<?x5xi8> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<?x5xi8>) {
  ^bb0(%a: i8, %b: i8):
    %c = arith.cmpi slt, %a, %b : i8
    iree_linalg_ext.yield %c : i1
  } -> tensor<?x5xi8>
  return %r : tensor<?x5xi8>
}
// CHECK-LABEL: func @few_long_lines(
//       CHECK:   %[[IS_WHOLE:.+]] = arith.cmpi sge, %{{.+}}, %c5
//       CHECK:   scf.if %[[IS_WHOLE]]
//       CHECK:   scf.forall
//       CHECK:   } else {
//       CHECK:   scf.forall

// -----
// Only what is used is fetched.
func.func @unused_result(%x: tensor<4x4xi32>, %y: tensor<4x4xi8>) -> tensor<4x4xi8> {
  %r:2 = iree_linalg_ext.sort dimension(1) outs(%x, %y : tensor<4x4xi32>, tensor<4x4xi8>) {
  ^bb0(%a: i32, %b: i32, %u: i8, %v: i8):
    %c = arith.cmpi slt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<4x4xi32>, tensor<4x4xi8>
  return %r#1 : tensor<4x4xi8>
}
// CHECK-LABEL: func @unused_result(
//   CHECK-NOT:   tensor.empty() : tensor<4x4xi32>
//       CHECK:   scf.forall {{.+}} -> (tensor<4x4xi8>) {

// -----
// A dynamic length of up to one block, or two, is sorted by one network in a buffer of a static size.
func.func @short_dynamic_lines(%x: tensor<2x?xi32>) -> tensor<2x?xi32> {
  %r = iree_linalg_ext.sort dimension(1) outs(%x : tensor<2x?xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi slt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<2x?xi32>
  return %r : tensor<2x?xi32>
}
// CHECK-LABEL: func @short_dynamic_lines(
//       CHECK:   affine.min affine_map<()[s0] -> (s0, 2)>
//       CHECK:   arith.cmpi sgt, %[[LENGTH:.+]], %c2{{(_[0-9]+)?}} :
//       CHECK:   affine.min affine_map<()[s0] -> (s0, 4)>
//       CHECK:   arith.cmpi sgt, %[[LENGTH]], %c4{{(_[0-9]+)?}} :
//       CHECK:   scf.while
//       CHECK:   memref.alloc() : memref<1x16xi64>
//   CHECK-NOT:   scf.while
//       CHECK:   memref.alloc() : memref<1x16xi64>
//   CHECK-NOT:   scf.while
