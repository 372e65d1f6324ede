// Reads files and standard input.
#pragma once

#include <fewest/cluster.hpp>
#include <fewest/text.hpp>

namespace fewest::cli {

/// `-` is standard input. On a cluster, the first rank reads and the others are sent the bytes.
Source read_source(const std::string& path, Cluster* cluster = nullptr);

}  // namespace fewest::cli
