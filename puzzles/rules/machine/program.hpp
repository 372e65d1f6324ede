// The evaluator: code in which each instruction works on a whole batch of keys, with no branch but
// a loop's, which goes round until it has ended for every key. A number takes a 64-bit lane of a
// vector for each key, and a truth takes one bit.
#pragma once

#include "puzzles/rules/system.hpp"

namespace fewest::rules {

inline constexpr std::size_t max_lanes = 256, lanes_at_once = 32;

/// A loop goes on with fewer lanes once half of them are done, at most so many times.
inline constexpr std::size_t max_halvings = 4;

/// Keys are read and written several at a time, so this many words must exist beyond them.
inline constexpr std::size_t slack_words = lanes_at_once;

enum class Code : std::uint8_t {
  // To a number:
  load,    ///< Word `constant` of the key.
  fill,    ///< `constant`
  offset,  ///< `a + constant`
  field,   ///< `a >> shift & mask`
  patch,   ///< `(a & mask) ^ constant`
  splice,  ///< `a ^ (rotl(b, shift) & mask)`
  add,
  subtract,
  multiply,
  multiply_saturating,
  divide,
  modulo,
  gcd,
  minimum,
  maximum,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  lookup,  ///< Element `a` of table `constant`.
  choose,  ///< `p ? a : b`
  pick,    ///< `p ? constant : mask`
  tally,   ///< `a + (p ? constant : mask)`
  // To a truth:
  match,  ///< `(a & mask) == constant`
  below,  ///< `a < constant`
  equal,  ///< `a == b + constant`
  less,
  both,
  differ,  ///< `p != q`
  // To the caller:
  store,   ///< `a` becomes word `constant` of the key.
  charge,  ///< `a` is the cost, or the bound.
  carry,   ///< `a` goes into the register of `b`.
  leave,   ///< Unless `p` holds for some key, skips `constant` instructions.
  repeat,  ///< Goes back by `constant` instructions to loop `mask`, unless it has gone on too long.
  fail,    ///< Ends the run if `p` holds for any key.
  answer,  ///< Question `constant` is answered by `p`.
};

/// Number register 0 is the keys themselves, if they are one word wide. Truth register 0 is false.
struct Instruction {
  Code code;
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  Word constant = 0;
  Word mask = 0;
  std::uint8_t shift = 0;
  Truth p{};
  Truth q{};
  std::uint32_t out = 0;
};

struct Routine {
  std::size_t first = 0;
  std::size_t last = 0;

  bool empty() const { return first == last; }
};

/// The registers that a loop shares with the code around it.
struct LoopRegisters {
  std::vector<std::uint32_t> numbers, truths;  ///< Those that it reads.
  std::vector<std::uint32_t> carried;          ///< Those that it changes.
};

/// A change to a word that is cheap enough to make while copying it. Most moves are no more.
struct Edit {
  Word added = 0;
  Word kept = ~Word{0};
  Word flipped = 0;
};

/// Makes a move in place, on keys that passed its guard. One of the two parts does nothing.
struct Effect {
  Edit edit;
  Routine routine;
};

/// Where a variable is in the key. It is stored less the low end of its range.
struct Field {
  std::size_t offset;
  unsigned width;
  Integer low;
};

struct Program {
  std::vector<Field> fields;  ///< Of the variables, and then of the spans.
  std::size_t words = 1;
  std::vector<TablePtr> tables;
  std::vector<Instruction> code{};
  std::vector<LoopRegisters> loops{};
  std::size_t numbers = 1;  ///< Registers.
  std::size_t truths = 1;
  Routine guards;  ///< Question `i` is whether move `i` applies.
  std::vector<Effect> effects;
  Routine allowed;
  Routine goal;
  Routine bound;

  /// The most keys that one run may be given: fewer, if the registers would fill megabytes.
  std::size_t lanes() const {
    return std::clamp<std::size_t>((1 << 15) / numbers, 1, max_lanes / lanes_at_once) *
           lanes_at_once;
  }
};

Program compile(const System& system);

/// One bit for each key of a batch.
using Lanes = std::array<Word, max_lanes / 64>;

struct Answer {
  Lanes lanes;
  std::uint32_t question;
  std::uint32_t first = 0;  ///< For the caller: where the run's keys lie in a larger batch.
};

/// One thread's registers, and what its last run gave.
struct Registers {
  std::vector<Word> numbers;
  std::vector<Lanes> truths;
  Buffer<Answer> answers;  ///< Is appended those that hold for some key.
  std::array<Word, max_lanes> costs{};

  void fit(const Program& program);
};

/// The evaluator, compiled for one kind of processor.
struct Evaluator {
  /// Returns false if a `fail` held.
  bool (*run)(const Program& program, Routine routine, Word* keys, std::size_t count,
              Registers& registers);
  /// Copies the keys of the given lanes to `to`, which may be `from.data`, and counts them.
  /// Keys of one word are edited on the way.
  std::size_t (*select)(const Lanes& lanes, const Keys& from, const Edit& edit, Word* to);
};

/// Those that this processor can run, the fastest last.
std::vector<Evaluator> evaluators();

}  // namespace fewest::rules
