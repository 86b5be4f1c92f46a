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
