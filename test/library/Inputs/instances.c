#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model.h"

static int32_t step(struct model_instance *instance) {
  int32_t total = -1;
  model_step_on(instance, 1, 1, &total);
  return total;
}

static int extend(struct model_instance *instance) {
  int32_t rows[3] = {0};
  int64_t length = -1;
  model_extend_on(instance, rows, 3, &length);
  return length;
}

static void *step_often(void *instance) {
  for (int count = 0; count < 1000; count++)
    step(instance);
  return NULL;
}

static int child_fails(struct model_instance *instance) {
  int status;
  pid_t child = fork();
  if (!child) {
    alarm(60);
    int32_t before = step(instance);
    _exit(before < 0 || step(instance) != before + 5 || step(model_create_instance()) != 15);
  }
  waitpid(child, &status, 0);
  return status != 0;
}

int main(void) {
  struct model_instance *first = model_create_instance(), *spare = model_create_instance();
  struct model_instance *second = model_create_instance(), *order[] = {first, second, first, NULL};
  int32_t total;
  model_destroy_instance(spare);
  model_destroy_instance(NULL);
  printf("interleaved:");
  for (int at = 0; at < 4; at++)
    printf(" %d", step(order[at]));
  model_step(1, 1, &total);
  printf(" %d\n", total);

  model_reset_instance_(NULL);
  model_reset_instance_(second);
  printf("after resets: %d %d %d\n", step(NULL), step(second), step(first));

  puts(model_error_message(model_step_on(second, 0, 1, &total)));
  printf("then: %d\n", step(second));
  puts(model_error_message(model_step_on(second, 1, 0, &total)));
  puts(model_error_message(model_step_on(second, 1, 1, &total)));
  model_reset_instance_(second);
  printf("other: %d, reset: %d\n", step(first), step(second));

  pthread_t threads[4];
  int failures = 0;
  model_reset_instance_(first);
  model_reset_instance_(second);
  for (int at = 0; at < 4; at++)
    pthread_create(&threads[at], NULL, step_often, order[at % 2]);
  for (int count = 0; count < 4; count++)
    failures += child_fails(first);
  for (int at = 0; at < 4; at++)
    pthread_join(threads[at], NULL);
  printf("threads: %d %d, children: %d\n", step(first), step(second), failures);

  printf("lengths: %d", extend(first));
  printf(" %d", extend(second));
  printf(" %d", extend(first));
  model_reset_instance_(first);
  printf(" %d\n", extend(first));

  model_destroy_instance(first);
  model_destroy_instance(second);
  return model_reset_instance();
}
