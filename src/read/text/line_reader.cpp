#include "read/text/line_reader.hpp"

#include "base/budget.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "read/text/fields.hpp"

namespace gridpaths {

[[gnu::always_inline]] inline bool LineReader::next_line(Band& band, Span& line, int64_t wanted) {
  for (size_t searched = at_;;) {
    const std::string_view text(band.text.data(), band.text.size());
    const size_t end = std::min(text.find(layout_.newline, searched), text.size());
    if (end == text.size() && !ended_) {
      const size_t pending = text.size() - at_, expected = wanted * line_bytes_;
      const size_t more = std::max(expected > pending ? expected - pending : pending, size_t{256});
      afford({0, 2.0 * static_cast<double>(text.size() + more)}, job_.runtime(), "the lines of the input are too long");
      band.text.resize(text.size() + more);
      const size_t got = bytes_.read(offset_, band.text.data() + text.size(), more, job_);
      band.text.resize(text.size() + got);
      offset_ += got;
      ended_ = got < more;
      searched = text.size();
      continue;
    }
    if (at_ == text.size()) return false;
    std::string_view found = text.substr(at_, end - at_);
    while (found.ends_with('\r')) found.remove_suffix(1);
    line = {at_, found.size()};
    searched = at_ = std::min(end + 1, text.size());
    ++line_;
    if (is_row(found, layout_, hints_)) return true;
    if (gap_ == 0 && (layout_.drawn_with_spaces || !trim(found).empty())) gap_ = line_ - 1;
    if (spans_.empty() && at_ == text.size()) {
      band.text.clear();
      searched = at_ = 0;
    }
  }
}

void LineReader::fetch(Band& band, int64_t next_first) {
  if (band.first == 0) {
    offset_ = layout_.offset;
    line_ = layout_.line;
    line_bytes_ = layout_.line_bytes;
    ended_ = false;
    carried_.clear();
  }
  band.text.reset(carried_.size() + band.rows * line_bytes_ + 1024);
  band.text.assign(carried_.data(), carried_.size());
  band.line_numbers.clear();
  band.fault.clear();
  spans_.clear();
  at_ = 0;
  gap_ = 0;
  const auto promise = [&] { return join("line ", layout_.size_line, " promises ", counted(layout_.rows, "row")); };
  for (Span line{}; std::ssize(spans_) < band.rows && band.fault.empty();) {
    if (!next_line(band, line, band.rows - std::ssize(spans_))) {
      band.fault = join("line ", line_, ", column 1: a row is missing: the input ends after ",
                        band.first + std::ssize(spans_), ", but ", promise());
    } else if (gap_ != 0 && layout_.size_line == 0) {
      band.fault = join("line ", gap_, ", column 1: the row's cells are all empty; delete the line, or ",
                        layout_.drawn_with_spaces ? "fill it with spaces" : "write nan for no data");
    } else {
      spans_.push_back(line);
      band.line_numbers.push_back(line_ - 1);
    }
  }
  if (Span extra{}; band.fault.empty() && band.first + band.rows == layout_.rows && next_line(band, extra, 0)) {
    band.fault = join("line ", line_ - 1, ", column 1: an extra row: ", promise());
  }
  band.lines.clear();
  for (const Span span : spans_) band.lines.emplace_back(band.text.data() + span.begin, span.size);
  if (!spans_.empty())
    line_bytes_ = (spans_.back().begin + spans_.back().size - spans_.front().begin + 1) / spans_.size() + 1;

  if (const auto kept = static_cast<size_t>(next_first - band.first); kept < spans_.size()) {
    at_ = spans_[kept].begin;
    line_ = band.line_numbers[kept];
  }
  carried_.assign(band.text.data() + at_, band.text.size() - at_);
  if (!layout_.original_lines.empty()) {
    for (int64_t& number : band.line_numbers) number = layout_.original_lines[number - 1];
  }
}

}  // namespace gridpaths
