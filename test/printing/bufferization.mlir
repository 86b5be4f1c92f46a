// RUN: tensorc-run %s | filecheck %s --match-full-lines
// RUN: tensorc-run %s --sanitize | filecheck %s --match-full-lines

func.func private @show(%t: tensor<3xf32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %lanes = vector.transfer_read %t[%c0], %pad : tensor<3xf32>, vector<3xf32>
  vector.print %lanes : vector<3xf32>
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %nine = arith.constant 9.0 : f32
  %x = arith.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  // CHECK: ( 9, 2, 3 )
  // CHECK-NEXT: ( 1, 2, 3 )
  %copy = bufferization.alloc_tensor() copy(%x) : tensor<3xf32>
  %buffer = bufferization.to_buffer %copy : tensor<3xf32> to memref<3xf32>
  %clone = bufferization.clone %buffer : memref<3xf32> to memref<3xf32>
  memref.store %nine, %clone[%c0] : memref<3xf32>
  %changed = bufferization.to_tensor %clone restrict : memref<3xf32> to tensor<3xf32>
  call @show(%changed) : (tensor<3xf32>) -> ()
  call @show(%x) : (tensor<3xf32>) -> ()

  // CHECK-NEXT: ( 9, 9, 9 )
  %empty = bufferization.alloc_tensor(%c3) : tensor<?xf32>
  %nines = linalg.fill ins(%nine : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %other = memref.alloc(%c3) : memref<?xf32>
  bufferization.materialize_in_destination %nines in writable %other : (tensor<?xf32>, memref<?xf32>) -> ()
  %lanes = vector.load %other[%c0] : memref<?xf32>, vector<3xf32>
  vector.print %lanes : vector<3xf32>

  // CHECK-NEXT: ( 9, 2, 3 )
  %place = tensor.empty() : tensor<3xf32>
  %placed = bufferization.materialize_in_destination %changed in %place : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  call @show(%placed) : (tensor<3xf32>) -> ()

  // The first buffer is named twice but freed once. The second is retained through a view, and so can still be read.
  // CHECK-NEXT: 1, 0, 9
  %true = arith.constant true
  %tail = memref.subview %other[1] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1], offset: 1>>
  %owned:2 = bufferization.dealloc (%clone, %clone, %other : memref<3xf32>, memref<3xf32>, memref<?xf32>)
      if (%true, %true, %true) retain (%tail, %buffer : memref<2xf32, strided<[1], offset: 1>>, memref<3xf32>)
  %kept = memref.load %tail[%c0] : memref<2xf32, strided<[1], offset: 1>>
  vector.print %owned#0 : i1 punctuation <comma>
  vector.print %owned#1 : i1 punctuation <comma>
  vector.print %kept : f32

  // A region with a loop of blocks, which reads values from around it.
  // CHECK-NEXT: 12
  %c1 = arith.constant 1 : index
  %sum = scf.execute_region -> index {
    cf.br ^loop(%c0, %c3 : index, index)
  ^loop(%i: index, %partial: index):
    %done = arith.cmpi eq, %i, %c3 : index
    cf.cond_br %done, ^end, ^step
  ^step:
    %next = arith.addi %i, %c1 : index
    %more = arith.addi %partial, %c3 : index
    cf.br ^loop(%next, %more : index, index)
  ^end:
    scf.yield %partial : index
  }
  %bits = builtin.unrealized_conversion_cast %sum : index to i64
  vector.print %bits : i64
  return
}
