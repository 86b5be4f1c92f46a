// RUN: tensorc-opt --split-input-file --canonicalize --mlir-print-local-scope %s | filecheck %s

func.func @identities(%x: tensor<2x3xf32>, %init: tensor<?x3xf32>) -> (tensor<?x3xf32>, tensor<2x3xf32>) {
  %passed = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x3xf32>) outs(%init : tensor<?x3xf32>) {
  ^bb0(%a: f32, %out: f32):
    linalg.yield %a : f32
  } -> tensor<?x3xf32>
  %empty = tensor.empty() : tensor<2x3xf32>
  %same = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%empty : tensor<2x3xf32>) permutation = [0, 1]
  return %passed, %same : tensor<?x3xf32>, tensor<2x3xf32>
}
// CHECK-LABEL: func.func @identities(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3xf32>, %[[INIT:[a-z0-9_]+]]: tensor<?x3xf32>) -> (tensor<?x3xf32>,
//  CHECK-SAME:     tensor<2x3xf32>) {
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[X]] : tensor<2x3xf32> to tensor<?x3xf32>
//  CHECK-NEXT:   return %[[CAST]], %[[X]] : tensor<?x3xf32>, tensor<2x3xf32>
//  CHECK-NEXT: }

// -----
func.func @copies_of_buffers(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.copy ins(%a : memref<4xf32>) outs(%a : memref<4xf32>)
  linalg.copy ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  return
}
// CHECK-LABEL: func.func @copies_of_buffers(
//  CHECK-SAME:     %[[A:.+]]: memref<4xf32>, %[[B:.+]]: memref<4xf32>) {
//  CHECK-NEXT:   linalg.copy ins(%[[A]] : memref<4xf32>) outs(%[[B]] : memref<4xf32>)
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @shared_sizes(%x: tensor<2x?xf32>, %w: tensor<3x?xf32>, %init: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%x, %w : tensor<2x?xf32>, tensor<3x?xf32>) outs(%init : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// CHECK-LABEL: func.func @shared_sizes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x?xf32>, %[[W:[a-z0-9_]+]]: tensor<3x?xf32>,
//  CHECK-SAME:     %[[INIT:[a-z0-9_]+]]: tensor<?x?xf32>) -> tensor<?x?xf32> {
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[X]] : tensor<2x?xf32> to tensor<2x3xf32>
//  CHECK-NEXT:   %[[CAST_1:.+]] = tensor.cast %[[INIT]] : tensor<?x?xf32> to tensor<2x?xf32>
//  CHECK-NEXT:   %[[MATMUL:.+]] = linalg.matmul ins(%[[CAST]], %[[W]] : tensor<2x3xf32>, tensor<3x?xf32>)
//  CHECK-SAME:       outs(%[[CAST_1]] : tensor<2x?xf32>) -> tensor<2x?xf32>
//  CHECK-NEXT:   %[[CAST_2:.+]] = tensor.cast %[[MATMUL]] : tensor<2x?xf32> to tensor<?x?xf32>
//  CHECK-NEXT:   return %[[CAST_2]] : tensor<?x?xf32>
//  CHECK-NEXT: }

// -----
func.func @index_of_unit_loop(%init: tensor<1x3xindex>) -> tensor<1x3xindex> {
  // expected-decline {{the op computes or moves something}}
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%init : tensor<1x3xindex>) {
  ^bb0(%out: index):
    %i = linalg.index 0 : index
    // expected-decline {{the loop may have other than one trip}}
    %j = linalg.index 1 : index
    %sum = arith.addi %i, %j : index
    linalg.yield %sum : index
  } -> tensor<1x3xindex>
  return %r : tensor<1x3xindex>
}
// CHECK-LABEL: func.func @index_of_unit_loop(
//  CHECK-SAME:     %[[INIT:.+]]: tensor<1x3xindex>) -> tensor<1x3xindex> {
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>],
//  CHECK-SAME:       iterator_types = ["parallel", "parallel"]} outs(%[[INIT]] : tensor<1x3xindex>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:.+]]: index):
//  CHECK-NEXT:     %[[INDEX:.+]] = linalg.index 1 : index
//  CHECK-NEXT:     linalg.yield %[[INDEX]] : index
//  CHECK-NEXT:   } -> tensor<1x3xindex>
//  CHECK-NEXT:   return %[[GENERIC]] : tensor<1x3xindex>
//  CHECK-NEXT: }

// -----
func.func @two_transposes(%x: tensor<2x3x4xf32>, %a: tensor<3x4x2xf32>, %b: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
  // expected-decline {{the source is not a transpose, nor a broadcast with one use}}
  %first = linalg.transpose ins(%x : tensor<2x3x4xf32>) outs(%a : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %r = linalg.transpose ins(%first : tensor<3x4x2xf32>) outs(%b : tensor<4x3x2xf32>) permutation = [1, 0, 2]
  return %r : tensor<4x3x2xf32>
}
// CHECK-LABEL: func.func @two_transposes(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x3x4xf32>, %[[A:[a-z0-9_]+]]: tensor<3x4x2xf32>,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<4x3x2xf32>) -> tensor<4x3x2xf32> {
//  CHECK-NEXT:   %[[TRANSPOSED:.+]] = linalg.transpose ins(%[[X]] : tensor<2x3x4xf32>) outs(%[[B]]
//  CHECK-SAME:       : tensor<4x3x2xf32>) permutation = [2, 1, 0]
//  CHECK-NEXT:   return %[[TRANSPOSED]] : tensor<4x3x2xf32>
//  CHECK-NEXT: }

// -----
func.func @transpose_of_broadcast(%x: tensor<2x4xf32>, %a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>) -> tensor<3x4x2xf32> {
  // expected-decline {{the source is not a broadcast}}
  %wide = linalg.broadcast ins(%x : tensor<2x4xf32>) outs(%a : tensor<2x3x4xf32>) dimensions = [1]
  %r = linalg.transpose ins(%wide : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  return %r : tensor<3x4x2xf32>
}
// CHECK-LABEL: func.func @transpose_of_broadcast(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x4xf32>, %[[A:[a-z0-9_]+]]: tensor<2x3x4xf32>,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<3x4x2xf32>) -> tensor<3x4x2xf32> {
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<4x2xf32>
//  CHECK-NEXT:   %[[TRANSPOSED:.+]] = linalg.transpose ins(%[[X]] : tensor<2x4xf32>) outs(%[[EMPTY]]
//  CHECK-SAME:       : tensor<4x2xf32>) permutation = [1, 0]
//  CHECK-NEXT:   %[[BROADCASTED:.+]] = linalg.broadcast ins(%[[TRANSPOSED]] : tensor<4x2xf32>) outs(%[[B]]
//  CHECK-SAME:       : tensor<3x4x2xf32>) dimensions = [0]
//  CHECK-NEXT:   return %[[BROADCASTED]] : tensor<3x4x2xf32>
//  CHECK-NEXT: }

// -----
func.func @two_broadcasts(%x: tensor<3xf32>, %a: tensor<3x4xf32>, %b: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %first = linalg.broadcast ins(%x : tensor<3xf32>) outs(%a : tensor<3x4xf32>) dimensions = [1]
  %r = linalg.broadcast ins(%first : tensor<3x4xf32>) outs(%b : tensor<2x3x4xf32>) dimensions = [0]
  return %r : tensor<2x3x4xf32>
}
// CHECK-LABEL: func.func @two_broadcasts(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<3xf32>, %[[A:[a-z0-9_]+]]: tensor<3x4xf32>,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
//  CHECK-NEXT:   %[[BROADCASTED:.+]] = linalg.broadcast ins(%[[X]] : tensor<3xf32>) outs(%[[B]]
//  CHECK-SAME:       : tensor<2x3x4xf32>) dimensions = [0, 2]
//  CHECK-NEXT:   return %[[BROADCASTED]] : tensor<2x3x4xf32>
//  CHECK-NEXT: }

// -----
func.func @moves_of_fills(%v: f32, %x: tensor<2x3xf32>, %a: tensor<2x3xf32>, %b: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2x3xf32>) {
  %fill = linalg.fill ins(%v : f32) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  %turned = linalg.transpose ins(%fill : tensor<2x3xf32>) outs(%b : tensor<3x2xf32>) permutation = [1, 0]
  %over = linalg.copy ins(%x : tensor<2x3xf32>) outs(%fill : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %turned, %over : tensor<3x2xf32>, tensor<2x3xf32>
}
// CHECK-LABEL: func.func @moves_of_fills(
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: f32, %[[X:[a-z0-9_]+]]: tensor<2x3xf32>, %[[A:[a-z0-9_]+]]: tensor<2x3xf32>,
//  CHECK-SAME:     %[[B:[a-z0-9_]+]]: tensor<3x2xf32>) -> (tensor<3x2xf32>, tensor<2x3xf32>) {
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[B]] : tensor<3x2xf32>) -> tensor<3x2xf32>
//  CHECK-NEXT:   %[[COPY:.+]] = linalg.copy ins(%[[X]] : tensor<2x3xf32>) outs(%[[A]] : tensor<2x3xf32>)
//  CHECK-SAME:       -> tensor<2x3xf32>
//  CHECK-NEXT:   return %[[FILL]], %[[COPY]] : tensor<3x2xf32>, tensor<2x3xf32>
//  CHECK-NEXT: }

// -----
func.func @concat_of_fills(%v: f32, %a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<5xf32> {
  %left = linalg.fill ins(%v : f32) outs(%a : tensor<2xf32>) -> tensor<2xf32>
  %right = linalg.fill ins(%v : f32) outs(%b : tensor<3xf32>) -> tensor<3xf32>
  // expected-decline {{the inputs are not fills with one value}}
  %r = tensor.concat dim(0) %left, %right : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
// CHECK-LABEL: func.func @concat_of_fills(
//  CHECK-SAME:     %[[V:[a-z0-9_]+]]: f32, %[[A:[a-z0-9_]+]]: tensor<2xf32>, %[[B:[a-z0-9_]+]]: tensor<3xf32>)
//  CHECK-SAME:     -> tensor<5xf32> {
//  CHECK-NEXT:   %[[CONCAT:.+]] = tensor.concat dim(0) %[[A]], %[[B]] : (tensor<2xf32>, tensor<3xf32>)
//  CHECK-SAME:       -> tensor<5xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[CONCAT]] : tensor<5xf32>) -> tensor<5xf32>
//  CHECK-NEXT:   return %[[FILL]] : tensor<5xf32>
//  CHECK-NEXT: }

// -----
// Each result would be its input, but the first op may fail, and the second writes nothing if it has no columns.
#id = affine_map<(i) -> (i)>
#row = affine_map<(i, j) -> (i)>
#both = affine_map<(i, j) -> (i, j)>
func.func @keeps_ops_that_do_more_than_yield(%x: tensor<4xi1>, %wide: tensor<4x?xi1>, %init: tensor<4xi1>)
    -> (tensor<4xi1>, tensor<4xi1>) {
  // expected-decline {{the op computes or moves something}}
  %checked = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%x : tensor<4xi1>) outs(%init : tensor<4xi1>) {
  ^bb0(%in: i1, %out: i1):
    cf.assert %in, "a flag is off"
    linalg.yield %in : i1
  } -> tensor<4xi1>
  // expected-decline {{the op computes or moves something}}
  %reduced = linalg.generic {indexing_maps = [#row, #both, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x, %wide : tensor<4xi1>, tensor<4x?xi1>) outs(%init : tensor<4xi1>) {
  ^bb0(%in: i1, %other: i1, %out: i1):
    linalg.yield %in : i1
  } -> tensor<4xi1>
  return %checked, %reduced : tensor<4xi1>, tensor<4xi1>
}
// CHECK-LABEL: func @keeps_ops_that_do_more_than_yield(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[WIDE:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} ins(%[[X]] : tensor<4xi1>) outs(%[[INIT]] : tensor<4xi1>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: i1, %[[OUT:[a-z0-9_]+]]: i1):
//  CHECK-NEXT:     cf.assert %[[IN]], "a flag is off"
//  CHECK-NEXT:     linalg.yield %[[IN]]
//       CHECK:   %[[GENERIC_2:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0)>, affine_map<(d0, d1)
//  CHECK-SAME:       -> (d0, d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} ins(%[[X]],
//  CHECK-SAME:       %[[WIDE]] : tensor<4xi1>, tensor<4x?xi1>) outs(%[[INIT]] : tensor<4xi1>) {
//  CHECK-NEXT:   ^bb0(%[[IN_2:[a-z0-9_]+]]: i1, %{{[^ ,)]+}}: i1, %{{[^ ,)]+}}: i1):
//  CHECK-NEXT:     linalg.yield %[[IN_2]]
//       CHECK:   return %[[GENERIC]], %[[GENERIC_2]]

// -----
// The second result is a tensor, and its input a scalar.
#none = affine_map<() -> ()>
func.func @keeps_scalar_that_becomes_a_tensor(%x: tensor<f32>, %v: f32, %init: tensor<f32>)
    -> (tensor<f32>, tensor<f32>) {
  // expected-decline {{the op computes or moves something}}
  %r:2 = linalg.generic {indexing_maps = [#none, #none, #none, #none], iterator_types = []}
      ins(%x, %v : tensor<f32>, f32) outs(%init, %init : tensor<f32>, tensor<f32>) {
  ^bb0(%a: f32, %b: f32, %c: f32, %d: f32):
    linalg.yield %a, %b : f32, f32
  } -> (tensor<f32>, tensor<f32>)
  return %r#0, %r#1 : tensor<f32>, tensor<f32>
}
// CHECK-LABEL: func @keeps_scalar_that_becomes_a_tensor(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>,
//  CHECK-SAME:       affine_map<() -> ()>, affine_map<() -> ()>], iterator_types = []} ins(%[[X]], %[[V]]
//  CHECK-SAME:       : tensor<f32>, f32) outs(%[[INIT]], %[[INIT]] : tensor<f32>, tensor<f32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %[[IN_2:[a-z0-9_]+]]: f32, %{{[^ ,)]+}}: f32, %{{[^ ,)]+}}: f32):
//  CHECK-NEXT:     linalg.yield %[[IN]], %[[IN_2]]
//       CHECK:   return %[[GENERIC]]#0, %[[GENERIC]]#1

// -----
// Buffers are neither replaced by their source nor cast to each other's sizes.
#id = affine_map<(i) -> (i)>
func.func @keeps_generic_that_copies_a_buffer(%from: memref<4xf32>, %to: memref<?xf32>) {
  // expected-decline {{the op copies to another place}}
  // expected-decline {{no operand knows a size that another lacks}}
  linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%from : memref<4xf32>) outs(%to : memref<?xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  }
  return
}
// CHECK-LABEL: func @keeps_generic_that_copies_a_buffer(
//  CHECK-SAME:     %[[FROM:[^:]+]]: {{[^%]+}}%[[TO:[^:]+]]:
//  CHECK-NEXT:   linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} ins(%[[FROM]] : memref<4xf32>) outs(%[[TO]] : memref<?xf32>) {
//  CHECK-NEXT:   ^bb0(%[[IN:[a-z0-9_]+]]: f32, %{{[^ ,)]+}}: f32):
//  CHECK-NEXT:     linalg.yield %[[IN]]
//       CHECK:   return

// -----
func.func @only_the_init_lacks_a_size(%x: tensor<2x3xf32>, %y: tensor<3xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.matvec {tag} ins(%x, %y : tensor<2x3xf32>, tensor<3xf32>) outs(%init : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @only_the_init_lacks_a_size(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[INIT]] : tensor<?xf32> to tensor<2xf32>
//  CHECK-NEXT:   %[[MATVEC:.+]] = linalg.matvec {tag} ins(%[[X]], %[[Y]] : tensor<2x3xf32>, tensor<3xf32>) outs(%[[CAST]]
//  CHECK-SAME:       : tensor<2xf32>) -> tensor<2xf32>
//  CHECK-NEXT:   %[[CAST_2:.+]] = tensor.cast %[[MATVEC]] : tensor<2xf32> to tensor<?xf32>
//  CHECK-NEXT:   return %[[CAST_2]]

// -----
// The sum has no terms, although the result has elements.
func.func @product_of_no_columns(%x: tensor<2x0xf32>, %y: tensor<0xf32>, %init: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.matvec ins(%x, %y : tensor<2x0xf32>, tensor<0xf32>) outs(%init : tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @product_of_no_columns(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[Y:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   return %[[INIT]]

// -----
func.func @copy_of_no_elements(%x: tensor<0xi8>, %init: tensor<0xi32>) -> tensor<0xi32> {
  %r = linalg.copy ins(%x : tensor<0xi8>) outs(%init : tensor<0xi32>) -> tensor<0xi32>
  return %r : tensor<0xi32>
}
// CHECK-LABEL: func @copy_of_no_elements(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   return %[[INIT]]

// -----
// The image is empty, but the loops come from the other operands, so this may be an error.
func.func @keeps_window_over_an_empty_image(%x: tensor<0xf32>, %filter: tensor<?xf32>, %init: tensor<?xf32>)
    -> tensor<?xf32> {
  // expected-decline {{every loop may run}}
  %r = linalg.conv_1d ins(%x, %filter : tensor<0xf32>, tensor<?xf32>) outs(%init : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @keeps_window_over_an_empty_image(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[FILTER:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[CONV_1D:.+]] = linalg.conv_1d ins(%[[X]], %[[FILTER]] : tensor<0xf32>, tensor<?xf32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<?xf32>) -> tensor<?xf32>
//  CHECK-NEXT:   return %[[CONV_1D]]

// -----
// The 3 elements of %x don't fit the 4 of %init. That stays an error of the run, and no op may get both as operands.
func.func @misfit_between_transposes(%c: i1, %x: tensor<3x2xf32>, %middle: tensor<2x?xf32>, %init: tensor<4x2xf32>)
    -> tensor<4x2xf32> {
  %r = scf.if %c -> tensor<4x2xf32> {
    %any = tensor.cast %x : tensor<3x2xf32> to tensor<?x2xf32>
    %first = linalg.transpose ins(%any : tensor<?x2xf32>) outs(%middle : tensor<2x?xf32>) permutation = [1, 0]
    %second = linalg.transpose ins(%first : tensor<2x?xf32>) outs(%init : tensor<4x2xf32>) permutation = [1, 0]
    scf.yield %second : tensor<4x2xf32>
  } else {
    scf.yield %init : tensor<4x2xf32>
  }
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @misfit_between_transposes(
//  CHECK-SAME:     %[[C:[^:]+]]: {{[^%]+}}%[[X:[^:]+]]: {{[^%]+}}%[[MIDDLE:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[C]] -> (tensor<4x2xf32>) {
//  CHECK-NEXT:     %[[CAST:.+]] = tensor.cast %[[MIDDLE]] : tensor<2x?xf32> to tensor<2x3xf32>
//  CHECK-NEXT:     %[[TRANSPOSED:.+]] = linalg.transpose ins(%[[X]] : tensor<3x2xf32>) outs(%[[CAST]]
//  CHECK-SAME:       : tensor<2x3xf32>) permutation = [1, 0]
//  CHECK-NEXT:     %[[CAST_2:.+]] = tensor.cast %[[TRANSPOSED]] : tensor<2x3xf32> to tensor<2x?xf32>
//  CHECK-NEXT:     %[[CAST_3:.+]] = tensor.cast %[[CAST_2]] : tensor<2x?xf32> to tensor<2x4xf32>
//  CHECK-NEXT:     %[[TRANSPOSED_2:.+]] = linalg.transpose ins(%[[CAST_3]] : tensor<2x4xf32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<4x2xf32>) permutation = [1, 0]
//  CHECK-NEXT:     scf.yield %[[TRANSPOSED_2]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[INIT]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]]

// -----
func.func @keeps_transpose_of_shared_broadcast(%x: tensor<3xf32>, %rows: tensor<2x3xf32>, %init: tensor<3x2xf32>)
    -> (tensor<2x3xf32>, tensor<3x2xf32>) {
  %spread = linalg.broadcast ins(%x : tensor<3xf32>) outs(%rows : tensor<2x3xf32>) dimensions = [0]
  // expected-decline {{nor a broadcast with one use}}
  %r = linalg.transpose ins(%spread : tensor<2x3xf32>) outs(%init : tensor<3x2xf32>) permutation = [1, 0]
  return %spread, %r : tensor<2x3xf32>, tensor<3x2xf32>
}
// CHECK-LABEL: func @keeps_transpose_of_shared_broadcast(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[ROWS:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[BROADCASTED:.+]] = linalg.broadcast ins(%[[X]] : tensor<3xf32>) outs(%[[ROWS]]
//  CHECK-SAME:       : tensor<2x3xf32>) dimensions = [0]
//  CHECK-NEXT:   %[[TRANSPOSED:.+]] = linalg.transpose ins(%[[BROADCASTED]] : tensor<2x3xf32>) outs(%[[INIT]]
//  CHECK-SAME:       : tensor<3x2xf32>) permutation = [1, 0]
//  CHECK-NEXT:   return %[[BROADCASTED]], %[[TRANSPOSED]]

// -----
func.func @keeps_copy_that_widens_a_fill(%v: i8, %narrow: tensor<4xi8>, %wide: tensor<4xi32>) -> tensor<4xi32> {
  %fill = linalg.fill ins(%v : i8) outs(%narrow : tensor<4xi8>) -> tensor<4xi8>
  // expected-decline {{the op neither moves nor overwrites a fill}}
  %r = linalg.copy ins(%fill : tensor<4xi8>) outs(%wide : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// CHECK-LABEL: func @keeps_copy_that_widens_a_fill(
//  CHECK-SAME:     %[[V:[^:]+]]: {{[^%]+}}%[[NARROW:[^:]+]]: {{[^%]+}}%[[WIDE:[^:]+]]:
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : i8) outs(%[[NARROW]] : tensor<4xi8>) -> tensor<4xi8>
//  CHECK-NEXT:   %[[COPY:.+]] = linalg.copy ins(%[[FILL]] : tensor<4xi8>) outs(%[[WIDE]] : tensor<4xi32>) -> tensor<4xi32>
//  CHECK-NEXT:   return %[[COPY]]

// -----
// As in MLIR, only a copy looks past the fill of its init.
func.func @keeps_transpose_onto_a_fill(%x: tensor<2x3xf32>, %v: f32, %init: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %fill = linalg.fill ins(%v : f32) outs(%init : tensor<3x2xf32>) -> tensor<3x2xf32>
  // expected-decline {{the op neither moves nor overwrites a fill}}
  %r = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%fill : tensor<3x2xf32>) permutation = [1, 0]
  return %r : tensor<3x2xf32>
}
// CHECK-LABEL: func @keeps_transpose_onto_a_fill(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[INIT]] : tensor<3x2xf32>) -> tensor<3x2xf32>
//  CHECK-NEXT:   %[[TRANSPOSED:.+]] = linalg.transpose ins(%[[X]] : tensor<2x3xf32>) outs(%[[FILL]]
//  CHECK-SAME:       : tensor<3x2xf32>) permutation = [1, 0]
//  CHECK-NEXT:   return %[[TRANSPOSED]]

// -----
func.func @keeps_concats_that_are_not_uniform(%x: tensor<2xf32>, %v: f32, %w: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %vs = linalg.fill ins(%v : f32) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %ws = linalg.fill ins(%w : f32) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  // expected-decline {{the inputs are not fills with one value}}
  %two_values = tensor.concat dim(0) %vs, %ws : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  // expected-decline {{the inputs are not fills with one value}}
  %one_fill = tensor.concat dim(0) %vs, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %two_values, %one_fill : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @keeps_concats_that_are_not_uniform(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[W:[^:]+]]:
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[X]] : tensor<2xf32>) -> tensor<2xf32>
//  CHECK-NEXT:   %[[FILL_2:.+]] = linalg.fill ins(%[[W]] : f32) outs(%[[X]] : tensor<2xf32>) -> tensor<2xf32>
//  CHECK-NEXT:   %[[CONCAT:.+]] = tensor.concat dim(0) %[[FILL]], %[[FILL_2]]
//  CHECK-NEXT:   %[[CONCAT_2:.+]] = tensor.concat dim(0) %[[FILL]], %[[X]]
//  CHECK-NEXT:   return %[[CONCAT]], %[[CONCAT_2]]

// -----
// A fill may be made twice over a tensor.empty, and may move if nothing else uses it.
func.func @reshapes_of_fills(%v: f32, %init: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<6xf32>, tensor<6xf32>) {
  %empty = tensor.empty() : tensor<2x3xf32>
  %shared = linalg.fill ins(%v : f32) outs(%empty : tensor<2x3xf32>) -> tensor<2x3xf32>
  %a = tensor.collapse_shape %shared [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %single = linalg.fill ins(%v : f32) outs(%init : tensor<2x3xf32>) -> tensor<2x3xf32>
  %b = tensor.collapse_shape %single [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %shared, %a, %b : tensor<2x3xf32>, tensor<6xf32>, tensor<6xf32>
}
// CHECK-LABEL: func @reshapes_of_fills(
//  CHECK-SAME:     %[[V:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]:
//  CHECK-NEXT:   %[[EMPTY:.+]] = tensor.empty() : tensor<2x3xf32>
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY]] : tensor<2x3xf32>) -> tensor<2x3xf32>
//  CHECK-NEXT:   %[[EMPTY_2:.+]] = tensor.empty() : tensor<6xf32>
//  CHECK-NEXT:   %[[FILL_2:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[EMPTY_2]] : tensor<6xf32>) -> tensor<6xf32>
//  CHECK-NEXT:   %[[COLLAPSED:.+]] = tensor.collapse_shape %[[INIT]] {{\[\[}}0, 1]] : tensor<2x3xf32> into tensor<6xf32>
//  CHECK-NEXT:   %[[FILL_3:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[COLLAPSED]] : tensor<6xf32>) -> tensor<6xf32>
//  CHECK-NEXT:   return %[[FILL]], %[[FILL_2]], %[[FILL_3]]

// -----
#id = affine_map<(i) -> (i)>
func.func @keeps_cast_of_one_of_two_results(%x: tensor<?xf32>) -> (tensor<4xf32>, tensor<?xf32>) {
  %r:2 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      outs(%x, %x : tensor<?xf32>, tensor<?xf32>) {
  ^bb0(%a: f32, %b: f32):
    %negated = arith.negf %a : f32
    linalg.yield %negated, %b : f32, f32
  } -> (tensor<?xf32>, tensor<?xf32>)
  // expected-decline {{the producer can't move down to the cast}}
  %cast = tensor.cast %r#0 : tensor<?xf32> to tensor<4xf32>
  return %cast, %r#1 : tensor<4xf32>, tensor<?xf32>
}
// CHECK-LABEL: func @keeps_cast_of_one_of_two_results(
//  CHECK-SAME:     %[[X:[^:]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]]:2 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0)
//  CHECK-SAME:       -> (d0)>], iterator_types = ["parallel"]} outs(%[[X]], %[[X]] : tensor<?xf32>, tensor<?xf32>) {
//  CHECK-NEXT:   ^bb0(%[[OUT:[a-z0-9_]+]]: f32, %[[OUT_2:[a-z0-9_]+]]: f32):
//  CHECK-NEXT:     %[[NEGF:.+]] = arith.negf %[[OUT]]
//  CHECK-NEXT:     linalg.yield %[[NEGF]], %[[OUT_2]]
//       CHECK:   %[[CAST:.+]] = tensor.cast %[[GENERIC]]#0
//  CHECK-NEXT:   return %[[CAST]], %[[GENERIC]]#1

// -----
// The fill would move into the loop.
func.func @keeps_cast_in_another_block(%x: tensor<?xf32>, %v: f32, %init: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %fill = linalg.fill ins(%v : f32) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %init) -> tensor<4xf32> {
    // expected-decline {{the producer can't move down to the cast}}
    %cast = tensor.cast %fill : tensor<?xf32> to tensor<4xf32>
    %next = arith.addf %sum, %cast : tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_cast_in_another_block(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]: {{[^%]+}}%[[INIT:[^:]+]]: {{[^%]+}}%[[N:[^:]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0 : index
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1 : index
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[X]] : tensor<?xf32>) -> tensor<?xf32>
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %{{[^ ,)]+}} = %[[C0]] to %[[N]] step %[[C1]]
//  CHECK-SAME:       iter_args(%[[ARG:[a-z0-9_]+]] = %[[INIT]]) -> (tensor<4xf32>) {
//  CHECK-NEXT:     %[[CAST:.+]] = tensor.cast %[[FILL]]
//  CHECK-NEXT:     %[[ADDF:.+]] = arith.addf %[[ARG]], %[[CAST]]
//  CHECK-NEXT:     scf.yield %[[ADDF]]
//       CHECK:   return %[[FOR]]

// -----
// The load would move past the store.
#id = affine_map<(i) -> (i)>
func.func @keeps_cast_of_op_that_loads(%x: tensor<?xf32>, %cell: memref<f32>, %v: f32) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%x : tensor<?xf32>) {
  ^bb0(%out: f32):
    %read = memref.load %cell[] : memref<f32>
    linalg.yield %read : f32
  } -> tensor<?xf32>
  memref.store %v, %cell[] : memref<f32>
  // expected-decline {{the producer can't move down to the cast}}
  %cast = tensor.cast %r : tensor<?xf32> to tensor<4xf32>
  return %cast : tensor<4xf32>
}
// CHECK-LABEL: func @keeps_cast_of_op_that_loads(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[CELL:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]:
//  CHECK-NEXT:   %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>],
//  CHECK-SAME:       iterator_types = ["parallel"]} outs(%[[X]] : tensor<?xf32>) {
//  CHECK-NEXT:   ^bb0(%{{[^ ,)]+}}: f32):
//  CHECK-NEXT:     %[[LOAD:.+]] = memref.load %[[CELL]][]
//  CHECK-NEXT:     linalg.yield %[[LOAD]]
//       CHECK:   memref.store %[[V]], %[[CELL]][]
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[GENERIC]]
//  CHECK-NEXT:   return %[[CAST]]

// -----
func.func @concat_of_one_fill(%x: tensor<2xf32>, %v: f32) -> tensor<?xf32> {
  %fill = linalg.fill ins(%v : f32) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %r = tensor.concat dim(0) %fill : (tensor<2xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// CHECK-LABEL: func @concat_of_one_fill(
//  CHECK-SAME:     %[[X:[^:]+]]: {{[^%]+}}%[[V:[^:]+]]:
//  CHECK-NEXT:   %[[FILL:.+]] = linalg.fill ins(%[[V]] : f32) outs(%[[X]] : tensor<2xf32>) -> tensor<2xf32>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[FILL]] : tensor<2xf32> to tensor<?xf32>
//  CHECK-NEXT:   return %[[CAST]]
