// Finite differences marching along z, with a queue of N planes in registers.
KERNEL(global const float *now, global float *next, constant float *weight,
       int width, int plane, int depth)
{
    int x = get_global_id(0), at = get_global_id(1) * width + x;
    if (GUARD && x >= width)
        return;
    float queue[N];
    EACH(i, N) queue[i] = now[at + i * plane];
    ROLLED for (int z = 0; z < depth; z++, at += plane) {
        float sum = 0.0f;
        EACH(i, N / 2) sum += weight[i] * (queue[i] + queue[N - 1 - i]);
        EACH(r, RADIUS) {
            float across = now[at + r + 1] + now[at - r - 1];
            sum += weight[N + r] * (across + now[at + (r + 1) * width] + now[at - (r + 1) * width]);
        }
        next[at] = 2.0f * queue[N / 2] - next[at] + sum;
        EACH(i, N - 1) queue[i] = queue[i + 1];
        queue[N - 1] = now[at + N * plane];
    }
}
