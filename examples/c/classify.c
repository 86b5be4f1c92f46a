/* Runs classifier.mlir on the points of the command line, with no Python: classify X Y [X Y ...] */
#include <stdio.h>
#include <stdlib.h>

#include "classifier.h"

int main(int argc, char **argv) {
  if (argc < 3 || argc % 2 == 0) {
    fprintf(stderr, "usage: classify X Y [X Y ...]\n");
    return 2;
  }
  int count = argc / 2;
  float points[count][2];
  for (int i = 0; i < 2 * count; i++)
    points[i / 2][i % 2] = strtof(argv[i + 1], NULL);

  float *probabilities;
  int64_t rows;
  int status = classifier_predict(&points[0][0], count, &probabilities, &rows);
  if (status) {
    fprintf(stderr, "%s\n", classifier_error_message(status));
    return 1;
  }
  for (int64_t i = 0; i < rows; i++) {
    const float *row = probabilities + 3 * i;
    printf("(%g, %g): %.3f %.3f %.3f\n", points[i][0], points[i][1], row[0], row[1], row[2]);
  }
  classifier_free(probabilities);
  return 0;
}
