// Hand-written programs for the jobs that read a file, and the makers of those files.
#pragma once

#include <string>

namespace bench {

/// Runs the job of that name on its one argument. Returns false if there is no such job.
bool run_file_job(const std::string& job, const std::string& argument);

}  // namespace bench
