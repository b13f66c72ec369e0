#include <string>

#include "base/message.hpp"
#include "engine/avoiding/backtrack/backtracker.hpp"
#include "engine/avoiding/single_paths.hpp"

namespace gridpaths::avoiding {
namespace {

/// Goes through the paths in order, one part of the graph after another.
class Cursor {
 public:
  Cursor(const Solver& solver, bool searches) : solver_(solver), searches_(searches) {}

  std::optional<Walk> next() {
    for (;;) {
      if (search_ && search_->next(solver_.job)) return search_->walk();
      if (!searches_ && ask_for_next()) return prefix_.value().walk();
      if (next_part_ == solver_.parts()) return std::nullopt;
      search_.reset();
      graph_ = simplified(solver_.scored_part(next_part_++));
      next_start_ = 0;
      if (searches_) search_.emplace(backtracker_.emplace(graph_).search(solver_.job));
    }
  }

 private:
  struct Fork {
    std::vector<Prefix::Step> options;
    size_t next = 0;
    bool has_path = false;  ///< so far
  };

  bool ask_for_next() {
    while (graph_ && (!forks_.empty() || next_start_ < graph_->starts.size())) {
      if (forks_.empty()) {
        if (!solver_.has_path(*graph_, prefix_.emplace(*graph_, graph_->starts[next_start_++]))) continue;
      } else if (!take_next_option(forks_.back(), prefix_.value())) {
        continue;
      }
      const bool is_path = prefix_.value().is_path();
      forks_.push_back({prefix_.value().options(), 0, is_path});
      if (is_path) return true;
    }
    return false;
  }

  bool take_next_option(Fork& fork, Prefix& prefix) {
    while (fork.next < fork.options.size()) {
      prefix.push(fork.options[fork.next++]);
      // Some path goes this far, so if it has not turned up yet it takes the last option.
      if ((fork.next == fork.options.size() && !fork.has_path) || solver_.has_path(*graph_, prefix)) {
        fork.has_path = true;
        return true;
      }
      prefix.pop();
    }
    forks_.pop_back();
    prefix.pop();
    return false;
  }

  const Solver& solver_;
  bool searches_;
  size_t next_part_ = 0, next_start_ = 0;
  SharedGraph graph_;
  std::optional<Backtracker> backtracker_;
  std::optional<Search> search_;
  std::optional<Prefix> prefix_;
  std::vector<Fork> forks_;
};

class AvoidingLister final : public Lister {
 public:
  AvoidingLister(Solver solver, bool searches, const Numbering& numbering)
      : solver_(std::move(solver)), searches_(searches), numbering_(numbering) {}

  const Trail* next() override {
    const std::optional<Walk> walk = cursor_.next();
    if (walk) trail_ = trail_of(*walk, solver_.whole(), numbering_);
    return walk ? &trail_ : nullptr;
  }

  void write_lines(uint64_t limit, const std::function<void(std::string_view)>& write, Job& job) const override {
    constexpr size_t kPiece = 1 << 16;
    std::vector<std::string> names;
    for (const MoveGraph::Place& place : solver_.whole().places) names.push_back(numbering_.text(place.cell) + ' ');
    const Solver solver = solver_.on(job);
    Cursor cursor(solver, searches_);
    std::string text;
    for (; limit > 0; --limit) {
      const std::optional<Walk> walk = cursor.next();
      if (!walk) break;
      for (const uint32_t place : walk->places) text += names[place];
      text.back() = '\n';
      // A path that a frontier has found was long in coming, and so will the next one be.
      if (text.size() < kPiece && searches_) continue;
      write(text);
      text.clear();
    }
    if (!text.empty()) write(text);
  }

 private:
  Solver solver_;
  bool searches_;
  const Numbering& numbering_;
  Cursor cursor_{solver_, searches_};
  Trail trail_;
};

}  // namespace

Trail trail_of(const Walk& walk, const MoveGraph& graph, const Numbering& numbering) {
  Trail trail{{}, walk.moves};
  trail.cells.reserve(walk.places.size());
  for (const uint32_t place : walk.places) trail.cells.push_back(numbering.shown(graph.places[place].cell));
  return trail;
}

std::unique_ptr<Lister> make_lister(const Solver& solver, bool searches, const Numbering& numbering) {
  return std::make_unique<AvoidingLister>(solver, searches, numbering);
}

}  // namespace gridpaths::avoiding
