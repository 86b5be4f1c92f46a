// RUN: tensorc-run %s --profile | filecheck %s
// RUN: tensorc-run %s --profile --target=sm_80 --device=emulator | filecheck %s

// The calls go on from each other's state, which is reset whenever it is full.
util.global private mutable @filled = 0 : index
util.global private mutable @cache = dense<0.0> : tensor<2xf32>

func.func @main(%x: tensor<1xf32>) {
  %one = arith.constant 1 : index
  %capacity = arith.constant 2 : index
  %filled = util.global.load @filled : index
  %has_room = arith.cmpi ult, %filled, %capacity : index
  cf.assert %has_room, "the cache is full"
  %cache = util.global.load @cache : tensor<2xf32>
  %fuller = tensor.insert_slice %x into %cache[%filled] [1] [1] : tensor<1xf32> into tensor<2xf32>
  util.global.store %fuller, @cache : tensor<2xf32>
  %next = arith.addi %filled, %one : index
  util.global.store %next, @filled : index
  return
}
// CHECK: @main: median
// CHECK: (outside dispatches)
