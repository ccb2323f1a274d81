#include <tandem/desktop/program.hpp>

#include <csignal>
#include <cstdio>

#include <fmt/core.h>

#include <tandem/core/utf8.hpp>

#include "application.hpp"
#include "limits.hpp"

namespace tandem::detail::desktop {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_wrong_usage = 2;

void complain(const Program& program, std::string_view problem) {
  std::fflush(stdout);
  fmt::print(stderr, "{}-desktop: {}\n", program.name, clean_name(problem, max_message_bytes));
}

std::filesystem::path profile_file(const Program& program) {
  const Owned<char, SDL_free> folder(SDL_GetPrefPath("tandem", std::string(program.name).c_str()));
  return folder ? std::filesystem::path(folder.get()) / "player.json" : std::filesystem::path();
}

void run(const Program& program, const Options& options) {
  Profile profile(profile_file(program));
  const std::string first_problem = profile.problem();
  if (!first_problem.empty()) complain(program, first_problem + "; nothing will be stored");

  Application application(program, options, profile);
  application.run();
  profile.save();
  if (profile.problem() != first_problem) complain(program, profile.problem());
  if (options.json) fmt::print("{}\n", application.report().json());
  if (!options.screenshot.empty()) write_png(application.screenshot(), options.screenshot);
  if (!application.failure().empty()) throw std::runtime_error(application.failure());
}

}  // namespace

int run_program(const Program& program, int argc, const char* const* argv) {
  try {
    // A write then fails with an error, as on a full disk.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    if (const auto options = parse_options(program, argc, argv)) run(program, *options);
    return 0;
  } catch (const UsageError& error) {
    complain(program, error.what());
    return exit_wrong_usage;
  } catch (const std::exception& error) {
    complain(program, error.what());
    return exit_failed;
  }
}

}  // namespace tandem::detail::desktop
