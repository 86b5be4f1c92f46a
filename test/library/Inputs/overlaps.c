#include <stdio.h>

#include "model.h"

static void show(const char *label, const int32_t *x) { printf("%s: %d %d %d %d\n", label, x[0], x[1], x[2], x[3]); }

int main(void) {
  int32_t matrix[] = {1, 2, 3, 4}, *given, *transposed;
  if (model_transpose(matrix, matrix, &given, &transposed))
    return 1;
  show("given", given);
  show("stored", matrix);
  return 0;
}
