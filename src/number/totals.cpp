#include "number/totals.hpp"

namespace gridpaths {
namespace {

template <class Word>
Uint128 sum_of(Packed lane, size_t plane, int64_t lanes) {
  Uint128 sum = 0;
  for (; lanes > 0; --lanes, lane.at += sizeof(Word)) sum += lane.word<Word>(plane);
  return sum;
}

}  // namespace

void add_lanes(const Packing& packing, Packed first, int64_t lanes, Number& total) {
  if (auto* const approx = std::get_if<Approx>(&total)) {
    for (Approx term; lanes > 0; --lanes, first.at += packing.word()) {
      Approximate::unpack(packing, first, term);
      Approximate::add(*approx, term);
    }
    return;
  }
  mpz_class& whole = std::get<mpz_class>(total);
  if (packing.word() == 4 && lanes <= UINT32_MAX) {
    whole += operand(static_cast<uint64_t>(sum_of<uint32_t>(first, 0, lanes)));
    return;
  }
  if (lanes == 1 && packing.kind == Packing::Kind::limbs && sgn(whole) == 0)
    return Exact::unpack(packing, first, whole);
  // Each plane is summed alone, and what passes one limb moves on to the next.
  constexpr int kResidueRadix = 62;
  const int radix = packing.kind == Packing::Kind::limbs ? packing.radix : kResidueRadix;
  std::vector<uint64_t> limbs;
  limbs.reserve(first.width + 2);
  for (Uint128 sum = 0; limbs.size() < first.width || sum != 0; sum >>= radix) {
    if (const size_t plane = limbs.size(); plane < first.width)
      sum += packing.word() == 4 ? sum_of<uint32_t>(first, plane, lanes) : sum_of<uint64_t>(first, plane, lanes);
    limbs.push_back(static_cast<uint64_t>(sum) & ((uint64_t{1} << radix) - 1));
  }
  mpz_class term;
  Exact::unpack({.radix = radix}, {reinterpret_cast<const std::byte*>(limbs.data()), sizeof(uint64_t), limbs.size()},
                term);
  whole += term;
}

void add_number(Number& total, const Number& term) {
  if (auto* const whole = std::get_if<mpz_class>(&total)) return Exact::add(*whole, std::get<mpz_class>(term));
  Approximate::add(std::get<Approx>(total), std::get<Approx>(term));
}

Number finished(Number total, const Arithmetic& arithmetic) {
  const auto* const whole = std::get_if<mpz_class>(&total);
  return whole != nullptr && arithmetic.kind != Arithmetic::Kind::exact ? as_number(*whole, arithmetic)
                                                                        : std::move(total);
}

}  // namespace gridpaths
