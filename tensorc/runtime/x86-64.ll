; What the runtime does differently on x86-64. aarch64.ll has the same functions.

; Tells the CPU that this thread is spinning.
define internal void @relax() {
  call void @llvm.x86.sse2.pause()
  ret void
}

; Makes this thread round to nearest, keep subnormals and trap nothing. Gives the mode that it had.
; Every call starts with this, so the workers that a call starts inherit the default too.
define i64 @tensorc_reset_float_mode() {
entry:
  %word = alloca i32
  call void @llvm.x86.sse.stmxcsr(ptr %word)
  %before = load i32, ptr %word
  %saved = zext i32 %before to i64
  %is_default = call i1 @is_default_float_mode(i64 %saved)
  br i1 %is_default, label %done, label %set
set:
  store i32 u0x1F80, ptr %word
  call void @llvm.x86.sse.ldmxcsr(ptr %word)
  br label %done
done:
  ret i64 %saved
}

define void @tensorc_restore_float_mode(i64 %saved) {
entry:
  %word = alloca i32
  %is_default = call i1 @is_default_float_mode(i64 %saved)
  br i1 %is_default, label %done, label %set
set:
  %before = trunc i64 %saved to i32
  store i32 %before, ptr %word
  call void @llvm.x86.sse.ldmxcsr(ptr %word)
  br label %done
done:
  ret void
}

; The six lowest bits of MXCSR only record what has happened.
define internal i1 @is_default_float_mode(i64 %word) {
  %controls = and i64 %word, -64
  %is_default = icmp eq i64 %controls, u0x1F80
  ret i1 %is_default
}
