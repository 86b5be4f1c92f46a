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
//       CHECK:   scf.forall ({{.+}}) in (1, 2)
//       CHECK:   memref.alloc() : memref<64xi32>
//   CHECK-NOT:   vector.create_mask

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
//       CHECK:   vector<2x4xi32>
//       CHECK:   vector<2x1xi32>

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
//   CHECK-NOT:   vector<2xi16>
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
//       CHECK:   arith.muli {{.+}} : vector<2xi32>
