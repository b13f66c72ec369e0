// The offers of the layers for a series.
#include <algorithm>

#include "engine/layers/checkpoints.hpp"
#include "engine/layers/lattice_layers.hpp"
#include "model/moves.hpp"
#include "plan/planner.hpp"

namespace gridpaths {
namespace {

std::string_view reason_for(const LatticeLayers& layers) {
  return layers.layout().is_mirrored() ? "each term's length is known, and a mirror halves the points"
                                       : "each term's length is known";
}

Bid<bool> terms(SeriesTask& task) {
  const std::shared_ptr<LatticeLayers> layers = LatticeLayers::quickest(task);
  if (!layers) return std::nullopt;
  const auto run = [layers, &task] {
    const std::vector<Target>& targets = task.targets();
    if (targets.empty()) return true;
    const Pass pass{targets.back().length, layers->packing(task.arithmetic), layers->cost().seconds};
    auto target = targets.begin();
    const Layer* shown = nullptr;
    const std::function add = [&](int64_t row, Span lanes, uint32_t state) {
      add_lanes(pass.packing, shown->at(row, lanes.begin, state), lanes.size(), task.table.term(*target));
    };
    run_layers(*layers, pass, task.job, [&](const Layer& layer) {
      for (shown = &layer; target != targets.end() && target->length == layer.number(); ++target)
        layers->each_end(*target, layer, add);
    });
    return true;
  };
  return {{reason_for(*layers), task.in_all(layers->cost(), layers->bits()), run}};
}

/// Gives each walk a random rank, and follows it from the last layer down.
class LayerSampler {
 public:
  LayerSampler(std::shared_ptr<LatticeLayers> layers, const Target& target, Job& job)
      : layers_(std::move(layers)),
        target_(target),
        job_(job),
        checkpoints_(*layers_, target.length, layers_->cost().seconds, job) {
    each_end([&](const Walker& /*end*/) { total_ += value_; });
  }

  [[nodiscard]] bool is_empty() const { return total_ == 0; }

  std::vector<std::vector<Stride>> draw(size_t count, std::mt19937_64& random) {
    std::vector<Walker> walkers = place(count, random);
    std::vector<std::vector<Stride>> walks(count);
    checkpoints_.restart();
    for (uint64_t number = target_.length; number > 0; --number) {
      job_.tick(1 - static_cast<double>(number) / static_cast<double>(target_.length));
      Window window;
      for (const Walker& walker : walkers)
        window = window.hull({Span::only(walker.cell.row), Span::only(walker.cell.col)});
      const Layer& before = checkpoints_.layer(number - 1, window.widened(layers_->moves, -1));
      for (size_t i = 0; i < count; ++i) walks[i].push_back({descend(walkers[i], before)});
    }
    if (!layers_->layout().is_backward()) std::ranges::for_each(walks, std::ranges::reverse);
    return walks;
  }

 private:
  struct Walker {
    Cell cell;
    uint32_t state = 0;
    mpz_class rank;
  };

  /// With the end's count in `value_`.
  template <class Visit>
  void each_end(Visit visit) {
    layers_->each_end(target_, checkpoints_.last(), [&](int64_t row, Span lanes, uint32_t state) {
      for (int64_t col = lanes.begin; col < lanes.end; ++col) {
        checkpoints_.last().read(checkpoints_.packing(), row, col, state, value_);
        visit(Walker{{row, col}, state});
      }
    });
  }

  std::vector<Walker> place(size_t count, std::mt19937_64& random) {
    std::vector<Walker> walkers(count);
    std::vector<Walker*> order;
    for (Walker& walker : walkers) {
      walker.rank = draw_below(total_, random);
      order.push_back(&walker);
    }
    std::ranges::sort(order, [](const Walker* a, const Walker* b) { return a->rank < b->rank; });
    auto next = order.begin();
    mpz_class passed;
    each_end([&](const Walker& end) {
      for (; next != order.end() && (*next)->rank < passed + value_; ++next)
        **next = {end.cell, end.state, (*next)->rank - passed};
      passed += value_;
    });
    return walkers;
  }

  /// Returns the step that it took.
  uint32_t descend(Walker& walker, const Layer& before) {
    const Stencil::Run run{before.number() + 1, walker.cell.row, {walker.cell.col, walker.cell.col + kGroup}};
    const uint32_t state = walker.state;
    for (size_t index = 0;; ++index) {
      const Stencil::Pull& pull = layers_->pulls[state].at(index);
      if (pull.view != Link::kAlways && (*layers_->mask(pull.view, run, scratch_) & 1) == 0) continue;
      const Cell source = walker.cell + -pull.offset;
      before.read(checkpoints_.packing(), source.row, source.col, pull.source, value_);
      if (walker.rank < value_) {
        walker.cell = source;
        walker.state = pull.source;
        return layers_->step_of(state, index);
      }
      walker.rank -= value_;
    }
  }

  std::shared_ptr<LatticeLayers> layers_;
  Target target_;
  Job& job_;
  Checkpoints checkpoints_;
  std::any scratch_;
  mpz_class total_, value_;
};

Bid<WalkSampler> walks(SeriesTask& task) {
  const std::shared_ptr<LatticeLayers> layers = LatticeLayers::quickest(task);
  if (!layers) return std::nullopt;
  const auto run = [layers, &task]() -> WalkSampler {
    const auto sampler = std::make_shared<LayerSampler>(layers, task.targets()[0], task.job);
    return sampler->is_empty() ? WalkSampler() : WalkSampler{std::bind_front(&LayerSampler::draw, sampler)};
  };
  return {{reason_for(*layers), Checkpoints::cost(layers->cost(), task.walks.longest()), run}};
}

}  // namespace

extern const EngineKind lattice_layers_engine{.name = Engine::layers, .terms = terms, .walks = walks};

}  // namespace gridpaths
