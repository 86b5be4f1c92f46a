// RUN: tensorc-compile %s --emit=header --target=x86-64-v2 | filecheck %s

// CHECK: The code is for x86-64-v2 {{.*}}, and needs a CPU with popcnt, sse,
// CHECK: void header_free(void *result);

// A name that is taken, by the library or by C, gets an underscore. Narrow floats are their bits.
func.func @free(%a: tensor<?x3x?xbf16> {tensorc.name = "float"}, %b: memref<2xi1> {tensorc.name = "/layer.0/bias"}, %c: f64)
    -> (tensor<?x3x?xbf16> {tensorc.name = "float"}, f64) {
  return %a, %c : tensor<?x3x?xbf16>, f64
}
//      CHECK: int header_free_(
// CHECK-NEXT:   const uint16_t *float_, int64_t float_size0, int64_t float_size2, /* tensor<?x3x?xbf16> */
// CHECK-NEXT:   uint8_t *layer_0_bias, /* memref<2xi1>, written in place */
// CHECK-NEXT:   double input2, /* f64 */
// CHECK-NEXT:   uint16_t **float__, int64_t *float_size0_, int64_t *float_size2_, /* gives tensor<?x3x?xbf16> */
// CHECK-NEXT:   double *result1 /* gives f64 */
// CHECK-NEXT: );

func.func @"odd name*/"() {
  return
}
// CHECK: int header_odd_name(void);

func.func private @hidden() {
  return
}
// CHECK-NOT: hidden
