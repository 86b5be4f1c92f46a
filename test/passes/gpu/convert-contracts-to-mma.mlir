// RUN: tensorc-opt --split-input-file --mlir-print-local-scope --convert-contracts-to-mma %s | filecheck %s

#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @shared(%a: memref<16x16xf16>, %c: memref<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  %pad_f32 = arith.constant 0.0 : f32
  %tile = memref.alloca() : memref<16x16xf16, #gpu.address_space<workgroup>>
  memref.copy %a, %tile : memref<16x16xf16> to memref<16x16xf16, #gpu.address_space<workgroup>>
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %tile[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<16x16xf16, #gpu.address_space<workgroup>>, vector<16x16xf16>
    %z = vector.transfer_read %c[%c0, %c0], %pad_f32 {in_bounds = [true, true]} : memref<16x16xf32>, vector<16x16xf32>
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    vector.transfer_write %r, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<16x16xf32>
  } {mapping = [#gpu.warp<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @shared(
//       CHECK:   scf.forall (%{{.+}}) in (32)
//       CHECK:     %[[LHS:.+]] = nvgpu.ldmatrix {{.+}}transpose = false
//       CHECK:     nvgpu.ldmatrix {{.+}}transpose = true
// CHECK-COUNT-2:   nvgpu.mma.sync{{ ?}}(%[[LHS]],
// CHECK-COUNT-4:   vector.transfer_write {{.+}} : vector<2xf32>
//       CHECK:   #gpu.lane<linear_dim_0>

// -----
// The instruction is signed and saturates. The sum is unsigned on one side, and wraps.
#nt = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @unsigned(%a: memref<16x32xi8>, %b: memref<16x32xi8>, %c: memref<16x16xi32>) {
  %c0 = arith.constant 0 : index
  %pad_i8 = arith.constant 0 : i8
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %a[%c0, %c0], %pad_i8 {in_bounds = [true, true]} : memref<16x32xi8>, vector<16x32xi8>
    %y = vector.transfer_read %b[%c0, %c0], %pad_i8 {in_bounds = [true, true]} : memref<16x32xi8>, vector<16x32xi8>
    %u = arith.extui %x : vector<16x32xi8> to vector<16x32xi32>
    %s = arith.extsi %y : vector<16x32xi8> to vector<16x32xi32>
    %z = arith.constant dense<2147483000> : vector<16x16xi32>
    %r = vector.contract #nt %u, %s, %z : vector<16x32xi32>, vector<16x32xi32> into vector<16x16xi32>
    vector.transfer_write %r, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xi32>, memref<16x16xi32>
  } {mapping = [#gpu.warp<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @unsigned(
//       CHECK:   %[[SIGNED:.+]] = arith.xori
//       CHECK:   %[[PRODUCT:.+]] = nvgpu.mma.sync{{ ?}}(%[[SIGNED]],
//  CHECK-NEXT:   %[[SUM:.+]] = arith.addi {{.*}}%[[PRODUCT]]
//       CHECK:   %[[BIAS:.+]] = nvgpu.mma.sync
//  CHECK-NEXT:   arith.subi %[[SUM]], %[[BIAS]]

// -----
// The first product goes into the second without leaving its registers.
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @chain(%a: memref<16x16xbf16>, %c: memref<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %pad_bf16 = arith.constant 0.0 : bf16
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %a[%c0, %c0], %pad_bf16 {in_bounds = [true, true]} : memref<16x16xbf16>, vector<16x16xbf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    %s = vector.contract #nn %x, %x, %z : vector<16x16xbf16>, vector<16x16xbf16> into vector<16x16xf32>
    %p = arith.truncf %s : vector<16x16xf32> to vector<16x16xbf16>
    %r = vector.contract #nn %p, %x, %z : vector<16x16xbf16>, vector<16x16xbf16> into vector<16x16xf32>
    vector.transfer_write %r, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<16x16xf32>
  } {mapping = [#gpu.warp<linear_dim_0>]}
  return
}
//   CHECK-LABEL: func @chain(
// CHECK-COUNT-2:   nvgpu.mma.sync
//         CHECK:   arith.truncf {{.+}} to vector<1x2x2x2xbf16>
//     CHECK-NOT:   memref.load
// CHECK-COUNT-2:   nvgpu.mma.sync

// -----
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @keeps_f32(%c: memref<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %pad_f32 = arith.constant 0.0 : f32
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %c[%c0, %c0], %pad_f32 {in_bounds = [true, true]} : memref<16x16xf32>, vector<16x16xf32>
    // expected-decline {{TF32 would round its factors}}
    %r = vector.contract #nn %x, %x, %x : vector<16x16xf32>, vector<16x16xf32> into vector<16x16xf32>
    vector.transfer_write %r, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<16x16xf32>
  } {mapping = [#gpu.warp<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @keeps_f32(
//       CHECK:   vector.contract

// -----
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @keeps_transpose(%a: memref<16x16xf16>, %c: memref<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  %pad_f32 = arith.constant 0.0 : f32
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %a[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<16x16xf16>, vector<16x16xf16>
    %z = vector.transfer_read %c[%c0, %c0], %pad_f32 {in_bounds = [true, true]} : memref<16x16xf32>, vector<16x16xf32>
    // expected-decline {{'vector.transpose' can't be done by each lane for itself}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    %t = vector.transpose %r, [1, 0] : vector<16x16xf32> to vector<16x16xf32>
    vector.transfer_write %t, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<16x16xf32>
  } {mapping = [#gpu.warp<linear_dim_0>]}
  return
}
// CHECK-LABEL: func @keeps_transpose(
//       CHECK:   vector.contract

// -----
// A maximum of products, a matrix times a vector, a sum over two loops, and a factor without depth.
#max = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxnumf>}
#matvec = {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]}
#deep = {indexing_maps = [affine_map<(m, n, j, k) -> (m, j, k)>, affine_map<(m, n, j, k) -> (n, j, k)>, affine_map<(m, n, j, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
#scaled = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @other_contractions(%halves: memref<32x32xf16>, %row: vector<16xf16>, %sums: vector<16xf32>, %cube: vector<16x2x16xf16>) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{it is no sum of products of two matrices}}
    %r = vector.contract #max %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    // expected-decline {{it is no sum of products of two matrices}}
    %r = vector.contract #matvec %x, %row, %sums : vector<16x16xf16>, vector<16xf16> into vector<16xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{it is no sum of products of two matrices}}
    %r = vector.contract #deep %cube, %cube, %z : vector<16x2x16xf16>, vector<16x2x16xf16> into vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{it is no sum of products of two matrices}}
    %r = vector.contract #scaled %x, %row, %z : vector<16x16xf16>, vector<16xf16> into vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
//   CHECK-LABEL: func @other_contractions(
// CHECK-COUNT-4:   vector.contract

// -----
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @other_types(%halves: memref<32x32xf16>, %brains: memref<32x32xbf16>) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  %pad_bf16 = arith.constant 0.0 : bf16
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf16>
    // expected-decline {{no instruction multiplies its types}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf16>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %y = vector.transfer_read %brains[%c0, %c0], %pad_bf16 {in_bounds = [true, true]} : memref<32x32xbf16>, vector<16x16xbf16>
    %a = arith.extf %x : vector<16x16xf16> to vector<16x16xf32>
    %b = arith.extf %y : vector<16x16xbf16> to vector<16x16xf32>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{no instruction multiplies its types}}
    %r = vector.contract #nn %a, %b, %z : vector<16x16xf32>, vector<16x16xf32> into vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
//   CHECK-LABEL: func @other_types(
// CHECK-COUNT-2:   vector.contract

// -----
// In turn the depth, the rows and the columns are too few.
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @other_sizes(%halves: memref<32x32xf16>) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  %short = arith.constant dense<0.0> : vector<8x16xf32>
  %narrow = arith.constant dense<0.0> : vector<16x8xf32>
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x8xf16>
    %y = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<8x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{its sizes are no multiples of 16 rows, 16 columns and 32 bytes}}
    %r = vector.contract #nn %x, %y, %z : vector<16x8xf16>, vector<8x16xf16> into vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<8x16xf16>
    %y = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    // expected-decline {{its sizes are no multiples of 16 rows, 16 columns and 32 bytes}}
    %r = vector.contract #nn %x, %y, %short : vector<8x16xf16>, vector<16x16xf16> into vector<8x16xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %y = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x8xf16>
    // expected-decline {{its sizes are no multiples of 16 rows, 16 columns and 32 bytes}}
    %r = vector.contract #nn %x, %y, %narrow : vector<16x16xf16>, vector<16x8xf16> into vector<16x8xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
//   CHECK-LABEL: func @other_sizes(
// CHECK-COUNT-3:   vector.contract

// -----
// Only a left factor of 16 bits, with its depth along the rows, can come from registers.
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
#tn = {indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
#fast = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"], fastmath = #arith.fastmath<afn>}
func.func @computed_factors(%halves: memref<32x32xf16>, %floats: memref<32x32xf32>) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  %pad_f32 = arith.constant 0.0 : f32
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    %y = arith.negf %x : vector<16x16xf16>
    // expected-decline {{a factor is neither read from a buffer nor laid out as sums are}}
    %r = vector.contract #nn %x, %y, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    %y = arith.negf %x : vector<16x16xf16>
    // expected-decline {{a factor is neither read from a buffer nor laid out as sums are}}
    %r = vector.contract #tn %y, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %floats[%c0, %c0], %pad_f32 {in_bounds = [true, true]} : memref<32x32xf32>, vector<16x16xf32>
    %y = arith.negf %x : vector<16x16xf32>
    // expected-decline {{a factor is neither read from a buffer nor laid out as sums are}}
    %r = vector.contract #fast %y, %x, %x : vector<16x16xf32>, vector<16x16xf32> into vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
//   CHECK-LABEL: func @computed_factors(
// CHECK-COUNT-3:   vector.contract

// -----
// A row, a matrix with one short side, and an unused one, which is no factor.
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @other_vectors(%halves: memref<32x32xf16>, %floats: memref<32x32xf32>) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  %pad_f32 = arith.constant 0.0 : f32
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{a vector is no matrix whose sides are multiples of 16}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    %row = arith.constant dense<0.0> : vector<16xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{a vector is no matrix whose sides are multiples of 16}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    %y = vector.transfer_read %floats[%c0, %c0], %pad_f32 {in_bounds = [true, true]} : memref<32x32xf32>, vector<16x8xf32>
    vector.transfer_write %y, %floats[%c0, %c0] {in_bounds = [true, true]} : vector<16x8xf32>, memref<32x32xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{a vector is no matrix whose sides are multiples of 16}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    %unused = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x8xf16>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{a vector is no matrix whose sides are multiples of 16}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    %y = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x8xf16>
    %wide = arith.extf %y : vector<16x8xf16> to vector<16x8xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
//   CHECK-LABEL: func @other_vectors(
// CHECK-COUNT-4:   vector.contract

// -----
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @other_transfers(%halves: memref<32x32xf16>, %n: index, %mask: vector<16x16xi1>, %tensor: tensor<16x16xf16>) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %n], %pad_f16 {in_bounds = [true, false]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{a transfer is masked, permuted, or not of a buffer}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{a transfer is masked, permuted, or not of a buffer}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16, %mask {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{a transfer is masked, permuted, or not of a buffer}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %tensor[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : tensor<16x16xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{a transfer is masked, permuted, or not of a buffer}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
//   CHECK-LABEL: func @other_transfers(
// CHECK-COUNT-4:   vector.contract

// -----
// Each lane would repeat the store, and has only a part of the broadcast matrix.
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @ops_of_the_whole_warp(%halves: memref<32x32xf16>, %floats: memref<32x32xf32>) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  %pad_f32 = arith.constant 0.0 : f32
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{'memref.store' can't be done by each lane}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    memref.store %pad_f32, %floats[%c0, %c0] : memref<32x32xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{'vector.broadcast' can't be done by each lane}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    %same = vector.broadcast %r : vector<16x16xf32> to vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{'scf.forall' can't be done by each lane}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    scf.forall (%i) in (2) {
      memref.store %pad_f32, %floats[%c0, %i] : memref<32x32xf32>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.warp<x>]}
  return
}
//   CHECK-LABEL: func @ops_of_the_whole_warp(
// CHECK-COUNT-3:   vector.contract

// -----
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @foreign_matrices(%halves: memref<32x32xf16>, %floats: memref<32x32xf32>, %given: vector<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  %pad_f32 = arith.constant 0.0 : f32
  %outside = vector.transfer_read %floats[%c0, %c0], %pad_f32 {in_bounds = [true, true]} : memref<32x32xf32>, vector<16x16xf32>
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    // expected-decline {{a matrix comes from outside the warp, or is used by its lanes}}
    %r = vector.contract #nn %x, %x, %given : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    // expected-decline {{a matrix comes from outside the warp, or is used by its lanes}}
    %r = vector.contract #nn %x, %x, %outside : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    // expected-decline {{a matrix comes from outside the warp, or is used by its lanes}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    scf.forall (%i) in (1) {
      %a = vector.extract %r[0, 0] : f32 from vector<16x16xf32>
      memref.store %a, %floats[%c0, %i] : memref<32x32xf32>
    } {mapping = [#gpu.lane<linear_dim_0>]}
  } {mapping = [#gpu.warp<x>]}
  return
}
//   CHECK-LABEL: func @foreign_matrices(
// CHECK-COUNT-3:   vector.contract

// -----
// Only a warp has tensor cores.
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @in_a_thread(%halves: memref<32x32xf16>, %floats: memref<32x32xf32>) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    vector.transfer_write %r, %floats[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<32x32xf32>
  } {mapping = [#gpu.thread<x>]}
  return
}
//   CHECK-LABEL: func @in_a_thread(
//         CHECK:   vector.contract

// -----
func.func @warp_without_a_product(%floats: memref<32x32xf32>) {
  %c0 = arith.constant 0 : index
  %pad_f32 = arith.constant 0.0 : f32
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %floats[%c0, %c0], %pad_f32 {in_bounds = [true, true]} : memref<32x32xf32>, vector<16x16xf32>
    vector.transfer_write %x, %floats[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<32x32xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
// CHECK-LABEL: func @warp_without_a_product(
//  CHECK-SAME:     %[[FLOATS:[a-z0-9]+]]:
//       CHECK:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     %[[READ:.+]] = vector.transfer_read %[[FLOATS]][%c0, %c0], %{{.+}}
//  CHECK-NEXT:     vector.transfer_write %[[READ]], %[[FLOATS]][%c0, %c0]

// -----
// A depth of 32 bytes is eight elements, so the factors need not be whole matrices of sums.
#fast = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"], fastmath = #arith.fastmath<afn>}
func.func @tf32(%floats: memref<32x32xf32>, %a: memref<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %pad_f32 = arith.constant 0.0 : f32
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %a[%c0, %c0], %pad_f32 {in_bounds = [true, true]} : memref<16x16xf32>, vector<16x8xf32>
    %y = vector.transfer_read %a[%c0, %c0], %pad_f32 {in_bounds = [true, true]} : memref<16x16xf32>, vector<8x16xf32>
    %z = vector.transfer_read %floats[%c0, %c0], %pad_f32 {in_bounds = [true, true]} : memref<32x32xf32>, vector<16x16xf32>
    %r = vector.contract #fast %x, %y, %z : vector<16x8xf32>, vector<8x16xf32> into vector<16x16xf32>
    vector.transfer_write %r, %floats[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<32x32xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
// CHECK-LABEL: func @tf32(
//       CHECK:       nvgpu.mma.sync(%{{.+}}, {{.+}}) mmaShape = [16, 8, 8] tf32Enabled : (vector<4x1xf32>, vector<2x1xf32>, vector<2x2xf32>) -> vector<2x2xf32>
//  CHECK-NEXT:       nvgpu.mma.sync(%{{.+}}, {{.+}}) mmaShape = [16, 8, 8] tf32Enabled : (vector<4x1xf32>, vector<2x1xf32>, vector<2x2xf32>) -> vector<2x2xf32>

// -----
// The sums stay spread over the lanes from trip to trip. The scalar is broadcast to that shape.
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @loop_of_products(%halves: memref<32x32xf16>, %floats: memref<32x32xf32>, %start: f32) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  %c16 = arith.constant 16 : index
  %c32 = arith.constant 32 : index
  %halve = arith.constant dense<0.5> : vector<16x16xf32>
  scf.forall (%warp) in (1) {
    %z = vector.broadcast %start : f32 to vector<16x16xf32>
    %sum = scf.for %k = %c0 to %c32 step %c16 iter_args(%total = %z) -> vector<16x16xf32> {
      %x = vector.transfer_read %halves[%c0, %k], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
      %r = vector.contract #nn %x, %x, %total : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
      scf.yield %r : vector<16x16xf32>
    }
    %scaled = arith.mulf %sum, %halve : vector<16x16xf32>
    vector.transfer_write %scaled, %floats[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<32x32xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
// CHECK-LABEL: func @loop_of_products(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %{{[a-z0-9]+}}: {{[^%]+}}, %[[START:[a-z0-9]+]]:
//       CHECK:       %[[BROADCAST:.+]] = vector.broadcast %[[START]] : f32 to vector<1x2x2x2xf32>
//  CHECK-NEXT:       %[[LOOP:.+]] = scf.for %{{.+}} = %c0 to %c32 step %c16 iter_args(%{{.+}} = %[[BROADCAST]]) -> (vector<1x2x2x2xf32>) {
//       CHECK:         scf.yield %{{.+}} : vector<1x2x2x2xf32>
//       CHECK:       %[[CONSTANT:.+]] = arith.constant dense<5.000000e-01> : vector<1x2x2x2xf32>
//  CHECK-NEXT:       arith.mulf %[[LOOP]], %[[CONSTANT]] : vector<1x2x2x2xf32>

// -----
// One read is loaded once in each layout that it is needed in.
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @factor_is_also_sums(%floats: memref<32x32xf32>, %tile: memref<32x32xf16, #gpu.address_space<workgroup>> {llvm.align = 16}) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %tile[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16, #gpu.address_space<workgroup>>, vector<16x16xf16>
    %z = arith.extf %x : vector<16x16xf16> to vector<16x16xf32>
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    %s = vector.contract #nn %x, %x, %r : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    vector.transfer_write %s, %floats[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<32x32xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
//   CHECK-LABEL: func @factor_is_also_sums(
// CHECK-COUNT-2:   nvgpu.ldmatrix
//     CHECK-NOT:   nvgpu.ldmatrix
//         CHECK:   arith.extf {{.+}} : vector<1x2x2x2xf16> to vector<1x2x2x2xf32>
// CHECK-COUNT-4:   nvgpu.mma.sync
//     CHECK-NOT:   vector<16x16

// -----
// The lanes take their own loop in turns. It may use a vector from outside the warp, and the warp's scalars.
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @loop_over_lanes(%halves: memref<32x32xf16>, %floats: memref<32x32xf32>, %given: vector<2xf32>) {
  %c0 = arith.constant 0 : index
  %pad_f16 = arith.constant 0.0 : f16
  %c16 = arith.constant 16 : index
  scf.forall (%warp) in (1) {
    %row = arith.addi %warp, %c16 : index
    scf.forall (%i) in (2) {
      %at = arith.addi %row, %i : index
      vector.store %given, %floats[%at, %c0] : memref<32x32xf32>, vector<2xf32>
    } {mapping = [#gpu.lane<linear_dim_0>]}
    %x = vector.transfer_read %halves[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<32x32xf16>, vector<16x16xf16>
    %z = arith.constant dense<0.0> : vector<16x16xf32>
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
    vector.transfer_write %r, %floats[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<32x32xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
// CHECK-LABEL: func @loop_over_lanes(
//  CHECK-SAME:     %{{[a-z0-9]+}}: {{[^%]+}}, %[[FLOATS:[a-z0-9]+]]: {{[^%]+}}, %[[GIVEN:[a-z0-9]+]]:
//       CHECK:   scf.forall (%{{.+}}) in (1) {
//  CHECK-NEXT:     scf.forall (%[[I:.+]]) in (32) {
//       CHECK:       %[[TEST:.+]] = arith.cmpi ult, %[[I]], %c2_{{[0-9]+}}
//  CHECK-NEXT:       scf.if %[[TEST]] {
//       CHECK:         vector.store %[[GIVEN]], %[[FLOATS]][%{{.+}}, %c0]
//       CHECK:     } {mapping = [#gpu.lane<linear_dim_0>]}
//  CHECK-NEXT:   } {mapping = [#gpu.warp<x>]}

// -----
// Rows and columns differ, the right factor comes first, and its depth is along its rows.
#swapped = {indexing_maps = [affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @swapped_factors(%a: memref<16x16xf16, #gpu.address_space<workgroup>> {llvm.align = 16}, %b: memref<32x16xf16, #gpu.address_space<workgroup>> {llvm.align = 16}, %c: memref<16x32xf32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f16
  %z = arith.constant dense<0.0> : vector<16x32xf32>
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %a[%c0, %c0], %pad {in_bounds = [true, true]} : memref<16x16xf16, #gpu.address_space<workgroup>>, vector<16x16xf16>
    %y = vector.transfer_read %b[%c0, %c0], %pad {in_bounds = [true, true]} : memref<32x16xf16, #gpu.address_space<workgroup>>, vector<32x16xf16>
    %r = vector.contract #swapped %y, %x, %z : vector<32x16xf16>, vector<16x16xf16> into vector<16x32xf32>
    vector.transfer_write %r, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x32xf32>, memref<16x32xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
//   CHECK-LABEL: func @swapped_factors(
//    CHECK-SAME:     %[[A:[a-z0-9]+]]: {{.+}}, %[[B:[a-z0-9]+]]: memref<32x16xf16
//         CHECK:   nvgpu.ldmatrix %[[A]]{{.+}}transpose = true
// CHECK-COUNT-2:   nvgpu.ldmatrix %[[B]]{{.+}}transpose = false
//     CHECK-NOT:   vector.transfer_read
// CHECK-COUNT-4:   nvgpu.mma.sync

// -----
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @broadcast_row_is_no_splat(%a: memref<16x16xf16>, %rows: vector<16xf32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f16
  %z = vector.broadcast %rows : vector<16xf32> to vector<16x16xf32>
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %a[%c0, %c0], %pad {in_bounds = [true, true]} : memref<16x16xf16>, vector<16x16xf16>
    // expected-decline {{a matrix comes from outside the warp}}
    %r = vector.contract #nn %x, %x, %z : vector<16x16xf16>, vector<16x16xf16> into vector<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
// CHECK-LABEL: func @broadcast_row_is_no_splat(
//       CHECK:   vector.contract

// -----
// The left factor is the result of the first extension, which each lane does on its share.
#nn = {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @extended_twice(%a: memref<16x16xf8E5M2>, %b: memref<16x16xf16>, %c: memref<16x16xf32>) {
  %c0 = arith.constant 0 : index
  %pad_f8 = arith.constant 0.0 : f8E5M2
  %pad_f16 = arith.constant 0.0 : f16
  %z = arith.constant dense<0.0> : vector<16x16xf32>
  scf.forall (%warp) in (1) {
    %x = vector.transfer_read %a[%c0, %c0], %pad_f8 {in_bounds = [true, true]} : memref<16x16xf8E5M2>, vector<16x16xf8E5M2>
    %y = vector.transfer_read %b[%c0, %c0], %pad_f16 {in_bounds = [true, true]} : memref<16x16xf16>, vector<16x16xf16>
    %half = arith.extf %x : vector<16x16xf8E5M2> to vector<16x16xf16>
    %lhs = arith.extf %half : vector<16x16xf16> to vector<16x16xf32>
    %rhs = arith.extf %y : vector<16x16xf16> to vector<16x16xf32>
    %r = vector.contract #nn %lhs, %rhs, %z : vector<16x16xf32>, vector<16x16xf32> into vector<16x16xf32>
    vector.transfer_write %r, %c[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xf32>, memref<16x16xf32>
  } {mapping = [#gpu.warp<x>]}
  return
}
// CHECK-LABEL: func @extended_twice(
//       CHECK:       arith.extf %{{.+}} : vector<1x2x2x2xf8E5M2> to vector<1x2x2x2xf16>
//       CHECK:       nvgpu.mma.sync(%{{.+}}, {{.+}}) mmaShape = [16, 8, 16] : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
//  CHECK-NEXT:       nvgpu.mma.sync(%{{.+}}, {{.+}}) mmaShape = [16, 8, 16] : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
