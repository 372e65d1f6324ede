#pragma once

namespace fewest {

/// A plug-in loads only into the version that it was built for.
inline constexpr const char* version = "0.2.0";

}  // namespace fewest
