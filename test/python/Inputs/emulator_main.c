/* Launches one warp as launches.py does, where there is no Python. The kernel reads stdin's bytes and writes 512. */
#include <stdio.h>
#include <sys/mman.h>

extern long emulator_entry, emulator_parameters, emulator_shared_variables, emulator_threads_wait, emulator_stacks,
    emulator_thread_count, emulator_block_count, emulator_memory, emulator_granule_count, emulator_granules,
    emulator_fault;
extern int emulator_geometry[10];
void emulator_run(long blocks), entry(long *) __asm__("emulated.entry");

static _Alignas(256) char memory[4096];

int main(void) {
  const long stack = 4 << 20, start = (long)memory;
  long parameters[] = {start, start + 2048, 0}, granule[] = {start, start + sizeof memory, 9};
  long room = (long)mmap(0, 1026 * stack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  emulator_stacks = (room + stack - 1) / stack * stack;
  emulator_entry = (long)entry, emulator_parameters = (long)parameters, emulator_shared_variables = (long)&parameters[2];
  emulator_memory = start, emulator_granules = (long)granule, emulator_granule_count = 1;
  emulator_threads_wait = emulator_block_count = 1, emulator_thread_count = 32;
  for (int n = 0; n < 6; ++n) emulator_geometry[n] = n ? 1 : 32;
  if (!fread(memory, 1, 2048, stdin)) return 100;
  emulator_run(1);
  fwrite(memory + 2048, 1, 512, stdout);
  return emulator_fault;
}
