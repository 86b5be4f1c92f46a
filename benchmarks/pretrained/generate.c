/* Prints greedy tokens from the library `model`, for check_generation.py: generate STEPS SUPPRESSED TOKEN...
   With FEATURES defined as a number of floats, it first encodes that many from its input. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "model.h"

static void check(int status) {
  if (status) {
    fprintf(stderr, "%s\n", model_error_message(status));
    exit(1);
  }
}

int main(int argc, char **argv) {
  int64_t count = argc - 3, start = 0, ids[count];
  for (int i = 0; i < count; i++)
    ids[i] = atoll(argv[i + 3]);
  struct model_instance *instance = model_create_instance();
#ifdef FEATURES
  static float features[FEATURES];
  if (fread(features, sizeof features, 1, stdin) != 1)
    return 2;
  check(model_encode_on(instance, features));
#endif
  for (int steps = atoi(argv[1]); steps > 0; steps--) {
    float *logits;
    check(STEP(instance, ids, count, &start, &logits));
    logits[atoi(argv[2])] = -INFINITY;
    int best = 0;
    for (int token = 1; token < VOCABULARY; token++)
      best = logits[token] > logits[best] ? token : best;
    model_free(logits);
    printf("%d\n", best);
    start += count;
    ids[0] = best;
    count = 1;
  }
  model_destroy_instance(instance);
  return 0;
}
