// RUN: tensorc-compile %s --compile-from=lower --target=znver4 --emit=asm | filecheck %s

// The last 8 lanes of a row take half a register, which this CPU multiplies in half the time. The last 9 can't.
func.func @products(%a: memref<24xf32>, %b: memref<25xf32>) {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : f32
  %x = vector.transfer_read %a[%c0], %pad {in_bounds = [true]} : memref<24xf32>, vector<24xf32>
  %p = vector.fma %x, %x, %x : vector<24xf32>
  vector.transfer_write %p, %a[%c0] {in_bounds = [true]} : vector<24xf32>, memref<24xf32>
  %y = vector.transfer_read %b[%c0], %pad {in_bounds = [true]} : memref<25xf32>, vector<25xf32>
  %q = vector.fma %y, %y, %y : vector<25xf32>
  vector.transfer_write %q, %b[%c0] {in_bounds = [true]} : vector<25xf32>, memref<25xf32>
  return
}
// CHECK-LABEL: func.products:
//   CHECK-DAG:   vfmadd{{.+}}zmm
//   CHECK-DAG:   vfmadd{{.+}}ymm
//       CHECK:   vmovups %ymm
//   CHECK-NOT:   vfmadd{{.+}}ymm
//       CHECK:   retq
