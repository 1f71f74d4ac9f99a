// Horner's rule on an integer of N limbs, with 64-bit carries.
KERNEL(global const uint *digits, global T *limbs, int count, int length, uint radix)
{
    int id = get_global_id(0);
    T limb[N];
    EACH(i, N) limb[i] = limbs[i * count + id];
    ROLLED for (int t = 0; t < length; t++) {
        ulong carry = digits[t * count + id];
        EACH(i, N) {
            carry += i % SPARSE ? (ulong)limb[i] : (ulong)(uint)limb[i] * radix;
            limb[i] = carry;
            carry >>= 32;
        }
    }
    EACH(i, N) limbs[i * count + id] = limb[i];
}
