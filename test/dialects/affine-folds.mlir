// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @rounds_down() -> index {
  %cm5 = arith.constant -5 : index
  %r = affine.apply affine_map<(d0) -> (d0 floordiv 4 + d0 mod 4)>(%cm5)
  return %r : index
}
// CHECK-LABEL: func @rounds_down(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @composes(%i: index, %j: index) -> index {
  %scaled = affine.apply affine_map<(d0) -> (d0 * 4 + 1)>(%i)
  %r = affine.apply affine_map<(d0, d1) -> (d0 floordiv 2)>(%scaled, %j)
  return %r : index
}
// CHECK-LABEL: func @composes(
//  CHECK-SAME:     %[[I:.+]]: index, %{{.+}}: index) -> index
//       CHECK:   %[[R:.+]] = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%[[I]]]
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @cancels(%i: index, %j: index) -> index {
  %r = affine.apply affine_map<(d0, d1, d2) -> (d0 + d1 - d2)>(%i, %j, %j)
  return %r : index
}
// CHECK-LABEL: func @cancels(
//  CHECK-SAME:     %[[I:.+]]: index, %{{.+}}: index) -> index
//  CHECK-NEXT:   return %[[I]]

// -----
func.func @min_of_shifts(%i: index) -> index {
  %r = affine.min affine_map<(d0) -> (d0 + 2, d0, d0 + 1)>(%i)
  return %r : index
}
// CHECK-LABEL: func @min_of_shifts(
//  CHECK-SAME:     %[[I:.+]]: index) -> index
//  CHECK-NEXT:   return %[[I]]

// -----
func.func @max_of_constants() -> index {
  %c5 = arith.constant 5 : index
  %r = affine.max affine_map<(d0) -> (d0, 3)>(%c5)
  return %r : index
}
// CHECK-LABEL: func @max_of_constants(
//  CHECK-NEXT:   %[[R:.+]] = arith.constant 5 : index
//  CHECK-NEXT:   return %[[R]]

// -----
func.func @keeps_open_min(%i: index) -> index {
  %r = affine.min affine_map<(d0) -> (d0, 3)>(%i)
  return %r : index
}
// CHECK-LABEL: func @keeps_open_min(
//       CHECK:   %[[R:.+]] = affine.min
//  CHECK-NEXT:   return %[[R]]

// -----
// No map may divide by the constant 0, or have a factor of over 64 bits, so these operands stay operands.
func.func @keeps_what_a_map_cannot_hold(%x: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %quotient = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%x, %c0]
  %large = affine.apply affine_map<()[s0] -> (s0 * 1099511627776)>()[%x]
  %larger = affine.apply affine_map<()[s0] -> (s0 * 1099511627776)>()[%large]
  return %quotient, %larger : index, index
}
// CHECK-LABEL: func @keeps_what_a_map_cannot_hold(
//       CHECK:   %[[ZERO:.+]] = arith.constant 0
//  CHECK-NEXT:   affine.apply {{.*}}()[%{{.+}}, %[[ZERO]]]
//  CHECK-NEXT:   %[[LARGE:.+]] = affine.apply
//  CHECK-NEXT:   affine.apply {{.*}}()[%[[LARGE]]]
