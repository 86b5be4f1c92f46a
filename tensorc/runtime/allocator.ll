; A caching allocator. Freed blocks wait in a list for each size class, so that their pages are not faulted in anew.
; Each call keeps a list of its live blocks, and frees them when it ends. One mutex guards all lists.

; The header fills the 64 bytes before a buffer.
%Block = type {
  ptr,  ; 0: the next block of the same list
  i64,  ; 1: the size class
  i64,  ; 2: the capacity in bytes
  i64,  ; 3: 1 if the call returns this buffer
  i64,  ; 4: the thread that freed it, or whose scratch it is
  ptr   ; 5: the next block on a shelf
}

@allocator_mutex = internal global [64 x i8] zeroinitializer, align 64
@cache = internal global [256 x ptr] zeroinitializer
@tensorc_cached_bytes = global i64 0
@most_cached_bytes = internal global i64 0
@most_block_bytes = internal global i64 0

declare i32 @pthread_mutex_trylock(ptr)
declare i64 @pthread_self()

define void @tensorc_configure_allocator(i64 %most_block, i64 %most_cached) {
  store i64 %most_block, ptr @most_block_bytes
  store i64 %most_cached, ptr @most_cached_bytes
  call i32 @pthread_mutex_init(ptr @allocator_mutex, ptr null)
  ret void
}

; If a thread of the parent held the mutex, the cache may be half changed, so the child abandons it.
define void @tensorc_reset_allocator_after_fork() {
entry:
  %error = call i32 @pthread_mutex_trylock(ptr @allocator_mutex)
  %was_held = icmp ne i32 %error, 0
  br i1 %was_held, label %abandon, label %done
abandon:
  call void @llvm.memset.p0.i64(ptr @cache, i8 0, i64 2048, i1 false)
  store i64 0, ptr @tensorc_cached_bytes
  br label %done
done:
  call i32 @pthread_mutex_init(ptr @allocator_mutex, ptr null)
  ret void
}

; Gives null where the size, read as unsigned, is more than the machine can hold.
define ptr @tensorc_allocate(ptr %call, i64 %bytes) {
entry:
  %most = load i64, ptr @most_block_bytes
  %is_possible = icmp ule i64 %bytes, %most
  br i1 %is_possible, label %classify, label %refuse
classify:
  ; There are four classes to each power of two, so a block is at most a quarter too large.
  %padded = call i64 @llvm.umax.i64(i64 %bytes, i64 64)
  %last = sub i64 %padded, 1
  %zeros = call i64 @llvm.ctlz.i64(i64 %last, i1 false)
  %shift = sub i64 61, %zeros
  %top_bits = lshr i64 %last, %shift
  %first_class = mul i64 %shift, 4
  %class = add i64 %first_class, %top_bits
  %steps = add i64 %top_bits, 1
  %capacity = shl i64 %steps, %shift
  call void @lock_allocator()
  %block = call ptr @take_block(i64 %class, i64 %capacity)
  %is_missing = icmp eq ptr %block, null
  br i1 %is_missing, label %out_of_memory, label %link
link:
  %is_result = getelementptr %Block, ptr %block, i32 0, i32 3
  store i64 0, ptr %is_result
  call void @push(ptr %call, ptr %block)
  call i32 @pthread_mutex_unlock(ptr @allocator_mutex)
  %buffer = getelementptr i8, ptr %block, i64 64
  ret ptr %buffer
out_of_memory:
  call i32 @pthread_mutex_unlock(ptr @allocator_mutex)
  br label %refuse
refuse:
  ret ptr null
}

; Gives 0, and frees nothing, unless the buffer is one of this call's.
define i32 @tensorc_deallocate(ptr %call, ptr %buffer) {
entry:
  call void @lock_allocator()
  %link = call ptr @link_to(ptr %call, ptr %buffer)
  %block = load ptr, ptr %link
  %is_live = icmp ne ptr %block, null
  br i1 %is_live, label %unlink, label %done
unlink:
  %next = load ptr, ptr %block
  store ptr %next, ptr %link
  %self = call i64 @pthread_self()
  call void @recycle(ptr %block, i64 %self)
  br label %done
done:
  call i32 @pthread_mutex_unlock(ptr @allocator_mutex)
  %answer = zext i1 %is_live to i32
  ret i32 %answer
}

; A shelf lists the scratch that the threads of one parallel loop keep from task to task, so that they seldom take the
; mutex. Blocks of 256 KiB or more are not kept, since sizes that grow would pile them up.
define ptr @tensorc_begin_scratch(ptr %call, ptr %shelf, i64 %bytes) {
entry:
  %self = call i64 @pthread_self()
  %first = load atomic ptr, ptr %shelf acquire, align 8
  br label %visit
visit:
  %block = phi ptr [%first, %entry], [%next, %compare]
  %is_end = icmp eq ptr %block, null
  br i1 %is_end, label %allocate, label %compare
compare:
  %user_at = getelementptr %Block, ptr %block, i32 0, i32 4
  %user = load i64, ptr %user_at
  %next_at = getelementptr %Block, ptr %block, i32 0, i32 5
  %next = load ptr, ptr %next_at
  %capacity_at = getelementptr %Block, ptr %block, i32 0, i32 2
  %capacity = load i64, ptr %capacity_at
  %is_own = icmp eq i64 %user, %self
  %fits = icmp ule i64 %bytes, %capacity
  %serves = and i1 %is_own, %fits
  br i1 %serves, label %found, label %visit
found:
  %kept = getelementptr i8, ptr %block, i64 64
  ret ptr %kept
allocate:
  %buffer = call ptr @tensorc_allocate(ptr %call, i64 %bytes)
  %is_missing = icmp eq ptr %buffer, null
  br i1 %is_missing, label %done, label %weigh
weigh:
  %is_large = call i1 @is_large_scratch(ptr %buffer)
  br i1 %is_large, label %done, label %claim
claim:
  %new = getelementptr i8, ptr %buffer, i64 -64
  %new_user_at = getelementptr %Block, ptr %new, i32 0, i32 4
  store i64 %self, ptr %new_user_at
  %new_next_at = getelementptr %Block, ptr %new, i32 0, i32 5
  br label %push
push:
  %head = phi ptr [%first, %claim], [%seen, %push]
  store ptr %head, ptr %new_next_at
  %exchange = cmpxchg ptr %shelf, ptr %head, ptr %new release monotonic
  %seen = extractvalue {ptr, i1} %exchange, 0
  %is_pushed = extractvalue {ptr, i1} %exchange, 1
  br i1 %is_pushed, label %done, label %push
done:
  ret ptr %buffer
}

define void @tensorc_end_scratch(ptr %call, ptr %buffer) {
entry:
  %is_large = call i1 @is_large_scratch(ptr %buffer)
  br i1 %is_large, label %free, label %done
free:
  call i32 @tensorc_deallocate(ptr %call, ptr %buffer)
  br label %done
done:
  ret void
}

define internal i1 @is_large_scratch(ptr %buffer) {
  %block = getelementptr i8, ptr %buffer, i64 -64
  %capacity_at = getelementptr %Block, ptr %block, i32 0, i32 2
  %capacity = load i64, ptr %capacity_at
  %is_large = icmp uge i64 %capacity, 262144
  ret i1 %is_large
}

; Frees the scratch of a loop that has ended. Each block waits for the thread that used it.
define void @tensorc_clear_shelf(ptr %call, ptr %shelf) {
entry:
  %first = load ptr, ptr %shelf
  call void @lock_allocator()
  br label %visit
visit:
  %block = phi ptr [%first, %entry], [%next, %free]
  %is_end = icmp eq ptr %block, null
  br i1 %is_end, label %done, label %free
free:
  %user_at = getelementptr %Block, ptr %block, i32 0, i32 4
  %user = load i64, ptr %user_at
  %next_at = getelementptr %Block, ptr %block, i32 0, i32 5
  %next = load ptr, ptr %next_at
  %buffer = getelementptr i8, ptr %block, i64 64
  %link = call ptr @link_to(ptr %call, ptr %buffer)
  %after = load ptr, ptr %block
  store ptr %after, ptr %link
  call void @recycle(ptr %block, i64 %user)
  br label %visit
done:
  call i32 @pthread_mutex_unlock(ptr @allocator_mutex)
  ret void
}

; Makes a buffer of the call's that of a global, and frees the one that it held. Gives 0 unless it is the call's.
define i32 @tensorc_keep(ptr %call, ptr %holder, ptr %buffer) {
entry:
  call void @lock_allocator()
  %link = call ptr @link_to(ptr %call, ptr %buffer)
  %block = load ptr, ptr %link
  %is_live = icmp ne ptr %block, null
  br i1 %is_live, label %unlink, label %refuse
unlink:
  %next = load ptr, ptr %block
  store ptr %next, ptr %link
  call i32 @pthread_mutex_unlock(ptr @allocator_mutex)
  call void @tensorc_replace_held(ptr %holder, ptr %buffer)
  ret i32 1
refuse:
  call i32 @pthread_mutex_unlock(ptr @allocator_mutex)
  ret i32 0
}

define void @tensorc_replace_held(ptr %holder, ptr %buffer) {
entry:
  %old = load ptr, ptr %holder
  store ptr %buffer, ptr %holder
  %had_none = icmp eq ptr %old, null
  br i1 %had_none, label %done, label %release
release:
  call void @tensorc_release(ptr %old)
  br label %done
done:
  ret void
}

; Marks a buffer as a result. Memory that isn't the call's own, or is a result already, is copied first.
define ptr @tensorc_export(ptr %call, ptr %buffer, i64 %bytes) {
entry:
  %link = call ptr @link_to(ptr %call, ptr %buffer)
  %block = load ptr, ptr %link
  %is_own = icmp ne ptr %block, null
  br i1 %is_own, label %own, label %allocate
own:
  %flag_at = getelementptr %Block, ptr %block, i32 0, i32 3
  %flag = load i64, ptr %flag_at
  %is_taken = icmp ne i64 %flag, 0
  br i1 %is_taken, label %allocate, label %mark
allocate:
  %copy = call ptr @tensorc_allocate(ptr %call, i64 %bytes)
  %is_missing = icmp eq ptr %copy, null
  br i1 %is_missing, label %refuse, label %fill
fill:
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %buffer, i64 %bytes, i1 false)
  br label %mark
mark:
  %result = phi ptr [%buffer, %own], [%copy, %fill]
  %header = getelementptr i8, ptr %result, i64 -64
  %is_result = getelementptr %Block, ptr %header, i32 0, i32 3
  store i64 1, ptr %is_result
  ret ptr %result
refuse:
  ret ptr null
}

; Frees what the call has left, but for its results if it succeeded.
define void @tensorc_end_call(ptr %call, i64 %status) {
entry:
  call void @dismiss_workers(ptr %call)
  %succeeded = icmp eq i64 %status, 0
  %first = load ptr, ptr %call
  br label %test
test:
  %block = phi ptr [%first, %entry], [%next, %visit], [%next, %release]
  %is_end = icmp eq ptr %block, null
  br i1 %is_end, label %done, label %visit
visit:
  %next = load ptr, ptr %block
  %flag_at = getelementptr %Block, ptr %block, i32 0, i32 3
  %flag = load i64, ptr %flag_at
  %is_result = icmp ne i64 %flag, 0
  %is_kept = and i1 %is_result, %succeeded
  br i1 %is_kept, label %test, label %release
release:
  %buffer = getelementptr i8, ptr %block, i64 64
  call void @tensorc_release(ptr %buffer)
  br label %test
done:
  ret void
}

; Frees a buffer that is in no call's list, such as a result.
define void @tensorc_release(ptr %buffer) {
  %block = getelementptr i8, ptr %buffer, i64 -64
  %self = call i64 @pthread_self()
  call void @lock_allocator()
  call void @recycle(ptr %block, i64 %self)
  call i32 @pthread_mutex_unlock(ptr @allocator_mutex)
  ret void
}

define internal void @push(ptr %list, ptr %block) {
  %first = load ptr, ptr %list
  store ptr %first, ptr %block
  store ptr %block, ptr %list
  ret void
}

; The address of the pointer to a buffer's block, or else of the null that ends the list. Recent blocks come first.
define internal ptr @link_to(ptr %list, ptr %buffer) {
entry:
  %wanted = getelementptr i8, ptr %buffer, i64 -64
  br label %visit
visit:
  %link = phi ptr [%list, %entry], [%block, %visit]
  %block = load ptr, ptr %link
  %is_end = icmp eq ptr %block, null
  %is_wanted = icmp eq ptr %block, %wanted
  %stops = or i1 %is_end, %is_wanted
  br i1 %stops, label %done, label %visit
done:
  ret ptr %link
}

; The tasks of a loop allocate at about the same time, and hold the mutex for far less than a sleep would take.
define internal void @lock_allocator() {
entry:
  br label %try
try:
  %tries = phi i64 [0, %entry], [%more, %spin]
  %error = call i32 @pthread_mutex_trylock(ptr @allocator_mutex)
  %is_locked = icmp eq i32 %error, 0
  br i1 %is_locked, label %done, label %spin
spin:
  call void @relax()
  call void @relax()
  %more = add i64 %tries, 1
  %is_patient = icmp ult i64 %more, 200
  br i1 %is_patient, label %try, label %sleep
sleep:
  call i32 @pthread_mutex_lock(ptr @allocator_mutex)
  br label %done
done:
  ret void
}

; The functions below need the mutex held.

; A block of 256 KiB or more may be up to twice too large, and a new one replaces those down to half of its size. So
; sizes that change from call to call don't leave a block in every class.
define internal ptr @take_block(i64 %class, i64 %capacity) {
entry:
  %is_large = icmp uge i64 %capacity, 262144
  %reach = select i1 %is_large, i64 4, i64 0
  %last_class = add i64 %class, %reach
  br label %look
look:
  %tried = phi i64 [%class, %entry], [%larger, %advance]
  %list = getelementptr ptr, ptr @cache, i64 %tried
  %cached = load ptr, ptr %list
  %is_empty = icmp eq ptr %cached, null
  br i1 %is_empty, label %advance, label %pop
advance:
  %larger = add i64 %tried, 1
  %is_last = icmp eq i64 %tried, %last_class
  br i1 %is_last, label %create, label %look
pop:
  %link = call ptr @link_to_own(ptr %list)
  %chosen = load ptr, ptr %link
  call void @pop(ptr %link)
  ret ptr %chosen
create:
  %first_replaced = sub i64 %class, %reach
  call void @discard_classes(i64 %first_replaced, i64 %class)
  %block = call ptr @new_block(i64 %class, i64 %capacity)
  %is_missing = icmp eq ptr %block, null
  br i1 %is_missing, label %retry, label %done
retry:
  call void @discard_classes(i64 0, i64 256)
  %second_try = call ptr @new_block(i64 %class, i64 %capacity)
  ret ptr %second_try
done:
  ret ptr %block
}

; The link to a recent block that this thread freed, and so may still have in its cache, or else to the first.
define internal ptr @link_to_own(ptr %list) {
entry:
  %self = call i64 @pthread_self()
  br label %visit
visit:
  %link = phi ptr [%list, %entry], [%block, %compare]
  %seen = phi i64 [0, %entry], [%more, %compare]
  %block = load ptr, ptr %link
  %is_end = icmp eq ptr %block, null
  %is_far = icmp eq i64 %seen, 256
  %gives_up = or i1 %is_end, %is_far
  br i1 %gives_up, label %done, label %compare
compare:
  %freer_at = getelementptr %Block, ptr %block, i32 0, i32 4
  %freer = load i64, ptr %freer_at
  %is_own = icmp eq i64 %freer, %self
  %more = add i64 %seen, 1
  br i1 %is_own, label %done, label %visit
done:
  %found = phi ptr [%list, %visit], [%link, %compare]
  ret ptr %found
}

define internal ptr @new_block(i64 %class, i64 %capacity) {
entry:
  %bytes = add i64 %capacity, 64
  %block = call ptr @obtain_memory(i64 %bytes)
  %failed = icmp eq ptr %block, null
  br i1 %failed, label %refuse, label %describe
describe:
  %class_at = getelementptr %Block, ptr %block, i32 0, i32 1
  store i64 %class, ptr %class_at
  %capacity_at = getelementptr %Block, ptr %block, i32 0, i32 2
  store i64 %capacity, ptr %capacity_at
  ret ptr %block
refuse:
  ret ptr null
}

; A full cache is emptied, so that sizes that are no longer used don't keep out those that are.
define internal void @recycle(ptr %block, i64 %freer) {
entry:
  %capacity_at = getelementptr %Block, ptr %block, i32 0, i32 2
  %capacity = load i64, ptr %capacity_at
  %most = load i64, ptr @most_cached_bytes
  %is_too_large = icmp ugt i64 %capacity, %most
  br i1 %is_too_large, label %discard, label %measure
discard:
  call void @discard(ptr %block)
  ret void
measure:
  %total = load i64, ptr @tensorc_cached_bytes
  %more = add i64 %total, %capacity
  %is_full = icmp ugt i64 %more, %most
  br i1 %is_full, label %make_room, label %keep
make_room:
  call void @discard_classes(i64 0, i64 256)
  br label %keep
keep:
  %new_total = phi i64 [%more, %measure], [%capacity, %make_room]
  store i64 %new_total, ptr @tensorc_cached_bytes
  %class_at = getelementptr %Block, ptr %block, i32 0, i32 1
  %class = load i64, ptr %class_at
  %freer_at = getelementptr %Block, ptr %block, i32 0, i32 4
  store i64 %freer, ptr %freer_at
  %list = getelementptr ptr, ptr @cache, i64 %class
  call void @push(ptr %list, ptr %block)
  ret void
}

define internal void @pop(ptr %list) {
  %block = load ptr, ptr %list
  %next = load ptr, ptr %block
  store ptr %next, ptr %list
  %capacity_at = getelementptr %Block, ptr %block, i32 0, i32 2
  %capacity = load i64, ptr %capacity_at
  %total = load i64, ptr @tensorc_cached_bytes
  %less = sub i64 %total, %capacity
  store i64 %less, ptr @tensorc_cached_bytes
  ret void
}

define internal void @discard(ptr %block) {
  %capacity_at = getelementptr %Block, ptr %block, i32 0, i32 2
  %capacity = load i64, ptr %capacity_at
  %bytes = add i64 %capacity, 64
  call void @give_back_memory(ptr %block, i64 %bytes)
  ret void
}

define internal void @discard_classes(i64 %first, i64 %end) {
entry:
  br label %test
test:
  %class = phi i64 [%first, %entry], [%class, %pop], [%next_class, %visit]
  %is_end = icmp eq i64 %class, %end
  br i1 %is_end, label %done, label %visit
visit:
  %list = getelementptr ptr, ptr @cache, i64 %class
  %block = load ptr, ptr %list
  %next_class = add i64 %class, 1
  %is_empty = icmp eq ptr %block, null
  br i1 %is_empty, label %test, label %pop
pop:
  call void @pop(ptr %list)
  call void @discard(ptr %block)
  br label %test
done:
  ret void
}
