#include "write/sequences.hpp"

#include <algorithm>

#include "base/buffer.hpp"
#include "base/digits.hpp"
#include "base/job.hpp"
#include "base/message.hpp"

namespace gridpaths {
namespace {

class SequenceText {
 public:
  SequenceText(const Sequence& sequence, uint64_t offset, bool flat, bool json)
      : sequence_(sequence), offset_(offset), has_rows_(sequence.is_triangle && !flat), json_(json) {}

  [[nodiscard]] size_t lines() const { return has_rows_ ? sequence_.rows.size() : sequence_.size(); }

  /// At least those of the line, and what put_whole() may spill.
  [[nodiscard]] size_t most_bytes(size_t line) const {
    constexpr size_t kShortNumber = 24;
    size_t bytes = kShortNumber;
    for (size_t term = row(line).begin; term < row(line).end; ++term) {
      const auto* const whole = std::get_if<mpz_class>(&sequence_.numerators[term]);
      bytes += 8 + (whole != nullptr ? most_digits(*whole) : 2 * kShortNumber);
      if (!sequence_.denominators.empty()) bytes += most_digits(sequence_.denominators[term]);
    }
    return bytes;
  }

  char* put_line(char* at, size_t line) const {
    if (!json_) at = put_whole(at, offset_ + line);
    if (json_ && line != 0) *at++ = ',';
    if (json_ && has_rows_) *at++ = '[';
    const Sequence::Row terms = row(line);
    for (size_t term = terms.begin; term < terms.end; ++term) {
      if (!json_ || term != terms.begin) *at++ = json_ ? ',' : ' ';
      if (json_) *at++ = '"';
      at = put_term(at, term);
      if (json_) *at++ = '"';
    }
    if (!json_ || has_rows_) *at++ = json_ ? ']' : '\n';
    return at;
  }

 private:
  [[nodiscard]] Sequence::Row row(size_t line) const {
    return has_rows_ ? sequence_.rows[line] : Sequence::Row{0, line, line + 1};
  }

  char* put_term(char* at, size_t term) const {
    const auto* const whole = std::get_if<mpz_class>(&sequence_.numerators[term]);
    at = whole != nullptr && sgn(*whole) >= 0 ? put_whole(at, *whole)
                                              : std::ranges::copy(to_string(sequence_.numerators[term]), at).out;
    if (sequence_.denominators.empty() || sequence_.denominators[term] == 1) return at;
    *at++ = '/';
    return put_whole(at, sequence_.denominators[term]);
  }

  const Sequence& sequence_;
  uint64_t offset_;
  bool has_rows_, json_;
};

}  // namespace

// Threads take pieces of lines in turn, and each waits to hand its own over until the one before has gone.
void write_sequence(const Sequence& sequence, uint64_t offset, bool flat, bool json, const Sink& sink,
                    const Runtime& runtime) {
  constexpr size_t kPiece = 1 << 16;
  constexpr double kSecondsPerByte = 1e-9;
  const SequenceText text(sequence, offset, flat, json);
  struct Piece {
    size_t begin, end, bytes;
  };
  std::vector<Piece> pieces;
  for (size_t line = 0; line < text.lines(); ++line) {
    if (pieces.empty() || pieces.back().bytes >= kPiece) pieces.push_back({line, line, 0});
    pieces.back().end = line + 1;
    pieces.back().bytes += text.most_bytes(line);
  }
  if (json) sink(join(R"({"offset":)", offset, R"(,"terms":[)"));
  Job job(runtime);
  std::atomic<size_t> taken = 0;
  std::atomic<int64_t> written = 0;
  const double seconds = kSecondsPerByte * kPiece * static_cast<double>(pieces.size());
  job.in_parallel(job.threads_for(seconds, std::ssize(pieces)), [&](Job::Worker& /*worker*/) {
    Buffer<char> buffer;
    for (size_t index = taken++; index < pieces.size(); index = taken++) {
      buffer.reset(pieces[index].bytes + kSpill);
      char* at = buffer.data();
      for (size_t line = pieces[index].begin; line < pieces[index].end; ++line) at = text.put_line(at, line);
      job.await(written, static_cast<int64_t>(index));
      sink({buffer.data(), at});
      ++written;
    }
  });
  if (json) sink("]}\n");
}

void append_walk(const LatticeWalk& walk, bool json, std::string& text) {
  text += json ? "[" : "";
  for (const std::vector<int64_t>& point : walk) {
    text += &point == walk.data() ? "" : json ? "," : " ";
    text += json ? "[" : "";
    for (const int64_t& coordinate : point)
      text.append(&coordinate == point.data() ? "" : ",").append(std::to_string(coordinate));
    text += json ? "]" : "";
  }
  text += json ? ']' : '\n';
}

Figure walks_figure(const std::vector<LatticeWalk>& walks) {
  if (walks.empty()) refuse_usage("--output: there is no walk to draw; raise --sample");
  std::vector<Path> paths;
  for (const LatticeWalk& walk : walks) {
    Path& path = paths.emplace_back();
    for (const std::vector<int64_t>& point : walk)
      path.push_back(point.size() == 1 ? Cell{-point[0], std::ssize(path)} : Cell{-point.at(1), point[0]});
  }
  Cell first = paths[0].at(0);
  Cell last = first;
  for (const Path& path : paths) {
    for (const Cell cell : path) {
      first = {std::min(first.row, cell.row), std::min(first.col, cell.col)};
      last = {std::max(last.row, cell.row), std::max(last.col, cell.col)};
    }
  }
  Figure figure{Grid::empty(last.row - first.row + 1, last.col - first.col + 1)};
  for (Path& path : paths) {
    for (Cell& cell : path) cell = {cell.row - first.row, cell.col - first.col};
    figure.problem.starts.push_back(Cells::cell(path.at(0).row, path[0].col));
    figure.problem.goals.push_back(Cells::cell(path.back().row, path.back().col));
  }
  figure.paths = std::move(paths);
  return figure;
}

}  // namespace gridpaths
