// Gravity on N bodies per work-item, optionally through a tile in local memory.
KERNEL(global const float4 *bodies, global float4 *speeds, int count, float softening, float dt)
{
    local float4 tile[64];
    int id = get_global_id(0) * N;
    float3 at[N], pull[N];
    EACH(i, N) {
        at[i] = bodies[id + i].xyz;
        pull[i] = 0.0f;
    }
    ROLLED for (int start = 0; start < count; start += 64) {
        if (TILED) {
            barrier(CLK_LOCAL_MEM_FENCE);
            tile[get_local_id(0)] = bodies[start + get_local_id(0)];
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        ROLLED for (int j = 0; j < 64; j++) {
            float4 other = TILED ? tile[j] : bodies[start + j];
            EACH(i, N) {
                float3 d = other.xyz - at[i];
                float inverse = native_rsqrt(dot(d, d) + softening);
                if (!CUTOFF || inverse > dt)
                    pull[i] += d * (other.w * inverse * inverse * inverse);
            }
        }
    }
    EACH(i, N) speeds[id + i].xyz += dt * pull[i];
}
