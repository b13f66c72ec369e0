// king_recurrence TERMS: a b-file of a king's walks in the quarter plane, by their recurrence. GMP.
#include <gmpxx.h>

#include <array>
#include <cstdio>
#include <cstdlib>

int main(int /*argc*/, char** argv) {
  std::array<mpz_class, 4> a{1, 3, 18};
  for (long n = 0, terms = std::atol(argv[1]); n < terms; ++n) {
    mpz_class& term = a[n % 4];
    if (n >= 3) {
      term = a[(n - 1) % 4] * ((((9 * n + 18) * n + 1) * n - 4) * n);
      mpz_addmul_ui(term.get_mpz_t(), a[(n - 2) % 4].get_mpz_t(), (((108 * n - 120) * n - 16) * n + 36) * n - 8);
      mpz_addmul_ui(term.get_mpz_t(), a[(n - 3) % 4].get_mpz_t(), ((96 * n - 224) * n * n + 128) * n);
      mpz_divexact_ui(term.get_mpz_t(), term.get_mpz_t(), (((3 * n + 5) * n + 1) * n - 1) * n);
    }
    std::printf("%ld ", n);
    mpz_out_str(stdout, 10, term.get_mpz_t());
    std::putchar('\n');
  }
}
