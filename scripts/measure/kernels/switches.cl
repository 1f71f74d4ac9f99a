// SWITCHES per-item booleans, decided once and tested for every sample, steer N filters.
KERNEL(global const float *limits, global const float *samples, global float *levels,
       int count, int length)
{
    int id = get_global_id(0);
    bool on[SWITCHES];
    float level[N];
    EACH(s, SWITCHES) on[s] = limits[s * count + id] > 0.07f * s;
    EACH(i, N) level[i] = 0.0f;
    ROLLED for (int t = 0; t < length; t++) {
        float x = samples[t * count + id];
        EACH(s, SWITCHES) {
            bool fires = on[s] && (!GATED || x > level[(s + 1) % N]);
            x = fires ? x * 0.9f : x + level[s % N];
        }
        EACH(i, N) level[i] = fma(level[i], 0.5f + 0.001f * i, x);
    }
    EACH(i, N) if (!GUARD || i >= SWITCHES || on[i % SWITCHES])
        levels[i * count + id] = level[i];
}
