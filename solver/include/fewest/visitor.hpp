#pragma once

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

}  // namespace fewest
