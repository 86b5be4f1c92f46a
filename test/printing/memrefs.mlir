// RUN: tensorc-run %s | filecheck %s --strict-whitespace --match-full-lines
// RUN: tensorc-run %s --interpret | filecheck %s --strict-whitespace --match-full-lines

func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefI32(tensor<*xi32>)
func.func private @printMemrefInd(memref<*xindex>)
func.func private @printMemrefC64(memref<*xcomplex<f64>>)
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefBF16(memref<*xbf16>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dF32(memref<?xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}

memref.global "private" constant @cube : memref<2x2x3xf32> =
  dense<[[[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]], [[6.0, 7.0, 8.0], [9.0, 10.0, 0.5]]]>
memref.global "private" constant @letters : memref<2xi8> = dense<[104, 105]>
memref.global "private" constant @lone : memref<index> = dense<-1>
memref.global "private" constant @brain : memref<1x1xbf16> = dense<0.1>

// Public, as in most repros, though no caller from outside can give it a rank.
func.func @show(%m: memref<*xf32>) {
  call @printMemrefF32(%m) : (memref<*xf32>) -> ()
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  //      CHECK:Unranked Memref base@ = 0x{{[0-9a-f]+}} rank = 3 offset = 0 sizes = [2, 2, 3] strides = [6, 3, 1] data ={{ *}}
  // CHECK-NEXT:{{\[\[\[}}0,    1,    2],{{ *}}
  // CHECK-NEXT:  [3,    4,    5]],{{ *}}
  // CHECK-NEXT: {{\[\[}}6,    7,    8],{{ *}}
  // CHECK-NEXT:  [9,    10,    0.5]]]
  %cube = memref.get_global @cube : memref<2x2x3xf32>
  %whole = memref.cast %cube : memref<2x2x3xf32> to memref<*xf32>
  call @show(%whole) : (memref<*xf32>) -> ()

  // CHECK-NEXT:Unranked Memref base@ = {{.*}} rank = 2 offset = 7 sizes = [1, 2] strides = [6, 1] data ={{ *}}
  // CHECK-NEXT:{{\[\[}}7,   8]]
  %part = memref.subview %cube[1, 0, %c1] [1, 1, 2] [1, %c2, 1] : memref<2x2x3xf32> to memref<1x1x2xf32, strided<[6, ?, 1], offset: ?>>
  %row = memref.subview %part[0, 0, 0] [1, 1, 2] [1, 1, 1] : memref<1x1x2xf32, strided<[6, ?, 1], offset: ?>> to memref<1x2xf32, strided<[6, 1], offset: ?>>
  %view = memref.cast %row : memref<1x2xf32, strided<[6, 1], offset: ?>> to memref<*xf32>
  call @show(%view) : (memref<*xf32>) -> ()

  // CHECK-NEXT:Unranked Memref base@ = {{.*}} rank = 3 offset = 7 sizes = [1, 1, 2] strides = [6, 6, 1]
  %shape = memref.cast %part : memref<1x1x2xf32, strided<[6, ?, 1], offset: ?>> to memref<*xf32>
  call @printMemrefShapeF32(%shape) : (memref<*xf32>) -> ()

  // CHECK-NEXT:Memref base@ = {{.*}} rank = 1 offset = 0 sizes = [2] strides = [1] data ={{ *}}
  // CHECK-NEXT:[0,  1]
  %start = memref.reinterpret_cast %view to offset: [0], sizes: [%c2], strides: [1] : memref<*xf32> to memref<?xf32>
  call @printMemref1dF32(%start) : (memref<?xf32>) -> ()

  // CHECK-NEXT:Unranked Memref base@ = {{.*}} rank = 2 offset = 0 sizes = [2, 1] strides = [1, 1] data ={{ *}}
  // CHECK-NEXT:{{\[\[}}-1],{{ *}}
  // CHECK-NEXT: [2]]
  %column = arith.constant dense<[[-1], [2]]> : tensor<2x1xi32>
  %tensor = tensor.cast %column : tensor<2x1xi32> to tensor<*xi32>
  call @printMemrefI32(%tensor) : (tensor<*xi32>) -> ()

  // CHECK-NEXT:Unranked Memref base@ = {{.*}} rank = 0 offset = 0 sizes = [] strides = [] data ={{ *}}
  // CHECK-NEXT:[18446744073709551615]
  %lone = memref.get_global @lone : memref<index>
  %index = memref.cast %lone : memref<index> to memref<*xindex>
  call @printMemrefInd(%index) : (memref<*xindex>) -> ()

  // Bytes show as characters.
  // CHECK:[h,  i]
  %letters = memref.get_global @letters : memref<2xi8>
  %bytes = memref.cast %letters : memref<2xi8> to memref<*xi8>
  call @printMemrefI8(%bytes) : (memref<*xi8>) -> ()

  // CHECK:{{\[\[}}0.100098]]
  %brain = memref.get_global @brain : memref<1x1xbf16>
  %narrow = memref.cast %brain : memref<1x1xbf16> to memref<*xbf16>
  call @printMemrefBF16(%narrow) : (memref<*xbf16>) -> ()

  // CHECK:[(1.5,-2)]
  %z = complex.constant [1.5, -2.0] : complex<f64>
  %pair = memref.alloca() : memref<1xcomplex<f64>>
  memref.store %z, %pair[%c0] : memref<1xcomplex<f64>>
  %complex = memref.cast %pair : memref<1xcomplex<f64>> to memref<*xcomplex<f64>>
  call @printMemrefC64(%complex) : (memref<*xcomplex<f64>>) -> ()
  return
}
