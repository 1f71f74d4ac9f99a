// Attention with a running softmax. Each work item answers one query.
#include "rows.h"

__attribute__((intel_reqd_sub_group_size(16)))
kernel void attend(global const float *queries, global const float *keys,
                   global const float *values, global float *out, int length) {
  int id = get_global_id(0);
  float query[HEAD], acc[HEAD];
  load_row(query, queries + id * HEAD);
  FOR_COLUMNS(c) acc[c] = 0.0f;
  float top = -INFINITY, total = 0.0f;

  for (int k = 0; k < length; k++) {
    float score = dot_row(query, keys + k * HEAD);
    float higher = fmax(top, score);
    float fade = native_exp(top - higher), weight = native_exp(score - higher);
    FOR_COLUMNS(c) acc[c] = acc[c] * fade + weight * values[k * HEAD + c];
    total = total * fade + weight;
    top = higher;
  }

  FOR_COLUMNS(c) out[id * HEAD + c] = acc[c] / total;
}
