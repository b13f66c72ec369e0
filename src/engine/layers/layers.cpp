#include "engine/layers/layers.hpp"

#include <array>
#include <atomic>

namespace gridpaths {

void Layer::read(const Packing& packing, int64_t row, int64_t col, size_t state, mpz_class& count) const {
  if (support_.span(row).contains(col)) return Exact::unpack(packing, at(row, col, state), count);
  count = 0;
}

Layer Layer::saved() const {
  Layer copy = *this;
  copy.saved_ = std::make_shared<Buffer<std::byte>>(bytes() + 1);
  copy.data_ = copy.saved_->data();
  std::copy_n(data_, bytes(), copy.data_);
  return copy;
}

/// The calling thread lays out the next layer, and then joins the others, which share out the rows of this one.
class Layers {
 public:
  Layers(const Stencil& stencil, const Pass& pass, bool is_alone, Job& job)
      : stencil_(stencil),
        pass_(pass),
        job_(job),
        kernels_(sum_kernels(job.isa())),
        is_alone_(is_alone),
        number_(pass.after != nullptr ? pass.after->number_ + 1 : 0) {
    if (pass.after != nullptr) layer(number_ - 1) = *pass.after;
  }

  void lead(const std::function<void(const Layer&)>& visit) {
    Scratch scratch;
    find_support(number_);
    lay_out(number_);
    size_t work_since_tick = 0;
    for (size_t width = pass_.after != nullptr ? pass_.after->width_ : pass_.packing.least_width();; ++number_) {
      Layer& now = layer(number_);
      allocate(now, width);
      compute(scratch);
      if (carried_.load(std::memory_order_relaxed)) {
        carried_ = false;
        now.width_ = ++width;
      }
      visit(now);
      if (number_ == pass_.last) break;
      work_since_tick += now.bytes() + kBytesPerTick / 256;
      if (work_since_tick < kBytesPerTick) continue;
      work_since_tick = 0;
      job_.tick(static_cast<double>(number_) / static_cast<double>(pass_.last));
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
  static constexpr size_t kBytesPerTick = 1 << 20;

  struct Scratch {
    std::vector<Term> terms;
    std::vector<Span> holes;
    std::any masks;
  };

  Layer& layer(uint64_t number) { return layers_[number % layers_.size()]; }

  [[nodiscard]] Span computed(Span span) const {
    const int64_t begin = stencil_.aligned ? span.begin & -kGroup : span.begin;
    return {begin, begin + ((span.end - begin + kGroup - 1) & -kGroup)};
  }

  /// Calls read(row index, columns) if a row's span draws on the layer before through that move.
  template <class Read>
  void draw(const Support& before, int64_t row, Span span, Span lanes, Move move, Read read) const {
    const auto [index, shift] = before.locate(row - move.down);
    if (index >= 0 && !before.rows[index].meet(span.shifted(shift - move.right)).empty())
      read(index, lanes.shifted(shift - move.right));
  }

  void find_support(uint64_t number) {
    Support& support = layer(number).support_;
    support.clear();
    if (number > pass_.last) return;
    stencil_.find_support(number, layer(number - 1).support_, support);
    if (pass_.focus) support.crop(pass_.focus->widened(stencil_.moves, -static_cast<int64_t>(pass_.last - number)));
  }

  void lay_out(uint64_t number) {
    Layer& now = layer(number);
    now.number_ = number;
    now.rows_.resize(now.support_.rows.size());
    for (size_t i = 0; i < now.rows_.size(); ++i)
      now.rows_[i].stored = now.support_.rows[i].empty() ? Span{} : computed(now.support_.rows[i]);
    find_support(number + 1);
    const Support& next = layer(number + 1).support_;
    for (int64_t i = 0; i < std::ssize(next.rows); ++i) {
      if (next.rows[i].empty()) continue;
      const Span lanes = computed(next.rows[i]);
      for (const Move move : stencil_.moves) {
        draw(now.support_, next.first_row + i, next.rows[i], lanes, move, [&](int64_t index, Span read) {
          Span& stored = now.rows_[index].stored;
          stored = {std::min(stored.begin, read.begin), std::max(stored.end, read.end)};
        });
      }
    }
    now.lanes_ = 0;
    const int64_t line = pass_.packing.word() == 4 ? 16 : 8;
    for (size_t i = 0; i < now.rows_.size(); ++i) {
      Span& stored = now.rows_[i].stored;
      // Whole cache lines either side of the first computed lane, so that stores are aligned.
      const int64_t anchor = stored.empty() ? 0 : computed(now.support_.rows[i]).begin;
      stored = {anchor + ((stored.begin - anchor) & -line), anchor + ((stored.end - anchor + line - 1) & -line)};
      now.rows_[i].offset = std::exchange(now.lanes_, now.lanes_ + stored.end - stored.begin);
    }
  }

  void allocate(Layer& now, size_t width) {
    now.states_ = stencil_.pulls.size();
    now.word_ = pass_.packing.word();
    now.width_ = width;
    now.planes_ = width + pass_.packing.spare_planes();
    Buffer<std::byte>& storage = storage_[number_ % 2];
    if (now.bytes() >= storage.size()) {
      constexpr size_t kLarge = 1 << 24;
      storage = Buffer<std::byte>();
      storage.reset(now.bytes() + std::min(now.bytes(), kLarge) / 2 + now.bytes() / 8 + 1);
    }
    now.data_ = storage.data();
  }

  void compute(Scratch& scratch) {
    const Layer& now = layer(number_);
    const int64_t rows = std::ssize(now.rows_);
    if (!is_alone_) {
      pieces_ = rows == 1 ? now.support_.rows[0].size() * static_cast<int64_t>(now.width_) / kWordsPerTicket + 1 : 1;
      front_ = 0;
      back_ = pieces_ * ((rows + kRowsPerTicket - 1) / kRowsPerTicket);
      issued_.store(issued_ + back_, std::memory_order_release);
    }
    if (number_ < pass_.last) lay_out(number_ + 1);
    if (is_alone_) {
      for (int64_t index = 0; index < rows; ++index) compute_row(index, 0, scratch);
      return;
    }
    work(scratch, true);
    job_.await(finished_, issued_);
  }

  /// The leader takes rows from the top and the others from the bottom, so that rows mostly stay in one core's cache.
  /// Returns how many tickets had been issued when none was left.
  int64_t work(Scratch& scratch, bool leads) {
    for (int64_t ticket = taken_;;) {
      if (ticket >= issued_.load(std::memory_order_acquire) || ended_) return ticket;
      if (!taken_.compare_exchange_weak(ticket, ticket + 1)) continue;
      const int64_t task = leads ? front_++ : --back_;
      const int64_t piece = pieces_ == 1 ? 0 : task;
      const int64_t begin = (task - piece) * kRowsPerTicket;
      const int64_t end = std::min<int64_t>(begin + kRowsPerTicket, std::ssize(layer(number_).rows_));
      for (int64_t index = begin; index < end; ++index) compute_row(index, piece, scratch);
      finished_.fetch_add(1, std::memory_order_release);
      ticket = taken_;
    }
  }

  void compute_row(int64_t index, int64_t piece, Scratch& scratch) {
    const Layer& now = layer(number_);
    const Layer& before = layer(number_ - 1);
    const Span span = now.support_.rows[index];
    if (span.empty()) return;
    const Stencil::Run run{number_, now.support_.first_row + index, computed(span)};
    const Span stored = now.rows_[index].stored;
    const size_t plane = now.plane_of(index);
    Groups groups{0, run.lanes.size() / kGroup};
    Span own = stored;
    if (pieces_ > 1) {
      groups = {groups.end * piece / pieces_, groups.end * (piece + 1) / pieces_};
      own = {piece == 0 ? stored.begin : run.lanes.begin + groups.first * kGroup,
             piece + 1 == pieces_ ? stored.end : run.lanes.begin + groups.end * kGroup};
    }
    scratch.holes.clear();
    if (stencil_.has_holes) stencil_.find_holes({run.layer, run.row, span}, scratch.holes);
    for (size_t state = 0; state < now.states_; ++state) {
      scratch.terms.clear();
      for (const Stencil::Pull& pull : stencil_.pulls[state]) {
        draw(before.support_, run.row, span, run.lanes, pull.offset, [&](int64_t source, Span read) {
          scratch.terms.push_back(
              {before.address(source, read.begin, pull.source), before.plane_of(source),
               pull.view == Link::kAlways ? nullptr : stencil_.mask(pull.view, run, scratch.masks)});
        });
      }
      const Sum sum{now.address(index, run.lanes.begin, state), plane, scratch.terms,
                    stencil_.seeded[state] ? stencil_.seeds(run) : nullptr};
      if (kernels_.sum(pass_.packing, sum, groups, now.width_) && !carried_.load(std::memory_order_relaxed))
        carried_ = true;
      const auto clear = [&](Span whole) {
        if (const Span hole = whole.meet(own); !hole.empty())
          kernels_.clear(now.address(index, hole.begin, state), hole.size() * now.word_, plane, now.planes_);
      };
      clear({stored.begin, span.begin});
      clear({span.end, stored.end});
      for (const Span hole : scratch.holes) clear(hole);
    }
  }

  const Stencil& stencil_;
  const Pass& pass_;
  Job& job_;
  const SumKernels& kernels_;
  bool is_alone_;
  std::array<Layer, 4> layers_;  ///< the one before, this one, the next, and the support of the one after
  std::array<Buffer<std::byte>, 2> storage_;
  uint64_t number_;
  int64_t pieces_ = 1;  ///< into which a lone row is cut
  alignas(64) int64_t front_ = 0;
  alignas(64) std::atomic<int64_t> back_ = 0;
  alignas(64) std::atomic<int64_t> issued_ = 0;
  alignas(64) std::atomic<int64_t> taken_ = 0;
  alignas(64) std::atomic<int64_t> finished_ = 0;
  alignas(64) std::atomic<bool> carried_ = false;
  std::atomic<bool> ended_ = false;
};

void run_layers(const Stencil& stencil, const Pass& pass, Job& job, const std::function<void(const Layer&)>& visit) {
  // The threads meet after every layer, which takes about a microsecond.
  constexpr double kSecondsPerShare = 4e-6;
  const auto count = static_cast<double>(pass.after != nullptr ? pass.last - pass.after->number() : pass.last + 1);
  const double shares = job.runtime().engine ? 1e6 : std::min(1e6, pass.seconds / count / kSecondsPerShare);
  const unsigned threads = job.threads_for(pass.seconds, static_cast<int64_t>(shares));
  Layers layers(stencil, pass, threads == 1, job);
  job.in_parallel(threads, [&](Job::Worker& worker) { worker.index == 0 ? layers.lead(visit) : layers.help(); });
}

}  // namespace gridpaths
