; What the pool and the allocator need from the system. source.py fills in the names that start with a dollar sign.

declare i32 @pthread_mutex_init(ptr, ptr)
declare i32 @pthread_mutex_lock(ptr)
declare i32 @pthread_mutex_unlock(ptr)
declare i32 @clock_gettime(i32, ptr)
declare i32 @posix_memalign(ptr, i64, i64)
declare void @free(ptr)
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
declare i32 @munmap(ptr, i64)
declare i32 @madvise(ptr, i64, i32)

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

; Gives memory that is aligned to 64 bytes, or null. From 2 MiB on it is a mapping that starts a huge page.
define internal ptr @obtain_memory(i64 %bytes) {
entry:
  %slot = alloca ptr
  %is_large = icmp uge i64 %bytes, 2097152
  br i1 %is_large, label %map, label %allocate
allocate:
  %error = call i32 @posix_memalign(ptr %slot, i64 64, i64 %bytes)
  %is_allocated = icmp eq i32 %error, 0
  br i1 %is_allocated, label %allocated, label %refuse
allocated:
  %small = load ptr, ptr %slot
  ret ptr %small
map:
  %length = call i64 @whole_pages(i64 %bytes)
  %padded = add i64 %length, 2097152
  ; 3 is PROT_READ | PROT_WRITE.
  %mapping = call ptr @mmap(ptr null, i64 %padded, i32 3, i32 $anonymous_mapping, i32 -1, i64 0)
  %address = ptrtoint ptr %mapping to i64
  %is_mapped = icmp ne i64 %address, -1
  br i1 %is_mapped, label %trim, label %refuse
trim:
  %negated = sub i64 0, %address
  %before = and i64 %negated, 2097151
  %after = sub i64 2097152, %before
  %start = getelementptr i8, ptr %mapping, i64 %before
  %end = getelementptr i8, ptr %start, i64 %length
  call i32 @munmap(ptr %mapping, i64 %before)
  call i32 @munmap(ptr %end, i64 %after)
  call i32 @madvise(ptr %start, i64 %length, i32 $huge_page_advice)
  ret ptr %start
refuse:
  ret ptr null
}

define internal void @give_back_memory(ptr %memory, i64 %bytes) {
entry:
  %is_large = icmp uge i64 %bytes, 2097152
  br i1 %is_large, label %unmap, label %free
unmap:
  %length = call i64 @whole_pages(i64 %bytes)
  call i32 @munmap(ptr %memory, i64 %length)
  ret void
free:
  call void @free(ptr %memory)
  ret void
}

; Pages have at most 64 KiB.
define internal i64 @whole_pages(i64 %bytes) {
  %padded = add i64 %bytes, 65535
  %length = and i64 %padded, -65536
  ret i64 %length
}
