// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @elements(%buffer: memref<8x8xf32>, %i: index) {
  // expected-error @+1 {{can't move vector<4xi32> along the trailing axes of memref<8x8xf32>}}
  %r = vector.load %buffer[%i, %i] : memref<8x8xf32>, vector<4xi32>
  return
}

// -----
func.func @store_mask(%row: vector<4xf32>, %buffer: memref<8x8xf32>, %i: index, %few: vector<3xi1>) {
  // expected-error @+1 {{mask is vector<3xi1>, but must be vector<4xi1>}}
  vector.maskedstore %buffer[%i, %i], %few, %row : memref<8x8xf32>, vector<3xi1>, vector<4xf32>
  return
}

// -----
func.func @load_pass_through(%mask: vector<4xi1>, %buffer: memref<8x8xf32>, %i: index, %odd: vector<3xf32>) {
  // expected-error @+1 {{pass-through is vector<3xf32>, but must be vector<4xf32>}}
  %r = vector.maskedload %buffer[%i, %i], %mask, %odd : memref<8x8xf32>, vector<4xi1>, vector<3xf32> into vector<4xf32>
  return
}

// -----
func.func @constant_mask() {
  // expected-error @+1 {{has the sizes [5], but needs a result of i1 that holds them}}
  %r = vector.constant_mask [5] : vector<4xi1>
  return
}

// -----
func.func @foreign_yield(%row: vector<4xf32>, %x: f32, %mask: vector<4xi1>) {
  // expected-error @+1 {{must hold one op at most, and yield its results}}
  %r = vector.mask %mask { %sum = vector.reduction <add>, %row : vector<4xf32> into f32 vector.yield %x : f32 } : vector<4xi1> -> f32
  return
}

// -----
func.func @result_type(%row: vector<4xf32>, %mask: vector<4xi1>) {
  // expected-error @+1 {{yields (f32), but gives (i32)}}
  %r = vector.mask %mask { vector.reduction <add>, %row : vector<4xf32> into f32 } : vector<4xi1> -> i32
  return
}

// -----
func.func @unmaskable(%row: vector<4xf32>, %mask: vector<4xi1>) {
  // expected-error @+1 {{can't mask this 'arith.addf'}}
  %r = vector.mask %mask { arith.addf %row, %row : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----
func.func @mask_shape(%row: vector<4xf32>, %few: vector<3xi1>) {
  // expected-error @+1 {{mask is vector<3xi1>, but must be vector<4xi1>}}
  %r = vector.mask %few { vector.reduction <add>, %row : vector<4xf32> into f32 } : vector<3xi1> -> f32
  return
}

// -----
func.func @mask_pass_through(%row: vector<4xf32>, %mask: vector<4xi1>) {
  // expected-error @+1 {{has a pass-through of type vector<4xf32>}}
  %r = vector.mask %mask, %row { vector.reduction <add>, %row : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----
func.func @scattered_type(%row: vector<4xi32>, %mask: vector<4xi1>, %buffer: memref<8xf32>, %i: index) {
  // expected-error @+1 {{writes vector<4xi32>, but its base and offsets need vector<4xf32>}}
  vector.scatter %buffer[%i] [%row], %mask, %row : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  return
}

// -----
func.func @scatter_without_result(%row: vector<4xi32>, %mask: vector<4xi1>, %tensor: tensor<8xi32>, %i: index) {
  // expected-error @+1 {{needs a result of the base's type for a tensor, and none for a memref}}
  vector.scatter %tensor[%i] [%row], %mask, %row : tensor<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  return
}

// -----
func.func @alignment(%buffer: memref<8xf32>, %i: index) {
  // expected-error @+1 {{has the alignment 3, but needs a power of two}}
  %r = vector.load %buffer[%i] alignment = 3 : memref<8xf32>, vector<4xf32>
  return
}

// -----
func.func @compress_without_axes(%lane: vector<f32>, %mask: vector<i1>, %buffer: memref<8xf32>, %i: index) {
  // expected-error @+1 {{moves vector<f32>, but needs a vector with an axis}}
  vector.compressstore %buffer[%i], %mask, %lane : memref<8xf32>, vector<i1>, vector<f32>
  return
}
