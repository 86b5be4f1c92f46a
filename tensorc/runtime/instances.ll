; The instances of models in a C program, as state.py and `Turns` in system/turns.py make them under Python.

; Written by c/objects.py.
%Model = type {
  ptr,  ; 0: the table of globals, in which only the constants' addresses are set
  i64,  ; 1: the length of that table
  ptr,  ; 2: a %Variable for each mutable global
  i64,  ; 3: their number
  i64   ; 4: the bytes that they take
}

%Variable = type {
  i64,  ; 0: its position in the table
  i64,  ; 1: its offset in the instance's memory
  i64,  ; 2: its size
  ptr,  ; 3: the data that is repeated to fill it
  i64,  ; 4: the length of that, or 0 for zeros
  i64   ; 5: 1 if it holds a buffer
}

; Zeros are an unlocked mutex. The table of globals follows.
%Instance = type {
  [8 x i64],  ; 0: the mutex of the running call
  [8 x i64],  ; 1: the mutex of the next call, so that a thread which calls in a loop can't keep the others out
  ptr,        ; 2: the next instance of the process
  ptr,        ; 3: the pointer that leads to this one
  ptr,        ; 4: its %Model
  ptr,        ; 5: the memory of its variables, or null until its first call
  i64         ; 6: not 0 while its state may be half written
}

@instances_mutex = internal global [64 x i8] zeroinitializer, align 64
@first_instance = internal global ptr null
@instances_once = internal global i32 0

declare ptr @calloc(i64, i64)

define ptr @tensorc_create_instance(ptr %model) {
entry:
  %length_at = getelementptr %Model, ptr %model, i32 0, i32 1
  %length = load i64, ptr %length_at
  %table = getelementptr %Instance, ptr null, i64 1
  %end = getelementptr ptr, ptr %table, i64 %length
  %bytes = ptrtoint ptr %end to i64
  %instance = call ptr @calloc(i64 1, i64 %bytes)
  %is_missing = icmp eq ptr %instance, null
  br i1 %is_missing, label %done, label %add
add:
  call void @tensorc_add_instance(ptr %instance, ptr %model)
  br label %done
done:
  ret ptr %instance
}

; Makes an instance of zeroed memory.
define void @tensorc_add_instance(ptr %instance, ptr %model) {
entry:
  call i32 @pthread_once(ptr @instances_once, ptr @watch_forks)
  %model_at = getelementptr %Instance, ptr %instance, i32 0, i32 4
  store ptr %model, ptr %model_at
  call i32 @pthread_mutex_lock(ptr @instances_mutex)
  %next = load ptr, ptr @first_instance
  %next_at = getelementptr %Instance, ptr %instance, i32 0, i32 2
  call void @link_instance(ptr %next_at, ptr %next)
  call void @link_instance(ptr @first_instance, ptr %instance)
  call i32 @pthread_mutex_unlock(ptr @instances_mutex)
  ret void
}

define void @tensorc_destroy_instance(ptr %instance) {
entry:
  %is_null = icmp eq ptr %instance, null
  br i1 %is_null, label %done, label %destroy
destroy:
  call i32 @pthread_mutex_lock(ptr @instances_mutex)
  %next_at = getelementptr %Instance, ptr %instance, i32 0, i32 2
  %next = load ptr, ptr %next_at
  %link_at = getelementptr %Instance, ptr %instance, i32 0, i32 3
  %link = load ptr, ptr %link_at
  call void @link_instance(ptr %link, ptr %next)
  call i32 @pthread_mutex_unlock(ptr @instances_mutex)
  call void @tensorc_reset_instance(ptr %instance)
  call void @free(ptr %instance)
  br label %done
done:
  ret void
}

define internal void @link_instance(ptr %link, ptr %instance) {
entry:
  store ptr %instance, ptr %link
  %is_end = icmp eq ptr %instance, null
  br i1 %is_end, label %done, label %point_back
point_back:
  %link_at = getelementptr %Instance, ptr %instance, i32 0, i32 3
  store ptr %link, ptr %link_at
  br label %done
done:
  ret void
}

; Gives all of the state back to the system. The next call starts on fresh pages.
define void @tensorc_reset_instance(ptr %instance) {
entry:
  call void @take_turn(ptr %instance)
  %memory_at = getelementptr %Instance, ptr %instance, i32 0, i32 5
  %memory = load ptr, ptr %memory_at
  %is_fresh = icmp eq ptr %memory, null
  br i1 %is_fresh, label %done, label %unmap
unmap:
  call void @for_each_variable(ptr %instance, ptr @release_variable)
  %bytes = call i64 @state_bytes(ptr %instance)
  call i32 @munmap(ptr %memory, i64 %bytes)
  store ptr null, ptr %memory_at
  %mark_at = getelementptr %Instance, ptr %instance, i32 0, i32 6
  store i64 0, ptr %mark_at
  br label %done
done:
  call void @end_turn(ptr %instance)
  ret void
}

; Calls `run(table, entry_point, inputs, results)` in the instance's turn, and gives its status. Failing that, it gives
; `first_refusal` for a half written state, and the status after that one where there is no memory for the state.
define i64 @tensorc_run_instance(ptr %instance, ptr %run, ptr %entry_point, ptr %inputs, ptr %results, i64 %first_refusal) {
entry:
  call void @take_turn(ptr %instance)
  %no_memory = add i64 %first_refusal, 1
  %mark_at = getelementptr %Instance, ptr %instance, i32 0, i32 6
  %mark = load i64, ptr %mark_at
  %is_whole = icmp eq i64 %mark, 0
  br i1 %is_whole, label %prepare, label %done
prepare:
  %has_state = call i1 @ensure_state(ptr %instance)
  br i1 %has_state, label %call, label %done
call:
  %table = getelementptr %Instance, ptr %instance, i64 1
  %status = call i64 %run(ptr %table, ptr %entry_point, ptr %inputs, ptr %results)
  %succeeded = icmp eq i64 %status, 0
  br i1 %succeeded, label %succeed, label %done
succeed:
  store i64 0, ptr %mark_at
  br label %done
done:
  %outcome = phi i64 [%first_refusal, %entry], [%no_memory, %prepare], [%status, %call], [0, %succeed]
  call void @end_turn(ptr %instance)
  ret i64 %outcome
}

define internal i1 @ensure_state(ptr %instance) {
entry:
  %memory_at = getelementptr %Instance, ptr %instance, i32 0, i32 5
  %present = load ptr, ptr %memory_at
  %is_fresh = icmp eq ptr %present, null
  br i1 %is_fresh, label %map, label %done
map:
  %bytes = call i64 @state_bytes(ptr %instance)
  ; 3 is PROT_READ | PROT_WRITE.
  %memory = call ptr @mmap(ptr null, i64 %bytes, i32 3, i32 $anonymous_mapping, i32 -1, i64 0)
  %address = ptrtoint ptr %memory to i64
  %is_mapped = icmp ne i64 %address, -1
  br i1 %is_mapped, label %fill, label %refuse
fill:
  ; 15 is MADV_NOHUGEPAGE: on huge pages, the first few rows of a cache would take the memory of all.
  call i32 @madvise(ptr %memory, i64 %bytes, i32 15)
  store ptr %memory, ptr %memory_at
  %model = call %Model @model_of(ptr %instance)
  %constants = extractvalue %Model %model, 0
  %length = extractvalue %Model %model, 1
  %table_bytes = mul i64 %length, 8
  %table = getelementptr %Instance, ptr %instance, i64 1
  call void @llvm.memcpy.p0.p0.i64(ptr %table, ptr %constants, i64 %table_bytes, i1 false)
  call void @for_each_variable(ptr %instance, ptr @start_variable)
  br label %done
done:
  ret i1 true
refuse:
  ret i1 false
}

define internal %Model @model_of(ptr %instance) {
  %model_at = getelementptr %Instance, ptr %instance, i32 0, i32 4
  %address = load ptr, ptr %model_at
  %model = load %Model, ptr %address
  ret %Model %model
}

define internal i64 @state_bytes(ptr %instance) {
  %model = call %Model @model_of(ptr %instance)
  %bytes = extractvalue %Model %model, 4
  ret i64 %bytes
}

; Calls `visit(variable, its memory, its entry in the table)`.
define internal void @for_each_variable(ptr %instance, ptr %visit) {
entry:
  %model = call %Model @model_of(ptr %instance)
  %variables = extractvalue %Model %model, 2
  %count = extractvalue %Model %model, 3
  %memory_at = getelementptr %Instance, ptr %instance, i32 0, i32 5
  %memory = load ptr, ptr %memory_at
  %table = getelementptr %Instance, ptr %instance, i64 1
  br label %test
test:
  %number = phi i64 [0, %entry], [%next, %step]
  %is_end = icmp eq i64 %number, %count
  br i1 %is_end, label %done, label %step
step:
  %variable_at = getelementptr %Variable, ptr %variables, i64 %number
  %variable = load %Variable, ptr %variable_at
  %position = extractvalue %Variable %variable, 0
  %offset = extractvalue %Variable %variable, 1
  %own = getelementptr i8, ptr %memory, i64 %offset
  %entry_at = getelementptr ptr, ptr %table, i64 %position
  call void %visit(ptr %variable_at, ptr %own, ptr %entry_at)
  %next = add i64 %number, 1
  br label %test
done:
  ret void
}

define internal void @start_variable(ptr %variable_at, ptr %memory, ptr %entry_at) {
entry:
  store ptr %memory, ptr %entry_at
  %variable = load %Variable, ptr %variable_at
  %size = extractvalue %Variable %variable, 2
  %data = extractvalue %Variable %variable, 3
  %length = extractvalue %Variable %variable, 4
  call void @llvm.memcpy.p0.p0.i64(ptr %memory, ptr %data, i64 %length, i1 false)
  br label %test
test:
  %filled = phi i64 [%length, %entry], [%more, %double]
  %left = sub i64 %size, %filled
  %count = call i64 @llvm.umin.i64(i64 %filled, i64 %left)
  %is_end = icmp eq i64 %count, 0
  br i1 %is_end, label %done, label %double
double:
  %rest = getelementptr i8, ptr %memory, i64 %filled
  call void @llvm.memcpy.p0.p0.i64(ptr %rest, ptr %memory, i64 %count, i1 false)
  %more = add i64 %filled, %count
  br label %test
done:
  ret void
}

define internal void @release_variable(ptr %variable_at, ptr %memory, ptr %entry_at) {
entry:
  %flag_at = getelementptr %Variable, ptr %variable_at, i32 0, i32 5
  %flag = load i64, ptr %flag_at
  %holds_buffer = icmp ne i64 %flag, 0
  br i1 %holds_buffer, label %release, label %done
release:
  call void @tensorc_replace_held(ptr %memory, ptr null)
  br label %done
done:
  ret void
}

define internal void @take_turn(ptr %instance) {
  %waiting = getelementptr %Instance, ptr %instance, i32 0, i32 1
  call i32 @pthread_mutex_lock(ptr %waiting)
  call i32 @pthread_mutex_lock(ptr %instance)
  call i32 @pthread_mutex_unlock(ptr %waiting)
  ret void
}

define internal void @end_turn(ptr %instance) {
  call i32 @pthread_mutex_unlock(ptr %instance)
  ret void
}

define internal void @forget_turns(ptr %instance) {
  %waiting = getelementptr %Instance, ptr %instance, i32 0, i32 1
  call i32 @pthread_mutex_init(ptr %waiting, ptr null)
  call i32 @pthread_mutex_init(ptr %instance, ptr null)
  ret void
}

; A fork takes a turn on every instance, so the child gets each one whole.
define internal void @watch_forks() {
  call i32 @pthread_atfork(ptr @stop_instances, ptr @resume_instances, ptr @resume_instances_in_child)
  ret void
}

define internal void @stop_instances() {
  call i32 @pthread_mutex_lock(ptr @instances_mutex)
  call void @for_each_instance(ptr @take_turn)
  ret void
}

define internal void @resume_instances() {
  call void @for_each_instance(ptr @end_turn)
  call i32 @pthread_mutex_unlock(ptr @instances_mutex)
  ret void
}

define internal void @resume_instances_in_child() {
  call void @for_each_instance(ptr @forget_turns)
  call i32 @pthread_mutex_init(ptr @instances_mutex, ptr null)
  ret void
}

define internal void @for_each_instance(ptr %visit) {
entry:
  br label %test
test:
  %link = phi ptr [@first_instance, %entry], [%next_at, %step]
  %instance = load ptr, ptr %link
  %is_end = icmp eq ptr %instance, null
  br i1 %is_end, label %done, label %step
step:
  call void %visit(ptr %instance)
  %next_at = getelementptr %Instance, ptr %instance, i32 0, i32 2
  br label %test
done:
  ret void
}
