// A whole puzzle instance with its types erased: what front ends and searches are given.
#pragma once

#include <fewest/picture.hpp>
#include <fewest/space.hpp>

#include <cstring>
#include <optional>
#include <string_view>

namespace fewest {

/// A reference to a callable, cheaper to pass and to compile than `std::function`.
template <class... Args>
class Visitor {
 public:
  template <class F>
  Visitor(const F& callable)  // NOLINT(google-explicit-constructor): lambdas convert
      : callable_(&callable),
        call_([](const void* f, const Args&... args) { (*static_cast<const F*>(f))(args...); }) {}
  void operator()(const Args&... args) const { call_(callable_, args...); }

 private:
  const void* callable_;
  void (*call_)(const void*, const Args&...);
};

/// How results are put into words.
struct Wording {
  std::string move = "move";
  std::string moves = "moves";
  std::string cost = "cost";  ///< What is minimised when moves have costs, such as "minutes".
  std::string note{};         ///< Follows the headline: how the input was read, for example.
  bool letters = false;       ///< Every move is one letter, so moves are written run together.
  bool exact_case = false;    ///< `verify` does not take such a letter in the other case.
  bool cells = false;         ///< Also report the cells on the path, which is moves + 1.
  bool count_cells = false;   ///< `--format count` prints those cells.
};

/// A search's answer: the keys from a start to a goal.
class Path {
 public:
  Cost cost = 0;
  bool canonical = false;   ///< The keys are canonical forms.
  bool long_moves = false;  ///< The keys are a long move apart.

  Path() = default;
  /// Keys are stored in as few bytes as they need: a path can hold millions.
  Path(std::size_t key_bits, std::size_t keys)
      : size_(keys), stride_((key_bits + 7) / 8), bytes_(keys * stride_ + sizeof(Word)) {}

  std::size_t size() const { return size_; }
  void set(std::size_t i, const Word* key) { std::memcpy(&bytes_[i * stride_], key, stride_); }
  void get(std::size_t i, Word* key) const {
    if (stride_ < sizeof(Word)) {
      std::memcpy(key, &bytes_[i * stride_], sizeof(Word));
      *key &= (Word{1} << 8 * stride_) - 1;
    } else {
      key[(stride_ - 1) / sizeof(Word)] = 0;
      std::memcpy(key, &bytes_[i * stride_], stride_);
    }
  }

 private:
  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  std::vector<unsigned char> bytes_;
};

/// The moves of a path in the puzzle's notation. Each is followed by a zero byte, unless the
/// puzzle's moves are letters.
struct Transcript {
  std::string text;
  std::size_t length = 0;
};

class Position;
using PositionPtr = std::shared_ptr<const Position>;

/// One legal move.
struct Choice {
  std::string notation;
  std::string words;
  Cost cost = 1;
  PositionPtr next;
};

/// A real state of the puzzle, which may know more than its key: the names of pieces, say.
/// It must not outlive its model.
class Position {
 public:
  Position() = default;
  Position(const Position&) = delete;
  Position& operator=(const Position&) = delete;
  virtual ~Position() = default;

  virtual void key(KeyList& out) const = 0;
  virtual bool goal() const = 0;
  virtual std::string name() const = 0;  ///< One line.
  virtual std::string text() const = 0;  ///< As many lines as the board needs.
  virtual Picture picture() const = 0;
  virtual std::vector<Choice> choices() const = 0;
  /// Appends the moves that are written `notation`, without their words.
  virtual void follow(std::string_view notation, std::vector<Choice>& out) const = 0;
  /// The keys and costs of `choices()`, and their positions if `next` is given.
  virtual void edges(Edges& out, std::vector<PositionPtr>* next) const = 0;
};

class Model {
 public:
  Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  virtual const Space& space() const = 0;
  virtual void start_keys(KeyList& out) const = 0;
  /// The puzzle's own proof that no goal can be reached, if it has one.
  virtual std::optional<std::string> why_unsolvable() const = 0;
  virtual Wording wording() const = 0;

  /// Both play a path by the puzzle's own rules, and throw if it does not end on a goal at its
  /// cost. `walk` reports the start first, as a choice with no notation.
  virtual Transcript replay(const Path& path) const = 0;
  virtual void walk(const Path& path, Visitor<const Choice&> visit) const = 0;

  virtual std::vector<PositionPtr> starts() const = 0;
  virtual PositionPtr position(const Word* key) const = 0;
  /// The same puzzle, started from one of its positions.
  virtual std::unique_ptr<Model> starting_at(const Position& start) const = 0;
  /// Every state, reachable or not, if the puzzle lists them.
  virtual void all_states(KeyList& out) const = 0;

  /// Empty if the puzzle has no picture.
  virtual Backdrop backdrop() const = 0;
  /// Where on the backdrop a state is, if the puzzle's states are places.
  virtual std::optional<Place> place(const Word* key) const = 0;
};

using ModelPtr = std::unique_ptr<Model>;

}  // namespace fewest
