// Turns a system's expressions into the evaluator's instructions on packed keys.
#include <fewest/bits.hpp>

#include "puzzles/rules/machine/bundles.hpp"
#include "puzzles/rules/machine/draft.hpp"

#include <map>

namespace fewest::rules {
namespace {

/// The bits of a field that lie in one word: all of them, unless it straddles two.
struct Segment {
  std::size_t word;
  unsigned shift;
  unsigned skipped;  ///< The field's bits in the word before.
  Word mask;
};

std::vector<Segment> segments(const Field& field) {
  const unsigned shift = field.offset % 64;
  std::vector<Segment> all{{field.offset / 64, shift, 0, low_bits(field.width) << shift}};
  if (shift + field.width > 64) {
    all.push_back({field.offset / 64 + 1, 0, 64 - shift, low_bits(shift + field.width - 64)});
  }
  return all;
}

bool straddles(const Field& field) { return field.offset % 64 + field.width > 64; }

/// `rest`, and that some bits of one word have given values. Many tests then take one instruction.
struct Pattern {
  Truth rest = always;
  std::size_t word = 0;
  Word mask = 0;
  Word bits = 0;
};

/// What a move does to one word of the key.
struct Change : Edit {
  std::map<std::pair<Slot, unsigned>, Word> spliced;  ///< A mask, by source and rotation.
};

/// Writes one routine after another.
class RoutineWriter {
 public:
  RoutineWriter(const System& system, Program& program)
      : graph_(system.graph), program_(program), bundles_(graph_) {}

  std::vector<TablePtr> take_tables() { return std::move(bundles_).tables(); }

  Routine ask(const std::vector<const Condition*>& questions) {
    for (std::size_t i = 0; i < questions.size(); ++i) {
      check(questions[i]->faults);
      translate(questions[i]->holds.node());
      emit({.code = Code::answer, .constant = i, .p = truth(questions[i]->holds)});
    }
    return finish();
  }

  Routine measure(const Amount& amount) {
    check(amount.faults);
    translate(amount.value.node);
    emit({Code::charge, number(amount.value)});
    return finish();
  }

  Effect apply(const Action& move) {
    for (const Loop& loop : move.loops) go_round(loop);
    check(move.faults);
    if (!move.cost.is_constant()) {
      translate(move.cost.node);
      emit({Code::charge, number(move.cost)});
    }
    std::map<std::size_t, Change> changes;
    for (const Write& write : move.writes) add_change(write, changes);
    if (program_.words == 1 && draft_.empty() && changes[0].spliced.empty())
      return {changes[0], {}};
    std::vector<Instruction> stores;
    for (const auto& [index, change] : changes) {
      Slot result = offset(word(index), change.added);
      if (~change.kept != 0 || change.flipped != 0) {
        result = emit({Code::patch, result, 0, change.flipped, change.kept});
      }
      for (const auto& [source, mask] : change.spliced) {
        result = emit({Code::splice, result, source.first, 0, mask, std::uint8_t(source.second)});
      }
      stores.push_back({Code::store, result, 0, index});
    }
    for (const Instruction& store : stores) emit(store);
    return {{}, finish()};
  }

 private:
  struct Translation {
    Slot slot = 0;
    Word bias = 0;  ///< Is yet to be added to a number. Most of its users can do without.
    std::optional<Pattern> pattern{};  ///< Of a conjunction.
  };

  Routine finish() {
    // Clearing a map takes as long as its largest routine was, and the guards' may be vast.
    constexpr std::size_t kept_room = 1024;
    if (done_.bucket_count() > kept_room) done_ = decltype(done_)();
    done_.clear();
    highs_ = decltype(highs_)();
    fetched_ = decltype(fetched_)();
    loaded_ = {};
    return draft_.add_to(program_);
  }

  /// Translates the parts of a loop that are the same in each round, and then the rounds.
  void go_round(const Loop& loop) {
    std::vector<NodeId> roots{loop.goes_on.holds.node()};
    for (const Loop::Carried& one : loop.carried) roots.push_back(one.next.node);
    for (const NodeId id : graph_.parts_of(roots)) {
      const auto is_ready = [&](NodeId operand) { return operand == 0 || done_.contains(operand); };
      if (graph_[id].op != Op::carried && std::ranges::all_of(graph_[id].operands(), is_ready))
        translate(id);
    }
    for (const Loop::Carried& one : loop.carried) {
      translate(one.first.node);
      done_.emplace(one.value.node, Translation{emit({Code::offset, number(one.first)})});
    }
    const auto known_before = std::tuple(done_, highs_, fetched_, loaded_);
    const Slot top = draft_.next_slot();
    check(loop.goes_on.faults);
    translate(loop.goes_on.holds.node());
    const Slot exit = emit({.code = Code::leave, .p = truth(loop.goes_on.holds)});
    for (const Loop& inner : loop.loops) go_round(inner);
    check(loop.faults);
    std::vector<Instruction> carries;
    for (const Loop::Carried& one : loop.carried) {
      if (one.next == one.value) continue;
      translate(one.next.node);
      // One that is carried itself may be overwritten before its turn.
      const Slot next = graph_[one.next.node].op == Op::carried
                            ? emit({Code::offset, number(one.next)})
                            : number(one.next);
      carries.push_back({Code::carry, next, done_.at(one.value.node).slot});
    }
    for (const Instruction& carry : carries) emit(carry);
    draft_.repeat(top, exit);
    std::tie(done_, highs_, fetched_, loaded_) = known_before;
  }

  Slot emit(const Instruction& instruction) { return draft_.add(instruction); }
  Slot fill(Integer value) { return emit({Code::fill, 0, 0, Word(value)}); }
  Slot offset(Slot a, Word added) { return added == 0 ? a : emit({Code::offset, a, 0, added}); }

  Slot word(std::size_t index) {
    if (program_.words == 1) return 0;
    Slot& loaded = loaded_[index];
    if (loaded == 0) loaded = emit({Code::load, 0, 0, index});
    return loaded;
  }

  Slot number(Number n) {
    if (n.is_constant()) return fill(n.offset);
    const auto [slot, bias] = biased(n);
    return n.negated ? emit({Code::subtract, fill(Integer(bias)), slot}) : offset(slot, bias);
  }
  /// It is the bias plus the slot, or if it is negated, less the slot.
  std::pair<Slot, Word> biased(Number n) const {
    const Translation& known = done_.at(n.node);
    return {known.slot, Word(n.offset) + (n.negated ? -known.bias : known.bias)};
  }
  static bool is_plain(Number n) { return !n.is_constant() && !n.negated; }
  Truth truth(Truth t) const {
    return t.node() == 0 ? t : Truth::of(done_.at(t.node()).slot, t.negated());
  }

  void check(const Faults& faults) {
    for (const Truth fault : faults) {
      translate(fault.node());
      emit({.code = Code::fail, .p = truth(fault)});
    }
  }

  void translate(NodeId root) {
    graph_.visit(
        root, [&](NodeId id) { return done_.contains(id); },
        [&](NodeId id, const Node& node) {
          done_.emplace(id, node.op == Op::both ? conjunction(node) : value_of(id));
        });
  }

  Translation value_of(NodeId id) {
    const Node& node = graph_[id];
    if (node.op == Op::variable) return read(program_.fields[node.index()]);
    if (node.op == Op::lookup) return look_up(id);
    return node.op == Op::add ? sum(node) : Translation{operation(id)};
  }

  Translation sum(const Node& node) {
    if (!is_plain(node.a) || node.b.is_constant())
      return {emit({Code::add, number(node.a), number(node.b)})};
    const auto [a, bias_of_a] = biased(node.a);
    const auto [b, bias_of_b] = biased(node.b);
    const Word bias = bias_of_a + bias_of_b;
    if (node.b.negated) return {emit({Code::subtract, a, b}), bias};
    for (const auto& [counted, rest] : {std::pair{a, b}, std::pair{b, a}}) {
      if (Instruction tally = draft_[counted]; tally.code == Code::pick) {
        tally.code = Code::tally;
        tally.a = rest;
        return {emit(tally), bias};
      }
    }
    return {emit({Code::add, a, b}), bias};
  }

  Slot operation(NodeId id) {
    const Node& node = graph_[id];
    switch (node.op) {
      case Op::multiply: {
        const bool fits = node.range.low >= -largest && node.range.high <= largest;
        return emit(
            {fits ? Code::multiply : Code::multiply_saturating, number(node.a), number(node.b)});
      }
      case Op::divide:
      case Op::modulo:
        return division(node);
      case Op::minimum:
        return of_two(Code::minimum, node);
      case Op::maximum:
        return of_two(Code::maximum, node);
      case Op::gcd:
        return of_two(Code::gcd, node);
      case Op::bit_and:
        if (node.b.is_constant())
          return emit({Code::patch, number(node.a), 0, 0, Word(node.b.offset)});
        return of_two(Code::bit_and, node);
      case Op::bit_or:
        return of_two(Code::bit_or, node);
      case Op::bit_xor:
        return of_two(Code::bit_xor, node);
      case Op::shift_left:
        return of_two(Code::shift_left, node);
      case Op::shift_right:
        return of_two(Code::shift_right, node);
      case Op::choose:
        if (node.a.is_constant() && node.b.is_constant())
          return emit({.code = Code::pick,
                       .constant = Word(node.a.offset),
                       .mask = Word(node.b.offset),
                       .p = truth(node.p)});
        return emit(
            {.code = Code::choose, .a = number(node.a), .b = number(node.b), .p = truth(node.p)});
      default:
        return comparison(id);
    }
  }

  Translation look_up(NodeId id) {
    const auto [table, shift, mask, low] = bundles_.part_of(id);
    if (~mask == 0) return {emit({Code::lookup, number(graph_[id].a), 0, table})};
    Slot& entry = fetched_[table];
    if (entry == 0) entry = emit({Code::lookup, number(graph_[id].a), 0, table});
    return {emit({Code::field, entry, 0, 0, mask, shift}), Word(low)};
  }

  Slot of_two(Code code, const Node& node) { return emit({code, number(node.a), number(node.b)}); }

  Translation read(const Field& field) {
    Slot value = 0;
    for (const auto& [index, shift, skipped, mask] : segments(field)) {
      value =
          skipped == 0
              ? emit({Code::field, word(index), 0, 0, mask >> shift, std::uint8_t(shift)})
              : emit({Code::splice, value, word(index), 0, mask << skipped, std::uint8_t(skipped)});
    }
    return {value, Word(field.low)};
  }

  /// Processors divide slowly and singly, so a small quotient comes from a product and a shift.
  Slot division(const Node& node) {
    constexpr Interval small{0, (Integer{1} << 31) - 1};
    const Interval dividend = graph_.range(node.a);
    const Integer divisor = node.b.offset;
    const Slot a = number(node.a);
    if (!node.b.is_constant() || !small.contains(divisor) || dividend.low < 0 ||
        dividend.high > small.high) {
      return emit({node.op == Op::divide ? Code::divide : Code::modulo, a, number(node.b)});
    }
    const unsigned shift = 31 + bits_for(Word(divisor));
    const Slot scaled = emit({Code::multiply, a, fill((Integer{1} << shift) / divisor + 1)});
    const Slot quotient = emit({Code::field, scaled, 0, 0, ~Word{0}, std::uint8_t(shift)});
    if (node.op == Op::divide) return quotient;
    return emit({Code::subtract, a, emit({Code::multiply, quotient, fill(divisor)})});
  }

  Slot comparison(NodeId id) {
    if (const auto pattern = pattern_of(Truth::of(id))) return match(*pattern);
    const Node& node = graph_[id];
    const Node& left = graph_[node.a.node];
    if (left.op == Op::add && is_plain(left.a) && left.b.negated) {
      if (node.op == Op::equals && node.b.offset == 0 && is_flag(left.a) &&
          graph_.range(left.a) == graph_.range(-left.b) && is_flag(-left.b)) {
        return emit({.code = Code::differ, .p = is_high(left.a.node), .q = !is_high(left.b.node)});
      }
      const auto [a, bias_of_a] = biased(left.a);
      const auto [b, bias_of_b] = biased(-left.b);
      if (node.op == Op::equals)
        return emit({Code::equal, a, b, Word(node.b.offset) + bias_of_b - bias_of_a});
      if (node.b.offset == 0) return emit({Code::less, number(left.a), number(-left.b)});
    }
    return node.op == Op::below ? below(node.a, node.b.offset)
                                : emit({Code::match, done_.at(node.a.node).slot, 0,
                                        Word(node.b.offset) - biased(node.a).second, ~Word{0}});
  }

  /// A sum of biases may have wrapped round, and then so may the slot.
  Slot below(Number bare, Integer limit) {
    constexpr Interval modest{-(Integer{1} << 48), Integer{1} << 48};
    const auto [slot, bias] = biased(bare);
    return modest.contains(Integer(bias)) && modest.contains(graph_.range(bare).low) &&
                   modest.contains(graph_.range(bare).high)
               ? emit({Code::below, slot, 0, Word(limit) - bias})
               : emit({Code::below, number(bare), 0, Word(limit)});
  }

  /// Variables of two values are compared as truths, which take a bit for each key, not a word.
  bool is_flag(Number n) const {
    return n == Number{0, n.node} && graph_[n.node].op == Op::variable &&
           graph_.range(n).size() == 2;
  }
  Truth is_high(NodeId flag) {
    Slot& slot = highs_[flag];
    if (slot == 0) slot = below({0, flag}, graph_[flag].range.high);
    return Truth::of(slot, true);
  }

  std::optional<Pattern> pattern_of(Truth test) const {
    const Node& node = graph_[test.node()];
    if (node.op == Op::both) return test.negated() ? std::nullopt : done_.at(test.node()).pattern;
    const auto passing = graph_.passing(test);
    const Node& tested = graph_[node.a.node];
    if (!passing || passing->low != passing->high || tested.op != Op::variable) return std::nullopt;
    const Field& field = program_.fields[tested.index()];
    if (straddles(field)) return std::nullopt;
    const std::size_t shift = field.offset % 64;
    return Pattern{always, field.offset / 64, low_bits(field.width) << shift,
                   Word(passing->low - field.low) << shift};
  }

  Slot match(const Pattern& pattern) {
    const Slot matched = emit({Code::match, word(pattern.word), 0, pattern.bits, pattern.mask});
    if (pattern.rest == always) return matched;
    return emit({.code = Code::both, .p = truth(pattern.rest), .q = Truth::of(matched)});
  }

  Translation conjunction(const Node& node) {
    std::optional<Pattern> begun;
    for (const auto& [test, other] : {std::pair{node.q, node.p}, std::pair{node.p, node.q}}) {
      const auto added = pattern_of(test);
      if (!added || added->rest != always) continue;
      const auto old = pattern_of(other);
      if (old && old->word == added->word &&
          ((old->bits ^ added->bits) & old->mask & added->mask) == 0) {
        const Pattern merged{old->rest, old->word, old->mask | added->mask,
                             old->bits | added->bits};
        return {match(merged), 0, merged};
      }
      if (!begun || graph_[test.node()].op != Op::both) {
        begun = {other, added->word, added->mask, added->bits};
      }
    }
    return {emit({.code = Code::both, .p = truth(node.p), .q = truth(node.q)}), 0, begun};
  }

  /// Constants, copies, toggles and steps need no field to be unpacked.
  void add_change(const Write& write, std::map<std::size_t, Change>& changes) {
    const Field& field = program_.fields[write.variable];
    const Number value = write.value;
    const Node& node = graph_[value.node];
    const Field* source = node.op == Op::variable ? &program_.fields[node.index()] : nullptr;
    for (const auto& [index, shift, skipped, mask] : segments(field)) {
      if (mask == 0) continue;
      Change& change = changes[index];
      const auto splice = [&, to = shift - skipped](Slot from, std::size_t at, Word bits) {
        change.spliced[{from, (to - at) % 64}] |= bits;
      };
      if (source == &field && !value.negated && !straddles(field)) {
        change.added += Word(value.offset) << shift;
        continue;
      }
      if (source == &field && value.negated && field.width == 1 &&
          value.offset == 2 * field.low + 1) {
        change.flipped |= mask;
        continue;
      }
      change.kept &= ~mask;
      if (value.is_constant()) {
        change.flipped |= Word(value.offset - field.low) >> skipped << shift & mask;
      } else if (source != nullptr && !value.negated && value.offset + source->low == field.low &&
                 !straddles(*source)) {
        splice(word(source->offset / 64), source->offset,
               low_bits(source->width) >> skipped << shift & mask);
      } else {
        translate(value.node);
        splice(number({value.offset - field.low, value.node, value.negated}), 0, mask);
      }
    }
  }

  const Graph& graph_;
  Program& program_;
  Bundles bundles_;
  Draft draft_;
  boost::unordered_flat_map<NodeId, Translation> done_;
  boost::unordered_flat_map<NodeId, Slot> highs_;
  boost::unordered_flat_map<std::size_t, Slot> fetched_;  ///< By bundle.
  std::array<Slot, max_key_words> loaded_{};
};

}  // namespace

Program compile(const System& system) {
  Program program;
  std::size_t offset = 0;
  for (const Interval& values : system.variables) {
    const unsigned width = bits_for(static_cast<Word>(values.size()));
    program.fields.push_back({width == 0 ? 0 : offset, width, values.low});
    offset += width;
  }
  for (const Span& span : system.spans)
    program.fields.push_back({program.fields[span.first].offset, span.bits, 0});
  program.words = std::max<std::size_t>(1, (offset + 63) / 64);
  RoutineWriter writer(system, program);

  std::vector<const Condition*> guards;
  for (const Action& move : system.moves) guards.push_back(&move.guard);
  program.guards = writer.ask(guards);
  for (const Action& move : system.moves) {
    program.effects.push_back(writer.apply(move));
  }
  program.allowed = writer.ask({&system.allowed});
  program.goal = writer.ask({&system.goal});
  if (system.bound) program.bound = writer.measure(*system.bound);
  program.tables = writer.take_tables();
  return program;
}

}  // namespace fewest::rules
