// A work-group prefix sum through local memory, N items per work-item.
KERNEL(global T *data, local T *partial, int stride, int size)
{
    int id = get_global_id(0), lane = get_local_id(0);
    T item[N], total = 0;
    EACH(i, N) item[i] = total += data[BLOCKED ? id * N + i : i * stride + id];
    partial[lane] = total;
    ROLLED for (int reach = 1; reach < size; reach *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        T before = lane >= reach ? partial[lane - reach] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        partial[lane] += before;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    T offset = partial[lane] - total;
    if (EXCHANGED) {
        EACH(i, N) partial[lane * N + i] = item[i] + offset;
        barrier(CLK_LOCAL_MEM_FENCE);
        EACH(i, N) item[i] = partial[i * size + lane];
    }
    EACH(i, N) data[BLOCKED ? id * N + i : i * stride + id] = item[i] + offset;
}
