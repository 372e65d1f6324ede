#include "cli/output/json.hpp"

#include <boost/json/serialize.hpp>

namespace fewest::cli {

Json& Json::raw(std::string_view literal) {
  if (std::exchange(needs_comma_, true)) out_.write(",");
  out_.write(literal);
  return *this;
}

Json& Json::open(char bracket) {
  raw({&bracket, 1});
  closers_.push_back(bracket == '{' ? '}' : ']');
  needs_comma_ = false;
  return *this;
}

Json& Json::close() {
  out_.write({&closers_.back(), 1});
  closers_.pop_back();
  needs_comma_ = !closers_.empty();
  if (closers_.empty()) out_.write("\n");
  return *this;
}

Json& Json::key(std::string_view name) {
  text(name);
  out_.write(":");
  needs_comma_ = false;
  return *this;
}

std::string Json::quoted(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return c >= ' ' && c < 0x80 && c != '"' && c != '\\';
  };
  if (std::ranges::all_of(text, is_plain)) return std::string("\"").append(text) += '"';
  return boost::json::serialize(boost::json::string_view(valid_utf8(text)));
}

Json& Json::member(std::string_view name, std::string_view literal) {
  out_.write(fmt::format("{}{}:{}", needs_comma_ ? "," : "", quoted(name), literal));
  needs_comma_ = true;
  return *this;
}

}  // namespace fewest::cli
