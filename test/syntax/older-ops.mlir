// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %s -o %t && filecheck %s --input-file=%t
// RUN: tensorc-opt --split-input-file --mlir-print-local-scope %t | diff - %t

func.func @functions(%x: tensor<4xf32>, %scalar: tensor<f32>, %bytes: tensor<4xi8>) {
  %sum = linalg.add {note} ins(%x, %x : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %larger = linalg.elemwise_binary {fun = #linalg.binary_fn<max_signed>}
      ins(%sum, %scalar : tensor<4xf32>, tensor<f32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %casts = linalg.elemwise_unary ins(%bytes : tensor<4xi8>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return
}
// CHECK-LABEL: func @functions(
//  CHECK-NEXT:   %[[SUM:.+]] = linalg.elementwise <add> {note} ins(
//  CHECK-NEXT:   linalg.elementwise <max_signed> indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>, {{.+}} ins(%[[SUM]],
//  CHECK-NEXT:   linalg.generic
//       CHECK:     arith.sitofp
//  CHECK-NEXT:     math.exp

// -----
func.func @products(%x: tensor<4x4xi8>, %y: tensor<4x4xi32>) {
  %0 = linalg.matmul_transpose_b ins(%x, %x : tensor<4x4xi8>, tensor<4x4xi8>) outs(%y : tensor<4x4xi32>) -> tensor<4x4xi32>
  %1 = linalg.matmul_unsigned ins(%x, %x : tensor<4x4xi8>, tensor<4x4xi8>) outs(%y : tensor<4x4xi32>) -> tensor<4x4xi32>
  return
}
// CHECK-LABEL: func @products(
//  CHECK-NEXT:   linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>, affine_map<(d0, d1, d2) -> (d1, d2)>,
//  CHECK-NEXT:   linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(

// -----
func.func @expands(%x: tensor<?x?xf32>) {
  %0 = tensor.expand_shape %x [[0, 1], [2, 3]] : tensor<?x?xf32> into tensor<?x4x1x?xf32>
  return
}
// CHECK-LABEL: func @expands(
//       CHECK:   %[[ROWS:.+]] = tensor.dim
//  CHECK-NEXT:   %[[FOUR:.+]] = arith.constant 4 : index
//  CHECK-NEXT:   %[[OUTER:.+]] = arith.divsi %[[ROWS]], %[[FOUR]]
//       CHECK:   %[[COLUMNS:.+]] = tensor.dim
//  CHECK-NEXT:   tensor.expand_shape {{.+}} output_shape [%[[OUTER]], 4, 1, %[[COLUMNS]]]

// -----
// The oldest attention had no scale, maps or body.
func.func @attention(%q: tensor<1x2x4xf16>, %k: tensor<1x3x4xf16>, %v: tensor<1x5x3xf16>, %init: tensor<1x2x5xf16>) {
  %0 = iree_linalg_ext.attention {transpose_v = true} ins(%q, %k, %v : tensor<1x2x4xf16>, tensor<1x3x4xf16>, tensor<1x5x3xf16>)
      outs(%init : tensor<1x2x5xf16>) -> tensor<1x2x5xf16>
  return
}
// CHECK-LABEL: func @attention(
//  CHECK-NEXT:   %[[ONE:.+]] = arith.constant 1.000000e+00 : f16
//  CHECK-NEXT:   iree_linalg_ext.attention <indexing_maps = [{{.+}} -> (d0, d1, d2)>, {{.+}} -> (d0, d3, d2)>, {{.+}} -> (d0, d4, d3)>,
//  CHECK-SAME:       ins(%{{.+}}, %[[ONE]] :
//  CHECK-NEXT:   ^bb0(%[[SCORE:.+]]: f32):
//  CHECK-NEXT:     iree_linalg_ext.yield %[[SCORE]]

// -----
func.func @extensions(%x: tensor<4xi32>, %tiles: tensor<2x2xi32>) {
  %sorted = iree_linalg_ext.sort dimension(0) outs(%x : tensor<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    %less = arith.cmpi slt, %a, %b : i32
    iree_linalg_ext.yield %less : i1
  } -> tensor<4xi32>
  %packed = iree_linalg_ext.pack %x inner_dims_pos = [0] inner_tiles = [2] into %tiles
      : (tensor<4xi32> tensor<2x2xi32>) -> tensor<2x2xi32>
  %reversed = iree_linalg_ext.reverse dimensions(dense<0> : tensor<1xi64>)
      ins(%x : tensor<4xi32>) outs(%sorted : tensor<4xi32>) : tensor<4xi32>
  return
}
// CHECK-LABEL: func @extensions(
//  CHECK-SAME:     %[[X:[a-z0-9]+]]: tensor<4xi32>
//  CHECK-NEXT:   iree_linalg_ext.sort dimension(0) ins(%[[X]] : tensor<4xi32>) outs(%[[X]] : tensor<4xi32>)
//       CHECK:   linalg.pack %[[X]]
//       CHECK:   %[[LAST:.+]] = arith.constant 3 : index
//       CHECK:     %[[I:.+]] = linalg.index 0
//  CHECK-NEXT:     %[[MIRRORED:.+]] = arith.subi %[[LAST]], %[[I]]
//  CHECK-NEXT:     tensor.extract %[[X]][%[[MIRRORED]]]

// -----
func.func @others(%x: f32, %row: vector<4xf32>, %lane: i32, %n: index) {
  %size = math.abs %x : f32
  %kept = util.do_not_optimize(%x) : f32
  %first = vector.extract %row[0] : vector<4xf32>
  %any = vector.extractelement %row[%lane : i32] : vector<4xf32>
  %changed = vector.insertelement %x, %row[%n : index] : vector<4xf32>
  %weights = arith.constant opaque<"elided_large_const", "0xDEADBEEF"> : tensor<64xf32>
  scf.foreach_thread (%i) in (%n) {
    scf.foreach_thread.perform_concurrently {}
  }
  return
}
// CHECK-LABEL: func @others(
//  CHECK-NEXT:   math.absf
//  CHECK-NEXT:   util.optimization_barrier
//  CHECK-NEXT:   vector.extract %{{.+}}[0] : f32 from vector<4xf32>
//  CHECK-NEXT:   %[[LANE:.+]] = arith.index_cast
//  CHECK-NEXT:   vector.extract %{{.+}}[%[[LANE]]] : f32 from vector<4xf32>
//  CHECK-NEXT:   vector.insert %{{.+}} : f32 into vector<4xf32>
//  CHECK-NEXT:   arith.constant dense_resource<__elided__> : tensor<64xf32>
//  CHECK-NEXT:   scf.forall

// -----
func.func @vector_reductions(%rows: vector<2x4xf32>, %row: vector<4xf32>) {
  %maxima = vector.multi_reduction <maxf>, %rows [1] : vector<2x4xf32> to vector<2xf32>
  %sum = vector.multi_reduction #vector.kind<add>, %rows [0, 1] : vector<2x4xf32> to f32
  %least = vector.reduction <minf>, %row : vector<4xf32> into f32
  return
}
// CHECK-LABEL: func @vector_reductions(
//  CHECK-NEXT:   %[[LOWEST:.+]] = arith.constant dense<0xFF800000> : vector<2xf32>
//  CHECK-NEXT:   vector.multi_reduction <maximumf>, %{{.+}}, %[[LOWEST]] [1]
//  CHECK-NEXT:   %[[ZERO:.+]] = arith.constant -0.000000e+00 : f32
//  CHECK-NEXT:   vector.multi_reduction <add>, %{{.+}}, %[[ZERO]] [0, 1]
//  CHECK-NEXT:   vector.reduction <minimumf>,

// -----
func.func @exports_into(%x: tensor<4xf32>, %storage: !hal.buffer) -> !hal.buffer_view {
  %view = hal.tensor.export %x "y" into(%storage : !hal.buffer) : tensor<4xf32> -> !hal.buffer_view
  return %view : !hal.buffer_view
}
// CHECK-LABEL: func @exports_into(
//  CHECK-SAME:     %[[X:.+]]: tensor<4xf32>, %[[STORAGE:.+]]: !hal.buffer)
//  CHECK-NEXT:   %[[STORED:.+]] = hal.tensor.alias %[[X]] : tensor<4xf32> to %[[STORAGE]]
//  CHECK-NEXT:   hal.tensor.export %[[STORED]] "y" : tensor<4xf32> -> !hal.buffer_view

// -----
func.func @assumes_several(%n: index, %m: index) {
  %known:2 = util.assume.int %n<umin = 1>, %m<udiv = 4> : index, index
  return
}
// CHECK-LABEL: func @assumes_several(
//  CHECK-NEXT:   util.assume.int
//  CHECK-NEXT:       %{{.+}}<umin = 1>,
//  CHECK-NEXT:       %{{.+}}<udiv = 4>
//  CHECK-NEXT:     : index, index

// -----
#query = affine_map<(m, f, k, n) -> (m, f)>
#key = affine_map<(m, f, k, n) -> (k, f)>
#value = affine_map<(m, f, k, n) -> (k, n)>
#result = affine_map<(m, f, k, n) -> (m, n)>
func.func @scale_without_a_map(%x: tensor<4x4xf32>, %scale: f32) {
  %0 = iree_linalg_ext.attention {indexing_maps = [#query, #key, #value, #result]}
      ins(%x, %x, %x, %scale : tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, f32)
      outs(%x : tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}
// CHECK-LABEL: func @scale_without_a_map(
//  CHECK-NEXT:   -> (d2, d3)>, affine_map<(d0, d1, d2, d3) -> ()>, affine_map<(d0, d1, d2, d3) -> (d0, d3)>]

// -----
util.global private @kept {inlining_policy = #util.inline.never} = 1 : i32
func.func @constants() {
  %hidden = flow.tensor.constant dense<1> : tensor<2xi32> -> tensor<?xi32>
  %pushed = "hal.interface.constant.load"() {index = 1 : index} : () -> i32
  return
}
// CHECK-LABEL: util.global private @kept <inlining_policy = #util.inline.never> = 1 : i32
//       CHECK:   flow.tensor.dynamic_constant dense<1> : tensor<2xi32> -> tensor<?xi32>
//  CHECK-NEXT:   hal.interface.constant.load layout({{.+}}) ordinal(1) : i32

// -----
// Six lists are all the levels, which print in the order of their names.
func.func private @levels() attributes {sizes = #iree_codegen.lowering_config<tile_sizes = [[1], [2], [3], [4], [5], [6]]>}
// CHECK-LABEL: func private @levels(
//  CHECK-SAME:   <cache_parallel = [2], cache_reduction = [3], distribution = [1], vector_common_parallel = [4],
//  CHECK-SAME:   vector_inner_parallel = [6], vector_reduction = [5]>
