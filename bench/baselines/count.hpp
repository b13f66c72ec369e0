// The numbers of the plain programs: modulo 1,000,000,007; GMP's with -DEXACT; long double with -DAPPROX.
#pragma once
#include <gmpxx.h>
#include <unistd.h>

#include <charconv>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#if defined(EXACT)
using Count = mpz_class;
#elif defined(APPROX)
using Count = long double;
#else
using Count = uint32_t;
#endif

constexpr uint32_t kModulus = 1'000'000'007;

// Each adds the term if `wanted`.
inline void add(uint32_t& total, uint32_t term, bool wanted = true) {
  total += term & -static_cast<uint32_t>(wanted);
  total = std::min(total, total - kModulus);
}
inline void add(uint8_t& total, uint8_t term, bool wanted = true) { total |= term & static_cast<uint8_t>(wanted); }
template <class Wide>
void add(Wide& total, const Wide& term, bool wanted = true) {
  if (wanted) total += term;
}

inline void multiply(uint32_t& total, uint32_t factor) { total = uint64_t{total} * factor % kModulus; }
template <class Wide>
void multiply(Wide& total, const Wide& factor) {
  total *= factor;
}

// Buffered standard output.
class Output {
 public:
  template <class... Value>
  void put(char after, Value... value) {
    char *const begin = room(32), *const end = std::to_chars(begin, begin + 31, value...).ptr;
    *end = after;
    filled_ = end + 1 - buffer_.data();
  }
  void put(char after, const mpz_class& value) {
    if (value.fits_ulong_p()) return put(after, value.get_ui());
    const char* const digits = mpz_get_str(room(mpz_sizeinbase(value.get_mpz_t(), 10) + 2), 10, value.get_mpz_t());
    filled_ += std::strlen(digits);
    buffer_[filled_++] = after;
  }
  void put(char after, long double value) { put_real(after, value, std::chars_format::scientific, 10); }
  void put_real(char after, long double value, std::chars_format format, int digits) {
    const bool fits = value == 0 || (value > 1e-300L && value < 1e300L) || value == -1;
    fits ? put(after, static_cast<double>(value), format, digits) : put(after, value, format, digits);
  }
  void put_text(const char* text, size_t size) {
    std::memcpy(room(size), text, size);
    filled_ += size;
  }
  void flush() {
    if (write(1, buffer_.data(), filled_) < 0) std::exit(1);
    filled_ = 0;
  }

 private:
  char* room(size_t size) {
    if (filled_ + size >= 1 << 16) flush();
    if (filled_ + size >= buffer_.size()) buffer_.resize(2 * (filled_ + size));
    return &buffer_[filled_];
  }

  std::vector<char> buffer_;
  size_t filled_ = 0;
};

// Says on standard error how long the computing took, without reading and printing.
class Stopwatch {
 public:
  void stop() const {
    std::fprintf(stderr, "%g\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count());
  }

 private:
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};
