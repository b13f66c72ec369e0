#include "values.hpp"

#include <nanobind/ndarray.h>

#include "base/message.hpp"
#include "read/formats.hpp"
#include "write/cell_values.hpp"

namespace gridpaths::python {
namespace {

/// Keeps an object's memory where it is.
class View {
 public:
  explicit View(nb::handle object) {
    if (!object.is_none() && PyObject_GetBuffer(object.ptr(), &buffer, PyBUF_STRIDES) != 0) throw nb::python_error();
  }
  View(const View&) = delete;
  View& operator=(const View&) = delete;
  ~View() {
    const nb::gil_scoped_acquire lock;
    PyBuffer_Release(&buffer);
  }

  Py_buffer buffer{};
};

nb::object checked(PyObject* made) {
  if (made == nullptr) throw nb::python_error();
  return nb::steal(made);
}

/// The table's own memory if that holds such words already, and otherwise a copy.
template <class Word, class Shown = Word>
nb::object array_of(const Table& table, const CellValues& values, bool log10) {
  auto owner = std::make_unique<std::shared_ptr<const void>>(table.owner);
  const auto* const own = log10 ? nullptr : std::get_if<std::span<const Word>>(&table.values);
  Word* data = own != nullptr ? const_cast<Word*>(own->data()) : nullptr;
  if (own == nullptr) {
    const nb::gil_scoped_release unlocked;
    const auto cells = std::make_shared<Buffer<Word>>(values.size());
    values.copy(0, values.size(), data = cells->data());
    *owner = cells;
  }
  const nb::capsule keeper(owner.release(),
                           [](void* kept) noexcept { delete static_cast<std::shared_ptr<const void>*>(kept); });
  return nb::ndarray<nb::numpy, Shown>(data, {static_cast<size_t>(table.rows), static_cast<size_t>(table.cols)}, keeper)
      .cast();
}

}  // namespace

Grid grid_of_array(nb::handle array, char kind, nb::handle masked) {
  const auto views = std::make_shared<std::pair<View, View>>(array, masked);
  const Py_buffer& cells = views->first.buffer;
  const std::optional<Array::Type> type = kind == 'U' && cells.itemsize == 4 ? Array::Type::unicode
                                          : kind == 'S' && cells.itemsize == 1
                                              ? Array::Type::ascii
                                              : number_type(kind == 'b' ? 'u' : kind, cells.itemsize);
  if (cells.ndim != 2)
    refuse_input("the array has ", counted(cells.ndim, "dimension"), ", and a grid has two",
                 cells.ndim == 3 ? "; for an image, pass its file or the Pillow image" : "");
  if (!type) refuse_input("the array's cells must be booleans, integers, floats or single characters");
  return Grid::array({cells.buf, *type, cells.shape[0], cells.shape[1], cells.strides[0], cells.strides[1],
                      static_cast<const uint8_t*>(views->second.buffer.buf), std::nullopt, views});
}

nb::object to_python(const mpz_class& whole) {
  static_assert(std::endian::native == std::endian::little);
  const auto* const bytes = reinterpret_cast<const unsigned char*>(mpz_limbs_read(whole.get_mpz_t()));
  return checked(whole.fits_ulong_p()
                     ? PyLong_FromUnsignedLong(whole.get_ui())
                     : _PyLong_FromByteArray(bytes, mpz_size(whole.get_mpz_t()) * sizeof(mp_limb_t), 1, 0));
}

nb::object to_python(const Number& number) {
  const auto* const whole = std::get_if<mpz_class>(&number);
  return whole != nullptr ? to_python(*whole) : nb::str(to_string(number).c_str());
}

nb::object to_python(const Path& path) {
  nb::object cells = checked(PyList_New(std::ssize(path))), row, col;
  for (size_t i = 0; i < path.size(); ++i) {
    if (i == 0 || path[i].row != path[i - 1].row) row = checked(PyLong_FromLongLong(path[i].row));
    if (i == 0 || path[i].col != path[i - 1].col) col = checked(PyLong_FromLongLong(path[i].col));
    nb::object cell = checked(PyTuple_Pack(2, row.ptr(), col.ptr()));
    // A pair of ints is part of no cycle, and the collector would spend longer on it than all the rest.
    PyObject_GC_UnTrack(cell.ptr());
    PyList_SET_ITEM(cells.ptr(), i, cell.release().ptr());
  }
  return cells;
}

nb::object to_python(const Route& route) {
  return route.cells.empty() ? nb::none() : nb::make_tuple(route.length, to_python(route.cells));
}

nb::object to_python(const Table& table, bool log10) {
  const CellValues values(table, log10);
  const int64_t bits = values.are_counts() ? values.bits() : 0;
  if (!values.are_whole()) {
    if (bits > 1023) refuse_input("a float cannot hold these values of ", bits, " bits; use --log10");
    return array_of<double>(table, values, log10);
  }
  if (bits < 64) return array_of<uint64_t, int64_t>(table, values, log10);
  if (table.values.index() != 0) return array_of<uint64_t>(table, values, log10);
  nb::list cells;
  for (const mpz_class& whole : std::get<0>(table.values)) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    cells.append(to_python(whole));
  }
  return cells;
}

}  // namespace gridpaths::python
