// Rows of HEAD floats, as attend.cl reads them.

inline void load_row(float *row, global const float *from, float scale) {
    #pragma unroll
    for (int d = 0; d < HEAD; d++)
        row[d] = from[d] * scale;
}

inline float dot_row(const float *row, local const float *other) {
    float sum = 0;
    #pragma unroll
    for (int d = 0; d < HEAD; d++)
        sum = fma(row[d], other[d], sum);
    return sum;
}
