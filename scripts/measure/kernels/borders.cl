// A window clipped at the image's borders: its masks stay live over all frames.
KERNEL(global const float *input, global float *output, int width, int height, int frames)
{
    int x = get_global_id(0), y = get_global_id(1);
    float history[N];
    EACH(i, N) history[i] = 0.0f;
    ROLLED for (int f = 0; f < frames; f++) {
        float sum = 0.0f;
        EACH(i, WIDE * TALL) {
            int u = x + i % WIDE - WIDE / 2, v = y + i / WIDE - TALL / 2;
            if (u >= 0 && u < width && v >= 0 && v < height)
                sum += input[(f * height + v) * width + u];
        }
        EACH(i, N) history[i] = fma(history[i], 1.0f - 1.0f / (i + 2), sum);
    }
    EACH(i, N) output[(i * height + y) * width + x] = history[i];
}
