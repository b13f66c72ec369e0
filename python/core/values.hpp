// Between Python's objects and the library's.
#pragma once

#include <nanobind/nanobind.h>

#include <string>
#include <utility>
#include <vector>

#include "gridpaths/gridpaths.hpp"

namespace gridpaths::python {

namespace nb = nanobind;

/// Of a two-dimensional array of NumPy's `kind`, in this machine's byte order. `masked` is None, or contiguous flags.
Grid grid_of_array(nb::handle array, char kind, nb::handle masked);

/// Of an int.
mpz_class whole_of(nb::handle number);

nb::object to_python(const mpz_class& whole);
/// An int, or the text of an approximation.
nb::object to_python(const Number& number);
/// As a Number if the denominator is 1, and otherwise a tuple of two ints.
nb::object to_python(const Fraction& fraction);
nb::object to_python(const Path& path);
nb::object to_python(const std::vector<std::string>& names);
/// The length, cells, moves and any exact metric; or None.
nb::object to_python(const Route& route);
/// An array, which may take over the values. If they are fractions, a tuple of the numerators and the denominators.
nb::object to_python(const Table& table, bool log10);

/// Makes lists of cells. Tuples never change, so a path shares them with the one before where the two agree.
class PathLists {
 public:
  nb::object list_of(const Path& path);

 private:
  std::vector<std::pair<Cell, nb::object>> last_;
};

}  // namespace gridpaths::python
