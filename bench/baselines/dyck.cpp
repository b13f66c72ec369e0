// dyck NAME ROWS: Dyck paths by `peaks` or by `area` (the sum of the heights), a row for each semilength, or those
// without `hills`. GMP, two layers, and only the heights that can still return.
#include <gmpxx.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

using Polynomial = std::vector<mpz_class>;

static void add_shifted(Polynomial& total, const Polynomial& term, size_t shift) {
  if (term.empty()) return;
  total.resize(std::max(total.size(), term.size() + shift));
  for (size_t k = 0; k < term.size(); ++k) {
    if (sgn(term[k]) != 0) total[k + shift] += term[k];
  }
}

static void print_row(int n, const Polynomial& row) {
  std::printf("%d", n);
  for (const mpz_class& count : row) {
    std::putchar(' ');
    mpz_out_str(stdout, 10, count.get_mpz_t());
  }
  std::putchar('\n');
}

static void triangle(bool by_peaks, int rows) {
  // By height, and by whether the last step went up.
  std::vector<std::array<Polynomial, 2>> now(rows + 2), next(rows + 2);
  now[0][0] = {1};
  for (int step = 0, last = 2 * rows - 2; step <= last; ++step, now.swap(next)) {
    if (step % 2 == 0) print_row(step / 2, now[0][0]);
    for (int y = (step + 1) % 2; y <= std::min(step + 1, last - step - 1); y += 2) {
      for (Polynomial& counts : next[y]) std::ranges::fill(counts, 0);
      for (int up = 0; up < (by_peaks ? 2 : 1); ++up) {
        if (y > 0) add_shifted(next[y][by_peaks ? 1 : 0], now[y - 1][up], by_peaks ? 0 : y);
        add_shifted(next[y][0], now[y + 1][up], by_peaks ? up : y);
      }
    }
  }
}

static void without_hills(int terms) {
  std::vector<mpz_class> up(terms + 2), down(terms + 2);
  down[0] = 1;
  for (int step = 0, last = 2 * terms - 2; step <= last; ++step) {
    if (step % 2 == 0) print_row(step / 2, {down[0]});
    for (int y = (step + 1) % 2; y <= std::min(step + 1, last - step - 1); y += 2) {
      if (y > 0) up[y] = up[y - 1] + down[y - 1];
      if (y > 0) down[y] = up[y + 1] + down[y + 1];
      if (y == 0) down[y] = down[1];
    }
  }
}

int main(int /*argc*/, char** argv) {
  const std::string name = argv[1];
  name == "hills" ? without_hills(std::atoi(argv[2])) : triangle(name == "peaks", std::atoi(argv[2]));
}
