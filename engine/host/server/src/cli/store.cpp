#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>

#include <tandem/cluster/detail/directory.hpp>

#include "cli/commands.hpp"
#include "failure.hpp"
#include "io/event_loop.hpp"
#include "io/files.hpp"
#include "log.hpp"
#include "reports.hpp"
#include "store/data_folder.hpp"
#include "store/shared_database.hpp"

namespace tandem::detail::host {
namespace {

namespace fs = std::filesystem;
using detail::StoreTally;
using Worlds = std::span<const detail::StoredWorld>;

void log_tally(std::string_view when, const StoreTally& tally) {
  log(LogLevel::info, "{}: {} players, {} chunks", when, tally.players, tally.chunks);
}

Progress progress_each_second() {
  return [due = clock_now() + 1s](const StoreTally& tally) mutable {
    if (clock_now() < due) return;
    due = clock_now() + 1s;
    log_tally("so far", tally);
  };
}

[[noreturn]] void fail_to(std::string_view verb, std::string_view file) {
  throw std::runtime_error(fmt::format("cannot {} {}: {}", verb, file, std::strerror(errno)));
}

/// A data folder, or a database in PostgreSQL.
struct Source {
  fs::path folder;
  std::unique_ptr<SharedDatabase> shared;
};

/// One that is open.
struct Opened {
  std::optional<DataFolder> folder;
  std::unique_ptr<detail::Store> store;
};

Opened open_to_read(const Source& source) {
  if (source.shared) return {{}, source.shared->connect(SharedDatabase::Access::read)};
  Opened opened{DataFolder::to_read(source.folder)};
  opened.store = opened.folder->reader();
  return opened;
}

Opened open_to_write(const Source& source, Worlds worlds) {
  if (!source.shared) {
    Opened opened{DataFolder::to_write(source.folder, worlds)};
    opened.store = opened.folder->writer();
    return opened;
  }
  auto store = source.shared->connect(SharedDatabase::Access::write);
  for (const auto& server : detail::directory::survey(*store).servers) {
    if (server.silence > detail::directory::expired_after) continue;
    throw std::runtime_error(
        fmt::format("{} is in use by the server at {}", source.shared->shown(), server.url));
  }
  return {{}, std::move(store)};
}

StoreTally check(const Source& source, Worlds worlds) {
  const auto [folder, store] = open_to_read(source);
  StoreTally tally = detail::check_store(*store, worlds, progress_each_second());
  if (!folder) return tally;
  log(LogLevel::info, "checking the structure of {}", folder->database().string());
  for (const std::string& fault : static_cast<SqliteStore&>(*store).faults()) {
    tally.problems.push_back("SQLite: " + fault);
  }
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

StoreTally export_to(const std::string& file, const Source& source, Worlds worlds) {
  const auto [folder, store] = open_to_read(source);
  if (file.empty()) return write_lines(*store, worlds, std::cout, "the standard output");
  if (fs::exists(file) && !fs::is_regular_file(file)) {
    std::ofstream pipe(file, std::ios::binary);
    return write_lines(*store, worlds, pipe, file);
  }
  const std::string target = fs::weakly_canonical(fs::absolute(file));
  const std::string database = folder ? fs::canonical(folder->database()) : "";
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

StoreTally import_from(const std::string& file, const Source& source, Worlds worlds) {
  std::ifstream named;
  if (!file.empty()) {
    named.open(file, std::ios::binary);
    if (named) named.peek();  // A folder opens, and fails only here.
    if (named.fail()) fail_to("read", file);
  }
  const Opened target = open_to_write(source, worlds);
  return detail::import_store(*target.store, worlds, file.empty() ? std::cin : named,
                              progress_each_second());
}

/// Whatever stops it is a problem in the tally, so that a script always gets its report.
StoreTally attempt(const StoreCommand& command, const Source& source, Worlds worlds) {
  try {
    if (command.action == StoreCommand::Action::check) return check(source, worlds);
    return command.action == StoreCommand::Action::export_lines
               ? export_to(command.file, source, worlds)
               : import_from(command.file, source, worlds);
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
  const ServerConfig server = load_config(program, command.config).server;
  const std::string folder = command.data.value_or(std::string(server.data.view()));
  const std::string url =
      command.store.value_or(command.data ? "" : std::string(server.store.view()));
  Source source{folder.empty() ? default_data_folder : folder};
  if (!url.empty()) source.shared = shared_database_at(program, url);

  std::ios::sync_with_stdio(false);  // Or standard input is read a byte at a time.
  const StoreTally tally = attempt(command, source, worlds);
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

}  // namespace tandem::detail::host
