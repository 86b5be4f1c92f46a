// Last-stage IR for test_runtime.py.

// Each task has a buffer of its own, which a failing one doesn't free.
func.func @doubled(%values: memref<?xi32> {bufferization.writable = false}) -> memref<?xi32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %count = memref.dim %values, %c0 : memref<?xi32>
  %result = memref.alloc(%count) : memref<?xi32>
  scf.forall (%i) in (%count) {
    %scratch = memref.alloc() : memref<i32>
    %value = memref.load %values[%i] : memref<?xi32>
    memref.store %value, %scratch[] : memref<i32>
    %is_natural = arith.cmpi sge, %value, %zero : i32
    cf.assert %is_natural, "a value is negative"
    %again = memref.load %scratch[] : memref<i32>
    %sum = arith.addi %value, %again : i32
    %fits = arith.cmpi sge, %sum, %zero : i32
    cf.assert %fits, "a value is too large"
    memref.store %sum, %result[%i] : memref<?xi32>
    memref.dealloc %scratch : memref<i32>
  } {tensorc.task_nanoseconds = 50 : i64}
  return %result : memref<?xi32>
}

func.func @mark(%marks: memref<9x11x2xi32>, %rows: index, %step: index) {
  %one = arith.constant 1 : i32
  scf.forall (%i, %j) = (1, 2) to (%rows, 11) step (3, %step) {
    scf.forall (%k) in (2) {
      %old = memref.load %marks[%i, %j, %k] : memref<9x11x2xi32>
      %new = arith.addi %old, %one : i32
      memref.store %new, %marks[%i, %j, %k] : memref<9x11x2xi32>
    }
  }
  return
}

// Sets the first flag until someone else sets the second.
func.func @handshake(%flags: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  scf.while : () -> () {
    %answer = memref.load %flags[%c1] : memref<2xi32>
    %is_waiting = arith.cmpi ne, %answer, %one : i32
    scf.condition(%is_waiting)
  } do {
    memref.store %one, %flags[%c0] : memref<2xi32>
    scf.yield
  }
  return
}

func.func @allocate(%rows: index, %columns: index) -> memref<?x?xf32> {
  %buffer = memref.alloc(%rows, %columns) : memref<?x?xf32>
  return %buffer : memref<?x?xf32>
}

func.func @free(%buffer: memref<4xi32>) {
  memref.dealloc %buffer : memref<4xi32>
  return
}

memref.global "private" constant @table : memref<2xi32> = dense<[5, 6]>

func.func @aliases(%given: memref<4xi32>)
    -> (memref<4xi32>, memref<4xi32>, memref<4xi32>, memref<2xi32, strided<[2], offset: 1>>, memref<2xi32>) {
  %own = memref.alloc() : memref<4xi32>
  memref.copy %given, %own : memref<4xi32> to memref<4xi32>
  %odd = memref.subview %own[1] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2], offset: 1>>
  %table = memref.get_global @table : memref<2xi32>
  return %given, %own, %own, %odd, %table
      : memref<4xi32>, memref<4xi32>, memref<4xi32>, memref<2xi32, strided<[2], offset: 1>>, memref<2xi32>
}

func.func @depth(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %is_last = arith.cmpi eq, %n, %zero : i64
  %depth = scf.if %is_last -> i64 {
    scf.yield %zero : i64
  } else {
    %less = arith.subi %n, %one : i64
    %below = func.call @depth(%less) : (i64) -> i64
    %more = arith.addi %below, %one : i64
    scf.yield %more : i64
  }
  return %depth : i64
}

func.func @trips(%lower: i8, %upper: i8, %step: i8) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %trips = scf.for %i = %lower to %upper step %step iter_args(%count = %zero) -> (i32) : i8 {
    %more = arith.addi %count, %one : i32
    scf.yield %more : i32
  }
  return %trips : i32
}

memref.global "private" @counter : memref<i32> = dense<10>

func.func @count() -> i32 {
  %one = arith.constant 1 : i32
  %counter = memref.get_global @counter : memref<i32>
  %old = memref.load %counter[] : memref<i32>
  %new = arith.addi %old, %one : i32
  memref.store %new, %counter[] : memref<i32>
  return %new : i32
}

func.func @dispatch() {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %offset = hal.interface.constant.load ordinal(0) : index
  %size = hal.interface.constant.load ordinal(1) : index
  %out = hal.interface.binding.subspan binding(1) offset(%offset) : memref<?xf32, strided<[1], offset: ?>>{%size}
  memref.store %one, %out[%c0] : memref<?xf32, strided<[1], offset: ?>>
  return
}

// The estimate takes no account of the rows' length.
func.func @increment_rows(%rows: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %count = memref.dim %rows, %c0 : memref<?x?xi32>
  %length = memref.dim %rows, %c1 : memref<?x?xi32>
  scf.forall (%i) in (%count) {
    scf.for %j = %c0 to %length step %c1 {
      %old = memref.load %rows[%i, %j] : memref<?x?xi32>
      %new = arith.addi %old, %one : i32
      memref.store %new, %rows[%i, %j] : memref<?x?xi32>
    }
  } {tensorc.task_nanoseconds = 4000}
  return
}
