#include <array>
#include <charconv>

#include "engine/method.hpp"
#include "plan/count.hpp"
#include "gridpaths/paths.hpp"

namespace gridpaths {
namespace {

/// Visits the vertices of all paths, depth first.
class Walk {
 public:
  explicit Walk(const Network& network)
      : network_(network), stack_{{network.starts.begin(), network.starts.end(), 0}} {}

  /// The next vertex, and the `size` that was given on entering the one before it.
  bool next(uint32_t& vertex, size_t& size) {
    while (!stack_.empty() && stack_.back().next == stack_.back().end) stack_.pop_back();
    if (stack_.empty()) return false;
    vertex = *stack_.back().next++, size = stack_.back().size;
    return true;
  }
  void enter(uint32_t vertex, size_t size) {
    const std::span<const uint32_t> targets = network_.targets_of(vertex);
    stack_.push_back({targets.data(), targets.data() + targets.size(), size});
  }

 private:
  struct Level {
    const uint32_t *next, *end;
    size_t size;
  };
  const Network& network_;
  std::vector<Level> stack_;
};

/// May copy up to 64 bytes too many, which saves a call, and mostly a branch, for each short piece.
char* copy_roughly(char* out, const char* text, size_t size) {
  std::memcpy(out, text, 64);
  for (size_t at = 64; at < size; at += 32) std::memcpy(out + at, text + at, 32);
  return out + size;
}

/// A line for each ending, of which `starts` has one more than there are.
void copy_lines(char* out, std::string_view prefix, const char* text, std::span<const size_t> starts) {
  for (size_t i = 1; i < starts.size(); ++i) {
    out =
        copy_roughly(copy_roughly(out, prefix.data(), prefix.size()), text + starts[i - 1], starts[i] - starts[i - 1]);
  }
}

/// Most paths differ from the one before only near the goal. So the vertices there keep the text of all their endings.
class LineWriter {
 public:
  LineWriter(const Network& network, const Numbering& numbering) : network_(network), numbering_(numbering) {
    constexpr size_t kMostForOne = 1 << 14, kMostForAll = 1 << 20;
    for (uint32_t vertex = 0; vertex < network.size() && text_.size() < kMostForAll && vertex < kMostForAll / 16;
         ++vertex) {
      size_t bytes = 0;
      for (const uint32_t target : network.targets_of(vertex)) {
        bytes += kept(target) ? starts_[endings_[target].second] - starts_[endings_[target].first] : kMostForOne;
      }
      const size_t first = starts_.size() - 1;
      if (bytes < kMostForOne) keep_endings(vertex);
      endings_.emplace_back(first, starts_.size() - 1);
    }
  }

  void write(uint64_t limit, const std::function<void(std::string_view)>& sink, Job& job) const {
    constexpr size_t kPiece = 1 << 18;
    Buffer<char> prefix(1), lines(kPiece + kPiece / 8);
    size_t filled = 0, size = 0;
    const auto add_lines = [&](size_t prefix_size, const char* text, std::span<const size_t> starts) {
      const size_t bytes = prefix_size * (starts.size() - 1) + starts.back() - starts.front();
      if (filled + bytes > lines.size()) lines.resize(filled + bytes);
      copy_lines(lines.data() + filled, {prefix.data(), prefix_size}, text, starts);
      filled += bytes, limit -= starts.size() - 1;
      if (filled >= kPiece) job.tick(0), sink({lines.data(), std::exchange(filled, 0)});
    };
    constexpr std::array<char, 64> kNewline{'\n'};
    Walk walk(network_);
    for (uint32_t vertex = 0; limit > 0 && walk.next(vertex, size);) {
      if (kept(vertex)) {
        const auto [first, end] = endings_[vertex];
        add_lines(size, text_.data(), std::span(starts_).subspan(first, std::min<uint64_t>(limit, end - first) + 1));
        continue;
      }
      prefix.resize(size);
      append_cell(prefix, vertex);
      if (network_.vertices[vertex].ends) add_lines(prefix.size() - 1, kNewline.data(), std::array<size_t, 2>{0, 1});
      walk.enter(vertex, prefix.size());
    }
    if (filled != 0) sink({lines.data(), filled});
  }

 private:
  [[nodiscard]] bool kept(uint32_t vertex) const {
    return vertex < endings_.size() && endings_[vertex].first != endings_[vertex].second;
  }

  /// With a space after it, if the path rests there.
  void append_cell(Buffer<char>& text, uint32_t vertex) const {
    if (!network_.vertices[vertex].rests) return;
    constexpr size_t kLongest = 24;
    const Cell cell = numbering_.shown(
        {network_.vertices[vertex].cell / numbering_.cols, network_.vertices[vertex].cell % numbering_.cols});
    text.resize(text.size() + kLongest);
    char* at = std::to_chars(text.end() - kLongest, text.end(), cell.row).ptr;
    *at++ = ',';
    at = std::to_chars(at, text.end(), cell.col).ptr;
    *at++ = ' ';
    text.resize(at - text.data());
  }

  void keep_endings(uint32_t vertex) {
    if (network_.vertices[vertex].ends) {
      append_cell(text_, vertex);
      text_.back() = '\n';
      starts_.push_back(text_.size());
    }
    for (const uint32_t target : network_.targets_of(vertex)) {
      for (size_t i = endings_[target].first; i < endings_[target].second; ++i) {
        append_cell(text_, vertex);
        const size_t size = starts_[i + 1] - starts_[i];
        text_.resize(text_.size() + size);
        std::copy_n(&text_[starts_[i]], size, text_.end() - size);
        starts_.push_back(text_.size());
      }
    }
  }

  const Network& network_;
  const Numbering& numbering_;
  Buffer<char> text_;
  std::vector<size_t> starts_{0};                   ///< of each ending in the text
  std::vector<std::pair<size_t, size_t>> endings_;  ///< of each of the first vertices
};

}  // namespace

struct AllPaths::State {
  State(Runtime given, Numbering cells, Network found)
      : runtime(std::move(given)), numbering(cells), network(std::move(found)) {}

  Runtime runtime;
  Numbering numbering;
  Network network;
  Walk walk{network};
  Path path;
};

AllPaths::AllPaths(const Grid& grid, const Problem& problem, const Runtime& runtime) {
  Job job(runtime);
  with_model(grid, problem, job, [&](const Model& model) {
    Bounded bounded(model, model.machine());
    const double nodes = bounded.graph.nodes();
    begin({Engine::flow, "a search lists the nodes that lead to a goal", 3e-8 * nodes, 4 * nodes},
          Arithmetic::approximate(), job);
    state_ = std::make_unique<State>(runtime, model.numbering, network_of(model, bounded));
  });
}

AllPaths::AllPaths(AllPaths&&) noexcept = default;
AllPaths& AllPaths::operator=(AllPaths&&) noexcept = default;
AllPaths::~AllPaths() = default;

bool AllPaths::next(Path& path) {
  State& state = *state_;
  size_t size = 0;
  for (uint32_t number = 0; state.walk.next(number, size);) {
    const Network::Vertex& vertex = state.network.vertices[number];
    state.path.resize(size);
    if (vertex.rests)
      state.path.push_back(
          state.numbering.shown({vertex.cell / state.numbering.cols, vertex.cell % state.numbering.cols}));
    state.walk.enter(number, state.path.size());
    if (vertex.ends) return path = state.path, true;
  }
  return false;
}

void AllPaths::write_lines(uint64_t limit, const std::function<void(std::string_view)>& write) const {
  Job job(state_->runtime);
  LineWriter(state_->network, state_->numbering).write(limit, write, job);
}

}  // namespace gridpaths
