/* Calls two libraries that were both made from shipped.mlir, and prints what it finds. */
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "first.h"
#include "second.h"

enum { MANY = 200000 };
static int32_t many_ids[MANY];

static void *count_wrong(void *unused) {
  intptr_t wrong = unused != NULL;
  for (int round = 0; round < 3; round++) {
    float *found;
    int64_t size, count;
    if ((round % 2 ? first_lookup : second_lookup)(many_ids, MANY, 8, &found, &size, &count))
      return (void *)1;
    for (int i = 0; i < MANY; i++)
      wrong += found[i] != 1.5f + many_ids[i];
    first_free(found);
  }
  return (void *)wrong;
}

static void show_calls(void) {
  int32_t ids[] = {3, 0, 2}, unknown[] = {4};
  float *found = NULL;
  int64_t size, count;
  printf("failure: %s\n", first_error_message(first_lookup(unknown, 1, 2, &found, &size, &count)));
  printf("negative: %s\n", first_error_message(first_lookup(ids, -1, 2, &found, &size, &count)));
  first_free(found);
  int status = first_lookup(ids, 3, 3, &found, &size, &count);
  printf("lookup: %s, %g %g %g, %d %d\n", first_error_message(status), found[0], found[1], found[2], (int)size, (int)count);
  first_free(found);
  printf("unknown: %s\n", first_error_message(-7));
}

static void show_state(void) {
  for (int round = 0; round < 3; round++) {
    int64_t total;
    int32_t *history;
    (round < 2 ? first_accumulate : second_accumulate)(-3, &total, &history);
    printf("state: %d %d\n", (int)total, history[1]);
    second_free(history);
  }
}

static void show_buffers(void) {
  int16_t target[5] = {0};
  first_fill(target, 5);
  printf("filled: %d %d\n", target[0], target[4]);
  printf("vast: %s\n", first_error_message(first_fill(target, (int64_t)1 << 40)));
  int64_t binding = 0;
  uint32_t constants[] = {5};
  first_stamp(&binding, sizeof binding, constants);
  printf("stamped: %d\n", (int)(binding >> 32));
  printf("short: %s\n", first_error_message(first_stamp(&binding, 4, constants)));
}

int main(int argc, char **argv) {
  show_calls();
  show_state();
  show_buffers();

  first_set_threads(3);
  second_set_threads(3);
  for (int i = 0; i < MANY; i++)
    many_ids[i] = i % 4;
  pthread_t other;
  void *wrong;
  pthread_create(&other, NULL, count_wrong, NULL);
  void *own = count_wrong(NULL);
  pthread_join(other, &wrong);
  printf("threads: %s\n", own || wrong ? "wrong" : "right");

  if (argc > 1 && argv[1][0] == 'f') {
    int status;
    fflush(stdout);
    if (!fork())
      _exit(count_wrong(NULL) != NULL);
    wait(&status);
    printf("child: %d\n", status);
  }
  return 0;
}
