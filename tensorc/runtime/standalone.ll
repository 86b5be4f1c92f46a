; Starts the runtime in a C program on Linux, as native.py does under Python.

@start_once = internal global i32 0
@usable_cpus = internal global i64 1

declare i32 @pthread_once(ptr, ptr)
declare i32 @pthread_atfork(ptr, ptr, ptr)
declare i32 @sched_getaffinity(i32, i64, ptr)
declare i64 @sysconf(i32)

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
  ; 85 is _SC_PHYS_PAGES, and 30 is _SC_PAGESIZE.
  %pages = call i64 @sysconf(i32 85)
  %page_bytes = call i64 @sysconf(i32 30)
  %memory = mul i64 %pages, %page_bytes
  %eighth = lshr i64 %memory, 3
  %most_cached = call i64 @llvm.umin.i64(i64 %eighth, i64 1073741824)
  call void @tensorc_configure_allocator(i64 %memory, i64 %most_cached)
  call void @tensorc_reset_pool()
  call i32 @pthread_atfork(ptr null, ptr null, ptr @reset_after_fork)
  %cpus = call i64 @count_cpus()
  store i64 %cpus, ptr @usable_cpus
  ret void
}

define internal void @reset_after_fork() {
  call void @tensorc_reset_pool()
  call void @tensorc_reset_allocator_after_fork()
  ret void
}

; The mask has room for 8,192 CPUs, and stays empty if the system refuses to fill it.
define internal i64 @count_cpus() {
entry:
  %mask = alloca [128 x i64]
  call void @llvm.memset.p0.i64(ptr %mask, i8 0, i64 1024, i1 false)
  call i32 @sched_getaffinity(i32 0, i64 1024, ptr %mask)
  br label %add
add:
  %position = phi i64 [0, %entry], [%next, %add]
  %count = phi i64 [0, %entry], [%sum, %add]
  %word_at = getelementptr i64, ptr %mask, i64 %position
  %word = load i64, ptr %word_at
  %bits = call i64 @llvm.ctpop.i64(i64 %word)
  %sum = add i64 %count, %bits
  %next = add i64 %position, 1
  %is_last = icmp eq i64 %next, 128
  br i1 %is_last, label %done, label %add
done:
  %positive = call i64 @llvm.umax.i64(i64 %sum, i64 1)
  ret i64 %positive
}
