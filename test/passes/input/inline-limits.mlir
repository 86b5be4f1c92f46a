// RUN: tensorc-opt --split-input-file --inline=for-compile %s | filecheck %s

// Depths add up along a chain of calls. 33 levels are inlined, and 34 are not.
func.func private @flat(%c: i1) {
  return
}
func.func private @depth_11(%c: i1) {
  scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c {
    func.call @flat(%c) : (i1) -> ()
  } } } } } } } } } } }
  return
}
func.func private @depth_22(%c: i1) {
  scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c {
    func.call @depth_11(%c) : (i1) -> ()
  } } } } } } } } } } }
  return
}
func.func private @depth_33(%c: i1) {
  scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c {
    func.call @depth_22(%c) : (i1) -> ()
  } } } } } } } } } } }
  return
}
func.func private @depth_34(%c: i1) {
  scf.if %c {
    func.call @depth_33(%c) : (i1) -> ()
  }
  return
}
func.func @chain_of_regions(%c: i1) {
  call @depth_33(%c) : (i1) -> ()
  // expected-decline {{the callee's regions nest more than 33 deep}}
  call @depth_34(%c) : (i1) -> ()
  return
}
//    CHECK-LABEL: func.func @chain_of_regions(
// CHECK-COUNT-33:   scf.if
//      CHECK-NOT:   scf.if
//          CHECK:   call @depth_34(

// -----
// A callee's own regions count too. One that is also recursive is kept for that.
func.func private @deep(%c: i1) {
  scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c {
  scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c {
  scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c {
  scf.if %c {
  }
  } } } } } } } } } } }
  } } } } } } } } } } }
  } } } } } } } } } } }
  return
}
func.func private @deep_and_recursive(%c: i1) {
  scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c {
  scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c {
  scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c { scf.if %c {
  scf.if %c {
    func.call @deep_and_recursive(%c) : (i1) -> ()
  }
  } } } } } } } } } } }
  } } } } } } } } } } }
  } } } } } } } } } } }
  return
}
func.func @own_regions(%c: i1) {
  // expected-decline {{the callee's regions nest more than 33 deep}}
  call @deep(%c) : (i1) -> ()
  // expected-decline {{the callee is recursive}}
  call @deep_and_recursive(%c) : (i1) -> ()
  return
}
// CHECK-LABEL: func.func @own_regions(
//  CHECK-NEXT:   call @deep(
//  CHECK-NEXT:   call @deep_and_recursive(

// -----
// Each entry point calls the one before. Inlined, they have 240 ops: just 8 times the 30 that are written.
func.func @short1() { %x = arith.constant 0 : i32 return }
func.func @short2() { call @short1() : () -> () return }
func.func @short3() { call @short2() : () -> () return }
func.func @short4() { call @short3() : () -> () return }
func.func @short5() { call @short4() : () -> () return }
func.func @short6() { call @short5() : () -> () return }
func.func @short7() { call @short6() : () -> () return }
func.func @short8() { call @short7() : () -> () return }
func.func @short9() { call @short8() : () -> () return }
func.func @short10() { call @short9() : () -> () return }
func.func @short11() { call @short10() : () -> () return }
func.func @short12() { call @short11() : () -> () return }
func.func @short13() { call @short12() : () -> () return }
func.func @short14() { call @short13() : () -> () return }
func.func @short15() { call @short14() : () -> () return }
// CHECK-LABEL: func.func @short1(
//   CHECK-NOT:   call @
//       CHECK: func.func @short15(
//  CHECK-NEXT:   arith.constant

// -----
// With one more, the copies add up to too much, so every fifth function stays a callee.
// A function with one call and no other entry is not shared, so it is not counted.
func.func private @once() { return }
func.func @long1() { call @once() : () -> () return }
func.func @long2() { call @long1() : () -> () return }
func.func @long3() { call @long2() : () -> () return }
func.func @long4() { call @long3() : () -> () return }
func.func @long5() { call @long4() : () -> () return }
// expected-decline {{the callee ends a long chain of shared functions}}
func.func @long6() { call @long5() : () -> () return }
func.func @long7() { call @long6() : () -> () return }
func.func @long8() { call @long7() : () -> () return }
func.func @long9() { call @long8() : () -> () return }
func.func @long10() { call @long9() : () -> () return }
func.func @long11() { call @long10() : () -> () return }
func.func @long12() { call @long11() : () -> () return }
func.func @long13() { call @long12() : () -> () return }
func.func @long14() { call @long13() : () -> () return }
func.func @long15() { call @long14() : () -> () return }
func.func @long16() { call @long15() : () -> () return }
// CHECK-LABEL: func.func @long5(
//  CHECK-NEXT:   return
// CHECK-LABEL: func.func @long6(
//  CHECK-NEXT:   call @long5(
// CHECK-LABEL: func.func @long10(
//  CHECK-NEXT:   call @long5(
// CHECK-LABEL: func.func @long11(
//  CHECK-NEXT:   call @long10(
// CHECK-LABEL: func.func @long16(
//  CHECK-NEXT:   call @long15(

// -----
// The private function goes once it is inlined, so it is not among the 247 ops that are held against 8 times 31.
func.func private @gone(%m: memref<i32>) {
  %x = memref.load %m[] : memref<i32>
  %y = arith.addi %x, %x : i32
  %z = arith.addi %y, %x : i32
  memref.store %z, %m[] : memref<i32>
  return
}
func.func @entry1(%m: memref<i32>) { call @gone(%m) : (memref<i32>) -> () return }
func.func @entry2(%m: memref<i32>) { call @entry1(%m) : (memref<i32>) -> () return }
func.func @entry3(%m: memref<i32>) { call @entry2(%m) : (memref<i32>) -> () return }
func.func @entry4(%m: memref<i32>) { call @entry3(%m) : (memref<i32>) -> () return }
func.func @entry5(%m: memref<i32>) { call @entry4(%m) : (memref<i32>) -> () return }
func.func @entry6(%m: memref<i32>) { call @entry5(%m) : (memref<i32>) -> () return }
func.func @entry7(%m: memref<i32>) { call @entry6(%m) : (memref<i32>) -> () return }
func.func @entry8(%m: memref<i32>) { call @entry7(%m) : (memref<i32>) -> () return }
func.func @entry9(%m: memref<i32>) { call @entry8(%m) : (memref<i32>) -> () return }
func.func @entry10(%m: memref<i32>) { call @entry9(%m) : (memref<i32>) -> () return }
func.func @entry11(%m: memref<i32>) { call @entry10(%m) : (memref<i32>) -> () return }
func.func @entry12(%m: memref<i32>) { call @entry11(%m) : (memref<i32>) -> () return }
func.func @entry13(%m: memref<i32>) { call @entry12(%m) : (memref<i32>) -> () return }
// CHECK-LABEL: func.func @entry1(
//   CHECK-NOT:   call @
//       CHECK: func.func @entry13(
//  CHECK-NEXT:   memref.load

// -----
// The 26 written ops become 1664, which is just 64 times as many, so all are inlined.
func.func private @whole0() {
  return
}
func.func private @whole1() {
  call @whole0() : () -> ()
  return
}
func.func private @whole2() {
  call @whole1() : () -> ()
  call @whole1() : () -> ()
  return
}
func.func private @whole3() {
  call @whole2() : () -> ()
  call @whole2() : () -> ()
  return
}
func.func private @whole4() {
  call @whole3() : () -> ()
  call @whole3() : () -> ()
  call @whole3() : () -> ()
  return
}
func.func private @whole5() {
  call @whole4() : () -> ()
  call @whole4() : () -> ()
  return
}
func.func private @whole6() {
  call @whole5() : () -> ()
  call @whole5() : () -> ()
  call @whole5() : () -> ()
  call @whole5() : () -> ()
  return
}
func.func @whole_root() {
  call @whole6() : () -> ()
  call @whole6() : () -> ()
  call @whole6() : () -> ()
  %a = arith.constant 0 : i32
  return
}
// CHECK-LABEL: func.func @whole_root(
//   CHECK-NOT:   call @
//       CHECK:   return

// -----
// These 27 would become 1737. A function with several calls then stays once it has grown more than 8 times.
func.func @small_entry() {
  return
}
func.func private @part0() {
  %a = arith.constant 0 : i32
  return
}
func.func private @part1() {
  call @part0() : () -> ()
  call @part0() : () -> ()
  call @part0() : () -> ()
  return
}
func.func private @part2() {
  call @part1() : () -> ()
  call @part1() : () -> ()
  call @part1() : () -> ()
  return
}
func.func private @part3() {
  call @part2() : () -> ()
  call @part2() : () -> ()
  call @part2() : () -> ()
  call @part2() : () -> ()
  return
}
func.func private @part4() {
  call @part3() : () -> ()
  return
}
func.func private @part5() {
  // expected-decline {{the callee repeats its own callees so often that copies of it would multiply}}
  call @part4() : () -> ()
  call @part4() : () -> ()
  call @part4() : () -> ()
  return
}
func.func @part_root() {
  call @part5() : () -> ()
  call @part5() : () -> ()
  call @part5() : () -> ()
  call @part5() : () -> ()
  return
}
// CHECK-LABEL: func.func private @part4(
//   CHECK-NOT:   call @
//       CHECK:   return
// CHECK-LABEL: func.func @part_root(
//  CHECK-NEXT:   call @part4(
