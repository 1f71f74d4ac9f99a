// Direct convolution of a row of N outputs, with bias and an optional leaky ReLU.
KERNEL(global const float *input, global const float *filter, global float *output,
       int width, int channels, float slope)
{
    int x = get_global_id(0), feature = get_global_id(1);
    float sum[N], bias = filter[feature];
    EACH(i, N) sum[i] = bias;
    ROLLED for (int c = 0; c < channels; c++) {
        float weight[TAPS], line[N + TAPS];
        EACH(t, TAPS) weight[t] = filter[(feature * channels + c) * TAPS + t];
        EACH(i, N + TAPS - 1) line[i] = input[c * width + x * N + i];
        EACH(t, TAPS) EACH(i, N) sum[i] = fma(line[i + t], weight[t], sum[i]);
    }
    EACH(i, N) {
        if (RELU && sum[i] < 0.0f)
            sum[i] *= slope;
        output[(feature * N + i) * width + x] = sum[i];
    }
}
