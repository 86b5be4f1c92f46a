; What the lanes of a warp do together. Each leaves its operands in `inputs` and waits. An action then fills `outputs`
; for them all, and each takes its results from there before any other group meets.

; A row for each register, with a word for each lane. One warp runs at a time, and none stops with a lane at a
; collective, so all warps use the same rows.
@emulator_inputs = dso_local global [10 x [32 x i32]] zeroinitializer, align 128
@emulator_outputs = dso_local global [4 x [32 x i32]] zeroinitializer, align 128
; The lanes that met last.
@emulator_group = dso_local global i32 0
@rows = internal global [32 x ptr] zeroinitializer
@tile_count = internal global i32 0

; Afterwards the first row of `outputs` has each lane's value.
define void @emulator_exchange(i32 %site, i32 %key, i32 %mask, i32 %value) {
  %lane = call i32 @emulator_lane()
  %at = getelementptr i32, ptr @emulator_inputs, i32 %lane
  store i32 %value, ptr %at
  tail call void @emulator_meet(i32 %site, i32 %key, i32 %mask, ptr @publish)
  ret void
}

define internal void @publish(i32 %first) {
  %values = load <32 x i32>, ptr @emulator_inputs
  store <32 x i32> %values, ptr @emulator_outputs
  ret void
}

; The modes are up, down, butterfly and index. Also says whether the source lane was in range.
define {i32, i1} @emulator_shuffle(i32 %site, i32 %key, i32 %mode, i32 %mask, i32 %value, i32 %operand, i32 %bounds) {
  call void @emulator_exchange(i32 %site, i32 %key, i32 %mask, i32 %value)
  %lane = call i32 @emulator_lane()
  %offset = and i32 %operand, 31
  %clamp = and i32 %bounds, 31
  %upper_bounds = lshr i32 %bounds, 8
  %segment_bits = and i32 %upper_bounds, 31
  %inner_bits = xor i32 %segment_bits, 31
  %segment = and i32 %lane, %segment_bits
  %inner_clamp = and i32 %clamp, %inner_bits
  %limit = or i32 %segment, %inner_clamp
  %up = sub i32 %lane, %offset
  %down = add i32 %lane, %offset
  %butterfly = xor i32 %lane, %offset
  %inner_offset = and i32 %offset, %inner_bits
  %index = or i32 %segment, %inner_offset
  %is_up = icmp eq i32 %mode, 0
  %is_down = icmp eq i32 %mode, 1
  %is_butterfly = icmp eq i32 %mode, 2
  %of_two = select i1 %is_butterfly, i32 %butterfly, i32 %index
  %of_three = select i1 %is_down, i32 %down, i32 %of_two
  %wanted = select i1 %is_up, i32 %up, i32 %of_three
  %is_above = icmp sge i32 %wanted, %limit
  %is_below = icmp sle i32 %wanted, %limit
  %is_in_range = select i1 %is_up, i1 %is_above, i1 %is_below
  %source = select i1 %is_in_range, i32 %wanted, i32 %lane
  %at = getelementptr i32, ptr @emulator_outputs, i32 %source
  %found = load i32, ptr %at
  %group = load i32, ptr @emulator_group
  %from_source = lshr i32 %group, %source
  %took_part = trunc i32 %from_source to i1
  %result = select i1 %took_part, i32 %found, i32 -1
  %half = insertvalue {i32, i1} poison, i32 %result, 0
  %both = insertvalue {i32, i1} %half, i1 %is_in_range, 1
  ret {i32, i1} %both
}

; The lanes of the last exchange that gave `value`.
define i32 @emulator_lanes_with(i32 %value) {
  %values = load <32 x i32>, ptr @emulator_outputs
  %one = insertelement <1 x i32> poison, i32 %value, i32 0
  %splat = shufflevector <1 x i32> %one, <1 x i32> poison, <32 x i32> zeroinitializer
  %is_equal = icmp eq <32 x i32> %values, %splat
  %lanes = bitcast <32 x i1> %is_equal to i32
  %group = load i32, ptr @emulator_group
  %in_group = and i32 %lanes, %group
  ret i32 %in_group
}

; Afterwards each row of `outputs` is a tile of 8 by 8 halves. Eight lanes give the addresses of each tile's rows.
define void @emulator_load_tiles(i32 %site, i32 %count, ptr %row) {
entry:
  %lane = call i32 @emulator_lane()
  %tile = lshr i32 %lane, 3
  %gives_row = icmp ult i32 %tile, %count
  br i1 %gives_row, label %give, label %meet
give:
  call void @emulator_access(i32 %site, i32 $TILE_ROW_READ, ptr %row, i64 16)
  %at = getelementptr ptr, ptr @rows, i32 %lane
  store ptr %row, ptr %at
  br label %meet
meet:
  store i32 %count, ptr @tile_count
  tail call void @emulator_meet(i32 %site, i32 %site, i32 -1, ptr @gather_rows)
  ret void
}

define internal void @gather_rows(i32 %first) {
entry:
  %count = load i32, ptr @tile_count
  %rows = shl i32 %count, 3
  br label %each
each:
  %number = phi i32 [0, %entry], [%next, %each]
  %row_at = getelementptr ptr, ptr @rows, i32 %number
  %from = load ptr, ptr %row_at
  %row = load <4 x i32>, ptr %from
  %to = getelementptr <4 x i32>, ptr @emulator_outputs, i32 %number
  store <4 x i32> %row, ptr %to
  %next = add i32 %number, 1
  %more = icmp ult i32 %next, %rows
  br i1 %more, label %each, label %done
done:
  ret void
}
