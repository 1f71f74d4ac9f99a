// An add-rotate-xor sponge of N words.
KERNEL(global const T *message, global T *digest, int stride, int blocks, T seed)
{
    int id = get_global_id(0);
    T state[N];
    EACH(i, N) state[i] = (seed + id) * (2 * i + 40503);
    ROLLED for (int block = 0; block < blocks; block++) {
        EACH(i, RATE) state[i % N] ^= message[(block * RATE + i) * stride + id];
        EACH(i, N) {
            T a = state[(i + 1) % N], b = state[(i + REACH) % N];
            state[i] += CHOOSE ? bitselect(a, b, state[(i + 2) % N]) : a;
            state[(i + REACH) % N] = rotate(b ^ state[i], (T)(5 + i * 7 % 23));
        }
    }
    EACH(i, RATE) digest[i * stride + id] = state[i % N] + state[N - 1 - i % N];
}
