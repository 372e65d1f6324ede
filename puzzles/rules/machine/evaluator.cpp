#include <fewest/bits.hpp>

#include "puzzles/rules/machine/instruction_sets.hpp"

#include <fewest/cpu.hpp>

#include <cstring>

namespace fewest::rules {
namespace {

template <class Cpu>
std::size_t select(const Lanes& lanes, const Keys& keys, const Edit& edit, Word* to) {
  const Keys from = keys;
  std::size_t selected = 0;
  for (std::size_t first = 0; first < from.count; first += 64) {
    Word bits = lanes[first / 64];
    if (bits == 0) continue;
    selected += static_cast<std::size_t>(std::popcount(bits));
    if (from.words == 1) {
      Cpu::select(bits, from.data + first, std::min<std::size_t>(64, from.count - first), edit, to);
      to += std::popcount(bits);
      continue;
    }
    for (; bits != 0; bits &= bits - 1) {
      const Word* key = from[first + static_cast<std::size_t>(std::countr_zero(bits))];
      // Two words at a time, and the last two overlap the others if they are odd in number.
      for (std::size_t word = 0; word + 2 < from.words; word += 2)
        std::memmove(to + word, key + word, 16);
      to += from.words;
      std::memmove(to - 2, key + from.words - 2, 16);
    }
  }
  return selected;
}

std::size_t whole_steps(std::size_t lanes) {
  return (lanes + lanes_at_once - 1) / lanes_at_once * lanes_at_once;
}

/// The keys that are being worked on, and their registers.
struct Frame {
  Word* keys;
  std::size_t count, stride;  // the latter from one number register to the next
  Word* numbers;
  Lanes* truths;
  Lanes valid;
};

/// One run of a routine. `narrow` is a batch of up to eight, whose instructions need no loops.
template <class Cpu, bool narrow>
class Run {
 public:
  Run(const Program& program, Word* keys, std::size_t count,
      Registers& registers)  // NOLINT(*-member-init)
      : program_(program), registers_(registers) {
    // A vector that straddles two cache lines takes twice as long to move.
    Word* const numbers = registers.numbers.data();
    enter(keys, count, numbers + 8 - reinterpret_cast<std::uintptr_t>(numbers) / sizeof(Word) % 8,
          registers.truths.data());
  }

  /// One `switch` for all, since with few keys most of the time goes into finding the next case.
  bool operator()(Routine routine) {
    const Instruction* const last = program_.code.data() + routine.last;
    for (const Instruction* next = program_.code.data() + routine.first; next != last; ++next) {
      const Instruction& at = *next;
      // clang-format off
      switch (at.code) {
        case Code::load:     copy(now_.keys + at.constant, program_.words, number(at.out), 1); break;
        case Code::fill:     compute(at, [](Out out, In, In, Given k) { out.v = Vector{} + k.constant; }); break;
        case Code::offset:   compute(at, [](Out out, In a, In, Given k) { out.v = a.v + k.constant; }); break;
        case Code::field:    compute(at, [](Out out, In a, In, Given k) { out.v = a.v >> k.shift & k.mask; }); break;
        case Code::patch:    compute(at, [](Out out, In a, In, Given k) { out.v = (a.v & k.mask) ^ k.constant; }); break;
        case Code::splice:   compute(at, [](Out out, In a, In b, Given k) { out.v = a.v ^ ((b.v << k.shift | b.v >> (-k.shift & 63)) & k.mask); }); break;
        case Code::add:      compute(at, [](Out out, In a, In b, Given) { out.v = a.v + b.v; }); break;
        case Code::subtract: compute(at, [](Out out, In a, In b, Given) { out.v = a.v - b.v; }); break;
        case Code::multiply: compute(at, [](Out out, In a, In b, Given) { out.v = a.v * b.v; }); break;
        case Code::minimum:  compute(at, [](Out out, In a, In b, Given) { out.v = Signed(a.v) < Signed(b.v) ? a.v : b.v; }); break;
        case Code::maximum:  compute(at, [](Out out, In a, In b, Given) { out.v = Signed(a.v) < Signed(b.v) ? b.v : a.v; }); break;
        case Code::bit_and:  compute(at, [](Out out, In a, In b, Given) { out.v = a.v & b.v; }); break;
        case Code::bit_or:   compute(at, [](Out out, In a, In b, Given) { out.v = a.v | b.v; }); break;
        case Code::bit_xor:  compute(at, [](Out out, In a, In b, Given) { out.v = a.v ^ b.v; }); break;
        case Code::shift_left:  compute(at, [](Out out, In a, In b, Given) { out.v = a.v << (b.v & 63); }); break;
        case Code::shift_right: compute(at, [](Out out, In a, In b, Given) { out.v = Vector(Signed(a.v) >> Signed(b.v & 63)); }); break;
        case Code::multiply_saturating: compute_singly(at, saturated_product); break;
        case Code::divide:   compute_singly(at, floor_quotient); break;
        case Code::modulo:   compute_singly(at, floor_remainder); break;
        case Code::gcd:      compute_singly(at, common_divisor); break;
        case Code::lookup:   look_up(at); break;
        case Code::choose:   choose(at, [](unsigned p, Out out, In a, In b, Given) { Cpu::choose(p, a, b, out); }); break;
        case Code::pick:     choose(at, [](unsigned p, Out out, In, In, Given k) { Cpu::choose(p, {Vector{} + k.constant}, {Vector{} + k.mask}, out); }); break;
        case Code::tally:    choose(at, [](unsigned p, Out out, In a, In, Given k) { Cpu::choose(p, {a.v + k.constant}, {a.v + k.mask}, out); }); break;
        case Code::match:    test(at, [](In a, In, Given k) { return Cpu::equal({a.v & k.mask}, {Vector{} + k.constant}); }); break;
        case Code::below:    test(at, [](In a, In, Given k) { return Cpu::less(a, {Vector{} + k.constant}); }); break;
        case Code::equal:    test(at, [](In a, In b, Given k) { return Cpu::equal(a, {b.v + k.constant}); }); break;
        case Code::less:     test(at, [](In a, In b, Given) { return Cpu::less(a, b); }); break;
        case Code::both:     combine(at, std::bit_and{}); break;
        case Code::differ:   combine(at, std::bit_xor{}); break;
        case Code::store:    copy(number(at.a), 1, now_.keys + at.constant, program_.words); break;
        case Code::charge:   copy(number(at.a), 1, registers_.costs.data(), 1); break;
        case Code::carry:    compute(at, [](Out out, In a, In, Given) { out.v = a.v; }); break;
        case Code::answer:   answer(at); break;
        case Code::leave:    next = leave(at); break;
        case Code::repeat:   if (++rounds_ > max_rounds) return false; next = repeat(at); break;
        case Code::fail:     if (Lanes lanes = truth(at.p); trim(lanes)) return false; break;
        default:             std::unreachable();
      }
      // clang-format on
    }
    return true;
  }

 private:
  using Block = typename Cpu::Block;
  using Vector = typename Block::Vector;
  using Signed = typename Block::Signed;
  using In = const Block&;
  using Out = Block&;
  /// An instruction's constants, apart from it, where no store can be taken to change them.
  struct Given {
    explicit Given(const Instruction& at) : constant(at.constant), mask(at.mask), shift(at.shift) {}
    Word constant, mask;
    unsigned shift;
  };
  /// Keys are taken by eights, whose truths fill a byte.
  static constexpr std::size_t blocks_per_eight = 8 / Cpu::lanes;
  /// Loops take so many at a time, and have no remainder.
  static constexpr std::size_t eights_at_once = narrow ? 1 : lanes_at_once / 8;
  static constexpr std::size_t step = eights_at_once * blocks_per_eight;
  static constexpr std::size_t truth_words = narrow ? 1 : max_lanes / 64;

  static constexpr std::size_t rounds_between_checks = 16;

  /// A frame that waits for some of its lanes to finish a loop.
  struct Waiting {
    Frame frame;
    Lanes apart;
    const Instruction* repeat;
  };

  void enter(Word* keys, std::size_t count, Word* numbers, Lanes* truths) {
    now_ = {keys, count, whole_steps(count), numbers, truths, {}};
    for (std::size_t i = 0; i < truth_words && 64 * i < count; ++i)
      now_.valid[i] = low_bits(count - 64 * i);
  }

  // Both return the instruction before the next one.
  const Instruction* leave(const Instruction& at) {
    const Instruction* const end = &at + at.constant;
    going_on_ = truth(at.p);
    leaving_ = end;
    if (trim(going_on_)) return &at;
    while (!narrow && depth_ > 0 && outer_[depth_ - 1].repeat == end) rejoin();
    return end;
  }
  const Instruction* repeat(const Instruction& at) {
    if (rounds_ % rounds_between_checks == 0) checkpoint(rounds_between_checks * now_.count);
    if (!narrow && leaving_ == &at && is_half_done()) go_on_apart(at);
    return &at - at.constant;
  }

  bool is_half_done() const {
    std::size_t lanes = 0;
    for (const Word bits : going_on_) lanes += static_cast<std::size_t>(std::popcount(bits));
    return now_.count > max_lanes >> max_halvings && 2 * lanes <= now_.count;
  }

  /// Most keys leave a loop long before the last one does. The others move to a frame of their own.
  void go_on_apart(const Instruction& repeat) {
    const Frame outer = now_;
    const std::size_t stride = 8 * eights();
    outer_[depth_++] = {outer, going_on_, &repeat};
    Word* const keys = outer.numbers + program_.numbers * stride;
    const std::size_t count =
        select<Cpu>(going_on_, {outer.keys, outer.count, program_.words}, {}, keys);
    enter(keys, count, keys + whole_steps(count) * program_.words + slack_words,
          outer.truths + program_.truths);
    const LoopRegisters& shared = program_.loops[repeat.mask];
    // In rising order, since each may be written a vector beyond its end.
    for (const std::uint32_t index : shared.numbers)
      select<Cpu>(going_on_, {outer.numbers + index * stride, outer.count, 1}, {}, number(index));
    now_.truths[0] = {};
    for (const std::uint32_t index : shared.truths) {
      Lanes& bits = now_.truths[index] = {};
      for_each_lane(going_on_, [&](std::size_t i, std::size_t lane) {
        bits[i / 64] |= (outer.truths[index][lane / 64] >> lane % 64 & 1) << i % 64;
      });
    }
  }

  void rejoin() {
    const Waiting& outer = outer_[--depth_];
    const std::size_t stride = 8 * eights();
    const Word* const numbers = std::exchange(now_, outer.frame).numbers;
    for (const std::uint32_t index : program_.loops[outer.repeat->mask].carried) {
      for_each_lane(outer.apart, [from = numbers + index * stride, to = number(index)](
                                     std::size_t i, std::size_t lane) { to[lane] = from[i]; });
    }
  }

  /// Calls `visit(i, lane)` for the lanes that are set, counting them in `i`.
  static void for_each_lane(const Lanes& lanes, const auto& visit) {
    for (std::size_t word = 0, i = 0; word < lanes.size(); ++word) {
      for (Word bits = lanes[word]; bits != 0; bits &= bits - 1)
        visit(i++, 64 * word + static_cast<std::size_t>(std::countr_zero(bits)));
    }
  }

  std::size_t eights() const { return narrow ? 1 : now_.stride / 8; }
  std::size_t blocks() const { return eights() * blocks_per_eight; }
  Word* number(std::size_t index) const {
    return index == 0 ? now_.keys : now_.numbers + index * (narrow ? 8 : now_.stride);
  }
  Block* vectors(std::size_t index) const { return reinterpret_cast<Block*>(number(index)); }

  Lanes truth(Truth operand) const {
    Lanes lanes{};
    const Word flip = -Word{operand.code % 2};
    for (std::size_t i = 0; i < truth_words; ++i) lanes[i] = now_.truths[operand.node()][i] ^ flip;
    return lanes;
  }
  /// Clears the lanes beyond the batch, and says whether any is left.
  bool trim(Lanes& lanes) const {
    Word any = 0;
    for (std::size_t i = 0; i < truth_words; ++i) any |= lanes[i] &= now_.valid[i];
    return any != 0;
  }

  void compute(const Instruction& at, const auto& operation) const {
    const Block* a = vectors(at.a);
    const Block* b = vectors(at.b);
    Block* out = vectors(at.out);
    const std::size_t count = blocks();
    const Given given(at);
    std::size_t i = 0;
#pragma GCC unroll 1
    do {
      for (const std::size_t end = i + step; i < end; ++i) operation(out[i], a[i], b[i], given);
    } while (i < count);
  }

  /// For what has no vector instruction.
  void compute_singly(const Instruction& at, const auto& operation) const {
    const Word* a = number(at.a);
    const Word* b = number(at.b);
    Word* out = number(at.out);
    for (std::size_t i = 0; i < now_.count; ++i)
      out[i] = Word(operation(Integer(a[i]), Integer(b[i])));
  }

  void test(const Instruction& at, const auto& comparison) const {
    const Block* a = vectors(at.a);
    const Block* b = vectors(at.b);
    const auto next_eight = [&, given = Given(at)] {
      unsigned bits = 0;
      for (std::size_t i = 0; i < 8; i += Cpu::lanes) bits |= comparison(*a++, *b++, given) << i;
      return bits;
    };
    if constexpr (narrow) {
      now_.truths[at.out][0] = next_eight();
    } else {
      auto* out = reinterpret_cast<std::uint8_t*>(&now_.truths[at.out]);
      const std::size_t count = eights();
      std::size_t i = 0;
#pragma GCC unroll 1
      do {
        for (const std::size_t end = i + eights_at_once; i < end; ++i)
          out[i] = std::uint8_t(next_eight());
      } while (i < count);
    }
  }

  /// `pick(bits, out, a, b, given)` is given the truths of its block in the lowest bits.
  void choose(const Instruction& at, const auto& pick) const {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(&now_.truths[at.p.node()]);
    const Block* a = vectors(at.a);
    const Block* b = vectors(at.b);
    Block* out = vectors(at.out);
    const std::size_t count = eights();
    const Given given(at);
    std::size_t eight = 0;
#pragma GCC unroll 1
    do {
      for (const std::size_t end = eight + eights_at_once; eight < end; ++eight) {
        const unsigned bits = bytes[eight];
        for (std::size_t i = 0; i < 8; i += Cpu::lanes) pick(bits >> i, *out++, *a++, *b++, given);
      }
    } while (eight < count);
  }

  void combine(const Instruction& at, const auto& operation) const {
    const Lanes p = truth(at.p);
    const Lanes q = truth(at.q);
    Lanes& out = now_.truths[at.out];
    for (std::size_t i = 0; i < truth_words; ++i) out[i] = operation(p[i], q[i]);
  }

  void copy(const Word* from, std::size_t from_step, Word* to, std::size_t to_step) const {
    for (std::size_t i = 0; i < now_.count; ++i) to[i * to_step] = from[i * from_step];
  }

  /// An index beyond the table stands for its nearest end. Plain loads beat the gather
  /// instructions.
  void look_up(const Instruction& at) const {
    const std::vector<Integer>& table = program_.tables[at.constant]->elements;
    compute(at, [last = Signed{} + (std::ssize(table) - 1)](Out out, In a, In, Given) {
      const Signed i = Signed(a.v) < 0 ? 0 : Signed(a.v);
      out.v = Vector(i > last ? last : i);
    });
    const Integer* const entries = table.data();
    Word* const out = number(at.out);
    const std::size_t count = 8 * eights();
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) out[i] = Word(entries[out[i]]);
  }

  void answer(const Instruction& at) const {
    Lanes lanes = truth(at.p);
    const bool any = trim(lanes);
    Answer* const next = registers_.answers.end();
    *next = {lanes, static_cast<std::uint32_t>(at.constant)};
    registers_.answers.end_at(next + (any ? 1 : 0));
  }

  const Program& program_;
  Registers& registers_;
  Frame now_;
  Lanes going_on_;                        // by the latest `leave`,
  const Instruction* leaving_ = nullptr;  // and its loop's `repeat`
  std::size_t rounds_ = 0, depth_ = 0;
  std::array<Waiting, narrow ? 1 : max_halvings> outer_;
};

template <class Cpu>
bool run(const Program& program, Routine routine, Word* keys, std::size_t count,
         Registers& registers) {
  return count <= 8 ? Run<Cpu, true>(program, keys, count, registers)(routine)
                    : Run<Cpu, false>(program, keys, count, registers)(routine);
}

template <auto function, class... Args>
[[gnu::flatten]] auto portably(Args... args) {
  return function(args...);
}

#ifdef __x86_64__
template <auto function, class... Args>
[[gnu::flatten, FEWEST_AVX2]] auto with_avx2(Args... args) {
  return function(args...);
}

template <auto function, class... Args>
[[gnu::flatten, FEWEST_AVX512]] auto with_avx512(Args... args) {
  return function(args...);
}
#endif

}  // namespace

void Registers::fit(const Program& program) {
  // Each frame of a loop has its keys and registers, and at most half the lanes of the one before.
  const std::size_t frames = program.loops.empty() ? 1 : 1 + max_halvings;
  const std::size_t lanes =
      program.lanes() + (frames > 1 ? program.lanes() + lanes_at_once * frames : 0);
  numbers.resize(std::max(numbers.size(),
                          (program.numbers + program.words) * lanes + slack_words * (frames + 1)));
  truths.resize(std::max(truths.size(), program.truths * frames));
  answers.clear();
  answers.room(program.effects.size() + 1);
}

std::vector<Evaluator> evaluators() {
  std::vector<Evaluator> all{{portably<run<Portable>>, portably<select<Portable>>}};
#ifdef __x86_64__
  if (cpu_level >= CpuLevel::avx2) all.push_back({with_avx2<run<Avx2>>, with_avx2<select<Avx2>>});
  if (cpu_level >= CpuLevel::avx512)
    all.push_back({with_avx512<run<Avx512>>, with_avx512<select<Avx512>>});
#endif
  return all;
}

}  // namespace fewest::rules
