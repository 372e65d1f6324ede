// Ctrl-C, and the SIGTERM that a scheduler sends, stop the work, which then reports how far it got.
#pragma once

#include <stop_token>

namespace fewest::cli {

/// Catches both signals from now on. A second Ctrl-C ends the program at once.
std::stop_token stop_on_signals();

/// The signal that stopped the work, or 0.
int stopping_signal();

}  // namespace fewest::cli
