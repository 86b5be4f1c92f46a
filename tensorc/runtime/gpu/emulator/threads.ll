; Runs blocks, one after another. Each warp runs as far as it can go, and each of its lanes until it has to wait.
;
; A thread that may wait has a stack of its own. Other kernels' threads are plain calls on the scheduler's stack. That
; isn't the caller's stack, so that a fault can leave at once.

declare hidden void @emulator_switch_stacks(ptr, ptr)

; Set for each launch.
@emulator_entry = dso_local global ptr null
@emulator_parameters = dso_local global ptr null
@emulator_threads_wait = dso_local global i64 0
@emulator_is_reversed = dso_local global i64 0
@emulator_thread_count = dso_local global i64 0
@emulator_block_count = dso_local global i64 0
@emulator_long_trace = dso_local global i64 0
@emulator_stacks = dso_local global ptr null
; Pairs of an address and a size, up to a null address.
@emulator_shared_variables = dso_local global ptr null
; The block's sizes, the grid's sizes and the block's place, each along x, y and z, and the dynamic shared bytes.
@emulator_geometry = dso_local global [10 x i32] zeroinitializer

@emulator_blocks_done = dso_local global i64 0
@emulator_thread = dso_local global i32 0
; Its kind, site, address and size.
@emulator_fault = dso_local global [4 x i64] zeroinitializer

; For each thread, what it waits at. Threads meet if their keys and masks are equal. A barrier's mask is its number.
@emulator_sites = dso_local global [1024 x i32] zeroinitializer
@emulator_masks = dso_local global [1024 x i32] zeroinitializer
@keys = internal global [1024 x i32] zeroinitializer
@actions = internal global [1024 x ptr] zeroinitializer
@stack_pointers = internal global [1024 x ptr] zeroinitializer

; For each warp, a bit for each lane. A lane that is in neither set, when the warp stops, has returned or doesn't exist.
@emulator_at_collective = dso_local global [32 x i32] zeroinitializer
@emulator_at_barrier = dso_local global [32 x i32] zeroinitializer

; The lanes of the running warp that have yet to take their turn.
@ready = internal global i32 0
; Counts the times that a warp has gone on, so that its lanes' accesses can be put together into requests.
@round = internal global i32 0
@votes = internal global i32 0
@barrier_votes = internal global i32 0
@barrier_voters = internal global i32 0
@last_block = internal global i64 0
@caller = internal global ptr null
@scheduler = internal global ptr null

; Goes on until `last` blocks are done, the trace is long or there is a fault.
define void @emulator_run(i64 %last) {
  store i64 %last, ptr @last_block
  store i64 0, ptr @emulator_fault
  store i32 0, ptr @round
  %start = call ptr @prepare_stack(i32 1024, ptr @run_blocks)
  call void @emulator_switch_stacks(ptr @caller, ptr %start)
  ret void
}

define internal void @leave() noreturn {
  %caller = load ptr, ptr @caller
  call void @emulator_switch_stacks(ptr @scheduler, ptr %caller)
  unreachable
}

define void @emulator_fail(i32 %site, i64 %kind, i64 %address, i64 %size) noreturn cold {
  %wide_site = zext i32 %site to i64
  store i64 %kind, ptr @emulator_fault
  store i64 %wide_site, ptr getelementptr (i64, ptr @emulator_fault, i64 1)
  store i64 %address, ptr getelementptr (i64, ptr @emulator_fault, i64 2)
  store i64 %size, ptr getelementptr (i64, ptr @emulator_fault, i64 3)
  call void @leave()
  unreachable
}

define void @emulator_fail_if(i32 %site, i64 %kind, i1 %fails) {
  br i1 %fails, label %fail, label %done
fail:
  call void @emulator_fail(i32 %site, i64 %kind, i64 0, i64 0)
  unreachable
done:
  ret void
}

; The tops are staggered, or they would all compete for the same lines of the cache.
define internal ptr @prepare_stack(i32 %number, ptr %start) {
  %stacks = load ptr, ptr @emulator_stacks
  %wide = zext i32 %number to i64
  %next = add i64 %wide, 1
  %end = mul i64 %next, $stack_bytes
  %stagger = mul i64 %wide, 192
  %offset = sub i64 %end, %stagger
  %top = getelementptr i8, ptr %stacks, i64 %offset
  %saved = call ptr @fresh_stack(ptr %top, ptr %start)
  ret ptr %saved
}

; The `step`th of `count` things, in this run's order.
define internal i64 @in_order(i64 %step, i64 %count) {
  %reversal = load i64, ptr @emulator_is_reversed
  %is_reversed = icmp ne i64 %reversal, 0
  %last = sub i64 %count, 1
  %backward = sub i64 %last, %step
  %chosen = select i1 %is_reversed, i64 %backward, i64 %step
  ret i64 %chosen
}

define internal void @run_blocks() noreturn {
entry:
  %threads = load i64, ptr @emulator_thread_count
  %waiting = load i64, ptr @emulator_threads_wait
  %may_wait = icmp ne i64 %waiting, 0
  br i1 %may_wait, label %prepare, label %block
prepare:
  %thread = phi i64 [0, %entry], [%next_thread, %prepare]
  %narrow = trunc i64 %thread to i32
  %saved = call ptr @prepare_stack(i32 %narrow, ptr @run_thread_in_each_block)
  %slot = getelementptr ptr, ptr @stack_pointers, i64 %thread
  store ptr %saved, ptr %slot
  %next_thread = add i64 %thread, 1
  %more_threads = icmp ult i64 %next_thread, %threads
  br i1 %more_threads, label %prepare, label %block
block:
  %done = load i64, ptr @emulator_blocks_done
  call void @begin_block(i64 %done)
  br i1 %may_wait, label %scheduled, label %plain
scheduled:
  call void @schedule_warps(i64 %threads)
  br label %next
plain:
  call void @call_threads(i64 %threads)
  br label %next
next:
  %now_done = add i64 %done, 1
  store i64 %now_done, ptr @emulator_blocks_done
  %last = load i64, ptr @last_block
  %more_blocks = icmp ult i64 %now_done, %last
  %traced = load i64, ptr @emulator_trace_length
  %long = load i64, ptr @emulator_long_trace
  %has_room = icmp ult i64 %traced, %long
  %goes_on = and i1 %more_blocks, %has_room
  br i1 %goes_on, label %block, label %end
end:
  call void @leave()
  unreachable
}

define internal void @begin_block(i64 %step) {
entry:
  %count = load i64, ptr @emulator_block_count
  %block = call i64 @in_order(i64 %step, i64 %count)
  %narrow_width = load i32, ptr getelementptr (i32, ptr @emulator_geometry, i64 3)
  %narrow_height = load i32, ptr getelementptr (i32, ptr @emulator_geometry, i64 4)
  %width = zext i32 %narrow_width to i64
  %height = zext i32 %narrow_height to i64
  %x = urem i64 %block, %width
  %row = udiv i64 %block, %width
  %y = urem i64 %row, %height
  %z = udiv i64 %row, %height
  %narrow_x = trunc i64 %x to i32
  %narrow_y = trunc i64 %y to i32
  %narrow_z = trunc i64 %z to i32
  store i32 %narrow_x, ptr getelementptr (i32, ptr @emulator_geometry, i64 6)
  store i32 %narrow_y, ptr getelementptr (i32, ptr @emulator_geometry, i64 7)
  store i32 %narrow_z, ptr getelementptr (i32, ptr @emulator_geometry, i64 8)
  %first = load ptr, ptr @emulator_shared_variables
  br label %variable
variable:
  %pair = phi ptr [%first, %entry], [%next, %fill]
  %address = load ptr, ptr %pair
  %is_end = icmp eq ptr %address, null
  br i1 %is_end, label %done, label %fill
fill:
  %size_at = getelementptr i64, ptr %pair, i64 1
  %size = load i64, ptr %size_at
  call void @llvm.memset.p0.i64(ptr %address, i8 $poison_byte, i64 %size, i1 false)
  %next = getelementptr i64, ptr %pair, i64 2
  br label %variable
done:
  ret void
}

define internal void @call_threads(i64 %threads) {
entry:
  %kernel = load ptr, ptr @emulator_entry
  %parameters = load ptr, ptr @emulator_parameters
  %first_round = load i32, ptr @round
  br label %each
each:
  %step = phi i64 [0, %entry], [%next, %each]
  %wide = call i64 @in_order(i64 %step, i64 %threads)
  %thread = trunc i64 %wide to i32
  store i32 %thread, ptr @emulator_thread
  %warp = lshr i32 %thread, 5
  %round = add i32 %first_round, %warp
  store i32 %round, ptr @round
  call void %kernel(ptr %parameters)
  %next = add i64 %step, 1
  %more = icmp ult i64 %next, %threads
  br i1 %more, label %each, label %done
done:
  %last_round = add i32 %first_round, 32
  store i32 %last_round, ptr @round
  ret void
}

define internal void @run_thread_in_each_block() noreturn {
entry:
  br label %block
block:
  %kernel = load ptr, ptr @emulator_entry
  %parameters = load ptr, ptr @emulator_parameters
  call void @forget_copies()
  call void %kernel(ptr %parameters)
  call void @yield()
  br label %block
}

; Gives the turn to the warp's next ready lane, or to the scheduler.
define internal void @yield() {
  %thread = load i32, ptr @emulator_thread
  %own = getelementptr ptr, ptr @stack_pointers, i32 %thread
  call void @pass_turn(ptr %own, i32 %thread)
  ret void
}

define internal void @pass_turn(ptr %own, i32 %thread_of_warp) {
entry:
  %ready = load i32, ptr @ready
  %is_over = icmp eq i32 %ready, 0
  br i1 %is_over, label %switch, label %choose
choose:
  %reversal = load i64, ptr @emulator_is_reversed
  %is_reversed = icmp ne i64 %reversal, 0
  %lowest = call i32 @llvm.cttz.i32(i32 %ready, i1 true)
  %above = call i32 @llvm.ctlz.i32(i32 %ready, i1 true)
  %highest = sub i32 31, %above
  %lane = select i1 %is_reversed, i32 %highest, i32 %lowest
  %bit = shl i32 1, %lane
  %others = xor i32 %ready, %bit
  store i32 %others, ptr @ready
  %first = and i32 %thread_of_warp, -32
  %thread = or i32 %first, %lane
  store i32 %thread, ptr @emulator_thread
  %slot = getelementptr ptr, ptr @stack_pointers, i32 %thread
  br label %switch
switch:
  %next = phi ptr [@scheduler, %entry], [%slot, %choose]
  %saved = load ptr, ptr %next
  tail call void @emulator_switch_stacks(ptr %own, ptr %saved)
  ret void
}

define internal void @wait(ptr %sets, i32 %site, i32 %key, i32 %mask) {
  %thread = load i32, ptr @emulator_thread
  %site_at = getelementptr i32, ptr @emulator_sites, i32 %thread
  store i32 %site, ptr %site_at
  %key_at = getelementptr i32, ptr @keys, i32 %thread
  store i32 %key, ptr %key_at
  %mask_at = getelementptr i32, ptr @emulator_masks, i32 %thread
  store i32 %mask, ptr %mask_at
  %warp = lshr i32 %thread, 5
  %lane = and i32 %thread, 31
  %bit = shl i32 1, %lane
  %set_at = getelementptr i32, ptr %sets, i32 %warp
  %before = load i32, ptr %set_at
  %after = or i32 %before, %bit
  store i32 %after, ptr %set_at
  %own = getelementptr ptr, ptr @stack_pointers, i32 %thread
  tail call void @pass_turn(ptr %own, i32 %thread)
  ret void
}

; Waits for the lanes of `mask`. Then `action` runs once for them all, on the number of the warp's first thread.
; The key of an `aligned` instruction is its site. That of any other is negative, and names its kind.
define void @emulator_meet(i32 %site, i32 %key, i32 %mask, ptr %action) {
  %thread = load i32, ptr @emulator_thread
  %action_at = getelementptr ptr, ptr @actions, i32 %thread
  store ptr %action, ptr %action_at
  tail call void @wait(ptr @emulator_at_collective, i32 %site, i32 %key, i32 %mask)
  ret void
}

define void @emulator_barrier(i32 %site, i32 %key, i32 %number) {
  %is_unknown = icmp ugt i32 %number, 15
  call void @emulator_fail_if(i32 %site, i64 $BAD_OPERAND, i1 %is_unknown)
  tail call void @wait(ptr @emulator_at_barrier, i32 %site, i32 %key, i32 %number)
  ret void
}

; Gives the number of threads that voted yes, and of those that voted.
define {i32, i32} @emulator_voting_barrier(i32 %site, i32 %key, i32 %number, i1 %vote) {
  %one = zext i1 %vote to i32
  %before = load i32, ptr @votes
  %after = add i32 %before, %one
  store i32 %after, ptr @votes
  call void @emulator_barrier(i32 %site, i32 %key, i32 %number)
  %votes = load i32, ptr @barrier_votes
  %voters = load i32, ptr @barrier_voters
  %half = insertvalue {i32, i32} poison, i32 %votes, 0
  %both = insertvalue {i32, i32} %half, i32 %voters, 1
  ret {i32, i32} %both
}

; The lanes of the warp from `first` whose key and mask are those of `thread`.
define internal i32 @lanes_like(i32 %first, i32 %thread) {
  %same_key = call i32 @lanes_equal(ptr @keys, i32 %first, i32 %thread)
  %same_mask = call i32 @lanes_equal(ptr @emulator_masks, i32 %first, i32 %thread)
  %both = and i32 %same_key, %same_mask
  ret i32 %both
}

define internal i32 @lanes_equal(ptr %table, i32 %first, i32 %thread) {
  %wanted_at = getelementptr i32, ptr %table, i32 %thread
  %wanted = load <1 x i32>, ptr %wanted_at, align 4
  %splat = shufflevector <1 x i32> %wanted, <1 x i32> poison, <32 x i32> zeroinitializer
  %row_at = getelementptr i32, ptr %table, i32 %first
  %row = load <32 x i32>, ptr %row_at, align 4
  %is_equal = icmp eq <32 x i32> %row, %splat
  %lanes = bitcast <32 x i1> %is_equal to i32
  ret i32 %lanes
}

define internal void @schedule_warps(i64 %threads) {
entry:
  %padded = add i64 %threads, 31
  %warps = lshr i64 %padded, 5
  store i32 0, ptr @votes
  store <32 x i32> zeroinitializer, ptr @emulator_at_collective, align 4
  br label %mark
; All threads start as if a barrier had just let them go.
mark:
  %marked = phi i64 [0, %entry], [%next_marked, %mark]
  %before = shl i64 %marked, 5
  %left = sub i64 %threads, %before
  %lane_count = call i64 @llvm.umin.i64(i64 %left, i64 32)
  %above = shl i64 1, %lane_count
  %wide_lanes = sub i64 %above, 1
  %lanes = trunc i64 %wide_lanes to i32
  %lanes_at = getelementptr i32, ptr @emulator_at_barrier, i64 %marked
  store i32 %lanes, ptr %lanes_at
  %next_marked = add i64 %marked, 1
  %more_marks = icmp ult i64 %next_marked, %warps
  br i1 %more_marks, label %mark, label %phase
phase:
  br label %warp
warp:
  %step = phi i64 [0, %phase], [%next, %warp]
  %wide = call i64 @in_order(i64 %step, i64 %warps)
  %number = trunc i64 %wide to i32
  call void @run_warp(i32 %number)
  %next = add i64 %step, 1
  %more = icmp ult i64 %next, %warps
  br i1 %more, label %warp, label %barrier
barrier:
  %goes_on = call i1 @open_barrier(i64 %warps, i64 %threads)
  br i1 %goes_on, label %phase, label %done
done:
  ret void
}

; Until each lane has returned or is at a barrier.
define internal void @run_warp(i32 %warp) {
entry:
  %first = shl i32 %warp, 5
  %at_barrier = getelementptr i32, ptr @emulator_at_barrier, i32 %warp
  %at_collective = getelementptr i32, ptr @emulator_at_collective, i32 %warp
  %released = load i32, ptr %at_barrier
  store i32 0, ptr %at_barrier
  %has_returned = icmp eq i32 %released, 0
  br i1 %has_returned, label %done, label %run
run:
  %lanes = phi i32 [%released, %entry], [%met, %go_on]
  store i32 %lanes, ptr @ready
  %round = load i32, ptr @round
  %next_round = add i32 %round, 1
  store i32 %next_round, ptr @round
  call void @pass_turn(ptr @scheduler, i32 %first)
  %waiting = load i32, ptr %at_collective
  %has_stopped = icmp eq i32 %waiting, 0
  br i1 %has_stopped, label %done, label %group
; Finds the first group whose lanes are all there.
group:
  %untried = phi i32 [%waiting, %run], [%rest, %incomplete]
  %lane = call i32 @llvm.cttz.i32(i32 %untried, i1 true)
  %thread = or i32 %first, %lane
  store i32 %thread, ptr @emulator_thread
  %alike = call i32 @lanes_like(i32 %first, i32 %thread)
  %met = and i32 %alike, %waiting
  %mask_at = getelementptr i32, ptr @emulator_masks, i32 %thread
  %mask = load i32, ptr %mask_at
  %key_at = getelementptr i32, ptr @keys, i32 %thread
  %key = load i32, ptr %key_at
  %elsewhere = load i32, ptr %at_barrier
  %alive = or i32 %waiting, %elsewhere
  %alive_in_mask = and i32 %mask, %alive
  %is_aligned = icmp sge i32 %key, 0
  %needed = select i1 %is_aligned, i32 %mask, i32 %alive_in_mask
  %is_complete = icmp eq i32 %met, %needed
  br i1 %is_complete, label %go_on, label %incomplete
incomplete:
  %not_met = xor i32 %met, -1
  %rest = and i32 %untried, %not_met
  %is_stuck = icmp eq i32 %rest, 0
  br i1 %is_stuck, label %stuck, label %group
stuck:
  %site_at = getelementptr i32, ptr @emulator_sites, i32 %thread
  %site = load i32, ptr %site_at
  %wide_met = zext i32 %met to i64
  %wide_needed = zext i32 %needed to i64
  call void @emulator_fail(i32 %site, i64 $DIVERGENT_WARP, i64 %wide_met, i64 %wide_needed)
  unreachable
go_on:
  %still_waiting = xor i32 %waiting, %met
  store i32 %still_waiting, ptr %at_collective
  store i32 %met, ptr @emulator_group
  %action_at = getelementptr ptr, ptr @actions, i32 %thread
  %action = load ptr, ptr %action_at
  call void %action(i32 %first)
  br label %run
done:
  ret void
}

; Checks that the block waits at one barrier. Says whether any thread is left.
define internal i1 @open_barrier(i64 %warps, i64 %threads) {
entry:
  br label %warp
warp:
  %wide = phi i64 [0, %entry], [%next, %counted]
  %leader = phi i32 [-1, %entry], [%next_leader, %counted]
  %arrived = phi i32 [0, %entry], [%next_arrived, %counted]
  %strays = phi i32 [0, %entry], [%next_strays, %counted]
  %number = trunc i64 %wide to i32
  %lanes_at = getelementptr i32, ptr @emulator_at_barrier, i32 %number
  %lanes = load i32, ptr %lanes_at
  %is_empty = icmp eq i32 %lanes, 0
  br i1 %is_empty, label %counted, label %compare
compare:
  %first = shl i32 %number, 5
  %lane = call i32 @llvm.cttz.i32(i32 %lanes, i1 true)
  %thread = or i32 %first, %lane
  %known_leader = call i32 @llvm.umin.i32(i32 %leader, i32 %thread)
  %alike = call i32 @lanes_like(i32 %first, i32 %known_leader)
  %unlike = xor i32 %alike, -1
  %own_strays = and i32 %lanes, %unlike
  %all_strays = or i32 %strays, %own_strays
  br label %counted
counted:
  %next_leader = phi i32 [%leader, %warp], [%known_leader, %compare]
  %next_strays = phi i32 [%strays, %warp], [%all_strays, %compare]
  %count = call i32 @llvm.ctpop.i32(i32 %lanes)
  %next_arrived = add i32 %arrived, %count
  %next = add i64 %wide, 1
  %more = icmp ult i64 %next, %warps
  br i1 %more, label %warp, label %judge
judge:
  %is_over = icmp eq i32 %next_arrived, 0
  br i1 %is_over, label %over, label %check
check:
  store i32 %next_leader, ptr @emulator_thread
  %key_at = getelementptr i32, ptr @keys, i32 %next_leader
  %key = load i32, ptr %key_at
  %site_at = getelementptr i32, ptr @emulator_sites, i32 %next_leader
  %site = load i32, ptr %site_at
  %all = trunc i64 %threads to i32
  %is_aligned = icmp sge i32 %key, 0
  %some_returned = icmp ne i32 %next_arrived, %all
  %lacks_some = and i1 %is_aligned, %some_returned
  %has_strays = icmp ne i32 %next_strays, 0
  %diverges = or i1 %lacks_some, %has_strays
  call void @emulator_fail_if(i32 %site, i64 $DIVERGENT_BARRIER, i1 %diverges)
  %votes = load i32, ptr @votes
  store i32 %votes, ptr @barrier_votes
  store i32 %next_arrived, ptr @barrier_voters
  store i32 0, ptr @votes
  ret i1 true
over:
  ret i1 false
}

define i32 @emulator_size_or_place(i32 %index) {
  %at = getelementptr i32, ptr @emulator_geometry, i32 %index
  %value = load i32, ptr %at
  ret i32 %value
}

define i32 @emulator_thread_id(i32 %axis) {
entry:
  %thread = load i32, ptr @emulator_thread
  %width = load i32, ptr @emulator_geometry
  %is_x = icmp eq i32 %axis, 0
  br i1 %is_x, label %along_x, label %across
along_x:
  %x = urem i32 %thread, %width
  ret i32 %x
across:
  %height = load i32, ptr getelementptr (i32, ptr @emulator_geometry, i64 1)
  %row = udiv i32 %thread, %width
  %y = urem i32 %row, %height
  %z = udiv i32 %row, %height
  %is_y = icmp eq i32 %axis, 1
  %id = select i1 %is_y, i32 %y, i32 %z
  ret i32 %id
}

define i32 @emulator_lane() {
  %thread = load i32, ptr @emulator_thread
  %lane = and i32 %thread, 31
  ret i32 %lane
}
