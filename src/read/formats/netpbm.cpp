// Netpbm's bitmaps, grey maps and pixel maps, plain (P1 to P3) and raw (P4 to P6).
#include <charconv>
#include <span>

#include "base/budget.hpp"
#include "base/message.hpp"
#include "base/text.hpp"
#include "read/formats.hpp"

namespace gridpaths {
namespace {

void skip_comment(std::string_view& text) {
  if (text.starts_with('#')) text.remove_prefix(std::min(text.size(), text.find_first_of("\r\n")));
}

void skip_blanks(std::string_view& text) {
  for (skip_comment(text); !text.empty() && is_blank(text[0]); skip_comment(text)) text.remove_prefix(1);
}

uint64_t take_whole(std::string_view& text, uint64_t least, uint64_t most, std::string_view what) {
  skip_blanks(text);
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || value < least || value > most) {
    refuse_input("the Netpbm image needs ", what, " from ", least, " to ", most, ", but has ",
                 text.empty() ? "ended" : in_quotes(take_line(text)));
  }
  text.remove_prefix(end - text.data());
  return value;
}

bool claims(std::string_view head) {
  if (head.size() < 4 || head[0] != 'P' || head[1] < '1' || head[1] > '6' || !(is_blank(head[2]) || head[2] == '#'))
    return false;
  const std::string_view rest = trim(head.substr(2));
  return rest.starts_with('#') || (!rest.empty() && is_digit(rest[0]));
}

/// A set bit is black. Plain bits need no blanks between them, and raw rows fill whole bytes.
void read_bits(std::string_view& text, bool raw, uint64_t cols, std::span<uint16_t> levels, Job& job) {
  const uint64_t row_bytes = (cols + 7) / 8;
  for (size_t cell = 0; cell < levels.size(); ++cell) {
    job.tick_rarely(cell, levels.size());
    bool black = false;
    if (raw) {
      black = (text[cell / cols * row_bytes + cell % cols / 8] >> (7 - cell % cols % 8) & 1) != 0;
    } else {
      skip_blanks(text);
      std::string_view bit = text.substr(0, 1);
      black = take_whole(bit, 0, 1, "a bit") != 0;
      text.remove_prefix(1);
    }
    levels[cell] = black ? 0 : UINT8_MAX;
  }
  if (raw) text.remove_prefix(levels.size() / cols * row_bytes);
}

void read_levels(std::string_view& text, bool raw, bool coloured, uint64_t white, std::span<uint16_t> levels,
                 Job& job) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  const auto take_sample = [&]() -> int64_t {
    if (!raw) return static_cast<int64_t>(take_whole(text, 0, white, "a level"));
    if (white < 256) return *bytes++;
    bytes += 2;
    return bytes[-2] << 8 | bytes[-1];
  };
  for (size_t cell = 0; cell < levels.size(); ++cell) {
    job.tick_rarely(cell, levels.size());
    const int64_t first = take_sample();
    const int64_t green = coloured ? take_sample() : 0;
    levels[cell] = coloured ? grey_of(first, green, take_sample()) : first;
  }
  if (raw) text.remove_prefix(bytes - reinterpret_cast<const uint8_t*>(text.data()));
}

Raster decode(const InputFile& input, const ReadHints& /*hints*/, Job& job) {
  const Buffer<char> file = input.bytes->all(job);
  std::string_view text = std::string_view(file.data(), file.size()).substr(input.offset);
  const bool raw = text[1] >= '4';
  const bool bitmap = text[1] == '1' || text[1] == '4';
  const bool coloured = text[1] == '3' || text[1] == '6';
  text.remove_prefix(2);
  const uint64_t cols = take_whole(text, 1, INT32_MAX, "a width");
  const uint64_t rows = take_whole(text, 1, INT32_MAX, "a height");
  const uint64_t white = bitmap ? 1 : take_whole(text, 1, UINT16_MAX, "a highest level");
  skip_comment(text);
  text.remove_prefix(std::min<size_t>(1, text.size()));
  const uint64_t row_bytes = bitmap && raw ? (cols + 7) / 8 : cols * (coloured ? 3 : 1) * (raw && white > 255 ? 2 : 1);
  if (rows > text.size() / row_bytes)
    refuse_input("the Netpbm header promises ", rows, 'x', cols, " pixels, but the file ends before them");
  afford({0, static_cast<double>(2 * rows * cols + file.size())}, job.runtime(), "use a smaller image");
  Buffer<uint16_t> levels(rows * cols);
  bitmap ? read_bits(text, raw, cols, levels, job) : read_levels(text, raw, coloured, white, levels, job);
  if (const std::string_view more = trim(text); !more.empty() && !more.starts_with('#'))
    refuse_input("the Netpbm file has more than its ", rows, 'x', cols, " pixels; keep one image");
  return {owning_array(std::move(levels), Array::Type::u16, static_cast<int64_t>(rows), static_cast<int64_t>(cols)),
          {.kind = Shape::Kind::image}};
}

}  // namespace

extern const Format kNetpbmFormat{claims, nullptr, decode};

}  // namespace gridpaths
