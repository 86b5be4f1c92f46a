// RUN: tensorc-compile %s --compile-from=lower --target=x86-64-v3 --emit=llvm | filecheck %s

// A row that is not a power of two is cut into registers, and its tail touches only its own elements.
func.func private @odd_row(%from: memref<13xf32>, %to: memref<13xf32>) {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : f32
  %row = vector.transfer_read %from[%c0], %pad {in_bounds = [true]} : memref<13xf32>, vector<13xf32>
  vector.transfer_write %row, %to[%c0] {in_bounds = [true]} : vector<13xf32>, memref<13xf32>
  return
}
// CHECK-LABEL: @"func.odd_row"(
//       CHECK:   %[[HEAD:.+]] = load <8 x float>, {{.*}}, align 4
//       CHECK:   @llvm.masked.load.v8f32.p0({{.*}} <i1 -1, i1 -1, i1 -1, i1 -1, i1 -1, i1 0, i1 0, i1 0>
//       CHECK:   store <8 x float> %[[HEAD]]
//       CHECK:   store <4 x float>
//       CHECK:   store <1 x float>

// Rows that are equal are loaded and computed once.
func.func private @broadcast_rows(%from: memref<8xf32>, %to: memref<3x8xf32>) {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : f32
  %rows = vector.transfer_read %from[%c0], %pad {in_bounds = [true, true], permutation_map = affine_map<(d0) -> (0, d0)>}
      : memref<8xf32>, vector<3x8xf32>
  %roots = math.sqrt %rows : vector<3x8xf32>
  vector.transfer_write %roots, %to[%c0, %c0] {in_bounds = [true, true]} : vector<3x8xf32>, memref<3x8xf32>
  return
}
//   CHECK-LABEL: @"func.broadcast_rows"(
//    CHECK-NEXT: entry:
//    CHECK-NEXT:   %[[ROW:.+]] = load <8 x float>
//    CHECK-NEXT:   %[[ROOT:.+]] = call <8 x float> @llvm.sqrt.v8f32(<8 x float> %[[ROW]])
// CHECK-COUNT-3:   store <8 x float> %[[ROOT]]

// Two loads cover the seven elements that the lanes span.
func.func private @small_stride(%from: memref<4xf32, strided<[2]>>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : f32
  %row = vector.transfer_read %from[%c0], %pad {in_bounds = [true]} : memref<4xf32, strided<[2]>>, vector<4xf32>
  return %row : vector<4xf32>
}
// CHECK-LABEL: @"func.small_stride"(
//       CHECK:   %[[LOW:.+]] = load <4 x float>, ptr %[[FROM:.+]], align 4
//  CHECK-NEXT:   %[[MIDDLE:.+]] = getelementptr float, ptr %[[FROM]], i64 3
//  CHECK-NEXT:   %[[HIGH:.+]] = load <4 x float>, ptr %[[MIDDLE]]
//  CHECK-NEXT:   shufflevector <4 x float> %[[LOW]], <4 x float> %[[HIGH]], <4 x i32> <i32 0, i32 2, i32 5, i32 7>

// The elements in between belong to someone else, so a write must not touch them.
func.func private @strided_write(%row: vector<2xf32>, %to: memref<2xf32, strided<[2]>>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %row, %to[%c0] {in_bounds = [true]} : vector<2xf32>, memref<2xf32, strided<[2]>>
  return
}
//   CHECK-LABEL: @"func.strided_write"(
// CHECK-COUNT-2:   store float

func.func private @transposed(%from: memref<4x100xf32>) -> vector<4x4xf32> {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : f32
  %tile = vector.transfer_read %from[%c0, %c0], %pad
      {in_bounds = [true, true], permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : memref<4x100xf32>, vector<4x4xf32>
  return %tile : vector<4x4xf32>
}
//   CHECK-LABEL: @"func.transposed"(
// CHECK-COUNT-4:   load <4 x float>
// CHECK-COUNT-8:   shufflevector
//    CHECK-NEXT:   insertvalue

func.func private @masked(%from: memref<?xi32>, %count: index, %pad: i32) -> vector<8xi32> {
  %c0 = arith.constant 0 : index
  %mask = vector.create_mask %count : vector<8xi1>
  %row = vector.transfer_read %from[%c0], %pad, %mask {in_bounds = [true]} : memref<?xi32>, vector<8xi32>
  return %row : vector<8xi32>
}
// CHECK-LABEL: @"func.masked"(
//       CHECK:   %[[MASK:.+]] = icmp slt <8 x i32> <i32 0, i32 1,
//       CHECK:   call <8 x i32> @llvm.masked.load.v8i32.p0(ptr align 4 %{{.+}}, <8 x i1> %[[MASK]],

// Rows are finished and stored a few at a time, so that a large tile's temporaries stay in registers.
func.func private @stores_in_groups(%tile: vector<4x16xf32>, %to: memref<4x16xf32>) {
  %c0 = arith.constant 0 : index
  %sum = arith.addf %tile, %tile : vector<4x16xf32>
  %product = arith.mulf %sum, %tile : vector<4x16xf32>
  vector.transfer_write %product, %to[%c0, %c0] {in_bounds = [true, true]} : vector<4x16xf32>, memref<4x16xf32>
  return
}
//   CHECK-LABEL: @"func.stores_in_groups"(
// CHECK-COUNT-2:   fadd
// CHECK-COUNT-2:   fmul
// CHECK-COUNT-2:   store
// CHECK-COUNT-2:   fadd
// CHECK-COUNT-2:   fmul
// CHECK-COUNT-2:   store

// The row's address doesn't depend on the loop.
func.func private @hoists_addresses(%to: memref<?x?xf32>, %row: index, %count: index, %value: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %column = %c0 to %count step %c1 {
    memref.store %value, %to[%row, %column] : memref<?x?xf32>
  }
  return
}
// CHECK-LABEL: @"func.hoists_addresses"(
//       CHECK:   %[[OFFSET:.+]] = mul i64
//  CHECK-NEXT:   %[[ROW:.+]] = getelementptr float, ptr %{{.+}}, i64 %[[OFFSET]]
//  CHECK-NEXT:   br label
//       CHECK:   %[[COLUMN:.+]] = phi i64
//  CHECK-NEXT:   getelementptr float, ptr %[[ROW]], i64 %[[COLUMN]]

// The second column overlaps the first, but keeping its broadcasts alive would cost more than loading them again.
func.func private @taps(%from: memref<8xf32>) -> vector<2x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = ub.poison : f32
  %first = vector.transfer_read %from[%c0], %pad {in_bounds = [true, true], permutation_map = affine_map<(d0) -> (d0, 0)>}
      : memref<8xf32>, vector<2x8xf32>
  %second = vector.transfer_read %from[%c1], %pad {in_bounds = [true, true], permutation_map = affine_map<(d0) -> (d0, 0)>}
      : memref<8xf32>, vector<2x8xf32>
  %sum = arith.addf %first, %second : vector<2x8xf32>
  return %sum : vector<2x8xf32>
}
//   CHECK-LABEL: @"func.taps"(
// CHECK-COUNT-2:   load float
//         CHECK:   asm sideeffect
// CHECK-COUNT-2:   load float

// Offsets into contiguous memory are never taken apart by axis, whether or not its sizes are known.
func.func private @gathers_in_place(%from: memref<?x?x?xf32>, %offsets: memref<4xindex>, %to: memref<?x4xf32>, %rows: index) {
  scf.forall (%row) in (%rows) {
    %c0 = arith.constant 0 : index
    %zeros = arith.constant dense<0.0> : vector<4xf32>
    %all = arith.constant dense<true> : vector<4xi1>
    %lanes = vector.transfer_read %offsets[%c0], %c0 {in_bounds = [true]} : memref<4xindex>, vector<4xindex>
    %found = vector.gather %from[%row, %c0, %c0] [%lanes], %all, %zeros
        : memref<?x?x?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.transfer_write %found, %to[%row, %c0] {in_bounds = [true]} : vector<4xf32>, memref<?x4xf32>
  }
  return
}
//       CHECK: define {{.+}} @"task{{[0-9]+}}.gathers_in_place"(
//   CHECK-NOT:   div <4 x i64>
//       CHECK:   @llvm.masked.gather

// A row that is off may lie on a page that isn't mapped, so it takes the address of the first.
func.func private @rows_that_are_off(%x: memref<?x8xf32>, %rows: index, %v: vector<2x8xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %mask = vector.create_mask %rows, %c8 : vector<2x8xi1>
  vector.transfer_write %v, %x[%c0, %c0], %mask {in_bounds = [true, true]} : vector<2x8xf32>, memref<?x8xf32>
  return
}
// CHECK-LABEL: @"func.rows_that_are_off"(
//       CHECK:   %[[IS_ON:.+]] = icmp sgt i64 %{{.+}}, 1
//       CHECK:   select i1 %[[IS_ON]], i64 1, i64 0
