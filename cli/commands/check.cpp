// `fewest check`: tests a puzzle's members against each other.
#include <fewest/check.hpp>

#include "cli/batch.hpp"

namespace fewest::cli {
namespace {

void print_report_json(Task& task, const CheckReport& report) {
  Json json = begin_result(task, report.faults.empty() ? "passed" : "failed");
  json.key("states").value(report.states).key("complete").value(report.complete);
  json.key("faults").open('[');
  for (const std::string& fault : report.faults) json.text(fault);
  json.close().key("remarks").open('[');
  for (const std::string& remark : report.remarks) json.text(remark);
  json.close().close();
}

void print_report_text(Task& task, const CheckReport& report) {
  const std::string verdict =
      report.faults.empty() ? "No faults" : counted(report.faults.size(), "fault", "faults");
  print_headline(task,
                 fmt::format("{} in {} {}", verdict, report.complete ? "all" : "a sample of",
                             counted(report.states, "state", "states")),
                 {});
  for (const std::string& fault : report.faults) {
    task.out.print("  {} {}\n", styled(Style::red, "fault:"), printable(fault));
  }
  for (const std::string& remark : report.remarks)
    task.out.print("  note: {}\n", printable(remark));
}

Exit check_instance(Task& task, const Model& model) {
  const CheckReport report = check(model, task.options);
  if (report.status == Status::limit && report.faults.empty()) {
    Outcome outcome = report;
    outcome.reason +=
        fmt::format(", with no fault in {} so far", counted(report.states, "state", "states"));
    throw Unfinished(outcome);
  }
  task.job.format() == Format::json ? print_report_json(task, report)
                                    : print_report_text(task, report);
  return report.faults.empty() ? Exit::yes : Exit::no;
}

}  // namespace

Exit check_command(const Arguments& arguments) {
  arguments.general.choice("format", {"text", "json"});
  return for_each_instance(Job(arguments), check_instance);
}

}  // namespace fewest::cli
