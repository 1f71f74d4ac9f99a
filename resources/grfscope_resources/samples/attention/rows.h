// Operations on the rows of a matrix with HEAD columns.
#define HEAD 32
#define FOR_COLUMNS(c) _Pragma("unroll") for (int c = 0; c < HEAD; c++)

inline void load_row(float *row, global const float *from) {
  FOR_COLUMNS(c) row[c] = from[c];
}

inline float dot_row(const float *row, global const float *other) {
  float sum = 0.0f;
  FOR_COLUMNS(c) sum += row[c] * other[c];
  return sum;
}
