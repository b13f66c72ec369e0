// What plain.cpp keeps for a cell, where the question is not a count. Each is made from 0 or 1 paths of no moves, and
// add() extends the term's paths by one move.
#pragma once
#include <algorithm>
#include <climits>

#include "count.hpp"

struct MostMoves {
  MostMoves(int paths = 0) : answer(paths == 0 ? INT_MIN : 0) {}
  int answer;
};
inline void add(MostMoves& total, const MostMoves& term, bool wanted = true) {
  total.answer = std::max(total.answer, wanted ? term.answer + 1 : INT_MIN);
}

struct AllMoves {
  AllMoves(int paths = 0) : count(paths) {}
  Count count, answer = 0;
};
inline void add(AllMoves& total, const AllMoves& term, bool wanted = true) {
  add(total.count, term.count, wanted);
  add(total.answer, term.answer, wanted);
  add(total.answer, term.count, wanted);
}

struct Doubled {
  Doubled(int paths = 0) : answer(paths) {}
  Count answer;
};
inline void add(Doubled& total, const Doubled& term, bool wanted = true) {
  add(total.answer, term.answer, wanted);
  add(total.answer, term.answer, wanted);
}

// By their moves modulo 3.
struct ByThrees {
  ByThrees(int paths = 0) : answer(paths) {}
  Count answer, one_more = 0, two_more = 0;
};
inline void add(ByThrees& total, const ByThrees& term, bool wanted = true) {
  add(total.answer, term.two_more, wanted);
  add(total.one_more, term.answer, wanted);
  add(total.two_more, term.one_more, wanted);
}
