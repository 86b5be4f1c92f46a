; The CPUs and memory that a C program on Linux may use, as system/limits.py finds them under Python.
; Limits are unsigned, so -1 stands for none.

@text.groups_file = private constant [18 x i8] c"/proc/self/cgroup\00"
@text.colon = private constant [2 x i8] c":\00"
@text.line_end = private constant [2 x i8] c"\0A\00"
@text.read_mode = private constant [3 x i8] c"re\00"
@text.between_commas = private constant [5 x i8] c",%s,\00"
@text.limit_file = private constant [23 x i8] c"/sys/fs/cgroup/%s%s/%s\00"
@text.first_number = private constant [4 x i8] c"%ld\00"
@text.second_number = private constant [8 x i8] c"%*s %ld\00"
@text.unified = private constant [1 x i8] c"\00"
@text.cpu = private constant [4 x i8] c"cpu\00"
@text.cpu_max = private constant [8 x i8] c"cpu.max\00"
@text.cpu_quota = private constant [17 x i8] c"cpu.cfs_quota_us\00"
@text.cpu_period = private constant [18 x i8] c"cpu.cfs_period_us\00"
@text.memory = private constant [7 x i8] c"memory\00"
@text.memory_max = private constant [11 x i8] c"memory.max\00"
@text.memory_limit = private constant [22 x i8] c"memory.limit_in_bytes\00"

declare i32 @sched_getaffinity(i32, i64, ptr)
declare i64 @sysconf(i32)
declare ptr @fopen(ptr, ptr)
declare i32 @fclose(ptr)
declare ptr @fgets(ptr, i32, ptr)
declare i32 @fscanf(ptr, ptr, ...)
declare i32 @snprintf(ptr, i64, ptr, ...)
declare ptr @strsep(ptr, ptr)
declare ptr @strstr(ptr, ptr)
declare ptr @strrchr(ptr, i32)

define internal i64 @usable_cores() {
  %allowed = call i64 @count_cpus()
  %new = call i64 @least_limit(ptr @text.unified, ptr @cores_of_version_2)
  %old = call i64 @least_limit(ptr @text.cpu, ptr @cores_of_version_1)
  %quota = call i64 @llvm.umin.i64(i64 %new, i64 %old)
  %cores = call i64 @llvm.umin.i64(i64 %allowed, i64 %quota)
  ret i64 %cores
}

define internal i64 @usable_memory() {
  ; 85 is _SC_PHYS_PAGES, and 30 is _SC_PAGESIZE.
  %pages = call i64 @sysconf(i32 85)
  %page_bytes = call i64 @sysconf(i32 30)
  %physical = mul i64 %pages, %page_bytes
  %new = call i64 @least_limit(ptr @text.unified, ptr @memory_of_version_2)
  %old = call i64 @least_limit(ptr @text.memory, ptr @memory_of_version_1)
  %limit = call i64 @llvm.umin.i64(i64 %new, i64 %old)
  %memory = call i64 @llvm.umin.i64(i64 %physical, i64 %limit)
  ret i64 %memory
}

define internal i64 @cores_of_version_2(ptr %group) {
  %quota = call i64 @read_limit(ptr @text.unified, ptr %group, ptr @text.cpu_max, ptr @text.first_number)
  %period = call i64 @read_limit(ptr @text.unified, ptr %group, ptr @text.cpu_max, ptr @text.second_number)
  %cores = call i64 @cores_in_quota(i64 %quota, i64 %period)
  ret i64 %cores
}

define internal i64 @cores_of_version_1(ptr %group) {
  %quota = call i64 @read_limit(ptr @text.cpu, ptr %group, ptr @text.cpu_quota, ptr @text.first_number)
  %period = call i64 @read_limit(ptr @text.cpu, ptr %group, ptr @text.cpu_period, ptr @text.first_number)
  %cores = call i64 @cores_in_quota(i64 %quota, i64 %period)
  ret i64 %cores
}

define internal i64 @memory_of_version_2(ptr %group) {
  %bytes = call i64 @read_limit(ptr @text.unified, ptr %group, ptr @text.memory_max, ptr @text.first_number)
  ret i64 %bytes
}

define internal i64 @memory_of_version_1(ptr %group) {
  %bytes = call i64 @read_limit(ptr @text.memory, ptr %group, ptr @text.memory_limit, ptr @text.first_number)
  ret i64 %bytes
}

define internal i64 @cores_in_quota(i64 %quota, i64 %period) {
  %below = sub i64 %quota, 1
  %whole = udiv i64 %below, %period
  %rounded_up = add i64 %whole, 1
  %signs = or i64 %quota, %period
  %is_missing = icmp slt i64 %signs, 0
  %cores = select i1 %is_missing, i64 -1, i64 %rounded_up
  ret i64 %cores
}

; A positive number from one of a group's files.
define internal i64 @read_limit(ptr %controller, ptr %group, ptr %name, ptr %format) {
entry:
  %path = alloca [4096 x i8]
  %number_at = alloca i64
  store i64 0, ptr %number_at
  call i32 (ptr, i64, ptr, ...) @snprintf(
      ptr %path, i64 4096, ptr @text.limit_file, ptr %controller, ptr %group, ptr %name)
  %file = call ptr @fopen(ptr %path, ptr @text.read_mode)
  %is_missing = icmp eq ptr %file, null
  br i1 %is_missing, label %done, label %read
read:
  call i32 (ptr, ptr, ...) @fscanf(ptr %file, ptr %format, ptr %number_at)
  call i32 @fclose(ptr %file)
  br label %done
done:
  %number = load i64, ptr %number_at
  %is_positive = icmp sgt i64 %number, 0
  %limit = select i1 %is_positive, i64 %number, i64 -1
  ret i64 %limit
}

; The least that `limit_of(path)` gives for the process's group under a controller, and for that group's ancestors.
define internal i64 @least_limit(ptr %controller, ptr %limit_of) {
entry:
  %line = alloca [4096 x i8]
  %group = call ptr @find_group(ptr %controller, ptr %line)
  %is_missing = icmp eq ptr %group, null
  br i1 %is_missing, label %done, label %visit
visit:
  %least = phi i64 [-1, %entry], [%lesser, %ascend]
  %limit = call i64 %limit_of(ptr %group)
  %lesser = call i64 @llvm.umin.i64(i64 %least, i64 %limit)
  ; 47 is the slash.
  %slash = call ptr @strrchr(ptr %group, i32 47)
  %is_root = icmp eq ptr %slash, null
  br i1 %is_root, label %done, label %ascend
ascend:
  store i8 0, ptr %slash
  br label %visit
done:
  %found = phi i64 [-1, %entry], [%lesser, %visit]
  ret i64 %found
}

; Looks for the line `NUMBER:CONTROLLER,CONTROLLER:PATH` that names a controller. Gives its path, inside `line`, or null.
define internal ptr @find_group(ptr %controller, ptr %line) {
entry:
  %wanted = alloca [256 x i8]
  %listed = alloca [256 x i8]
  %rest = alloca ptr
  call i32 (ptr, i64, ptr, ...) @snprintf(ptr %wanted, i64 256, ptr @text.between_commas, ptr %controller)
  %file = call ptr @fopen(ptr @text.groups_file, ptr @text.read_mode)
  %is_missing = icmp eq ptr %file, null
  br i1 %is_missing, label %done, label %read
read:
  %filled = call ptr @fgets(ptr %line, i32 4096, ptr %file)
  %is_end = icmp eq ptr %filled, null
  br i1 %is_end, label %close, label %split
split:
  store ptr %line, ptr %rest
  call ptr @strsep(ptr %rest, ptr @text.colon)
  %controllers = call ptr @strsep(ptr %rest, ptr @text.colon)
  %path = call ptr @strsep(ptr %rest, ptr @text.line_end)
  %is_cut_short = icmp eq ptr %path, null
  br i1 %is_cut_short, label %read, label %compare
compare:
  call i32 (ptr, i64, ptr, ...) @snprintf(ptr %listed, i64 256, ptr @text.between_commas, ptr %controllers)
  %match = call ptr @strstr(ptr %listed, ptr %wanted)
  %is_other = icmp eq ptr %match, null
  br i1 %is_other, label %read, label %close
close:
  %group = phi ptr [null, %read], [%path, %compare]
  call i32 @fclose(ptr %file)
  br label %done
done:
  %found = phi ptr [null, %entry], [%group, %close]
  ret ptr %found
}

; The mask has room for 8,192 CPUs, and stays empty if the system refuses to fill it.
define internal i64 @count_cpus() {
entry:
  %mask = alloca [128 x i64]
  call void @llvm.memset.p0.i64(ptr %mask, i8 0, i64 1024, i1 false)
  call i32 @sched_getaffinity(i32 0, i64 1024, ptr %mask)
  br label %add
add:
  %position = phi i64 [0, %entry], [%next, %add]
  %count = phi i64 [0, %entry], [%sum, %add]
  %word_at = getelementptr i64, ptr %mask, i64 %position
  %word = load i64, ptr %word_at
  %bits = call i64 @llvm.ctpop.i64(i64 %word)
  %sum = add i64 %count, %bits
  %next = add i64 %position, 1
  %is_last = icmp eq i64 %next, 128
  br i1 %is_last, label %done, label %add
done:
  %positive = call i64 @llvm.umax.i64(i64 %sum, i64 1)
  ret i64 %positive
}
