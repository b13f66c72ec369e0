#include "graph/sampler.hpp"

#include <algorithm>
#include <numeric>

#include "base/message.hpp"

namespace gridpaths {

mpz_class draw_below(const mpz_class& bound, std::mt19937_64& random) {
  const size_t bits = mpz_sizeinbase(mpz_class(bound - 1).get_mpz_t(), 2);
  std::vector<uint64_t> words((bits + 63) / 64);
  mpz_class drawn;
  do {
    std::ranges::generate(words, std::ref(random));
    mpz_import(drawn.get_mpz_t(), words.size(), -1, sizeof(uint64_t), 0, 0, words.data());
    mpz_fdiv_r_2exp(drawn.get_mpz_t(), drawn.get_mpz_t(), bits);
  } while (drawn >= bound);
  return drawn;
}

std::vector<mpz_class> running_sums(const std::vector<mpq_class>& shares) {
  mpz_class denominator = 1;
  for (const mpq_class& share : shares) denominator = lcm(denominator, share.get_den());
  std::vector<mpz_class> sums(shares.size());
  mpz_class sum;
  for (size_t i = 0; i < shares.size(); ++i) sums[i] = sum += shares[i].get_num() * (denominator / shares[i].get_den());
  return sums;
}

size_t draw_index(const std::vector<mpz_class>& sums, std::mt19937_64& random) {
  return sums.size() == 1 ? 0 : std::ranges::upper_bound(sums, draw_below(sums.back(), random)) - sums.begin();
}

std::vector<Trail> Sampler::draw(size_t count, std::mt19937_64& random) {
  std::vector<mpz_class> ranks(count);
  for (mpz_class& rank : ranks) rank = draw_below(total, random);
  return paths_of(std::move(ranks));
}

void refuse_rank(const Path& path, size_t index, std::string_view what) {
  refuse_input("--rank: this is not one of the counted paths: none ", what, ' ', path[index].row, ',', path[index].col,
               " (cell ", index + 1, " of the path)");
}

/// All walk together, stage by stage.
std::vector<Trail> CountedPaths::paths_of(std::vector<mpz_class> ranks) {
  std::vector<size_t> walkers(ranks.size());
  std::iota(walkers.begin(), walkers.end(), 0);
  if (starts_.size() > 1) std::ranges::sort(walkers, [&](size_t a, size_t b) { return ranks[a] < ranks[b]; });
  std::vector<Vertex> places(ranks.size()), next;
  mpz_class passed;
  auto start = starts_.begin();
  for (const size_t walker : walkers) {
    for (ranks[walker] -= passed; start + 1 != starts_.end(); ++start) {
      const mpz_class& onwards = ways(*start);
      if (ranks[walker] < onwards) break;
      ranks[walker] -= onwards;
      passed += onwards;
    }
    places[walker] = *start;
  }

  std::vector<Trail> paths(ranks.size());
  const auto arrives = [&](size_t walker, int64_t current) {
    mpz_class& rank = ranks[walker];
    for (Vertex& place = places[walker]; stage(place) == current;) {
      const Facts here = facts(place);
      if (here.rests) paths[walker].cells.push_back(numbering_.shown(here.cell));
      if (here.ends && --rank < 0) return true;
      successors(place, next);
      auto choice = next.begin();
      for (; choice + 1 != next.end(); ++choice) {
        const mpz_class& onwards = ways(*choice);
        if (rank < onwards) break;
        rank -= onwards;
      }
      note_move(place, choice - next.begin(), paths[walker]);
      place = *choice;
    }
    return false;
  };
  while (!walkers.empty()) {
    int64_t current = INT64_MAX;
    for (const size_t walker : walkers) {
      current = std::min(current, stage(places[walker]));
      leave(places[walker]);
    }
    std::erase_if(walkers, [&](size_t walker) {
      job_.tick_rarely(walker, ranks.size());
      return arrives(walker, current);
    });
  }
  return paths;
}

/// The places from `from`, not included, to the next at rest, if that can be on `cell`.
std::optional<std::vector<CountedPaths::Vertex>> CountedPaths::way_to(Vertex from, int64_t cell) const {
  std::vector<std::pair<Vertex, size_t>> pending{{from, 0}};
  std::vector<Vertex> way, next;
  std::optional<std::vector<Vertex>> found;
  while (!pending.empty()) {
    const auto [place, depth] = pending.back();
    pending.pop_back();
    way.resize(depth);
    if (depth > 0) way.back() = place;
    if (const Facts here = facts(place); depth > 0 && here.rests) {
      if (here.cell == cell && found)
        refuse_usage(
            "--rank: two moves lead from one of its cells to the next, so the cells name no one path; use --all");
      if (here.cell == cell) found = way;
      continue;
    }
    successors(place, next);
    for (const Vertex successor : next) pending.emplace_back(successor, depth + 1);
  }
  return found;
}

mpz_class CountedPaths::rank_of(const Path& path) {
  const auto cell_of = [&](size_t index) { return numbering_.number_of(path[index]); };
  if (path.empty()) refuse_usage("--rank needs the cells of a path");
  mpz_class rank;
  const auto start =
      std::ranges::find_if(starts_, [&, first = cell_of(0)](Vertex place) { return facts(place).cell == first; });
  if (start == starts_.end()) refuse_rank(path, 0, "starts at");
  for (const Vertex earlier : std::span(starts_.begin(), start)) rank += ways(earlier);
  Vertex place = *start;
  std::vector<Vertex> next;
  for (size_t index = facts(place).rests ? 1 : 0; index < path.size(); ++index) {
    const std::optional<std::vector<Vertex>> way = way_to(place, cell_of(index));
    if (!way) refuse_rank(path, index, "goes on to");
    for (const Vertex taken : *way) {
      if (facts(place).ends) ++rank;
      successors(place, next);
      for (auto earlier = next.begin(); *earlier != taken; ++earlier) rank += ways(*earlier);
      place = taken;
    }
  }
  if (!facts(place).ends) refuse_rank(path, path.size() - 1, "ends like this at");
  return rank;
}

}  // namespace gridpaths
