// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v4 --generalize-named-ops --select-schedule --pack-operands --mlir-print-local-scope %s | filecheck %s

// The panels are three vectors wide on this CPU.
func.func @dynamic_operand(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func @dynamic_operand(
//  CHECK-SAME:     %[[A:[a-z0-9]+]]: tensor<?x?xf32>, %[[B:[a-z0-9]+]]: tensor<?x?xf32>
//       CHECK:   %[[PANELS:.+]] = affine.apply affine_map<()[s0] -> (s0 ceildiv 48)>
//       CHECK:   %[[EMPTY:.+]] = tensor.empty(%[[PANELS]], %{{.+}}) : tensor<?x?x48xf32>
//       CHECK:   %[[PACKED:.+]] = linalg.generic {{.+}} ins(%[[B]] : {{.+}}) outs(%[[EMPTY]] :
//       CHECK:   linalg.generic {{.+}} ins(%[[A]], %[[PACKED]] :

// -----
// The conversion writes the panels itself, so the converted operand is never stored in rows.
func.func @producer_writes_the_panels(%a: tensor<48x9xf32>, %q: tensor<9x128xi8>, %c: tensor<48x128xf32>) -> tensor<48x128xf32> {
  %empty = tensor.empty() : tensor<9x128xf32>
  %b = linalg.copy ins(%q : tensor<9x128xi8>) outs(%empty : tensor<9x128xf32>) -> tensor<9x128xf32>
  %r = linalg.matmul ins(%a, %b : tensor<48x9xf32>, tensor<9x128xf32>) outs(%c : tensor<48x128xf32>) -> tensor<48x128xf32>
  return %r : tensor<48x128xf32>
}
// CHECK-LABEL: func @producer_writes_the_panels(
//  CHECK-NEXT:   tensor.empty() : tensor<2x9x64xf32>
//  CHECK-NEXT:   %[[PACKED:.+]] = linalg.generic {{.+}} : tensor<9x128xi8>)
//       CHECK:     arith.sitofp
//       CHECK:   linalg.generic {{.+}} ins(%{{.+}}, %[[PACKED]] :

// -----
// Two rows don't repay a copy; the second op asks for no panels; the third is no contraction.
func.func @keeps(%few: tensor<2x9xf32>, %many: tensor<48x9xf32>, %b: tensor<9x128xf32>, %c: tensor<2x128xf32>, %d: tensor<48x128xf32>)
    -> (tensor<2x128xf32>, tensor<48x128xf32>, tensor<9x128xf32>) {
  // expected-decline {{its schedule packs nothing at this level}}
  // expected-decline {{its register tile gains nothing from a copy}}
  %first = linalg.matmul ins(%few, %b : tensor<2x9xf32>, tensor<9x128xf32>) outs(%c : tensor<2x128xf32>) -> tensor<2x128xf32>
  // expected-decline {{its schedule packs nothing at this level}}
  %second = linalg.matmul {tensorc.packing = false}
      ins(%many, %b : tensor<48x9xf32>, tensor<9x128xf32>) outs(%d : tensor<48x128xf32>) -> tensor<48x128xf32>
  // expected-decline {{its schedule packs nothing at this level}}
  %third = linalg.exp ins(%b : tensor<9x128xf32>) outs(%b : tensor<9x128xf32>) -> tensor<9x128xf32>
  return %first, %second, %third : tensor<2x128xf32>, tensor<48x128xf32>, tensor<9x128xf32>
}
// CHECK-LABEL: func @keeps(
//  CHECK-NEXT:   linalg.generic {{.+}} : tensor<2x9xf32>, tensor<9x128xf32>)
//       CHECK:   } ->
//  CHECK-NEXT:   linalg.generic {{.+}} : tensor<48x9xf32>, tensor<9x128xf32>)

// -----
// An op on memrefs isn't vectorized, so nothing would read the panels faster.
func.func @keeps_memrefs(%a: memref<48x9xf32>, %b: memref<9x128xf32>, %c: memref<48x128xf32>) {
  linalg.matmul ins(%a, %b : memref<48x9xf32>, memref<9x128xf32>) outs(%c : memref<48x128xf32>)
  return
}
// CHECK-LABEL: func @keeps_memrefs(
//  CHECK-NEXT:   linalg.generic {{.+}} : memref<48x9xf32>, memref<9x128xf32>)

// -----
// The pass obeys: two rows get panels of the given width, and the copy gets its tile.
func.func @given(%a: tensor<2x9xf32>, %b: tensor<9x24xf32>, %c: tensor<2x24xf32>) -> tensor<2x24xf32> {
  %r = linalg.matmul {tensorc.packing = {input = 1, width = 8, copy_tile = [0, 4, 3]}, tensorc.vector_loop = 1}
      ins(%a, %b : tensor<2x9xf32>, tensor<9x24xf32>) outs(%c : tensor<2x24xf32>) -> tensor<2x24xf32>
  return %r : tensor<2x24xf32>
}
// CHECK-LABEL: func @given(
//       CHECK:   %[[PACKED:.+]] = linalg.generic {{.+}} : tensor<3x9x8xf32>)
//  CHECK-SAME:     attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [3, 4]>, tensorc.vector_loop = 1 : i64}
//       CHECK:   linalg.generic {{.+}} ins(%{{.+}}, %[[PACKED]] :
//  CHECK-SAME:     attrs = {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 8, 0], vector_reduction = [0, 0, 9]>, tensorc.vector_loop = 1 : i64}
