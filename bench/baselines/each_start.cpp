// For each cell of an empty square, the shortest paths to it from all cells: a breadth-first search from each.
// Usage: each_start SIDE exact|modular
#include <gmpxx.h>

#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

namespace {

constexpr uint32_t kModulus = 1'000'000'007;

void add(mpz_class& total, const mpz_class& term) { total += term; }
void add(uint32_t& total, uint32_t term) { total = std::min(total + term, total + term - kModulus); }

template <class Count>
void print_sums(int side) {
  // A frame of walls spares the checks at the edges.
  const int width = side + 2;
  std::vector<int> fresh(width * width, 0);
  for (int row = 1; row <= side; ++row) std::fill_n(&fresh[row * width + 1], side, -1);
  std::vector<Count> ways(fresh.size()), sums(fresh.size());
  std::vector<int> queue(fresh.size()), level;
  for (int start = 0; start < width * width; ++start) {
    if (fresh[start] == 0) continue;
    level = fresh;
    level[start] = 1;
    ways[start] = 1;
    queue[0] = start;
    for (int head = 0, tail = 1; head < tail; ++head) {
      const int cell = queue[head];
      add(sums[cell], ways[cell]);
      for (const int next : {cell - width, cell + 1, cell + width, cell - 1}) {
        if (level[next] < 0) {
          level[next] = level[cell] + 1;
          ways[next] = ways[cell];
          queue[tail++] = next;
        } else if (level[next] == level[cell] + 1) {
          add(ways[next], ways[cell]);
        }
      }
    }
  }
  for (int row = 1; row <= side; ++row) {
    for (int col = 1; col <= side; ++col) std::cout << sums[row * width + col] << (col < side ? ' ' : '\n');
  }
}

}  // namespace

int main(int count, char** words) {
  if (count != 3) return 2;
  std::ios::sync_with_stdio(false);
  std::string(words[2]) == "exact" ? print_sums<mpz_class>(std::stoi(words[1]))
                                   : print_sums<uint32_t>(std::stoi(words[1]));
}
