// Compare-exchange passes with shrinking gaps over a column of N keys.
KERNEL(global T *keys, int stride, int sweeps)
{
    int id = get_global_id(0);
    T key[N];
    EACH(i, N) key[i] = keys[i * stride + id];
    ROLLED for (int sweep = 0; sweep < (LOOPED ? sweeps : 1); sweep++) {
        EACH(pass, PASSES) EACH(i, N) {
            int gap = 1 + (N >> (pass + 1));
            if (i / gap % 2 == 0 && i + gap < N) {
                T low = min(key[i], key[i + gap]);
                key[i + gap] = max(key[i], key[i + gap]);
                key[i] = low;
            }
        }
    }
    EACH(i, N) keys[i * stride + id] = key[i];
}
