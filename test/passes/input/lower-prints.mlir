// RUN: tensorc-opt --split-input-file --lower-prints %s | filecheck %s

// CHECK-LABEL: func @vector(
//  CHECK-SAME:     %[[V:.+]]: vector<3xf16>)
//       CHECK:   vector.transfer_write %[[V]], %[[BUFFER:[a-z]+]][
//       CHECK:   runner.print "( "
//       CHECK:   scf.for %[[I:.+]] = %{{.+}} to
//       CHECK:       runner.print ", "
//       CHECK:     %[[X:.+]] = memref.load %[[BUFFER]][%[[I]]]
//       CHECK:     %[[WIDE:.+]] = arith.extf %[[X]] : f16 to f32
//       CHECK:     runner.print "" float %[[WIDE]] : f32
//       CHECK:   runner.print " )"
//  CHECK-NEXT:   runner.print "\0A"
func.func @vector(%v: vector<3xf16>) {
  vector.print %v : vector<3xf16>
  return
}

// -----
// CHECK-LABEL: func @buffer(
//  CHECK-SAME:     %[[M:.+]]: memref<?x?xi32>)
//  CHECK-NEXT:   %[[ADDRESS:.+]] = memref.extract_aligned_pointer_as_index %[[M]]
//       CHECK:   runner.print "Unranked Memref base@ = " address %[[ADDRESS]]
//       CHECK:       %[[X:.+]] = memref.load %[[M]]
//  CHECK-NEXT:       runner.print "" signed %[[X]] : i32
func.func private @printMemrefI32(memref<*xi32>)
func.func @buffer(%m: memref<?x?xi32>) {
  %any = memref.cast %m : memref<?x?xi32> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  return
}

// -----
// A function with a body, or with another type, is not the library's.
// CHECK-LABEL: func @keeps_others(
//  CHECK-NEXT:   call @printNewline()
//  CHECK-NEXT:   call @printF32(
func.func private @printNewline() {
  return
}
func.func private @printF32(f64)
func.func @keeps_others(%x: f64) {
  // expected-decline {{the callee is not a printing function of the runner libraries}}
  call @printNewline() : () -> ()
  // expected-decline {{the callee is not a printing function of the runner libraries}}
  call @printF32(%x) : (f64) -> ()
  return
}

// -----
// Only the caller knows the rank, which the loops need.
func.func private @printMemrefF32(memref<*xf32>)
// CHECK-LABEL: func.func private @printMemrefF32(memref<*xf32>)
func.func @keeps_unknown_rank(%any: memref<*xf32>) {
  // expected-decline {{no cast in this function shows the argument's rank}}
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}
// CHECK-LABEL: func.func @keeps_unknown_rank(
//  CHECK-SAME:     %[[ANY:.+]]: memref<*xf32>)
//       CHECK:   call @printMemrefF32(%[[ANY]])
//       CHECK:   return

// -----
func.func private @printI64(i64)
// CHECK-LABEL: func.func private @printI64(i64)
func.func private @printComma()
// CHECK-LABEL: func.func private @printComma()
func.func @number_and_text(%x: i64) {
  call @printI64(%x) : (i64) -> ()
  call @printComma() : () -> ()
  return
}
// CHECK-LABEL: func.func @number_and_text(
//  CHECK-SAME:     %[[X:.+]]: i64) {
//  CHECK-NEXT:   runner.print "" signed %[[X]] : i64
//  CHECK-NEXT:   runner.print ", "
//  CHECK-NEXT:   return
//  CHECK-NEXT: }

// -----
func.func @complex_number(%z: complex<f32>) {
  %m = memref.alloca() : memref<complex<f32>>
  memref.store %z, %m[] : memref<complex<f32>>
  %any = memref.cast %m : memref<complex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%any) : (memref<*xcomplex<f32>>) -> ()
  return
}
func.func private @printMemrefC32(memref<*xcomplex<f32>>)
// CHECK-LABEL: func.func @complex_number(
//       CHECK:   runner.print "]"
//       CHECK:   runner.print "]"
//       CHECK:   runner.print "["
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %{{.+}}[] : memref<complex<f32>>
//  CHECK-NEXT:   %[[RE:.+]] = complex.re %[[LOAD]] : complex<f32>
//  CHECK-NEXT:   runner.print "(" float %[[RE]] : f32
//  CHECK-NEXT:   %[[IM:.+]] = complex.im %[[LOAD]] : complex<f32>
//  CHECK-NEXT:   runner.print "," float %[[IM]] : f32
//  CHECK-NEXT:   runner.print ")"
//  CHECK-NEXT:   runner.print "]"
// CHECK-LABEL: func.func private @printMemrefC32(

// -----
// A tensor goes through a buffer. Other symbols are no obstacle.
memref.global "private" @unrelated : memref<i32>
func.func private @printMemrefF32(tensor<*xf32>)
func.func @tensor(%t: tensor<2xf32>) {
  %any = tensor.cast %t : tensor<2xf32> to tensor<*xf32>
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
  return
}
// CHECK-LABEL: func.func private @printMemrefF32(
// CHECK-LABEL: func.func @tensor(
//  CHECK-SAME:     %[[T:.+]]: tensor<2xf32>) {
//  CHECK-NEXT:   %[[ALLOC:.+]] = memref.alloc() : memref<2xf32>
//  CHECK-NEXT:   iree_codegen.store_to_buffer %[[T]], %[[ALLOC]] : tensor<2xf32> into memref<2xf32>
//  CHECK-NEXT:   = memref.extract_aligned_pointer_as_index %[[ALLOC]] : memref<2xf32> -> index
//  CHECK-NEXT:   %{{.+}}, %{{.+}}, %{{.+}}, %{{.+}} = memref.extract_strided_metadata %[[ALLOC]] :
//       CHECK:     = memref.load %[[ALLOC]][%{{.+}}] : memref<2xf32>

// -----
func.func @scalar_and_vector_of_rank_zero(%x: i32, %v: vector<i32>) {
  vector.print %x : i32
  vector.print %v : vector<i32>
  return
}
// CHECK-LABEL: func.func @scalar_and_vector_of_rank_zero(
//  CHECK-SAME:     %[[X:.+]]: i32, %[[V:.+]]: vector<i32>) {
//  CHECK-NEXT:   runner.print "" signed %[[X]] : i32
//  CHECK-NEXT:   runner.print "\0A"
//  CHECK-NEXT:   %[[ALLOCA:.+]] = memref.alloca() : memref<i32>
//  CHECK-NEXT:   vector.transfer_write %[[V]], %[[ALLOCA]][] : vector<i32>, memref<i32>
//  CHECK-NEXT:   runner.print "( "
//  CHECK-NEXT:   %[[LOAD:.+]] = memref.load %[[ALLOCA]][] : memref<i32>
//  CHECK-NEXT:   runner.print "" signed %[[LOAD]] : i32
//  CHECK-NEXT:   runner.print " )"
//  CHECK-NEXT:   runner.print "\0A"
//  CHECK-NEXT:   return
//  CHECK-NEXT: }
