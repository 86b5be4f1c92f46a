// RUN: tensorc-opt %s --split-input-file --estimate-work | filecheck %s

// Of ops that weigh the same, the first names the work.
func.func @dynamic_extent_counts_as_64(%few: memref<64xf32>, %any: memref<?xf32>) {
  linalg.negf ins(%few : memref<64xf32>) outs(%few : memref<64xf32>)
  linalg.negf ins(%any : memref<?xf32>) outs(%any : memref<?xf32>)
  return
}
// CHECK-LABEL: func @dynamic_extent_counts_as_64(
//  CHECK-SAME:     attributes {tensorc.work = {loops = "64"}} {

// -----
func.func @dynamic_extent_beats_63(%few: memref<63xf32>, %any: memref<?xf32>) {
  linalg.negf ins(%few : memref<63xf32>) outs(%few : memref<63xf32>)
  linalg.negf ins(%any : memref<?xf32>) outs(%any : memref<?xf32>)
  return
}
// CHECK-LABEL: func @dynamic_extent_beats_63(
//  CHECK-SAME:     attributes {tensorc.work = {loops = "?"}} {

// -----
func.func @static_side_gives_the_extent(%any: memref<?xf32>, %known: memref<3xf32>) {
  linalg.negf ins(%any : memref<?xf32>) outs(%known : memref<3xf32>)
  return
}
// CHECK-LABEL: func @static_side_gives_the_extent(
//  CHECK-SAME:     attributes {tensorc.work = {loops = "3", operations = {{.}}[3]]}} {

// -----
func.func @one_of_two_ops_is_repeated(%x: memref<2xf32>, %c: i1) {
  linalg.negf ins(%x : memref<2xf32>) outs(%x : memref<2xf32>)
  scf.if %c {
    linalg.negf ins(%x : memref<2xf32>) outs(%x : memref<2xf32>)
  }
  return
}
// CHECK-LABEL: func @one_of_two_ops_is_repeated(
//  CHECK-SAME:     attributes {tensorc.work = {loops = "2"}} {

// -----
// Four products and three sums.
func.func @packed_products(%x: memref<2xi32>, %y: memref<2xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : memref<2xi32>) outs(%y : memref<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    %dot = packed.dot ui8 %in, si8 %in : i32, i32 to i32
    linalg.yield %dot : i32
  }
  return
}
// CHECK-LABEL: func @packed_products(
//  CHECK-SAME:     attributes {tensorc.work = {bytes = {{.}}[16]], loops = "2", operations = {{.}}[14]]}} {

// -----
func.func @copy_has_no_operations(%x: memref<2xf32>, %y: memref<2xf32>) {
  linalg.copy ins(%x : memref<2xf32>) outs(%y : memref<2xf32>)
  return
}
// CHECK-LABEL: func @copy_has_no_operations(
//  CHECK-SAME:     attributes {tensorc.work = {bytes = {{.}}[16]], loops = "2", operations = []}} {

// -----
func.func @calls_another(%x: memref<2xf32>) {
  linalg.negf ins(%x : memref<2xf32>) outs(%x : memref<2xf32>)
  func.call @calls_another(%x) : (memref<2xf32>) -> ()
  return
}
// CHECK-LABEL: func @calls_another(
//  CHECK-SAME:     ) {

// -----
func.func @computed_size(%x: memref<8xf32>, %n: index) {
  %half = affine.apply affine_map<()[n] -> (n floordiv 2)>()[%n]
  %part = memref.subview %x[0] [%half] [1] : memref<8xf32> to memref<?xf32, strided<[1]>>
  linalg.negf ins(%part : memref<?xf32,strided<[1]>>) outs(%part : memref<?xf32,strided<[1]>>)
  return
}
// CHECK-LABEL: func @computed_size(
//  CHECK-SAME:     attributes {tensorc.work = {loops = "?"}} {

// -----
// They would be 2^63, one more than the attribute holds.
// not-runnable: no memory holds the buffer
func.func @too_many_bytes(%x: memref<2305843009213693952xf32>) {
  linalg.negf ins(%x : memref<2305843009213693952xf32>) outs(%x : memref<2305843009213693952xf32>)
  return
}
// CHECK-LABEL: func @too_many_bytes(
//  CHECK-SAME:     attributes {tensorc.work = {loops = "2305843009213693952", operations = {{.}}[2305843009213693952]]}} {

// -----
func.func @unused_load(%binding: !iree_tensor_ext.dispatch.tensor<readonly:tensor<8xf32>>, %x: memref<2xf32>) {
  %all = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [8], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<8xf32>> -> tensor<8xf32>
  linalg.negf ins(%x : memref<2xf32>) outs(%x : memref<2xf32>)
  return
}
// CHECK-LABEL: func @unused_load(
//  CHECK-SAME:     attributes {tensorc.work = {bytes = {{.}}[40]], loops = "2", operations = {{.}}[2]]}} {

// -----
func.func @table_that_is_read_whole_too(%binding: !iree_tensor_ext.dispatch.tensor<readonly:tensor<8xf32>>) {
  %c0 = arith.constant 0 : index
  %table = iree_tensor_ext.dispatch.tensor.load %binding, offsets = [0], sizes = [8], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<8xf32>> -> tensor<8xf32>
  %first = tensor.extract %table[%c0] : tensor<8xf32>
  %r = linalg.negf ins(%table : tensor<8xf32>) outs(%table : tensor<8xf32>) -> tensor<8xf32>
  return
}
// CHECK-LABEL: func @table_that_is_read_whole_too(
//  CHECK-SAME:     attributes {tensorc.work = {bytes = {{.}}[32]], loops = "8", operations = {{.}}[8]]}} {

// -----
// Three times the tiles 2, 2 and 1.
func.func @tasks_with_a_tail(%x: tensor<5xf32>) {
  scf.forall (%j, %i) = (0, 0) to (3, 5) step (1, 2) {
    %size = affine.min affine_map<(i) -> (5 - i, 2)>(%i)
    %part = tensor.extract_slice %x[0] [%size] [1] : tensor<5xf32> to tensor<?xf32>
    %less = linalg.negf ins(%part : tensor<?xf32>) outs(%part : tensor<?xf32>) -> tensor<?xf32>
  }
  return
}
// CHECK-LABEL: func @tasks_with_a_tail(
//  CHECK-SAME:     attributes {tensorc.work = {bytes = [], loops = "?", operations = {{.}}[15]]}} {

// -----
// The tiles 2 and 3.
func.func @sequential_tiles(%x: tensor<5xf32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  scf.for %i = %c1 to %c5 step %c2 {
    %size = affine.max affine_map<(i) -> (i, 2)>(%i)
    %part = tensor.extract_slice %x[0] [%size] [1] : tensor<5xf32> to tensor<?xf32>
    %less = linalg.negf ins(%part : tensor<?xf32>) outs(%part : tensor<?xf32>) -> tensor<?xf32>
  }
  return
}
// CHECK-LABEL: func @sequential_tiles(
//  CHECK-SAME:     attributes {tensorc.work = {bytes = [], loops = "?", operations = {{.}}[5]]}} {

// -----
// The bound is not static.
func.func @tasks_of_unknown_number(%x: tensor<5xf32>, %n: index) {
  scf.forall (%i) = (0) to (%n) step (2) {
    %size = affine.min affine_map<(i) -> (5 - i, 2)>(%i)
    %part = tensor.extract_slice %x[0] [%size] [1] : tensor<5xf32> to tensor<?xf32>
    %less = linalg.negf ins(%part : tensor<?xf32>) outs(%part : tensor<?xf32>) -> tensor<?xf32>
  }
  return
}
// CHECK-LABEL: func @tasks_of_unknown_number(
//  CHECK-SAME:     attributes {tensorc.work = {loops = "?"}} {

// -----
// The loop is static, but not its tiles.
func.func @tiles_of_unknown_size(%x: tensor<5xf32>, %n: index) {
  scf.forall (%i) in (2) {
    %size = affine.min affine_map<(i, n) -> (n + i, 2)>(%i, %n)
    %part = tensor.extract_slice %x[0] [%size] [1] : tensor<5xf32> to tensor<?xf32>
    %less = linalg.negf ins(%part : tensor<?xf32>) outs(%part : tensor<?xf32>) -> tensor<?xf32>
  }
  return
}
// CHECK-LABEL: func @tiles_of_unknown_size(
//  CHECK-SAME:     attributes {tensorc.work = {loops = "?"}} {

// -----
// The first tile is empty.
func.func @most_trips(%x: tensor<5xf32>) {
  scf.forall (%i) in (4096) {
    %size = affine.min affine_map<(i) -> (i, 1)>(%i)
    %part = tensor.extract_slice %x[0] [%size] [1] : tensor<5xf32> to tensor<?xf32>
    %less = linalg.negf ins(%part : tensor<?xf32>) outs(%part : tensor<?xf32>) -> tensor<?xf32>
  }
  return
}
// CHECK-LABEL: func @most_trips(
//  CHECK-SAME:     attributes {tensorc.work = {bytes = [], loops = "?", operations = {{.}}[4095]]}} {

// -----
// They would all have to be tried.
func.func @too_many_trips(%x: tensor<5xf32>) {
  scf.forall (%i) in (4097) {
    %size = affine.min affine_map<(i) -> (i, 1)>(%i)
    %part = tensor.extract_slice %x[0] [%size] [1] : tensor<5xf32> to tensor<?xf32>
    %less = linalg.negf ins(%part : tensor<?xf32>) outs(%part : tensor<?xf32>) -> tensor<?xf32>
  }
  return
}
// CHECK-LABEL: func @too_many_trips(
//  CHECK-SAME:     attributes {tensorc.work = {loops = "?"}} {

// -----
// A script has vectorized the rest of the work.
func.func @vectors_are_not_counted(%x: memref<2xf32>, %v: vector<2xf32>) -> vector<2xf32> {
  linalg.negf ins(%x : memref<2xf32>) outs(%x : memref<2xf32>)
  %sum = arith.addf %v, %v : vector<2xf32>
  return %sum : vector<2xf32>
}
// CHECK-LABEL: func @vectors_are_not_counted(
//  CHECK-SAME:     attributes {tensorc.work = {loops = "2"}} {

// -----
func.func @scalar_loops_are_not_counted(%x: memref<2xf32>) {
  linalg.negf ins(%x : memref<2xf32>) outs(%x : memref<2xf32>)
  scf.forall (%i) in (2) {
    %old = memref.load %x[%i] : memref<2xf32>
    %new = arith.negf %old : f32
    memref.store %new, %x[%i] : memref<2xf32>
  }
  return
}
// CHECK-LABEL: func @scalar_loops_are_not_counted(
//  CHECK-SAME:     attributes {tensorc.work = {loops = "2"}} {

// -----
// What the tiles of a buffer move is not known.
func.func @buffers_in_a_loop(%x: memref<2xf32>) {
  scf.forall (%i) in (1) {
    linalg.negf ins(%x : memref<2xf32>) outs(%x : memref<2xf32>)
  }
  return
}
// CHECK-LABEL: func @buffers_in_a_loop(
//  CHECK-SAME:     attributes {tensorc.work = {loops = "2"}} {

// -----
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<2xf32>>
func.func @stores_in_a_loop(%x: tensor<1xf32>, %out: !out) {
  scf.forall (%i) in (2) {
    iree_tensor_ext.dispatch.tensor.store %x, %out, offsets = [%i], sizes = [1], strides = [1] : tensor<1xf32> -> !out
  }
  return
}
// CHECK-LABEL: func @stores_in_a_loop(
//  CHECK-SAME:     attributes {tensorc.work = {bytes = {{.}}[8]], loops = "", operations = []}} {

// -----
!out = !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>
func.func @tiles_of_an_unknown_whole(%x: tensor<1xf32>, %n: index, %out: !out) {
  scf.forall (%i) in (1) {
    iree_tensor_ext.dispatch.tensor.store %x, %out, offsets = [%i], sizes = [1], strides = [1] : tensor<1xf32> -> !out{%n}
  }
  return
}
// CHECK-LABEL: func @tiles_of_an_unknown_whole(
//  CHECK-SAME:     attributes {tensorc.work = {loops = ""}} {

// -----
// Only the trips of the loop with the tail are tried: 2,049 times the tiles of 2 x 3 and 1 x 3.
func.func @long_loop_of_equal_tiles(%x: tensor<3x3xf32>) {
  %c2 = arith.constant 2 : index
  scf.forall (%j, %i) = (0, 0) to (2049, 3) step (1, 2) {
    %size = affine.min affine_map<(i, most) -> (3 - i, most)>(%i, %c2)
    %part = tensor.extract_slice %x[%i, 0] [%size, 3] [1, 1] : tensor<3x3xf32> to tensor<?x3xf32>
    %less = linalg.negf ins(%part : tensor<?x3xf32>) outs(%part : tensor<?x3xf32>) -> tensor<?x3xf32>
  }
  return
}
// CHECK-LABEL: func @long_loop_of_equal_tiles(
//  CHECK-SAME:     attributes {tensorc.work = {bytes = [], loops = "?x3", operations = {{.}}[18441]]}} {

// -----
func.func @first_trip_is_unknown(%x: tensor<2xf32>, %n: index) {
  scf.forall (%i) = (%n) to (2) step (1) {
    %less = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  }
  return
}
// CHECK-LABEL: func @first_trip_is_unknown(
//  CHECK-SAME:     attributes {tensorc.work = {loops = "2"}} {

// -----
func.func @step_is_unknown(%x: tensor<2xf32>, %n: index) {
  scf.forall (%i) = (0) to (2) step (%n) {
    %less = linalg.negf ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
  }
  return
}
// CHECK-LABEL: func @step_is_unknown(
//  CHECK-SAME:     attributes {tensorc.work = {loops = "2"}} {
