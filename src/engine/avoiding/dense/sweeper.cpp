#include "engine/avoiding/dense/sweeper.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

namespace gridpaths::avoiding {
namespace {

constexpr double kSecondsPerSlot = 1e-9;

}  // namespace

Planes copy_of(std::span<const Buffer<uint64_t>> planes, size_t first) {
  Planes copy(planes.size());
  for (size_t plane = 0; plane < planes.size(); ++plane)
    copy[plane].assign(planes[plane].data() + first, planes[plane].size() - first);
  return copy;
}

void read_count(std::span<const Buffer<uint64_t>> planes, size_t at, mpz_class& value) {
  thread_local std::vector<uint64_t> digits;
  digits.clear();
  for (const Buffer<uint64_t>& plane : planes) digits.push_back(plane[at]);
  const size_t unused_bits = digits.size() == 1 ? 0 : 64 - kBatchDigitBits;
  mpz_import(value.get_mpz_t(), digits.size(), -1, sizeof(uint64_t), 0, unused_bits, digits.data());
}

Sweeper::Sweeper(const Schedule& schedule, const Layout& layout, LinkPatterns& patterns, Pass pass, Batch::Kind kind,
                 uint64_t modulus, Job& job)
    : schedule_(schedule),
      layout_(layout),
      patterns_(patterns),
      pass_(pass),
      kind_(kind),
      modulus_(modulus),
      job_(job) {
  planes_.emplace_back(layout.size());
  const ArrayName seed = pass == Pass::backward ? ArrayName{} : ArrayName{0, false, 0};
  const uint64_t one = kind == Batch::Kind::doubles ? std::bit_cast<uint64_t>(1.0) : modulus == 1 ? 0 : 1;
  if (layout.holds(seed)) planes_[0][layout.at(seed)] = one;
}

const Sweeper::Compiled& Sweeper::compiled(const Window& window) {
  Compiled& entry = latest_[{window.first, window.width()}];
  if (entry.window == window) return entry;
  entry = {window};
  // The sets of outside columns, by their ends in all and on the left.
  std::map<std::pair<int, int>, std::vector<uint32_t>, std::greater<>> classes;
  for (uint32_t set = 0;;) {
    classes[{std::popcount(set), std::popcount(set & ((1U << window.first) - 1))}].push_back(set);
    set = (set - window.occupied) & window.occupied;
    if (set == 0) break;
  }
  for (const auto& [ends, sets] : classes) {
    Program& program = entry.programs.emplace_back(window, ends.second, ends.first - ends.second, schedule_, patterns_);
    if (pass_ == Pass::backward) program.transpose();
    for (size_t first = 0; first < sets.size(); first += kBatchLanes) {
      // Spare lanes repeat the last set, and so store the same counts again.
      Task task{entry.programs.size() - 1, {}};
      for (size_t lane = 0; lane < kBatchLanes; ++lane)
        task.outside[lane] = sets[std::min(first + lane, sets.size() - 1)];
      entry.tasks.push_back(task);
      entry.work += static_cast<double>(program.slots) * window.width();
    }
  }
  return entry;
}

size_t Sweeper::run(const Compiled& compiled, const Task& task, size_t width, Scratch& scratch) {
  const Window& window = compiled.window;
  const Program& program = compiled.programs[task.program];
  Instruction clear{Instruction::Kind::clear, 0, 0, 0};
  scratch.in.clear();
  scratch.out.clear();
  for (const Program::Array& array : program.arrays) {
    Transfer transfer{array.slot_before, array.size, {}};
    // Only in the first row does a phase lack some sets, and there all lanes agree on that.
    if (!layout_.holds(in_grid(array.name, window, task.outside[0]))) {
      clear.size = program.slots;
      continue;
    }
    for (size_t lane = 0; lane < kBatchLanes; ++lane)
      transfer.at[lane] = layout_.at(in_grid(array.name, window, task.outside[lane]));
    const bool passing = array.name.untouched && pass_ == Pass::forward;
    if (!(passing && window.begins_row)) scratch.in.push_back(transfer);
    transfer.slot = array.slot_after;
    if (!(passing && window.ends_row)) scratch.out.push_back(transfer);
  }

  const BatchKernels& kernels = batch_kernels(job_.isa());
  const size_t stride = program.slots * kBatchLanes;
  // A sum that overflows has changed only the scratch, so the task can start again with one more digit.
  for (;; ++width) {
    if (scratch.slots.size() <= width * program.slots) scratch.slots.assign(width * program.slots + 1, {});
    const Batch batch{kind_, modulus_, reinterpret_cast<uint64_t*>(scratch.slots.data()), stride, width};
    if (clear.size != 0) kernels.run({&clear, 1}, batch);
    for (size_t plane = 0; plane < width; ++plane)
      kernels.gather(scratch.in, planes_[plane].data(), batch.words + plane * stride);
    if (!kernels.run(program.instructions, batch)) continue;
    for (size_t plane = 0; plane < width; ++plane)
      kernels.scatter(scratch.out, batch.words + plane * stride, planes_[plane].data());
    return width;
  }
}

void Sweeper::cross(const Window& window, double done, double share) {
  // One window multiplies a count by far less than a digit holds.
  if (kind_ == Batch::Kind::digits && planes_.size() == width_) planes_.emplace_back(layout_.size());
  // The untouched arrays end with their row. The next window overwrites them, but only for the sets that it takes.
  const bool skips_sets = std::popcount(window.occupied) + window.width() < schedule_.streets.cols;
  if (has_begun_ && (pass_ == Pass::backward ? window.ends_row : window.begins_row && skips_sets)) {
    for (Buffer<uint64_t>& plane : std::span(planes_).first(width_))
      std::fill(plane.begin() + layout_.first_untouched(), plane.end(), 0);
  }
  has_begun_ = true;
  const Compiled& entry = compiled(window);
  const size_t tasks = entry.tasks.size();
  const unsigned threads =
      job_.threads_for(entry.work * static_cast<double>(width_) * kSecondsPerSlot, static_cast<int64_t>(tasks));
  if (scratch_.size() < threads) scratch_.resize(threads);
  std::atomic<size_t> next = 0;
  std::atomic<size_t> width = width_;
  job_.in_parallel(threads, [&](Job::Worker& worker) {
    for (size_t task = next++; task < tasks; task = next++) {
      if (task % 16 == 0) job_.tick(done + share * static_cast<double>(task) / static_cast<double>(tasks));
      const size_t needed = run(entry, entry.tasks[task], width, scratch_[worker.index]);
      if (needed > width_) width = needed;
    }
  });
  width_ = width;
}

}  // namespace gridpaths::avoiding
