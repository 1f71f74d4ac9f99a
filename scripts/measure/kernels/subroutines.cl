// A reaction network of N species whose rate laws are not inlined.
__attribute__((noinline)) float saturate(float amount, float half_point)
{
    return amount * native_recip(half_point + amount * amount);
}

__attribute__((noinline)) float rate(float source, float inhibitor, float k)
{
    if (source < 0.0f)
        return 0.0f;
    float held = NESTED ? saturate(inhibitor, k) : inhibitor;
    ROLLED for (int i = 0; ITERATED && held > 1.0f && i < 9; i++)
        held = 0.5f * (held + source * native_recip(held));
    return k * source * native_exp(-held);
}

KERNEL(global float *species, int count, int steps, float dt, float k)
{
    int id = get_global_id(0);
    float amount[N];
    EACH(i, N) amount[i] = species[i * count + id];
    ROLLED for (int s = 0; s < steps; s++) {
        float flow = saturate(amount[0], dt);
        EACH(i, N) {
            if (i % SPACING == 0)
                flow = rate(amount[i], amount[(i + 3) % N], k);
            amount[i] += dt * (flow - amount[(i + 1) % N]);
        }
    }
    EACH(i, N) species[i * count + id] = amount[i];
}
