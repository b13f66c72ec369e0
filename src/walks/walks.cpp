#include "walks/walks.hpp"

#include <algorithm>

#include "base/message.hpp"

namespace gridpaths {

std::array<std::pair<int64_t, int64_t>, 4> TermRange::corners() const {
  const Span first = ks(ns.begin);
  const Span last = ks(ns.end - 1);
  return {{{ns.begin, first.begin}, {ns.begin, first.end - 1}, {ns.end - 1, last.begin}, {ns.end - 1, last.end - 1}}};
}

double TermRange::size() const {
  const Span rows = ns.where(static_cast<int64_t>(last_k.per_n - first_k.per_n), last_k.constant - first_k.constant);
  if (rows.empty()) return 0;
  return static_cast<double>(rows.size()) * static_cast<double>(ks(rows.begin).size() + ks(rows.end - 1).size()) / 2;
}

uint64_t Walks::longest() const {
  Int128 most = 0;
  for (const auto& [n, k] : terms.corners()) most = std::max(most, length->at(n, k) / length_divisor);
  return static_cast<uint64_t>(std::min<Int128>(most, INT64_MAX));
}

std::vector<Target> Walks::targets() const {
  std::vector<Target> all;
  all.reserve(static_cast<size_t>(terms.size()));
  for (int64_t n = terms.ns.begin; n < terms.ns.end; ++n) {
    const Span ks = terms.ks(n);
    for (int64_t k = ks.begin; k < ks.end; ++k) {
      const Int128 scaled = length ? length->at(n, k) : 0;
      const Int128 whole = length_divisor == 1 ? scaled : scaled / length_divisor;
      if (scaled >= 0 && whole * length_divisor == scaled) all.push_back({n, k, static_cast<uint64_t>(whole)});
    }
  }
  if (!std::ranges::is_sorted(all, {}, &Target::length)) std::ranges::stable_sort(all, {}, &Target::length);
  return all;
}

unsigned Walks::rule_axes() const {
  PathRules on_moves = rules;
  on_moves.accept.clear();
  unsigned axes = 0;
  for (size_t axis = 0; axis < dimensions; ++axis) axes |= on_moves.reads(static_cast<int>(axis)) ? 1U << axis : 0;
  return axes;
}

bool Walks::is_plain() const { return rules.clauses().empty(); }

std::string Walks::point_text(const Point& point) const {
  std::string text;
  for (size_t axis = 0; axis < dimensions; ++axis)
    text += join(axis == 0 ? "" : ",", (read_axes >> axis & 1) != 0 ? join(start[axis] + point[axis]) : "*");
  return text;
}

void refuse_endless(std::string_view cause) {
  refuse_input("the walks are infinitely many, or can stray without bound: ", cause,
               "; bound them with --length, --goal or --within");
}

}  // namespace gridpaths
