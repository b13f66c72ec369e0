#include "graph/path_lines.hpp"

#include "base/digits.hpp"
#include "graph/walk.hpp"

namespace gridpaths {
namespace {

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

/// With a space after it, if the path rests there.
void append_cell(Buffer<char>& text, Facts facts, const Numbering& numbering) {
  constexpr size_t kLongest = 24;
  if (!facts.rests) return;
  const Cell cell = numbering.shown(facts.cell);
  text.resize(text.size() + kLongest);
  char* at = put_whole(text.end() - kLongest, cell.row);
  *at++ = ',';
  at = put_whole(at, cell.col);
  *at++ = ' ';
  text.resize(at - text.data());
}

/// Most paths differ from the one before only near the goal. So the vertices there keep the text of all their endings.
class Endings {
 public:
  void keep_first(const NodeList& node_list, const Numbering& numbering, uint64_t lines) {
    constexpr size_t kMostForOne = 1 << 14;
    const size_t most = 16 * std::min<uint64_t>(lines, 1 << 16);
    for (uint32_t vertex = 0; vertex < node_list.size() && text_.size() < most && vertex < most / 16; ++vertex) {
      size_t bytes = 0;
      for (const uint32_t target : node_list.targets_of(vertex)) {
        const std::span<const size_t> starts = starts_of(target);
        bytes += starts.empty() ? kMostForOne : starts.back() - starts.front();
      }
      const size_t first = starts_.size() - 1;
      if (bytes < kMostForOne) keep(node_list, vertex, numbering);
      ranges_.emplace_back(first, starts_.size() - 1);
    }
  }

  [[nodiscard]] const char* text() const { return text_.data(); }

  /// Where each of a vertex's endings starts in the text, and where the last ends. Empty if they are not kept.
  [[nodiscard]] std::span<const size_t> starts_of(uint64_t vertex) const {
    if (vertex >= ranges_.size() || ranges_[vertex].first == ranges_[vertex].second) return {};
    return {&starts_[ranges_[vertex].first], &starts_[ranges_[vertex].second] + 1};
  }

 private:
  void keep(const NodeList& node_list, uint32_t vertex, const Numbering& numbering) {
    const Facts facts = node_list.facts(vertex);
    if (facts.ends) {
      append_cell(text_, facts, numbering);
      text_.back() = '\n';
      starts_.push_back(text_.size());
    }
    for (const uint32_t target : node_list.targets_of(vertex)) {
      for (size_t i = ranges_[target].first; i < ranges_[target].second; ++i) {
        append_cell(text_, facts, numbering);
        const size_t size = starts_[i + 1] - starts_[i];
        text_.resize(text_.size() + size);
        std::copy_n(&text_[starts_[i]], size, text_.end() - size);
        starts_.push_back(text_.size());
      }
    }
  }

  Buffer<char> text_;
  std::vector<size_t> starts_{0};
  std::vector<std::pair<size_t, size_t>> ranges_;  ///< of `starts_`, for each of the first vertices
};

}  // namespace

template <class Dag>
void write_path_lines(const Dag& dag, const Numbering& numbering, uint64_t limit,
                      const std::function<void(std::string_view)>& sink, Job& job) {
  constexpr size_t kPiece = 1 << 18;
  constexpr std::array<char, 64> kNewline{'\n'};
  Endings endings;
  if constexpr (std::is_same_v<Dag, NodeList>) endings.keep_first(dag, numbering, limit);

  Buffer<char> prefix(1), lines(1);
  size_t filled = 0;
  const auto add_lines = [&](size_t prefix_size, const char* text, std::span<const size_t> starts) {
    const size_t bytes = prefix_size * (starts.size() - 1) + starts.back() - starts.front();
    if (filled + bytes > lines.size()) lines.resize(filled + bytes);
    copy_lines(lines.data() + filled, {prefix.data(), prefix_size}, text, starts);
    filled += bytes;
    limit -= starts.size() - 1;
    if (filled >= kPiece) {
      job.tick(0);
      sink({lines.data(), std::exchange(filled, 0)});
    }
  };
  for (Walk walk(dag); limit > 0 && !walk.done();) {
    const auto [vertex, size] = walk.current();
    if (const std::span<const size_t> starts = endings.starts_of(vertex); !starts.empty()) {
      add_lines(size, endings.text(), starts.first(std::min<uint64_t>(limit, starts.size() - 1) + 1));
      walk.skip();
      continue;
    }
    const Facts facts = dag.facts(vertex);
    prefix.resize(size);
    append_cell(prefix, facts, numbering);
    if (facts.ends) add_lines(prefix.size() - 1, kNewline.data(), std::array<size_t, 2>{0, 1});
    walk.enter(prefix.size());
  }
  if (filled != 0) sink({lines.data(), filled});
}

template void write_path_lines(const NodeList&, const Numbering&, uint64_t,
                               const std::function<void(std::string_view)>&, Job&);
template void write_path_lines(const PrunedGraph&, const Numbering&, uint64_t,
                               const std::function<void(std::string_view)>&, Job&);

}  // namespace gridpaths
