// Decision trees walked to different depths, voting for N classes.
KERNEL(global const int4 *nodes, global const float *features, global const float *leaves,
       global float *scores, int count, int trees)
{
    int id = get_global_id(0);
    float vote[N], total = 0.0f;
    EACH(i, N) vote[i] = 0.0f;
    ROLLED for (int tree = 0; tree < trees; tree++) {
        int4 node = nodes[tree];
        while (node.x >= 0) {
            float value = features[node.x * count + id];
            if (MISSING && isnan(value))
                break;
            node = nodes[value < as_float(node.y) ? node.z : node.w];
        }
        EACH(i, N) vote[i] += leaves[node.z * N + i];
        if (EARLY && vote[0] > 100.0f)
            break;
    }
    EACH(i, N) total += vote[i] = native_exp(vote[i]);
    EACH(i, N) scores[i * count + id] = vote[i] * native_recip(total);
}
