// An edge-preserving filter: N samples are weighed against their own mean.
KERNEL(read_only image2d_t scene, sampler_t smooth, write_only image2d_t target,
       float2 step, float falloff, int rounds)
{
    int2 pixel = (int2)(get_global_id(0), get_global_id(1));
    float2 centre = convert_float2(pixel);
    float4 tap[N], mean = 0.0f;
    EACH(i, N) {
        float2 offset = GRID ? (float2)(i % 4 - 2, i / 4 - 2) : (float2)(i - N / 2);
        tap[i] = read_imagef(scene, smooth, centre + step * offset);
        mean.w += tap[i].w;
        if (COLOURED)
            mean.xyz += tap[i].xyz;
    }
    ROLLED for (int round = 0; round < (LOOPED ? rounds : 1); round++) {
        float4 sum = 0.0f;
        EACH(i, N) {
            float gap = COLOURED ? dot(tap[i], mean) : tap[i].w - mean.w;
            sum += tap[i] * native_exp2(falloff * gap);
        }
        mean = sum * native_recip(sum.w);
    }
    write_imagef(target, pixel, mean);
}
