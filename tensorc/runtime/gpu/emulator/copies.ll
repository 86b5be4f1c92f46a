; Asynchronous copies. One may land at any time until its wait, so its destination is poison from the start, and it
; reads and lands as late as it may.

; The destination, source, size, bytes to read and group.
%copy = type {ptr, ptr, i16, i16, i32}
; How many copies a thread has begun and landed, and how many groups it has committed.
%queue = type {i32, i32, i32}

@emulator_copies = dso_local global ptr null
@queues = internal global [1024 x %queue] zeroinitializer

define internal ptr @own_queue() {
  %thread = load i32, ptr @emulator_thread
  %queue = getelementptr %queue, ptr @queues, i32 %thread
  ret ptr %queue
}

define internal ptr @own_copy(i32 %number) {
  %thread = load i32, ptr @emulator_thread
  %copies = load ptr, ptr @emulator_copies
  %slot = urem i32 %number, $pending_copies
  %copy = getelementptr [$pending_copies x %copy], ptr %copies, i32 %thread, i32 %slot
  ret ptr %copy
}

define internal void @forget_copies() {
  %queue = call ptr @own_queue()
  store %queue zeroinitializer, ptr %queue
  ret void
}

; Its write has the site after that of its read.
define void @emulator_copy(i32 %site, i32 %size, ptr %to, ptr %from, i32 %read) {
entry:
  %reads_too_much = icmp ugt i32 %read, %size
  call void @emulator_fail_if(i32 %site, i64 $BAD_OPERAND, i1 %reads_too_much)
  %low_bits = sub i32 %size, 1
  %alignment = shl i32 %low_bits, 16
  %reading = or i32 %alignment, $GLOBAL_READ
  %writing = or i32 %alignment, $SHARED_WRITE
  %wide_read = zext i32 %read to i64
  %wide_size = zext i32 %size to i64
  %write_site = add i32 %site, 1
  call void @emulator_access_range(i32 %site, i32 %reading, ptr %from, i64 %wide_read)
  call void @emulator_access(i32 %write_site, i32 %writing, ptr %to, i64 %wide_size)
  call void @llvm.memset.p0.i64(ptr %to, i8 $poison_byte, i64 %wide_size, i1 false)
  %queue = call ptr @own_queue()
  %state = load %queue, ptr %queue
  %begun = extractvalue %queue %state, 0
  %landed = extractvalue %queue %state, 1
  %group = extractvalue %queue %state, 2
  %pending = sub i32 %begun, %landed
  %is_full = icmp eq i32 %pending, $pending_copies
  br i1 %is_full, label %make_room, label %append
make_room:
  call void @land_oldest(ptr %queue)
  br label %append
append:
  %narrow_size = trunc i32 %size to i16
  %narrow_read = trunc i32 %read to i16
  %with_to = insertvalue %copy poison, ptr %to, 0
  %with_from = insertvalue %copy %with_to, ptr %from, 1
  %with_size = insertvalue %copy %with_from, i16 %narrow_size, 2
  %with_read = insertvalue %copy %with_size, i16 %narrow_read, 3
  %copy = insertvalue %copy %with_read, i32 %group, 4
  %slot = call ptr @own_copy(i32 %begun)
  store %copy %copy, ptr %slot
  %more = add i32 %begun, 1
  store i32 %more, ptr %queue
  ret void
}

define internal void @land_oldest(ptr %queue) {
  %landed_at = getelementptr %queue, ptr %queue, i32 0, i32 1
  %landed = load i32, ptr %landed_at
  %more = add i32 %landed, 1
  store i32 %more, ptr %landed_at
  %slot = call ptr @own_copy(i32 %landed)
  %copy = load %copy, ptr %slot
  %to = extractvalue %copy %copy, 0
  %from = extractvalue %copy %copy, 1
  %size = extractvalue %copy %copy, 2
  %read = extractvalue %copy %copy, 3
  %wide_size = zext i16 %size to i64
  %wide_read = zext i16 %read to i64
  call void @llvm.memset.p0.i64(ptr %to, i8 0, i64 %wide_size, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %wide_read, i1 false)
  ret void
}

define void @emulator_commit_copies() {
  %queue = call ptr @own_queue()
  %groups_at = getelementptr %queue, ptr %queue, i32 0, i32 2
  %groups = load i32, ptr %groups_at
  %more = add i32 %groups, 1
  store i32 %more, ptr %groups_at
  ret void
}

; Lands all committed groups but the `kept` newest.
define void @emulator_wait_for_copies(i32 %kept) {
entry:
  %queue = call ptr @own_queue()
  br label %oldest
oldest:
  %state = load %queue, ptr %queue
  %begun = extractvalue %queue %state, 0
  %landed = extractvalue %queue %state, 1
  %groups = extractvalue %queue %state, 2
  %is_empty = icmp eq i32 %begun, %landed
  br i1 %is_empty, label %done, label %check
check:
  %slot = call ptr @own_copy(i32 %landed)
  %group_at = getelementptr %copy, ptr %slot, i32 0, i32 4
  %group = load i32, ptr %group_at
  %age = sub i32 %groups, %group
  %is_due = icmp ugt i32 %age, %kept
  br i1 %is_due, label %land, label %done
land:
  call void @land_oldest(ptr %queue)
  br label %oldest
done:
  ret void
}

define void @emulator_wait_for_all_copies() {
  call void @emulator_commit_copies()
  call void @emulator_wait_for_copies(i32 0)
  ret void
}
