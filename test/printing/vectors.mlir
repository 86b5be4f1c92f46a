// RUN: tensorc-run %s | filecheck %s --strict-whitespace --match-full-lines
// RUN: tensorc-run %s --interpret | filecheck %s --strict-whitespace --match-full-lines
// RUN: tensorc-compile %s -o %t.saved && tensorc-run %t.saved | filecheck %s --strict-whitespace --match-full-lines

func.func private @printF32(f32)
func.func private @printF64(f64)
func.func private @printI64(i64)
func.func private @printU64(i64)
func.func private @printOpen()
func.func private @printComma()
func.func private @printClose()
func.func private @printNewline()

func.func @main() {
  // CHECK:( ( 1, -0, 0.1 ), ( 1e+10, 1.5e-07, 123457 ) )
  %floats = arith.constant dense<[[1.0, -0.0, 0.1], [1.0e10, 1.5e-7, 123456.7]]> : vector<2x3xf32>
  vector.print %floats : vector<2x3xf32>
  // CHECK-NEXT:( inf, -inf, nan, -nan )
  %special = arith.constant dense<[0x7F800000, 0xFF800000, 0x7FC00000, 0xFFC00000]> : vector<4xf32>
  vector.print %special : vector<4xf32>
  // CHECK-NEXT:( 0.333252, 65504 )
  %halves = arith.constant dense<[0.3333, 65504.0]> : vector<2xf16>
  vector.print %halves : vector<2xf16>
  // CHECK-NEXT:3.14062
  %brain = arith.constant 3.14159 : bf16
  vector.print %brain : bf16
  // CHECK-NEXT:( 1e+300 )
  %lone = arith.constant dense<1.0e300> : vector<f64>
  vector.print %lone : vector<f64>
  // CHECK-NEXT:( 1, 0, 1 )
  %bits = arith.constant dense<[true, false, true]> : vector<3xi1>
  vector.print %bits : vector<3xi1>
  // CHECK-NEXT:( -8, 7, -1 )
  %nibbles = arith.constant dense<[8, 7, 15]> : vector<3xi4>
  vector.print %nibbles : vector<3xi4>
  // CHECK-NEXT:( 255, 1 )
  %bytes = arith.constant dense<[-1, 1]> : vector<2xi8>
  %unsigned = builtin.unrealized_conversion_cast %bytes : vector<2xi8> to vector<2xui8>
  vector.print %unsigned : vector<2xui8>
  // An index is unsigned.
  // CHECK-NEXT:18446744073709551615
  %index = arith.constant -1 : index
  vector.print %index : index

  // CHECK-NEXT:( -3, -3-3 )100% "done"
  %three = arith.constant -3 : i24
  vector.print punctuation <open>
  vector.print %three : i24 punctuation <comma>
  vector.print %three : i24 punctuation <no_punctuation>
  vector.print %three : i24 punctuation <close>
  vector.print str "100% \"done\"\n"

  // CHECK-NEXT:( 2.5, 0.125, -2, 18446744073709551614 )
  %f32 = arith.constant 2.5 : f32
  %f64 = arith.constant 0.125 : f64
  %i64 = arith.constant -2 : i64
  call @printOpen() : () -> ()
  call @printF32(%f32) : (f32) -> ()
  call @printComma() : () -> ()
  call @printF64(%f64) : (f64) -> ()
  call @printComma() : () -> ()
  call @printI64(%i64) : (i64) -> ()
  call @printComma() : () -> ()
  call @printU64(%i64) : (i64) -> ()
  call @printClose() : () -> ()
  call @printNewline() : () -> ()
  return
}
