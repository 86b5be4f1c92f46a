; What the runtime does differently on AArch64. x86-64.ll says what each function is for.

define internal void @relax() {
  call void @llvm.aarch64.isb(i32 15)
  ret void
}

; The default is an FPCR of 0. Writing it is slow on some cores.
define i64 @tensorc_reset_float_mode() {
entry:
  %saved = call i64 @llvm.aarch64.get.fpcr()
  %is_default = icmp eq i64 %saved, 0
  br i1 %is_default, label %done, label %set
set:
  call void @llvm.aarch64.set.fpcr(i64 0)
  br label %done
done:
  ret i64 %saved
}

define void @tensorc_restore_float_mode(i64 %saved) {
entry:
  %is_default = icmp eq i64 %saved, 0
  br i1 %is_default, label %done, label %set
set:
  call void @llvm.aarch64.set.fpcr(i64 %saved)
  br label %done
done:
  ret void
}
