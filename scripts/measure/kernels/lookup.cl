// A private table, indexed at run time and small enough for registers, beside N moments.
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
        EACH(i, N) {
            moment[i] += term;
            term *= x;
        }
    }
    EACH(i, N) features[i * count + id] = moment[i];
}
