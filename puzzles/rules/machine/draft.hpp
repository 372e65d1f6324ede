// A routine's instructions before they have registers.
#pragma once

#include "puzzles/rules/machine/program.hpp"

namespace fewest::rules {

/// An instruction's result. Until registers are given out, that is the instruction's own place.
using Slot = std::uint32_t;

class Draft {
 public:
  bool empty() const { return code_.size() == 1; }
  const Instruction& operator[](Slot slot) const { return code_[slot]; }
  Slot next_slot() const { return static_cast<Slot>(code_.size()); }
  Slot add(const Instruction& instruction) {
    code_.push_back(instruction);
    return next_slot() - 1;
  }
  /// Ends a loop that begins at `top`, and whose `leave` is at `exit`.
  void repeat(Slot top, Slot exit) { loops_.push_back({top, exit, add({Code::repeat})}); }

  /// Appends the instructions that are needed to the program, using each register again as soon as
  /// it is free, which keeps a batch in the first-level cache. The draft is then empty.
  Routine add_to(Program& program) {
    const std::vector<Slot> last_use = last_uses();
    const std::size_t first = program.code.size();
    const std::vector<Instruction> drafted = loops_.empty() ? decltype(code_){} : code_;
    Spare spare;
    std::vector<std::size_t> placed(code_.size());
    std::array<std::uint32_t, 2> taken{1, 1};
    for (Slot slot = 1; slot < code_.size(); ++slot) {
      placed[slot] = program.code.size();
      if (last_use[slot] == 0) continue;
      Instruction& next = code_[slot];
      if (next.code == Code::repeat) free_after_loop(slot, last_use, spare);
      const auto read = [&](Slot source, bool again) {
        if (source != 0 && last_use[source] == slot && !again) {
          spare[gives_truth(code_[source].code) ? 1 : 0].push_back(code_[source].out);
        }
        return code_[source].out;
      };
      next.b = read(next.b, next.b == next.a);
      next.a = read(next.a, false);
      next.q = Truth::of(read(next.q.node(), next.q.node() == next.p.node()), next.q.negated());
      next.p = Truth::of(read(next.p.node(), false), next.p.negated());
      if (const std::size_t kind = gives_truth(next.code) ? 1 : 0; next.code < Code::store) {
        if (spare[kind].empty()) spare[kind].push_back(taken[kind]++);
        next.out = spare[kind].back();
        spare[kind].pop_back();
      }
      if (next.code == Code::carry) next.out = next.b;
      // The instruction before can often write where this one would copy to.
      const bool copies = next.code == Code::carry ? last_use[drafted[slot].a] == slot
                                                   : next.code == Code::store && program.words == 1;
      if (copies && program.code.size() > first && program.code.back().code < Code::match &&
          program.code.back().out == next.a) {
        program.code.back().out = next.out;
      } else {
        program.code.push_back(next);
      }
    }
    for (const auto& [top, exit, end] : loops_) {
      program.code[placed[exit]].constant = placed[end] - placed[exit];
      program.code[placed[end]].constant = placed[end] - placed[top] + 1;
      program.code[placed[end]].mask = program.loops.size();
      program.loops.push_back(shared_registers(drafted, last_use, top, end));
    }
    program.numbers = std::max<std::size_t>(program.numbers, taken[0]);
    program.truths = std::max<std::size_t>(program.truths, taken[1]);
    code_.resize(1);
    loops_.clear();
    return {first, program.code.size()};
  }

 private:
  /// Registers that are free: for numbers, and for truths.
  using Spare = std::array<std::vector<std::uint32_t>, 2>;
  struct Rounds {
    Slot top, exit, end;
  };

  static bool gives_truth(Code code) { return code >= Code::match && code < Code::store; }

  /// For each slot, the last instruction that needs it; 0 if none does.
  std::vector<Slot> last_uses() const {
    std::vector<Slot> last(code_.size());
    for (auto slot = static_cast<Slot>(code_.size() - 1); slot > 0; --slot) {
      const Instruction& user = code_[slot];
      if (user.code >= Code::store) last[slot] = slot;
      if (last[slot] == 0) continue;
      for (const Slot source : {user.a, user.b, user.p.node(), user.q.node()}) {
        last[source] = std::max(last[source], slot);
      }
    }
    // What a loop takes from outside is needed again in its next round. Inner loops come first.
    for (const auto& [top, exit, end] : loops_) {
      for (Slot& use : std::span(last).first(top)) use = use >= top ? std::max(use, end) : use;
    }
    return last;
  }

  LoopRegisters shared_registers(const std::vector<Instruction>& drafted,
                                 const std::vector<Slot>& last_use, Slot top, Slot end) const {
    LoopRegisters shared;
    const auto add = [&](std::vector<std::uint32_t>& list, Slot source) {
      if (source != 0 && source < top && !std::ranges::contains(list, code_[source].out))
        list.push_back(code_[source].out);
    };
    for (Slot slot = top; slot < end; ++slot) {
      if (last_use[slot] == 0) continue;
      const Instruction& user = drafted[slot];
      for (const Slot source : {user.a, user.b}) add(shared.numbers, source);
      for (const Truth source : {user.p, user.q}) add(shared.truths, source.node());
      if (user.code == Code::carry) add(shared.carried, user.b);
    }
    std::ranges::sort(shared.numbers);
    return shared;
  }

  void free_after_loop(Slot end, const std::vector<Slot>& last_use, Spare& spare) const {
    for (Slot slot = 1; slot < end; ++slot) {
      if (last_use[slot] == end)
        spare[gives_truth(code_[slot].code) ? 1 : 0].push_back(code_[slot].out);
    }
  }

  std::vector<Instruction> code_{{Code::fill}};
  std::vector<Rounds> loops_;
};

}  // namespace fewest::rules
