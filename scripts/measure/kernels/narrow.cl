// Block matching on narrow pixels: N reference pixels against a sliding window.
KERNEL(global const T *frame, global T *block, global int *best, int width, int range)
{
    int id = get_global_id(0);
    T reference[N], window[N];
    EACH(i, N) {
        reference[i] = block[PACKED ? id * N + i : i * width + id];
        window[i] = 0;
    }
    float lowest = MAXFLOAT;
    ROLLED for (int shift = 0; shift < range; shift++) {
        T pixel = frame[shift * width + id], distance = 0;
        EACH(i, N) {
            window[i] = max((T)(window[i] + pixel), reference[i]);
            pixel = window[i] - reference[(i + 1) % N];
            distance += pixel;
        }
        if (distance < lowest) {
            lowest = distance;
            best[id] = shift;
        }
    }
    EACH(i, N) block[i * width + id] = window[i];
}
