// Every grid is read the same way: as bands of rows, from the top.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.hpp"
#include "base/job.hpp"
#include "base/real.hpp"
#include "gridpaths/grid.hpp"
#include "gridpaths/problem.hpp"

namespace gridpaths {

/// What a cell says: a character, or a number, which is NaN for no data. Digits are numbers.
struct Symbol {
  char32_t character = 0;
  Real number;

  static Symbol of_character(char32_t c) {
    return c >= '0' && c <= '9' ? of_number(c - '0') : Symbol{c == 0 ? U'\uFFFD' : c};
  }
  static Symbol of_number(Real number) { return {0, number}; }
  static Symbol no_data() { return of_number(std::numeric_limits<double>::quiet_NaN()); }

  [[nodiscard]] bool is_number() const { return character == 0 && !std::isnan(number.rounded); }
  [[nodiscard]] bool is_no_data() const { return character == 0 && std::isnan(number.rounded); }
  [[nodiscard]] std::string text() const;
  friend bool operator==(const Symbol&, const Symbol&) = default;
};

/// Some rows of cells, in the narrowest form that holds them.
struct Band {
  enum class Type {
    ascii,  ///< a character a byte
    byte,   ///< a number a byte
    whole,  ///< int32_t: numbers from kLeastWhole up; below that, characters and no data
    real,   ///< double
    wide,   ///< Real, for whole numbers past 2^53; a character is NaN, with its code as the rest
  };
  static constexpr int32_t kNoData = INT32_MIN;  ///< plus a character, for that character
  static constexpr int32_t kLeastWhole = kNoData + 0x110000;

  int64_t first = 0, rows = 0, cols = 0;
  Type type = Type::ascii;
  bool dot_is_wall = false;               ///< of `ascii` cells
  bool single_precision = false;          ///< `real` cells were stored as float
  std::vector<const uint8_t*> byte_rows;  ///< of `ascii` and `byte` cells
  Buffer<std::byte> storage;              ///< the rows of any other type, end to end
  /// Under --values: the same cells as the input has them, before their characters became numbers.
  std::unique_ptr<Band> written;

  Buffer<char> text;  ///< of a text source, before it is decoded
  std::vector<std::string_view> lines;
  std::vector<int64_t> line_numbers;  ///< of each row, if the source has lines
  std::string fault;                  ///< found by fetching, and reported after those in the rows themselves

  [[nodiscard]] bool has_bytes() const { return type == Type::ascii || type == Type::byte; }
  template <class T>
  [[nodiscard]] const T* cells() const {
    return reinterpret_cast<const T*>(storage.data());
  }
  /// Makes room for cells of that type. Byte rows are laid end to end.
  template <class T>
  T* make(Type cell_type) {
    type = cell_type;
    storage.reset(rows * cols * sizeof(T));
    byte_rows.resize(has_bytes() ? rows : 0);
    for (size_t row = 0; row < byte_rows.size(); ++row) byte_rows[row] = cells<uint8_t>() + row * cols;
    return reinterpret_cast<T*>(storage.data());
  }

  // Each stores a symbol in a cell of the type `byte`, `whole`, `real` or `wide`, and returns whether it fits.
  static bool store(const Symbol& symbol, uint8_t& cell);
  static bool store(const Symbol& symbol, int32_t& cell);
  static bool store(const Symbol& symbol, double& cell);
  static bool store(const Symbol& symbol, Real& cell);

  /// A cell of a wider type, if it is a whole number below 256; otherwise -1.
  [[nodiscard]] int as_byte(int64_t index) const {
    const double value = type == Type::whole  ? cells<int32_t>()[index]
                         : type == Type::real ? cells<double>()[index]
                                              : -1;
    return value >= 0 && value < 256 && static_cast<int>(value) == value ? static_cast<int>(value) : -1;
  }
  [[nodiscard]] Symbol symbol_of(uint8_t byte) const;
  /// Rows count from the band's first, here and in where().
  [[nodiscard]] Symbol at(int64_t row, int64_t col) const;
  [[nodiscard]] std::string where(int64_t row, int64_t col) const;
};

struct Georeference;

/// How many cells each row of a ragged grid has. It is null if the grid was not read as ragged.
using RowLengths = std::shared_ptr<const std::vector<int64_t>>;

/// What is known of a grid before its cells are read.
struct Shape {
  enum class Kind { empty, text, array, map, raster, image };

  int64_t rows = 0, cols = 0;
  Kind kind = Kind::text;
  std::shared_ptr<const Georeference> georeference;  ///< where a raster lies on the map, if it says
  RowLengths row_lengths;                            ///< past a row's end there is no data

  [[nodiscard]] int64_t length_of(int64_t row) const { return row_lengths ? (*row_lengths)[row] : cols; }
  [[nodiscard]] double cells() const { return static_cast<double>(rows) * static_cast<double>(cols); }
};

/// What the rule expects, which settles how text is split.
struct ReadHints {
  bool numbers = false;  ///< or else characters
  std::string alphabet;  ///< characters known to be cells
  bool any_character = false;
  std::optional<bool> header;
  bool digits = false;
  bool clear_is_white = false;  ///< in an image; otherwise a transparent pixel has no data
  bool spaces_may_be_cells = false;
  bool ragged = false;
  uint64_t skip = 0;  ///< lines
  std::vector<CellValue> values;
};

class Source {
 public:
  explicit Source(Shape shape) : shape_(std::move(shape)) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  [[nodiscard]] const Shape& shape() const { return shape_; }

  /// Takes `band.rows` rows from `band.first`. Calls come one at a time, and start at row 0 or where the last said,
  /// in `next_first`.
  virtual void fetch(Band& /*band*/, int64_t /*next_first*/) {}
  /// Makes cells of what fetch() took. Threads decode different bands at once.
  virtual void decode(Band& band) const = 0;
  /// Checks that the data can hold the shape, so that memory may be reserved for it.
  virtual void confirm() {}
  /// Promises that the rows are read only once more, so that a pipe need not be kept.
  virtual void stream() {}

 protected:
  Shape shape_;
};

/// Picks the format by the content.
std::unique_ptr<Source> open_source(const Grid& grid, const ReadHints& hints, Job& job);

/// Calls `visit` with bands that cover the first `rows` rows, in order.
void for_each_band(Source& source, int64_t rows, Job& job, const std::function<void(const Band&)>& visit);

}  // namespace gridpaths
