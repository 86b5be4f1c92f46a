// Last-stage IR for test_backend_structures.py.

func.func @divisions(%x: index, %n: index) -> (index, index, index, index, index, index, index, index) {
  %0 = affine.apply affine_map<(x) -> (x floordiv 4)>(%x)
  %1 = affine.apply affine_map<(x) -> (x floordiv 3 + x mod 7 * 100)>(%x)
  %2 = affine.apply affine_map<(x) -> (x ceildiv 3 + x ceildiv 4 * 100)>(%x)
  %3 = affine.apply affine_map<(x)[n] -> (x floordiv n)>(%x)[%n]
  %4 = affine.apply affine_map<(x)[n] -> (x ceildiv n)>(%x)[%n]
  %5 = affine.apply affine_map<(x)[n] -> (x mod n)>(%x)[%n]
  %6 = affine.min affine_map<(x)[n] -> (x * n, 5, n - x)>(%x)[%n]
  %7 = affine.max affine_map<(x)[n] -> (x * n, 5, n - x)>(%x)[%n]
  return %0, %1, %2, %3, %4, %5, %6, %7 : index, index, index, index, index, index, index, index
}

!row = memref<?xi32, strided<[?], offset: ?>>

// Carries a view through every kind of control flow.
func.func @carried(%values: memref<?xi32>, %case: index, %trips: index) -> !row {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %whole = memref.cast %values : memref<?xi32> to !row
  %rest = scf.for %i = %c0 to %trips step %c1 iter_args(%row = %whole) -> (!row) {
    %size = memref.dim %row, %c0 : !row
    %less = arith.subi %size, %c1 : index
    %tail = memref.subview %row[1] [%less] [1] : !row to !row
    scf.yield %tail : !row
  }
  %thinned = scf.while (%row = %rest) : (!row) -> !row {
    %size = memref.dim %row, %c0 : !row
    %is_long = arith.cmpi sgt, %size, %c3 : index
    scf.condition(%is_long) %row : !row
  } do {
  ^body(%row: !row):
    %size = memref.dim %row, %c0 : !row
    %half = arith.shrui %size, %c1 : index
    %even = memref.subview %row[0] [%half] [2] : !row to !row
    scf.yield %even : !row
  }
  %chosen = scf.index_switch %case -> !row
  case 0 {
    scf.yield %rest : !row
  }
  case 5 {
    scf.yield %thinned : !row
  }
  default {
    %is_one = arith.cmpi eq, %case, %c1 : index
    %either = arith.select %is_one, %whole, %thinned : !row
    scf.yield %either : !row
  }
  return %chosen : !row
}

func.func @reshaped(%values: memref<?x6xi32>, %rows: index) -> (memref<?x2xi32>, memref<?xi32>) {
  %split = memref.expand_shape %values [[0], [1, 2]] output_shape [%rows, 2, 3] : memref<?x6xi32> into memref<?x2x3xi32>
  %part = memref.subview %split[0, 0, 2] [%rows, 2, 1] [1, 1, 1]
      : memref<?x2x3xi32> to memref<?x2x1xi32, strided<[6, 3, 1], offset: 2>>
  %merged = memref.collapse_shape %part [[0], [1, 2]]
      : memref<?x2x1xi32, strided<[6, 3, 1], offset: 2>> into memref<?x2xi32, strided<[6, 3], offset: 2>>
  %c8 = arith.constant 8 : index
  %arena = memref.alloca() : memref<256xi8>
  %copy = memref.view %arena[%c8][%rows] : memref<256xi8> to memref<?x2xi32>
  memref.copy %merged, %copy : memref<?x2xi32, strided<[6, 3], offset: 2>> to memref<?x2xi32>
  %flat = memref.collapse_shape %values [[0, 1]] : memref<?x6xi32> into memref<?xi32>
  return %copy, %flat : memref<?x2xi32>, memref<?xi32>
}

// The caller's array is contiguous, whatever the type says.
func.func @padded_argument(%values: memref<2x6xi32, strided<[50, 2]>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %value = memref.load %values[%c1, %c1] : memref<2x6xi32, strided<[50, 2]>>
  memref.store %value, %values[%c0, %c1] : memref<2x6xi32, strided<[50, 2]>>
  return
}

func.func @swapped(%z: complex<f32>, %all: memref<2xcomplex<f32>>) -> complex<f32> {
  %c1 = arith.constant 1 : index
  %real = complex.re %z : complex<f32>
  %imaginary = complex.im %z : complex<f32>
  %swapped = complex.create %imaginary, %real : complex<f32>
  %fixed = complex.constant [1.0 : f32, -2.0 : f32] : complex<f32>
  scf.forall (%i) in (2) {
    %is_second = arith.cmpi eq, %i, %c1 : index
    %value = arith.select %is_second, %swapped, %fixed : complex<f32>
    memref.store %value, %all[%i] : memref<2xcomplex<f32>>
  }
  return %swapped : complex<f32>
}

// A task captures vectors, among them a mask.
func.func @captured(%row: vector<6xi32>, %out: memref<2x6xi32>, %count: index) -> (vector<6xindex>, vector<i32>) {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : i32
  %mask = vector.create_mask %count : vector<6xi1>
  scf.forall (%i) in (2) {
    vector.transfer_write %row, %out[%i, %c0], %mask {in_bounds = [true]} : vector<6xi32>, memref<2x6xi32>
  }
  %first = vector.transfer_read %out[%c0, %c0], %pad : memref<2x6xi32>, vector<i32>
  %lanes = vector.step : vector<6xindex>
  return %lanes, %first : vector<6xindex>, vector<i32>
}
