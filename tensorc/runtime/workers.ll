; The pool's threads: when they start, spin, sleep and wake. They are numbered from 1.

%Worker = type {
  i64,        ; 0: 1 while it is looking for work; 0 before it starts and while it sleeps
  [64 x i8],  ; 1: the condition variable that it sleeps on
  [56 x i8]
}

@workers = internal global [256 x %Worker] zeroinitializer, align 128
@pool_mutex = internal global [64 x i8] zeroinitializer, align 128

; The call that last shared a loop, until it ends. More loops are likely to follow in it.
@sharing_call = internal global ptr null, align 128

; Only the caller that has the pool touches these.
@tensorc_started_workers = global i64 0, align 128
@unshared_nanoseconds = internal global i64 0
@unshared_until = internal global i64 0

declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_attr_init(ptr)
declare i32 @pthread_attr_setstacksize(ptr, i64)
declare i32 @pthread_attr_destroy(ptr)
declare i32 @pthread_cond_init(ptr, ptr)
declare i32 @pthread_cond_wait(ptr, ptr)
declare i32 @pthread_cond_signal(ptr)
declare i32 @sched_yield()

define internal void @reset_workers() {
  store i64 0, ptr @tensorc_started_workers
  store ptr null, ptr @sharing_call
  call void @llvm.memset.p0.i64(ptr @workers, i8 0, i64 32768, i1 false)
  call i32 @pthread_mutex_init(ptr @pool_mutex, ptr null)
  ret void
}

; A worker that is awake is worth 2 us of work, and one that sleeps much more.
define internal i1 @is_worth_sharing(i64 %work) {
entry:
  %is_awake_at = getelementptr %Worker, ptr @workers, i64 1
  %flag = load atomic i64, ptr %is_awake_at monotonic, align 8
  %is_awake = icmp ne i64 %flag, 0
  br i1 %is_awake, label %awake, label %asleep
awake:
  %is_enough = icmp uge i64 %work, 2000
  ret i1 %is_enough
asleep:
  %is_worth_it = call i1 @is_worth_waking(i64 %work)
  ret i1 %is_worth_it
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

define internal void @recruit(ptr %call, i64 %threads) {
entry:
  store atomic ptr %call, ptr @sharing_call monotonic, align 8
  br label %visit
visit:
  %thread = phi i64 [1, %entry], [%next, %advance]
  %is_awake_at = getelementptr %Worker, ptr @workers, i64 %thread
  %flag = load atomic i64, ptr %is_awake_at monotonic, align 8
  %is_awake = icmp ne i64 %flag, 0
  br i1 %is_awake, label %advance, label %wake
wake:
  call void @wake(i64 %thread)
  br label %advance
advance:
  %next = add i64 %thread, 1
  %is_last = icmp eq i64 %next, %threads
  br i1 %is_last, label %done, label %visit
done:
  ret void
}

define internal void @dismiss_workers(ptr %call) {
entry:
  %sharing = load atomic ptr, ptr @sharing_call monotonic, align 8
  %is_own = icmp eq ptr %sharing, %call
  br i1 %is_own, label %dismiss, label %done
dismiss:
  store atomic ptr null, ptr @sharing_call monotonic, align 8
  br label %done
done:
  ret void
}

; Workers start in order. If the system refuses a thread, the others do its share.
define internal void @wake(i64 %thread) {
entry:
  %attributes = alloca [128 x i8], align 16
  %handle = alloca i64
  %is_awake = getelementptr %Worker, ptr @workers, i64 %thread
  %condition = getelementptr %Worker, ptr @workers, i64 %thread, i32 1
  %started = load i64, ptr @tensorc_started_workers
  %exists = icmp ule i64 %thread, %started
  br i1 %exists, label %signal, label %missing
signal:
  call i32 @pthread_mutex_lock(ptr @pool_mutex)
  store atomic i64 1, ptr %is_awake monotonic, align 8
  call i32 @pthread_mutex_unlock(ptr @pool_mutex)
  call i32 @pthread_cond_signal(ptr %condition)
  br label %done
missing:
  %more = add i64 %started, 1
  %is_next = icmp eq i64 %thread, %more
  br i1 %is_next, label %start, label %done
start:
  call i32 @pthread_cond_init(ptr %condition, ptr null)
  store atomic i64 1, ptr %is_awake monotonic, align 8
  call i32 @pthread_attr_init(ptr %attributes)
  call i32 @pthread_attr_setstacksize(ptr %attributes, i64 8388608)
  %argument = inttoptr i64 %thread to ptr
  %error = call i32 @pthread_create(ptr %handle, ptr %attributes, ptr @work, ptr %argument)
  call i32 @pthread_attr_destroy(ptr %attributes)
  %is_started = icmp eq i32 %error, 0
  br i1 %is_started, label %count, label %refused
count:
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
  %thread = ptrtoint ptr %argument to i64
  br label %idle
idle:
  %threads = call i64 @spin_for_job(i64 %thread)
  %is_invited = icmp ne i64 %threads, 0
  br i1 %is_invited, label %join, label %sleep
join:
  call void @take_part(i64 %thread, i64 %threads)
  br label %idle
sleep:
  call void @sleep_until_woken(i64 %thread)
  br label %idle
}

; Gives the number of threads in the next job, or 0 where none comes: in 2 ms while a call that shares its loops goes
; on, and otherwise in 100 us. After 20 us it lets other threads have the core between looks.
define internal i64 @spin_for_job(i64 %thread) {
entry:
  %since = call i64 @nanoseconds_now()
  br label %look
look:
  %spins = phi i64 [0, %entry], [%more_spins, %spin], [0, %go_on], [0, %yield]
  %threads = call i64 @invitation(i64 %thread)
  %is_invited = icmp ne i64 %threads, 0
  br i1 %is_invited, label %done, label %spin
spin:
  call void @relax()
  %more_spins = add i64 %spins, 1
  %is_time = icmp eq i64 %more_spins, 256
  br i1 %is_time, label %check_time, label %look
check_time:
  %now = call i64 @nanoseconds_now()
  %waited = sub i64 %now, %since
  %sharing = load atomic ptr, ptr @sharing_call monotonic, align 8
  %is_between_calls = icmp eq ptr %sharing, null
  %patience = select i1 %is_between_calls, i64 100000, i64 2000000
  %is_tired = icmp ugt i64 %waited, %patience
  br i1 %is_tired, label %done, label %go_on
go_on:
  %is_long = icmp ugt i64 %waited, 20000
  br i1 %is_long, label %yield, label %look
yield:
  call i32 @sched_yield()
  br label %look
done:
  ret i64 %threads
}

define internal void @sleep_until_woken(i64 %thread) {
entry:
  %is_awake = getelementptr %Worker, ptr @workers, i64 %thread
  %condition = getelementptr %Worker, ptr @workers, i64 %thread, i32 1
  call i32 @pthread_mutex_lock(ptr @pool_mutex)
  store atomic i64 0, ptr %is_awake monotonic, align 8
  fence seq_cst
  %threads = call i64 @invitation(i64 %thread)
  %is_invited = icmp ne i64 %threads, 0
  br i1 %is_invited, label %done, label %wait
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
