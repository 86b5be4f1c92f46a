// RUN: tensorc-opt --split-input-file --form-dispatches --estimate-work %s | filecheck %s

// A product has a multiply and an add at each point. The fill has no arithmetic, and moves nothing.
func.func @product(%a: tensor<4x8xf32>, %b: tensor<8x16xf32>) -> tensor<4x16xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4x16xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x16xf32>) -> tensor<4x16xf32>
  %c = linalg.matmul ins(%a, %b : tensor<4x8xf32>, tensor<8x16xf32>) outs(%init : tensor<4x16xf32>) -> tensor<4x16xf32>
  return %c : tensor<4x16xf32>
}
// CHECK-LABEL: func @product(
//   CHECK-NOT:   tensorc.work
//       CHECK:   flow.dispatch
//       CHECK: tensorc.work = {bytes = {{.}}[896]], loops = "4x16 over 8", operations = {{.}}[1024]]}

// -----
// A dynamic size is the position of its argument. Casts are not operations, and a table moves only what is looked up.
#id = affine_map<(i) -> (i)>
func.func @lookup(%table: tensor<1000xf32>, %ids: tensor<?xi8>, %n: index) -> tensor<?xf32> {
  %few = tensor.extract_slice %ids[0] [%n] [1] : tensor<?xi8> to tensor<?xi8>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %found = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%few : tensor<?xi8>) outs(%empty : tensor<?xf32>) {
  ^bb0(%id: i8, %unused: f32):
    %position = arith.index_castui %id : i8 to index
    %element = tensor.extract %table[%position] : tensor<1000xf32>
    %square = arith.mulf %element, %element : f32
    linalg.yield %square : f32
  } -> tensor<?xf32>
  return %found : tensor<?xf32>
}
// CHECK-LABEL: func private @lookup_dispatch_0(
//  CHECK-SAME:     bytes = {{.*}}[8, [[N:[0-9]]]]{{.*}}, loops = "?", operations = {{.}}[1, [[N]]]]}

// -----
// How often an op in a loop runs is not known.
func.func @repeated(%buffer: memref<8xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    linalg.add ins(%buffer, %buffer : memref<8xf32>, memref<8xf32>) outs(%buffer : memref<8xf32>)
  }
  return
}
// CHECK-LABEL: func @repeated(
//  CHECK-SAME:     tensorc.work = {loops = "8"}

// -----
// The reduction has the most operations, so its loops name the work, though the copy has more points.
// Each buffer counts once, in the bytes of its own type: 12 * 2 + 2 + 20 + 20 * 4.
func.func @heaviest_of_two(%x: memref<3x4xi16>, %sum: memref<i16>, %bytes: memref<20xi8>, %words: memref<20xi32>) {
  linalg.copy ins(%bytes : memref<20xi8>) outs(%words : memref<20xi32>)
  linalg.reduce { arith.addi } ins(%x : memref<3x4xi16>) outs(%sum : memref<i16>) dimensions = [0, 1]
  linalg.copy ins(%words : memref<20xi32>) outs(%bytes : memref<20xi8>)
  return
}
// CHECK-LABEL: func @heaviest_of_two(
//  CHECK-SAME:     tensorc.work = {bytes = {{.}}[126]], loops = "1 over 3x4", operations = {{.}}[12]]}

// -----
// Arithmetic on indices is not work, and neither is a constant. Only the comparison and the choice count.
func.func @positions_are_free(%out: memref<5xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%out : memref<5xf32>) {
  ^bb0(%old: f32):
    %i = linalg.index 0 : index
    %twice = arith.addi %i, %i : index
    %whole = arith.index_cast %twice : index to i32
    %position = arith.sitofp %whole : i32 to f32
    %zero = arith.constant 0.0 : f32
    %is_negative = arith.cmpf olt, %old, %zero : f32
    %new = arith.select %is_negative, %position, %old : f32
    linalg.yield %new : f32
  }
  return
}
// CHECK-LABEL: func @positions_are_free(
//  CHECK-SAME:     tensorc.work = {bytes = {{.}}[20]], loops = "5", operations = {{.}}[10]]}

// -----
// The length of the buffer is neither static nor an argument.
func.func @unknown_size(%buffer: memref<?xf32>) {
  linalg.exp ins(%buffer : memref<?xf32>) outs(%buffer : memref<?xf32>)
  return
}
// CHECK-LABEL: func @unknown_size(
//  CHECK-SAME:     tensorc.work = {loops = "?"}
