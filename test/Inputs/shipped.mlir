// A program that uses all that a saved program or a C library can hold, and every service of the runtime.

#id = affine_map<(i) -> (i)>

util.global private mutable @total = 10 : i64
util.global private mutable @history = dense<0> : tensor<4xi32>

// Weights, a dynamic size, a parallel loop, a call of the C library, and a failure.
func.func @lookup(%ids: tensor<?xi32> {tensorc.name = "ids"}, %modulus: f32 {tensorc.name = "modulus"})
    -> (tensor<?xf32> {tensorc.name = "found"}, index {tensorc.name = "count"}) {
  %table = arith.constant dense<[1.5, 2.5, 3.5, 4.5]> : tensor<4xf32>
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : i32
  %count = tensor.dim %ids, %c0 : tensor<?xi32>
  %empty = tensor.empty(%count) : tensor<?xf32>
  %found = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]}
      ins(%ids : tensor<?xi32>) outs(%empty : tensor<?xf32>) {
  ^bb0(%id: i32, %unused: f32):
    %is_known = arith.cmpi ult, %id, %c4 : i32
    cf.assert %is_known, "an id is unknown"
    %position = arith.index_cast %id : i32 to index
    %element = tensor.extract %table[%position] : tensor<4xf32>
    %rest = arith.remf %element, %modulus : f32
    linalg.yield %rest : f32
  } -> tensor<?xf32>
  return %found, %count : tensor<?xf32>, index
}

// State that starts from a value, and state that starts as zeros.
func.func @accumulate(%step: i8) -> (i64, tensor<4xi32>) {
  %wide = arith.extsi %step : i8 to i64
  %before = util.global.load @total : i64
  %after = arith.addi %before, %wide : i64
  util.global.store %after, @total : i64
  %c1 = arith.constant 1 : index
  %narrow = arith.trunci %after : i64 to i32
  %old = util.global.load @history : tensor<4xi32>
  %new = tensor.insert %narrow into %old[%c1] : tensor<4xi32>
  util.global.store %new, @history : tensor<4xi32>
  return %before, %old : i64, tensor<4xi32>
}

// A buffer that is written in place, one that is allocated and freed, and a constant that is stored as one element.
memref.global "private" constant @sevens : memref<5xi16> = dense<7>
func.func @fill(%target: memref<5xi16>, %size: index) {
  %sevens = memref.get_global @sevens : memref<5xi16>
  %scratch = memref.alloc(%size) : memref<?xi16>
  %part = memref.subview %scratch[0] [5] [1] : memref<?xi16> to memref<5xi16, strided<[1]>>
  memref.copy %sevens, %part : memref<5xi16> to memref<5xi16, strided<[1]>>
  memref.copy %part, %target : memref<5xi16, strided<[1]>> to memref<5xi16>
  memref.dealloc %scratch : memref<?xi16>
  return
}

// A binding and a push constant.
#layout = #hal.pipeline.layout<constants = 1, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @stamp() {
  %c1 = arith.constant 1 : index
  %word = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %buffer = hal.interface.binding.subspan layout(#layout) binding(0) : memref<2xi32>
  memref.store %word, %buffer[%c1] : memref<2xi32>
  return
}
