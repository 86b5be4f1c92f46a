// RUN: tensorc-opt --split-input-file --record-target=cpu=znver4 --form-dispatches --version-dispatches %s \
// RUN:   --mlir-print-local-scope | filecheck %s

// Each length that shuffles can take apart has a version, and so do half a vector, a whole one, and long rows.
func.func @sums(%a: tensor<512x?xf32>, %b: tensor<512xf32>) -> tensor<512xf32> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<512x?xf32>) outs(%b : tensor<512xf32>) dimensions = [1]
  return %r : tensor<512xf32>
}
// CHECK-LABEL: func private @sums_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi eq, %{{.+}}, %c2 :
//       CHECK:   scf.if
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi eq, %{{.+}}, %c3 :
//       CHECK:   scf.if
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi eq, %{{.+}}, %c4 :
//       CHECK:   scf.if
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi sle, %{{.+}}, %c8 :
//       CHECK:   scf.if
//  CHECK-NEXT:     affine.min affine_map<()[s0] -> (s0, 8)>
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi sle, %{{.+}}, %c16 :
//       CHECK:   scf.if
//  CHECK-NEXT:     affine.min affine_map<()[s0] -> (s0, 16)>
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi sge, %{{.+}}, %c4096 :
//       CHECK:   scf.if
//  CHECK-NEXT:     affine.max affine_map<()[s0] -> (s0, 4096)>
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
// Without a reduction, long rows are cut into tasks anyway.
func.func @transposes(%a: tensor<512x?xf32>, %b: tensor<?x512xf32>) -> tensor<?x512xf32> {
  %r = linalg.transpose ins(%a : tensor<512x?xf32>) outs(%b : tensor<?x512xf32>) permutation = [1, 0]
  return %r : tensor<?x512xf32>
}
// CHECK-LABEL: func private @transposes_dispatch_0(
// CHECK-COUNT-5:   arith.andi
//   CHECK-NOT:   arith.andi
//       CHECK:   return

// -----
// Four f64 fill half of a vector.
func.func @wide(%a: tensor<512x?xf64>, %b: tensor<512xf64>) -> tensor<512xf64> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<512x?xf64>) outs(%b : tensor<512xf64>) dimensions = [1]
  return %r : tensor<512xf64>
}
// CHECK-LABEL: func private @wide_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi eq, %{{.+}}, %c2 :
//       CHECK:   scf.if
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi eq, %{{.+}}, %c3 :
//       CHECK:   scf.if
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi sle, %{{.+}}, %c8 :
//       CHECK:   scf.if
//  CHECK-NEXT:     affine.min affine_map<()[s0] -> (s0, 8)>
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi sge, %{{.+}}, %c4096 :
//       CHECK:   scf.if
//  CHECK-NEXT:     affine.max affine_map<()[s0] -> (s0, 4096)>
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
// Where these rows are short, they take no time.
func.func @few_rows(%a: tensor<511x?xf32>, %b: tensor<511xf32>) -> tensor<511xf32> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<511x?xf32>) outs(%b : tensor<511xf32>) dimensions = [1]
  return %r : tensor<511xf32>
}
// CHECK-LABEL: func private @few_rows_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi sge, %{{.+}}, %c4096 :
//       CHECK:   scf.if
//  CHECK-NEXT:     affine.max affine_map<()[s0] -> (s0, 4096)>
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
func.func @two_rows(%a: tensor<2x?xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<2x?xf32>) outs(%b : tensor<2xf32>) dimensions = [1]
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func private @two_rows_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi sge, %{{.+}}, %c4096 :
//       CHECK:   scf.if
//  CHECK-NEXT:     affine.max affine_map<()[s0] -> (s0, 4096)>
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
func.func @one_row(%a: tensor<1x?xf32>, %b: tensor<1xf32>) -> tensor<1xf32> {
  // expected-decline {{its rows are few, or its vectors short}}
  %r = linalg.reduce { arith.addf } ins(%a : tensor<1x?xf32>) outs(%b : tensor<1xf32>) dimensions = [1]
  return %r : tensor<1xf32>
}
// CHECK-LABEL: func private @one_row_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
func.func @static_rows(%a: tensor<?x3xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  // expected-decline {{no argument is the length of its rows and not their number}}
  %r = linalg.reduce { arith.addf } ins(%a : tensor<?x3xf32>) outs(%b : tensor<?xf32>) dimensions = [1]
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func private @static_rows_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
// The sums of a row of one vector, or of four, stay in registers.
func.func @columns(%a: tensor<2x256x?xf32>, %b: tensor<2x?xf32>) -> tensor<2x?xf32> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<2x256x?xf32>) outs(%b : tensor<2x?xf32>) dimensions = [1]
  return %r : tensor<2x?xf32>
}
// CHECK-LABEL: func private @columns_dispatch_0(
//       CHECK:   affine.min affine_map<()[s0] -> (s0, 16)>
//       CHECK:   affine.min affine_map<()[s0] -> (s0, 64)>
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
func.func @short_columns(%a: tensor<511x?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  // expected-decline {{its rows are few, or its vectors short}}
  %r = linalg.reduce { arith.addf } ins(%a : tensor<511x?xf32>) outs(%b : tensor<?xf32>) dimensions = [0]
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func private @short_columns_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
// Two parts are planned for, but there may be any number.
func.func @parts_of_columns(%a: tensor<?x64x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<?x64x?xf32>) outs(%b : tensor<?x?xf32>) dimensions = [1]
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func private @parts_of_columns_dispatch_0(
//       CHECK:   affine.min affine_map<()[s0] -> (s0, 16)>
//       CHECK:   affine.min affine_map<()[s0] -> (s0, 64)>
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
// A length that the size never has gets no version.
!rows = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<512x?xf32>>
func.func @multiple_of_three(%io: !rows, %n: index {tensorc.multiple_of = 3}, %x: f32) {
  %empty = tensor.empty(%n) : tensor<512x?xf32>
  %r = linalg.fill ins(%x : f32) outs(%empty : tensor<512x?xf32>) -> tensor<512x?xf32>
  iree_tensor_ext.dispatch.tensor.store %r, %io, offsets = [0, 0], sizes = [512, %n], strides = [1, 1] : tensor<512x?xf32> -> !rows{%n}
  return
}
// CHECK-LABEL: func @multiple_of_three(
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi eq, %{{.+}}, %c3 :
//       CHECK:   scf.if
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi sle, %{{.+}}, %c8 :
//       CHECK:   scf.if
//  CHECK-NEXT:     affine.min affine_map<()[s0] -> (s0, 8)>
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi sle, %{{.+}}, %c16 :
//       CHECK:   scf.if
//  CHECK-NEXT:     affine.min affine_map<()[s0] -> (s0, 16)>
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
!rows = !iree_tensor_ext.dispatch.tensor<readwrite:tensor<512x?xf32>>
func.func @multiple_of_a_vector(%io: !rows, %n: index {tensorc.multiple_of = 16}, %x: f32) {
  %empty = tensor.empty(%n) : tensor<512x?xf32>
  %r = linalg.fill ins(%x : f32) outs(%empty : tensor<512x?xf32>) -> tensor<512x?xf32>
  iree_tensor_ext.dispatch.tensor.store %r, %io, offsets = [0, 0], sizes = [512, %n], strides = [1, 1] : tensor<512x?xf32> -> !rows{%n}
  return
}
// CHECK-LABEL: func @multiple_of_a_vector(
//   CHECK-NOT:   scf.if
//       CHECK:   arith.cmpi sle, %{{.+}}, %c16 :
//       CHECK:   scf.if
//  CHECK-NEXT:     affine.min affine_map<()[s0] -> (s0, 16)>
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
func.func @square(%n: index, %x: f32) -> tensor<512x?x?xf32> {
  %empty = tensor.empty(%n, %n) : tensor<512x?x?xf32>
  // expected-decline {{no argument is the length of its rows and not their number}}
  %r = linalg.fill ins(%x : f32) outs(%empty : tensor<512x?x?xf32>) -> tensor<512x?x?xf32>
  return %r : tensor<512x?x?xf32>
}
// CHECK-LABEL: func private @square_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
// A lookup is no faster across rows.
func.func @gathers(%table: tensor<1xf32>, %init: tensor<512x?xf32>) -> tensor<512x?xf32> {
  %c0 = arith.constant 0 : index
  %r = linalg.map outs(%init : tensor<512x?xf32>) (%unused: f32) {
    %element = tensor.extract %table[%c0] : tensor<1xf32>
    linalg.yield %element : f32
  }
  return %r : tensor<512x?xf32>
}
// CHECK-LABEL: func private @gathers_dispatch_0(
//   CHECK-NOT:   scf.if
//       CHECK:   return

// -----
// One reduction among the ops is enough for a version for long rows.
func.func @sums_with_an_epilogue(%a: tensor<8x?xf32>, %b: tensor<8xf32>) -> tensor<8xf32> {
  %sums = linalg.reduce { arith.addf } ins(%a : tensor<8x?xf32>) outs(%b : tensor<8xf32>) dimensions = [1]
  %r = linalg.negf ins(%sums : tensor<8xf32>) outs(%b : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}
// CHECK-LABEL: func private @sums_with_an_epilogue_dispatch_0(
//       CHECK:   %[[IS_LONG:.+]] = arith.cmpi sge, %{{.+}}, %c4096 :
//  CHECK-NEXT:   scf.if %[[IS_LONG]]
//       CHECK:     linalg.reduce
//       CHECK:     linalg.elementwise <negf>
//       CHECK:   } else {
