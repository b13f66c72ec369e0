#pragma once

#include <span>

#include "read/text/layout.hpp"

namespace gridpaths {

constexpr size_t kLongestTitle = 20;  // lines

struct TextLine {
  std::string_view text;
  int64_t number;
};
using Lines = std::span<const TextLine>;
/// The first lines of a text that are not blank: enough to see past a title and a size line.
class Head {
 public:
  Head(const InputFile& input, const ReadHints& hints, Job& job);

  [[nodiscard]] Lines lines() const { return lines_; }
  /// Those after the line of that number, with the lines that hold only spaces.
  [[nodiscard]] Lines with_spaces(int64_t after) const;
  [[nodiscard]] TextLayout starting_at(const TextLine& line) const {
    return {.offset = offset_ + static_cast<uint64_t>(line.text.data() - text_.data()),
            .line = line.number,
            .newline = newline_,
            .line_bytes = line.text.size() + 2};
  }

 private:
  void refuse_other_encodings() const;

  uint64_t offset_;
  std::string text_;
  char newline_ = '\n';
  std::vector<TextLine> lines_, with_spaces_;
};

TextLayout find_ragged_layout(Bytes& bytes, const Head& head, const ReadHints& hints, Job& job);

}  // namespace gridpaths
