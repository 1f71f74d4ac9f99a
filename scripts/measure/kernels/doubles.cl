// Leapfrog steps of a chain of N masses in double precision.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

KERNEL(global double *chain, int count, int steps, double dt)
{
    int id = get_global_id(0);
    double x[N], v[N];
    EACH(i, N) {
        x[i] = chain[i * count + id];
        v[i] = 0.0;
    }
    ROLLED for (int s = 0; s < steps; s++) {
        EACH(i, N) {
            double bend = x[(i + 1) % N] + x[(i + N - 1) % N] - 2.0 * x[i];
            v[i] = fma(CUBIC ? bend * bend * bend : bend, dt, v[i]);
        }
        EACH(i, N) x[i] = fma(v[i], dt, x[i]);
        if (ESCAPE && fabs(x[0]) > 1e9)
            break;
    }
    EACH(i, N) chain[i * count + id] = x[i];
}
