// RUN: tensorc-opt --split-input-file --verify-diagnostics %s -o /dev/null

func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{has the offsets [1], which don't fit memref<5xf32>}}
  %r = memref.reinterpret_cast %m to offset: [1], sizes: [5], strides: [1] : memref<2x3xf32> to memref<5xf32>
  return
}

// -----
func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{can't change the element type}}
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [6], strides: [1] : memref<2x3xf32> to memref<6xi32>
  return
}

// -----
func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{but memref<2x3xf32> has (memref<f32>, index, index, index, index, index)}}
  %r:3 = memref.extract_strided_metadata %m : memref<2x3xf32> -> memref<f32>, index, index
  return
}

// -----
func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{but the permutation gives memref<3x2xf32, strided<[1, 3]>>}}
  %r = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----
func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{but needs a permutation}}
  %r = memref.transpose %m (i, j) -> (i, i) : memref<2x3xf32> to memref<2x2xf32>
  return
}

// -----
func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{can change only the memory space}}
  %r = memref.memory_space_cast %m : memref<2x3xf32> to memref<?x3xf32, 1>
  return
}

// -----
func.func @f(%m: memref<2x3xf32>, %s: memref<2xindex>) {
  // expected-error @+1 {{has the shape memref<2xindex>, but memref<6xf32> needs 1 sizes}}
  %r = memref.reshape %m(%s) : (memref<2x3xf32>, memref<2xindex>) -> memref<6xf32>
  return
}

// -----
func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{but needs one of rank 1 with no layout}}
  %r = memref.realloc %m : memref<2x3xf32> to memref<8xf32>
  return
}

// -----
func.func @f(%m: memref<2x3xf32>, %i: index, %x: f32) {
  // expected-error @+1 {{has the kind 'addi', which can't combine values of type f32}}
  %r = memref.atomic_rmw addi %x, %m[%i, %i] : (f32, memref<2x3xf32>) -> f32
  return
}

// -----
func.func @f(%m: memref<2x3xf32>) {
  // expected-error @+1 {{can't cast memref<2x3xf32> to memref<*xi32>}}
  %r = memref.cast %m : memref<2x3xf32> to memref<*xi32>
  return
}

// -----
func.func @f(%i: index) {
  // expected-error @+1 {{returns (index), but needs a region with no arguments that returns (i32)}}
  %r = memref.alloca_scope -> (i32) { memref.alloca_scope.return %i : index }
  return
}
