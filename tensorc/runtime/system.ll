; What the pool and the allocator need from the system. native.py fills in the names that start with a dollar sign.

declare i32 @pthread_mutex_init(ptr, ptr)
declare i32 @pthread_mutex_lock(ptr)
declare i32 @pthread_mutex_unlock(ptr)
declare i32 @clock_gettime(i32, ptr)
declare i32 @madvise(ptr, i64, i32)

; Tells the CPU that this thread is spinning.
define internal void @relax() {
  call void $relax
  ret void
}

define internal i64 @nanoseconds_now() {
  %time_at = alloca {i64, i64}
  call i32 @clock_gettime(i32 $monotonic_clock, ptr %time_at)
  %time = load {i64, i64}, ptr %time_at
  %seconds = extractvalue {i64, i64} %time, 0
  %fraction = extractvalue {i64, i64} %time, 1
  %whole = mul i64 %seconds, 1000000000
  %now = add i64 %whole, %fraction
  ret i64 %now
}

; Asks for huge pages for the 2 MiB pages inside a block of 4 MiB or more, as NumPy does for its own arrays.
define internal void @advise_huge_pages(ptr %block, i64 %bytes) {
entry:
  %is_large = icmp uge i64 %bytes, 4194304
  br i1 %is_large, label %advise, label %done
advise:
  %address = ptrtoint ptr %block to i64
  %negated = sub i64 0, %address
  %skipped = and i64 %negated, 2097151
  %start = getelementptr i8, ptr %block, i64 %skipped
  %rest = sub i64 %bytes, %skipped
  %length = and i64 %rest, -2097152
  call i32 @madvise(ptr %start, i64 %length, i32 $huge_page_advice)
  br label %done
done:
  ret void
}
