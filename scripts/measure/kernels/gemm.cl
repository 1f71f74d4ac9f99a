// Register-tiled matrix product: N accumulators in rows of WIDE.
#define ROWS ((N + WIDE - 1) / WIDE)

KERNEL(global const T *a, global const T *b, global T *c, int n, int k, float alpha)
{
    int row = get_global_id(1) * ROWS, col = get_global_id(0) * WIDE;
    T acc[N];
    EACH(t, N) acc[t] = 0;
    ROLLED for (int p = 0; p < k; p += DEPTH) {
        EACH(d, DEPTH) {
            T left[ROWS], right[WIDE];
            EACH(i, ROWS) left[i] = a[(p + d) * n + row + i];
            EACH(j, WIDE) right[j] = b[(p + d) * n + col + j];
            EACH(t, N) acc[t] += left[t / WIDE] * right[t % WIDE];
        }
    }
    EACH(t, N) {
        int at = (row + t / WIDE) * n + col + t % WIDE;
        c[at] = (T)alpha * acc[t] + (ACCUMULATE ? c[at] : 0);
    }
}
