; Reads the inputs of a call from Python objects, where they need none of the conversions of `convention.calls.Call`.

; The start of every Python object. A NumPy scalar has its value right after it.
%Object = type {[$bytes_before_type x i8], ptr}

; The start of NumPy's PyArrayObject.
%NumPyArray = type {
  %Object,
  ptr,  ; 1: the elements
  i32,  ; 2: the rank
  ptr,  ; 3: the sizes
  ptr,
  ptr,
  ptr,  ; 6: the dtype
  i32   ; 7: the flags
}

; The start of NumPy's PyArray_Descr.
%NumPyDType = type {
  %Object,
  ptr,
  i64,
  i64,  ; 3: the flags, of which 1 says that it holds Python objects
  i64   ; 4: the bytes in an element
}

; Filled in by `_Expected` in plans.py.
%Expected = type {
  i64,  ; 0: the flags that an array must have
  ptr,  ; 1: its dtype, or null for plain memory
  ptr,  ; 2: another dtype that will do
  i64,  ; 3: its rank
  ptr,  ; 4: its sizes, which are negative where any will do
  ptr,  ; 5: the class of the NumPy scalars that will do, or null
  i64,  ; 6: the least Python int that will do
  i64,  ; 7: the greatest
  i64   ; 8: 32 or 64 where Python numbers become such floats, or else 0
}

declare i8 @PyArray_EquivTypes(ptr, ptr)
declare i64 @PyLong_AsLongLongAndOverflow(ptr, ptr)
declare double @PyFloat_AsDouble(ptr)
@PyLong_Type = external global i8
@PyBool_Type = external global i8
@PyFloat_Type = external global i8

; Fills in `input` and gives true, or gives false. `number` is a word that the input may point to.
define internal i1 @read_input(ptr %object, ptr %expected, ptr %input, ptr %number) {
entry:
  %class_at = getelementptr %Object, ptr %object, i32 0, i32 1
  %class = load ptr, ptr %class_at
  %is_array = icmp eq ptr %class, @PyArray_Type
  br i1 %is_array, label %array, label %scalar
array:
  %is_ready = call i1 @read_array(ptr %object, ptr %expected, ptr %input, ptr %number)
  ret i1 %is_ready
scalar:
  %scalar_class_at = getelementptr %Expected, ptr %expected, i32 0, i32 5
  %scalar_class = load ptr, ptr %scalar_class_at
  %is_numpy = icmp eq ptr %class, %scalar_class
  br i1 %is_numpy, label %numpy, label %python
numpy:
  %value = getelementptr %Object, ptr %object, i64 1
  store ptr %value, ptr %input
  ret i1 true
python:
  store ptr %number, ptr %input
  %fits = call i1 @read_number(ptr %object, ptr %class, ptr %expected, ptr %number)
  ret i1 %fits
}

define internal i1 @read_number(ptr %object, ptr %class, ptr %expected_at, ptr %number) {
entry:
  %overflow_at = alloca i32
  %expected = load %Expected, ptr %expected_at
  %float_bits = extractvalue %Expected %expected, 8
  %wants_float = icmp ne i64 %float_bits, 0
  %is_int = icmp eq ptr %class, @PyLong_Type
  %is_bool = icmp eq ptr %class, @PyBool_Type
  %is_integral = or i1 %is_int, %is_bool
  br i1 %is_integral, label %integer, label %other
integer:
  %value = call i64 @PyLong_AsLongLongAndOverflow(ptr %object, ptr %overflow_at)
  store i64 %value, ptr %number
  %overflow = load i32, ptr %overflow_at
  %is_exact = icmp eq i32 %overflow, 0
  %least = extractvalue %Expected %expected, 6
  %most = extractvalue %Expected %expected, 7
  %is_above = icmp sge i64 %value, %least
  %is_below = icmp sle i64 %value, %most
  %is_between = and i1 %is_above, %is_below
  %fits = and i1 %is_exact, %is_between
  %converts = and i1 %fits, %wants_float
  br i1 %converts, label %float, label %done
other:
  %is_float = icmp eq ptr %class, @PyFloat_Type
  %matches = and i1 %is_float, %wants_float
  br i1 %matches, label %float, label %done
float:
  %double = call double @PyFloat_AsDouble(ptr %object)
  store double %double, ptr %number
  %is_single = icmp eq i64 %float_bits, 32
  br i1 %is_single, label %single, label %done
single:
  %rounded = fptrunc double %double to float
  store float %rounded, ptr %number
  br label %done
done:
  %answer = phi i1 [%fits, %integer], [false, %other], [true, %float], [true, %single]
  ret i1 %answer
}

define internal i1 @read_array(ptr %object, ptr %expected_at, ptr %input, ptr %number) {
entry:
  %array = load %NumPyArray, ptr %object
  %expected = load %Expected, ptr %expected_at
  %elements = extractvalue %NumPyArray %array, 1
  store ptr %elements, ptr %input
  %sizes_at = getelementptr ptr, ptr %input, i64 1
  %sizes = extractvalue %NumPyArray %array, 3
  %short_rank = extractvalue %NumPyArray %array, 2
  %rank = zext i32 %short_rank to i64
  %dtype = extractvalue %NumPyArray %array, 6
  %short_flags = extractvalue %NumPyArray %array, 7
  %flags = zext i32 %short_flags to i64
  %needed = extractvalue %Expected %expected, 0
  %present = and i64 %flags, %needed
  %has_flags = icmp eq i64 %present, %needed
  br i1 %has_flags, label %classify, label %decline
classify:
  %wanted_dtype = extractvalue %Expected %expected, 1
  %is_plain = icmp eq ptr %wanted_dtype, null
  br i1 %is_plain, label %plain, label %typed
plain:
  store ptr %number, ptr %sizes_at
  %holds_numbers = call i1 @measure_memory(ptr %dtype, i64 %rank, ptr %sizes, ptr %number)
  ret i1 %holds_numbers
typed:
  store ptr %sizes, ptr %sizes_at
  %other_dtype = extractvalue %Expected %expected, 2
  %has_dtype = call i1 @is_either_dtype(ptr %dtype, ptr %wanted_dtype, ptr %other_dtype)
  %wanted_rank = extractvalue %Expected %expected, 3
  %has_rank = icmp eq i64 %rank, %wanted_rank
  %has_both = and i1 %has_dtype, %has_rank
  %wanted_sizes = extractvalue %Expected %expected, 4
  br i1 %has_both, label %test, label %decline
test:
  %axis = phi i64 [0, %typed], [%next, %compare]
  %is_end = icmp eq i64 %axis, %rank
  br i1 %is_end, label %accept, label %compare
compare:
  %size_at = getelementptr i64, ptr %sizes, i64 %axis
  %size = load i64, ptr %size_at
  %wanted_at = getelementptr i64, ptr %wanted_sizes, i64 %axis
  %wanted = load i64, ptr %wanted_at
  %is_equal = icmp eq i64 %size, %wanted
  %is_free = icmp slt i64 %wanted, 0
  %agrees = or i1 %is_equal, %is_free
  %next = add i64 %axis, 1
  br i1 %agrees, label %test, label %decline
accept:
  ret i1 true
decline:
  ret i1 false
}

; A dtype is nearly always the one object of its kind, but not in an array that was unpickled.
define internal i1 @is_either_dtype(ptr %dtype, ptr %first, ptr %second) {
entry:
  %is_first = icmp eq ptr %dtype, %first
  %is_second = icmp eq ptr %dtype, %second
  %is_same = or i1 %is_first, %is_second
  br i1 %is_same, label %same, label %compare
same:
  ret i1 true
compare:
  %like_first = call i8 @PyArray_EquivTypes(ptr %dtype, ptr %first)
  %like_second = call i8 @PyArray_EquivTypes(ptr %dtype, ptr %second)
  %like_either = or i8 %like_first, %like_second
  %answer = icmp ne i8 %like_either, 0
  ret i1 %answer
}

; Stores an array's size in bytes, and gives whether it holds no Python objects.
define internal i1 @measure_memory(ptr %dtype_at, i64 %rank, ptr %sizes, ptr %bytes_at) {
entry:
  %dtype = load %NumPyDType, ptr %dtype_at
  %element_bytes = extractvalue %NumPyDType %dtype, 4
  br label %test
test:
  %axis = phi i64 [0, %entry], [%next, %multiply]
  %bytes = phi i64 [%element_bytes, %entry], [%product, %multiply]
  %is_end = icmp eq i64 %axis, %rank
  br i1 %is_end, label %done, label %multiply
multiply:
  %size_at = getelementptr i64, ptr %sizes, i64 %axis
  %size = load i64, ptr %size_at
  %product = mul i64 %bytes, %size
  %next = add i64 %axis, 1
  br label %test
done:
  store i64 %bytes, ptr %bytes_at
  %flags = extractvalue %NumPyDType %dtype, 3
  %object_flag = and i64 %flags, 1
  %holds_numbers = icmp eq i64 %object_flag, 0
  ret i1 %holds_numbers
}
