; Calls an entry point from Python. Reading the arrays and making the results here saves microseconds on each call.

; Filled in by `Plan` in plans.py.
%Plan = type {
  ptr,  ; 0: the entry point
  ptr,  ; 1: the table of globals
  i64,  ; 2: the number of threads
  i64,  ; 3: the number of words that the results take
  ptr,  ; 4: a tuple with the dtype of each result
  i64,  ; 5: the number of inputs
  ptr   ; 6: an %Expected for each
}

declare ptr @PyEval_SaveThread()
declare void @PyEval_RestoreThread(ptr)
declare ptr @PyLong_FromLongLong(i64)
declare i64 @PyTuple_Size(ptr)
declare ptr @PyTuple_GetItem(ptr, i64)
declare ptr @PyTuple_New(i64)
declare i32 @PyTuple_SetItem(ptr, i64, ptr)
declare ptr @PyCapsule_New(ptr, ptr, ptr)
declare ptr @PyCapsule_GetPointer(ptr, ptr)
declare void @Py_IncRef(ptr)
declare void @Py_DecRef(ptr)
declare ptr @PyErr_Occurred()
declare ptr @PyArray_NewFromDescr(ptr, ptr, i32, ptr, ptr, ptr, i32, ptr)
declare i32 @PyArray_SetBaseObject(ptr, ptr)
@PyArray_Type = external global i8
@_Py_NoneStruct = external global i8

; Gives a tuple of arrays, a status as an int, or None where the tuple of inputs is not just as the plan expects.
define ptr @tensorc_call_from_python(ptr %plan_at, ptr %objects) {
  %mode = call i64 @tensorc_reset_float_mode()
  %outcome = call ptr @read_and_call(ptr %plan_at, ptr %objects)
  call void @tensorc_restore_float_mode(i64 %mode)
  ret ptr %outcome
}

define internal ptr @read_and_call(ptr %plan_at, ptr %objects) {
entry:
  %plan = load %Plan, ptr %plan_at
  %count = extractvalue %Plan %plan, 5
  %expectations = extractvalue %Plan %plan, 6
  %inputs = alloca {ptr, ptr}, i64 %count
  %numbers = alloca i64, i64 %count
  %word_count = extractvalue %Plan %plan, 3
  %words = alloca i64, i64 %word_count
  %given = call i64 @PyTuple_Size(ptr %objects)
  %has_all = icmp eq i64 %given, %count
  br i1 %has_all, label %test, label %decline
test:
  %position = phi i64 [0, %entry], [%next, %read]
  %is_end = icmp eq i64 %position, %count
  br i1 %is_end, label %run, label %read
read:
  %object = call ptr @PyTuple_GetItem(ptr %objects, i64 %position)
  %expected = getelementptr %Expected, ptr %expectations, i64 %position
  %input = getelementptr {ptr, ptr}, ptr %inputs, i64 %position
  %number_at = getelementptr i64, ptr %numbers, i64 %position
  %is_ready = call i1 @read_input(ptr %object, ptr %expected, ptr %input, ptr %number_at)
  %next = add i64 %position, 1
  br i1 %is_ready, label %test, label %decline
decline:
  call void @Py_IncRef(ptr @_Py_NoneStruct)
  ret ptr @_Py_NoneStruct
run:
  %entry_point = extractvalue %Plan %plan, 0
  %globals = extractvalue %Plan %plan, 1
  %threads = extractvalue %Plan %plan, 2
  %thread_state = call ptr @PyEval_SaveThread()
  %status = call i64 %entry_point(ptr %globals, i64 %threads, ptr %inputs, ptr %words)
  call void @PyEval_RestoreThread(ptr %thread_state)
  %succeeded = icmp eq i64 %status, 0
  br i1 %succeeded, label %succeed, label %fail
succeed:
  ; The state is whole again. Python can't say so itself, since Ctrl-C may come first.
  %is_half_written = getelementptr i64, ptr %globals, i64 -1
  store i64 0, ptr %is_half_written
  %dtypes = extractvalue %Plan %plan, 4
  %results = call ptr @wrap_results(ptr %dtypes, ptr %words)
  ret ptr %results
fail:
  %number = call ptr @PyLong_FromLongLong(i64 %status)
  ret ptr %number
}

; Once Python has raised an error, this only frees the buffers, and gives null.
define internal ptr @wrap_results(ptr %dtypes, ptr %first_word) {
entry:
  %count = call i64 @PyTuple_Size(ptr %dtypes)
  %results = call ptr @PyTuple_New(i64 %count)
  br label %test
test:
  %position = phi i64 [0, %entry], [%next, %wrap], [%next, %discard]
  %word = phi ptr [%first_word, %entry], [%next_word, %wrap], [%next_word, %discard]
  %error = call ptr @PyErr_Occurred()
  %is_well = icmp eq ptr %error, null
  %is_end = icmp eq i64 %position, %count
  br i1 %is_end, label %finish, label %read
read:
  %buffer = load ptr, ptr %word
  %rank_at = getelementptr i64, ptr %word, i64 1
  %rank = load i64, ptr %rank_at
  %sizes = getelementptr i64, ptr %word, i64 2
  %next_word = getelementptr i64, ptr %sizes, i64 %rank
  %next = add i64 %position, 1
  br i1 %is_well, label %wrap, label %discard
wrap:
  %dtype = call ptr @PyTuple_GetItem(ptr %dtypes, i64 %position)
  %array = call ptr @wrap_buffer(ptr %buffer, ptr %dtype, i64 %rank, ptr %sizes)
  call i32 @PyTuple_SetItem(ptr %results, i64 %position, ptr %array)
  br label %test
discard:
  call void @tensorc_release(ptr %buffer)
  br label %test
finish:
  br i1 %is_well, label %succeed, label %fail
succeed:
  ret ptr %results
fail:
  call void @Py_DecRef(ptr %results)
  ret ptr null
}

; An array whose base is a capsule, which frees the buffer when the array and all views of it are gone.
define internal ptr @wrap_buffer(ptr %buffer, ptr %dtype, i64 %rank, ptr %sizes) {
entry:
  %capsule = call ptr @PyCapsule_New(ptr %buffer, ptr null, ptr @release_capsule)
  %has_capsule = icmp ne ptr %capsule, null
  br i1 %has_capsule, label %create, label %release
create:
  call void @Py_IncRef(ptr %dtype)
  %short_rank = trunc i64 %rank to i32
  ; 1281 is NPY_ARRAY_CARRAY: contiguous, aligned and writeable.
  %array = call ptr @PyArray_NewFromDescr(
      ptr @PyArray_Type, ptr %dtype, i32 %short_rank, ptr %sizes, ptr null, ptr %buffer, i32 1281, ptr null)
  %has_array = icmp ne ptr %array, null
  br i1 %has_array, label %attach, label %drop
attach:
  call i32 @PyArray_SetBaseObject(ptr %array, ptr %capsule)
  ret ptr %array
drop:
  call void @Py_DecRef(ptr %capsule)
  ret ptr null
release:
  call void @tensorc_release(ptr %buffer)
  ret ptr null
}

define internal void @release_capsule(ptr %capsule) {
  %buffer = call ptr @PyCapsule_GetPointer(ptr %capsule, ptr null)
  call void @tensorc_release(ptr %buffer)
  ret void
}
