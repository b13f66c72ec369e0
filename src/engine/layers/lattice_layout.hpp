// How the layers of walks on the unbounded lattice lie in memory. Four things keep them small. Lanes and rows follow
// the lattice of the points that n steps can reach. A point is dropped once no target is within its reach. A mirror
// symmetry halves the rows. And going backward, the rows too far from a wall to have felt it are kept once.
#pragma once

#include <optional>

#include "engine/layers/support.hpp"
#include "walks/lattice.hpp"
#include "walks/walks.hpp"

namespace gridpaths {

/// Coordinate 0 of the lattice is the lane. The others are the digits of a row's number.
class LatticeLayout {
 public:
  struct Choice {
    /// Walks that end anywhere can be read off at the origin, and their numbers are then small while the layers are
    /// large. That gives up parity.
    bool backward = false;
    size_t lane_axis = 0;
    bool mirrors = false;      ///< if the walks have a mirror
    bool clamps = false;       ///< where they may
    bool every_point = false;  ///< even those that no step reaches, which keeps the axes straight for clamps
  };

  /// Of one layer.
  struct Size {
    double numbers = 0;  ///< of rows, empty ones included
    double rows = 0, cells = 0;
  };

  /// The walks have known lengths. Nothing if the coordinates would be too large.
  static std::optional<LatticeLayout> of(const Walks& walks, Choice choice);

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  /// In the lattice's coordinates, with the limits.
  [[nodiscard]] const Region& region() const { return region_; }
  [[nodiscard]] bool is_backward() const { return choice_.backward; }
  [[nodiscard]] bool is_mirrored() const { return mirror_.has_value(); }
  [[nodiscard]] int64_t widest() const { return box_[0].size(); }

  /// A step, as rows and lanes. Going backward it points the other way.
  [[nodiscard]] Move move_of(size_t step) const { return {row_of(moves_[step]) - row_of({}), moves_[step][0]}; }
  [[nodiscard]] int64_t row_of(const Point& coordinates) const;
  /// With 0 for the lane.
  [[nodiscard]] Point coordinates_of(int64_t row) const;
  /// Nothing if no layer has that cell.
  [[nodiscard]] std::optional<Cell> cell_of(const Point& point, uint64_t layer) const;

  void find_support(uint64_t layer, const Support& before, std::span<const Move> moves, Support& support) const;
  /// From a sample of its rows.
  [[nodiscard]] Size size_of(uint64_t layer) const;

 private:
  /// The box of a layer, and the part of it that is kept.
  struct Bounds {
    Box whole, kept;
  };
  /// Past `edge`, and the distance that a walk can come towards it, the rows are alike.
  struct FarSide {
    size_t axis;
    int64_t sign, edge, speed;

    [[nodiscard]] int64_t after(int64_t moves) const { return edge + sign * speed * moves; }
  };

  bool lay_out(const Walks& walks);
  bool number_rows();
  void find_far_sides(const Region& region, unsigned rule_axes);
  [[nodiscard]] Box box_after(Span layers) const;
  [[nodiscard]] Bounds bounds_of(uint64_t layer) const;
  [[nodiscard]] Span lanes_of(const Bounds& bounds, const Point& row, uint64_t layer, Span lanes) const;

  Choice choice_;
  uint64_t last_ = 0;
  Lattice lattice_;
  std::vector<Point> moves_;  ///< each step, in the lattice's coordinates
  Box speeds_{};              ///< round those
  Region region_;
  Polyhedron reach_;
  Box box_{};  ///< round all the layers
  Point strides_{}, origins_{};
  std::optional<Mirror> mirror_;  ///< of layer 1; the sum and the shift grow with the layer
  std::vector<FarSide> far_sides_;
};

}  // namespace gridpaths
