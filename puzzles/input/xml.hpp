// XML as a stream of elements, each with its place in the source.
#pragma once

#include <fewest/text.hpp>

struct XML_ParserStruct;

namespace fewest {

class XmlReader {
 public:
  struct Attributes {
    /// Names match in any letter case.
    std::optional<std::string_view> operator[](std::string_view name) const;
    const char** pairs;
  };

  explicit XmlReader(const Source& source);
  virtual ~XmlReader() = default;

  /// Calls `open` and `close` for each element. Throws `InputError` where the XML is bad.
  void read();

 protected:
  virtual void open(std::string_view element, Attributes attributes) = 0;
  virtual void close(std::string_view element) = 0;

  /// Appends the text from here up to the next tag.
  void collect_text(std::string& target) { target_ = &target; }
  /// The source from the tag in hand onwards.
  std::string_view here() const;
  std::size_t line() const;

 private:
  const Source& source_;
  std::string_view text_;
  std::size_t lines_before_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
  std::string* target_ = nullptr;
  std::exception_ptr fault_;
};

}  // namespace fewest
