; Checks each access to memory before it happens, and notes it in the journal and the trace where those are kept.
;
; An access's `how` has the rights that it needs in its low byte, what to note in the next, and its alignment less 1.

; The device's memory, and for each granule of it the start, the end and the rights of the allocation that is there.
@emulator_memory = dso_local global i64 0
@emulator_granule_count = dso_local global i64 0
@emulator_granules = dso_local global ptr null

@emulator_noted = dso_local global i64 0
@emulator_ran_atomic = dso_local global i64 0
; The journal holds the chunks that the launch has written, as they were before it.
@emulator_chunk_is_saved = dso_local global ptr null
@emulator_saved_chunks = dso_local global ptr null
@emulator_saved_numbers = dso_local global ptr null
@emulator_saved_count = dso_local global i64 0
@emulator_trace = dso_local global ptr null
@emulator_trace_length = dso_local global i64 0

%granule = type {i64, i64, i64}
; The address, round, site, size and lane.
%traced = type {i64, i32, i32, i32, i32}

define void @emulator_access(i32 %site, i32 %how, ptr %pointer, i64 %size) {
entry:
  %address = ptrtoint ptr %pointer to i64
  %wide_how = zext i32 %how to i64
  %low_bits = lshr i64 %wide_how, 16
  %misalignment = and i64 %address, %low_bits
  %is_aligned = icmp eq i64 %misalignment, 0
  br i1 %is_aligned, label %locate, label %misaligned
locate:
  %memory = load i64, ptr @emulator_memory
  %offset = sub i64 %address, %memory
  %number = lshr i64 %offset, $granule_bits
  %count = load i64, ptr @emulator_granule_count
  %is_inside = icmp ult i64 %number, %count
  br i1 %is_inside, label %check, label %outside
check:
  %granules = load ptr, ptr @emulator_granules
  %start_at = getelementptr %granule, ptr %granules, i64 %number, i32 0
  %end_at = getelementptr %granule, ptr %granules, i64 %number, i32 1
  %rights_at = getelementptr %granule, ptr %granules, i64 %number, i32 2
  %start = load i64, ptr %start_at
  %end = load i64, ptr %end_at
  %rights = load i64, ptr %rights_at
  %last = add i64 %address, %size
  %starts_within = icmp uge i64 %address, %start
  %ends_within = icmp ule i64 %last, %end
  %needed = and i64 %wide_how, 255
  %granted = and i64 %rights, %needed
  %is_allowed = icmp eq i64 %granted, %needed
  %is_within = and i1 %starts_within, %ends_within
  %is_valid = and i1 %is_within, %is_allowed
  br i1 %is_valid, label %valid, label %invalid
valid:
  %wanted = load i64, ptr @emulator_noted
  %notes = and i64 %wanted, %wide_how
  %is_plain = icmp eq i64 %notes, 0
  br i1 %is_plain, label %done, label %note
note:
  tail call void @note(i32 %site, i64 %notes, i64 %address, i64 %size)
  ret void
outside:
  tail call void @access_any_local(i32 %site, i32 %how, i64 %address, i64 %size)
  ret void
done:
  ret void
misaligned:
  tail call void @emulator_fail(i32 %site, i64 $MISALIGNED, i64 %address, i64 %size)
  ret void
invalid:
  tail call void @emulator_fail(i32 %site, i64 $OUT_OF_BOUNDS, i64 %address, i64 %size)
  ret void
}

; For a size that is known only now. An empty access touches nothing.
define void @emulator_access_range(i32 %site, i32 %how, ptr %pointer, i64 %size) {
  %is_empty = icmp eq i64 %size, 0
  br i1 %is_empty, label %done, label %check
check:
  %without_overflow = call i64 @llvm.umin.i64(i64 %size, i64 u0x1000000000000)
  call void @emulator_access(i32 %site, i32 %how, ptr %pointer, i64 %without_overflow)
  br label %done
done:
  ret void
}

define internal void @note(i32 %site, i64 %notes, i64 %address, i64 %size) {
entry:
  %atomic = and i64 %notes, $ATOMIC
  %atomic_before = load i64, ptr @emulator_ran_atomic
  %atomic_after = or i64 %atomic_before, %atomic
  store i64 %atomic_after, ptr @emulator_ran_atomic
  %journaled = and i64 %notes, $JOURNALED
  %is_journaled = icmp ne i64 %journaled, 0
  br i1 %is_journaled, label %journal, label %maybe_trace
journal:
  %memory = load i64, ptr @emulator_memory
  %offset = sub i64 %address, %memory
  %first = lshr i64 %offset, $chunk_bits
  %end = add i64 %offset, %size
  %flags = load ptr, ptr @emulator_chunk_is_saved
  br label %chunk
chunk:
  %number = phi i64 [%first, %journal], [%next, %saved]
  %flag_at = getelementptr i8, ptr %flags, i64 %number
  %flag = load i8, ptr %flag_at
  %is_saved = icmp ne i8 %flag, 0
  br i1 %is_saved, label %saved, label %save
save:
  store i8 1, ptr %flag_at
  call void @save_chunk(i64 %number)
  br label %saved
saved:
  %next = add i64 %number, 1
  %next_offset = shl i64 %next, $chunk_bits
  %more = icmp ult i64 %next_offset, %end
  br i1 %more, label %chunk, label %maybe_trace
maybe_trace:
  %traced = and i64 %notes, $TRACED
  %is_traced = icmp ne i64 %traced, 0
  br i1 %is_traced, label %trace, label %done
trace:
  tail call void @trace(i32 %site, i64 %address, i64 %size)
  ret void
done:
  ret void
}

define internal void @save_chunk(i64 %number) {
  %count = load i64, ptr @emulator_saved_count
  %more = add i64 %count, 1
  store i64 %more, ptr @emulator_saved_count
  %numbers = load ptr, ptr @emulator_saved_numbers
  %number_at = getelementptr i64, ptr %numbers, i64 %count
  store i64 %number, ptr %number_at
  %chunks = load ptr, ptr @emulator_saved_chunks
  %memory = load ptr, ptr @emulator_memory
  %to = getelementptr [$chunk_bytes x i8], ptr %chunks, i64 %count
  %from = getelementptr [$chunk_bytes x i8], ptr %memory, i64 %number
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 $chunk_bytes, i1 false)
  ret void
}

define internal void @trace(i32 %site, i64 %address, i64 %size) {
  %length = load i64, ptr @emulator_trace_length
  %is_full = icmp uge i64 %length, $full_trace
  br i1 %is_full, label %done, label %append
append:
  %longer = add i64 %length, 1
  store i64 %longer, ptr @emulator_trace_length
  %round = load i32, ptr @round
  %lane = call i32 @emulator_lane()
  %narrow_size = trunc i64 %size to i32
  %with_address = insertvalue %traced poison, i64 %address, 0
  %with_round = insertvalue %traced %with_address, i32 %round, 1
  %with_site = insertvalue %traced %with_round, i32 %site, 2
  %with_size = insertvalue %traced %with_site, i32 %narrow_size, 3
  %record = insertvalue %traced %with_size, i32 %lane, 4
  %trace = load ptr, ptr @emulator_trace
  %at = getelementptr %traced, ptr %trace, i64 %length
  store %traced %record, ptr %at
  br label %done
done:
  ret void
}

; Only the upper half of a thread's room is its stack. Local variables lie at the same places of the lower half, where
; no wrong access can reach a return address.
define ptr @emulator_local(ptr %slot, i64 %size) {
  %variable = getelementptr i8, ptr %slot, i64 -$half_stack_bytes
  call void @llvm.memset.p0.i64(ptr %variable, i8 $poison_byte, i64 %size, i1 false)
  ret ptr %variable
}

define void @emulator_check_stack(i32 %site) {
  %here = alloca i8
  %address = ptrtoint ptr %here to i64
  %height = urem i64 %address, $stack_bytes
  %is_too_deep = icmp ult i64 %height, $lowest_stack_height
  call void @emulator_fail_if(i32 %site, i64 $STACK_OVERFLOW, i1 %is_too_deep)
  ret void
}

define void @emulator_access_local(i32 %site, i32 %how, ptr %pointer, i64 %size, ptr %variable, i64 %bytes) {
entry:
  %address = ptrtoint ptr %pointer to i64
  %start = ptrtoint ptr %variable to i64
  %offset = sub i64 %address, %start
  %end = call i64 @llvm.uadd.sat.i64(i64 %offset, i64 %size)
  %is_within = icmp ule i64 %end, %bytes
  br i1 %is_within, label %within, label %invalid
within:
  %wide_how = zext i32 %how to i64
  %low_bits = lshr i64 %wide_how, 16
  %misalignment = and i64 %address, %low_bits
  %is_misaligned = icmp ne i64 %misalignment, 0
  br i1 %is_misaligned, label %misaligned, label %done
done:
  ret void
misaligned:
  call void @emulator_fail(i32 %site, i64 $MISALIGNED, i64 %address, i64 %size)
  unreachable
invalid:
  call void @emulator_fail(i32 %site, i64 $OUTSIDE_LOCAL, i64 %offset, i64 %bytes)
  unreachable
}

; For a pointer that the text doesn't tie to one variable. It must lie among those of the thread's live frames.
define internal void @access_any_local(i32 %site, i32 %how, i64 %address, i64 %size) {
  %here = alloca i8
  %top_frame = ptrtoint ptr %here to i64
  %start = sub i64 %top_frame, $half_stack_bytes
  %height = urem i64 %top_frame, $stack_bytes
  %bytes = sub i64 $stack_bytes, %height
  %offset = sub i64 %address, %start
  %end = call i64 @llvm.uadd.sat.i64(i64 %offset, i64 %size)
  %is_within = icmp ule i64 %end, %bytes
  %spaces = and i32 %how, $DEVICE_SPACES
  %may_be_local = icmp eq i32 %spaces, 0
  %is_valid = and i1 %is_within, %may_be_local
  br i1 %is_valid, label %done, label %invalid
done:
  ret void
invalid:
  call void @emulator_fail(i32 %site, i64 $OUT_OF_BOUNDS, i64 %address, i64 %size)
  unreachable
}
