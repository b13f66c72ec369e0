#include "engine/sweep/sweep.hpp"

#include <atomic>

#include "model/mask_reader.hpp"

namespace gridpaths {
namespace {

class Pipeline {
 public:
  Pipeline(const SweepPlan& plan, const Arithmetic& arithmetic, double seconds, Job& job, const SweepOutputs& outputs)
      : plan_(plan),
        arithmetic_(arithmetic),
        job_(job),
        outputs_(outputs),
        threads_(job.threads_for(seconds, plan.strips())),
        progress_(threads_ + 1),
        edges_(plan.strips() > 1 && outputs.edges == nullptr ? plan.chunks(0) : 0),
        total_(as_number(0, arithmetic)) {
    if (outputs.edges == nullptr) return;
    outputs.edges->resize(plan.strips() - 1);
    for (std::vector<Record>& edge : *outputs.edges) edge.resize(plan.chunks(0));
  }

  /// Each thread calls work(worker, its strip), which takes strips in order and calls cross() on each.
  template <class Work>
  Number run(Work work) {
    job_.in_parallel(threads_, [&](Job::Worker& worker) {
      Strip strip(plan_, job_.isa(), outputs_.states);
      work(worker, strip);
    });
    return finished(total_, arithmetic_);
  }

  void cross(Strip& strip, int64_t index, Record& history) {
    const int64_t full = plan_.chunks(0), chunks = plan_.chunks(index);
    const auto await_above = [&](int64_t chunk) {
      if (index > 0) job_.await(counter(index - 1), (index - 1) * (full + 1) + chunk + 1);
    };
    for (int64_t chunk = 0; chunk < chunks; ++chunk) {
      if (chunk % 16 == 0 || plan_.packing.kind == Packing::Kind::limbs) {
        job_.tick((static_cast<double>(index) + static_cast<double>(chunk) / static_cast<double>(chunks)) /
                  static_cast<double>(plan_.strips()));
      }
      const int64_t needed = chunk + plan_.lead();
      await_above(std::min(needed, full - 1));
      strip.advance(chunk, index > 0 && needed < full ? edge(index - 1, needed) : nullptr,
                    index + 1 < plan_.strips() ? edge(index, chunk) : nullptr, outputs_.tile ? &history : nullptr);
      counter(index).store(index * (full + 1) + chunk + 1, std::memory_order_release);
      if (outputs_.tile) outputs_.tile({plan_, strip, history, index, chunk});
    }
    // In order, so that rounding does not depend on the threads.
    await_above(full);
    strip.add_totals(total_);
    counter(index).store((index + 1) * (full + 1), std::memory_order_release);
  }

 private:
  struct alignas(64) Counter {
    std::atomic<int64_t> chunks = 0;
  };

  // Strips end in order, so no more than these are in use at once.
  std::atomic<int64_t>& counter(int64_t strip) { return progress_[strip % progress_.size()].chunks; }
  // A strip writes behind where it reads, so one row of edges serves all.
  Record* edge(int64_t strip, int64_t chunk) {
    return outputs_.edges != nullptr ? &(*outputs_.edges)[strip][chunk] : &edges_[chunk];
  }

  const SweepPlan& plan_;
  const Arithmetic& arithmetic_;
  Job& job_;
  const SweepOutputs& outputs_;
  unsigned threads_;
  std::vector<Counter> progress_;
  std::vector<Record> edges_;
  Number total_;
};

}  // namespace

Number sweep_stream(const Model& model, const SweepPlan& plan, const Arithmetic& arithmetic, double seconds,
                    const std::vector<Factor>& factors) {
  const SweepOutputs none;
  // A band has several strips if they are small, so that threads meet less often.
  constexpr int64_t kLeastCells = 1 << 16;
  const int64_t together = std::max<int64_t>(1, kLeastCells / plan.lanes / std::max<int64_t>(plan.cols, kGroup));
  Feed feed{model, together * plan.lanes, plan.depth, 0};
  Pipeline pipeline(plan, arithmetic, seconds, model.job, none);
  Number total = pipeline.run([&](Job::Worker& worker, Strip& strip) {
    Record unused;
    BandFactors band_factors(model, factors, plan.packing);
    if (!factors.empty()) strip.use_factors(band_factors);
    for (MaskReader reader(feed); reader.next(worker);) {
      band_factors.read(reader.band(), reader.masks());
      for (int64_t index = worker.position * together;
           index < std::min(plan.strips(), (worker.position + 1) * together); ++index) {
        const int64_t first = index * plan.lanes, end = first + plan.lanes;
        strip.start(index, reader.masks(), model.starts.touches(first - plan.depth, end),
                    model.goals.touches(first, end));
        pipeline.cross(strip, index, unused);
      }
    }
  });
  model.finish_reading();
  if (auto* const approx = std::get_if<Approx>(&total);
      approx != nullptr && plan.packing.weighted && approx->mantissa != 0)
    approx->exponent -= Packing::kBias;
  return total;
}

bool strip_has(const Graph& graph, const SweepPlan& plan, int64_t strip, int view) {
  const int64_t first = std::max<int64_t>(0, strip * plan.lanes - plan.depth);
  const int64_t lanes = strip * plan.lanes + plan.lanes_in(strip) - first;
  const Bits bits = graph.masks.bits(
      plan.views[view].bit, std::min(plan.mirror({first, 0}).row, plan.mirror({first + lanes - 1, 0}).row) * plan.cols);
  uint8_t any = 0;
  for (const uint8_t cell : std::span(bits.plane, lanes * plan.cols)) any |= cell;
  return (any & bits.bit) != 0;
}

Number sweep_graph(const Graph& graph, const SweepPlan& plan, const Arithmetic& arithmetic, double seconds, Job& job,
                   const SweepOutputs& outputs) {
  Pipeline pipeline(plan, arithmetic, seconds, job, outputs);
  std::atomic<int64_t> next = 0;
  return pipeline.run([&](Job::Worker& /*worker*/, Strip& strip) {
    Record history;
    for (int64_t index = next++; index < plan.strips(); index = next++) {
      strip.start(index, graph.masks, strip_has(graph, plan, index, SweepPlan::kSeedView),
                  outputs.total && strip_has(graph, plan, index, SweepPlan::kTotalView));
      pipeline.cross(strip, index, history);
    }
  });
}

}  // namespace gridpaths
