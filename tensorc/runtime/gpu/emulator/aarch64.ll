; x86-64.ll says what these are for.

module asm ".text"
module asm ".p2align 4"
module asm "emulator_switch_stacks:"
module asm "  sub sp, sp, #160"
module asm "  stp x19, x20, [sp]"
module asm "  stp x21, x22, [sp, #16]"
module asm "  stp x23, x24, [sp, #32]"
module asm "  stp x25, x26, [sp, #48]"
module asm "  stp x27, x28, [sp, #64]"
module asm "  stp x29, x30, [sp, #80]"
module asm "  stp d8, d9, [sp, #96]"
module asm "  stp d10, d11, [sp, #112]"
module asm "  stp d12, d13, [sp, #128]"
module asm "  stp d14, d15, [sp, #144]"
module asm "  mov x2, sp"
module asm "  str x2, [x0]"
module asm "  mov sp, x1"
module asm "  ldp x19, x20, [sp]"
module asm "  ldp x21, x22, [sp, #16]"
module asm "  ldp x23, x24, [sp, #32]"
module asm "  ldp x25, x26, [sp, #48]"
module asm "  ldp x27, x28, [sp, #64]"
module asm "  ldp x29, x30, [sp, #80]"
module asm "  ldp d8, d9, [sp, #96]"
module asm "  ldp d10, d11, [sp, #112]"
module asm "  ldp d12, d13, [sp, #128]"
module asm "  ldp d14, d15, [sp, #144]"
module asm "  add sp, sp, #160"
module asm "  ret"

define internal ptr @fresh_stack(ptr %top, ptr %start) {
  %link_register = getelementptr i8, ptr %top, i64 -72
  store ptr %start, ptr %link_register
  %saved = getelementptr i8, ptr %top, i64 -160
  ret ptr %saved
}
