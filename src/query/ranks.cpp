// Between paths and their ranks. A sample is the path of a random rank.
#include <algorithm>
#include <numeric>
#include <random>

#include "base/message.hpp"
#include "gridpaths/paths.hpp"
#include "plan/path_space.hpp"

namespace gridpaths {
namespace {

using Place = PathSpace::Place;

template <class Use>
auto with_paths(const Grid& grid, const Problem& problem, const Runtime& runtime, Use use) {
  Job job(runtime);
  return with_model(grid, problem, job, [&](const Model& model) {
    Stored stored(model);
    const std::unique_ptr<PathSpace> space = path_space(model, stored);
    if (space->total == 0) refuse_input("there is no path; the command count says why");
    return use(*space, stored.graph, job);
  });
}

/// All walk together, stage by stage.
std::vector<Path> paths_of(std::vector<mpz_class> ranks, PathSpace& space, const Graph& graph, Job& job) {
  std::vector<size_t> walkers(ranks.size());
  std::iota(walkers.begin(), walkers.end(), 0);
  if (space.starts.size() > 1) std::ranges::sort(walkers, [&](size_t a, size_t b) { return ranks[a] < ranks[b]; });
  std::vector<Place> places(ranks.size()), next;
  mpz_class passed;
  auto start = space.starts.begin();
  for (const size_t walker : walkers) {
    for (ranks[walker] -= passed; start + 1 != space.starts.end(); ++start) {
      const mpz_class& ways = space.ways(*start);
      if (ranks[walker] < ways) break;
      ranks[walker] -= ways, passed += ways;
    }
    places[walker] = *start;
  }

  std::vector<Path> paths(ranks.size());
  const auto arrives = [&](size_t walker, int64_t stage) {
    mpz_class& rank = ranks[walker];
    for (Place& place = places[walker]; space.stage(place) == stage;) {
      const Facts facts = space.facts(place);
      if (facts.rests) paths[walker].push_back(graph.numbering.shown(facts.cell));
      if (facts.ends && --rank < 0) return true;
      space.successors(place, next);
      auto choice = next.begin();
      for (; choice + 1 != next.end(); ++choice) {
        const mpz_class& ways = space.ways(*choice);
        if (rank < ways) break;
        rank -= ways;
      }
      place = *choice;
    }
    return false;
  };
  while (!walkers.empty()) {
    int64_t stage = INT64_MAX;
    for (const size_t walker : walkers) stage = std::min(stage, space.stage(places[walker]));
    std::erase_if(walkers,
                  [&](size_t walker) { return job.tick_rarely(walker, ranks.size()), arrives(walker, stage); });
  }
  return paths;
}

/// The places from `from`, not included, to the next at rest, if that can be on `cell`.
std::optional<std::vector<Place>> way_to(const PathSpace& space, Place from, int64_t cell) {
  std::vector<std::pair<Place, size_t>> pending{{from, 0}};
  std::vector<Place> way, next;
  while (!pending.empty()) {
    const auto [place, depth] = pending.back();
    pending.pop_back();
    way.resize(depth);
    if (depth > 0) way.back() = place;
    if (const Facts facts = space.facts(place); depth > 0 && facts.rests) {
      if (facts.cell == cell) return way;
      continue;
    }
    space.successors(place, next);
    for (const Place successor : next) pending.emplace_back(successor, depth + 1);
  }
  return std::nullopt;
}

mpz_class rank_in(const Path& path, PathSpace& space, const Graph& graph) {
  const auto cell_of = [&](size_t index) {
    const Cell cell = graph.numbering.resolve(path[index], false, "--rank");
    return cell.row * graph.cols() + cell.col;
  };
  const auto refuse_at = [&](size_t index, std::string_view what) {
    refuse_input("--rank: this is not one of the counted paths: none ", what, ' ', path[index].row, ',',
                 path[index].col, " (cell ", index + 1, " of the path)");
  };
  if (path.empty()) refuse_usage("--rank needs the cells of a path");
  mpz_class rank;
  const auto start = std::ranges::find_if(
      space.starts, [&, first = cell_of(0)](Place place) { return space.facts(place).cell == first; });
  if (start == space.starts.end()) refuse_at(0, "starts at");
  for (const Place earlier : std::span(space.starts.begin(), start)) rank += space.ways(earlier);
  Place place = *start;
  std::vector<Place> next;
  for (size_t index = space.facts(place).rests ? 1 : 0; index < path.size(); ++index) {
    const std::optional<std::vector<Place>> way = way_to(space, place, cell_of(index));
    if (!way) refuse_at(index, "goes on to");
    for (const Place taken : *way) {
      if (space.facts(place).ends) ++rank;
      space.successors(place, next);
      for (auto earlier = next.begin(); *earlier != taken; ++earlier) rank += space.ways(*earlier);
      place = taken;
    }
  }
  if (!space.facts(place).ends) refuse_at(path.size() - 1, "ends like this at");
  return rank;
}

/// Fills words from the lowest up, cuts them to the bits of `bound - 1`, and tries again until that is below `bound`.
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

}  // namespace

Path nth_path(const Grid& grid, const Problem& problem, const mpz_class& rank, const Runtime& runtime) {
  return with_paths(grid, problem, runtime, [&](PathSpace& space, const Graph& graph, Job& job) {
    if (rank < 0 || rank >= space.total) {
      refuse_input("--nth counts from 0, and there are only ",
                   space.total.fits_ulong_p() ? space.total.get_str()
                                              : to_string(as_number(space.total, Arithmetic::approximate())),
                   " paths");
    }
    return paths_of({rank}, space, graph, job)[0];
  });
}

mpz_class rank_of(const Grid& grid, const Problem& problem, const Path& path, const Runtime& runtime) {
  return with_paths(grid, problem, runtime,
                    [&](PathSpace& space, const Graph& graph, Job& /*job*/) { return rank_in(path, space, graph); });
}

void sample_paths(const Grid& grid, const Problem& problem, uint64_t count, uint64_t seed,
                  const std::function<void(Path)>& take, const Runtime& runtime) {
  with_paths(grid, problem, runtime, [&](PathSpace& space, const Graph& graph, Job& job) {
    constexpr uint64_t kCellsPerBatch = 4'000'000;
    const auto side = static_cast<uint64_t>(graph.rows() + graph.cols());
    afford({2e-8 * static_cast<double>(count) * static_cast<double>(side)}, runtime, "ask for a smaller --sample");
    std::mt19937_64 random(seed);
    // The first batch is small if nothing is known of the paths' length.
    for (uint64_t left = count, cells = graph.longest_path ? std::min(*graph.longest_path, 4 * side) : graph.cells();
         left > 0;) {
      job.tick(1 - static_cast<double>(left) / static_cast<double>(count));
      std::vector<mpz_class> ranks(std::clamp<uint64_t>(kCellsPerBatch / (cells + 16), 1, left));
      for (mpz_class& rank : ranks) rank = draw_below(space.total, random);
      left -= ranks.size();
      for (Path& path : paths_of(std::move(ranks), space, graph, job)) cells = path.size(), take(std::move(path));
    }
  });
}

}  // namespace gridpaths
