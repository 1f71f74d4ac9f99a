// Constant-geometry butterflies over 2 N complex points.
KERNEL(global float2 *data, constant float2 *twiddle, int stride, int passes)
{
    int id = get_global_id(0);
    float2 x[2 * N], y[2 * N];
    EACH(i, 2 * N) x[i] = data[i * stride + id];
    ROLLED for (int pass = 0; pass < (LOOPED ? passes : 1); pass++) {
        EACH(s, STAGES) {
            EACH(i, N) {
                float2 w = twiddle[pass * N + (i >> s << s)], d = x[i] - x[i + N];
                y[2 * i] = x[i] + x[i + N];
                y[2 * i + 1] = (float2)(d.x * w.x - d.y * w.y, d.x * w.y + d.y * w.x);
            }
            EACH(i, 2 * N) x[i] = y[i];
        }
    }
    EACH(i, 2 * N) data[i * stride + id] = x[i];
}
