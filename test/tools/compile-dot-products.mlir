// RUN: tensorc-compile %s --emit=asm --target=znver5 -o - | filecheck %s --check-prefix=ZEN5
// RUN: tensorc-compile %s --emit=asm --target=x86-64-v3 -o - | filecheck %s --check-prefix=AVX2
// RUN: tensorc-compile %s --emit=asm --target=neoverse-n1 -o - | filecheck %s --check-prefix=NEON

// Between the first dot product of a step and its branch there are only more of them, loads and counters.

func.func @bytes(%a: tensor<6x256xi8>, %b: tensor<256x64xi8>, %init: tensor<6x64xi32>) -> tensor<6x64xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<6x256xi8>, tensor<256x64xi8>) outs(%init : tensor<6x64xi32>) -> tensor<6x64xi32>
  return %r : tensor<6x64xi32>
}
// ZEN5-COUNT-24: vpdpbusd {{.*}}%zmm
//      ZEN5-NOT: {{vperm|vpshuf|vpunpck|Spill}}
//          ZEN5: j{{ne|b|l}}
//      AVX2-NOT: vpmaddubsw
// AVX2-COUNT-12: vpmaddwd {{.*}}%ymm
//      AVX2-NOT: {{vperm|vpshuf|vpunpck|Spill}}
//          AVX2: j{{ne|b|l}}
// NEON-COUNT-24: sdot v{{[0-9]+}}.4s

func.func @brain_floats(%a: tensor<6x256xbf16>, %b: tensor<256x64xbf16>, %init: tensor<6x64xf32>) -> tensor<6x64xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<6x256xbf16>, tensor<256x64xbf16>) outs(%init : tensor<6x64xf32>) -> tensor<6x64xf32>
  return %r : tensor<6x64xf32>
}
// ZEN5-COUNT-24: vdpbf16ps {{.*}}%zmm
//      ZEN5-NOT: {{vperm|vpshuf|vpunpck|Spill}}
//          ZEN5: j{{ne|b|l}}
