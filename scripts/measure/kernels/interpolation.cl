// Rational interpolation: each of N cheap distances is needed twice, far apart.
KERNEL(global const float2 *points, constant float *weights, global float *values, int rounds)
{
    int id = get_global_id(0);
    float2 p = points[id];
    float gap[N], product = 1.0f, sum = 0.0f;
    EACH(i, N) {
        if (i % 8 < LOADED)
            gap[i] = values[i * rounds + id];
        else
            gap[i] = PLANAR && i % 2 ? p.y * (i + 1.5f) : p.x - (i + 0.5f) / N;
        product *= gap[i];
    }
    ROLLED for (int round = 0; round < (LOOPED ? rounds : 1); round++) {
        EACH(i, N) sum += weights[i] * native_recip(fma(gap[i], gap[i], product));
        product = fma(sum, p.x, product) + p.y;
    }
    values[id] = sum * product;
}
