// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --lower-globals --lower-globals --canonicalize --cse %s | filecheck %s

// The new rows go behind the old. An empty global takes the batch of the new rows.
util.global private mutable @past : tensor<?x?x4xf32>
func.func @grows(%new: tensor<?x?x?xf32>) -> tensor<?x?x4xf32> {
  %past = util.global.load @past : tensor<?x?x4xf32>
  %all = tensor.concat dim(1) %past, %new : (tensor<?x?x4xf32>, tensor<?x?x?xf32>) -> tensor<?x?x4xf32>
  util.global.store %all, @past : tensor<?x?x4xf32>
  return %all : tensor<?x?x4xf32>
}
//       CHECK: util.global private mutable @past {tensorc.holds_buffer, tensorc.never_half_written} : memref<?x?x4xf32>
//  CHECK-NEXT: memref.global "private" @past_length : memref<index> = uninitialized{{$}}
// CHECK-LABEL: func @grows(
//  CHECK-SAME:     %[[NEW:.+]]: tensor<?x?x?xf32>
//   CHECK-DAG:   %[[C0:.+]] = arith.constant 0 :
//   CHECK-DAG:   %[[C1:.+]] = arith.constant 1 :
//   CHECK-DAG:   %[[C4:.+]] = arith.constant 4 :
//       CHECK:   %[[LOADED:.+]] = util.global.load @past
//  CHECK-NEXT:   %[[COUNT:.+]] = memref.get_global @past_length
//  CHECK-NEXT:   %[[LENGTH:.+]] = memref.load %[[COUNT]][]
//  CHECK-NEXT:   %[[OLD_BATCH:.+]] = memref.dim %[[LOADED]], %[[C0]]
//  CHECK-NEXT:   %[[BATCH:.+]] = tensor.dim %[[NEW]], %[[C0]]
//  CHECK-NEXT:   %[[ROWS:.+]] = tensor.dim %[[NEW]], %[[C1]]
//  CHECK-NEXT:   %[[WIDTH:.+]] = tensor.dim %[[NEW]]
//  CHECK-NEXT:   %[[IS_EMPTY:.+]] = arith.cmpi eq, %[[LENGTH]], %[[C0]]
//  CHECK-NEXT:   %[[AGREES:.+]] = arith.cmpi eq, %[[OLD_BATCH]], %[[BATCH]]
//  CHECK-NEXT:   %[[FITS:.+]] = arith.ori %[[IS_EMPTY]], %[[AGREES]]
//  CHECK-NEXT:   cf.assert %[[FITS]], "the inputs of 'tensor.concat' differ in size on axis 0"
//  CHECK-NEXT:   arith.cmpi eq, %[[WIDTH]], %[[C4]]
//  CHECK-NEXT:   cf.assert {{.+}} axis 2"
//  CHECK-NEXT:   %[[TOTAL:.+]] = affine.apply {{.+}} (s0 + s1)>()[%[[LENGTH]], %[[ROWS]]]
//  CHECK-NEXT:   %[[OLD:.+]] = util.global.load @past
//  CHECK-NEXT:   %[[ROOM0:.+]] = memref.dim %[[OLD]], %[[C0]]
//  CHECK-NEXT:   %[[ROOM1:.+]] = memref.dim %[[OLD]], %[[C1]]
//  CHECK-NEXT:   %[[DIFFERS:.+]] = arith.cmpi ne, %[[BATCH]], %[[ROOM0]]
//  CHECK-NEXT:   %[[IS_FULL:.+]] = arith.cmpi ugt, %[[TOTAL]], %[[ROOM1]]
//  CHECK-NEXT:   %[[LACKS:.+]] = arith.ori %[[DIFFERS]], %[[IS_FULL]]
//  CHECK-NEXT:   scf.if %[[LACKS]] {
//  CHECK-NEXT:     %[[WANTED:.+]] = affine.apply {{.+}} (s0 * 2 + s1)>()[%[[LENGTH]], %[[ROWS]]]
//  CHECK-NEXT:     %[[LARGER:.+]] = memref.alloc(%[[BATCH]], %[[WANTED]])
//  CHECK-NEXT:     %[[HAS_ROWS:.+]] = arith.cmpi ne, %[[LENGTH]], %[[C0]]
//  CHECK-NEXT:     scf.if %[[HAS_ROWS]] {
//  CHECK-NEXT:       %[[FROM:.+]] = memref.subview %[[OLD]][0, 0, 0] [%[[BATCH]], %[[LENGTH]], 4]
//  CHECK-NEXT:       %[[TO:.+]] = memref.subview %[[LARGER]][0, 0, 0] [%[[BATCH]], %[[LENGTH]], 4]
//  CHECK-NEXT:       memref.copy %[[FROM]], %[[TO]]
//  CHECK-NEXT:     }
//  CHECK-NEXT:     util.global.store %[[LARGER]], @past
//  CHECK-NEXT:   }
//  CHECK-NEXT:   %[[BUFFER:.+]] = util.global.load @past
//  CHECK-NEXT:   %[[CAST:.+]] = tensor.cast %[[NEW]]
//  CHECK-NEXT:   %[[END:.+]] = memref.subview %[[BUFFER]][0, %[[LENGTH]], 0] [%[[BATCH]], %[[ROWS]], 4]
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[CAST]], %[[END]]
//  CHECK-NEXT:   %[[WHOLE:.+]] = iree_codegen.load_from_buffer %[[BUFFER]]
//  CHECK-NEXT:   %[[OWN_BATCH:.+]] = memref.dim %[[BUFFER]], %[[C0]]
//  CHECK-NEXT:   %[[ALL:.+]] = tensor.extract_slice %[[WHOLE]][0, 0, 0] [%[[OWN_BATCH]], %[[TOTAL]], 4]
//  CHECK-NEXT:   memref.store %[[TOTAL]], %[[COUNT]][]
//  CHECK-NEXT:   return %[[ALL]]

// -----
// Each input follows the one before, also through a second concatenation and casts.
util.global private mutable @row {tensorc.never_half_written} : tensor<?xf32>
func.func @grows_twice(%a: tensor<2xf32>, %b: tensor<3xf32>, %c: tensor<5xf32>) {
  %old = util.global.load @row : tensor<?xf32>
  %same = tensor.cast %old : tensor<?xf32> to tensor<?xf32>
  %more = tensor.concat dim(0) %same, %a, %b : (tensor<?xf32>, tensor<2xf32>, tensor<3xf32>) -> tensor<?xf32>
  %all = tensor.concat dim(0) %more, %c : (tensor<?xf32>, tensor<5xf32>) -> tensor<?xf32>
  %stored = tensor.cast %all : tensor<?xf32> to tensor<?xf32>
  util.global.store %stored, @row : tensor<?xf32>
  return
}
func.func @starts_over(%x: tensor<?xf32>) {
  util.global.store %x, @row : tensor<?xf32>
  return
}
func.func @keeps_length() {
  %old = util.global.load @row : tensor<?xf32>
  %new = arith.negf %old : tensor<?xf32>
  util.global.store %new, @row : tensor<?xf32>
  return
}
//       CHECK: @row_length : memref<index> = uninitialized {tensorc.never_half_written}
// CHECK-LABEL: func @grows_twice(
//  CHECK-SAME:     %[[A:.+]]: tensor<2xf32>, %[[B:.+]]: tensor<3xf32>, %[[C:.+]]: tensor<5xf32>
//       CHECK:   %[[LENGTH:.+]] = memref.load
//  CHECK-NEXT:   %[[MORE:.+]] = affine.apply {{.+}} (s0 + 5)>()[%[[LENGTH]]]
//       CHECK:   memref.subview %{{.+}}[%[[LENGTH]]] [2]
//  CHECK-NEXT:   store_to_buffer %[[A]]
//  CHECK-NEXT:   %[[NEXT:.+]] = affine.apply {{.+}} (s0 + 2)>()[%[[LENGTH]]]
//  CHECK-NEXT:   memref.subview %{{.+}}[%[[NEXT]]] [3]
//  CHECK-NEXT:   store_to_buffer %[[B]]
//       CHECK:   memref.subview %{{.+}}[%[[MORE]]] [5]
//  CHECK-NEXT:   store_to_buffer %[[C]]
//  CHECK-NEXT:   memref.store
//  CHECK-NEXT:   return
// CHECK-LABEL: func @starts_over(
//       CHECK:   %[[SIZE:.+]] = tensor.dim %[[X:.+]], %
//  CHECK-NEXT:   %[[BUFFER:.+]] = memref.alloc(%[[SIZE]])
//  CHECK-NEXT:   store_to_buffer %[[X]], %[[BUFFER]]
//  CHECK-NEXT:   util.global.store %[[BUFFER]], @row
//  CHECK-NEXT:   %[[COUNT:.+]] = memref.get_global @row_length
//  CHECK-NEXT:   memref.store %[[SIZE]], %[[COUNT]][]
// CHECK-LABEL: func @keeps_length(
//       CHECK:   %[[LENGTH:.+]] = memref.load
//       CHECK:   %[[FILLED:.+]] = tensor.extract_slice %{{.+}}[0] [%[[LENGTH]]] [1]
//  CHECK-NEXT:   arith.negf %[[FILLED]]
//  CHECK-NEXT:   memref.alloc(%[[LENGTH]])

// -----
// A global that nothing extends has no spare room. It keeps its buffer where the sizes provably stay.
util.global private mutable @row : tensor<?xf32>
func.func @same_size() {
  %old = util.global.load @row : tensor<?xf32>
  %new = arith.negf %old : tensor<?xf32>
  util.global.store %new, @row : tensor<?xf32>
  return
}
func.func @other_size(%x: tensor<?xf32>) -> tensor<?xf32> {
  %old = util.global.load @row : tensor<?xf32>
  util.global.store %x, @row : tensor<?xf32>
  return %old : tensor<?xf32>
}
//       CHECK: util.global private mutable @row {tensorc.holds_buffer} : memref<?xf32>
//  CHECK-NEXT: func @same_size(
//  CHECK-NEXT:   %[[BUFFER:.+]] = util.global.load @row
//  CHECK-NEXT:   %[[OLD:.+]] = iree_codegen.load_from_buffer %[[BUFFER]]
//  CHECK-NEXT:   %[[NEW:.+]] = arith.negf %[[OLD]]
//  CHECK-NEXT:   store_to_buffer %[[NEW]], %[[BUFFER]]
//  CHECK-NEXT:   return
// CHECK-LABEL: func @other_size(
//       CHECK:   %[[BUFFER:.+]] = memref.alloc(
//  CHECK-NEXT:   store_to_buffer %{{.+}}, %[[BUFFER]]
//  CHECK-NEXT:   util.global.store %[[BUFFER]], @row

// -----
// None of these extends the global in place, since it may no longer be what was loaded, or someone may look.
util.global private mutable @row {tensorc.never_half_written} : tensor<?xf32>
func.func private @unknown()
func.func @stored_between(%x: tensor<?xf32>) {
  %old = util.global.load @row : tensor<?xf32>
  util.global.store %x, @row : tensor<?xf32>
  %all = tensor.concat dim(0) %old, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  util.global.store %all, @row : tensor<?xf32>
  return
}
func.func @called_between(%x: tensor<?xf32>) {
  %old = util.global.load @row : tensor<?xf32>
  call @unknown() : () -> ()
  %all = tensor.concat dim(0) %old, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  util.global.store %all, @row : tensor<?xf32>
  return
}
func.func @loaded_between(%x: tensor<?xf32>) -> tensor<?xf32> {
  %old = util.global.load @row : tensor<?xf32>
  %all = tensor.concat dim(0) %old, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %again = util.global.load @row : tensor<?xf32>
  util.global.store %all, @row : tensor<?xf32>
  return %again : tensor<?xf32>
}
func.func @prepended(%x: tensor<?xf32>) {
  %old = util.global.load @row : tensor<?xf32>
  %all = tensor.concat dim(0) %x, %old : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  util.global.store %all, @row : tensor<?xf32>
  return
}
func.func @stored_in_a_loop(%x: tensor<?xf32>, %n: index) {
  %old = util.global.load @row : tensor<?xf32>
  scf.for %i = %n to %n step %n {
    %all = tensor.concat dim(0) %old, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    util.global.store %all, @row : tensor<?xf32>
  }
  return
}
func.func @extended_outside_a_loop(%x: tensor<?xf32>, %n: index) {
  %old = util.global.load @row : tensor<?xf32>
  %all = tensor.concat dim(0) %old, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  scf.for %i = %n to %n step %n {
    util.global.store %all, @row : tensor<?xf32>
  }
  return
}
//         CHECK: @row {tensorc.holds_buffer, tensorc.never_half_written}
//    CHECK-NEXT: func private @unknown
// CHECK-COUNT-6:   tensor.concat

// -----
// Calls before the load and after the store, and a load ahead of the concatenation, are no obstacle.
util.global private mutable @row : tensor<?xf32>
func.func private @unknown()
func.func @calls_around(%x: tensor<?xf32>) -> tensor<?xf32> {
  call @unknown() : () -> ()
  %old = util.global.load @row : tensor<?xf32>
  %again = util.global.load @row : tensor<?xf32>
  %all = tensor.concat dim(0) %old, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  util.global.store %all, @row : tensor<?xf32>
  call @unknown() : () -> ()
  return %again : tensor<?xf32>
}
func.func @calls_elsewhere() {
  call @unknown() : () -> ()
  return
}
// CHECK-LABEL: @row_length
//       CHECK: func @calls_around(
//   CHECK-NOT:   tensor.concat
//       CHECK:   return

// -----
// A static axis can't grow. The concatenation stays, and an empty global gets the other size from the last input.
util.global private mutable @rows : tensor<0x?xf32>
func.func @static_axis(%x: tensor<0x?xf32>) {
  %old = util.global.load @rows : tensor<0x?xf32>
  %all = tensor.concat dim(0) %old, %x : (tensor<0x?xf32>, tensor<0x?xf32>) -> tensor<0x?xf32>
  %wider = tensor.concat dim(1) %all, %x : (tensor<0x?xf32>, tensor<0x?xf32>) -> tensor<0x?xf32>
  util.global.store %wider, @rows : tensor<0x?xf32>
  return
}
util.global private mutable @past : tensor<?x?xf32>
func.func @only_read(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %old = util.global.load @past : tensor<?x?xf32>
  %all = tensor.concat dim(0) %old, %x : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  util.global.store %x, @past : tensor<?x?xf32>
  return %all : tensor<?x?xf32>
}
//       CHECK: @rows {tensorc.holds_buffer}
//  CHECK-NEXT: func @static_axis(
// CHECK-LABEL: func @only_read(
//  CHECK-SAME:     %[[X:.+]]: tensor<?x?xf32>) ->
//   CHECK-DAG:   %[[C0:.+]] = arith.constant 0 :
//   CHECK-DAG:   %[[C1:.+]] = arith.constant 1 :
//       CHECK:   %[[OLD:.+]] = iree_codegen.load_from_buffer
//  CHECK-NEXT:   %[[LENGTH:.+]] = memref.dim %{{.+}}, %[[C0]]
//  CHECK-NEXT:   %[[IS_EMPTY:.+]] = arith.cmpi eq, %[[LENGTH]], %[[C0]]
//  CHECK-NEXT:   %[[START:.+]] = scf.if %[[IS_EMPTY]]
//  CHECK-NEXT:     %[[WIDTH:.+]] = tensor.dim %[[X]], %[[C1]]
//  CHECK-NEXT:     %[[NONE:.+]] = tensor.empty(%[[LENGTH]], %[[WIDTH]])
//  CHECK-NEXT:     scf.yield %[[NONE]]
//  CHECK-NEXT:   } else {
//  CHECK-NEXT:     scf.yield %[[OLD]]
//  CHECK-NEXT:   }
//  CHECK-NEXT:   tensor.concat dim(0) %[[START]], %[[X]]

// -----
// An initial value is stored in the first call.
ml_program.global private mutable @row(dense<1.0> : tensor<2xf32>) : tensor<?xf32>
ml_program.global private mutable @row_too(dense<2.0> : tensor<3xf32>) : tensor<?xf32>
func.func @initial(%x: tensor<?xf32>) {
  ml_program.global_store @row = %x : tensor<?xf32>
  ml_program.global_store @row_too = %x : tensor<?xf32>
  return
}
//       CHECK: @is_initialized : memref<i1> = dense<false> {tensorc.ends_initializers}
// CHECK-LABEL: func @initial(
//       CHECK:   scf.if
//       CHECK:     memref.alloc() : memref<3xf32>
//       CHECK:     util.global.store %{{.+}}, @row_too :
//       CHECK:     memref.alloc() : memref<2xf32>
//       CHECK:     util.global.store %{{.+}}, @row :
//  CHECK-NEXT:     memref.store
//  CHECK-NEXT:   }

// -----
// Insertions go to the whole buffer, but must stay within the filled part. A failed call may now have changed that part.
util.global private mutable @row : tensor<?xf32> = dense<1.0> : tensor<3xf32>
func.func @grows_and_inserts(%x: tensor<2xf32>, %at: index, %n: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %old = util.global.load @row : tensor<?xf32>
  %all = tensor.concat dim(0) %old, %x : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
  %first = tensor.insert_slice %x into %all[%at] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%row = %first) -> tensor<?xf32> {
    %once = tensor.insert_slice %x into %row[%i] [2] [1] : tensor<2xf32> into tensor<?xf32>
    %twice = tensor.insert_slice %x into %once[3] [2] [1] : tensor<2xf32> into tensor<?xf32>
    scf.yield %twice : tensor<?xf32>
  }
  util.global.store %last, @row : tensor<?xf32>
  return %first, %last : tensor<?xf32>, tensor<?xf32>
}
func.func @only_inserts(%x: tensor<2xf32>) {
  %old = util.global.load @row : tensor<?xf32>
  %new = tensor.insert_slice %x into %old[0] [2] [1] : tensor<2xf32> into tensor<?xf32>
  util.global.store %new, @row : tensor<?xf32>
  return
}
func.func @only_grows(%x: tensor<2xf32>) {
  %old = util.global.load @row : tensor<?xf32>
  %all = tensor.concat dim(0) %old, %x : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
  util.global.store %all, @row : tensor<?xf32>
  return
}
//       CHECK: @row {tensorc.holds_buffer} :
// CHECK-LABEL: func @grows_and_inserts(
//  CHECK-SAME:     %[[X:.+]]: tensor<2xf32>, %[[AT:.+]]: index, %{{.+}}: index
//       CHECK:   %[[TOTAL:.+]] = affine.apply {{.+}} (s0 + 2)>
//       CHECK:   store_to_buffer %[[X]]
//  CHECK-NEXT:   %[[WHOLE:.+]] = iree_codegen.load_from_buffer %[[BUFFER:[^ ]+]]
//  CHECK-NEXT:   %[[END:.+]] = affine.apply {{.+}} (s0 + 2)>()[%[[AT]]]
//  CHECK-NEXT:   %[[FITS:.+]] = arith.cmpi ule, %[[END]], %[[TOTAL]]
//  CHECK-NEXT:   cf.assert %[[FITS]], "the slice of 'tensor.insert_slice' is outside axis 0"
//  CHECK-NEXT:   %[[FIRST:.+]] = tensor.insert_slice %[[X]] into %[[WHOLE]][%[[AT]]]
//  CHECK-NEXT:   %[[FIRST_FILLED:.+]] = tensor.extract_slice %[[FIRST]][0] [%[[TOTAL]]]
//  CHECK-NEXT:   %[[LAST:.+]] = scf.for {{.+}} = %[[FIRST]])
//       CHECK:     cf.assert
//  CHECK-NEXT:     = tensor.insert_slice
//       CHECK:     cf.assert
//  CHECK-NEXT:     = tensor.insert_slice
//       CHECK:   %[[LAST_FILLED:.+]] = tensor.extract_slice %[[LAST]][0] [%[[TOTAL]]]
//  CHECK-NEXT:   store_to_buffer %[[LAST]], %[[BUFFER]]
//  CHECK-NEXT:   memref.store %[[TOTAL]]
//  CHECK-NEXT:   return %[[FIRST_FILLED]], %[[LAST_FILLED]]
// CHECK-LABEL: func @only_inserts(
//       CHECK:   %[[WHOLE:.+]] = iree_codegen.load_from_buffer %[[BUFFER:[^ ]+]]
//       CHECK:   %[[NEW:.+]] = tensor.insert_slice %{{.+}} into %[[WHOLE]][0]
//  CHECK-NEXT:   store_to_buffer %[[NEW]], %[[BUFFER]]

// -----
// Each of these gets a new buffer: its insertion has gaps or another type, or its loop would see the spare room.
util.global private mutable @row : tensor<?xf32> = dense<1.0> : tensor<3xf32>
func.func @grows(%x: tensor<2xf32>) {
  %old = util.global.load @row : tensor<?xf32>
  %all = tensor.concat dim(0) %old, %x : (tensor<?xf32>, tensor<2xf32>) -> tensor<?xf32>
  util.global.store %all, @row : tensor<?xf32>
  return
}
func.func @strided(%x: tensor<2xf32>) {
  %old = util.global.load @row : tensor<?xf32>
  %new = tensor.insert_slice %x into %old[0] [2] [2] : tensor<2xf32> into tensor<?xf32>
  util.global.store %new, @row : tensor<?xf32>
  return
}
func.func @static_length(%x: tensor<2xf32>) {
  %old = util.global.load @row : tensor<?xf32>
  %three = tensor.cast %old : tensor<?xf32> to tensor<3xf32>
  %new = tensor.insert_slice %x into %three[0] [2] [1] : tensor<2xf32> into tensor<3xf32>
  util.global.store %new, @row : tensor<3xf32>
  return
}
func.func @reads_before(%n: index) {
  %old = util.global.load @row : tensor<?xf32>
  %new = scf.for %i = %n to %n step %n iter_args(%row = %old) -> tensor<?xf32> {
    %x = tensor.extract_slice %row[%i] [2] [1] : tensor<?xf32> to tensor<2xf32>
    %next = tensor.insert_slice %x into %row[0] [2] [1] : tensor<2xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  util.global.store %new, @row : tensor<?xf32>
  return
}
func.func @reads_between(%x: tensor<2xf32>, %n: index) {
  %old = util.global.load @row : tensor<?xf32>
  %new = scf.for %i = %n to %n step %n iter_args(%row = %old) -> tensor<?xf32> {
    %once = tensor.insert_slice %x into %row[0] [2] [1] : tensor<2xf32> into tensor<?xf32>
    %y = tensor.extract_slice %once[%i] [2] [1] : tensor<?xf32> to tensor<2xf32>
    %twice = tensor.insert_slice %y into %once[1] [2] [1] : tensor<2xf32> into tensor<?xf32>
    scf.yield %twice : tensor<?xf32>
  }
  util.global.store %new, @row : tensor<?xf32>
  return
}
func.func @inserts_into_another(%other: tensor<?xf32>, %n: index) {
  %old = util.global.load @row : tensor<?xf32>
  %new = scf.for %i = %n to %n step %n iter_args(%row = %old) -> tensor<?xf32> {
    %x = tensor.extract_slice %row[%i] [2] [1] : tensor<?xf32> to tensor<2xf32>
    %next = tensor.insert_slice %x into %other[0] [2] [1] : tensor<2xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  util.global.store %new, @row : tensor<?xf32>
  return
}
//       CHECK: @row {tensorc.holds_buffer, tensorc.never_half_written} :
// CHECK-LABEL: func @strided(
//       CHECK:   memref.alloc
// CHECK-LABEL: func @static_length(
//       CHECK:   memref.alloc
// CHECK-LABEL: func @reads_before(
//       CHECK:   memref.alloc
// CHECK-LABEL: func @reads_between(
//       CHECK:   memref.alloc
// CHECK-LABEL: func @inserts_into_another(
//       CHECK:   memref.alloc
