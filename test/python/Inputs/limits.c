/* Runs a library on a machine with argv[1] CPUs, whose /proc and /sys are in the working folder. It prints the threads
 * that a loop uses, and whether each of the other arguments is given as a number of bytes. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "model.h"

static int cpus, threads = 1;

FILE *__real_fopen(const char *, const char *);
FILE *__wrap_fopen(const char *path, const char *mode) { return __real_fopen(path + 1, mode); }

int __wrap_sched_getaffinity(int process, size_t bytes, unsigned long *mask) {
  *mask = (1UL << cpus) - 1;
  return 0;
}

int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
  threads++;
  return __real_pthread_create(thread, attributes, run, argument);
}

int main(int argc, char **argv) {
  static int8_t marks[1000];
  cpus = atoi(argv[1]);
  if (model_mark(marks))
    return 1;
  printf("%d threads\n", threads);
  for (int i = 2; i < argc; i++) {
    int8_t *buffer;
    int64_t size;
    puts(model_allocate(atol(argv[i]), &buffer, &size) ? "refused" : "given");
  }
  return 0;
}
