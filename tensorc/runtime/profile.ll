; Times the dispatches of one instance of a program. Python sets the two globals, and reads the table afterwards.

%Counters = type {i64, i64, i64, i64}  ; calls, nanoseconds, operations and bytes

; An instance is known by its table of globals.
@tensorc_profiled_program = global ptr null
@tensorc_counters = global ptr null

; Gives the time, or 0 where the call is not profiled.
define i64 @tensorc_begin_dispatch(ptr %call) {
entry:
  %profiled = load atomic ptr, ptr @tensorc_profiled_program acquire, align 8
  %is_off = icmp eq ptr %profiled, null
  br i1 %is_off, label %skip, label %compare
compare:
  %program_at = getelementptr ptr, ptr %call, i64 2
  %program = load ptr, ptr %program_at
  %is_profiled = icmp eq ptr %program, %profiled
  br i1 %is_profiled, label %time, label %skip
time:
  %now = call i64 @nanoseconds_now()
  ret i64 %now
skip:
  ret i64 0
}

define void @tensorc_end_dispatch(i64 %number, i64 %start, i64 %operations, i64 %bytes) {
entry:
  %is_timed = icmp ne i64 %start, 0
  br i1 %is_timed, label %count, label %done
count:
  %now = call i64 @nanoseconds_now()
  %nanoseconds = sub i64 %now, %start
  %table = load ptr, ptr @tensorc_counters
  %calls_at = getelementptr %Counters, ptr %table, i64 %number, i32 0
  atomicrmw add ptr %calls_at, i64 1 monotonic
  %nanoseconds_at = getelementptr %Counters, ptr %table, i64 %number, i32 1
  atomicrmw add ptr %nanoseconds_at, i64 %nanoseconds monotonic
  %operations_at = getelementptr %Counters, ptr %table, i64 %number, i32 2
  atomicrmw add ptr %operations_at, i64 %operations monotonic
  %bytes_at = getelementptr %Counters, ptr %table, i64 %number, i32 3
  atomicrmw add ptr %bytes_at, i64 %bytes monotonic
  br label %done
done:
  ret void
}
