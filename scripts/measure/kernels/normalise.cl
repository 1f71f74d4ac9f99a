// Layer normalisation in place: N addresses and N values stay live between load and store.
KERNEL(global float *data, constant float *gain, int stride, int layers)
{
    int id = get_global_id(0);
    ROLLED for (int layer = 0; layer < (LOOPED ? layers : 1); layer++) {
        int base = layer * layers + id;
        float x[N], mean = 0.0f, spread = 0.0f;
        EACH(i, N) mean += x[i] = data[base + i * STRIDE];
        mean *= 1.0f / N;
        EACH(i, N) spread += (x[i] - mean) * (x[i] - mean);
        if (GUARD && spread < 1e-6f)
            continue;
        float scale = native_rsqrt(spread);
        EACH(i, N) data[base + i * STRIDE] = (x[i] - mean) * scale * gain[i];
    }
}
