#include "puzzles/input/xml.hpp"

#include <expat.h>
#include <strings.h>

namespace fewest {

std::optional<std::string_view> XmlReader::Attributes::operator[](std::string_view name) const {
  for (const char** at = pairs; *at != nullptr; at += 2) {
    const std::string_view found = at[0];
    if (found.size() == name.size() && strncasecmp(at[0], name.data(), name.size()) == 0) {
      return at[1];
    }
  }
  return std::nullopt;
}

// XML allows nothing before its declaration, but editors put blank lines there.
XmlReader::XmlReader(const Source& source)
    : source_(source),
      text_(trim(source.text)),
      lines_before_(source.line_of(text_) - 1),
      parser_(XML_ParserCreate(nullptr), XML_ParserFree) {
  if (!parser_) throw std::bad_alloc();
}

void XmlReader::read() {
  // An exception must not pass through the parser, which is C.
  static constexpr auto guarded = [](void* data, auto handle) {
    auto& self = *static_cast<XmlReader*>(data);
    try {
      if (!self.fault_) handle(self);
    } catch (...) {
      self.fault_ = std::current_exception();
    }
  };
  XML_SetUserData(parser_.get(), this);
  XML_SetStartElementHandler(parser_.get(), [](void* data, const char* name, const char** pairs) {
    static_cast<XmlReader*>(data)->target_ = nullptr;
    guarded(data, [&](XmlReader& self) { self.open(name, {pairs}); });
  });
  XML_SetEndElementHandler(parser_.get(), [](void* data, const char* name) {
    static_cast<XmlReader*>(data)->target_ = nullptr;
    guarded(data, [&](XmlReader& self) { self.close(name); });
  });
  XML_SetCharacterDataHandler(parser_.get(), [](void* data, const char* text, int size) {
    guarded(data, [&](XmlReader& self) {
      if (self.target_ != nullptr) self.target_->append(text, text + size);
    });
  });
  constexpr std::size_t chunk = 1 << 16;
  for (std::size_t at = 0; at < text_.size(); at += chunk) {
    const std::string_view part = text_.substr(at, chunk);
    const XML_Status status = XML_Parse(parser_.get(), part.data(), static_cast<int>(part.size()),
                                        int{at + chunk >= text_.size()});
    if (fault_) std::rethrow_exception(fault_);
    if (status == XML_STATUS_OK) continue;
    throw source_.error(
        here(), std::string("bad XML: ") + XML_ErrorString(XML_GetErrorCode(parser_.get())));
  }
}

std::string_view XmlReader::here() const {
  const XML_Index at = XML_GetCurrentByteIndex(parser_.get());
  return text_.substr(static_cast<std::size_t>(std::clamp<XML_Index>(at, 0, std::ssize(text_))));
}

std::size_t XmlReader::line() const {
  return lines_before_ + XML_GetCurrentLineNumber(parser_.get());
}

}  // namespace fewest
