#include "engine/avoiding/dense/dense.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "number/rings.hpp"

namespace gridpaths::avoiding {
namespace {

// More steps in a window copy the counts less often, but outgrow the cache.
constexpr int kStepsPerWindow = 5;
constexpr double kSecondsPerState = 0.3e-9, kSecondsPerCell = 1e-6;
// The paths on a square grow by a factor of 1.74 for each cell.
constexpr double kBitsPerChoice = 0.82;
constexpr double kMostBitsInDouble = 1000;

double digits_needed(const Schedule& schedule) {
  return std::ceil((kBitsPerChoice * schedule.choices + 1) / kBatchDigitBits);
}

/// Of a sweep whose counts grow to so many planes.
Cost sweep_cost(const Schedule& schedule, double planes) {
  const double cells = static_cast<double>(schedule.streets.crossings.size());
  const double bytes = 1.05 * sizeof(uint64_t) * schedule.states * planes;
  const bool too_wide = schedule.streets.cols > LinkPatterns::kMostEnds;
  return {(kSecondsPerState * schedule.work + kSecondsPerCell * cells) * (planes + 1) / 2,
          too_wide ? std::max(bytes, 1e15) : bytes};
}

bool fits_double(const Schedule& schedule, const Arithmetic& arithmetic) {
  return arithmetic.kind == Arithmetic::Kind::approximate && schedule.choices < kMostBitsInDouble;
}

bool needs_residues(const Schedule& schedule, const Runtime& runtime) {
  return !affordable({0, sweep_cost(schedule, digits_needed(schedule)).bytes}, runtime);
}

double residues_needed(const Schedule& schedule) { return std::floor(schedule.choices / 62.99) + 1; }

/// Calls visit(row, window, done, share) with each window in order.
template <class Visit>
void each_window(const Schedule& schedule, int steps, Visit visit) {
  const auto rows = static_cast<double>(schedule.streets.rows);
  for (int64_t row = 0; row < schedule.streets.rows; ++row) {
    const std::vector<Window> windows = schedule.windows(row, steps);
    const double share = 1 / (rows * static_cast<double>(windows.size()));
    for (size_t index = 0; index < windows.size(); ++index)
      visit(row, windows[index], static_cast<double>(row) / rows + static_cast<double>(index) * share, share);
  }
}

/// Adds the sum of a[i] * b[i] to a total of three words.
void add_products(const uint64_t* a, const uint64_t* b, size_t size, Uint128& low, uint64_t& high) {
  Uint128 sum = low;
  uint64_t carries = high;
  for (size_t i = 0; i < size; ++i) carries += __builtin_add_overflow(sum, Uint128{a[i]} * b[i], &sum) ? 1 : 0;
  low = sum;
  high = carries;
}

/// The paths that the frontier has not finished, and that leave its current cell, in column `col`, without a street.
mpz_class paths_avoiding(int col, const Window& window, const Schedule& schedule, const Layout& layout,
                         const Planes& untouched, std::span<const Buffer<uint64_t>> ways_on) {
  mpz_class total;
  mpz_class part;
  for (size_t plane = 0; plane < untouched.size(); ++plane) {
    for (size_t other = 0; other < ways_on.size(); ++other) {
      Uint128 low = 0;
      uint64_t high = 0;
      for (int phase = 0; phase < kPhases; ++phase) {
        if (!window.live[phase] || col >= schedule.spans[phase]) continue;
        // Sets that differ only left of the column lie together in both.
        for (uint32_t set = 0; layout.holds({phase, true, set}); set += 1U << col) {
          const size_t first = layout.at({phase, true, set});
          add_products(untouched[plane].data() + (first - layout.first_untouched()),
                       ways_on[other].data() + layout.at({phase, false, set << 1}),
                       layout.at({phase, true, set + (1U << col)}) - first, low, high);
        }
      }
      const std::array<uint64_t, 3> words = {static_cast<uint64_t>(low), static_cast<uint64_t>(low >> 64), high};
      mpz_import(part.get_mpz_t(), words.size(), -1, sizeof(uint64_t), 0, 0, words.data());
      total += part << (plane + other) * kBatchDigitBits;
    }
  }
  return total;
}

}  // namespace

Cost dense_count_cost(const Schedule& schedule, const Arithmetic& arithmetic, const Runtime& runtime) {
  const Cost one = sweep_cost(schedule, 1);
  if (arithmetic.kind == Arithmetic::Kind::modular || fits_double(schedule, arithmetic)) return one;
  if (needs_residues(schedule, runtime)) return {one.seconds * residues_needed(schedule), one.bytes};
  return sweep_cost(schedule, digits_needed(schedule));
}

Number count_densely(const Schedule& schedule, const Arithmetic& arithmetic, Job& job) {
  LinkPatterns patterns;
  const Layout layout(schedule, patterns);
  const auto sweep = [&](Batch::Kind kind, uint64_t modulus, double pass = 0, double passes = 1) {
    Sweeper sweeper(schedule, layout, patterns, Sweeper::Pass::forward, kind, modulus, job);
    each_window(schedule, kStepsPerWindow, [&](int64_t /*row*/, const Window& window, double done, double share) {
      sweeper.cross(window, (pass + done) / passes, share / passes);
    });
    if (kind == Batch::Kind::doubles) return Number(Approx{std::bit_cast<double>(sweeper.counts()[0][0]), 0});
    mpz_class total;
    read_count(sweeper.counts(), 0, total);
    return Number(total);
  };
  if (arithmetic.kind == Arithmetic::Kind::modular) return sweep(Batch::Kind::residues, arithmetic.modulus);
  if (fits_double(schedule, arithmetic)) return sweep(Batch::Kind::doubles, 0);
  if (!needs_residues(schedule, job.runtime())) return as_number(to_integer(sweep(Batch::Kind::digits, 0)), arithmetic);

  // The Chinese remainder theorem needs no primes, only moduli that share no factor.
  mpz_class total;
  mpz_class product = 1;
  uint64_t modulus = uint64_t{1} << 63;
  const double passes = residues_needed(schedule);
  for (int pass = 0; pass < passes; ++pass) {
    mpz_class inverse;
    while (mpz_invert(inverse.get_mpz_t(), product.get_mpz_t(), whole_modulus(modulus).get_mpz_t()) == 0) --modulus;
    const mpz_class residue = to_integer(sweep(Batch::Kind::residues, modulus, pass, passes));
    const mpz_class whole = whole_modulus(modulus);
    total += product * ((residue + whole - total % whole) * inverse % whole);
    product *= whole;
  }
  return as_number(total, arithmetic);
}

Cost dense_visits_cost(const Schedule& schedule) {
  const double planes = digits_needed(schedule);
  const Cost sweep = sweep_cost(schedule, planes);
  const double products = 0.27 * schedule.work * (planes + 1) * (planes + 2) / 6;
  return {8 * sweep.seconds + 1e-9 * products,
          sweep.bytes + 0.27 * sizeof(uint64_t) * schedule.states *
                            static_cast<double>(schedule.streets.crossings.size()) * (planes + 1) / 2};
}

// The paths through a cell are all the paths but those that avoid it. Those are finished before it, or else the product
// of the ways to reach it untouched and the ways to go on without it.
DenseVisits visits_densely(const Schedule& schedule, Job& job) {
  LinkPatterns patterns;
  const Layout layout(schedule, patterns);
  const size_t cells = schedule.streets.crossings.size();
  DenseVisits visits{0, std::vector<mpz_class>(cells)};
  std::vector<Window> windows;
  std::vector<Planes> untouched;
  {
    Sweeper forward(schedule, layout, patterns, Sweeper::Pass::forward_whole, Batch::Kind::digits, 0, job);
    each_window(schedule, 1, [&](int64_t /*row*/, const Window& window, double done, double share) {
      read_count(forward.counts(), 0, visits.through[windows.size()]);
      forward.cross(window, done / 2, share / 2);
      windows.push_back(window);
      untouched.push_back(copy_of(forward.counts(), layout.first_untouched()));
    });
    read_count(forward.counts(), 0, visits.total);
  }
  Sweeper backward(schedule, layout, patterns, Sweeper::Pass::backward, Batch::Kind::digits, 0, job);
  const double share = 0.5 / static_cast<double>(cells);
  for (size_t cell = cells; cell-- > 0;) {
    const Window& window = windows[cell];
    mpz_class& through = visits.through[cell];
    if (schedule.streets.crossings[cell].required) {
      through = visits.total;
    } else {
      const int col = window.first + window.width() - 1;
      through =
          visits.total - through - paths_avoiding(col, window, schedule, layout, untouched[cell], backward.counts());
    }
    untouched.pop_back();
    backward.cross(window, 1 - share * static_cast<double>(cell + 1), share);
  }
  return visits;
}

Cost DenseSampler::cost(const Schedule& schedule) {
  const double planes = digits_needed(schedule);
  const Cost sweep = sweep_cost(schedule, planes);
  const double windows = static_cast<double>(schedule.streets.rows) *
                         std::ceil(static_cast<double>(schedule.streets.cols) / kStepsPerWindow);
  return {2 * sweep.seconds, sweep.bytes * (1 + windows * (planes + 1) / (2 * planes)) + 1e4 * windows};
}

DenseSampler::DenseSampler(Schedule schedule, Job& job)
    : schedule_(std::move(schedule)), layout_(schedule_, patterns_) {
  Sweeper sweeper(schedule_, layout_, patterns_, Sweeper::Pass::forward, Batch::Kind::digits, 0, job);
  each_window(schedule_, kStepsPerWindow, [&](int64_t row, const Window& window, double done, double share) {
    stages_.push_back({row, window, copy_of(sweeper.counts())});
    sweeper.cross(window, done, share);
  });
  read_count(sweeper.counts(), 0, total_);
}

}  // namespace gridpaths::avoiding
