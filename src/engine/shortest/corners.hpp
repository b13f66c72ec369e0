// Distances on an open grid of four or eight moves that cut no corners. Shortest paths bend only at the walls' outer
// corners, so a search among those finds the distance, and which corners lie on some shortest path.
#pragma once

#include <array>
#include <vector>

#include "model/graph.hpp"

namespace gridpaths {

/// What all queries on a map share.
class CornerMap {
 public:
  static bool applies(const Model& model);

  /// Nothing if there are more than `most` corners.
  static std::optional<CornerMap> of(const Graph& graph, size_t most, Job& job);

  /// Of a way that no wall lengthens. Straight and diagonal steps weigh q and p, with p/q so close to the square root
  /// of 2 that no fraction with a denominator up to the number of cells lies between. So ties are exact.
  [[nodiscard]] int64_t length(Move way) const {
    const int64_t down = std::abs(way.down), right = std::abs(way.right);
    return (down + right) * straight + std::min(down, right) * (diagonal - 2 * straight);
  }
  [[nodiscard]] bool is_free(Cell cell) const {
    return cell.row >= 0 && cell.row < graph.rows() && cell.col >= 0 && cell.col < graph.cols() &&
           graph.masks.has(number(cell), graph.layout.free());
  }
  [[nodiscard]] int64_t number(Cell cell) const { return cell.row * graph.cols() + cell.col; }
  /// The bit of a move among a cell's exits.
  [[nodiscard]] uint8_t bit_of(Move move) const { return bits_[3 * move.down + move.right + 4]; }
  [[nodiscard]] bool can_go(Cell from, Move move) const {
    return (graph.masks.planes[0][number(from)] & bit_of(move)) != 0;
  }
  /// Its index in `corners`, or -1.
  [[nodiscard]] int64_t corner_at(Cell cell) const;

  /// Adds the corners that a cell reaches with no other corner or wall in the way, and perhaps a few more that it
  /// reaches without a detour.
  void find_neighbours(Cell from, Buffer<uint32_t>& neighbours) const;
  /// Whether one particular way without a detour is free. It is if nothing at all is in the way.
  [[nodiscard]] bool in_plain_view(Cell from, Cell to) const;

  /// Two neighbouring moves. A way without a detour uses no others.
  struct Sector {
    Move side, turn;
    /// How many of each make up a way.
    [[nodiscard]] std::pair<int64_t, int64_t> split(Move way) const;
  };

  const Graph& graph;
  int64_t straight = 1, diagonal = 2;
  std::vector<Sector> sectors;
  std::vector<Cell> corners;  ///< row by row

 private:
  CornerMap(const Graph& whole, size_t most, Job& job);

  /// A bit for each cell that is a wall or a corner, in lines with such a bit at either end.
  struct Stops {
    Buffer<uint64_t> words;
    int64_t per_line = 0;

    void set(int64_t line, int64_t at) { words[line * per_line + (at + 1) / 64] |= uint64_t{1} << (at + 1) % 64; }
    /// The cells between `at` and the next stop that way.
    [[nodiscard]] int64_t run(int64_t line, int64_t at, int64_t sign) const;
  };

  [[nodiscard]] int64_t run(Cell from, Move side) const {
    return side.down == 0 ? along_rows_.run(from.row, from.col, side.right)
                          : along_cols_.run(from.col, from.row, side.down);
  }
  [[nodiscard]] bool is_stop(Cell cell) const {
    return (along_rows_.words[cell.row * along_rows_.per_line + (cell.col + 1) / 64] >> (cell.col + 1) % 64 & 1) != 0;
  }

  std::array<uint8_t, 9> bits_{};
  Stops along_rows_, along_cols_;
  std::vector<uint32_t> first_in_row_;
};

}  // namespace gridpaths
