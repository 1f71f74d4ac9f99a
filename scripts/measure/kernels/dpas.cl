// A bf16 product on the systolic array: N accumulator tiles in rows of WIDE.
#if SIMD == 8
typedef int8 tile_a;
#define LOAD_A(p) as_int8(intel_sub_group_block_read8(p))
#else
typedef short8 tile_a;
#define LOAD_A(p) as_short8(intel_sub_group_block_read4(p))
#endif

float8 __attribute__((overloadable))
intel_sub_group_bf16_bf16_matrix_mad_k16(tile_a a, int8 b, float8 acc);

KERNEL(global const uint *a, global const uint *b, global uint *c, int n, int k, float scale)
{
    int row = get_group_id(1) * N, col = get_group_id(0) * WIDE;
    float8 acc[N];
    EACH(t, N) acc[t] = 0.0f;
    ROLLED for (int p = 0; p < k; p++) {
        int8 right[WIDE];
        tile_a left;
        EACH(j, WIDE) right[j] = as_int8(intel_sub_group_block_read8(b + (p * n + col + j) * 128));
        EACH(t, N) {
            if (t % WIDE == 0)
                left = LOAD_A(a + ((row + t) * k + p) * 64);
            acc[t] = intel_sub_group_bf16_bf16_matrix_mad_k16(left, right[t % WIDE], acc[t]);
        }
    }
    EACH(t, N) {
        float8 result = RELU ? fmax(acc[t] * scale, 0.0f) : acc[t];
        intel_sub_group_block_write8(c + ((row + t) * n + col) * 8 * SIMD, as_uint8(result));
    }
}
