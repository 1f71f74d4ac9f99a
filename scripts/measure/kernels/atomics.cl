// N private counters, flushed with atomics, and a compare-and-swap loop for the maximum.
KERNEL(global const int *events, volatile SPACE int *totals, volatile global int *record,
       int count, int length)
{
    int id = get_global_id(0), counter[N];
    EACH(i, N) counter[i] = 0;
    ROLLED for (int t = 0; t < length; t++) {
        int event = events[t * count + id];
        EACH(i, N) counter[i] += (event >> i % 29) & (i / 29 + 1);
        if (event < 0)
            counter[0] ^= atomic_inc(totals + (event & 63));
        for (int seen = record[event & 7]; SWAPPED && seen < event;) {
            int found = atomic_cmpxchg(record + (event & 7), seen, event);
            if (found == seen)
                break;
            seen = found;
        }
    }
    EACH(i, N) atomic_add(totals + (id & 3) * N + i, counter[i]);
}
