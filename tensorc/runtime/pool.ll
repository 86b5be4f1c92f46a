; Shares out parallel loops. The pool runs one job at a time: a task, and a count of iterations cut into chunks.
;
; Thread k of n is dealt the k-th of n equal runs of chunks, so in consecutive loops it meets the same data. It takes
; them from the front, and then steals from the back of the others' runs. The caller is thread 0.
;
; A thread reads the job only while it holds a chunk, and the job lasts until every chunk is reported finished, so a
; worker that comes late can't see half of one.

%Job = type {
  ptr,  ; 0: the task, `status task(closure, first, end)`
  ptr,  ; 1: the closure
  i64,  ; 2: the end of the iterations
  i64,  ; 3: the iterations in a chunk
  i64   ; 4: the first iteration
}

; A run is one word: 16 bits for the job's number of threads, 24 for the end of its chunks, and 24 for the first.
; Each has cache lines of its own.
%Run = type {i64, [120 x i8]}

@runs = internal global [256 x %Run] zeroinitializer, align 128
@job = internal global %Job zeroinitializer, align 128
@failed_chunk = internal global i64 0
@failed_status = internal global i64 0
@unfinished_chunks = internal global i64 0, align 128
@is_busy = internal global i32 0, align 128

; Starts with no workers: once at first, and again in a child after a fork, which has none of its parent's.
define void @tensorc_reset_pool() {
  store i32 0, ptr @is_busy
  call void @llvm.memset.p0.i64(ptr @runs, i8 0, i64 32768, i1 false)
  call void @reset_workers()
  ret void
}

; Runs the iterations [0, trips), each of about so many nanoseconds. Gives the status of the first that fails.
define i64 @tensorc_parallel_for(ptr %call, ptr %task, ptr %closure, i64 %trips, i64 %nanoseconds) {
entry:
  %threads_at = getelementptr i64, ptr %call, i64 1
  %allowed = load i64, ptr %threads_at
  %capped = call i64 @llvm.smin.i64(i64 %allowed, i64 256)
  %threads = call i64 @llvm.smin.i64(i64 %capped, i64 %trips)
  %is_parallel = icmp sgt i64 %threads, 1
  br i1 %is_parallel, label %acquire, label %inline
acquire:
  ; This fails in a nested loop, and while another thread's call has the pool.
  %exchange = cmpxchg ptr @is_busy, i32 0, i32 1 acquire monotonic
  %has_pool = extractvalue {i32, i1} %exchange, 1
  br i1 %has_pool, label %weigh, label %inline
inline:
  %own_status = call i64 %task(ptr %closure, i64 0, i64 %trips)
  ret i64 %own_status
weigh:
  %counted_trips = call i64 @llvm.umin.i64(i64 %trips, i64 1000000)
  %work = mul i64 %counted_trips, %nanoseconds
  %is_worth_it = call i1 @is_worth_sharing(i64 %work)
  br i1 %is_worth_it, label %share, label %doubt
doubt:
  ; The estimate guesses at dynamic sizes, so the first eighth of all but a tiny loop is timed.
  %is_tiny = icmp ult i64 %work, 8000
  br i1 %is_tiny, label %alone, label %sample
sample:
  %eighth = lshr i64 %trips, 3
  %sampled = call i64 @llvm.umax.i64(i64 %eighth, i64 1)
  %start = call i64 @nanoseconds_now()
  %sample_status = call i64 %task(ptr %closure, i64 0, i64 %sampled)
  %end = call i64 @nanoseconds_now()
  %has_failed = icmp ne i64 %sample_status, 0
  br i1 %has_failed, label %release, label %judge
judge:
  %elapsed = sub i64 %end, %start
  %is_slow = icmp ugt i64 %elapsed, 40000
  br i1 %is_slow, label %share, label %alone
alone:
  %rest = phi i64 [0, %doubt], [%sampled, %judge]
  store atomic i32 0, ptr @is_busy release, align 4
  %rest_status = call i64 %task(ptr %closure, i64 %rest, i64 %trips)
  ret i64 %rest_status
share:
  %first = phi i64 [0, %weigh], [%sampled, %judge]
  %chunk = call i64 @chunk_size(i64 %trips, i64 %threads, i64 %nanoseconds)
  call void @publish(ptr %task, ptr %closure, i64 %first, i64 %trips, i64 %chunk, i64 %threads)
  call void @recruit(ptr %call, i64 %threads)
  call void @take_part(i64 0, i64 %threads)
  call void @await_chunks()
  %shared_status = load i64, ptr @failed_status
  br label %release
release:
  %status = phi i64 [%sample_status, %sample], [%shared_status, %share]
  store atomic i32 0, ptr @is_busy release, align 4
  ret i64 %status
}

; A chunk takes 2 us or more, where that leaves each thread 4 chunks. No thread has many more than 64.
define internal i64 @chunk_size(i64 %trips, i64 %threads, i64 %nanoseconds) {
  %share = udiv i64 %trips, %threads
  %largest = udiv i64 %share, 4
  %least = udiv i64 %share, 64
  %worth_claiming = udiv i64 2000, %nanoseconds
  %balanced = call i64 @llvm.umin.i64(i64 %worth_claiming, i64 %largest)
  %size = call i64 @llvm.umax.i64(i64 %balanced, i64 %least)
  %positive = call i64 @llvm.umax.i64(i64 %size, i64 1)
  ret i64 %positive
}

define internal void @publish(ptr %task, ptr %closure, i64 %start, i64 %stop, i64 %chunk, i64 %threads) {
entry:
  %trips = sub i64 %stop, %start
  %last_trip = sub i64 %trips, 1
  %last_chunk = udiv i64 %last_trip, %chunk
  %chunks = add i64 %last_chunk, 1
  %job.0 = insertvalue %Job zeroinitializer, ptr %task, 0
  %job.1 = insertvalue %Job %job.0, ptr %closure, 1
  %job.2 = insertvalue %Job %job.1, i64 %stop, 2
  %job.3 = insertvalue %Job %job.2, i64 %chunk, 3
  %job = insertvalue %Job %job.3, i64 %start, 4
  store %Job %job, ptr @job
  store i64 0, ptr @failed_status
  store atomic i64 %chunks, ptr @failed_chunk monotonic, align 8
  store atomic i64 %chunks, ptr @unfinished_chunks monotonic, align 8
  %thread_bits = shl i64 %threads, 48
  br label %deal
deal:
  %thread = phi i64 [0, %entry], [%next, %deal]
  %first = phi i64 [0, %entry], [%end, %deal]
  %next = add i64 %thread, 1
  ; Rounding up gives an odd chunk to the caller, which starts first.
  %scaled = mul i64 %chunks, %next
  %below = sub i64 %scaled, 1
  %last = udiv i64 %below, %threads
  %end = add i64 %last, 1
  %end_bits = shl i64 %end, 24
  %bounds = or i64 %end_bits, %first
  %run = or i64 %thread_bits, %bounds
  %run_at = getelementptr %Run, ptr @runs, i64 %thread
  store atomic i64 %run, ptr %run_at release, align 8
  %is_last = icmp eq i64 %next, %threads
  br i1 %is_last, label %done, label %deal
done:
  ; As in @sleep_until_woken: either a worker sees its run, or @recruit sees it asleep.
  fence seq_cst
  ret void
}

define internal i64 @chunks_in(i64 %run) {
  %first = and i64 %run, 16777215
  %shifted = lshr i64 %run, 24
  %end = and i64 %shifted, 16777215
  %count = sub i64 %end, %first
  ret i64 %count
}

; The number of threads in the job that has chunks waiting for this thread, or else 0.
define internal i64 @invitation(i64 %thread) {
  %run_at = getelementptr %Run, ptr @runs, i64 %thread
  %run = load atomic i64, ptr %run_at monotonic, align 8
  %left = call i64 @chunks_in(i64 %run)
  %is_empty = icmp eq i64 %left, 0
  %threads = lshr i64 %run, 48
  %answer = select i1 %is_empty, i64 0, i64 %threads
  ret i64 %answer
}

define internal void @take_part(i64 %thread, i64 %threads) {
entry:
  call void @run_own_chunks(i64 %thread)
  br label %visit
visit:
  %distance = phi i64 [1, %entry], [%further, %visit]
  %sum = add i64 %thread, %distance
  %victim = urem i64 %sum, %threads
  call void @steal_chunks(i64 %thread, i64 %victim)
  %further = add i64 %distance, 1
  %is_last = icmp eq i64 %further, %threads
  br i1 %is_last, label %done, label %visit
done:
  ret void
}

define internal void @run_own_chunks(i64 %thread) {
entry:
  %run_at = getelementptr %Run, ptr @runs, i64 %thread
  br label %look
look:
  %finished = phi i64 [0, %entry], [%finished, %claim], [%more, %work]
  %run = load atomic i64, ptr %run_at monotonic, align 8
  %left = call i64 @chunks_in(i64 %run)
  %is_empty = icmp eq i64 %left, 0
  br i1 %is_empty, label %done, label %claim
claim:
  %rest = add i64 %run, 1
  %exchange = cmpxchg ptr %run_at, i64 %run, i64 %rest acquire monotonic
  %is_claimed = extractvalue {i64, i1} %exchange, 1
  br i1 %is_claimed, label %work, label %look
work:
  %first = and i64 %run, 16777215
  call void @run_chunks(i64 %first, i64 1)
  %more = add i64 %finished, 1
  br label %look
done:
  atomicrmw sub ptr @unfinished_chunks, i64 %finished release
  ret void
}

; Takes a quarter of what is left at a time. A thread that is late may find a job that has no place for it.
define internal void @steal_chunks(i64 %thread, i64 %victim) {
entry:
  %run_at = getelementptr %Run, ptr @runs, i64 %victim
  br label %look
look:
  %run = load atomic i64, ptr %run_at monotonic, align 8
  %left = call i64 @chunks_in(i64 %run)
  %has_work = icmp ne i64 %left, 0
  %threads = lshr i64 %run, 48
  %has_place = icmp ult i64 %thread, %threads
  %may_steal = and i1 %has_work, %has_place
  br i1 %may_steal, label %claim, label %done
claim:
  %quarter = lshr i64 %left, 2
  %count = call i64 @llvm.umax.i64(i64 %quarter, i64 1)
  %count_bits = shl i64 %count, 24
  %rest = sub i64 %run, %count_bits
  %exchange = cmpxchg ptr %run_at, i64 %run, i64 %rest acquire monotonic
  %is_claimed = extractvalue {i64, i1} %exchange, 1
  br i1 %is_claimed, label %work, label %look
work:
  %shifted = lshr i64 %rest, 24
  %first = and i64 %shifted, 16777215
  call void @run_chunks(i64 %first, i64 %count)
  atomicrmw sub ptr @unfinished_chunks, i64 %count release
  br label %look
done:
  ret void
}

; Only chunks after a failed one are skipped, and the earliest failure is kept: the one that a lone thread meets.
define internal void @run_chunks(i64 %number, i64 %count) {
entry:
  %failed = load atomic i64, ptr @failed_chunk monotonic, align 8
  %is_needed = icmp ult i64 %number, %failed
  br i1 %is_needed, label %run, label %done
run:
  %job = load %Job, ptr @job
  %task = extractvalue %Job %job, 0
  %closure = extractvalue %Job %job, 1
  %stop = extractvalue %Job %job, 2
  %size = extractvalue %Job %job, 3
  %start = extractvalue %Job %job, 4
  %skipped = mul i64 %number, %size
  %first = add i64 %start, %skipped
  %length = mul i64 %count, %size
  %full_end = add i64 %first, %length
  %end = call i64 @llvm.umin.i64(i64 %full_end, i64 %stop)
  %status = call i64 %task(ptr %closure, i64 %first, i64 %end)
  %succeeded = icmp eq i64 %status, 0
  br i1 %succeeded, label %done, label %report
report:
  call i32 @pthread_mutex_lock(ptr @pool_mutex)
  %earliest = atomicrmw umin ptr @failed_chunk, i64 %number monotonic
  %is_earlier = icmp ult i64 %number, %earliest
  %old_status = load i64, ptr @failed_status
  %new_status = select i1 %is_earlier, i64 %status, i64 %old_status
  store i64 %new_status, ptr @failed_status
  call i32 @pthread_mutex_unlock(ptr @pool_mutex)
  br label %done
done:
  ret void
}

; After a long spin this yields, in case the worker that it waits for needs this core.
define internal void @await_chunks() {
entry:
  br label %look
look:
  %spins = phi i64 [0, %entry], [%more_spins, %spin], [%spins, %yield]
  %unfinished = load atomic i64, ptr @unfinished_chunks acquire, align 8
  %is_finished = icmp eq i64 %unfinished, 0
  br i1 %is_finished, label %done, label %wait
wait:
  %is_patient = icmp ult i64 %spins, 2000
  br i1 %is_patient, label %spin, label %yield
spin:
  call void @relax()
  %more_spins = add i64 %spins, 1
  br label %look
yield:
  call i32 @sched_yield()
  br label %look
done:
  ret void
}
