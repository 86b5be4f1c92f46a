// RUN: tensorc-compile %s --compile-from=lower --target=x86-64-v3 --emit=asm | filecheck %s --check-prefix=AVX2
// RUN: tensorc-compile %s --compile-from=lower --target=znver5 --emit=asm | filecheck %s --check-prefix=AVX512
// RUN: tensorc-compile %s --compile-from=lower --target=neoverse-n1 --emit=asm | filecheck %s --check-prefix=NEON

// NaN and signed zeros are kept without a blend.
func.func private @maximum(%x: vector<8xf32>, %y: vector<8xf32>) -> vector<8xf32> {
  %r = arith.maximumf %x, %y : vector<8xf32>
  return %r : vector<8xf32>
}
//   AVX2-LABEL: func.maximum:
//     AVX2-NOT:   vblendv
//         AVX2:   vmaxps
//     AVX2-NOT:   vblendv
// AVX512-LABEL: func.maximum:
//       AVX512:   vmaxps
//       AVX512:   {%k1}
//  AVX512-NEXT:   vpternlog
//   NEON-LABEL: func.maximum:
// NEON-COUNT-2:   fmax v

// The bounds are those of the integer, so the conversion checks nothing, and narrows by packs.
func.func private @quantize(%x: vector<32xf32>) -> vector<32xi8> {
  %low = arith.constant dense<-128.0> : vector<32xf32>
  %high = arith.constant dense<127.0> : vector<32xf32>
  %above = arith.maxnumf %x, %low : vector<32xf32>
  %clamped = arith.minnumf %above, %high : vector<32xf32>
  %r = arith.fptosi %clamped : vector<32xf32> to vector<32xi8>
  return %r : vector<32xi8>
}
//   AVX2-LABEL: func.quantize:
//     AVX2-NOT:   vcmp
//         AVX2:   vpacksswb
// AVX512-LABEL: func.quantize:
//   AVX512-NOT:   vcmp
//       AVX512:   vpmovdb

// Four steps of one interleave for each row.
func.func private @transpose_bytes(%x: memref<16x16xi8>, %y: memref<16x16xi8>) {
  %c0 = arith.constant 0 : index
  %padding = arith.constant 0 : i8
  %block = vector.transfer_read %x[%c0, %c0], %padding {in_bounds = [true, true]} : memref<16x16xi8>, vector<16x16xi8>
  %turned = vector.transpose %block, [1, 0] : vector<16x16xi8> to vector<16x16xi8>
  vector.transfer_write %turned, %y[%c0, %c0] {in_bounds = [true, true]} : vector<16x16xi8>, memref<16x16xi8>
  return
}
//    AVX2-LABEL: func.transpose_bytes:
// AVX2-COUNT-64:   vpunpck
//      AVX2-NOT:   {{vpunpck|vpshufb|vpblend}}
//    NEON-LABEL: func.transpose_bytes:
// NEON-COUNT-48:   zip
//      NEON-NOT:   tbl
