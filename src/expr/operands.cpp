#include "expr/operands.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/message.hpp"
#include "base/text.hpp"

namespace gridpaths::expr {
namespace {

bool is_text(const Expr& e) { return e->type == Type::text; }

bool is_literal_text(const Operand& operand) {
  return operand.value && is_text(operand.value) && is_constant(operand.value);
}

/// Joins `parts`, of which there is at least one, in a tree of the least depth.
Expr joined(Op op, std::span<const Expr> parts) {
  if (parts.size() == 1) return parts[0];
  return make(op, {joined(op, parts.first(parts.size() / 2)), joined(op, parts.subspan(parts.size() / 2))});
}

/// items[position - first], by a binary search.
Expr searched(std::span<const Expr> items, const Expr& position, int64_t first) {
  if (items.size() == 1) return items[0];
  const int64_t half = std::ssize(items) / 2;
  return make(Op::choose,
              {make(Op::less, {position, constant(first + half)}), searched(items.first(half), position, first),
               searched(items.subspan(half), position, first + half)});
}

/// A position from 0 up to `length`, where a negative one counts from the end and any other is a fault.
Expr checked_position(const Expr& position, size_t length) {
  if (position->type == Type::whole && position->range.within({0, static_cast<int64_t>(length) - 1})) return position;
  std::vector<Value> positions(length);
  for (size_t i = 0; i < length; ++i) positions[i] = {static_cast<int64_t>(i)};
  return lookup(std::move(positions), Type::whole, position);
}

/// `value`, after evaluating `effect` for its faults alone.
Expr after(const Expr& effect, const Expr& value) {
  return make(Op::guard, {make(Op::multiply, {truth(effect), constant(0)}), value});
}

const std::vector<Operand>& listed_items(const Operand& list) {
  if (list.first) refuse_usage("a row of a table can only be indexed");
  return list.items;
}

}  // namespace

int64_t Texts::number(std::string_view text) {
  const std::optional<std::u32string> characters = decode_utf8(text);
  if (characters && characters->size() < 2) return characters->empty() ? 0 : characters->front();
  const auto [entry, is_new] = numbers_.emplace(text, -1 - std::ssize(texts_));
  if (is_new) texts_.emplace_back(text);
  return entry->second;
}

std::string Texts::text(int64_t number) const {
  if (number == 0) return "";
  return number > 0 ? encode_utf8(static_cast<char32_t>(number)) : texts_.at(-1 - number);
}

void Operators::refuse_mixture() const {
  refuse_usage("text is mixed with a number", scope_.advice_on_text.empty() ? "" : "; ", scope_.advice_on_text);
}

void Operators::check_alike(const Expr& a, const Expr& b) const {
  if (is_text(a) != is_text(b)) refuse_mixture();
}

Expr Operators::single(const Operand& operand) const {
  if (!operand.value) refuse_usage("a list can only be indexed, compared by == or !=, or follow in");
  if (operand.only_truth) refuse_mixture();
  return operand.value;
}

Expr Operators::number(const Operand& operand) const {
  Expr value = single(operand);
  if (is_text(value))
    refuse_usage("text stands where a number is needed", scope_.advice_on_text.empty() ? "" : "; ",
                 scope_.advice_on_text);
  return value;
}

Expr Operators::condition(const Operand& operand) const {
  return truth(operand.only_truth ? operand.value : single(operand));
}

Operand Operators::logical(Op op, const Operand& a, const Operand& b) const {
  if (a.only_truth || b.only_truth || is_text(single(a)) != is_text(single(b)))
    return {make(op, {condition(a), condition(b)}), true};
  return {make(op, {a.value, b.value})};
}

Operand Operators::choose(const Operand& condition, const Operand& a, const Operand& b) const {
  const Expr holds = this->condition(condition);
  if (a.only_truth || b.only_truth) return {make(Op::choose, {holds, this->condition(a), this->condition(b)}), true};
  check_alike(single(a), single(b));
  return {make(Op::choose, {holds, a.value, b.value})};
}

Operand Operators::characters(const Expr& text) const {
  Operand list;
  for (const char32_t character : decode_utf8(scope_.texts->text(text->value.numerator)).value_or(U""))
    list.items.push_back({constant(character, Type::text)});
  return list;
}

/// A number that sorts as the text does: its first character, and then its rank among the longer texts.
Expr Operators::order_of(const Expr& text) const {
  const int64_t count = std::ssize(scope_.texts->longer());
  std::vector<Value> keys(count);
  int64_t rank = 0;
  for (const auto& [longer, number] : scope_.texts->longer()) {
    std::string_view rest = longer;
    const int64_t first = decode_utf8(take_character(rest)).value_or(U"?").front();
    keys[count + number] = {first * (count + 1) + ++rank};
  }
  const Expr of_longer = lookup(std::move(keys), Type::whole, text);
  return make(Op::choose,
              {make(Op::less, {text, constant(0)}), of_longer, make(Op::multiply, {text, constant(count + 1)})});
}

Expr Operators::equal(const Operand& a, const Operand& b) const {
  if (a.value || b.value) {
    check_alike(single(a), single(b));
    return make(Op::equal, {a.value, b.value});
  }
  if (listed_items(a).size() != listed_items(b).size()) refuse_usage("these lists differ in length");
  std::vector<Expr> parts;
  parts.reserve(a.items.size());
  for (size_t i = 0; i < a.items.size(); ++i) parts.push_back(equal(a.items[i], b.items[i]));
  return parts.empty() ? constant(1) : joined(Op::bit_and, parts);
}

Expr Operators::in_list(const Operand& item, const Operand& list) const {
  std::vector<int64_t> set;
  std::vector<Expr> parts;
  for (const Operand& other : listed_items(list)) {
    if (item.value && item.value->type != Type::fraction && other.value && is_constant(other.value)) {
      check_alike(single(item), single(other));
      if (other.value->type != Type::fraction) set.push_back(other.value->value.numerator);
    } else {
      parts.push_back(equal(item, other));
    }
  }
  if (!set.empty()) parts.insert(parts.begin(), member(item.value, std::move(set)));
  if (parts.empty()) return item.value ? after(item.value, constant(0)) : constant(0);
  // Python works out the whole list before it looks, so this "or" skips nothing.
  return joined(Op::bit_or, parts);
}

Expr Operators::in_text(const Expr& part, const Expr& text) const {
  const Texts& texts = *scope_.texts;
  if (is_constant(text)) {
    const std::string whole = texts.text(text->value.numerator);
    std::vector<int64_t> set{0};
    for (const Operand& character : characters(text).items) set.push_back(character.value->value.numerator);
    for (const auto& [longer, number] : texts.longer()) {
      if (part->range.contains(number) && whole.find(longer) != std::string::npos) set.push_back(number);
    }
    return member(part, std::move(set));
  }
  std::vector<Expr> ways{make(Op::logical_not, {part}), make(Op::equal, {part, text})};
  std::vector<int64_t> holders;
  for (const auto& entry : texts.longer()) {
    if (!text->range.contains(entry.second)) continue;
    const Expr holder = constant(entry.second, Type::text);
    const Expr holds = in_text(part, holder);
    if (!is_constant(holds)) {
      ways.push_back(make(Op::bit_and, {holds, make(Op::equal, {text, holder})}));
    } else if (holds->value.numerator != 0) {
      holders.push_back(entry.second);
    }
  }
  ways.push_back(member(text, std::move(holders)));
  return joined(Op::bit_or, ways);
}

Expr Operators::compare(std::string_view sign, const Operand& a, const Operand& b) const {
  if (sign == "==") return equal(a, b);
  if (sign == "!=") {
    const Expr same = equal(a, b);
    return same->op == Op::equal ? make(Op::not_equal, same->args) : make(Op::logical_not, {same});
  }
  if (sign == "in" && !b.value) return in_list(a, b);
  Expr left = single(a);
  Expr right = single(b);
  if (sign == "in" && !is_text(right)) refuse_usage("a list or a text must follow in, as in (1, 2) or 'ab'");
  check_alike(left, right);
  if (sign == "in") return in_text(left, right);
  if (is_text(left) && !scope_.texts->longer().empty() && std::min(left->range.least, right->range.least) < 0) {
    left = order_of(left);
    right = order_of(right);
  }
  if (sign[0] == '<') return make(sign == "<" ? Op::less : Op::less_equal, {left, right});
  if (!left->may_fault || !right->may_fault) return make(sign == ">" ? Op::less : Op::less_equal, {right, left});
  return make(Op::logical_not, {make(sign == ">" ? Op::less_equal : Op::less, {left, right})});
}

Expr Operators::pick(const std::vector<Operand>& items, const Expr& position) const {
  std::vector<Expr> values;
  std::vector<Value> table;
  for (const Operand& item : items) {
    values.push_back(single(item));
    check_alike(values.front(), values.back());
    if (is_constant(values.back())) table.push_back(values.back()->value);
  }
  if (table.size() == values.size()) return lookup(std::move(table), values[0]->type, position);
  const Expr checked = checked_position(position, values.size());
  Expr picked = after(checked, searched(values, checked, 0));
  // Python works out the whole list first.
  std::erase_if(values, [](const Expr& value) { return !value->may_fault; });
  for (Expr& value : values) value = truth(value);
  return values.empty() ? picked : after(joined(Op::bit_or, values), picked);
}

Operand Operators::index(Operand sequence, const Operand& position) const {
  if (!sequence.first && is_literal_text(sequence)) sequence = characters(sequence.value);
  if (sequence.value && !sequence.first) refuse_usage("only a text or a list that is written out can be indexed");
  if (sequence.items.empty()) refuse_usage("there is nothing here to index");
  Expr at = number(position);
  if (sequence.first) at = make(Op::add, {sequence.first, checked_position(at, sequence.length)});

  Operand result;
  if (sequence.items[0].value) result.value = pick(sequence.items, at);
  if (result.value && !std::ranges::all_of(sequence.items, is_literal_text)) return result;
  // The items are rows, which are laid end to end for the next index.
  for (const Operand& item : sequence.items) {
    if (!result.value && item.value) refuse_usage("this list mixes lists with single values");
    const Operand row = result.value ? characters(item.value) : item;
    if (&item == sequence.items.data()) result.length = listed_items(row).size();
    if (listed_items(row).size() != result.length) {
      if (result.value) return {result.value};
      refuse_usage("the rows of this table differ in length");
    }
    result.items.insert(result.items.end(), row.items.begin(), row.items.end());
  }
  result.first =
      make(Op::multiply, {checked_position(at, sequence.items.size()), constant(static_cast<int64_t>(result.length))});
  return result;
}

Expr Operators::built_in(Op op, std::vector<Operand> args) const {
  const bool extreme = op == Op::min || op == Op::max;
  if (extreme && args.size() == 1 && !args[0].value) {
    args = std::vector(listed_items(args[0]));
    if (args.empty()) refuse_usage("this list is empty");
  } else if (extreme || op == Op::gcd ? args.size() < 2 : args.size() != 1) {
    refuse_usage("this function takes ", extreme || op == Op::gcd ? "two arguments or more" : "one argument");
  }
  if (op == Op::ord) {
    if (!is_text(single(args[0]))) refuse_usage("ord takes a character, and this is a number");
    return make(op, {args[0].value});
  }
  if (extreme && is_text(single(args[0]))) {
    Operand best = args[0];
    for (const Operand& next : std::span(args).subspan(1))
      best = choose({compare(op == Op::min ? "<=" : ">=", best, next)}, best, next);
    return best.value;
  }
  std::vector<Expr> values;
  values.reserve(args.size());
  for (const Operand& arg : args) values.push_back(number(arg));
  return extreme || op == Op::gcd ? joined(op, values) : make(op, values);
}

}  // namespace gridpaths::expr
