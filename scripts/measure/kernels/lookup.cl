// A private table, indexed at run time, feeds some of N moments; a second pass refines them all.
// The compiler keeps such a table in registers only if pressure is moderate while it lives.
KERNEL(global const float *signal, global float *features, int count, int length)
{
    int id = get_global_id(0);
    float table[BINS], moment[N];
    EACH(i, BINS) table[i] = signal[i * count + id];
    EACH(i, N) moment[i] = 0.0f;
    ROLLED for (int t = 0; t < length; t++) {
        float x = signal[t * count + id];
        int bin = UNIFORM ? (t * length) % BINS : clamp((int)(x * BINS), 0, BINS - 1);
        float term = table[bin];
        if (WRITTEN)
            table[bin] = term + x;
        EACH(i, N / 4) {
            moment[i] += term;
            term *= x;
        }
    }
    ROLLED for (int t = 0; t < count; t++) {
        float x = signal[t * length + id];
        EACH(i, N) moment[i] = fma(moment[(i + 1) % N], x, moment[i]);
    }
    EACH(i, N) features[i * count + id] = moment[i];
}
