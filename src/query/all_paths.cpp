#include "gridpaths/paths.hpp"
#include "plan/crop.hpp"
#include "plan/planner.hpp"
#include "query/move_names.hpp"

namespace gridpaths {

/// All that the lister refers to.
struct AllPaths::State {
  State(Grid cells, Problem posed, Runtime given)
      : grid(std::move(cells)), problem(std::move(posed)), runtime(std::move(given)) {}

  void plan(bool thorough) {
    task.reset();
    model.emplace(grid, problem, thorough, job);
    part = crop(*model);
    if (part) model.emplace(part->grid, part->problem, true, job).numbering.origin = part->origin;
    Task& listing = task.emplace(*model, Arithmetic::modulo(2));
    listing.keep_moves();
    lister = answer(&EngineKind::lister, listing);
  }

  Grid grid;
  Problem problem;
  Runtime runtime;
  Job job{runtime};
  std::optional<Cropped> part;
  std::optional<Model> model;
  std::optional<Task> task;
  std::unique_ptr<Lister> lister;
  const Trail* last = nullptr;
  std::optional<MoveNames> names;
};

AllPaths::AllPaths(const Grid& grid, const Problem& problem, const Runtime& runtime)
    : state_(std::make_unique<State>(grid, problem, runtime)) {
  try {
    state_->plan(false);
  } catch (const Unforeseen&) {
    state_->plan(true);
  }
  state_->job.detach();
}

AllPaths::AllPaths(AllPaths&&) noexcept = default;
AllPaths& AllPaths::operator=(AllPaths&&) noexcept = default;
AllPaths::~AllPaths() = default;

bool AllPaths::next(Path& path) {
  const Trail* const trail = state_->last = state_->lister->next();
  if (trail != nullptr) path = trail->cells;
  return trail != nullptr;
}

Moves AllPaths::moves() const {
  State& state = *state_;
  if (state.last == nullptr || !state.task) return {};
  return (state.names ? *state.names : state.names.emplace(state.task->model)).of(*state.last);
}

void AllPaths::write_lines(uint64_t limit, const std::function<void(std::string_view)>& write) const {
  Job job(state_->runtime);
  state_->lister->write_lines(limit, write, job);
}

}  // namespace gridpaths
