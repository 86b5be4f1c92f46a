// RUN: tensorc-compile %s --compile-from=lower --target=x86-64-v3 --emit=asm | filecheck %s --check-prefixes=CHECK,AVX2
// RUN: tensorc-compile %s --compile-from=lower --target=znver5 --emit=asm | filecheck %s --check-prefixes=CHECK,AVX512

// How far apart the lanes lie is found once for all rows. Close ones are permuted out of loads, and others gathered.
func.func private @columns(%from: memref<9x99xf32>, %offsets: vector<8xindex>, %to: memref<9x8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %on = arith.constant dense<true> : vector<8xi1>
  %zeros = arith.constant dense<0.0> : vector<8xf32>
  scf.for %row = %c0 to %c9 step %c1 {
    %picked = vector.gather %from[%row, %c0] [%offsets], %on, %zeros : memref<9x99xf32>, vector<8xindex>, vector<8xi1>, vector<8xf32> into vector<8xf32>
    vector.transfer_write %picked, %to[%row, %c0] {in_bounds = [true]} : vector<8xf32>, memref<9x8xf32>
  }
  return
}
// CHECK-LABEL: func.columns:
//      AVX512:   vpmaxuq
//       CHECK: .LBB
//  AVX512-NOT:   vpmaxuq
//   CHECK-DAG:   {{vpermd|vpermps}}
//  AVX512-DAG:   vgatherqps
//  AVX512-NOT:   vpmaxuq
//       CHECK: .Lfunc_end

func.func private @every_other_of_a_tail(%from: memref<?xf32, strided<[2]>>, %count: index) -> vector<8xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %mask = vector.create_mask %count : vector<8xi1>
  %r = vector.transfer_read %from[%c0], %zero, %mask {in_bounds = [true]} : memref<?xf32, strided<[2]>>, vector<8xf32>
  return %r : vector<8xf32>
}
// CHECK-LABEL: func.every_other_of_a_tail:
//   CHECK-NOT:   vgather
//        AVX2:   vmaskmovps
//   CHECK-NOT:   vgather
//       CHECK: .Lfunc_end

// A whole register takes two instructions, which keep NaN and signed zeros.
func.func private @maximum(%x: vector<16xf32>, %y: vector<16xf32>) -> vector<16xf32> {
  %r = arith.maximumf %x, %y : vector<16xf32>
  return %r : vector<16xf32>
}
// CHECK-LABEL: func.maximum:
//      AVX512:   vcmpordps
//      AVX512:   vrangeps $5, {{.+}} {%k1}
//        AVX2:   vmaxps
