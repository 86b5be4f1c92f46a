// RUN: tensorc-opt --split-input-file --verify-diagnostics --lower-globals %s | filecheck %s

util.global private mutable @weights : tensor<?xf32> = dense<[1.0, 2.0]> : tensor<2xf32>
util.global private @scale = 0.5 : f32
util.global private @unset : complex<f32>
func.func @never_stored() -> (tensor<?xf32>, f32, complex<f32>) {
  %0 = util.global.load @weights : tensor<?xf32>
  %1 = util.global.load @scale : f32
  %2 = util.global.load @unset : complex<f32>
  return %0, %1, %2 : tensor<?xf32>, f32, complex<f32>
}
//       CHECK: module {
//  CHECK-NEXT: func @never_stored(
//  CHECK-NEXT:   %[[WEIGHTS:.+]] = arith.constant dense<[1.000000e+00, 2.000000e+00]>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[WEIGHTS]]
//  CHECK-NEXT:   %[[SCALE:.+]] = arith.constant 5.000000e-01
//  CHECK-NEXT:   %[[ZERO:.+]] = complex.constant
//  CHECK-NEXT:   return %[[CAST]], %[[SCALE]], %[[ZERO]]

// -----
util.global private mutable @count = 7 : i32
ml_program.global private mutable @state : tensor<2xf32>
func.func @stored(%x: tensor<2xf32>) -> (i32, tensor<2xf32>) {
  %0 = util.global.load @count : i32
  util.global.store %0, @count : i32
  %1 = ml_program.global_load @state : tensor<2xf32>
  ml_program.global_store @state = %x : tensor<2xf32>
  return %0, %1 : i32, tensor<2xf32>
}
//       CHECK: memref.global "private" @count : memref<i32> = dense<7>
//  CHECK-NEXT: memref.global "private" @state : memref<2xf32> = dense<0.000000e+00>
//  CHECK-NEXT: func @stored(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xf32>
//       CHECK:   %[[COUNT:.+]] = memref.load
//       CHECK:   memref.store %[[COUNT]]
//       CHECK:   %[[STATE:.+]] = iree_codegen.load_from_buffer
//       CHECK:   iree_codegen.store_to_buffer %[[X]]
//       CHECK:   return %[[COUNT]], %[[STATE]]

// -----
// Each global is a pure function of constants, so it needs no memory and no first call.
util.global private @root : f32
util.global private @square : f32
util.initializer {
  %two = arith.constant 2.0 : f32
  %0 = math.sqrt %two : f32
  util.global.store %0, @root : f32
  util.return
}
util.initializer {
  %0 = util.global.load @root : f32
  %1 = arith.mulf %0, %0 : f32
  util.global.store %1, @square : f32
  util.return
}
func.func @recomputed() -> f32 {
  %0 = util.global.load @square : f32
  return %0 : f32
}
//       CHECK: module {
//  CHECK-NEXT: func @recomputed(
//  CHECK-NEXT:   %[[TWO:.+]] = arith.constant 2.0
//  CHECK-NEXT:   %[[ROOT:.+]] = math.sqrt %[[TWO]]
//  CHECK-NEXT:   %[[SQUARE:.+]] = arith.mulf %[[ROOT]], %[[ROOT]]
//  CHECK-NEXT:   return %[[SQUARE]]

// -----
// @seed changes later, so the initializer has to run once, and @copy has to keep what it read.
util.global private mutable @seed = 1 : i32
util.global private @copy : i32
util.initializer {
  %0 = util.global.load @seed : i32
  util.global.store %0, @copy : i32
  %1 = arith.addi %0, %0 : i32
  util.global.store %1, @seed : i32
  util.return
}
func.func @runs_once() -> i32 {
  %0 = util.global.load @copy : i32
  return %0 : i32
}
// CHECK-LABEL: func @runs_once(
//  CHECK-NEXT:   %[[FLAG:.+]] = memref.get_global @is_initialized
//       CHECK:   scf.if
//       CHECK:     arith.addi
//       CHECK:     memref.store %true, %[[FLAG]][]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   memref.get_global @copy

// -----
// The mark goes with the global.
util.global private mutable @draws {tensorc.never_half_written} : i32
func.func @marked(%x: i32) {
  util.global.store %x, @draws : i32
  return
}
// CHECK: memref.global "private" @draws : memref<i32> = dense<0> {tensorc.never_half_written}

// -----
// expected-error @+1 {{but only numbers and dense elements are supported}}
util.global private @outside = #flow.parameter.named<"model"::"weight"> : tensor<4xf32>
func.func @parameter() -> tensor<4xf32> {
  %0 = util.global.load @outside : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----
// The second global is computed from the first, and their loads share one copy of that.
util.global private @root : f32
util.global private @negated : f32
util.initializer {
  %two = arith.constant 2.0 : f32
  %root = math.sqrt %two : f32
  util.global.store %root, @root : f32
  %loaded = util.global.load @root : f32
  %negated = arith.negf %loaded : f32
  util.global.store %negated, @negated : f32
  util.return
}
func.func @loads_share_a_computation() -> (f32, f32) {
  %root = util.global.load @root : f32
  %negated = util.global.load @negated : f32
  return %root, %negated : f32, f32
}
// CHECK-LABEL: func @loads_share_a_computation(
//       CHECK:   %[[ROOT:.+]] = math.sqrt
//  CHECK-NEXT:   %[[NEGATED:.+]] = arith.negf %[[ROOT]]
//  CHECK-NEXT:   return %[[ROOT]], %[[NEGATED]]
