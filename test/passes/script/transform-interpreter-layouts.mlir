// RUN: tensorc-opt %s --split-input-file --transform-interpreter --drop-schedule | filecheck %s

// CHECK-LABEL: func.func @pad_to_the_tile(
// CHECK: tensor.pad
// CHECK: linalg.matmul ins({{.+}} : tensor<3x3xf32>, tensor<3x6xf32>)
// CHECK: tensor.extract_slice
// CHECK: bufferization.materialize_in_destination
// CHECK: return
func.func @pad_to_the_tile(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [3, 0, 3] : (!op) -> (!op, !op, !op)
    %padded, %pads, %copies = transform.structured.pad %tiled {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], padding_dimensions = [0, 2]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// With no values given, a maximum is padded with minus infinity.
// CHECK-LABEL: func.func @pad_with_the_identity(
// CHECK: arith.constant 0xFF800000
// CHECK: tensor.pad
// CHECK: linalg.generic
// CHECK: linalg.copy
// CHECK: return
func.func @pad_with_the_identity(%a: tensor<4x?xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x?xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %out: f32):
    %y = arith.maximumf %x, %out : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %padded, %pads, %copies = transform.structured.pad %op pad_to_multiple_of [8] {padding_dimensions = [1], copy_back_op = "linalg.copy"} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// Each tile of the right matrix is copied once, and not once for each tile of rows.
// CHECK-LABEL: func.func @hoisted_pad(
// CHECK: tensor.empty() : tensor<2x3x4xf32>
// CHECK: scf.for
// CHECK: tensor.pad {{.+}} nofold
// CHECK: linalg.transpose
// CHECK: scf.for
// CHECK: scf.for
// CHECK-NOT: tensor.pad
// CHECK: linalg.matmul
// CHECK: return
func.func @hoisted_pad(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [4, 3] : (!op) -> (!op, !op, !op)
    %padded, %pads, %copies = transform.structured.pad %tiled {nofold_flags = [0, 1], copy_back_op = "none"} : (!op) -> (!op, !op, !op)
    %hoisted = transform.structured.hoist_pad %pads by 2 loops, transpose by [1, 0] : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @packed(
// CHECK: linalg.pack %arg0 padding_value{{.+}} -> tensor<3x4x3xf32>
// CHECK: linalg.pack %arg1 inner_dims_pos = [1]
// CHECK: iterator_types = ["parallel", "parallel", "reduction", "parallel", "parallel"]
// CHECK: linalg.unpack
// CHECK: return
func.func @packed(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %op packed_sizes = [3, 2, 0] : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @transposed_result(
// CHECK: linalg.pack %arg2 outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [2, 4]
// CHECK: linalg.unpack {{.+}} outer_dims_perm = [1, 0]
// CHECK: return
func.func @transposed_result(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %packed = transform.structured.pack %op packed_sizes = [4, 2, 0] : (!op) -> !op
    %pack = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !op
    %new, %new_pack, %new_unpack = transform.structured.pack_transpose %pack with_compute_op(%packed) outer_perm = [1, 0] inner_perm = [1, 0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @lowered_pack(
// CHECK: tensor.pad
// CHECK: tensor.expand_shape
// CHECK: linalg.transpose
// CHECK: return
func.func @lowered_pack(%a: tensor<10xf32>, %c: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %zero = arith.constant 0.0 : f32
  %r = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<10xf32> -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !transform.op<"linalg.pack">
    %parts:3 = transform.structured.lower_pack %op : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @lowered_unpack(
// CHECK: linalg.transpose
// CHECK: tensor.collapse_shape
// CHECK: tensor.extract_slice
// CHECK: return
func.func @lowered_unpack(%a: tensor<3x4xf32>, %c: tensor<10xf32>) -> tensor<10xf32> {
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %c : tensor<3x4xf32> -> tensor<10xf32>
  return %r : tensor<10xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!op) -> !transform.op<"linalg.unpack">
    %parts:4 = transform.structured.lower_unpack %op : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @promoted(
// CHECK: memref.alloc() : memref<3x4xf32>
// CHECK: linalg.copy
// CHECK: memref.alloc() : memref<3x6xf32>
// CHECK: linalg.copy
// CHECK: linalg.matmul
// CHECK: linalg.copy
// CHECK: memref.dealloc
// CHECK: return
func.func @promoted(%a: memref<8x4xf32>, %b: memref<4x6xf32>, %c: memref<8x6xf32>) {
  linalg.matmul ins(%a, %b : memref<8x4xf32>, memref<4x6xf32>) outs(%c : memref<8x6xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiled, %loops:1 = transform.structured.tile_using_for %op tile_sizes [3] : (!op) -> (!op, !op)
    %promoted = transform.structured.promote %tiled {operands_to_promote = [0, 2]} : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @interchanged(
// CHECK: iterator_types = ["reduction", "parallel", "parallel"]
// CHECK: return
func.func @interchanged(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %generic = transform.structured.generalize %op : (!op) -> !op
    %new = transform.structured.interchange %generic iterator_interchange = [2, 0, 1] : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @specialized(
// CHECK: linalg.matmul
// CHECK: return
func.func @specialized(%a: tensor<8x4xf32>, %b: tensor<4x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %generic = transform.structured.generalize %op : (!op) -> !op
    %named = transform.structured.specialize %generic : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @decomposed_window(
// CHECK: linalg.conv_1d_nwc_wcf {{.*}}lower
// CHECK: return
func.func @decomposed_window(%a: tensor<1x1x5x2xf32>, %b: tensor<1x2x2x3xf32>, %c: tensor<1x1x4x3xf32>) -> tensor<1x1x4x3xf32> {
  %r = linalg.conv_2d_nhwc_hwcf ins(%a, %b : tensor<1x1x5x2xf32>, tensor<1x2x2x3xf32>)
      outs(%c : tensor<1x1x4x3xf32>) -> tensor<1x1x4x3xf32>
  return %r : tensor<1x1x4x3xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!op) -> !op
    %lower = transform.structured.decompose %op : (!op) -> !op
    transform.annotate %lower "lower" : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @decomposed_softmax(
// CHECK-NOT: linalg.softmax
// CHECK: math.exp
// CHECK: return
func.func @decomposed_softmax(%a: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %r = linalg.softmax dimension(1) ins(%a : tensor<2x4xf32>) outs(%a : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    %last = transform.structured.decompose_interface %op : (!op) -> !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func.func @scalar_loops(
// CHECK: scf.for
// CHECK: scf.for
// CHECK: scf.for
// CHECK: memref.store
// CHECK: } {inner}
// CHECK: return
func.func @scalar_loops(%a: memref<8x4xf32>, %b: memref<4x6xf32>, %c: memref<8x6xf32>) {
  linalg.matmul ins(%a, %b : memref<8x4xf32>, memref<4x6xf32>) outs(%c : memref<8x6xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %loops = transform.structured.convert_to_loops %op : (!op) -> !op
    %i, %j, %k = transform.split_handle %loops : (!op) -> (!op, !op, !op)
    transform.annotate %k "inner" : !op
    transform.yield
  }
}

// -----

// The image grows with the filter, and then to the same multiple.
// CHECK-LABEL: func.func @padded_window(
// CHECK: linalg.conv_1d ins({{.+}} : tensor<8xi32>, tensor<4xi32>)
func.func @padded_window(%a: tensor<4xi32>, %b: tensor<3xi32>, %c: tensor<2xi32>) -> tensor<2xi32> {
  %r = linalg.conv_1d ins(%a, %b : tensor<4xi32>, tensor<3xi32>) outs(%c : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %op = transform.structured.match ops{["linalg.conv_1d"]} in %root : (!op) -> !op
    %padded:3 = transform.structured.pad %op pad_to_multiple_of [4]
        {padding_values = [0 : i32, 0 : i32, 0 : i32], padding_dimensions = [1]} : (!op) -> (!op, !op, !op)
    transform.yield
  }
}
