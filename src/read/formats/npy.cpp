// NumPy's format, versions 1 to 3: a Python dictionary, and then the array's own bytes.
#include <algorithm>
#include <charconv>

#include "base/message.hpp"
#include "base/text.hpp"
#include "read/formats.hpp"

namespace gridpaths {
namespace {

[[noreturn]] void refuse_header() {
  refuse_input("the .npy file's header is damaged; save the array again with numpy.save");
}

/// What follows the key, up to `closer`.
std::string_view entry(std::string_view header, std::string_view key, std::string_view closers) {
  const size_t at = header.find(key), colon = header.find(':', at);
  if (colon == std::string_view::npos) refuse_header();
  header.remove_prefix(colon + 1);
  return trim(header.substr(0, header.find_first_of(closers)));
}

uint64_t whole_in(std::string_view text) {
  uint64_t value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) refuse_header();
  return value;
}

Raster decode(const InputFile& input, const ReadHints& /*hints*/, Job& job) {
  Buffer<char> file = input.bytes->all(job);
  if (file.size() < 12 || file[6] < 1 || file[6] > 3) refuse_header();
  const size_t length_bytes = file[6] == 1 ? 2 : 4;
  uint32_t length = 0;
  std::memcpy(&length, &file[8], length_bytes);
  const size_t start = 8 + length_bytes + length;
  if (start > file.size()) refuse_header();
  const std::string_view header(&file[8 + length_bytes], length);

  const std::string_view descr = entry(header, "descr", ",}");
  const char kind = descr.size() < 5 || descr[0] == '[' ? 'V' : descr[2] == 'b' ? 'u' : descr[2];
  const bool text = kind == 'S' || kind == 'U';
  const uint64_t count = kind == 'V' || kind == 'O' ? 0 : whole_in(descr.substr(3));
  const uint64_t size = kind == 'U' ? 4 : text ? 1 : count;
  const std::optional<Array::Type> type = kind == 'U' ? Array::Type::unicode
                                          : text      ? Array::Type::ascii
                                                      : number_type(kind, size);
  if (!type)
    refuse_input("the .npy file holds the type ", in_quotes(descr), "; save booleans, integers, floats or characters");

  std::vector<uint64_t> sides;
  for (const std::string_view side : words_of(entry(header, "shape", ")"), "(, ")) sides.push_back(whole_in(side));
  const bool strings = text && sides.size() == 1;
  if (strings) sides.push_back(count);
  const size_t dimensions = sides.size();
  while (sides.size() > 2 && std::ranges::find(sides, 1) != sides.end()) sides.erase(std::ranges::find(sides, 1));
  if (sides.size() != 2 || (text && !strings && count != 1)) {
    refuse_input("the .npy array has ", counted(dimensions + (text && !strings && count != 1 ? 1 : 0), "dimension"),
                 ", and a grid has two; save one band");
  }
  if (sides[0] == 0 || sides[1] == 0) refuse_input("the .npy array has no cells");
  if (sides[0] > (file.size() - start) / size / sides[1])
    refuse_input("the .npy header promises ", sides[0], 'x', sides[1], " cells, but the file ends before them");

  const auto rows = static_cast<int64_t>(sides[0]), cols = static_cast<int64_t>(sides[1]),
             step = static_cast<int64_t>(size);
  const bool swapped = descr[1] == '>', by_columns = !strings && entry(header, "fortran_order", ",}") == "True";
  for (int64_t cell = 0; swapped && cell < rows * cols; ++cell)
    std::reverse(&file[start + cell * step], &file[start + cell * step] + step);
  Array array = owning_array(std::move(file), *type, rows, cols, step);
  array.data = static_cast<const char*>(array.data) + start;
  if (by_columns) {
    array.row_stride = step;
    array.col_stride = rows * step;
  }
  return {std::move(array), {.kind = Shape::Kind::raster}};
}

}  // namespace

extern const Format kNpyFormat{[](std::string_view head) { return head.starts_with("\x93NUMPY"); }, nullptr, decode};

}  // namespace gridpaths
