#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridpaths/runtime.hpp"

namespace gridpaths {

/// a(offset), a(offset + 1), and so on.
struct Terms {
  std::vector<mpz_class> values;
  int64_t offset = 0;
};

/// Reads a b-file or a plain list, whose first n is `offset`, or else 0.
/// Throws Error for any other text, and for a b-file that starts at another n than `offset`.
Terms parse_terms(std::string_view text, std::optional<int64_t> offset = {});

/// The same from a file, or from standard input for "-".
Terms read_terms(const std::string& path, std::optional<int64_t> offset = {}, const Runtime& runtime = {});

/// p[0](n) a(n) + p[1](n) a(n-1) + ... = 0, where the polynomials p have no common factor. It is not proved.
struct Guess {
  std::vector<std::vector<mpz_class>> polynomials;  ///< the coefficients of each, from the constant up; none for 0
  int64_t holds_from = 0;                           ///< it holds for the given terms from this n on
  uint64_t spare = 0;                               ///< how many terms confirm it, beyond those that determine it
};

/// The recurrence of the lowest order that the terms support, and then of the lowest degree.
/// Cost: a millisecond for 50 terms, and a second or two for thousands.
/// Throws Error, with the bounds that were searched, unless ten spare terms confirm one.
Guess guess(const Terms& terms, const Runtime& runtime = {});

/// Such as `(n + 1)*a(n) - (4*n - 2)*a(n-1) = 0`.
std::string to_string(const Guess& guess);

/// The first `count` terms: those given, and then those of the recurrence that guess() found for them.
/// Throws Error where p[0] vanishes, or a division leaves a remainder.
std::vector<mpz_class> extend(const Terms& terms, const Guess& guess, uint64_t count, const Runtime& runtime = {});

/// The same terms in decimal, one at a time, several times as fast as by converting them. Throws before the first.
void extend_as_text(const Terms& terms, const Guess& guess, uint64_t count,
                    const std::function<void(int64_t n, std::string_view term)>& take, const Runtime& runtime = {});

}  // namespace gridpaths
