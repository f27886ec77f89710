#include "hmm/num/num.h"

Nums *nums_new(size_t count) {
    Nums *nums = g_malloc0(sizeof(Nums) + count * sizeof(Num));
    nums->count = count;
    return nums;
}

Nums *nums_copy(const Nums *nums) {
    Nums *copy = nums_new(nums->count);
    for (size_t i = 0; i < nums->count; i++)
        copy->at[i] = num_copy(nums->at[i]);
    return copy;
}

void nums_free(Nums *nums) {
    for (size_t i = 0; nums && i < nums->count; i++)
        num_clear(&nums->at[i]);
    g_free(nums);
}

Num nums_sum(const Nums *nums) {
    return num_sum(nums->at, nums->count);
}

/* In halves, so that long factors meet only long ones. */
static Num product_of(const Num *factors, size_t count) {
    if (count <= 1)
        return count ? num_copy(factors[0]) : NUM_ONE;
    g_auto(Num) left = product_of(factors, count / 2);
    g_auto(Num) right = product_of(factors + count / 2, count - count / 2);
    return num_mul(left, right);
}

Num nums_product(const Nums *nums) {
    return product_of(nums->at, nums->count);
}

size_t nums_best(const Nums *nums) {
    size_t largest = 0;
    for (size_t i = 1; i < nums->count; i++)
        if (num_compare(nums->at[i], nums->at[largest]) > 0)
            largest = i;
    for (size_t i = 0; i < largest; i++)
        if (num_rank(nums->at[i], nums->at[largest]) == 0)
            return i;
    return largest;
}

void nums_divide(Nums *nums, Num divisor) {
    for (size_t i = 0; i < nums->count && !num_is_zero(divisor); i++)
        num_div_by(&nums->at[i], divisor);
}

void nums_normalize(Nums *nums) {
    g_auto(Num) sum = nums_sum(nums);
    nums_divide(nums, sum);
}

double nums_denominator_bits(const Num *values, size_t count, double enough) {
    mpz_t common, numerator, denominator;
    mpz_inits(common, numerator, denominator, NULL);
    mpz_set_ui(common, 1);
    for (size_t i = 0; i < count && (double)mpz_sizeinbase(common, 2) <= enough + 1; i++) {
        if (i && num_is_same(values[i], values[i - 1]))
            continue;
        num_parts(values[i], numerator, denominator);
        if (!mpz_divisible_p(common, denominator))
            mpz_lcm(common, common, denominator);
    }
    long exponent = 0;
    double mantissa = mpz_get_d_2exp(&exponent, common);
    mpz_clears(common, numerator, denominator, NULL);
    return log2(mantissa) + (double)exponent;
}
