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
