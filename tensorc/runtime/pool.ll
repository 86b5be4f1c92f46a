; The thread pool. It runs one job at a time: a task, and a count of iterations that is cut into chunks.
;
; The caller and the workers claim chunks by counting down @tickets. A thread reads the job only while it holds a
; chunk, and the job lasts until every chunk is finished, so a worker that comes late can't see half of one.

%Job = type {
  ptr,  ; 0: the task, `status task(closure, first, end)`
  ptr,  ; 1: the closure
  i64,  ; 2: the number of iterations
  i64,  ; 3: the iterations in a chunk
  i64   ; 4: the number of chunks
}

%Worker = type {
  i64,        ; 0: 1 while it is looking for work; 0 before it starts and while it sleeps
  [64 x i8],  ; 1: the condition variable that it sleeps on
  [56 x i8]
}

; The high half is the number of workers that may join, and the low half the number of chunks left to claim.
@tickets = internal global i64 0, align 128
@job = internal global %Job zeroinitializer
@failed_chunk = internal global i64 0
@failed_status = internal global i64 0
@unfinished_chunks = internal global i64 0, align 128

; Only the caller that has set @is_busy touches the three after it.
@is_busy = internal global i32 0, align 128
@tensorc_started_workers = global i64 0
@unshared_nanoseconds = internal global i64 0
@unshared_until = internal global i64 0

@pool_mutex = internal global [64 x i8] zeroinitializer, align 128
@workers = internal global [255 x %Worker] zeroinitializer, align 128

declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_attr_init(ptr)
declare i32 @pthread_attr_setstacksize(ptr, i64)
declare i32 @pthread_attr_destroy(ptr)
declare i32 @pthread_cond_init(ptr, ptr)
declare i32 @pthread_cond_wait(ptr, ptr)
declare i32 @pthread_cond_signal(ptr)
declare i32 @sched_yield()

; Starts with no workers: once at first, and again in a child after a fork, which has none of its parent's.
define void @tensorc_reset_pool() {
  store i64 0, ptr @tickets
  store i32 0, ptr @is_busy
  store i64 0, ptr @tensorc_started_workers
  call void @llvm.memset.p0.i64(ptr @workers, i8 0, i64 32640, i1 false)
  call i32 @pthread_mutex_init(ptr @pool_mutex, ptr null)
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
  br i1 %has_pool, label %share, label %inline
inline:
  %own_status = call i64 %task(ptr %closure, i64 0, i64 %trips)
  ret i64 %own_status
share:
  %helpers = sub i64 %threads, 1
  %chunk = call i64 @chunk_size(i64 %trips, i64 %threads, i64 %nanoseconds)
  call void @publish(ptr %task, ptr %closure, i64 %trips, i64 %chunk, i64 %helpers)
  %counted_trips = call i64 @llvm.umin.i64(i64 %trips, i64 1000000)
  %work = mul i64 %counted_trips, %nanoseconds
  call void @recruit(i64 %helpers, i64 %work)
  call i1 @run_chunks(i64 -1)
  call void @await_chunks()
  %status = load i64, ptr @failed_status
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

define internal void @publish(ptr %task, ptr %closure, i64 %trips, i64 %chunk, i64 %helpers) {
  %last_trip = sub i64 %trips, 1
  %last_chunk = udiv i64 %last_trip, %chunk
  %chunks = add i64 %last_chunk, 1
  %job.0 = insertvalue %Job zeroinitializer, ptr %task, 0
  %job.1 = insertvalue %Job %job.0, ptr %closure, 1
  %job.2 = insertvalue %Job %job.1, i64 %trips, 2
  %job.3 = insertvalue %Job %job.2, i64 %chunk, 3
  %job = insertvalue %Job %job.3, i64 %chunks, 4
  store %Job %job, ptr @job
  store i64 0, ptr @failed_status
  store atomic i64 %chunks, ptr @failed_chunk monotonic, align 8
  store atomic i64 %chunks, ptr @unfinished_chunks monotonic, align 8
  %high_half = shl i64 %helpers, 32
  %tickets = or i64 %high_half, %chunks
  ; Sequentially consistent, as in @sleep_until_woken: either the worker sees this job, or @recruit sees it asleep.
  store atomic i64 %tickets, ptr @tickets seq_cst, align 8
  ret void
}

define internal i1 @admits(i64 %tickets, i64 %worker) {
  %helpers = lshr i64 %tickets, 32
  %left = and i64 %tickets, 4294967295
  %is_invited = icmp slt i64 %worker, %helpers
  %has_work = icmp ne i64 %left, 0
  %admits = and i1 %is_invited, %has_work
  ret i1 %admits
}

; Claims and runs chunks, in rising order, until none is left. Gives whether it ran any. The caller is worker -1.
define internal i1 @run_chunks(i64 %worker) {
entry:
  br label %look
look:
  %has_run = phi i1 [false, %entry], [%has_run, %claim], [true, %run]
  %tickets = load atomic i64, ptr @tickets monotonic, align 8
  %is_admitted = call i1 @admits(i64 %tickets, i64 %worker)
  br i1 %is_admitted, label %claim, label %done
claim:
  %fewer = sub i64 %tickets, 1
  %exchange = cmpxchg ptr @tickets, i64 %tickets, i64 %fewer acquire monotonic
  %is_claimed = extractvalue {i64, i1} %exchange, 1
  br i1 %is_claimed, label %run, label %look
run:
  %left = and i64 %tickets, 4294967295
  call void @run_chunk(i64 %left)
  atomicrmw sub ptr @unfinished_chunks, i64 1 release
  br label %look
done:
  ret i1 %has_run
}

; Only chunks after a failed one are skipped, and the earliest failure is kept: the one that a lone thread meets.
define internal void @run_chunk(i64 %left) {
entry:
  %job = load %Job, ptr @job
  %chunks = extractvalue %Job %job, 4
  %number = sub i64 %chunks, %left
  %failed = load atomic i64, ptr @failed_chunk monotonic, align 8
  %is_needed = icmp ult i64 %number, %failed
  br i1 %is_needed, label %run, label %done
run:
  %task = extractvalue %Job %job, 0
  %closure = extractvalue %Job %job, 1
  %trips = extractvalue %Job %job, 2
  %size = extractvalue %Job %job, 3
  %first = mul i64 %number, %size
  %full_end = add i64 %first, %size
  %end = call i64 @llvm.umin.i64(i64 %full_end, i64 %trips)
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

; Wakes the helpers that sleep, if that is worth its cost.
define internal void @recruit(i64 %helpers, i64 %work) {
entry:
  br label %visit
visit:
  %worker = phi i64 [0, %entry], [%next, %advance]
  %is_decided = phi i1 [false, %entry], [%is_now_decided, %advance]
  %is_awake_at = getelementptr %Worker, ptr @workers, i64 %worker
  %flag = load atomic i64, ptr %is_awake_at seq_cst, align 8
  %is_awake = icmp ne i64 %flag, 0
  br i1 %is_awake, label %advance, label %asleep
asleep:
  br i1 %is_decided, label %wake, label %decide
decide:
  %is_worth_it = call i1 @is_worth_waking(i64 %work)
  br i1 %is_worth_it, label %wake, label %done
wake:
  call void @wake(i64 %worker)
  br label %advance
advance:
  %is_now_decided = phi i1 [%is_decided, %visit], [true, %wake]
  %next = add i64 %worker, 1
  %is_last = icmp eq i64 %next, %helpers
  br i1 %is_last, label %done, label %visit
done:
  ret void
}

; Whether 80 us of work is reached by this job together with those done alone just before it. A pause that would have
; put a worker back to sleep starts the count again.
define internal i1 @is_worth_waking(i64 %work) {
  %now = call i64 @nanoseconds_now()
  %until = load i64, ptr @unshared_until
  %pause = sub i64 %now, %until
  %is_same_burst = icmp slt i64 %pause, 200000
  %counted = load i64, ptr @unshared_nanoseconds
  %earlier = select i1 %is_same_burst, i64 %counted, i64 0
  %total = add i64 %earlier, %work
  %is_worth_it = icmp uge i64 %total, 80000
  %carried = select i1 %is_worth_it, i64 0, i64 %total
  store i64 %carried, ptr @unshared_nanoseconds
  %end = add i64 %now, %work
  store i64 %end, ptr @unshared_until
  ret i1 %is_worth_it
}

; Workers start in order. If the system refuses a thread, the others do its share.
define internal void @wake(i64 %worker) {
entry:
  %attributes = alloca [128 x i8], align 16
  %thread = alloca i64
  %is_awake = getelementptr %Worker, ptr @workers, i64 %worker
  %condition = getelementptr %Worker, ptr @workers, i64 %worker, i32 1
  %started = load i64, ptr @tensorc_started_workers
  %exists = icmp ult i64 %worker, %started
  br i1 %exists, label %signal, label %missing
signal:
  call i32 @pthread_mutex_lock(ptr @pool_mutex)
  store atomic i64 1, ptr %is_awake monotonic, align 8
  call i32 @pthread_mutex_unlock(ptr @pool_mutex)
  call i32 @pthread_cond_signal(ptr %condition)
  br label %done
missing:
  %is_next = icmp eq i64 %worker, %started
  br i1 %is_next, label %start, label %done
start:
  call i32 @pthread_cond_init(ptr %condition, ptr null)
  store atomic i64 1, ptr %is_awake monotonic, align 8
  call i32 @pthread_attr_init(ptr %attributes)
  call i32 @pthread_attr_setstacksize(ptr %attributes, i64 8388608)
  %argument = inttoptr i64 %worker to ptr
  %error = call i32 @pthread_create(ptr %thread, ptr %attributes, ptr @work, ptr %argument)
  call i32 @pthread_attr_destroy(ptr %attributes)
  %is_started = icmp eq i32 %error, 0
  br i1 %is_started, label %count, label %refused
count:
  %more = add i64 %started, 1
  store i64 %more, ptr @tensorc_started_workers
  br label %done
refused:
  store atomic i64 0, ptr %is_awake monotonic, align 8
  br label %done
done:
  ret void
}

; A worker's life. It spins until it has had no work for 100 us, looking at the clock every 64 spins, and then sleeps.
define internal ptr @work(ptr %argument) {
entry:
  %worker = ptrtoint ptr %argument to i64
  br label %idle
idle:
  %idle_since = call i64 @nanoseconds_now()
  br label %look
look:
  %spins = phi i64 [0, %idle], [%more_spins, %spin], [0, %check_time]
  %has_run = call i1 @run_chunks(i64 %worker)
  br i1 %has_run, label %idle, label %spin
spin:
  call void @relax()
  %more_spins = add i64 %spins, 1
  %is_time = icmp eq i64 %more_spins, 64
  br i1 %is_time, label %check_time, label %look
check_time:
  %now = call i64 @nanoseconds_now()
  %waited = sub i64 %now, %idle_since
  %is_tired = icmp ugt i64 %waited, 100000
  br i1 %is_tired, label %sleep, label %look
sleep:
  call void @sleep_until_woken(i64 %worker)
  br label %idle
}

define internal void @sleep_until_woken(i64 %worker) {
entry:
  %is_awake = getelementptr %Worker, ptr @workers, i64 %worker
  %condition = getelementptr %Worker, ptr @workers, i64 %worker, i32 1
  call i32 @pthread_mutex_lock(ptr @pool_mutex)
  store atomic i64 0, ptr %is_awake seq_cst, align 8
  %tickets = load atomic i64, ptr @tickets seq_cst, align 8
  %is_admitted = call i1 @admits(i64 %tickets, i64 %worker)
  br i1 %is_admitted, label %done, label %wait
wait:
  call i32 @pthread_cond_wait(ptr %condition, ptr @pool_mutex)
  %flag = load atomic i64, ptr %is_awake monotonic, align 8
  %is_woken = icmp ne i64 %flag, 0
  br i1 %is_woken, label %done, label %wait
done:
  store atomic i64 1, ptr %is_awake monotonic, align 8
  call i32 @pthread_mutex_unlock(ptr @pool_mutex)
  ret void
}
