// What the machine, or the container, lets this process use.
#pragma once

#include <cstdint>

namespace fewest {

/// Resident bytes, leaving out the program's own code and mapped files.
std::uint64_t private_memory();

/// The memory limit that applies when none is given: most of what was free on the first call.
std::uint64_t default_memory_limit();

}  // namespace fewest
