#include "engine/layers/layers.hpp"

#include <array>
#include <atomic>

#include "base/sorted.hpp"
#include "model/moves.hpp"

namespace gridpaths {

void Terrain::follow(const Automaton& automaton, Direction direction) {
  const bool forward = direction == Direction::forward;
  pulls.resize(automaton.states.size());
  for (const Link& link : automaton.links) {
    moves.push_back(forward ? link.offset : -link.offset);
    pulls[forward ? link.to : link.from].push_back(
        {forward ? link.from : link.to, moves.back(), static_cast<size_t>(link.bit)});
  }
  sort_distinct(moves);
  for (uint32_t state = 0; state < automaton.states.size(); ++state) {
    const bool initial = state == automaton.initial, accepts = automaton.states[state].accepts;
    seeded.push_back(forward ? initial : accepts);
    if (forward ? accepts : initial) totalled.push_back(state);
  }
}

Packed Layer::at(int64_t row, int64_t col, size_t state) const {
  const auto [index, shift] = outline_.locate(row);
  return {address(index, col + shift, state), plane_of(index), width_};
}

/// The calling thread lays out the next layer, and then joins the others, which share out the rows of this one.
class Layers {
 public:
  Layers(const Terrain& terrain, const Packing& packing, Job& job)
      : terrain_(terrain), packing_(packing), job_(job), kernels_(sum_kernels(job.isa())) {}

  void lead(uint64_t last, const std::function<void(uint64_t, const Layer&)>& visit) {
    Scratch scratch;
    layer(0).outline_ = terrain_.outline(0, {});
    lay_out(0, last);
    for (size_t width = packing_.least_width();; ++number_) {
      Layer& now = layer(number_);
      now.states_ = terrain_.pulls.size(), now.word_ = packing_.word();
      now.width_ = width, now.planes_ = width + packing_.spare_planes();
      Buffer<std::byte>& storage = storage_[number_ % 2];
      if (const size_t bytes = now.lanes_ * now.planes_ * now.states_ * now.word_;
          bytes > storage.size() || storage.empty()) {
        afford({0, 3 * static_cast<double>(bytes)}, job_.runtime(), "use --mod or --approx, or ask for less");
        storage = Buffer<std::byte>();
        storage.reset(bytes + bytes / 2 + 1);
      }
      now.data_ = storage.data();
      pieces_ = std::ssize(now.rows_) == 1
                    ? now.outline_.rows[0].size() * static_cast<int64_t>(width) / kWordsPerTicket + 1
                    : 1;
      front_ = 0, back_ = pieces_ * ((std::ssize(now.rows_) + kRowsPerTicket - 1) / kRowsPerTicket);
      const int64_t tickets = issued_ + back_;
      issued_.store(tickets, std::memory_order_release);
      if (number_ < last) lay_out(number_ + 1, last);
      work(scratch, true);
      job_.await(finished_, tickets);
      now.width_ = width += carried_.exchange(false) ? 1 : 0;
      visit(number_, now);
      if (number_ == last) break;
      if (number_ % 16 == 0 || now.lanes_ * width > 1000)
        job_.tick(static_cast<double>(number_) / static_cast<double>(last));
    }
    ended_ = true;
    ++issued_;
  }

  void help() {
    Scratch scratch;
    while (!ended_) job_.await(issued_, work(scratch, false) + 1);
  }

 private:
  static constexpr int64_t kRowsPerTicket = 8, kWordsPerTicket = 1 << 13;

  struct Scratch {
    std::vector<Term> terms;
    std::vector<Span> holes;
  };

  Layer& layer(uint64_t number) { return layers_[number % layers_.size()]; }

  [[nodiscard]] Span computed(Span span) const {
    const int64_t begin = terrain_.masked ? span.begin / kGroup * kGroup : span.begin;
    return {begin, begin + round_up(span.end - begin, kGroup)};
  }

  /// Calls read(row index, columns) if a row's span draws on the layer before through that move.
  template <class Read>
  void draw(const Outline& before, int64_t row, Span span, Move move, Read read) const {
    const auto [index, shift] = before.locate(row - move.down);
    if (index >= 0 && !before.rows[index].meet(span.shifted(shift - move.right)).empty())
      read(index, computed(span).shifted(shift - move.right));
  }

  void lay_out(uint64_t number, uint64_t last) {
    Layer& now = layer(number);
    now.rows_.clear();
    for (const Span span : now.outline_.rows) now.rows_.push_back({span.empty() ? Span{} : computed(span)});
    const Outline& next = layer(number + 1).outline_ =
        number < last ? terrain_.outline(number + 1, now.outline_) : Outline{};
    for (int64_t i = 0; i < std::ssize(next.rows); ++i) {
      for (const Move move : terrain_.moves) {
        draw(now.outline_, next.first_row + i, next.rows[i], move,
             [&](int64_t index, Span read) { now.rows_[index].stored = now.rows_[index].stored.hull(read); });
      }
    }
    now.lanes_ = 0;
    const int64_t line = 64 / static_cast<int64_t>(packing_.word());
    for (size_t i = 0; i < now.rows_.size(); ++i) {
      Span& stored = now.rows_[i].stored;
      // Whole cache lines either side of the first computed lane, so that stores are aligned.
      const int64_t anchor = stored.empty() ? 0 : computed(now.outline_.rows[i]).begin;
      stored = {anchor - round_up(anchor - stored.begin, line), anchor + round_up(stored.end - anchor, line)};
      now.rows_[i].offset = std::exchange(now.lanes_, now.lanes_ + stored.end - stored.begin);
    }
  }

  /// The leader takes rows from the top and the others from the bottom, so that rows mostly stay in one core's cache.
  /// Returns how many tickets had been issued when none was left.
  int64_t work(Scratch& scratch, bool leads) {
    for (int64_t ticket = taken_;;) {
      if (ticket >= issued_.load(std::memory_order_acquire) || ended_) return ticket;
      if (!taken_.compare_exchange_weak(ticket, ticket + 1)) continue;
      const int64_t task = leads ? front_++ : --back_, piece = pieces_ == 1 ? 0 : task,
                    begin = (task - piece) * kRowsPerTicket,
                    end = std::min(begin + kRowsPerTicket, std::ssize(layer(number_).rows_));
      for (int64_t index = begin; index < end; ++index) compute_row(index, piece, scratch);
      finished_.fetch_add(1, std::memory_order_release);
      ticket = taken_;
    }
  }

  void compute_row(int64_t index, int64_t piece, Scratch& scratch) {
    const Layer &now = layer(number_), &before = layer(number_ + layers_.size() - 1);
    const Span span = now.outline_.rows[index], lanes = computed(span), stored = now.rows_[index].stored;
    if (span.empty()) return;
    const int64_t row = now.outline_.first_row + index;
    const size_t plane = now.plane_of(index);
    Groups groups{0, lanes.size() / kGroup};
    Span own = stored;
    if (pieces_ > 1) {
      groups = {groups.end * piece / pieces_, groups.end * (piece + 1) / pieces_};
      own = {piece == 0 ? stored.begin : lanes.begin + groups.first * kGroup,
             piece + 1 == pieces_ ? stored.end : lanes.begin + groups.end * kGroup};
    }
    scratch.holes.assign({{stored.begin, span.begin}, {span.end, stored.end}});
    terrain_.find_holes(number_, row, span, scratch.holes);
    for (size_t state = 0; state < now.states_; ++state) {
      scratch.terms.clear();
      for (const Terrain::Pull& pull : terrain_.pulls[state]) {
        draw(before.outline_, row, span, pull.offset, [&](int64_t source, Span read) {
          scratch.terms.push_back({before.address(source, read.begin, pull.source), before.plane_of(source),
                                   terrain_.masked ? terrain_.mask(pull.view, row, lanes.begin) : nullptr});
        });
      }
      const Sum sum{now.address(index, lanes.begin, state), plane, scratch.terms,
                    terrain_.seeded[state] ? terrain_.seeds(number_, row, lanes.begin) : nullptr};
      if (kernels_.sum(packing_, sum, groups, now.width_) && !carried_.load(std::memory_order_relaxed)) carried_ = true;
      for (const Span whole : scratch.holes) {
        if (const Span hole = whole.meet(own); !hole.empty())
          kernels_.clear(now.address(index, hole.begin, state), (hole.end - hole.begin) * now.word_, plane,
                         now.planes_);
      }
    }
  }

  const Terrain& terrain_;
  const Packing& packing_;
  Job& job_;
  const SumKernels& kernels_;
  std::array<Layer, 4> layers_;  ///< the one before, this one, the next, and the outline of the one after
  std::array<Buffer<std::byte>, 2> storage_;
  uint64_t number_ = 0;
  int64_t pieces_ = 1;  ///< into which a lone row is cut
  alignas(64) int64_t front_ = 0;
  alignas(64) std::atomic<int64_t> back_ = 0;
  alignas(64) std::atomic<int64_t> issued_ = 0;
  alignas(64) std::atomic<int64_t> taken_ = 0;
  alignas(64) std::atomic<int64_t> finished_ = 0;
  alignas(64) std::atomic<bool> carried_ = false, ended_ = false;
};

void run_layers(const Terrain& terrain, uint64_t last, const Packing& packing, double seconds, Job& job,
                const std::function<void(uint64_t, const Layer&)>& visit) {
  // The threads meet after every layer, which takes about a microsecond.
  constexpr double kSecondsPerShare = 4e-6;
  const double shares =
      job.runtime().engine ? 1e6 : std::min(1e6, seconds / (static_cast<double>(last) + 1) / kSecondsPerShare);
  Layers layers(terrain, packing, job);
  job.in_parallel(job.threads_for(seconds, static_cast<int64_t>(shares)),
                  [&](Job::Worker& worker) { worker.index == 0 ? layers.lead(last, visit) : layers.help(); });
}

Packing packing_for(const Terrain& terrain, const Arithmetic& arithmetic) {
  size_t terms = 0;
  for (const auto& pulls : terrain.pulls) terms = std::max(terms, pulls.size());
  return packing_for(arithmetic, terms);
}

Cost cost_of_layers(const Terrain& terrain, double layers, double rows, double cells, double words) {
  auto terms = static_cast<double>(terrain.pulls.size());
  for (const auto& pulls : terrain.pulls) terms += static_cast<double>(pulls.size());
  const double lanes = cells + rows * kGroup;
  return {layers * (2e-7 + terms * (8e-9 * rows + 4e-11 * lanes * words)),
          40 * words * lanes * static_cast<double>(terrain.pulls.size())};
}

}  // namespace gridpaths
