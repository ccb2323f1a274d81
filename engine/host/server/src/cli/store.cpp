#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>

#include "cli/commands.hpp"
#include "failure.hpp"
#include "io/event_loop.hpp"
#include "io/files.hpp"
#include "log.hpp"
#include "reports.hpp"
#include "store/data_folder.hpp"

namespace tandem::host {
namespace {

namespace fs = std::filesystem;
using detail::StoreTally;
using Worlds = std::span<const detail::StoredWorld>;

void log_tally(std::string_view when, const StoreTally& tally) {
  log(LogLevel::info, "{}: {} players, {} chunks", when, tally.players, tally.chunks);
}

detail::Progress progress_each_second() {
  return [due = clock_now() + 1s](const StoreTally& tally) mutable {
    if (clock_now() < due) return;
    due = clock_now() + 1s;
    log_tally("so far", tally);
  };
}

[[noreturn]] void fail_to(std::string_view verb, std::string_view file) {
  throw std::runtime_error(fmt::format("cannot {} {}: {}", verb, file, std::strerror(errno)));
}

StoreTally check(const fs::path& path, Worlds worlds) {
  const DataFolder folder = DataFolder::to_read(path);
  const auto store = folder.reader();
  StoreTally tally = detail::check_store(*store, worlds, progress_each_second());
  log(LogLevel::info, "checking the structure of {}", folder.database().string());
  for (const std::string& fault : store->faults()) tally.problems.push_back("SQLite: " + fault);
  return tally;
}

StoreTally write_lines(detail::Store& store, Worlds worlds, std::ostream& out,
                       std::string_view name) {
  if (!out) fail_to("write", name);
  try {
    return detail::export_store(store, worlds, out, progress_each_second());
  } catch (const detail::StoreError&) {
    if (!out) fail_to("write", name);
    throw;
  }
}

StoreTally export_to(const std::string& file, const fs::path& path, Worlds worlds) {
  const DataFolder folder = DataFolder::to_read(path);
  const auto store = folder.reader();
  if (file.empty()) return write_lines(*store, worlds, std::cout, "the standard output");
  if (fs::exists(file) && !fs::is_regular_file(file)) {
    std::ofstream pipe(file, std::ios::binary);
    return write_lines(*store, worlds, pipe, file);
  }
  const std::string target = fs::weakly_canonical(fs::absolute(file));
  const std::string database = fs::canonical(folder.database());
  if (target == database || target == database + "-wal" || target == database + "-shm") {
    throw UsageError(file + " is part of the database; export to another file");
  }

  // An earlier export is replaced only by a whole one.
  const std::string draft = target + ".partial";
  std::ofstream out(draft, std::ios::binary);
  StoreTally tally = write_lines(*store, worlds, out, draft);
  if (tally.problems.empty()) {
    rename_durably(draft, target);
  } else {
    log(LogLevel::warning, "what could be read is in {}", draft);
  }
  return tally;
}

StoreTally import_from(const std::string& file, const fs::path& path, Worlds worlds) {
  std::ifstream named;
  if (!file.empty()) {
    named.open(file, std::ios::binary);
    if (named) named.peek();  // A folder opens, and fails only here.
    if (named.fail()) fail_to("read", file);
  }
  const DataFolder folder = DataFolder::to_write(path, worlds);
  return detail::import_store(*folder.writer(), worlds, file.empty() ? std::cin : named,
                              progress_each_second());
}

/// Whatever stops it is a problem in the tally, so that a script always gets its report.
StoreTally attempt(const StoreCommand& command, const fs::path& folder, Worlds worlds) {
  try {
    if (command.action == StoreCommand::Action::check) return check(folder, worlds);
    return command.action == StoreCommand::Action::export_lines
               ? export_to(command.file, folder, worlds)
               : import_from(command.file, folder, worlds);
  } catch (const UsageError&) {
    throw;
  } catch (const std::exception& error) {
    return {.problems = {error.what()}};
  }
}

}  // namespace

int run(const detail::Program& program, const StoreCommand& command) {
  const std::vector<detail::StoredWorld> worlds = worlds_of(program);
  if (worlds.empty()) throw UsageError("store: no game of this program saves anything");
  const std::string named =
      command.data.value_or(std::string(load_config(program, command.config).server.data.view()));

  std::ios::sync_with_stdio(false);  // Or standard input is read a byte at a time.
  const StoreTally tally = attempt(command, named.empty() ? default_data_folder : named, worlds);
  const std::size_t problems = tally.problems.size();
  if (command.json || command.action == StoreCommand::Action::check) {
    print_report(tally, command.json);
  } else if (problems == 0) {
    log_tally("done", tally);
  }
  if (problems == 0) return 0;
  for (std::size_t i = 0; i + 1 < problems; ++i) write_log(LogLevel::error, tally.problems[i]);
  throw std::runtime_error(tally.problems.back());
}

}  // namespace tandem::host
