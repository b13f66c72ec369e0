// Modulo a prime, the counts up to each length obey a linear recurrence whose order is at most one more than the
// matrix's size, and their first terms give it. That takes the square of the size where squaring takes the cube.
#pragma once

#include <random>

#include "graph/transfer_matrix.hpp"
#include "number/recurrence.hpp"

namespace gridpaths {

/// The ring is Modular, with or without weights.
template <class Ring>
class PrimePowers {
 public:
  PrimePowers(const Ring& ring, const TransferMatrix& matrix, Job& job) : ring_(ring), matrix_(matrix), job_(job) {}

  [[nodiscard]] uint64_t total(Lengths lengths) const {
    const Recurrence recurrence = recurrence_of(Direction::backward, [&](const Buffer<uint64_t>& vector) {
      return matrix_.total(ring_, Direction::backward, vector);
    });
    uint64_t sum = recurrence.term(lengths.most);
    if (lengths.least > 0) ring_.subtract(sum, recurrence.term(lengths.least - 1));
    return sum;
  }

  /// What TransferMatrix::run() gives, by Wiedemann's method: a random combination of the nodes mostly obeys no shorter
  /// recurrence than all of them do. That is checked. With a tiny prime, every try may fail, which gives nothing.
  [[nodiscard]] std::optional<Buffer<uint64_t>> vector(Direction direction, Lengths lengths) const {
    constexpr int kTries = 20;
    std::mt19937_64 random(1);
    std::vector<uint64_t> mixture(matrix_.size());
    for (int tries = 0; tries < kTries; ++tries) {
      for (uint64_t& factor : mixture) factor = random() % ring_.modulus;
      const Recurrence recurrence = recurrence_of(direction, [&](const Buffer<uint64_t>& vector) {
        return dot_product(ring_, mixture.data(), vector.data(), mixture.size());
      });
      const Buffer<uint64_t> error = combined(direction, recurrence.characteristic());
      if (!std::ranges::all_of(error, Modular::is_zero)) continue;
      std::vector<uint64_t> factors = recurrence.factors(lengths.most);
      const std::vector<uint64_t> shorter =
          lengths.least > 0 ? recurrence.factors(lengths.least - 1) : std::vector<uint64_t>();
      for (size_t i = 0; i < shorter.size(); ++i) ring_.subtract(factors[i], shorter[i]);
      return combined(direction, factors);
    }
    return std::nullopt;
  }

 private:
  template <class Project>
  [[nodiscard]] Recurrence recurrence_of(Direction direction, Project project) const {
    std::vector<uint64_t> terms;
    matrix_.run(ring_, direction, {0, 2 * matrix_.resting() + 4}, job_,
                [&](const auto& vector) { terms.push_back(project(vector)); });
    return {ring_, std::move(terms), job_};
  }

  /// The sum of the first vectors, each times its factor.
  [[nodiscard]] Buffer<uint64_t> combined(Direction direction, const std::vector<uint64_t>& factors) const {
    Buffer<uint64_t> sum(matrix_.size());
    size_t length = 0;
    matrix_.run(ring_, direction, {0, factors.size()}, job_, [&](const auto& vector) {
      for (size_t node = 0; length < factors.size() && node < sum.size(); ++node)
        ring_.add_product(sum[node], factors[length], vector[node]);
      ++length;
    });
    return sum;
  }

  const Ring& ring_;
  const TransferMatrix& matrix_;
  Job& job_;
};

}  // namespace gridpaths
