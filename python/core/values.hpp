// Between Python's objects and the library's.
#pragma once

#include <nanobind/nanobind.h>

#include <string>
#include <vector>

#include "gridpaths/gridpaths.hpp"

namespace gridpaths::python {

namespace nb = nanobind;

class PathLists;

/// Takes over what a function of Python's has made, or throws its error.
inline nb::object checked(PyObject* made) {
  if (made == nullptr) throw nb::python_error();
  return nb::steal(made);
}

/// An int64 array of a list of equally long lists of ints, several times as fast as NumPy makes it. None for all else.
nb::object array_of_rows(nb::handle rows);

/// Of a two-dimensional array of NumPy's `kind`, in this machine's byte order. `masked` is None, or contiguous flags.
Grid grid_of_array(nb::handle array, char kind, nb::handle masked);

/// Of an int.
mpz_class whole_of(nb::handle number);

nb::object to_python(const mpz_class& whole);
/// An int, or the text of an approximation.
nb::object to_python(const Number& number);
/// As a Number if the denominator is 1, and otherwise a tuple of two ints.
nb::object to_python(const Fraction& fraction);
nb::object to_python(const std::vector<std::string>& names);
/// The length, cells, moves and any exact metric; or None.
nb::object to_python(const Route& route, PathLists& lists);
/// An array, which may take over the values. If they are fractions, a tuple of the numerators and the denominators.
nb::object to_python(const Table& table, bool log10);

}  // namespace gridpaths::python
