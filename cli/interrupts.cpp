#include "cli/interrupts.hpp"

#include <atomic>
#include <chrono>
#include <csignal>

namespace fewest::cli {
namespace {

std::stop_source stopper;
std::atomic<int> first_signal{0};
std::atomic<std::chrono::steady_clock::time_point> first_signal_at;

void on_signal(int number) {
  // `timeout` and `mpirun` pass one signal on twice, which is not a person who has lost patience.
  constexpr std::chrono::milliseconds echo(100);
  const auto now = std::chrono::steady_clock::now();
  if (first_signal == 0) {
    first_signal_at = now;
    first_signal = number;
    stopper.request_stop();
  } else if (number == SIGINT && now > first_signal_at.load() + echo) {
    std::signal(SIGINT, SIG_DFL);
    std::raise(SIGINT);
  }
}

}  // namespace

std::stop_token stop_on_signals() {
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
  return stopper.get_token();
}

int stopping_signal() { return first_signal; }

}  // namespace fewest::cli
