// A count for each of many cells or vertices, which is summed once and then only read.
#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "base/job.hpp"
#include "number/rings.hpp"

namespace gridpaths {

template <class Value>
class Counts {
 public:
  Counts() = default;
  explicit Counts(size_t size) : values_(size) {}

  /// All zero, in the same memory.
  void reset(size_t size) { values_.clear(), values_.extend(size); }
  const Value& operator[](size_t at) const { return values_[at]; }
  [[nodiscard]] std::span<const Value> values() const { return {values_.data(), values_.size()}; }

  /// Each thread needs its own, and places of its own. links(visit) calls visit(place, whether the link exists).
  template <class Ring>
  class Writer {
   public:
    Writer(const Ring& ring, Counts& counts, Job& /*job*/) : ring_(ring), values_(counts.values_.data()) {}

    void set(size_t at, Value value) const { values_[at] = value; }
    void add(size_t at, Value term) const { ring_.add(values_[at], term); }

    /// Makes a zero the sum of the linked places, which are final, and of one if `ends`.
    template <class Links>
    void pull(size_t at, bool ends, Links links) const {
      Value total = ends ? ring_.one() : Value{};
      links([&](size_t from, bool exists) { add_if(ring_, exists, total, values_[from]); });
      values_[at] = total;
    }

    /// Adds a place, which is final, to the linked ones.
    template <class Links>
    void push(size_t at, Links links) const {
      const Value term = values_[at];
      links([&](size_t to, bool exists) { add_if(ring_, exists, values_[to], term); });
    }

   private:
    Ring ring_;
    Value* values_;
  };

 private:
  Buffer<Value> values_;
};

/// The limbs lie end to end in large blocks, and a count with only one term shares that term's. So these integers own
/// nothing, and GMP must only ever read them.
template <>
class Counts<mpz_class> {
  using Head = __mpz_struct;
  static_assert(sizeof(Head) == sizeof(mpz_class));

  // GMP may read a limb even of zero.
  static inline mp_limb_t limb_of_one = 1, limb_of_zero = 0;
  static constexpr Head kZero{0, 0, &limb_of_zero}, kOne{0, 1, &limb_of_one};

  class Pool {
   public:
    /// Room for at least so many limbs. Refuses to pass the memory limit.
    std::span<mp_limb_t> take(size_t limbs);
    void give_back(std::span<mp_limb_t> room) noexcept;

   private:
    std::mutex mutex_;
    std::vector<Block> blocks_;
    std::vector<std::span<mp_limb_t>> unused_;
    size_t bytes_ = 0;
  };

 public:
  Counts() = default;
  explicit Counts(size_t size);

  const mpz_class& operator[](size_t at) const { return values()[at]; }
  [[nodiscard]] std::span<const mpz_class> values() const {
    return {reinterpret_cast<const mpz_class*>(heads_.data()), heads_.size()};
  }

  template <class Ring>
  class Writer {
   public:
    Writer(const Ring& /*ring*/, Counts& counts, Job& /*job*/) : heads_(counts.heads_.data()), pool_(*counts.pool_) {}
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() { pool_.give_back(room_); }

    void set(size_t at, const mpz_class& value) {
      const int size = value.get_mpz_t()->_mp_size;
      heads_[at] = size == 0 ? kZero : Head{0, size, take(size)};
      std::copy_n(value.get_mpz_t()->_mp_d, size, heads_[at]._mp_d);
    }

    void add(size_t at, const mpz_class& term) {
      heads_[at]._mp_size == 0 ? set(at, term) : add_final(heads_[at], *term.get_mpz_t());
    }

    template <class Links>
    void pull(size_t at, bool ends, Links links) {
      if (ends) heads_[at] = kOne;
      links([&](size_t from, bool exists) {
        if (exists) add_final(heads_[at], heads_[from]);
      });
    }

    template <class Links>
    void push(size_t at, Links links) {
      links([&](size_t to, bool exists) {
        if (exists) add_final(heads_[to], heads_[at]);
      });
    }

   private:
    mp_limb_t* take(size_t limbs) {
      if (room_.size() < limbs) room_ = pool_.take(limbs);
      return std::exchange(room_, room_.subspan(limbs)).data();
    }

    void add_final(Head& total, Head term) {
      if (term._mp_size == 0) return;
      if (total._mp_size == 0) return static_cast<void>(total = {0, term._mp_size, term._mp_d});
      const Head longer = total._mp_size < term._mp_size ? term : total,
                 shorter = total._mp_size < term._mp_size ? total : term;
      if (total._mp_alloc <= longer._mp_size) {
        total._mp_alloc = longer._mp_size + 1;
        total._mp_d = take(total._mp_alloc);
      }
      const mp_limb_t carry = mpn_add(total._mp_d, longer._mp_d, longer._mp_size, shorter._mp_d, shorter._mp_size);
      total._mp_d[longer._mp_size] = carry;
      total._mp_size = longer._mp_size + static_cast<int>(carry);
    }

    Head* heads_;
    Pool& pool_;
    std::span<mp_limb_t> room_;
  };

 private:
  Buffer<Head> heads_;
  std::unique_ptr<Pool> pool_;
};

template <class Ring>
using CountsOf = Counts<typename Ring::Value>;

template <class Ring>
using WriterOf = typename CountsOf<Ring>::template Writer<Ring>;

}  // namespace gridpaths
