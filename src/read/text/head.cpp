#include "read/text/head.hpp"

#include <algorithm>

#include "base/budget.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "read/text/fields.hpp"

namespace gridpaths {

Head::Head(const InputFile& input, const ReadHints& hints, Job& job) : offset_(input.offset) {
  constexpr size_t kEnoughBytes = 1 << 13, kEnoughLines = kLongestTitle + 4, kFewestLines = 4;
  for (size_t size = kEnoughBytes;; size *= 2) {
    afford({0, 20.0 * static_cast<double>(size)}, job.runtime(),
           "the first lines of the input are too long for a grid");
    text_ = input.bytes->part(offset_, size, job);
    refuse_other_encodings();
    const bool whole = text_.size() < size;
    newline_ = text_.find('\n') == std::string::npos && text_.find('\r') != std::string::npos ? '\r' : '\n';
    lines_.clear();
    with_spaces_.clear();
    std::string_view rest = text_;
    for (int64_t number = input.line; !rest.empty() && lines_.size() < kEnoughLines; ++number) {
      const size_t end = rest.find(newline_);
      if (end == std::string_view::npos && !whole) break;
      std::string_view line = rest.substr(0, end);
      rest.remove_prefix(std::min(rest.size(), line.size() + 1));
      while (line.ends_with('\r')) line.remove_suffix(1);
      const bool filled = !is_blank_row(line, hints);
      if (filled) lines_.push_back({line, number});
      if (hints.spaces_may_be_cells && (filled || is_all_spaces(line))) with_spaces_.push_back({line, number});
    }
    const auto is_long = [](const TextLine& line) { return line.text.size() > kEnoughBytes / 8; };
    if (whole || lines_.size() == kEnoughLines || (lines_.size() >= kFewestLines && is_long(lines_.back())) ||
        std::ranges::count_if(lines_, is_long) >= 2) {
      break;
    }
  }
  if (lines_.empty()) lines_ = with_spaces_;
  if (lines_.empty()) refuse_input("the input is empty; give a grid, or --size ROWSxCOLS for one without walls");
}

Lines Head::with_spaces(int64_t after) const {
  return {std::ranges::upper_bound(with_spaces_, after, {}, &TextLine::number), with_spaces_.end()};
}

void Head::refuse_other_encodings() const {
  if (text_.starts_with("\xFF\xFE") || text_.starts_with("\xFE\xFF")) {
    refuse_input("the input is in the encoding UTF-16 or UTF-32; save it as UTF-8");
  }
  if (text_.starts_with("\xFF\xD8\xFF")) refuse_input("the input is a JPEG image; convert it to PNG");
  if (text_.find('\0') != std::string::npos) {
    refuse_input(
        "the input is neither UTF-8 text (it may be UTF-16) nor TIFF, PNG, Netpbm or .npy; save it as one of these");
  }
}

}  // namespace gridpaths
