// Causal attention with an online softmax. A work item owns one query, and its work-group
// shares each block of keys and values through local memory.
#ifndef HEAD
#define HEAD 32
#endif
#ifndef BLOCK
#define BLOCK 16
#endif
#include "rows.h"

__attribute__((intel_reqd_sub_group_size(16)))
kernel void attend(global const float *queries, global const float *keys,
                   global const float *values, global float *out, int length, float scale) {
    local float key_block[BLOCK * HEAD], value_block[BLOCK * HEAD];
    int row = get_global_id(0), first = get_global_id(1) * length;
    float query[HEAD], acc[HEAD];
    load_row(query, queries + (first + row) * HEAD, scale);
    #pragma unroll
    for (int d = 0; d < HEAD; d++)
        acc[d] = 0;
    float highest = -INFINITY, total = 0;

    for (int start = 0; start < length; start += BLOCK) {
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = get_local_id(0); i < BLOCK * HEAD; i += get_local_size(0)) {
            key_block[i] = keys[(first + start) * HEAD + i];
            value_block[i] = values[(first + start) * HEAD + i];
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        float score[BLOCK], next = highest;
        #pragma unroll
        for (int k = 0; k < BLOCK; k++) {
            score[k] = start + k <= row ? dot_row(query, key_block + k * HEAD) : -INFINITY;
            next = fmax(next, score[k]);
        }
        float fade = native_exp(highest - next);
        highest = next;
        total *= fade;
        #pragma unroll
        for (int d = 0; d < HEAD; d++)
            acc[d] *= fade;
        #pragma unroll
        for (int k = 0; k < BLOCK; k++) {
            float weight = native_exp(score[k] - highest);
            total += weight;
            #pragma unroll
            for (int d = 0; d < HEAD; d++)
                acc[d] = fma(weight, value_block[k * HEAD + d], acc[d]);
        }
    }

    #pragma unroll
    for (int d = 0; d < HEAD; d++)
        out[(first + row) * HEAD + d] = acc[d] / total;
}
