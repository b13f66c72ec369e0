// Between paths and their ranks, and samples.
#include <algorithm>

#include "base/integers.hpp"
#include "base/message.hpp"
#include "gridpaths/paths.hpp"
#include "number/rings.hpp"
#include "plan/crop.hpp"
#include "plan/planner.hpp"
#include "query/move_names.hpp"

namespace gridpaths {
namespace {

template <class Use>
auto with_sampler(const Grid& grid, const Problem& problem, bool needs_ranks, const Runtime& runtime, Use use) {
  if (needs_ranks && problem.weight)
    refuse_usage("--nth and --rank have no meaning with --weight; leave it out, or use --sample");
  Job job(runtime);
  return with_cropped_model(grid, problem, job, [&](const Model& model) {
    Task task(model, Arithmetic::exact());
    task.needs_ranks = needs_ranks;
    task.gives_counts = false;
    task.keep_moves();
    const std::unique_ptr<Sampler> sampler = answer(&EngineKind::sampler, task);
    if (sampler->total == 0) refuse_input("there is no path; the command count says why");
    return use(*sampler, model);
  });
}

/// Where a path goes, with the model that can name its moves.
using Take = std::function<void(Trail&, const Model&)>;

void take_nth(const Grid& grid, const Problem& problem, const mpz_class& rank, const Runtime& runtime,
              const Take& take) {
  with_sampler(grid, problem, true, runtime, [&](Sampler& sampler, const Model& model) {
    if (rank < 0 || rank >= sampler.total) {
      refuse_input("--nth counts from 0, and there are only ",
                   fits_uint64(sampler.total) ? sampler.total.get_str()
                                              : to_string(as_number(sampler.total, Arithmetic::approximate())),
                   " paths");
    }
    take(sampler.paths_of({rank})[0], model);
  });
}

void take_samples(const Grid& grid, const Problem& problem, uint64_t count, uint64_t seed, const Runtime& runtime,
                  const Take& take) {
  with_sampler(grid, problem, false, runtime, [&](Sampler& sampler, const Model& model) {
    constexpr uint64_t kCellsPerBatch = 4'000'000;
    const auto side = static_cast<uint64_t>(model.shape().rows + model.shape().cols);
    afford({2e-8 * static_cast<double>(count) * static_cast<double>(side)}, runtime, "ask for a smaller --sample");
    std::mt19937_64 random(seed);
    // The first batch is small if nothing is known of the paths' length.
    uint64_t cells = model.lengths        ? model.lengths->most
                     : model.longest_path ? std::min(*model.longest_path, 4 * side)
                                          : static_cast<uint64_t>(model.shape().cells());
    for (uint64_t left = count; left > 0;) {
      model.job.tick(1 - static_cast<double>(left) / static_cast<double>(count));
      const uint64_t batch = std::clamp<uint64_t>(kCellsPerBatch / (std::min(cells, kCellsPerBatch) + 16), 1, left);
      left -= batch;
      for (Trail& trail : sampler.draw(batch, random)) {
        cells = trail.cells.size();
        take(trail, model);
      }
    }
  });
}

}  // namespace

Path nth_path(const Grid& grid, const Problem& problem, const mpz_class& rank, const Runtime& runtime) {
  Path path;
  take_nth(grid, problem, rank, runtime, [&](Trail& trail, const Model& /*model*/) { path = std::move(trail.cells); });
  return path;
}

Moves nth_moves(const Grid& grid, const Problem& problem, const mpz_class& rank, const Runtime& runtime) {
  Moves moves;
  take_nth(grid, problem, rank, runtime,
           [&](const Trail& trail, const Model& model) { moves = MoveNames(model).of(trail); });
  return moves;
}

mpz_class rank_of(const Grid& grid, const Problem& problem, const Path& path, const Runtime& runtime) {
  return with_sampler(grid, problem, true, runtime,
                      [&](Sampler& sampler, const Model& /*model*/) { return sampler.rank_of(path); });
}

void sample_paths(const Grid& grid, const Problem& problem, uint64_t count, uint64_t seed,
                  const std::function<void(Path)>& take, const Runtime& runtime) {
  take_samples(grid, problem, count, seed, runtime,
               [&](Trail& trail, const Model& /*model*/) { take(std::move(trail.cells)); });
}

void sample_moves(const Grid& grid, const Problem& problem, uint64_t count, uint64_t seed,
                  const std::function<void(Moves)>& take, const Runtime& runtime) {
  std::optional<MoveNames> names;
  take_samples(grid, problem, count, seed, runtime, [&](const Trail& trail, const Model& model) {
    take((names ? *names : names.emplace(model)).of(trail));
  });
}

}  // namespace gridpaths
