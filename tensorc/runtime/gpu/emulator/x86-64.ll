; Saves the registers that a call keeps and the stack pointer, and goes on where another stack was left.

module asm ".text"
module asm ".p2align 4"
module asm "emulator_switch_stacks:"
module asm "  pushq %rbp; pushq %rbx; pushq %r12; pushq %r13; pushq %r14; pushq %r15"
module asm "  movq %rsp, (%rdi)"
module asm "  movq %rsi, %rsp"
module asm "  popq %r15; popq %r14; popq %r13; popq %r12; popq %rbx; popq %rbp"
module asm "  retq"

; The stack pointer from which a switch enters `start`.
define internal ptr @fresh_stack(ptr %top, ptr %start) {
  %return_address = getelementptr i8, ptr %top, i64 -16
  store ptr %start, ptr %return_address
  %saved = getelementptr i8, ptr %top, i64 -64
  ret ptr %saved
}
