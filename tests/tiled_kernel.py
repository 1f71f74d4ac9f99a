"""A kernel with N accumulators, which spills at SIMD8 from about N=115 on."""

TILE = """
kernel void tile(global const float *a, global float *c, int n) {
    int id = get_global_id(0);
    float acc[N];
    #pragma unroll
    for (int t = 0; t < N; t++) acc[t] = 0;
    for (int p = 0; p < n; p++) {
        float x = a[p * n + id];
        if (x > 100) break;
        #pragma unroll
        for (int t = 0; t < N; t++) acc[t] = acc[t] * x + a[p + t];
    }
    #pragma unroll
    for (int t = 0; t < N; t++) c[id + t * n] = acc[t];
}
"""
