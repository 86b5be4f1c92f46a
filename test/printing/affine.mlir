// RUN: tensorc-run %s | filecheck %s --match-full-lines
// RUN: tensorc-run %s --sanitize | filecheck %s --match-full-lines

func.func @main() {
  %c0 = index.constant 0
  %c2 = index.constant 2
  %n = index.constant 7
  %m = memref.alloc() : memref<4x8xi32>
  affine.parallel (%i, %j) = (0, 0) to (4, min(8, symbol(%n) + 5)) {
    %position = affine.apply affine_map<(i, j) -> (8 * i + j)>(%i, %j)
    %value = index.casts %position : index to i32
    affine.store %value, %m[%i, 7 - %j] : memref<4x8xi32>
  }

  // CHECK: 14, 4, 10, 28
  %zero = arith.constant 0 : i32
  %sum = affine.for %i = max affine_map<(d) -> (d - 1, -3)>(%c2) to min affine_map<()[s] -> (s, 9)>()[%n] step 2
      iter_args(%partial = %zero) -> (i32) {
    affine.prefetch %m[%i + 100, 0], read, locality<3>, data : memref<4x8xi32>
    %element = affine.load %m[(%i floordiv 2 + 1) mod 2, %i] : memref<4x8xi32>
    vector.print %element : i32 punctuation <comma>
    %next = arith.addi %partial, %element : i32
    affine.yield %next : i32
  }
  vector.print %sum : i32

  // CHECK-NEXT: ( 21, 20, 19 )
  // CHECK-NEXT: ( 7, 21, 20, 19, 3 )
  %lanes = affine.vector_load %m[%c2, symbol(%n) - 5] : memref<4x8xi32>, vector<3xi32>
  vector.print %lanes : vector<3xi32>
  affine.vector_store %lanes, %m[0, 1] : memref<4x8xi32>, vector<3xi32>
  %row = affine.vector_load %m[0, 0] : memref<4x8xi32>, vector<5xi32>
  vector.print %row : vector<5xi32>

  // CHECK-NEXT: 7, 7, 2, 7, 4, 7, none
  affine.for %i = 0 to 6 {
    %chosen = affine.if affine_set<(i)[n] : (i mod 2 == 0, i >= 1, i <= n)>(%i)[%n] -> index {
      affine.yield %i : index
    } else {
      affine.yield %n : index
    }
    vector.print %chosen : index punctuation <comma>
  }
  affine.for %i = %n to 3 {
    vector.print %i : index
  }
  affine.if affine_set<() : ()>() {
    vector.print str "none\n"
  }

  // Reductions start from their identities, and a sum from the positive zero.
  // CHECK-NEXT: 143, 0, -inf, 1
  %total = affine.parallel (%i, %j) = (0, max(0, %c2 - 4)) to (4, 8) step (3, 2) reduce ("addi") -> (i32) {
    %element = affine.load %m[%i, %j] : memref<4x8xi32>
    affine.yield %element : i32
  }
  %one = arith.constant 1.0 : f32
  %none:3 = affine.parallel (%i) = (0) to (%c0) reduce ("addf", "maximumf", "mulf") -> (f32, f32, f32) {
    affine.yield %one, %one, %one : f32, f32, f32
  }
  vector.print %total : i32 punctuation <comma>
  vector.print %none#0 : f32 punctuation <comma>
  vector.print %none#1 : f32 punctuation <comma>
  vector.print %none#2 : f32
  return
}
