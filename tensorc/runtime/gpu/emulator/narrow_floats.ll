; The conversions that LLVM calls where the CPU has no instruction, and that the process lacks. A `bfloat` is returned
; in the same register as a `half`, and naming that type here would make LLVM call these from themselves.

define half @__truncsfbf2(float %value) {
  %wide = fpext float %value to double
  %narrow = call half @__truncdfbf2(double %wide)
  ret half %narrow
}

define half @__truncdfbf2(double %value) {
  %narrow = call half @narrowed(double %value, i64 7, i64 127)
  ret half %narrow
}

define half @__truncsfhf2(float %value) {
  %wide = fpext float %value to double
  %narrow = call half @__truncdfhf2(double %wide)
  ret half %narrow
}

define half @__truncdfhf2(double %value) {
  %narrow = call half @narrowed(double %value, i64 10, i64 15)
  ret half %narrow
}

; Rounds by adding a power of two whose last place is that of the result.
define internal half @narrowed(double %value, i64 %fraction_bits, i64 %bias) {
  %bits = bitcast double %value to i64
  %size = call double @llvm.fabs.f64(double %value)
  %size_bits = bitcast double %size to i64
  %own_exponent = lshr i64 %size_bits, 52
  %lowest = sub i64 1024, %bias
  %not_below = call i64 @llvm.umax.i64(i64 %own_exponent, i64 %lowest)
  %exponent = call i64 @llvm.umin.i64(i64 %not_below, i64 1200)
  %dropped = sub i64 52, %fraction_bits
  %addend_exponent = add i64 %exponent, %dropped
  %addend_bits = shl i64 %addend_exponent, 52
  %addend = bitcast i64 %addend_bits to double
  %sum = fadd double %size, %addend
  %sum_bits = bitcast double %sum to i64
  %places = sub i64 %sum_bits, %addend_bits
  %binades = sub i64 %exponent, %lowest
  %base = shl i64 %binades, %fraction_bits
  %rounded = add i64 %base, %places
  %above_fraction = shl i64 -1, %fraction_bits
  %infinity = and i64 %above_fraction, 32767
  %magnitude = call i64 @llvm.umin.i64(i64 %rounded, i64 %infinity)
  %top = lshr i64 %bits, 48
  %sign = and i64 %top, 32768
  %signed = or i64 %sign, %magnitude
  %is_nan = fcmp uno double %value, 0.0
  %result = select i1 %is_nan, i64 32767, i64 %signed
  %word = trunc i64 %result to i16
  %narrow = bitcast i16 %word to half
  ret half %narrow
}

define float @__extendhfsf2(half %value) {
  %word = bitcast half %value to i16
  %bits = zext i16 %word to i32
  %magnitude = and i32 %bits, 32767
  %placed = shl i32 %magnitude, 13
  %tiny = bitcast i32 %placed to float
  %scaled = fmul float %tiny, 0x46F0000000000000
  %finite = bitcast float %scaled to i32
  %special = or i32 %placed, u0x7F800000
  %is_special = icmp uge i32 %magnitude, u0x7C00
  %unsigned = select i1 %is_special, i32 %special, i32 %finite
  %own_sign = and i32 %bits, 32768
  %sign = shl i32 %own_sign, 16
  %signed = or i32 %unsigned, %sign
  %wide = bitcast i32 %signed to float
  ret float %wide
}
