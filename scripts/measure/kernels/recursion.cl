// Recursion forces stack calls, with N values live across them.
float refine(float low, float high, int depth)
{
    float middle = 0.5f * (low + high), value = native_sin(middle);
    if (depth == 0 || high - low < value)
        return value;
    float left = refine(low, middle, depth - 1);
    return left * value + (FORKED ? refine(middle, high, depth - 1) : high);
}

KERNEL(global float *table, int count, int panels, float width)
{
    int id = get_global_id(0);
    float moment[N];
    EACH(i, N) moment[i] = table[i * count + id];
    ROLLED for (int p = 0; p < (LOOPED ? panels : 1); p++) {
        float term = refine(moment[0], moment[1] + p * width, panels);
        EACH(i, N) moment[i] = fma(term, moment[(i + 1) % N], moment[i]);
    }
    EACH(i, N) table[i * count + id] = moment[i];
}
