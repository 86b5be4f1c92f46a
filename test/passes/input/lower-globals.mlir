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

// -----
// One global is read before it is set, and the other is set again later, so neither is a constant.
util.global private mutable @early = 1 : i32
util.global private mutable @seen : i32
util.global private mutable @later : i32
util.initializer {
  %two = arith.constant 2 : i32
  %old = util.global.load @early : i32
  util.global.store %old, @seen : i32
  util.global.store %two, @early : i32
  util.global.store %two, @later : i32
  util.return
}
func.func @not_set_for_good(%x: i32) -> (i32, i32, i32) {
  %early = util.global.load @early : i32
  %seen = util.global.load @seen : i32
  %later = util.global.load @later : i32
  util.global.store %x, @later : i32
  return %early, %seen, %later : i32, i32, i32
}
func.func private @never_starts_a_call() {
  return
}
util.func public @declared()
//       CHECK: memref.global "private" @early : memref<i32> = dense<1>
//  CHECK-NEXT: memref.global "private" @seen
//  CHECK-NEXT: memref.global "private" @later
// CHECK-LABEL: func.func @not_set_for_good(
//  CHECK-NEXT:   memref.get_global @is_initialized
// CHECK-LABEL: func.func private @never_starts_a_call(
//  CHECK-NEXT:   return

// -----
// The copy goes ahead of the branch, where the load in the other arm shares it. It reaches through a cast and a region.
util.global private @row : tensor<?xindex>
util.global private @twice : tensor<?xindex>
util.initializer {
  %row = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xindex>
  util.global.store %row, @row : tensor<2xindex>
  %loaded = util.global.load @row : tensor<?xindex>
  %twice = arith.addi %loaded, %loaded : tensor<?xindex>
  util.global.store %twice, @twice : tensor<?xindex>
  util.return
}
func.func @loads_in_branches(%c: i1) -> tensor<?xindex> {
  %r = scf.if %c -> tensor<?xindex> {
    %twice = util.global.load @twice : tensor<?xindex>
    scf.yield %twice : tensor<?xindex>
  } else {
    %row = util.global.load @row : tensor<?xindex>
    scf.yield %row : tensor<?xindex>
  }
  return %r : tensor<?xindex>
}
// CHECK-LABEL: func.func @loads_in_branches(
//  CHECK-SAME:     %[[C:.+]]: i1) -> tensor<?xindex> {
//  CHECK-NEXT:   %[[GENERATED:.+]] = tensor.generate  {
//  CHECK-NEXT:   ^bb0(%[[ARG:.+]]: index):
//  CHECK-NEXT:     tensor.yield %[[ARG]] : index
//  CHECK-NEXT:   } : tensor<2xindex>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[GENERATED]] : tensor<2xindex> to tensor<?xindex>
//  CHECK-NEXT:   %[[ADDI:.+]] = arith.addi %[[CAST]], %[[CAST]] : tensor<?xindex>
//  CHECK-NEXT:   %[[IF:.+]] = scf.if %[[C]] -> (tensor<?xindex>) {
//  CHECK-NEXT:     scf.yield %[[ADDI]] : tensor<?xindex>
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     %[[CAST_1:.+]] = tensor.cast %[[GENERATED]] : tensor<2xindex> to tensor<?xindex>
//  CHECK-NEXT:     scf.yield %[[CAST_1]] : tensor<?xindex>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return %[[IF]] : tensor<?xindex>
//  CHECK-NEXT: }

// -----
// An initializer runs even where there is no global.
util.initializer {
  %c1 = arith.constant 1 : i32
  vector.print %c1 : i32
  util.return
}
func.func @initializer_without_globals() {
  return
}
//       CHECK: memref.global "private" @is_initialized : memref<i1> = dense<false> {tensorc.ends_initializers}
// CHECK-LABEL: func.func @initializer_without_globals(
//  CHECK-NEXT:   %[[GET_GLOBAL:.+]] = memref.get_global @is_initialized : memref<i1>
//       CHECK:   %[[LOAD:.+]] = memref.load %[[GET_GLOBAL]][] : memref<i1>
//  CHECK-NEXT:   %[[XORI:.+]] = arith.xori %[[LOAD]], %true : i1
//  CHECK-NEXT:   scf.if %[[XORI]] {
//       CHECK:     vector.print %c1_i32 : i32
//  CHECK-NEXT:     memref.store %true, %[[GET_GLOBAL]][] : memref<i1>
//  CHECK-NEXT:   }
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// A global without a value is zeros, and has no elements along a dynamic axis.
util.global private @marked = #util.uninitialized : tensor<2xi32>
util.global private @unset : tensor<?x2xi32>
func.func @without_values() -> (tensor<2xi32>, tensor<?x2xi32>) {
  %marked = util.global.load @marked : tensor<2xi32>
  %unset = util.global.load @unset : tensor<?x2xi32>
  return %marked, %unset : tensor<2xi32>, tensor<?x2xi32>
}
// CHECK-LABEL: func.func @without_values(
//  CHECK-SAME:     ) -> (tensor<2xi32>, tensor<?x2xi32>) {
//  CHECK-NEXT:   %[[CST:.+]] = arith.constant dense<0> : tensor<2xi32>
//  CHECK-NEXT:   %[[CST_1:.+]] = arith.constant dense<0> : tensor<0x2xi32>
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[CST_1]] : tensor<0x2xi32> to tensor<?x2xi32>
//  CHECK-NEXT:   return %[[CST]], %[[CAST]] : tensor<2xi32>, tensor<?x2xi32>
//  CHECK-NEXT: }

// -----
// expected-error @+1 {{has the type vector<2xf32>, but only scalars and tensors are supported}}
util.global private @lanes : vector<2xf32>
func.func @global_vector() -> vector<2xf32> {
  %lanes = util.global.load @lanes : vector<2xf32>
  return %lanes : vector<2xf32>
}

// -----
// expected-error @+1 {{has several blocks; run --lift-cf-to-scf first}}
util.initializer {
  cf.br ^end
^end:
  util.return
}
