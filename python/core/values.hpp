// Between Python's objects and the library's.
#pragma once

#include <nanobind/nanobind.h>

#include "gridpaths/gridpaths.hpp"

namespace gridpaths::python {

namespace nb = nanobind;

/// Of a two-dimensional array of NumPy's `kind`, in this machine's byte order. `masked` is None, or contiguous flags.
Grid grid_of_array(nb::handle array, char kind, nb::handle masked);

nb::object to_python(const mpz_class& whole);
/// An int, or the text of an approximation.
nb::object to_python(const Number& number);
nb::object to_python(const Path& path);
/// A length and cells, or None.
nb::object to_python(const Route& route);
/// An array, which may take over the values, or a flat list of the ints that no array type holds.
nb::object to_python(const Table& table, bool log10);

}  // namespace gridpaths::python
