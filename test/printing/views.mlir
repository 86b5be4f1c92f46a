// RUN: tensorc-run %s | filecheck %s --match-full-lines
// RUN: tensorc-run %s --sanitize | filecheck %s --match-full-lines

memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]> {alignment = 64 : i64}
!any = memref<?x?xi32, strided<[?, ?], offset: ?>>

func.func private @show(%m: !any) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : !any -> memref<i32>, index, index, index, index, index
  %numbers = vector.from_elements %offset, %strides#0, %strides#1 : vector<3xindex>
  vector.print %numbers : vector<3xindex> punctuation <comma>
  scf.for %i = %c0 to %sizes#0 step %c1 {
    scf.for %j = %c0 to %sizes#1 step %c1 {
      %element = memref.load %m[%i, %j] : !any
      vector.print %element : i32 punctuation <comma>
    }
  }
  vector.print str "end\n"
  return
}

func.func private @views() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %grid = memref.get_global @grid : memref<3x4xi32>
  // The offset survives a loop, which hides where the view comes from.
  // CHECK: ( 6, 4, 1 ), 6, 7, end
  %whole = memref.cast %grid : memref<3x4xi32> to !any
  %corner = scf.for %i = %c1 to %c3 step %c1 iter_args(%view = %whole) -> (!any) {
    %row = arith.subi %i, %c1 : index
    %rows = arith.subi %c3, %i : index
    %columns = arith.addi %rows, %c1 : index
    %inner = memref.subview %view[%row, 1] [%rows, %columns] [1, 1] : !any to !any
    scf.yield %inner : !any
  }
  call @show(%corner) : (!any) -> ()

  // The offset of a reinterpret_cast counts from the buffer's start, and it may reach beyond its source.
  // CHECK-NEXT: ( 1, 5, 2 ), 1, 3, 6, 8, end
  %small = memref.subview %grid[2, 2] [1, 1] [1, 1] : memref<3x4xi32> to memref<1x1xi32, strided<[4, 1], offset: 10>>
  %c5 = arith.constant 5 : index
  %odd = memref.reinterpret_cast %small to offset: [%c1], sizes: [%c2, %c2], strides: [%c5, %c2] : memref<1x1xi32, strided<[4, 1], offset: 10>> to !any
  call @show(%odd) : (!any) -> ()

  // CHECK-NEXT: ( 1, 2, 5 ), 1, 6, 3, 8, end
  %turned = memref.transpose %odd (i, j) -> (j, i) : !any to !any
  call @show(%turned) : (!any) -> ()

  // CHECK-NEXT: 1
  %address = memref.extract_aligned_pointer_as_index %grid : memref<3x4xi32> -> index
  %same = memref.extract_aligned_pointer_as_index %corner : !any -> index
  %equal = arith.cmpi eq, %address, %same : index
  vector.print %equal : i1

  // CHECK-NEXT: 7, 2, 6
  %shape = memref.alloca() : memref<2xindex>
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  memref.store %c2, %shape[%c0] : memref<2xindex>
  memref.store %c6, %shape[%c1] : memref<2xindex>
  %unranked = memref.reshape %grid(%shape) : (memref<3x4xi32>, memref<2xindex>) -> memref<*xi32>
  %wide = memref.cast %unranked : memref<*xi32> to memref<?x6xi32>
  %far = memref.memory_space_cast %wide : memref<?x6xi32> to memref<?x6xi32, 1>
  %seven = memref.load %far[%c1, %c1] : memref<?x6xi32, 1>
  %rank = memref.rank %unranked : memref<*xi32>
  %size = memref.dim %unranked, %c1 : memref<*xi32>
  vector.print %seven : i32 punctuation <comma>
  vector.print %rank : index punctuation <comma>
  vector.print %size : index
  return
}

func.func private @updates() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %row = memref.alloc() : memref<2xi32>
  linalg.fill ins(%zero : i32) outs(%row : memref<2xi32>)
  // Atomic updates of one element are no race.
  scf.forall (%i) in (1000) {
    %term = arith.index_cast %i : index to i32
    %0 = memref.atomic_rmw addi %term, %row[%c0] : (i32, memref<2xi32>) -> i32
    %1 = memref.generic_atomic_rmw %row[%c1] : memref<2xi32> {
    ^bb0(%old: i32):
      %new = arith.maxsi %old, %term : i32
      memref.atomic_yield %new : i32
    }
  }
  // CHECK-NEXT: 999, ( 499500, 0, 999 )
  %longer = memref.realloc %row(%c3) : memref<2xi32> to memref<?xi32>
  %old = memref.alloca_scope -> (i32) {
    %was = memref.atomic_rmw assign %zero, %longer[%c1] : (i32, memref<?xi32>) -> i32
    memref.alloca_scope.return %was : i32
  }
  %c2 = arith.constant 2 : index
  %alone = memref.distinct_objects %longer : memref<?xi32>
  memref.store %old, %alone[%c2] : memref<?xi32>
  %lanes = vector.load %longer[%c0] : memref<?xi32>, vector<3xi32>
  vector.print %old : i32 punctuation <comma>
  vector.print %lanes : vector<3xi32>
  memref.dealloc %longer : memref<?xi32>
  return
}

func.func @main() {
  call @views() : () -> ()
  call @updates() : () -> ()
  return
}
