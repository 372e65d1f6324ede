# Most files take longer to read these headers than to compile their own code.
function(fewest_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <chrono> <filesystem>
    <functional> <map> <memory> <mutex> <optional> <span> <sstream> <stop_token> <string> <vector>
    <fmt/format.h> ${ARGN})
endfunction()
