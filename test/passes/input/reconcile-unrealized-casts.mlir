// RUN: tensorc-opt --split-input-file --reconcile-unrealized-casts %s | filecheck %s

// CHECK-LABEL: func @undone(
//  CHECK-SAME:     %[[X:.+]]: f32, %[[I:.+]]: index)
//  CHECK-NEXT:   %[[WORD:.+]] = arith.index_cast %[[I]] : index to i64
//  CHECK-NEXT:   return %[[X]], %[[WORD]]
func.func @undone(%x: f32, %i: index) -> (f32, i64) {
  %pair = builtin.unrealized_conversion_cast %x, %i : f32, index to !llvm.struct<(f32, i64)>
  %other = builtin.unrealized_conversion_cast %pair : !llvm.struct<(f32, i64)> to !mine.pair
  %back:2 = builtin.unrealized_conversion_cast %other : !mine.pair to f32, i64
  return %back#0, %back#1 : f32, i64
}

// -----
// Nothing says which bits an f32 has as an i64.
// CHECK-LABEL: func @keeps_meaningless(
//  CHECK-NEXT:   builtin.unrealized_conversion_cast %{{.+}} : f32 to i64
func.func @keeps_meaningless(%x: f32) -> i64 {
  %word = builtin.unrealized_conversion_cast %x : f32 to i64
  return %word : i64
}

// -----
// Only the sign of the type changes.
func.func @signedness(%x: i32) -> ui32 {
  %r = builtin.unrealized_conversion_cast %x : i32 to ui32
  return %r : ui32
}
// CHECK-LABEL: func.func @signedness(
//  CHECK-SAME:     %[[X:.+]]: i32) -> ui32 {
//  CHECK-NEXT:   %[[BITCAST:.+]] = arith.bitcast %[[X]] : i32 to ui32
//  CHECK-NEXT:   return %[[BITCAST]] : ui32
//  CHECK-NEXT: }

// -----
// An index becomes a signless integer first.
func.func @index_to_signed(%i: index) -> si64 {
  %r = builtin.unrealized_conversion_cast %i : index to si64
  return %r : si64
}
// CHECK-LABEL: func.func @index_to_signed(
//  CHECK-SAME:     %[[I:.+]]: index) -> si64 {
//  CHECK-NEXT:   %[[INDEX_CAST:.+]] = arith.index_cast %[[I]] : index to i64
//  CHECK-NEXT:   %[[BITCAST:.+]] = arith.bitcast %[[INDEX_CAST]] : i64 to si64
//  CHECK-NEXT:   return %[[BITCAST]] : si64
//  CHECK-NEXT: }

// -----
// The first cast is unused only once the second has gone.
func.func @unused_chain(%x: f32) -> f32 {
  %mine = builtin.unrealized_conversion_cast %x : f32 to !mine.number
  %yours = builtin.unrealized_conversion_cast %mine : !mine.number to !yours.number
  return %x : f32
}
// CHECK-LABEL: func.func @unused_chain(
//  CHECK-SAME:     %[[X:.+]]: f32) -> f32 {
//  CHECK-NEXT:   return %[[X]] : f32
//  CHECK-NEXT: }

// -----
// A buffer's type may change in what it knows of the sizes.
func.func @buffer(%m: memref<2xf32>, %x: f32) {
  %any = builtin.unrealized_conversion_cast %m : memref<2xf32> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%any : memref<?xf32>)
  return
}
// CHECK-LABEL: func.func @buffer(
//  CHECK-SAME:     %[[M:.+]]: memref<2xf32>, %[[X:.+]]: f32) {
//  CHECK-NEXT:   %[[CAST:.+]] = memref.cast %[[M]] : memref<2xf32> to memref<?xf32>
//  CHECK-NEXT:   linalg.fill ins(%[[X]] : f32) outs(%[[CAST]] : memref<?xf32>)
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
// CHECK-LABEL: func @there_and_back(
//  CHECK-SAME:     %[[I:.+]]: index)
//  CHECK-NEXT:   return %[[I]]
func.func @there_and_back(%i: index) -> index {
  %word = builtin.unrealized_conversion_cast %i : index to i64
  %r = builtin.unrealized_conversion_cast %word : i64 to index
  return %r : index
}
