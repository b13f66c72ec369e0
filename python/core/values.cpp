#include "values.hpp"

#include <nanobind/ndarray.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <unordered_map>
#include <utility>

#include "base/integers.hpp"
#include "base/memory.hpp"
#include "base/message.hpp"
#include "interpreter.hpp"
#include "path_lists.hpp"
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

template <class Shown>
nb::object numpy_array(const void* data, size_t rows, size_t cols, const std::shared_ptr<const void>& owner) {
  const nb::capsule keeper(new std::shared_ptr<const void>(owner),
                           [](void* kept) noexcept { delete static_cast<std::shared_ptr<const void>*>(kept); });
  return nb::ndarray<nb::numpy, Shown>(const_cast<void*>(data), {rows, cols}, keeper).cast();
}

/// The table's own memory if that holds such words already, and otherwise a copy.
template <class Word, class Shown = Word>
nb::object array_of(const Table& table, const CellValues& values, bool log10) {
  if (const auto* const own = log10 ? nullptr : std::get_if<std::span<const Word>>(&table.values))
    return numpy_array<Shown>(own->data(), table.rows, table.cols, table.owner);
  const auto cells = std::make_shared<Buffer<Word>>(values.size());
  unlocked([&] { values.copy(0, values.size(), cells->data()); });
  return numpy_array<Shown>(cells->data(), table.rows, table.cols, cells);
}

/// Cuts the absolute value into Python's digits. Its own import of bytes takes five times as long.
void write_digits(const mpz_class& whole, digit* digits, size_t count) {
  static_assert(std::endian::native == std::endian::little && PyLong_SHIFT == 30);
  const auto* const bytes = reinterpret_cast<const unsigned char*>(whole.get_mpz_t()->_mp_d);
  const size_t size = mpz_size(whole.get_mpz_t()) * sizeof(mp_limb_t);
  const auto word_at = [](const unsigned char* place) {
    uint64_t word = 0;
    std::memcpy(&word, place, sizeof word);
    return word;
  };
  size_t done = 0;
  // Four digits take fifteen bytes.
  for (size_t at = 0; done + 4 <= count && at + 15 <= size; at += 15, done += 4) {
    const uint64_t low = word_at(bytes + at);
    const uint64_t high = word_at(bytes + at + 7) >> 4;
    digits[done] = low & PyLong_MASK;
    digits[done + 1] = low >> PyLong_SHIFT & PyLong_MASK;
    digits[done + 2] = high & PyLong_MASK;
    digits[done + 3] = high >> PyLong_SHIFT;
  }
  for (; done < count; ++done) {
    const size_t at = std::min(done * PyLong_SHIFT / 8, size - sizeof(uint64_t));
    digits[done] = word_at(bytes + at) >> (done * PyLong_SHIFT - 8 * at) & PyLong_MASK;
  }
}

/// An array of Python's ints. Neighbours that share their limbs share their int too.
nb::object array_of_ints(std::span<const mpz_class> wholes, const Table& table) {
  const nb::object array = nb::module_::import_("numpy").attr("empty")(nb::make_tuple(table.rows, table.cols), "O");
  const View view(array);
  auto* const cells = static_cast<PyObject**>(view.buffer.buf);
  for (int64_t cell = 0; cell < std::ssize(wholes); ++cell) {
    if (cell % 1024 == 0 && PyErr_CheckSignals() != 0) throw nb::python_error();
    const auto shares_with = [&](int64_t other) {
      const __mpz_struct& own = *wholes[cell].get_mpz_t();
      return other >= 0 && own._mp_d == wholes[other].get_mpz_t()->_mp_d &&
             own._mp_size == wholes[other].get_mpz_t()->_mp_size;
    };
    nb::object whole = shares_with(cell - 1)            ? nb::borrow(cells[cell - 1])
                       : shares_with(cell - table.cols) ? nb::borrow(cells[cell - table.cols])
                                                        : to_python(wholes[cell]);
    Py_DECREF(std::exchange(cells[cell], whole.release().ptr()));
  }
  return array;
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

nb::object array_of_rows(nb::handle rows) {
  const auto items_of = [](PyObject* list) {
    const bool is_plain = PyList_CheckExact(list) || PyTuple_CheckExact(list);
    return is_plain ? std::span(PySequence_Fast_ITEMS(list), Py_SIZE(list)) : std::span<PyObject*>();
  };
  const std::span<PyObject*> lines = items_of(rows.ptr());
  const std::span<PyObject*> first = lines.empty() ? lines : items_of(lines[0]);
  if (first.empty() || !PyLong_CheckExact(first[0])) return nb::none();
  if (std::ranges::any_of(lines, [&](PyObject* line) { return items_of(line).size() != first.size(); }))
    return nb::none();
  const auto cells = std::make_shared<Buffer<int64_t>>(lines.size() * first.size());
  int64_t* next = cells->data();
  for (PyObject* const line : lines) {
    for (PyObject* const cell : items_of(line)) {
      if (!PyLong_CheckExact(cell)) return nb::none();
      int overflow = 0;
      *next++ = PyLong_AsLongLongAndOverflow(cell, &overflow);
      if (overflow != 0) return nb::none();
    }
  }
  return numpy_array<int64_t>(cells->data(), lines.size(), first.size(), cells);
}

mpz_class whole_of(nb::handle number) {
  return mpz_class(nb::borrow<nb::str>(checked(PyNumber_ToBase(number.ptr(), 16))).c_str(), 0);
}

nb::object to_python(const mpz_class& whole) {
  if (fits_int64(whole)) return checked(PyLong_FromLongLong(to_int64(whole)));
  const size_t count = (mpz_sizeinbase(whole.get_mpz_t(), 2) + PyLong_SHIFT - 1) / PyLong_SHIFT;
  MemoryWatch::before_allocating(count * sizeof(digit));
  PyLongObject* const made = _PyLong_New(static_cast<Py_ssize_t>(count));
  const nb::object size = checked(reinterpret_cast<PyObject*>(made));
#if PY_VERSION_HEX >= 0x030C0000
  write_digits(whole, made->long_value.ob_digit, count);
#else
  write_digits(whole, made->ob_digit, count);
#endif
  return sgn(whole) < 0 ? -size : size;
}

nb::object to_python(const Number& number) {
  const auto* const whole = std::get_if<mpz_class>(&number);
  return whole != nullptr ? to_python(*whole) : nb::str(to_string(number).c_str());
}

nb::object to_python(const Fraction& fraction) {
  const nb::object numerator = to_python(fraction.numerator);
  return fraction.denominator == 1 ? numerator : nb::make_tuple(numerator, to_python(fraction.denominator));
}

nb::object to_python(const std::vector<std::string>& names) {
  std::unordered_map<std::string_view, nb::object> made;
  nb::object list = checked(PyList_New(std::ssize(names)));
  for (size_t i = 0; i < names.size(); ++i) {
    nb::object& name = made[names[i]];
    if (!name.is_valid()) name = nb::str(names[i].data(), names[i].size());
    PyList_SET_ITEM(list.ptr(), i, name.inc_ref().ptr());
  }
  return list;
}

nb::object to_python(const Route& route, PathLists& lists) {
  if (!route.found) return nb::none();
  const nb::object exact =
      route.exact ? to_python(Fraction{route.exact->get_num(), route.exact->get_den()}) : nb::none();
  return nb::make_tuple(route.length, lists.list_of(route.cells), to_python(route.moves), exact);
}

nb::object to_python(const Table& table, bool log10) {
  if (!table.denominators.empty() && !log10)
    return nb::make_tuple(array_of_ints(std::get<0>(table.values), table), array_of_ints(table.denominators, table));
  const CellValues values(table, log10);
  const int64_t bits = values.are_counts() ? values.bits() : 0;
  if (!values.are_whole()) {
    if (bits > 1023) refuse_input("a float cannot hold these values of ", bits, " bits; use --log10");
    return array_of<double>(table, values, log10);
  }
  if (bits < 64) return array_of<uint64_t, int64_t>(table, values, log10);
  if (table.values.index() != 0) return array_of<uint64_t>(table, values, log10);
  return array_of_ints(std::get<0>(table.values), table);
}

}  // namespace gridpaths::python
