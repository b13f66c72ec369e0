#include "engine/hops/power.hpp"

#include <atomic>
#include <bit>

#include "base/message.hpp"
#include "number/recurrence.hpp"
#include "number/rings/boolean.hpp"

namespace gridpaths {
namespace {

/// Squaring doubles the relative error, so 64 squarings need 64 more bits than a double has.
struct Precise {
  struct Value {
    mpf_class real{0, 192};
  };

  static Value one() { return {mpf_class(1, 192)}; }
  static void add(Value& total, const Value& term) { total.real += term.real; }
  static void add_product(Value& total, const Value& a, const Value& b) { total.real += a.real * b.real; }
  static Number number(const Value& value) {
    if (value.real.get_mpf_t()->_mp_exp >= INT64_MAX / 64)
      refuse_limit("the count is above 2^(2^63), which --approx cannot hold; use --mod");
    Approx approx;
    approx.mantissa = mpf_get_d_2exp(&approx.exponent, value.real.get_mpf_t());
    return approx;
  }
};

template <class Ring>
class Powers {
 public:
  using Value = typename Ring::Value;
  using Vector = std::vector<Value>;

  Powers(const Ring& ring, const TransferMatrix& hops, Job& job)
      : ring_(ring), hops_(hops), job_(job), size_(hops.resting()) {}

  /// The ways from each node to the goals: the sum of M^k e for k from `least` to `most`.
  Vector run(Lengths lengths) {
    Vector matrix(size_ * size_), ends(size_), unit(hops_.size()), column(size_);
    for (size_t to = 0; to < size_; ++to) {
      unit[to] = ring_.one();
      hops_.complete(ring_, unit);
      hops_.hop(ring_, unit, column);
      unit[to] = Value{};
      for (size_t from = 0; from < size_; ++from) matrix[from * size_ + to] = column[from];
    }
    for (const uint32_t end : hops_.ends()) ends[end] = ring_.one();

    // With P = M^(2^i) and B the sum of M^k e for k below 2^i, a bit of the range turns the sum S into B + P S.
    // Powers of M commute, so a bit of `least` can multiply both S and B at any time.
    const Uint128 range = Uint128{lengths.most - lengths.least} + 1;
    Vector block = ends, sum(size_);
    const auto bits = static_cast<int>(std::bit_width(lengths.most)) + 1;
    for (int bit = 0;; ++bit) {
      if ((range >> bit & 1) != 0) sum = times(matrix, sum, block);
      if ((Uint128{lengths.least} >> bit & 1) != 0)
        sum = times(matrix, sum, Vector(size_)), block = times(matrix, block, Vector(size_));
      if ((range | lengths.least) >> bit <= 1) break;
      block = times(matrix, block, block);
      matrix = squared(matrix, static_cast<double>(bit) / bits);
    }
    sum.resize(hops_.size());
    hops_.complete(ring_, sum);
    return sum;
  }

 private:
  void add_dot(Value& total, const Value* a, const Value* b) const {
    if constexpr (std::is_same_v<Ring, Modular>) {
      ring_.add(total, dot_product(ring_, a, b, size_));
    } else {
      for (size_t i = 0; i < size_; ++i) ring_.add_product(total, a[i], b[i]);
    }
  }

  Vector times(const Vector& matrix, const Vector& vector, Vector plus) const {
    for (size_t row = 0; row < size_; ++row) add_dot(plus[row], &matrix[row * size_], vector.data());
    return plus;
  }

  Vector squared(const Vector& matrix, double progress) const {
    Vector square(matrix.size());
    std::atomic<size_t> next = 0;
    const double seconds = (std::is_trivially_copyable_v<Value> ? 1e-9 : 5e-8) * std::pow(size_, 3);
    job_.in_parallel(job_.threads_for(seconds, static_cast<int64_t>(size_)), [&](Job::Worker& /*worker*/) {
      Vector column(size_);
      for (size_t to = next++; to < size_; to = next++) {
        job_.tick(progress);
        for (size_t via = 0; via < size_; ++via) column[via] = matrix[via * size_ + to];
        for (size_t from = 0; from < size_; ++from)
          add_dot(square[from * size_ + to], &matrix[from * size_], column.data());
      }
    });
    return square;
  }

  Ring ring_;
  const TransferMatrix& hops_;
  Job& job_;
  size_t size_;
};

template <class Ring>
Number by_matrix(const Ring& ring, const TransferMatrix& hops, Lengths lengths, Job& job) {
  return ring.number(hops.at_starts(ring, Powers<Ring>(ring, hops, job).run(lengths)));
}

/// The counts up to each length obey a recurrence of order at most one more than the matrix's, and modulo a prime
/// their first terms give it.
Number by_recurrence(Modular ring, const TransferMatrix& hops, Lengths lengths, Job& job) {
  std::vector<uint64_t> sums;
  hops.run(ring, {0, 2 * hops.resting() + 2}, job,
           [&](const auto& vector) { sums.push_back(hops.at_starts(ring, vector)); });
  const Recurrence recurrence(ring, std::move(sums), job);
  uint64_t total = recurrence.term(lengths.most);
  if (lengths.least > 0) ring.subtract(total, recurrence.term(lengths.least - 1));
  return ring.number(total);
}

bool is_prime(const Arithmetic& arithmetic) {
  return arithmetic.kind == Arithmetic::Kind::modular &&
         mpz_probab_prime_p(mpz_class(arithmetic.modulus).get_mpz_t(), 24) != 0;
}

}  // namespace

Method power_method(const TransferMatrix& hops, double growth, Lengths lengths, const Arithmetic& arithmetic,
                    Job& job) {
  const auto size = static_cast<double>(hops.resting()), squarings = static_cast<double>(std::bit_width(lengths.most));
  const double first_terms = 2e-9 * size * static_cast<double>(hops.links());
  if (is_prime(arithmetic)) {
    return {Engine::power, "the length is huge, and modulo a prime the counts obey a short recurrence",
            5e-5 + first_terms + 4e-9 * size * size * squarings, 100 * size};
  }
  const double products = size * size * (size + 3);
  Method method{Engine::power, "the length is huge and the board small, which suits matrix powers",
                first_terms + 1e-9 * products * squarings, 16 * size * size};
  if (arithmetic.kind == Arithmetic::Kind::modular) return method;
  const bool quick_to_measure = method.seconds < 0.1 && static_cast<double>(lengths.most) * growth < 4e18;
  method.seconds *= 60, method.bytes *= 8;
  if (arithmetic.kind == Arithmetic::Kind::approximate) return method;
  // Where loops are few, the counts grow far less than the choice of moves suggests.
  double bits = static_cast<double>(lengths.most) * growth;
  if (quick_to_measure && bits > 1e5) {
    bits = 0;
    for (const Approx ways : Powers(Approximate(), hops, job).run({0, lengths.most}))
      bits = std::max(bits, Approximate::log2(ways));
  }
  method.seconds += 2e-10 * products * bits * std::log2(bits + 2), method.bytes += size * size * bits / 8;
  return method;
}

Number power_total(const TransferMatrix& hops, Lengths lengths, const Arithmetic& arithmetic, Job& job) {
  if (is_prime(arithmetic)) return by_recurrence({arithmetic.modulus}, hops, lengths, job);
  if (arithmetic.kind == Arithmetic::Kind::approximate) return by_matrix(Precise(), hops, lengths, job);
  return with_ring(arithmetic, [&](const auto& ring) { return by_matrix(ring, hops, lengths, job); });
}

std::vector<bool> power_reaches(const TransferMatrix& hops, Lengths lengths, Job& job) {
  const auto size = static_cast<double>(hops.resting());
  const Method by_powers{Engine::power, "the length is huge and the board small, which suits matrix powers",
                         1e-10 * size * size * size * static_cast<double>(std::bit_width(lengths.most)),
                         2 * size * size};
  const Arithmetic words = Arithmetic::modulo(2);
  const Method method = pick({hops.method(lengths, words), by_powers}, job);
  begin(method, words, job);
  std::vector<bool> reaches;
  const auto note = [&](const auto& vector) {
    for (const uint32_t start : hops.starts()) reaches.push_back(vector[start] != 0);
  };
  method.engine == Engine::power ? note(Powers(Boolean(), hops, job).run(lengths))
                                 : note(hops.run(Boolean(), lengths, job, [](const auto& /*vector*/) {}));
  return reaches;
}

}  // namespace gridpaths
