// RUN: tensorc-opt --split-input-file --record-target=cpu=x86-64-v3 --generalize-named-ops --pack-constants --mlir-print-local-scope %s | filecheck %s

// The last panel is partly used, and the matmul keeps its 56 columns.
func.func @weights(%x: tensor<12x64xf32>, %init: tensor<12x56xf32>) -> tensor<12x56xf32> {
  %w = arith.constant dense<2.0> : tensor<64x56xf32>
  %r = linalg.matmul ins(%x, %w : tensor<12x64xf32>, tensor<64x56xf32>) outs(%init : tensor<12x56xf32>) -> tensor<12x56xf32>
  return %r : tensor<12x56xf32>
}
// CHECK-LABEL: func @weights(
//       CHECK:   %[[W:.+]] = arith.constant dense
//       CHECK:   %[[PACKED:.+]] = linalg.generic {{.+}} -> (d1 floordiv 16, d0, d1 mod 16)>{{.+}} ins(%[[W]] : {{.+}} tensor<4x64x16xf32>)
//       CHECK:   linalg.generic {{.+}} -> (d1 floordiv 16, d2, d1 mod 16)>{{.+}} ins(%{{.+}}, %[[PACKED]] : {{.+}} tensor<12x56xf32>)

// -----
// Rows of five would leave most lanes empty, so the lanes run over the filters, which go last.
func.func @filter_of_narrow_image(%x: tensor<1x8x7x7xf32>, %init: tensor<1x32x5x5xf32>) -> tensor<1x32x5x5xf32> {
  %w = arith.constant dense<2.0> : tensor<32x8x3x3xf32>
  %r = linalg.conv_2d_nchw_fchw ins(%x, %w : tensor<1x8x7x7xf32>, tensor<32x8x3x3xf32>) outs(%init : tensor<1x32x5x5xf32>) -> tensor<1x32x5x5xf32>
  return %r : tensor<1x32x5x5xf32>
}
// CHECK-LABEL: func @filter_of_narrow_image(
//       CHECK:   tensor.empty() : tensor<2x8x3x3x16xf32>

// -----
// In turn: an operand that isn't constant, weights that are one panel already, and an op that asks for no panels.
func.func @keeps(%x: tensor<12x3xf32>, %y: tensor<3x40xf32>, %wide: tensor<12x40xf32>, %narrow: tensor<12x16xf32>)
    -> (tensor<12x40xf32>, tensor<12x16xf32>, tensor<12x40xf32>) {
  %one_panel = arith.constant dense<2.0> : tensor<3x16xf32>
  %w = arith.constant dense<2.0> : tensor<3x40xf32>
  %a = linalg.matmul ins(%x, %y : tensor<12x3xf32>, tensor<3x40xf32>) outs(%wide : tensor<12x40xf32>) -> tensor<12x40xf32>
  // expected-decline {{no register tile gains from packing them}}
  %b = linalg.matmul ins(%x, %one_panel : tensor<12x3xf32>, tensor<3x16xf32>) outs(%narrow : tensor<12x16xf32>) -> tensor<12x16xf32>
  // expected-decline {{no register tile gains from packing them}}
  %c = linalg.matmul {tensorc.packing = false}
      ins(%x, %w : tensor<12x3xf32>, tensor<3x40xf32>) outs(%wide : tensor<12x40xf32>) -> tensor<12x40xf32>
  return %a, %b, %c : tensor<12x40xf32>, tensor<12x16xf32>, tensor<12x40xf32>
}
// CHECK-LABEL: func @keeps(
//       CHECK:   linalg.generic {{.+}} : tensor<12x3xf32>, tensor<3x40xf32>)
//       CHECK:   linalg.generic {{.+}} : tensor<12x3xf32>, tensor<3x16xf32>)
//       CHECK:   linalg.generic {{.+}} : tensor<12x3xf32>, tensor<3x40xf32>)

// -----
// The panels divide the tasks that were given, or are as wide as the register tile that was.
func.func @given_sizes(%x: tensor<12x64xf32>, %init: tensor<12x96xf32>) -> (tensor<12x96xf32>, tensor<12x96xf32>) {
  %v = arith.constant dense<2.0> : tensor<64x96xf32>
  %w = arith.constant dense<3.0> : tensor<64x96xf32>
  %a = linalg.matmul {lowering_config = #iree_cpu.lowering_config<distribution = [6, 24, 0]>}
      ins(%x, %v : tensor<12x64xf32>, tensor<64x96xf32>) outs(%init : tensor<12x96xf32>) -> tensor<12x96xf32>
  %b = linalg.matmul {lowering_config = #iree_cpu.lowering_config<vector_common_parallel = [2, 32, 0]>}
      ins(%x, %w : tensor<12x64xf32>, tensor<64x96xf32>) outs(%init : tensor<12x96xf32>) -> tensor<12x96xf32>
  return %a, %b : tensor<12x96xf32>, tensor<12x96xf32>
}
// CHECK-LABEL: func @given_sizes(
//       CHECK:   linalg.generic {{.+}} : tensor<12x64xf32>, tensor<4x64x24xf32>) {{.+}}<distribution = [6, 24, 0]>
//       CHECK:   linalg.generic {{.+}} : tensor<12x64xf32>, tensor<3x64x32xf32>) {{.+}}<vector_common_parallel = [2, 32, 0]>

// -----
// One row alone would take wider panels. It follows the product that has more work, and so does the lookup.
func.func @shared(%x: tensor<12x64xf32>, %init: tensor<12x64xf32>, %row: tensor<64xf32>, %i: index) -> (tensor<64xf32>, tensor<12x64xf32>, f32) {
  %c0 = arith.constant 0 : index
  %c63 = arith.constant 63 : index
  %w = arith.constant dense<2.0> : tensor<64x64xf32>
  %a = linalg.vecmat ins(%row, %w : tensor<64xf32>, tensor<64x64xf32>) outs(%row : tensor<64xf32>) -> tensor<64xf32>
  %b = linalg.matmul ins(%x, %w : tensor<12x64xf32>, tensor<64x64xf32>) outs(%init : tensor<12x64xf32>) -> tensor<12x64xf32>
  %j = arith.andi %i, %c63 : index
  %element = tensor.extract %w[%c0, %j] : tensor<64x64xf32>
  return %a, %b, %element : tensor<64xf32>, tensor<12x64xf32>, f32
}
// CHECK-LABEL: func @shared(
//       CHECK:   %[[PACKED:.+]] = linalg.generic {{.+}} : tensor<4x64x16xf32>)
//       CHECK:   linalg.generic {{.+}} ins(%{{.+}}, %[[PACKED]] : tensor<64xf32>,
//       CHECK:   linalg.generic {{.+}} ins(%{{.+}}, %[[PACKED]] : tensor<12x64xf32>,
//       CHECK:   tensor.extract %[[PACKED]][

// -----
// The weights are also returned, so panels would be a second copy of them.
func.func @keeps_returned_weights(%x: tensor<12x64xf32>, %init: tensor<12x64xf32>) -> (tensor<12x64xf32>, tensor<64x64xf32>) {
  %w = arith.constant dense<2.0> : tensor<64x64xf32>
  // expected-decline {{another op reads the same weights, and can't take their panels}}
  %r = linalg.matmul ins(%x, %w : tensor<12x64xf32>, tensor<64x64xf32>) outs(%init : tensor<12x64xf32>) -> tensor<12x64xf32>
  return %r, %w : tensor<12x64xf32>, tensor<64x64xf32>
}
// CHECK-LABEL: func @keeps_returned_weights(
//  CHECK-NEXT:   %[[W:.+]] = arith.constant
//  CHECK-NEXT:   linalg.generic {{.+}} ins(%{{.+}}, %[[W]] :

// -----
// Codes and scales go into panels, from which their decoder gives panels.
func.func @decoded(%x0: tensor<12x4xf32>, %init: tensor<12x56xf32>) -> (tensor<12x56xf32>) {
  %codes = arith.constant dense<3> : tensor<56x4xi8>
  %scales = arith.constant dense<2.0> : tensor<56x2xf32>
  %empty = tensor.empty() : tensor<4x56xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(k, n) -> (n, k)>, affine_map<(k, n) -> (n, k floordiv 2)>, affine_map<(k, n) -> (k, n)>], iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<56x4xi8>, tensor<56x2xf32>) outs(%empty : tensor<4x56xf32>) {
  ^bb0(%code: i8, %scale: f32, %unused: f32):
    %position = linalg.index 0 : index
    %offset = arith.index_cast %position : index to i8
    %sum = arith.addi %code, %offset : i8
    %number = arith.sitofp %sum : i8 to f32
    %element = arith.mulf %number, %scale : f32
    linalg.yield %element : f32
  } -> tensor<4x56xf32>
  %r0 = linalg.matmul ins(%x0, %w : tensor<12x4xf32>, tensor<4x56xf32>) outs(%init : tensor<12x56xf32>) -> tensor<12x56xf32>
  return %r0 : tensor<12x56xf32>
}
// CHECK-LABEL: func @decoded(
//       CHECK:   %[[CODES:.+]] = linalg.generic {{.+}} -> (d0 floordiv [[WIDTH:[0-9]+]], d1, d0 mod [[WIDTH]])>{{.+}} : tensor<56x4xi8>)
//       CHECK:   %[[SCALES:.+]] = linalg.generic {{.+}} : tensor<56x2xf32>)
//       CHECK:   %[[W:.+]] = linalg.generic {{.+}} -> (d0, d1 floordiv 2, d2)>{{.+}} ins(%[[CODES]], %[[SCALES]] :
//       CHECK:     linalg.index 1
//       CHECK:   linalg.generic {{.+}} -> (d1 floordiv [[WIDTH]], d2, d1 mod [[WIDTH]])>{{.+}} ins(%{{.+}}, %[[W]] :

// -----
func.func @decoded_by_column(%x0: tensor<12x4xf32>, %init: tensor<12x56xf32>) -> (tensor<12x56xf32>) {
  %codes = arith.constant dense<3> : tensor<56x4xi8>
  %scales = arith.constant dense<2.0> : tensor<56x2xf32>
  %empty = tensor.empty() : tensor<4x56xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(k, n) -> (n, k)>, affine_map<(k, n) -> (n, k floordiv 2)>, affine_map<(k, n) -> (k, n)>], iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<56x4xi8>, tensor<56x2xf32>) outs(%empty : tensor<4x56xf32>) {
  ^bb0(%code: i8, %scale: f32, %unused: f32):
    %position = linalg.index 1 : index
    %offset = arith.index_cast %position : index to i8
    %sum = arith.addi %code, %offset : i8
    %number = arith.sitofp %sum : i8 to f32
    %element = arith.mulf %number, %scale : f32
    linalg.yield %element : f32
  } -> tensor<4x56xf32>
  // expected-decline {{computes with the positions of their columns}}
  %r0 = linalg.matmul ins(%x0, %w : tensor<12x4xf32>, tensor<4x56xf32>) outs(%init : tensor<12x56xf32>) -> tensor<12x56xf32>
  return %r0 : tensor<12x56xf32>
}
// CHECK-LABEL: func @decoded_by_column(
//       CHECK:   linalg.generic {{.+}} : tensor<12x4xf32>, tensor<4x56xf32>)

// -----
// Panels would be a second copy of the codes.
func.func @shared_codes(%x0: tensor<12x4xf32>, %init: tensor<12x56xf32>) -> (tensor<12x56xf32>, tensor<56x4xi8>) {
  %codes = arith.constant dense<3> : tensor<56x4xi8>
  %scales = arith.constant dense<2.0> : tensor<56x2xf32>
  %empty = tensor.empty() : tensor<4x56xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(k, n) -> (n, k)>, affine_map<(k, n) -> (n, k floordiv 2)>, affine_map<(k, n) -> (k, n)>], iterator_types = ["parallel", "parallel"]}
      ins(%codes, %scales : tensor<56x4xi8>, tensor<56x2xf32>) outs(%empty : tensor<4x56xf32>) {
  ^bb0(%code: i8, %scale: f32, %unused: f32):
    %position = linalg.index 0 : index
    %offset = arith.index_cast %position : index to i8
    %sum = arith.addi %code, %offset : i8
    %number = arith.sitofp %sum : i8 to f32
    %element = arith.mulf %number, %scale : f32
    linalg.yield %element : f32
  } -> tensor<4x56xf32>
  %r0 = linalg.matmul ins(%x0, %w : tensor<12x4xf32>, tensor<4x56xf32>) outs(%init : tensor<12x56xf32>) -> tensor<12x56xf32>
  return %r0, %codes : tensor<12x56xf32>, tensor<56x4xi8>
}
// CHECK-LABEL: func @shared_codes(
//       CHECK:   linalg.generic {{.+}} : tensor<12x4xf32>, tensor<4x56xf32>)

// -----
// The decoded weights are needed as they are, so their decoder is not asked for panels.
func.func @keeps_decoded_weights_that_are_returned(%x: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %codes = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %empty = tensor.empty() : tensor<2x2xf32>
  %w = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%codes : tensor<2x2xi8>) outs(%empty : tensor<2x2xf32>) {
  ^bb0(%code: i8, %out: f32):
    %v = arith.sitofp %code : i8 to f32
    linalg.yield %v : f32
  } -> tensor<2x2xf32>
  %r = linalg.matmul ins(%x, %w : tensor<2x2xf32>, tensor<2x2xf32>) outs(%x : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r, %w : tensor<2x2xf32>, tensor<2x2xf32>
}
// CHECK-LABEL: func.func @keeps_decoded_weights_that_are_returned(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: tensor<2x2xf32>)
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi8>
//       CHECK:   %[[W:.+]] = linalg.generic {{.+}} ins(%[[CST]] : tensor<2x2xi8>) outs(%{{[a-z0-9_]+}}
//  CHECK-SAME:       : tensor<2x2xf32>)
//       CHECK:   %[[R:.+]] = linalg.generic {{.+}} ins(%[[X]], %[[W]] : tensor<2x2xf32>,
//  CHECK-SAME:       tensor<2x2xf32>) outs(%[[X]] : tensor<2x2xf32>)
//       CHECK:   return %[[R]], %[[W]]

// -----
// From 32 vectors of columns on, one row reads panels rather than taking dot products with the rows of the weights.
func.func @vector_times_wide_weights(%x: tensor<1024xf32>, %y: tensor<256xf32>, %z: tensor<255xf32>) -> (tensor<256xf32>, tensor<255xf32>) {
  %v = arith.constant dense<1.0> : tensor<256x1024xf32>
  %w = arith.constant dense<2.0> : tensor<255x1024xf32>
  %a = linalg.matvec ins(%v, %x : tensor<256x1024xf32>, tensor<1024xf32>) outs(%y : tensor<256xf32>) -> tensor<256xf32>
  %b = linalg.matvec ins(%w, %x : tensor<255x1024xf32>, tensor<1024xf32>) outs(%z : tensor<255xf32>) -> tensor<255xf32>
  return %a, %b : tensor<256xf32>, tensor<255xf32>
}
// CHECK-LABEL: func @vector_times_wide_weights(
//       CHECK:   ins({{.+}} : tensor<8x1024x32xf32>, tensor<1024xf32>)
//       CHECK:   ins({{.+}} : tensor<255x1024xf32>, tensor<1024xf32>)
