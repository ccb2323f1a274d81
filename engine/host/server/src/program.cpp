#include <csignal>
#include <cstdio>

#include <tandem/core/utf8.hpp>
#include <tandem/host/program.hpp>

#include "cli/command_line.hpp"
#include "failure.hpp"
#include "log.hpp"

namespace tandem::detail {
namespace {

/// A complaint about usage quotes what was given, which may be a database's URL in the wrong place.
std::string without_password(std::string_view problem) {
  const std::size_t scheme = problem.find("postgres");
  const std::size_t rest = problem.find("://", scheme);
  const std::size_t at = problem.rfind('@');
  const bool has_one = problem.find("password=", rest) != problem.npos ||
                       (at != problem.npos && problem.find(':', rest + 3) < at);
  const bool is_advice = problem.ends_with("USER:PASSWORD@HOST:PORT/DATABASE");
  if (rest == problem.npos || !has_one || is_advice) return std::string(problem);
  return std::string(problem.substr(0, rest + 3)) + "… (the rest may hold a password)";
}

}  // namespace

int run_program(const Program& program, int argc, const char* const* argv) {
  const auto complain = [&](std::string_view problem, int status) {
    constexpr std::size_t max_line_bytes = 1000;
    std::fflush(stdout);
    if (host::logs_json()) {
      host::write_log(host::LogLevel::error, problem);
    } else {
      fmt::print(stderr, "{}: {}\n", program.name, clean_name(problem, max_line_bytes));
    }
    return status;
  };
  try {
    // Losing the reader of the log should not end a server.
    std::signal(SIGPIPE, SIG_IGN);
    // Nor should a limit on the size of files: the write fails, as on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    host::log_at_the_environments_level();
    const auto command = host::parse_command_line(program, argc, argv);
    if (!command) return 0;
    return std::visit([&](const auto& chosen) { return host::run(program, chosen); }, *command);
  } catch (const host::UsageError& error) {
    return complain(without_password(error.what()), host::exit_wrong_usage);
  } catch (const std::exception& error) {
    return complain(error.what(), host::exit_failed);
  }
}

}  // namespace tandem::detail
