// Instances whose rules read the same values differ only in where they start, and share one book.
// It saves expanding and proving the rules again, and lets an oracle serve all of them.
#pragma once

#include "puzzles/rules/expansion/unroller.hpp"
#include "puzzles/rules/machine/rule_model.hpp"

#include <mutex>
#include <set>

namespace fewest::rules {

class Shelf {
 public:
  /// The values of the globals that the rules read.
  using Label = std::vector<Value>;

  /// Null if the rules read an instance's own input, which is seldom the same twice.
  static std::shared_ptr<Shelf> of(const RuleFile& file) {
    auto shelf = std::make_shared<Shelf>();
    for (const Syntax& declaration : file.declarations) {
      if (declaration.kind == Kind::variable) shelf->slots_.insert(declaration[0].slot);
      if (declaration.kind >= Kind::function) shelf->add_globals_in(declaration);
    }
    const auto is_read = [&](const Syntax& declaration) {
      return declaration.kind == Kind::input && shelf->slots_.contains(declaration[0].slot);
    };
    return std::ranges::any_of(file.declarations, is_read) ? nullptr : shelf;
  }

  Label label_of(const Globals& globals) const {
    Label label;
    for (const std::size_t slot : slots_) label.push_back(globals[slot]);
    return label;
  }

  /// Null if there is none.
  Book find(const Label& label) {
    const std::lock_guard lock(mutex_);
    return look_for(label);
  }

  /// Returns the one to use, as another thread may have been quicker.
  Book add(Label label, Book book) {
    const std::lock_guard lock(mutex_);
    if (Book known = look_for(label)) return known;
    latest_ = book;
    std::erase_if(books_, [](const auto& entry) { return entry.second.expired(); });
    books_.emplace_back(std::move(label), book);
    return book;
  }

 private:
  void add_globals_in(const Syntax& syntax) {
    if (syntax.kind == Kind::name && syntax.meaning == Meaning::global) slots_.insert(syntax.slot);
    for (const Syntax& part : syntax.parts) add_globals_in(part);
  }

  Book look_for(const Label& wanted) const {
    for (const auto& [label, book] : books_) {
      if (!std::ranges::equal(label, wanted, is_same_value)) continue;
      if (Book alive = book.lock()) return alive;
    }
    return nullptr;
  }

  std::set<std::size_t> slots_;
  std::mutex mutex_;
  std::vector<std::pair<Label, std::weak_ptr<const RuleFileBook>>> books_;
  Book latest_;  // it outlives its instances, for the next one
};

}  // namespace fewest::rules
