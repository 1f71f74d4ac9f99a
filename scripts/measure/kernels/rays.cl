// Path tracing through a tree of spheres, carrying a spectrum of N bands.
KERNEL(global const float4 *spheres, global const int2 *links, global const float *albedo,
       global const float4 *rays, global float *film, int count, int bounces)
{
    int id = get_global_id(0);
    float3 from = rays[2 * id].xyz, dir = rays[2 * id + 1].xyz;
    float band[N];
    EACH(i, N) band[i] = film[i * count + id];
    ROLLED for (int bounce = 0; bounce < bounces; bounce++) {
        int hit = -1, node = 0, stack[24], depth = 0;
        float nearest = MAXFLOAT;
        while (node >= 0) {
            float4 sphere = spheres[node];
            int2 link = links[node];
            float3 gap = sphere.xyz - from;
            float along = dot(gap, dir), inside = along * along - dot(gap, gap) + sphere.w;
            if (inside > 0.0f && link.x >= 0) {
                if (STACK)
                    stack[depth++] = link.y;
                node = link.x;
                continue;
            }
            if (inside > 0.0f && along - native_sqrt(inside) < nearest) {
                nearest = along - native_sqrt(inside);
                hit = node;
            }
            node = !STACK ? link.y : depth ? stack[--depth] : -1;
        }
        if (hit < 0)
            break;
        from += nearest * dir;
        float3 normal = fast_normalize(from - spheres[hit].xyz);
        float facing = dot(dir, normal);
        dir -= 2.0f * facing * normal;
        EACH(i, N) band[i] *= albedo[hit * MATERIALS + i % MATERIALS] * facing;
    }
    EACH(i, N) film[i * count + id] = band[i];
}
