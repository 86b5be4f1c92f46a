// RUN: tensorc-opt %s --split-input-file --mlir-print-local-scope --transform-interpreter --drop-schedule \
// RUN:   | filecheck %s

func.func @channels_of_an_image(%x: tensor<8x8x1x1x1x2xf32>, %y: tensor<1x6x6x2xf32>) -> tensor<1x6x6x2xf32> {
  %made = iree_linalg_ext.winograd.output_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2]) ins(%x : tensor<8x8x1x1x1x2xf32>) outs(%y : tensor<1x6x6x2xf32>) -> tensor<1x6x6x2xf32>
  %r = linalg.negf ins(%made : tensor<1x6x6x2xf32>) outs(%y : tensor<1x6x6x2xf32>) -> tensor<1x6x6x2xf32>
  return %r : tensor<1x6x6x2xf32>
}
// CHECK-LABEL: func @channels_of_an_image(
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2)
//       CHECK:     iree_linalg_ext.winograd.output_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2]) {{.+}} outs({{.+}} : tensor<1x6x6x1xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<1x6x6x1xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %output_transform = transform.structured.match ops{["iree_linalg_ext.winograd.output_transform"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf tile_sizes [0, 0, 0, 1] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %output_transform into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
// The op makes no such part, so the loop gets all of it.
func.func @rows_of_an_image(%x: tensor<8x8x1x1x1x1xf32>, %y: tensor<1x6x6x1xf32>) -> tensor<1x6x6x1xf32> {
  %made = iree_linalg_ext.winograd.output_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2]) ins(%x : tensor<8x8x1x1x1x1xf32>) outs(%y : tensor<1x6x6x1xf32>) -> tensor<1x6x6x1xf32>
  %r = linalg.negf ins(%made : tensor<1x6x6x1xf32>) outs(%y : tensor<1x6x6x1xf32>) -> tensor<1x6x6x1xf32>
  return %r : tensor<1x6x6x1xf32>
}
// CHECK-LABEL: func @rows_of_an_image(
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2)
//       CHECK:     iree_linalg_ext.winograd.output_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2]) {{.+}} outs({{.+}} : tensor<1x6x6x1xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<1x3x6x1xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %output_transform = transform.structured.match ops{["iree_linalg_ext.winograd.output_transform"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf tile_sizes [0, 3] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %output_transform into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
// The op makes no such part, so the loop gets all of it.
func.func @columns_of_an_image(%x: tensor<8x8x1x1x1x1xf32>, %y: tensor<1x6x6x1xf32>) -> tensor<1x6x6x1xf32> {
  %made = iree_linalg_ext.winograd.output_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2]) ins(%x : tensor<8x8x1x1x1x1xf32>) outs(%y : tensor<1x6x6x1xf32>) -> tensor<1x6x6x1xf32>
  %r = linalg.negf ins(%made : tensor<1x6x6x1xf32>) outs(%y : tensor<1x6x6x1xf32>) -> tensor<1x6x6x1xf32>
  return %r : tensor<1x6x6x1xf32>
}
// CHECK-LABEL: func @columns_of_an_image(
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2)
//       CHECK:     iree_linalg_ext.winograd.output_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2]) {{.+}} outs({{.+}} : tensor<1x6x6x1xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<1x6x3x1xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %output_transform = transform.structured.match ops{["iree_linalg_ext.winograd.output_transform"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf tile_sizes [0, 0, 3] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %output_transform into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @rows_of_transformed_tiles(%x: tensor<1x14x8x1xf32>, %y: tensor<8x8x1x2x1x1xf32>) -> tensor<8x8x1x2x1x1xf32> {
  %made = iree_linalg_ext.winograd.input_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2]) ins(%x : tensor<1x14x8x1xf32>) outs(%y : tensor<8x8x1x2x1x1xf32>) -> tensor<8x8x1x2x1x1xf32>
  %r = linalg.negf ins(%made : tensor<8x8x1x2x1x1xf32>) outs(%y : tensor<8x8x1x2x1x1xf32>) -> tensor<8x8x1x2x1x1xf32>
  return %r : tensor<8x8x1x2x1x1xf32>
}
// CHECK-LABEL: func @rows_of_transformed_tiles(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) in (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[APPLY:.+]] = affine.apply affine_map<()[s0] -> (s0 * 6)>()[%[[I]]]
//  CHECK-NEXT:     affine.apply affine_map<()[s0] -> (s0 * -6 + 14)>()[%[[I]]]
//  CHECK-NEXT:     %[[MIN:.+]] = affine.min affine_map<()[s0] -> (s0 * -6 + 14, 8)>()[%[[I]]]
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][0, %[[APPLY]], 0, 0] [1, %[[MIN]], 8, 1]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[Y]][0, 0, 0, %[[I]], 0, 0] [8, 8, 1, 1, 1, 1]
//  CHECK-NEXT:     %[[INPUT_TRANSFORM:.+]] = iree_linalg_ext.winograd.input_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2]) ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<8x8x1x1x1x1xf32>)
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC]][0, 0, 0, %[[I]], 0, 0] [8, 8, 1, 1, 1, 1]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[INPUT_TRANSFORM]] : {{.+}}) outs(%[[SLICE_3]] : tensor<8x8x1x1x1x1xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][0, 0, 0, %[[I]], 0, 0] [8, 8, 1, 1, 1, 1]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %input_transform = transform.structured.match ops{["iree_linalg_ext.winograd.input_transform"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf tile_sizes [0, 0, 0, 1] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %input_transform into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
// The op makes no such part, so the loop gets all of it.
func.func @part_of_a_transformed_tile(%x: tensor<1x8x8x1xf32>, %y: tensor<8x8x1x1x1x1xf32>) -> tensor<8x8x1x1x1x1xf32> {
  %made = iree_linalg_ext.winograd.input_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2]) ins(%x : tensor<1x8x8x1xf32>) outs(%y : tensor<8x8x1x1x1x1xf32>) -> tensor<8x8x1x1x1x1xf32>
  %r = linalg.negf ins(%made : tensor<8x8x1x1x1x1xf32>) outs(%y : tensor<8x8x1x1x1x1xf32>) -> tensor<8x8x1x1x1x1xf32>
  return %r : tensor<8x8x1x1x1x1xf32>
}
// CHECK-LABEL: func @part_of_a_transformed_tile(
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2)
//       CHECK:     iree_linalg_ext.winograd.input_transform output_tile_size(6) kernel_size(3) image_dimensions([1, 2]) {{.+}} outs({{.+}} : tensor<8x8x1x1x1x1xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<4x8x1x1x1x1xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %input_transform = transform.structured.match ops{["iree_linalg_ext.winograd.input_transform"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf tile_sizes [4] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %input_transform into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @sorted_rows(%y: tensor<1x2x1x3xf32>) -> tensor<1x2x1x3xf32> {
  %made = iree_linalg_ext.sort dimension(3) outs(%y : tensor<1x2x1x3xf32>) {
  ^bb0(%a: f32, %b: f32):
    %less = arith.cmpf olt, %a, %b : f32
    iree_linalg_ext.yield %less : i1
  } -> tensor<1x2x1x3xf32>
  %r = linalg.negf ins(%made : tensor<1x2x1x3xf32>) outs(%y : tensor<1x2x1x3xf32>) -> tensor<1x2x1x3xf32>
  return %r : tensor<1x2x1x3xf32>
}
// CHECK-LABEL: func @sorted_rows(
//  CHECK-SAME:     %[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) in (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[Y]][0, %[[I]], 0, 0] [1, 1, 1, 3]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[Y]][0, %[[I]], 0, 0] [1, 1, 1, 3]
//  CHECK-NEXT:     %[[SORT:.+]] = iree_linalg_ext.sort dimension(3) ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<1x1x1x3xf32>)
//       CHECK:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC]][0, %[[I]], 0, 0] [1, 1, 1, 3]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SORT]] : {{.+}}) outs(%[[SLICE_3]] : tensor<1x1x1x3xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][0, %[[I]], 0, 0] [1, 1, 1, 3]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %sort = transform.structured.match ops{["iree_linalg_ext.sort"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf tile_sizes [0, 1] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %sort into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
// The op makes no such part, so the loop gets all of it.
func.func @part_of_an_fft(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %c1 = arith.constant 1 : index
  %made, %other = iree_linalg_ext.fft ins(%c1 : index) outs(%x, %y : tensor<4xf32>, tensor<4xf32>) : tensor<4xf32>, tensor<4xf32>
  %r = linalg.negf ins(%made : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @part_of_an_fft(
//   CHECK-NOT:   ins(
//       CHECK:   scf.forall (%{{.+}}) in (2)
//       CHECK:     iree_linalg_ext.fft {{.+}} outs({{.+}} : tensor<4xf32>, tensor<4xf32>) : tensor<4xf32>, tensor<4xf32>
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %fft = transform.structured.match ops{["iree_linalg_ext.fft"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf tile_sizes [2] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %fft into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @pad(%x: tensor<3xf32>, %y: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %made = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<4xf32>
  %r = linalg.negf ins(%made : tensor<4xf32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @pad(
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2)
//       CHECK:     tensor.pad %{{.+}} low[%{{.+}}] high[%{{.+}}]
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf tile_sizes [2] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %pad into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @whole_tiles_of_a_pack(%x: tensor<4xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %made = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<4xf32> -> tensor<2x2xf32>
  %r = linalg.negf ins(%made : tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @whole_tiles_of_a_pack(
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       pack %{{.+}} inner_dims_pos = [0] inner_tiles = [2] into %{{.+}} : tensor<2xf32>
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<1x2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %pack = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf tile_sizes [1] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %pack into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
// The op makes no such part, so the loop gets all of it.
func.func @one_of_two_tile_axes_is_cut(%x: tensor<2x2xf32>, %y: tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32> {
  %made = linalg.pack %x inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %y : tensor<2x2xf32> -> tensor<1x1x2x2xf32>
  %r = linalg.negf ins(%made : tensor<1x1x2x2xf32>) outs(%y : tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32>
  return %r : tensor<1x1x2x2xf32>
}
// CHECK-LABEL: func @one_of_two_tile_axes_is_cut(
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2)
//  CHECK-NEXT:     linalg.pack %{{.+}} inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %{{.+}} : tensor<2x2xf32>
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<1x1x1x2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %pack = transform.structured.match ops{["linalg.pack"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf tile_sizes [0, 0, 1] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %pack into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @first_of_a_sorted_axis(%y: tensor<4xf32>, %z: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %made = iree_linalg_ext.sort dimension(0) outs(%y : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %less = arith.cmpf olt, %a, %b : f32
    iree_linalg_ext.yield %less : i1
  } -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%acc = %z) -> (tensor<2xf32>) {
    %first = tensor.extract_slice %made[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %next = linalg.add ins(%first, %acc : tensor<2xf32>, tensor<2xf32>) outs(%acc : tensor<2xf32>) -> tensor<2xf32>
    scf.yield %next : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @first_of_a_sorted_axis(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//  CHECK-NEXT:     iree_linalg_ext.sort dimension(0) {{.+}} outs({{.+}} : tensor<4xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <add> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %sort = transform.structured.match ops{["iree_linalg_ext.sort"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %sort into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
// A pad has no init for the loop to start from.
func.func @pad_as_init(%x: tensor<3xf32>, %y: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %made = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<3xf32> to tensor<4xf32>
  %r = linalg.negf ins(%y : tensor<4xf32>) outs(%made : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @pad_as_init(
//  CHECK-NEXT:   tensor.pad %{{.+}} low[1] high[0]
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     tensor.pad %{{.+}} low[%{{.+}}] high[%{{.+}}]
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %pad = transform.structured.match ops{["tensor.pad"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %negf tile_sizes [2] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %pad into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @slice_drops_an_axis(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = linalg.negf ins(%x : tensor<2x3xf32>) outs(%x : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%acc = %y) -> (tensor<3xf32>) {
    %row = tensor.extract_slice %n[%i, 0] [1, 3] [1, 1] : tensor<2x3xf32> to tensor<3xf32>
    %next = linalg.add ins(%row, %acc : tensor<3xf32>, tensor<3xf32>) outs(%acc : tensor<3xf32>) -> tensor<3xf32>
    scf.yield %next : tensor<3xf32>
  }
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @slice_drops_an_axis(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [1, 3]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[I]], 0] [1, 3]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<1x3xf32>)
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[NEGF]][0, 0] [1, 3]
//  CHECK-NEXT:     %[[ADD:.+]] = linalg.elementwise <add> ins(%[[SLICE_3]], %[[ACC]] : {{.+}}) outs(%[[ACC]] : tensor<3xf32>)
//  CHECK-NEXT:     scf.yield %[[ADD]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %negf into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
// The loop's own operand and the return keep the first op.
func.func @whole_use_and_users_outside(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%acc = %n) -> (tensor<2xf32>) {
    %next = linalg.add ins(%n, %acc : tensor<2xf32>, tensor<2xf32>) outs(%acc : tensor<2xf32>) -> tensor<2xf32>
    scf.yield %next : tensor<2xf32>
  }
  return %r, %n : tensor<2xf32>, tensor<2xf32>
}
// CHECK-LABEL: func @whole_use_and_users_outside(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[X]] : {{.+}}) outs(%[[X]] : tensor<2xf32>)
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %{{.+}} = %[[C0]] to %[[C2]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[NEGF]])
//  CHECK-NEXT:     %[[NEGF_2:.+]] = linalg.elementwise <negf> ins(%[[X]] : {{.+}}) outs(%[[X]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[ADD:.+]] = linalg.elementwise <add> ins(%[[NEGF_2]], %[[ACC]] : {{.+}}) outs(%[[ACC]] : tensor<2xf32>)
//  CHECK-NEXT:     scf.yield %[[ADD]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]], %[[NEGF]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %negf into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @one_slice_has_strides(%x: tensor<4xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%acc = %y) -> (tensor<2xf32>) {
    %even = tensor.extract_slice %n[0] [2] [2] : tensor<4xf32> to tensor<2xf32>
    %half = tensor.extract_slice %n[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
    %next = linalg.add ins(%even, %half : tensor<2xf32>, tensor<2xf32>) outs(%acc : tensor<2xf32>) -> tensor<2xf32>
    scf.yield %next : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
// CHECK-LABEL: func @one_slice_has_strides(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[C0:.+]] = arith.constant 0
//  CHECK-NEXT:   %[[C1:.+]] = arith.constant 1
//  CHECK-NEXT:   %[[C2:.+]] = arith.constant 2
//  CHECK-NEXT:   %[[FOR:.+]] = scf.for %[[I:[a-z0-9_]+]] = %[[C0]] to %[[C2]] step %[[C1]] iter_args(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[X]] : {{.+}}) outs(%[[X]] : tensor<4xf32>)
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[NEGF]][0] [2] [2]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[SLICE_3:.+]] = tensor.extract_slice %[[X]][%[[I]]] [2]
//  CHECK-NEXT:     %[[NEGF_2:.+]] = linalg.elementwise <negf> ins(%[[SLICE_2]] : {{.+}}) outs(%[[SLICE_3]] : tensor<2xf32>)
//  CHECK-NEXT:     %[[ADD:.+]] = linalg.elementwise <add> ins(%[[SLICE]], %[[NEGF_2]] : {{.+}}) outs(%[[ACC]] : tensor<2xf32>)
//  CHECK-NEXT:     scf.yield %[[ADD]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FOR]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    %fused, %same = transform.structured.fuse_into_containing_op %negf into %for : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
// What the outer loop carries is the fill only in its first trip.
func.func @carried_by_an_outer_loop(%x: tensor<4xf32>, %v: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %filled = linalg.fill ins(%v : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%acc = %filled) -> (tensor<4xf32>) {
    %next = linalg.negf ins(%acc : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}
// CHECK-LABEL: func @carried_by_an_outer_loop(
//       CHECK:   = linalg.
//  CHECK-SAME:     fill {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   scf.for %{{.+}}
//   CHECK-NOT:     ins(
//       CHECK:     scf.for %{{.+}}
//       CHECK:       = linalg.
//  CHECK-SAME:         elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:       ins(
//       CHECK:       scf.yield
//  CHECK-NEXT:     }
//  CHECK-NEXT:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.fuse %negf tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @container_is_inside_the_producer(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  // expected-decline {{the producer is not outside the containing op}}
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%acc = %x) -> (tensor<2xf32>) {
    %next = linalg.negf ins(%acc : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
    scf.yield %next : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %for into %negf : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
func.func @only_the_loop_reads_it(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  // expected-decline {{no slice of it is taken there}}
  %n = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%acc = %n) -> (tensor<2xf32>) {
    %next = linalg.abs ins(%acc : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
    scf.yield %next : tensor<2xf32>
  }
  return %r : tensor<2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !op) {
    transform.sequence %top : !op failures(suppress) {
    ^bb0(%root: !op):
      %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
      %for = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
      %fused, %same = transform.structured.fuse_into_containing_op %negf into %for : (!op, !op) -> (!op, !op)
    }
    transform.yield
  }
}

// -----
// And the op stays for its user after the loop.
func.func @each_read_gets_a_tile(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %n = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %a = linalg.abs ins(%n : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.add ins(%n, %a : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r, %n : tensor<4xf32>, tensor<4xf32>
}
// CHECK-LABEL: func @each_read_gets_a_tile(
//  CHECK-NEXT:   linalg.elementwise <negf> {{.+}} outs({{.+}} : tensor<4xf32>)
//  CHECK-NEXT:   scf.forall (%{{.+}}) = (0) to (4) step (2)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <abs> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <add> {{.+}} outs({{.+}} : tensor<2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.fuse %add tile_sizes [2] {use_forall} : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @overlapping_tiles_of_an_init(%x: tensor<2x2xf32>, %y: tensor<3xf32>, %v: f32) -> tensor<3xf32> {
  %filled = linalg.fill ins(%v : f32) outs(%y : tensor<3xf32>) -> tensor<3xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xf32>) outs(%filled : tensor<3xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.addf %in, %out : f32
    linalg.yield %new : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}
// CHECK-LABEL: func @overlapping_tiles_of_an_init(
//  CHECK-NEXT:   linalg.fill {{.+}} outs({{.+}} : tensor<3xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.fuse %generic tile_sizes [1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @transposed_result(%x: tensor<2x2xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %made = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2x2xf32>
  %r = linalg.negf ins(%made : tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @transposed_result(
//  CHECK-SAME:     %[[X:[a-z0-9_]+]]: {{[^%]+}}%[[Y:[a-z0-9_]+]]:
//  CHECK-NEXT:   %[[FORALL:.+]] = scf.forall (%[[I:[a-z0-9_]+]]) in (2) shared_outs(%[[ACC:[a-z0-9_]+]] = %[[Y]])
//  CHECK-NEXT:     %[[SLICE:.+]] = tensor.extract_slice %[[X]][0, %[[I]]] [2, 1]
//  CHECK-NEXT:     %[[SLICE_2:.+]] = tensor.extract_slice %[[Y]][%[[I]], 0] [1, 2]
//  CHECK-NEXT:     %[[GENERIC:.+]] = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1, d0)>], iterator_types = ["parallel", "parallel"]} ins(%[[SLICE]] : {{.+}}) outs(%[[SLICE_2]] : tensor<1x2xf32>)
//       CHECK:     %[[SLICE_3:.+]] = tensor.extract_slice %[[ACC]][%[[I]], 0] [1, 2]
//  CHECK-NEXT:     %[[NEGF:.+]] = linalg.elementwise <negf> ins(%[[GENERIC]] : {{.+}}) outs(%[[SLICE_3]] : tensor<1x2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//  CHECK-NEXT:       tensor.parallel_insert_slice %[[NEGF]] into %[[ACC]][%[[I]], 0] [1, 2]
//  CHECK-NEXT:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[FORALL]]
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf tile_sizes [1] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %generic into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @diagonal_result(%x: tensor<2xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %made = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<2xf32>) outs(%y : tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %new = arith.mulf %in, %in : f32
    linalg.yield %new : f32
  } -> tensor<2x2xf32>
  %r = linalg.negf ins(%made : tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @diagonal_result(
//  CHECK-NEXT:   scf.forall (%{{.+}}) in (2)
//  CHECK-NEXT:     linalg.generic {{.+}} outs({{.+}} : tensor<2x2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<1x2xf32>)
//  CHECK-NEXT:     scf.forall.in_parallel {
//       CHECK:     }
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_forall %negf tile_sizes [1] : (!op) -> (!op, !op)
    %fused, %same = transform.structured.fuse_into_containing_op %generic into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @slice_is_all_of_it(%x: tensor<4x2xf32>, %w: tensor<2xf32>) -> tensor<4x2xf32> {
  %n = linalg.negf ins(%w : tensor<2xf32>) outs(%w : tensor<2xf32>) -> tensor<2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x, %n : tensor<4x2xf32>, tensor<2xf32>) outs(%x : tensor<4x2xf32>) {
  ^bb0(%in: f32, %in1: f32, %out: f32):
    %term = arith.subf %in, %in1 : f32
    linalg.yield %term : f32
  } -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @slice_is_all_of_it(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       generic {{.+}} outs({{.+}} : tensor<2x2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %generic = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.fuse %generic tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
func.func @rows_of_a_gather(%x: tensor<4x2xf32>, %y: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %at = arith.constant dense<[3, 0]> : tensor<2xi32>
  %made = iree_linalg_ext.gather dimension_map = [0] ins(%x, %at : tensor<4x2xf32>, tensor<2xi32>) outs(%y : tensor<2x2xf32>) -> tensor<2x2xf32>
  %r = linalg.negf ins(%made : tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// CHECK-LABEL: func @rows_of_a_gather(
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     iree_linalg_ext.gather dimension_map = [0] {{.+}} outs({{.+}} : tensor<1x2xf32>)
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<1x2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.fuse %negf tile_sizes [1] : (!op) -> (!op, !op)
    transform.yield
  }
}

// -----
// Any update may land in them, so the op stays outside.
func.func @rows_of_a_scatter(%x: tensor<2x2xf32>, %y: tensor<4x2xf32>) -> tensor<4x2xf32> {
  %at = arith.constant dense<[3, 0]> : tensor<2xi32>
  %made = iree_linalg_ext.scatter dimension_map = [0] unique_indices(true) ins(%x, %at : tensor<2x2xf32>, tensor<2xi32>) outs(%y : tensor<4x2xf32>) {
  ^bb0(%new: f32, %old: f32):
    iree_linalg_ext.yield %new : f32
  } -> tensor<4x2xf32>
  %r = linalg.negf ins(%made : tensor<4x2xf32>) outs(%y : tensor<4x2xf32>) -> tensor<4x2xf32>
  return %r : tensor<4x2xf32>
}
// CHECK-LABEL: func @rows_of_a_scatter(
//       CHECK:   iree_linalg_ext.scatter dimension_map = [0] unique_indices(true) {{.+}} outs({{.+}} : tensor<4x2xf32>)
//   CHECK-NOT:   ins(
//       CHECK:   scf.for %{{.+}}
//       CHECK:     = linalg.
//  CHECK-SAME:       elementwise <negf> {{.+}} outs({{.+}} : tensor<2x2xf32>)
//   CHECK-NOT:     ins(
//       CHECK:     scf.yield
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %negf = transform.structured.match ops{["linalg.negf"]} in %root : (!op) -> !op
    %tiled, %loop = transform.structured.fuse %negf tile_sizes [2] : (!op) -> (!op, !op)
    transform.yield
  }
}
