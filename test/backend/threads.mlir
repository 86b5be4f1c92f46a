// RUN: tensorc-compile %s --compile-from=lower --target=neoverse-n1 --emit=llvm | filecheck %s

// CHECK: target triple = "aarch64-unknown-linux-gnu"

// The outer loop becomes a task with its own stack buffer. The inner one runs inside it.
func.func private @nested(%out: memref<4x?xi32>, %n: index, %value: i32) {
  scf.forall (%i) in (4) {
    scf.forall (%j) in (%n) {
      %scratch = memref.alloca() : memref<16xi32>
      memref.store %value, %scratch[%i] : memref<16xi32>
      memref.store %value, %out[%i, %j] : memref<4x?xi32>
    }
  } {tensorc.task_nanoseconds = 700 : i64}
  return
}
//      CHECK: define internal i64 @"[[TASK:task[0-9]+.nested]]"(ptr %closure, i64 %first, i64 %end)
// CHECK-NEXT: entry:
// CHECK-NEXT:   alloca i32, i64 16, align 64
//  CHECK-NOT:   tensorc_parallel_for
//      CHECK: @"func.nested"(
//      CHECK:   %[[STATUS:.+]] = call i64 @tensorc_parallel_for(ptr %call, ptr @"[[TASK]]", ptr %{{.+}}, i64 4, i64 700)
// CHECK-NEXT:   icmp eq i64 %[[STATUS]], 0

// A dynamic extent may fill only a part of a tile, and of its estimate.
func.func private @part_of_a_tile(%out: memref<?xi32>, %n: index, %value: i32) {
  scf.forall (%i) = (0) to (%n) step (16) {
    memref.store %value, %out[%i] : memref<?xi32>
  } {tensorc.task_nanoseconds = 700 : i64}
  return
}
// CHECK-LABEL: @"func.part_of_a_tile"(
//       CHECK:   %[[ROWS:.+]] = call i64 @llvm.smin.i64(i64 %{{.+}}, i64 16)
//       CHECK:   mul i64 %[[ROWS]], 700
//       CHECK:   call i64 @tensorc_parallel_for({{.+}}, i64 %{{[^,]+}})

// A thread keeps its scratch from task to task, on a shelf that is cleared after the loop.
func.func private @scratch(%n: index) {
  scf.forall (%i) in (4) {
    %scratch = memref.alloc(%n) : memref<?xi32>
    memref.dealloc %scratch : memref<?xi32>
  }
  return
}
//       CHECK:   %[[SCRATCH:.+]] = call ptr @tensorc_begin_scratch(
//       CHECK:   call void @tensorc_end_scratch(ptr %{{.+}}, ptr %[[SCRATCH]])
// CHECK-LABEL: @"func.scratch"(
//       CHECK:   store ptr {{null|zeroinitializer}}, ptr %[[SHELF:[a-z0-9]+]]
//       CHECK:   call i64 @tensorc_parallel_for(
//       CHECK:   call void @tensorc_clear_shelf(ptr %call, ptr %[[SHELF]])

// Freeing a buffer twice must stay an error.
func.func private @freed_twice() {
  scf.forall (%i) in (4) {
    %scratch = memref.alloc() : memref<2xi32>
    %alias = memref.cast %scratch : memref<2xi32> to memref<?xi32>
    memref.dealloc %alias : memref<?xi32>
    memref.dealloc %scratch : memref<2xi32>
  }
  return
}
//       CHECK:   call ptr @tensorc_allocate(
// CHECK-COUNT-2:   call i32 @tensorc_deallocate(
// CHECK-LABEL: @"func.freed_twice"(

func.func private @one_trip(%out: memref<1xi32>, %value: i32) {
  scf.forall (%i) in (1) {
    memref.store %value, %out[%i] : memref<1xi32>
  }
  return
}
// CHECK-LABEL: @"func.one_trip"(
//  CHECK-NEXT: entry:
//  CHECK-NEXT:   store i32
//  CHECK-NEXT:   insertvalue

// Code gets a pointer to a constant, whose data stays out of LLVM.
memref.global "private" constant @weights : memref<2xi32> = dense<[123456, 654321]>
func.func private @constant(%i: index) -> i32 {
  %weights = memref.get_global @weights : memref<2xi32>
  %weight = memref.load %weights[%i] : memref<2xi32>
  return %weight : i32
}
// CHECK-LABEL: @"func.constant"(
//       CHECK:   getelementptr i64, ptr @"numbers.constant", i64 2
//  CHECK-NEXT:   %[[POSITION:.+]] = load i64, {{.*}} !invariant.load
//       CHECK:   %[[TABLE:.+]] = load ptr, {{.*}} !invariant.load
//       CHECK:   %[[ENTRY:.+]] = getelementptr ptr, ptr %[[TABLE]], i64 %[[POSITION]]
//       CHECK:   load ptr, ptr %[[ENTRY]]
//   CHECK-NOT:   123456
//       CHECK: "tune-cpu"="neoverse-n1"
