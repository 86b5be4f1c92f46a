// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --decompose-composite-ops=keep-parallel=true %s | filecheck %s

func.func @keeps_sort(%x: tensor<?xi32>, %y: tensor<?xi8>) -> (tensor<?xi32>, tensor<?xi8>) {
  %r:2 = iree_linalg_ext.sort dimension(0) outs(%x, %y : tensor<?xi32>, tensor<?xi8>) {
  ^bb0(%a: i32, %b: i32, %u: i8, %v: i8):
    %c = arith.cmpi slt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<?xi32>, tensor<?xi8>
  return %r#0, %r#1 : tensor<?xi32>, tensor<?xi8>
}
// CHECK-LABEL: func @keeps_sort(
//       CHECK:   cf.assert {{.+}} different sizes
//       CHECK:   iree_linalg_ext.sort

// -----
func.func @defines_inits(%x: tensor<4xi32>) -> tensor<2xi32> {
  %empty = tensor.empty() : tensor<2xi32>
  %r = iree_linalg_ext.topk_v2 dimension(0) is_sorted ins(%x : tensor<4xi32>) outs(%empty : tensor<2xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// CHECK-LABEL: func @defines_inits(
//       CHECK:   %[[ZEROS:.+]] = linalg.fill
//       CHECK:   iree_linalg_ext.topk_v2 {{.+}} outs(%[[ZEROS]] :

// -----
func.func @counts_coordinates(%whole: tensor<4x4x5xi32>, %updates: tensor<2x3xi32>, %at: tensor<2x?xi32>) -> tensor<4x4x5xi32> {
  %r = iree_linalg_ext.scatter dimension_map = [0, 1] unique_indices(false)
      ins(%updates, %at : tensor<2x3xi32>, tensor<2x?xi32>) outs(%whole : tensor<4x4x5xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<4x4x5xi32>
  return %r : tensor<4x4x5xi32>
}
// CHECK-LABEL: func @counts_coordinates(
//       CHECK:   cf.assert {{.+}} needs 2 coordinates
//       CHECK:   iree_linalg_ext.scatter

// -----
func.func @slices_may_not_fit(%whole: tensor<4x?xi32>, %updates: tensor<2x?xi32>, %at: tensor<2xi32>) -> tensor<4x?xi32> {
  // expected-decline {{a slice may be out of range}}
  %r = iree_linalg_ext.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %at : tensor<2x?xi32>, tensor<2xi32>) outs(%whole : tensor<4x?xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    iree_linalg_ext.yield %c : i32
  } -> tensor<4x?xi32>
  return %r : tensor<4x?xi32>
}
// CHECK-LABEL: func @slices_may_not_fit(
//   CHECK-NOT:   iree_linalg_ext
//       CHECK:   return

// -----
func.func @index_may_fail(%whole: tensor<4x3xi32>, %updates: tensor<2x3xi32>) -> tensor<4x3xi32> {
  %at = arith.constant dense<[1, 3]> : tensor<2xi32>
  // expected-decline {{a slice may be out of range}}
  %r = tm_tensor.scatter dimension_map = [0] unique_indices(false)
      ins(%updates, %at : tensor<2x3xi32>, tensor<2xi32>) outs(%whole : tensor<4x3xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.subi %a, %b : i32
    tm_tensor.yield %c : i32
  } -> tensor<4x3xi32>
  return %r : tensor<4x3xi32>
}
// CHECK-LABEL: func @index_may_fail(
//   CHECK-NOT:   tm_tensor
//       CHECK:   return

// -----
func.func @mixed_signs(%x: tensor<4xi32>) -> tensor<4xi32> {
  // expected-decline {{its body is not known to order}}
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %signed = arith.cmpi slt, %a, %b : i32
    %unsigned = arith.cmpi ult, %a, %b : i32
    %c = arith.andi %signed, %unsigned : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func @mixed_signs(
//   CHECK-NOT:   iree_linalg_ext
//       CHECK:   return

// -----
func.func @compares_a_function(%x: tensor<4xi32>) -> tensor<4xi32> {
  // expected-decline {{its body is not known to order}}
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %magnitude = math.absi %a : i32
    %c = arith.cmpi slt, %magnitude, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func @compares_a_function(
//   CHECK-NOT:   iree_linalg_ext
//       CHECK:   return

// -----
func.func @compares_a_constant(%x: tensor<4xi32>) -> tensor<4xi32> {
  // expected-decline {{its body is not known to order}}
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %zero = arith.constant 0 : i32
    %less = arith.cmpi slt, %a, %b : i32
    %is_negative = arith.cmpi slt, %a, %zero : i32
    %c = arith.ori %less, %is_negative : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func @compares_a_constant(
//   CHECK-NOT:   iree_linalg_ext
//       CHECK:   return

// -----
func.func @odd_width(%x: tensor<4xi4>) -> tensor<4xi4> {
  // expected-decline {{its body is not known to order}}
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi4>) {
  ^bb0(%a: i4, %b: i4):
    %c = arith.cmpi slt, %a, %b : i4
    iree_linalg_ext.yield %c : i1
  } -> tensor<4xi4>
  return %r : tensor<4xi4>
}
// CHECK-LABEL: func @odd_width(
//   CHECK-NOT:   iree_linalg_ext
//       CHECK:   return

// -----
func.func @two_keys(%x: tensor<4xi32>, %y: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>) {
  // expected-decline {{its body is not known to order}}
  %r:2 = iree_linalg_ext.sort dimension(0) outs(%x, %y : tensor<4xi32>, tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32, %u: i32, %v: i32):
    %first = arith.cmpi slt, %a, %b : i32
    %second = arith.cmpi slt, %u, %v : i32
    %c = arith.ori %first, %second : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<4xi32>, tensor<4xi32>
  return %r#0, %r#1 : tensor<4xi32>, tensor<4xi32>
}
// CHECK-LABEL: func @two_keys(
//   CHECK-NOT:   iree_linalg_ext
//       CHECK:   return

// -----
func.func @direction_at_run_time(%x: tensor<4xi32>, %flips: i1) -> tensor<4xi32> {
  // expected-decline {{its body is not known to order}}
  %r = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %less = arith.cmpi slt, %a, %b : i32
    %c = arith.xori %less, %flips : i1
    iree_linalg_ext.yield %c : i1
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func @direction_at_run_time(
//   CHECK-NOT:   iree_linalg_ext
//       CHECK:   return

// -----
func.func @given_indices(%x: tensor<4xi32>, %at: tensor<4xi32>, %best: tensor<1xi32>) -> tensor<1xi32> {
  // expected-decline {{its ties go by indices}}
  %r:2 = iree_linalg_ext.topk_v2 dimension(0) ins(%x, %at : tensor<4xi32>, tensor<4xi32>) outs(%best, %best : tensor<1xi32>, tensor<1xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi sgt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  } -> tensor<1xi32>, tensor<1xi32>
  return %r#1 : tensor<1xi32>
}
// CHECK-LABEL: func @given_indices(
//   CHECK-NOT:   iree_linalg_ext
//       CHECK:   return

// -----
func.func @complex(%x: tensor<4xcomplex<f32>>, %start: tensor<complex<f32>>) -> tensor<4xcomplex<f32>> {
  // expected-decline {{complex numbers}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<4xcomplex<f32>>) outs(%x, %start : tensor<4xcomplex<f32>>, tensor<complex<f32>>) {
  ^bb0(%a: complex<f32>, %b: complex<f32>):
    %c = complex.add %a, %b : complex<f32>
    iree_linalg_ext.yield %c : complex<f32>
  } -> tensor<4xcomplex<f32>>, tensor<complex<f32>>
  return %r#0 : tensor<4xcomplex<f32>>
}
// CHECK-LABEL: func @complex(
//   CHECK-NOT:   iree_linalg_ext
//       CHECK:   return

// -----
func.func @reads_a_tensor(%x: tensor<4xi32>, %start: tensor<i32>) -> tensor<4xi32> {
  // expected-decline {{not elementwise}}
  %r:2 = iree_linalg_ext.scan dimension(0) inclusive(true) ins(%x : tensor<4xi32>) outs(%x, %start : tensor<4xi32>, tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %c = tensor.extract %start[] : tensor<i32>
    iree_linalg_ext.yield %c : i32
  } -> tensor<4xi32>, tensor<i32>
  return %r#0 : tensor<4xi32>
}
// CHECK-LABEL: func @reads_a_tensor(
//   CHECK-NOT:   iree_linalg_ext
//       CHECK:   return

// -----
func.func @in_memory(%x: memref<4xi32>) {
  // expected-decline {{it works on memrefs}}
  iree_linalg_ext.sort dimension(0) outs(%x : memref<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.cmpi slt, %a, %b : i32
    iree_linalg_ext.yield %c : i1
  }
  return
}
// CHECK-LABEL: func @in_memory(
//   CHECK-NOT:   iree_linalg_ext
//       CHECK:   store_to_buffer

// -----
// A softmax becomes generics, which are parallel as they are.
func.func @softmax_is_always_decomposed(%x: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.softmax dimension(0) ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func.func @softmax_is_always_decomposed(
//       CHECK:     = arith.maxnumf %{{.+}}, %{{.+}} : f32
//       CHECK:     = math.exp %{{.+}} : f32
//       CHECK:     = arith.divf %{{.+}}, %{{.+}} : f32
