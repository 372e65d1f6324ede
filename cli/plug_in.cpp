#include "cli/plug_in.hpp"

#include <fewest/puzzle.hpp>

#include "cli/compiler.hpp"
#include "cli/input.hpp"

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/shared_library.hpp>

namespace fewest::cli {
namespace {

Definition load(const std::filesystem::path& file, const std::string& shown_as) {
  // It stays loaded to the end: its code made the models, and the exceptions that they throw.
  static auto& libraries = *new std::vector<boost::dll::shared_library>;
  try {
    libraries.emplace_back(std::filesystem::absolute(file), boost::dll::load_mode::rtld_now);
  } catch (const std::system_error& error) {
    throw Error(shown_as + ": " + error.what());
  }
  if (!libraries.back().has("fewest_plug_in")) {
    throw Error(shown_as + ": there is no puzzle here; end the file with " +
                "FEWEST_PUZZLE(YourType, \"its-name\");");
  }
  const auto& plug_in = libraries.back().get<const detail::PlugIn>("fewest_plug_in");
  if (std::string_view(plug_in.version) != version) {
    throw Error(shown_as + ": built for fewest " + plug_in.version + ", but this is " + version +
                "; build it again");
  }
  if (plug_in.string_size != sizeof(std::string)) {
    throw Error(shown_as + ": built with another C++ standard library than fewest was");
  }
  return plug_in.define();
}

}  // namespace

FoundPuzzle compile_plug_in(const std::string& path) {
  const CachedBuild build(path);
  return {load(build.library(), path), build.sources(), true};
}

FoundPuzzle load_plug_in(const std::string& path) {
  std::string bytes(read_source(path).text);
  return {load(path, path), std::move(bytes), true};
}

}  // namespace fewest::cli
