// A sub-group shares block-read rows through shuffles to update 2 N sums.
KERNEL(global const uint *a, global const uint *b, global uint *c, int n, int k)
{
    int group = get_group_id(0), lane = get_sub_group_local_id();
    float2 sum[N];
    EACH(i, N) sum[i] = 0.0f;
    ROLLED for (int p = 0; p < k; p++) {
        float8 left = as_float8(intel_sub_group_block_read8(a + (group * k + p) * 8 * SIMD));
        float2 right = as_float2(intel_sub_group_block_read2(b + p * n));
        float rows[8] = {left.s0, left.s1, left.s2, left.s3, left.s4, left.s5, left.s6, left.s7};
        EACH(i, N) {
            int from = CROSSED && i % 4 == 0 ? lane ^ (i / 4 % 7 + 1) : i / 8 % SIMD;
            sum[i] += right * intel_sub_group_shuffle(rows[i % 8], from);
        }
    }
    if (REDUCED)
        sum[0].x = sub_group_reduce_add(sum[0].y + sum[N - 1].x);
    EACH(i, N) intel_sub_group_block_write2(c + (group * N + i) * 2 * SIMD, as_uint2(sum[i]));
}
