#include <stdio.h>

#include "model.h"

static int64_t out[4];

static void show(const char *label, int status) {
  printf("%s: %ld %ld %ld %ld\n", status ? model_error_message(status) : label, out[0], out[1], out[2], out[3]);
}

int main(void) {
  uint32_t two_rows[] = {1, 2, 1};
  show("open", model_open(out, two_rows));
  show("bounded", model_bounded(out, NULL));
  show("given", model_bounded(out, two_rows));
  show("refused", model_bounded(out, (uint32_t[]){2, 2, 1}));
  return 0;
}
