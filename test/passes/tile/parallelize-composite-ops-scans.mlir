// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --parallelize-composite-ops=tiny-tiles=true %s | filecheck %s

// Two rows share a task. A block of them is transposed, so that each step is one op on a vector.
func.func @rows(%x: tensor<3x7xi32>, %start: tensor<3xi32>) -> (tensor<3x7xi32>, tensor<3xi32>) {
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : tensor<3x7xi32>) outs(%x, %start : tensor<3x7xi32>, tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<3x7xi32>, tensor<3xi32>
  return %r#0, %r#1 : tensor<3x7xi32>, tensor<3xi32>
}
// CHECK-LABEL: func @rows(
//       CHECK:   scf.forall ({{.+}}) in (2, 1)
//       CHECK:   vector.transfer_read {{.+}} : tensor<3x7x1xi32>, vector<2x4xi32>
//       CHECK:   vector.transpose
// CHECK-COUNT-4:   arith.subi {{.+}} : vector<2xi32>
//       CHECK:   vector.create_mask
//       CHECK:   vector<2x3xi32>
//       CHECK:   {tensorc.task_nanoseconds = 3 : i64}

// -----
// A task goes down a strip of columns, whose running values wait in scratch.
func.func @columns(%x: tensor<2x3x70xi32>, %start: tensor<2x70xi32>) -> (tensor<2x3x70xi32>, tensor<2x70xi32>) {
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(false) ins(%x : tensor<2x3x70xi32>) outs(%x, %start : tensor<2x3x70xi32>, tensor<2x70xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<2x3x70xi32>, tensor<2x70xi32>
  return %r#0, %r#1 : tensor<2x3x70xi32>, tensor<2x70xi32>
}
// CHECK-LABEL: func @columns(
//       CHECK:   scf.forall ({{.+}}) in (2, 1)
//       CHECK:   memref.alloc() : memref<72xi32>
//       CHECK:   vector.transfer_read {{.+}} : tensor<2x3x70xi32>, vector<4xi32>

// -----
func.func @strips(%x: tensor<2x68xi32>, %start: tensor<68xi32>) -> tensor<2x68xi32> {
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<2x68xi32>) outs(%x, %start : tensor<2x68xi32>, tensor<68xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.muli %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<2x68xi32>, tensor<68xi32>
  return %r#0 : tensor<2x68xi32>
}
// CHECK-LABEL: func @strips(
//   CHECK-DAG:   %[[C4:.+]] = arith.constant 4 : index
//   CHECK-DAG:   %[[C2:.+]] = arith.constant 2 : index
//   CHECK-DAG:   %[[C0_I32:.+]] = arith.constant 0 : i32
//   CHECK-DAG:   %[[C0:.+]] = arith.constant 0 : index
//   CHECK-DAG:   %[[C64:.+]] = arith.constant 64 : index
//   CHECK-DAG:   %[[C1:.+]] = arith.constant 1 : index
//       CHECK:   %[[FORALL:.+]] = scf.forall (%[[ARG2:[a-z0-9_]+]], %[[ARG3:[a-z0-9_]+]]) in (1,
//  CHECK-SAME:       2) shared_outs(%[[ARG4:[a-z0-9_]+]] = %{{[a-z0-9_]+}}) -> (tensor<1x2x68xi32>) {
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 64)>()[%[[ARG3]]]
//  CHECK-NEXT:     %[[APPLY_1:.+]] = affine.apply affine_map<()[s0] -> (s0 * -64 + 68)>()[%[[ARG3]]]
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (64, s0 * -64 + 68)>()[%[[ARG3]]]
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG4]][%[[ARG2]], 0, %[[APPLY]]] [1, 2,
//  CHECK-SAME:         %[[MIN]]] [1, 1, 1] : tensor<1x2x68xi32> to tensor<1x2x?xi32>
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[ARG2]], %[[C1]] : index
//  CHECK-NEXT:     %[[MULI_1:.+]] = arith.muli %[[ARG3]], %[[C64]] : index
//  CHECK-NEXT:     %[[ALLOC:.+]] = memref.alloc() : memref<64xi32>
//  CHECK-NEXT:     %[[FOR:.+]] = scf.for %[[ARG5:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C2]]
//  CHECK-SAME:         iter_args(%[[ARG6:[a-z0-9_]+]] = %[[EXTRACTED_SLICE]]) -> (tensor<1x2x?xi32>) {
//  CHECK-NEXT:       %[[FOR_1:.+]] = scf.for %[[ARG7:[a-z0-9_]+]] = %[[C0]] to %[[MIN]] step %[[C4]]
//  CHECK-SAME:           iter_args(%[[ARG8:[a-z0-9_]+]] = %[[ARG6]]) -> (tensor<1x2x?xi32>) {
//  CHECK-NEXT:         %[[TRANSFER_READ:.+]] = vector.transfer_read %[[ALLOC]][%[[ARG7]]], %[[C0_I32]]
//  CHECK-SAME:             {in_bounds = [true]} : memref<64xi32>, vector<4xi32>
//  CHECK-NEXT:         %[[CMPI:.+]] = arith.cmpi eq, %[[ARG5]], %[[C0]] : index
//  CHECK-NEXT:         %[[ADDI:.+]] = arith.addi %[[MULI]], %[[C0]] : index
//  CHECK-NEXT:         %[[ADDI_1:.+]] = arith.addi %[[C0]], %[[ARG5]] : index
//  CHECK-NEXT:         %[[ADDI_2:.+]] = arith.addi %[[MULI_1]], %[[ARG7]] : index
//  CHECK-NEXT:         %[[ADDI_3:.+]] = arith.addi %[[ADDI_1]], %[[C0]] : index
//  CHECK-NEXT:         %[[ADDI_4:.+]] = arith.addi %[[ADDI_1]], %[[C1]] : index
//  CHECK-NEXT:         %[[TRANSFER_READ_1:.+]] = vector.transfer_read %{{[a-z0-9_]+}}[%[[ADDI]], %[[ADDI_3]],
//  CHECK-SAME:             %[[ADDI_2]]], %[[C0_I32]] {in_bounds = [true]} : tensor<1x2x68xi32>, vector<4xi32>
//  CHECK-NEXT:         %[[TRANSFER_READ_2:.+]] = vector.transfer_read %{{[a-z0-9_]+}}[%[[ADDI]], %[[ADDI_4]],
//  CHECK-SAME:             %[[ADDI_2]]], %[[C0_I32]] {in_bounds = [true]} : tensor<1x2x68xi32>, vector<4xi32>
//  CHECK-NEXT:         %[[MULI_2:.+]] = arith.muli %[[TRANSFER_READ]], %[[TRANSFER_READ_1]] : vector<4xi32>
//  CHECK-NEXT:         %[[SELECT:.+]] = arith.select %[[CMPI]], %[[TRANSFER_READ_1]], %[[MULI_2]] : vector<4xi32>
//  CHECK-NEXT:         %[[MULI_3:.+]] = arith.muli %[[SELECT]], %[[TRANSFER_READ_2]] : vector<4xi32>
//  CHECK-NEXT:         %[[ADDI_5:.+]] = arith.addi %[[ARG5]], %[[C0]] : index
//  CHECK-NEXT:         %[[ADDI_6:.+]] = arith.addi %[[ARG5]], %[[C1]] : index
//  CHECK-NEXT:         %[[TRANSFER_WRITE:.+]] = vector.transfer_write %[[SELECT]], %[[ARG8]][%[[C0]], %[[ADDI_5]],
//  CHECK-SAME:             %[[ARG7]]] {in_bounds = [true]} : vector<4xi32>, tensor<1x2x?xi32>
//  CHECK-NEXT:         %[[TRANSFER_WRITE_1:.+]] = vector.transfer_write %[[MULI_3]], %[[TRANSFER_WRITE]][%[[C0]],
//  CHECK-SAME:             %[[ADDI_6]], %[[ARG7]]] {in_bounds = [true]} : vector<4xi32>, tensor<1x2x?xi32>
//  CHECK-NEXT:         vector.transfer_write %[[MULI_3]], %[[ALLOC]][%[[ARG7]]] {in_bounds = [true]}
//  CHECK-NEXT:         scf.yield %[[TRANSFER_WRITE_1]] : tensor<1x2x?xi32>
//  CHECK-NEXT:       }
//  CHECK-NEXT:       scf.yield %[[FOR_1]] : tensor<1x2x?xi32>
//  CHECK-NEXT:     }
//  CHECK-NEXT:     memref.dealloc %[[ALLOC]] : memref<64xi32>

// -----
// The sum runs in f32.
func.func @one_line(%x: tensor<5xf16>, %start: tensor<f16>) -> tensor<5xf16> {
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(false) ins(%x : tensor<5xf16>) outs(%x, %start : tensor<5xf16>, tensor<f16>) {
  ^bb0(%a: f16, %b: f16):
    %c = arith.addf %a, %b : f16
    iree_linalg_ext.yield %c : f16
  } -> tensor<5xf16>, tensor<f16>
  return %r#0 : tensor<5xf16>
}
// CHECK-LABEL: func @one_line(
//   CHECK-NOT:   vector.transpose
//       CHECK:   arith.addf {{.+}} : vector<1xf32>

// -----
func.func @dynamic_rows(%x: tensor<?x?x?xi32>, %start: tensor<?x?xi32>) -> (tensor<?x?x?xi32>, tensor<?x?xi32>) {
  %r:2 = iree_linalg_ext.scan dimension(2) inclusive(false) ins(%x : tensor<?x?x?xi32>) outs(%x, %start : tensor<?x?x?xi32>, tensor<?x?xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<?x?x?xi32>, tensor<?x?xi32>
  return %r#0, %r#1 : tensor<?x?x?xi32>, tensor<?x?xi32>
}
// CHECK-LABEL: func @dynamic_rows(
//       CHECK:   tensor.collapse_shape {{.+}} {{\[}}[0, 1], [2]]
//       CHECK:   %[[ARE_MANY:.+]] = arith.cmpi sgt, %[[ROWS:.+]], %c1{{(_[0-9]+)?}} :
//       CHECK:   scf.if %[[ARE_MANY]]
//       CHECK:   %[[END:.+]] = arith.addi %c0{{.*}}, %c2
//  CHECK-NEXT:   %[[IS_WHOLE:.+]] = arith.cmpi sge, %{{.+}}, %[[END]]
//  CHECK-NEXT:   scf.if %[[IS_WHOLE]]
//       CHECK:   vector<2x4xi32>
//       CHECK:   vector<2x1xi32>
// Rows that would fill half of the lanes at most take turns.
//       CHECK:   scf.for %{{.+}} = %c0{{(_[0-9]+)?}} to %[[ROWS]] step %c1{{(_[0-9]+)?}} iter_args
//       CHECK:     -> (vector<1xi32>, tensor<
//   CHECK-NOT:     vector.create_mask
//       CHECK:   scf.forall.in_parallel
//       CHECK:   {tensorc.task_nanoseconds = 410 : i64}
//       CHECK:   arith.cmpi sgt, %{{.+}}, %c0

// -----
func.func @dynamic_columns(%x: tensor<?x?xi64>, %start: tensor<?xi64>) -> tensor<?x?xi64> {
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<?x?xi64>) outs(%x, %start : tensor<?x?xi64>, tensor<?xi64>) {
  ^bb0(%a: i64, %b: i64):
    %c = arith.subi %a, %b : i64
    iree_linalg_ext.yield %c : i64
  } -> tensor<?x?xi64>, tensor<?xi64>
  return %r#0 : tensor<?x?xi64>
}
// CHECK-LABEL: func @dynamic_columns(
//       CHECK:   memref.alloc() : memref<128xi64>
//       CHECK:   {tensorc.task_nanoseconds = 52429 : i64}

// -----
// The tiles are converted as they are read and written.
func.func @conversions(%x: tensor<3x5xi8>, %start: tensor<3xi32>) -> tensor<3x5xi16> {
  %wide_init = tensor.empty() : tensor<3x5xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x5xi8>) outs(%wide_init : tensor<3x5xi32>) {
  ^bb0(%in: i8, %out: i32):
    %cast = arith.extsi %in : i8 to i32
    linalg.yield %cast : i32
  } -> tensor<3x5xi32>
  %empty = tensor.empty() : tensor<3x5xi32>
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%wide : tensor<3x5xi32>) outs(%empty, %start : tensor<3x5xi32>, tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<3x5xi32>, tensor<3xi32>
  %short_init = tensor.empty() : tensor<3x5xi16>
  %short = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%r#0 : tensor<3x5xi32>) outs(%short_init : tensor<3x5xi16>) {
  ^bb0(%in: i32, %out: i16):
    %cast = arith.trunci %in : i32 to i16
    linalg.yield %cast : i16
  } -> tensor<3x5xi16>
  return %short : tensor<3x5xi16>
}
// CHECK-LABEL: func @conversions(
//   CHECK-NOT:   linalg.generic
//       CHECK:   arith.extsi {{.+}} : vector<2xi8> to vector<2xi32>
//       CHECK:   arith.trunci {{.+}} : vector<2xi32> to vector<2xi16>
//   CHECK-NOT:   linalg.generic

// -----
// Other ops need these tensors.
func.func @keeps_shared_conversions(%x: tensor<3x5xi8>, %start: tensor<3xi32>) -> (tensor<3x5xi16>, tensor<3x5xi32>, tensor<3x5xi32>) {
  %wide_init = tensor.empty() : tensor<3x5xi32>
  %wide = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<3x5xi8>) outs(%wide_init : tensor<3x5xi32>) {
  ^bb0(%in: i8, %out: i32):
    %cast = arith.extsi %in : i8 to i32
    linalg.yield %cast : i32
  } -> tensor<3x5xi32>
  %empty = tensor.empty() : tensor<3x5xi32>
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%wide : tensor<3x5xi32>) outs(%empty, %start : tensor<3x5xi32>, tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<3x5xi32>, tensor<3xi32>
  %short_init = tensor.empty() : tensor<3x5xi16>
  %short = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%r#0 : tensor<3x5xi32>) outs(%short_init : tensor<3x5xi16>) {
  ^bb0(%in: i32, %out: i16):
    %cast = arith.trunci %in : i32 to i16
    linalg.yield %cast : i16
  } -> tensor<3x5xi16>
  return %short, %wide, %r#0 : tensor<3x5xi16>, tensor<3x5xi32>, tensor<3x5xi32>
}
// CHECK-LABEL: func @keeps_shared_conversions(
//       CHECK:   linalg.generic
//       CHECK:   scf.forall
//   CHECK-NOT:   vector<{{.+xi8|2xi16}}>
//       CHECK:   linalg.generic

// -----
// With no step the accumulator stays as it is, and with one it is the element.
func.func @last_of_few_steps(%none: tensor<0xi32>, %one: tensor<1xi32>, %start: tensor<i32>) -> (tensor<i32>, tensor<i32>, tensor<i32>) {
  %empty:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%none : tensor<0xi32>) outs(%none, %start : tensor<0xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    iree_linalg_ext.yield %b : i32
  } -> tensor<0xi32>, tensor<i32>
  %static:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%one : tensor<1xi32>) outs(%one, %start : tensor<1xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    iree_linalg_ext.yield %b : i32
  } -> tensor<1xi32>, tensor<i32>
  %cast = tensor.cast %one : tensor<1xi32> to tensor<?xi32>
  %some = util.optimization_barrier %cast : tensor<?xi32>
  %dynamic:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%some : tensor<?xi32>) outs(%some, %start : tensor<?xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    iree_linalg_ext.yield %b : i32
  } -> tensor<?xi32>, tensor<i32>
  return %empty#1, %static#1, %dynamic#1 : tensor<i32>, tensor<i32>, tensor<i32>
}
// CHECK-LABEL: func @last_of_few_steps(
//  CHECK-SAME:     %[[START:[a-z0-9]+]]: tensor<i32>
//       CHECK:   return %[[START]],

// -----
func.func @constant_in_the_body(%x: tensor<2x3xi32>, %start: tensor<2xi32>) -> tensor<2x3xi32> {
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : tensor<2x3xi32>) outs(%x, %start : tensor<2x3xi32>, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %three = arith.constant 3 : i32
    %scaled = arith.muli %a, %three : i32
    %c = arith.addi %scaled, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<2x3xi32>, tensor<2xi32>
  return %r#0 : tensor<2x3xi32>
}
// CHECK-LABEL: func @constant_in_the_body(
//   CHECK-DAG:   %[[CST:.+]] = arith.constant dense<0> : vector<3x2xi32>
//   CHECK-DAG:   %[[C0_I32:.+]] = arith.constant 0 : i32
//   CHECK-DAG:   %[[C3:.+]] = arith.constant 3 : index
//   CHECK-DAG:   %[[CST_1:.+]] = arith.constant dense<0> : vector<2xi32>
//   CHECK-DAG:   %[[C0:.+]] = arith.constant 0 : index
//   CHECK-DAG:   %[[C1:.+]] = arith.constant 1 : index
//   CHECK-DAG:   %[[C2:.+]] = arith.constant 2 : index
//       CHECK:   %[[FORALL:.+]] = scf.forall (%[[ARG2:[a-z0-9_]+]], %[[ARG3:[a-z0-9_]+]]) in (1,
//  CHECK-SAME:       1) shared_outs(%[[ARG4:[a-z0-9_]+]] = %{{[a-z0-9_]+}}) -> (tensor<2x3x1xi32>) {
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[ARG2]]]
//  CHECK-NEXT:     %[[EXTRACTED_SLICE:.+]] = tensor.extract_slice %[[ARG4]][%[[APPLY]], 0, %[[ARG3]]] [2, 3, 1] [1,
//  CHECK-SAME:         1, 1] : tensor<2x3x1xi32> to tensor<2x3x1xi32>
//  CHECK-NEXT:     %[[MULI:.+]] = arith.muli %[[ARG2]], %[[C2]] : index
//  CHECK-NEXT:     %[[MULI_1:.+]] = arith.muli %[[ARG3]], %[[C1]] : index
//  CHECK-NEXT:     %[[FOR:.+]]:2 = scf.for %[[ARG5:[a-z0-9_]+]] = %[[C0]] to %[[C3]] step %[[C3]]
//  CHECK-SAME:         iter_args(%[[ARG6:[a-z0-9_]+]] = %[[CST_1]], %[[ARG7:[a-z0-9_]+]] = %[[EXTRACTED_SLICE]])
//  CHECK-NEXT:       %[[CMPI:.+]] = arith.cmpi eq, %[[ARG5]], %[[C0]] : index
//  CHECK-NEXT:       %[[ADDI:.+]] = arith.addi %[[MULI]], %[[C0]] : index
//  CHECK-NEXT:       %[[ADDI_1:.+]] = arith.addi %[[C0]], %[[ARG5]] : index
//  CHECK-NEXT:       %[[ADDI_2:.+]] = arith.addi %[[MULI_1]], %[[C0]] : index
//  CHECK-NEXT:       %[[ADDI_3:.+]] = arith.addi %[[ADDI_1]], %[[C0]] : index
//  CHECK-NEXT:       %[[TRANSFER_READ:.+]] = vector.transfer_read %{{[a-z0-9_]+}}[%[[ADDI]], %[[ADDI_3]],
//  CHECK-SAME:           %[[ADDI_2]]], %[[C0_I32]] {in_bounds = [true, true], permutation_map = affine_map<(d0, d1, d2)
//  CHECK-NEXT:       %[[TRANSPOSE:.+]] = vector.transpose %[[TRANSFER_READ]], [1, 0]
//  CHECK-NEXT:       %[[EXTRACT:.+]] = vector.extract %[[TRANSPOSE]][0] : vector<2xi32> from vector<3x2xi32>
//  CHECK-NEXT:       %[[EXTRACT_1:.+]] = vector.extract %[[TRANSPOSE]][1] : vector<2xi32> from vector<3x2xi32>
//  CHECK-NEXT:       %[[EXTRACT_2:.+]] = vector.extract %[[TRANSPOSE]][2] : vector<2xi32> from vector<3x2xi32>
//  CHECK-NEXT:       %[[C3_I32:.+]] = arith.constant 3 : i32
//  CHECK-NEXT:       %[[BROADCAST:.+]] = vector.broadcast %[[C3_I32]] : i32 to vector<2xi32>
//  CHECK-NEXT:       %[[MULI_2:.+]] = arith.muli %[[ARG6]], %[[BROADCAST]] : vector<2xi32>
//  CHECK-NEXT:       %[[ADDI_4:.+]] = arith.addi %[[MULI_2]], %[[EXTRACT]] : vector<2xi32>
//  CHECK-NEXT:       %[[SELECT:.+]] = arith.select %[[CMPI]], %[[EXTRACT]], %[[ADDI_4]] : vector<2xi32>
//       CHECK:       %[[ADDI_7:.+]] = arith.addi %[[ARG5]], %[[C0]] : index
//  CHECK-NEXT:       %[[INSERT:.+]] = vector.insert %[[SELECT]], %[[CST]] [0] : vector<2xi32> into vector<3x2xi32>

// -----
#all = affine_map<(i, j) -> (i, j)>
!t = tensor<2x2xi32>
// One moves its elements, and the other reads its init.
func.func @keeps_transpose_and_update(%x: !t, %start: tensor<2xi32>) -> !t {
  %before = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x : !t) outs(%x : !t) {
  ^bb0(%in: i32, %out: i32):
    %y = arith.muli %in, %in : i32
    linalg.yield %y : i32
  } -> !t
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%before : !t) outs(%x, %start : !t, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !t, tensor<2xi32>
  %after = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%r#0 : !t) outs(%x : !t) {
  ^bb0(%in: i32, %out: i32):
    %y = arith.subi %in, %out : i32
    linalg.yield %y : i32
  } -> !t
  return %after : !t
}
// CHECK-LABEL: func @keeps_transpose_and_update(
//       CHECK:   linalg.generic
//       CHECK:   scf.forall
//       CHECK:   linalg.generic

// -----
#all = affine_map<(i, j) -> (i, j)>
!t = tensor<2x2xi32>
// One reads its position, and the other two tensors.
func.func @keeps_position_and_pair(%x: !t, %start: tensor<2xi32>) -> !t {
  %before = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x : !t) outs(%x : !t) {
  ^bb0(%in: i32, %out: i32):
    %i = linalg.index 0 : index
    %y = arith.index_cast %i : index to i32
    linalg.yield %y : i32
  } -> !t
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%before : !t) outs(%x, %start : !t, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !t, tensor<2xi32>
  %after = linalg.generic {indexing_maps = [#all, #all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%r#0, %x : !t, !t) outs(%x : !t) {
  ^bb0(%in: i32, %other: i32, %out: i32):
    %y = arith.subi %in, %in : i32
    linalg.yield %y : i32
  } -> !t
  return %after : !t
}
// CHECK-LABEL: func @keeps_position_and_pair(
//       CHECK:   linalg.generic
//       CHECK:   scf.forall
//       CHECK:   linalg.generic

// -----
#all = affine_map<(i, j) -> (i, j)>
!t = tensor<2x2xi32>
// The scan only gives it its init.
func.func @keeps_overwriter(%x: !t, %start: tensor<2xi32>) -> !t {
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : !t) outs(%x, %start : !t, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !t, tensor<2xi32>
  %after = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x : !t) outs(%r#0 : !t) {
  ^bb0(%in: i32, %out: i32):
    %y = arith.muli %in, %in : i32
    linalg.yield %y : i32
  } -> !t
  return %after : !t
}
// CHECK-LABEL: func @keeps_overwriter(
//       CHECK:   scf.forall
//       CHECK:   linalg.generic

// -----
#all = affine_map<(i, j) -> (i, j)>
!t = tensor<2x2xi32>
// The last results are read from the unconverted ones.
func.func @keeps_consumer_with_the_last(%x: !t, %start: tensor<2xi32>) -> (!t, tensor<2xi32>) {
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : !t) outs(%x, %start : !t, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !t, tensor<2xi32>
  %after = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%r#0 : !t) outs(%x : !t) {
  ^bb0(%in: i32, %out: i32):
    %y = arith.muli %in, %in : i32
    linalg.yield %y : i32
  } -> !t
  return %after, %r#1 : !t, tensor<2xi32>
}
// CHECK-LABEL: func @keeps_consumer_with_the_last(
//       CHECK:   scf.forall
//       CHECK:   linalg.generic

// -----
#all = affine_map<(i, j) -> (i, j)>
!t = tensor<2x2xi32>
func.func @keeps_producer_outside(%x: !t, %start: tensor<2xi32>, %flag: i1) -> !t {
  %before = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x : !t) outs(%x : !t) {
  ^bb0(%in: i32, %out: i32):
    %y = arith.muli %in, %in : i32
    linalg.yield %y : i32
  } -> !t
  %chosen = scf.if %flag -> !t {
    %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%before : !t) outs(%x, %start : !t, tensor<2xi32>) {
    ^bb0(%a: i32, %b: i32):
      %c = arith.addi %a, %b : i32
      iree_linalg_ext.yield %c : i32
    } -> !t, tensor<2xi32>
    scf.yield %r#0 : !t
  } else {
    scf.yield %x : !t
  }
  return %chosen : !t
}
// CHECK-LABEL: func @keeps_producer_outside(
//       CHECK:   linalg.generic
//       CHECK:   scf.if
//       CHECK:   scf.forall

// -----
#all = affine_map<(i, j) -> (i, j)>
!t = tensor<2x2xi32>
func.func @keeps_consumer_inside(%x: !t, %start: tensor<2xi32>, %flag: i1) -> !t {
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : !t) outs(%x, %start : !t, tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> !t, tensor<2xi32>
  %chosen = scf.if %flag -> !t {
    %after = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
        ins(%r#0 : !t) outs(%x : !t) {
    ^bb0(%in: i32, %out: i32):
      %y = arith.muli %in, %in : i32
      linalg.yield %y : i32
    } -> !t
    scf.yield %after : !t
  } else {
    scf.yield %x : !t
  }
  return %chosen : !t
}
// CHECK-LABEL: func @keeps_consumer_inside(
//       CHECK:   scf.forall
//       CHECK:   scf.if %arg2
//       CHECK:   linalg.generic

// -----
func.func @widest_strip(%x: tensor<0x2x9000xi8>, %start: tensor<0x9000xi8>) -> tensor<0x2x9000xi8> {
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : tensor<0x2x9000xi8>) outs(%x, %start : tensor<0x2x9000xi8>, tensor<0x9000xi8>) {
  ^bb0(%a: i8, %b: i8):
    %c = arith.addi %a, %b : i8
    iree_linalg_ext.yield %c : i8
  } -> tensor<0x2x9000xi8>, tensor<0x9000xi8>
  return %r#0 : tensor<0x2x9000xi8>
}
// CHECK-LABEL: func @widest_strip(
//       CHECK:   scf.forall ({{.+}}) in (0, 3)
//       CHECK:   memref.alloc() : memref<4096xi8>

// -----
func.func @narrowest_strip(%x: tensor<0x2x300xi8>, %start: tensor<0x300xi8>) -> tensor<0x2x300xi8> {
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : tensor<0x2x300xi8>) outs(%x, %start : tensor<0x2x300xi8>, tensor<0x300xi8>) {
  ^bb0(%a: i8, %b: i8):
    %c = arith.addi %a, %b : i8
    iree_linalg_ext.yield %c : i8
  } -> tensor<0x2x300xi8>, tensor<0x300xi8>
  return %r#0 : tensor<0x2x300xi8>
}
// CHECK-LABEL: func @narrowest_strip(
//       CHECK:   memref.alloc() : memref<256xi8>

// -----
// The first is the wider.
func.func @two_strips(%x: tensor<1x0x137xi32>, %start: tensor<1x137xi32>) -> tensor<1x0x137xi32> {
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : tensor<1x0x137xi32>) outs(%x, %start : tensor<1x0x137xi32>, tensor<1x137xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<1x0x137xi32>, tensor<1x137xi32>
  return %r#0 : tensor<1x0x137xi32>
}
// CHECK-LABEL: func @two_strips(
//       CHECK:   scf.forall ({{.+}}) in (1, 2)
//       CHECK:   memref.alloc() : memref<72xi32>

// -----
// More blocks than streams need no cut.
func.func @tasks_enough(%x: tensor<3x0x137xi32>, %start: tensor<3x137xi32>) -> tensor<3x0x137xi32> {
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : tensor<3x0x137xi32>) outs(%x, %start : tensor<3x0x137xi32>, tensor<3x137xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<3x0x137xi32>, tensor<3x137xi32>
  return %r#0 : tensor<3x0x137xi32>
}
// CHECK-LABEL: func @tasks_enough(
//       CHECK:   scf.forall ({{.+}}) in (3, 1)
//       CHECK:   memref.alloc() : memref<140xi32>

// -----
// The lanes are neighbours in memory, so however few they are, they never take turns.
func.func @few_columns_of_a_dynamic_batch(%x: tensor<?x2x2xi32>, %start: tensor<?x2xi32>) -> tensor<?x2x2xi32> {
  %r:2 = iree_linalg_ext.scan dimension(1) inclusive(true) ins(%x : tensor<?x2x2xi32>) outs(%x, %start : tensor<?x2x2xi32>, tensor<?x2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<?x2x2xi32>, tensor<?x2xi32>
  return %r#0 : tensor<?x2x2xi32>
}
// CHECK-LABEL: func @few_columns_of_a_dynamic_batch(
//       CHECK:   scf.forall
//   CHECK-NOT:     arith.cmpi sgt
//       CHECK:     arith.subi {{.+}} : vector<2xi32>
//   CHECK-NOT:     vector<1xi32>
//       CHECK:   return
