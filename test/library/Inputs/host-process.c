/* Calls the library of host-process.mlir in ways that could disturb it, and prints what it finds. */
#include <fenv.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model.h"

enum { MANY = 1 << 20, THREADS = 4 };
static float x[MANY], y[MANY], expected[MANY];

static void flush_subnormals(void) {
#ifdef __x86_64__
  __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#else
  __asm__ volatile("mrs x9, fpcr; orr x9, x9, 0x1000000; msr fpcr, x9" ::: "x9");
#endif
}

static void show_modes(void) {
  for (int i = 0; i < MANY; i++) {
    x[i] = i % 2 ? 1e-40f : 1;
    y[i] = i % 2 ? 1e-40f : 1e-10f;
    expected[i] = x[i] + y[i];
  }
  float *sum;
  int64_t size;
  flush_subnormals();
  fesetround(FE_UPWARD);
  model_add(x, MANY, y, MANY, &sum, &size);
  volatile float rounded = x[0] + y[0], flushed = x[1] + y[1];
  fesetenv(FE_DFL_ENV);
  int wrong = 0;
  for (int i = 0; i < MANY; i++)
    wrong += sum[i] != expected[i];
  printf("modes: %d wrong, %s\n", wrong, rounded > 1 && flushed == 0 ? "kept" : "lost");
}

static void show_bools(void) {
  uint8_t mask[] = {0, 1, 2, 128};
  int32_t *numbers, number;
  model_numbers(mask, 64, &numbers, &number);
  printf("bools: %d %d %d %d, %d\n", numbers[0], numbers[1], numbers[2], numbers[3], number);
}

/* The count after one more step, or 0 if it is torn. */
static int whole_step(void) {
  int32_t *counts;
  model_step(&counts);
  int count = counts[0];
  for (int i = 0; i < 20000; i += 99)
    count *= counts[i] == count;
  model_free(counts);
  return count;
}

static void *take_steps(void *unused) {
  for (int i = 0; i < 500; i++)
    whole_step();
  return unused;
}

static void show_children(void) {
  int failed = 0, status;
  for (int i = 0; i < 10; i++) {
    if (!fork()) {
      alarm(60);
      _exit(!whole_step());
    }
    wait(&status);
    failed += status != 0;
  }
  printf("children: %d\n", failed);
}

int main(int argc, char **argv) {
  model_set_threads(3);
  show_modes();
  show_bools();
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++)
    pthread_create(&threads[i], NULL, take_steps, NULL);
  if (argc > 1)
    show_children();
  for (int i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);
  printf("count: %d\n", whole_step());
  return 0;
}
