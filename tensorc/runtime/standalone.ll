; Starts the runtime in a C program on Linux, as native.py does under Python.

@start_once = internal global i32 0
@usable_cpus = internal global i64 1

declare i32 @pthread_once(ptr, ptr)
declare i32 @pthread_atfork(ptr, ptr, ptr)

; Comes before each call. Gives the threads that it may use: those wanted, or for 0 one for each CPU.
define i64 @tensorc_prepare(i32 %wanted) {
  call i32 @pthread_once(ptr @start_once, ptr @start)
  %cpus = load i64, ptr @usable_cpus
  %is_given = icmp sgt i32 %wanted, 0
  %given = zext i32 %wanted to i64
  %threads = select i1 %is_given, i64 %given, i64 %cpus
  ret i64 %threads
}

define internal void @start() {
  %memory = call i64 @usable_memory()
  %eighth = lshr i64 %memory, 3
  %most_cached = call i64 @llvm.umin.i64(i64 %eighth, i64 1073741824)
  call void @tensorc_configure_allocator(i64 %memory, i64 %most_cached)
  call void @tensorc_reset_pool()
  call i32 @pthread_atfork(ptr null, ptr null, ptr @reset_after_fork)
  %cpus = call i64 @usable_cores()
  store i64 %cpus, ptr @usable_cpus
  ret void
}

define internal void @reset_after_fork() {
  call void @tensorc_reset_pool()
  call void @tensorc_reset_allocator_after_fork()
  ret void
}
