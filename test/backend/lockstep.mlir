// RUN: tensorc-compile %s --compile-from=lower --target=znver4 --emit=llvm | filecheck %s
// RUN: tensorc-compile %s --compile-from=lower --target=x86-64-v3 --emit=llvm | filecheck %s --check-prefix=AVX2

// Between two steps of a polynomial, eight registers are tied in a group of six and one of two. The last step has no tie.
func.func private @tile(%x: vector<2x64xf32>) -> vector<2x64xf32> {
  %first = math.fma %x, %x, %x : vector<2x64xf32>
  %second = math.fma %first, %x, %x : vector<2x64xf32>
  return %second : vector<2x64xf32>
}
// CHECK-LABEL: func.tile
//       CHECK:   asm "", "=v,=v,=v,=v,=v,=v,0,1,2,3,4,5"(<16 x float>
//       CHECK:   asm "", "=v,=v,0,1"(<16 x float>
//   CHECK-NOT:   asm ""
//    AVX2-NOT:   asm ""

// Six registers leave LLVM room to interleave them itself.
func.func private @rows(%x: vector<2x48xf32>) -> vector<2x48xf32> {
  %first = math.fma %x, %x, %x : vector<2x48xf32>
  %second = math.fma %first, %x, %x : vector<2x48xf32>
  return %second : vector<2x48xf32>
}
// CHECK-LABEL: func.rows
//   CHECK-NOT:   asm ""
