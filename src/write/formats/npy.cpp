// NumPy's format, version 1.0.
#include <bit>

#include "base/buffer.hpp"
#include "base/job.hpp"
#include "base/message.hpp"
#include "write/cell_values.hpp"
#include "write/writers.hpp"

namespace gridpaths {
namespace {

template <class Word>
void write_words(const CellValues& values, const Sink& sink, Job& job) {
  Buffer<Word> piece(std::min<size_t>(values.size(), 1 << 15));
  for (size_t first = 0; first < values.size(); first += piece.size()) {
    job.tick(static_cast<double>(first) / static_cast<double>(values.size()));
    const size_t count = std::min(piece.size(), values.size() - first);
    values.copy(first, count, piece.data());
    sink({reinterpret_cast<const char*>(piece.data()), count * sizeof(Word)});
  }
}

}  // namespace

void write_npy(const Figure& figure, const Backdrop& /*backdrop*/, const Sink& sink, Job& job) {
  static_assert(std::endian::native == std::endian::little);
  const CellValues values(figure.table.value(), figure.log10);
  const int64_t bits = values.are_counts() ? values.bits() : 0;
  if (bits > (!values.are_whole() ? 1023 : values.any_negative() ? 63 : 64))
    refuse_input("a .npy file cannot hold these values of ", bits, " bits; use ", values.ways_to_doubles(bits),
                 "a .csv file");
  std::string header =
      join("{'descr': '<",
           !values.are_whole() ? 'f'
           : bits == 64        ? 'u'
                               : 'i',
           "8', 'fortran_order': False, 'shape': (", figure.table->rows, ", ", figure.table->cols, "), }");
  constexpr size_t kHeaderBytes = 118;  // the data then starts at a multiple of 64
  header.resize(kHeaderBytes - 1, ' ');
  sink(join("\x93NUMPY\x01", '\0', static_cast<char>(kHeaderBytes), '\0', header, '\n'));
  values.are_whole() ? write_words<uint64_t>(values, sink, job) : write_words<double>(values, sink, job);
}

}  // namespace gridpaths
